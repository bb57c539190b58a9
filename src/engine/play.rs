//! What a player does on their turn.

use super::Square;

/// One whole move, in any game. Moves sort as [`State::legal_moves`] lists them.
///
/// ```
/// use flipwright::Move;
///
/// let jump: Move = "a1c3".parse()?;
/// assert_eq!(jump, Move::Shift { from: "a1".parse()?, to: "c3".parse()? });
/// assert_eq!(jump.to_string(), "a1-c3");
/// # Ok::<(), flipwright::NotationError>(())
/// ```
///
/// [`State::legal_moves`]: super::State::legal_moves
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum Move {
    /// Put a new disc on a square.
    Place(Square),
    /// Lift one of the mover's discs, and land it on an empty square.
    Shift {
        /// The square that it leaves.
        from: Square,
        /// The square where it lands.
        to: Square,
    },
    /// Skip the turn, which is legal only when no disc can be placed or moved.
    Pass,
    /// Under the swap rule, exchange seats with the other player. The board stays as it is, and the
    /// same seat is to move.
    Swap,
}

impl Move {
    /// Where the disc goes, unless this is a pass or a swap.
    pub(crate) fn square(self) -> Option<Square> {
        match self {
            Move::Place(square) | Move::Shift { to: square, .. } => Some(square),
            Move::Pass | Move::Swap => None,
        }
    }

    /// Where the disc comes from, if it is not a new one.
    pub(crate) fn origin(self) -> Option<Square> {
        if let Move::Shift { from, .. } = self { Some(from) } else { None }
    }

    /// The same move between other squares.
    pub(crate) fn map(self, image: impl Fn(Square) -> Square) -> Move {
        match self {
            Move::Place(square) => Move::Place(image(square)),
            Move::Shift { from, to } => Move::Shift { from: image(from), to: image(to) },
            Move::Pass | Move::Swap => self,
        }
    }
}
