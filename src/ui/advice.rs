//! The computer's values in words. Each says whether it is exact or an estimate.

use crate::engine::{Rules, State, Turn};
use crate::game::Opponent;
use crate::lab::annotation::{Judgement, MoveValue, Valuation, advice_effort, has_margins};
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

pub(super) fn hint(rules: &Rules, analysis: &Analysis) -> String {
    let Some(best) = Valuation::new(analysis, None).best().filter(|it| it.legal != Turn::Pass)
    else {
        return "Hint: forfeit, since you have no legal move.".to_owned();
    };
    let (legal, ending) = (best.legal, ending(rules, best));
    match (best.is_exact, has_margins(rules)) {
        (true, _) => format!("Hint: {legal}. With perfect play you {ending} (exact)."),
        (false, true) => {
            format!("Hint: {legal}. The computer expects you to {ending} (an estimate).")
        }
        (false, false) => format!("Hint: {legal}. The end is too far off for that to be sure."),
    }
}

/// `finish 14 behind`, or `lose`.
fn ending(rules: &Rules, value: MoveValue) -> String {
    let lead = rounded(value.lead, value.is_exact);
    let (side, result) = if lead > 0.0 { ("ahead", "win") } else { ("behind", "lose") };
    match (has_margins(rules), lead == 0.0) {
        (true, true) => "finish level".to_owned(),
        (true, false) => format!("finish {} {side}", lead.abs()),
        (false, true) => "draw".to_owned(),
        (false, false) => result.to_owned(),
    }
}

/// An estimate is shown in whole points. Adding zero turns -0 into 0.
pub(super) fn rounded(points: f64, is_exact: bool) -> f64 {
    if is_exact { points } else { points.round() + 0.0 }
}

/// `10`, or `about 10` for an estimate.
pub(super) fn cost(judgement: &Judgement) -> String {
    let about = if judgement.is_exact() { "" } else { "about " };
    format!("{about}{}", rounded(judgement.loss(), judgement.is_exact()))
}

/// `-14 (exact)`.
pub(super) fn worth(value: MoveValue) -> String {
    let basis = if value.is_exact { "exact" } else { "an estimate" };
    format!("{} ({basis})", signed(value))
}

/// `+14`, `0` or `-3.5`.
pub(super) fn signed(value: MoveValue) -> String {
    match rounded(value.lead, value.is_exact) {
        0.0 => "0".to_owned(),
        lead => format!("{lead:+}"),
    }
}
