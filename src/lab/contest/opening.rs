//! The random moves that make a contest's games differ.

use crate::engine::{Cause, Dice, Move, Rules, State};
use crate::record::Opening;

/// Enough random moves for thousands of different games on 8x8, and too few to decide them.
pub(crate) fn default_opening(rules: &Rules) -> usize {
    let board = &rules.settings().board;
    ((board.width * board.height - board.unplayable.len()) / 10).min(6)
}

/// Makes so many more moves at random, passes aside, but leaves the end to the contestants.
pub(super) fn with_random_moves(mut opening: Opening, moves: usize, dice: &mut Dice) -> Opening {
    let (mut state, mut made) = (opening.state(), 0);
    while made < moves
        && let Some(drawn) = undecisive_turn(&state, dice)
    {
        state.play_legal(drawn);
        opening.moves.extend((!state.is_over()).then_some(drawn));
        made += usize::from(drawn != Move::Pass);
    }
    opening
}

/// Any legal turn that neither ends the game early nor lets the next turn win it by a goal.
fn undecisive_turn(state: &State, dice: &mut Dice) -> Option<Move> {
    let is_goal = |end: &State| {
        let cause = end.outcome().map(|outcome| outcome.cause);
        matches!(cause, Some(Cause::Line | Cause::Captures | Cause::Hold | Cause::WipeOut))
    };
    let is_decided = |next: &State| match next.outcome() {
        Some(outcome) => outcome.cause != Cause::Stuck,
        None if next.rules().has_margins() => false,
        None => next.board_moves().into_iter().any(|reply| is_goal(&next.then(reply))),
    };
    let mut turns = state.board_moves();
    loop {
        let drawn = dice.pick(&turns)?;
        if !is_decided(&state.then(drawn)) {
            return Some(drawn);
        }
        turns.retain(|&turn| turn != drawn);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_random_opening_leaves_no_goal_to_be_had_at_once() {
        let text = "board.size = 3\nboard.unplayable = []\nflip.by = 'none'\nplace.rule = 'anywhere'\n\
                    win.line = 3\nscore.winner = 'nobody'\n[[starts]]\nid = 'empty'\npattern = ''";
        let start = Rules::from_toml(text).unwrap().start(None, 0).unwrap();
        for seed in 0..50 {
            let empty = Opening { start: start.clone().into(), moves: Vec::new() };
            let opening = with_random_moves(empty, 6, &mut Dice::new(seed));
            let state = opening.state();
            assert!(opening.moves.len() >= 3 && !state.is_over(), "{opening:?}");
            let mut next = state.board_moves().into_iter().map(|turn| state.then(turn));
            assert!(next.all(|it| !it.is_over() || it.is_draw()), "{state:?}");
        }
    }
}
