//! Records into a format, unless it would change what they mean.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use super::claim::Claim;
use super::family::{self, Family};
use super::sketch::Sketch;
use super::{
    Format, MOST_GAME_BYTES, Record, WriteError, ggf, obf, pgn, pgn_setup, sgf, transcript,
};
use crate::engine::{Rules, State};
use crate::render::score_line;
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
        let is_usual = is_held && Sketch::of(start) == Sketch::of(usual);
        match format {
            Format::Pgn if is_usual => pgn::write(out, record, pgn_setup::Setup::Usual),
            Format::Pgn if is_held => pgn::write(out, record, pgn_setup::Setup::Fen),
            Format::Pgn => out.write_all(&spelled(record)?),
            Format::Ggf if is_held => ggf::write(out, &rescored(record, usual.rules()), family),
            Format::Sgf if is_held => sgf::write(out, &rescored(record, usual.rules()), family),
            Format::Obf if is_held => obf::write(out, record),
            Format::Transcript if is_usual && !record.plies.is_empty() => {
                transcript::write(out, record)
            }
            _ => return Err(WriteError::WouldLose { format, lost: losses(usual, record) }),
        }?;
        Ok(())
    }

    /// What to say of a game that this format holds, but with another winner.
    pub(crate) fn warning(&mut self, record: &Record) -> Option<String> {
        let format = Some(self.format).filter(|it| matches!(it, Format::Ggf | Format::Sgf))?;
        let (_, usual) = self.nearest_start(record.start.rules()).ok()?;
        let end = rescored(record, usual.rules()).end.clone();
        let verdict = |end: &State| Claim::of(end).map(Claim::verdict);
        (verdict(&end) != verdict(&record.end)).then(|| {
            format!(
                "in {format} the empty squares go to whoever has more discs before komi, which \
                 changes who wins: {} becomes {}. A .pgn file keeps the result",
                score_line(&record.end),
                score_line(&end)
            )
        })
    }

    /// Of all the rules that the format can state, the nearest to these.
    fn nearest_start(&mut self, rules: &Rules) -> io::Result<(Family, &State)> {
        let family = match (self.format, Family::nearest(rules)) {
            (Format::Ggf, nearest) => nearest,
            (Format::Sgf, nearest) => {
                let board =
                    if nearest.board == Family::OCTAGON { rules.width() } else { nearest.board };
                Family { board, is_anti: false, ..nearest }
            }
            _ => Family::OTHELLO,
        };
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

/// A game with its rules, unless it is too long to be read again.
fn spelled(record: &Record) -> Result<Vec<u8>, WriteError> {
    let mut text: Vec<u8> = Vec::new();
    pgn::write(&mut text, record, pgn_setup::Setup::Spelled)?;
    if text.len() < MOST_GAME_BYTES { Ok(text) } else { Err(WriteError::TooLong) }
}

/// The game with its end scored as it will be when it is read again under `held`.
fn rescored<'a>(record: &'a Record, held: &Rules) -> Cow<'a, Record> {
    let is_same = held.settings().score == record.end.rules().settings().score;
    if is_same || !record.end.is_over() {
        return Cow::Borrowed(record);
    }
    let end = Sketch::of(&record.end).arrange(held).unwrap_or_else(|_| record.end.clone());
    Cow::Owned(Record { end, claim: record.overruling_claim(), ..record.clone() })
}

fn losses(usual: &State, record: &Record) -> Vec<String> {
    if !family::holds(usual.rules(), &record.start) {
        family::losses(usual.rules(), &record.start)
    } else if Sketch::of(usual) != Sketch::of(&record.start) {
        vec!["Its first position, which is not the standard start.".to_owned()]
    } else {
        vec!["The game itself, as no move has been made.".to_owned()]
    }
}
