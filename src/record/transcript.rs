//! Transcripts: moves such as `f5d6c3`, perhaps after a board or beside a label.
//!
//! Some files hold a game a line and others one game over many lines, with nothing to say which.
//! So the moves themselves decide where a game ends: see [`TranscriptGame::is_ended_by`].

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::claim::Claim;
use super::drops::{self, WrittenMove};
use super::labels::{is_heading, without_labels};
use super::movetext::{Scanner, Token, not_a_move};
use super::spreadsheet::Spreadsheet;
use super::written::WrittenGame;
use super::{Record, board_line};
use crate::engine::{Move, Square, State};
use crate::support::lines::Lines;

/// So few moves can be legal from the start by chance, or be a slip in this game.
const FEW: usize = 2;

pub(super) struct Transcript {
    start: State,
    scanner: Scanner,
    /// From its header on.
    spreadsheet: Option<Spreadsheet>,
    /// The line that ended the last game by beginning the next.
    ahead: Option<TranscriptLine>,
    has_begun: bool,
    /// A line that can begin a game does, even if it could go on with the last.
    pub(super) is_list: bool,
    has_said_how: bool,
}

/// A line that has more than comments.
#[derive(Default)]
struct TranscriptLine {
    number: usize,
    follows_gap: bool,
    /// The move number that it begins with.
    round: Option<u32>,
    moves: Vec<WrittenMove>,
    /// There are words beside its moves.
    is_labelled: bool,
    result: Option<Claim>,
    fault: Option<String>,
    /// A board or a spreadsheet's row, which begins a game whatever came before.
    beginning: Option<WrittenGame>,
}

/// The game being read.
struct TranscriptGame {
    game: WrittenGame,
    start: State,
    /// None once a move was illegal or unreadable.
    end: Option<State>,
    squares: BTreeSet<Square>,
    lines: usize,
    is_double_spaced: bool,
    /// So far it is one line of a list, with a label or a board.
    is_listed: bool,
    /// The first line that went on with it, while every such line could have begun a game too.
    doubtful_line: Option<usize>,
}

impl Transcript {
    pub(super) fn new(start: State) -> Transcript {
        let scanner = Scanner::for_transcript(start.rules());
        let (spreadsheet, ahead, has_begun, is_list, has_said_how) = Default::default();
        Transcript { start, scanner, spreadsheet, ahead, has_begun, is_list, has_said_how }
    }

    pub(super) fn read(&mut self, lines: &mut Lines<'_>) -> io::Result<Option<WrittenGame>> {
        let Some(first) = self.next_line(lines)? else { return Ok(None) };
        let mut open = TranscriptGame::new(&self.start, first);
        let mut how: Option<String> = None;
        while let Some(line) = self.next_line(lines)? {
            let could_begin = line.could_begin(&self.start);
            let is_doubtful = could_begin && line.is_unmarked() && open.could_go_on(&line);
            if open.is_ended_by(&line) || self.is_list && could_begin && open.has_moves() {
                how = (is_doubtful && !self.is_list).then(|| parted(line.number));
                self.ahead = Some(line);
                break;
            }
            let is_first = open.lines == 1 && open.game.position.is_none();
            open.doubtful_line =
                open.doubtful_line.or(is_first.then_some(line.number)).filter(|_| is_doubtful);
            open.add(line);
        }
        let how = how.or(open.doubtful_line.map(joined)).filter(|_| !self.has_said_how);
        self.has_said_how |= how.is_some();
        Ok(Some(WrittenGame { warning: self.scanner.warning.take().or(how), ..open.game }))
    }

