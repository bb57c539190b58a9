//! GGF, the Generic Game Server's format: properties between `(;` and `;)`.
//!
//! `(;GM[Othello]PB[Ada]PW[Ben]TY[8]RE[+2.000]BO[8 -------- ... *]B[F5//1.5]W[D6];)`

use std::io::{self, Write};

use super::Record;
use super::claim::{Claim, Reason};
use super::cursor::Cursor;
use super::family::Family;
use super::movetext::in_capitals;
use super::sketch::{Colour, Sketch};
use super::written::{FirstPosition, Variant, WrittenGame, known};
use crate::engine::{LONGEST_SIDE, Points};
use crate::support::lines::Lines;
use crate::support::text::{one_line, quoted};

/// What Edax gives as the lead of an unfinished game.
const NO_LEAD: f64 = -127.0;

/// What may follow a result, after a colon.
const REASONS: [(char, Reason); 3] =
    [('r', Reason::Resignation), ('t', Reason::Time), ('s', Reason::Agreement)];

pub(super) fn read(cursor: &mut Cursor, lines: &mut Lines<'_>) -> io::Result<Option<WrittenGame>> {
    if !cursor.find_game(lines)? {
        return Ok(None);
    }
    let (mut game, mut family) = (WrittenGame::at_line(lines.number()), Family::OTHELLO);
    if !read_properties(cursor, lines, &mut game, &mut family)? {
        game.fail("the game is cut short: it has no closing ;)".to_owned());
    }
    if family.board == Family::OTHELLO.board {
        game.claim.take_if(|claim| *claim == Claim::Lead(NO_LEAD, None));
    }
    game.variant = Variant::Family(family);
    Ok(Some(game))
}

/// Whether the game was closed, before the next began or the file ended.
fn read_properties(
    cursor: &mut Cursor,
    lines: &mut Lines<'_>,
    game: &mut WrittenGame,
    family: &mut Family,
) -> io::Result<bool> {
    let mut is_understood = false;
    loop {
        let Some((text, mark)) = cursor.until(lines, &['[', ')', '('])? else { return Ok(false) };
        if mark == '(' {
            cursor.put_back_mark();
            return Ok(false);
        }
        let name = text.trim_matches(|c: char| !c.is_alphanumeric());
        if name.contains(|stray: char| mark == ')' || !stray.is_alphanumeric()) {
            game.fail(not_a_property(name));
        }
        if mark == ')' {
            game.attempt(|_| is_understood.then_some(()).ok_or(NOTHING_KNOWN.to_owned()));
            return Ok(true);
        }
        let Some((value, _)) = cursor.until(lines, &[']'])? else { return Ok(false) };
        let name = name.to_uppercase();
        is_understood |= ["GM", "TY", "BO", "B", "W"].contains(&name.as_str());
        game.attempt(|game| set_property(game, family, &name, value.trim()));
    }
}

pub(super) const NOTHING_KNOWN: &str = "it names no game, and has no board and no move";

pub(super) fn not_a_property(text: &str) -> String {
    format!("{} is not a property such as B[f5]", quoted(text))
}

