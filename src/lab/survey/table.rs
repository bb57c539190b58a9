//! The engine's logic at the least width that fits, which plays many times faster than a `State`.

use crate::engine::{Dice, Logic, Outcome, Rules, Spot, State, Turn};

/// Calls a function that is generic over the width, at one that holds the rules' board.
macro_rules! at_width {
    ($rules:expr, $function:ident($($argument:expr),*)) => {
        match $crate::engine::Frame::words(&$rules.settings().board) {
            1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            3 | 4 => $function::<4>($($argument),*),
            _ => $function::<{ $crate::engine::WIDEST }>($($argument),*),
        }
    };
}
pub(in crate::lab) use at_width;

/// A variant, ready to play unchecked moves.
pub(in crate::lab) struct Table<const N: usize> {
    pub(in crate::lab) logic: Logic<N>,
}

impl<const N: usize> Table<N> {
    pub(in crate::lab) fn new(rules: &Rules) -> Self {
        Table { logic: Logic::new(rules.settings()) }
    }

    pub(in crate::lab) fn enter(&self, state: &State) -> Spot<N> {
        self.logic.spot(state.to_node())
    }

    pub(in crate::lab) fn after(&self, spot: &Spot<N>, legal: Turn) -> Spot<N> {
        self.logic.after(spot, legal)
    }

    pub(in crate::lab) fn legal_turns<'a>(
        &'a self,
        spot: &'a Spot<N>,
    ) -> impl Iterator<Item = Turn> + 'a {
        self.logic.legal_turns(spot)
    }

    pub(in crate::lab) fn random_move(&self, spot: &Spot<N>, dice: &mut Dice) -> Turn {
        self.logic.random_move(spot, dice)
    }

    pub(in crate::lab) fn outcome(&self, spot: &Spot<N>) -> Option<Outcome> {
        self.logic.result(spot)
    }
}
