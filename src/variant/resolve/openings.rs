//! A start's `moves`, and whether what follows its discs can be played.

use super::Resolver;
use crate::engine::{BadStart, Piece, Rules, Start, State, Turn};
use crate::support::text::grouped;
use crate::variant::file::StartTable;
use crate::variant::report::Diagnostic;
use crate::variant::sources::Span;
use crate::variant::values::Texts;

const MOST_OPENINGS: usize = 100_000;

/// Each opening's text, and where it is.
fn written(table: &StartTable) -> Vec<(&str, Span)> {
    match table.moves.value() {
        None => Vec::new(),
        Some(Texts::One(text)) => vec![(text, table.moves.span())],
        Some(Texts::List(list)) => list.iter().map(|it| (it.value.as_str(), it.span)).collect(),
    }
}

impl Resolver<'_> {
    pub(super) fn openings(&mut self, table: &StartTable) -> Vec<Vec<Turn>> {
        let written = written(table);
        if written.len() > MOST_OPENINGS {
            let (most, found) = (grouped(MOST_OPENINGS as u64), grouped(written.len() as u64));
            let message = format!("`moves` takes at most {most} openings, not {found}");
            let mistake = Diagnostic::error(message).at(table.moves.span().opening());
            self.report.add(mistake.help("leave some out, or share them among several starts"));
            return Vec::new();
        }
        let parse = |(text, span): (&str, Span)| {
            Turn::parse_list(text).unwrap_or_else(|error| {
                let mistake = Diagnostic::error(error.to_string()).at(span);
                self.report.add(mistake.help("write an opening as in \"f5 d6 c3\""));
                Vec::new()
            })
        };
        let openings: Vec<Vec<Turn>> = written.into_iter().map(parse).collect();
        if openings == [[]] { Vec::new() } else { openings }
    }

    /// Makes sure that the start gives a position, as it then does for every seed.
    pub(super) fn try_start(&mut self, rules: &Rules, start: &Start, table: &StartTable) {
        let board = &rules.settings().board;
        let mut empty = board.width * board.height - board.unplayable.len() - start.discs.len();
        // Setting up a position takes milliseconds in the largest variants, so spare it where we can.
        if !start.openings.is_empty() {
            let first = rules.lay_out(start);
            let openings = start.openings.iter().zip(written(table));
            let ends = openings.filter_map(|(moves, text)| self.try_opening(&first, moves, text));
            empty = ends.map(|end| end.squares_with(Piece::Empty).count()).min().unwrap_or(empty);
        }
        if start.random_unplayable > empty {
            let message =
                format!("`random_unplayable` is too many: {}", BadStart::TooFewSquares { empty });
            let mistake = Diagnostic::error(message).at(table.random_unplayable.span());
            self.report.add(mistake.help("ask for fewer, or make the board larger"));
        }
    }

    /// The position after an opening, if it is legal.
    fn try_opening(
        &mut self,
        first: &State,
        moves: &[Turn],
        (text, span): (&str, Span),
    ) -> Option<State> {
        let mut state = first.clone();
        let Err(error) = state.play_line(moves) else { return Some(state) };
        // The refusal leaves the position in which the move was tried.
        let help = if state.is_over() {
            "end the opening before it".to_owned()
        } else {
            format!("the legal moves there are: {}", Turn::join(&state.legal_turns()))
        };
        let word = error.attempt.to_string();
        // The move's own place if it is written there once, else the whole opening.
        let span = match text.to_ascii_lowercase().match_indices(&word).collect::<Vec<_>>()[..] {
            [(at, _)] => self.report.sources.within(span, text, at..at + word.len()),
            _ => span,
        };
        self.report.add(
            Diagnostic::error(BadStart::IllegalOpening(error).to_string()).at(span).help(help),
        );
        None
    }
}