    fn next_line(&mut self, lines: &mut Lines<'_>) -> io::Result<Option<TranscriptLine>> {
        if let Some(line) = self.ahead.take() {
            return Ok(Some(line));
        }
        let mut follows_gap = false;
        let mut heading: Option<TranscriptLine> = None;
        let mut number = lines.number() + 1;
        while let Some(text) = board_line::next_joined(lines, self.start.rules())? {
            let line = TranscriptLine { follows_gap, ..self.read_line(&text, number) };
            number = lines.number() + 1;
            follows_gap |= text.trim().is_empty() || is_rule(&text);
            let is_game = !line.moves.is_empty() || line.beginning.is_some();
            if line.fault.is_some() && is_heading(&text) {
                follows_gap = true;
                self.spreadsheet = Spreadsheet::of_header(&text).or(self.spreadsheet.take());
                heading.get_or_insert(line);
            } else if is_game || line.fault.is_some() || (line.result.is_some() && self.has_begun) {
                self.has_begun = true;
                return Ok(Some(line));
            }
        }
        let fault = self.scanner.finish().err();
        let unclosed = fault.is_some().then(|| TranscriptLine {
            number: lines.number(),
            fault,
            ..TranscriptLine::default()
        });
        // In a file with no game, a heading is more likely a game that cannot be read.
        Ok(unclosed.or(heading.filter(|_| !self.has_begun)))
    }

    fn read_line(&mut self, text: &str, number: usize) -> TranscriptLine {
        if self.scanner.is_open() {
            return TranscriptLine::new(&self.scanner.scan(text, number), number);
        }
        let board = || board_line::is_one(text).then(|| board_line::read(text, number));
        let row = || self.spreadsheet.as_ref()?.read(text, number, &self.start);
        match board().or_else(row) {
            _ if is_rule(text) => TranscriptLine::default(),
            None => TranscriptLine::new(&self.scanner.scan(text, number), number),
            beginning => TranscriptLine { number, beginning, ..TranscriptLine::default() },
        }
    }
}

fn joined(line: usize) -> String {
    format!(
        "line {line} could also begin a game, but is read as going on with this one. For a game \
         a line, put empty lines between them"
    )
}

fn parted(line: usize) -> String {
    format!(
        "line {line} could also go on with this game, but is read as a game of its own. For one \
         game, put its moves on one line"
    )
}

/// A line drawn under a title, between games, or around pasted text.
fn is_rule(text: &str) -> bool {
    let text = text.trim();
    text.len() > 2
        && ['-', '=', '*', '_', '`'].iter().any(|&mark| text.chars().all(|it| it == mark))
}

impl TranscriptLine {
    fn new(tokens: &[Token], number: usize) -> TranscriptLine {
        let mut line = TranscriptLine { number, ..TranscriptLine::default() };
        if let Some(&Token::Number(round)) = tokens.iter().find(|&token| *token != Token::Break) {
            line.round = Some(round);
        }
        let kept = without_labels(tokens).unwrap_or_else(|word| {
            line.fault = Some(not_a_move(&word.error, number));
            tokens
        });
        line.is_labelled = kept.len() < tokens.len() || kept.contains(&Token::Label);
        for token in kept {
            match *token {
                Token::End(result) => line.result = result,
                Token::Move(played) => line.moves.push(played),
                _ => {}
            }
        }
        line
    }

    fn has_columns(&self) -> bool {
        self.moves.iter().any(|written| matches!(written, WrittenMove::Column(_)))
    }

    /// Whether nothing but its moves says which game it belongs to.
    fn is_unmarked(&self) -> bool {
        !self.follows_gap && !self.is_labelled && self.round.is_none()
    }

    /// Whether it is legal from the start, and is no numbered round of a longer game.
    fn could_begin(&self, start: &State) -> bool {
        self.moves.iter().any(|written| written.is_on_board())
            && (self.round.is_none() || self.moves.len() > FEW)
            && self.played_from(start).is_some()
    }

    fn played_from(&self, from: &State) -> Option<State> {
        played(from, &drops::resolve(from, &self.moves).ok()?)
    }
}

