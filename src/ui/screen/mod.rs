//! Playing on a full screen, with the mouse or the keyboard.
//!
//! The terminal's events become an [`input::Input`]. Whatever is in front (a dialog, a picker, the
//! review or the table) turns that into a [`step::Step`], which the [`App`] carries out.

mod app;
mod board_view;
mod dialog;
mod frame;
mod graph;
mod input;
mod job;
mod menus;
mod orders;
mod painting;
mod panel;
mod picker;
mod plan;
mod review;
mod step;
mod table;
mod terminal;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::time::Duration;

use super::wording::RESUME;
use super::{Opening, Setup};
use app::App;

/// How long a position stays in sight before the computer's move replaces it.
const PACE: Duration = Duration::from_millis(450);

/// Runs until the players quit. Ctrl-C or a signal to end is an `Interrupted` error.
pub(crate) fn full_screen(setup: Setup, opening: Opening) -> io::Result<()> {
    let mut app = terminal::check().map(|()| App::new(setup, opening, PACE))?;
    let ended = terminal::run(&mut app);
    let farewell = if app.has_kept_game() { writeln!(io::stdout(), "{RESUME}") } else { Ok(()) };
    ended.and(farewell)
}
