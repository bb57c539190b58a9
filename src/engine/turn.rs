//! One turn of any game, and how it is written.

use std::fmt;
use std::str::FromStr;

use super::{Move, NotationError, Square};

/// A disc placed, a disc moved, or a pass. Legal turns sort as [`State::legal_turns`] lists them.
///
/// ```
/// use flipwright::Turn;
///
/// let jump: Turn = "a1c3".parse()?;
/// assert_eq!(jump, Turn::Shift { from: "a1".parse()?, to: "c3".parse()? });
/// assert_eq!(jump.to_string(), "a1-c3");
/// # Ok::<(), flipwright::NotationError>(())
/// ```
///
/// [`State::legal_turns`]: super::State::legal_turns
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum Turn {
    /// Put a new disc on a square.
    Place(Square),
    /// Lift one of the mover's discs, and land it on an empty square.
    Shift {
        /// The square that it leaves.
        from: Square,
        /// The square where it lands.
        to: Square,
    },
    /// Skip the turn, which is legal only when nothing else is.
    Pass,
}

impl Turn {
    /// Reads a line of play. Whether two squares are one move hangs on the position, so they come as
    /// two placements, which [`State::play_line`](super::State::play_line) joins.
    pub(crate) fn parse_list(text: &str) -> Result<Vec<Turn>, NotationError> {
        Ok(Move::parse_list(text)?.into_iter().map(Turn::from).collect())
    }

    /// The turns with spaces between.
    pub(crate) fn join(turns: &[Turn]) -> String {
        let words: Vec<String> = turns.iter().map(Turn::to_string).collect();
        words.join(" ")
    }

    /// Where the disc goes, unless this is a pass.
    pub(crate) fn square(self) -> Option<Square> {
        match self {
            Turn::Place(square) | Turn::Shift { to: square, .. } => Some(square),
            Turn::Pass => None,
        }
    }

    /// Where the disc comes from, if it is not a new one.
    pub(crate) fn origin(self) -> Option<Square> {
        if let Turn::Shift { from, .. } = self { Some(from) } else { None }
    }

    /// The same turn between other squares.
    pub(crate) fn map(self, image: impl Fn(Square) -> Square) -> Turn {
        match self {
            Turn::Place(square) => Turn::Place(image(square)),
            Turn::Shift { from, to } => Turn::Shift { from: image(from), to: image(to) },
            Turn::Pass => Turn::Pass,
        }
    }

    /// The move that this is, or else the two squares of a disc that moves.
    pub(crate) fn to_move(self) -> Result<Move, (Square, Square)> {
        match self {
            Turn::Place(square) => Ok(Move::Place(square)),
            Turn::Shift { from, to } => Err((from, to)),
            Turn::Pass => Ok(Move::Pass),
        }
    }
}

impl From<Move> for Turn {
    fn from(played: Move) -> Turn {
        match played {
            Move::Place(square) => Turn::Place(square),
            Move::Pass => Turn::Pass,
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_move() {
            Ok(played) => fmt::Display::fmt(&played, f),
            Err((from, to)) => f.pad(&format!("{from}-{to}")),
        }
    }
}

/// Reads what a [`Move`] does, and two squares: `a1-c3`, `a1c3` or `a1 c3`.
impl FromStr for Turn {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Turn, NotationError> {
        text.parse::<Move>().map(Turn::from).or_else(|error| {
            match Move::parse_list(&text.replace(" -", "-").replace("- ", "-")).as_deref() {
                Ok(&[Move::Place(from), Move::Place(to)]) => Ok(Turn::Shift { from, to }),
                _ => Err(error),
            }
        })
    }
}
