//! Where each square goes when the board changes its size.
//!
//! A rectangle gains and loses whole lines, and a hexagon whole rings, wherever the least stands on
//! them. So the edges keep what they have, and so does the middle.

use std::collections::BTreeMap;

use super::lists::{Squares, rectangle, ruled_squares};
use crate::engine::{GridKind, Settings, Square};
use crate::variant::picture::centred;

/// A square of the new board.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    /// The old square that it is, unless it is new.
    pub(super) was: Option<Square>,
    /// The old square whose marks it has: a hole, regions, a value, a lock and so on.
    pub(super) like: Option<Square>,
}

type Line = Vec<Cell>;

pub(super) struct NewBoard {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: BTreeMap<Square, Cell>,
    places: BTreeMap<Square, Square>,
}

impl NewBoard {
    /// For a hexagon, the width and the height must be equal and odd.
    pub(super) fn of(settings: &Settings, width: usize, height: usize) -> NewBoard {
        let old = OldBoard::of(settings);
        let cells =
            if is_hexagon(settings) { old.hexagon(width) } else { old.rectangle(width, height) };
        let places = cells.iter().filter_map(|(&new, cell)| Some((cell.was?, new))).collect();
        NewBoard { width, height, cells, places }
    }

    /// Where an old square is now, unless it has gone.
    pub(super) fn place_of(&self, old: Square) -> Option<Square> {
        self.places.get(&old).copied()
    }

    /// The squares that carry a mark which these old squares had.
    pub(super) fn marked_like(&self, old: &Squares) -> Squares {
        let cells = self.cells.iter().filter(|(_, it)| it.like.is_some_and(|at| old.contains(&at)));
        cells.map(|(&square, _)| square).collect()
    }
}

/// Whether the board is a hexagon, be it by its `shape` or as drawn.
pub(super) fn is_hexagon(settings: &Settings) -> bool {
    let (board, side) = (&settings.board, settings.board.width);
    board.grid == GridKind::Hex
        && side == board.height
        && !side.is_multiple_of(2)
        && board
            .squares()
            .filter(|&at| is_cut_off(at, side))
            .all(|square| board.unplayable.contains(&square))
}

/// Whether a square of a rhombus lies outside its hexagon.
pub(super) fn is_cut_off(square: Square, side: usize) -> bool {
    (square.column() + square.row()).abs_diff(side - 1) > side / 2
}

struct OldBoard<'a> {
    settings: &'a Settings,
    /// For each square that has any, a number for each of its marks.
    marks: BTreeMap<Square, Vec<(usize, i32)>>,
    /// Where a start has a disc, or an opening plays one.
    discs: Squares,
}

