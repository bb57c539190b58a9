//! Steps and fills along all the ways of a [`Grid`] at once.
//!
//! In one word the board is 8x8, so every shift is a constant and the ways are unrolled.

use super::geometry::{Grid, axis_shifts};
use super::shuffle::Hop;
use super::{Bits, Lanes, WORD_STRIDE};

/// A set for each way of a grid.
pub(super) type Fan<const N: usize, W> = [Bits<N, W>; 8];

/// A fill of more strides than this stops once it grows no further.
const MOST_BLIND_STRIDES: usize = 3;

/// What a walk needs of one axis.
#[derive(Clone, Copy)]
pub(super) struct Track<const N: usize, W> {
    /// The falling way. The rising one is the next.
    pub(super) way: usize,
    shift: u64,
    strides: usize,
    onto: [Bits<N, W>; 2],
}

impl<const N: usize, W: Lanes> Track<N, W> {
    /// Each set one step on, but for the seams.
    #[inline(always)]
    pub(super) fn step(&self, [falling, rising]: [Bits<N, W>; 2]) -> [Bits<N, W>; 2] {
        let [falling, rising] = self.shifted([falling, rising], 1);
        [falling & self.onto[0], rising & self.onto[1]]
    }

    /// [`Self::step`] without its masks, for squares that are not at a line's end.
    #[inline(always)]
    pub(super) fn shifted(
        &self,
        [falling, rising]: [Bits<N, W>; 2],
        steps: u64,
    ) -> [Bits<N, W>; 2] {
        [falling.shifted::<false>(steps * self.shift), rising.shifted::<true>(steps * self.shift)]
    }

    /// The squares of `through` that lie in an unbroken row after one of `from`, but for the seams.
    /// A row that goes on to the end of its line may lack the last square.
    #[inline(always)]
    pub(super) fn rows(&self, from: [Bits<N, W>; 2], through: [Bits<N, W>; 2]) -> [Bits<N, W>; 2] {
        let through = [through[0] & self.onto[0], through[1] & self.onto[1]];
        self.extend(self.further(from, 1, through), through)
    }

    /// [`Self::rows`] on a plain board, from one square at most and through no line's end.
    #[inline(always)]
    pub(super) fn rays(&self, from: Bits<N, W>, through: [Bits<N, W>; 2]) -> Bits<N, W> {
        if N > 1 {
            return either(self.inner_rows([from; 2], through));
        }
        let falling = W::ray(false, from.0[0], through[0].0[0], self.shift);
        match (falling, W::ray(true, from.0[0], through[1].0[0], self.shift)) {
            (Some(falling), Some(rising)) => Bits([falling | rising; N]),
            _ => either(self.inner_rows([from; 2], through)),
        }
    }

    /// [`Self::rows`] through no line's end.
    #[inline(always)]
    pub(super) fn inner_rows(
        &self,
        from: [Bits<N, W>; 2],
        through: [Bits<N, W>; 2],
    ) -> [Bits<N, W>; 2] {
        let heads = self.further(from, 1, through);
        let [falling, rising] = self.extend(heads, through);
        // Along a row of the board, a carry does the whole rising fill.
        let carried = through[1] & !Bits([through[1].0[0].add(heads[1].0[0]); N]);
        [falling, if N == 1 && self.way == 0 { carried } else { rising }]
    }

    /// The squares between two others of their line.
    #[inline(always)]
    pub(super) fn inner(&self) -> Bits<N, W> {
        self.onto[0] & self.onto[1]
    }

    #[inline(always)]
    fn further(&self, sets: [Bits<N, W>; 2], steps: u64, onto: [Bits<N, W>; 2]) -> [Bits<N, W>; 2] {
        let [falling, rising] = self.shifted(sets, steps);
        [falling & onto[0], rising & onto[1]]
    }

    #[inline(always)]
    fn grown(&self, rows: [Bits<N, W>; 2], steps: u64, onto: [Bits<N, W>; 2]) -> [Bits<N, W>; 2] {
        let [falling, rising] = self.further(rows, steps, onto);
        [rows[0] | falling, rows[1] | rising]
    }

