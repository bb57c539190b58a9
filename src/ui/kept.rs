//! What both interfaces say of the unfinished games.

use std::path::PathBuf;
use std::time::SystemTime;

use chrono::{DateTime, Datelike, Local};

use super::wording::{game_line, players};
use crate::game::{KeptGame, Unfinished};
use crate::support::text::counted;

const DAMAGED: &str = "a damaged game";

/// `Ada against Ben, Othello, 6 discs on the board (26 Dec 08:30)`.
pub(crate) fn kept_line(game: &KeptGame) -> String {
    let about = game.board().map_or(DAMAGED.into(), |board| game_line(&board));
    format!("{about} ({})", date(game.last_played))
}

/// `26 Dec 08:30  Ada against Ben`.
pub(super) fn kept_label(game: &KeptGame) -> String {
    let about = game.board().map_or(DAMAGED.into(), |board| players(&board));
    format!("{:>12}  {about}", date(game.last_played))
}

/// Local time. In another year than this, the year takes the hour's place.
fn date(time: SystemTime) -> String {
    let time: DateTime<Local> = time.into();
    let is_recent = time.year() == Local::now().year();
    time.format(if is_recent { "%-d %b %H:%M" } else { "%-d %b %Y" }).to_string()
}

/// Deletes the games, and says how that went.
pub(super) fn discard(unfinished: &Unfinished, games: &[PathBuf]) -> Result<String, String> {
    let deleted = games.iter().try_for_each(|path| unfinished.discard(path));
    deleted.map_err(|error| format!("Cannot discard the game: {error}."))?;
    Ok(format!("Discarded {}.", counted(games.len() as u64, "game")))
}
