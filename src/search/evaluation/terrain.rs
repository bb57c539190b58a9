//! What a board's lines say about its squares.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{Direction, FlipBy, Line, SeatView, Settings, Square};

/// A board with its unplayable squares settled.
pub(in crate::search) struct Terrain {
    pub(super) playable: Vec<Square>,
    /// The stretches of line along which discs flip, each in one direction.
    pub(super) stretches: Vec<Line>,
    /// For each square, on how many of the stretches its disc can be flipped.
    exposure: BTreeMap<Square, usize>,
}

impl Terrain {
    pub(in crate::search) fn new(settings: &Settings, unplayable: &BTreeSet<Square>) -> Terrain {
        let seats = || settings.playing_seats().map(|seat| settings.of(seat).flip);
        // Where nothing is sandwiched, every line may matter: to a row, a contact or a jump.
        let sandwiches = seats().all(|flip| flip.by == FlipBy::Sandwich);
        let matters =
            |seat: SeatView<'_>, way: Direction| !sandwiches || seat.flip.directions.contains(&way);
        let lines = settings.lines_where(matters).chain(settings.board.directed_extra_lines());
        let across = seats().any(|flip| flip.across_unplayable);
        let stretches: Vec<Line> =
            lines.flat_map(|line| stretches_of(line, unplayable, across)).collect();
        let mut exposure: BTreeMap<Square, usize> = BTreeMap::new();
        for Line { squares, is_ring } in &stretches {
            let inner = if *is_ring { &squares[..] } else { &squares[1..squares.len() - 1] };
            for &square in
                inner.iter().filter(|square| !seats().all(|flip| flip.locked.contains(square)))
            {
                *exposure.entry(square).or_default() += 1;
            }
        }
        let playable =
            settings.board.squares().filter(|square| !unplayable.contains(square)).collect();
        Terrain { playable, stretches, exposure }
    }

    /// The squares that no line can flip, as corners are in Othello.
    pub(super) fn anchors(&self) -> impl Iterator<Item = Square> + '_ {
        self.playable.iter().copied().filter(|&square| self.is_anchor(square))
    }

    pub(super) fn is_anchor(&self, square: Square) -> bool {
        !self.exposure.contains_key(&square)
    }

    /// The squares that flip along one axis only, as edges do.
    pub(super) fn edges(&self) -> impl Iterator<Item = Square> + '_ {
        self.exposure.iter().filter(|&(_, &ways)| ways <= 2).map(|(&square, _)| square)
    }

    /// Each anchor with each square through which a move there would flip first.
    pub(super) fn gates(&self) -> impl Iterator<Item = (Square, Square)> + '_ {
        let steps = self.stretches.iter().flat_map(|line| line.squares.windows(2));
        steps
            .filter(|step| self.is_anchor(step[0]) && !self.is_anchor(step[1]))
            .map(|step| (step[0], step[1]))
    }
}

/// The parts of a line that unplayable squares leave long enough to flip on.
fn stretches_of(mut line: Line, unplayable: &BTreeSet<Square>, across: bool) -> Vec<Line> {
    if across {
        line.squares.retain(|square| !unplayable.contains(square));
    }
    let gap = line.squares.iter().position(|square| unplayable.contains(square));
    if let (true, Some(gap)) = (line.is_ring, gap) {
        line.squares.rotate_left(gap);
    }
    let parts =
        line.squares.split(|square| unplayable.contains(square)).filter(|part| part.len() >= 3);
    parts
        .map(|part| Line { squares: part.to_vec(), is_ring: line.is_ring && gap.is_none() })
        .collect()
}
