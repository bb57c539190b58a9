//! Moves as people write them down, among numbers, comments and a result.

use super::claim::Claim;
use crate::engine::Move;
use crate::support::text::quoted;

#[derive(Clone, PartialEq, Debug)]
pub(super) enum Token {
    Number(u32),
    Move(Move),
    /// A result, or PGN's `*` for none.
    End(Option<Claim>),
    Unknown(String),
}

/// Splits lines into tokens. A `{comment}` or a `(side line)` may run over several.
#[derive(Default)]
pub(super) struct Scanner {
    is_in_comment: bool,
    side_lines: usize,
    /// The number of the line on which the open comment or side line began.
    opened_on: usize,
}

impl Scanner {
    pub(super) fn scan(&mut self, line: &str, number: usize) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            if !self.is_open() {
                self.opened_on = number;
            }
            let mut used = first.len_utf8();
            match first {
                _ if self.is_in_comment => self.is_in_comment = first != '}',
                '{' => self.is_in_comment = true,
                '(' => self.side_lines += 1,
                ')' => self.side_lines = self.side_lines.saturating_sub(1),
                ';' if joins_moves(&line[..line.len() - rest.len()], &rest[1..]) => {}
                ';' | '#' | '%' => break,
                '/' if rest.starts_with("//") => break,
                _ if self.side_lines > 0 || is_gap(first) => {}
                _ => {
                    used = first_word(rest).len();
                    scan_word(&rest[..used], &mut tokens);
                }
            }
            rest = &rest[used..];
        }
        tokens
    }

    pub(super) fn is_open(&self) -> bool {
        self.is_in_comment || self.side_lines > 0
    }

    /// Closes what is open, and says that it was.
    pub(super) fn finish(&mut self) -> Result<(), String> {
        let bracket = if self.is_in_comment { '{' } else { '(' };
        let left = std::mem::take(self);
        let refusal = || format!("the {bracket} on line {} is never closed", left.opened_on);
        if left.is_open() { Err(refusal()) } else { Ok(()) }
    }

    pub(super) fn is_in_comment(&self) -> bool {
        self.is_in_comment
    }
}

/// The marks that files joined end to end, or written by DOS, leave behind are gaps too.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '"' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn first_word(text: &str) -> &str {
    text.split(|next: char| is_gap(next) || "{();#%".contains(next)).next().unwrap_or_default()
}

/// A semicolon begins a comment, but not in `f5;d6` or `f5; d6`.
fn joins_moves(before: &str, after: &str) -> bool {
    before.ends_with(|last: char| last.is_ascii_alphanumeric())
        && Move::parse_list(first_word(after.trim_start())).is_ok_and(|moves| !moves.is_empty())
}

fn scan_word(word: &str, tokens: &mut Vec<Token>) {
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
    // Two dashes are a pass; one only sets moves apart.
    let spaced =
        word[digits..].replace("--", "pass").replace(['.', ':', '-', '+', '!', '?', '…'], " ");
    match Move::parse_list(&spaced) {
        Ok(moves) => tokens.extend(moves.into_iter().map(Token::Move)),
        Err(error) => tokens.push(Token::Unknown(error.word().to_owned())),
    }
}

pub(super) fn not_a_move(word: &str, line: usize) -> String {
    format!(
        "{} on line {line} is not a move: write a square such as f5, or pass, and put comments in {{ }} or after #",
        quoted(word)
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
            Token::Unknown(word) => Some(format!("<{word}>")),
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
        ] {
            assert_eq!(moves(text), "f5 d6 pass c3", "{text}");
        }
    }

    #[test]
    fn an_unknown_word_is_quoted_from_where_it_goes_wrong() {
        assert_eq!(moves("f5 d6c3zz9 } 5f"), "f5 <zz9> <}> <f>");
    }
}
