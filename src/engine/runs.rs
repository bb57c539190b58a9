//! Which runs count, and from which squares they leave.
//!
//! Runs are walked backwards, from all the discs that could close one to the squares that they leave.

use std::hint::cold_path;

use super::fill::{Both, Track};
use super::geometry::Grid;
use super::node::NEUTRAL;
use super::seat_logic::SeatLogic;
use super::{Bits, FlipBy, Lanes, Node};

/// One seat's runs on one grid. By axis and way: the runs themselves where one fill finds them, and
/// else the squares that they leave. Then [`THROUGH`].
pub(super) type GridRuns<const N: usize, W> = [Both<N, W>; THROUGH + 1];

/// The place of what flips may cross: all victims, and the squares that lines jump over.
const THROUGH: usize = 4;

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

/// What only some rules ask of a position, in a grid's layout.
struct Particulars<const N: usize, W> {
    /// The squares that lines jump over.
    skipped: Both<N, W>,
    locked: Bits<N, W>,
    /// Two bits of each victim's colour, which tell all four apart.
    colours: [Bits<N, W>; 2],
}

impl<const N: usize> SeatLogic<N> {
    #[inline(always)]
    fn one_fill_finds<const PLAIN: bool>(&self, grid: &Grid<N>) -> bool {
        PLAIN || self.every_run_counts && !grid.has_seams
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
        if !PLAIN && !self.one_fill_finds::<PLAIN>(grid) {
            cold_path();
            return W::call(inline!(|| self.sift_runs(grid, view, keep))).copied();
        }
        grid.union::<W, PLAIN>(inline!(|track| {
            let rows = track.inner_rows(
                Both::same(view.own),
                Both::same(view.victims & track.inner()),
                true,
            );
            if let Some(runs) = &mut keep {
                runs[track.index] = rows;
            }
            track.shifted(rows, 1).either()
        }))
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
        mut keep: Option<&mut GridRuns<N, W>>,
    ) -> Bits<N, W> {
        let (particulars, is_contact) = (self.particulars(grid, view), self.by == FlipBy::Contact);
        if let Some(runs) = &mut keep {
            runs[THROUGH] = particulars.skipped | Both::same(view.victims);
        }
        grid.union::<W, false>(inline!(|track| {
            let ends = if is_contact {
                // A run is the first disc of a line, and nothing closes it.
                self.advance(
                    &track,
                    Both::same(view.victims & !particulars.locked),
                    particulars.skipped,
                )
            } else {
                self.past_runs(&track, view, &particulars)
            };
            let ends = self.against_its_ways(grid, &track, ends);
            if let Some(runs) = &mut keep {
                runs[track.index] = ends;
            }
            ends.either()
        }))
    }

    /// Those of `sets` that go against a way in which the seat flips.
    #[inline(always)]
    fn against_its_ways<W: Lanes>(
        &self,
        grid: &Grid<N>,
        track: &Track<'_, N, W>,
        sets: Both<N, W>,
    ) -> Both<N, W> {
        let (Some(walks), None) = (&self.walks, &grid.layout) else { return sets };
        let [falling, rising] = walks[track.index];
        Both(sets.0.only(W::splat(falling)), sets.1.only(W::splat(rising)))
    }

    /// The squares that lines jump over, in a grid's layout.
    #[inline(always)]
    fn skipped<W: Lanes>(&self, grid: &Grid<N>, node: &Node<N, W>) -> Both<N, W> {
        Both::same(if self.across_unplayable {
            grid.shuffled::<W, false>(0, node.unplayable)
        } else {
            Bits::none()
        })
    }

    /// The first square of each line that leaves any of `seeds`, which a contact flips.
    #[inline(always)]
    pub(super) fn touched<W: Lanes>(
        &self,
        grid: &Grid<N>,
        node: &Node<N, W>,
        seeds: Bits<N, W>,
    ) -> Bits<N, W> {
        let skipped = self.skipped(grid, node);
        grid.union::<W, false>(inline!(|track| {
            let from = self.against_its_ways(grid, &track, Both::same(seeds)).swapped();
            self.advance(&track, from, skipped).either()
        }))
    }

