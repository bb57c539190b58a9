//! A rectangle of anything, looked up by square.

use std::ops::{Index, IndexMut};

use crate::engine::Square;

/// One value for each square of a board. Indexing off the board panics; [`Matrix::get`] does not.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Matrix<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl<T> Matrix<T> {
    pub(crate) fn from_fn(width: usize, height: usize, cell: impl FnMut(Square) -> T) -> Self {
        Matrix { width, height, cells: Square::all(width, height).map(cell).collect() }
    }

    pub(crate) fn get(&self, square: Square) -> Option<&T> {
        self.offset(square).map(|offset| &self.cells[offset])
    }

    pub(crate) fn get_mut(&mut self, square: Square) -> Option<&mut T> {
        self.offset(square).map(|offset| &mut self.cells[offset])
    }

    /// Every square with its value, in reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Square, &T)> {
        Square::all(self.width, self.height).zip(&self.cells)
    }

    fn offset(&self, square: Square) -> Option<usize> {
        (square.column() < self.width && square.row() < self.height)
            .then(|| square.row() * self.width + square.column())
    }
}

impl<T> Index<Square> for Matrix<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        self.get(square).expect("the square is on the board")
    }
}

impl<T> IndexMut<Square> for Matrix<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        self.get_mut(square).expect("the square is on the board")
    }
}
