//! The computer's values of moves, as people read them.

use crate::engine::{Move, State};
use crate::search::{Analysis, Searcher};
use crate::support::text::{counted, listed};

/// A guess is good to a tenth at best. Adding zero turns -0 into 0.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

/// `+4` if the value is exact, and else `+4.0`.
pub(crate) fn label(analysis: &Analysis, (legal, value): (Move, f64)) -> String {
    match analysis.exact.contains(&legal) {
        true => format!("{:+}", rounded(value)),
        false => format!("{:+.1}", rounded(value)),
    }
}

/// What the values are, and how far they can be trusted.
pub(crate) fn meaning(state: &State, analysis: &Analysis, searcher: &Searcher) -> String {
    let ahead = counted(analysis.depth.into(), "move");
    let guess = format!("estimates from {ahead} ahead ({})", searcher.description());
    let kinds = match &analysis.exact[..] {
        _ if analysis.is_exact => "All are exact: those of perfect play".to_owned(),
        [] => format!("All are {guess}"),
        exact => format!(
            "It is exact for {}, and {} is proved best. The others are {guess}",
            listed(exact, "and"),
            analysis.moves[0].0
        ),
    };
    let value = match state.rules().has_margins() {
        true => "the mover's final lead",
        false => "1 for a win and -1 for a loss",
    };
    let has_shifts = analysis.moves.iter().any(|(legal, _)| legal.origin().is_some());
    let squares = if has_shifts { " A square shows the best move to it." } else { "" };
    format!("A value is {value}. {kinds}.{squares}")
}
