//! A sandbox for Othello rule variants.

mod cli;
mod engine;
#[cfg(fuzzing)]
pub mod fuzzing;
mod game;
mod gtp;
mod lab;
mod record;
mod render;
mod search;
mod support;
mod ui;
mod variant;

pub use cli::run;
pub use engine::{
    IllegalMove, Move, NotationError, Piece, Points, Rules, Seat, Square, StartError, State,
};
pub use game::{
    Action, Board, Event, Game, Interface, PlayablePosition, Player, PlayerError, Position,
    SaveError, UnplayablePosition,
};
pub use search::perft;
pub use variant::LoadError;
