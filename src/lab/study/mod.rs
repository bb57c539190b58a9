//! Is a variant a good game? Attempts to break it, samples of games, and what they allow one to say.
//!
//! `plan` sizes the work, and [`Study::run`] plays it into one [`Report`] for each subject. `playtest`
//! draws a report's conclusion, and `verdict` the sentences that follow it. `text`, `page`, `json`,
//! `markdown`, `summary` and `library` only lay those out.

mod change;
mod details;
mod figures;
mod finding;
mod first_moves;
#[cfg(feature = "cli")]
mod json;
mod library;
mod maps;
#[cfg(feature = "cli")]
mod markdown;
mod opening;
#[cfg(feature = "cli")]
mod page;
mod plan;
pub(super) mod playtest;
mod report;
mod sample;
mod shape;
mod subject;
#[cfg(feature = "cli")]
mod summary;
mod tables;
mod text;
#[cfg(feature = "cli")]
mod variation;
mod verdict;

pub(super) use finding::player_name;
pub use library::{Findings, StudyOptions, study};
#[cfg(feature = "cli")]
pub(crate) use markdown::with_rows;
pub use playtest::{Conclusion, ConclusionKind};
pub(crate) use subject::Subject;
#[cfg(feature = "cli")]
pub(super) use summary::Share;
#[cfg(feature = "cli")]
pub(crate) use summary::StudySummary;
#[cfg(feature = "cli")]
pub(crate) use variation::Variation;

use std::sync::mpsc;
use std::time::Duration;

use super::arena::Budget;
use crate::search::Bot;
use crate::support::parallel;
use crate::support::progress::Progress;
use crate::support::stop::Stop;
use plan::Quota;
use playtest::{Playtest, Proved, Sequel, results_in_words};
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
    /// As much work as takes two cores about so long, in place of the usual.
    pub(crate) time: Option<Duration>,
    pub(crate) seed: u64,
    /// The subjects are a range of values, of which only the fairest is looked at closely.
    pub(crate) is_sweep: bool,
}

/// Tells whoever watches that there is more to see.
type Show<'a> = &'a mut dyn FnMut(&mut Study);

