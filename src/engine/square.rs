//! A square, independent of any board.

/// The most columns or rows a board can have: one for each letter.
pub(crate) const LONGEST_SIDE: usize = 26;

/// A column and a row. `a1` is top left, and squares sort in reading order.
///
/// ```
/// use flipwright::Square;
///
/// let square: Square = "D3".parse()?;
/// assert_eq!((square.column(), square.row()), (3, 2));
/// assert_eq!(square.to_string(), "d3");
/// # Ok::<(), flipwright::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u8,
    column: u8,
}

impl Square {
    /// The square at a column and a row counted from 0, unless either is past the largest board.
    pub fn new(column: usize, row: usize) -> Option<Square> {
        (column < LONGEST_SIDE && row < LONGEST_SIDE)
            .then_some(Square { row: row as u8, column: column as u8 })
    }

    /// The column, with `a` as 0.
    pub fn column(self) -> usize {
        usize::from(self.column)
    }

    /// The row, with the top one as 0.
    pub fn row(self) -> usize {
        usize::from(self.row)
    }

    /// Every square of a board of this size, in reading order.
    pub(crate) fn all(width: usize, height: usize) -> impl Iterator<Item = Square> {
        (0..height)
            .flat_map(move |row| (0..width).filter_map(move |column| Square::new(column, row)))
    }

    /// The squares of the rectangle that has this and `other` as opposite corners, in reading order.
    pub(crate) fn rectangle_to(self, other: Square) -> impl Iterator<Item = Square> {
        let between = |one: usize, other: usize| one.min(other)..=one.max(other);
        between(self.row(), other.row()).flat_map(move |row| {
            between(self.column(), other.column())
                .filter_map(move |column| Square::new(column, row))
        })
    }
}
