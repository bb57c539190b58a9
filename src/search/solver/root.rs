//! From null-window answers to a margin, a best move and a perfect line.

use super::endgame::Endgame;
use super::split::Branch;
use crate::engine::{Bits, Move};
use crate::search::alpha_beta::Window;
use crate::search::kernel::Kernel;
use crate::search::table::INFINITY;

/// What is proved about a margin, in half points.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Bounds {
    pub(in crate::search) lower: i32,
    pub(in crate::search) upper: i32,
    /// A placement that gets `lower`.
    pub(in crate::search) best: Option<usize>,
}

impl Bounds {
    const UNKNOWN: Bounds = Bounds { lower: -INFINITY, upper: INFINITY, best: None };

    fn settle_the_outcome(self) -> bool {
        self.lower > 0 || self.upper < 0 || self.lower == self.upper
    }
}

impl<const N: usize, K: Kernel<N>> Endgame<'_, N, K> {
    /// Narrows the margin from a guess until it, or just the outcome, is known (MTD(f)). Only
    /// `moves` are tried at the root; with none, its mover is stuck.
    pub(in crate::search) fn mtdf(
        &mut self,
        root: &K::Position,
        moves: Bits<N>,
        outcome_only: bool,
        mut report: impl FnMut(Bounds),
    ) -> Option<Bounds> {
        let mut bounds = Bounds::UNKNOWN;
        let mut alpha = if outcome_only { 0 } else { self.guess(root)? };
        let mut questions: u32 = 0;
        while bounds.lower < bounds.upper && !(outcome_only && bounds.settle_the_outcome()) {
            let (value, bit) = self.ask(root, moves, alpha)?;
            // A guess that proves far off is left in ever longer strides, and then by halves.
            let stride = (1 << questions.saturating_sub(2).min(24)) - 1;
            if value > alpha {
                (bounds.lower, bounds.best, alpha) = (value, bit, value + stride);
            } else {
                (bounds.upper, alpha) = (value, value - 1 - stride);
            }
            if !(bounds.lower..bounds.upper).contains(&alpha) {
                alpha = (bounds.lower + bounds.upper).div_euclid(2);
            }
            questions += 1;
            report(bounds);
        }
        Some(bounds)
    }

    fn ask(
        &mut self,
        root: &K::Position,
        moves: Bits<N>,
        alpha: i32,
    ) -> Option<(i32, Option<usize>)> {
        if moves.is_empty() {
            return Some((self.probe(root, 1, alpha, &Branch::ROOT)?, None));
        }
        let found = self.probe_moves(root, moves, alpha)?;
        Some((found.value, Some(found.bit)))
    }

    /// Just under the likely margin, from a search that costs a small part of the proof.
    fn guess(&mut self, root: &K::Position) -> Option<i32> {
        let deepest = (self.guide.horizon(root) * 3 / 5).saturating_sub(2).min(18);
        let mut value: i32 = 0;
        for depth in (deepest % 2..=deepest).step_by(2) {
            value = self.guide.search(root, depth, Window::FULL)?;
        }
        Some(
            (self.guide.evaluator.scale.margin_of(value).floor() as i32)
                .clamp(1 - INFINITY, INFINITY - 2),
        )
    }

    /// Moves that hold the margin for both sides, passes included, to the end of the game.
    pub(super) fn perfect_line(&mut self, root: &K::Position, proved: Bounds) -> Option<Vec<Move>> {
        let kernel = self.guide.kernel;
        let (mut position, mut margin, mut known) = (*root, proved.lower, proved.best);
        let mut line: Vec<Move> = Vec::new();
        loop {
            let moves = kernel.moves(&position);
            if moves.is_empty() && kernel.ends_when_stuck(&position) {
                return Some(line);
            }
            let bit = match known.take() {
                Some(bit) => Some(bit),
                None if moves.any() => Some(self.probe_moves(&position, moves, margin - 1)?.bit),
                None => None,
            };
            line.push(bit.map_or(Move::Pass, |bit| Move::Place(kernel.logic().frame.square(bit))));
            margin *= kernel.next_side(&position);
            position =
                bit.map_or_else(|| kernel.pass(&position), |bit| kernel.place(&position, bit));
        }
    }
}
