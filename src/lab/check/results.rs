//! How one start's test games went, and whether they got going.

use crate::engine::{Cause, MOST_SEATS, Outcome, Piece, Seat, Start, State};
use crate::lab::causes::{self, ByCause};
use crate::support::text::{counted, grouped};
use crate::variant::Diagnostic;

#[derive(Clone, Default)]
pub(super) struct StartResults {
    /// Games set up, and those of them that were over or had to begin with a pass.
    pub(super) openings: u64,
    pub(super) over: u64,
    pub(super) passes: u64,
    /// Games played out, and those of them that ended at once.
    pub(super) games: u64,
    pub(super) short: u64,
    /// The goal or the limit that last ended a game at once, or before it began.
    cause: Option<Cause>,
    /// Games that came to their end, of which the rest are counts.
    pub(super) ended: u64,
    /// By seat, with no other side.
    pub(super) wins: [u64; MOST_SEATS],
    pub(super) draws: u64,
    /// A side had no disc left.
    pub(super) wipe_outs: u64,
    pub(super) causes: ByCause,
}

impl StartResults {
    pub(super) fn note_cause(&mut self, state: &State) {
        let cause = state.outcome().map(|end| end.cause).filter(|&cause| cause != Cause::Stuck);
        self.cause = cause.or(self.cause);
    }

    pub(super) fn add_ending(&mut self, last: &State, outcome: Outcome) {
        let rules = last.rules();
        let has_disc = |seat: Seat| last.squares_with(Piece::Disc(seat)).next().is_some();
        let is_gone = |&side: &Seat| {
            !rules.seats().iter().any(|&it| rules.are_allies(side, it) && has_disc(it))
        };
        self.ended += 1;
        self.draws += u64::from(outcome.is_draw);
        self.wipe_outs += u64::from(rules.sides().iter().any(is_gone));
        self.causes[outcome.cause as usize] += 1;
        outcome.winners().for_each(|seat| self.wins[seat.index()] += u64::from(!outcome.is_draw));
    }

    pub(super) fn ends_at_once(&self) -> bool {
        self.short > 0 && 2 * self.short >= self.games
            || self.over > 0 && self.over == self.openings
    }

    pub(super) fn warning(&self, start: &Start) -> Option<Diagnostic> {
        let id = &start.id;
        let (message, help) = if self.over > 0 && self.over == self.openings {
            (
                format!("the start `{id}` has no legal move: the game is over before it begins"),
                "give it discs that can be flipped under these rules, or loosen `rule` under [place]",
            )
        } else if self.passes > 0 && self.passes == self.openings {
            (
                format!("the start `{id}` has no legal move for the first seat, which must pass"),
                "give that seat a run to close, or let another begin with `to_move`",
            )
        } else if self.ends_at_once() {
            let (short, games) = (grouped(self.short), counted(self.games, "test game"));
            (
                format!("games from the start `{id}` end at once: {short} of {games} did"),
                "add discs to the start, or loosen the rules of [flip] or [place]",
            )
        } else {
            return None;
        };
        let cause = self.cause.filter(|_| self.passes < self.openings);
        let Some(cause) = cause else { return Some(Diagnostic::warning(message).help(help)) };
        let help = if causes::is_goal(cause) {
            "make that goal under [win] harder, or begin further from it"
        } else {
            "raise `quiet_limit` under [turn]"
        };
        Some(Diagnostic::warning(format!("{message}, by {}", causes::names(cause).1)).help(help))
    }
}
