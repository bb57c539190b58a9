//! A position as an evaluation sees it.

use crate::engine::{Bits, Seat};

/// The margin of a win, in half points, where the score does not say who wins.
pub(in crate::search) const WIN_MARGIN: i32 = 2;

/// The discs of a position as the side that judges it sees them.
#[derive(Clone, Copy)]
pub(in crate::search) struct Sides<const N: usize, W = u64> {
    pub(in crate::search) own: Bits<N, W>,
    /// The discs of every other side.
    pub(in crate::search) rivals: Bits<N, W>,
    pub(in crate::search) neutral: Bits<N, W>,
    pub(in crate::search) empty: Bits<N, W>,
    pub(in crate::search) judge: Seat,
    /// The komi in the judge's favour less that in its rivals', in half points.
    pub(in crate::search) komi_lead: i32,
    /// Which of the next few turns are the judge's, a bit each; 0 where two seats alternate.
    pub(in crate::search) turn: usize,
    /// 1 if the judge's side is to move, -1 if not.
    pub(in crate::search) to_move: i32,
}

impl<const N: usize> Sides<N> {
    pub(in crate::search) const TURN_BITS: usize = 4;
}