    #[inline(always)]
    fn particulars<W: Lanes>(
        &self,
        grid: &Grid<N>,
        View { node, victims, .. }: View<'_, N, W>,
    ) -> Particulars<N, W> {
        let none = Bits::none();
        let mut particulars =
            Particulars { skipped: self.skipped(grid, node), locked: none, colours: [none; 2] };
        if self.locks {
            particulars.locked = victims & grid.shuffled::<W, false>(0, self.locked(node));
        }
        for bit in 0..if self.mixed_runs { 0 } else { 2 } {
            let other = |turns: usize| &node.discs[(self.seat.index() + turns) % (NEUTRAL + 1)];
            particulars.colours[bit] = grid.shuffled::<W, false>(0, *other(1 + bit) | *other(3));
        }
        particulars
    }

    /// The squares past the sandwiches of a length and colour that count, and that change a disc.
    #[inline(always)]
    fn past_runs<W: Lanes>(
        &self,
        track: &Track<'_, N, W>,
        view: View<'_, N, W>,
        &Particulars { skipped, locked, colours }: &Particulars<N, W>,
    ) -> Both<N, W> {
        let (victims, mut closers) = (Both::same(view.victims), Both::same(view.own));
        if (self.ring_closes || view.seeds_are_own) && track.axis.seams.is_some() {
            // A line that comes back to its own square is closed by that, or by nothing.
            let alone = Both::same(track.alone_on_ring(victims | skipped));
            closers = if self.ring_closes { closers | alone } else { closers & !alone };
        }
        // The victims that can go on a run which has begun.
        let mut follows = victims;
        for bit in 0..if self.mixed_runs { 0 } else { 2 } {
            let colour = Both::same(colours[bit % 2]);
            follows = follows & !(colour ^ self.advance(track, colour, skipped));
        }
        let (mut heads, mut ends) =
            (self.advance(track, closers, skipped) & victims, Both::same(Bits::none()));
        for length in 1..self.max_run.map_or(self.min_run, |most| most.saturating_add(1)) {
            let past = self.advance(track, heads, skipped);
            (heads, ends) =
                (past & follows, if length < self.min_run { ends } else { ends | past });
            if length > 2 && heads.either().is_empty() {
                break;
            }
        }
        if self.max_run.is_none() {
            ends = track.step(track.fill(heads, follows | skipped));
        }
        if self.locks {
            ends = ends & !track.step(track.fill(closers, Both::same(locked) | skipped));
        }
        ends
    }

    /// Each set one step on, and on again from any square that lines jump over.
    #[inline(always)]
    fn advance<W: Lanes>(
        &self,
        track: &Track<'_, N, W>,
        mut sets: Both<N, W>,
        skipped: Both<N, W>,
    ) -> Both<N, W> {
        let mut landed = Both::same(Bits::none());
        loop {
            let next = track.step(sets);
            if !self.across_unplayable {
                return next;
            }
            (landed, sets) = (landed | next & !skipped, next & skipped);
            if sets.either().is_empty() {
                return landed;
            }
        }
    }

    /// The victims of the runs that leave any of `seeds`, among squares that hold no other victim.
    #[inline(always)]
    pub(super) fn runs_from<W: Lanes, const PLAIN: bool>(
        &self,
        grid: &Grid<N>,
        seeds: Bits<N, W>,
        runs: &GridRuns<N, W>,
    ) -> Bits<N, W> {
        if PLAIN || self.one_fill_finds::<PLAIN>(grid) {
            return grid.union::<W, PLAIN>(inline!(|track| {
                let rows = runs[track.index].swapped();
                if PLAIN {
                    track.rays(seeds, rows)
                } else {
                    track.inner_rows(Both::same(seeds), rows, true).either()
                }
            }));
        }
        grid.union::<W, false>(inline!(|track| {
            let (from, through) = (Both::same(seeds) & runs[track.index].swapped(), runs[THROUGH]);
            track.fill(from, through).either()
        }))
    }
}
