//! What the swap rule makes of perfect play: whoever is offered it takes the better seat.

use std::collections::HashMap;

use super::Proof;
use crate::engine::{Move, Points, State};
use crate::search::symmetry::distinct_moves;

type Prove<'a> = &'a mut dyn FnMut(&State) -> Option<Proof>;

/// The result for the player to move, from `plain`, which is the result without the swap. `prove`
/// gives that for any later position, and if it cannot then neither can this.
pub(super) fn with_swap(state: &State, plain: Proof, prove: Prove<'_>) -> Option<Proof> {
    Openings { prove, known: HashMap::new() }.result(state, plain)
}

/// A search of the opener's turns, which may be many in a row. The swap never helps the opener, so
/// the result without it is the most that a position can give.
struct Openings<'a> {
    prove: Prove<'a>,
    /// Results with the swap.
    known: HashMap<State, Proof>,
}

impl Openings<'_> {
    fn result(&mut self, state: &State, plain: Proof) -> Option<Proof> {
        if state.can_swap() && plain.outcome < 0 {
            return Some(plain.preceded_by(Move::Swap, -1));
        }
        // The swap takes nothing from an opener who has no win.
        if state.is_over() || !state.awaits_swap() || plain.outcome <= 0 {
            return Some(plain);
        }
        let mut moves = distinct_moves(state);
        moves.sort_by_key(|it| Some(it) != plain.line.first());
        let cannot_win = moves.iter().all(|&it| state.then(it).can_swap());
        let mut results: Vec<Proof> = Vec::new();
        for played in moves {
            let next = state.then(played);
            let sign = if next.due() == state.due() { 1 } else { -1 };
            if !self.known.contains_key(&next) {
                let most = (self.prove)(&next)?;
                if sign > 0 && results.iter().any(|found| found.is_as_good_as(&most, 1)) {
                    continue;
                }
                let result = self.result(&next, most)?;
                self.known.insert(next.clone(), result);
            }
            let result = self.known[&next].clone().preceded_by(played, sign);
            if cannot_win && result.outcome == 0 {
                return Some(result);
            }
            if result.is_as_good_as(&plain, 0) {
                return Some(result);
            }
            results.push(result);
        }
        best_of(results)
    }
}

/// The best result is exact only if all those of its outcome are.
fn best_of(mut results: Vec<Proof>) -> Option<Proof> {
    let outcome = results.iter().map(|it| it.outcome).max()?;
    results.retain(|it| it.outcome == outcome);
    let has_margin = results.iter().all(|it| it.margin.is_some());
    let is_quickest = results.iter().all(|it| it.is_quickest);
    let merit = |it: &Proof| (it.margin.filter(|_| has_margin), -outcome * it.turns() as i32);
    let best = results.into_iter().rev().max_by_key(merit)?;
    Some(Proof { margin: best.margin.filter(|_| has_margin), is_quickest, ..best })
}

impl Proof {
    /// Whether the same player surely does no better by `other`, whose line begins so many turns later.
    fn is_as_good_as(&self, other: &Proof, later: usize) -> bool {
        let is_bare = |it: &Proof| it.margin.is_none() && !it.is_quickest;
        match (self.margin, other.margin) {
            _ if self.outcome != other.outcome => self.outcome > other.outcome,
            (Some(own), Some(others)) => own >= others,
            _ if self.is_quickest && other.is_quickest => {
                self.outcome * (other.turns() as i32 + later as i32 - self.turns() as i32) >= 0
            }
            _ => is_bare(self) && is_bare(other),
        }
    }

    /// The same a move earlier. `sign` is 1 if the same player makes that move, and -1 if the other.
    fn preceded_by(mut self, played: Move, sign: i32) -> Proof {
        self.line.insert(0, played);
        let margin = self.margin.map(|it| Points::from_halves(sign * it.halves()));
        Proof { outcome: sign * self.outcome, margin, ..self }
    }
}
