//! Work on another thread, so that the screen never waits for it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::support::stop::Stop;

/// Dropping a worker stops its work.
pub(super) struct Worker<T> {
    results: Receiver<T>,
    stop: Stop,
}

impl<T: Send + 'static> Worker<T> {
    /// Work with one result.
    pub(super) fn of(work: impl FnOnce(&Stop) -> T + Send + 'static) -> Worker<T> {
        // Nobody listens to a worker that was dropped.
        Worker::streaming(|stop, results| drop(results.send(work(stop))))
    }

    /// Work that sends its results as it goes.
    pub(super) fn streaming(work: impl FnOnce(&Stop, &Sender<T>) + Send + 'static) -> Worker<T> {
        let (sender, results) = mpsc::channel();
        let stop = Stop::default();
        let asked = stop.clone();
        thread::spawn(move || work(&asked, &sender));
        Worker { results, stop }
    }

    /// The next result, if it is ready.
    pub(super) fn take(&self) -> Option<T> {
        self.results.try_recv().ok()
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}
