//! The draws of random games.

use crate::engine::{Bits, Dice};

/// How many games are played side by side: several vectors, so that one's wait is another's work.
pub(super) const GROUP: usize = 32;

/// One game's chance: SplitMix64, whose one word of state and lack of branches let the compiler
/// draw for a whole vector of games at once.
#[derive(Clone, Copy)]
pub(super) struct Draws(pub(super) u64);

impl Draws {
    const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

    #[inline(always)]
    pub(super) fn new(seed: u64, index: u64) -> Draws {
        Draws(Draws(Draws(seed).next() ^ index).next())
    }

    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(Draws::STEP);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// One of `0..count`, each within 2^-32 of its due; 0 if `count` is.
    #[inline(always)]
    pub(super) fn below(&mut self, count: u32) -> u32 {
        (((self.next() >> 32) * u64::from(count)) >> 32) as u32
    }
}

/// The chance of each game of a group.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and a box would cost more")]
pub(super) enum Chance {
    Draws([Draws; GROUP]),
    Dice(Vec<Dice>),
}

impl Chance {
    /// Turns each game's number of moves into the one that it takes. The games whose bits are in
    /// `waiting` have no turn, and draw nothing.
    #[inline(always)]
    pub(super) fn choose(&mut self, counts: &mut [u64; GROUP], waiting: u64) {
        match self {
            Chance::Draws(draws) => {
                for game in 0..GROUP {
                    counts[game] = draws[game].below(counts[game] as u32).into();
                }
                for game in Bits([waiting]).iter() {
                    draws[game].0 = draws[game].0.wrapping_sub(Draws::STEP);
                }
            }
            Chance::Dice(dice) => {
                for game in Bits([!waiting]).iter().take_while(|&game| game < GROUP) {
                    counts[game] = dice[game].below(counts[game] as usize) as u64;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_are_uniform_and_independent_from_turn_to_turn() {
        let mut counts = [[0.0_f64; 11]; 7];
        for index in 0..77_000 {
            let mut draws = Draws::new(0, index);
            counts[draws.below(7) as usize][draws.below(11) as usize] += 1.0;
        }
        let chi_squared: f64 =
            counts.iter().flatten().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        // Of fair samples, 99.8% land here with 76 degrees of freedom.
        assert!((43.0..120.0).contains(&chi_squared), "{chi_squared}");
    }
}
