//! What is dealt before the players take over.

use super::Arena;
#[cfg(feature = "cli")]
use crate::engine::Rules;
use crate::engine::{Cause, Dice, Move, State};
use crate::lab::causes;
use crate::record::Opening;

/// Enough random moves for thousands of different games on 8x8, and too few to decide them.
#[cfg(feature = "cli")]
pub(crate) fn default_opening(rules: &Rules) -> usize {
    let board = &rules.settings().board;
    ((board.width * board.height - board.unplayable.len()) / 10).min(6)
}

impl Arena<'_> {
    /// A game's given opening, and the random moves after it. The games of a round have the same.
    pub(super) fn opening(&self, number: u64) -> (Opening, Vec<Move>) {
        let round = number / self.round_length();
        let seed = self.seed_of(round * self.round_length());
        let given = self.openings.map(|list| list.get(round).clone()).unwrap_or_else(|| Opening {
            start: self.rules.begin(self.start, seed).into(),
            moves: self.moves.to_vec(),
        });
        // A game's own moves draw from the jobs that count up from 0.
        let dice = &mut Dice::for_job(seed, u64::MAX);
        let random = random_moves(given.state(), self.random_moves, dice);
        (given, random)
    }
}

/// So many moves, passes aside, but the end is left to the players.
fn random_moves(mut state: State, count: usize, dice: &mut Dice) -> Vec<Move> {
    let (mut moves, mut made) = (Vec::new(), 0);
    while made < count
        && let Some(drawn) = undecisive_move(&state, dice)
    {
        state.play_legal(drawn);
        moves.extend((!state.is_over()).then_some(drawn));
        made += usize::from(drawn != Move::Pass);
    }
    moves
}

/// Any move on the board that neither ends the game early nor lets the next win it by a goal.
fn undecisive_move(state: &State, dice: &mut Dice) -> Option<Move> {
    let is_goal = |end: &State| {
        let cause = end.outcome().map(|outcome| outcome.cause);
        cause.is_some_and(|it| {
            causes::is_goal(it) && !matches!(it, Cause::LosingLine | Cause::RuleLose)
        })
    };
    let is_decided = |next: &State| match next.outcome() {
        Some(outcome) => outcome.cause != Cause::Stuck,
        None if next.rules().has_margins() => false,
        None => next.board_moves().into_iter().any(|reply| is_goal(&next.then(reply))),
    };
    let mut moves = state.board_moves();
    loop {
        let drawn = dice.pick(&moves)?;
        if !is_decided(&state.then(drawn)) {
            return Some(drawn);
        }
        moves.retain(|&other| other != drawn);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_random_opening_leaves_no_goal_to_be_had_at_once() {
        let start = Rules::load("tic-tac-toe").unwrap().start(None, 0).unwrap();
        for seed in 0..50 {
            let moves = random_moves(start.clone(), 6, &mut Dice::new(seed));
            let state = moves.iter().fold(start.clone(), |state, &it| state.then(it));
            assert!(moves.len() >= 3 && !state.is_over(), "{moves:?}");
            let mut next = state.board_moves().into_iter().map(|it| state.then(it));
            assert!(next.all(|it| !it.is_over() || it.is_draw()), "{state:?}");
        }
    }
}
