//! Seeded chance. What a seed draws is promised to stay the same in every release.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// A stream of uniform draws.
#[derive(Clone, Debug)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Dice {
        Dice(Pcg32::seed_from_u64(seed))
    }

    /// The dice of one of many jobs, such as games, so that no result depends on their order.
    pub(crate) fn for_job(seed: u64, index: u64) -> Dice {
        Dice::new(Dice::new(seed).seed() ^ index)
    }

    /// A seed for something else to draw from.
    pub(crate) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of `0..count`, and 0 if there is none. Scaling 64 bits leaves no measurable bias.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// One of the items, if there are any.
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}
