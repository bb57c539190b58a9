//! The evaluation that is fitted to a variant: a sum of counts, weighed anew for each stage.

use serde::{Deserialize, Serialize};

use super::reals::Reals;
use super::{BOARD_TICKS, Heuristic, Sides};
use crate::engine::{Bits, Lanes, Logic, MOST_LANES};

pub(in crate::search) const TERMS: usize = USUAL.len();
pub(in crate::search) const STAGES: usize = 16;

/// What each of [`View::terms`] is worth in discs, in the median of many variants: at the end, and in
/// the first third of a game. Then how far variants stray from that. Stored weights correct a sum of
/// these terms, so their order and meaning are fixed.
const USUAL: [[f32; 3]; 22] = [
    [-3.0, -3.5, 4.0], // The judge is to move.
    [1.7, 0.5, 2.0],   // Its moves,
    [-1.3, -0.7, 1.5], // and its rival's.
    [1.0, 1.0, 3.0],   // An odd number of squares is left.
    [0.0, 0.0, 2.0],   // Whose the next turns are.
    [0.0, 0.0, 2.0],
    [0.7, 0.2, 0.4],   // The lead in points,
    [0.3, 4.2, 3.0],   // on anchors,
    [-0.2, 1.4, 1.0],  // on edges,
    [0.4, 0.6, 0.8],   // on edges that lead to an own anchor,
    [0.3, -2.0, 1.4],  // on the gates of empty anchors, at the edge
    [0.5, -1.8, 1.6],  // and within,
    [-0.7, -0.6, 0.5], // next to an empty square,
    [0.4, -0.1, 0.4],  // next to an edge,
    [0.2, -0.8, 1.0],  // and on an edge beside an empty square of it.
    [0.7, 2.6, 1.4],   // Each side's moves that open no gate,
    [-0.5, -1.8, 1.1],
    [2.4, 1.0, 2.0], // that take an anchor,
    [-2.2, -0.8, 1.6],
    [2.2, 2.0, 1.3], // and that fill a lone square.
    [-1.1, -1.5, 1.2],
    [0.8, 0.1, 0.9], // The lead in moves on edges.
];
/// From this one on, a term is worth the opposite where the fewest discs win.
const FIRST_SIGNED_TERM: usize = 3;

/// For each stage, from the ending to the opening, what each term is worth in ticks.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub(in crate::search) struct Fit(pub(in crate::search) [[f32; TERMS]; STAGES]);

impl Fit {
    /// The most words of a board that is fitted. On a larger one too few games could be played.
    pub(in crate::search) const MOST_WORDS: usize = 2;

    /// What to expect before any game is played. `sign` is -1 where the fewest discs win.
    pub(in crate::search) fn usual(heuristic: &Heuristic, sign: i32) -> Fit {
        let weight = |stage: usize, term: usize| {
            let [late, early, _] = USUAL[term];
            let discs = late + (early - late) * (1.5 * stage as f32 / STAGES as f32).min(1.0);
            let sign = if term < FIRST_SIGNED_TERM { 1.0 } else { sign as f32 };
            sign * discs * BOARD_TICKS as f32 / heuristic.playable
        };
        Fit(std::array::from_fn(|stage| std::array::from_fn(|term| weight(stage, term))))
    }

    /// How far a term's worth may be expected to lie from the usual one, in discs.
    pub(in crate::search) fn spread(term: usize) -> f32 {
        USUAL[term][2]
    }

    /// For each lane, the judge's expected lead in ticks, without komi.
    #[inline(always)]
    pub(super) fn value<const N: usize, W: Lanes>(
        &self,
        view: View<'_, N, W>,
        around: impl Fn(Bits<N, W>) -> Bits<N, W> + Copy,
    ) -> [i32; MOST_LANES] {
        let (weights, mut ticks) = (&self.0[view.stage()], [0; MOST_LANES]);
        // Two sums, so that each addition need not wait for the last.
        let mut sums = [Reals::<W>::same(0.0); 2];
        view.terms(
            around,
            inline!(|term, count| sums[term % 2] = sums[term % 2] + count * weights[term]),
        );
        let sum = sums[0] + sums[1];
        for (lane, ticks) in ticks[..W::COUNT].iter_mut().enumerate() {
            *ticks = sum.0[lane] as i32;
        }
        ticks
    }
}

