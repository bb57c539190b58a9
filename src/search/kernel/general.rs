//! The kernel for any rules: the engine's own logic, with a position's children across the lanes.

use std::marker::PhantomData;

use super::{Cpu, HASH_SEED, Isa, IsaJob, Kernel, Sides, WIN_MARGIN, mix};
use crate::engine::{Bits, Choice, Code, Lanes, Logic, MOST_SEATS, Node, Seat, Spot};
use crate::search::evaluation::Evaluator;

/// A position with all that judging it needs.
#[derive(Clone, Copy)]
pub(super) struct Judged<const N: usize> {
    spot: Spot<N>,
    /// Of the judge and the next of its rivals, the moves of the one that is not to move.
    counter_moves: Bits<N>,
}

/// Which children to make.
#[derive(Clone, Copy)]
enum Moves<const N: usize> {
    /// As [`Logic::moves`] gives them.
    Many(Bits<N>),
    /// A move, or else a pass.
    One(Option<Code>),
}

type Visitor<'a, const N: usize> = &'a mut dyn FnMut(Code, &Judged<N>) -> bool;

#[derive(Clone, Copy)]
pub(super) struct General<'a, const N: usize> {
    logic: &'a Logic<N>,
    /// A seat of one side of the search. All seats but its allies are the other.
    hero: Seat,
    /// By seat, the komi of its side less that of the best other.
    komi_leads: [i32; MOST_SEATS],
    routines: Routines<N>,
}

