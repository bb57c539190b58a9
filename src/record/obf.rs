//! OBF: a position a line, with the values of its moves.
//!
//! `--XXXXX--OOOXX-O... X; G8:+18; H1:+12;`

use std::io::{self, Write};

use super::labels::is_heading;
use super::sketch::Sketch;
use super::written::WrittenGame;
use super::{Record, board_line};
use crate::support::lines::Lines;

/// The next position, as a game of no moves. The first line may be a title.
pub(super) fn read(lines: &mut Lines<'_>) -> io::Result<Option<WrittenGame>> {
    while let Some(line) = lines.next_line()? {
        let text = line.split(['%', '#']).next().unwrap_or_default();
        let is_title = lines.number() == 1 && is_heading(text) && !board_line::is_one(text);
        if !text.trim().is_empty() && !is_title {
            return Ok(Some(board_line::read(text, lines.number())));
        }
    }
    Ok(None)
}

/// Writes the position that the game has reached.
pub(super) fn write(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let mark = if record.values.is_empty() { "" } else { ";" };
    write!(out, "{}{mark}", Sketch::of(&record.end).write('X', usize::MAX))?;
    for (listed, value) in &record.values {
        write!(out, " {}:{value:+};", super::movetext::in_capitals(*listed))?;
    }
    writeln!(out)
}
