//! A set of squares as bits.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// A set of bit numbers below `64 * N`. A [`Frame`](super::Frame) says which square each one is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct Bits<const N: usize>(pub(crate) [u64; N]);

impl<const N: usize> Bits<N> {
    pub(crate) const EMPTY: Self = Bits([0; N]);

    #[inline(always)]
    pub(crate) fn single(bit: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(bit);
        set
    }

    /// The `min` costs less than a bounds check, and nothing at all for one word.
    #[inline(always)]
    fn word_of(bit: usize) -> usize {
        (bit / 64).min(N - 1)
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, bit: usize) {
        self.0[Self::word_of(bit)] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub(crate) fn contains(&self, bit: usize) -> bool {
        self.0[Self::word_of(bit)] >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        !self.any()
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members that fit `M` words.
    #[inline(always)]
    pub(crate) fn narrowed<const M: usize>(&self) -> Bits<M> {
        Bits(array::from_fn(|at| self.0[at]))
    }

    /// The members, lowest first.
    #[inline(always)]
    pub(crate) fn iter(self) -> Members<N> {
        Members { rest: self, word: 0 }
    }

    /// Adds `by` to every member, none of which may leave the set's range.
    #[inline(always)]
    pub(crate) fn shifted(self, by: isize) -> Self {
        // Rotating goes up or down without a branch.
        if N == 1 {
            return Bits(self.0.map(|word| word.rotate_left(by as u32)));
        }
        if N == 2 {
            let both =
                (u128::from(self.0[N - 1]) << 64 | u128::from(self.0[0])).rotate_left(by as u32);
            return Bits(array::from_fn(|at| (both >> (64 * at)) as u64));
        }
        let (words, bits) = (by.div_euclid(64), by.rem_euclid(64));
        let up = |low: u64, high: u64| high << bits | (low >> 1) >> (63 - bits);
        let word = |index: isize| self.0.get(index as usize).copied().unwrap_or(0);
        let moved = |words: isize| {
            Bits(array::from_fn(|at| up(word(at as isize - words - 1), word(at as isize - words))))
        };
        // Nearly every shift is by less than a word, and those two arms index by constants.
        match words {
            0 => moved(0),
            -1 => moved(-1),
            _ => moved(words),
        }
    }
}

/// The members of a [`Bits`].
pub(crate) struct Members<const N: usize> {
    rest: Bits<N>,
    word: usize,
}

impl<const N: usize> Iterator for Members<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word + 1 < N && self.rest.0[self.word] == 0 {
            self.word += 1;
        }
        let at = self.word.min(N - 1);
        let word = self.rest.0[at];
        self.rest.0[at] = word & word.wrapping_sub(1);
        (word != 0).then(|| at * 64 + word.trailing_zeros() as usize)
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Self {
        let mut set = Self::EMPTY;
        bits.into_iter().for_each(|bit| set.insert(bit));
        set
    }
}

macro_rules! wordwise {
    ($operator:ident, $method:ident) => {
        impl<const N: usize> $operator for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for at in 0..N {
                    self.0[at] = self.0[at].$method(other.0[at]);
                }
                self
            }
        }
    };
}

wordwise!(BitAnd, bitand);
wordwise!(BitOr, bitor);
wordwise!(BitXor, bitxor);

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Bits([u64::MAX; N])
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> BitAndAssign for Bits<N> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_every_shift<const N: usize>() {
        for (from, to) in (0..64 * N).flat_map(|from| (0..64 * N).map(move |to| (from, to))) {
            let moved = Bits::<N>::single(from).shifted(to as isize - from as isize);
            assert!(moved.iter().eq([to]), "{from} to {to} in {N} words");
        }
    }

    #[test]
    fn a_shift_takes_any_member_anywhere() {
        check_every_shift::<1>();
        check_every_shift::<2>();
        check_every_shift::<3>();
    }
}
