//! Is a variant a good game? Samples of games from each start, and what they allow one to say.

mod details;
mod json;
mod ladder;
mod maps;
mod measures;
mod plan;
mod report;
mod sample;
mod stats;
mod subject;
mod tables;
mod tally;
mod text;
mod verdict;

pub(crate) use subject::{Subject, Variation};

use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::engine::{Piece, Points, Seat, Stuck};
use crate::search::Bot;
use crate::support::stop::Stop;
use ladder::Rung;
use plan::Plan;
use sample::{Bench, Sample};

/// No node budget of a study solves a position with more empty squares.
const MOST_SQUARES_SOLVED: usize = 24;
/// The most games of one subject between two looks at the others.
const LONGEST_ROUND: u64 = 1 << 22;

/// What the author asked for.
pub(crate) struct Request {
    /// The size of the first sample.
    pub(crate) games: Option<u64>,
    /// Play this sample and nothing else.
    pub(crate) player: Option<Bot>,
    pub(crate) seed: u64,
}

/// All that was found.
pub(crate) struct Study {
    entries: Vec<Entry>,
    /// Those who have played a sample, weakest first.
    players: Vec<Bot>,
    seed: u64,
    /// Only one sample was asked for.
    is_narrow: bool,
    pub(crate) is_interrupted: bool,
}

/// What was found for one subject.
struct Entry {
    subject: Subject,
    /// What tells it from the other subjects, in parts.
    label: Vec<String>,
    /// The one asked for, or else random play and then, if it is affordable, the computer's.
    samples: Vec<Sample>,
    ladder: Vec<Rung>,
    perfect: Option<Perfect>,
}

/// The result of perfect play.
#[derive(Clone, Copy)]
struct Perfect {
    winner: Option<Seat>,
    /// The winner's lead, unless a game can be lost by being stuck.
    margin: Option<Points>,
}

impl Study {
    /// Runs on rayon's pool. After a stop it holds the games that were finished.
    pub(crate) fn run(
        subjects: Vec<Subject>,
        request: &Request,
        stop: &Stop,
        progress: &ProgressBar,
    ) -> Study {
        let (labels, count) = (subject::labels(&subjects), subjects.len());
        let entry = |(subject, label): (Subject, Vec<String>)| {
            let plan = Plan::new(&subject.rules, count);
            let ladder = if request.player.is_none() { plan.ladder(&subject) } else { Vec::new() };
            Entry { samples: plan.samples(request), ladder, perfect: None, subject, label }
        };
        let mut study = Study {
            entries: subjects.into_iter().zip(labels).map(entry).collect(),
            players: Vec::new(),
            seed: request.seed,
            is_narrow: request.player.is_some(),
            is_interrupted: false,
        };
        let bench = Bench { seed: request.seed, stop, progress };
        let samples = study.entries.iter().map(|entry| entry.samples.len()).max().unwrap_or(0);
        (0..samples).for_each(|index| study.play_samples(index, bench));
        if !study.is_narrow {
            study.climb_ladders(bench);
            study.solve(bench);
        }
        Study { is_interrupted: stop.is_requested(), ..study }
    }

    /// In rounds of growing length, so that a stop finds all subjects about equally far on.
    fn play_samples(&mut self, index: usize, bench: Bench<'_>) {
        let samples = || self.entries.iter().filter_map(|entry| entry.samples.get(index));
        let Some(longest) = samples().max_by_key(|sample| sample.planned) else { return };
        let (most, player) = (longest.planned, longest.player);
        bench.begin(&format!("{player} games"), samples().map(|sample| sample.planned).sum());
        let first_round = if player == Bot::Random { 1 << 16 } else { 1 << 7 };
        let mut played: u64 = 0;
        while played < most && !bench.stop.is_requested() {
            let round = played..played + played.clamp(first_round, LONGEST_ROUND);
            self.entries.par_iter_mut().for_each(|Entry { subject, samples, .. }| {
                if let Some(sample) = samples.get_mut(index) {
                    sample.play(subject, round.clone(), bench);
                }
            });
            played = round.end;
        }
        let has_played = |entry: &Entry| entry.played().any(|sample| sample.player == player);
        self.players.extend(self.entries.iter().any(has_played).then_some(player));
    }

    fn climb_ladders(&mut self, bench: Bench<'_>) {
        let rungs = self.entries.iter().flat_map(|entry| &entry.ladder);
        bench.begin("stronger against weaker", rungs.map(|rung| rung.planned).sum());
        for Entry { subject, ladder, .. } in &mut self.entries {
            ladder.iter_mut().for_each(|rung| rung.play(subject, bench));
        }
    }

    fn solve(&mut self, bench: Bench<'_>) {
        let count = self.entries.len();
        bench.begin("perfect play", count as u64);
        self.entries.par_iter_mut().for_each(|entry| {
            let nodes = Plan::new(&entry.subject.rules, count).solver_nodes();
            entry.perfect = Perfect::of(&entry.subject, nodes, bench.stop);
            bench.progress.inc(1);
        });
    }
}

impl Entry {
    /// The samples that have any games.
    fn played(&self) -> impl DoubleEndedIterator<Item = &Sample> {
        self.samples.iter().filter(|sample| sample.sums.tally.games > 0)
    }

    /// The sample of the strongest player that has details.
    fn best_detailed(&self) -> Option<&Sample> {
        self.played().rfind(|sample| sample.sums.details.games > 0)
    }

    fn name(&self) -> String {
        self.label.join(" ")
    }
}

impl Perfect {
    fn of(subject: &Subject, nodes: u64, stop: &Stop) -> Option<Perfect> {
        let rules = &subject.rules;
        let &[first, second] = rules.seats() else { return None };
        let state = (!subject.start().is_random()).then(|| rules.begin(subject.start(), 0))?;
        let mover = state.to_move()?;
        if stop.is_requested() || state.squares_with(Piece::Empty).count() > MOST_SQUARES_SOLVED {
            return None;
        }
        let halves = subject.brain.solve_within(&state, nodes, stop)?.halves();
        let rival = if mover == first { second } else { first };
        Some(Perfect {
            winner: (halves != 0).then_some(if halves > 0 { mover } else { rival }),
            margin: (rules.settings().turn.stuck != Stuck::Lose)
                .then_some(Points::from_halves(halves.abs())),
        })
    }
}