fn set_property(
    game: &mut WrittenGame,
    family: &mut Family,
    name: &str,
    value: &str,
) -> Result<(), String> {
    let refusal = |wanted: &str| format!("{name} is {}, not {wanted}", quoted(value));
    match name {
        "FF" | "AB" | "AW" => return Err("it is SGF: end the file's name in .sgf".to_owned()),
        "GM" if !["othello", "reversi"].contains(&value.to_lowercase().as_str()) => {
            return Err(refusal("Othello"));
        }
        "PB" => game.name_player(0, value.to_owned()),
        "PW" => game.name_player(1, value.to_owned()),
        "PC" => game.tags.site = known(value.to_owned()),
        "DT" => game.tags.date = known(value.to_owned()),
        "CO" | "EV" => game.tags.event = known(value.to_owned()),
        "RE" => game.claim = read_result(value),
        "KM" => family.komi = read_komi(value).ok_or_else(|| refusal("a komi such as -2.5"))?,
        "TY" => {
            family.is_anti = value.contains(['a', 'A']);
            if game.position.is_none() {
                let board = split_board(value.trim_start_matches(['s', 'S']));
                family.board = board.map_or(family.board, |(board, _)| board);
            }
        }
        "BO" => {
            let wanted = "a board that begins with its size: 4 to 26, or 88";
            let (board, squares) = split_board(value).ok_or_else(|| refusal(wanted))?;
            family.board = board;
            game.position = Some(FirstPosition::parse(squares)?);
        }
        "B" | "W" => {
            let played = value.split('/').next().unwrap_or_default().parse();
            game.moves.push(played.map_err(|_| refusal("a move such as F5 or PA"))?);
            game.movers.push(if name == "B" { Colour::Black } else { Colour::White });
        }
        _ => {}
    }
    Ok(())
}

/// The board's number, and what follows it.
pub(super) fn split_board(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let board: usize = digits.parse().ok()?;
    ((4..=LONGEST_SIDE).contains(&board) || board == Family::OCTAGON).then_some((board, rest))
}

fn read_result(value: &str) -> Option<Claim> {
    let (lead, flag) = value.split_once(':').unwrap_or((value, ""));
    let lead = lead.trim().parse().ok().filter(|lead: &f64| lead.is_finite())?;
    let reason = REASONS.iter().find(|(letter, _)| flag.to_lowercase().contains(*letter));
    Some(Claim::Lead(lead, reason.map(|it| it.1)))
}

/// The server's komi is the mean of two bids. The half next to it picks the same winner.
pub(super) fn read_komi(value: &str) -> Option<Points> {
    let komi = value.parse().ok().filter(|komi: &f64| komi.abs() <= f64::from(i16::MAX))?;
    Some(Points::from_halves((komi.floor() + komi.ceil()) as i32))
}

pub(super) fn write(out: &mut dyn Write, record: &Record, family: Family) -> io::Result<()> {
    let (tags, rules) = (&record.tags, record.start.rules());
    write!(out, "(;GM[Othello]")?;
    let [black, white] = [0, 1].map(|index| record.player(index).unwrap_or_default());
    let texts = [
        ("PC", &*tags.site),
        ("CO", &tags.event),
        ("DT", &tags.date),
        ("PB", black),
        ("PW", white),
    ];
    for (name, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        // GGF has no escapes.
        write!(out, "{name}[{}]", one_line(text).replace('[', "(").replace(']', ")"))?;
    }
    let (board, anti) = (family.board, if family.is_anti { "a" } else { "" });
    match family.komi.halves() {
        0 => write!(out, "TY[{board}{anti}]")?,
        _ => write!(out, "TY[{board}k{anti}]KM[{:.3}]", family.komi)?,
    }
    let claim = record.overruling_claim().or(Claim::of(&record.end));
    let flag = REASONS.iter().find(|it| Some(it.1) == claim.and_then(Claim::reason));
    // The server gives the whole board for a game that is given up.
    let all = rules.width() * rules.height() - rules.settings().board.unplayable.len();
    let awarded = flag.and(claim).map(|it| all as f64 * f64::from(it.verdict() as i8));
    match (flag, claim.and_then(Claim::lead).or(awarded)) {
        (Some((flag, _)), Some(lead)) => write!(out, "RE[{lead:+.3}:{flag}]")?,
        (_, Some(lead)) => write!(out, "RE[{lead:+.3}]")?,
        (_, None) => write!(out, "RE[?]")?,
    }
    let group = if board == Family::OCTAGON { usize::MAX } else { board };
    write!(out, "BO[{board} {}]", Sketch::of(&record.start).write('*', group))?;
    for ply in &record.plies {
        write!(
            out,
            "{}[{}]",
            ['B', 'W'][Colour::of(ply.seat, rules) as usize],
            in_capitals(ply.played)
        )?;
    }
    writeln!(out, ";)")
}
