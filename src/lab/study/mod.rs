//! Is a variant a good game? Samples of games from each start, and what they allow one to say.
//!
//! `plan` sizes the work, and [`Study::run`] plays it into one [`Report`] for each subject. Each
//! [`Sample`] of a report gives its `figures`, from which `verdict` draws sentences. `text`, `page`,
//! `json`, `markdown`, `summary` and `library` only lay those out.

mod cautions;
mod change;
mod details;
mod figures;
mod first_moves;
mod json;
mod library;
mod maps;
mod markdown;
mod page;
mod perfect;
mod plan;
mod report;
mod sample;
mod shape;
mod subject;
mod summary;
mod tables;
mod text;
mod variation;
mod verdict;

pub use library::{Findings, StudyOptions, study};
pub(crate) use markdown::with_rows;
pub(super) use perfect::{Perfect, PerfectJson};
pub(crate) use subject::Subject;
pub(super) use summary::Share;
pub(crate) use summary::StudySummary;
pub(crate) use variation::Variation;

use rayon::prelude::*;

use super::arena::Budget;
use crate::search::Bot;
use crate::support::progress::Progress;
use crate::support::stop::Stop;
use plan::Quota;
use report::Report;
use sample::Sample;

/// A share within this of even is fair.
pub(super) const TOLERANCE: f64 = 0.05;
/// The most games of one subject between two looks at the others.
const LONGEST_BATCH: u64 = 1 << 22;

/// What the author asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    /// The size of the first sample.
    pub(crate) games: Option<u64>,
    /// Play this sample and nothing else.
    pub(crate) player: Option<Bot>,
    /// So many moves are made at random before a computer takes over.
    pub(crate) opening_moves: usize,
    pub(crate) seed: u64,
    /// The subjects are a range of values, of which only the fairest is looked at closely.
    pub(crate) is_sweep: bool,
}

/// All that was found.
pub(crate) struct Study {
    reports: Vec<Report>,
    /// Those who have played a sample, weakest first.
    players: Vec<Bot>,
    options: Options,
    pub(crate) is_interrupted: bool,
}

impl Study {
    /// Runs on rayon's pool, and shows `so_far` what it has after each batch of games. After a stop
    /// it holds the games that were finished.
    pub(crate) fn run(
        subjects: Vec<Subject>,
        options: Options,
        stop: &Stop,
        progress: &dyn Progress,
        so_far: &mut dyn FnMut(&Study),
    ) -> Study {
        let (labels, quotas) = (subject::labels(&subjects), Quota::for_each(&subjects));
        let is_whole = options.player.is_none();
        let report = |((subject, label), quota): ((Subject, _), &Quota)| Report {
            samples: quota.samples(&subject, options),
            ladder: if is_whole && !options.is_sweep { quota.ladder(&subject) } else { Vec::new() },
            perfect: None,
            subject,
            label,
        };
        let reports = subjects.into_iter().zip(labels).zip(&quotas).map(report).collect();
        let mut study = Study { reports, players: Vec::new(), options, is_interrupted: false };
        let budget = Budget::until(stop, progress);
        let samples = study.reports.iter().map(|report| report.samples.len()).max().unwrap_or(0);
        (0..samples).for_each(|index| study.play_samples(index, budget, so_far));
        if is_whole && options.is_sweep {
            let fairest = study.featured_index();
            study.reports[fairest].ladder =
                quotas[fairest].alone().ladder(&study.featured().subject);
        }
        if is_whole {
            study.climb_ladders(budget, so_far);
        }
        if options.player != Some(Bot::Random) {
            begin_stage(progress, "perfect play", quotas.len() as u64);
            study.reports.par_iter_mut().zip(quotas).for_each(|(report, quota)| {
                report.perfect = Perfect::of(&report.subject, quota.solver_nodes(), stop);
                progress.inc(1);
            });
        }
        Study { is_interrupted: stop.is_requested(), ..study }
    }

    /// The players on whose games the verdict rests. A third only gives a second opinion.
    fn main_players(&self) -> &[Bot] {
        &self.players[..self.players.len().min(2)]
    }

    /// The report that is shown up close: the first, or the fairest of a sweep.
    fn featured(&self) -> &Report {
        &self.reports[self.featured_index()]
    }

    fn featured_index(&self) -> usize {
        let judge = self.main_players().last().filter(|_| self.options.is_sweep);
        let bias = |(at, it): (usize, &Report)| Some((at, it.sample_of(*judge?)?.bias(1)?.value));
        let biases = self.reports.iter().enumerate().filter_map(bias);
        biases.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(at, _)| at)
    }

    /// In batches of growing length, so that a stop finds all subjects about equally far on.
    fn play_samples(&mut self, index: usize, budget: Budget<'_>, so_far: &mut dyn FnMut(&Study)) {
        let samples = || self.reports.iter().filter_map(|report| report.samples.get(index));
        let Some(&Sample { planned: most, player, .. }) = samples().max_by_key(|it| it.planned)
        else {
            return;
        };
        begin_stage(
            budget.progress,
            &format!("{player} games"),
            samples().map(|it| it.planned).sum(),
        );
        let first_batch = if player == Bot::Random { 1 << 8 } else { 1 << 4 };
        let (mut played, options): (u64, _) = (0, self.options);
        while played < most && !budget.stop.is_requested() {
            let batch = played..played + played.clamp(first_batch, LONGEST_BATCH);
            self.reports.par_iter_mut().for_each(|Report { subject, samples, .. }| {
                if let Some(sample) = samples.get_mut(index) {
                    sample.play(&subject.arena(&[player], options), batch.clone(), budget);
                }
            });
            played = batch.end;
            let has_played = self.reports.iter().any(|it| it.sample_of(player).is_some());
            if has_played && !self.players.contains(&player) {
                self.players.push(player);
            }
            so_far(self);
        }
    }

    fn climb_ladders(&mut self, budget: Budget<'_>, so_far: &mut dyn FnMut(&Study)) {
        let (rungs, options) = (self.reports.iter().flat_map(|it| &it.ladder), self.options);
        begin_stage(budget.progress, "stronger against weaker", rungs.map(|it| it.planned).sum());
        for step in 0..self.reports.iter().map(|it| it.ladder.len()).max().unwrap_or(0) {
            self.reports.par_iter_mut().for_each(|Report { subject, ladder, .. }| {
                if let Some(rung) = ladder.get_mut(step) {
                    let arena = subject.arena(&[rung.stronger, rung.weaker], options);
                    rung.tally = arena.tally(rung.planned, budget);
                }
            });
            so_far(self);
        }
    }
}

fn begin_stage(progress: &dyn Progress, stage: &str, length: u64) {
    progress.set_position(0);
    progress.set_length(length);
    progress.set_message(stage);
}
