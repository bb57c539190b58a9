//! Ctrl-C as a request to stop.

use std::io;

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::support::stop::Stop;

/// A request that Ctrl-C makes. A second Ctrl-C ends the program at once.
pub(super) fn stop() -> io::Result<Stop> {
    let stop = Stop::default();
    flag::register_conditional_shutdown(SIGINT, Stop::EXIT_STATUS.into(), stop.flag())?;
    flag::register(SIGINT, stop.flag())?;
    Ok(stop)
}
