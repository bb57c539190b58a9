//! The kernel for any rules: the engine's own logic, with a position's children across the lanes.

use std::marker::PhantomData;

use super::{Cpu, HASH_SEED, Isa, IsaJob, Kernel, Sides, mix};
use crate::engine::{Bits, Lanes, Logic, Node, Seat, Spot, Stuck};
use crate::search::evaluation::Evaluator;

/// A position with all that judging it needs.
#[derive(Clone, Copy)]
pub(super) struct Judged<const N: usize> {
    spot: Spot<N>,
    /// Of the judge and the next of its rivals, the moves of the one that is not to move.
    counter_moves: Bits<N>,
}

type Visitor<'a, const N: usize> = &'a mut dyn FnMut(usize, &Judged<N>) -> bool;

#[derive(Clone, Copy)]
pub(super) struct General<'a, const N: usize> {
    logic: &'a Logic<N>,
    /// One side of the search. All other seats are the other.
    hero: Seat,
    routines: Routines<N>,
}

/// All that is compiled for each instruction set, so that the searches themselves are not.
#[derive(Clone, Copy)]
struct Routines<const N: usize> {
    children: fn(&General<'_, N>, &Node<N>, Bits<N>, Visitor<'_, N>),
    evaluate: fn(&General<'_, N>, &Evaluator<'_>, &Judged<N>) -> i32,
}

impl<const N: usize> IsaJob for PhantomData<Routines<N>> {
    type Output = Routines<N>;

    fn run<I: Isa>(self) -> Routines<N> {
        Routines {
            children: |kernel, node, moves, visit| {
                I::call(inline!(|| kernel.siblings::<I>(node, moves, visit)));
            },
            evaluate: |kernel, evaluator, position| {
                I::call(inline!(|| evaluator.value(kernel, position)))
            },
        }
    }
}

impl<'a, const N: usize> General<'a, N> {
    pub(super) fn new(logic: &'a Logic<N>, hero: Seat, cpu: Cpu) -> Self {
        General { logic, hero, routines: cpu.run(PhantomData::<Routines<N>>) }
    }

    pub(super) fn position(&self, node: Node<N>) -> Judged<N> {
        let counter_moves = self.logic.moves(&node, self.counterpart(node.turn), None);
        Judged { spot: self.logic.spot(node), counter_moves }
    }

    /// Plays each of `moves` in a lane of its own, or a pass if there are none.
    #[inline(always)]
    fn siblings<W: Lanes>(&self, parent: &Node<N>, mut moves: Bits<N>, visit: Visitor<'_, N>) {
        let logic = self.logic;
        loop {
            let (mut nodes, mut placed) = (parent.splat::<W>(), Bits::none());
            let mut untried = moves;
            for lane in 0..W::COUNT {
                placed.set_lane(lane, untried.lowest());
                untried = untried ^ untried.lowest();
            }
            logic.play(&mut nodes, placed, None);
            let placements = logic.moves(&nodes, logic.mover(&nodes), None);
            let counter_moves = logic.moves(&nodes, self.counterpart(nodes.turn), None);
            let is_over = logic.is_over(&nodes, placements);
            let mut bits = moves.iter();
            for lane in 0..moves.len().clamp(1, W::COUNT) {
                let (node, placements) = (nodes.lane(lane), placements.lane(lane));
                let spot = Spot { node, placements, is_over: is_over.words()[lane] != 0 };
                let child = Judged { spot, counter_moves: counter_moves.lane(lane) };
                if !visit(bits.next().unwrap_or(0), &child) {
                    return;
                }
            }
            moves = untried;
            if moves.is_empty() {
                return;
            }
        }
    }

    fn only_child(&self, position: &Judged<N>, placed: Bits<N>) -> Judged<N> {
        let mut only = *position;
        self.children_or_pass(position, placed, &mut |_, child| {
            only = *child;
            false
        });
        only
    }

    #[inline(always)]
    fn children_or_pass(&self, position: &Judged<N>, moves: Bits<N>, visit: Visitor<'_, N>) {
        (self.routines.children)(self, &position.spot.node, moves, visit);
    }

    /// Of two seats the mover judges. A side of several seats has no one view, so then the hero does.
    #[inline(always)]
    fn judge(&self, turn: u8) -> Seat {
        if self.logic.playing.len() == 2 { self.logic.order[usize::from(turn)] } else { self.hero }
    }

    /// The seat of [`Judged::counter_moves`].
    #[inline(always)]
    fn counterpart(&self, turn: u8) -> Seat {
        let judge = self.judge(turn);
        let rival = self.coming_turns(turn).find(|&seat| seat != judge).unwrap_or(judge);
        if self.logic.order[usize::from(turn)] == judge { rival } else { judge }
    }

