//! Transcripts: moves and nothing else, such as `f5d6c3`.
//!
//! Some files hold a game a line and others one game over many lines, with nothing to say which.
//! So the moves themselves decide where a game ends: see [`Open::is_ended_by`].

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::Record;
use super::claim::Claim;
use super::movetext::{Scanner, Token, not_a_move};
use super::written::Written;
use crate::engine::{Move, Square, State};
use crate::support::lines::Lines;

pub(super) struct Parser {
    start: State,
    scanner: Scanner,
    /// The line that ended the last game by beginning the next.
    ahead: Option<Line>,
    has_begun: bool,
}

/// A line that has more than comments.
#[derive(Default)]
struct Line {
    number: usize,
    follows_gap: bool,
    /// The move number that it begins with.
    label: Option<u32>,
    moves: Vec<Move>,
    result: Option<Claim>,
    fault: Option<String>,
}

/// The game being read.
struct Open {
    game: Written,
    /// None once a move was illegal or unreadable.
    end: Option<State>,
    squares: BTreeSet<Square>,
    lines: usize,
    is_double_spaced: bool,
}

impl Parser {
    pub(super) fn new(start: State) -> Parser {
        Parser { start, scanner: Scanner::default(), ahead: None, has_begun: false }
    }

    pub(super) fn read(&mut self, lines: &mut Lines<'_>) -> io::Result<Option<Written>> {
        let mut open: Option<Open> = None;
        while let Some(line) = self.next_line(lines)? {
            if open.as_ref().is_some_and(|open| open.is_ended_by(&line, &self.start)) {
                self.ahead = Some(line);
                break;
            }
            open.get_or_insert_with(|| Open::new(&self.start, line.number)).add(line);
        }
        Ok(open.map(|open| open.game))
    }

    fn next_line(&mut self, lines: &mut Lines<'_>) -> io::Result<Option<Line>> {
        if let Some(line) = self.ahead.take() {
            return Ok(Some(line));
        }
        let mut follows_gap = false;
        let mut heading: Option<Line> = None;
        while let Some(text) = lines.next_line()? {
            let tokens = self.scanner.scan(&text, lines.number());
            let line = Line { follows_gap, ..Line::new(tokens, lines.number()) };
            follows_gap |= text.trim().is_empty();
            if line.fault.is_some() && is_heading(&text) {
                follows_gap = true;
                heading.get_or_insert(line);
            } else if !line.moves.is_empty() || line.result.is_some() || line.fault.is_some() {
                self.has_begun = true;
                return Ok(Some(line));
            }
        }
        let fault = self.scanner.finish().err();
        let unclosed =
            fault.is_some().then(|| Line { number: lines.number(), fault, ..Line::default() });
        // In a file with no game, a heading is more likely a game that cannot be read.
        Ok(unclosed.or(heading.filter(|_| !self.has_begun)))
    }
}

/// A real word, and nothing that could be a move with a slip in it.
fn is_heading(text: &str) -> bool {
    let words = || text.split(|gap: char| !gap.is_alphanumeric());
    let is_real = |word: &str| word.chars().count() > 2 && word.chars().all(char::is_alphabetic);
    let has_square = |word: &str| {
        word.as_bytes().windows(2).any(|it| it[0].is_ascii_alphabetic() && it[1].is_ascii_digit())
    };
    words().any(is_real) && !words().any(has_square)
}

impl Line {
    fn new(tokens: Vec<Token>, number: usize) -> Line {
        let mut line = Line { number, ..Line::default() };
        for (index, token) in tokens.into_iter().enumerate() {
            match token {
                Token::Number(label) if index == 0 => line.label = Some(label),
                Token::Number(_) => {}
                Token::Move(played) => line.moves.push(played),
                Token::End(result) => line.result = result,
                Token::Unknown(word) => {
                    _ = line.fault.get_or_insert_with(|| not_a_move(&word, number))
                }
            }
        }
        line
    }
}

impl Open {
    fn new(start: &State, line: usize) -> Open {
        let (game, end) = (Written::at_line(line), Some(start.clone()));
        Open { game, end, squares: BTreeSet::new(), lines: 0, is_double_spaced: false }
    }

    fn add(&mut self, line: Line) {
        self.end = self.end.take().and_then(|end| played(&end, &line.moves));
        self.squares.extend(line.moves.iter().filter_map(|played| played.square()));
        self.is_double_spaced |= self.lines > 0 && line.follows_gap;
        self.lines += 1;
        self.game.moves.extend(line.moves);
        self.game.claim = line.result.or(self.game.claim);
        if let Some(cause) = line.fault {
            self.end = None;
            self.game.fail(cause);
        }
    }

    /// Whether `line` begins another game.
    fn is_ended_by(&self, line: &Line, start: &State) -> bool {
        /// So few moves can be legal from the start by chance, or be a slip in this game.
        const FEW: usize = 2;
        let is_over = self.end.as_ref().is_some_and(State::is_over);
        let squares = || line.moves.iter().filter_map(|played| played.square());
        if squares().next().is_none() {
            return line.fault.is_some() && (is_over || self.squares.is_empty());
        }
        // No square is played twice in one game.
        let repeats = squares().filter(|square| self.squares.contains(square)).count();
        let is_long = line.moves.len() > FEW;
        if line.label == Some(1)
            || self.game.claim.is_some()
            || (is_long && (is_over || repeats > 1))
        {
            return true;
        }
        if (line.label.is_some() && !is_long) || played(start, &line.moves).is_none() {
            return self.squares.is_empty() && self.game.fault.is_some();
        }
        let goes_on = self.end.as_ref().is_some_and(|end| played(end, &line.moves).is_some());
        (line.follows_gap && !self.is_double_spaced)
            || (!goes_on && (is_long || is_over || self.lines == 1))
    }
}

fn played(from: &State, moves: &[Move]) -> Option<State> {
    let mut state = from.clone();
    state.play_line(moves).is_ok().then_some(state)
}

/// Writes a line with no passes. An empty line after an unfinished game says that it ends there.
pub(super) fn write(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    record.placements().try_for_each(|ply| write!(out, "{}", ply.played))?;
    out.write_all(if record.end.is_over() { b"\n" } else { b"\n\n" })
}
