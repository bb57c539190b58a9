//! Which runs count, and from which squares they leave.

use super::fill::{Fan, either, pair};
use super::geometry::Grid;
use super::node::NEUTRAL;
use super::seat_logic::SeatLogic;
use super::{Bits, FlipBy, Lanes, Node};

/// One seat's runs on one grid, by the way from the disc that closes them to the square they leave.
#[derive(Clone)]
pub(super) struct GridRuns<const N: usize, W> {
    /// At least the squares of the runs that count, and never one that closes them. For contacts,
    /// the first holds the squares that lines jump over.
    squares: Fan<N, W>,
    /// The squares that they leave. Left unset where one fill finds the runs.
    ends: Fan<N, W>,
}

impl<const N: usize, W: Lanes> GridRuns<N, W> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        GridRuns { squares: [Bits::none(); 8], ends: [Bits::none(); 8] }
    }
}

/// A position as one seat's lines see it.
#[derive(Clone, Copy)]
pub(super) struct View<'a, const N: usize, W> {
    pub(super) node: &'a Node<N, W>,
    pub(super) own: Bits<N, W>,
    /// Every disc that is not the seat's own.
    pub(super) victims: Bits<N, W>,
    /// The discs that flip are on the board already, as they are in a chain's later waves.
    pub(super) seeds_are_own: bool,
}

impl<const N: usize> SeatLogic<N> {
    #[inline(always)]
    fn one_fill_finds<const PLAIN: bool>(&self, grid: &Grid<N>) -> bool {
        PLAIN || self.every_run_counts && grid.seams.is_empty()
    }

    /// The squares, empty or not, from which a run that counts leaves along `grid`. They and
    /// `view` are in the grid's own layout.
    #[inline(always)]
    pub(super) fn find_runs<W: Lanes, const PLAIN: bool>(
        &self,
        grid: &Grid<N>,
        view: View<'_, N, W>,
        mut keep: Option<&mut GridRuns<N, W>>,
    ) -> Bits<N, W> {
        let View { own, victims, .. } = view;
        if !PLAIN && self.by == FlipBy::Contact {
            return W::call(inline!(|| self.find_contacts(grid, view, keep)));
        }
        if !self.one_fill_finds::<PLAIN>(grid) {
            return W::call(inline!(|| self.sift_runs(grid, view, keep)));
        }
        let mut ends = Bits::none();
        grid.each_track::<W, PLAIN>(inline!(|track| {
            let through = [victims & track.inner(); 2];
            let rows = track.inner_rows([own; 2], through);
            ends |= either(track.shifted(rows, 1));
            if let Some(GridRuns { squares, .. }) = &mut keep {
                [squares[track.way % 8], squares[(track.way + 1) % 8]] = rows;
            }
        }));
        ends
    }

    /// [`Self::find_runs`] in a function of its own, for a `view` of the board.
    #[inline(always)]
    pub(super) fn find_runs_apart<W: Lanes>(
        &self,
        grid: &Grid<N>,
        view: View<'_, N, W>,
        keep: Option<&mut GridRuns<N, W>>,
    ) -> Bits<N, W> {
        W::call(inline!(|| {
            let (own, victims) = (
                grid.shuffled::<W, false>(0, view.own),
                grid.shuffled::<W, false>(0, view.victims),
            );
            self.find_runs::<W, false>(grid, View { own, victims, ..view }, keep)
        }))
    }

    /// [`Self::find_runs`] where keys narrow the runs that count, or lines cross seams.
    #[inline(always)]
    fn sift_runs<W: Lanes>(
        &self,
        grid: &Grid<N>,
        view: View<'_, N, W>,
        keep: Option<&mut GridRuns<N, W>>,
    ) -> Bits<N, W> {
        let skipped = self.skipped(grid, view.node);
        let squares = [view.victims | skipped; 8];
        let closers = self.closers(grid, view, &squares);
        let mut ends = self.past_runs(grid, view, closers, skipped);
        if self.locked.any() {
            let locked = view.victims & grid.shuffled::<W, false>(0, self.locked.splat());
            let (mut rows, mut past) = (closers, closers);
            grid.fill(&mut rows, &[locked | skipped; 8]);
            grid.step(&rows, &mut past);
            grid.update(&mut ends, inline!(|way, ends| ends & !past[way]));
        }
        if let Some(keep) = keep {
            (keep.squares, keep.ends) = (squares, ends);
        }
        grid.union(&ends)
    }

    /// [`Self::find_runs`] where a run is the first disc of a line, and nothing closes it.
    #[inline(always)]
    fn find_contacts<W: Lanes>(
        &self,
        grid: &Grid<N>,
        view: View<'_, N, W>,
        keep: Option<&mut GridRuns<N, W>>,
    ) -> Bits<N, W> {
        let (skipped, mut free) = (self.skipped(grid, view.node), view.victims);
        if self.locked.any() {
            free &= !grid.shuffled::<W, false>(0, self.locked.splat());
        }
        let (mut firsts, mut ends) = ([free; 8], [free; 8]);
        self.drop_idle_ways(grid, &mut firsts);
        self.advance(grid, &firsts, skipped, &mut ends);
        if let Some(keep) = keep {
            (keep.squares[0], keep.ends) = (skipped, ends);
        }
        grid.union(&ends)
    }

