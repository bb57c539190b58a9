//! The quickest win and the longest defence.
//!
//! While the search counts turns, a win in `n` is worth `WON - n`, a loss in `n` as much below zero,
//! and a draw nothing. To ask whether a value is above `WON - n - 1` is to ask for a win within `n`
//! turns, so that search looks no further, however far off the end of the game is. A value holds for
//! its position wherever that comes up, so the table serves every question.

use super::split::SplitChain;
use super::{Bounds, Endgame};
use crate::engine::Code;
use crate::search::kernel::Kernel;

/// More turns than any game has.
const WON: i32 = 1 << 20;

impl<const N: usize, K: Kernel<N>> Endgame<'_, N, K> {
    /// The accelerator never does, which keeps its search free of the branches.
    #[inline(always)]
    pub(super) fn counts_turns(&self) -> bool {
        !K::IS_PLAIN && self.shared.counts_turns
    }

    #[inline(always)]
    pub(super) fn a_turn_earlier(&self, value: i32) -> i32 {
        if self.counts_turns() { value - value.signum() } else { value }
    }

    pub(super) fn a_turn_later(&self, value: i32) -> i32 {
        if self.counts_turns() { value + value.signum() } else { value }
    }

    /// What a value must beat a turn later, for it to beat `alpha` now.
    #[inline(always)]
    pub(super) fn alpha_a_turn_later(&self, alpha: i32) -> i32 {
        if self.counts_turns() && alpha != -1 { self.a_turn_later(alpha) } else { alpha }
    }

    /// How many turns ahead a search must look to say whether a value is above `alpha`.
    #[inline(always)]
    pub(super) fn turns_in_question(&self, alpha: i32) -> u32 {
        if self.counts_turns() { (WON - 1 - alpha.max(-alpha - 1)).max(0) as u32 } else { u32::MAX }
    }

    /// The value of a game that is over, for the side that would move.
    #[inline(always)]
    pub(super) fn final_value(&self, position: &K::Position) -> i32 {
        let margin = self.guide.kernel.margin(position);
        if self.counts_turns() { margin.signum() * WON } else { margin }
    }

    /// [`Self::bound`], unless there are moves to search for it. A pass is a turn, and a wait is none.
    pub(super) fn bound_by_turns(
        &mut self,
        position: &K::Position,
        alpha: i32,
        branch: &SplitChain<'_>,
    ) -> Option<Option<i32>> {
        let kernel = self.guide.kernel;
        let is_stuck = kernel.moves(position).is_empty();
        Some(if is_stuck && kernel.ends_when_stuck(position) {
            Some(self.final_value(position))
        } else if kernel.loses_in_two(position) {
            Some(2 - WON)
        } else if self.turns_in_question(alpha) == 0 {
            Some(alpha.signum() * (WON - 1))
        } else if kernel.is_waiting(position) {
            let sign = kernel.next_side(position);
            let alpha = if sign > 0 { alpha } else { -alpha - 1 };
            Some(sign * self.bound(&kernel.pass(position), alpha, branch)?)
        } else if is_stuck {
            Some(self.probe(&kernel.pass(position), kernel.next_side(position), alpha, branch)?)
        } else {
            None
        })
    }

    /// Narrows the `known` bounds of a game that is not over to its exact value, asking for the
    /// shortest wins first. It gives up if neither side can force a win within `most_turns`.
    pub(in crate::search) fn count_turns(
        &mut self,
        root: &K::Position,
        moves: &[Code],
        known: Bounds,
        most_turns: u32,
    ) -> Option<Bounds> {
        let mut bounds =
            Bounds { lower: known.lower.max(1 - WON), upper: known.upper.min(WON - 1), ..known };
        while bounds.lower < bounds.upper {
            let alpha = next_question(bounds, most_turns)?;
            match self.ask(root, moves, bounds.best, alpha)? {
                (value, best) if value > alpha => (bounds.lower, bounds.best) = (value, best),
                (value, _) => bounds.upper = value,
            }
        }
        Some(bounds)
    }
}

/// The `alpha` that asks for a win a little longer than those that are ruled out.
fn next_question(Bounds { lower, upper, .. }: Bounds, most_turns: u32) -> Option<i32> {
    let [soonest_win, soonest_loss] = [upper, -lower].map(|best| WON - best.max(0));
    let soonest = soonest_win.min(soonest_loss);
    let proved = lower.max(-upper);
    let latest = if proved > 0 { WON - proved - 1 } else { most_turns as i32 };
    let turns = (soonest + soonest / 8).min((soonest + latest) / 2);
    (soonest <= latest).then_some(if soonest == soonest_win {
        WON - turns - 1
    } else {
        turns - WON
    })
}
