//! The kernel for any rules: the engine's own logic.

use super::cpu::Portable;
use super::{Kernel, Sides, UNSTIRRED, stir};
use crate::engine::{Bits, Logic, Node, Seat, Stuck};

#[derive(Clone, Copy)]
pub(super) struct General<'a, const N: usize> {
    logic: &'a Logic<N>,
    /// One side of the search. All other seats are the other.
    hero: Seat,
}

impl<'a, const N: usize> General<'a, N> {
    pub(super) fn new(logic: &'a Logic<N>, hero: Seat) -> Self {
        General { logic, hero }
    }

    /// Of two seats the mover judges. A side of several seats has no one view, so then the hero does.
    #[inline(always)]
    fn judge(&self, node: &Node<N>) -> Seat {
        if self.logic.playing.len() == 2 { self.logic.mover(node) } else { self.hero }
    }

    fn rivals_of(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        self.logic.playing.iter().copied().filter(move |&other| other != seat)
    }
}

impl<const N: usize> Kernel<N> for General<'_, N> {
    type Position = Node<N>;
    type Isa = Portable;

    const IS_PLAIN: bool = false;

    fn logic(&self) -> &Logic<N> {
        self.logic
    }

    fn position(&self, node: &Node<N>) -> Node<N> {
        *node
    }

    #[inline(always)]
    fn moves(&self, node: &Node<N>) -> Bits<N> {
        self.logic.placements(node, self.logic.mover(node))
    }

    #[inline(always)]
    fn place(&self, node: &Node<N>, bit: usize) -> Node<N> {
        self.logic.place(node, bit)
    }

    fn pass(&self, node: &Node<N>) -> Node<N> {
        self.logic.pass(node)
    }

    fn ends_when_stuck(&self, node: &Node<N>) -> bool {
        self.logic.ends_when_stuck(node)
    }

    fn next_side(&self, node: &Node<N>) -> i32 {
        let order = &self.logic.order;
        let next = order.get(usize::from(node.turn) + 1).unwrap_or(&order[0]);
        if (*next == self.hero) == (self.logic.mover(node) == self.hero) { 1 } else { -1 }
    }

    #[inline(always)]
    fn empty(&self, node: &Node<N>) -> Bits<N> {
        node.empty
    }

    fn sides(&self, node: &Node<N>) -> Sides<N> {
        let judge = self.judge(node);
        let rival_komi = self.rivals_of(judge).map(|rival| self.logic.komi(rival).halves()).max();
        Sides {
            own: node.of(judge),
            rivals: node.occupied() ^ node.of(judge) ^ node.neutral(),
            neutral: node.neutral(),
            komi_lead: self.logic.komi(judge).halves() - rival_komi.unwrap_or(0),
            turn: self.turn_as_judged(node, judge),
            to_move: if self.logic.mover(node) == judge { 1 } else { -1 },
        }
    }

    fn options(&self, node: &Node<N>) -> [Bits<N>; 2] {
        let judge = self.judge(node);
        let rival = self.coming_turns(node).find(|&seat| seat != judge).unwrap_or(judge);
        [self.logic.placements(node, judge), self.logic.placements(node, rival)]
    }

    fn margin(&self, node: &Node<N>) -> i32 {
        let outcome = self.logic.outcome(node);
        let merit = |seat: Seat| match self.logic.stuck {
            // The score does not say who wins, so a win counts as one point.
            Stuck::Lose => 2 * i32::from(outcome.wins[seat.index()]),
            Stuck::Pass | Stuck::End => self.logic.sign() * outcome.scores[seat.index()].halves(),
        };
        let lead = merit(self.hero) - self.rivals_of(self.hero).map(merit).max().unwrap_or(0);
        if self.logic.mover(node) == self.hero { lead } else { -lead }
    }

    #[inline(always)]
    fn ceiling(&self, _: &Node<N>, _: i32) -> Option<i32> {
        None
    }

    fn hash(&self, node: &Node<N>) -> [u64; 2] {
        let counts = node
            .placed
            .iter()
            .fold(u64::from(node.turn), |all, &count| all << 12 | u64::from(count));
        let words = node.discs.iter().flat_map(|discs| discs.0);
        words.fold(stir(UNSTIRRED, counts), stir)
    }
}

impl<const N: usize> General<'_, N> {
    /// One round of the turn order, from the mover on.
    fn coming_turns(&self, node: &Node<N>) -> impl Iterator<Item = Seat> {
        let (past, coming) = self.logic.order.split_at(usize::from(node.turn));
        coming.iter().chain(past).copied()
    }

    /// Which of the next few turns are the judge's, a bit each.
    fn turn_as_judged(&self, node: &Node<N>, judge: Seat) -> usize {
        if self.logic.order.len() == 2 {
            return 0;
        }
        let turns = self.coming_turns(node).take(Sides::<N>::TURN_BITS);
        turns.fold(0, |bits, seat| bits << 1 | usize::from(seat == judge))
    }
}
