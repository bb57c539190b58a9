//! How a PGN game says where it starts, and under which rules.
//!
//! Another Othello position goes in a `FEN` tag. Any other variant goes in lines that begin with
//! `%`, which the PGN standard keeps for a program's own data.

use std::io::{self, Write};

use super::sketch::{Colour, Sketch};
use super::written::{FirstPosition, Variant, WrittenGame};
use super::{Record, counts_text, with_counts_text};
use crate::engine::{LONGEST_SIDE, Move, Rules, Seat, State};
use crate::support::text::quoted;

const VERSION: &str = "1";
const FEN_SIDE: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Setup {
    /// Othello from its standard start.
    Usual,
    /// Othello from another position.
    Fen,
    /// The rules and the position in full.
    Spelled,
}

/// Takes in a `Variant` tag, and says whether it is Fairy-Stockfish's name for Othello.
pub(super) fn set_variant(game: &mut WrittenGame, name: String) -> Result<bool, String> {
    let start = match name.to_lowercase().as_str() {
        _ if matches!(game.variant, Variant::Spelled(_)) => return Ok(false),
        "standard" | "normal" | "from position" => return Ok(false),
        "flipello" => "8/8/8/3pP3/3Pp3/8/8/8 w",
        "flipello10" => "10/10/10/10/4pP4/4Pp4/10/10/10/10 w",
        _ => {
            game.variant = Variant::Named(name);
            return Ok(false);
        }
    };
    if game.position.is_none() {
        set_fen(game, start)?;
    }
    Ok(true)
}

/// Takes in a `FEN` tag. As in chess, the last row comes first, `p` is Black's and `P` White's.
pub(super) fn set_fen(game: &mut WrittenGame, fen: &str) -> Result<(), String> {
    let parse = || {
        let mut fields = fen.split_whitespace();
        let rows = fen_rows(fields.next()?).0.into_iter().rev().map(read_fen_row);
        let rows: Vec<Vec<Option<Colour>>> = rows.collect::<Option<_>>()?;
        let to_move = Colour::from_sign(fields.next()?.parse().ok()?)?;
        let is_square = rows.len() >= 4 && rows.iter().all(|row| row.len() == rows.len());
        is_square.then(|| (rows.len(), Sketch { cells: rows.concat(), to_move }))
    };
    let example = "8/8/8/3pP3/3Pp3/8/8/8 b";
    let refusal = || format!("the FEN {} is not a position such as {example}", quoted(fen));
    let (side, picture) = parse().ok_or_else(refusal)?;
    if let Variant::Family(family) = &mut game.variant {
        family.board = side;
    }
    game.position = Some(FirstPosition::Drawn(picture));
    Ok(())
}

/// Whether a FEN lists the discs in hand, as Fairy-Stockfish's does.
pub(super) fn has_pocket(fen: &str) -> bool {
    fen_rows(fen.split_whitespace().next().unwrap_or_default()).1
}

/// The rows, and whether a pocket follows them, in brackets or as a row too many.
fn fen_rows(board: &str) -> (Vec<&str>, bool) {
    let mut rows: Vec<&str> = board.split('[').next().unwrap_or_default().split('/').collect();
    let has_extra = read_fen_row(rows[0]).is_some_and(|row| row.len() + 1 == rows.len());
    let pocket = rows.pop_if(|last| has_extra && !last.contains(char::is_numeric));
    (rows, pocket.is_some() || board.contains('['))
}

fn read_fen_row(mut row: &str) -> Option<Vec<Option<Colour>>> {
    let mut cells: Vec<Option<Colour>> = Vec::new();
    while !row.is_empty() {
        let digits = row.bytes().take_while(u8::is_ascii_digit).count();
        let (run, rest) = row.split_at_checked(digits.max(1))?;
        match run {
            "p" => cells.push(Some(Colour::Black)),
            "P" => cells.push(Some(Colour::White)),
            _ => cells.resize(cells.len() + usize::from(run.parse::<u8>().ok()?), None),
        }
        row = (cells.len() <= LONGEST_SIDE).then_some(rest)?;
    }
    Some(cells)
}

