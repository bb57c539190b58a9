//! A fixed sample of seeded games.
//!
//! `diff` looks for a witness in the very games that a snapshot counts, so a change that one of
//! them shows cannot leave the counts as they were. Snapshots store those counts: the sample is
//! part of their format.

mod totals;

pub(super) use totals::Totals;

use super::cost;
use crate::engine::{Dice, Rules, Start};

/// The work that the sample may take: 4,096 games of plain Othello.
const WORK: u64 = 4096 * 64;
const MOST_GAMES: u64 = 4096;
const SEEDS_A_RANDOM_START: u64 = 32;

/// Calls a function that is generic over the width of a [`Logic`](crate::engine::Logic), at the
/// least that holds the rules' board. That plays many times faster than a `State`.
macro_rules! at_width {
    ($rules:expr, $function:ident($($argument:expr),*)) => {
        match $crate::engine::Frame::words(&$rules.settings().board) {
            1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            3 | 4 => $function::<4>($($argument),*),
            _ => $function::<{ $crate::engine::WIDEST }>($($argument),*),
        }
    };
}
pub(super) use at_width;

/// How many games the sample of a variant has.
pub(super) fn game_count(rules: &Rules) -> u64 {
    (WORK / cost::of_game(rules.settings())).clamp(1, MOST_GAMES)
}

/// Where squares can be emptied a game has no usual length, so the sample also ends after so many
/// turns in all, even in the middle of a game.
pub(super) fn most_turns(rules: &Rules) -> usize {
    if rules.fills() { usize::MAX } else { (WORK / cost::of_move(rules.settings())) as usize }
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