/// Positions with equally many empty squares, and all that their terms are counted from.
#[derive(Clone, Copy)]
pub(in crate::search) struct View<'a, const N: usize, W> {
    pub(super) logic: &'a Logic<N>,
    pub(super) heuristic: &'a Heuristic,
    pub(super) sides: &'a Sides<N, W>,
    /// Where the judge could place a disc, and where its rival.
    pub(super) options: [Bits<N, W>; 2],
    /// As [`Evaluator::unreachable`](super::Evaluator::unreachable).
    pub(super) unreachable: usize,
}

impl<const N: usize, W: Lanes> View<'_, N, W> {
    #[inline(always)]
    fn squares_left(&self) -> usize {
        self.sides.empty.lane(0).len().saturating_sub(self.unreachable)
    }

    #[inline(always)]
    pub(in crate::search) fn stage(&self) -> usize {
        ((self.squares_left() * self.heuristic.stages_a_square) >> 16).min(STAGES - 1)
    }

    /// Tells `count` each term of [`USUAL`]. Moves count by their root, as the first few matter most.
    /// `around` is the kernel's.
    #[inline(always)]
    pub(in crate::search) fn terms(
        &self,
        around: impl Fn(Bits<N, W>) -> Bits<N, W> + Copy,
        mut count: impl FnMut(usize, Reals<W>),
    ) {
        let &Sides { own, rivals, empty, turn, .. } = self.sides;
        let (discs, moves, heuristic) = ([own, rivals], self.options, self.heuristic);
        let (anchors, edges) =
            (heuristic.anchors.resized().splat(), heuristic.edges.resized().splat());
        let open_gates = around(anchors & empty) & heuristic.all_gates.resized().splat();
        let frontier = around(empty);
        count(0, Reals::same(1.0));
        count(1, Reals::of(moves[0].count()).root());
        count(2, Reals::of(moves[1].count()).root());
        count(3, Reals::same((self.squares_left() % 2) as f32));
        count(4, Reals::same((turn & 1) as f32));
        count(5, Reals::same((turn >> 2 & 1) as f32));
        let points = Reals::of(self.logic.worth(own).sub(self.logic.worth(rivals)));
        count(6, points * heuristic.discs_a_point);
        count(7, lead(discs, anchors));
        count(8, lead(discs, edges));
        count(
            9,
            lead(
                discs,
                rooted(own, anchors, edges, around) | rooted(rivals, anchors, edges, around),
            ),
        );
        count(10, lead(discs, open_gates & edges));
        count(11, lead(discs, open_gates & !edges));
        count(12, lead(discs, frontier));
        count(13, lead(discs, heuristic.ring.resized().splat()));
        count(14, lead(discs, around(empty & edges) & edges));
        count(15, Reals::of((moves[0] & !open_gates).count()).root());
        count(16, Reals::of((moves[1] & !open_gates).count()).root());
        count(17, Reals::of((moves[0] & anchors).count()));
        count(18, Reals::of((moves[1] & anchors).count()));
        count(19, Reals::of((moves[0] & !frontier).count()));
        count(20, Reals::of((moves[1] & !frontier).count()));
        count(21, lead(moves, edges));
    }
}

/// How many more of `squares` the first set has than the second.
#[inline(always)]
fn lead<const N: usize, W: Lanes>([own, rival]: [Bits<N, W>; 2], squares: Bits<N, W>) -> Reals<W> {
    Reals::of((own & squares).count().sub((rival & squares).count()))
}

/// Those of `discs` that are on anchors, or joined to such a one along the edges.
#[inline(always)]
fn rooted<const N: usize, W: Lanes>(
    discs: Bits<N, W>,
    anchors: Bits<N, W>,
    edges: Bits<N, W>,
    around: impl Fn(Bits<N, W>) -> Bits<N, W>,
) -> Bits<N, W> {
    let mut rooted = discs & anchors;
    let mut newest = rooted;
    while newest.any() {
        newest = around(newest) & discs & edges & !rooted;
        rooted |= newest;
    }
    rooted
}
