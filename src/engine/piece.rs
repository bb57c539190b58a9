//! Who plays, and what stands on a square.

/// The most seats that a variant can have.
pub(crate) const MOST_SEATS: usize = 4;

/// One side of a game, such as Black. [`Rules::seats`](crate::Rules::seats) lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Seat(u8);

impl Seat {
    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Seat {
        Seat(index as u8)
    }

    /// The seat's place among its variant's seats, from 0.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// What stands on a square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum Piece {
    /// Nothing yet.
    Empty,
    /// Nothing ever: the square is out of play.
    Unplayable,
    /// A disc of no seat.
    Neutral,
    /// A seat's disc.
    Disc(Seat),
}

impl Piece {
    /// How an unplayable square is drawn and saved.
    pub(crate) const UNPLAYABLE: char = '*';

    /// Whether this is a disc, a neutral one included.
    pub(crate) fn is_disc(self) -> bool {
        matches!(self, Piece::Neutral | Piece::Disc(_))
    }
}