    #[inline(always)]
    fn extend(&self, heads: [Bits<N, W>; 2], through: [Bits<N, W>; 2]) -> [Bits<N, W>; 2] {
        let pairs = self.further(through, 1, through);
        let mut rows = self.grown(self.grown(heads, 1, through), 2, pairs);
        // Narrow sets take two strides without a branch, which is all that 8x8 needs.
        let taken = if N <= 2 { 2 } else { 1 };
        if N <= 2 {
            rows = self.grown(rows, 2, pairs);
        }
        for _ in taken..self.strides {
            let before = rows;
            rows = self.grown(before, 2, pairs);
            let news = (rows[0] ^ before[0]) | (rows[1] ^ before[1]);
            if self.strides > MOST_BLIND_STRIDES && news.is_empty() {
                break;
            }
        }
        rows
    }
}

#[inline(always)]
pub(super) fn either<const N: usize, W: Lanes>([falling, rising]: [Bits<N, W>; 2]) -> Bits<N, W> {
    falling | rising
}

/// Runs `work` in a function of its own, which keeps the code small, unless it fits the registers.
#[inline(always)]
fn apart<const N: usize, W: Lanes>(work: impl FnOnce()) {
    if const { N == 1 && W::COUNT > 1 } { work() } else { W::call(work) }
}

/// The two sets of a track's ways.
#[inline(always)]
pub(super) fn pair<const N: usize, W: Lanes>(fan: &Fan<N, W>, way: usize) -> [Bits<N, W>; 2] {
    [fan[way % 8], fan[(way + 1) % 8]]
}

impl<const N: usize> Grid<N> {
    /// Shows `visit` each axis. `PLAIN` rules have four, with one mask each.
    #[inline(always)]
    pub(super) fn each_track<W: Lanes, const PLAIN: bool>(
        &self,
        mut visit: impl FnMut(Track<N, W>),
    ) {
        macro_rules! track {
            ($axis:expr, $index:expr) => {{
                let onto = [$axis.onto[0].splat(), $axis.onto[usize::from(!PLAIN)].splat()];
                let shift = if N == 1 { axis_shifts(WORD_STRIDE)[$index] } else { $axis.shift };
                // Only extra lines, which lie along the first axis, are longer than the board's.
                let most = if N > 1 || $index == 0 { usize::MAX } else { 3 };
                visit(Track {
                    way: 2 * $index,
                    shift,
                    strides: if PLAIN && N == 1 { 2 } else { self.strides.min(most) },
                    onto,
                })
            }};
        }
        if N > 1 && !PLAIN {
            for (index, axis) in self.axes.iter().enumerate() {
                track!(axis, index);
            }
        } else if PLAIN {
            let axes = &self.axes[..4];
            track!(axes[0], 0);
            track!(axes[1], 1);
            track!(axes[2], 2);
            track!(axes[3], 3);
        } else if let Some(first) = self.axes.first() {
            track!(first, 0);
            if let [_, second, third, fourth] = &self.axes[..] {
                track!(second, 1);
                track!(third, 2);
                track!(fourth, 3);
            }
        }
    }

    /// Shows `visit` each of the grid's ways.
    #[inline(always)]
    pub(super) fn each_way(&self, mut visit: impl FnMut(usize)) {
        macro_rules! ways { ($($way:literal)*) => {{ $(visit($way);)* }}; }
        if N > 1 {
            for way in 0..2 * self.axes.len() {
                visit(way % 8);
            }
        } else if self.axes.len() == 4 {
            ways!(0 1 2 3 4 5 6 7)
        } else {
            ways!(0 1)
        }
    }

