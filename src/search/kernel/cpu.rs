//! Choosing the processor's instruction set at run time, and the portable one.

use std::env;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;

use super::small::{SHIFTS, SmallRules};
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::engine::{Bits, Lanes, Node, Seat};
use crate::support::text::listed;

/// The environment variable that forces an instruction set.
const VARIABLE: &str = "FLIPWRIGHT_KERNEL";

/// A hint that this cache line will be read soon.
#[inline(always)]
pub(in crate::search) fn prefetch(_line: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(_line);
}

/// An instruction set, named by its widest lanes. The provided methods are the portable path.
///
/// Vector types are private to their module, and only [`Cpu::run`] hands one out, after detection.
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

#[cfg(not(target_family = "wasm"))]
type Portable = wide::u64x2;
/// Two lanes would be twice the code there, and no quicker.
#[cfg(target_family = "wasm")]
type Portable = u64;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Detected),
}

/// `FLIPWRIGHT_KERNEL` names no instruction set of this processor.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{VARIABLE} is {asked:?}, but this machine has {}: name one, or unset it", listed(Cpu::all().iter().map(|cpu| cpu.name()), "and"))]
pub(crate) struct KernelError {
    asked: String,
}

impl Cpu {
    /// Fastest first.
    pub(crate) fn all() -> Vec<Cpu> {
        #[cfg(target_arch = "x86_64")]
        let vector = x86::detect().map(Cpu::X86);
        #[cfg(not(target_arch = "x86_64"))]
        let vector = std::iter::empty();
        vector.chain([Cpu::Portable]).collect()
    }

    /// The one that the environment asks for, or else the fastest.
    pub(crate) fn requested() -> Result<Cpu, KernelError> {
        let asked = env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().trim().to_owned();
        let is_asked = |cpu: &Cpu| asked.is_empty() || asked.eq_ignore_ascii_case(cpu.name());
        Cpu::all().into_iter().find(is_asked).ok_or(KernelError { asked })
    }

    /// [`Cpu::requested`], or the portable one: results are the same on all.
    pub(crate) fn chosen() -> Cpu {
        static CHOSEN: LazyLock<Cpu> = LazyLock::new(|| Cpu::requested().unwrap_or(Cpu::Portable));
        *CHOSEN
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Cpu::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Cpu::X86(detected) => detected.name(),
        }
    }

    pub(in crate::search) fn run<J: IsaJob>(self, job: J) -> J::Output {
        match self {
            Cpu::Portable => job.run::<Portable>(),
            #[cfg(target_arch = "x86_64")]
            Cpu::X86(detected) => detected.run(job),
        }
    }
}
