//! Asking long work to end early and keep what it has.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A request to stop, shared by its clones. The default one is never made unless asked for.
#[derive(Clone, Default, Debug)]
pub struct Stop(Arc<AtomicBool>);

/// Two are equal if both have been requested, or neither.
impl PartialEq for Stop {
    fn eq(&self, other: &Stop) -> bool {
        self.is_requested() == other.is_requested()
    }
}

impl Eq for Stop {}

impl Stop {
    /// The shell's status for a program that Ctrl-C ended.
    #[cfg(feature = "cli")]
    pub(crate) const EXIT_STATUS: u8 = 130;

    /// What a signal's handler sets to make the request.
    #[cfg(feature = "cli")]
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }

    /// Asks all work that holds a clone of this to end soon. It cannot be taken back.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it or a clone was asked.
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
