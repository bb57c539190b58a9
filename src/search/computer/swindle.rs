//! Playing a lost ending for a slip.
//!
//! Against perfect play every move loses, and the solver would only keep the loss small. This finds
//! the move that does best if the rival moves at random: expectimax, with Ballard's cut-offs.

use crate::engine::{Code, Lanes};
use crate::search::kernel::{Kernel, Settled};
use crate::search::meter::{Limits, Meter};

/// The move with the best chance, of those that the limits let it reach, if any has a chance.
pub(super) fn best_swindle<const N: usize, K: Kernel<N>>(
    kernel: K,
    root: &K::Position,
    limits: Limits<'_>,
) -> Option<Code> {
    let mut swindle = Swindle { kernel, meter: Meter::new(limits, kernel) };
    let (mut best, mut floor) = (None, 0.0);
    for code in kernel.codes(root) {
        let Some(chance) = swindle.chance_after(root, code, 1, floor) else { break };
        if chance > floor {
            (best, floor) = (Some(code), chance);
        }
    }
    best
}

/// A chance is our expected result, from 0 for a loss to 1 for a win. One that is at most `floor`
/// is of no interest, and may be given as any value up to that.
struct Swindle<'a, const N: usize, K> {
    kernel: K,
    meter: Meter<'a>,
}

impl<const N: usize, K: Kernel<N>> Swindle<'_, N, K> {
    /// `mover` is 1 if the move is ours, and -1 if it is the rival's.
    fn chance_after(
        &mut self,
        position: &K::Position,
        code: Code,
        mover: i32,
        floor: f32,
    ) -> Option<f32> {
        self.meter.tick()?;
        let kernel = self.kernel;
        let next = mover * kernel.next_side(position);
        let turn = K::Isa::call(inline!(|| kernel.next_turn(&kernel.play(position, code))));
        match turn {
            Settled::Over { margin } => Some((1 + next * margin.signum()) as f32 / 2.0),
            Settled::Open { position, sign, .. } if sign == next => self.best(&position, floor),
            Settled::Open { position, .. } => self.mean(&position, floor),
        }
    }

    fn best(&mut self, position: &K::Position, floor: f32) -> Option<f32> {
        let mut best = floor;
        for code in self.kernel.codes(position) {
            best = best.max(self.chance_after(position, code, 1, best)?);
            if best >= 1.0 {
                break;
            }
        }
        Some(best)
    }

    fn mean(&mut self, position: &K::Position, floor: f32) -> Option<f32> {
        let moves = self.kernel.codes(position);
        let count = moves.len() as f32;
        // Each reply counts as a win until it is searched.
        let mut sum = count;
        for code in moves {
            sum -= 1.0;
            let needed = floor * count - sum;
            let chance = self.chance_after(position, code, -1, needed.max(0.0))?;
            if chance <= needed {
                return Some(floor);
            }
            sum += chance;
        }
        Some(sum / count)
    }
}
