//! What the kernels need of an instruction set, and how any processor does it.

use super::small_rules::{SHIFTS, SmallRules};
use crate::engine::{Bits, Lanes, Node, Seat};

/// An instruction set, named by its widest lanes. The provided methods are the portable path.
///
/// Vector types are private to their module, and only `Cpu::run` hands one out, after detection.
pub(in crate::search) trait Isa: Lanes {
    /// The squares, empty or not, just past a run on one small board.
    #[inline(always)]
    fn run_ends(rules: &SmallRules, own: u64, rival: u64) -> u64 {
        let mut node = Node { empty: Bits([u64::MAX]), ..Node::BLANK };
        (node.discs[0], node.discs[1]) = (Bits([own]), Bits([rival]));
        rules.plain.moves(&node, Seat::new(0), None).0[0]
    }

    /// What a disc on `bit` flips on one small board.
    #[inline(always)]
    fn flips(rules: &SmallRules, own: u64, rival: u64, bit: usize) -> u64 {
        let [rising, falling] = &rules.rays[bit % 64].0;
        let mut flips: u64 = 0;
        for (&rising, &falling) in rising.iter().zip(falling) {
            let stops = rising & !rival;
            let closer = stops & stops.wrapping_neg() & own;
            flips |= rising & closer.saturating_sub(1);
            let closer = (1 << 63) >> ((falling & !rival) | 1).leading_zeros() & falling & own;
            flips |= falling & (closer.wrapping_neg() << 1);
        }
        flips
    }

    /// Those of `discs` that can never flip: on each axis their line is full, or a neighbour is a
    /// wall or another such disc. Only a disc on a square of `through` can flip along that axis.
    #[inline(always)]
    fn stable(through: [u64; 4], discs: u64, empty: u64) -> u64 {
        let mut safe = [0_u64; 4];
        for ((safe, shift), through) in safe.iter_mut().zip(SHIFTS).zip(through) {
            let (mut above, mut below) = (empty, empty);
            let (mut rising, mut falling) = (through, through);
            for leap in [shift, 2 * shift, 4 * shift] {
                above |= above << leap & rising;
                below |= below >> leap & falling;
                rising &= rising << leap;
                falling &= falling >> leap;
            }
            *safe = !(through & (above | below));
        }
        let mut stable = discs & safe[0] & safe[1] & safe[2] & safe[3];
        loop {
            let mut grown = discs;
            for (safe, shift) in safe.into_iter().zip(SHIFTS) {
                grown &= safe | stable << shift | stable >> shift;
            }
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

/// Work that is compiled for every instruction set.
pub(in crate::search) trait IsaJob {
    type Output;

    fn run<I: Isa>(self) -> Self::Output;
}

impl Isa for u64 {}
