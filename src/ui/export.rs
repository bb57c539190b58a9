//! A game in progress, or just ended, as a record for other programs.

use std::path::Path;

use super::wording::sentence;
use crate::game::Board;
use crate::record::{self, Writer};
use crate::support::text::shown;

/// Writes the game as a record, and says how that went.
pub(super) fn export(board: &Board, path: &Path) -> String {
    let game = board.record();
    match record::export(path, &game) {
        Ok(()) => {
            let warning = Writer::for_path(path).ok().and_then(|mut it| it.warning(&game));
            let warning = warning.map(|it| format!(" {}", sentence(it))).unwrap_or_default();
            format!("Exported to {}.{warning}", shown(path))
        }
        Err(error) => sentence(format!("cannot export to {}: {error}", shown(path))),
    }
}
