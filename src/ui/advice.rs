//! The computer's values in words. Each says whether it is exact or an estimate.

use crate::engine::{Move, Rules, State};
use crate::game::{Board, Opponent};
use crate::lab::annotation::{Judgement, MoveValue, Valuation, advice_effort};
use crate::search::Analysis;
use crate::support::stop::Stop;

/// The work of valuing a position's moves, which any thread can do.
pub(super) fn analysis(
    computer: &Opponent,
    state: &State,
) -> impl FnOnce(&Stop) -> Analysis + Send + use<> {
    let (computer, state) = (computer.clone(), state.clone());
    move |stop| computer.searcher().analyse(&state, advice_effort(state.rules()), stop)
}

/// The move to make, unless that is to swap or to forfeit, and the hint in words.
pub(super) fn hint(board: &Board, analysis: &Analysis) -> (Option<Move>, String) {
    let (rules, state, valuation) = (board.rules(), board.state(), Valuation::new(analysis, None));
    let best = valuation.best();
    if let Some(best) = best.filter(|best| board.can_swap() && best.lead < 0.0) {
        let outlook = outlook(rules, MoveValue { lead: -best.lead, ..best });
        return (None, format!("Hint: swap. {outlook}"));
    }
    let Some(best) = best.filter(|it| it.legal != Move::Pass) else {
        return (None, "Hint: forfeit, since you have no legal move.".to_owned());
    };
    if state.then(best.legal).can_swap() {
        let even = valuation.0.iter().min_by(|a, b| a.lead.abs().total_cmp(&b.lead.abs()));
        let legal = even.unwrap_or(&best).legal;
        return (
            Some(legal),
            format!("Hint: {legal}, the most even move, since your rival may swap."),
        );
    }
    (Some(best.legal), format!("Hint: {}. {}", best.legal, outlook(rules, best)))
}

fn outlook(rules: &Rules, value: MoveValue) -> String {
    let ending = ending(rules, value);
    if value.is_exact {
        format!("With perfect play you {ending} (exact).")
    } else if rules.has_margins() || value.lead.abs() >= 1.0 {
        format!("The computer expects you to {ending} (an estimate).")
    } else {
        "The end is too far off for that to be sure.".to_owned()
    }
}

/// `finish 14 behind`, or `lose`.
fn ending(rules: &Rules, value: MoveValue) -> String {
    let lead = rounded(rules, value.lead, value.is_exact);
    let (side, result) = if lead > 0.0 { ("ahead", "win") } else { ("behind", "lose") };
    match (rules.has_margins(), lead == 0.0) {
        (true, true) => "finish level".to_owned(),
        (true, false) => format!("finish {} {side}", lead.abs()),
        (false, true) => "draw".to_owned(),
        (false, false) => result.to_owned(),
    }
}

/// An estimate is shown in whole points, where there are points. Adding zero turns -0 into 0.
pub(super) fn rounded(rules: &Rules, points: f64, is_exact: bool) -> f64 {
    if is_exact || !rules.has_margins() { points } else { points.round() + 0.0 }
}

/// `10`, or `about 10` for an estimate.
pub(super) fn cost(rules: &Rules, judgement: &Judgement) -> String {
    let about = if judgement.is_exact() { "" } else { "about " };
    format!("{about}{}", rounded(rules, judgement.loss(), judgement.is_exact()))
}

/// `-14 (exact)`.
pub(super) fn worth(rules: &Rules, value: MoveValue) -> String {
    let basis = if value.is_exact { "exact" } else { "an estimate" };
    format!("{} ({basis})", signed(rules, value))
}

/// `+14`, `0` or `-3.5`.
pub(super) fn signed(rules: &Rules, value: MoveValue) -> String {
    match rounded(rules, value.lead, value.is_exact) {
        0.0 => "0".to_owned(),
        lead => format!("{lead:+}"),
    }
}
