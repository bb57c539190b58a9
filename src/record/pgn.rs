//! Othello PGN: chess's tag pairs and numbered moves, with Black first in the result.

use std::io::{self, Write};

use super::claim::Claim;
use super::date::Date;
use super::drops::{self, WrittenMove};
use super::fen::{self, Fen};
use super::movetext::{Scanner, Token, not_a_move};
use super::pgn_setup::{self, Setup};
use super::written::{WrittenGame, known};
use super::{Record, read_moves};
use crate::engine::{Move, State};
use crate::support::lines::Lines;
use crate::support::text::{one_line, printable, quoted};

/// The tags that name the players, in the order of the seats.
const PLAYER_TAGS: [&str; 4] = ["Black", "White", "Third", "Fourth"];
const ROUNDS_A_LINE: usize = 6;

type FindStart<'a> = dyn FnMut(&WrittenGame) -> Option<State> + 'a;

/// The game being read.
#[derive(Default)]
struct PgnGame<'a> {
    game: WrittenGame,
    /// Asked when the moves come, by when the tags have said where the game starts.
    find_start: Option<&'a mut FindStart<'a>>,
    start: Option<State>,
    moves: Vec<WrittenMove>,
    scanner: Scanner,
    has_event: bool,
    has_tags: bool,
    has_moves: bool,
    is_ended: bool,
    /// It has the marks of a chess program, whose White moves first and is first in the result.
    is_white_first: bool,
    /// What stands where moves might, and is why a game with none is not just an empty one.
    unread: Option<String>,
    has_number: bool,
}

pub(super) fn read<'a>(
    lines: &mut Lines<'_>,
    find_start: &'a mut FindStart<'a>,
) -> io::Result<Option<WrittenGame>> {
    let (scanner, find_start) = (Scanner::for_pgn(), Some(find_start));
    let mut open = PgnGame { scanner, find_start, ..PgnGame::default() };
    while let Some(line) = lines.next_line()? {
        let text = line.trim_start_matches('\u{feff}').trim();
        let is_own = if open.scanner.is_in_comment() {
            // A comment may hold a line such as `[%clk 1:00]`; one left open must not eat games.
            let is_tag = begins_tag(text) && split_tag(text).is_some() && !text.contains('}');
            !is_tag && open.add_moves(text, lines.number())
        } else if begins_tag(text) {
            open.add_tags(text, lines.number())
        } else if text.starts_with('%') {
            open.game.attempt(|game| pgn_setup::read_escape(text, game));
            true
        } else {
            open.add_moves(text, lines.number())
        };
        if !is_own {
            lines.put_back(vec![line]);
            break;
        }
    }
    Ok(open.finish())
}

/// Whether a line begins as a tag does, and not as a list of moves in brackets.
pub(super) fn begins_tag(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('[').map(str::trim_start) else { return false };
    let name = rest.split(|next: char| !next.is_alphanumeric()).next().unwrap_or_default();
    name.starts_with(char::is_alphabetic) && Move::parse_list(name).is_err()
}

