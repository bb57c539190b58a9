//! Which move to try first. None of this can change a result, only the time it takes.
//!
//! The best first move both wins the question and leaves the rival few replies to be refuted. Near
//! the end, counting replies is all that pays. Further out the evaluation joins in, and then a
//! search whose depth grows with the tree that a wrong choice would cost.

use std::ops::Range;

use super::{Child, Endgame};
use crate::engine::{Bits, Frame, Settings};
use crate::search::alpha_beta::Window;
use crate::search::evaluation::{DISC_TICKS, as_guess};
use crate::search::kernel::Kernel;

// Costs are in ticks of the evaluation, in which a disc of 8x8 is 128.
/// Of each reply, and twice of one on an anchor.
const REPLY: i32 = 176;
/// Of each of the mover's discs next to an empty square, which will give replies later.
const EXPOSED_DISC: i32 = 64;
const TAKING_AN_ANCHOR: i32 = -96;
const ODD_REGION: i32 = -48;
/// Of each half square from the centre, through which most rows pass.
const OFF_CENTRE: i32 = 20;
/// Of each square on which the mover then threatens to complete a row.
const THREAT: i32 = -200;

/// With so many discs to place the evaluation joins in: sooner if it is a trained one.
const TRAINED_HORIZON: u32 = 12;
const UNTRAINED_HORIZON: u32 = 13;
const GOAL_HORIZON: u32 = 4;
/// Past this the search that guesses deepens by two plies for every five discs.
const DEEPENING_HORIZON: u32 = 13;
const DEEPEST_GUESS: u32 = 9;
/// A move that looks so much worse than needed is simply hopeless, and so much better simply enough.
const HOPELESS: i32 = 10 * DISC_TICKS;
const AMPLE: i32 = 20 * DISC_TICKS;

/// For each bit, the half squares from its square to the board's centre, across and down. Under gravity
/// only the column is chosen.
pub(super) fn off_centre(Settings { board, place, .. }: &Settings, frame: Frame) -> Vec<i32> {
    let mut distances = vec![0; 64 * Frame::words(board)];
    for square in board.squares() {
        let across = (2 * square.column() + 1).abs_diff(board.width);
        let down = (2 * square.row() + 1).abs_diff(board.height);
        distances[frame.bit(square)] = (across + down * usize::from(!place.gravity)) as i32;
    }
    distances
}

impl<const N: usize, K: Kernel<N>> Endgame<'_, N, K> {
    /// Gives each child its cost.
    #[inline(always)]
    pub(super) fn rate(
        &mut self,
        parent: &K::Position,
        children: Range<usize>,
        horizon: u32,
        alpha: i32,
    ) -> Option<()> {
        if children.len() <= 1 {
            return Some(());
        }
        self.guide.meter.nodes += children.len() as u64;
        if self.turns_in_question(alpha) <= 1 {
            return Some(());
        }
        let kernel = self.guide.kernel;
        let is_trained = self.guide.evaluator.network.is_some();
        if kernel.threats(parent).is_some() {
            // No evaluation has ordered a duel better than this.
            self.rate_by_threats(children);
            return Some(());
        }
        self.rate_by_replies(parent, children.clone());
        let least_to_guess = match (!K::IS_PLAIN && kernel.logic().has_goals, is_trained) {
            // Replies say little of a race to a goal.
            (true, _) => GOAL_HORIZON,
            (false, true) => TRAINED_HORIZON,
            (false, false) => UNTRAINED_HORIZON,
        };
        if horizon >= least_to_guess {
            self.add_guesses(parent, children, horizon, alpha)?;
        }
        Some(())
    }

    #[inline(always)]
    fn rate_by_threats(&mut self, children: Range<usize>) {
        let kernel = self.guide.kernel;
        for child in &mut self.stack[children] {
            let threats = kernel.threats(&child.position).map_or(0, Bits::len) as i32;
            child.cost =
                OFF_CENTRE * self.shared.off_centre[child.code.placed()] + THREAT * threats;
        }
    }

    #[inline(always)]
    fn rate_by_replies(&mut self, parent: &K::Position, children: Range<usize>) {
        let kernel = self.guide.kernel;
        let sign = kernel.next_side(parent);
        let anchors = self.guide.evaluator.heuristic.anchors.resized::<N>();
        let prized = if kernel.logic().sign() > 0 { anchors } else { Bits::EMPTY };
        let odd = self.shared.quadrants.odd(kernel.empty(parent));
        for child in &mut self.stack[children] {
            let replies = kernel.moves(&child.position);
            let freedom = (replies.len() + (replies & prized).len()) as i32;
            let exposed = (kernel.around(kernel.empty(&child.position))
                & kernel.sides(&child.position).rivals)
                .len() as i32;
            child.cost = -sign * (REPLY * freedom + EXPOSED_DISC * exposed)
                + TAKING_AN_ANCHOR * i32::from(prized.contains(child.code.placed()))
                + ODD_REGION * i32::from(odd.contains(child.code.placed()));
        }
    }

    fn add_guesses(
        &mut self,
        parent: &K::Position,
        children: Range<usize>,
        horizon: u32,
        alpha: i32,
    ) -> Option<()> {
        let alpha = if self.counts_turns() { alpha.clamp(-1, 0) } else { alpha };
        let needed = self.guide.evaluator.scale.guess_of(alpha);
        let mut depth = (1 + horizon.saturating_sub(DEEPENING_HORIZON) * 2 / 5).min(DEEPEST_GUESS);
        if depth > 1 && self.guide.search(parent, 0, Window::FULL)? < needed - HOPELESS {
            // Every move will likely have to be refuted, in whatever order.
            depth = depth.saturating_sub(2).max(1);
        }
        let window = Window { alpha: needed - HOPELESS, beta: needed + AMPLE };
        let sign = self.guide.kernel.next_side(parent);
        for at in children {
            let child = self.stack[at].position;
            let guess =
                sign * as_guess(self.guide.search(&child, depth - 1, window.for_side(sign))?);
            self.stack[at].cost -= guess.min(window.beta) / 2;
        }
        Some(())
    }

    /// Moves the cheapest of these children to their front. Most nodes need only the first few.
    #[inline(always)]
    pub(super) fn take_cheapest(&mut self, children: Range<usize>) -> Child<K::Position> {
        let children = &mut self.stack[children];
        let mut cheapest = (i32::MAX, 0);
        for (at, child) in children.iter().enumerate() {
            if child.cost < cheapest.0 {
                cheapest = (child.cost, at);
            }
        }
        children.swap(0, cheapest.1);
        children[0]
    }
}
