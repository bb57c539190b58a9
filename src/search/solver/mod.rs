//! Perfect play for two sides.
//!
//! Every search here has a null window: it asks only whether the margin is above some `alpha`, and
//! answers with a bound. `root` closes in on the margin with such questions, `endgame` answers them,
//! `ordering` guesses which move will, `split` shares the work and `tail` plays the last squares.

mod endgame;
mod mirrors;
mod ordering;
mod root;
mod split;
mod tail;

use super::evaluation::Evaluator;
use super::kernel::{Job, Kernel};
use super::meter::Limits;
use super::searcher::Searcher;
use super::symmetry::Symmetry;
use super::table::INFINITY;
use crate::engine::{Code, Frame, Move, Points, State};
use crate::support::stop::Stop;

use mirrors::Mirrors;

pub(super) use endgame::{EXACT, Endgame, Shared};
pub(super) use root::Bounds;

/// The most discs that may be left to place. No computer would finish near it, short of rules that
/// end the game early, and it bounds the search's depth.
const MOST_MOVES_LEFT: usize = 100;
/// The most turns that may be left where squares can be emptied, on a board of up to 8x8.
const MOST_TURNS_LEFT: usize = 1000;

/// What to find out, and with what.
#[derive(Clone, Copy)]
pub(crate) struct SolveOptions<'a> {
    /// Only who wins, not by how much.
    pub(crate) outcome_only: bool,
    /// The most that the tables may take, in bytes.
    pub(crate) memory: usize,
    pub(crate) stop: &'a Stop,
    /// Told of each new bound.
    pub(crate) on_progress: &'a (dyn Fn(&Solution) + Sync),
}

/// What is proved so far about the final lead of the seat to move.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(crate) struct Solution {
    pub(crate) at_least: Option<Points>,
    pub(crate) at_most: Option<Points>,
    /// Perfect play to the end of the game once the margin is known; until then, a move that gets
    /// `at_least`.
    pub(crate) line: Vec<Move>,
    pub(crate) nodes: u64,
    /// The question that was asked is answered.
    pub(crate) is_complete: bool,
}

impl Solution {
    pub(crate) fn margin(&self) -> Option<Points> {
        self.at_least.filter(|_| self.at_least == self.at_most)
    }

    /// 1 for a win, 0 for a draw and -1 for a loss, once the bounds say.
    pub(crate) fn outcome(&self) -> Option<i32> {
        let sign = |bound: Option<Points>, open: i32| {
            bound.map_or(open, |points| points.halves().signum())
        };
        let (lowest, highest) = (sign(self.at_least, -1), sign(self.at_most, 1));
        (lowest == highest).then_some(lowest)
    }
}

/// Why a position is not solved.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The limit of nodes was reached first.
    #[error("the limit of nodes was reached before the margin was proved")]
    OutOfNodes,
    /// So many sides play, and perfect play needs two.
    #[error(
        "perfect play has a meaning only for two seats or teams, and {0} play here: try `analyse` or `study`"
    )]
    TooManySeats(usize),
    /// So many discs are still to place, which is too many.
    #[error(
        "{0} discs are still to place, and the limit is {MOST_MOVES_LEFT}: give a later position, or try `analyse`"
    )]
    TooFarFromTheEnd(usize),
    /// The game can last so many more turns, and the second number is the limit.
    #[error(
        "the game can last {0} more turns, and the limit on this board is {1}: lower turn.quiet_limit or win.captures, give a later position, or try `analyse`"
    )]
    TooManyTurns(usize, usize),
}

pub(super) fn check_solvable(state: &State) -> Result<(), SolveError> {
    let (logic, board) = (state.rules().logic(), &state.rules().settings().board);
    let most =
        if !logic.fills && Frame::words(board) == 1 { MOST_TURNS_LEFT } else { MOST_MOVES_LEFT };
    match (logic.sides().len(), state.moves_left()) {
        (sides @ 3.., _) => Err(SolveError::TooManySeats(sides)),
        (_, left) if left <= most || state.is_over() => Ok(()),
        (_, left) if logic.fills => Err(SolveError::TooFarFromTheEnd(left)),
        (_, left) => Err(SolveError::TooManyTurns(left, most)),
    }
}

impl Searcher {
    /// Solves a position on rayon's threads.
    pub(crate) fn solve(
        &self,
        state: &State,
        options: SolveOptions<'_>,
    ) -> Result<Solution, SolveError> {
        self.solve_up_to(state, options, None)
    }

