//! How a search for two sides sees each place in the turn order.

use crate::engine::{Bits, Lanes, Logic, Node, Seat};
use crate::search::evaluation::Sides;

#[derive(Clone, Copy)]
pub(in crate::search) struct Outlook {
    /// Of two sides the mover judges. Several sides together have no one view, so then the hero does.
    pub(super) judge: Seat,
    /// For each seat, all ones if it is the judge's ally.
    is_ally: [u64; 4],
    pub(super) judge_moves: bool,
    /// The next of the judge's rivals to move or, if one is to move now, the judge.
    pub(super) counterpart: Seat,
    /// As [`Kernel::next_side`](super::Kernel::next_side), [`Sides::komi_lead`] and [`Sides::turn`].
    pub(super) next_side: i32,
    komi_lead: i32,
    turn: usize,
}

impl Outlook {
    /// `hero` is a seat of one side of the search. All seats but its allies are the other.
    pub(in crate::search) fn of_each_turn<const N: usize>(
        logic: &Logic<N>,
        hero: Seat,
    ) -> Vec<Outlook> {
        let (order, komi) = (&logic.order, logic.scores(&Node::BLANK));
        let outlook = |turn: usize| {
            let round: Vec<Seat> = order[turn..].iter().chain(&order[..turn]).copied().collect();
            let judge = if logic.sides().len() == 2 { round[0] } else { hero };
            let is_ally = |seat: Seat| logic.are_allies(seat, judge);
            let rival = round.iter().copied().find(|&seat| !is_ally(seat)).unwrap_or(judge);
            let stays = logic.are_allies(round[0], hero) == logic.are_allies(round[1], hero);
            let coming = round.iter().take(Sides::<N>::TURN_BITS);
            Outlook {
                judge,
                is_ally: [0, 1, 2, 3]
                    .map(|index| u64::from(is_ally(Seat::new(index))).wrapping_neg()),
                judge_moves: is_ally(round[0]),
                counterpart: if is_ally(round[0]) { rival } else { judge },
                next_side: if stays { 1 } else { -1 },
                komi_lead: i32::from(logic.ranks_by_score())
                    * lead(logic, judge, |side| logic.merit(&komi, side)),
                turn: match order.len() {
                    // Two seats that alternate are alike, unless their rules differ.
                    2 => turn * usize::from(logic.has_own_rules),
                    _ => coming.fold(0, |bits, &seat| bits << 1 | usize::from(is_ally(seat))),
                },
            }
        };
        (0..order.len()).map(outlook).collect()
    }

    #[inline(always)]
    pub(super) fn sides<const N: usize, W: Lanes>(&self, node: &Node<N, W>) -> Sides<N, W> {
        let &Outlook { judge, is_ally, judge_moves, komi_lead, turn, .. } = self;
        let (mut own, neutral) = (Bits::none(), node.neutral());
        for (discs, is_ally) in node.discs.iter().zip(is_ally) {
            own |= discs.only(W::splat(is_ally));
        }
        let (rivals, to_move) = (node.occupied() ^ own ^ neutral, if judge_moves { 1 } else { -1 });
        Sides { own, rivals, neutral, empty: node.empty, judge, komi_lead, turn, to_move }
    }

    /// [`Kernel::options`](super::Kernel::options), from the mover's moves and its counterpart's.
    #[inline(always)]
    pub(super) fn options<const N: usize, W>(
        &self,
        moves: Bits<N, W>,
        counter_moves: Bits<N, W>,
    ) -> [Bits<N, W>; 2] {
        if self.judge_moves { [moves, counter_moves] } else { [counter_moves, moves] }
    }
}

/// What `of` gives for a seat's side, less the most that it gives for another.
pub(super) fn lead<const N: usize>(logic: &Logic<N>, seat: Seat, of: impl Fn(Seat) -> i32) -> i32 {
    let mut best = i32::MIN;
    for &side in logic.sides() {
        best = if logic.are_allies(seat, side) { best } else { best.max(of(side)) };
    }
    of(seat) - best
}
