//! The value of every legal move.

use std::collections::BTreeMap;

use super::Effort;
use super::budget::{Budget, PERCENT_BEFORE_THE_TREE};
use crate::engine::{Code, Frame, Move, State};
use crate::search::alpha_beta::{AlphaBeta, Window};
use crate::search::evaluation::Evaluator;
use crate::search::kernel::{Job, Kernel, Machine};
use crate::search::meter::Limits;
use crate::search::monte_carlo::MonteCarlo;
use crate::search::playout_tree::PlayoutTree;
use crate::search::searcher::Searcher;
use crate::search::solver::{Endgame, Shared, check_solvable, memory_for};
use crate::search::symmetry::with_first_images;
use crate::search::table::TranspositionTable;
use crate::support::stop::Stop;

/// The part of a time that the solver may use, so that some is left if it fails.
const PERCENT_FOR_SOLVING: u32 = 70;

#[derive(Clone, PartialEq, Debug, Default)]
pub(crate) struct Analysis {
    /// Each legal move with the mover's expected final lead in points, best first. Empty once the
    /// game is over, or after a stop that came before the first look at every move.
    pub(crate) moves: Vec<(Move, f64)>,
    /// The moves whose values are those of perfect play. If there are any, the first move is one,
    /// and is proved the best.
    pub(crate) exact: Vec<Move>,
    /// All values are those of perfect play.
    pub(crate) is_exact: bool,
    /// How many turns ahead it looked.
    pub(crate) depth: u32,
}

impl Searcher {
    /// Values every legal move, on this thread. At any level, the solver gets a second's nodes.
    pub(crate) fn analyse(&self, state: &State, effort: Effort, stop: &Stop) -> Analysis {
        let budget = self.budget(effort, true, stop);
        self.value_moves(
            state,
            [budget, budget.with_solver_nodes(self.solver_nodes_a_second())],
            true,
            stop,
        )
    }

    /// [`Searcher::analyse`] with no more than the effort itself buys.
    pub(super) fn estimate(
        &self,
        state: &State,
        effort: Effort,
        trained: bool,
        stop: &Stop,
    ) -> Analysis {
        self.value_moves(state, [Budget::new(effort, self, stop); 2], trained, stop)
    }

    fn value_moves(
        &self,
        state: &State,
        [budget, solving]: [Budget<'_>; 2],
        trained: bool,
        stop: &Stop,
    ) -> Analysis {
        let run = |evaluator: Evaluator<'_>| {
            let (machine, plays_out) = (self.machine(), self.plays_out(trained));
            machine
                .run(state, Analyse { state, evaluator, machine, plays_out, budget, solving, stop })
        };
        let mut analysis = self.with_evaluator(state, trained, budget.purpose(), run);
        let is_guess = |legal: &Move| !analysis.exact.contains(legal);
        analysis.moves.sort_by(|(first, high), (second, low)| {
            low.total_cmp(high).then(is_guess(first).cmp(&is_guess(second)))
        });
        analysis
    }
}

struct Analyse<'a> {
    state: &'a State,
    evaluator: Evaluator<'a>,
    machine: &'a Machine,
    plays_out: bool,
    budget: Budget<'a>,
    solving: Budget<'a>,
    stop: &'a Stop,
}

impl Job for Analyse<'_> {
    type Output = Analysis;

    fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> Analysis {
        if !K::IS_PLAIN && !self.plays_out && self.budget.grows_a_tree(self.state) {
            return self.among_several(kernel, &root);
        }
        let proved = self.solve(kernel, &root).unwrap_or_default();
        let exact: Vec<Move> = proved.iter().map(|&(legal, _)| legal).collect();
        if !exact.is_empty() && exact.len() == self.state.board_moves().len() {
            let depth = self.state.moves_left() as u32;
            return Analysis { moves: proved, exact, is_exact: true, depth };
        }
        let mut analysis = if !K::IS_PLAIN && self.plays_out && !self.state.is_over() {
            self.by_playouts(self.look_ahead(kernel, &root, PERCENT_BEFORE_THE_TREE))
        } else {
            self.look_ahead(kernel, &root, 100)
        };
        let best = proved.first().map_or(f64::INFINITY, |&(_, value)| value);
        analysis.moves.retain(|(legal, _)| !exact.contains(legal));
        analysis.moves.iter_mut().for_each(|(_, guess)| *guess = guess.min(best));
        analysis.moves.extend(proved);
        Analysis { exact, ..analysis }
    }
}

