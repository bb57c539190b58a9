//! A set of squares as bits, for one position or for one in each lane.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use super::Lanes;

/// Runs a statement for each word. Unlike a loop, narrow sets leave the compiler nothing to unroll,
/// which would be most of its work.
macro_rules! each_word {
    (|$at:ident| $body:expr) => {
        if const { N <= 2 } {
            {
                let $at = 0;
                $body
            };
            if const { N == 2 } {
                let $at = N - 1;
                $body
            }
        } else {
            let mut $at = 0;
            while $at < N {
                $body;
                $at += 1;
            }
        }
    };
}

/// For each lane of `W`, a set of bit numbers below `64 * N`. A [`Frame`](super::Frame) says which
/// square each one is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct Bits<const N: usize, W = u64>(pub(crate) [W; N]);

impl<const N: usize, W: Lanes> Bits<N, W> {
    #[inline(always)]
    pub(crate) fn none() -> Self {
        Bits([W::splat(0); N])
    }

    /// A copy that is made word by word, and so can stay in registers.
    #[inline(always)]
    pub(super) fn copied(self) -> Self {
        self | Self::none()
    }

    /// Not zero in the lanes whose set has a member.
    #[inline(always)]
    pub(crate) fn merged(self) -> W {
        let mut all = self.0[0];
        each_word!(|at| all = if at == 0 { all } else { all | self.0[at] });
        all
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.merged().any()
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        !self.any()
    }

    /// The mask of the lanes whose set is empty.
    #[inline(always)]
    pub(crate) fn where_empty(self) -> W {
        self.merged().where_zero()
    }

    /// The sets of the lanes in `mask`, and empty ones in the others.
    #[inline(always)]
    pub(crate) fn only(mut self, mask: W) -> Self {
        each_word!(|at| self.0[at] = self.0[at] & mask);
        self
    }

    /// In each lane this set, or `other` if it is empty.
    #[inline(always)]
    pub(crate) fn or_else(self, other: Self) -> Self {
        self | other.only(self.where_empty())
    }

    #[inline(always)]
    pub(crate) fn count(self) -> W {
        let mut count = W::splat(0);
        each_word!(|at| count = count.add(self.0[at].count_ones()));
        count
    }

    /// Each set's lowest member.
    #[inline(always)]
    pub(crate) fn lowest(mut self) -> Self {
        let mut none_below = W::splat(u64::MAX);
        for at in 0..N {
            let word = self.0[at];
            self.0[at] = word & W::splat(0).sub(word) & none_below;
            none_below = none_below & word.where_zero();
        }
        self
    }

    /// Every member 1 to 63 higher or lower.
    #[inline(always)]
    pub(super) fn shifted<const UP: bool>(self, bits: u64) -> Self {
        let mut moved = self;
        each_word!(|at| {
            let (word, next) = (self.0[at], if UP { at.wrapping_sub(1) } else { at + 1 });
            moved.0[at] = if UP { word.up(bits) } else { word.down(bits) };
            if N > 1 && next < N {
                let carried = self.0[next];
                moved.0[at] =
                    moved.0[at] | if UP { carried.down(64 - bits) } else { carried.up(64 - bits) };
            }
        });
        moved
    }

    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Bits<N> {
        let mut set = Bits::EMPTY;
        each_word!(|at| set.0[at] = self.0[at].words()[lane % W::COUNT]);
        set
    }

    #[inline(always)]
    pub(super) fn contains_in(&self, lane: usize, bit: usize) -> bool {
        self.0[(bit / 64).min(N - 1)].words()[lane % W::COUNT] >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn insert_in(&mut self, lane: usize, bit: usize) {
        self.0[(bit / 64).min(N - 1)].words_mut()[lane % W::COUNT] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub(crate) fn set_lane(&mut self, lane: usize, set: Bits<N>) {
        each_word!(|at| self.0[at].words_mut()[lane % W::COUNT] = set.0[at]);
    }
}

impl<const N: usize> Bits<N> {
    pub(crate) const EMPTY: Self = Bits([0; N]);

    /// This set in every lane.
    #[inline(always)]
    pub(crate) fn splat<W: Lanes>(&self) -> Bits<N, W> {
        let mut sets = Bits::none();
        each_word!(|at| sets.0[at] = W::splat(self.0[at]));
        sets
    }

    #[inline(always)]
    pub(crate) fn single(bit: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(bit);
        set
    }

    /// The `min` costs less than a bounds check, and nothing at all for one word.
    #[inline(always)]
    pub(crate) fn insert(&mut self, bit: usize) {
        self.0[(bit / 64).min(N - 1)] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub(crate) fn contains(&self, bit: usize) -> bool {
        self.0[(bit / 64).min(N - 1)] >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.count() as usize
    }

    /// The members that fit `M` words.
    #[inline(always)]
    pub(crate) fn resized<const M: usize>(&self) -> Bits<M> {
        let mut set = Bits::EMPTY;
        for at in 0..M.min(N) {
            set.0[at] = self.0[at];
        }
        set
    }

    /// The set of the one member that has `skipped` below it; empty if there are too few.
    #[inline(always)]
    pub(crate) fn nth<W: Lanes>(mut self, mut skipped: u32) -> Self {
        each_word!(|at| {
            let word = self.0[at];
            self.0[at] = if N == 1 || skipped < 64 { W::nth_bit(word, skipped) } else { 0 };
            skipped = skipped.wrapping_sub(word.count_ones());
        });
        let _ = skipped;
        self
    }

    /// The members, lowest first.
    #[inline(always)]
    pub(crate) fn iter(self) -> Members<N> {
        Members { rest: self, word: 0 }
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
    ($operator:ident::$method:ident $(, $assigning:ident::$assign:ident)?) => {
        impl<const N: usize, W: Lanes> $operator for Bits<N, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                each_word!(|at| self.0[at] = self.0[at].$method(other.0[at]));
                self
            }
        }
        $(impl<const N: usize, W: Lanes> $assigning for Bits<N, W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

wordwise!(BitAnd::bitand, BitAndAssign::bitand_assign);
wordwise!(BitOr::bitor, BitOrAssign::bitor_assign);
wordwise!(BitXor::bitxor);

impl<const N: usize, W: Lanes> Not for Bits<N, W> {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        each_word!(|at| self.0[at] = !self.0[at]);
        self
    }
}
