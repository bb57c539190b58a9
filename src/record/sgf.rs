//! SGF, the Smart Game Format, in which `GM[2]` is Othello. Its first line of play is the game.
//!
//! `(;FF[4]GM[2]SZ[8]PB[Ada]PW[Ben]AB[e4][d5]AW[d4][e5]PL[B];B[e6];W[f4])`

use std::cmp::Ordering;
use std::io::{self, Write};

use encoding_rs::Encoding;

use super::Record;
use super::claim::{Claim, Reason};
use super::cursor::Cursor;
use super::date;
use super::family::Family;
use super::ggf::{NOTHING_KNOWN, not_a_property, read_komi};
use super::sketch::{Colour, Sketch};
use super::written::{FirstPosition, Variant, WrittenGame, known};
use crate::engine::{LONGEST_SIDE, Move, Piece, Square, State};
use crate::support::lines::Lines;
use crate::support::text::{one_line, quoted};

const SMALLEST_SIDE: usize = 4;
const DATE_COMMENT: &str = "Date: ";

/// What may follow a result's `+`. Each may be cut to its first letter.
const REASONS: [(&str, Reason); 3] =
    [("RESIGN", Reason::Resignation), ("TIME", Reason::Time), ("FORFEIT", Reason::Forfeit)];

/// The game being read.
struct SgfGame<'a> {
    /// The start of the variant that the user named, which lets any game of stones be read.
    given: Option<&'a State>,
    /// The width and the height, if it states them.
    size: Option<(usize, usize)>,
    /// Its `GM`, if it has one.
    kind: Option<String>,
    game: WrittenGame,
    family: Family,
    /// A name and a value each. They wait for the end, as `SZ` may follow them.
    squares: Vec<(String, String)>,
    to_move: Option<Colour>,
}

/// The encoding that a `CA` property in these bytes names.
pub(super) fn encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[bytes.windows(3).position(|it| it == b"CA[")? + 3..];
    let label = value.split(|&byte| byte == b']').next()?;
    // A label that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(label).map(Encoding::output_encoding)
}

pub(super) fn read(
    cursor: &mut Cursor,
    lines: &mut Lines<'_>,
    given: Option<&State>,
) -> io::Result<Option<WrittenGame>> {
    if !cursor.find_game(lines)? {
        return Ok(None);
    }
    let (game, family) = (WrittenGame::at_line(lines.number()), Family::OTHELLO);
    let (size, kind, squares, to_move) = Default::default();
    let mut open = SgfGame { given, size, kind, game, family, squares, to_move };
    let ended = match open.read_tree(cursor, lines)? {
        true => open.place_squares(),
        false => Err("the game is cut short: it has no closing )".to_owned()),
    };
    open.game.attempt(|_| ended);
    Ok(Some(WrittenGame { variant: Variant::Family(open.family), ..open.game }))
}

