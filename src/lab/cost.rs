//! How much work a variant is to play, so that samples can shrink by a rule and not by the clock.

use crate::engine::Settings;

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
