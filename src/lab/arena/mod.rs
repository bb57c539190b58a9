//! Where many games are played: those of `match`, `study`, `balance`, `check` and `train`.
//!
//! An [`Arena`] says who plays, in which seats and from which positions. Its games are numbered, and
//! each depends only on the seed and its number, so any number of threads adds up the same [`Tally`].

mod bulk;
mod competitor;
mod game;
mod opening;
mod stats;
mod table;
mod tally;

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use rayon::iter::{ParallelBridge, ParallelIterator};

pub(crate) use competitor::{Competitor, allies, side_index, side_name};
pub(crate) use game::PlayedGame;
#[cfg(feature = "cli")]
pub(crate) use opening::default_opening;
pub(crate) use stats::{Estimate, Mean, Z_95, z_for_all};
pub(crate) use table::Failure;
pub(crate) use tally::{Results, Tally, has_leads};

use crate::engine::{MOST_SEATS, Move, Rules, Start, State};
use crate::gtp::EngineCommand;
use crate::record::Openings;
use crate::search::{Bot, Searcher};
use crate::support::progress::{Progress, Unwatched};
use crate::support::stop::Stop;
use table::Table;

/// Whatever chooses a player's moves.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(crate) enum Contestant<'a> {
    Bot(Bot, &'a Searcher),
    /// Another program, and how long it may take to answer.
    Engine(&'a EngineCommand, Duration),
    /// A fixed way to play: a legal move for a position and the moves that led to it.
    Script(&'a (dyn Fn(&State, &[Move]) -> Move + Sync)),
}

/// Which player begins on which side. A side is a seat, or all the seats of a team.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seating {
    /// The first player on the first side, and so on.
    BySide,
    /// The first player on the side that is to move after the opening.
    ByTurn,
    /// In rounds: each opening is played once with the players on each side.
    Rotating,
}

/// By side, the number of the player who has it.
pub(crate) type Lineup = [usize; MOST_SEATS];
/// Each side has a player of its own.
pub(crate) const ONE_A_SIDE: Lineup = [0, 1, 2, 3];

/// The conditions of some games.
pub(crate) struct Arena<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) start: &'a Start,
    /// Legal moves with which every game begins.
    pub(crate) moves: &'a [Move],
    /// If given, they take the place of the start and those moves.
    pub(crate) openings: Option<&'a Openings>,
    /// So many random moves follow, before the players take over.
    pub(crate) random_moves: usize,
    /// A lone one plays itself, as one player a side. Of several, the last fills any spare sides.
    pub(crate) contestants: Vec<Contestant<'a>>,
    pub(crate) seating: Seating,
    pub(crate) seed: u64,
}

/// What ends play early, and who is told of each game. Unfinished games are then left out.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub(crate) stop: &'a Stop,
    /// Whether the time is up.
    pub(crate) is_late: &'a (dyn Fn() -> bool + Sync),
    pub(crate) progress: &'a dyn Progress,
}

impl<'a> Budget<'a> {
    /// With no limit on time.
    pub(crate) fn until(stop: &'a Stop, progress: &'a dyn Progress) -> Budget<'a> {
        Budget { stop, is_late: &|| false, progress }
    }

    /// Shares out every so many of these numbers between rayon's threads, until the budget is spent.
    fn for_each(self, numbers: Range<u64>, step: u64, work: &(dyn Fn(u64) + Sync)) {
        numbers.step_by(step as usize).take_while(|_| !self.is_spent()).par_bridge().for_each(work);
    }

    fn is_spent(self) -> bool {
        self.stop.is_requested() || (self.is_late)()
    }

    /// [`Budget::is_spent`], for an engine to ask while it waits.
    fn watch(self) -> impl Fn() -> bool + 'a {
        move || self.is_spent()
    }
}

