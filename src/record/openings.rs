//! A list of openings, for games that should not all begin alike.

use std::sync::Arc;

#[cfg(feature = "cli")]
use super::Record;
#[cfg(feature = "cli")]
use crate::engine::Dice;
use crate::engine::{Move, State};

/// A first position, and legal moves from it that leave the game unfinished.
#[derive(Clone, Debug)]
pub(crate) struct Opening {
    /// Shared, since the games of a list mostly have the same.
    pub(crate) start: Arc<State>,
    /// Passes included, and any swap left out: that is for the players to choose.
    pub(crate) moves: Vec<Move>,
}

impl Opening {
    /// The position in which the players take over.
    pub(crate) fn state(&self) -> State {
        let mut state = State::clone(&self.start);
        self.moves.iter().for_each(|&legal| state.play_legal(legal));
        state.end_opening();
        state
    }
}

/// At least one opening, in an order that a seed drew.
#[derive(Clone, Debug)]
pub(crate) struct Openings(Arc<[Opening]>);

impl Openings {
    /// Shuffles the openings of unfinished games, if there are any.
    #[cfg(feature = "cli")]
    pub(crate) fn new(records: impl Iterator<Item = Record>, seed: u64) -> Option<Openings> {
        let mut list: Vec<Opening> = Vec::new();
        for record in records {
            let mut moves = record.moves();
            moves.retain(|&played| played != Move::Swap);
            let shared = list.last().map(|last| &last.start).filter(|it| ***it == record.start);
            let start = shared.cloned().unwrap_or_else(|| Arc::new(record.start));
            list.push(Opening { start, moves });
        }
        let mut dice = Dice::new(seed);
        (1..list.len()).for_each(|at| list.swap(at, dice.below(at + 1)));
        (!list.is_empty()).then(|| Openings(list.into()))
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn all_begin_at(&self, start: &State) -> bool {
        self.0.iter().all(|opening| *opening.start == *start)
    }

    /// The opening of a game or a round, numbered from 0. None comes again until all have come.
    pub(crate) fn get(&self, index: u64) -> &Opening {
        &self.0[(index % self.0.len() as u64) as usize]
    }
}
