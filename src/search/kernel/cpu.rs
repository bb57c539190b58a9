//! Choosing the processor's instruction set at run time, and the portable one.

use std::env;
use std::sync::LazyLock;

use super::small::SmallRules;
#[cfg(target_arch = "x86_64")]
use super::x86;
use super::{Batch, Boards, Lanes};
use crate::support::text::listed;

/// The environment variable that forces an instruction set.
const VARIABLE: &str = "FLIPWRIGHT_KERNEL";

/// What a kernel needs from an instruction set. The provided methods are the portable path.
///
/// Vector types are private to their module, and only [`Cpu::run`] hands one out, after detection.
pub(in crate::search) trait Isa: Copy + Send + Sync + 'static {
    type Lanes: Lanes;

    /// Runs `work`, compiled for this instruction set as far as it is inlined.
    fn enter<R>(work: impl FnOnce() -> R) -> R;

    /// The set bit of `word` that has `skipped` others below it, or 0 if there are too few.
    /// `skipped` is below 64.
    #[inline(always)]
    fn nth_bit(word: u64, skipped: u32) -> u64 {
        let rest = (0..skipped).fold(word, |rest, _| rest & rest.wrapping_sub(1));
        rest & rest.wrapping_neg()
    }

    /// A hint that `item` will be read soon.
    #[inline(always)]
    fn prefetch<T>(_item: &T) {}

    /// The squares, empty or not, just past a run on one small board.
    #[inline(always)]
    fn run_ends(rules: &SmallRules, own: u64, rival: u64) -> u64 {
        let batch = Batch::<u64, 1>::new(&rules.plain);
        batch.moves(&batch.runs(Boards([own]), Boards([rival])), Boards([u64::MAX])).0[0]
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
}

/// Work that is compiled for every instruction set.
pub(in crate::search) trait IsaJob {
    type Output;

    fn run<I: Isa>(self) -> Self::Output;
}

#[derive(Clone, Copy)]
pub(in crate::search) struct Portable;

impl Isa for Portable {
    type Lanes = u64;

    // A call, as it is for the others, or searches would be inlined into each other at great length.
    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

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
