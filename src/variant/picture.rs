//! A map or a pattern: one character a square, in which spaces and empty lines mean nothing.

use std::ops::Range;

/// One character of a picture.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub(super) character: char,
    offset: usize,
}

impl Glyph {
    /// Where it is in the picture's text.
    pub(super) fn range(self) -> Range<usize> {
        self.offset..self.offset + self.character.len_utf8()
    }
}

pub(super) struct Picture {
    /// None is empty.
    rows: Vec<Vec<Glyph>>,
}

impl Picture {
    pub(super) fn new(text: &str) -> Picture {
        let cells: Vec<Glyph> =
            text.char_indices().map(|(offset, character)| Glyph { character, offset }).collect();
        let row = |line: &[Glyph]| -> Vec<Glyph> {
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
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize, Glyph)> + '_ {
        self.rows.iter().enumerate().flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(column, &cell)| (column, row, cell))
        })
    }

    /// Each row's length, and where it is in the picture's text.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, Range<usize>)> + '_ {
        self.rows.iter().map(|row| (row.len(), row[0].offset..row[row.len() - 1].range().end))
    }

    /// The first stretch of white space that is wider than others of its kind, and so may be meant
    /// as squares: between the cells of a row, between rows, or before a row unless `is_slanted`.
    pub(super) fn uneven_space(&self, text: &str, is_slanted: bool) -> Option<Range<usize>> {
        let widest = |gaps: Vec<Range<usize>>, size: fn(&str) -> usize| {
            let least = gaps.iter().map(|gap| size(&text[gap.clone()])).min()?;
            gaps.into_iter().find(|gap| size(&text[gap.clone()]) > least)
        };
        let characters = |gap: &str| gap.chars().count();
        let within = |row: &Vec<Glyph>| {
            widest(row.windows(2).map(|it| it[0].range().end..it[1].offset).collect(), characters)
        };
        let rows: Vec<Range<usize>> = self.rows().map(|(_, range)| range).collect();
        let between = rows.windows(2).map(|pair| pair[0].end..pair[1].start).collect();
        // A first row at the very beginning may stand right after the quotes, wherever they are.
        let indented = rows.iter().filter(|row| row.start > 0 && !is_slanted);
        let indents =
            indented.map(|row| text[..row.start].rfind('\n').map_or(0, |it| it + 1)..row.start);
        (self.rows.iter().find_map(within))
            .or_else(|| widest(between, |gap| gap.matches('\n').count()))
            .or_else(|| widest(indents.collect(), characters))
    }

    /// The rows padded with `_` to the shape that they were probably meant to have on a hex grid:
    /// at the left above the longest row, and at the right below it.
    pub(super) fn padded_for_hex(&self) -> Vec<String> {
        let width = self.width();
        let longest = self.rows.iter().position(|row| row.len() == width).unwrap_or(0);
        let pad = |(index, row): (usize, &Vec<Glyph>)| {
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
