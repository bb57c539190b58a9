//! A game as it was played.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Lineup, allies};
use crate::engine::{Move, Outcome, Piece, Seat, State};
use crate::search::Ending;

pub(crate) struct PlayedGame {
    pub(crate) number: u64,
    /// After any given opening, and before any random moves.
    pub(crate) first: State,
    /// From there. A swap changes no position, so it is not among them: `last` tells of it.
    pub(crate) moves: Vec<Move>,
    pub(crate) last: State,
    /// None if the game was left unfinished.
    pub(crate) outcome: Option<Outcome>,
    /// Who sat where at the end.
    pub(crate) lineup: Lineup,
    /// Every move was drawn by chance.
    pub(super) is_random: bool,
}

impl PlayedGame {
    /// Its turns, passes aside.
    pub(crate) fn length(&self) -> usize {
        self.moves.iter().filter(|&&played| played != Move::Pass).count()
    }

    /// With the swap in its place.
    pub(crate) fn all_moves(&self) -> Vec<Move> {
        let (mut state, mut all) = (self.first.clone(), Vec::new());
        state.end_opening();
        for &played in &self.moves {
            all.extend((state.can_swap() && self.last.is_swapped()).then_some(Move::Swap));
            all.push(played);
            state.play_legal(played);
        }
        all
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        let empty = self.last.squares_with(Piece::Empty).count();
        Some(Ending { outcome: self.outcome?, placed: self.length(), empty })
    }

    /// Whether a side has no disc left.
    pub(crate) fn is_wipe_out(&self) -> bool {
        let rules = self.last.rules();
        let has_disc = |seat: Seat| self.last.squares_with(Piece::Disc(seat)).next().is_some();
        rules.sides().iter().any(|&side| !allies(rules, side).any(has_disc))
    }

    /// The same for the same game between the same players, and all but surely not for another.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let first = (self.first.rows(), self.first.turn());
        (first, &self.moves, self.lineup, self.last.is_swapped()).hash(&mut hasher);
        hasher.finish()
    }
}
