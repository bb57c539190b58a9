//! Games and positions as other Othello programs keep them, a file a format.
//!
//! A format's parser gives games as they are written. [`Reader`] finds each one's rules and plays
//! it into a [`Record`], and [`Writer`] hands records back to a format.

#[cfg(feature = "cli")]
mod board_line;
mod claim;
mod counts;
#[cfg(feature = "cli")]
mod cursor;
#[cfg(feature = "cli")]
mod date;
mod drops;
#[cfg(feature = "cli")]
mod error;
#[cfg(feature = "cli")]
mod family;
#[cfg(feature = "cli")]
mod fen;
#[cfg(feature = "cli")]
mod format;
#[cfg(feature = "cli")]
mod ggf;
#[cfg(feature = "cli")]
mod labels;
mod move_list;
mod movetext;
#[cfg(feature = "cli")]
mod obf;
mod openings;
#[cfg(feature = "cli")]
mod pgn;
#[cfg(feature = "cli")]
mod pgn_setup;
#[cfg(feature = "cli")]
mod played;
#[cfg(feature = "cli")]
mod reader;
mod sent;
#[cfg(feature = "cli")]
mod sgf;
#[cfg(feature = "cli")]
mod sketch;
#[cfg(feature = "cli")]
mod spreadsheet;
#[cfg(feature = "cli")]
mod transcript;
#[cfg(feature = "cli")]
mod writer;
#[cfg(feature = "cli")]
mod written;
#[cfg(feature = "cli")]
mod wthor;

#[cfg(feature = "cli")]
pub(crate) use claim::side_score;
pub(crate) use counts::{counts_text, with_counts_text};
#[cfg(feature = "cli")]
pub(crate) use drops::dropped;
#[cfg(feature = "cli")]
pub(crate) use error::{ReadError, WriteError, source_name};
#[cfg(feature = "cli")]
pub(crate) use format::Format;
pub(crate) use move_list::{read_moves, read_moves_from};
pub(crate) use openings::{Opening, Openings};
#[cfg(feature = "cli")]
pub(crate) use played::{Fault, Record};
#[cfg(feature = "cli")]
pub(crate) use reader::{Entry, Reader};
pub(crate) use sent::{SavedPosition, Sent};
#[cfg(feature = "cli")]
pub(crate) use writer::{Writer, export};

/// The most text that one game may take, with whatever stands between it and the last.
#[cfg(feature = "cli")]
const MOST_GAME_BYTES: usize = 2 << 20;

/// A file with so many unreadable games in a row is no record file, and is read no further.
#[cfg(feature = "cli")]
const MOST_FAULTS_IN_A_ROW: usize = 100;
