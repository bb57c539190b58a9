//! How much work a variant is to play, so that samples can shrink by a rule and not by the clock.
//!
//! [`Pace`] follows what the engine really takes, and changes with it. [`of_move`] and [`of_game`]
//! decide what a snapshot counts, so they are part of its format and never change.

use crate::engine::{Rules, Settings, Turn, Wrap};
use crate::search::{self, Searcher};

/// Squares of extra lines that take as long to walk as the rest of a move on 8x8.
const LINE_SQUARES_A_MOVE: usize = 64;

/// The work of one move, where plain Othello's is 1.
pub(super) fn of_move(settings: &Settings) -> u64 {
    let board = &settings.board;
    let words = (board.width * board.height).div_ceil(64);
    let line_squares: usize = board.extra_lines.iter().map(Vec::len).sum();
    (words + line_squares / LINE_SQUARES_A_MOVE) as u64
}

/// The work of one game, where plain Othello's is 64.
pub(super) fn of_game(settings: &Settings) -> u64 {
    (settings.board.width * settings.board.height) as u64 * of_move(settings)
}

/// What a variant's games really cost. The unit of work is a tenth of a node of plain Othello's search.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    one_move: u64,
    /// The discs that a long game places.
    moves: u64,
    /// The legal moves of a turn, on average.
    choices: u64,
    /// The board has no edge, so the computer searches each lost ending for the likeliest slip.
    gambles: bool,
}

impl Pace {
    pub(crate) const PLAIN: Pace = Pace { one_move: 10, moves: 60, choices: 8, gambles: false };
    const TRIAL_GAMES: usize = 4;
    /// What the gambles of one game add up to.
    const GAMBLED_NODES: u64 = 750_000;

    /// From the rules, and from a few seeded games.
    pub(crate) fn of(rules: &Rules) -> Pace {
        let settings = rules.settings();
        let (mut longest, mut turns, mut choices): (usize, usize, usize) = (1, 1, 0);
        for (start, index) in settings.starts.iter().cycle().take(Pace::TRIAL_GAMES).zip(0..) {
            let (mut state, moves) = search::random_game(rules, start, 0, index);
            longest = longest.max(moves.iter().filter(|&&played| played != Turn::Pass).count());
            turns += moves.len();
            for played in moves {
                choices += state.legal_turns().len();
                state.play_legal(played);
            }
        }
        Pace {
            one_move: Pace::PLAIN.one_move * Searcher::PLAIN_NODES_A_SECOND
                / Searcher::untrained(rules).nodes_a_second(),
            moves: longest as u64,
            choices: (choices / turns) as u64,
            gambles: settings.board.wrap == Wrap::Both,
        }
    }

    pub(crate) fn one_move(self) -> u64 {
        self.one_move
    }

    pub(crate) fn moves(self) -> u64 {
        self.moves
    }

    pub(crate) fn random_game(self) -> u64 {
        self.moves * self.one_move
    }

    pub(crate) fn computer_game(self, level: u8) -> u64 {
        let nodes = match level {
            ..4 => 16,
            4 => 250,
            _ => 3_000 << (2 * (level - 5)),
        };
        let gambled = if self.gambles && level >= 5 { Pace::GAMBLED_NODES } else { 0 };
        // Even the weakest level looks at every legal move.
        (self.moves * self.choices.max(nodes) + gambled) * self.one_move
    }
}
