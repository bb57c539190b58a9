//! Solving a game backwards from its end, for as long as a budget of nodes lasts.

use super::{Judgement, MoveValue};
use crate::engine::{Move, Ply, State};

use crate::search::{Effort, Searcher, Solution};
use crate::support::stop::Stop;

/// The level at which a position gets half a second's nodes. They grow fourfold with each level, and
/// at level 8 reach 24 empty squares of Othello.
const HALF_SECOND_LEVEL: u8 = 6;
/// A first try within so many nodes spares an easy position the large tables of a hard one.
const FEW_NODES: u64 = 1 << 20;
/// The solver's tree has about `TREE * GROWTH ^ squares` nodes.
const TREE: f64 = 0.04;
const GROWTH: f64 = 2.5;

/// The exact judgement of the last ply, then of the one before it, and so on until one is out of reach.
/// `states` has the position before each ply, and the last one.
///
/// The played move's value is that of the next position, so each ply costs one solution.
pub(crate) fn prove_ending<'a>(
    searcher: &'a Searcher,
    states: &'a [State],
    plies: &'a [Ply],
    effort: Effort,
    stop: &'a Stop,
) -> impl Iterator<Item = Judgement> + 'a {
    let end = &states[plies.len()];
    let budget = budget(searcher, effort);
    let is_duel = end.rules().sides().len() == 2;
    let last = (is_duel && !plies.is_empty()).then(|| solve(searcher, end, budget, stop)).flatten();
    (0..plies.len()).rev().scan(last, move |later, at| {
        // A position costs more than twice as much as the next, so this one would not finish.
        let after = later.take().filter(|after| 2 * after.nodes <= budget)?;
        let before = later.insert(solve(searcher, &states[at], budget, stop)?);
        let sign =
            if end.rules().are_allies(states[at + 1].due(), plies[at].seat) { 1.0 } else { -1.0 };
        let exact = |legal, lead: f64| MoveValue { legal, lead: lead + 0.0, is_exact: true };
        Some(Judgement::new(
            exact(plies[at].played, sign * f64::from(after.margin()?)),
            exact(before.line.first().copied().unwrap_or(Move::Pass), before.margin()?.into()),
        ))
    })
}

fn budget(searcher: &Searcher, effort: Effort) -> u64 {
    let a_second = searcher.solver_nodes_a_second();
    match effort {
        Effort::Level(level) => ((a_second / 2) << (2 * level)) >> (2 * HALF_SECOND_LEVEL),
        Effort::Time(time) => a_second * time.as_millis() as u64 / 1000,
    }
}

fn solve(searcher: &Searcher, state: &State, budget: u64, stop: &Stop) -> Option<Solution> {
    let within =
        |nodes| searcher.solve_alone(state, nodes, stop).filter(|it| it.margin().is_some());
    let likely_nodes = TREE * GROWTH.powi(state.moves_left() as i32);
    let is_worth_more = budget > FEW_NODES && likely_nodes <= budget as f64;
    within(FEW_NODES.min(budget)).or_else(|| within(is_worth_more.then_some(budget)?))
}
