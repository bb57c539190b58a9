//! OBF: a position a line, with the values of its moves.
//!
//! `--XXXXX--OOOXX-O... X; G8:+18; H1:+12;`

use std::io::{self, Write};
use std::path::Path;

use indicatif::ProgressBar;

use super::picture::Picture;
use super::written::{Position, Written};
use super::{Entry, Fault, Format, ReadError, Reader, Record};
use crate::engine::{Move, Rules, State};
use crate::support::lines::Lines;
use crate::support::text::quoted;

/// One position of an OBF file.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) line: usize,
    pub(crate) state: State,
}

/// Streams a file's positions. A bad line gives an error, and the lines after it still come.
pub(crate) fn read_positions(
    path: &Path,
    rules: &Rules,
) -> Result<impl Iterator<Item = Result<Problem, ReadError>> + use<>, ReadError> {
    let given = rules.lay_out(&rules.settings().starts[0]);
    let reader = Reader::open_as(path, Some(Format::Obf), Some(given), &ProgressBar::hidden())?;
    let path = path.to_owned();
    Ok(reader.map(move |entry| {
        let Entry { line, game, .. } = entry?;
        match game {
            Ok(record) => Ok(Problem { line: line.unwrap_or_default(), state: record.end }),
            Err(Fault::Unreadable(cause)) => Err(ReadError::new(&path, line, cause)),
            Err(Fault::Illegal { error, .. }) => Err(ReadError::new(&path, line, error)),
        }
    }))
}

/// The next position, as a game of no moves.
pub(super) fn read(lines: &mut Lines<'_>) -> io::Result<Option<Written>> {
    while let Some(line) = lines.next_line()? {
        let text = line.split(['%', '#']).next().unwrap_or_default();
        if !text.trim().is_empty() {
            let mut game = Written::at_line(lines.number());
            game.attempt(|game| parse(text, game));
            return Ok(Some(game));
        }
    }
    Ok(None)
}

fn parse(line: &str, game: &mut Written) -> Result<(), String> {
    let mut fields = line.split(';').map(str::trim);
    game.position = Some(Position::Drawn(Picture::parse(fields.next().unwrap_or_default())?));
    // A number alone is the value of the position, which no move is named for.
    for field in fields.filter(|field| !field.is_empty() && field.parse::<i32>().is_err()) {
        let refusal = || format!("{} is not a move and its value, such as G8:+18", quoted(field));
        game.values.push(parse_value(field).ok_or_else(refusal)?);
    }
    Ok(())
}

fn parse_value(field: &str) -> Option<(Move, i32)> {
    let (name, value) = field.split_once(':')?;
    let is_pass = name.trim().eq_ignore_ascii_case("ps");
    Some((if is_pass { Move::Pass } else { name.parse().ok()? }, value.trim().parse().ok()?))
}

/// Writes the position that the game has reached.
pub(super) fn write(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    write!(out, "{};", Picture::of(&record.end).write('X', usize::MAX))?;
    for (listed, value) in &record.values {
        write!(out, " {}:{value:+};", super::movetext::in_capitals(*listed))?;
    }
    writeln!(out)
}
