//! The kernel for any rules: the engine's own logic, with a position's children across the lanes.

use std::marker::PhantomData;

use super::outlook::lead;
use super::{Cpu, HASH_SEED, Isa, IsaJob, Kernel, Outlook, mix};
use crate::engine::{Bits, Choice, Code, Lanes, Logic, MOST_LANES, Node, Seat, Spot};
use crate::search::evaluation::{Evaluator, Sides, WIN_MARGIN};

/// A position with all that judging it needs.
#[derive(Clone, Copy)]
pub(in crate::search) struct Judged<const N: usize> {
    spot: Spot<N>,
    /// Of the judge and the next of its rivals, the moves of the one that is not to move.
    counter_moves: Bits<N>,
    /// In a duel, the threats of the seat that is not to move, and whether one of them must succeed.
    threats: Bits<N>,
    is_lost: bool,
    /// Its evaluation, if that was made with its siblings'.
    value: Option<i32>,
}

/// Which children to make.
#[derive(Clone, Copy)]
enum Moves<'a, const N: usize> {
    /// As [`Logic::moves`] gives them, and what to evaluate them by.
    Many(Bits<N>, Option<&'a Evaluator<'a>>),
    /// A move, or else a pass.
    One(Option<Code>),
}

type Visitor<'a, const N: usize> = &'a mut dyn FnMut(Code, &Judged<N>) -> bool;

#[derive(Clone, Copy)]
pub(in crate::search) struct General<'a, const N: usize> {
    logic: &'a Logic<N>,
    /// A seat of one side of the search. All seats but its allies are the other.
    hero: Seat,
    /// By place in the turn order.
    outlooks: &'a [Outlook],
    /// The games are duels of rows, and so only sound moves are offered below the root.
    is_duel: bool,
    /// A search whose evaluation ignores them is up to a tenth quicker without.
    finds_counter_moves: bool,
    routines: Routines<N>,
}

/// All that is compiled for each instruction set, so that the searches themselves are not.
#[derive(Clone, Copy)]
struct Routines<const N: usize> {
    children: fn(&General<'_, N>, &Judged<N>, Moves<'_, N>, Visitor<'_, N>),
    evaluate: fn(&General<'_, N>, &Evaluator<'_>, &Judged<N>) -> i32,
}

impl<const N: usize> IsaJob for PhantomData<Routines<N>> {
    type Output = Routines<N>;

    fn run<I: Isa>(self) -> Routines<N> {
        Routines {
            children: |kernel, parent, moves, visit| {
                I::call(inline!(|| kernel.siblings::<I>(parent, moves, visit)));
            },
            evaluate: |kernel, evaluator, position| {
                I::call(inline!(|| kernel.value::<I>(evaluator, position)))
            },
        }
    }
}

impl<'a, const N: usize> General<'a, N> {
    /// The kernel for the games that go on from `node`, as the hero of these outlooks sees them.
    pub(in crate::search) fn new(
        logic: &'a Logic<N>,
        node: &Node<N>,
        outlooks: &'a [Outlook],
        cpu: Cpu,
    ) -> Self {
        let (hero, is_duel) = (outlooks[usize::from(node.turn)].judge, logic.is_duel_from(node));
        let routines = cpu.run(PhantomData::<Routines<N>>);
        General { logic, hero, outlooks, is_duel, finds_counter_moves: true, routines }
    }

    pub(in crate::search) fn judged(&self, spot: Spot<N>) -> Judged<N> {
        let (logic, rival) = (self.logic, self.outlook(&spot.node).counterpart);
        Judged {
            spot,
            counter_moves: if self.finds_counter_moves {
                logic.moves(&spot.node, rival, None)
            } else {
                Bits::EMPTY
            },
            threats: if self.is_duel { logic.threats(&spot.node, rival) } else { Bits::EMPTY },
            is_lost: false,
            value: None,
        }
    }

    /// [`Kernel::evaluate`] for the hero, among more than two sides.
    pub(in crate::search) fn heros_lead(
        &self,
        evaluator: &Evaluator<'_>,
        position: &Judged<N>,
    ) -> i32 {
        let value = self.evaluate(evaluator, position);
        if self.outlook(&position.spot.node).judge_moves { value } else { -value }
    }

