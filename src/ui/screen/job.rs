//! Work on another thread, so that the screen never waits for it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::support::stop::Stop;

/// Dropping a job stops its work.
pub(super) struct Job<T> {
    results: Receiver<T>,
    stop: Stop,
}

impl<T: Send + 'static> Job<T> {
    /// Work with one result.
    pub(super) fn of(work: impl FnOnce(&Stop) -> T + Send + 'static) -> Job<T> {
        // Nobody listens to a job that was dropped.
        Job::streaming(|stop, results| drop(results.send(work(stop))))
    }

    /// Work that sends its results as it goes.
    pub(super) fn streaming(work: impl FnOnce(&Stop, &Sender<T>) + Send + 'static) -> Job<T> {
        let (sender, results) = mpsc::channel();
        let stop = Stop::default();
        let asked = stop.clone();
        thread::spawn(move || work(&asked, &sender));
        Job { results, stop }
    }

    /// The next result, if it is ready.
    pub(super) fn take(&self) -> Option<T> {
        self.results.try_recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}