    /// [`Searcher::solve`], on one thread if there is a limit, so that the result repeats.
    pub(crate) fn solve_up_to(
        &self,
        state: &State,
        mut options: SolveOptions<'_>,
        most_nodes: Option<u64>,
    ) -> Result<Solution, SolveError> {
        check_solvable(state)?;
        options.memory = options.memory.min(most_nodes.map_or(usize::MAX, memory_for));
        let limits =
            Limits { nodes: most_nodes.unwrap_or(u64::MAX), ..Limits::until(options.stop) };
        let threads = most_nodes.map_or(rayon::current_num_threads(), |_| 1);
        let task = Task { options, limits, threads, wants_line: true };
        // From within the pool, so that this thread too takes work while it waits.
        Ok(rayon::scope(|_| self.run_task(state, task)))
    }

    /// The exact margin of the seat to move, if one thread finds it within `max_nodes`.
    pub(crate) fn solve_within(
        &self,
        state: &State,
        max_nodes: u64,
        stop: &Stop,
    ) -> Option<Points> {
        self.solve_alone(state, max_nodes, stop)?.margin()
    }

    /// What one thread proves of the margin within `max_nodes`. The line holds only the first move.
    pub(crate) fn solve_alone(
        &self,
        state: &State,
        max_nodes: u64,
        stop: &Stop,
    ) -> Option<Solution> {
        self.prove_alone(state, false, max_nodes, stop)
    }

    /// [`Searcher::solve_alone`], asking only who wins if `outcome_only`.
    pub(crate) fn prove_alone(
        &self,
        state: &State,
        outcome_only: bool,
        max_nodes: u64,
        stop: &Stop,
    ) -> Option<Solution> {
        check_solvable(state).ok()?;
        let options = SolveOptions {
            outcome_only,
            memory: memory_for(max_nodes),
            stop,
            on_progress: &|_| {},
        };
        let limits = Limits { nodes: max_nodes, ..Limits::until(stop) };
        Some(self.run_task(state, Task { options, limits, threads: 1, wants_line: false }))
    }

    fn run_task(&self, state: &State, task: Task<'_>) -> Solution {
        self.with_evaluator(state, true, |evaluator| {
            self.machine().run(state, Solve { state, evaluator, task })
        })
    }
}

/// Tables enough for a search of so many nodes.
pub(super) fn memory_for(nodes: u64) -> usize {
    nodes.clamp(1 << 12, 1 << 27) as usize
}

#[derive(Clone, Copy)]
struct Task<'a> {
    options: SolveOptions<'a>,
    limits: Limits<'a>,
    threads: usize,
    wants_line: bool,
}

struct Solve<'a> {
    state: &'a State,
    evaluator: Evaluator<'a>,
    task: Task<'a>,
}

impl Job for Solve<'_> {
    type Output = Solution;

    fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> Solution {
        let Solve { state, evaluator, task } = self;
        let mut shared =
            Shared::new(kernel, evaluator, state, task.options.memory, task.limits, task.threads);
        let frame = kernel.logic().frame;
        shared.mirrors = Mirrors::of(state, frame, kernel.empty(&root).len());
        let mut endgame = Endgame::new(&shared);
        let mut solution = Solution::default();
        let moves: Vec<Code> =
            distinct_moves(state).filter_map(|turn| Code::of(turn, frame)).collect();
        let bounds = endgame.prove(&root, &moves, task.options.outcome_only, |bounds| {
            let points =
                |halves: i32| (halves.abs() < INFINITY).then_some(Points::from_halves(halves));
            (solution.at_least, solution.at_most) = (points(bounds.lower), points(bounds.upper));
            let first = bounds.best.map(|code| code.turn(frame));
            solution.line = first.or(state.must_pass().then_some(Move::Pass)).into_iter().collect();
            (task.options.on_progress)(&solution);
        });
        solution.is_complete = bounds.is_some();
        if let (Some(bounds), true) = (bounds, task.wants_line && !task.options.outcome_only) {
            match endgame.perfect_line(&root, bounds) {
                Some(line) => solution.line = line,
                None => solution.is_complete = false,
            }
        }
        solution.nodes = endgame.nodes();
        solution
    }
}

/// The legal moves, less those that a symmetry of the position makes the same as an earlier one.
fn distinct_moves(state: &State) -> impl Iterator<Item = Move> {
    let mut symmetries = Symmetry::all(state.rules().settings());
    symmetries.retain(|symmetry| symmetry.keeps_position(state));
    let is_first = move |&turn: &Move| {
        symmetries.iter().all(|symmetry| turn.map(|square| symmetry.apply(square)) >= turn)
    };
    state.board_moves().into_iter().filter(is_first)
}