/// Fairy-Stockfish writes a pass as a move from one of the mover's squares to itself: `d4d4`.
pub(super) fn mend_passes(moves: &mut Vec<Move>) {
    let runs = moves.chunk_by(|one, other| one == other);
    *moves =
        runs.flat_map(|run| if run.len() == 2 { &[Move::Pass] } else { run }).copied().collect();
}

pub(super) fn fen(start: &State) -> String {
    let Sketch { cells, to_move } = Sketch::of(start);
    let run = |run: &[Option<Colour>]| match run[0] {
        None => run.len().to_string(),
        Some(colour) => ["p", "P"][colour as usize].repeat(run.len()),
    };
    let row = |row: &[Option<Colour>]| row.chunk_by(|a, b| a == b).map(run).collect::<String>();
    let rows: Vec<String> = cells.chunks(FEN_SIDE).rev().map(row).collect();
    format!("{} {} - - 0 1", rows.join("/"), ['b', 'w'][to_move as usize])
}

pub(super) fn write_escapes(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let (start, rules) = (&record.start, record.start.rules());
    writeln!(out, "%flipwright {VERSION}")?;
    // The position below stands in for the starts, of which there may be thousands.
    let mut kept = rules.settings().starts[0].clone();
    kept.openings.truncate(1);
    let text = rules.with_only(kept).to_toml();
    for line in text.lines().filter(|it| !it.is_empty()) {
        writeln!(out, "%rules {line}")?;
    }
    write!(out, "%position {} {}", start.rows().join("/"), start.turn())?;
    let mut seats = (0..rules.settings().seats.len()).map(Seat::new);
    seats.try_for_each(|seat| write!(out, " {}", start.placed(seat)))?;
    writeln!(out, "{}", format!(" {}", counts_text(start)).trim_end())?;
    if rules.settings().turn.swap && record.dealt > 0 {
        writeln!(out, "%dealt {}", record.dealt)?;
    }
    Ok(())
}

/// Takes in a `%` line. Those of other programs mean nothing here.
pub(super) fn read_escape(line: &str, game: &mut WrittenGame) -> Result<(), String> {
    let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match (key, &mut game.variant) {
        ("%flipwright", _) if value.trim() != VERSION => {
            return Err(format!(
                "its rules are in form {}, which needs a newer Flipwright",
                quoted(value)
            ));
        }
        ("%flipwright", variant) => *variant = Variant::Spelled(String::new()),
        ("%rules", Variant::Spelled(text)) => text.extend([value, "\n"]),
        ("%dealt", Variant::Spelled(_)) => {
            let refusal = |_| format!("%dealt is {}, not a number of turns", quoted(value));
            game.dealt = value.trim().parse().map_err(refusal)?;
        }
        ("%position", Variant::Spelled(_)) => {
            game.position = Some(FirstPosition::Spelled(value.to_owned()))
        }
        _ => {}
    }
    Ok(())
}

/// Reads the rows, the place in the turn order, how much of its supply each seat has used, and any
/// other counts.
pub(super) fn read_position(text: &str, rules: &Rules) -> Result<State, String> {
    let parse = || {
        let mut fields = text.split_whitespace();
        let rows: Vec<&str> = fields.next()?.split('/').collect();
        let (counts, numbers): (Vec<&str>, Vec<&str>) = fields.partition(|it| it.contains('='));
        let numbers: Vec<usize> =
            numbers.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let (&turn, placed) = numbers.split_first()?;
        let is_rectangular = rows.iter().all(|row| row.len() == rules.width());
        let discs = State::from_letters(rules, &rows.concat(), turn, placed).ok()?;
        with_counts_text(&discs, &counts.join(" ")).filter(|_| is_rectangular)
    };
    parse().ok_or_else(|| format!("its %position line is no position of {}", rules.name()))
}