    /// Shows `visit` each seam's way, word and hop.
    #[inline(always)]
    fn each_seam(&self, mut visit: impl FnMut(usize, usize, &Hop)) {
        macro_rules! hops { ($($way:literal: $($at:literal)*;)*) => {{ $($(visit($way, 0, &self.word_seams[$way][$at]);)*)* }}; }
        if N > 1 {
            for seam in &self.seams {
                visit(seam.way % 8, seam.word.min(N - 1), &seam.hop);
            }
        } else if !self.seams.is_empty() {
            hops!(0: 0; 1: 0;);
            if self.axes.len() == 4 {
                hops!(2: 0 1 2; 3: 0 1 2; 4: 0; 5: 0; 6: 0 1 2; 7: 0 1 2;);
            }
        }
    }

    /// Sets each of the grid's ways in `fan` to what `of` gives for it.
    #[inline(always)]
    pub(super) fn update<W: Lanes>(
        &self,
        fan: &mut Fan<N, W>,
        of: impl Fn(usize, Bits<N, W>) -> Bits<N, W>,
    ) {
        self.each_way(inline!(|way| fan[way] = of(way, fan[way])));
    }

    #[inline(always)]
    pub(super) fn union<W: Lanes>(&self, fan: &Fan<N, W>) -> Bits<N, W> {
        let mut all = Bits::none();
        self.each_way(inline!(|way| all |= fan[way]));
        all
    }

    /// The squares one step from any of `set`, by any way.
    #[inline(always)]
    pub(super) fn around<W: Lanes>(&self, set: Bits<N, W>) -> Bits<N, W> {
        let mut around = Bits::none();
        self.each_seam(inline!(|_, word, hop| around.0[word] = around.0[word] | hop.of(&set)));
        self.each_track::<W, false>(inline!(|track| around |= either(track.step([set; 2]))));
        around
    }

    /// Writes to `next` each set one step on along its way.
    #[inline(always)]
    pub(super) fn step<W: Lanes>(&self, sets: &Fan<N, W>, next: &mut Fan<N, W>) {
        apart::<N, W>(inline!(|| {
            self.each_track::<W, false>(inline!(|track| {
                [next[track.way % 8], next[(track.way + 1) % 8]] = track.step(pair(sets, track.way))
            }));
            self.each_seam(inline!(
                |way, word, hop| next[way].0[word] = next[way].0[word] | hop.of(&sets[way])
            ));
        }));
    }

    /// Adds to each set the squares of `through` that lie in an unbroken row after one of its own.
    /// A row that goes on to the end of its line may lack the last square.
    #[inline(always)]
    pub(super) fn fill<W: Lanes>(&self, rows: &mut Fan<N, W>, through: &Fan<N, W>) {
        apart::<N, W>(inline!(|| loop {
            self.each_track::<W, false>(inline!(|track| {
                let from = pair(rows, track.way);
                let [falling, rising] = track.rows(from, pair(through, track.way));
                rows[track.way % 8] = from[0] | falling;
                rows[(track.way + 1) % 8] = from[1] | rising;
            }));
            let mut crossed = W::splat(0);
            self.each_seam(inline!(|way, word, hop| {
                let new = hop.of(&rows[way]) & through[way].0[word] & !rows[way].0[word];
                (rows[way].0[word], crossed) = (rows[way].0[word] | new, crossed | new);
            }));
            if !crossed.any() {
                return;
            }
        }));
    }

    /// For each way, the squares that are all that a ring has besides `through`.
    #[inline(always)]
    pub(super) fn alone_on_ring<W: Lanes>(&self, through: &Fan<N, W>) -> Fan<N, W> {
        let starts = &self.ring_starts;
        let (mut rows, mut gaps) = (*through, *through);
        self.update(&mut rows, inline!(|way, through| starts[way].splat() & through));
        self.fill(&mut rows, through);
        self.step(&rows, &mut gaps);
        // The first gap one way round is also the first the other way round.
        self.update(&mut gaps, inline!(|way, past| (past | starts[way].splat()) & !through[way]));
        self.update(&mut rows, inline!(|way, _| gaps[way] & gaps[way ^ 1]));
        rows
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
