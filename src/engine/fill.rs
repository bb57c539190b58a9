//! Steps and fills along the axes of a [`Grid`], both ways at once.
//!
//! In one word the board is 8x8, so every shift is a constant and the axes are unrolled.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::geometry::{Axis, Grid, axis_shifts};
use super::{Bits, Lanes, WORD_STRIDE};

/// A fill of more strides than this stops once it grows no further.
const MOST_BLIND_STRIDES: usize = 3;

/// A set for each way along an axis: for falling bit numbers, and for rising ones.
#[derive(Clone, Copy)]
pub(super) struct Both<const N: usize, W>(pub(super) Bits<N, W>, pub(super) Bits<N, W>);

impl<const N: usize, W: Lanes> Both<N, W> {
    #[inline(always)]
    pub(super) fn same(set: Bits<N, W>) -> Self {
        Both(set, set)
    }

    #[inline(always)]
    pub(super) fn either(self) -> Bits<N, W> {
        self.0 | self.1
    }

    #[inline(always)]
    pub(super) fn swapped(self) -> Self {
        Both(self.1, self.0)
    }
}

macro_rules! each_way {
    ($($operator:ident::$method:ident($($other:ident)?)),*) => {$(
        impl<const N: usize, W: Lanes> $operator for Both<N, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Both(self.0.$method($($other.0)?), self.1.$method($($other.1)?))
            }
        }
    )*};
}

each_way!(BitAnd::bitand(other), BitOr::bitor(other), BitXor::bitxor(other), Not::not());

/// What a walk needs of one axis.
#[derive(Clone, Copy)]
pub(super) struct Track<'a, const N: usize, W> {
    pub(super) axis: &'a Axis<N>,
    /// Its place in its grid.
    pub(super) index: usize,
    shift: u64,
    strides: usize,
    onto: Both<N, W>,
}

impl<const N: usize, W: Lanes> Track<'_, N, W> {
    /// Runs `work` in a function of its own, which keeps the code small, unless it fits the registers.
    #[inline(always)]
    fn apart(work: impl FnOnce() -> Both<N, W>) -> Both<N, W> {
        if const { N == 1 && W::COUNT > 1 } { work() } else { W::call(work) }
    }

    /// Each set one step on.
    #[inline(always)]
    pub(super) fn step(&self, sets: Both<N, W>) -> Both<N, W> {
        Self::apart(inline!(|| self.step_here(sets)))
    }

    /// [`Self::step`], always inlined.
    #[inline(always)]
    pub(super) fn step_here(&self, sets: Both<N, W>) -> Both<N, W> {
        let next = self.flat_step(sets);
        if self.axis.seams.is_some() { next | self.across_seams(sets) } else { next }
    }

    /// [`Self::step`] but for the seams.
    #[inline(always)]
    pub(super) fn flat_step(&self, sets: Both<N, W>) -> Both<N, W> {
        self.shifted(sets, 1) & self.onto
    }

    /// So many steps with no mask, for squares that are not so near a line's end.
    #[inline(always)]
    pub(super) fn shifted(&self, sets: Both<N, W>, steps: u64) -> Both<N, W> {
        Both(
            sets.0.shifted::<false>(steps * self.shift),
            sets.1.shifted::<true>(steps * self.shift),
        )
    }

    #[inline(always)]
    fn across_seams(&self, sets: Both<N, W>) -> Both<N, W> {
        if const { N > 1 }
            && let Some([falling, rising]) = &self.axis.seams
        {
            return Both(falling.of(sets.0), rising.of(sets.1));
        }
        let [falling, rising] = &self.axis.word_seams;
        macro_rules! hop {
            ($at:literal) => {
                Both(Bits([falling[$at].of(&sets.0); N]), Bits([rising[$at].of(&sets.1); N]))
            };
        }
        if self.index.is_multiple_of(2) { hop!(0) } else { hop!(0) | hop!(1) | hop!(2) }
    }

    /// Each set with the squares of `through` that lie in an unbroken row after one of its own. A row
    /// that goes on to the end of its line may lack the last square.
    #[inline(always)]
    pub(super) fn fill(&self, mut rows: Both<N, W>, through: Both<N, W>) -> Both<N, W> {
        Self::apart(inline!(|| loop {
            rows = rows | self.inner_rows(rows, through & self.onto, false);
            if self.axis.seams.is_none() {
                return rows;
            }
            let crossed = self.across_seams(rows) & through & !rows;
            if crossed.either().is_empty() {
                return rows;
            }
            rows = rows | crossed;
        }))
    }

    /// The squares between two others of their line, where there are no seams.
    #[inline(always)]
    pub(super) fn inner(&self) -> Bits<N, W> {
        self.onto.0 & self.onto.1
    }

    /// The squares of `through`, which holds no line's first, that lie in an unbroken row after one
    /// of `from`. `is_outside` promises that no square of `from` is in `through`.
    #[inline(always)]
    pub(super) fn inner_rows(
        &self,
        from: Both<N, W>,
        through: Both<N, W>,
        is_outside: bool,
    ) -> Both<N, W> {
        let (heads, pairs) = (self.shifted(from, 1) & through, self.shifted(through, 1) & through);
        let mut rows = heads | self.shifted(heads, 1) & through;
        rows = rows | self.shifted(rows, 2) & pairs;
        // Narrow sets take two strides without a branch, which is all that 8x8 needs.
        if const { N <= 2 } {
            rows = rows | self.shifted(rows, 2) & pairs;
        }
        for _ in 1 + usize::from(N <= 2)..self.strides {
            let further = self.shifted(rows, 2) & pairs;
            if self.strides > MOST_BLIND_STRIDES && (further & !rows).either().is_empty() {
                break;
            }
            rows = rows | further;
        }
        if const { N == 1 } && self.index == 0 && is_outside {
            // Along a row of the board, a carry does the whole rising fill.
            rows.1 = through.1 & !Bits([through.1.0[0].add(heads.1.0[0]); N]);
        }
        rows
    }

    /// [`Self::inner_rows`] on a plain board, from one square at most.
    #[inline(always)]
    pub(super) fn rays(&self, from: Bits<N, W>, through: Both<N, W>) -> Bits<N, W> {
        if const { N == 1 }
            && let Some(falling) = W::ray(false, from.0[0], through.0.0[0], self.shift)
            && let Some(rising) = W::ray(true, from.0[0], through.1.0[0], self.shift)
        {
            return Bits([falling | rising; N]);
        }
        self.inner_rows(Both::same(from), through, true).either()
    }

    /// The squares that are all that a ring has besides `through`.
    #[inline(always)]
    pub(super) fn alone_on_ring(&self, through: Both<N, W>) -> Bits<N, W> {
        let starts = Both(self.axis.ring_starts[0].splat(), self.axis.ring_starts[1].splat());
        // The first gap one way round is also the first the other way round.
        let gaps = (starts | self.step(self.fill(starts & through, through))) & !through;
        gaps.0 & gaps.1
    }
}

