//! One question to the solver about one position, with no thought of the swap.

use super::endgame::{Bounds, Endgame, Shared};
use super::mirrors::Mirrors;
use super::{Solution, memory_for};
use crate::engine::{Code, Move, Points, State};
use crate::search::evaluation::{Evaluator, WIN_MARGIN};
use crate::search::kernel::{Job, Kernel};
use crate::search::meter::Limits;
use crate::search::searcher::{Purpose, Searcher};
use crate::search::symmetry::distinct_moves;
use crate::search::table::INFINITY;
use crate::support::stop::Stop;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Who wins, and a move that does it.
    Outcome,
    /// By how much, and a move that gets that.
    Margin,
    /// By how much or, where only the winner counts, how soon. With its line.
    PerfectPlay,
    /// A forced win for either side within so many turns, with its line.
    WinWithin(u32),
    /// Who wins, and perfect play if so many more nodes find it. With a line.
    Proof { spare_nodes: u64 },
}

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) aim: Aim,
    pub(super) memory: usize,
    pub(super) limits: Limits<'a>,
    pub(super) threads: usize,
    pub(super) on_progress: &'a (dyn Fn(&Solution) + Sync),
}

impl<'a> Task<'a> {
    pub(super) fn alone(aim: Aim, nodes: u64, stop: &'a Stop) -> Task<'a> {
        let limits = Limits { nodes, ..Limits::until(stop) };
        Task { aim, memory: memory_for(nodes), limits, threads: 1, on_progress: &|_| {} }
    }

    pub(super) fn run(self, searcher: &Searcher, state: &State) -> Solution {
        let counts_turns = match self.aim {
            _ if state.is_over() => false,
            Aim::Outcome | Aim::Margin => false,
            Aim::PerfectPlay | Aim::Proof { .. } => !state.rules().has_margins(),
            Aim::WinWithin(_) => true,
        };
        let frame = searcher.machine().frame;
        let moves: &Vec<Code> =
            &distinct_moves(state).into_iter().filter_map(|it| Code::of(it, frame)).collect();
        searcher.with_evaluator(state, true, Purpose::Glance, |evaluator| {
            let job = Solve { state, moves, evaluator, counts_turns, task: self };
            match counts_turns {
                true => searcher.machine().run_general(state, job),
                false => searcher.machine().run(state, job),
            }
        })
    }
}

struct Solve<'a> {
    state: &'a State,
    moves: &'a [Code],
    evaluator: Evaluator<'a>,
    counts_turns: bool,
    task: Task<'a>,
}

impl Job for Solve<'_> {
    type Output = Solution;

    fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> Solution {
        let Solve { state, evaluator, task, .. } = self;
        let mut shared =
            Shared::new(kernel, evaluator, state, task.memory, task.limits, task.threads);
        shared.mirrors = Mirrors::of(state, kernel.logic().frame, kernel.empty(&root).len());
        shared.counts_turns = self.counts_turns;
        let (mut endgame, mut solution) = (Endgame::new(&shared), Solution::default());
        let proved = self.search(&mut endgame, &root, &mut |bounds| {
            solution = self.solution(bounds);
            (task.on_progress)(&solution);
        });
        if let Some(bounds) = proved {
            solution = self.solution(bounds);
            if task.aim != Aim::PerfectPlay {
                // The tables hold most of a line, and a proof is too dear to lose for the rest.
                endgame.guide.meter.set_limits(Limits::until(task.limits.stop));
            }
            let line = match task.aim {
                Aim::Outcome | Aim::Margin => Some(solution.line.clone()),
                _ => endgame.line(&root, bounds),
            };
            solution.is_complete = line.is_some();
            solution.line = line.unwrap_or(solution.line);
        }
        Solution { nodes: endgame.nodes(), ..solution }
    }
}

impl Solve<'_> {
    fn search<'a, const N: usize, K: Kernel<N>>(
        &'a self,
        endgame: &mut Endgame<'a, N, K>,
        root: &K::Position,
        report: &mut dyn FnMut(Bounds),
    ) -> Option<Bounds> {
        let Solve { moves, counts_turns, task, .. } = *self;
        let outcome = match task.aim {
            Aim::WinWithin(turns) if !K::IS_PLAIN && counts_turns => {
                return endgame.count_turns(root, moves, Bounds::UNKNOWN, turns);
            }
            Aim::Outcome => return endgame.prove(root, moves, true, report),
            Aim::Margin | Aim::PerfectPlay if !counts_turns => {
                return endgame.prove(root, moves, false, report);
            }
            _ => endgame.prove(root, moves, true, report)?,
        };
        if let Aim::Proof { spare_nodes } = task.aim {
            let nodes = task.limits.nodes.min(endgame.nodes().saturating_add(spare_nodes));
            endgame.guide.meter.set_limits(Limits { nodes, ..task.limits });
        }
        let exact = if !K::IS_PLAIN && counts_turns {
            endgame.count_turns(root, moves, outcome, 0)
        } else {
            endgame.prove(root, moves, false, &mut |_| {})
        };
        exact.or(Some(outcome).filter(|_| task.aim != Aim::PerfectPlay))
    }

    fn solution(&self, Bounds { lower, upper, best }: Bounds) -> Solution {
        let points = |bound: i32| match self.counts_turns {
            true => Some(Points::from_halves(bound.signum() * WIN_MARGIN)),
            false => (bound.abs() < INFINITY).then_some(Points::from_halves(bound)),
        };
        let is_won_already = self.state.is_over() && !self.state.rules().has_margins();
        let first = best.map(|code| code.turn(self.state.rules().logic().frame));
        Solution {
            at_least: points(lower),
            at_most: points(upper),
            line: Vec::from_iter(first.or(self.state.must_pass().then_some(Move::Pass))),
            is_quickest: (self.counts_turns || is_won_already) && lower == upper && lower != 0,
            ..Solution::default()
        }
    }
}