    /// Plays each of `moves` in a lane of its own.
    #[inline(always)]
    fn siblings<W: Lanes>(&self, parent: &Judged<N>, moves: Moves<'_, N>, visit: Visitor<'_, N>) {
        let (logic, mut codes) = (self.logic, [Code::NONE; MOST_LANES]);
        let (many, mut one, evaluator) = match moves {
            Moves::Many(moves, evaluator) => (moves, None, evaluator),
            Moves::One(code) => (Bits::EMPTY, Some(code), None),
        };
        let mut untried = logic.codes(&parent.spot.node, many);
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
            let mut nodes = parent.spot.node.splat::<W>();
            logic.play(&mut nodes, choice, None);
            let mut placements = logic.moves(&nodes, logic.mover(&nodes), None);
            let (is_over, outlook) = (logic.is_over(&nodes, placements), self.outlook(&nodes));
            let rival = outlook.counterpart;
            let (mut counter_moves, mut threats, mut is_lost) =
                (placements, Bits::none(), W::splat(0));
            if self.is_duel {
                threats = logic.threats(&nodes, rival);
                (placements, is_lost) =
                    logic.sound_moves(placements, [parent.threats.splat(), threats]);
            } else if self.finds_counter_moves {
                counter_moves = logic.moves(&nodes, rival, None);
            }
            // Not `Option::map`, which may be compiled apart, without the vector instructions.
            let mut values = None;
            if const { W::COUNT > 1 }
                && let Some(evaluator) = evaluator
            {
                let options = outlook.options(placements, counter_moves);
                values = Some(evaluator.values(logic, &outlook.sides(&nodes), options));
            }
            for (lane, &code) in codes[..lanes].iter().enumerate() {
                let (node, placements) = (nodes.lane(lane), placements.lane(lane));
                let spot = Spot { node, placements, is_over: is_over.words()[lane] != 0 };
                let (counter_moves, threats) = (counter_moves.lane(lane), threats.lane(lane));
                let is_lost = is_lost.words()[lane] != 0;
                let value = values.as_ref().filter(|_| !spot.is_over).map(|values| values[lane]);
                if !visit(code, &Judged { spot, counter_moves, threats, is_lost, value }) {
                    return;
                }
            }
        }
    }

    fn only_child(&self, position: &Judged<N>, code: Option<Code>) -> Judged<N> {
        let mut only = *position;
        (self.routines.children)(self, position, Moves::One(code), &mut |_, child| {
            only = *child;
            false
        });
        only
    }

    #[inline(always)]
    fn outlook<W>(&self, node: &Node<N, W>) -> &Outlook {
        &self.outlooks[usize::from(node.turn)]
    }
}

