//! Is a variant a good game? Samples of games from each start, and what they allow one to say.

mod cautions;
mod change;
mod details;
mod endings;
mod findings;
mod first_moves;
mod game;
mod glance;
mod json;
mod ladder;
mod maps;
mod markdown;
mod measures;
mod party;
mod perfect;
mod plan;
mod report;
mod sample;
mod stats;
mod subject;
mod tables;
mod text;
mod variation;
mod verdict;

pub use findings::Findings;
pub(crate) use markdown::with_rows;
pub(crate) use subject::Subject;
pub(crate) use variation::Variation;
// What `balance` plays and reports with.
pub(super) use {
    endings::points, game::Playout, ladder::Rung, measures::Unit, party::side_name,
    perfect::Perfect, sample::Bench, stats::Estimate, tables::Comparison, verdict::TOLERANCE,
};

use rayon::prelude::*;

use crate::search::Bot;
use crate::support::progress::Progress;
use crate::support::stop::Stop;
use plan::Quota;
use sample::Sample;

/// The most games of one subject between two looks at the others.
const LONGEST_ROUND: u64 = 1 << 22;

/// What the author asked for.
#[derive(Default)]
pub(crate) struct Commission {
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
    dossiers: Vec<Dossier>,
    /// Those who have played a sample, weakest first.
    players: Vec<Bot>,
    opening_moves: usize,
    seed: u64,
    /// Only one sample was asked for.
    is_narrow: bool,
    is_sweep: bool,
    pub(crate) is_interrupted: bool,
}

/// What was found for one subject.
struct Dossier {
    subject: Subject,
    /// What tells it from the other subjects, in parts.
    label: Vec<String>,
    quota: Quota,
    /// The one asked for, or else random play and then, if affordable, two levels of the computer.
    samples: Vec<Sample>,
    ladder: Vec<Rung>,
    perfect: Option<Perfect>,
}

impl Study {
    /// Runs on rayon's pool. After a stop it holds the games that were finished.
    pub(crate) fn run(
        subjects: Vec<Subject>,
        request: &Commission,
        stop: &Stop,
        progress: &dyn Progress,
    ) -> Study {
        Study::run_watched(subjects, request, stop, progress, &mut |_| {})
    }

    /// [`Study::run`], which shows `so_far` what it has after each round of games.
    pub(crate) fn run_watched(
        subjects: Vec<Subject>,
        request: &Commission,
        stop: &Stop,
        progress: &dyn Progress,
        so_far: &mut dyn FnMut(&Study),
    ) -> Study {
        let (labels, quotas) = (subject::labels(&subjects), Quota::for_each(&subjects));
        let dossier = |((subject, label), quota): ((Subject, Vec<String>), Quota)| {
            let climbs = request.player.is_none() && !request.is_sweep;
            let ladder = if climbs { quota.ladder(&subject) } else { Vec::new() };
            Dossier {
                samples: quota.samples(request),
                ladder,
                perfect: None,
                subject,
                label,
                quota,
            }
        };
        let mut study = Study {
            dossiers: subjects.into_iter().zip(labels).zip(quotas).map(dossier).collect(),
            players: Vec::new(),
            opening_moves: request.opening_moves,
            seed: request.seed,
            is_narrow: request.player.is_some(),
            is_sweep: request.is_sweep,
            is_interrupted: false,
        };
        let bench = study.bench(stop, progress);
        let samples = study.dossiers.iter().map(|dossier| dossier.samples.len()).max().unwrap_or(0);
        (0..samples).for_each(|index| study.play_samples(index, bench, so_far));
        if study.is_sweep && !study.is_narrow {
            let fairest = study.featured_index();
            let Dossier { subject, ladder, quota, .. } = &mut study.dossiers[fairest];
            *ladder = quota.alone().ladder(subject);
        }
        if !study.is_narrow {
            study.climb_ladders(bench, so_far);
        }
        if request.player != Some(Bot::Random) {
            study.solve(bench);
        }
        Study { is_interrupted: stop.is_requested(), ..study }
    }

