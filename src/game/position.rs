//! A square as the assignment models it: playable or not.

use std::fmt::Debug;

use crate::engine::Piece;

/// One square of a [`Board`](crate::Board).
pub trait Position: Debug + Send + Sync {
    /// What stands here.
    fn piece(&self) -> Piece;

    /// Whether there is room for a disc. A legal move also needs whatever the rules ask.
    fn can_play(&self) -> bool;
}

/// A square that is empty or holds a disc.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PlayablePosition {
    piece: Piece,
}

impl Position for PlayablePosition {
    fn piece(&self) -> Piece {
        self.piece
    }

    fn can_play(&self) -> bool {
        self.piece == Piece::Empty
    }
}

/// A square that is out of play.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct UnplayablePosition;

impl UnplayablePosition {
    /// How such a square is drawn and saved.
    pub const UNPLAYABLE: char = Piece::UNPLAYABLE;
}

impl Position for UnplayablePosition {
    fn piece(&self) -> Piece {
        Piece::Unplayable
    }

    fn can_play(&self) -> bool {
        false
    }
}

pub(super) fn holding(piece: Piece) -> Box<dyn Position> {
    match piece {
        Piece::Unplayable => Box::new(UnplayablePosition),
        piece => Box::new(PlayablePosition { piece }),
    }
}