impl SgfGame<'_> {
    /// Whether the game was closed, before the next began or the file ended.
    fn read_tree(&mut self, cursor: &mut Cursor, lines: &mut Lines<'_>) -> io::Result<bool> {
        let (mut depth, mut is_main_line, mut name) = (1_usize, true, String::new());
        while let Some((text, mark)) = cursor.until(lines, &['[', '(', ')', ';'])? {
            let text = text.trim();
            if text.contains(|stray: char| mark != '[' || !stray.is_ascii_alphabetic()) {
                self.game.fail(not_a_property(text));
            }
            if mark != '[' || !text.is_empty() {
                name = short_name(text);
            }
            match mark {
                '(' => depth += 1,
                ')' if depth == 1 => return Ok(true),
                ')' => (depth, is_main_line) = (depth - 1, false),
                '[' => {
                    let Some(value) = read_value(cursor, lines)? else { break };
                    if depth > 1 && ["GM", "FF"].contains(&name.as_str()) {
                        self.game.fail("it has no closing ) before the next game".to_owned());
                    } else if is_main_line && let Err(cause) = self.set(&name, value.trim()) {
                        self.game.fail(cause);
                    }
                }
                _ => {}
            }
        }
        Ok(false)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let refusal = |wanted: &str| format!("{name} is {}, not {wanted}", quoted(value));
        let (game, text) = (&mut self.game, known(value.to_owned()));
        match name {
            "" => return Err(not_a_property(&format!("[{value}]"))),
            "BO" => return Err("it is GGF: end the file's name in .ggf".to_owned()),
            "GM" if value == "2" || self.given.is_some() => self.kind = Some(value.to_owned()),
            "GM" => return Err(refusal("2, which is Othello: name its rules with --variant")),
            "SZ" => {
                let fits = |&(width, height): &(usize, usize)| {
                    self.given.is_some() || width == height && width >= SMALLEST_SIDE
                };
                let size = read_size(value).filter(fits);
                self.size = Some(size.ok_or_else(|| refusal("a square board's side, 4 to 26"))?);
            }
            "KM" if value.is_empty() => {}
            "KM" => {
                self.family.komi = read_komi(value).ok_or_else(|| refusal("a komi such as 2.5"))?
            }
            "PL" => {
                let colour = value.chars().next().and_then(Colour::from_sign);
                let colour = colour.ok_or_else(|| refusal("B or W"))?;
                // After a move, the rules say whose turn it is.
                if !self.squares.last().is_some_and(|(name, _)| is_move(name)) {
                    self.to_move = Some(colour);
                }
            }
            "PB" => game.name_player(0, text),
            "PW" => game.name_player(1, text),
            "EV" => game.tags.event = text,
            "PC" => game.tags.site = text,
            "DT" => game.tags.date = text,
            "GC" if game.tags.date.is_empty() => {
                game.tags.date = value.strip_prefix(DATE_COMMENT).unwrap_or_default().to_owned();
            }
            "RE" => game.claim = read_result(value),
            "B" | "W" | "AB" | "AW" | "AE" => {
                self.squares.push((name.to_owned(), value.to_lowercase()))
            }
            _ => {}
        }
        Ok(())
    }

    fn board_size(&self, given: Option<&State>) -> Result<(usize, usize), String> {
        let Some(rules) = given.map(State::rules) else {
            return Ok(self.size.unwrap_or((self.family.board, self.family.board)));
        };
        let (width, height) = (rules.width(), rules.height());
        match self.size.filter(|&size| size != (width, height)) {
            Some((across, down)) => Err(format!(
                "its board is {across}x{down}, but that of {} is {width}x{height}: add --set \
                 board.width={across} --set board.height={down}",
                rules.name()
            )),
            None => Ok((width, height)),
        }
    }

    fn place_squares(&mut self) -> Result<(), String> {
        let given = self.given.filter(|_| self.kind.as_deref() != Some("2"));
        let size = self.board_size(given)?;
        self.family.board = size.0;
        let first_move = self.squares.iter().position(|(name, _)| is_move(name));
        let (setup, moves) = self.squares.split_at(first_move.unwrap_or(self.squares.len()));
        if self.squares.is_empty() && self.kind.is_none() {
            return Err(NOTHING_KNOWN.to_owned());
        }
        for (name, value) in moves.iter().filter(|(_, value)| value != "resign") {
            if !is_move(name) {
                return Err(format!("{name} changes the board after a move, which no game can"));
            }
            let refusal = || format!("{name} is {}, not a move such as f5 or fe", quoted(value));
            self.game.moves.push(read_move(value, size).ok_or_else(refusal)?);
            self.game.movers.push(if name == "B" { Colour::Black } else { Colour::White });
        }
        let to_move = self.to_move.or(self.game.movers.first().copied()).unwrap_or(Colour::Black);
        let is_due = |start: &State| start.due() == to_move.seat(start.rules());
        let is_named = self.to_move.is_some() || !self.game.movers.is_empty();
        if !setup.is_empty() || is_named && !given.map_or(to_move == Colour::Black, is_due) {
            let cells = set_up(setup, size, given)?;
            self.game.position = Some(FirstPosition::Drawn(Sketch { cells, to_move }));
        }
        Ok(())
    }
}

