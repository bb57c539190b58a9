//! Playing on a full screen, with the mouse or the keyboard.
//!
//! The terminal's events become an [`input::Input`]. Whatever is in front (a dialog, a picker, the
//! review or the game) turns that into a [`intent::Intent`], which the [`App`] carries out.

mod app;
mod board_view;
mod dialog;
mod frame;
mod game_view;

mod input;
mod intent;
mod menus;
mod painting;
mod panel;
mod picker;
mod plan;
mod pointer;
mod requests;
mod review;
mod terminal;
#[cfg(test)]
mod tests;
mod worker;

use std::io::{self, Write};
use std::time::Duration;

use super::wording::RESUME;
use super::{Beginning, GameSetup};
use app::App;

/// How long a position stays in sight before the computer's move replaces it.
const PACE: Duration = Duration::from_millis(450);

/// Runs until the players quit. Ctrl-C or a signal to end is an `Interrupted` error.
pub(crate) fn full_screen(setup: GameSetup, beginning: Beginning) -> io::Result<()> {
    let mut app = terminal::check().map(|()| App::new(setup, beginning, PACE))?;
    let ended = terminal::run(&mut app);
    let farewell = if app.has_kept_game() { writeln!(io::stdout(), "{RESUME}") } else { Ok(()) };
    ended.and(farewell)
}
