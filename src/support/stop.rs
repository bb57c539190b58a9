//! Asking long work to end early and keep what it has.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// A request to stop, shared by its clones. The default one is never made unless asked for.
#[derive(Clone, Default, Debug)]
pub(crate) struct Stop {
    flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// The shell's status for a program that Ctrl-C ended.
    pub(crate) const EXIT_STATUS: u8 = 130;

    /// A request that Ctrl-C makes. A second Ctrl-C ends the program at once.
    pub(crate) fn on_interrupt() -> io::Result<Stop> {
        let stop = Stop::default();
        flag::register_conditional_shutdown(
            SIGINT,
            Stop::EXIT_STATUS.into(),
            Arc::clone(&stop.flag),
        )?;
        flag::register(SIGINT, Arc::clone(&stop.flag))?;
        Ok(stop)
    }

    /// A request that makes itself once so long has passed.
    pub(crate) fn after(time: Duration) -> Stop {
        Stop { deadline: Some(Instant::now() + time), ..Stop::default() }
    }

    pub(crate) fn request(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
