//! The turns and reflections of the board that leave the rules as they are.

use std::collections::BTreeSet;

use crate::engine::{
    BoardRules, Direction, FlipRules, Line, Move, MoveRules, Op, PlaceRules, ScoreRules, SeatView,
    Settings, Square, State, WinRules, Wrap,
};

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
        candidates.filter(|symmetry| symmetry.keeps_rules(settings)).collect()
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

    /// Every key is named here, so that a new one which has a place or a direction is not missed.
    fn keeps_rules(self, settings: &Settings) -> bool {
        let Settings {
            board,
            score,
            flip: _,
            place: _,
            movement: _,
            win: _,
            own: _,
            name: _,
            about: _,
            notes: _,
            seats: _,
            starts: _,
            turn: _,
            marks,
            rules: _,
            define: _,
        } = settings;
        let BoardRules {
            unplayable,
            grid,
            width: _,
            height: _,
            blank: _,
            wrap: _,
            extra_lines: _,
            regions: _,
        } = board;
        let ScoreRules { values, winner: _, komi: _, empties: _, count: _ } = score;
        self.keeps_squares(unplayable)
            && self.keeps_ways(&grid.directions().collect())
            && self.keeps_extra_lines(board)
            && values.iter().all(|(&square, value)| values.get(&self.apply(square)) == Some(value))
            && settings.playing_seats().all(|seat| self.keeps_seat(settings.of(seat)))
            && settings.formulas().flat_map(|formula| &formula.ops).all(|&op| self.keeps_op(op))
            // Those who compare a position with its image look at its discs alone.
            && (marks.is_empty() || !(self.mirrors_columns || self.mirrors_rows || self.transposes))
    }

    fn keeps_op(self, op: Op) -> bool {
        match op {
            Op::Squares(area) => self.keeps_squares(&area.squares().collect()),
            Op::Walk(_, ways) | Op::Rows(_, ways) => self.keeps_ways(&ways.directions()),
            _ => true,
        }
    }

    fn keeps_seat(self, SeatView { flip, place, movement, win }: SeatView<'_>) -> bool {
        let FlipRules {
            directions,
            locked,
            locked_marks: _,
            by: _,
            min_run: _,
            max_run: _,
            across_unplayable: _,
            ring_closes: _,
            mixed_runs: _,
            effect: _,
            chain: _,
        } = flip;
        let PlaceRules {
            opening_zone,
            gravity,
            neighbours,
            rule: _,
            supply: _,
            touch: _,
            avoid: _,
            only: _,
        } = place;
        let MoveRules { slide, jump: _ } = movement;
        let WinRules {
            directions: rows,
            hold,
            line: _,
            exact: _,
            captures: _,
            hold_count: _,
            wipe_out: _,
            losing_line: _,
        } = win;
        let down: BTreeSet<Direction> = gravity.then_some(Direction::S).into_iter().collect();
        [directions, neighbours, slide, rows, &down].into_iter().all(|ways| self.keeps_ways(ways))
            && [locked, opening_zone, hold].into_iter().all(|squares| self.keeps_squares(squares))
    }

    fn keeps_squares(self, squares: &BTreeSet<Square>) -> bool {
        squares.iter().all(|&square| squares.contains(&self.apply(square)))
    }

    fn keeps_ways(self, ways: &BTreeSet<Direction>) -> bool {
        ways.iter().all(|way| ways.iter().any(|other| other.offset() == self.turn(way.offset())))
    }

    fn keeps_extra_lines(self, board: &BoardRules) -> bool {
        let lines: BTreeSet<Line> = board.directed_extra_lines().map(from_least_square).collect();
        lines.iter().all(|line| {
            let squares = line.squares.iter().map(|&square| self.apply(square)).collect();
            lines.contains(&from_least_square(Line { squares, is_ring: line.is_ring }))
        })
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

/// Each move on the board, with the first that a symmetry of the position makes the same as it.
pub(super) fn with_first_images(state: &State) -> Vec<(Move, Move)> {
    let mut symmetries = Symmetry::all(state.rules().settings());
    symmetries.retain(|symmetry| symmetry.keeps_position(state));
    let first_image = |legal: Move| {
        symmetries.iter().map(|symmetry| legal.map(|at| symmetry.apply(at))).fold(legal, Move::min)
    };
    state.board_moves().into_iter().map(|legal| (legal, first_image(legal))).collect()
}

/// The moves on the board, less those that are the same as an earlier one.
pub(super) fn distinct_moves(state: &State) -> Vec<Move> {
    with_first_images(state)
        .into_iter()
        .filter(|(legal, first)| legal == first)
        .map(|it| it.0)
        .collect()
}
