//! The turns and reflections of the board that leave the rules as they are.

use std::collections::BTreeSet;

use crate::engine::{Direction, Line, Settings, Square, State, Wrap};

/// Mirrors left to right, then top to bottom, then swaps rows for columns, each if set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry {
    mirrors_columns: bool,
    mirrors_rows: bool,
    transposes: bool,
    width: usize,
    height: usize,
}

impl Symmetry {
    /// Every symmetry of the rules, the identity first. Starts have no say.
    pub(super) fn all(settings: &Settings) -> Vec<Symmetry> {
        let board = &settings.board;
        let can_transpose =
            board.width == board.height && matches!(board.wrap, Wrap::None | Wrap::Both);
        let candidates = (0..if can_transpose { 8 } else { 4 }).map(|bits: u8| Symmetry {
            mirrors_columns: bits & 1 != 0,
            mirrors_rows: bits & 2 != 0,
            transposes: bits & 4 != 0,
            width: board.width,
            height: board.height,
        });
        candidates
            .filter(|symmetry| symmetry.keeps_squares(settings) && symmetry.keeps_lines(settings))
            .collect()
    }

    pub(super) fn apply(self, square: Square) -> Square {
        let mirror =
            |at: usize, size: usize, mirrors: bool| if mirrors { size - 1 - at } else { at };
        let column = mirror(square.column(), self.width, self.mirrors_columns);
        let row = mirror(square.row(), self.height, self.mirrors_rows);
        let image =
            if self.transposes { Square::new(row, column) } else { Square::new(column, row) };
        image.expect("a symmetry keeps to the board")
    }

    /// Whether a position is its own image.
    pub(super) fn keeps_position(self, state: &State) -> bool {
        Square::all(self.width, self.height)
            .all(|square| state.piece(square) == state.piece(self.apply(square)))
    }

    fn keeps_squares(self, settings: &Settings) -> bool {
        let traits = |square: Square| {
            let sets =
                [&settings.board.unplayable, &settings.flip.locked, &settings.place.opening_zone];
            (sets.map(|set| set.contains(&square)), settings.score.values.get(&square))
        };
        settings.board.squares().all(|square| traits(square) == traits(self.apply(square)))
    }

    fn keeps_lines(self, settings: &Settings) -> bool {
        let keeps = |ways: Vec<Direction>| {
            ways.iter()
                .all(|way| ways.iter().any(|other| other.offset() == self.turn(way.offset())))
        };
        let extra: BTreeSet<Line> =
            settings.board.directed_extra_lines().map(from_least_square).collect();
        let image = |line: &Line| {
            let squares = line.squares.iter().map(|&square| self.apply(square)).collect();
            from_least_square(Line { squares, is_ring: line.is_ring })
        };
        keeps(settings.board.grid.directions().collect())
            && keeps(settings.flip.directions.iter().copied().collect())
            && extra.iter().all(|line| extra.contains(&image(line)))
    }

    fn turn(self, (right, down): (isize, isize)) -> (isize, isize) {
        let right = if self.mirrors_columns { -right } else { right };
        let down = if self.mirrors_rows { -down } else { down };
        if self.transposes { (down, right) } else { (right, down) }
    }
}

/// A ring is the same wherever it begins.
fn from_least_square(mut line: Line) -> Line {
    if line.is_ring {
        let least = (0..line.squares.len()).min_by_key(|&at| line.squares[at]);
        line.squares.rotate_left(least.unwrap_or(0));
    }
    line
}
