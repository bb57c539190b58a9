//! What the moves of a game cost, as `annotate` finds it, but a piece at a time so that a page can
//! show each as it comes.

use std::cmp::Ordering;

use serde::Serialize;

use super::position::title;
use crate::game::Board;
use crate::lab::annotation::{Judgement, MoveValue, Valuation, advice_effort, prove_ending};
use crate::search::Searcher;
use crate::support::stop::Stop;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(super) struct Cost {
    /// The move's place among the game's steps.
    index: usize,
    loss: f64,
    is_exact: bool,
    is_mistake: bool,
    /// The best move, if the played one is worse.
    better: Option<String>,
    words: String,
}

/// An estimate for the move at `index`. Without one, the exact costs of as many last moves as can be
/// solved. Passes, swaps and a dealt opening have none.
pub(super) fn costs(
    searcher: &Searcher,
    board: &Board,
    index: Option<usize>,
    stop: &Stop,
) -> Vec<Cost> {
    let (history, effort) = (board.history(), advice_effort(board.rules()));
    let (states, plies) = (history.states(), history.plies());
    let is_choice = |&index: &usize| {
        index >= history.dealt() && plies.get(index).is_some_and(|it| it.played.square().is_some())
    };
    let estimate = |index: usize| {
        let values = Valuation::new(&searcher.analyse(&states[index], effort, stop), None);
        Some(Cost::of(board, index, values.judge(plies[index].played)?))
    };
    if index.is_some() {
        return index.filter(is_choice).and_then(estimate).into_iter().collect();
    }
    let proofs = (0..plies.len()).rev().zip(prove_ending(searcher, states, plies, effort, stop));
    proofs.filter(|it| is_choice(&it.0)).map(|(at, proof)| Cost::of(board, at, proof)).collect()
}

impl Cost {
    fn of(board: &Board, index: usize, judgement: Judgement) -> Cost {
        let (history, Judgement { played, best }) = (board.history(), judgement);
        let (loss, is_exact) = (judgement.loss(), judgement.is_exact());
        let player = &board.first_players()[history.player(index)];
        let who = title(board.rules(), history.plies()[index].seat, player);
        let verdict = match (loss > 0.0, is_exact) {
            (false, true) => "which is best".to_owned(),
            (false, false) => "which looks best".to_owned(),
            (true, true) if !board.rules().has_margins() => {
                format!(
                    "which turns {} into {}. {} is best",
                    result(best),
                    result(played),
                    best.legal
                )
            }
            (true, true) => format!("which costs {loss}. {} is best", best.legal),
            (true, false) => format!("which costs about {loss}. {} looks best", best.legal),
        };
        Cost {
            index,
            loss,
            is_exact,
            is_mistake: judgement.is_mistake(board.rules()),
            better: (loss > 0.0).then(|| best.legal.to_string()),
            words: format!("{who} played {}, {verdict}.", played.legal),
        }
    }
}

fn result(value: MoveValue) -> &'static str {
    match value.lead.partial_cmp(&0.0) {
        Some(Ordering::Greater) => "a win",
        Some(Ordering::Less) => "a loss",
        _ => "a draw",
    }
}
