//! Plays candidates' games, which are those of `play`, and keeps the time.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use super::Brief;
use super::edits::{self, Edit};
use super::komi::Finish;
use super::tally::Tally;
use crate::engine::{Dice, Move, Rules, Seat};
use crate::lab::study::{Bench, Playout, Subject, points};
use crate::search::{Bot, Searcher};
use crate::support::progress::{Progress, Unwatched};
use crate::support::stop::Stop;

const PROGRESS_STEPS: u64 = 1_000;
/// A komi is fitted to no more games than this.
const MOST_FINISHES: usize = 4_000;

/// Some edits, and how their games went.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) edits: Vec<Edit>,
    pub(super) rules: Rules,
    pub(super) tally: Tally,
    /// The games of the second player.
    pub(super) second: Tally,
    /// Of its own games, and of earlier ones under the same rules but for komi.
    pub(super) finishes: Vec<Finish>,
}

impl Candidate {
    pub(super) fn new(edits: Vec<Edit>, rules: Rules) -> Candidate {
        let none = Tally::new(&rules);
        Candidate { edits, rules, tally: none, second: none, finishes: Vec::new() }
    }
}

/// A candidate with its computer, whose weights are too large to keep for all.
pub(super) struct Entrant {
    pub(super) candidate: Candidate,
    pub(super) subject: Subject,
    seed: u64,
}

pub(super) struct Umpire<'a> {
    pub(super) brief: &'a Brief<'a>,
    pub(super) stop: &'a Stop,
    pub(super) progress: &'a dyn Progress,
    seeds_drawn: AtomicU64,
    steps_shown: AtomicU64,
    has_cut_short: AtomicBool,
}

impl<'a> Umpire<'a> {
    pub(super) fn new(brief: &'a Brief<'a>, stop: &'a Stop, progress: &'a dyn Progress) -> Self {
        progress.set_length(PROGRESS_STEPS);
        Umpire {
            brief,
            stop,
            progress,
            seeds_drawn: 0.into(),
            steps_shown: 0.into(),
            has_cut_short: false.into(),
        }
    }

    /// A seed that no games have had. Only one thread asks, so their order is fixed.
    pub(super) fn fresh_seed(&self) -> u64 {
        Dice::for_job(self.brief.seed, self.seeds_drawn.fetch_add(1, Relaxed)).seed()
    }

    /// The part of the time that is gone.
    pub(super) fn spent(&self) -> f64 {
        (self.brief.elapsed)().div_duration_f64(self.brief.time.max(Duration::from_nanos(1)))
    }

    /// Whether work that has up to this part of the time must end. Ask only if some is left.
    pub(super) fn is_past(&self, until: f64) -> bool {
        let is_late = self.spent() >= until;
        if is_late {
            self.has_cut_short.store(true, Relaxed);
        }
        is_late || self.stop.is_requested()
    }

    /// The bar follows the clock or the work, whichever is further on.
    pub(super) fn show_progress(&self, part: f64) {
        let steps = (part.min(1.0) * PROGRESS_STEPS as f64) as u64;
        if self.steps_shown.fetch_max(steps, Relaxed) < steps {
            self.progress.set_position(steps);
        }
    }

    /// The part of the bar that is full.
    pub(super) fn shown(&self) -> f64 {
        self.steps_shown.load(Relaxed) as f64 / PROGRESS_STEPS as f64
    }

    pub(super) fn has_cut_short(&self) -> bool {
        self.has_cut_short.load(Relaxed)
    }

    /// The rules after some edits, if they are valid and any different.
    pub(super) fn load(&self, edits: &[Edit]) -> Option<Rules> {
        (self.brief.load)(&edits::sets(edits)).filter(|rules| rules != self.brief.rules)
    }

    /// The computer that `play` would seat.
    pub(super) fn searcher(&self, rules: &Rules) -> Option<Searcher> {
        Searcher::for_players(rules, [self.brief.player]).ok()
    }

    pub(super) fn subject(&self, searcher: Searcher) -> Subject {
        let (rules, start) = (searcher.rules().clone(), self.brief.start);
        let variant = rules.name().to_owned();
        Subject { variant, varied: Vec::new(), rules, searcher, start, openings: None }
    }

    pub(super) fn enter(&self, edits: Vec<Edit>, searcher: Searcher) -> Entrant {
        let candidate = Candidate::new(edits, searcher.rules().clone());
        Entrant { candidate, subject: self.subject(searcher), seed: self.fresh_seed() }
    }

    /// So many more games of the brief's player, or those that end in time.
    pub(super) fn play(&self, entrant: &mut Entrant, games: u64, until: f64) {
        let Entrant { candidate, subject, seed } = entrant;
        let sample = Sampling { subject, player: self.brief.player, seed: *seed, until };
        let finishes = self.add_games(&mut candidate.tally, sample, games);
        let room = MOST_FINISHES.saturating_sub(candidate.finishes.len());
        candidate.finishes.extend(finishes.into_iter().take(room));
    }

    pub(super) fn add_games(&self, tally: &mut Tally, of: Sampling<'_>, games: u64) -> Vec<Finish> {
        let play = |index: u64| {
            let game = self.with_bench(of.seed, of.until, |bench| {
                Playout::between(|_| of.player, of.subject, index, index, bench)
            })?;
            let last = game.last();
            let outcome = last.outcome()?;
            let by_seat = points(last.rules(), outcome);
            let by_player =
                std::array::from_fn(|seat| by_seat[game.swapped(Seat::new(seat)).index()]);
            let turns = game.moves.iter().filter(|&&played| played != Move::Pass).count();
            Some((by_player, outcome.is_draw, turns, Finish::of(&last, outcome)))
        };
        let indices = tally.games..tally.games + games;
        let played: Vec<_> = indices.into_par_iter().filter_map(play).collect();
        let count = |(points, is_draw, turns, finish)| {
            tally.add(points, is_draw, turns);
            finish
        };
        played.into_iter().map(count).collect()
    }

    pub(super) fn with_bench<T>(&self, seed: u64, until: f64, work: impl FnOnce(Bench) -> T) -> T {
        self.show_progress(self.spent());
        let is_late = &|| self.is_past(until);
        work(Bench { seed, opening_moves: 0, stop: self.stop, is_late, progress: &Unwatched })
    }
}

/// Whose games are played, and for how long.
#[derive(Clone, Copy)]
pub(super) struct Sampling<'a> {
    pub(super) subject: &'a Subject,
    pub(super) player: Bot,
    pub(super) seed: u64,
    pub(super) until: f64,
}