impl<'a> Arena<'a> {
    /// Games straight from a start. Several contestants take each side in turn.
    pub(crate) fn new(
        rules: &'a Rules,
        start: &'a Start,
        contestants: Vec<Contestant<'a>>,
        seed: u64,
    ) -> Arena<'a> {
        let seating = if contestants.len() > 1 { Seating::Rotating } else { Seating::BySide };
        Arena {
            rules,
            start,
            moves: &[],
            openings: None,
            random_moves: 0,
            contestants,
            seating,
            seed,
        }
    }

    /// Adds the games of these numbers, which begin with a whole round, to `tally`, and shows `each`
    /// every one. It runs on rayon's pool until the budget is spent or an engine fails.
    pub(crate) fn play(
        &self,
        games: Range<u64>,
        budget: Budget<'_>,
        tally: &mut Tally,
        each: &(dyn Fn(&PlayedGame) + Sync),
    ) -> Option<Failure> {
        let (tally, failure) = (Mutex::new(tally), OnceLock::new());
        let is_late = &|| failure.get().is_some() || (budget.is_late)();
        let (stop, budget) = (budget.stop, Budget { is_late, ..budget });
        // Engines are slow to start, so a table that has served a round serves another.
        let idle: Mutex<Vec<Table<'_>>> = Mutex::default();
        budget.for_each(games.clone(), self.round_length(), &|first| {
            let mut table = locked(&idle).pop().unwrap_or_else(|| Table::new(self, budget));
            let mut round: Vec<PlayedGame> = Vec::new();
            for number in first..games.end.min(first + self.round_length()) {
                match table.play(number, &mut |_| true) {
                    Ok(game) => round.push(game),
                    Err(failed) => {
                        _ = failed.is_the_engines().then(|| failure.set(failed));
                        break;
                    }
                }
            }
            locked(&idle).push(table);
            round.iter().for_each(each);
            locked(&tally).add_round(&round);
            budget.progress.inc(round.len() as u64);
        });

        drop(idle);
        // Ctrl-C reaches the engines too, which is no fault of theirs.
        failure.into_inner().filter(|_| !stop.is_requested())
    }

    /// The first so many games, between contestants that cannot fail.
    pub(crate) fn tally(&self, games: u64, budget: Budget<'_>) -> Tally {
        let mut tally = Tally::new(self.rules);
        self.play(0..games, budget, &mut tally, &|_| {});
        tally
    }

    /// One game, on this thread, unless a stop cuts it short.
    pub(crate) fn game(&self, number: u64, stop: &Stop) -> Option<PlayedGame> {
        Table::new(self, Budget::until(stop, &Unwatched)).play(number, &mut |_| true).ok()
    }

    /// One game with no engine in it, for as long as `goes_on` says so of each position.
    pub(crate) fn game_while(
        &self,
        number: u64,
        goes_on: &mut dyn FnMut(&State) -> bool,
    ) -> PlayedGame {
        let stop = Stop::default();
        let game = Table::new(self, Budget::until(&stop, &Unwatched)).play(number, goes_on);
        game.expect("only an engine or a stop can spoil a game")
    }

    fn round_length(&self) -> u64 {
        if self.seating == Seating::Rotating { self.rules.sides().len() as u64 } else { 1 }
    }

    fn seed_of(&self, number: u64) -> u64 {
        seed_of_game(self.seed, number)
    }

    /// Who sits where in a game whose players take over at `state`.
    fn lineup(&self, number: u64, state: &State) -> Lineup {
        let (sides, contestants) = (self.rules.sides().len(), self.contestants.len());
        let players = if contestants == 1 { sides } else { contestants };
        let mut lineup = ONE_A_SIDE.map(|side| side.min(players - 1));
        lineup[..sides].rotate_right(match self.seating {
            Seating::BySide => 0,
            Seating::ByTurn => side_index(self.rules, state.due()),
            Seating::Rotating => (number % sides as u64) as usize,
        });
        lineup
    }

    fn is_all_random(&self) -> bool {
        self.contestants.iter().all(|it| matches!(it, Contestant::Bot(Bot::Random, _)))
    }
}

/// Under seed 0, a game is that of `play --seed NUMBER`. Other seeds share no game with it.
pub(crate) fn seed_of_game(seed: u64, number: u64) -> u64 {
    seed.rotate_left(32).wrapping_add(number)
}

/// For what the threads of [`Arena::play`] share.
pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("nothing panics while it holds the lock")
}