impl<const N: usize> Grid<N> {
    /// All that `find` gives for the axes. `PLAIN` rules have four, with one mask each.
    #[inline(always)]
    pub(super) fn union<W: Lanes, const PLAIN: bool>(
        &self,
        mut find: impl FnMut(Track<'_, N, W>) -> Bits<N, W>,
    ) -> Bits<N, W> {
        macro_rules! find {
            ($axis:expr, $index:expr) => {{
                let onto = Both($axis.onto[0].splat(), $axis.onto[usize::from(!PLAIN)].splat());
                let shift = if N == 1 { axis_shifts(WORD_STRIDE)[$index] } else { $axis.shift };
                // Only extra lines, which lie along the first axis, are longer than the board's.
                let most = if N > 1 || $index == 0 { usize::MAX } else { 3 };
                let strides = if PLAIN && N == 1 { 2 } else { $axis.strides.min(most) };
                find(Track { axis: &$axis, index: $index, shift, strides, onto })
            }};
        }
        let mut found = Bits::none();
        if const { N > 1 && !PLAIN } {
            for index in 0..self.axes.len() {
                found |= find!(self.axes[index], index % 4);
            }
        } else {
            let axes = if PLAIN { &self.axes[..4] } else { &self.axes[..] };
            found = find!(axes[0], 0);
            if let [_, second, third, fourth] = axes {
                found |= find!(*second, 1) | find!(*third, 2) | find!(*fourth, 3);
            }
        }
        found
    }

    /// The squares one step from any of `set`, by any way.
    #[inline(always)]
    pub(super) fn around<W: Lanes>(&self, set: Bits<N, W>) -> Bits<N, W> {
        self.union::<W, false>(inline!(|track| track.step_here(Both::same(set)).either()))
    }

    /// A set of the board in this grid's own layout (`side` 0), or the other way round (1).
    #[inline(always)]
    pub(super) fn shuffled<W: Lanes, const PLAIN: bool>(
        &self,
        side: usize,
        set: Bits<N, W>,
    ) -> Bits<N, W> {
        match &self.layout {
            Some(layout) if !PLAIN => layout[side].of(set),
            _ => set,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{BoardRules, Dice, Frame, Wrap};

    /// One word crosses seams by `word_seams`, and two by `seams`.
    fn past_rows<const N: usize>(
        board: &BoardRules,
        [from, through]: [Bits<1>; 2],
    ) -> Vec<Bits<1>> {
        let (grid, mut found) = (Grid::<N>::of_board(board, true, |_| true), Vec::new());
        grid.union::<u64, false>(|track| {
            let rows = track.fill(Both::same(from.resized()), Both::same(through.resized()));
            let Both(falling, rising) = track.step(rows);
            found.extend([falling.resized(), rising.resized()]);
            Bits::EMPTY
        });
        found
    }

    #[test]
    fn one_word_crosses_seams_as_two_do_on_every_wrapped_board() {
        let (plain, mut dice) = (crate::variant::load("othello", &[]).unwrap(), Dice::new(0));
        for wrap in [Wrap::Horizontal, Wrap::Vertical, Wrap::Both] {
            for (width, height) in (0..64).map(|size| (1 + size % 8, 1 + size / 8)) {
                let board = BoardRules { width, height, wrap, ..plain.settings().board.clone() };
                let all: Bits<1> = Frame::of(&board).set(board.squares());
                for gaps in 0..8 {
                    let mut any = || all.nth::<u64>(dice.below(all.len()) as u32);
                    let through = (0..gaps).fold(all, |through, _| through & !any());
                    let sets = [any(), through];
                    assert_eq!(
                        past_rows::<1>(&board, sets),
                        past_rows::<2>(&board, sets),
                        "{board:?}"
                    );
                }
            }
        }
    }
}