    fn bench<'a>(&self, stop: &'a Stop, progress: &'a dyn Progress) -> Bench<'a> {
        Bench {
            seed: self.seed,
            opening_moves: self.opening_moves,
            stop,
            is_late: &|| false,
            progress,
        }
    }

    /// The players on whose games the verdict rests. A third only gives a second opinion.
    fn main_players(&self) -> &[Bot] {
        &self.players[..self.players.len().min(2)]
    }

    /// The subject that is shown up close: the first, or the fairest of a sweep.
    fn featured(&self) -> &Dossier {
        &self.dossiers[self.featured_index()]
    }

    fn featured_index(&self) -> usize {
        let judge = self.main_players().last().filter(|_| self.is_sweep);
        let bias = |(at, it): (usize, &Dossier)| Some((at, verdict::bias(it, *judge?, 1)?[1]));
        let biases = self.dossiers.iter().enumerate().filter_map(bias);
        biases.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(at, _)| at)
    }

    /// In rounds of growing length, so that a stop finds all subjects about equally far on.
    fn play_samples(&mut self, index: usize, bench: Bench<'_>, so_far: &mut dyn FnMut(&Study)) {
        let samples = || self.dossiers.iter().filter_map(|dossier| dossier.samples.get(index));
        let Some(longest) = samples().max_by_key(|sample| sample.planned) else { return };
        let (most, player) = (longest.planned, longest.player);
        bench.begin(&format!("{player} games"), samples().map(|sample| sample.planned).sum());
        let first_round = if player == Bot::Random { 1 << 8 } else { 1 << 4 };
        let mut played: u64 = 0;
        while played < most && !bench.stop.is_requested() {
            let round = played..played + played.clamp(first_round, LONGEST_ROUND);
            self.dossiers.par_iter_mut().for_each(|Dossier { subject, samples, .. }| {
                if let Some(sample) = samples.get_mut(index) {
                    sample.play(subject, round.clone(), bench);
                }
            });
            played = round.end;
            let has_played = |it: &Dossier| it.played().any(|sample| sample.player == player);
            if !self.players.contains(&player) && self.dossiers.iter().any(has_played) {
                self.players.push(player);
            }
            so_far(self);
        }
    }

    fn climb_ladders(&mut self, bench: Bench<'_>, so_far: &mut dyn FnMut(&Study)) {
        let rungs = self.dossiers.iter().flat_map(|dossier| &dossier.ladder);
        bench.begin("stronger against weaker", rungs.map(|rung| rung.planned).sum());
        for step in 0..self.dossiers.iter().map(|it| it.ladder.len()).max().unwrap_or(0) {
            self.dossiers.par_iter_mut().for_each(|Dossier { subject, ladder, .. }| {
                ladder.get_mut(step).into_iter().for_each(|rung| rung.play(subject, bench));
            });
            so_far(self);
        }
    }

    fn solve(&mut self, bench: Bench<'_>) {
        bench.begin("perfect play", self.dossiers.len() as u64);
        self.dossiers.par_iter_mut().for_each(|dossier| {
            let nodes = dossier.quota.solver_nodes();
            dossier.perfect = Perfect::of(&dossier.subject, nodes, bench.stop);
            bench.progress.inc(1);
        });
    }
}

impl Dossier {
    /// The samples that have any games.
    fn played(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| sample.sums.endings.results.games > 0)
    }

    /// The computer's main sample.
    fn computer(&self) -> Option<&Sample> {
        self.played().find(|sample| sample.player != Bot::Random)
    }

    /// The sample that the maps are drawn from.
    fn best_detailed(&self) -> Option<&Sample> {
        self.computer().into_iter().chain(self.played()).find(|it| it.sums.details.games > 0)
    }

    fn name(&self) -> String {
        self.label.join(" ")
    }
}
