//! A board's lines as squares, and which bit a square is.

use std::collections::BTreeSet;

use super::{Bits, BoardRules, Direction, LONGEST_SIDE, SeatView, Settings, Square};

/// The row length of every board that fits 8x8, so that all of them shift by constants.
pub(crate) const WORD_STRIDE: usize = 8;

/// Numbers squares row by row, so that bit order is reading order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Bits from one row to the next: at least the board's width.
    pub(crate) stride: usize,
}

impl Frame {
    pub(crate) fn of(board: &BoardRules) -> Frame {
        Frame { stride: if Frame::words(board) == 1 { WORD_STRIDE } else { board.width } }
    }

    /// The words of a set of this board's squares. One word is for boards that fit 8x8.
    pub(crate) fn words(board: &BoardRules) -> usize {
        let words = (board.width * board.height).div_ceil(64);
        if board.width.max(board.height) <= WORD_STRIDE { 1 } else { words.max(2) }
    }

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
        let mut seen = [[false; LONGEST_SIDE]; LONGEST_SIDE];
        let mut is_new =
            |square: &Square| !std::mem::replace(&mut seen[square.row()][square.column()], true);
        let mut lines: Vec<Line> = Vec::new();
        // What the lines from the edges leave unseen lies on rings.
        for first in self.squares().filter(begins_a_line).chain(self.squares()) {
            let walk = std::iter::successors(Some(first), |&square| self.step(square, direction));
            let squares: Vec<Square> = walk.take_while(&mut is_new).collect();
            if !squares.is_empty() {
                let is_ring = !begins_a_line(&first);
                lines.push(Line { squares, is_ring });
            }
        }
        lines
    }

    /// The squares of the longest straight line in any of these directions.
    pub(crate) fn longest_line(&self, directions: &BTreeSet<Direction>) -> usize {
        let lines = directions.iter().flat_map(|&way| self.straight_lines(way));
        lines.map(|line| line.squares.len()).max().unwrap_or(0)
    }

    /// The squares one step from `centre`, then those two steps from it, and so on.
    pub(super) fn rings_around(&self, centre: Square) -> impl Iterator<Item = Vec<Square>> {
        let mut seen = BTreeSet::from([centre]);
        let next = move |ring: &Vec<Square>| {
            let around = |&square: &Square| {
                self.grid.directions().filter_map(move |way| self.step(square, way))
            };
            Some(ring.iter().flat_map(around).filter(|&square| seen.insert(square)).collect())
        };
        std::iter::successors(Some(vec![centre]), next).skip(1)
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
    /// Every straight line in a direction that `has` for the rules of any seat that plays.
    pub(crate) fn lines_where(
        &self,
        has: impl Fn(SeatView<'_>, Direction) -> bool,
    ) -> impl Iterator<Item = Line> {
        let ways = self.board.grid.directions();
        let ways =
            ways.filter(move |&way| self.playing_seats().any(|seat| has(self.of(seat), way)));
        ways.flat_map(|way| self.board.straight_lines(way))
    }
}
