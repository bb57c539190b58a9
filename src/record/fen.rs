//! FEN, the position of chess programs: rows with the last first, the side to move, and counts.
//!
//! Othello has `p` for Black and `P` for White: `8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1`. Ataxx has `x`,
//! `o`, and `-` for a hole: `x5o/7/3-3/7/7/7/o5x x 0 1`.

use super::sketch::{Colour, Sketch};
use crate::engine::{Cause, LONGEST_SIDE, Piece, Rules, Square, State};
use crate::support::text::quoted;

const OTHELLO_SIDE: usize = 8;
const ATAXX_SIDE: usize = 7;
const FEWEST_ROWS: usize = 3;
const HOLES: [char; 2] = ['-', '*'];

#[derive(Clone, Debug)]
pub(super) struct Fen {
    /// A sign a square, from row 1 on. `.` is an empty one.
    rows: Vec<Vec<char>>,
    to_move: Colour,
    /// The turns in a row that placed no disc.
    quiet: usize,
    /// From 1.
    round: usize,
}

impl Fen {
    /// Reads the FEN at the head of a text, and gives the words that follow it.
    pub(super) fn parse(text: &str) -> Result<(Fen, Vec<&str>), String> {
        let parse = || {
            let mut words = text.split_whitespace().peekable();
            let rows = split_rows(words.next()?).0.into_iter().rev().map(read_row);
            let rows: Vec<Vec<char>> = rows.collect::<Option<_>>()?;
            let to_move = Colour::from_sign(words.next()?.parse().ok()?)?;
            while words.next_if_eq(&"-").is_some() {}
            let is_count = |word: &&str| word.parse::<usize>().is_ok() && *word != "0000";
            let [quiet, round] = [0, 1].map(|usual| {
                words.next_if(is_count).and_then(|word| word.parse().ok()).unwrap_or(usual)
            });
            let is_even = rows.iter().all(|row| row.len() == rows[0].len());
            let fen = Fen { rows, to_move, quiet, round };
            (is_even && fen.height() >= FEWEST_ROWS).then(|| (fen, words.collect()))
        };
        let examples = "8/8/8/3pP3/3Pp3/8/8/8 b or x5o/7/7/7/7/7/o5x x 0 1";
        parse()
            .ok_or_else(|| format!("the FEN {} is not a position such as {examples}", quoted(text)))
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn is_of_ataxx(&self) -> bool {
        self.height() == ATAXX_SIDE && self.rows.concat().iter().any(|sign| "xoXO".contains(*sign))
    }

    pub(super) fn arrange(&self, rules: &Rules) -> Result<State, String> {
        let (width, height) = (self.rows[0].len(), self.height());
        if (width, height) != (rules.width(), rules.height()) {
            let (name, wanted) = (rules.name(), format!("{}x{}", rules.width(), rules.height()));
            return Err(format!(
                "the FEN is {width}x{height}, but the board of {name} is {wanted}"
            ));
        }
        let cells = self.rows.concat().into_iter().map(colour).collect();
        let discs = Sketch { cells, to_move: self.to_move }.arrange(rules)?;
        let piece = |square: Square| match HOLES.contains(&self.rows[square.row()][square.column()])
        {
            true => Piece::Unplayable,
            false => discs.piece(square),
        };
        let turns = self.round.saturating_sub(1).saturating_mul(2) | self.to_move as usize;
        let state =
            State::arrange(rules, piece, discs.turn(), &[]).with_counts(&[], self.quiet, turns);
        let is_stalled = state.clock().is_some() && self.quiet >= rules.settings().turn.quiet_limit;
        Ok(if is_stalled { state.with_verdict(Cause::QuietLimit, state.due(), 0) } else { state })
    }
}

/// The part of a line from its FEN on, if it is meant as one, though it may have a slip in it.
pub(super) fn in_line(line: &str) -> Option<&str> {
    let text = line.trim().trim_start_matches("position ").trim_start_matches("fen ");
    let text = text.trim_start_matches([' ', '"']);
    let board = text.split_whitespace().next()?;
    let is_board = board.matches('/').count() >= FEWEST_ROWS - 1
        && board.contains(|sign| colour(sign).is_some())
        && board.split('/').filter(|row| read_row(row).is_some()).count() >= FEWEST_ROWS
        && text.contains(|sign: char| sign.is_ascii_digit());
    is_board.then_some(text)
}

/// Whether a FEN lists the discs in hand, as Fairy-Stockfish's does.
pub(super) fn has_pocket(fen: &str) -> bool {
    split_rows(fen.split_whitespace().next().unwrap_or_default()).1
}

/// The rows, and whether a pocket follows them, in brackets or as a row too many.
fn split_rows(board: &str) -> (Vec<&str>, bool) {
    let mut rows: Vec<&str> = board.split('[').next().unwrap_or_default().split('/').collect();
    let has_extra = read_row(rows[0]).is_some_and(|row| row.len() + 1 == rows.len());
    let pocket = rows.pop_if(|last| has_extra && last.chars().all(|sign| "pP".contains(sign)));
    (rows, pocket.is_some() || board.contains('['))
}

fn colour(sign: char) -> Option<Colour> {
    match sign {
        'p' | 'x' | 'X' => Some(Colour::Black),
        'P' | 'o' | 'O' => Some(Colour::White),
        _ => None,
    }
}

fn read_row(mut row: &str) -> Option<Vec<char>> {
    let mut signs: Vec<char> = Vec::new();
    while !row.is_empty() {
        let digits = row.bytes().take_while(u8::is_ascii_digit).count();
        let (run, rest) = row.split_at_checked(digits.max(1))?;
        match run.parse::<u8>() {
            Ok(empty) => signs.resize(signs.len() + usize::from(empty), '.'),
            _ => signs
                .push(run.parse().ok().filter(|it| HOLES.contains(it) || colour(*it).is_some())?),
        }
        row = (signs.len() <= LONGEST_SIDE).then_some(rest)?;
    }
    Some(signs)
}

/// A position of Othello.
pub(super) fn write(start: &State) -> String {
    let Sketch { cells, to_move } = Sketch::of(start);
    let run = |run: &[Option<Colour>]| match run[0] {
        None => run.len().to_string(),
        Some(colour) => ["p", "P"][colour as usize].repeat(run.len()),
    };
    let row = |row: &[Option<Colour>]| row.chunk_by(|a, b| a == b).map(run).collect::<String>();
    let rows: Vec<String> = cells.chunks(OTHELLO_SIDE).rev().map(row).collect();
    format!("{} {} - - 0 1", rows.join("/"), ['b', 'w'][to_move as usize])
}
