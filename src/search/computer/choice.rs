//! Choosing a move.

use super::super::brain::Brain;
use super::super::evaluation::Evaluator;
use super::super::kernel::{Job, Kernel};
use super::super::lookahead::{Candidate, Lookahead};
use super::super::solver::{Prover, Shared, check_solvable, memory_for};
use super::super::table::Table;
use super::Bot;
use super::budget::Budget;
use crate::engine::{Dice, Move, State};
use crate::support::stop::Stop;

/// The part of the budget that goes to a move to fall back on, before the solver gets the rest.
const PERCENT_BEFORE_SOLVING: u32 = 20;

impl Brain {
    /// A legal move, or a pass if the game is over. It runs on this thread, and at a level it
    /// depends on nothing but its arguments. After a stop it is the best move so far.
    pub(crate) fn choose(&self, state: &State, bot: Bot, seed: u64, stop: &Stop) -> Move {
        let (legal, mut dice) = (state.legal_moves(), Dice::new(seed));
        let any_move = dice.pick(&legal).unwrap_or(Move::Pass);
        let Bot::Computer { effort, trained } = bot else { return any_move };
        let budget = Budget::new(effort, self.machine().is_small(), stop);
        if legal.len() < 2 || dice.below(100) < budget.percent_random {
            return any_move;
        }
        self.with_evaluator(state, trained, |evaluator| {
            self.machine().run(state, Choice { state, evaluator, budget, dice })
        })
    }
}

struct Choice<'a> {
    state: &'a State,
    evaluator: Evaluator<'a>,
    budget: Budget<'a>,
    dice: Dice,
}

impl Job for Choice<'_> {
    type Output = Move;

    fn run<const N: usize, K: Kernel<N>>(mut self, kernel: K, root: K::Position) -> Move {
        let solves = check_solvable(self.state).is_ok()
            && self.budget.affords_solving(self.state.moves_left());
        let likely =
            self.look_ahead(kernel, &root, if solves { PERCENT_BEFORE_SOLVING } else { 100 });
        let proved = if solves { self.solve(kernel, &root) } else { None };
        Move::Place(kernel.logic().frame.square(proved.unwrap_or(likely)))
    }
}

impl Choice<'_> {
    /// Deepens until this percentage of the budget is spent.
    fn look_ahead<const N: usize, K: Kernel<N>>(
        &mut self,
        kernel: K,
        root: &K::Position,
        percent: u32,
    ) -> usize {
        let most_bias = self.budget.most_bias as usize;
        let candidate = |bit: usize| Candidate { bit, bias: self.dice.below(most_bias) as i32 };
        let mut candidates: Vec<Candidate> = kernel.moves(root).iter().map(candidate).collect();
        let table = Table::new(self.budget.table_bytes());
        let mut lookahead =
            Lookahead::new(kernel, self.evaluator, &table, self.budget.for_first_look());
        let horizon = lookahead.horizon(root);
        for depth in 1..=horizon.min(Lookahead::<N, K>::DEEPEST) {
            if depth == horizon {
                // Values are exact from here on, and chance must not outweigh them.
                candidates.iter_mut().for_each(|candidate| candidate.bias = 0);
            }
            if lookahead.pick_best(root, &mut candidates, depth).is_none() {
                break;
            }
            lookahead.meter.set_limits(self.budget.up_to(percent));
        }
        candidates[0].bit
    }

    /// The best move, or if the budget runs out first a move that is proved not to lose.
    fn solve<const N: usize, K: Kernel<N>>(&self, kernel: K, root: &K::Position) -> Option<usize> {
        let limits = self.budget.for_solver(100);
        let shared = Shared::new(
            kernel,
            self.evaluator,
            self.state,
            memory_for(self.budget.nodes),
            limits,
            1,
        );
        let mut prover = Prover::new(&shared);
        let moves = kernel.moves(root);
        let outcome = prover.close_in(root, moves, true, |_| {})?;
        let exact = prover.close_in(root, moves, false, |_| {});
        exact.or((outcome.lower >= 0).then_some(outcome))?.best
    }
}
