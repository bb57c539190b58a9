//! The formats, and how to tell them apart.

use std::fmt;
use std::io;
use std::path::Path;

use super::picture::Picture;
use crate::support::lines::Lines;
use crate::support::text::other_kind_of_file;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Format {
    Transcript,
    Pgn,
    Ggf,
    Wthor,
    Obf,
}

impl Format {
    /// By extension, in either letter case.
    pub(crate) fn of(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" => Some(Format::Transcript),
            "pgn" => Some(Format::Pgn),
            "ggf" => Some(Format::Ggf),
            "wtb" => Some(Format::Wthor),
            "obf" => Some(Format::Obf),
            _ => None,
        }
    }

    /// By the first line that is neither empty nor a comment, which is left to be read.
    pub(super) fn of_text(lines: &mut Lines<'_>) -> io::Result<Format> {
        while let Some(line) = lines.next_line()? {
            if let Some(cause) = other_kind_of_file(&line) {
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            let text = line.trim_start();
            let board = text.split(';').next().unwrap_or_default();
            let format = match text.chars().next() {
                None | Some('%' | '#') => continue,
                Some('[') => Format::Pgn,
                _ if text.contains("(;") => Format::Ggf,
                _ if Picture::parse(board).is_ok_and(|it| it.cells.len() >= 16) => Format::Obf,
                _ => Format::Transcript,
            };
            lines.put_back(line);
            return Ok(format);
        }
        Ok(Format::Transcript)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::Transcript => "a transcript",
            Format::Pgn => "PGN",
            Format::Ggf => "GGF",
            Format::Wthor => "WTHOR",
            Format::Obf => "OBF",
        })
    }
}
