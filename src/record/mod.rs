//! Games and positions as other Othello programs keep them, a file a format.
//!
//! A format's parser gives games as they are written. [`Reader`] finds each one's rules and plays
//! it into a [`Record`], and [`Writer`] hands records back to a format.

mod board_line;
mod claim;
mod counts;
mod cursor;
mod date;
mod drops;
mod error;
mod family;
mod fen;
mod format;
mod ggf;
mod labels;
mod move_list;
mod movetext;
mod obf;
mod openings;
mod pgn;
mod pgn_setup;
mod played;
mod reader;
mod sent;
mod sgf;
mod sketch;
mod spreadsheet;
mod transcript;
mod writer;
mod written;
mod wthor;

pub(crate) use claim::side_score;
pub(crate) use counts::{counts_text, with_counts_text};
pub(crate) use drops::dropped;
pub(crate) use error::{ReadError, WriteError, source_name};
pub(crate) use format::Format;
pub(crate) use move_list::{read_moves, read_moves_from};
pub(crate) use openings::{Opening, Openings};
pub(crate) use played::{Fault, Record};
pub(crate) use reader::{Entry, Reader};
pub(crate) use sent::{SavedPosition, Sent};
pub(crate) use writer::{Writer, export};

/// The most text that one game may take, with whatever stands between it and the last.
const MOST_GAME_BYTES: usize = 2 << 20;

/// A file with so many unreadable games in a row is no record file, and is read no further.
const MOST_FAULTS_IN_A_ROW: usize = 100;