    #[inline(always)]
    fn drop_idle_ways<W: Lanes>(&self, grid: &Grid<N>, fan: &mut Fan<N, W>) {
        if self.idle_ways != 0 && grid.layout.is_none() {
            let is_used = |way: usize| (self.idle_ways >> way & 1).wrapping_sub(1);
            grid.update(fan, inline!(|way, set| set.only(W::splat(is_used(way)))));
        }
    }

    /// The squares that lines jump over.
    #[inline(always)]
    fn skipped<W: Lanes>(&self, grid: &Grid<N>, node: &Node<N, W>) -> Bits<N, W> {
        if self.across_unplayable {
            grid.shuffled::<W, false>(0, node.unplayable)
        } else {
            Bits::none()
        }
    }

    /// For each way, the squares that close a run which leaves against it.
    #[inline(always)]
    fn closers<W: Lanes>(
        &self,
        grid: &Grid<N>,
        view: View<'_, N, W>,
        through: &Fan<N, W>,
    ) -> Fan<N, W> {
        let mut closers = [view.own; 8];
        if (self.ring_closes || view.seeds_are_own) && !grid.seams.is_empty() {
            // A line that comes back to its own square is closed by that, or by nothing.
            let (alone, closes) =
                (grid.alone_on_ring(through), W::splat(u64::from(!self.ring_closes)).where_zero());
            grid.update(
                &mut closers,
                inline!(|way, own| own & !alone[way] | alone[way].only(closes)),
            );
        }
        self.drop_idle_ways(grid, &mut closers);
        closers
    }

    /// Walks from all closers at once, over runs of a length and colour that count, to the squares
    /// past them.
    #[inline(always)]
    fn past_runs<W: Lanes>(
        &self,
        grid: &Grid<N>,
        view: View<'_, N, W>,
        mut heads: Fan<N, W>,
        skipped: Bits<N, W>,
    ) -> Fan<N, W> {
        let (mut follows, mut ends) = (self.followers(grid, view, skipped), [Bits::none(); 8]);
        let mut past = ends;
        for length in 0..=self.max_run.unwrap_or(self.min_run - 1) {
            self.advance(grid, &heads, skipped, &mut past);
            if length >= self.min_run {
                grid.update(&mut ends, inline!(|way, ends| ends | past[way]));
            }
            let first = W::splat(length as u64).where_zero();
            grid.update(
                &mut heads,
                inline!(|way, _| past[way] & (follows[way] | view.victims.only(first))),
            );
            if length > 2 && grid.union(&heads).is_empty() {
                break;
            }
        }
        if self.max_run.is_none() {
            if self.across_unplayable {
                grid.update(&mut follows, inline!(|_, follows| follows | skipped));
            }
            grid.fill(&mut heads, &follows);
            grid.step(&heads, &mut ends);
        }
        ends
    }

    /// For each way, the victims that can go on a run which has begun.
    #[inline(always)]
    fn followers<W: Lanes>(
        &self,
        grid: &Grid<N>,
        view: View<'_, N, W>,
        skipped: Bits<N, W>,
    ) -> Fan<N, W> {
        let mut follows = [view.victims; 8];
        // Two bits tell apart the four colours that are not the seat's.
        for bit in 0..if self.mixed_runs { 0 } else { 2 } {
            let other =
                |turns: usize| &view.node.discs[(self.seat.index() + turns) % (NEUTRAL + 1)];
            let (colour, mut before) =
                (grid.shuffled::<W, false>(0, *other(1 + bit) | *other(3)), follows);
            self.advance(grid, &[colour; 8], skipped, &mut before);
            grid.update(&mut follows, inline!(|way, follows| follows & !(colour ^ before[way])));
        }
        follows
    }

    /// Writes to `next` each set one step on, and on again from any square that lines jump over.
    #[inline(always)]
    fn advance<W: Lanes>(
        &self,
        grid: &Grid<N>,
        sets: &Fan<N, W>,
        skipped: Bits<N, W>,
        next: &mut Fan<N, W>,
    ) {
        if !self.across_unplayable {
            return grid.step(sets, next);
        }
        let mut rows = *sets;
        grid.fill(&mut rows, &[skipped; 8]);
        grid.step(&rows, next);
        grid.update(next, inline!(|_, next| next & !skipped));
    }

    /// The victims of the runs that leave any of `seeds`, among squares that hold no other victim.
    #[inline(always)]
    pub(super) fn runs_from<W: Lanes, const PLAIN: bool>(
        &self,
        grid: &Grid<N>,
        seeds: Bits<N, W>,
        runs: &GridRuns<N, W>,
    ) -> Bits<N, W> {
        if !self.one_fill_finds::<PLAIN>(grid) {
            let mut rows = [Bits::none(); 8];
            grid.update(&mut rows, inline!(|way, _| seeds & runs.ends[way ^ 1]));
            if self.by == FlipBy::Contact {
                return W::call(inline!(|| {
                    let mut firsts = rows;
                    self.advance(grid, &rows, runs.squares[0], &mut firsts);
                    grid.union(&firsts)
                }));
            }
            grid.fill(&mut rows, &runs.squares);
            return grid.union(&rows);
        }
        let mut squares = Bits::none();
        grid.each_track::<W, PLAIN>(inline!(|track| {
            let [falling, rising] = pair(&runs.squares, track.way);
            squares |= if PLAIN {
                track.rays(seeds, [rising, falling])
            } else {
                either(track.inner_rows([seeds; 2], [rising, falling]))
            };
        }));
        squares
    }
}
