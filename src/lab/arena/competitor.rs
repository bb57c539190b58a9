//! Whose share of the games is meant: a side's, or a player's, who may change sides.

use crate::engine::{Rules, Seat};
use crate::support::text::printable;

/// One of those among whom the games are shared out.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Competitor {
    /// The side of this seat.
    Side(Seat),
    /// The player of this number, from 0, as the arena's [`Seating`](super::Seating) has them.
    Player(usize),
}

impl Competitor {
    pub(crate) fn sides(rules: &Rules) -> Vec<Competitor> {
        rules.sides().iter().copied().map(Competitor::Side).collect()
    }

    /// Those to whom a game should be fair. A swap is there to make up for unequal seats.
    pub(crate) fn judged(rules: &Rules) -> Vec<Competitor> {
        match rules.settings().turn.swap {
            true => vec![Competitor::Player(0), Competitor::Player(1)],
            false => Competitor::sides(rules),
        }
    }

    /// Printable, and fit to begin a sentence.
    pub(crate) fn name(self, rules: &Rules) -> String {
        match self {
            Competitor::Side(seat) => side_name(rules, seat),
            Competitor::Player(index) => format!("Player {}", index + 1),
        }
    }
}

/// `Black`, or `Team north`. It is printable.
pub(crate) fn side_name(rules: &Rules, seat: Seat) -> String {
    let team = rules.settings().seats[seat.index()].team.as_deref();
    match team.filter(|_| allies(rules, seat).count() > 1) {
        Some(team) if team.to_lowercase().starts_with("team") => printable(team),
        Some(team) => format!("Team {}", printable(team)),
        None => printable(rules.seat_name(seat)),
    }
}

/// The place of a playing seat's side among [`Rules::sides`].
pub(crate) fn side_index(rules: &Rules, seat: Seat) -> usize {
    rules.sides().iter().position(|&side| rules.are_allies(side, seat)).unwrap_or(0)
}

/// The playing seats of a seat's side, first to last.
pub(crate) fn allies(rules: &Rules, seat: Seat) -> impl Iterator<Item = Seat> {
    rules.seats().iter().copied().filter(move |&other| rules.are_allies(seat, other))
}
