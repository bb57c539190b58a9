//! Plays candidates' games, which are those of `play`, and keeps the time.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::Options;
use super::candidate::{Candidate, Finish};
use super::edit::{self, Edit};
use crate::engine::{Dice, Rules};
use crate::lab::arena::{Arena, Budget, Contestant, PlayedGame, Tally, locked};
use crate::search::{Bot, Searcher};
use crate::support::progress::{Progress, Unwatched};
use crate::support::stop::Stop;

const PROGRESS_STEPS: u64 = 1_000;
/// A komi is fitted to no more games than this.
const MOST_FINISHES: usize = 4_000;

/// A candidate with its computer, whose weights are too large to keep for all.
pub(super) struct Entrant {
    pub(super) candidate: Candidate,
    pub(super) searcher: Searcher,
    seed: u64,
}

impl Entrant {
    /// For games that share no luck with its own.
    pub(super) fn spare_seed(&self) -> u64 {
        !self.seed
    }
}

pub(super) struct Runner<'a> {
    pub(super) options: &'a Options<'a>,
    pub(super) stop: &'a Stop,
    pub(super) progress: &'a dyn Progress,
    seeds_drawn: AtomicU64,
    steps_shown: AtomicU64,
    has_cut_short: AtomicBool,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        options: &'a Options<'a>,
        stop: &'a Stop,
        progress: &'a dyn Progress,
    ) -> Self {
        progress.set_length(PROGRESS_STEPS);
        Runner {
            options,
            stop,
            progress,
            seeds_drawn: 0.into(),
            steps_shown: 0.into(),
            has_cut_short: false.into(),
        }
    }

    /// A seed that no games have had. Only one thread asks, so their order is fixed.
    pub(super) fn fresh_seed(&self) -> u64 {
        Dice::for_job(self.options.seed, self.seeds_drawn.fetch_add(1, Relaxed)).seed()
    }

    /// The part of the time that is gone.
    pub(super) fn spent(&self) -> f64 {
        (self.options.elapsed)().div_duration_f64(self.options.time.max(Duration::from_nanos(1)))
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
        (self.options.load)(&edit::sets(edits)).filter(|rules| rules != self.options.rules)
    }

    /// The computer that `play` would seat.
    pub(super) fn searcher(&self, rules: &Rules) -> Option<Searcher> {
        Searcher::for_players(rules, [self.options.player()]).ok()
    }

    pub(super) fn enter(&self, edits: Vec<Edit>, searcher: Searcher) -> Entrant {
        let candidate = Candidate::new(edits, searcher.rules().clone());
        Entrant { candidate, searcher, seed: self.fresh_seed() }
    }

    /// So many more games of the player asked for, or those that end in time.
    pub(super) fn play(&self, entrant: &mut Entrant, games: u64, until: f64) {
        let Entrant { candidate, searcher, seed } = entrant;
        let finishes: Mutex<BTreeMap<u64, Finish>> = Mutex::default();
        let keep = |game: &PlayedGame| {
            locked(&finishes).extend(Finish::of(game).map(|it| (game.number, it)))
        };
        let arena = self.arena(searcher, &[self.options.player()], *seed);
        self.add_games(&arena, &mut candidate.tally, games, until, &keep);
        let room = MOST_FINISHES.saturating_sub(candidate.finishes.len());
        candidate.finishes.extend(locked(&finishes).values().take(room));
    }

    /// So many games of one player against itself or of two in turn, on a seed of their own.
    pub(super) fn sample(
        &self,
        searcher: &Searcher,
        players: &[Bot],
        games: u64,
        until: f64,
    ) -> Tally {
        let (arena, mut tally) =
            (self.arena(searcher, players, self.fresh_seed()), Tally::new(searcher.rules()));
        self.add_games(&arena, &mut tally, games, until, &|_| {});
        tally
    }

    fn arena<'b>(&self, searcher: &'b Searcher, players: &[Bot], seed: u64) -> Arena<'b> {
        let (rules, players) =
            (searcher.rules(), players.iter().map(|&it| Contestant::Bot(it, searcher)));
        Arena::new(rules, &rules.settings().starts[self.options.start], players.collect(), seed)
    }

    pub(super) fn add_games(
        &self,
        arena: &Arena<'_>,
        tally: &mut Tally,
        games: u64,
        until: f64,
        each: &(dyn Fn(&PlayedGame) + Sync),
    ) {
        let budget =
            Budget { stop: self.stop, is_late: &|| self.is_past(until), progress: &Unwatched };
        arena.play(tally.games()..tally.games() + games, budget, tally, &|game| {
            self.show_progress(self.spent());
            each(game);
        });
    }
}