fn is_move(name: &str) -> bool {
    name == "B" || name == "W"
}

/// Before version 4, `AddBlack` is `AB`.
fn short_name(text: &str) -> String {
    let capitals: String = text.matches(char::is_uppercase).collect();
    if capitals.is_empty() { text.to_uppercase() } else { capitals }
}

fn read_value(cursor: &mut Cursor, lines: &mut Lines<'_>) -> io::Result<Option<String>> {
    let mut value = String::new();
    while let Some((text, mark)) = cursor.until(lines, &[']', '\\'])? {
        value += &text;
        if mark == ']' {
            return Ok(Some(
                value.replace(|it: char| it.is_ascii_whitespace() || it == '\u{b}', " "),
            ));
        }
        // A backslash at the end of a line joins it to the next.
        match cursor.take() {
            Some(escaped) => value.push(escaped),
            None => _ = cursor.next_line(lines)?,
        }
    }
    Ok(None)
}

fn read_size(value: &str) -> Option<(usize, usize)> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    let side = |text: &str| text.trim().parse().ok().filter(|it| (2..=LONGEST_SIDE).contains(it));
    side(width).zip(side(height))
}

fn is_within(square: Square, (width, height): (usize, usize)) -> bool {
    square.column() < width && square.row() < height
}

/// `e6`, or the same square as `ef`.
fn read_square(value: &str) -> Option<Square> {
    match *value.as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Square::new((column - b'a').into(), (row - b'a').into())
        }
        _ => value.parse().ok(),
    }
}

fn read_move(value: &str, size: (usize, usize)) -> Option<Move> {
    if ["swap", "swap-sides"].contains(&value) {
        return Some(Move::Swap);
    }
    let square = read_square(value);
    let is_on_board = square.is_some_and(|it| is_within(it, size));
    let is_pass = !is_on_board && ["", "tt", "pa", "pass", "--"].contains(&value);
    if is_pass { Some(Move::Pass) } else { square.map(Move::Place) }
}

/// The places of d4, e4, d5 and e5, or their like, in reading order.
fn centre(side: usize) -> [usize; 4] {
    let first = (side / 2 - 1) * (side + 1);
    [first, first + 1, first + side, first + side + 1]
}

/// A setup adds to a named variant's `start`, or if it says nothing of the centre to Othello's.
fn set_up(
    setup: &[(String, String)],
    size: (usize, usize),
    start: Option<&State>,
) -> Result<Vec<Option<Colour>>, String> {
    let (side, height) = size;
    let mut given: Vec<Option<Option<Colour>>> = vec![None; side * height];
    for (name, value) in setup.iter().filter(|(_, value)| !value.is_empty()) {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let corner = |text| read_square(text).filter(|&it| is_within(it, size));
        let (Some(from), Some(to)) = (corner(from), corner(to)) else {
            return Err(format!("{name} has {}, which is no square of the board", quoted(value)));
        };
        let span = |one: usize, other: usize| one.min(other)..=one.max(other);
        let colour = name.chars().last().and_then(Colour::from_sign);
        for row in span(from.row(), to.row()) {
            given[row * side..][span(from.column(), to.column())].fill(Some(colour));
        }
    }
    if let Some(start) = start {
        for (cell, square) in given.iter_mut().zip(Square::all(side, height)) {
            if let Piece::Disc(seat) = start.piece(square) {
                cell.get_or_insert(Some(Colour::of(seat, start.rules())));
            }
        }
    } else if side == height && centre(side).iter().all(|&at| given[at].is_none()) {
        let usual = [Colour::White, Colour::Black, Colour::Black, Colour::White];
        centre(side).into_iter().zip(usual).for_each(|(at, it)| given[at] = Some(Some(it)));
    }
    Ok(given.into_iter().map(Option::flatten).collect())
}