impl<const N: usize> Kernel<N> for General<'_, N> {
    type Position = Judged<N>;
    type Isa = u64;

    const IS_PLAIN: bool = false;

    #[inline(always)]
    fn logic(&self) -> &Logic<N> {
        self.logic
    }

    fn serving(self, evaluator: &Evaluator<'_>) -> Self {
        General { finds_counter_moves: evaluator.weighs_mobility(), ..self }
    }

    #[inline(always)]
    fn moves(&self, position: &Judged<N>) -> Bits<N> {
        position.spot.placements
    }

    fn codes(&self, Judged { spot, .. }: &Judged<N>) -> Vec<Code> {
        self.logic.codes(&spot.node, spot.placements).collect()
    }

    fn play(&self, position: &Judged<N>, code: Code) -> Judged<N> {
        self.only_child(position, Some(code))
    }

    #[inline(always)]
    fn children(
        &self,
        position: &Judged<N>,
        moves: Bits<N>,
        mut visit: impl FnMut(Code, &Judged<N>) -> bool,
    ) {
        (self.routines.children)(self, position, Moves::Many(moves, None), &mut visit);
    }

    #[inline(always)]
    fn leaves(
        &self,
        evaluator: &Evaluator<'_>,
        position: &Judged<N>,
        moves: Bits<N>,
        mut visit: impl FnMut(Code, &Judged<N>) -> bool,
    ) {
        let evaluator = evaluator.runs_on_lanes(self.logic).then_some(evaluator);
        (self.routines.children)(self, position, Moves::Many(moves, evaluator), &mut visit);
    }

    fn pass(&self, position: &Judged<N>) -> Judged<N> {
        self.only_child(position, None)
    }

    #[inline(always)]
    fn ends_when_stuck(&self, position: &Judged<N>) -> bool {
        position.spot.is_over
    }

    #[inline(always)]
    fn next_side(&self, Judged { spot, .. }: &Judged<N>) -> i32 {
        self.outlook(&spot.node).next_side
    }

    #[inline(always)]
    fn empty(&self, position: &Judged<N>) -> Bits<N> {
        position.spot.node.empty
    }

    #[inline(always)]
    fn node<'a>(&self, position: &'a Judged<N>) -> Option<&'a Node<N>> {
        (self.logic.has_goals || self.logic.has_formulas || !self.logic.fills)
            .then_some(&position.spot.node)
    }

    #[inline(always)]
    fn threats(&self, position: &Judged<N>) -> Option<Bits<N>> {
        self.is_duel.then_some(position.threats)
    }

    #[inline(always)]
    fn loses_in_two(&self, position: &Judged<N>) -> bool {
        position.is_lost
    }

    #[inline(always)]
    fn sides(&self, Judged { spot: Spot { node, .. }, .. }: &Judged<N>) -> Sides<N> {
        self.outlook(node).sides(node)
    }

    #[inline(always)]
    fn options(&self, Judged { spot, counter_moves, .. }: &Judged<N>) -> [Bits<N>; 2] {
        self.outlook(&spot.node).options(spot.placements, *counter_moves)
    }

    #[inline(always)]
    fn around(&self, set: Bits<N>) -> Bits<N> {
        self.logic.neighbours(set)
    }

    #[inline(always)]
    fn evaluate(&self, evaluator: &Evaluator<'_>, position: &Judged<N>) -> i32 {
        position.value.unwrap_or_else(|| (self.routines.evaluate)(self, evaluator, position))
    }

    fn margin(&self, Judged { spot, .. }: &Judged<N>) -> i32 {
        let outcome = self.logic.outcome(&spot.node);
        let lead = lead(self.logic, self.hero, |side| match self.logic.has_margins() {
            true => self.logic.merit(&outcome.scores, side),
            false => WIN_MARGIN * i32::from(outcome.wins[side.index()]),
        });
        if self.logic.are_allies(self.logic.mover(&spot.node), self.hero) { lead } else { -lead }
    }

    fn stability_bound(&self, position: &Judged<N>, alpha: i32) -> Option<i32> {
        if position.is_lost {
            return Some(-WIN_MARGIN);
        }
        (!self.logic.has_margins() && alpha >= WIN_MARGIN).then_some(WIN_MARGIN)
    }

    #[inline(always)]
    fn hash(&self, position: &Judged<N>) -> [u64; 2] {
        let node @ Node { discs, turn, marks, empty, ledger: _, unplayable: _ } =
            &position.spot.node;
        if self.is_duel {
            // Nothing else changes, and the number of discs says whose turn it is.
            let sets = [discs[self.hero.index()], position.spot.node.empty];
            return sets.map(|set| set.0).as_flattened().iter().copied().fold(HASH_SEED, mix);
        }
        let (mut hash, counts) =
            (mix(HASH_SEED, u64::from(*turn) << 48), self.logic.telling_counts(node));
        for set in discs {
            for &word in &set.0 {
                hash = mix(hash, word);
            }
        }
        if self.logic.has_formulas {
            hash = marks.iter().chain([empty]).flat_map(|set| set.0).fold(hash, mix);
        }
        if counts == [0; 5] { hash } else { counts.into_iter().fold(hash, mix) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Dice;
    use crate::search::Searcher;
    use crate::search::evaluation::Style;
    use crate::search::kernel::{Job, Machine};
    use crate::variant;

    /// Plays a random game, and gives the values of each position's children in two ways: as a search
    /// gets them, and one by one from a kernel that leaves nothing out.
    struct BothWays<'a>(Evaluator<'a>);

    impl Job for BothWays<'_> {
        type Output = [Vec<i32>; 2];

        fn run<const N: usize, K: Kernel<N>>(
            self,
            kernel: K,
            mut at: K::Position,
        ) -> [Vec<i32>; 2] {
            let (searching, mut dice) = (kernel.serving(&self.0), Dice::new(3));
            let (mut together, mut singly) = (Vec::new(), Vec::new());
            while kernel.moves(&at).any() || !kernel.ends_when_stuck(&at) {
                searching.leaves(&self.0, &at, kernel.moves(&at), |code, child| {
                    together.push(searching.evaluate(&self.0, child));
                    singly.push(kernel.evaluate(&self.0, &kernel.play(&at, code)));
                    true
                });
                let code = dice.pick(&kernel.codes(&at));
                at = code.map_or_else(|| kernel.pass(&at), |code| kernel.play(&at, code));
            }
            [together, singly]
        }
    }

    #[test]
    fn siblings_that_are_judged_together_get_the_values_that_each_would_alone() {
        for (id, set) in [
            ("10x10", "score.komi.W=2.5"),
            ("macbeth", "score.winner=fewest"),
            ("treasure", "flip.effect=fade"),
            ("rolit", "board.size=6"),
            ("partners", "board.size=6"),
            ("torus", "board.size=6"),
            ("snort", "board.size=5"),
            ("6x6", "place.rule=adjacent"),
        ] {
            let rules = variant::load(id, &[set.to_owned()]).unwrap();
            let (searcher, first) = (Searcher::untrained(&rules), rules.start(None, 0).unwrap());
            for (style, cpu) in [&Style::all()[..], &[*searcher.style()]]
                .concat()
                .iter()
                .flat_map(|it| Cpu::all().into_iter().map(move |cpu| (it, cpu)))
            {
                let [together, singly] = searcher.with_parts(&first, style, None, |evaluator| {
                    Machine::on(&rules, cpu).run(&first, BothWays(evaluator))
                });
                assert!(together.iter().any(|&value| value != together[0]), "{id}");
                assert_eq!(together, singly, "{id}, {style:?} on {cpu:?}");
            }
        }
    }
}
