//! Choosing a width, a kernel and an instruction set from the compiled rules and the processor.

use super::{Cpu, General, Isa, IsaJob, Kernel, Outlook, Small, SmallRules};
use crate::engine::{Frame, Logic, Narrowest, Piece, Rules, State, with_logic};

/// A search, which runs on whichever kernel suits the rules.
pub(in crate::search) trait Job {
    type Output;

    fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> Self::Output;
}

/// Work that puts a position in each lane. `fast` and `logic` are the same rules.
pub(in crate::search) trait LanesJob {
    type Output;

    fn run<const N: usize, const PLAIN: bool, W: Isa>(
        self,
        logic: &Logic<N>,
        fast: &Logic<N, PLAIN>,
    ) -> Self::Output;
}

/// A variant on one instruction set.
pub(crate) struct Machine {
    rules: Rules,
    small: Option<Box<SmallRules>>,
    pub(in crate::search) frame: Frame,
    pub(in crate::search) cpu: Cpu,
}

impl Machine {
    pub(crate) fn new(rules: &Rules) -> Machine {
        Machine::on(rules, Cpu::chosen())
    }

    pub(in crate::search) fn on(rules: &Rules, cpu: Cpu) -> Machine {
        let small = match rules.narrowest() {
            Narrowest::One(_, Some(plain)) => SmallRules::of(rules.settings(), plain).map(Box::new),
            _ => None,
        };
        Machine { rules: rules.clone(), small, frame: rules.logic().frame, cpu }
    }

    /// Runs a search from `state`.
    pub(in crate::search) fn run<J: Job>(&self, state: &State, job: J) -> J::Output {
        match (self.rules.narrowest(), &self.small) {
            (Narrowest::One(logic, _), Some(rules)) if is_plain(state) => {
                self.cpu.run(OnSmall { logic, rules, state, job })
            }
            _ => self.run_general(state, job),
        }
    }

    /// [`Machine::run`], but never on the accelerator.
    pub(in crate::search) fn run_general<J: Job>(&self, state: &State, job: J) -> J::Output {
        with_logic!(self.rules, |logic| {
            let outlooks = Outlook::of_each_turn(logic, state.due());
            let node = state.to_node();
            let kernel = General::new(logic, &node, &outlooks, self.cpu);
            job.run(kernel, kernel.judged(logic.spot(node)))
        })
    }

    /// Runs work on positions that follow from any of `roots`.
    pub(in crate::search) fn run_on_lanes<J: LanesJob>(
        &self,
        roots: &[State],
        job: J,
    ) -> J::Output {
        match (self.rules.narrowest(), roots.iter().all(is_plain)) {
            (Narrowest::One(logic, Some(fast)), true) => self.cpu.run(OnLanes { logic, fast, job }),
            (Narrowest::Two(logic, Some(fast)), true) => self.cpu.run(OnLanes { logic, fast, job }),
            _ => with_logic!(self.rules, |logic| self.cpu.run(OnLanes { logic, fast: logic, job })),
        }
    }

    /// [`Logic::cost`], or `None` on the accelerator.
    pub(in crate::search) fn cost(&self) -> Option<u64> {
        self.small.is_none().then(|| with_logic!(self.rules, |logic| logic.cost))
    }

    /// How perft and random games are played, such as `plain-64/avx2`.
    #[cfg(feature = "cli")]
    pub(crate) fn kernel_name(&self) -> String {
        let is_plain = matches!(
            self.rules.narrowest(),
            Narrowest::One(_, Some(_)) | Narrowest::Two(_, Some(_))
        );
        let rules = if is_plain { "plain" } else { "general" };
        format!(
            "{rules}-{}/{}",
            64 * with_logic!(self.rules, |logic| words(logic)),
            self.cpu.name()
        )
    }
}

/// Plain rules know no neutral discs.
fn is_plain(state: &State) -> bool {
    state.squares_with(Piece::Neutral).next().is_none()
}

#[cfg(feature = "cli")]
fn words<const N: usize>(_: &Logic<N>) -> usize {
    N
}

struct OnSmall<'a, J> {
    logic: &'a Logic<1>,
    rules: &'a SmallRules,
    state: &'a State,
    job: J,
}

impl<J: Job> IsaJob for OnSmall<'_, J> {
    type Output = J::Output;

    fn run<I: Isa>(self) -> J::Output {
        let (kernel, root) = Small::<I>::new(self.logic, self.rules, &self.state.to_node());
        self.job.run(kernel, root)
    }
}

struct OnLanes<'a, const N: usize, const PLAIN: bool, J> {
    logic: &'a Logic<N>,
    fast: &'a Logic<N, PLAIN>,
    job: J,
}

impl<const N: usize, const PLAIN: bool, J: LanesJob> IsaJob for OnLanes<'_, N, PLAIN, J> {
    type Output = J::Output;

    fn run<I: Isa>(self) -> J::Output {
        self.job.run::<N, PLAIN, I>(self.logic, self.fast)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Dice;
    use crate::variant;

    /// All that a kernel says of the positions of some random games, and of their children.
    struct Answers;

    impl Job for Answers {
        type Output = Vec<String>;

        fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> Vec<String> {
            let (mut answers, mut dice) = (Vec::new(), Dice::new(0));
            for _ in 0..20 {
                let mut at = root;
                while kernel.moves(&at).any() || !kernel.ends_when_stuck(&at) {
                    let mut children = Vec::new();
                    kernel.children(&at, kernel.moves(&at), |code, child| {
                        let sides = kernel.sides(child);
                        let discs = (sides.own, sides.rivals, sides.komi_lead, kernel.empty(child));
                        answers.push(format!("{code:?} {discs:?} {:?}", kernel.options(child)));
                        children.push(*child);
                        true
                    });
                    let fits = |&bit: &usize| kernel.try_place(&at, bit).is_some();
                    assert!(kernel.empty(&at).iter().filter(fits).eq(kernel.moves(&at).iter()));
                    at = dice.pick(&children).unwrap_or_else(|| kernel.pass(&at));
                }
                answers.push(kernel.margin(&at).to_string());
            }
            answers
        }
    }

    #[test]
    fn the_accelerator_agrees_with_the_logic() {
        for (id, set) in [
            ("othello", "score.komi.W=2.5"),
            ("default", "score.winner=fewest"),
            ("orthogonal", "board.width=5"),
            ("4x4", "board.grid=hex"),
        ] {
            let rules = variant::load(id, &[set.to_owned()]).unwrap();
            let first = rules.start(None, 0).unwrap();
            let expected = Machine::on(&rules, Cpu::Portable).run_general(&first, Answers);
            for machine in Cpu::all().into_iter().map(|cpu| Machine::on(&rules, cpu)) {
                assert!(machine.small.is_some(), "{id}");
                assert!(machine.run(&first, Answers) == expected, "{id} on {:?}", machine.cpu);
                assert!(machine.run_general(&first, Answers) == expected, "{id}");
            }
        }
    }
}
