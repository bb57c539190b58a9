//! Whose share of the games is meant: a side's, or under the swap rule a player's.

use crate::engine::{Rules, Seat};
use crate::support::text::printable;

/// One of those among whom the games are shared out.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Party {
    /// The side of this seat.
    Side(Seat),
    /// 0 is the player who began, and 1 the one who could swap.
    Player(usize),
}

impl Party {
    pub(super) fn sides(rules: &Rules) -> Vec<Party> {
        rules.sides().iter().copied().map(Party::Side).collect()
    }

    /// Those to whom a game should be fair. A swap is there to make up for unequal seats.
    pub(super) fn judged(rules: &Rules) -> Vec<Party> {
        if rules.settings().turn.swap {
            vec![Party::Player(0), Party::Player(1)]
        } else {
            Party::sides(rules)
        }
    }

    /// Printable, and fit to begin a sentence.
    pub(super) fn name(self, rules: &Rules) -> String {
        match self {
            Party::Side(seat) => side_name(rules, seat),
            Party::Player(index) => format!("Player {}", index + 1),
        }
    }
}

/// `Black`, or `Team north`. It is printable.
pub(in crate::lab) fn side_name(rules: &Rules, seat: Seat) -> String {
    let team = rules.settings().seats[seat.index()].team.as_deref();
    match team.filter(|_| allies(rules, seat).count() > 1) {
        Some(team) if team.to_lowercase().starts_with("team") => printable(team),
        Some(team) => format!("Team {}", printable(team)),
        None => printable(rules.seat_name(seat)),
    }
}

/// The playing seats of a seat's side, first to last.
pub(super) fn allies(rules: &Rules, seat: Seat) -> impl Iterator<Item = Seat> {
    rules.seats().iter().copied().filter(move |&other| rules.are_allies(seat, other))
}
