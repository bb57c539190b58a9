//! Borrowing the terminal, and giving it back however the program ends.

use std::io::{self, ErrorKind, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{panic, process};

use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use signal_hook::consts::TERM_SIGNALS;

use super::app::App;
use super::input::Input;
use crate::support::host::shows_colour;

/// How often the computer, the variant's file and signals are looked at.
const TICK: Duration = Duration::from_millis(40);
const PANIC_STATUS: i32 = 101;

pub(super) fn check() -> io::Result<()> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return Ok(());
    }
    Err(io::Error::other("--tui needs a terminal for its input and output: leave it out in a pipe"))
}

pub(super) fn run(app: &mut App) -> io::Result<()> {
    let is_signalled = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
    }
    let _borrowed = Borrowed;
    let mut terminal = ratatui::try_init()?;
    restore_on_panic();
    execute!(io::stdout(), EnableMouseCapture)?;
    let (has_colour, mut is_stale) = (shows_colour(), true);
    while !app.has_quit() {
        // A click means what it lands on, so the screen is drawn between any two events.
        if app.tick() | is_stale {
            terminal.draw(|frame| app.draw(frame, has_colour))?;
        }
        is_stale = event::poll(TICK)?;
        let input = if is_stale { app.translate(&event::read()?) } else { None };
        if input == Some(Input::Control('c')) || is_signalled.load(Ordering::Relaxed) {
            return Err(ErrorKind::Interrupted.into());
        }
        input.inspect(|&input| app.handle(input));
    }
    Ok(())
}

struct Borrowed;

impl Drop for Borrowed {
    fn drop(&mut self) {
        restore();
    }
}

/// ratatui's own `restore` leaves the mouse captured. A terminal that is gone needs nothing.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture, Show);
    let _ = ratatui::try_restore();
}

/// A panic on the computer's thread ends the program too, since the screen is gone by then.
fn restore_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        report(info);
        process::exit(PANIC_STATUS);
    }));
}
