//! `[board]`: its size or map, and its extra lines.

use std::collections::{BTreeMap, BTreeSet};

use super::{Resolver, Size};
use crate::engine::{BoardRules, GridKind, LONGEST_SIDE, Piece, Square};
use crate::support::text::{counted, listed};
use crate::variant::file::{BoardTable, Words};
use crate::variant::picture::{Cell, Picture};
use crate::variant::report::Diagnostic;
use crate::variant::sources::Span;
use crate::variant::values::At;

/// The keys that settle which squares there are.
const SHAPE_KEYS: [&str; 5] = ["board", "size", "width", "height", "map"];

impl Resolver<'_> {
    /// The board, and the discs that its map holds.
    pub(super) fn board(&mut self, table: &BoardTable) -> (BoardRules, BTreeMap<Square, Piece>) {
        let grid = table.grid.or_default();
        let map = table.map.as_ref().and_then(|map| Some((map, self.map(map, grid)?)));
        let size = match &map {
            Some((map, picture)) => {
                let span = map.span.opening();
                Some(Size { width: picture.width(), height: picture.height(), span })
            }
            None if table.map.is_some() => None,
            None => self.size(table),
        };
        self.size = size.filter(|_| !self.report.doubts(&SHAPE_KEYS));
        let mut board = BoardRules {
            width: size.map_or(0, |size| size.width),
            height: size.map_or(0, |size| size.height),
            unplayable: self.squares(table.unplayable.items()),
            blank: BTreeSet::new(),
            grid,
            wrap: table.wrap.or_default(),
            extra_lines: table.extra_lines.items().iter().map(|line| self.line(line)).collect(),
        };
        let discs = map.map(|(map, picture)| self.apply_map(map, &picture, table, &mut board));
        (board, discs.unwrap_or_default())
    }

    fn size(&mut self, table: &BoardTable) -> Option<Size> {
        let mistake = match (table.width.as_ref(), table.height.as_ref()) {
            (Some(width), Some(height)) => {
                let span = width.span;
                return Some(Size {
                    width: width.value.count(),
                    height: height.value.count(),
                    span,
                });
            }
            _ if self.report.doubts(&SHAPE_KEYS) || self.report.is_garbled() => return None,
            (Some(side), None) | (None, Some(side)) => {
                let missing = if table.width.is_some() { "height" } else { "width" };
                Diagnostic::error(format!("the board has no `{missing}`"))
                    .at(side.span)
                    .help(format!("add `{missing}`, or give `size` for a square board"))
            }
            (None, None) => Diagnostic::error("the board has no size").help(
                "add `size = 8` under [board], or begin the file with `extends = \"othello\"`",
            ),
        };
        self.report.add(mistake);
        None
    }

    fn map(&mut self, map: &At<String>, grid: GridKind) -> Option<Picture> {
        let picture = Picture::new(&map.value);
        let (width, height) = (picture.width(), picture.height());
        if height == 0 || width.max(height) > LONGEST_SIDE {
            let mistake = Diagnostic::error(format!("the map is {width}x{height}")).at(map.span);
            self.report
                .add(mistake.help(format!("a board has 1 to {LONGEST_SIDE} columns and rows")));
            return None;
        }
        let help = if grid == GridKind::Hex {
            let padded = picture.padded_for_hex().join("\n");
            format!("each row is drawn half a square right of the last, so pad with `_`:\n{padded}")
        } else {
            "make all rows as long, with `*` or `_` for squares that are out of play".to_owned()
        };
        self.check_characters(map, &picture, ".*_");
        self.is_rectangular(map, &picture, &help).then_some(picture)
    }

    /// Points at the first row whose length is not the most common one.
    pub(super) fn is_rectangular(
        &mut self,
        text: &At<String>,
        picture: &Picture,
        help: &str,
    ) -> bool {
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        picture.rows().for_each(|(length, _)| *counts.entry(length).or_default() += 1);
        let usual = counts.into_iter().max_by_key(|&(_, count)| count).map(|(length, _)| length);
        let odd = picture.rows().find(|&(length, _)| Some(length) != usual);
        let model = picture.rows().find(|&(length, _)| Some(length) == usual);
        let Some((odd, model)) = odd.zip(model) else { return true };
        let mut mistake = Diagnostic::error("the picture's rows differ in length").help(help);
        for (length, range) in [odd, model] {
            let span = self.report.sources.within(text.span, &text.value, range);
            mistake = mistake.label(span, counted(length as u64, "square"));
        }
        self.report.add(mistake);
        false
    }

    /// Refuses, once each, the characters that are neither `marks` nor discs.
    pub(super) fn check_characters(&mut self, text: &At<String>, picture: &Picture, marks: &str) {
        let Some(seats) = &self.seats else { return };
        let letters = seats.iter().map(|seat| seat.disc).chain(['N']);
        let allowed: Vec<char> = marks.chars().chain(letters).collect();
        let mut seen: BTreeSet<char> = allowed.iter().copied().collect();
        for (_, _, cell) in picture.cells().filter(|(_, _, cell)| seen.insert(cell.character)) {
            let choices = listed(allowed.iter().map(|choice| format!("`{choice}`")), "and");
            let message = format!("`{}` means nothing in this picture", cell.character);
            let mistake = Diagnostic::error(message).at(self.cell_span(text, cell));
            self.report.add(mistake.help(format!("it can hold {choices}")));
        }
    }

    pub(super) fn cell_span(&self, text: &At<String>, cell: Cell) -> Span {
        // Finding the place takes a search, which is wasted on an error that will not be shown.
        if self.report.is_full() {
            return text.span;
        }
        self.report.sources.within(text.span, &text.value, cell.range())
    }

    fn apply_map(
        &mut self,
        map: &At<String>,
        picture: &Picture,
        table: &BoardTable,
        board: &mut BoardRules,
    ) -> BTreeMap<Square, Piece> {
        let mut discs: BTreeMap<Square, Piece> = BTreeMap::new();
        for (column, row, cell) in picture.cells() {
            let Some(square) = Square::new(column, row) else { continue };
            if let Some(disc) = self.disc(&cell.character.to_string()) {
                if board.unplayable.contains(&square) {
                    self.report.add(self.on_unplayable(square, self.cell_span(map, cell), table));
                }
                discs.insert(square, disc);
            }
            board.unplayable.extend(matches!(cell.character, '*' | '_').then_some(square));
            board.blank.extend((cell.character == '_').then_some(square));
        }
        discs
    }

    /// The error for a start's disc, written at `span`, on a square that is out of play.
    pub(super) fn on_unplayable(
        &self,
        square: Square,
        span: Span,
        table: &BoardTable,
    ) -> Diagnostic {
        // As in `cell_span`, the search is only for an error that will be shown.
        let searched = if self.report.is_full() { &[] } else { table.unplayable.items() };
        let listed = searched.iter().find(|written| covers(&written.value, square));
        let map = table.map.as_ref().map(|map| map.span.opening());
        let cause = listed.map(|written| written.span).or(map).unwrap_or(Span::NOWHERE);
        Diagnostic::error(format!("a start has a disc on {square}, which is unplayable"))
            .at(span)
            .label(cause, format!("{square} is made unplayable here"))
            .help(
                "make the square playable, or move the disc with the start's `shift` or `pattern`",
            )
    }

    fn line(&mut self, written: &At<Words>) -> Vec<Square> {
        let mut line: Vec<Square> = Vec::new();
        let mut seen: BTreeMap<Square, Span> = BTreeMap::new();
        for (index, At { value, span }) in written.value.iter().enumerate() {
            let Some(square) = self.square(value, *span) else { continue };
            let closes = index + 1 == written.value.len() && line.first() == Some(&square);
            if let Some(first) = seen.insert(square, *span).filter(|_| !closes) {
                let mistake = Diagnostic::error(format!("{square} is in this line twice"));
                let help = "only the first square may come again, at the very end, to make a loop";
                self.report.add(mistake.at(*span).label(first, "first here").help(help));
            }
            line.push(square);
        }
        line
    }
}

fn covers(rectangle: &str, square: Square) -> bool {
    let (one, other) = rectangle.split_once(':').unwrap_or((rectangle, rectangle));
    let (Ok(one), Ok(other)) = (one.parse::<Square>(), other.parse::<Square>()) else {
        return false;
    };
    [Square::column, Square::row].iter().all(|axis| {
        (axis(one).min(axis(other))..=axis(one).max(axis(other))).contains(&axis(square))
    })
}
