//! The formats, and how to tell them apart.

use std::fmt;
use std::io;
use std::path::Path;

use super::labels::is_heading;
use super::pgn::begins_tag;
use crate::support::lines::Lines;
use crate::support::text::other_kind_of_file;

/// So many lines from a text's first on may tell its format.
const TELLING_LINES: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Format {
    Transcript,
    Pgn,
    Ggf,
    Sgf,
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
            "sgf" => Some(Format::Sgf),
            "wtb" => Some(Format::Wthor),
            "obf" => Some(Format::Obf),
            _ => None,
        }
    }

    /// By the first line that is not empty, a comment or a title. That and any title are left to
    /// be read. Positions are read as a transcript, in which games may stand among them.
    pub(super) fn of_text(lines: &mut Lines<'_>) -> io::Result<Format> {
        let is_idle = |text: &str| text.is_empty() || text.starts_with(['%', '#', ';']);
        let is_tree = |text: &str| text.contains("(;") || text == "(";
        let mut head: Vec<String> = Vec::new();
        while head.len() < TELLING_LINES
            && let Some(line) = lines.next_line()?
        {
            if let Some(cause) = other_kind_of_file(&line).filter(|_| head.is_empty()) {
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            if !head.is_empty() || !is_idle(line.trim()) {
                head.push(line);
                // A line may hold a whole game, and the limit is for one.
                lines.renew();
            }
        }
        let mut texts = head.iter().map(|line| line.trim()).filter(|text| !is_idle(text));
        let format = match texts.find(|text| begins_tag(text) || is_tree(text) || !is_heading(text))
        {
            Some(text) if begins_tag(text) => Format::Pgn,
            Some(text) if is_tree(text) => Format::of_tree(&head.concat()),
            _ => Format::Transcript,
        };
        lines.put_back(head);
        Ok(format)
    }

    /// GGF and SGF both begin with `(;`, so the first property that only one has decides.
    fn of_tree(text: &str) -> Format {
        let first = |marks: &[&str]| marks.iter().filter_map(|mark| text.find(mark)).min();
        let sgf = first(&["FF[", "SZ[", "AB[", "GM[2]", "GM[1]", "];B[", "];W["]);
        let ggf = first(&["BO[", "TY[", "GM[O", "GM[o"]);
        if sgf.is_some_and(|sgf| ggf.is_none_or(|ggf| sgf < ggf)) {
            Format::Sgf
        } else {
            Format::Ggf
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::Transcript => "a transcript",
            Format::Pgn => "PGN",
            Format::Ggf => "GGF",
            Format::Sgf => "SGF",
            Format::Wthor => "WTHOR",
            Format::Obf => "OBF",
        })
    }
}
