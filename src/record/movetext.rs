//! Moves as people write them down, among numbers, comments and a result.

use super::claim::Claim;
use crate::engine::{Move, NotationError, Rules};
use crate::support::text::quoted;

#[derive(Clone, PartialEq, Debug)]
pub(super) enum Token {
    Number(u32),
    Move(Move),
    /// A result, or PGN's `*` for none.
    End(Option<Claim>),
    /// What sets a list's columns apart, such as a comma or a tab. PGN has none.
    Break,
    Unknown(StrayWord),
}

/// A word that is none of the other tokens.
#[derive(Clone, PartialEq, Debug)]
pub(super) struct StrayWord {
    pub(super) text: String,
    /// Quotes it from where it stops being moves.
    pub(super) error: NotationError,
}

/// Splits lines into tokens. A `{comment}` or a `(side line)` may run over several.
#[derive(Default)]
pub(super) struct Scanner {
    is_pgn: bool,
    /// `swap` is a word like any other, and may be a label.
    ignores_swap: bool,
    is_in_comment: bool,
    side_lines: usize,
    /// The number of the line on which the open comment or side line began.
    opened_on: usize,
    /// Set by a `{` on a later line of a comment, the sign of a forgotten `}`.
    pub(super) warning: Option<String>,
}

impl Scanner {
    pub(super) fn for_pgn() -> Scanner {
        Scanner { is_pgn: true, ..Scanner::default() }
    }

    pub(super) fn for_transcript(rules: &Rules) -> Scanner {
        Scanner { ignores_swap: !rules.settings().turn.swap, ..Scanner::default() }
    }

    pub(super) fn scan(&mut self, line: &str, number: usize) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        let (mut rest, mut has_moves) = (line, false);
        while let Some(first) = rest.chars().next() {
            if !self.is_open() {
                self.opened_on = number;
            }
            let (before, mut used) = (&line[..line.len() - rest.len()], first.len_utf8());
            match first {
                '{' if self.is_in_comment && number > self.opened_on => self.suspect(number),
                _ if self.is_in_comment => self.is_in_comment = first != '}',
                '{' => self.is_in_comment = true,
                '(' => self.side_lines += 1,
                ')' => self.side_lines = self.side_lines.saturating_sub(1),
                ';' | '#' | '%' if self.is_pgn || begins_comment(before, rest, has_moves) => break,
                '/' if rest.starts_with("//") => break,
                _ if self.side_lines > 0 => {}
                _ if is_break(rest) => tokens.extend((!self.is_pgn).then_some(Token::Break)),
                _ if is_gap(first) => {}
                _ => {
                    used = first_word(rest).len();
                    scan_word(&rest[..used], self.ignores_swap, &mut tokens);
                    has_moves |= matches!(tokens.last(), Some(Token::Move(_)));
                }
            }
            rest = &rest[used..];
        }
        tokens
    }

    fn suspect(&mut self, line: usize) {
        let opened = self.opened_on;
        self.warning.get_or_insert_with(|| {
            format!(
                "the comment that opens on line {opened} runs over another {{ on line {line}, so \
                 no move between them is read. If it should end sooner, add its }}"
            )
        });
    }

    pub(super) fn is_open(&self) -> bool {
        self.is_in_comment || self.side_lines > 0
    }

    /// Closes what is open, and says that it was.
    pub(super) fn finish(&mut self) -> Result<(), String> {
        let bracket = if self.is_in_comment { '{' } else { '(' };
        let (was_open, line) = (self.is_open(), self.opened_on);
        (self.is_in_comment, self.side_lines) = (false, 0);
        if was_open { Err(format!("the {bracket} on line {line} is never closed")) } else { Ok(()) }
    }

    pub(super) fn is_in_comment(&self) -> bool {
        self.is_in_comment
    }
}

/// The marks that files joined end to end, or written by DOS, leave behind are gaps too.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",|=\"“”[];#%\u{feff}\u{200b}\u{1a}".contains(character)
}

fn is_break(text: &str) -> bool {
    text.starts_with([',', ';', '|', '=', ':', '\t', '"'])
        || ["  ", " - ", " – ", " — "].iter().any(|mark| text.starts_with(mark))
}

/// A colon ends a word, but not in `31:33`.
fn first_word(text: &str) -> &str {
    let is_end = |&(at, next): &(usize, char)| match next {
        ':' => !text.starts_with(char::is_numeric) || !text[at + 1..].starts_with(char::is_numeric),
        _ => is_gap(next) || "{()".contains(next),
    };
    &text[..text.char_indices().find(is_end).map_or(text.len(), |(at, _)| at)]
}

