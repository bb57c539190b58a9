//! Playing by [`Move`]s, each of which names one square.
//!
//! Where discs move, such a turn takes two: one on the mover's disc, which lifts it, and one where
//! it lands. So a program that knows only [`Move`] can play any variant.

use super::{IllegalMove, Move, Square, State, Turn};

impl State {
    /// The legal moves in reading order: just a pass for a seat that is stuck, none at the end.
    ///
    /// Where discs move, the mover's discs that can are among the squares. Playing one lifts it, and
    /// the legal moves are then the squares where it can land. [`State::legal_turns`] has whole turns.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.lifted.is_some() {
            let landings =
                self.legal_turns().into_iter().filter(|turn| turn.origin() == self.lifted);
            return landings.filter_map(Turn::square).map(Move::Place).collect();
        }
        let squares = self.rules().logic().frame.squares(self.spot.placements);
        squares.map(Move::Place).chain(self.must_pass().then_some(Move::Pass)).collect()
    }

    /// The discs that a move would change, in reading order.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn flips(&self, attempt: Move) -> Result<Vec<Square>, IllegalMove> {
        self.clone().play(attempt)
    }

    /// Plays a move and returns the discs that changed.
    ///
    /// # Errors
    /// If the move is illegal, which changes nothing.
    pub fn play(&mut self, attempt: Move) -> Result<Vec<Square>, IllegalMove> {
        match self.lift_or_turn(attempt) {
            Some(turn) => self.play_turn(turn),
            None => Ok(Vec::new()),
        }
    }

    /// The turn that a move completes, or else `None` once it has lifted a disc.
    pub(crate) fn lift_or_turn(&mut self, attempt: Move) -> Option<Turn> {
        let Move::Place(to) = attempt else { return Some(Turn::Pass) };
        if self.lifted.is_none()
            && self.piece(to).is_disc()
            && self.spot.placements.contains(self.rules().logic().frame.bit(to))
        {
            self.lifted = Some(to);
            return None;
        }
        Some(self.lifted.map_or(Turn::Place(to), |from| Turn::Shift { from, to }))
    }
}
