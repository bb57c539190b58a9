//! Squares and moves as they are written.

use std::fmt;
use std::str::FromStr;

use super::{Move, Square};

/// A word that names no square or move.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{word:?} is not a square: write a column letter and a row number, such as d3")]
pub struct NotationError {
    word: String,
}

impl NotationError {
    pub(crate) fn new(word: &str) -> NotationError {
        const QUOTED_CHARACTERS: usize = 20;
        NotationError { word: word.chars().take(QUOTED_CHARACTERS).collect() }
    }

    /// The beginning of what could not be read.
    pub(crate) fn word(&self) -> &str {
        &self.word
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = char::from(b'a' + self.column() as u8);
        f.pad(&format!("{letter}{}", self.row() + 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `d3`, `D3`, `d 3` and `3d`.
impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Square, NotationError> {
        let square = match text.trim().as_bytes() {
            [letter, digits @ ..] | [digits @ .., letter] if letter.is_ascii_alphabetic() => {
                square_from(*letter, digits.trim_ascii())
            }
            _ => None,
        };
        square.ok_or_else(|| NotationError::new(text.trim()))
    }
}

fn square_from(letter: u8, digits: &[u8]) -> Option<Square> {
    if !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let number: usize = str::from_utf8(digits).ok()?.parse().ok()?;
    let column = usize::from(letter.to_ascii_lowercase() - b'a');
    Square::new(column, number.checked_sub(1)?)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(square) => fmt::Display::fmt(square, f),
            Move::Shift { from, to } => f.pad(&format!("{from}-{to}")),
            Move::Pass => f.pad("pass"),
            Move::Swap => f.pad("swap"),
        }
    }
}

/// Reads a square; two squares, as `a1-c3`, `a1c3` or `a1 c3`; `pass`, `PA` or `--`; or `swap`.
impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Move, NotationError> {
        match Move::parse_list(&text.replace(" -", "-").replace("- ", "-")).as_deref() {
            Ok(&[only @ (Move::Pass | Move::Swap)]) => Ok(only),
            Ok(&[Move::Place(from), Move::Place(to)]) => Ok(Move::Shift { from, to }),
            _ => text.parse().map(Move::Place),
        }
    }
}

impl Move {
    /// Reads moves that are set apart by spaces or commas, or run together.
    ///
    /// Only the position can tell whether `f5d6` is one move or two, so every square comes as a
    /// placement. Where discs move, parse each move by itself.
    ///
    /// ```
    /// use flipwright::Move;
    ///
    /// assert_eq!(Move::parse_list("f5d6 PASS, c3")?.len(), 4);
    /// # Ok::<(), flipwright::NotationError>(())
    /// ```
    ///
    /// # Errors
    /// At the first word that is not a square, a pass or a swap.
    pub fn parse_list(text: &str) -> Result<Vec<Move>, NotationError> {
        let mut moves: Vec<Move> = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || c == ',') {
            let mut rest = word;
            while !rest.is_empty() {
                let (first, after) =
                    split_first_move(rest).ok_or_else(|| NotationError::new(rest))?;
                moves.push(first);
                rest = after;
            }
        }
        Ok(moves)
    }

    /// The moves with spaces between.
    pub(crate) fn join(moves: &[Move]) -> String {
        let words: Vec<String> = moves.iter().map(Move::to_string).collect();
        words.join(" ")
    }
}

fn split_first_move(text: &str) -> Option<(Move, &str)> {
    if let Some(rest) = after_pass(text) {
        return Some((Move::Pass, rest));
    }
    // A longer word, such as `swapped`, is no swap.
    let ends_word = |rest: &&str| {
        rest.as_bytes().get(1).is_none_or(u8::is_ascii_digit) || after_pass(rest).is_some()
    };
    if let Some(rest) = after_word(text, "swap").filter(ends_word) {
        return Some((Move::Swap, rest));
    }
    let digits = text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let (square, rest) = text.split_at_checked(1 + digits)?;
    // One hyphen may join two squares, where two are a pass.
    let joined = rest.strip_prefix('-').filter(|next| next.starts_with(char::is_alphabetic));
    Some((Move::Place(square.parse().ok()?), joined.unwrap_or(rest)))
}

fn after_pass(text: &str) -> Option<&str> {
    ["pass", "pa", "--"].into_iter().find_map(|word| after_word(text, word))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_reads_as_people_type_it() {
        for text in ["d3", "D3", "d 3", "3d", " 3 D "] {
            assert_eq!(text.parse(), Ok(Square::new(3, 2).unwrap()), "{text}");
        }
    }

    #[test]
    fn near_misses_are_no_squares() {
        for text in [
            "",
            "d",
            "3",
            "d0",
            "d27",
            "dd3",
            "d+3",
            "é3",
            "d3d",
            "d1 2",
            "d99999999999999999999999",
        ] {
            assert!(text.parse::<Square>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_list_splits_anywhere_between_moves() {
        let moves = Move::parse_list("F5j10passp1 PA,--z26").unwrap();
        let words: Vec<String> = moves.iter().map(Move::to_string).collect();
        assert_eq!(words.join(" "), "f5 j10 pass p1 pass pass z26");
        assert!(Move::parse_list("f5 é").unwrap_err().to_string().starts_with("\"é\""));
    }
}
