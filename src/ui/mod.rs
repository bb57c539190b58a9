//! The dialogue and the full screen. Both drive the same [`Game`](crate::Game).

mod command;
mod dialogue;
mod export;
mod screen;
mod setup;
mod wording;

pub(crate) use dialogue::converse;
pub(crate) use screen::full_screen;
pub(crate) use setup::{Opening, Setup};
pub(crate) use wording::game_line;
