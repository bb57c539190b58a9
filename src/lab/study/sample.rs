//! The games that one player plays against itself from one start.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::Subject;
use super::details::Details;
use super::tally::Tally;
use crate::engine::{Dice, Move, Piece, State};
use crate::lab::survey::{Table, at_width};
use crate::lab::{contest, cost};
use crate::search::{self, Bot, Ending};
use crate::support::stop::Stop;

/// Only so many games are told apart, so that memory does not grow with the rest.
const MOST_COMPARED: u64 = 100_000;
/// The work of the random games that a thread plays between two looks at Ctrl-C.
const CHUNK_WORK: u64 = 8192 * 64;

/// What every part of a study runs with.
#[derive(Clone, Copy)]
pub(super) struct Bench<'a> {
    pub(super) seed: u64,
    pub(super) stop: &'a Stop,
    pub(super) progress: &'a ProgressBar,
}

impl Bench<'_> {
    /// Starts the progress bar on another part.
    pub(super) fn begin(self, part: &str, length: u64) {
        self.progress.set_position(0);
        self.progress.set_length(length);
        self.progress.set_message(part.to_owned());
    }
}

/// The games to play, and the sums of those that have been.
pub(super) struct Sample {
    pub(super) player: Bot,
    pub(super) planned: u64,
    /// So many of the first games go into the details.
    detailed: u64,
    pub(super) sums: Sums,
}

#[derive(Default)]
pub(super) struct Sums {
    pub(super) tally: Tally,
    pub(super) details: Details,
    /// How many games went into `fingerprints`.
    pub(super) compared: u64,
    pub(super) fingerprints: HashSet<u64>,
}

impl Sums {
    fn merged(mut self, other: Sums) -> Sums {
        self.fingerprints.extend(other.fingerprints);
        Sums {
            tally: self.tally.merged(other.tally),
            details: self.details.merged(other.details),
            compared: self.compared + other.compared,
            fingerprints: self.fingerprints,
        }
    }
}

impl Sample {
    pub(super) fn new(player: Bot, planned: u64, detailed: u64) -> Sample {
        Sample { player, planned, detailed, sums: Sums::default() }
    }

    /// How many discs are placed at random before the player takes over.
    pub(super) fn opening(&self, subject: &Subject) -> usize {
        if self.player == Bot::Random { 0 } else { contest::default_opening(&subject.rules) }
    }

    /// Plays those of these games that are planned, unless a stop is requested first.
    pub(super) fn play(&mut self, subject: &Subject, games: Range<u64>, bench: Bench<'_>) {
        let games = games.start..games.end.min(self.planned);
        let mut one_by_one = games.clone();
        let mut sums = std::mem::take(&mut self.sums);
        if self.player == Bot::Random {
            sums.tally = sums.tally.merged(random_endings(subject, games, bench));
            one_by_one.end = one_by_one.end.min(self.detailed);
        }
        if !one_by_one.is_empty() {
            sums = sums.merged(at_width!(subject.rules, follow(self, subject, one_by_one, bench)));
        }
        self.sums = sums;
    }

    /// The first position and the moves of one game, unless a stop cuts it short.
    pub(super) fn game(
        &self,
        subject: &Subject,
        index: u64,
        Bench { seed, stop, .. }: Bench<'_>,
    ) -> Option<(State, Vec<Move>)> {
        if self.player == Bot::Random {
            return Some(search::random_game(&subject.rules, subject.start(), seed, index));
        }
        let mut dice = Dice::for_job(seed, index);
        let first = subject.rules.begin(subject.start(), dice.seed());
        let (mut state, mut moves) = (first.clone(), Vec::new());
        let mut opening = self.opening(subject);
        while !state.is_over() {
            let player = if opening > 0 { Bot::Random } else { self.player };
            let played = subject.brain.choose(&state, player, dice.seed(), stop);
            if stop.is_requested() {
                return None;
            }
            opening = opening.saturating_sub(usize::from(played != Move::Pass));
            state.play_legal(played);
            moves.push(played);
        }
        Some((first, moves))
    }
}

fn random_endings(subject: &Subject, games: Range<u64>, bench: Bench<'_>) -> Tally {
    let size = (CHUNK_WORK / cost::of_game(subject.rules.settings())).clamp(1, CHUNK_WORK / 64);
    let chunks = 0..games.end.saturating_sub(games.start).div_ceil(size);
    let play = |chunk: u64| {
        let first = games.start + chunk * size;
        let indices = first..games.end.min(first + size);
        let mut endings: Vec<Ending> = Vec::with_capacity((indices.end - first) as usize);
        let mut keep = |_, ending: Ending| endings.push(ending);
        search::random_games(&subject.rules, subject.start(), bench.seed, indices, &mut keep);
        bench.progress.inc(endings.len() as u64);
        Tally::of(&subject.rules, &endings)
    };
    let wanted = chunks.into_par_iter().filter(|_| !bench.stop.is_requested());
    wanted.map(play).reduce(Tally::default, Tally::merged)
}

/// Plays games one at a time. Random ones have been tallied already.
fn follow<const N: usize>(
    sample: &Sample,
    subject: &Subject,
    games: Range<u64>,
    bench: Bench<'_>,
) -> Sums {
    let table = Table::<N>::new(&subject.rules);
    let add = |mut sums: Sums, index: u64| {
        let Some((first, moves)) = sample.game(subject, index, bench) else { return sums };
        if index < sample.detailed {
            sums.details.add(&table, &first, &moves);
        }
        if index < MOST_COMPARED {
            sums.compared += 1;
            sums.fingerprints.insert(fingerprint(&first, &moves));
        }
        if sample.player != Bot::Random {
            let ending = ending(&table, &first, &moves);
            sums.tally = sums.tally.merged(Tally::of(&subject.rules, ending.as_slice()));
            bench.progress.inc(1);
        }
        sums
    };
    let wanted = games.into_par_iter().filter(|_| !bench.stop.is_requested());
    wanted.fold(Sums::default, add).reduce(Sums::default, Sums::merged)
}

fn ending<const N: usize>(table: &Table<N>, first: &State, moves: &[Move]) -> Option<Ending> {
    let end = moves.iter().fold(table.enter(first), |spot, &played| table.after(&spot, played));
    let empty = end.node.empty.len();
    let placed = first.squares_with(Piece::Empty).count() - empty;
    Some(Ending { outcome: table.outcome(&end)?, placed, empty })
}

fn fingerprint(first: &State, moves: &[Move]) -> u64 {
    let mut hasher = DefaultHasher::new();
    (first.rows(), moves).hash(&mut hasher);
    hasher.finish()
}
