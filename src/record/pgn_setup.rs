//! How a PGN game says where it starts, and under which rules.
//!
//! Another Othello position goes in a `FEN` tag. Any other variant goes in lines that begin with
//! `%`, which the PGN standard keeps for a program's own data.

use std::io::{self, Write};

use super::fen::Fen;
use super::written::{FirstPosition, Variant, WrittenGame};
use super::{Record, counts_text};
use crate::engine::{Move, Seat};
use crate::support::text::quoted;

const VERSION: &str = "1";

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
        game.set_fen(Fen::parse(start)?.0);
    }
    Ok(true)
}

/// Fairy-Stockfish writes a pass as a move from one of the mover's squares to itself: `d4d4`.
pub(super) fn mend_passes(moves: &mut Vec<Move>) {
    let runs = moves.chunk_by(|one, other| one == other);
    *moves =
        runs.flat_map(|run| if run.len() == 2 { &[Move::Pass] } else { run }).copied().collect();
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
