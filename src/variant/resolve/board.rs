//! `[board]`: its size or map, and its extra lines.

use std::collections::{BTreeMap, BTreeSet};

use super::{Resolver, Size};
use crate::engine::{BoardRules, GridKind, LONGEST_SIDE, Piece, Square};
use crate::variant::built_in_region;
use crate::variant::file::{BoardTable, VariantFile, Words};
use crate::variant::picture::Picture;
use crate::variant::report::Diagnostic;
use crate::variant::sources::Span;
use crate::variant::values::{At, BoardShape};

/// The keys that settle which squares there are.
const SHAPE_KEYS: [&str; 5] = ["board", "size", "width", "height", "map"];

impl Resolver<'_> {
    /// The board, and the discs that its map holds.
    pub(super) fn board(&mut self, file: &VariantFile) -> (BoardRules, BTreeMap<Square, Piece>) {
        let table = &file.board;
        let grid = table.grid.or_default();
        let map = table.map.as_ref().map(|map| (map, Picture::new(&map.value)));
        let size = match &map {
            Some((map, picture)) => self.map_size(map, picture, grid),
            None => self.size(table),
        };
        self.size = size.filter(|_| !self.report.doubts(&SHAPE_KEYS));
        self.read_regions(file, map.as_ref().map(|(_, picture)| picture));
        let blank = self.outside_shape(table);
        let mut board = BoardRules {
            width: size.map_or(0, |size| size.width),
            height: size.map_or(0, |size| size.height),
            unplayable: &self.squares(table.unplayable.items()) | &blank,
            blank,
            grid,
            wrap: table.wrap.or_default(),
            extra_lines: table.extra_lines.items().iter().map(|line| self.line(line)).collect(),
            regions: self.regions.named.clone().unwrap_or_default(),
        };
        if let Some((map, picture)) = &map {
            let marks: String = ".*_".chars().chain(self.regions.letters.keys().copied()).collect();
            self.check_characters(map, picture, &marks);
        }
        let map = map.filter(|_| size.is_some());
        let discs = map.map(|(map, picture)| self.apply_map(map, &picture, table, &mut board));
        self.regions.left_out.clone_from(&board.unplayable);
        (board, discs.unwrap_or_default())
    }

    /// The squares of the board's rectangle that its `shape` cuts off.
    fn outside_shape(&mut self, table: &BoardTable) -> BTreeSet<Square> {
        let is_hexagon = table.shape.or_default() == BoardShape::Hexagon;
        let Some(Size { width, height, span }) = self.size.filter(|_| is_hexagon) else {
            return BTreeSet::new();
        };
        let mistake = |message: &str| Diagnostic::error(message).at(table.shape.span());
        if table.grid.or_default() != GridKind::Hex && !self.report.doubts(&["grid"]) {
            let mistake = mistake("a hexagon needs a hex grid");
            self.report.add(mistake.help("add `grid = \"hex\"` under [board]"));
        } else if width != height || width.is_multiple_of(2) {
            let mistake = mistake("a hexagon needs a width and a height that are equal and odd");
            let mistake = mistake.label(span, format!("the board is {width}x{height}"));
            self.report.add(mistake.help("`size = 9` gives a hexagon with five squares a side"));
        } else {
            // No square is too far along a row or a column, which leaves the third axis.
            let is_far = |at: &Square| (at.column() + at.row()).abs_diff(width - 1) > width / 2;
            return Square::all(width, height).filter(is_far).collect();
        }
        BTreeSet::new()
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

    fn map_size(&mut self, map: &At<String>, picture: &Picture, grid: GridKind) -> Option<Size> {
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
            "make all rows as long, with `*` or `_` for squares that are out of play: spaces mean nothing".to_owned()
        };
        let size = Size { width, height, span: map.span.opening() };
        self.is_rectangular(map, picture, &help).then_some(size)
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
            if let Some(disc) = self.drawn_disc(cell.character) {
                if board.unplayable.contains(&square) {
                    let mistake =
                        self.on_unplayable("the map", square, self.cell_span(map, cell), table);
                    self.report
                        .add(mistake.help("make the square playable, or take the disc off it"));
                }
                discs.insert(square, disc);
            }
            board.unplayable.extend(matches!(cell.character, '*' | '_').then_some(square));
            board.blank.extend((cell.character == '_').then_some(square));
        }
        discs
    }

    /// The error for a disc of `owner`, written at `span`, on a square that is out of play.
    pub(super) fn on_unplayable(
        &self,
        owner: &str,
        square: Square,
        span: Span,
        table: &BoardTable,
    ) -> Diagnostic {
        // As in `cell_span`, the search is only for an error that will be shown.
        let searched = if self.report.is_full() { &[] } else { table.unplayable.items() };
        let listed = searched.iter().find(|written| self.covers(&written.value, square));
        let shape = table.shape.as_ref().filter(|shape| shape.value.0 == BoardShape::Hexagon);
        let drawn =
            shape.map(|shape| shape.span).or(table.map.as_ref().map(|map| map.span.opening()));
        let cause = listed.map(|written| written.span).or(drawn).unwrap_or(Span::NOWHERE);
        Diagnostic::error(format!("{owner} has a disc on {square}, which is unplayable"))
            .at(span)
            .label(cause, format!("{square} is made unplayable here"))
    }

    /// Whether a square is in a rectangle or a region.
    fn covers(&self, written: &str, square: Square) -> bool {
        let name = written.trim().to_ascii_lowercase();
        let named = self.regions.named.as_ref().and_then(|named| named.get(&name).cloned());
        let region = named.or_else(|| built_in_region(&name, self.size?.width, self.size?.height));
        region.map_or_else(|| spans(written, square), |region| region.contains(&square))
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

fn spans(rectangle: &str, square: Square) -> bool {
    let (one, other) = rectangle.split_once(':').unwrap_or((rectangle, rectangle));
    let (Ok(one), Ok(other)) = (one.parse::<Square>(), other.parse::<Square>()) else {
        return false;
    };
    [Square::column, Square::row].iter().all(|axis| {
        (axis(one).min(axis(other))..=axis(one).max(axis(other))).contains(&axis(square))
    })
}
