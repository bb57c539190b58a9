//! What it is worth to be near a goal.

use crate::engine::{Bits, Logic, Node, Seat};

// In ticks, of which a game that is won has 2,048.
/// A row that the seat to move can complete.
const THREAT: i32 = 2500;
/// A stretch that lacks one, two and three discs: for the seat to move, and for another.
const OPEN_ROWS: [[i32; 3]; 2] = [[160, 60, 8], [200, 40, 7]];
/// All of the squares to hold, and all of the captures.
const SHARES: [f32; 2] = [2400.0, 2000.0];

/// The lead of the judge's side. `moves` are those of the seat to move.
#[inline(always)]
pub(super) fn value<const N: usize>(
    logic: &Logic<N>,
    node: &Node<N>,
    judge: Seat,
    moves: Bits<N>,
) -> i32 {
    let mut lead: i32 = 0;
    for &seat in &logic.playing {
        let is_to_move = seat == logic.mover(node);
        let prospects = logic.prospects(node, seat, if is_to_move { moves } else { Bits::EMPTY });
        let mut ticks = THREAT * i32::from(prospects.has_threat);
        for (missing, worth) in OPEN_ROWS[usize::from(!is_to_move)].iter().enumerate() {
            ticks += worth * prospects.open_rows[missing] as i32;
        }
        // The last steps count most.
        let worth = |goal: usize| {
            SHARES[goal] * prospects.shares[goal] * (1.0 + prospects.shares[goal]) / 2.0
        };
        ticks += (worth(0) + worth(1)) as i32;
        lead += if logic.are_allies(seat, judge) { ticks } else { -ticks };
    }
    lead
}
