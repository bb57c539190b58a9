//! Moving a set's members anywhere at all.

use super::{Bits, Lanes};

/// Any map from bits to bits, as rotations of words.
#[derive(Clone, Debug)]
pub(super) struct Shuffle<const N: usize>([Vec<Hop>; N]);

/// The bits `onto` of a word come from the word `from`, rotated `by` so much.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    from: usize,
    by: u64,
    onto: u64,
}

impl Hop {
    pub(super) const NONE: Hop = Hop { from: 0, by: 0, onto: 0 };

    #[inline(always)]
    pub(super) fn of<const N: usize, W: Lanes>(&self, set: &Bits<N, W>) -> W {
        set.0[self.from.min(N - 1)].rotate(self.by) & W::splat(self.onto)
    }
}

impl<const N: usize> Shuffle<N> {
    /// Takes the first bit of each pair to the second.
    pub(super) fn new(pairs: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut words: [Vec<Hop>; N] = std::array::from_fn(|_| Vec::new());
        for (from, to) in pairs {
            let (hops, onto) = (&mut words[to / 64], 1 << (to % 64));
            let (from, by) = (from / 64, (to.wrapping_sub(from) % 64) as u64);
            match hops.iter_mut().find(|hop| (hop.from, hop.by) == (from, by)) {
                Some(hop) => hop.onto |= onto,
                None => hops.push(Hop { from, by, onto }),
            }
        }
        Shuffle(words)
    }

    pub(super) fn hops(&self) -> impl Iterator<Item = Hop> {
        self.0.iter().flatten().copied()
    }

    /// How many of the pairs lead from one set into another.
    #[inline(always)]
    pub(super) fn count_pairs<W: Lanes>(&self, from: Bits<N, W>, to: Bits<N, W>) -> W {
        let mut count = W::splat(0);
        for (hops, word) in self.0.iter().zip(to.0) {
            for hop in hops {
                count = count.add((hop.of(&from) & word).count_ones());
            }
        }
        count
    }

    #[inline(always)]
    pub(super) fn of<W: Lanes>(&self, set: Bits<N, W>) -> Bits<N, W> {
        W::call(inline!(|| {
            let mut moved = Bits::none();
            for (at, word) in moved.0.iter_mut().enumerate() {
                for hop in &self.0[at] {
                    *word = *word | hop.of(&set);
                }
            }
            moved
        }))
        .copied()
    }
}
