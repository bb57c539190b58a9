//! AVX2 and AVX-512.
//!
//! Every `unsafe` here rests on one fact: the vector types are private, and get into a caller's
//! hands only through [`Detected::run`], which [`detect`] alone makes possible. So any of their code
//! that runs, runs on a processor that has its instructions.

use std::arch::x86_64::*;

use super::plain::{WORD_STRIDE, axis_shifts};
use super::small::SmallRules;
use super::{Isa, IsaJob, Lanes};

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
        if self.has_avx512 { job.run::<Avx512>() } else { job.run::<Avx2>() }
    }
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
            // SAFETY: the processor has these instructions (see the top of the file), and every
            // pointer is to a slice that was cut to the vector's length.
            unsafe { $body }
        }
    )*};
}

/// How many bits are set in 0 to 7 and in 8 to 15, a byte each.
const LOW_NIBBLES: u64 = 0x0302_0201_0201_0100;
const HIGH_NIBBLES: u64 = 0x0403_0302_0302_0201;

impl Lanes for Four {
    const COUNT: usize = 4;

    intrinsics! {
        fn splat(word: u64) -> Self { Four(_mm256_set1_epi64x(word as i64)) }
        fn load(words: &[u64]) -> Self { Four(_mm256_loadu_si256(words[..4].as_ptr().cast())) }
        fn store(self, words: &mut [u64]) { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0) }
        fn and(self, other: Self) -> Self { Four(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Four(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Four(_mm256_xor_si256(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Four(_mm256_add_epi64(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Four(_mm256_sub_epi64(self.0, other.0)) }
        fn up(self, bits: u32) -> Self { Four(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0)) }
        fn down(self, bits: u32) -> Self { Four(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0)) }
        fn where_zero(self) -> Self { Four(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())) }
        fn any(self) -> bool { _mm256_testz_si256(self.0, self.0) == 0 }
        fn count_ones(self) -> Self {
            let ones_in_nibble = Self::load(&[LOW_NIBBLES, HIGH_NIBBLES, LOW_NIBBLES, HIGH_NIBBLES]);
            let nibble = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
            let low = _mm256_shuffle_epi8(ones_in_nibble.0, self.and(nibble).0);
            let high = _mm256_shuffle_epi8(ones_in_nibble.0, self.down(4).and(nibble).0);
            Four(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        }
    }

    /// A borrow finds where a rising ray stops, and upside down a falling ray rises too.
    #[inline(always)]
    fn rows_from(placed: Self, above: Self, below: Self, axis_shift: u32) -> Option<Self> {
        let mirrored_shift = (axis_shift > 1).then(|| 2 * WORD_STRIDE as u32 - axis_shift)?;
        let bit = placed.sub(Self::splat(1)).count_ones();
        let rising = Self::splat(ray(axis_shift)).up_each(bit);
        let falling = Self::splat(ray(mirrored_shift)).up_each(bit.xor(Self::splat(56)));
        let upside_down = before_stop(falling, above.upside_down());
        Some(before_stop(rising, below).or(upside_down.upside_down()))
    }
}

/// The squares that a run can cover, from bit 0 along an axis.
#[inline(always)]
fn ray(axis_shift: u32) -> u64 {
    let step = 1_u64 << axis_shift;
    let three_steps = step * (1 + step * (1 + step));
    three_steps | three_steps << (3 * axis_shift)
}

/// The squares of a rising ray before the first that is not in `through`.
#[inline(always)]
fn before_stop<L: Lanes>(ray: L, through: L) -> L {
    ray.without(through).sub(L::splat(1)).and(ray).and(through)
}

impl Lanes for Eight {
    const COUNT: usize = 8;

    intrinsics! {
        fn splat(word: u64) -> Self { Eight(_mm512_set1_epi64(word as i64)) }
        fn load(words: &[u64]) -> Self { Eight(_mm512_loadu_si512(words[..8].as_ptr().cast())) }
        fn store(self, words: &mut [u64]) { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) }
        fn and(self, other: Self) -> Self { Eight(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Eight(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Eight(_mm512_xor_si512(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Eight(_mm512_add_epi64(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Eight(_mm512_sub_epi64(self.0, other.0)) }
        fn up(self, bits: u32) -> Self { Eight(_mm512_sllv_epi64(self.0, Self::splat(bits.into()).0)) }
        fn down(self, bits: u32) -> Self { Eight(_mm512_srlv_epi64(self.0, Self::splat(bits.into()).0)) }
        fn where_zero(self) -> Self { Eight(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0))) }
        fn any(self) -> bool { _mm512_test_epi64_mask(self.0, self.0) != 0 }
        // The first processors with AVX-512 have no instruction for this.
        fn count_ones(self) -> Self {
            let ones_in_nibble = _mm512_broadcast_i32x4(_mm_set_epi64x(HIGH_NIBBLES as i64, LOW_NIBBLES as i64));
            let nibble = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
            let low = _mm512_shuffle_epi8(ones_in_nibble, self.and(nibble).0);
            let high = _mm512_shuffle_epi8(ones_in_nibble, self.down(4).and(nibble).0);
            Eight(_mm512_sad_epu8(_mm512_add_epi8(low, high), _mm512_setzero_si512()))
        }
        // Counting leading zeros lays a ray from each lane's square, and finds where it stops.
        fn rows_from(placed: Self, above: Self, below: Self, axis_shift: u32) -> Option<Self> {
            let ray = ray(axis_shift);
            let from_top = Eight(_mm512_lzcnt_epi64(placed.0));
            let rising = Eight(_mm512_sllv_epi64(Self::splat(ray).0, Self::splat(63).sub(from_top).0));
            let falling = Eight(_mm512_srlv_epi64(Self::splat(ray.reverse_bits()).0, from_top.0));
            let last_stop = _mm512_lzcnt_epi64(falling.without(above).0);
            let from_stop_down = Eight(_mm512_srlv_epi64(Self::splat(u64::MAX).0, last_stop));
            Some(before_stop(rising, below).or(falling.without(from_stop_down)))
        }
    }
}

/// One small board with an axis in each lane.
impl Four {
    intrinsics! {
        fn up_each(self, bits: Self) -> Self { Four(_mm256_sllv_epi64(self.0, bits.0)) }
        fn down_each(self, bits: Self) -> Self { Four(_mm256_srlv_epi64(self.0, bits.0)) }
        fn upside_down(self) -> Self {
            let (first, second) = (0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f);
            Four(_mm256_shuffle_epi8(self.0, Self::load(&[first, second, first, second]).0))
        }
        fn union(self) -> u64 {
            let halves = _mm_or_si128(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
        }
    }

    #[inline(always)]
    fn shifts() -> Four {
        let [a, b, c, d] = axis_shifts(WORD_STRIDE);
        Four::load(&[a.into(), b.into(), c.into(), d.into()])
    }

    #[inline(always)]
    fn run_ends(rules: &SmallRules, own: u64, rival: u64) -> u64 {
        let (one, own) = (Four::shifts(), Four::splat(own));
        let two = one.add(one);
        let through = Four::splat(rival).and(Four::load(&rules.inner));
        let (mut above, mut below) =
            (own.up_each(one).and(through), own.down_each(one).and(through));
        above = above.or(above.up_each(one).and(through));
        below = below.or(below.down_each(one).and(through));
        let rising_pairs = through.and(through.up_each(one));
        let falling_pairs = rising_pairs.down_each(one);
        for _ in 0..2 {
            above = above.or(above.up_each(two).and(rising_pairs));
            below = below.or(below.down_each(two).and(falling_pairs));
        }
        above.up_each(one).or(below.down_each(one)).union()
    }

    /// Flips along rising rays, where the nearest square that is not the rival's is the lowest bit.
    #[inline(always)]
    fn rising_flips(rays: Four, own: Four, rival: Four) -> Four {
        let stops = rays.without(rival);
        let reach = stops.xor(stops.sub(Four::splat(1))).and(rays);
        reach.and(rival).without(reach.and(own).where_zero())
    }

    /// Flips along falling rays, given the squares beyond each ray's nearest stop.
    #[inline(always)]
    fn falling_flips(rays: Four, own: Four, rival: Four, past_the_stop: Four) -> Four {
        let reach = rays.without(past_the_stop);
        reach.and(rival).without(reach.and(own).where_zero())
    }
}

#[derive(Clone, Copy)]
struct Avx2;

#[derive(Clone, Copy)]
struct Avx512;

/// What the two instruction sets do alike.
macro_rules! shared_methods {
    ($features:literal) => {
        #[inline(always)]
        fn enter<R>(work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = $features)]
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `detect` found each of these features; see the top of the file.
            unsafe { enabled(work) }
        }

        intrinsics! {
            fn nth_bit(word: u64, skipped: u32) -> u64 { _pdep_u64(1 << (skipped % 64), word) }
        }

        #[inline(always)]
        fn prefetch<T>(item: &T) {
            // SAFETY: a prefetch reads nothing, and every x86-64 processor has it.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) }
        }

        #[inline(always)]
        fn run_ends(rules: &SmallRules, own: u64, rival: u64) -> u64 {
            Four::run_ends(rules, own, rival)
        }

        #[inline(always)]
        fn flips(rules: &SmallRules, own: u64, rival: u64, bit: usize) -> u64 {
            let [rising, falling] = &rules.rays[bit % 64].0;
            let (own, rival, falling) = (Four::splat(own), Four::splat(rival), Four::load(falling));
            let past_the_stop = Self::below_highest(falling.without(rival));
            let flips = Four::falling_flips(falling, own, rival, past_the_stop);
            flips.or(Four::rising_flips(Four::load(rising), own, rival)).union()
        }
    };
}

impl Isa for Avx2 {
    type Lanes = Four;

    shared_methods!("avx2,bmi1,bmi2,lzcnt,popcnt");
}

impl Isa for Avx512 {
    type Lanes = Eight;

    shared_methods!("avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512cd");
}

impl Avx2 {
    /// In each lane, at least the squares of its axis below the highest of `stops`.
    #[inline(always)]
    fn below_highest(stops: Four) -> Four {
        let mut leap = Four::shifts();
        let mut below = stops.down_each(leap);
        for _ in 0..3 {
            below = below.or(below.down_each(leap));
            leap = leap.add(leap);
        }
        below
    }
}

impl Avx512 {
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
    use crate::search::kernel::cpu::Portable;
    use crate::search::kernel::{Batch, Boards, Frame, Plain};
    use crate::variant;

    /// The result of every operation of an instruction set on the same random words.
    struct Everything<'a>(&'a SmallRules);

    impl IsaJob for Everything<'_> {
        type Output = Vec<u64>;

        fn run<I: Isa>(self) -> Vec<u64> {
            let (mut dice, mut results) = (Dice::new(1), Vec::new());
            for _ in 0..2000 {
                let (bit, shift) = (dice.below(64), 1 + dice.below(63) as u32);
                let rival = (dice.seed() | dice.seed()) & !(1 << bit);
                let own = dice.seed() & !rival & !(1 << bit);
                results.extend([
                    I::run_ends(self.0, own, rival),
                    I::flips(self.0, own, rival, bit),
                    I::nth_bit(own, shift % 12),
                ]);
                let batch = Batch::<I::Lanes, 1>::new(&self.0.plain);
                let runs = batch.runs(Boards::splat(&[own]), Boards::splat(&[rival]));
                let mut flips = [[0; 8]];
                batch.flips(&runs, Boards::splat(&[1 << bit])).store(&mut flips, 0);
                results.push(flips[0][0]);
                let words: Vec<u64> = (0..16).map(|_| dice.seed() * dice.below(2) as u64).collect();
                let mut rows = [[0; 8]; 10];
                for first in (0..8).step_by(I::Lanes::COUNT) {
                    let (a, b) =
                        (I::Lanes::load(&words[first..]), I::Lanes::load(&words[8 + first..]));
                    let all = [
                        a.and(b),
                        a.or(b),
                        a.xor(b),
                        a.add(b),
                        a.sub(b),
                        a.without(b),
                        a.up(shift),
                        a.down(shift),
                        a.count_ones(),
                        a.where_zero(),
                    ];
                    all.iter()
                        .zip(&mut rows)
                        .for_each(|(lanes, row)| lanes.store(&mut row[first..]));
                    assert_eq!(
                        a.any(),
                        words[first..][..I::Lanes::COUNT].iter().any(|&word| word != 0)
                    );
                }
                results.extend(rows.concat());
            }
            results
        }
    }

    #[test]
    fn vectors_agree_with_the_portable_path() {
        for id in ["othello", "orthogonal", "6x6"] {
            let rules = variant::load(id, &[]).unwrap();
            let plain = Plain::of(rules.settings(), Frame { stride: WORD_STRIDE }).unwrap();
            let small = SmallRules::of(rules.settings(), &plain).unwrap();
            for cpu in detect() {
                assert!(
                    cpu.run(Everything(&small)) == Everything(&small).run::<Portable>(),
                    "{id} on {cpu:?}"
                );
            }
        }
    }
}
