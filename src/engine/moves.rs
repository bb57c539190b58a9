//! Where a seat may place a disc.

use super::flips::Runs;
use super::{Bits, Lanes, Logic, Node, PlaceRule, Seat};

impl<const N: usize, const PLAIN: bool> Logic<N, PLAIN> {
    /// The squares where `seat` could place a disc if it were to move.
    #[inline(always)]
    pub(crate) fn moves<W: Lanes>(
        &self,
        node: &Node<N, W>,
        seat: Seat,
        keep: Option<&mut Runs<N, W>>,
    ) -> Bits<N, W> {
        if PLAIN {
            return self.flipping_squares(node, seat, keep) & node.empty;
        }
        W::call(inline!(|| self.placements(node, seat, keep)))
    }

    #[inline(always)]
    fn placements<W: Lanes>(
        &self,
        node: &Node<N, W>,
        seat: Seat,
        keep: Option<&mut Runs<N, W>>,
    ) -> Bits<N, W> {
        let rules = self.of(seat);
        let prefers_flips =
            matches!(rules.place, PlaceRule::MustFlip | PlaceRule::FlipElseAdjacent);
        let mut squares = Bits::none();
        if prefers_flips || keep.is_some() {
            squares = self.flipping_squares(node, seat, keep) & node.empty;
        }
        squares = match rules.place {
            PlaceRule::MustFlip => squares,
            PlaceRule::Anywhere => node.empty,
            PlaceRule::Adjacent | PlaceRule::FlipElseAdjacent => {
                let adjacent = self.neighbours(node.occupied()) & node.empty;
                if prefers_flips { squares.or_else(adjacent) } else { adjacent }
            }
        };
        if rules.opening_zone.any() {
            squares = self.open_zone(node, seat).or_else(squares);
        }
        if rules.supply.is_some() {
            squares = squares.only(!self.is_out_of_discs(node, seat));
        }
        squares
    }

    #[inline(always)]
    pub(super) fn is_out_of_discs<W: Lanes>(&self, node: &Node<N, W>, seat: Seat) -> W {
        let supply = self.of(seat).supply.map_or(u64::MAX, |supply| supply as u64);
        (node.placed.of(seat) ^ W::splat(supply)).where_zero()
    }

    /// The squares of the opening zone that are still to fill.
    #[inline(always)]
    pub(super) fn open_zone<W: Lanes>(&self, node: &Node<N, W>, seat: Seat) -> Bits<N, W> {
        self.of(seat).opening_zone.splat() & node.empty
    }

    /// The squares one step from any of `set`.
    #[inline(always)]
    pub(crate) fn neighbours<W: Lanes>(&self, set: Bits<N, W>) -> Bits<N, W> {
        self.board.around(set)
    }
}
