//! Moves as people write them down, among numbers, comments and a result.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the commands read records"))]

use super::claim::Claim;
use super::drops::{self, WrittenMove};
use crate::engine::{Move, NotationError, Rules};
use crate::support::text::quoted;

#[derive(Clone, PartialEq, Debug)]
pub(super) enum Token {
    Number(u32),
    Move(WrittenMove),
    /// A number beside a run of columns, such as its value.
    Label,
    /// A result, or PGN's `*` for none.
    End(Option<Claim>),
    /// What sets a list's columns apart, such as a comma or a tab. PGN has none.
    Break,
    Unknown(StrayWord),
}

impl Token {
    pub(super) fn stray(&self) -> Option<&StrayWord> {
        if let Token::Unknown(word) = self { Some(word) } else { None }
    }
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
    /// The width of a board with gravity, whose columns are moves.
    pub(super) columns: Option<usize>,
    /// A line may have a label beside its moves.
    has_labels: bool,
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
        let (ignores_swap, columns) = (!rules.settings().turn.swap, drops::width(rules));
        Scanner { ignores_swap, columns, has_labels: true, ..Scanner::default() }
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
                    let (word, after) = rest.split_at(used);
                    if self.columns.is_some() && !after.starts_with(')') {
                        has_moves |= self.scan_drops(word, &mut tokens);
                    } else {
                        scan_word(word, self.ignores_swap, &mut tokens);
                    }
                    has_moves |= matches!(tokens.last(), Some(Token::Move(_)));
                }
            }
            rest = &rest[used..];
        }
        match self.columns {
            Some(width) => with_columns(tokens, width, self.has_labels),
            None => tokens,
        }
    }

    /// [`scan_word`], but what may be columns is left unknown until the whole line is seen. Says
    /// whether there was any such.
    fn scan_drops(&self, word: &str, tokens: &mut Vec<Token>) -> bool {
        let (number, rest) = word.rsplit_once('.').unwrap_or(("", word));
        let parts: Vec<&str> = rest.trim_end_matches(['!', '?']).split('-').collect();
        let is_column = |part: &&str| drops::columns(part, self.columns.unwrap_or(0)).is_some();
        let is_alone = number.is_empty() && parts.len() == 1 && is_number(rest) && rest != "0000";
        let is_numbered = number.is_empty() || is_number(number.trim_end_matches('.'));
        let are_columns = is_numbered && parts.iter().all(|it| !it.is_empty() && is_column(it));
        if is_evaluation(word) {
            tokens.push(Token::Label);
        } else if (is_alone || are_columns) && !is_score(word) && Move::parse_list(rest).is_err() {
            tokens.extend(number.trim_end_matches('.').parse().ok().map(Token::Number));
            let stray =
                |text: &str| StrayWord { text: text.into(), error: NotationError::new(text) };
            tokens.extend(parts.into_iter().map(stray).map(Token::Unknown));
            return true;
        } else {
            scan_word(word, self.ignores_swap, tokens);
        }
        false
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

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_score(word: &str) -> bool {
    word == "*" || Claim::parse(word).is_some()
}

fn is_evaluation(word: &str) -> bool {
    word.starts_with(['+', '-']) && word.parse::<f64>().is_ok()
}

/// Decides which of a line's bare numbers and runs of letters are columns.
fn with_columns(tokens: Vec<Token>, width: usize, has_labels: bool) -> Vec<Token> {
    let words = || tokens.iter().filter_map(Token::stray).map(|word| word.text.as_str());
    let is_square = |it: &Token| matches!(it, Token::Move(WrittenMove::Move(Move::Place(_))));
    let has_squares = tokens.iter().any(is_square);
    // Beside squares or single letters, a longer word is a label.
    let has_letters = words().any(|word| word.len() == 1 && !is_number(word));
    let numbers: Vec<&str> = words().filter(|word| is_number(word)).collect();
    let longest = numbers.iter().map(|number| number.len()).max().unwrap_or(0);
    let is_one_run = longest > 2 || longest == 2 && width < 10;
    let is_one_run = is_one_run && numbers.iter().filter(|it| it.len() == longest).count() == 1;
    let counts_rounds = tokens.first().and_then(Token::stray).is_some_and(|it| it.text == "1")
        && numbers.iter().zip(1..).all(|(number, round)| number.parse() == Ok(round));
    let numbers_are_labels = (has_squares || has_letters) && (has_labels || counts_rounds);
    let read = |word: &str| match is_number(word) {
        true if numbers_are_labels => Some(vec![Token::Number(word.parse().ok()?)]),
        true if has_labels && is_one_run && word.len() < longest => Some(vec![Token::Label]),
        false if word.len() > 1 && has_labels && (has_squares || has_letters || is_one_run) => None,
        _ => {
            let columns = drops::columns(word, width)?.into_iter();
            Some(columns.map(WrittenMove::Column).map(Token::Move).collect())
        }
    };
    let settled = |token: &Token| token.stray().and_then(|word| read(&word.text));
    tokens.iter().flat_map(|token| settled(token).unwrap_or_else(|| vec![token.clone()])).collect()
}

fn scan_word(word: &str, ignores_swap: bool, tokens: &mut Vec<Token>) {
    if is_score(word) {
        return tokens.push(Token::End(Claim::parse(word)));
    }
    // This is how chess and Ataxx programs pass.
    if word == "0000" {
        return tokens.push(Token::Move(WrittenMove::Move(Move::Pass)));
    }
    let is_annotation =
        |word: &str| word.strip_prefix('$').is_some_and(|n| n.parse::<u8>().is_ok());
    if is_annotation(word) || is_evaluation(word) {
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
        Ok(moves) => tokens.extend(moves.into_iter().map(WrittenMove::Move).map(Token::Move)),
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
            Token::Move(WrittenMove::Move(played)) => Some(played.to_string()),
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
