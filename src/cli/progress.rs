//! A progress bar that stays out of sight for quick work.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::support::progress::Progress;

const QUIET_TIME: Duration = Duration::from_secs(1);
const REDRAW_TIME: Duration = Duration::from_millis(200);

/// Runs `work` with a bar that shows on a terminal's standard error once a second has passed.
/// `work` sets the bar's length, position and message.
pub(super) fn with_progress<T>(label: &str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    with_template("{prefix} [{bar:24}] {percent}% {elapsed} {wide_msg}", label, work)
}

/// [`with_progress`] for work whose length is not known.
pub(super) fn with_spinner<T>(label: &str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    with_template("{prefix} {spinner} {elapsed} {wide_msg}", label, work)
}

fn with_template<T>(template: &str, label: &str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    // Behind `dyn`, the threads are compiled once and not for each command.
    let (mut work, mut result) = (Some(work), None);
    show_during(template, label, &mut |bar| result = work.take().map(|work| work(bar)));
    result.expect("the work was run")
}

fn show_during(template: &str, label: &str, work: &mut dyn FnMut(&ProgressBar)) {
    let style = ProgressStyle::with_template(template);
    let style =
        style.expect("the template is well formed").progress_chars("=> ").tick_chars("|/-\\ ");
    let bar = ProgressBar::hidden().with_style(style).with_prefix(label.to_owned());
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let shown = bar.clone();
        // If the system has no thread to spare, the work goes on without a bar.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let still_working =
                |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if still_working(QUIET_TIME) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                while still_working(REDRAW_TIME) {
                    shown.tick();
                }
            }
        });
        work(&bar);
    });
    bar.finish_and_clear();
}

impl Progress for ProgressBar {
    fn set_length(&self, length: u64) {
        ProgressBar::set_length(self, length);
    }

    fn set_position(&self, position: u64) {
        ProgressBar::set_position(self, position);
    }

    fn inc(&self, steps: u64) {
        ProgressBar::inc(self, steps);
    }

    fn set_message(&self, message: &str) {
        ProgressBar::set_message(self, message.to_owned());
    }
}