impl OldBoard<'_> {
    fn of(settings: &Settings) -> OldBoard<'_> {
        let board = &settings.board;
        let sets = [&board.unplayable, &board.blank].into_iter().chain(board.regions.values());
        let mut marks: BTreeMap<Square, Vec<(usize, i32)>> =
            settings.score.values.iter().map(|(&at, &value)| (at, vec![(0, value)])).collect();
        for (number, squares) in (1..).zip(sets.chain(ruled_squares(settings))) {
            squares.iter().for_each(|&at| marks.entry(at).or_default().push((number, 0)));
        }
        let mut discs = Squares::new();
        for start in &settings.starts {
            discs.extend(start.discs.keys());
            for played in start.openings.iter().flatten() {
                discs.extend(played.to_string().split('-').filter_map(rectangle).flatten());
            }
        }
        OldBoard { settings, marks, discs }
    }

    fn marks(&self, cell: &Cell) -> Option<&Vec<(usize, i32)>> {
        self.marks.get(&cell.like?)
    }

    fn count_marks(&self, line: &[Cell]) -> usize {
        line.iter().filter(|cell| self.marks(cell).is_some()).count()
    }

    fn has_discs(&self, line: &[Cell]) -> bool {
        line.iter().any(|cell| cell.was.is_some_and(|at| self.discs.contains(&at)))
    }

    /// A new square has the marks that lie on both sides of it, so that an area stays in one piece.
    fn between(&self, one: &Cell, other: &Cell) -> Cell {
        Cell { was: None, like: one.like.filter(|_| self.marks(one) == self.marks(other)) }
    }

    fn rectangle(&self, width: usize, height: usize) -> BTreeMap<Square, Cell> {
        let board = &self.settings.board;
        let row = |row: usize| (0..board.width).map(|at| same(Square::new(at, row))).collect();
        let rows: Vec<Line> = (0..board.height).map(row).collect();
        let columns = self.with_lines(transposed(&rows), width, self.start_across(Square::column));
        let rows = self.with_lines(transposed(&columns), height, self.start_across(Square::row));
        Square::all(width, height).zip(rows.into_iter().flatten()).collect()
    }

    /// How many lines the first start's discs span, those in the corners aside.
    fn start_across(&self, axis: fn(Square) -> usize) -> usize {
        let board = &self.settings.board;
        let is_inner = |at: &&Square| {
            (1..board.width - 1).contains(&at.column()) || (1..board.height - 1).contains(&at.row())
        };
        let places = self.settings.starts[0].discs.keys().filter(is_inner).map(|&at| axis(at));
        places.clone().max().zip(places.min()).map_or(2, |(last, first)| last - first + 1)
    }

    /// Adds or drops lines on either side in turn, so that a start `across` lines wide stays centred.
    fn with_lines(&self, mut lines: Vec<Line>, count: usize, across: usize) -> Vec<Line> {
        let mut start_at = centred(lines.len(), across);
        while lines.len() != count {
            let (len, grows) = (lines.len(), count > lines.len());
            let (step, next) = if grows { (1, len + 1) } else { (-1, len - 1) };
            // Places are counted in half lines, so a gap's is even and a line's is odd.
            let start_after = |place: usize| start_at + if place < len { step } else { 0 };
            let imbalance = |place: usize| {
                (start_after(place).abs_diff(centred(next, across)), place.abs_diff(len))
            };
            let inner: Vec<usize> = (1..len - 1).filter(|&at| self.has_discs(&lines[at])).collect();
            let is_among_discs = |place: usize| {
                inner.first().is_some_and(|first| 2 * first < place)
                    && inner.last().is_some_and(|last| place <= 2 * last + 1)
            };
            let cost = |&place: &usize| {
                let at = place / 2;
                let (harm, marks) = if grows {
                    self.cost_of_adding(&lines, at)
                } else {
                    self.cost_of_dropping(&lines, at)
                };
                (harm, is_among_discs(place), marks, imbalance(place))
            };
            let places = (usize::from(!grows)..=2 * len).step_by(2);
            let Some(place) = places.min_by_key(cost) else { break };
            start_at = start_after(place);
            if grows {
                lines.insert(place / 2, self.new_line(&lines, place / 2));
            } else {
                self.drop_line(&mut lines, place / 2);
            }
        }
        lines
    }

    fn new_line(&self, lines: &[Line], at: usize) -> Line {
        match lines[..at].last().zip(lines.get(at)) {
            Some((one, other)) => one.iter().zip(other).map(|(a, b)| self.between(a, b)).collect(),
            None => vec![Cell::default(); lines[0].len()],
        }
    }

    /// The harm that it does, the worst first, and how many marks it repeats.
    fn cost_of_adding(&self, lines: &[Line], at: usize) -> ([bool; 3], usize) {
        let beside: Vec<&Line> = lines[..at].last().into_iter().chain(lines.get(at)).collect();
        let (parts_discs, buries_edge) = match beside[..] {
            [edge] => {
                let corners = [edge[0], edge[edge.len() - 1]];
                (false, self.count_marks(edge) > 0 || self.has_discs(&corners))
            }
            _ => (beside.iter().all(|line| self.has_discs(line)), false),
        };
        ([parts_discs, buries_edge, false], self.count_marks(&self.new_line(lines, at)))
    }

    /// The harm that it does, the worst first, and how many marks are on the line.
    fn cost_of_dropping(&self, lines: &[Line], at: usize) -> ([bool; 3], usize) {
        let (line, marks) = (&lines[at], self.count_marks(&lines[at]));
        let is_twin =
            |other: &Line| line.iter().zip(other).all(|(a, b)| self.marks(a) == self.marks(b));
        let has_twin = lines[..at].last().into_iter().chain(lines.get(at + 1)).any(is_twin);
        let is_edge = at == 0 || at + 1 == lines.len();
        ([self.has_discs(line), is_edge, marks > 0 && !has_twin], marks)
    }

    /// Marks other than holes step towards the middle, where there is room for them.
    fn drop_line(&self, lines: &mut Vec<Line>, at: usize) {
        let dropped = lines.remove(at);
        let inward = if 2 * at < lines.len() { at } else { at - 1 };
        for (gone, next) in dropped.iter().zip(&mut lines[inward]) {
            let is_hole = gone.like.is_some_and(|it| self.settings.board.unplayable.contains(&it));
            let has_room = self.marks(next).is_none() && !self.has_discs(&[*next]);
            if self.marks(gone).is_some() && !is_hole && has_room {
                next.like = gone.like;
            }
        }
    }

    fn hexagon(&self, side: usize) -> BTreeMap<Square, Cell> {
        let (old, new) = (self.settings.board.width / 2, side / 2);
        let mut rings: Vec<Line> = (0..=old).map(|at| ring(old, at).map(same).collect()).collect();
        (old..new).for_each(|_| self.add_ring(&mut rings));
        (new..old).for_each(|_| self.drop_ring(&mut rings));
        // All that lies outside the hexagon is cut off in the way that a1 was.
        let outside = Cell { was: None, like: Square::new(0, 0).filter(|_| old > 0) };
        let mut cells: BTreeMap<Square, Cell> =
            Square::all(side, side).map(|square| (square, outside)).collect();
        for (at, line) in rings.into_iter().enumerate() {
            cells.extend(ring(new, at).flatten().zip(line));
        }
        cells
    }

    /// The rings outside the new one each gain a square in the middle of each side.
    fn add_ring(&self, rings: &mut Vec<Line>) {
        let rim = rings.len() - 1;
        let is_start = rim == 0 || self.has_discs(&rings[rim]) && self.has_discs(&rings[rim - 1]);
        let at = rim + usize::from(is_start);
        for ring in &mut rings[at..] {
            let length = ring.len() / 6;
            for middle in (0..6).rev().map(|side| side * length + length.div_ceil(2)) {
                ring.insert(middle, self.between(&ring[middle - 1], &ring[middle % ring.len()]));
            }
        }
        rings.insert(at, vec![Cell::default(); 6 * at]);
    }

    /// The rings outside the dropped one each lose a square of each side, but never a corner.
    fn drop_ring(&self, rings: &mut Vec<Line>) {
        let rim = rings.len() - 1;
        let cost = |&at: &usize| {
            (self.has_discs(&rings[at]), at == rim, self.count_marks(&rings[at]), rim - at)
        };
        let Some(at) = (1..=rim).min_by_key(cost) else { return };
        rings.remove(at);
        for ring in &mut rings[at..] {
            let length = ring.len() / 6;
            for corner in (0..6).rev().map(|side| side * length) {
                let cost = |&along: &usize| {
                    let cell = [ring[corner + along]];
                    (self.has_discs(&cell), self.count_marks(&cell), (2 * along).abs_diff(length))
                };
                let along = (1..length).min_by_key(cost).unwrap_or(0);
                ring.remove(corner + along);
            }
        }
    }
}

fn same(square: Option<Square>) -> Cell {
    Cell { was: square, like: square }
}

fn transposed(lines: &[Line]) -> Vec<Line> {
    (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at]).collect()).collect()
}

/// The squares at a distance from the centre of a hexagon, clockwise from the right corner.
fn ring(radius: usize, distance: usize) -> impl Iterator<Item = Option<Square>> {
    const WAYS: [[isize; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
    (0..(6 * distance).max(1)).map(move |index| {
        let (side, along) = (index / distance.max(1), index % distance.max(1));
        let place = |axis: usize| {
            let (out, on) = (WAYS[side][axis], WAYS[(side + 2) % 6][axis]);
            radius.checked_add_signed(out * distance as isize + on * along as isize)
        };
        Square::new(place(0)?, place(1)?)
    })
}
