//! Several 64-bit words worked on at once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Bits;

pub(crate) const MOST_LANES: usize = if cfg!(target_family = "wasm") { 1 } else { 8 };

/// A vector of words, each of which belongs to another position. Every operation works on each lane
/// by itself. A *mask* is all ones in the lanes that it picks, and zero in the others.
///
/// Code on lanes is inlined into a [`Lanes::call`], which compiles it for the processor.
pub(crate) trait Lanes:
    Copy
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const COUNT: usize;

    /// Runs `work` in a function of its own, with the instructions that these lanes need.
    fn call<R>(work: impl FnOnce() -> R) -> R;
    fn splat(word: u64) -> Self;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
    /// Wrapping, as is [`Lanes::sub`].
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// Towards higher bits, by 0 to 63.
    fn up(self, bits: u64) -> Self;
    fn down(self, bits: u64) -> Self;
    fn rotate(self, bits: u64) -> Self;
    fn count_ones(self) -> Self;
    /// The mask of the lanes that are zero.
    fn where_zero(self) -> Self;
    /// Whether any lane is not zero.
    fn any(self) -> bool;

    /// The numbers of the lanes that a mask picks.
    fn picked(self) -> Bits<1>;

    /// The first words of a slice, one in each lane.
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let mut lanes = Self::splat(0);
        for (lane, word) in lanes.words_mut().iter_mut().enumerate() {
            *word = words[lane];
        }
        lanes
    }

    /// The set bit of `word` that has `skipped` others below it, or 0 if there are too few.
    /// `skipped` is below 64.
    #[inline(always)]
    fn nth_bit(word: u64, skipped: u32) -> u64 {
        let rest = (0..skipped).fold(word, |rest, _| rest & rest.wrapping_sub(1));
        rest & rest.wrapping_neg()
    }

    /// On an 8x8 board: the squares of `through` in a row from the one square `from`, at steps of
    /// `shift` bits. `None` unless there is a quicker way than shifting.
    fn ray(up: bool, from: Self, through: Self, shift: u64) -> Option<Self>;
}

/// The squares that a run can cover, from bit 0 along an axis.
#[inline(always)]
pub(crate) fn ray(shift: u64) -> u64 {
    let step = 1_u64 << shift;
    let three_steps = step * (1 + step * (1 + step));
    three_steps | three_steps << (3 * shift)
}

/// The squares of a rising ray before the first that is not in `through`.
#[inline(always)]
pub(crate) fn before_stop<W: Lanes>(ray: W, through: W) -> W {
    (ray & !through).sub(W::splat(1)) & ray & through
}

/// One lane, for any processor.
impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(never)]
    fn call<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    inlined! {
        fn splat(word: u64) -> u64 { word }
        fn words(&self) -> &[u64] { std::slice::from_ref(self) }
        fn words_mut(&mut self) -> &mut [u64] { std::slice::from_mut(self) }
        fn add(self, other: u64) -> u64 { self.wrapping_add(other) }
        fn sub(self, other: u64) -> u64 { self.wrapping_sub(other) }
        fn up(self, bits: u64) -> u64 { self << bits }
        fn down(self, bits: u64) -> u64 { self >> bits }
        fn rotate(self, bits: u64) -> u64 { self.rotate_left(bits as u32) }
        fn count_ones(self) -> u64 { u64::count_ones(self).into() }
        fn where_zero(self) -> u64 { u64::from(self == 0).wrapping_neg() }
        fn any(self) -> bool { self != 0 }
        fn picked(self) -> Bits<1> { Bits([self & 1]) }
        fn ray(up: bool, from: u64, through: u64, shift: u64) -> Option<u64> {
            if up {
                return Some(before_stop(ray(shift).wrapping_mul(from), through));
            }
            let falling = ray(shift).reverse_bits() >> (from | 1).leading_zeros();
            Some(falling & !(u64::MAX >> (falling & !through | 1).leading_zeros()))
        }
    }
}