impl PgnGame<'_> {
    /// Takes a line that begins with a tag, unless it belongs to the next game.
    fn add_tags(&mut self, mut text: &str, line: usize) -> bool {
        if self.has_moves || (self.has_event && text.starts_with("[Event ")) {
            return false;
        }
        if !std::mem::replace(&mut self.has_tags, true) {
            // Words before the first tag are a title.
            (self.game.line, self.game.fault) = (Some(line), None);
            (self.unread, self.has_number) = (None, false);
        }
        while begins_tag(text) {
            let Some((name, value, rest)) = split_tag(text) else {
                let form = "[Black \"name\"]";
                self.game
                    .fail(format!("{} on line {line} is not a tag such as {form}", quoted(text)));
                return true;
            };
            if let Err(cause) = self.set_tag(&name, known(value.trim().to_owned()), line) {
                self.game.fail(cause);
            }
            text = rest.trim_start();
        }
        self.add_moves(text, line)
    }

    fn set_tag(&mut self, name: &str, value: String, line: usize) -> Result<(), String> {
        let game = &mut self.game;
        self.has_event |= name == "event";
        match name {
            _ if value.is_empty() => {}
            "event" => game.tags.event = value,
            "site" => game.tags.site = value,
            "date" => game.tags.date = value,
            "result" => game.claim = Claim::parse(&value),
            "fen" => {
                self.is_white_first |= fen::has_pocket(&value);
                game.set_fen(Fen::parse(&value)?.0);
            }
            "variant" => self.is_white_first |= pgn_setup::set_variant(game, value)?,
            _ => match PLAYER_TAGS.iter().position(|tag| tag.eq_ignore_ascii_case(name)) {
                Some(index) => game.name_player(index, value),
                None if read_moves(&value).is_ok_and(|moves| moves.len() > 1) => {
                    self.unread = Some(format!(
                        "its moves are in a tag on line {line}: put them below the tags"
                    ));
                }
                None => {}
            },
        }
        Ok(())
    }

    /// Takes a line of moves, unless it belongs to the next game.
    fn add_moves(&mut self, text: &str, line: usize) -> bool {
        if !text.is_empty() && !self.has_moves {
            self.start = (self.find_start.as_mut()).and_then(|find| find(&self.game));
            self.scanner.columns = self.start.as_ref().and_then(|it| drops::width(it.rules()));
        }
        let tokens = self.scanner.scan(text, line);
        if self.is_ended && !tokens.is_empty() {
            // The next game scans the line again, with whatever it opens.
            _ = self.scanner.finish();
            return false;
        }
        for token in tokens {
            self.game.line.get_or_insert(line);
            match token {
                Token::Number(_) if self.has_number => {
                    let cause = || format!("line {line} has numbers, but no square such as f5");
                    self.unread.get_or_insert_with(cause);
                }
                Token::Number(_) => self.has_number = true,
                // Before the game, it is a word of a title.
                Token::Move(WrittenMove::Move(Move::Swap)) if !self.has_tags && !self.has_moves => {
                }
                Token::Move(played) => {
                    self.has_moves = true;
                    self.moves.push(played);
                }
                Token::End(claim) if self.has_tags || self.has_moves => {
                    (self.has_moves, self.is_ended) = (true, true);
                    self.game.claim = self.game.claim.or(claim);
                }
                Token::End(_) | Token::Break | Token::Label => {}
                Token::Unknown(word) => {
                    self.has_moves |= self.has_tags;
                    self.game.fail(not_a_move(&word.error, line));
                }
            }
        }
        true
    }

    fn finish(mut self) -> Option<WrittenGame> {
        let game = &mut self.game;
        game.warning = self.scanner.warning.take();
        game.attempt(|_| self.scanner.finish());
        if let Some(start) = &self.start {
            game.attempt(|game| drops::resolve(start, &self.moves).map(|moves| game.moves = moves));
        }
        if let Some(cause) = self.unread.filter(|_| self.moves.is_empty()) {
            game.fail(cause);
        }
        if self.is_white_first {
            game.claim = game.claim.map(Claim::reversed);
            pgn_setup::mend_passes(&mut game.moves);
        }
        (self.has_tags || self.has_moves || game.fault.is_some()).then_some(self.game)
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

pub(super) fn write(out: &mut dyn Write, record: &Record, setup: Setup) -> io::Result<()> {
    let (tags, rules) = (&record.tags, record.start.rules());
    let result = result(record, setup).map_or("*".to_owned(), |claim| claim.to_string());
    write_tag(out, "Event", &tags.event)?;
    write_tag(out, "Site", &tags.site)?;
    let date = Date::parse(&tags.date).and_then(Date::for_pgn).unwrap_or_else(|| tags.date.clone());
    write_tag(out, "Date", if date.is_empty() { "????.??.??" } else { &date })?;
    write_tag(out, "Round", "")?;
    for (index, tag) in PLAYER_TAGS.iter().enumerate().take(rules.seats().len()) {
        write_tag(out, tag, record.player(index).unwrap_or_default())?;
    }
    write_tag(out, "Result", &result)?;
    match setup {
        Setup::Usual => {}
        Setup::Fen => {
            write_tag(out, "SetUp", "1")?;
            write_tag(out, "FEN", &fen::write(&record.start))?;
        }
        Setup::Spelled => {
            write_tag(out, "Variant", rules.name())?;
            pgn_setup::write_escapes(out, record)?;
        }
    }
    writeln!(out, "\n{}\n", movetext(record, setup, &result))
}

fn write_tag(out: &mut dyn Write, name: &str, value: &str) -> io::Result<()> {
    let escaped = one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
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
    let mut comments =
        record.comments.iter().map(|it| printable(it).replace('{', "(").replace('}', ")"));
    let mut moves: Vec<String> = Vec::new();
    for (ply, number) in record.plies.iter().zip(1..) {
        match (ply.played, moves.last_mut()) {
            (Move::Pass, _) if setup != Setup::Spelled && number < record.plies.len() => {}
            // A swap is no turn, so it shares the number of the turn that it answers.
            (Move::Swap, Some(answered)) => answered.push_str(" swap"),
            (Move::Pass | Move::Swap, _) => moves.push(ply.played.to_string()),
            (played, _) => moves.push(match comments.next().filter(|it| !it.is_empty()) {
                Some(comment) => format!("{played} {{{comment}}}"),
                None => played.to_string(),
            }),
        }
    }
    moves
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
