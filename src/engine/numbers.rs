//! A whole number in each lane, in two's complement.

use super::{LARGEST_NUMBER, Lanes};

#[inline(always)]
pub(super) fn number<W: Lanes>(value: i32) -> W {
    W::splat(i64::from(value) as u64)
}

/// The mask of the lanes in which `one` is less than `other`.
#[inline(always)]
pub(super) fn less<W: Lanes>(one: W, other: W) -> W {
    W::splat(0).sub(one.sub(other).down(63))
}

/// The mask of the lanes whose count is at least `least`.
#[inline(always)]
pub(super) fn at_least<W: Lanes>(count: W, least: usize) -> W {
    count.sub(W::splat(least as u64)).down(63).where_zero()
}

#[inline(always)]
pub(super) fn select<W: Lanes>(mask: W, inside: W, outside: W) -> W {
    inside & mask | outside & !mask
}

#[inline(always)]
pub(super) fn larger<W: Lanes>(one: W, other: W) -> W {
    select(less(one, other), other, one)
}

/// Each number, or the nearest within [`LARGEST_NUMBER`].
#[inline(always)]
pub(super) fn bounded<W: Lanes>(value: W) -> W {
    let (raised, most) = (larger(value, number(-LARGEST_NUMBER)), number(LARGEST_NUMBER));
    select(less(raised, most), raised, most)
}

/// For what vectors have no instruction.
#[inline(always)]
pub(super) fn lane_by_lane<W: Lanes>(mut one: W, other: W, of: impl Fn(i64, i64) -> i64) -> W {
    for (word, &with) in one.words_mut().iter_mut().zip(other.words()) {
        *word = of(*word as i64, with as i64) as u64;
    }
    one
}
