//! What goes wrong in reading and writing records.

use std::io;
use std::path::{Path, PathBuf};

use super::{Format, Record};
use crate::engine::LineError;
use crate::support::files;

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
    pub(super) fn of_file(path: &Path, lines_read: usize, error: io::Error) -> ReadError {
        if error.kind() == io::ErrorKind::FileTooLarge {
            let cause = format!("{error} for one game, so this is no record file");
            return ReadError::new(path, Some(lines_read + 1), cause);
        }
        ReadError::new(path, None, format!("cannot read it: {}", files::in_words(error)))
    }
}

/// Why one game of a file gives no record.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Unreadable(String),
    #[error("{error}")]
    Illegal {
        /// The game up to the move.
        before: Box<Record>,
        error: LineError,
        /// The whole game is legal from the start's mirror image.
        is_legal_mirrored: bool,
    },
}

/// Why a record was not written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error("the name must end in .pgn, .ggf, .txt (moves alone) or .obf (positions)")]
    NoFormat,
    #[error("{format} cannot hold this game. It would lose:\n  {}\nA .pgn file holds any variant.", lost.join("\n  "))]
    WouldLose { format: Format, lost: Vec<String> },
    #[error(transparent)]
    Io(#[from] io::Error),
}
