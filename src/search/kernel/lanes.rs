//! Several 64-bit words worked on at once.

/// A vector of words. Every operation works on each lane by itself.
pub(in crate::search) trait Lanes: Copy {
    const COUNT: usize;

    fn splat(word: u64) -> Self;
    /// The first [`Lanes::COUNT`] words.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Wrapping, as is [`Lanes::sub`].
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// Towards higher bits, by 1 to 63.
    fn up(self, bits: u32) -> Self;
    fn down(self, bits: u32) -> Self;
    fn count_ones(self) -> Self;
    /// All ones in the lanes that are zero, and zero in the others.
    fn where_zero(self) -> Self;
    /// Whether any lane is not zero.
    fn any(self) -> bool;

    /// On boards of one word: the squares of `below` in a row from `placed` upwards and those of
    /// `above` downwards, along one axis. `None` unless there is a quicker way than shifting.
    #[inline(always)]
    fn rows_from(_placed: Self, _above: Self, _below: Self, _axis_shift: u32) -> Option<Self> {
        None
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.and(other.xor(Self::splat(u64::MAX)))
    }
}

/// One lane, for any processor.
impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn load(words: &[u64]) -> u64 {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn and(self, other: u64) -> u64 {
        self & other
    }

    #[inline(always)]
    fn or(self, other: u64) -> u64 {
        self | other
    }

    #[inline(always)]
    fn xor(self, other: u64) -> u64 {
        self ^ other
    }

    #[inline(always)]
    fn add(self, other: u64) -> u64 {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn sub(self, other: u64) -> u64 {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> u64 {
        self << bits
    }

    #[inline(always)]
    fn down(self, bits: u32) -> u64 {
        self >> bits
    }

    #[inline(always)]
    fn count_ones(self) -> u64 {
        u64::count_ones(self).into()
    }

    #[inline(always)]
    fn where_zero(self) -> u64 {
        u64::from(self == 0).wrapping_neg()
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
}
