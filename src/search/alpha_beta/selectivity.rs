//! What a search leaves out: positions whose fate is plain (Buro's ProbCut), and late moves.

use super::{AlphaBeta, Window};
use crate::search::evaluation::{DISC_TICKS, is_decided};
use crate::search::kernel::Kernel;

// Margins are in sixteenths of the volatility.
/// How far beyond the window a shallow search must land, and how much further for each turn of depth.
const DOUBT: i32 = 18;
const DOUBT_A_TURN: i32 = 1;
/// From this depth on a shallow search stands in for the deep one. Below it only a guess does.
const SELECTIVE_DEPTH: u32 = 3;
/// Each of these places in the order costs the moves from there on a turn of depth.
const LATE: [usize; 4] = [2, 4, 7, 10];
/// Two turns deep, a move that is cut is not searched at all, so it must be later.
const LATE_AT_THE_TIPS: usize = 7;
pub(super) const LATE_AT_THE_ROOT: usize = 4;

/// How far a guess tends to be from what one more turn shows. It is measured as the search goes, so
/// margins suit the game, the stage and the evaluation, trained or not.
#[derive(Clone, Copy)]
pub(in crate::search) struct Volatility {
    /// Running means, in sixteenths of a tick: of the difference, and of its distance from that.
    drift: i32,
    spread: i32,
}

impl Default for Volatility {
    fn default() -> Volatility {
        Volatility { drift: 0, spread: 16 * 2 * DISC_TICKS }
    }
}

impl Volatility {
    /// About so many of the last differences count.
    const MEMORY: i32 = 64;

    #[inline(always)]
    pub(super) fn note(&mut self, guess: i32, deeper: i32) {
        if !is_decided(guess) && !is_decided(deeper) {
            let difference = 16 * (deeper - guess);
            self.drift += (difference - self.drift) / Volatility::MEMORY;
            self.spread += ((difference - self.drift).abs() - self.spread) / Volatility::MEMORY;
        }
    }

    /// So many sixteenths of the spread, in ticks. A flat evaluation is not a sure one.
    #[inline(always)]
    pub(in crate::search) fn times(self, sixteenths: i32) -> i32 {
        (self.spread / 16 + DISC_TICKS / 4) * sixteenths / 16
    }
}

/// How many turns less deep the move at this place in the order is searched at first.
#[inline(always)]
pub(super) fn reduction(index: usize, depth: u32) -> u32 {
    let passed = LATE.iter().filter(|&&late| index >= late).count() as u32;
    if depth == 2 && index < LATE_AT_THE_TIPS { 0 } else { passed.min(depth - 1) }
}

impl<const N: usize, K: Kernel<N>> AlphaBeta<'_, N, K> {
    /// The end of a null window, if the search of this depth would very likely land beyond it.
    #[inline(always)]
    pub(super) fn prob_cut(
        &mut self,
        position: &K::Position,
        guess: i32,
        depth: u32,
        Window { alpha, beta }: Window,
    ) -> Option<Option<i32>> {
        if alpha + 1 < beta || is_decided(alpha) || is_decided(beta) {
            return Some(None);
        }
        let doubt = self.volatility.times(DOUBT + DOUBT_A_TURN * depth.min(12) as i32);
        let bare = doubt * (2 + depth as i32) / 2 + (self.volatility.drift / 16).abs();
        if (guess - alpha).abs() > bare {
            return Some(Some(if guess > alpha { beta } else { alpha }));
        }
        if depth < SELECTIVE_DEPTH {
            return Some(None);
        }
        // Of the same parity, since who moves last sways an evaluation.
        let shallow = 2 * (depth / 4) + depth % 2;
        let is_above = self.foretell(position, guess, shallow, alpha, doubt)?;
        Some(is_above.map(|is_above| if is_above { beta } else { alpha }))
    }

    /// Whether the value is above `alpha`, if a shallow search lands more than `doubt` to one side.
    #[inline(always)]
    pub(in crate::search) fn foretell(
        &mut self,
        position: &K::Position,
        guess: i32,
        depth: u32,
        alpha: i32,
        doubt: i32,
    ) -> Option<Option<bool>> {
        let is_above = guess > alpha;
        let bar = if is_above { alpha + doubt } else { alpha - doubt };
        let agrees = (self.search(position, depth, Window::null(bar))? > bar) == is_above;
        Some(agrees.then_some(is_above))
    }
}
