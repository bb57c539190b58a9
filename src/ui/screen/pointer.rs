//! Choosing a move on the board, by the mouse, the keys or its name.

use crate::engine::{Move, Piece, Square, State};
use crate::render::refusal::{in_column, is_own_disc, reach};
use crate::render::{Diagram, landings};

/// A move in the making. One that moves a disc takes two choices: the disc, and then its square.
#[derive(Default)]
pub(super) struct Pointer {
    pub(super) cursor: Option<Square>,
    /// The disc that was chosen, and waits for its square.
    pub(super) lifted: Option<Square>,
    pub(super) typed: String,
}

impl Pointer {
    /// Points at a whole move, which choosing the cursor's square then plays.
    pub(super) fn at(turn: Move) -> Pointer {
        Pointer { cursor: turn.square(), lifted: turn.origin(), typed: String::new() }
    }

    /// Whether Esc has something to drop.
    pub(super) fn is_busy(&self) -> bool {
        self.lifted.is_some() || !self.typed.is_empty()
    }

    /// Puts the cursor on the last square that is typed, if there is one.
    pub(super) fn follow_typing(&mut self) {
        self.cursor = self.typed.parse().ok().and_then(Move::square);
    }

    /// The disc whose moves are shown: one whose square is being typed, or else the lifted one.
    pub(super) fn held(&self, state: &State) -> Option<Square> {
        let head = |length: usize| self.typed.trim_start().get(..length)?.parse::<Square>().ok();
        let typed = [3, 2].into_iter().find_map(head);
        typed.filter(|&disc| !landings(state, disc).is_empty()).or(self.lifted)
    }

    /// The legal move that the cursor's square stands for.
    pub(super) fn turn(&self, state: &State) -> Option<Move> {
        let turn = self.turn_to(state, self.cursor?);
        state.flips(turn).is_ok().then_some(turn)
    }

    /// Under gravity, an empty square that is not named stands for the one legal square of its column.
    fn turn_to(&self, state: &State, to: Square) -> Move {
        let has_gravity = state.rules().settings().of(state.due()).place.gravity;
        let drops = has_gravity && self.typed.is_empty() && state.piece(to) == Piece::Empty;
        match (self.held(state), &in_column(state, to.column())[..]) {
            (Some(from), _) => Move::Shift { from, to },
            (None, &[only]) if drops => Move::Place(only),
            (None, _) => Move::Place(to),
        }
    }

    /// Lifts or puts down a disc of the mover's, or else gives the move to try. The error says why
    /// the disc cannot move.
    pub(super) fn choose(&mut self, state: &State, square: Square) -> Result<Option<Move>, String> {
        self.typed.clear();
        if !is_own_disc(state, square) {
            return Ok(Some(self.turn_to(state, square)));
        }
        let can_move = !landings(state, square).is_empty();
        self.lifted = Some(square).filter(|_| can_move && self.lifted != Some(square));
        if can_move { Ok(None) } else { Err(reach(state, square)) }
    }

    /// A typed square is where the lifted disc lands, if there is one.
    pub(super) fn complete(&self, typed: Move) -> Move {
        match (self.lifted, typed) {
            (Some(from), Move::Place(to)) => Move::Shift { from, to },
            _ => typed,
        }
    }

    /// The squares that can be chosen next, in reading order.
    pub(super) fn choices(&self, state: &State) -> Vec<Square> {
        if let Some(from) = self.lifted {
            return landings(state, from);
        }
        let first = |legal: Move| legal.origin().or(legal.square());
        let mut squares: Vec<Square> = state.board_moves().into_iter().filter_map(first).collect();
        squares.sort();
        squares.dedup();
        squares
    }

    /// The board with only the held disc's moves marked, if one is held.
    pub(super) fn narrow(&self, diagram: Diagram, state: &State) -> Diagram {
        match self.held(state) {
            Some(from) => diagram.lifting(state, from),
            None => diagram,
        }
    }
}
