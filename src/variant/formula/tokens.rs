//! A formula's words, numbers and signs.

use std::ops::Range;

use super::{Failure, mistake};
use crate::variant::suggest::ticked;

/// Longer ones first.
const SIGNS: [&str; 16] =
    ["==", "!=", "<=", ">=", "<", ">", "(", ")", ",", ":", "&", "|", "+", "-", "*", "%"];

/// What other languages write, and what this one does.
const FOREIGN: [(&str, &str); 11] = [
    ("&&", "write `and` between conditions, or `&` between squares"),
    ("||", "write `or` between conditions, or `|` between squares"),
    ("=<", "write `<=`"),
    ("=>", "write `>=`"),
    ("<>", "write `!=`"),
    ("=", "write `==` to compare"),
    ("!", "write `not` before a condition; the squares that are not in S are `board - S`"),
    ("~", "the squares that are not in S are `board - S`"),
    ("/", "there is no division: multiply the other side, as in `count(mine) * 2 > count(board)`"),
    ("[", "join squares with `|`, as in `a1 | h8`"),
    (".", "numbers are whole, and a function stands before its squares, as in `count(mine)`"),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    /// Empty for the end of the formula.
    pub(super) text: &'a str,
    start: usize,
}

impl Token<'_> {
    pub(super) fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn is_word(self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    pub(super) fn is_number(self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    /// Whether a value ends with it, so that a `-` after it is no sign.
    fn ends_a_value(self) -> bool {
        let is_operator = matches!(self.text, "and" | "or" | "not");
        self.is_number() || self.text == ")" || self.is_word() && !is_operator
    }
}

/// All of them, and then one for the end.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, Failure> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim());
    let end = text.trim_end().len();
    while !rest.is_empty() {
        let start = end - rest.len();
        let length = match word_length(rest) {
            0 => sign_length(rest, start)?,
            length => length,
        };
        tokens.push(Token { text: &rest[..length], start });
        rest = rest[length..].trim_start();
    }
    tokens.push(Token { text: "", start: end });
    Ok(tokens)
}

/// A hyphen between two lower-case letters is part of a word.
fn word_length(text: &str) -> usize {
    let is_lower = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_lowercase);
    let is_inside = |&(at, character): &(usize, char)| match character {
        '-' => at > 0 && is_lower(at - 1) && is_lower(at + 1),
        _ => character.is_alphanumeric() || at > 0 && character == '_',
    };
    text.char_indices().find(|it| !is_inside(it)).map_or(text.len(), |(at, _)| at)
}

fn sign_length(rest: &str, start: usize) -> Result<usize, Failure> {
    let sign = SIGNS.into_iter().find(|&sign| rest.starts_with(sign)).unwrap_or_default();
    let foreign = FOREIGN.into_iter().find(|(it, _)| rest.starts_with(it) && it.len() > sign.len());
    let unknown = &rest[..rest.ceil_char_boundary(1)];
    let operators = "the operators are & | + - * % == != < <= > >= not and or";
    match foreign.or(sign.is_empty().then_some((unknown, operators))) {
        Some((written, help)) => mistake(
            start..start + written.len(),
            format!("a formula has no {}", ticked(written)),
            help,
        ),
        None => Ok(sign.len()),
    }
}

/// The tokens with the usual spaces between them.
pub(super) fn tidy(tokens: &[Token<'_>]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_joined = match tokens[..index] {
            [] => true,
            _ if matches!(token.text, ")" | "," | ":" | "") => true,
            [.., last] if matches!(last.text, "(" | ":") => true,
            [ref before @ .., last] if matches!(last.text, "-" | "+") => {
                !before.last().is_some_and(|it| it.ends_a_value())
            }
            [.., last] => token.text == "(" && last.ends_a_value(),
        };
        text += if is_joined { "" } else { " " };
        text += token.text;
    }
    text
}
