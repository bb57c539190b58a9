//! Wins and losses in one move, which no budget is too small to see.

use crate::engine::{Code, Lanes};
use crate::search::kernel::{Kernel, Settled};

/// A move that wins at once.
pub(super) fn winning_move<const N: usize, K: Kernel<N>>(
    kernel: K,
    position: &K::Position,
) -> Option<Code> {
    let mut winner = None;
    kernel.children(position, kernel.moves(position), |code, child| {
        let is_over = kernel.moves(child).is_empty() && kernel.ends_when_stuck(child);
        winner = (is_over && kernel.next_side(position) * kernel.margin(child) > 0).then_some(code);
        winner.is_none()
    });
    winner
}

/// Whether a move loses, or lets a rival win with its next one.
pub(super) fn loses_at_once<const N: usize, K: Kernel<N>>(
    kernel: K,
    position: &K::Position,
    code: Code,
) -> bool {
    let side = kernel.next_side(position);
    match K::Isa::call(inline!(|| kernel.next_turn(&kernel.play(position, code)))) {
        Settled::Over { margin } => side * margin < 0,
        Settled::Open { position, sign, .. } => {
            side * sign < 0 && winning_move(kernel, &position).is_some()
        }
    }
}
