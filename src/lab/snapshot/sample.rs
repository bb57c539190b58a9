//! A snapshot's sample game.

use crate::engine::{Dice, Rules, State, Turn};
use crate::lab::boards;
use crate::render::Diagram;

const MOVES_A_LINE: usize = 15;

/// The game from the first start, at a third of its length, at two thirds and at its end.
pub(super) fn section(rules: &Rules) -> Vec<String> {
    let mut lines = vec!["=== Sample game ===".to_owned()];
    let Ok(mut state) = rules.start(None, 0) else { return lines };
    // Measured by the whole board, so that the boards shown stay put when the game's length moves.
    let third = (rules.width() * rules.height() / 3).max(1);
    let mut moves: Vec<Turn> = Vec::new();
    let mut blocks: Vec<Vec<String>> = Vec::new();
    while let Some(played) = favourite(&state) {
        state.play_legal(played);
        moves.push(played);
        if state.is_over() || moves.len() == third || moves.len() == 2 * third {
            let title = format!("after move {}, {played}", moves.len());
            blocks.push(boards::captioned(&title, &Diagram::of(&state).last_move(played), &state));
        }
    }
    if moves.is_empty() {
        lines.push("The game is over before it begins.".to_owned());
    }
    lines.extend(moves.chunks(MOVES_A_LINE).map(Turn::join));
    lines.push(String::new());
    lines.extend(boards::in_rows(&blocks, rules.width()));
    lines
}

/// Each square has a fixed rank. A rule that allows or forbids some other move then changes
/// nothing, and a move that it forbids for now is made as soon as it can be.
fn favourite(state: &State) -> Option<Turn> {
    let rank = |legal: &Turn| {
        legal.square().map(|at| Dice::for_job(at.column() as u64, at.row() as u64).seed())
    };
    state.legal_turns().into_iter().min_by_key(rank)
}
