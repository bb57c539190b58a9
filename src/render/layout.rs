//! Where a board's squares and coordinates stand on a grid of characters.

use crate::engine::{BoardRules, GridKind, LONGEST_SIDE, Square};

/// A column and a line of characters, from the top left.
pub(crate) type Offset = (usize, usize);

/// Boards with more rows than this repeat their letters underneath.
const TALL: usize = 10;

/// The places of one board's squares and coordinates, for squares of some size.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The top left of each square that is drawn, in reading order.
    pub(crate) squares: Vec<(Square, Offset)>,
    pub(crate) letters: Vec<(String, Offset)>,
    pub(crate) numbers: Vec<(String, Offset)>,
}

impl Layout {
    /// Squares are `width` by `height` characters. On a hex grid `width` must be even.
    pub(crate) fn new(board: &BoardRules, width: usize, height: usize) -> Layout {
        // The widest board gives up the gap, to fit 80 columns.
        Layout::with_gap(board, width, height, board.width < LONGEST_SIDE)
    }

    /// `has_gap`: a square grid stands one character clear of its row numbers.
    pub(super) fn with_gap(
        board: &BoardRules,
        width: usize,
        height: usize,
        has_gap: bool,
    ) -> Layout {
        match board.grid {
            GridKind::Square => Layout::square(board, width, height, has_gap),
            GridKind::Hex => Layout::hex(board, width, height),
        }
    }

    fn square(board: &BoardRules, width: usize, height: usize, has_gap: bool) -> Layout {
        let digits = board.height.to_string().len();
        let margin = digits + usize::from(has_gap);
        let spot = |column: usize, row: usize| (margin + column * width, 1 + row * height);
        let bottom = (board.height > TALL).then(|| spot(0, board.height).1);
        let letters = [0].into_iter().chain(bottom).flat_map(|line| {
            let middle = move |column| spot(column, 0).0 + (width - 1) / 2;
            (0..board.width).map(move |column| (letter(column).into(), (middle(column), line)))
        });
        let number =
            |row| (format!("{:>digits$}", row + 1), (0, spot(0, row).1 + (height - 1) / 2));
        Layout {
            squares: drawn(board).map(|at| (at, spot(at.column(), at.row()))).collect(),
            letters: letters.collect(),
            numbers: (0..board.height).map(number).collect(),
        }
    }

    /// Columns slant, so each letter stands where its column would go on upwards, with a stroke
    /// that points down it. That takes the left side, and leaves the right to the numbers.
    fn hex(board: &BoardRules, width: usize, height: usize) -> Layout {
        let half = width / 2;
        let left = |at: Square| at.column() * width + at.row() * half;
        let least = drawn(board).map(left).min().unwrap_or(0);
        let first_row = drawn(board).next().map_or(0, Square::row);
        let spot = |at: Square| (left(at) - least + 1, 1 + (at.row() - first_row) * height);
        let letters = (0..board.width).filter_map(|column| {
            let (x, y) = spot(drawn(board).find(|at| at.column() == column)?);
            Some((format!("{}\\", letter(column)), (x - 1, y - 1)))
        });
        let numbers = (0..board.height).filter_map(|row| {
            // Past a notch a later column may begin on the next row, and its letter stands here.
            let last = drawn(board).filter(|at| at.row() == row).last()?;
            let (x, y) = spot(last);
            let ends = letters.clone().filter(|(_, at)| at.1 == y + height - 1);
            let end = ends.map(|(_, at)| at.0 + 3).fold(x + width, usize::max);
            Some(((row + 1).to_string(), (end, y + (height - 1) / 2)))
        });
        Layout {
            squares: drawn(board).map(|at| (at, spot(at))).collect(),
            numbers: numbers.collect(),
            letters: letters.collect(),
        }
    }
}

fn drawn(board: &BoardRules) -> impl Iterator<Item = Square> + '_ {
    board.squares().filter(|square| !board.blank.contains(square))
}

fn letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}
