//! Some edits to the variant, and how their games went.

use super::edit::Edit;
use crate::engine::{Outcome, Rules};
use crate::lab::arena::Tally;

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) edits: Vec<Edit>,
    pub(super) rules: Rules,
    pub(super) tally: Tally,
    /// The games of the second player.
    pub(super) second: Tally,
    /// Of its own games, and of earlier ones under the same rules but for komi.
    pub(super) finishes: Vec<Finish>,
    /// A quick look has found a sure win or another flaw.
    pub(super) is_settled: bool,
}

/// How a game ended, with its scores as they would be without komi.
#[derive(Clone, Copy)]
pub(super) struct Finish(pub(super) Outcome);

impl Candidate {
    pub(super) fn new(edits: Vec<Edit>, rules: Rules) -> Candidate {
        let (tally, second) = (Tally::new(&rules), Tally::new(&rules));
        Candidate { edits, rules, tally, second, finishes: Vec::new(), is_settled: false }
    }
}
