//! Perfect play for two sides.

mod endgame;
mod mirrors;
mod proof;
mod swap;
mod task;

use super::meter::Limits;
use super::searcher::Searcher;
use crate::engine::{Frame, Move, Points, State};
use crate::support::stop::Stop;
use swap::with_swap;
use task::{Aim, Task};

pub(super) use endgame::{Bounds, EXACT, Endgame, Shared};

/// The most discs that may be left to place. No computer would finish near it, short of rules that
/// end the game early, and it bounds the search's depth.
const MOST_MOVES_LEFT: usize = 100;
/// The most turns that may be left where squares can be emptied, on a board of up to 8x8.
const MOST_TURNS_LEFT: usize = 1000;
const SECONDS_FOR_A_SHORT_WIN: u64 = 2;

/// What to find out, and with what.
#[derive(Clone, Copy)]
pub(crate) struct SolveOptions<'a> {
    /// Only who wins, not by how much.
    pub(crate) outcome_only: bool,
    /// With a limit it runs on one thread, so that the result repeats. Without one it uses rayon's.
    pub(crate) most_nodes: Option<u64>,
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
    /// The line is the quickest win against the longest defence.
    pub(crate) is_quickest: bool,
    /// All else here is as if there were no swap. Where one is open or still to come, this is the
    /// result with it.
    pub(crate) with_swap: Option<Proof>,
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

    /// What it has proved of `state`, once the question is answered.
    pub(crate) fn proof(&self, state: &State) -> Option<Proof> {
        let has_margin = state.rules().has_margins() && !self.is_quickest;
        Some(Proof {
            outcome: self.outcome().filter(|_| self.is_complete)?,
            margin: self.margin().filter(|_| has_margin),
            line: self.line.clone(),
            is_quickest: self.is_quickest,
        })
    }
}

/// The result of perfect play, for the player to move. After a swap that player has the other seat.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Proof {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub(crate) outcome: i32,
    /// The final lead, where the score says who wins and the lead is proved too.
    pub(crate) margin: Option<Points>,
    /// A game that shows it, with its passes and its swap.
    pub(crate) line: Vec<Move>,
    /// The winner cannot win sooner, nor the loser hold out longer.
    pub(crate) is_quickest: bool,
}

impl Proof {
    /// The length of the line. A pass is a turn, and a swap is none.
    pub(crate) fn turns(&self) -> usize {
        self.line.iter().filter(|&&played| played != Move::Swap).count()
    }

    /// The margin, or where there is none the outcome as one point.
    pub(crate) fn lead(&self) -> Points {
        self.margin.unwrap_or(Points::from_halves(2 * self.outcome))
    }
}

/// Why a position is not solved.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The limit of nodes was reached first.
    #[error("the limit of nodes was reached before the margin was proved")]
    OutOfNodes,
    /// A [`Stop`] was requested first.
    #[error("it was stopped before the margin was proved")]
    Stopped,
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

impl SolveError {
    /// Why a search gave up.
    pub(super) fn unfinished(stop: &Stop) -> SolveError {
        if stop.is_requested() { SolveError::Stopped } else { SolveError::OutOfNodes }
    }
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
    /// Solves a position, and then what the swap makes of it.
    pub(crate) fn solve(
        &self,
        state: &State,
        options: SolveOptions<'_>,
    ) -> Result<Solution, SolveError> {
        let SolveOptions { outcome_only, most_nodes, memory, stop, on_progress } = options;
        let refusal = check_solvable(state).err();
        let is_race = !state.rules().has_margins() && state.rules().sides().len() == 2;
        if let Some(error) = refusal.filter(|_| !is_race) {
            return Err(error);
        }
        let mut nodes: u64 = 0;
        // Where the end is out of reach, a short forced win is all that there is to find.
        let (aim, most_nodes) = match refusal {
            Some(_) => (
                Aim::WinWithin(MOST_MOVES_LEFT as u32),
                most_nodes.or(Some(SECONDS_FOR_A_SHORT_WIN * self.solver_nodes_a_second())),
            ),
            None => (if outcome_only { Aim::Outcome } else { Aim::PerfectPlay }, most_nodes),
        };
        let mut solve = |state: &State, on_progress: &(dyn Fn(&Solution) + Sync)| {
            let left = most_nodes.map_or(u64::MAX, |most| most.saturating_sub(nodes));
            let task = Task {
                aim,
                memory: memory.min(most_nodes.map_or(usize::MAX, memory_for)),
                limits: Limits { nodes: left, ..Limits::until(stop) },
                threads: most_nodes.map_or(rayon::current_num_threads(), |_| 1),
                on_progress,
            };
            // From within the pool, so that this thread too takes work while it waits.
            let solution = rayon::scope(|_| task.run(self, state));
            nodes += solution.nodes;
            solution
        };
        let mut solution = solve(state, on_progress);
        let has_swap = !state.is_over() && (state.can_swap() || state.awaits_swap());
        if let Some(plain) = solution.proof(state).filter(|_| has_swap) {
            solution.with_swap = with_swap(state, plain, &mut |it| solve(it, &|_| {}).proof(it));
            solution.is_complete = solution.with_swap.is_some();
        }
        match refusal.filter(|_| !solution.is_complete && !stop.is_requested()) {
            Some(error) => Err(error),
            None => Ok(Solution { nodes, ..solution }),
        }
    }

    /// The exact margin of the seat to move, if one thread finds it within `most_nodes`.
    #[cfg(test)]
    pub(crate) fn solve_within(
        &self,
        state: &State,
        most_nodes: u64,
        stop: &Stop,
    ) -> Option<Points> {
        self.solve_alone(state, most_nodes, stop)?.margin()
    }

    /// What one thread proves of that margin. The line holds only the first move.
    pub(crate) fn solve_alone(
        &self,
        state: &State,
        most_nodes: u64,
        stop: &Stop,
    ) -> Option<Solution> {
        check_solvable(state).ok()?;
        Some(Task::alone(Aim::Margin, most_nodes, stop).run(self, state))
    }
}

/// Tables enough for a search of so many nodes.
pub(super) fn memory_for(nodes: u64) -> usize {
    nodes.clamp(1 << 12, 1 << 27) as usize
}
