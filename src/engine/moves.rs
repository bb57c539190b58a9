//! Where a seat may place a disc.

use super::flips::View;
use super::geometry::Step;
use super::{Bits, Direction, Logic, Node, PlaceRule, Seat};

impl<const N: usize> Logic<N> {
    /// The squares where `seat` could place a disc if it were to move.
    pub(crate) fn placements(&self, node: &Node<N>, seat: Seat) -> Bits<N> {
        if self.is_out_of_discs(node, seat) {
            return Bits::EMPTY;
        }
        if self.open_zone(node).any() {
            return self.open_zone(node);
        }
        let adjacent = || self.neighbours(node.occupied()) & node.empty;
        match self.place_rule {
            PlaceRule::Anywhere => node.empty,
            PlaceRule::Adjacent => adjacent(),
            PlaceRule::MustFlip | PlaceRule::FlipElseAdjacent => {
                let flipping = self.flipping_squares(&self.view(node, seat));
                let must_flip = flipping.any() || self.place_rule == PlaceRule::MustFlip;
                if must_flip { flipping } else { adjacent() }
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_out_of_discs(&self, node: &Node<N>, seat: Seat) -> bool {
        self.supply.is_some_and(|supply| usize::from(node.placed[seat.index()]) >= supply)
    }

    /// The squares of the opening zone that are still to fill.
    #[inline(always)]
    pub(super) fn open_zone(&self, node: &Node<N>) -> Bits<N> {
        self.opening_zone & node.empty
    }

    /// The squares one step from any of `set`.
    pub(crate) fn neighbours(&self, set: Bits<N>) -> Bits<N> {
        self.neighbour_steps.iter().fold(Bits::EMPTY, |all, step| all | step.of(set))
    }

    /// The empty squares from which at least one disc would change.
    #[inline(always)]
    fn flipping_squares(&self, view: &View<'_, N>) -> Bits<N> {
        let mut found = if self.mixed_runs {
            self.ends_of_runs(view, view.others)
        } else {
            let colours = view.node.discs.iter().map(|&colour| colour & view.others);
            let ends =
                colours.filter(|colour| colour.any()).map(|colour| self.ends_of_runs(view, colour));
            ends.fold(Bits::EMPTY, |all, ends| all | ends)
        };
        for bit in (self.odd_origins & view.node.empty & !found).iter() {
            let rays = self.odd_rays.leaving(bit).iter();
            let mut runs = rays.filter_map(|&ray| self.run(view, &self.odd_rays, ray));
            if runs.any(|run| (run & !self.locked).any()) {
                found.insert(bit);
            }
        }
        found
    }

    /// Walks back from all of the seat's discs at once, over `victims`, to the empty squares.
    fn ends_of_runs(&self, view: &View<'_, N>, victims: Bits<N>) -> Bits<N> {
        let is_plain = self.min_run == 1 && (self.locked | view.skipped).is_empty();
        let ends = if is_plain {
            // Narrow sets advance in all directions together, which leaves the processor one
            // loop's end to guess, not eight. For wide ones the wasted steps cost more than that.
            let groups = self.back_steps.chunks(if N <= 2 { Direction::ALL.len() } else { 1 });
            groups
                .fold(Bits::EMPTY, |all, steps| all | self.past_any_runs(steps, view.own, victims))
        } else {
            let each =
                self.back_steps.iter().map(|step| self.past_counting_run(step, view, victims));
            each.fold(Bits::EMPTY, |all, ends| all | ends)
        };
        ends & view.node.empty
    }

    /// The short form of [`Self::past_counting_run`] for when every run counts and changes.
    #[inline(always)]
    fn past_any_runs(&self, steps: &[Step<N>], own: Bits<N>, victims: Bits<N>) -> Bits<N> {
        let mut heads = [Bits::EMPTY; Direction::ALL.len()];
        for (heads, step) in heads.iter_mut().zip(steps) {
            *heads = step.of(own) & victims;
        }
        let mut past = Bits::EMPTY;
        for _ in 0..self.max_run {
            let mut all_heads = Bits::EMPTY;
            for (heads, step) in heads.iter_mut().zip(steps) {
                let beyond = step.of(*heads);
                past |= beyond;
                *heads = beyond & victims;
                all_heads |= *heads;
            }
            if all_heads.is_empty() {
                break;
            }
        }
        past
    }

    /// The squares just past a run of a length that counts and with a disc that is not locked.
    fn past_counting_run(&self, step: &Step<N>, view: &View<'_, N>, victims: Bits<N>) -> Bits<N> {
        let advance = |set: Bits<N>| {
            let mut landed = step.of(set);
            while (landed & view.skipped).any() {
                landed = landed & !view.skipped | step.of(landed & view.skipped);
            }
            landed
        };
        let mut past = Bits::EMPTY;
        let mut heads = advance(view.own) & victims;
        // The heads of the runs that hold a disc which can change.
        let mut live = heads & !self.locked;
        let mut len: usize = 1;
        while heads.any() && len <= self.max_run {
            let beyond = advance(live);
            if len >= self.min_run {
                past |= beyond;
            }
            heads = victims & if live == heads { beyond } else { advance(heads) };
            live = heads & (beyond | !self.locked);
            len += 1;
        }
        past
    }
}
