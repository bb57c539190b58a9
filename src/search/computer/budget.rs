//! What an effort buys: nodes or time, and how carefully they are used.

use std::time::{Duration, Instant};

use super::Effort;
use crate::engine::State;
use crate::search::evaluation::DISC_TICKS;
use crate::search::meter::Limits;
use crate::search::searcher::{Purpose, Searcher};
use crate::search::table::TranspositionTable;
use crate::support::stop::Stop;

/// For each level: the nodes of a move, the percentage of moves made at random, and the most that
/// chance adds to a move's value, in quarter discs.
const LEVELS: [(u64, usize, i32); 10] = [
    (0, 72, 32),
    (0, 35, 32),
    (0, 10, 32),
    (250, 0, 24),
    (3_000, 0, 16),
    (12_000, 0, 12),
    (40_000, 0, 8),
    (160_000, 0, 4),
    (1_000_000, 0, 2),
    (12_000_000, 0, 1),
];

/// [`Searcher::nodes_a_second`] off the accelerator, at a cost of 1.
const OTHER_NODES_A_SECOND: u64 = 5_000_000;
/// Where a move costs more than one on 16x16, a level has fewer nodes in proportion.
const MOST_COST_AT_FULL_NODES: u64 = 4;
/// The solver's nodes are this many times cheaper than those that end in an evaluation.
const SOLVER_NODES_A_NODE: u64 = 4;

/// The part of the budget that alpha-beta gets before Monte Carlo tree search. It finds a win that all
/// the others together cannot stop.
pub(super) const PERCENT_BEFORE_THE_TREE: u32 = 10;

/// A node of alpha-beta takes as long as so many random turns.
const TURNS_A_NODE: u64 = 12;
/// A few random games say nothing, so each level has so many turns more, unless they cost over this.
const TURNS_A_LEVEL: u64 = 6_000;
const MOST_COST_AT_FULL_TURNS: u64 = 400;

/// The least budget that [swindles](super::swindle), which is level 5's; on how many last discs; and
/// the nodes that the proof and the swindle may then take.
const LEAST_NODES_TO_SWINDLE: u64 = 3_000;
const SWINDLED_MOVES: usize = 10;
const SWINDLE_NODES: u64 = 1_000_000;

impl Searcher {
    /// [`Searcher::nodes_a_second`] on the accelerator.
    pub(crate) const PLAIN_NODES_A_SECOND: u64 = 12_000_000;

    /// The evaluated nodes that one thread searches in about a second. Budgets that are sized by
    /// this follow the cost of the rules, and yet do not depend on the machine.
    pub(crate) fn nodes_a_second(&self) -> u64 {
        self.machine()
            .cost()
            .map_or(Searcher::PLAIN_NODES_A_SECOND, |cost| 1 + OTHER_NODES_A_SECOND / cost)
    }

    /// The same for the solver, whose nodes are cheaper on the accelerator.
    pub(crate) fn solver_nodes_a_second(&self) -> u64 {
        self.nodes_a_second() * if self.machine().cost().is_none() { 8 } else { 3 } / 3
    }

    /// What is worked out once for a variant comes first, so that it takes none of a move's time.
    pub(super) fn budget<'a>(&self, effort: Effort, trained: bool, stop: &'a Stop) -> Budget<'a> {
        if matches!(effort, Effort::Time(_)) && !(trained && self.is_trained()) {
            self.style();
        }
        Budget::new(effort, self, stop)
    }

    /// The nodes of a move at a level, beyond the first look at every move.
    fn level_nodes(&self, level: u8) -> u64 {
        let cost = self.machine().cost().unwrap_or(1).max(MOST_COST_AT_FULL_NODES);
        LEVELS[usize::from(level).clamp(1, LEVELS.len()) - 1].0 * MOST_COST_AT_FULL_NODES / cost
    }

    /// The random turns of a move at a level, where it plays by random games.
    fn turns_at(&self, level: u8) -> u64 {
        let cost = self.machine().cost().unwrap_or(1).max(MOST_COST_AT_FULL_TURNS);
        let least = TURNS_A_LEVEL * u64::from(level.clamp(1, 10)) * MOST_COST_AT_FULL_TURNS / cost;
        least + TURNS_A_NODE * self.level_nodes(level)
    }

    /// What a move at a level may cost, in nodes, however it is chosen.
    pub(crate) fn nodes_at(&self, level: u8) -> u64 {
        if self.plays_out(false) {
            self.turns_at(level) / TURNS_A_NODE
        } else {
            self.level_nodes(level)
        }
    }
}

