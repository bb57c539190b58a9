//! A map or a pattern: one character a square, in which spaces and empty lines mean nothing.

use std::ops::Range;

/// One character of a picture.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) character: char,
    offset: usize,
}

impl Cell {
    /// Where it is in the picture's text.
    pub(super) fn range(self) -> Range<usize> {
        self.offset..self.offset + self.character.len_utf8()
    }
}

pub(super) struct Picture {
    /// None is empty.
    rows: Vec<Vec<Cell>>,
}

impl Picture {
    pub(super) fn new(text: &str) -> Picture {
        let cells: Vec<Cell> =
            text.char_indices().map(|(offset, character)| Cell { character, offset }).collect();
        let row = |line: &[Cell]| -> Vec<Cell> {
            line.iter().copied().filter(|cell| !cell.character.is_whitespace()).collect()
        };
        let rows = cells.split(|cell| cell.character == '\n').map(row);
        Picture { rows: rows.filter(|row| !row.is_empty()).collect() }
    }

    /// The length of the longest row.
    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    /// Each cell with its column and row.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize, Cell)> + '_ {
        self.rows.iter().enumerate().flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(column, &cell)| (column, row, cell))
        })
    }

    /// Each row's length, and where it is in the picture's text.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, Range<usize>)> + '_ {
        self.rows.iter().map(|row| (row.len(), row[0].offset..row[row.len() - 1].range().end))
    }

    /// The rows padded with `_` to the shape that they were probably meant to have on a hex grid:
    /// at the left above the longest row, and at the right below it.
    pub(super) fn padded_for_hex(&self) -> Vec<String> {
        let width = self.width();
        let longest = self.rows.iter().position(|row| row.len() == width).unwrap_or(0);
        let pad = |(index, row): (usize, &Vec<Cell>)| {
            let text: String = row.iter().map(|cell| cell.character).collect();
            if index < longest { format!("{text:_>width$}") } else { format!("{text:_<width$}") }
        };
        self.rows.iter().enumerate().map(pad).collect()
    }
}

/// Where the first column or row of a centred pattern falls on the board.
pub(super) fn centred(board: usize, pattern: usize) -> i64 {
    (board as i64 - pattern as i64).div_euclid(2)
}
