//! What goes wrong in reading records.

use std::io;
use std::path::{Path, PathBuf};

/// A fault at a place in a file.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub(crate) struct ReadError {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(super) fn new(path: &Path, line: Option<usize>, cause: impl ToString) -> ReadError {
        ReadError { path: path.to_owned(), line, cause: cause.to_string() }
    }

    /// A failure of the file as a whole, after `lines_read` lines.
    pub(super) fn of_file(path: &Path, lines_read: usize, error: &io::Error) -> ReadError {
        if error.kind() == io::ErrorKind::FileTooLarge {
            let cause = format!("{error} for one game, so this is no record file");
            return ReadError::new(path, Some(lines_read + 1), cause);
        }
        ReadError::new(path, None, format!("cannot read it: {error}"))
    }
}

/// The beginning of someone's text, in quotes.
pub(super) fn quoted(text: &str) -> String {
    const CHARACTERS: usize = 30;
    format!("{:?}", text.trim().chars().take(CHARACTERS).collect::<String>())
}
