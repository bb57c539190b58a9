//! `[[starts]]`: where the discs stand.

use std::collections::BTreeMap;

use super::{Resolver, Size, text};
use crate::engine::{BoardRules, Piece, Square, Start, TurnRules};
use crate::variant::file::{BoardTable, StartTable, VariantFile};
use crate::variant::picture::{Picture, centred};
use crate::variant::report::Diagnostic;
use crate::variant::sources::Span;
use crate::variant::suggest::ticked;
use crate::variant::values::At;

/// One start's discs, as they are laid on the board.
struct StartDiscs<'a> {
    /// What errors call the start.
    title: String,
    board: &'a BoardRules,
    table: &'a BoardTable,
    discs: BTreeMap<Square, Piece>,
}

impl Resolver<'_> {
    fn put(
        &self,
        layout: &mut StartDiscs<'_>,
        square: Square,
        disc: Piece,
        span: impl Fn() -> Span,
    ) -> Result<(), Diagnostic> {
        if layout.board.unplayable.contains(&square) {
            let help =
                "make the square playable, or move the disc with the start's `shift` or `pattern`";
            return Err(self.on_unplayable(&layout.title, square, span(), layout.table).help(help));
        }
        if layout.discs.insert(square, disc).is_some() {
            let help = "the map, the `pattern` and `discs` add up; `pattern = \"\"` places nothing";
            let mistake = Diagnostic::error(format!("{} has two discs on {square}", layout.title));
            return Err(mistake.at(span()).help(help));
        }
        Ok(())
    }

    /// Each of the file's starts, or `None` for one with a mistake.
    pub(super) fn starts(
        &mut self,
        file: &VariantFile,
        board: &BoardRules,
        map_discs: &BTreeMap<Square, Piece>,
        turn: &TurnRules,
    ) -> Vec<Option<Start>> {
        let mut ids: BTreeMap<&str, Span> = BTreeMap::new();
        let mut starts: Vec<Option<Start>> = Vec::new();
        for table in file.starts.items() {
            let errors = self.report.errors();
            self.check_id(&table.id, ids.insert(&table.id.value, table.id.span));
            let title = format!("the start {}", ticked(&table.id.value));
            let mut layout =
                StartDiscs { title, board, table: &file.board, discs: map_discs.clone() };
            self.lay_pattern(table, &mut layout);
            self.lay_discs(table, &mut layout);
            let to_move = table.to_move.as_ref().and_then(|letter| self.playing_seat(letter));
            let openings = self.openings(table);
            let start = to_move.or(turn.order.first().copied()).map(|to_move| Start {
                id: table.id.value.clone(),
                name: text(&table.name).unwrap_or(&table.id.value).to_owned(),
                group: text(&table.group).map(str::to_owned),
                discs: layout.discs,
                to_move,
                openings,
                random_unplayable: table.random_unplayable.value().map_or(0, |n| n.count()),
                random_moves: table.random_moves.value().map_or(0, |n| n.count()),
            });
            starts.push(start.filter(|_| self.report.errors() == errors));
        }
        starts
    }

    fn check_id(&mut self, id: &At<String>, twin: Option<Span>) {
        let mistake = match twin {
            Some(twin) => {
                Diagnostic::error(format!("two starts have the id {}", ticked(&id.value)))
                    .at(id.span)
                    .label(twin, "first used here")
            }
            None if id.value.trim().is_empty() => {
                Diagnostic::error("the start's id is empty").at(id.span)
            }
            None => return,
        };
        self.report.add(mistake.help("give each start its own id, for --start to take"));
    }

    fn lay_pattern(&mut self, table: &StartTable, layout: &mut StartDiscs<'_>) {
        let value = match self.seats.as_deref() {
            Some([first, second, ..]) if layout.discs.is_empty() => {
                format!("{1}{0}\n{0}{1}", first.disc, second.disc)
            }
            _ => String::new(),
        };
        let usual = At { value, span: table.shift.as_ref().map_or(table.id.span, |at| at.span) };
        let pattern = table.pattern.as_ref().unwrap_or(&usual);
        let picture = Picture::new(&pattern.value);
        self.check_characters(pattern, &picture, ".");
        if self.is_rectangular(pattern, &picture, "make all rows as long, with `.` for no disc")
            && !self.report.doubts(&["starts", "pattern", "shift"])
            && let Some(size) = self.size
            && let Err(mistake) = self.lay_picture(table, pattern, &picture, size, layout)
        {
            self.report.add(mistake);
        }
    }

    fn lay_picture(
        &self,
        table: &StartTable,
        pattern: &At<String>,
        picture: &Picture,
        size: Size,
        layout: &mut StartDiscs<'_>,
    ) -> Result<(), Diagnostic> {
        let shift = |axis: usize| table.shift.items().get(axis).map_or(0, |by| by.0);
        let left = centred(size.width, picture.width()) + shift(0);
        let top = centred(size.height, picture.height()) + shift(1);
        for (column, row, cell) in picture.cells() {
            let Some(disc) = self.drawn_disc(cell.character) else { continue };
            let at = |origin: i64, by: usize| usize::try_from(origin + by as i64).ok();
            let square = at(left, column).zip(at(top, row)).and_then(|(c, r)| Square::new(c, r));
            let span = || self.cell_span(pattern, cell);
            let Some(square) = square.filter(|&square| layout.board.contains(square)) else {
                let what = format!("a disc of {}", layout.title);
                let help = "give the start a `pattern` and a `shift` that fit; `pattern = \"\"` places nothing";
                let mistake = self.off_board(&what, span(), size).help(help);
                let shift = table.shift.as_ref().filter(|_| table.pattern.is_some());
                return Err(
                    mistake.label(shift.map_or(Span::NOWHERE, |at| at.span), "moved by this")
                );
            };
            self.put(layout, square, disc, span)?;
        }
        Ok(())
    }

    fn lay_discs(&mut self, table: &StartTable, layout: &mut StartDiscs<'_>) {
        for (letter, list) in table.discs.value().into_iter().flatten() {
            let disc = self.disc(&letter.value);
            if disc.is_none() {
                self.refuse_letter(letter);
            }
            for written in list {
                let squares = self.rectangle(written);
                let Some(disc) = disc else { continue };
                let put = |square: Square| self.put(layout, square, disc, || written.span);
                if let Err(mistake) = squares.into_iter().try_for_each(put) {
                    self.report.add(mistake);
                }
            }
        }
    }
}