/// All that was found.
pub(crate) struct Study {
    reports: Vec<Report>,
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
        let (labels, mut quotas) =
            (subject::labels(&subjects), Quota::for_each(&subjects, options));
        let (is_whole, seed) = (options.player.is_none(), options.seed);
        let reports = parallel::map(
            subjects.iter().zip(labels).zip(&mut quotas),
            |((subject, label), quota)| {
                let proved = is_whole.then(|| {
                    Proved::of(subject, quota.pace, quota.first_proof_seconds(), seed, stop)
                });
                let proved = proved.filter(|it| it.is_short_win(subject));
                *quota = if proved.is_some() { quota.hurried() } else { *quota };
                Report {
                    samples: quota.samples(subject),
                    ladder: if is_whole && !options.is_sweep {
                        quota.ladder(subject)
                    } else {
                        Vec::new()
                    },
                    playtest: Playtest::default().with(proved.unwrap_or_default()),
                    sequel: Sequel::Waiting,
                    subject: subject.clone(),
                    label,
                }
            },
        );
        let mut study = Study { reports, options, is_interrupted: false };
        let (budget, (sender, proofs)) = (Budget::until(stop, progress), mpsc::channel());
        let show = &mut |study: &mut Study| {
            for (index, proved) in proofs.try_iter() {
                let report: &mut Report = &mut study.reports[index];
                report.playtest.proved = proved;
            }
            so_far(study);
        };
        // A proof has one thread, so the quick games are played beside it.
        rayon::in_place_scope(|scope| {
            for (index, (subject, quota)) in subjects.iter().zip(&quotas).enumerate() {
                let (sender, proved) = (&sender, &study.reports[index].playtest.proved);
                if options.player != Some(Bot::Random) && proved.perfect().is_none() {
                    scope.spawn(move |_| {
                        _ = sender.send((
                            index,
                            Proved::of(subject, quota.pace, quota.proof_seconds(), seed, stop),
                        ));
                    });
                }
            }
            study.play_quick_games(&quotas, budget, show);
            begin_stage(progress, "trying to prove it", 1);
        });
        show(&mut study);
        if is_whole {
            study.play_strongest(&quotas, budget, show);
        }
        study.reports.iter_mut().zip(quotas).for_each(|(it, quota)| it.sequel = quota.sequel());
        Study { is_interrupted: stop.is_requested(), ..study }
    }

    fn play_quick_games(&mut self, quotas: &[Quota], budget: Budget<'_>, show: Show<'_>) {
        (0..2).for_each(|index| self.play_samples(index, budget, show));
        if self.options.player.is_some() {
            return;
        }
        begin_stage(budget.progress, "trying cheap tricks", quotas.len() as u64);
        let seed = self.options.seed;
        parallel::map(
            self.reports.iter_mut().zip(quotas),
            |(Report { subject, playtest, .. }, quota)| {
                let found = Playtest::by_play(
                    subject,
                    quota.pace,
                    quota.trick_seconds(),
                    seed,
                    budget.stop,
                );
                *playtest = found.with(std::mem::take(&mut playtest.proved));
                budget.progress.inc(1);
            },
        );
        if self.options.is_sweep {
            let fairest = self.featured_index();
            self.reports[fairest].ladder = quotas[fairest].alone().ladder(&self.featured().subject);
        }
        self.climb_ladders(budget, show);
        self.play_samples(2, budget, show);
    }

    /// Stronger games would add nothing to a win that is forced, or that a trick gets.
    fn play_strongest(&mut self, quotas: &[Quota], budget: Budget<'_>, show: Show<'_>) {
        for (report, quota) in self.reports.iter_mut().zip(quotas) {
            if report.sure_winner().is_none() {
                quota.add_strongest(report);
            }
        }
        (2..4).for_each(|index| self.play_samples(index, budget, show));
    }

    /// Those who have played enough of some sample to show, weakest first.
    fn players(&self) -> Vec<Bot> {
        let mut players: Vec<Bot> =
            self.reports.iter().flat_map(Report::shown).map(|it| it.player).collect();
        players.sort_by_key(|&player| playtest::level_of(player));
        players.dedup();
        players
    }

    /// The player whose many games tell of a game's shape: the one asked for, or else level 4.
    fn main_player(&self) -> Option<Bot> {
        let played =
            |at: usize| self.reports.iter().find_map(|it| Some(it.played().nth(at)?.player));
        played(1).or_else(|| played(0))
    }

    /// The report that is shown up close: the first, or the fairest of a sweep.
    fn featured(&self) -> &Report {
        &self.reports[self.featured_index()]
    }

    fn featured_index(&self) -> usize {
        let judge = self.options.is_sweep.then(|| self.main_player()).flatten();
        let bias = |(at, it): (usize, &Report)| Some((at, it.sample_of(judge?)?.bias(1)?.value));
        let biases = self.reports.iter().enumerate().filter_map(bias);
        biases.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(at, _)| at)
    }

    /// In batches of growing length, so that a stop finds all subjects about equally far on.
    fn play_samples(&mut self, index: usize, budget: Budget<'_>, show: Show<'_>) {
        let samples = || self.reports.iter().filter_map(|report| report.samples.get(index));
        let Some(longest) = samples().max_by_key(|it| it.games_left()) else { return };
        let (most, stage) = (longest.games_left(), player_name(longest.player) + " games");
        let first_batch = if longest.player == Bot::Random { 1 << 8 } else { 1 << 4 };
        begin_stage(budget.progress, &stage, samples().map(Sample::games_left).sum());
        let (mut played, options): (u64, _) = (0, self.options);
        while played < most && !budget.stop.is_requested() {
            let batch = played.clamp(first_batch, LONGEST_BATCH);
            parallel::map(&mut self.reports, |Report { subject, samples, .. }| {
                if let Some(sample) = samples.get_mut(index) {
                    sample.play(&subject.arena(&[sample.player], options), batch, budget);
                }
            });
            played += batch;
            if let [Report { subject, samples, .. }] = &self.reports[..] {
                let results = results_in_words(subject, &samples[index].tally);
                budget.progress.set_message(&format!("{stage}: {results}"));
            }
            show(self);
        }
    }

    fn climb_ladders(&mut self, budget: Budget<'_>, show: Show<'_>) {
        let (rungs, options) = (self.reports.iter().flat_map(|it| &it.ladder), self.options);
        begin_stage(budget.progress, "stronger against weaker", rungs.map(|it| it.planned).sum());
        for step in 0..self.reports.iter().map(|it| it.ladder.len()).max().unwrap_or(0) {
            parallel::map(&mut self.reports, |Report { subject, ladder, .. }| {
                if let Some(rung) = ladder.get_mut(step) {
                    let arena = subject.arena(&[rung.stronger, rung.weaker], options);
                    rung.tally = arena.tally(rung.planned, budget);
                }
            });
            show(self);
        }
    }
}

fn begin_stage(progress: &dyn Progress, stage: &str, length: u64) {
    progress.set_position(0);
    progress.set_length(length);
    progress.set_message(stage);
}