impl Analyse<'_> {
    /// The best move with its margin, then as many of the others as the budget reaches.
    fn solve<const N: usize, K: Kernel<N>>(
        &self,
        kernel: K,
        root: &K::Position,
    ) -> Option<Vec<(Move, f64)>> {
        check_solvable(self.state).ok()?;
        // Many positions are far easier than most, so it tries two squares sooner.
        let in_reach = self.solving.affords_solving(self.state.moves_left().saturating_sub(2));
        (in_reach && !self.state.is_over()).then_some(())?;
        let limits = self.solving.for_solver(PERCENT_FOR_SOLVING);
        let memory = memory_for(self.solving.nodes);
        let shared = Shared::new(kernel, self.evaluator, self.state, memory, limits, 1);
        let mut endgame = Endgame::new(&shared);
        let frame = kernel.logic().frame;
        let mut best_of = |moves: &[Code]| {
            let bounds = endgame.prove(root, moves, false, &mut |_| {})?;
            Some((
                bounds.best.map_or(Move::Pass, |code| code.turn(frame)),
                f64::from(bounds.lower) / 2.0,
            ))
        };
        let codes = kernel.codes(root);
        let best = best_of(&codes)?;
        let others = codes
            .iter()
            .filter(|code| code.turn(frame) != best.0)
            .map_while(|&code| best_of(&[code]));
        Some([best].into_iter().chain(others).collect())
    }

    /// A move that the tree leaves out keeps alpha-beta's value, which assumes the worst.
    fn among_several<const N: usize, K: Kernel<N>>(
        &self,
        kernel: K,
        root: &K::Position,
    ) -> Analysis {
        let mut analysis = self.look_ahead(kernel, root, PERCENT_BEFORE_THE_TREE);
        let (&Analyse { state, evaluator, budget, .. }, logic) = (self, kernel.logic());
        let cpu = self.machine.cpu;
        let search = MonteCarlo { logic, cpu, state, evaluator, limits: budget.for_tree() };
        let estimates: BTreeMap<Code, f32> = search.estimate().into_iter().collect();
        for (legal, value) in &mut analysis.moves {
            let estimate = Code::of(*legal, logic.frame).and_then(|code| estimates.get(&code));
            *value = estimate.map_or(*value, |&halves| f64::from(halves) / 2.0);
        }
        analysis
    }

    /// Random games know better than alpha-beta, unless it has seen the end of a race to a goal.
    fn by_playouts(&self, mut analysis: Analysis) -> Analysis {
        let tree = PlayoutTree::new(self.machine, self.state);
        let estimates = BTreeMap::from_iter(tree.estimate(self.budget.for_playouts(100), 0));
        let is_race = !self.state.rules().has_margins() && self.state.rules().sides().len() == 2;
        for (legal, value) in &mut analysis.moves {
            if !(is_race && value.abs() == 1.0) {
                *value = *estimates.get(legal).unwrap_or(value);
            }
        }
        analysis
    }

    fn look_ahead<const N: usize, K: Kernel<N>>(
        &self,
        kernel: K,
        root: &K::Position,
        percent: u32,
    ) -> Analysis {
        let table = TranspositionTable::new(self.budget.table_bytes());
        let mut alpha_beta =
            AlphaBeta::new(kernel, self.evaluator, &table, Limits::until(self.stop));
        let (mut analysis, images) = (Analysis::default(), with_first_images(self.state));
        for depth in 1..=alpha_beta.horizon(root).min(AlphaBeta::<N, K>::DEEPEST) {
            let Some(moves) = each_move(&images, kernel.logic().frame, |code| {
                let value = match code {
                    Some(code) => alpha_beta.value_of(root, code, depth, Window::FULL),
                    None => alpha_beta.search(root, depth, Window::FULL),
                };
                Some(self.evaluator.scale.shown_margin(value?))
            }) else {
                break;
            };
            analysis = Analysis { moves, depth, ..Analysis::default() };
            alpha_beta.meter.set_limits(self.budget.up_to(percent));
        }
        analysis
    }
}

/// Pairs each legal move with what `halves` gives for its code, or for `None` if it is a pass.
/// Moves that are `images` of each other are asked about once.
fn each_move(
    images: &[(Move, Move)],
    frame: Frame,
    mut halves: impl FnMut(Option<Code>) -> Option<f32>,
) -> Option<Vec<(Move, f64)>> {
    let mut values: BTreeMap<Move, f64> = BTreeMap::new();
    for &(legal, first_image) in images {
        let value = match values.get(&first_image) {
            Some(&known) => known,
            None => f64::from(halves(Code::of(legal, frame))?) / 2.0,
        };
        values.insert(legal, value);
    }
    Some(values.into_iter().collect())
}
