//! The engine's logic at the least width that fits, which plays many times faster than a `State`.

use crate::engine::{Bits, Dice, Frame, Logic, Move, Node, Outcome, Rules, State};

/// Calls a function that is generic over the width, at one that holds the rules' board.
macro_rules! at_width {
    ($rules:expr, $function:ident($($argument:expr),*)) => {
        match $rules.width() * $rules.height() {
            ..=64 => $function::<1>($($argument),*),
            65..=128 => $function::<2>($($argument),*),
            129..=256 => $function::<4>($($argument),*),
            _ => $function::<{ $crate::engine::WIDEST }>($($argument),*),
        }
    };
}
pub(in crate::lab) use at_width;

/// A variant, ready to play unchecked moves.
pub(in crate::lab) struct Table<const N: usize> {
    pub(in crate::lab) logic: Logic<N>,
}

/// A position on a [`Table`].
#[derive(Clone, Copy)]
pub(in crate::lab) struct Spot<const N: usize> {
    pub(in crate::lab) node: Node<N>,
    pub(in crate::lab) placements: Bits<N>,
    pub(in crate::lab) is_over: bool,
}

impl<const N: usize> Table<N> {
    pub(in crate::lab) fn new(rules: &Rules) -> Self {
        Table { logic: Logic::new(rules.settings(), Frame { stride: rules.width() }) }
    }

    pub(in crate::lab) fn enter(&self, state: &State) -> Spot<N> {
        self.spot(state.to_node(self.logic.frame))
    }

    fn spot(&self, node: Node<N>) -> Spot<N> {
        let placements = self.logic.placements(&node, self.logic.mover(&node));
        let is_over = placements.is_empty() && self.logic.ends_when_stuck(&node);
        Spot { node, placements, is_over }
    }

    pub(in crate::lab) fn after(&self, spot: &Spot<N>, legal: Move) -> Spot<N> {
        self.spot(match legal {
            Move::Place(square) => self.logic.place(&spot.node, self.logic.frame.bit(square)),
            Move::Pass => self.logic.pass(&spot.node),
        })
    }

    pub(in crate::lab) fn legal_moves(&self, spot: &Spot<N>) -> impl Iterator<Item = Move> {
        let must_pass = !spot.is_over && spot.placements.is_empty();
        let placements = self.logic.frame.squares(spot.placements).map(Move::Place);
        placements.chain(must_pass.then_some(Move::Pass))
    }

    /// Any legal move of a game that is not over.
    pub(in crate::lab) fn random_move(&self, spot: &Spot<N>, dice: &mut Dice) -> Move {
        let drawn = spot.placements.iter().nth(dice.below(spot.placements.len()));
        drawn.map_or(Move::Pass, |bit| Move::Place(self.logic.frame.square(bit)))
    }

    pub(in crate::lab) fn outcome(&self, spot: &Spot<N>) -> Option<Outcome> {
        spot.is_over.then(|| self.logic.outcome(&spot.node))
    }
}
