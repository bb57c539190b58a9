//! Plain moves and flips for as many boards as a vector has lanes.
//!
//! Everything here is inlined into a caller that [`Isa::enter`](super::Isa::enter) compiled for the
//! processor. Closures would lose that, so these are plain loops.

use std::ops::{BitAnd, BitOr, BitXor};

use super::plain::{WORD_STRIDE, axis_shifts};
use super::{Lanes, Plain};

/// A set of squares of `W` words for each lane.
#[derive(Clone, Copy)]
pub(in crate::search) struct Boards<L, const W: usize>(pub(in crate::search) [L; W]);

macro_rules! wordwise {
    ($operator:ident, $method:ident, $lanewise:ident) => {
        impl<L: Lanes, const W: usize> $operator for Boards<L, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for at in 0..W {
                    self.0[at] = self.0[at].$lanewise(other.0[at]);
                }
                self
            }
        }
    };
}

wordwise!(BitAnd, bitand, and);
wordwise!(BitOr, bitor, or);
wordwise!(BitXor, bitxor, xor);

impl<L: Lanes, const W: usize> Boards<L, W> {
    #[inline(always)]
    pub(in crate::search) fn splat(words: &[u64]) -> Self {
        let mut boards = Boards([L::splat(0); W]);
        for (lanes, &word) in boards.0.iter_mut().zip(words) {
            *lanes = L::splat(word);
        }
        boards
    }

    /// The boards from number `first` on, out of storage that keeps each word in a row of its own.
    #[inline(always)]
    pub(in crate::search) fn load<const B: usize>(rows: &[[u64; B]; W], first: usize) -> Self {
        let mut boards = Self::splat(&[]);
        for (lanes, row) in boards.0.iter_mut().zip(rows) {
            *lanes = L::load(&row[first..]);
        }
        boards
    }

    #[inline(always)]
    pub(in crate::search) fn store<const B: usize>(self, rows: &mut [[u64; B]; W], first: usize) {
        for (lanes, row) in self.0.iter().zip(rows) {
            lanes.store(&mut row[first..]);
        }
    }

    /// Not zero in the lanes whose set has a member.
    #[inline(always)]
    pub(in crate::search) fn merged(self) -> L {
        let mut all = self.0[0];
        for at in 1..W {
            all = all.or(self.0[at]);
        }
        all
    }

    #[inline(always)]
    pub(in crate::search) fn count(self) -> L {
        let mut count = self.0[0].count_ones();
        for at in 1..W {
            count = count.add(self.0[at].count_ones());
        }
        count
    }

    /// Each set's lowest member.
    #[inline(always)]
    pub(in crate::search) fn lowest(mut self) -> Self {
        let mut none_below = L::splat(u64::MAX);
        for lanes in &mut self.0 {
            let word = *lanes;
            *lanes = word.and(L::splat(0).sub(word)).and(none_below);
            none_below = none_below.and(word.where_zero());
        }
        self
    }

    #[inline(always)]
    fn shifted<const UP: bool>(self, bits: u32) -> Self {
        let mut moved = self;
        for at in 0..W {
            let word = self.0[at];
            moved.0[at] = match (UP, at > 0, at + 1 < W) {
                (true, true, _) => word.up(bits).or(self.0[at - 1].down(64 - bits)),
                (true, false, _) => word.up(bits),
                (false, _, true) => word.down(bits).or(self.0[at + 1].up(64 - bits)),
                (false, _, false) => word.down(bits),
            };
        }
        moved
    }
}

/// The rival's discs that lie in a row from one of the mover's: for each axis, those above the
/// mover's disc and those below it. A disc placed at the far end of such a row flips it.
#[derive(Clone, Copy)]
pub(in crate::search) struct Runs<L, const W: usize>([[Boards<L, W>; 2]; 4]);