/// `B+4`, `W+R` for a resignation, or `0`.
fn read_result(value: &str) -> Option<Claim> {
    let value = value.to_uppercase();
    let (verdict, margin) = match value.split_once('+') {
        Some(("B", margin)) => (Ordering::Greater, margin),
        Some(("W", margin)) => (Ordering::Less, margin),
        _ if value == "0" || value == "DRAW" => (Ordering::Equal, ""),
        _ => return None,
    };
    let is_meant =
        |word: &str| !margin.is_empty() && (word.starts_with(margin) || margin.starts_with(word));
    if let Some(&(_, reason)) = REASONS.iter().find(|(word, _)| is_meant(word)) {
        return Some(Claim::Awarded(verdict, reason));
    }
    let margin = margin.parse().ok().filter(|margin: &f64| margin.is_finite());
    Some(
        margin
            .map_or(Claim::Verdict(verdict), |it| Claim::Lead(it * f64::from(verdict as i8), None)),
    )
}

fn result(claim: Claim) -> String {
    let winner = match claim.verdict() {
        Ordering::Greater => 'B',
        Ordering::Less => 'W',
        Ordering::Equal => return "0".to_owned(),
    };
    match (REASONS.iter().find(|it| Some(it.1) == claim.reason()), claim.lead()) {
        (Some((word, _)), _) => format!("{winner}+{}", &word[..1]),
        (_, Some(lead)) => format!("{winner}+{}", lead.abs()),
        (_, None) => format!("{winner}+"),
    }
}

/// Squares are a letter and a number, and passes are left out, since Edax reads nothing else.
pub(super) fn write(out: &mut dyn Write, record: &Record, family: Family) -> io::Result<()> {
    let (tags, rules) = (&record.tags, record.start.rules());
    write!(out, "(;FF[4]GM[2]CA[UTF-8]SZ[{}]", family.board)?;
    let [black, white] = [0, 1].map(|index| record.player(index).unwrap_or_default());
    let date = date::for_sgf(&tags.date).unwrap_or_default();
    // A date that `DT` may not hold is kept as a comment on the game.
    let is_odd = date.is_empty() && !tags.date.is_empty();
    let comment = if is_odd { format!("{DATE_COMMENT}{}", tags.date) } else { String::new() };
    let komi = if family.komi.halves() == 0 { String::new() } else { family.komi.to_string() };
    let result = record.overruling_claim().or(Claim::of(&record.end)).map(result);
    let names = ["EV", "PC", "DT", "GC", "PB", "PW", "KM", "RE"];
    let texts = [
        &*tags.event,
        &tags.site,
        &date,
        &comment,
        black,
        white,
        &komi,
        &result.unwrap_or_default(),
    ];
    for (name, text) in names.into_iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
        write!(out, "{name}[{}]", one_line(text).replace('\\', "\\\\").replace(']', "\\]"))?;
    }
    write_setup(out, &Sketch::of(&record.start), family.board)?;
    for (ply, number) in record.plies.iter().zip(1..) {
        let mover = ['B', 'W'][Colour::of(ply.seat, rules) as usize];
        match ply.played {
            Move::Pass if number < record.plies.len() => {}
            Move::Pass => write!(out, ";{mover}[]")?,
            played => write!(out, ";{mover}[{played}]")?,
        }
    }
    writeln!(out, ")")
}

fn write_setup(out: &mut dyn Write, picture: &Sketch, side: usize) -> io::Result<()> {
    for (name, cell) in [("AB", Some(Colour::Black)), ("AW", Some(Colour::White)), ("AE", None)] {
        let is_listed =
            |at| picture.cells[at] == cell && (cell.is_some() || centre(side).contains(&at));
        let listed = Square::all(side, side).enumerate().filter(|&(at, _)| is_listed(at));
        let values: String = listed.map(|(_, square)| format!("[{square}]")).collect();
        if !values.is_empty() {
            write!(out, "{name}{values}")?;
        }
    }
    writeln!(out, "PL[{}]", ['B', 'W'][picture.to_move as usize])
}
