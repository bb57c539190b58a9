//! What the solver says of a start.

use serde::Serialize;

use super::subject::Subject;
use crate::engine::{Piece, Points, Rules, Seat, State};
use crate::lab::arena::side_name;
use crate::support::stop::Stop;

/// No node budget of a study solves a position with more empty squares.
const MOST_SQUARES_SOLVED: usize = 24;

/// The result of perfect play.
#[derive(Clone, Copy)]
pub(in crate::lab) struct Perfect {
    /// The first seat of the side that wins.
    pub(in crate::lab) winner: Option<Seat>,
    /// The winner's lead, where that is what wins.
    pub(in crate::lab) margin: Option<Points>,
}

#[derive(Serialize)]
pub(in crate::lab) struct PerfectJson {
    winner: Option<char>,
    margin: Option<f64>,
}

impl Perfect {
    /// The subject's one first position, if it is small enough to try.
    fn problem(subject: &Subject) -> Option<State> {
        let state = subject.fixed_position()?;
        (state.squares_with(Piece::Empty).count() <= MOST_SQUARES_SOLVED).then_some(state)
    }

    pub(in crate::lab) fn may_be_found(subject: &Subject) -> bool {
        Perfect::problem(subject).is_some()
    }

    pub(in crate::lab) fn of(subject: &Subject, nodes: u64, stop: &Stop) -> Option<Perfect> {
        let rules = &subject.rules;
        let &[first, second] = rules.sides() else { return None };
        let state = Perfect::problem(subject).filter(|_| !stop.is_requested())?;
        let mover = state.to_move()?;
        let halves = subject.searcher.solve_within(&state, nodes, stop)?.halves();
        let [own, rival] =
            if rules.are_allies(mover, first) { [first, second] } else { [second, first] };
        Some(Perfect {
            winner: (halves != 0).then_some(if halves > 0 { own } else { rival }),
            margin: rules.has_margins().then_some(Points::from_halves(halves.abs())),
        })
    }

    /// `White by 8`, `White wins` or `a draw`.
    pub(in crate::lab) fn in_words(self, rules: &Rules) -> String {
        match (self.winner.map(|seat| side_name(rules, seat)), self.margin) {
            (Some(winner), Some(margin)) => format!("{winner} by {margin}"),
            (Some(winner), None) => format!("{winner} wins"),
            (None, _) => "a draw".to_owned(),
        }
    }

    pub(in crate::lab) fn to_json(self, rules: &Rules) -> PerfectJson {
        let winner = self.winner.map(|seat| rules.letter(seat));
        PerfectJson { winner, margin: self.margin.map(f64::from) }
    }
}
