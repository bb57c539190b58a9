//! How one start's test games went, and whether they got going.

use crate::engine::{Cause, Rules, Start, State};
use crate::lab::arena::Tally;
use crate::lab::causes;
use crate::support::text::{counted, grouped};
use crate::variant::Diagnostic;

#[derive(Clone)]
pub(super) struct StartResults {
    /// Games set up, and those of them that were over or had to begin with a pass.
    pub(super) openings: u64,
    over: u64,
    passes: u64,
    /// Games played out, and those of them that ended at once.
    pub(super) games: u64,
    pub(super) short: u64,
    /// The goal or the limit that last ended a game at once, or before it began.
    cause: Option<Cause>,
    /// The games that came to their end, and those of them that left a side no disc.
    pub(super) tally: Tally,
    pub(super) wipe_outs: u64,
}

impl StartResults {
    pub(super) fn new(rules: &Rules) -> StartResults {
        let (tally, cause) = (Tally::new(rules), None);
        StartResults {
            openings: 0,
            over: 0,
            passes: 0,
            games: 0,
            short: 0,
            cause,
            tally,
            wipe_outs: 0,
        }
    }

    /// Notes whether a game can begin.
    pub(super) fn note_beginning(&mut self, first: &State) {
        self.openings += 1;
        self.over += u64::from(first.is_over());
        self.passes += u64::from(first.must_pass());
        self.note_cause(first);
    }

    pub(super) fn note_cause(&mut self, state: &State) {
        let cause = state.outcome().map(|end| end.cause).filter(|&cause| cause != Cause::Stuck);
        self.cause = cause.or(self.cause);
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
