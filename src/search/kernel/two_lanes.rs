//! Two lanes, for 64-bit processors other than x86-64, such as those with NEON.

use wide::u64x2;

use super::Isa;
use crate::engine::{Bits, Lanes};

impl Lanes for u64x2 {
    const COUNT: usize = 2;

    #[inline(never)]
    fn call<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    inlined! {
        fn splat(word: u64) -> Self { u64x2::from_array([word; 2]) }
        fn words(&self) -> &[u64] { self.as_array() }
        fn words_mut(&mut self) -> &mut [u64] { self.as_mut_array() }
        fn add(self, other: Self) -> Self { self + other }
        fn sub(self, other: Self) -> Self { self - other }
        fn up(self, bits: u64) -> Self { self << bits as u32 }
        fn down(self, bits: u64) -> Self { self >> bits as u32 }
        fn rotate(self, bits: u64) -> Self { self.up(bits) | self.down(bits.wrapping_neg() % 64) }
        fn count_ones(self) -> Self {
            let [first, second] = self.to_array();
            u64x2::from_array([first.count_ones().into(), second.count_ones().into()])
        }
        fn where_zero(self) -> Self { self.simd_eq(u64x2::ZERO) }
        fn any(self) -> bool { self.words()[0] | self.words()[1] != 0 }
        fn picked(self) -> Bits<1> { Bits([self.to_bitmask().into()]) }
        fn ray(_up: bool, _from: Self, _through: Self, _shift: u64) -> Option<Self> { None }
    }
}

impl Isa for u64x2 {}