/// In a transcript a mark begins a comment, but not in `f5;d6`, nor in a label before the moves
/// such as `Tiger;52%` or `Game #3`.
fn begins_comment(before: &str, mark_on: &str, has_moves: bool) -> bool {
    let (mark, after) = mark_on.split_at(1);
    let is_attached = before.ends_with(|last: char| !last.is_whitespace());
    let next = || first_word(after.trim_start_matches([' ', '"']));
    let is_before_moves = || Move::parse_list(next()).is_ok_and(|moves| !moves.is_empty());
    match mark {
        ";" => !is_attached || (has_moves && !is_before_moves()),
        "%" => has_moves || !before.ends_with(char::is_numeric),
        _ => has_moves || before.trim().is_empty() || !after.starts_with(char::is_numeric),
    }
}

fn scan_word(word: &str, ignores_swap: bool, tokens: &mut Vec<Token>) {
    if word == "*" || Claim::parse(word).is_some() {
        return tokens.push(Token::End(Claim::parse(word)));
    }
    let is_annotation =
        |word: &str| word.strip_prefix('$').is_some_and(|n| n.parse::<u8>().is_ok());
    let is_evaluation = word.starts_with(['+', '-']) && word.parse::<f64>().is_ok();
    if is_annotation(word) || is_evaluation {
        return;
    }
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    tokens.extend(word[..digits].parse().ok().map(Token::Number));
    // Two dashes are a pass; one only sets moves apart. Chess programs write a drop as `P@e3`.
    let spaced = word[digits..].replace("--", "pass").replace("@@@@", "pass").replace("P@", " ");
    let marks = ['.', ':', '-', '+', '!', '?', '…', '@', '\'', '‘', '’'];
    let spaced = spaced.replace(marks, " ");
    let moves = Move::parse_list(&spaced).and_then(|moves| {
        let is_label = ignores_swap && moves.contains(&Move::Swap);
        if is_label { Err(NotationError::new(word)) } else { Ok(moves) }
    });
    match moves {
        Ok(moves) => tokens.extend(moves.into_iter().map(Token::Move)),
        Err(error) => tokens.push(Token::Unknown(StrayWord { text: word.to_owned(), error })),
    }
}

pub(super) fn not_a_move(error: &NotationError, line: usize) -> String {
    format!(
        "{} on line {line} is not a move: write a square such as f5, or pass, and put comments in {{ }} or after #",
        quoted(error.word())
    )
}

/// `F5` and `PA`, as GGF and OBF write them.
pub(super) fn in_capitals(played: Move) -> String {
    played.square().map_or("PA".to_owned(), |square| square.to_string().to_ascii_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(text: &str) -> String {
        let mut scanner = Scanner::default();
        let tokens = text.lines().flat_map(|line| scanner.scan(line, 1));
        let words = tokens.filter_map(|token| match token {
            Token::Move(played) => Some(played.to_string()),
            Token::Unknown(word) => Some(format!("<{}>", word.error.word())),
            _ => None,
        });
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_the_main_line_is_moves() {
        for text in [
            "F5d6--c3",
            "1. f5 d6 2. PA c3 31-33",
            "1.f5! 1...d6?! $4 2) pass {a1 (\n b2} c3 *",
            "f5 (e6 {)} (c4)\n f4) d6 ; a1\n-- c3 # b2\n// c3",
            "f5-d6, pass;c3 1/2-1/2",
            "+f5-d6+pa-c3: -1.5",
            "['f5', \"d6\", 'pass', 'c3']",
            "1. P@f5 @d6 2. @@@@ P@c3#",
        ] {
            assert_eq!(moves(text), "f5 d6 pass c3", "{text}");
        }
    }

    #[test]
    fn a_swap_stands_alone_or_among_moves() {
        for text in ["f5 swap d6", "1. f5 Swap! d6", "F5SWAPD6", "f5-swap-d6"] {
            assert_eq!(moves(text), "f5 swap d6", "{text}");
        }
        assert_eq!(moves("f5 swapped"), "f5 <swapped>");
    }

    #[test]
    fn an_unknown_word_is_quoted_from_where_it_goes_wrong() {
        assert_eq!(moves("f5 d6c3zz9 } 5f"), "f5 <zz9> <}> <f>");
    }
}
