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

/// The level that analyses a position in seconds. Each level is some four times the work of the last.
pub(crate) fn analysis_level(settings: &Settings) -> u8 {
    const USUAL_LEVEL: u8 = 9;
    USUAL_LEVEL.saturating_sub((of_move(settings) / 4).max(1).ilog(4) as u8)
}

/// The work of one game, where plain Othello's is 64.
pub(super) fn of_game(settings: &Settings) -> u64 {
    (settings.board.width * settings.board.height) as u64 * of_move(settings)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Rules;

    #[test]
    fn only_many_extra_lines_lower_the_level_of_an_analysis() {
        let level = |lines: usize| {
            let row: Vec<String> = (1..=12).map(|row| format!("a{row}")).collect();
            let toml = format!("[board]\nsize = 26\nextra_lines = {:?}", vec![row; lines]);
            analysis_level(Rules::from_toml(&toml).unwrap().settings())
        };
        assert_eq!([level(0), level(10), level(1000)], [9, 9, 7]);
    }
}
