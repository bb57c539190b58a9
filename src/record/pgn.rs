//! Othello PGN: chess's tag pairs and numbered moves, with Black first in the result.

use std::io::{self, Write};

use super::Record;
use super::claim::Claim;
use super::movetext::{Scanner, Token, not_a_move};
use super::pgn_setup::{self, Setup};
use super::written::{Position, Variant, Written};
use crate::engine::{Move, Ply};
use crate::support::lines::Lines;
use crate::support::text::{printable, quoted};

/// The tags that name the players, in the order of the seats.
const PLAYER_TAGS: [&str; 4] = ["Black", "White", "Third", "Fourth"];
const ROUNDS_A_LINE: usize = 6;

/// The game being read.
#[derive(Default)]
struct Open {
    game: Written,
    has_event: bool,
    has_tags: bool,
    has_moves: bool,
    is_ended: bool,
}

pub(super) fn read(lines: &mut Lines<'_>) -> io::Result<Option<Written>> {
    let (mut open, mut scanner) = (Open::default(), Scanner::default());
    while let Some(line) = lines.next_line()? {
        let text = line.trim_start_matches('\u{feff}').trim();
        // A comment may hold a line such as `[%clk 1:00]`; one left open must not eat every game.
        let is_tag = text.starts_with(if scanner.is_in_comment() { "[Event \"" } else { "[" });
        let is_own = if is_tag {
            open.add_tags(text, lines.number())
        } else if text.starts_with('%') && !scanner.is_in_comment() {
            open.game.attempt(|game| pgn_setup::read_escape(text, game));
            true
        } else {
            open.add_moves(scanner.scan(text, lines.number()), lines.number())
        };
        if !is_own {
            lines.put_back(line);
            break;
        }
    }
    open.game.attempt(|_| scanner.finish());
    Ok((open.has_tags || open.has_moves || open.game.fault.is_some()).then_some(open.game))
}

impl Open {
    /// Takes a line that begins with a tag, unless it belongs to the next game.
    fn add_tags(&mut self, mut text: &str, line: usize) -> bool {
        if self.has_moves || (self.has_event && text.starts_with("[Event ")) {
            return false;
        }
        if !std::mem::replace(&mut self.has_tags, true) {
            // Words before the first tag are a title.
            (self.game.line, self.game.fault) = (Some(line), None);
        }
        while text.starts_with('[') {
            let Some((name, value, rest)) = split_tag(text) else {
                let form = "[Black \"name\"]";
                self.game
                    .fail(format!("{} on line {line} is not a tag such as {form}", quoted(text)));
                return true;
            };
            self.has_event |= name == "event";
            self.game.attempt(|game| set_tag(game, &name, value));
            text = rest.trim_start();
        }
        self.add_moves(Scanner::default().scan(text, line), line)
    }

    /// Takes a line of moves, unless it belongs to the next game.
    fn add_moves(&mut self, tokens: Vec<Token>, line: usize) -> bool {
        if self.is_ended && !tokens.is_empty() {
            return false;
        }
        for token in tokens {
            self.game.line.get_or_insert(line);
            match token {
                Token::Number(_) => {}
                Token::Move(played) => {
                    self.has_moves = true;
                    self.game.moves.push(played);
                }
                Token::End(claim) => {
                    (self.has_moves, self.is_ended) = (true, true);
                    self.game.claim = self.game.claim.or(claim);
                }
                Token::Unknown(word) => {
                    self.has_moves |= self.has_tags;
                    self.game.fail(not_a_move(&word, line));
                }
            }
        }
        true
    }
}

/// The name in lower case, the value, and what follows the tag.
fn split_tag(text: &str) -> Option<(String, String, &str)> {
    let (name, quoted) = text.strip_prefix('[')?.split_once(['"', '“'])?;
    let mut value = String::new();
    let mut characters = quoted.chars();
    loop {
        let next = characters.next()?;
        let ahead = characters.as_str();
        match next {
            '\\' if ahead.starts_with(['"', '\\']) => value.extend(characters.next()),
            // Not every program escapes a quote in a name, so only one before `]` ends the value.
            '"' | '”' if ahead.trim_start().starts_with(']') => {
                return Some((name.trim().to_lowercase(), value, &ahead.trim_start()[1..]));
            }
            other => value.push(other),
        }
    }
}

