//! Telling whoever watches how far long work has come.

#[cfg(feature = "cli")]
use std::io::{self, Read};

/// A progress bar, or anything like one. Any thread of the work may tell it.
pub(crate) trait Progress: Sync {
    fn set_length(&self, _length: u64) {}
    fn set_position(&self, _position: u64) {}
    fn inc(&self, _steps: u64) {}
    fn set_message(&self, _message: &str) {}
}

/// For work that nobody watches.
#[derive(Clone, Copy)]
pub(crate) struct Unwatched;

impl Progress for Unwatched {}

/// A reader whose bytes are the steps of a [`Progress`].
#[cfg(feature = "cli")]
pub(crate) struct Watched<R, P>(pub(crate) R, pub(crate) P);

#[cfg(feature = "cli")]
impl<R: Read, P: Progress> Read for Watched<R, P> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&bytes| self.1.inc(bytes as u64))
    }
}
