//! Ctrl-C while the dialogue is not at a keyboard's prompt: when the computer thinks, or a pipe waits.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::game::Unfinished;
use crate::support::stop::Stop;
use crate::ui::wording::RESUME;

const TICK: Duration = Duration::from_millis(40);

/// Ends the program on Ctrl-C, and says how to resume if the returned flag is up: a game is on.
///
/// The main thread may be deep in a search or a read. It need not wind up, since a game is kept
/// before each turn.
pub(super) fn watch(unfinished: Unfinished) -> io::Result<Arc<AtomicBool>> {
    let (is_pressed, is_playing): (Arc<AtomicBool>, Arc<AtomicBool>) = Default::default();
    let status = Stop::EXIT_STATUS.into();
    // The second press does not wait for an output that is blocked.
    flag::register_conditional_shutdown(SIGINT, status, Arc::clone(&is_pressed))?;
    flag::register(SIGINT, Arc::clone(&is_pressed))?;
    let shared = Arc::clone(&is_playing);
    thread::Builder::new().spawn(move || {
        while !is_pressed.load(Ordering::Relaxed) {
            thread::sleep(TICK);
        }
        // Held to the end, so that these words are the last.
        let mut out = io::stdout().lock();
        let is_kept = is_playing.load(Ordering::Relaxed) && !unfinished.has_failed();
        let _ = if is_kept { writeln!(out, "\n{RESUME}") } else { writeln!(out) };
        process::exit(status);
    })?;
    Ok(shared)
}
