//! AVX2 and AVX-512.
//!
//! Every `unsafe` on vectors rests on one fact: the vector types are private, and get into a caller's
//! hands only through [`Detected::run`], which [`detect`] alone makes possible. So any of their code
//! that runs, runs on a processor that has its instructions.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::atomic::AtomicU64;

use super::small_rules::{SHIFTS, SmallRules};
use super::{Isa, IsaJob};
use crate::engine::{Bits, Lanes, WORD_STRIDE, before_stop, ray};

/// Proof that the processor has an instruction set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detected {
    has_avx512: bool,
}

/// The instruction sets that this processor has, fastest first.
pub(super) fn detect() -> impl Iterator<Item = Detected> {
    macro_rules! has {
        ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
    }
    let avx2 = has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
    let avx512 = avx2 && has!("avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512cd");
    let found = [avx512.then_some(true), avx2.then_some(false)];
    found.into_iter().flatten().map(|has_avx512| Detected { has_avx512 })
}

impl Detected {
    pub(super) fn name(self) -> &'static str {
        if self.has_avx512 { "avx512" } else { "avx2" }
    }

    pub(super) fn run<J: IsaJob>(self, job: J) -> J::Output {
        if self.has_avx512 { job.run::<Eight>() } else { job.run::<Four>() }
    }
}

#[inline(always)]
pub(super) fn prefetch(line: &AtomicU64) {
    // SAFETY: every x86-64 processor has SSE, and the pointer comes from a reference.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(line).cast()) }
}

#[derive(Clone, Copy)]
struct Four(__m256i);

#[derive(Clone, Copy)]
struct Eight(__m512i);

/// Methods that are each one expression of intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($arguments)*) $(-> $result)? {
            // SAFETY: the processor has these instructions (see the top of the file), and a vector
            // is as many words as it is transmuted to or from.
            unsafe { $body }
        }
    )*};
}

/// How many bits are set in 0 to 7 and in 8 to 15, a byte each.
const LOW_NIBBLES: u64 = 0x0302_0201_0201_0100;
const HIGH_NIBBLES: u64 = 0x0403_0302_0302_0201;

/// What the two instruction sets do alike.
macro_rules! lanes {
    ($lanes:ident, $count:literal, $features:literal, [$and:ident, $or:ident, $xor:ident], $($own:tt)*) => {
        lanes!(@operator $lanes, BitAnd, bitand, $and);
        lanes!(@operator $lanes, BitOr, bitor, $or);
        lanes!(@operator $lanes, BitXor, bitxor, $xor);

        impl Not for $lanes {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }

        impl Lanes for $lanes {
            const COUNT: usize = $count;

            #[inline(always)]
            fn call<R>(work: impl FnOnce() -> R) -> R {
                #[inline(never)]
                #[target_feature(enable = $features)]
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `detect` found each of these features; see the top of the file.
                unsafe { enabled(work) }
            }

            intrinsics! {
                fn words(&self) -> &[u64] { transmute::<&Self, &[u64; $count]>(self) }
                fn words_mut(&mut self) -> &mut [u64] { transmute::<&mut Self, &mut [u64; $count]>(self) }
                fn nth_bit(word: u64, skipped: u32) -> u64 { _pdep_u64(1 << (skipped % 64), word) }
                $($own)*
            }
        }

        impl Isa for $lanes {
            #[inline(always)]
            fn run_ends(rules: &SmallRules, own: u64, rival: u64) -> u64 {
                Four::ends_by_axis(rules, own, rival)
            }

            #[inline(always)]
            fn flips(rules: &SmallRules, own: u64, rival: u64, bit: usize) -> u64 {
                let [rising, falling] = rules.rays[bit % 64].0;
                let (own, rival, falling) = (Four::splat(own), Four::splat(rival), Four::of(falling));
                let reach = falling & !Self::below_highest(falling & !rival);
                (Four::closed(reach, own, rival) | Four::rising_flips(Four::of(rising), own, rival)).union()
            }

            #[inline(always)]
            fn stable(through: [u64; 4], discs: u64, empty: u64) -> u64 {
                Four::stable_by_axis(Four::of(through), discs, Four::splat(empty))
            }
        }
    };
    (@operator $lanes:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl $operator for $lanes {
            type Output = Self;

            intrinsics! { fn $method(self, other: Self) -> Self { $lanes($intrinsic(self.0, other.0)) } }
        }
    };
}