    #[inline(always)]
    fn rivals_of(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        self.logic.playing.iter().copied().filter(move |&other| other != seat)
    }

    /// One round of the turn order, from the mover on.
    #[inline(always)]
    fn coming_turns(&self, turn: u8) -> impl Iterator<Item = Seat> {
        let (past, coming) = self.logic.order.split_at(usize::from(turn));
        coming.iter().chain(past).copied()
    }

    /// Which of the next few turns are the judge's, a bit each.
    #[inline(always)]
    fn turn_as_judged(&self, turn: u8) -> usize {
        if self.logic.order.len() == 2 {
            return 0;
        }
        let turns = self.coming_turns(turn).take(Sides::<N>::TURN_BITS);
        turns.fold(0, |bits, seat| bits << 1 | usize::from(seat == self.judge(turn)))
    }
}

impl<const N: usize> Kernel<N> for General<'_, N> {
    type Position = Judged<N>;
    type Isa = u64;

    const IS_PLAIN: bool = false;

    fn logic(&self) -> &Logic<N> {
        self.logic
    }

    fn moves(&self, position: &Judged<N>) -> Bits<N> {
        position.spot.placements
    }

    fn place(&self, position: &Judged<N>, bit: usize) -> Judged<N> {
        self.only_child(position, Bits::single(bit))
    }

    fn children(
        &self,
        position: &Judged<N>,
        moves: Bits<N>,
        mut visit: impl FnMut(usize, &Judged<N>) -> bool,
    ) {
        if moves.any() {
            self.children_or_pass(position, moves, &mut visit);
        }
    }

    fn pass(&self, position: &Judged<N>) -> Judged<N> {
        self.only_child(position, Bits::EMPTY)
    }

    fn ends_when_stuck(&self, position: &Judged<N>) -> bool {
        position.spot.is_over
    }

    fn next_side(&self, Judged { spot, .. }: &Judged<N>) -> i32 {
        let next = self.logic.order[usize::from(self.logic.turn_after(spot.node.turn))];
        if (next == self.hero) == (self.logic.mover(&spot.node) == self.hero) { 1 } else { -1 }
    }

    fn empty(&self, position: &Judged<N>) -> Bits<N> {
        position.spot.node.empty
    }

    #[inline(always)]
    fn sides(&self, Judged { spot: Spot { node, .. }, .. }: &Judged<N>) -> Sides<N> {
        let judge = self.judge(node.turn);
        let rival_komi = self.rivals_of(judge).map(|rival| self.logic.komi(rival).halves()).max();
        Sides {
            own: node.of(judge),
            rivals: node.occupied() ^ node.of(judge) ^ node.neutral(),
            neutral: node.neutral(),
            komi_lead: self.logic.komi(judge).halves() - rival_komi.unwrap_or(0),
            turn: self.turn_as_judged(node.turn),
            to_move: if self.logic.mover(node) == judge { 1 } else { -1 },
        }
    }

    #[inline(always)]
    fn options(&self, &Judged { ref spot, counter_moves }: &Judged<N>) -> [Bits<N>; 2] {
        let judge_moves = self.logic.mover(&spot.node) == self.judge(spot.node.turn);
        if judge_moves {
            [spot.placements, counter_moves]
        } else {
            [counter_moves, spot.placements]
        }
    }

    #[inline(always)]
    fn around(&self, set: Bits<N>) -> Bits<N> {
        self.logic.neighbours(set)
    }

    fn evaluate(&self, evaluator: &Evaluator<'_>, position: &Judged<N>) -> i32 {
        (self.routines.evaluate)(self, evaluator, position)
    }

    fn margin(&self, Judged { spot, .. }: &Judged<N>) -> i32 {
        let outcome = self.logic.outcome(&spot.node);
        let merit = |seat: Seat| match self.logic.stuck {
            // The score does not say who wins, so a win counts as one point.
            Stuck::Lose => 2 * i32::from(outcome.wins[seat.index()]),
            Stuck::Pass | Stuck::End => self.logic.sign() * outcome.scores[seat.index()].halves(),
        };
        let lead = merit(self.hero) - self.rivals_of(self.hero).map(merit).max().unwrap_or(0);
        if self.logic.mover(&spot.node) == self.hero { lead } else { -lead }
    }

    fn stability_bound(&self, _: &Judged<N>, _: i32) -> Option<i32> {
        None
    }

    fn hash(&self, position: &Judged<N>) -> [u64; 2] {
        let Node { discs, placed, turn, empty: _, unplayable: _ } = &position.spot.node;
        let words = discs.iter().flat_map(|discs| discs.0);
        let hash = words.fold(mix(HASH_SEED, u64::from(*turn) << 48), mix);
        if placed.0 == 0 { hash } else { mix(hash, placed.0) }
    }
}
