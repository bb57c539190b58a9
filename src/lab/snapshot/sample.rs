//! A snapshot's sample game.

use crate::engine::{Dice, Move, Rules, Square, State};
use crate::lab::arena::{Arena, Contestant};
use crate::lab::boards;
use crate::render::Diagram;

const MOVES_A_LINE: usize = 15;
/// Where discs move, so that a line is no longer.
const SHIFTS_A_LINE: usize = 10;
/// Where squares can be emptied, the game is left after so many turns.
const MOST_TURNS: usize = 300;

/// The game from the first start, at a third of its length, at two thirds and at its end.
pub(super) fn section(rules: &Rules) -> Vec<String> {
    let arena =
        Arena::new(rules, &rules.settings().starts[0], vec![Contestant::Script(&favourite)], 0);
    let mut turns = 0..;
    let game = arena.game_while(0, &mut |_| rules.fills() || turns.next() < Some(MOST_TURNS));
    // Measured by the whole board, so that the boards shown stay put when the game's length moves.
    let third = (rules.width() * rules.height() / 3).max(1);
    let (mut state, moves, mut blocks) = (game.first, game.moves, Vec::new());
    for (&played, number) in moves.iter().zip(1..) {
        let ply = state.play_ply(played).expect("the arena plays legal moves");
        if [third, 2 * third, moves.len()].contains(&number) {
            let title = format!("after move {number}, {played}");
            blocks.push(boards::captioned(&title, &Diagram::in_play(&state, Some(&ply)), &state));
        }
    }
    let mut lines = vec!["=== Sample game ===".to_owned()];
    if moves.is_empty() {
        lines.push("The game is over before it begins.".to_owned());
    }
    let a_line = if rules.logic().moves_discs { SHIFTS_A_LINE } else { MOVES_A_LINE };
    lines.extend(moves.chunks(a_line).map(Move::join));
    lines.extend((!state.is_over()).then(|| "The game goes on.".to_owned()));
    lines.push(String::new());
    lines.extend(boards::in_rows(&blocks));
    lines
}

/// Each square has a fixed rank. A rule that allows or forbids some other move then changes
/// nothing, and a move that it forbids for now is made as soon as it can be.
///
/// Where squares can be emptied that would go round in circles, so each turn has ranks of its own.
fn favourite(state: &State, earlier: &[Move]) -> Move {
    let of_square = |at: Square| Dice::for_job(at.column() as u64, at.row() as u64).seed();
    let rank = |legal: &Move| {
        let fixed = of_square(legal.square()?);
        let origin = legal.origin().map_or(0, |from| of_square(from).rotate_left(1));
        Some(if state.rules().fills() {
            fixed
        } else {
            Dice::for_job(fixed ^ origin, earlier.len() as u64).seed()
        })
    };
    state.board_moves().into_iter().min_by_key(rank).unwrap_or(Move::Pass)
}
