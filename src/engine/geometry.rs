//! A board's shape, compiled once: which bit a square is, the steps between bits, and the lines.

use std::collections::{BTreeMap, BTreeSet};

use super::{Bits, BoardRules, Direction, Settings, Square};

/// Numbers squares row by row, so that bit order is reading order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Bits from one row to the next: at least the board's width.
    pub(crate) stride: usize,
}

impl Frame {
    pub(crate) fn bit(self, square: Square) -> usize {
        square.row() * self.stride + square.column()
    }

    pub(crate) fn square(self, bit: usize) -> Square {
        Square::new(bit % self.stride, bit / self.stride).expect("a board's bits are squares")
    }

    pub(crate) fn set<const N: usize>(self, squares: impl IntoIterator<Item = Square>) -> Bits<N> {
        squares.into_iter().map(|square| self.bit(square)).collect()
    }

    pub(crate) fn squares<const N: usize>(self, set: Bits<N>) -> impl Iterator<Item = Square> {
        set.iter().map(move |bit| self.square(bit))
    }
}

/// One step in one direction for a whole set: a shift, and one more for each edge that wraps.
#[derive(Clone, Debug)]
pub(super) struct Step<const N: usize> {
    /// How far, and which squares go that far.
    first: (isize, Bits<N>),
    more: Vec<(isize, Bits<N>)>,
}

impl<const N: usize> Step<N> {
    pub(super) fn new(board: &BoardRules, frame: Frame, direction: Direction) -> Self {
        let mut sources: BTreeMap<isize, Bits<N>> = BTreeMap::new();
        for from in board.squares() {
            if let Some(to) = board.step(from, direction) {
                let by = frame.bit(to) as isize - frame.bit(from) as isize;
                // One word rotates, so a step off its end and one within it can be the same shift.
                let by = if N == 1 { by.rem_euclid(64) } else { by };
                sources.entry(by).or_insert(Bits::EMPTY).insert(frame.bit(from));
            }
        }
        Step {
            first: sources.pop_first().unwrap_or((0, Bits::EMPTY)),
            more: sources.into_iter().collect(),
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, set: Bits<N>) -> Bits<N> {
        let mut moved = (set & self.first.1).shifted(self.first.0);
        for &(by, sources) in &self.more {
            moved |= (set & sources).shifted(by);
        }
        moved
    }
}

/// The squares that a line visits after the one it leaves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    start: u32,
    len: u16,
    /// The line comes back to the square that it left.
    pub(super) is_ring: bool,
}

/// For each square, the lines that leave it. Rays are slices of whole lines, so that memory grows
/// with the lines' length and not with its square.
#[derive(Clone, Debug)]
pub(super) struct Rays {
    bits: Vec<u16>,
    from: Vec<Vec<Ray>>,
}

impl Rays {
    pub(super) fn new(bit_count: usize) -> Rays {
        Rays { bits: Vec::new(), from: vec![Vec::new(); bit_count] }
    }

    /// Adds a line, in its own direction only.
    pub(super) fn add(&mut self, frame: Frame, line: &Line) {
        let (start, len) = (self.bits.len(), line.squares.len());
        let laps = if line.is_ring { 2 } else { 1 };
        let walk = line.squares.iter().cycle().take(laps * len);
        self.bits.extend(walk.map(|&square| frame.bit(square) as u16));
        for (at, &square) in line.squares.iter().enumerate() {
            let ahead = if line.is_ring { len - 1 } else { len - 1 - at };
            // A run needs a disc and, short of a ring, another to close it.
            if ahead * laps >= 2 {
                self.from[frame.bit(square)].push(Ray {
                    start: (start + at + 1) as u32,
                    len: ahead as u16,
                    is_ring: line.is_ring,
                });
            }
        }
    }

    #[inline(always)]
    pub(super) fn leaving(&self, bit: usize) -> &[Ray] {
        &self.from[bit]
    }

    #[inline(always)]
    pub(super) fn walk(&self, ray: Ray) -> &[u16] {
        &self.bits[ray.start as usize..][..usize::from(ray.len)]
    }

    /// The squares that any ray leaves.
    pub(super) fn origins<const N: usize>(&self) -> Bits<N> {
        (0..self.from.len()).filter(|&bit| !self.from[bit].is_empty()).collect()
    }
}

/// A whole line in one direction, from edge to edge or once around, unplayable squares included.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) struct Line {
    pub(crate) squares: Vec<Square>,
    pub(crate) is_ring: bool,
}

impl BoardRules {
    /// Every straight line that runs in a direction.
    pub(crate) fn straight_lines(&self, direction: Direction) -> Vec<Line> {
        let begins_a_line = |square: &Square| self.step(*square, direction.opposite()).is_none();
        let mut seen: BTreeSet<Square> = BTreeSet::new();
        let mut lines: Vec<Line> = Vec::new();
        // What the lines from the edges leave unseen lies on rings.
        for first in self.squares().filter(begins_a_line).chain(self.squares()) {
            let walk = std::iter::successors(Some(first), |&square| self.step(square, direction));
            let squares: Vec<Square> = walk.take_while(|&square| seen.insert(square)).collect();
            if !squares.is_empty() {
                let is_ring = !begins_a_line(&first);
                lines.push(Line { squares, is_ring });
            }
        }
        lines
    }

    /// Every extra line, once in each direction.
    pub(crate) fn directed_extra_lines(&self) -> impl Iterator<Item = Line> + '_ {
        self.extra_lines.iter().flat_map(|written| {
            let is_ring = written.len() > 1 && written.first() == written.last();
            let forward = written[usize::from(is_ring)..].to_vec();
            let backward = forward.iter().rev().copied().collect();
            [forward, backward].map(|squares| Line { squares, is_ring })
        })
    }
}

impl Settings {
    /// Every straight line along which a move flips.
    pub(crate) fn flipping_lines(&self) -> impl Iterator<Item = Line> + '_ {
        let directions = self.flip.directions.iter();
        directions.flat_map(|&direction| self.board.straight_lines(direction))
    }
}
