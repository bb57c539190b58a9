//! A game in progress: its players, its history and its saves.
//!
//! [`Game`], [`Board`], [`Player`] and [`Position`] are the assignment's classes. People are
//! reached only through [`Interface`], so nothing here prints or reads a keyboard.

mod board;
mod computer;
mod history;
mod interface;
mod player;
mod position;
mod save;
mod session;
mod turn;
mod unfinished;

pub use board::Board;
pub use interface::{Action, Event, Interface};
pub use player::{Player, PlayerError};
pub use position::{PlayablePosition, Position, UnplayablePosition};
pub use save::SaveError;
pub use session::Game;

pub(crate) use computer::Opponent;
pub(crate) use history::History;
pub(crate) use save::Loaded;
pub(crate) use unfinished::SaveSlot;
#[cfg(feature = "cli")]
pub(crate) use unfinished::{KeptGame, Unfinished};
