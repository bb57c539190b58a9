//! One position with what nearly every question about it needs, and unchecked play from it.

use super::{Bits, Choice, Code, Dice, Logic, Move, Node, Outcome, Start};

/// A node with its moves.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Spot<const N: usize> {
    pub(crate) node: Node<N>,
    /// As [`Logic::moves`] gives them.
    pub(crate) placements: Bits<N>,
    pub(crate) is_over: bool,
}

impl<const N: usize> Logic<N> {
    pub(crate) fn spot(&self, node: Node<N>) -> Spot<N> {
        let node = self.resumed(node);
        let placements = self.moves(&node, self.mover(&node), None);
        Spot { node, placements, is_over: self.is_over(&node, placements) != 0 }
    }

    pub(crate) fn after(&self, spot: &Spot<N>, legal: Move) -> Spot<N> {
        self.after_choice(spot, Choice::of(Code::of(legal, self.frame)))
    }

    fn after_choice(&self, spot: &Spot<N>, choice: Choice<N>) -> Spot<N> {
        let mut node = spot.node;
        self.play(&mut node, choice, None);
        self.spot(node)
    }

    /// The placements, then each disc's moves, in reading order: just a pass for a seat that is
    /// stuck, and none at the end.
    pub(crate) fn board_moves<'a>(&'a self, spot: &'a Spot<N>) -> impl Iterator<Item = Move> + 'a {
        let must_pass = !spot.is_over && spot.placements.is_empty();
        let turns = self.codes(&spot.node, spot.placements).map(|code| code.turn(self.frame));
        turns.chain(must_pass.then_some(Move::Pass))
    }

    /// Any legal turn of a game that is not over.
    pub(crate) fn random_move(&self, spot: &Spot<N>, dice: &mut Dice) -> Move {
        let Choice { lifted, placed } = self.random_choice(spot, dice);
        placed
            .iter()
            .next()
            .map_or(Move::Pass, |bit| Code::new(lifted.iter().next(), bit).turn(self.frame))
    }

    fn random_choice(&self, Spot { node, placements, .. }: &Spot<N>, dice: &mut Dice) -> Choice<N> {
        self.nth::<u64, u64>(
            (node, 0),
            *placements,
            dice.below(self.count(node, *placements) as usize),
        )
    }

    pub(crate) fn result(&self, spot: &Spot<N>) -> Option<Outcome> {
        spot.is_over.then(|| self.outcome(&spot.node))
    }

    /// Makes a start's draws, from the position after its opening.
    pub(crate) fn deal(&self, mut node: Node<N>, start: &Start, mut dice: Dice) -> Node<N> {
        for _ in 0..start.random_unplayable {
            let drawn = node.empty.nth::<u64>(dice.below(node.empty.len()) as u32);
            (node.empty, node.unplayable) = (node.empty ^ drawn, node.unplayable | drawn);
        }
        if start.random_moves == 0 {
            return node;
        }
        let (mut spot, mut placed) = (self.spot(node), 0);
        while placed < start.random_moves && !spot.is_over {
            let drawn = self.random_choice(&spot, &mut dice);
            placed += usize::from(drawn.placed.any());
            spot = self.after_choice(&spot, drawn);
        }
        spot.node
    }
}
