//! What it is worth to be near a goal, or ahead by formulas.

use super::Style;
use crate::engine::{Bits, Logic, Node, Seat};

/// The lead of the judge's side. `moves` are those of the seat to move.
#[inline(always)]
pub(super) fn value<const N: usize>(
    logic: &Logic<N>,
    node: &Node<N>,
    judge: Seat,
    moves: Bits<N>,
    style: &Style,
) -> i32 {
    let mut lead: i32 = 0;
    for &seat in &logic.playing {
        let is_to_move = seat == logic.mover(node);
        let prospects = logic.prospects(node, seat, if is_to_move { moves } else { Bits::EMPTY });
        let mut ticks = i32::from(style.threat) * i32::from(prospects.has_threat);
        for (missing, &worth) in style.open_rows[usize::from(!is_to_move)].iter().enumerate() {
            ticks += i32::from(worth) * prospects.open_rows[missing] as i32;
        }
        // The last steps count most.
        let worth = |goal: usize| {
            style.shares[goal] * prospects.shares[goal] * (1.0 + prospects.shares[goal]) / 2.0
        };
        ticks += (worth(0) + worth(1)) as i32;
        lead += if logic.are_allies(seat, judge) { ticks } else { -ticks };
    }
    lead
}

/// What formulas give the judge's side in score, less what they give a rival, in half points.
pub(super) fn lead_by_formulas<const N: usize>(
    logic: &Logic<N>,
    node: &Node<N>,
    judge: Seat,
) -> i32 {
    let (rivals, mut lead) = (logic.sides().len() as i32 - 1, 0);
    for &seat in &logic.playing {
        let halves = 2 * logic.sign() * logic.tally_by_formulas(node, seat);
        lead += if logic.are_allies(seat, judge) { halves } else { -halves / rivals };
    }
    lead
}
