//! The dialogue and the full screen. Both drive the same [`Game`](crate::Game).

mod advice;
mod dialogue;
mod export;
mod kept;
mod request;
mod screen;
mod setup;
mod story;
mod warning;
mod wording;

pub(crate) use dialogue::converse;
pub(crate) use kept::kept_line;
pub(crate) use screen::full_screen;
pub(crate) use setup::{Beginning, GameSetup};
pub(crate) use warning::warn;