/// All that is compiled for each instruction set, so that the searches themselves are not.
#[derive(Clone, Copy)]
struct Routines<const N: usize> {
    children: fn(&General<'_, N>, &Node<N>, Moves<N>, Visitor<'_, N>),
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
        let routines = cpu.run(PhantomData::<Routines<N>>);
        let mut kernel = General { logic, hero, komi_leads: [0; MOST_SEATS], routines };
        let komi = logic.scores(&Node::BLANK);
        for &seat in logic.playing.iter().filter(|_| logic.ranks_by_score()) {
            kernel.komi_leads[seat.index()] = kernel.lead(seat, |side| logic.merit(&komi, side));
        }
        kernel
    }

    pub(super) fn position(&self, node: Node<N>) -> Judged<N> {
        let counter_moves = self.logic.moves(&node, self.counterpart(node.turn), None);
        Judged { spot: self.logic.spot(node), counter_moves }
    }

    /// Plays each of `moves` in a lane of its own.
    #[inline(always)]
    fn siblings<W: Lanes>(&self, parent: &Node<N>, moves: Moves<N>, visit: Visitor<'_, N>) {
        let (logic, mut codes) = (self.logic, [Code::NONE; 8]);
        let (many, mut one) = match moves {
            Moves::Many(moves) => (moves, None),
            Moves::One(code) => (Bits::EMPTY, Some(code)),
        };
        let mut untried = logic.codes(parent, many);
        loop {
            let (mut choice, mut lanes) =
                (Choice { lifted: Bits::none(), placed: Bits::none() }, 0);
            while lanes < W::COUNT
                && let Some(code) = one.take().or_else(inline!(|| untried.next().map(Some)))
            {
                let Choice { lifted, placed } = Choice::of(code);
                choice.lifted.set_lane(lanes, lifted);
                choice.placed.set_lane(lanes, placed);
                (codes[lanes], lanes) = (code.unwrap_or(Code::NONE), lanes + 1);
            }
            if lanes == 0 {
                return;
            }
            let mut nodes = parent.splat::<W>();
            logic.play(&mut nodes, choice, None);
            let placements = logic.moves(&nodes, logic.mover(&nodes), None);
            let counter_moves = logic.moves(&nodes, self.counterpart(nodes.turn), None);
            let is_over = logic.is_over(&nodes, placements);
            for (lane, &code) in codes[..lanes].iter().enumerate() {
                let (node, placements) = (nodes.lane(lane), placements.lane(lane));
                let spot = Spot { node, placements, is_over: is_over.words()[lane] != 0 };
                if !visit(code, &Judged { spot, counter_moves: counter_moves.lane(lane) }) {
                    return;
                }
            }
        }
    }

    fn only_child(&self, position: &Judged<N>, code: Option<Code>) -> Judged<N> {
        let mut only = *position;
        (self.routines.children)(self, &position.spot.node, Moves::One(code), &mut |_, child| {
            only = *child;
            false
        });
        only
    }

    /// Of two sides the mover judges. Several sides together have no one view, so then the hero does.
    #[inline(always)]
    fn judge(&self, turn: u8) -> Seat {
        if self.logic.sides().len() == 2 { self.logic.order[usize::from(turn)] } else { self.hero }
    }

    /// The seat of [`Judged::counter_moves`].
    #[inline(always)]
    fn counterpart(&self, turn: u8) -> Seat {
        let judge = self.judge(turn);
        let is_ally = |seat: Seat| self.logic.are_allies(seat, judge);
        let rival = self.coming_turns(turn).find(|&seat| !is_ally(seat)).unwrap_or(judge);
        if is_ally(self.logic.order[usize::from(turn)]) { rival } else { judge }
    }

    /// What `of` gives for a seat's side, less the most that it gives for another.
    #[inline(always)]
    fn lead(&self, seat: Seat, of: impl Fn(Seat) -> i32) -> i32 {
        let rivals = self.logic.sides().iter().filter(|&&side| !self.logic.are_allies(seat, side));
        of(seat) - rivals.map(|&side| of(side)).max().unwrap_or(0)
    }

    #[inline(always)]
    fn is_to_move(&self, node: &Node<N>, seat: Seat) -> bool {
        self.logic.are_allies(self.logic.mover(node), seat)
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
            // Seats whose rules differ must be told apart.
            return usize::from(turn) * usize::from(self.logic.has_own_rules);
        }
        let turns = self.coming_turns(turn).take(Sides::<N>::TURN_BITS);
        turns.fold(0, |bits, seat| {
            bits << 1 | usize::from(self.logic.are_allies(seat, self.judge(turn)))
        })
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

    fn codes(&self, Judged { spot, .. }: &Judged<N>) -> Vec<Code> {
        self.logic.codes(&spot.node, spot.placements).collect()
    }

    fn play(&self, position: &Judged<N>, code: Code) -> Judged<N> {
        self.only_child(position, Some(code))
    }

    fn children(
        &self,
        position: &Judged<N>,
        moves: Bits<N>,
        mut visit: impl FnMut(Code, &Judged<N>) -> bool,
    ) {
        (self.routines.children)(self, &position.spot.node, Moves::Many(moves), &mut visit);
    }

    fn pass(&self, position: &Judged<N>) -> Judged<N> {
        self.only_child(position, None)
    }

    fn ends_when_stuck(&self, position: &Judged<N>) -> bool {
        position.spot.is_over
    }

    fn next_side(&self, Judged { spot, .. }: &Judged<N>) -> i32 {
        let next = self.logic.order[usize::from(self.logic.turn_after(spot.node.turn))];
        if self.logic.are_allies(next, self.hero) == self.is_to_move(&spot.node, self.hero) {
            1
        } else {
            -1
        }
    }

    fn empty(&self, position: &Judged<N>) -> Bits<N> {
        position.spot.node.empty
    }

    #[inline(always)]
    fn node<'a>(&self, position: &'a Judged<N>) -> Option<&'a Node<N>> {
        (self.logic.has_goals || !self.logic.fills).then_some(&position.spot.node)
    }

    #[inline(always)]
    fn sides(&self, Judged { spot: Spot { node, .. }, .. }: &Judged<N>) -> Sides<N> {
        let judge = self.judge(node.turn);
        let mut own = Bits::EMPTY;
        for &seat in self.logic.playing.iter().filter(|&&seat| self.logic.are_allies(seat, judge)) {
            own |= node.of(seat);
        }
        Sides {
            own,
            rivals: node.occupied() ^ own ^ node.neutral(),
            neutral: node.neutral(),
            judge,
            komi_lead: self.komi_leads[judge.index()],
            turn: self.turn_as_judged(node.turn),
            to_move: if self.is_to_move(node, judge) { 1 } else { -1 },
        }
    }

    #[inline(always)]
    fn options(&self, &Judged { ref spot, counter_moves }: &Judged<N>) -> [Bits<N>; 2] {
        let judge_moves = self.is_to_move(&spot.node, self.judge(spot.node.turn));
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
        let lead = self.lead(self.hero, |side| match self.logic.has_margins() {
            true => self.logic.merit(&outcome.scores, side),
            false => WIN_MARGIN * i32::from(outcome.wins[side.index()]),
        });
        if self.is_to_move(&spot.node, self.hero) { lead } else { -lead }
    }

    fn stability_bound(&self, _: &Judged<N>, alpha: i32) -> Option<i32> {
        (!self.logic.has_margins() && alpha >= WIN_MARGIN).then_some(WIN_MARGIN)
    }

    fn hash(&self, position: &Judged<N>) -> [u64; 2] {
        let Node { discs, ledger, turn, empty: _, unplayable: _ } = &position.spot.node;
        let words = discs.iter().flat_map(|discs| discs.0);
        let (hash, counts) =
            (words.fold(mix(HASH_SEED, u64::from(*turn) << 48), mix), ledger.for_hashing());
        if counts == [0; 4] { hash } else { counts.into_iter().fold(hash, mix) }
    }
}
