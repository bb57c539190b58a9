//! A line that begins with a board: a FEN, OBF's, Edax's `BOARD X;f5d6`, or GGF's `BO[8 BOARD *]`.

use std::io;

use super::family::Family;
use super::fen::{self, Fen};
use super::ggf::split_board;
use super::movetext::not_a_move;
use super::read_moves;
use super::sketch::{Colour, is_sign};
use super::written::{FirstPosition, Variant, WrittenGame};
use crate::engine::{Move, Rules};
use crate::support::lines::Lines;
use crate::support::text::quoted;

/// The squares of 4x4. A shorter run of signs is passes, or a rule under a title.
const FEWEST_SQUARES: usize = 16;

/// Whether a line is meant as a board, though it may have a slip in it.
pub(super) fn is_one(line: &str) -> bool {
    let (_, board, _) = split(line);
    let has_signs = board.chars().filter(|&sign| is_sign(sign)).count() >= FEWEST_SQUARES;
    has_signs && board.contains(|sign| Colour::from_sign(sign).is_some())
        || fen::in_line(line).is_some()
}

/// The position, and the moves or the values that follow it.
pub(super) fn read(line: &str, number: usize) -> WrittenGame {
    let mut game = WrittenGame::at_line(number);
    if let Some(text) = fen::in_line(line) {
        game.attempt(|game| read_fen(text, number, game));
        return game;
    }
    let (size, board, rest) = split(line);
    game.variant = Variant::Family(Family { board: size.unwrap_or(8), ..Family::OTHELLO });
    game.attempt(|game| {
        let (mover, rest) = split_mover(rest);
        // With no board at all, what stands in its place gives the reason.
        let board = if board.trim().is_empty() { line } else { board };
        game.position = Some(FirstPosition::parse(&format!("{board} {mover}"))?);
        let rest = rest.trim_start_matches([']', ';', ',', ' ', '\t']).trim_end();
        if rest.contains(':') || rest.ends_with(';') || rest.parse::<i32>().is_ok() {
            game.values = read_values(rest)?;
        } else {
            game.moves = read_moves(rest).map_err(|error| not_a_move(&error, number))?;
        }
        Ok(())
    });
    game
}

/// A FEN and any moves. What follows a `;`, such as a count of perft, is left out.
fn read_fen(text: &str, number: usize, game: &mut WrittenGame) -> Result<(), String> {
    let (fen, words) =
        Fen::parse(text.split([';', '#', '%', '"', ',']).next().unwrap_or_default())?;
    game.set_fen(fen);
    let moves = words.strip_prefix(&["moves"]).unwrap_or(&words).join(" ");
    game.moves = read_moves(&moves).map_err(|error| not_a_move(&error, number))?;
    Ok(())
}

/// GGF's size, the words that are mostly signs, and the rest up to any comment.
fn split(line: &str) -> (Option<usize>, &str, &str) {
    let text = line.split(['%', '#']).next().unwrap_or_default().trim();
    let text = text.strip_prefix("BO[").unwrap_or(text);
    let (size, text) = split_board(text).map_or((None, text), |(size, rest)| (Some(size), rest));
    let head = text.split([';', ']', ',']).next().unwrap_or_default();
    let is_board = |word: &&str| {
        let signs = word.chars().filter(|&sign| is_sign(sign)).count();
        2 * signs > word.trim().chars().count() || word.trim().is_empty()
    };
    let words = head.split_inclusive(char::is_whitespace).take_while(is_board);
    let (board, rest) = text.split_at(words.map(str::len).sum());
    (size, board, rest)
}

/// The sign for `Black` or `White to move`, if the text begins so, and the rest.
fn split_mover(text: &str) -> (&'static str, &str) {
    fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
        let (head, rest) = text.trim_start().split_at_checked(word.len())?;
        head.eq_ignore_ascii_case(word).then_some(rest)
    }
    let named = |(word, sign)| Some((sign, after(text, word)?));
    let (sign, rest) =
        [("black", "X"), ("white", "O")].into_iter().find_map(named).unwrap_or(("", text));
    (sign, after(rest, "to move").or(after(rest, "to play")).unwrap_or(rest))
}

fn read_values(text: &str) -> Result<Vec<(Move, i32)>, String> {
    // A number alone is the value of the position, which no move is named for.
    let fields = text.split(';').map(str::trim);
    let named = fields.filter(|field| !field.is_empty() && field.parse::<i32>().is_err());
    let refusal = |field| format!("{} is not a move and its value, such as G8:+18", quoted(field));
    named.map(|field| read_value(field).ok_or_else(|| refusal(field))).collect()
}

fn read_value(field: &str) -> Option<(Move, i32)> {
    let (name, value) = field.split_once(':')?;
    let is_pass = name.trim().eq_ignore_ascii_case("ps");
    Some((if is_pass { Move::Pass } else { name.parse().ok()? }, value.trim().parse().ok()?))
}

/// The next line, or a board that is drawn a row a line, and its side to move, joined into one.
pub(super) fn next_joined(lines: &mut Lines<'_>, rules: &Rules) -> io::Result<Option<String>> {
    let has_signs = |line: &str, count: usize| {
        let signs = || line.chars().filter(|sign| !sign.is_whitespace());
        signs().all(is_sign) && signs().count() == count
    };
    let mut rows: Vec<String> = Vec::new();
    while rows.len() < rules.height() && rows.last().is_none_or(|it| has_signs(it, rules.width())) {
        let Some(line) = lines.next_line()? else { break };
        rows.push(line);
    }
    let is_whole =
        rows.len() == rules.height() && rows.iter().all(|it| has_signs(it, rules.width()));
    if !is_whole || !is_one(&rows.concat()) {
        lines.put_back(rows.split_off(rows.len().min(1)));
        return Ok(rows.pop());
    }
    let board = rows.concat().replace(char::is_whitespace, "");
    let next = lines.next_line()?;
    let is_mover = |line: &&String| {
        let (_, sign, rest) = split(line);
        let (word, rest) = split_mover(rest);
        has_signs(&format!("{sign}{word}"), 1) && rest.trim_matches([' ', ';', '.']).is_empty()
    };
    if let Some(mover) = next.as_ref().filter(is_mover) {
        return Ok(Some(format!("{board} {}", mover.trim_end_matches('.'))));
    }
    lines.put_back(next.into_iter().collect());
    Ok(Some(board))
}
