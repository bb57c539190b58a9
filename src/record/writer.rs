//! Records into a format, unless it would change what they mean.

use std::io::{self, Write};
use std::path::Path;

use super::family::{self, Family};
use super::picture::Picture;
use super::{Format, Record, WriteError, ggf, obf, pgn, pgn_setup, transcript};
use crate::engine::{Rules, State};
use crate::support::files;

/// Writes one game to a file in the format that its extension names, or leaves the file alone.
pub(crate) fn export(path: &Path, record: &Record) -> Result<(), WriteError> {
    let mut writer = Writer::for_path(path)?;
    files::write_with(path, |out| writer.write(out, record))
}

pub(crate) struct Writer {
    format: Format,
    /// The usual start of the rules that the last game was held under.
    held: Option<(Family, State)>,
}

impl Writer {
    /// A writer of the format that the extension names.
    pub(crate) fn for_path(path: &Path) -> Result<Writer, WriteError> {
        let format = Format::of(path).filter(|&format| format != Format::Wthor);
        Ok(Writer { format: format.ok_or(WriteError::NoFormat)?, held: None })
    }

    pub(crate) fn write(&mut self, out: &mut dyn Write, record: &Record) -> Result<(), WriteError> {
        let (format, start) = (self.format, &record.start);
        let (family, usual) = self.nearest_start(start.rules())?;
        let is_held = family::holds(usual.rules(), start);
        let is_usual = is_held && Picture::of(start) == Picture::of(usual);
        match format {
            Format::Pgn if is_usual => pgn::write(out, record, pgn_setup::Setup::Usual),
            Format::Pgn if is_held => pgn::write(out, record, pgn_setup::Setup::Fen),
            Format::Pgn => pgn::write(out, record, pgn_setup::Setup::Spelled),
            Format::Ggf if is_held => ggf::write(out, record, family),
            Format::Obf if is_held => obf::write(out, record),
            Format::Transcript if is_usual && !record.plies.is_empty() => {
                transcript::write(out, record)
            }
            _ => return Err(WriteError::WouldLose { format, lost: losses(usual, record) }),
        }?;
        Ok(())
    }

    /// Of all the rules that the format can state, the nearest to these.
    fn nearest_start(&mut self, rules: &Rules) -> io::Result<(Family, &State)> {
        let family =
            if self.format == Format::Ggf { Family::nearest(rules) } else { Family::OTHELLO };
        let held = match self.held.take().filter(|(last, _)| *last == family) {
            Some(held) => held,
            None => {
                // Two komis can differ by more than one may be.
                let rules = family.rules().or_else(|_| Family::OTHELLO.rules());
                let start = rules.map_err(io::Error::other)?.start(None, 0);
                (family, start.map_err(io::Error::other)?)
            }
        };
        Ok((family, &self.held.insert(held).1))
    }
}

fn losses(usual: &State, record: &Record) -> Vec<String> {
    if !family::holds(usual.rules(), &record.start) {
        family::losses(usual.rules(), &record.start)
    } else if Picture::of(usual) != Picture::of(&record.start) {
        vec!["Its first position, which is not the standard start.".to_owned()]
    } else {
        vec!["The game itself, as no move has been made.".to_owned()]
    }
}
