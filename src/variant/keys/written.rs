//! Each kind of value as TOML.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{
    Direction, Formula, GridKind, Piece, Points, Seat, SeatRules, Settings, Source, Square,
};
use crate::variant::values::{Bearing, Word};
use crate::variant::write::{
    fold_squares, inline_table, list, seat_entries, square_list, squares_by_value, string_text,
};

/// A value that a variant file can hold.
pub(super) trait Written {
    /// The one text for this value among these settings.
    fn written(&self, settings: &Settings) -> String;
}

impl<T: Word> Written for T {
    fn written(&self, _: &Settings) -> String {
        string_text(self.word())
    }
}

impl Written for bool {
    fn written(&self, _: &Settings) -> String {
        self.to_string()
    }
}

impl Written for usize {
    fn written(&self, _: &Settings) -> String {
        self.to_string()
    }
}

impl<T: Written> Written for Option<T> {
    fn written(&self, settings: &Settings) -> String {
        self.as_ref().map_or_else(|| string_text("none"), |value| value.written(settings))
    }
}

impl Written for Formula {
    fn written(&self, _: &Settings) -> String {
        source_text(&self.source)
    }
}

pub(in crate::variant) fn source_text(source: &Source) -> String {
    match source {
        Source::Text(text) if text.parse::<i32>().is_ok_and(|it| it.to_string() == *text) => {
            text.clone()
        }
        Source::Text(text) => string_text(text),
        Source::List(squares) => square_list(squares),
    }
}

/// The squares and the marks that are locked.
pub(super) fn locked(settings: &Settings) -> String {
    let marks = settings.flip.locked_marks.iter().map(|&mark| settings.mark_name(mark).to_owned());
    list(fold_squares(&settings.flip.locked).into_iter().chain(marks).map(|it| string_text(&it)))
}

impl Written for BTreeSet<Square> {
    fn written(&self, _: &Settings) -> String {
        square_list(self)
    }
}

impl Written for BTreeSet<Direction> {
    fn written(&self, settings: &Settings) -> String {
        let grid = settings.board.grid;
        let is_meant = |bearing: &Bearing| {
            (grid == GridKind::Square || *bearing == Bearing::All)
                && self.iter().copied().eq(bearing.on(grid))
        };
        match Bearing::words().into_iter().map(|(_, bearing)| bearing).find(is_meant) {
            Some(bearing) => bearing.written(settings),
            None => list(self.iter().map(|way| way.written(settings))),
        }
    }
}

/// The distances of a jump.
impl Written for BTreeSet<usize> {
    fn written(&self, settings: &Settings) -> String {
        match self.len() {
            0 | 1 => self.first().copied().written(settings),
            _ => list(self.iter().map(usize::to_string)),
        }
    }
}

/// Extra lines.
impl Written for Vec<Vec<Square>> {
    fn written(&self, _: &Settings) -> String {
        let line = |line: &Vec<Square>| {
            format!("  {},\n", list(line.iter().map(|square| format!("\"{square}\""))))
        };
        let lines: String = self.iter().map(line).collect();
        if lines.is_empty() { "[]".to_owned() } else { format!("[\n{lines}]") }
    }
}

impl Written for Vec<Seat> {
    fn written(&self, settings: &Settings) -> String {
        list(self.iter().map(|&seat| string_text(&letter(settings, seat))))
    }
}

impl Written for Vec<SeatRules> {
    fn written(&self, _: &Settings) -> String {
        list(self.iter().map(|seat| inline_table(seat_entries(seat).into_iter())))
    }
}

/// The squares' values, the highest first.
impl Written for BTreeMap<Square, i32> {
    fn written(&self, _: &Settings) -> String {
        inline_table(squares_by_value(self).into_iter().rev().flat_map(|(value, squares)| {
            fold_squares(&squares).into_iter().map(move |rectangle| (rectangle, value))
        }))
    }
}

/// Komi.
impl Written for BTreeMap<Seat, Points> {
    fn written(&self, settings: &Settings) -> String {
        inline_table(self.iter().map(|(&seat, points)| (letter(settings, seat), points)))
    }
}

fn letter(settings: &Settings, seat: Seat) -> String {
    settings.letter(Piece::Disc(seat)).to_string()
}
