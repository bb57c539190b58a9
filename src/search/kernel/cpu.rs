//! Choosing the processor's instruction set at run time.

use std::env;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;

use super::IsaJob;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::support::text::listed;

/// The environment variable that forces an instruction set.
const VARIABLE: &str = "FLIPWRIGHT_KERNEL";

/// A hint that this cache line will be read soon.
#[inline(always)]
pub(in crate::search) fn prefetch(_line: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(_line);
}

#[cfg(not(any(target_family = "wasm", target_arch = "x86_64")))]
type Portable = wide::u64x2;
/// Two lanes would compile every kernel once more: for no gain in WebAssembly, and on x86-64 only for
/// the few processors that have no AVX2.
#[cfg(any(target_family = "wasm", target_arch = "x86_64"))]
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
