//! How a PGN game says where it starts, and under which rules.
//!
//! Another Othello position goes in a `FEN` tag. Any other variant goes in lines that begin with
//! `%`, which the PGN standard keeps for a program's own data.

use std::io::{self, Write};

use super::picture::{Colour, Picture};
use super::written::{Position, Variant, Written};
use crate::engine::{Rules, Seat, State};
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

/// As in chess, row 8 comes first, and `p` is Black's and `P` White's.
pub(super) fn read_fen(fen: &str) -> Result<Picture, String> {
    let parse = || {
        let mut fields = fen.split_whitespace();
        let rows = fields.next()?.split('/').rev().map(read_fen_row);
        let rows: Vec<Vec<Option<Colour>>> = rows.collect::<Option<_>>()?;
        let to_move = Colour::from_sign(fields.next()?.parse().ok()?)?;
        (rows.len() == FEN_SIDE).then(|| Picture { cells: rows.concat(), to_move })
    };
    let example = "8/8/8/3pP3/3Pp3/8/8/8 b";
    parse().ok_or_else(|| format!("the FEN {} is not a position such as {example}", quoted(fen)))
}

fn read_fen_row(row: &str) -> Option<Vec<Option<Colour>>> {
    let mut cells: Vec<Option<Colour>> = Vec::new();
    for sign in row.chars() {
        match sign {
            'p' => cells.push(Some(Colour::Black)),
            'P' => cells.push(Some(Colour::White)),
            _ => cells.resize(cells.len() + sign.to_digit(10)? as usize, None),
        }
    }
    (cells.len() == FEN_SIDE).then_some(cells)
}

pub(super) fn fen(start: &State) -> String {
    let Picture { cells, to_move } = Picture::of(start);
    let run = |run: &[Option<Colour>]| match run[0] {
        None => run.len().to_string(),
        Some(colour) => ["p", "P"][colour as usize].repeat(run.len()),
    };
    let row = |row: &[Option<Colour>]| row.chunk_by(|a, b| a == b).map(run).collect::<String>();
    let rows: Vec<String> = cells.chunks(FEN_SIDE).rev().map(row).collect();
    format!("{} {} - - 0 1", rows.join("/"), ['b', 'w'][to_move as usize])
}

pub(super) fn write_escapes(out: &mut dyn Write, start: &State) -> io::Result<()> {
    let rules = start.rules();
    writeln!(out, "%flipwright {VERSION}")?;
    // The position below stands in for the starts, of which there may be thousands.
    let text = rules.with_only(rules.settings().starts[0].clone()).to_toml();
    for line in text.lines().filter(|it| !it.is_empty()) {
        writeln!(out, "%rules {line}")?;
    }
    write!(out, "%position {} {}", start.rows().join("/"), start.turn())?;
    let mut seats = (0..rules.settings().seats.len()).map(Seat::new);
    seats.try_for_each(|seat| write!(out, " {}", start.placed(seat)))?;
    writeln!(out)
}

/// Takes in a `%` line. Those of other programs mean nothing here.
pub(super) fn read_escape(line: &str, game: &mut Written) -> Result<(), String> {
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
        ("%position", Variant::Spelled(_)) => {
            game.position = Some(Position::Spelled(value.to_owned()))
        }
        _ => {}
    }
    Ok(())
}

/// Reads the rows, the place in the turn order, and how much of its supply each seat has used.
pub(super) fn read_position(text: &str, rules: &Rules) -> Result<State, String> {
    let parse = || {
        let mut fields = text.split_whitespace();
        let rows: Vec<&str> = fields.next()?.split('/').collect();
        let numbers: Vec<usize> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
        let (&turn, placed) = numbers.split_first()?;
        let is_rectangular = rows.iter().all(|row| row.len() == rules.width());
        State::from_letters(rules, &rows.concat(), turn, placed).filter(|_| is_rectangular)
    };
    parse().ok_or_else(|| format!("its %position line is no position of {}", rules.name()))
}
