//! Games and positions as other Othello programs keep them, a file a format.

mod error;
mod obf;
mod picture;

pub(crate) use error::ReadError;
pub(crate) use obf::{Problem, read_positions};

/// The most text that one game may take, with whatever stands between it and the last.
const MAX_GAME_BYTES: usize = 2 << 20;

/// A file with so many unreadable games in a row is no record file, and is read no further.
const MAX_FAULTS_IN_A_ROW: usize = 100;
