//! A fixed sample of seeded games.
//!
//! `diff` looks for a witness in the very games that a snapshot counts, so a change that one of
//! them shows cannot leave the counts as they were.

use crate::engine::{Dice, Rules, Start};

const SEEDS_A_RANDOM_START: u64 = 32;

/// How large a variant's sample is. A snapshot records it, so the way to choose it may change.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Survey {
    pub(super) games: u64,
    /// As many turns as are as much work as those of plain Othello's sample.
    pub(super) turns: u64,
}

impl Survey {
    /// The sample of plain Othello.
    pub(super) const PLAIN: Survey = Survey { games: 4096, turns: 4096 * 64 };

    pub(super) fn of(rules: &Rules) -> Survey {
        let squares = (rules.width() * rules.height()) as u64;
        let on_lines =
            rules.settings().board.extra_lines.iter().map(Vec::len).sum::<usize>() as u64;
        // A move costs a step for each word of the board, and more for discs that move and lines.
        let travel = if rules.logic().moves_discs { squares / 32 } else { 0 };
        let turns = Survey::PLAIN.turns / (squares.div_ceil(64) * (1 + travel) + on_lines / 64);
        let turns = (turns / rules.logic().slowness).max(1);
        Survey { games: (turns / squares).clamp(1, Survey::PLAIN.games), turns }
    }

    /// As much of both as the smaller has.
    pub(super) fn min(self, other: Survey) -> Survey {
        Survey { games: self.games.min(other.games), turns: self.turns.min(other.turns) }
    }

    /// As many moves as are as much work as so many of plain Othello.
    pub(super) fn scaled(self, moves: u64) -> u64 {
        moves * self.turns / Survey::PLAIN.turns
    }

    /// Where squares can be emptied a game has no usual length, so the sample also ends after so
    /// many turns in all, even in the middle of a game. So it does where formulas are very slow.
    pub(super) fn most_turns(self, rules: &Rules) -> usize {
        if rules.fills() && rules.logic().slowness == 1 { usize::MAX } else { self.turns as usize }
    }
}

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
