//! From null-window answers to a margin, a best move and a perfect line.

use super::endgame::Endgame;
use super::split::SplitChain;
use crate::engine::{Code, Turn};
use crate::search::alpha_beta::Window;
use crate::search::kernel::Kernel;
use crate::search::table::INFINITY;

/// What is proved about a margin, in half points.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Bounds {
    pub(in crate::search) lower: i32,
    pub(in crate::search) upper: i32,
    /// A move that gets `lower`.
    pub(in crate::search) best: Option<Code>,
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
        moves: &[Code],
        outcome_only: bool,
        mut report: impl FnMut(Bounds),
    ) -> Option<Bounds> {
        let mut bounds = Bounds::UNKNOWN;
        let mut alpha = if outcome_only { 0 } else { self.guess(root)? };
        let mut questions: u32 = 0;
        while bounds.lower < bounds.upper && !(outcome_only && bounds.settle_the_outcome()) {
            let (value, code) = self.ask(root, moves, alpha)?;
            // A guess that proves far off is left in ever longer strides, and then by halves.
            let stride = (1 << questions.saturating_sub(2).min(24)) - 1;
            if value > alpha {
                (bounds.lower, bounds.best, alpha) = (value, code, value + stride);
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
        moves: &[Code],
        alpha: i32,
    ) -> Option<(i32, Option<Code>)> {
        if moves.is_empty() {
            return Some((self.probe(root, 1, alpha, &SplitChain::ROOT)?, None));
        }
        let found = self.probe_moves(root, moves, alpha)?;
        Some((found.value, Some(found.code)))
    }

    /// Just under the likely margin, from a search that costs a small part of the proof.
    fn guess(&mut self, root: &K::Position) -> Option<i32> {
        let deepest = (self.size(root) * 3 / 5).saturating_sub(2).min(18);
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
    pub(super) fn perfect_line(&mut self, root: &K::Position, proved: Bounds) -> Option<Vec<Turn>> {
        let kernel = self.guide.kernel;
        let (mut position, mut margin, mut known) = (*root, proved.lower, proved.best);
        let mut line: Vec<Turn> = Vec::new();
        loop {
            let moves = kernel.codes(&position);
            if moves.is_empty() && kernel.ends_when_stuck(&position) {
                return Some(line);
            }
            let code = match known.take() {
                None if !moves.is_empty() => {
                    Some(self.probe_moves(&position, &moves, margin - 1)?.code)
                }
                known => known,
            };
            line.push(code.map_or(Turn::Pass, |code| code.turn(kernel.logic().frame)));
            margin *= kernel.next_side(&position);
            position =
                code.map_or_else(|| kernel.pass(&position), |code| kernel.play(&position, code));
        }
    }
}
