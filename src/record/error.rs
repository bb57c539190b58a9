//! What goes wrong in reading and writing records.

use std::io;
use std::path::{Path, PathBuf};

use super::{Format, MOST_GAME_BYTES};
use crate::support::files;
use crate::support::text::{shortened, shown};

/// A fault at a place in a file.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", source_name(path), line.map(|line| format!(":{line}")).unwrap_or_default())]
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
    pub(super) fn of_file(path: &Path, lines_read: usize, error: io::Error) -> ReadError {
        if error.kind() == io::ErrorKind::FileTooLarge {
            let cause = format!("{error} for one game, so this is no record file");
            return ReadError::new(path, Some(lines_read + 1), cause);
        }
        ReadError::new(path, None, format!("cannot read it: {}", files::in_words(error)))
    }
}

/// A file's name, or the beginning of the moves that were pasted in its place.
pub(crate) fn source_name(path: &Path) -> String {
    let name = shown(path);
    let (beginning, ellipsis) = shortened(&name);
    if path.exists() || Format::of(path).is_some() {
        name.clone()
    } else {
        format!("{beginning}{ellipsis}")
    }
}

/// Why a record was not written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error("the name must end in .pgn, .ggf, .sgf, .txt (moves alone) or .obf (positions)")]
    NoFormat,
    #[error("{format} cannot hold this game. It would lose:\n  {}\nA .pgn file holds any variant.", lost.join("\n  "))]
    WouldLose { format: Format, lost: Vec<String> },
    #[error("with its rules and comments the game is over the limit of {} MiB for one record", MOST_GAME_BYTES >> 20)]
    TooLong,
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> WriteError {
        WriteError::Io(files::in_words(error))
    }
}
