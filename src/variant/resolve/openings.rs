//! A start's `moves`, and whether what follows its discs can be played.

use std::ops::Range;

use super::Resolver;
use crate::engine::{BadStart, Move, NotationError, Piece, Rules, Start, State};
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
    pub(super) fn openings(&mut self, table: &StartTable) -> Vec<Vec<Move>> {
        let written = written(table);
        if written.len() > MOST_OPENINGS {
            let (most, found) = (grouped(MOST_OPENINGS as u64), grouped(written.len() as u64));
            let message = format!("`moves` takes at most {most} openings, not {found}");
            let mistake = Diagnostic::error(message).at(table.moves.span().opening());
            self.report.add(mistake.help("leave some out, or share them among several starts"));
            return Vec::new();
        }
        let parse = |(text, span): (&str, Span)| {
            // A swap is the players' to choose, and no opening can deal it.
            let has_no_swap = |moves: Vec<Move>| match moves.contains(&Move::Swap) {
                true => Err(NotationError::new("swap")),
                false => Ok(moves),
            };
            Move::parse_list(text).and_then(has_no_swap).unwrap_or_else(|error| {
                let mistake = Diagnostic::error(error.to_string()).at(span);
                self.report
                    .add(mistake.help(
                        "write an opening as in \"f5 d6 c3\", and a move of a disc as a1-c3",
                    ));
                Vec::new()
            })
        };
        let openings: Vec<Vec<Move>> = written.into_iter().map(parse).collect();
        if openings == [[]] { Vec::new() } else { openings }
    }

    /// Makes sure that the start gives a position, as it then does for every seed, and returns its
    /// openings with each move of a disc as one turn.
    pub(super) fn try_start(
        &mut self,
        rules: &Rules,
        start: &Start,
        table: &StartTable,
    ) -> Vec<Vec<Move>> {
        let board = &rules.settings().board;
        let mut empty = board.width * board.height - board.unplayable.len() - start.discs.len();
        let mut openings: Vec<Vec<Move>> = Vec::new();
        // Setting up a position takes milliseconds in the largest variants, so spare it where we can.
        if !start.openings.is_empty() {
            let first = rules.lay_out(start);
            let mut fewest: Option<usize> = None;
            for (words, text) in start.openings.iter().zip(written(table)) {
                let Some((end, turns)) = self.try_opening(&first, words, text) else { continue };
                openings.push(turns);
                if start.random_unplayable > 0 {
                    let left = end.squares_with(Piece::Empty).count();
                    fewest = Some(fewest.map_or(left, |fewest| fewest.min(left)));
                }
            }
            empty = fewest.unwrap_or(empty);
        }
        if start.random_unplayable > empty {
            let message =
                format!("`random_unplayable` is too many: {}", BadStart::TooFewSquares { empty });
            let mistake = Diagnostic::error(message).at(table.random_unplayable.span());
            self.report.add(mistake.help("ask for fewer, or make the board larger"));
        }
        openings
    }

    /// The position after an opening and the turns that its words make, if it is legal.
    fn try_opening(
        &mut self,
        first: &State,
        words: &[Move],
        (text, span): (&str, Span),
    ) -> Option<(State, Vec<Move>)> {
        let (mut state, mut turns, mut read) = (first.clone(), Vec::new(), 0);
        let played = state.follow(words, |ply, _| {
            // A forced pass need not be written.
            if ply.played != Move::Pass || words[read] == Move::Pass {
                turns.push(ply.played);
                read += words_in(ply.played);
            }
        });
        let Err(error) = played else { return Some((state, turns)) };
        let last = read + words_in(error.attempt) - 1;
        let mistake = Diagnostic::error(BadStart::IllegalOpening(error).to_string());
        // The place and the help take a search, which is wasted on an error that is only counted.
        if self.report.is_full() {
            self.report.add(mistake.at(span));
            return None;
        }
        let span = match (place_of(text, words, read), place_of(text, words, last)) {
            (Some(first), Some(last)) => {
                self.report.sources.within(span, text, first.start..last.end)
            }
            _ => span,
        };
        // The refusal leaves the position in which the move was tried.
        self.report.add(mistake.at(span).help(what_is_legal(&state)));
        None
    }
}

/// A move of a disc is read as two squares.
fn words_in(turn: Move) -> usize {
    if matches!(turn, Move::Shift { .. }) { 2 } else { 1 }
}

/// Where one of an opening's words is in its text, unless it is spelled in some rarer way.
fn place_of(text: &str, words: &[Move], index: usize) -> Option<Range<usize>> {
    let (text, word) = (text.to_ascii_lowercase(), words[index].to_string());
    let places = text.match_indices(&word).map(|(at, _)| at..at + word.len());
    let is_whole = |at: &Range<usize>| !text[at.end..].starts_with(|c: char| c.is_ascii_digit());
    let places: Vec<Range<usize>> = places.filter(is_whole).collect();
    let times = |among: &[Move]| among.iter().filter(|&&it| it == words[index]).count();
    (places.len() == times(words)).then(|| places[times(&words[..index])].clone())
}

fn what_is_legal(state: &State) -> String {
    const MOST_LISTED: usize = 20;
    let legal = state.board_moves();
    match legal.split_at_checked(MOST_LISTED) {
        _ if legal.is_empty() => "end the opening before it".to_owned(),
        Some((first, rest @ [_, ..])) => {
            let more = grouped(rest.len() as u64);
            format!("the legal moves there are: {} and {more} more", Move::join(first))
        }
        _ => format!("the legal moves there are: {}", Move::join(&legal)),
    }
}