/// [`Plain`] rules, spread across lanes.
#[derive(Clone, Copy)]
pub(in crate::search) struct Batch<L, const W: usize> {
    inner: [Boards<L, W>; 4],
    shifts: [u32; 4],
    /// How many steps of two squares a fill takes after its first two squares.
    strides: usize,
}

impl<L: Lanes, const W: usize> Batch<L, W> {
    #[inline(always)]
    pub(in crate::search) fn new(plain: &Plain) -> Self {
        let mut inner = [Boards::splat(&[]); 4];
        for (boards, squares) in inner.iter_mut().zip(&plain.inner) {
            *boards = Boards::splat(&squares.0);
        }
        // Constants for one word let the compiler unroll every fill.
        let (stride, longest_run) =
            if W == 1 { (WORD_STRIDE, WORD_STRIDE - 2) } else { (plain.stride, plain.longest_run) };
        Batch { inner, shifts: axis_shifts(stride), strides: longest_run.saturating_sub(1) / 2 }
    }

    /// The squares of `through` that lie in an unbroken row next to one of `from`.
    #[inline(always)]
    fn fill<const UP: bool>(
        &self,
        from: Boards<L, W>,
        through: Boards<L, W>,
        axis: usize,
    ) -> Boards<L, W> {
        let shift = self.shifts[axis];
        let mut filled = from.shifted::<UP>(shift) & through;
        if UP && W == 1 && axis == 0 {
            // Along a row, a carry does the whole fill.
            filled.0[0] = through.0[0].without(through.0[0].add(filled.0[0]));
            return filled;
        }
        filled = filled | filled.shifted::<UP>(shift) & through;
        let pairs = through & through.shifted::<UP>(shift);
        for _ in 0..self.strides {
            filled = filled | filled.shifted::<UP>(2 * shift) & pairs;
        }
        filled
    }

    #[inline(always)]
    fn runs_along(&self, own: Boards<L, W>, rival: Boards<L, W>, axis: usize) -> [Boards<L, W>; 2] {
        let through = rival & self.inner[axis];
        [self.fill::<true>(own, through, axis), self.fill::<false>(own, through, axis)]
    }

    #[inline(always)]
    pub(in crate::search) fn runs(&self, own: Boards<L, W>, rival: Boards<L, W>) -> Runs<L, W> {
        Runs([
            self.runs_along(own, rival, 0),
            self.runs_along(own, rival, 1),
            self.runs_along(own, rival, 2),
            self.runs_along(own, rival, 3),
        ])
    }

    #[inline(always)]
    fn ends_along(&self, runs: &Runs<L, W>, axis: usize) -> Boards<L, W> {
        let [above, below] = runs.0[axis];
        above.shifted::<true>(self.shifts[axis]) | below.shifted::<false>(self.shifts[axis])
    }

    /// The legal moves.
    #[inline(always)]
    pub(in crate::search) fn moves(&self, runs: &Runs<L, W>, empty: Boards<L, W>) -> Boards<L, W> {
        let ends = self.ends_along(runs, 0) | self.ends_along(runs, 1);
        (ends | self.ends_along(runs, 2) | self.ends_along(runs, 3)) & empty
    }

    #[inline(always)]
    fn flips_along(&self, runs: &Runs<L, W>, placed: Boards<L, W>, axis: usize) -> Boards<L, W> {
        let [above, below] = runs.0[axis];
        if W == 1
            && let Some(flips) =
                L::rows_from(placed.0[0], above.0[0], below.0[0], self.shifts[axis])
        {
            return Boards([flips; W]);
        }
        self.fill::<false>(placed, above, axis) | self.fill::<true>(placed, below, axis)
    }

    /// What a disc on `placed` flips. A lane with no square passes.
    #[inline(always)]
    pub(in crate::search) fn flips(&self, runs: &Runs<L, W>, placed: Boards<L, W>) -> Boards<L, W> {
        let flips = self.flips_along(runs, placed, 0) | self.flips_along(runs, placed, 1);
        flips | self.flips_along(runs, placed, 2) | self.flips_along(runs, placed, 3)
    }
}
