//! One position with what nearly every question about it needs, and unchecked play from it.

use super::{Bits, Dice, Logic, Move, Node, Outcome, Start};

/// A node with its moves.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Spot<const N: usize> {
    pub(crate) node: Node<N>,
    pub(crate) placements: Bits<N>,
    pub(crate) is_over: bool,
}

impl<const N: usize> Logic<N> {
    pub(crate) fn spot(&self, node: Node<N>) -> Spot<N> {
        let placements = self.moves(&node, self.mover(&node), None);
        Spot { node, placements, is_over: self.is_over(&node, placements) != 0 }
    }

    pub(crate) fn after(&self, spot: &Spot<N>, legal: Move) -> Spot<N> {
        let mut node = spot.node;
        self.play(&mut node, self.frame.set(legal.square()), None);
        self.spot(node)
    }

    /// In reading order: just a pass for a seat that is stuck, none at the end.
    pub(crate) fn legal_moves(&self, spot: &Spot<N>) -> impl Iterator<Item = Move> + use<N> {
        let must_pass = !spot.is_over && spot.placements.is_empty();
        self.frame.squares(spot.placements).map(Move::Place).chain(must_pass.then_some(Move::Pass))
    }

    /// Any legal move of a game that is not over.
    pub(crate) fn random_move(&self, spot: &Spot<N>, dice: &mut Dice) -> Move {
        let drawn = spot.placements.iter().nth(dice.below(spot.placements.len()));
        drawn.map_or(Move::Pass, |bit| Move::Place(self.frame.square(bit)))
    }

    pub(crate) fn result(&self, spot: &Spot<N>) -> Option<Outcome> {
        spot.is_over.then(|| self.outcome(&spot.node))
    }

    /// Makes a start's draws, from the position after its opening.
    pub(crate) fn deal(&self, mut node: Node<N>, start: &Start, seed: u64) -> Node<N> {
        let mut dice = Dice::new(seed);
        for _ in 0..start.random_unplayable {
            let drawn = node.empty.nth::<u64>(dice.below(node.empty.len()) as u32);
            (node.empty, node.unplayable) = (node.empty ^ drawn, node.unplayable | drawn);
        }
        if start.random_moves == 0 {
            return node;
        }
        let (mut spot, mut placed) = (self.spot(node), 0);
        while placed < start.random_moves && !spot.is_over {
            let drawn = self.random_move(&spot, &mut dice);
            placed += usize::from(drawn != Move::Pass);
            spot = self.after(&spot, drawn);
        }
        spot.node
    }
}