impl TranscriptGame {
    fn new(start: &State, mut first: TranscriptLine) -> TranscriptGame {
        let is_listed = first.is_labelled || first.beginning.is_some();
        let mut game = first.beginning.take().unwrap_or_else(|| WrittenGame::at_line(first.number));
        first.moves.extend(game.moves.drain(..).map(WrittenMove::Move));
        let end = match &game.position {
            Some(position) => position.arrange(start.rules()).ok(),
            None => Some(start.clone()),
        };
        let (squares, lines, is_double_spaced, doubtful_line) = Default::default();
        let mut open = TranscriptGame {
            game,
            start: start.clone(),
            end,
            squares,
            lines,
            is_double_spaced,
            is_listed,
            doubtful_line,
        };
        open.add(first);
        open
    }

    fn has_moves(&self) -> bool {
        !self.game.moves.is_empty()
    }

    fn could_go_on(&self, line: &TranscriptLine) -> bool {
        self.end.as_ref().is_some_and(|end| line.played_from(end).is_some())
    }

    fn add(&mut self, mut line: TranscriptLine) {
        let moves = drops::resolve(self.end.as_ref().unwrap_or(&self.start), &line.moves);
        let moves = moves.unwrap_or_else(|cause| {
            // After an illegal move there is no position to drop a disc into.
            line.fault = line.fault.take().or(self.end.is_some().then_some(cause));
            Vec::new()
        });
        self.end = self.end.take().and_then(|end| played(&end, &moves));
        self.squares.extend(moves.iter().filter_map(|played| played.square()));
        self.is_double_spaced |= self.lines > 0 && line.follows_gap;
        self.is_listed &= self.lines == 0;
        self.lines += 1;
        self.game.moves.extend(moves);
        self.game.claim = line.result.or(self.game.claim);
        if let Some(cause) = line.fault {
            self.end = None;
            self.game.fail(cause);
        }
    }

    /// Whether `line` begins another game.
    fn is_ended_by(&self, line: &TranscriptLine) -> bool {
        let start = &self.start;
        // Any column is legal anywhere, so only a few, or numbered ones, go on with a game.
        let is_long_drop = line.has_columns() && line.moves.len() > FEW && line.round.is_none();
        let is_over = self.end.as_ref().is_some_and(State::is_over);
        let Ok(moves) = &drops::resolve(start, &line.moves) else {
            return !self.could_go_on(line);
        };
        let squares = || moves.iter().filter_map(|played| played.square());
        if squares().next().is_none() {
            let is_whole = is_over || self.is_listed || self.squares.is_empty();
            return line.beginning.is_some() || (line.fault.is_some() && is_whole);
        }
        let goes_on = || self.could_go_on(line);
        let begins = || played(start, moves).is_some();
        let is_long = moves.len() > FEW;
        if self.game.position.is_some() && self.game.moves.is_empty() {
            return is_long && !goes_on() && begins();
        }
        // No square is played twice in one game, unless squares can be emptied.
        let repeats = squares().filter(|square| self.squares.contains(square)).count();
        let starts_over =
            !line.has_columns() && (repeats > 1 || moves.first() == self.game.moves.first());
        let first_turn = moves.len() - start.first_of(moves).map_or(0, |(_, rest)| rest.len());
        let is_one_turn = self.end.as_ref().unwrap_or(start).first_of(moves);
        let is_one_turn = is_one_turn.is_some_and(|(_, rest)| rest.is_empty());
        let opens_after_the_end = is_over && played(start, &moves[..first_turn]).is_some();
        if line.round == Some(1)
            || opens_after_the_end
            || is_long_drop
            || self.game.claim.is_some()
            || (is_long && (is_over || (starts_over && start.rules().fills())))
        {
            return true;
        }
        if self.is_listed || line.is_labelled {
            let is_next = self.is_listed && (line.is_labelled || line.fault.is_some());
            // Only a single move, or a numbered round that is no opening, goes on with a game.
            let is_round = line.round.is_some() && !(is_next && begins());
            if (is_next || begins()) && !((is_round || is_one_turn) && goes_on()) {
                return true;
            }
        }
        if (line.round.is_some() && !is_long) || !begins() {
            return self.squares.is_empty() && self.game.fault.is_some();
        }
        (line.follows_gap && !self.is_double_spaced)
            || (!goes_on() && (is_long || is_over || self.lines == 1))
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
