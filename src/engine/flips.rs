//! Which discs a placed disc changes.

use super::geometry::{Ray, Rays};
use super::logic::NEUTRAL;
use super::{Bits, Effect, Logic, Node, Seat};

/// A position as one seat's lines see it.
pub(super) struct View<'a, const N: usize> {
    pub(super) node: &'a Node<N>,
    pub(super) own: Bits<N>,
    /// Every disc that is not the seat's own.
    pub(super) others: Bits<N>,
    /// The squares that lines jump over.
    pub(super) skipped: Bits<N>,
}

impl<const N: usize> Logic<N> {
    #[inline(always)]
    pub(super) fn view<'a>(&self, node: &'a Node<N>, seat: Seat) -> View<'a, N> {
        View {
            node,
            own: node.of(seat),
            others: node.occupied() ^ node.of(seat),
            skipped: if self.across_unplayable { node.unplayable } else { Bits::EMPTY },
        }
    }

    /// Flips for `seat`'s new disc on `bit`: one wave, or as many as a chain sets off.
    #[inline(always)]
    pub(super) fn flip_from(&self, node: &mut Node<N>, seat: Seat, bit: usize) {
        let mut fixed = self.locked;
        let mut changing = self.runs_from(&self.view(node, seat), bit) & !fixed;
        while changing.any() {
            let gained = self.change(node, seat, changing);
            if !self.chain {
                return;
            }
            fixed |= changing;
            let view = self.view(node, seat);
            let runs = gained.iter().map(|bit| self.runs_from(&view, bit));
            changing = runs.fold(Bits::EMPTY, |all, run| all | run) & !fixed;
        }
    }

    /// Applies the effect to `changing`, and returns those that became the seat's.
    #[inline(always)]
    fn change(&self, node: &mut Node<N>, seat: Seat, changing: Bits<N>) -> Bits<N> {
        let gained = match self.effect {
            Effect::Capture => changing,
            Effect::Fade => changing & node.neutral(),
        };
        for discs in &mut node.discs {
            *discs &= !changing;
        }
        node.discs[seat.index()] |= gained;
        node.discs[NEUTRAL] |= changing ^ gained;
        gained
    }

    #[inline(always)]
    fn runs_from(&self, view: &View<'_, N>, bit: usize) -> Bits<N> {
        let mut runs = Bits::EMPTY;
        for &ray in self.rays.leaving(bit) {
            if let Some(run) = self.run(view, &self.rays, ray) {
                runs |= run;
            }
        }
        runs
    }

    /// The run along a ray, if there is one that counts.
    #[inline(always)]
    pub(super) fn run(&self, view: &View<'_, N>, rays: &Rays, ray: Ray) -> Option<Bits<N>> {
        let mut run = Bits::EMPTY;
        let mut len: usize = 0;
        let mut is_closed = ray.is_ring && self.ring_closes;
        for bit in rays.walk(ray).iter().map(|&bit| usize::from(bit)) {
            if view.others.contains(bit) {
                run.insert(bit);
                len += 1;
            } else if !view.skipped.contains(bit) {
                is_closed = view.own.contains(bit);
                break;
            }
        }
        let is_alike = || view.node.discs.iter().any(|&colour| run & colour == run);
        let counts = is_closed & (self.min_run <= len) & (len <= self.max_run);
        (counts && (self.mixed_runs || is_alike())).then_some(run)
    }
}
