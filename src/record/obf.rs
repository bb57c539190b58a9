//! OBF: a position a line, with the values of its moves.
//!
//! `--XXXXX--OOOXX-O... X; G8:+18; H1:+12;`

use std::fs::File;
use std::io;
use std::path::Path;

use super::error::{ReadError, quoted};
use super::picture::Picture;
use super::{MAX_FAULTS_IN_A_ROW, MAX_GAME_BYTES};
use crate::engine::{Move, Rules, State};
use crate::support::lines::Lines;

/// One position of an OBF file.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) line: usize,
    pub(crate) state: State,
    /// The mover's final lead after each listed move.
    pub(crate) values: Vec<(Move, i32)>,
}

/// Streams a file's positions. A bad line gives an error, and the lines after it still come.
pub(crate) fn read_positions(
    path: &Path,
    rules: &Rules,
) -> Result<impl Iterator<Item = Result<Problem, ReadError>> + use<>, ReadError> {
    let file = File::open(path).map_err(|error| ReadError::of_file(path, 0, &error))?;
    let mut lines = Lines::new(file, MAX_GAME_BYTES);
    let (path, rules) = (path.to_owned(), rules.clone());
    let mut faults: usize = 0;
    Ok(std::iter::from_fn(move || {
        if faults >= MAX_FAULTS_IN_A_ROW {
            return None;
        }
        let text = match next_entry(&mut lines).transpose()? {
            Ok(text) => text,
            Err(error) => {
                faults = MAX_FAULTS_IN_A_ROW;
                return Some(Err(ReadError::of_file(&path, lines.number(), &error)));
            }
        };
        lines.renew();
        let line = lines.number();
        let problem = parse(&text).and_then(|(picture, values)| {
            Ok(Problem { line, state: picture.arrange(&rules)?, values })
        });
        faults = if problem.is_ok() { 0 } else { faults + 1 };
        Some(problem.map_err(|cause| ReadError::new(&path, Some(line), cause)))
    }))
}

/// The next line that has more than a comment, without it.
fn next_entry(lines: &mut Lines<'_>) -> io::Result<Option<String>> {
    while let Some(mut line) = lines.next_line()? {
        line.truncate(line.find(['%', '#']).unwrap_or(line.len()));
        if !line.trim().is_empty() {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

fn parse(line: &str) -> Result<(Picture, Vec<(Move, i32)>), String> {
    let mut fields = line.split(';').map(str::trim);
    let picture = Picture::parse(fields.next().unwrap_or_default())?;
    // A number alone is the value of the position, which no move is named for.
    let listed = fields.filter(|field| !field.is_empty() && field.parse::<i32>().is_err());
    let values = listed.map(|field| {
        parse_value(field)
            .ok_or_else(|| format!("{} is not a move and its value, such as G8:+18", quoted(field)))
    });
    Ok((picture, values.collect::<Result<_, _>>()?))
}

fn parse_value(field: &str) -> Option<(Move, i32)> {
    let (name, value) = field.split_once(':')?;
    let is_pass = name.trim().eq_ignore_ascii_case("ps");
    Some((if is_pass { Move::Pass } else { name.parse().ok()? }, value.trim().parse().ok()?))
}