/// What one move may cost.
#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    /// A limit for a level, and an estimate for a time.
    pub(super) nodes: u64,
    /// For a level's tree search on random games.
    turns: u64,
    time: Option<(Instant, Duration)>,
    pub(super) percent_random: usize,
    /// In ticks.
    pub(super) most_bias: i32,
    /// One that outlasts the move.
    pub(super) table: Option<&'a TranspositionTable>,
    stop: &'a Stop,
}

impl<'a> Budget<'a> {
    /// The clock of a timed effort starts now.
    pub(super) fn new(effort: Effort, searcher: &Searcher, stop: &'a Stop) -> Budget<'a> {
        let ((nodes, percent_random, quarters), turns, time) = match effort {
            Effort::Level(level) => {
                let (_, percent_random, quarters) = LEVELS[usize::from(level).clamp(1, 10) - 1];
                (
                    (searcher.level_nodes(level), percent_random, quarters),
                    searcher.turns_at(level),
                    None,
                )
            }
            Effort::Time(time) => {
                let nodes = searcher.nodes_a_second() * time.as_millis() as u64 / 1000;
                ((nodes, 0, 1), 0, Some((Instant::now(), time)))
            }
        };
        let most_bias = quarters * DISC_TICKS / 4;
        Budget { nodes, turns, time, percent_random, most_bias, table: None, stop }
    }

    pub(super) fn with_table(self, table: Option<&'a TranspositionTable>) -> Budget<'a> {
        Budget { table, ..self }
    }

    /// A level's budget, raised until the solver's part of it is at least so many nodes.
    pub(super) fn with_solver_nodes(self, nodes: u64) -> Budget<'a> {
        let least = if self.time.is_some() { 0 } else { nodes * 3 / 2 / SOLVER_NODES_A_NODE };
        Budget { nodes: self.nodes.max(least), ..self }
    }

    /// Limits that end at this percentage of the budget.
    pub(super) fn up_to(&self, percent: u32) -> Limits<'a> {
        match self.time {
            // A little is kept back for leaving the search and freeing its table.
            Some((began, time)) => {
                Limits { deadline: Some(began + time * percent / 103), ..Limits::until(self.stop) }
            }
            None => {
                Limits { nodes: self.nodes * u64::from(percent) / 100, ..Limits::until(self.stop) }
            }
        }
    }

    /// No limit of nodes: every level looks at least one move ahead.
    pub(super) fn for_first_look(&self) -> Limits<'a> {
        Limits { nodes: u64::MAX, ..self.up_to(100) }
    }

    /// Whether a position is one for Monte Carlo tree search.
    pub(super) fn grows_a_tree(&self, state: &State) -> bool {
        state.rules().sides().len() > 2 && self.nodes > 0 && !state.is_over() && !state.must_pass()
    }

    /// A node of Monte Carlo tree search takes longer than one of alpha-beta.
    pub(super) fn for_tree(&self) -> Limits<'a> {
        let limits = self.up_to(100);
        Limits { nodes: limits.nodes / 5 * 3, ..limits }
    }

    /// Limits in random turns: all those of a level, or this percentage of a time.
    pub(super) fn for_playouts(&self, percent: u32) -> Limits<'a> {
        let limits = self.up_to(percent);
        Limits { nodes: if self.time.is_some() { limits.nodes } else { self.turns }, ..limits }
    }

    pub(super) fn for_solver(&self, percent: u32) -> Limits<'a> {
        let limits = self.up_to(percent);
        Limits { nodes: limits.nodes.saturating_mul(SOLVER_NODES_A_NODE), ..limits }
    }

    /// Whether the solver is likely to finish: its tree grows some 2.5 times with each square.
    pub(super) fn affords_solving(&self, moves_left: usize) -> bool {
        let likely_nodes = (0..moves_left).fold(0.12_f64, |nodes, _| nodes * 2.5);
        self.nodes > 0 && likely_nodes <= (self.nodes * SOLVER_NODES_A_NODE) as f64
    }

    /// The limits of a swindle, if one is in reach.
    pub(super) fn for_swindle(&self, moves_left: usize) -> Option<Limits<'a>> {
        let limits = self.for_solver(100);
        (self.nodes >= LEAST_NODES_TO_SWINDLE && moves_left <= SWINDLED_MOVES)
            .then(|| Limits { nodes: limits.nodes.max(SWINDLE_NODES), ..limits })
    }

    pub(super) fn purpose(&self) -> Purpose {
        if self.nodes == 0 { Purpose::Glance } else { Purpose::Search }
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.nodes.min(64 << 20) as usize
    }
}
