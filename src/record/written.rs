//! A game as a file has it, not yet played.

use super::Tags;
use super::claim::Claim;
use super::family::Family;
use super::picture::{Colour, Picture};
use crate::engine::Move;

#[derive(Clone, Debug, Default)]
pub(super) struct Written {
    /// Where it begins, in a text file.
    pub(super) line: Option<usize>,
    pub(super) tags: Tags,
    pub(super) variant: Variant,
    /// None for the variant's own start.
    pub(super) position: Option<Position>,
    pub(super) moves: Vec<Move>,
    /// Who made each of the moves, where the format says.
    pub(super) movers: Vec<Colour>,
    pub(super) claim: Option<Claim>,
    pub(super) values: Vec<(Move, i32)>,
    /// The first thing that could not be read.
    pub(super) fault: Option<String>,
}

/// What a record says of its rules.
#[derive(Clone, PartialEq, Debug)]
pub(super) enum Variant {
    Family(Family),
    /// By name, which only a shipped variant can be found by.
    Named(String),
    /// As a variant file.
    Spelled(String),
}

#[derive(Clone, Debug)]
pub(super) enum Position {
    Drawn(Picture),
    /// In the variant's own letters, as [`pgn_setup`](super::pgn_setup) writes it.
    Spelled(String),
}

impl Default for Variant {
    fn default() -> Variant {
        Variant::Family(Family::OTHELLO)
    }
}

impl Written {
    pub(super) fn at_line(line: usize) -> Written {
        Written { line: Some(line), ..Written::default() }
    }

    pub(super) fn fail(&mut self, cause: String) {
        self.fault.get_or_insert(cause);
    }

    /// Reads a part of the game. If that fails, the parser can still go on to the game's end.
    pub(super) fn attempt(&mut self, read: impl FnOnce(&mut Written) -> Result<(), String>) {
        if let Err(cause) = read(self) {
            self.fail(cause);
        }
    }

    pub(super) fn name_player(&mut self, index: usize, name: String) {
        let players = &mut self.tags.players;
        players.resize(players.len().max(index + 1), String::new());
        players[index] = name;
    }
}
