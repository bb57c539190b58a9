//! The words that opening lists and spreadsheets have beside a line's moves.
//!
//! Skipping a mistyped move would give another game in silence, so a word that could be one is
//! never a label.

use super::movetext::{StrayWord, Token};

/// A real word, and nothing that could be a move with a slip in it.
pub(super) fn is_heading(text: &str) -> bool {
    let words = || text.split(|gap: char| !gap.is_alphanumeric());
    let is_real = |word: &str| word.chars().count() > 2 && word.chars().all(char::is_alphabetic);
    words().any(is_real) && squares_in(text) == 0
}

/// How often a digit follows a letter.
pub(super) fn squares_in(text: &str) -> usize {
    let pairs = text.chars().zip(text.chars().skip(1));
    pairs.filter(|(letter, digit)| letter.is_alphabetic() && digit.is_numeric()).count()
}

/// The part of a line that is its moves, or the word that keeps it from being read.
pub(super) fn without_labels(tokens: &[Token]) -> Result<&[Token], &StrayWord> {
    let word = Token::stray;
    let Some(first_word) = tokens.iter().find_map(word) else { return Ok(tokens) };
    let is_square = |token: &Token| matches!(token, Token::Move(it) if it.is_on_board());
    let first = tokens.iter().position(is_square).ok_or(first_word)?;
    let last = tokens.iter().rposition(is_square).unwrap_or(first);
    let slip = tokens.iter().filter_map(word).find(|word| is_slip(&word.text));
    if let Some(word) = slip.or(tokens[first..last].iter().find_map(word)) {
        return Err(word);
    }
    let from = tokens[..first].iter().rposition(|it| word(it).is_some()).map_or(0, |at| at + 1);
    let after = tokens[last..].iter().position(|it| word(it).is_some());
    let to = after.map_or(tokens.len(), |at| last + at);
    let has_break = |part: &[Token]| part.contains(&Token::Break);
    let sides = [
        (tokens[..from].last().and_then(word), has_break(&tokens[from..first])),
        (tokens.get(to).and_then(word), has_break(&tokens[last..to])),
    ];
    // One square next to a word, or any between two, are part of a sentence.
    let is_prose = first == last || sides.iter().all(|(word, apart)| word.is_some() && !apart);
    let is_one_column = !has_break(&tokens[first..last]);
    let doubtful = sides.into_iter().find_map(|(word, is_apart)| {
        word.filter(|word| match is_apart {
            true => !is_one_column && could_be_a_move(&word.text),
            false => is_prose || could_be_a_move(&word.text),
        })
    });
    doubtful.map_or(Ok(&tokens[from..to]), Err)
}

fn letters_and_digits(text: &str) -> Vec<char> {
    text.chars().filter(|sign| sign.is_alphanumeric()).collect()
}

/// Mistyped moves wherever they stand: `f5d6x`, `ff5d6`, `zz9` or `3c`.
fn is_slip(text: &str) -> bool {
    match letters_and_digits(text)[..] {
        [digit, letter] if digit.is_numeric() && letter.is_alphabetic() => true,
        [letter, digit, ..] if letter.is_alphabetic() && digit.is_numeric() => true,
        ref signs => squares_in(text) > usize::from(signs.len() > 3),
    }
}

/// Where the next move would stand, so little is enough: `c`, `cx` or `cc33`.
fn could_be_a_move(text: &str) -> bool {
    let signs = letters_and_digits(text);
    let is_short = signs.len() <= 2 && signs.iter().all(|&sign| sign < FIRST_WORD_SIGN);
    is_short || (signs.len() <= 4 && squares_in(text) > 0)
}

/// From here on, as in Japanese, one or two signs make a word.
const FIRST_WORD_SIGN: char = '\u{3040}';
