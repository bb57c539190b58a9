//! The benchmark's work. Each count is the same on every machine, so a change that should only
//! make things faster must leave it as it is.

use super::{Machine, Searcher, estimate_perft, perft_on, random_game, random_games};
use crate::engine::{Rules, State};
use crate::support::parallel;
use crate::support::progress::Unwatched;
use crate::support::stop::Stop;

/// One kind of work, and how much of it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Work {
    Perft {
        depth: u32,
    },
    RandomGames {
        games: u64,
    },
    /// The endings of the first few random games, from so many discs before the end.
    Solve {
        positions: u64,
        moves_left: usize,
    },
}

/// What [`Work`] came to.
pub(crate) struct Count {
    /// The leaves, games or nodes that a rate counts.
    pub(crate) units: u64,
    /// The leaves, the discs placed or the nodes.
    pub(crate) nodes: u64,
}

/// For a variant that is named: the leaves to aim at, and the squares to fill in random games.
const LEAVES: f64 = 8e7;
const SQUARES: usize = 3_000_000;

impl Work {
    /// Perft and random games from `first`, for `scale` times some hundredths of a second each.
    pub(crate) fn sized_for(first: &State, scale: usize) -> [Work; 2] {
        let cost = 1 + first.rules().settings().board.extra_lines.len();
        let leaves = LEAVES * scale as f64 / cost as f64;
        let depth = (1..30).find(|&depth| estimate_perft(first, depth + 1) > leaves);
        let games = (SQUARES * scale / cost / first.likely_length().max(1)).max(1) as u64;
        [Work::Perft { depth: depth.unwrap_or(30) }, Work::RandomGames { games }]
    }

    pub(crate) fn unit(self) -> &'static str {
        match self {
            Work::Perft { .. } => "leaves",
            Work::RandomGames { .. } => "games",
            Work::Solve { .. } => "nodes",
        }
    }

    pub(crate) fn describe(self) -> String {
        match self {
            Work::Perft { depth } => format!("perft {depth}"),
            Work::RandomGames { .. } => "random games".to_owned(),
            Work::Solve { moves_left, .. } => format!("solve last {moves_left}"),
        }
    }

    /// Does the work from the first start, whose position is `first`.
    pub(crate) fn perform(self, first: &State) -> Count {
        let rules = first.rules();
        let nodes = match self {
            Work::Perft { depth } => perft_on(&Machine::new(rules), first, depth, &Unwatched),
            Work::RandomGames { games } => {
                return Count { units: games, nodes: discs_placed(rules, games) };
            }
            Work::Solve { positions, moves_left } => solver_nodes(rules, positions, moves_left),
        };
        Count { units: nodes, nodes }
    }
}

fn discs_placed(rules: &Rules, games: u64) -> u64 {
    const LOTS: u64 = 64;
    let lot = |lot: u64| {
        let mut placed: u64 = 0;
        let indices = games * lot / LOTS..games * (lot + 1) / LOTS;
        random_games(rules, &rules.settings().starts[0], 0, indices, &mut |_, end| {
            placed += end.placed as u64
        });
        placed
    };
    parallel::map(0..LOTS, lot).iter().sum()
}

/// Untrained and on one thread each, so that neither weights nor timing sway the count.
fn solver_nodes(rules: &Rules, positions: u64, moves_left: usize) -> u64 {
    let searcher = Searcher::untrained(rules);
    let nodes = |index: u64| {
        let (mut state, moves) = random_game(rules, &rules.settings().starts[0], 0, index);
        for next in moves {
            if state.moves_left() > moves_left {
                state.play_legal(next);
            }
        }
        searcher
            .solve_alone(&state, u64::MAX, &Stop::default())
            .map_or(0, |solution| solution.nodes)
    };
    parallel::map(0..positions, nodes).iter().sum()
}
