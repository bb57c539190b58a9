//! The games that one player plays against itself from one start.

use std::collections::HashSet;
use std::ops::Range;

use rayon::prelude::*;

use super::Subject;
use super::details::{self, Details};
use super::endings::{Endings, Results};
use super::first_moves::FirstMoves;
use super::game::Playout;
use crate::engine::Move;
use crate::search::{self, Bot, Ending};
use crate::support::progress::Progress;
use crate::support::stop::Stop;
use crate::support::text::grouped;

/// Only so many games are told apart, so that memory does not grow with the rest.
const MOST_COMPARED: u64 = 100_000;

/// What every part of a study runs with.
#[derive(Clone, Copy)]
pub(in crate::lab) struct Bench<'a> {
    pub(in crate::lab) seed: u64,
    pub(in crate::lab) opening_moves: usize,
    pub(in crate::lab) stop: &'a Stop,
    /// Like a stop, it drops the games that have not ended.
    pub(in crate::lab) is_late: &'a (dyn Fn() -> bool + Sync),
    pub(in crate::lab) progress: &'a dyn Progress,
}

impl Bench<'_> {
    /// Starts the progress bar on another part.
    pub(super) fn begin(self, part: &str, length: u64) {
        self.progress.set_position(0);
        self.progress.set_length(length);
        self.progress.set_message(part);
    }
}

/// The games to play, and the sums of those that have been.
pub(super) struct Sample {
    pub(super) player: Bot,
    pub(super) planned: u64,
    /// So many of the first games go into the details.
    detailed: u64,
    /// So many random games are played between two looks at Ctrl-C.
    chunk: u64,
    pub(super) sums: Sums,
}

#[derive(Default)]
pub(super) struct Sums {
    pub(super) endings: Endings,
    pub(super) details: Details,
    /// Of all games; but of random ones from a random start, only of those that were followed.
    pub(super) first_moves: FirstMoves,
    /// How many games went into `fingerprints`.
    pub(super) compared: u64,
    pub(super) fingerprints: HashSet<u64>,
}

impl Sums {
    /// Such as `1,950/2,000`.
    pub(super) fn distinct_in_words(&self) -> String {
        format!("{}/{}", grouped(self.fingerprints.len() as u64), grouped(self.compared))
    }

    fn merged(mut self, other: Sums) -> Sums {
        self.fingerprints.extend(other.fingerprints);
        Sums {
            endings: self.endings.merged(other.endings),
            details: self.details.merged(other.details),
            first_moves: self.first_moves.merged(other.first_moves),
            compared: self.compared + other.compared,
            fingerprints: self.fingerprints,
        }
    }
}

impl Sample {
    pub(super) fn new(player: Bot, planned: u64, detailed: u64, chunk: u64) -> Sample {
        Sample { player, planned, detailed, chunk, sums: Sums::default() }
    }

    fn is_in_bulk(&self, subject: &Subject) -> bool {
        self.player == Bot::Random && subject.plays_in_bulk()
    }

    /// Plays those of these games that are planned, unless a stop is requested first.
    pub(super) fn play(&mut self, subject: &Subject, games: Range<u64>, bench: Bench<'_>) {
        let games = games.start..games.end.min(self.planned);
        let mut one_by_one = games.clone();
        let mut sums = std::mem::take(&mut self.sums);
        if self.is_in_bulk(subject) {
            sums = sums.merged(random_endings(subject, games, self.chunk, bench));
            one_by_one.end = one_by_one.end.min(self.detailed);
        }
        if !one_by_one.is_empty() {
            sums = sums.merged(self.follow(subject, one_by_one, bench));
        }
        self.sums = sums;
    }

    /// One game, unless a stop cuts it short.
    pub(super) fn game(&self, subject: &Subject, index: u64, bench: Bench<'_>) -> Option<Playout> {
        if !self.is_in_bulk(subject) {
            return Playout::between(|_| self.player, subject, index, index, bench);
        }
        let (first, moves) =
            search::random_game(&subject.rules, subject.start(), bench.seed, index);
        Some(Playout::of(first, moves))
    }

    /// Plays games one at a time. The endings of those played in bulk have been counted already.
    fn follow(&self, subject: &Subject, games: Range<u64>, bench: Bench<'_>) -> Sums {
        let without_komi = details::without_komi(&subject.rules);
        let add = |mut sums: Sums, index: u64| {
            let Some(game) = self.game(subject, index, bench) else { return sums };
            if index < self.detailed {
                sums.details.add(&game, &without_komi);
            }
            if index < MOST_COMPARED {
                sums.compared += 1;
                sums.fingerprints.insert(game.fingerprint());
            }
            if self.is_in_bulk(subject) && !subject.start().is_random() {
                return sums;
            }
            let ending = Endings::of_game(&game);
            if let Some(&played) = game.moves.first() {
                sums.first_moves.add(played, ending.results);
            }
            if !self.is_in_bulk(subject) {
                sums.endings = sums.endings.merged(ending);
                bench.progress.inc(1);
            }
            sums
        };
        let wanted = games.into_par_iter().filter(|_| !bench.stop.is_requested());
        wanted.fold(Sums::default, add).reduce(Sums::default, Sums::merged)
    }
}

fn random_endings(subject: &Subject, games: Range<u64>, size: u64, bench: Bench<'_>) -> Sums {
    let chunks = 0..games.end.saturating_sub(games.start).div_ceil(size);
    let legal: Vec<Move> = subject.fixed_position().map(|it| it.board_moves()).unwrap_or_default();
    let play = |chunk: u64| {
        let first = games.start + chunk * size;
        let indices = first..games.end.min(first + size);
        let mut endings: Vec<Ending> = Vec::with_capacity((indices.end - first) as usize);
        let mut by_move: Vec<Results> = vec![Results::default(); legal.len()];
        let mut keep = |index: u64, ending: Ending| {
            if let Some(results) =
                by_move.get_mut(search::first_choice(bench.seed, index, legal.len()))
            {
                results.add(&subject.rules, ending.outcome);
            }
            endings.push(ending);
        };
        search::random_games(&subject.rules, subject.start(), bench.seed, indices, &mut keep);
        bench.progress.inc(endings.len() as u64);
        let mut sums = Sums { endings: Endings::of(&subject.rules, &endings), ..Sums::default() };
        legal
            .iter()
            .zip(by_move)
            .for_each(|(&played, results)| sums.first_moves.add(played, results));
        sums
    };
    let wanted = chunks.into_par_iter().filter(|_| !bench.stop.is_requested());
    wanted.map(play).reduce(Sums::default, Sums::merged)
}
