//! What a game asks of people, and what it tells them.

use std::io;
use std::path::PathBuf;

use super::{Board, SaveError};
use crate::engine::{IllegalMove, Move};

/// A game's way to its people. An error from either method ends play, and leaves the board as it is.
pub trait Interface {
    /// What [`Board::current_player`] wants to do. The computer's seats are never asked.
    ///
    /// # Errors
    /// If there is no answer to be had.
    fn ask(&mut self, board: &Board) -> io::Result<Action>;

    /// Hears what happened. `board` already shows it.
    ///
    /// # Errors
    /// If the players cannot be told.
    fn tell(&mut self, board: &Board, event: &Event) -> io::Result<()>;
}

/// What a player can do on their turn.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Action {
    /// Make a move.
    Play(Move),
    /// Go back to a person's last turn.
    Undo,
    /// Take back an undo.
    Redo,
    /// Write the game to this file, in place of whatever is there, and go on.
    Save(PathBuf),
    /// Give up, which ends the game for everyone.
    Concede,
    /// Stop playing, with the game unfinished.
    Quit,
}

/// Something that happened in a game.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// A turn begins.
    Turn,
    /// This move was played.
    Played(Move),
    /// This move was refused, and the turn goes on.
    Refused(Move, IllegalMove),
    /// So many moves were taken back; 0 if there was none to take.
    Undone(usize),
    /// So many moves were played again; 0 if none had been undone.
    Redone(usize),
    /// The game was written to this file.
    Saved(PathBuf),
    /// The game could not be written, and goes on.
    NotSaved(SaveError),
    /// A player gave up.
    Conceded,
    /// A player stopped the game before its end.
    Quit,
    /// The game has ended.
    Over,
    /// Something is amiss that does not stop the game.
    Warning(String),
}

impl Event {
    /// Whether the game is not as it was before.
    pub(crate) fn changes_game(&self) -> bool {
        matches!(self, Event::Played(_) | Event::Conceded | Event::Undone(1..) | Event::Redone(1..))
    }
}
