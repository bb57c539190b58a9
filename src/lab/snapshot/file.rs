//! A `.snap` file: insta's header, then the snapshot's text.

use std::path::Path;
use std::{fs, io};

use super::{FORMAT, FORMAT_LINE, RULES_HEADING, STARTS_HEADING};
use crate::engine::Rules;
use crate::support::files;
use crate::support::text::with_line_feeds;
use crate::variant;

/// The most that is read: more than 10,000 starts on the largest board take.
pub(crate) const MOST_BYTES: u64 = 64 << 20;

const FENCE: &str = "---\n";
const HEADER: &str = "---\nsource: flipwright snapshot\n---\n";

/// Why a file gives no rules.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SnapshotError {
    #[error(
        "it is in snapshot format {0}, and this Flipwright knows none after {FORMAT}: \
         install a newer one"
    )]
    Newer(u32),
    #[error("it lacks the line {0:?}, so it is damaged or not a variant's snapshot")]
    Lacks(String),
    #[error("the rules in it are damaged, perhaps by a merge\n{0}")]
    Damaged(String),
}

/// A snapshot as it was found.
#[derive(Clone, Debug)]
pub(crate) struct Stored {
    header: String,
    /// Its lines end in `\n` alone, and without spaces, whatever an editor or a checkout did.
    pub(crate) text: String,
}

impl Stored {
    pub(crate) fn read(path: &Path) -> io::Result<Stored> {
        Ok(Stored::parse(&files::read_text(path, MOST_BYTES)?))
    }

    pub(crate) fn parse(contents: &str) -> Stored {
        let contents = tidied(&with_line_feeds(contents));
        let header_end = contents.strip_prefix(FENCE).and_then(|rest| rest.find("\n---\n"));
        let (header, text) = contents.split_at(header_end.map_or(0, |at| at + 2 * FENCE.len() + 1));
        Stored { header: header.to_owned(), text: text.to_owned() }
    }

    /// Whether this begins as every snapshot does, and as no variant file can.
    pub(crate) fn has_header(&self) -> bool {
        !self.header.is_empty()
    }

    /// The format that it names.
    pub(super) fn format(&self) -> Option<u32> {
        self.text.lines().find_map(|line| line.strip_prefix(FORMAT_LINE)?.parse().ok())
    }

    /// Refuses a snapshot that a later release wrote.
    pub(crate) fn check_format(&self) -> Result<(), SnapshotError> {
        match self.format() {
            Some(format) if format > FORMAT => Err(SnapshotError::Newer(format)),
            _ => Ok(()),
        }
    }

    /// The rules that the snapshot was taken of. `origin` names it in messages.
    pub(crate) fn rules(&self, origin: &str) -> Result<Rules, SnapshotError> {
        self.check_format()?;
        let lacks = |heading: &str| SnapshotError::Lacks(heading.to_owned());
        let (before, rest) = self
            .text
            .split_once(&format!("\n{RULES_HEADING}\n"))
            .ok_or_else(|| lacks(RULES_HEADING))?;
        // The last, since the rules hold the author's own words.
        let (toml, _) = rest
            .rsplit_once(&format!("\n{STARTS_HEADING}\n"))
            .ok_or_else(|| lacks(STARTS_HEADING))?;
        // Empty lines stand in for what comes before, so that an error names the file's own line.
        let lines_before = self.header.lines().count() + before.matches('\n').count() + 2;
        variant::from_toml(&("\n".repeat(lines_before) + toml), origin)
            .map_err(|error| SnapshotError::Damaged(error.to_string()))
    }
}

/// Stores a snapshot. It keeps the header of the one it replaces, which insta may have written.
pub(super) fn write(path: &Path, text: &str, replaced: Option<&Stored>) -> io::Result<()> {
    let header = replaced.filter(|old| old.has_header()).map_or(HEADER, |old| &old.header);
    path.parent().map(fs::create_dir_all).transpose()?;
    files::write(path, [header, text].concat())
}

/// Text with one `\n` after each line, no spaces before it, and no empty lines at either end.
pub(super) fn tidied(text: &str) -> String {
    text.trim().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
