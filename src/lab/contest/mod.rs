//! Which player is stronger? Rounds of games, each from one random opening with the sides rotated.

mod game;
mod opening;
mod standings;

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::engine::{Dice, Move, Rules, Start};
use crate::gtp::{EngineCommand, EngineError};
use crate::record::{Opening, Openings};
use crate::search::{Bot, Searcher};
use crate::support::progress::Progress;
use crate::support::stop::Stop;

use game::Sitting;
pub(crate) use opening::default_opening;
use opening::with_random_moves;
pub(crate) use standings::{Elo, Standings};

pub(crate) enum Contestant {
    Bot(Bot, Searcher),
    /// Another program, and how long it may take to answer.
    Engine(EngineCommand, Duration),
}

pub(crate) struct Contest<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) start: &'a Start,
    /// Legal moves with which every game begins, before the random ones.
    pub(crate) moves: &'a [Move],
    pub(crate) games: u64,
    /// How many moves are made at random before the contestants take over.
    pub(crate) opening_moves: usize,
    pub(crate) seed: u64,
}

/// How an engine ended a contest.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) contestant: usize,
    /// From 1.
    pub(crate) game: u64,
    pub(crate) moves: Vec<Move>,
    pub(crate) error: Box<EngineError>,
}

impl Contest<'_> {
    /// Plays on rayon's current pool until all games are done, `stop` is requested or an engine
    /// fails. There is a contestant a side, or the last fills the sides that are left.
    pub(crate) fn play(
        &self,
        contestants: &[Contestant],
        stop: &Stop,
        bar: &dyn Progress,
    ) -> Standings {
        self.play_from(None, contestants, stop, bar)
    }

    /// [`Contest::play`], where `openings` take the place of the start and its moves.
    pub(crate) fn play_from(
        &self,
        openings: Option<&Openings>,
        contestants: &[Contestant],
        stop: &Stop,
        bar: &dyn Progress,
    ) -> Standings {
        let sides = self.rules.sides().len();
        let lineup: Vec<usize> = (0..sides).map(|side| side.min(contestants.len() - 1)).collect();
        let standings = Mutex::new(Standings::new(&lineup));
        let failure: OnceLock<Failure> = OnceLock::new();
        let is_unwanted = || stop.is_requested() || failure.get().is_some();
        // Engines are slow to start, so a sitting that has served a round serves another.
        let idle: Mutex<Vec<Sitting<'_>>> = Mutex::default();
        bar.set_length(self.games);
        let rounds = (0..self.games.div_ceil(sides as u64)).take_while(|_| !is_unwanted());
        rounds.par_bridge().for_each(|round| {
            let sitting = idle.lock().expect(UNPOISONED).pop();
            let mut sitting =
                sitting.unwrap_or_else(|| Sitting::new(contestants, stop, &is_unwanted));
            let mut results: Vec<Vec<usize>> = Vec::new();
            let ended = self.play_round(round, openings, &lineup, &mut sitting, |winners| {
                results.push(winners);
                bar.inc(1);
            });
            match ended {
                Ok(()) => idle.lock().expect(UNPOISONED).push(sitting),
                Err(failed) if matches!(*failed.error, EngineError::Interrupted) => {}
                Err(failed) => _ = failure.set(failed),
            }
            let mut standings = standings.lock().expect(UNPOISONED);
            standings.add_round(&results);
            bar.set_message(&standings.tally());
        });
        drop(idle);
        let mut standings = standings.into_inner().expect(UNPOISONED);
        // Ctrl-C reaches the engines too, which is no fault of theirs.
        standings.failure = failure.into_inner().filter(|_| !stop.is_requested());
        standings
    }

    /// Tells `report` the contestant of each winning side, game by game.
    fn play_round(
        &self,
        round: u64,
        openings: Option<&Openings>,
        lineup: &[usize],
        sitting: &mut Sitting<'_>,
        mut report: impl FnMut(Vec<usize>),
    ) -> Result<(), Failure> {
        let mut dice = Dice::for_job(self.seed, round);
        let given = openings.map(|list| list.get(round).clone()).unwrap_or_else(|| Opening {
            start: self.rules.begin(self.start, dice.seed()).into(),
            moves: self.moves.to_vec(),
        });
        let opening = with_random_moves(given, self.opening_moves, &mut dice);
        let mut seating = lineup.to_vec();
        for index in (round * lineup.len() as u64..self.games).take(lineup.len()) {
            report(sitting.play(index + 1, &opening, &seating, Dice::new(dice.seed()))?);
            seating.rotate_right(1);
        }
        Ok(())
    }
}

const UNPOISONED: &str = "nothing panics while it holds the lock";
