//! Plumbing that knows nothing of the game: files, text, progress and Ctrl-C.

mod draft;
pub(crate) mod files;
pub(crate) mod host;
pub(crate) mod lines;
pub(crate) mod parallel;
pub(crate) mod progress;
pub(crate) mod replacing;
pub(crate) mod stop;
pub(crate) mod text;
