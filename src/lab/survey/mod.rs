//! A fixed sample of seeded games.
//!
//! `diff` looks for a witness in the very games that a snapshot counts, so a change that one of
//! them shows cannot leave the counts as they were. Snapshots store those counts: the sample is
//! part of their format.

mod table;
mod totals;

pub(super) use crate::engine::Spot;
pub(super) use table::{Table, at_width};
pub(super) use totals::Totals;

use super::cost;
use crate::engine::{Dice, Rules, Start};

/// The work that the sample may take: 4,096 games of plain Othello.
const WORK: u64 = 4096 * 64;
const MOST_GAMES: u64 = 4096;
const SEEDS_A_RANDOM_START: u64 = 32;

/// How many games the sample of a variant has.
pub(super) fn game_count(rules: &Rules) -> u64 {
    (WORK / cost::of_game(rules.settings())).clamp(1, MOST_GAMES)
}

/// The starts and seeds from which the games begin, in turn.
pub(super) fn beginnings<'a>(starts: &[&'a Start]) -> impl Iterator<Item = (&'a Start, u64)> {
    (0..SEEDS_A_RANDOM_START).flat_map(move |seed| {
        let new_at_this_seed = starts.iter().filter(move |start| seed == 0 || start.is_random());
        new_at_this_seed.map(move |&start| (start, seed))
    })
}

/// What chooses the moves of one game.
pub(super) fn dice(game: u64) -> Dice {
    Dice::for_job(0, game)
}
