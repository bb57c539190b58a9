//! The value of every legal move.

use super::Effort;
use super::budget::Budget;
use crate::engine::{Bits, Move, State};
use crate::search::brain::Brain;
use crate::search::evaluation::Evaluator;
use crate::search::kernel::{Job, Kernel};
use crate::search::lookahead::{Lookahead, Window};
use crate::search::meter::Limits;
use crate::search::solver::{Prover, Shared, check_solvable, memory_for};
use crate::search::table::Table;
use crate::support::stop::Stop;

/// The part of a time that the solver may use, so that some is left if it fails.
const PERCENT_FOR_SOLVING: u32 = 70;

#[derive(Clone, PartialEq, Debug, Default)]
pub(crate) struct Analysis {
    /// Each legal move with the mover's expected final lead in points, best first. Empty once the
    /// game is over, or after a stop that came before the first look at every move.
    pub(crate) moves: Vec<(Move, f64)>,
    /// The values are those of perfect play.
    pub(crate) is_exact: bool,
    /// How many placements ahead it looked.
    pub(crate) depth: u32,
}

impl Brain {
    /// Values every legal move, on this thread.
    pub(crate) fn analyse(&self, state: &State, effort: Effort, stop: &Stop) -> Analysis {
        let budget = Budget::new(effort, self.machine().is_small(), stop);
        let run = |evaluator: Evaluator<'_>| {
            self.machine().run(state, Analyse { state, evaluator, budget, stop })
        };
        let mut analysis = self.with_evaluator(state, true, run);
        analysis.moves.sort_by(|(_, first), (_, second)| second.total_cmp(first));
        analysis
    }
}

struct Analyse<'a> {
    state: &'a State,
    evaluator: Evaluator<'a>,
    budget: Budget<'a>,
    stop: &'a Stop,
}

impl Job for Analyse<'_> {
    type Output = Analysis;

    fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> Analysis {
        self.solve(kernel, &root).unwrap_or_else(|| self.look_ahead(kernel, &root))
    }
}

impl Analyse<'_> {
    fn solve<const N: usize, K: Kernel<N>>(
        &self,
        kernel: K,
        root: &K::Position,
    ) -> Option<Analysis> {
        check_solvable(self.state).ok()?;
        // Every move's margin costs about what the best one's does two squares earlier.
        self.budget.affords_solving(self.state.moves_left() + 2).then_some(())?;
        let limits = self.budget.for_solver(PERCENT_FOR_SOLVING);
        let shared = Shared::new(
            kernel,
            self.evaluator,
            self.state,
            memory_for(self.budget.nodes),
            limits,
            1,
        );
        let mut prover = Prover::new(&shared);
        let moves = self.each_move(kernel, |bit| {
            let bounds =
                prover.close_in(root, bit.map_or(Bits::EMPTY, Bits::single), false, |_| {})?;
            Some(bounds.lower as f32)
        })?;
        Some(Analysis { moves, is_exact: true, depth: self.state.moves_left() as u32 })
    }

    fn look_ahead<const N: usize, K: Kernel<N>>(&self, kernel: K, root: &K::Position) -> Analysis {
        let table = Table::new(self.budget.table_bytes());
        let mut lookahead =
            Lookahead::new(kernel, self.evaluator, &table, Limits::until(self.stop));
        let mut analysis = Analysis::default();
        for depth in 1..=lookahead.horizon(root).min(Lookahead::<N, K>::DEEPEST) {
            let Some(moves) = self.each_move(kernel, |bit| {
                let value = match bit {
                    Some(bit) => lookahead.value_of(root, bit, depth, Window::FULL),
                    None => lookahead.search(root, depth, Window::FULL),
                };
                Some(self.evaluator.scale.margin_of(value?))
            }) else {
                break;
            };
            analysis = Analysis { moves, is_exact: false, depth };
            lookahead.meter.set_limits(self.budget.up_to(100));
        }
        analysis
    }

    /// Pairs each legal move with what `halves` gives for its bit, or for `None` if it is a pass.
    fn each_move<const N: usize, K: Kernel<N>>(
        &self,
        kernel: K,
        mut halves: impl FnMut(Option<usize>) -> Option<f32>,
    ) -> Option<Vec<(Move, f64)>> {
        let with_value = |legal: Move| {
            let bit = legal.square().map(|square| kernel.logic().frame.bit(square));
            Some((legal, f64::from(halves(bit)?) / 2.0))
        };
        self.state.legal_moves().into_iter().map(with_value).collect()
    }
}
