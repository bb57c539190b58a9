//! From null-window answers to a margin, a best move and a perfect line.

use std::sync::atomic::Ordering::Relaxed;

use super::split::SplitChain;
use super::{EXACT, Endgame};
use crate::engine::{Code, Move};
use crate::search::alpha_beta::Window;
use crate::search::kernel::Kernel;
use crate::search::table::INFINITY;

/// With so many discs to place, passes that guess save the proof more than they cost.
const GUESSING_HORIZON: u32 = 16;

/// What is proved about a margin, in half points.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Bounds {
    pub(in crate::search) lower: i32,
    pub(in crate::search) upper: i32,
    /// A move that gets `lower`.
    pub(in crate::search) best: Option<Code>,
}

impl Bounds {
    pub(in crate::search) const UNKNOWN: Bounds =
        Bounds { lower: -INFINITY, upper: INFINITY, best: None };

    /// What a search that is no proof takes for the margin and the best move.
    pub(in crate::search) fn near(margin: i32, best: Option<Code>) -> Bounds {
        let margin = margin.clamp(2 - INFINITY, INFINITY - 1);
        Bounds { lower: margin, upper: margin, best }
    }

    fn settle_the_outcome(self) -> bool {
        self.lower > 0 || self.upper < 0 || self.lower == self.upper
    }
}

impl<const N: usize, K: Kernel<N>> Endgame<'_, N, K> {
    /// Proves the margin, or just the outcome. Only `moves` are tried at the root; with none, its
    /// mover is stuck. A long proof begins with passes that guess, which find most of its moves.
    pub(in crate::search) fn prove(
        &mut self,
        root: &K::Position,
        moves: &[Code],
        outcome_only: bool,
        report: &mut dyn FnMut(Bounds),
    ) -> Option<Bounds> {
        let mut likely = if outcome_only { Bounds::near(0, None) } else { self.guess(root)? };
        if self.guide.evaluator.foretells_margins(self.guide.kernel.logic())
            && self.size(root) >= GUESSING_HORIZON
        {
            for confidence in 0..EXACT {
                likely = self.mtdf(root, moves, (confidence, outcome_only), likely, &mut |_| {})?;
            }
        }
        self.mtdf(root, moves, (EXACT, outcome_only), likely, report)
    }

    /// One pass at some confidence: narrows the margin, starting from what is `likely` (MTD(f)).
    pub(in crate::search) fn mtdf(
        &mut self,
        root: &K::Position,
        moves: &[Code],
        (confidence, outcome_only): (u32, bool),
        likely: Bounds,
        report: &mut dyn FnMut(Bounds),
    ) -> Option<Bounds> {
        self.shared.confidence.store(confidence, Relaxed);
        let (mut bounds, mut questions) = (Bounds::UNKNOWN, 0_u32);
        let mut alpha = if outcome_only { 0 } else { likely.lower.max(1 - INFINITY) - 1 };
        // A guessed bound says no more than was asked, so to narrow it finely would be slow.
        let slack = if confidence == EXACT { 0 } else { 3 };
        while bounds.lower + slack < bounds.upper && !(outcome_only && bounds.settle_the_outcome())
        {
            let (value, code) = self.ask(root, moves, bounds.best.or(likely.best), alpha)?;
            // A guess that proves far off is left in ever longer strides, and then by halves.
            let stride = ((1 << questions.saturating_sub(2).min(24)) - 1).max(slack);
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

    pub(super) fn ask(
        &mut self,
        root: &K::Position,
        moves: &[Code],
        likely: Option<Code>,
        alpha: i32,
    ) -> Option<(i32, Option<Code>)> {
        if moves.is_empty() {
            return Some((self.bound(root, alpha, &SplitChain::ROOT)?, None));
        }
        let found = self.probe_moves(root, moves, likely, alpha)?;
        Some((found.value, Some(found.code)))
    }

    /// The likely margin, from a search that costs a small part of the proof.
    fn guess(&mut self, root: &K::Position) -> Option<Bounds> {
        let deepest = (self.size(root) * 3 / 5).saturating_sub(2).min(18);
        let mut value: i32 = 0;
        for depth in (deepest % 2..=deepest).step_by(2) {
            value = self.guide.search(root, depth, Window::FULL)?;
        }
        Some(Bounds::near(self.guide.evaluator.scale.margin_of(value).ceil() as i32, None))
    }

    /// Moves that hold what is proved, passes included, to the end of the game: the value for both
    /// sides if that is exact, and else the win against the defence that was hardest to refute.
    pub(in crate::search) fn line(
        &mut self,
        root: &K::Position,
        proved: Bounds,
    ) -> Option<Vec<Move>> {
        let (kernel, is_exact) = (self.guide.kernel, proved.lower == proved.upper);
        let mut value = if is_exact { proved.lower } else { proved.lower.signum() };
        let (mut position, mut known) = (*root, proved.best.filter(|_| is_exact || value > 0));
        let mut line: Vec<Move> = Vec::new();
        loop {
            let moves = kernel.codes(&position);
            if moves.is_empty() && kernel.ends_when_stuck(&position) {
                return Some(line);
            }
            let alpha = if is_exact || value > 0 { value - 1 } else { -1 };
            let code = match known.take() {
                None if !moves.is_empty() => {
                    Some(self.probe_moves(&position, &moves, None, alpha)?.code)
                }
                known => known,
            };
            if !kernel.is_waiting(&position) {
                line.push(code.map_or(Move::Pass, |code| code.turn(kernel.logic().frame)));
                value = if is_exact { self.a_turn_later(value) } else { value };
            }
            value *= kernel.next_side(&position);
            position =
                code.map_or_else(|| kernel.pass(&position), |code| kernel.play(&position, code));
        }
    }
}
