//! The names that many keys share: squares, rectangles, regions and the letters of seats.

use std::collections::BTreeSet;

use super::{Resolver, Size};
use crate::engine::{Bits, Frame, LONGEST_SIDE, Piece, Seat, Square, WIDEST};
use crate::variant::report::Diagnostic;
use crate::variant::sources::Span;
use crate::variant::suggest::{choice_hint, is_like_a_square, ticked};
use crate::variant::values::At;

impl Resolver<'_> {
    /// The error for something that lies outside a board of this size.
    pub(super) fn off_board(&self, what: &str, span: Span, size: Size) -> Diagnostic {
        let Size { width, height, .. } = size;
        let last = Square::new(width - 1, height - 1).map(|last| last.to_string());
        let mut help = format!("the squares run from a1 to {}", last.unwrap_or_default());
        if self.report.sources.of(span).is_some_and(|source| !source.holds(size.span)) {
            help += "; a key that is inherited from a larger board has to be given again";
        }
        Diagnostic::error(format!("{what} is off the board"))
            .at(span)
            .label(size.span, format!("the board is {width}x{height}"))
            .help(help)
    }

    pub(super) fn square(&mut self, text: &str, span: Span) -> Option<Square> {
        let mistake = match (text.parse::<Square>(), self.size) {
            (Ok(square), Some(size)) if square.column() >= size.width || square.row() >= size.height => {
                self.off_board(&square.to_string(), span, size)
            }
            (Ok(square), _) => return Some(square),
            (Err(_), Some(size)) if is_like_a_square(text.trim()) => self.off_board(&ticked(text), span, size),
            (Err(_), _) => Diagnostic::error(format!("{} is not a square", ticked(text)))
                .at(span)
                .help(if text.contains(':') {
                    "name each square by itself here, as in [\"a1\", \"b1\", \"c1\"]"
                } else {
                    "write a column letter and a row number, or two corners, as in [\"a1\", \"c1:f1\"]"
                }),
        };
        self.report.add(mistake);
        None
    }

    /// The squares of `a1`, `c1:f2` or a region; none if it is wrong.
    pub(super) fn rectangle(&mut self, written: &At<String>) -> Vec<Square> {
        if let Some(squares) = self.region(written) {
            return squares;
        }
        let At { value, span } = written;
        let Some((one, other)) = value.split_once(':') else {
            return self.square(value, *span).into_iter().collect();
        };
        let corners =
            self.square(one, *span).and_then(|one| Some((one, self.square(other, *span)?)));
        let Some((one, other)) = corners else { return Vec::new() };
        one.rectangle_to(other).collect()
    }

    pub(super) fn squares(&mut self, list: &[At<String>]) -> BTreeSet<Square> {
        // As bits, since a long list may name each square thousands of times.
        let frame = Frame { stride: LONGEST_SIDE };
        let set: Bits<WIDEST> = frame.set(list.iter().flat_map(|written| self.rectangle(written)));
        frame.squares(set).collect()
    }

    /// The disc that a letter stands for, if it is N or a known seat's.
    pub(super) fn disc(&self, letter: &str) -> Option<Piece> {
        let seats = self.seats.as_deref()?;
        let index = seats.iter().position(|seat| letter.chars().eq([seat.disc]));
        index
            .map(|index| Piece::Disc(Seat::new(index)))
            .or((letter == "N").then_some(Piece::Neutral))
    }

    /// Says that a letter is no seat's, unless the seats are unknown.
    pub(super) fn refuse_letter(&mut self, written: &At<String>) {
        let Some(seats) = &self.seats else { return };
        let named = seats.iter().find(|seat| seat.name.eq_ignore_ascii_case(&written.value));
        let letters: Vec<String> = seats.iter().map(|seat| seat.disc.to_string()).collect();
        let letters: Vec<&str> = letters.iter().map(String::as_str).collect();
        let help = match named {
            Some(seat) => format!("a seat goes by its letter: did you mean `{}`?", seat.disc),
            None => choice_hint(&written.value, &letters),
        };
        let message = format!("no seat has the disc {}", ticked(&written.value));
        self.report.add(Diagnostic::error(message).at(written.span).help(help));
    }

    pub(super) fn playing_seat(&mut self, written: &At<String>) -> Option<Seat> {
        let Some(Piece::Disc(seat)) = self.disc(&written.value) else {
            self.refuse_letter(written);
            return None;
        };
        let plays = self.seats.as_ref()?[seat.index()].plays;
        if !plays {
            let mistake = Diagnostic::error(format!("seat {} does not play", written.value));
            let help = "leave it out here, or remove its `plays = false`";
            self.report.add(mistake.at(written.span).help(help));
        }
        plays.then_some(seat)
    }
}