lanes! {
    Four, 4, "avx2,bmi1,bmi2,lzcnt,popcnt", [_mm256_and_si256, _mm256_or_si256, _mm256_xor_si256],
    fn splat(word: u64) -> Self { Four(_mm256_set1_epi64x(word as i64)) }
    fn add(self, other: Self) -> Self { Four(_mm256_add_epi64(self.0, other.0)) }
    fn sub(self, other: Self) -> Self { Four(_mm256_sub_epi64(self.0, other.0)) }
    // Without the `%`, the compiler guards each shift against a count that is too high.
    fn up(self, bits: u64) -> Self { Four(_mm256_sllv_epi64(self.0, Self::splat(bits % 64).0)) }
    fn down(self, bits: u64) -> Self { Four(_mm256_srlv_epi64(self.0, Self::splat(bits % 64).0)) }
    fn rotate(self, bits: u64) -> Self { Four(_mm256_or_si256(self.up(bits).0, self.down(bits.wrapping_neg()).0)) }
    fn where_zero(self) -> Self { Four(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())) }
    fn any(self) -> bool { _mm256_testz_si256(self.0, self.0) == 0 }
    fn picked(self) -> Bits<1> { Bits([_mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u64]) }
    fn count_ones(self) -> Self {
        let ones_in_nibble = Four::of([LOW_NIBBLES, HIGH_NIBBLES, LOW_NIBBLES, HIGH_NIBBLES]);
        let nibble = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        let low = _mm256_shuffle_epi8(ones_in_nibble.0, (self & nibble).0);
        let high = _mm256_shuffle_epi8(ones_in_nibble.0, (self.down(4) & nibble).0);
        Four(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
    }
    // A borrow finds where a rising ray stops, and upside down a falling ray rises too.
    fn ray(up: bool, from: Self, through: Self, shift: u64) -> Option<Self> {
        let mirrored_shift = (shift > 1).then(|| 2 * WORD_STRIDE as u64 - shift)?;
        let bit = from.sub(Self::splat(1)).count_ones();
        if up {
            return Some(before_stop(Four(_mm256_sllv_epi64(Self::splat(ray(shift)).0, bit.0)), through));
        }
        let falling = Self::splat(ray(mirrored_shift)).up_each(bit ^ Self::splat(56));
        Some(before_stop(falling, through.upside_down()).upside_down())
    }
}

lanes! {
    Eight, 8, "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512cd",
    [_mm512_and_si512, _mm512_or_si512, _mm512_xor_si512],
    fn splat(word: u64) -> Self { Eight(_mm512_set1_epi64(word as i64)) }
    fn add(self, other: Self) -> Self { Eight(_mm512_add_epi64(self.0, other.0)) }
    fn sub(self, other: Self) -> Self { Eight(_mm512_sub_epi64(self.0, other.0)) }
    fn up(self, bits: u64) -> Self { Eight(_mm512_sllv_epi64(self.0, Self::splat(bits % 64).0)) }
    fn down(self, bits: u64) -> Self { Eight(_mm512_srlv_epi64(self.0, Self::splat(bits % 64).0)) }
    fn rotate(self, bits: u64) -> Self { Eight(_mm512_rolv_epi64(self.0, Self::splat(bits).0)) }
    fn where_zero(self) -> Self { Eight(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0))) }
    fn any(self) -> bool { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    fn picked(self) -> Bits<1> { Bits([_mm512_movepi64_mask(self.0).into()]) }
    // The first processors with AVX-512 have no instruction for this.
    fn count_ones(self) -> Self {
        let ones_in_nibble = _mm512_broadcast_i32x4(_mm_set_epi64x(HIGH_NIBBLES as i64, LOW_NIBBLES as i64));
        let nibble = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        let low = _mm512_shuffle_epi8(ones_in_nibble, (self & nibble).0);
        let high = _mm512_shuffle_epi8(ones_in_nibble, (self.down(4) & nibble).0);
        Eight(_mm512_sad_epu8(_mm512_add_epi8(low, high), _mm512_setzero_si512()))
    }
    // Counting leading zeros lays a ray from each lane's square, and finds where it stops.
    fn ray(up: bool, from: Self, through: Self, shift: u64) -> Option<Self> {
        if up {
            let bit = Self::splat(63).sub(Eight(_mm512_lzcnt_epi64(from.0)));
            return Some(before_stop(Eight(_mm512_sllv_epi64(Self::splat(ray(shift)).0, bit.0)), through));
        }
        // No ray falls from bit 0, and without it the compiler guards the shift against a count of 64.
        let from_top = _mm512_lzcnt_epi64((from | Self::splat(1)).0);
        let falling = Eight(_mm512_srlv_epi64(Self::splat(ray(shift).reverse_bits()).0, from_top));
        let last_stop = _mm512_lzcnt_epi64((falling & !through | Self::splat(1)).0);
        Some(falling & !Eight(_mm512_srlv_epi64(Self::splat(u64::MAX).0, last_stop)))
    }
}

