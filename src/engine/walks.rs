//! The functions of formulas that step over the board.

use super::fill::Both;
use super::geometry::Grid;
use super::numbers::larger;
use super::{Bits, BoardRules, Lanes, Walk, Ways};

/// Steps in some directions.
#[derive(Debug)]
pub(super) struct Steps<const N: usize> {
    grid: Grid<N>,
    /// How many of them lead from a square to itself, round a wrapped board that is one square wide.
    loops: usize,
}

impl<const N: usize> Steps<N> {
    pub(super) fn new(board: &BoardRules, ways: Ways) -> Self {
        let first = board.squares().next();
        let is_loop = |&way: &_| first.is_some_and(|first| board.step(first, way) == Some(first));
        let loops = ways.directions().into_iter().filter(is_loop).count();
        Steps { grid: Grid::one_way(board, |way| ways.has(way)), loops }
    }

    /// A function's value, of which a set may still hold unplayable squares. A number is in every word.
    #[inline(always)]
    pub(super) fn walk<W: Lanes>(
        &self,
        walk: Walk,
        set: Bits<N, W>,
        other: Bits<N, W>,
    ) -> Bits<N, W> {
        let itself = if self.loops > 0 { set } else { Bits::none() };
        match walk {
            Walk::Beside => self.grid.around(set) | itself,
            Walk::Touching(least) => self.touching(set, least),
            Walk::Reach => self.reach(set, other) | itself,
            Walk::Group => self.group(set, other),
            Walk::Groups | Walk::Largest => {
                let [groups, largest] = self.groups(set);
                Bits([if walk == Walk::Groups { groups } else { largest }; N])
            }
        }
    }

    #[inline(always)]
    fn touching<W: Lanes>(&self, set: Bits<N, W>, least: usize) -> Bits<N, W> {
        // Each square counts in binary, from so high that `least` steps carry into the fourth digit.
        let mut digits = [Bits::none(); 4];
        for (place, digit) in digits.iter_mut().enumerate() {
            *digit = Bits([W::splat(((8 - least) as u64 >> place & 1).wrapping_neg()); N]);
        }
        for _ in 0..self.loops {
            count_in(&mut digits, set);
        }
        self.grid.union::<W, false>(inline!(|track| {
            let Both(falling, rising) = track.step_here(Both::same(set));
            count_in(&mut digits, falling);
            count_in(&mut digits, rising);
            Bits::none()
        }));
        digits[3]
    }

    #[inline(always)]
    fn reach<W: Lanes>(&self, from: Bits<N, W>, through: Bits<N, W>) -> Bits<N, W> {
        self.grid.union::<W, false>(inline!(|track| match track.axis.direction {
            Some(_) => track.step(track.fill(Both::same(from), Both::same(through))).either(),
            None => Bits::none(),
        }))
    }

    #[inline(always)]
    fn group<W: Lanes>(&self, within: Bits<N, W>, seeds: Bits<N, W>) -> Bits<N, W> {
        W::call(inline!(|| {
            let (mut found, mut before) = (within & seeds, Bits::none());
            while (found ^ before).any() {
                before = found;
                // Each axis goes on from what the last has found, which saves rounds.
                self.grid.union::<W, false>(inline!(|track| {
                    found |= track.step_here(Both::same(found)).either() & within;
                    Bits::none()
                }));
            }
            found
        }))
    }

    /// How many groups there are, and the size of the largest.
    #[inline(always)]
    fn groups<W: Lanes>(&self, mut rest: Bits<N, W>) -> [W; 2] {
        let (mut groups, mut largest) = (W::splat(0), W::splat(0));
        while rest.any() {
            let group = self.group(rest, rest.lowest());
            groups = groups.sub(!group.where_empty());
            (largest, rest) = (larger(largest, group.count()), rest ^ group);
        }
        [groups, largest]
    }
}

/// Adds one to the count of each of these squares. The last digit keeps what has reached it.
#[inline(always)]
fn count_in<const N: usize, W: Lanes>(digits: &mut [Bits<N, W>; 4], mut carry: Bits<N, W>) {
    for digit in &mut digits[..3] {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
    digits[3] |= carry;
}