fn set_tag(game: &mut Written, name: &str, value: String) -> Result<(), String> {
    let value = value.trim().to_owned();
    if value.chars().all(|unknown| "?.".contains(unknown)) {
        return Ok(());
    }
    match name {
        "event" => game.tags.event = value,
        "site" => game.tags.site = value,
        "date" => game.tags.date = value,
        "result" => game.claim = Claim::parse(&value),
        "fen" => game.position = Some(Position::Drawn(pgn_setup::read_fen(&value)?)),
        "variant" if !matches!(game.variant, Variant::Spelled(_)) => {
            let is_usual = value.eq_ignore_ascii_case("standard");
            game.variant = if is_usual { Variant::default() } else { Variant::Named(value) };
        }
        _ => {
            if let Some(index) = PLAYER_TAGS.iter().position(|tag| tag.eq_ignore_ascii_case(name)) {
                game.name_player(index, value);
            }
        }
    }
    Ok(())
}

pub(super) fn write(out: &mut dyn Write, record: &Record, setup: Setup) -> io::Result<()> {
    let (tags, rules) = (&record.tags, record.start.rules());
    let result = result(record, setup).map_or("*".to_owned(), |claim| claim.to_string());
    write_tag(out, "Event", &tags.event)?;
    write_tag(out, "Site", &tags.site)?;
    write_tag(out, "Date", if tags.date.is_empty() { "????.??.??" } else { &tags.date })?;
    write_tag(out, "Round", "")?;
    for (index, tag) in PLAYER_TAGS.iter().enumerate().take(rules.seats().len()) {
        write_tag(out, tag, record.player(index).unwrap_or_default())?;
    }
    write_tag(out, "Result", &result)?;
    match setup {
        Setup::Usual => {}
        Setup::Fen => {
            write_tag(out, "SetUp", "1")?;
            write_tag(out, "FEN", &pgn_setup::fen(&record.start))?;
        }
        Setup::Spelled => {
            write_tag(out, "Variant", rules.name())?;
            pgn_setup::write_escapes(out, &record.start)?;
        }
    }
    writeln!(out, "\n{}\n", movetext(record, setup, &result))
}

fn write_tag(out: &mut dyn Write, name: &str, value: &str) -> io::Result<()> {
    let escaped = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
    writeln!(out, "[{name} \"{}\"]", if value.is_empty() { "?" } else { &escaped })
}

/// Othello's results are scores. A variant's scores may be halves or negative, so it gets `1-0`.
fn result(record: &Record, setup: Setup) -> Option<Claim> {
    let end = &record.end;
    match record.overruling_claim() {
        Some(stated @ Claim::Score(..)) => Some(stated),
        None if end.is_over() && setup != Setup::Spelled => {
            let score = |index: usize| (end.score(end.rules().seats()[index]).halves() / 2) as u16;
            Some(Claim::Score(score(0), score(1)))
        }
        stated => Some(Claim::Verdict(stated.or(Claim::of(end))?.verdict())),
    }
}

/// Each move with its comment. Othello's passes are left out, as in the published files: Edax
/// misreads a game that has one.
fn written_moves(record: &Record, setup: Setup) -> Vec<String> {
    let mut comments = record.comments.iter().map(|it| printable(it).replace('}', ")"));
    let written = |(ply, number): (&Ply, usize)| match ply.played {
        Move::Pass if setup != Setup::Spelled && number < record.plies.len() => None,
        Move::Pass => Some(Move::Pass.to_string()),
        played => Some(match comments.next().filter(|comment| !comment.is_empty()) {
            Some(comment) => format!("{played} {{{comment}}}"),
            None => played.to_string(),
        }),
    };
    record.plies.iter().zip(1..).filter_map(written).collect()
}

fn movetext(record: &Record, setup: Setup, result: &str) -> String {
    let moves = written_moves(record, setup);
    let rounds = moves.chunks(record.start.rules().settings().turn.order.len());
    let rounds = rounds.zip(1_u32..).map(|(moves, n)| format!("{n}. {}", moves.join(" ")));
    let parts: Vec<String> = rounds.chain([result.to_owned()]).collect();
    let per_line = if record.comments.is_empty() { ROUNDS_A_LINE } else { 1 };
    let lines: Vec<String> = parts.chunks(per_line).map(|line| line.join(" ")).collect();
    lines.join("\n")
}
