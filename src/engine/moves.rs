//! Where a seat may place a disc, and which of its discs it may lift.

use std::hint::cold_path;

use super::flips::Runs;
use super::program::Scene;
use super::{Bits, Field, Lanes, Logic, Node, PlaceRule, Seat, Whose};

impl<const N: usize, const PLAIN: bool> Logic<N, PLAIN> {
    /// If `seat` were to move: the empty squares where it could place a disc, and those of its discs
    /// that it could lift. None once a game has its verdict.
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
        W::call(inline!(|| {
            let (rules, mut squares) = (self.of(seat), self.placements(node, seat, keep));
            if let Some(travel) = &rules.travel {
                cold_path();
                squares |= node.of(seat) & !rules.locked(node) & travel.origins(node.empty);
            }
            if !self.has_verdicts() {
                return squares;
            }
            squares = squares.only(node.ledger.is_open());
            if self.repeats && seat == self.mover(node) {
                squares = squares.only(!self.is_waiting(node));
            }
            if !self.forbids {
                return squares;
            }
            cold_path();
            self.unforbidden_moves(node, seat, squares)
        }))
    }

    /// Those of `moves` that stand for a turn which no rule forbids.
    #[inline(always)]
    fn unforbidden_moves<W: Lanes>(
        &self,
        node: &Node<N, W>,
        seat: Seat,
        moves: Bits<N, W>,
    ) -> Bits<N, W> {
        let mut kept = self.unforbidden(node, seat, Bits::none(), moves & node.empty);
        let mut discs = moves & !node.empty;
        while discs.any() {
            let lifted = discs.lowest();
            kept |= lifted.only(!self.landings_of(node, seat, lifted).where_empty());
            discs = discs ^ lifted;
        }
        kept
    }

    /// Where `seat` could place a disc, if no rule forbade it.
    #[inline(always)]
    pub(super) fn placements<W: Lanes>(
        &self,
        node: &Node<N, W>,
        seat: Seat,
        keep: Option<&mut Runs<N, W>>,
    ) -> Bits<N, W> {
        let (rules, mut open) = (self.of(seat), node.empty);
        if rules.gravity.is_some() || rules.touch.or(rules.avoid).is_some() {
            cold_path();
            let [unsupported, untouched, avoided] = self.closed_squares(node, seat);
            open &= !(unsupported | untouched | avoided);
        }
        if let Some(only) = &rules.only {
            cold_path();
            open &= only.squares(&Scene::of(node, seat));
        }
        let prefers_flips =
            matches!(rules.place, PlaceRule::MustFlip | PlaceRule::FlipElseAdjacent);
        let mut squares = Bits::none();
        if prefers_flips || keep.is_some() && self.reuses_runs(seat) {
            squares = self.flipping_squares(node, seat, keep) & open;
        }
        squares = match rules.place {
            PlaceRule::MustFlip => squares,
            PlaceRule::Anywhere => open,
            PlaceRule::Adjacent | PlaceRule::FlipElseAdjacent => {
                let adjacent = rules.neighbours.around(node.occupied()) & open;
                if prefers_flips { squares.or_else(adjacent) } else { adjacent }
            }
        };
        if rules.opening_zone.any() {
            squares = self.open_zone(node, seat).or_else(squares);
        }
        if rules.supply.is_some() {
            squares.only(!self.is_out_of_discs(node, seat))
        } else {
            squares
        }
    }

    /// The squares that `gravity`, `touch` and `avoid` each forbid.
    #[inline(always)]
    pub(super) fn closed_squares<W: Lanes>(
        &self,
        node: &Node<N, W>,
        seat: Seat,
    ) -> [Bits<N, W>; 3] {
        W::call(inline!(|| {
            let (rules, own, mut closed) = (self.of(seat), node.of(seat), [Bits::none(); 3]);
            if let Some((north, last_row)) = &rules.gravity {
                closed[0] = north.around(node.empty) & !last_row.splat();
            }
            for (index, whose) in [(1, rules.touch), (2, rules.avoid)] {
                let Some(whose) = whose else { continue };
                let discs =
                    if whose == Whose::Own { own } else { node.occupied() ^ own ^ node.neutral() };
                let next_to = rules.neighbours.around(discs);
                closed[index] = if index == 1 { !next_to } else { next_to };
            }
            closed
        }))
    }

    #[inline(always)]
    pub(super) fn is_out_of_discs<W: Lanes>(&self, node: &Node<N, W>, seat: Seat) -> W {
        let supply = self.of(seat).supply.map_or(u64::MAX, |supply| supply as u64);
        (node.ledger.get(Field::placed(seat)) ^ W::splat(supply)).where_zero()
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