/// For the accelerator: one board with an axis in each lane.
impl Four {
    intrinsics! {
        fn of(words: [u64; 4]) -> Self { Four(transmute::<[u64; 4], __m256i>(words)) }
        fn up_each(self, bits: Self) -> Self { Four(_mm256_sllv_epi64(self.0, bits.0)) }
        fn down_each(self, bits: Self) -> Self { Four(_mm256_srlv_epi64(self.0, bits.0)) }
        fn upside_down(self) -> Self {
            let (first, second) = (0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f);
            Four(_mm256_shuffle_epi8(self.0, Self::of([first, second, first, second]).0))
        }
        fn union(self) -> u64 {
            let halves = _mm_or_si128(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
        }
    }

    #[inline(always)]
    fn ends_by_axis(rules: &SmallRules, own: u64, rival: u64) -> u64 {
        let (one, own) = (Four::of(SHIFTS), Four::splat(own));
        let (two, through) = (one.add(one), Four::splat(rival) & Four::of(rules.inner));
        let (mut above, mut below) = (own.up_each(one) & through, own.down_each(one) & through);
        above = above | above.up_each(one) & through;
        below = below | below.down_each(one) & through;
        let rising_pairs = through & through.up_each(one);
        let falling_pairs = rising_pairs.down_each(one);
        for _ in 0..2 {
            above = above | above.up_each(two) & rising_pairs;
            below = below | below.down_each(two) & falling_pairs;
        }
        (above.up_each(one) | below.down_each(one)).union()
    }

    #[inline(always)]
    fn stable_by_axis(through: Four, discs: u64, empty: Four) -> u64 {
        let one = Four::of(SHIFTS);
        let (mut above, mut below, mut rising, mut falling) = (empty, empty, through, through);
        for leap in [one, one.up(1), one.up(2)] {
            above = above | above.up_each(leap) & rising;
            below = below | below.down_each(leap) & falling;
            (rising, falling) = (rising & rising.up_each(leap), falling & falling.down_each(leap));
        }
        let open = through & (above | below);
        let mut stable = discs & !open.union();
        loop {
            let beside = Four::splat(stable).up_each(one) | Four::splat(stable).down_each(one);
            let grown = discs & !(open & !beside).union();
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }

    /// Flips along rising rays, where the nearest square that is not the rival's is the lowest bit.
    #[inline(always)]
    fn rising_flips(rays: Four, own: Four, rival: Four) -> Four {
        let stops = rays & !rival;
        Four::closed((stops ^ stops.sub(Four::splat(1))) & rays, own, rival)
    }

    /// The rival's discs in `reach`, in the lanes where that ends on an own one.
    #[inline(always)]
    fn closed(reach: Four, own: Four, rival: Four) -> Four {
        reach & rival & !(reach & own).where_zero()
    }

    /// In each lane, at least the squares of its axis below the highest of `stops`.
    #[inline(always)]
    fn below_highest(stops: Four) -> Four {
        let mut leap = Four::of(SHIFTS);
        let mut below = stops.down_each(leap);
        for _ in 0..3 {
            below = below | below.down_each(leap);
            leap = leap.add(leap);
        }
        below
    }
}

impl Eight {
    intrinsics! {
        fn below_highest(stops: Four) -> Four {
            Four::splat(u64::MAX >> 1).down_each(Four(_mm256_lzcnt_epi64(stops.0)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Dice;
    use crate::search::Cpu;

    /// The result of every operation of an instruction set on the same random words. Rays, moves and
    /// flips are held against the portable path in whole games.
    struct Everything;

    impl IsaJob for Everything {
        type Output = Vec<[u64; 14]>;

        fn run<I: Isa>(self) -> Self::Output {
            let (mut dice, mut results) = (Dice::new(1), Vec::new());
            for shift in 0..64 {
                let words: Vec<u64> = (0..64).map(|_| dice.seed() * dice.below(2) as u64).collect();
                for first in (0..32).step_by(I::COUNT) {
                    let [a, b] = [first, 32 + first].map(|at| I::load(&words[at..]));
                    assert_eq!(a.any(), a.words().iter().any(|&word| word != 0));
                    assert!(
                        a.where_zero()
                            .picked()
                            .iter()
                            .eq((0..I::COUNT).filter(|&lane| a.words()[lane] == 0))
                    );
                    let all = [
                        a & b,
                        a | b,
                        a ^ b,
                        !a,
                        a.add(b),
                        a.sub(b),
                        a.up(shift),
                        a.down(shift),
                        a.rotate(shift),
                        a.count_ones(),
                        a.where_zero(),
                        I::splat(shift),
                        a,
                        b,
                    ];
                    for lane in 0..I::COUNT {
                        let mut row = all.map(|lanes| lanes.words()[lane]);
                        row[12] = I::nth_bit(row[12], shift as u32);
                        let through = [words[first + lane], !0, !words[shift as usize], !0];
                        row[13] = I::stable(through, !row[3] | row[13], row[0] & row[8]);
                        results.push(row);
                    }
                }
            }
            results
        }
    }

    #[test]
    fn vectors_agree_with_one_plain_word() {
        assert!(Everything.run::<wide::u64x2>() == Everything.run::<u64>());
        for cpu in Cpu::all() {
            assert!(cpu.run(Everything) == Everything.run::<u64>(), "{cpu:?}");
        }
    }
}
