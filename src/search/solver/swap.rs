//! What the swap rule makes of perfect play: whoever is offered it takes the better seat.

use super::Proof;
use crate::engine::{Move, Points, State};
use crate::search::symmetry::distinct_moves;

/// The result for the player to move, from `plain`, which is the result without the swap. `prove`
/// gives that for any later position, and if it cannot then neither can this.
pub(super) fn with_swap(
    state: &State,
    plain: Proof,
    prove: &mut dyn FnMut(&State) -> Option<Proof>,
) -> Option<Proof> {
    if state.can_swap() && plain.outcome < 0 {
        return Some(plain.preceded_by(Move::Swap, -1));
    }
    // The swap takes nothing from an opener who has no win.
    if !state.awaits_swap() || plain.outcome <= 0 {
        return Some(plain);
    }
    let moves = distinct_moves(state);
    let cannot_win = moves.iter().all(|&it| state.then(it).can_swap());
    let mut results: Vec<Proof> = Vec::new();
    for played in moves {
        let next = state.then(played);
        let result = with_swap(&next, prove(&next)?, prove)?;
        let result = result.preceded_by(played, if next.due() == state.due() { 1 } else { -1 });
        if cannot_win && result.outcome == 0 {
            return Some(result);
        }
        results.push(result);
    }
    best_of(results)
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
    /// The same a move earlier. `sign` is 1 if the same player makes that move, and -1 if the other.
    fn preceded_by(mut self, played: Move, sign: i32) -> Proof {
        self.line.insert(0, played);
        let margin = self.margin.map(|it| Points::from_halves(sign * it.halves()));
        Proof { outcome: sign * self.outcome, margin, ..self }
    }
}
