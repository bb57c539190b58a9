//! The last few squares under plain rules, where tables and sorting cost more than they save.

use super::Endgame;
use crate::engine::{Bits, BoardRules, Code, Frame, Lanes};
use crate::search::kernel::{Kernel, Settled};
use crate::search::table::INFINITY;

/// The board's quarters. Whoever moves first into one with an odd number of empty squares tends to
/// move there last, so those moves are tried first.
pub(super) struct Quadrants<const N: usize>([Bits<N>; 4]);

impl<const N: usize> Quadrants<N> {
    pub(super) fn new(board: &BoardRules, frame: Frame) -> Self {
        let mut quarters = [Bits::EMPTY; 4];
        for square in board.squares() {
            let quarter = 2 * (2 * square.row() / board.height) + 2 * square.column() / board.width;
            quarters[quarter].insert(frame.bit(square));
        }
        Quadrants(quarters)
    }

    /// The empty squares of the quarters that have an odd number of them.
    #[inline(always)]
    pub(super) fn odd(&self, empty: Bits<N>) -> Bits<N> {
        let mut odd = Bits::EMPTY;
        for &quarter in &self.0 {
            let squares = quarter & empty;
            odd |= if squares.len() % 2 == 1 { squares } else { Bits::EMPTY };
        }
        odd
    }
}

/// Takes the lowest of `set` that is in `preferred`, or else the lowest of all.
#[inline(always)]
fn take<const N: usize>(set: &mut Bits<N>, preferred: Bits<N>) -> usize {
    let from = if (*set & preferred).any() { *set & preferred } else { *set };
    let bit = from.iter().next().unwrap_or(0);
    *set &= !Bits::single(bit);
    bit
}

impl<const N: usize, K: Kernel<N>> Endgame<'_, N, K> {
    /// A null-window search in which the seats alternate.
    #[inline(always)]
    pub(super) fn tail(&mut self, position: &K::Position, alpha: i32) -> i32 {
        let mut tail =
            Tail { kernel: self.guide.kernel, quadrants: &self.shared.quadrants, nodes: 0 };
        let value = tail.few(*position, alpha);
        self.guide.meter.nodes += tail.nodes;
        value
    }
}

struct Tail<'a, const N: usize, K> {
    kernel: K,
    quadrants: &'a Quadrants<N>,
    nodes: u64,
}

/// Defines the search of a position whose empty squares are listed. Trying each of them is cheaper
/// than generating moves. `$square => $rest` names each with the others, which `$next` searches.
macro_rules! listed_squares {
    ($name:ident, $next:ident, [$($all:ident),*], $($square:ident => $rest:tt),*) => {
        #[inline(always)]
        fn $name(&mut self, mut position: K::Position, mut alpha: i32, [$($all),*]: [usize; [$(stringify!($all)),*].len()]) -> i32 {
            self.nodes += 1;
            for sign in [1, -1] {
                let mut best = -INFINITY;
                $(if let Some(child) = self.kernel.try_place(&position, $square) {
                    best = best.max(-self.$next(child, -alpha - 1, $rest));
                    if best > alpha {
                        return sign * best;
                    }
                })*
                if best > -INFINITY {
                    return sign * best;
                }
                (position, alpha) = (self.kernel.pass(&position), -alpha - 1);
            }
            self.kernel.margin(&position)
        }
    };
}

impl<const N: usize, K: Kernel<N>> Tail<'_, N, K> {
    fn few(&mut self, position: K::Position, alpha: i32) -> i32 {
        K::Isa::call(inline!(|| {
            self.nodes += 1;
            if let Some(stability_bound) = self.kernel.stability_bound(&position, alpha) {
                return stability_bound;
            }
            match self.kernel.next_turn(&position) {
                Settled::Over { margin } => margin,
                Settled::Open { position, moves, sign } => {
                    sign * self.best_of(&position, moves, if sign > 0 { alpha } else { -alpha - 1 })
                }
            }
        }))
    }

    #[inline(always)]
    fn best_of(&mut self, position: &K::Position, mut moves: Bits<N>, alpha: i32) -> i32 {
        let empty = self.kernel.empty(position);
        let odd = self.quadrants.odd(empty);
        let mut best = -INFINITY;
        while moves.any() && best <= alpha {
            let child = self.kernel.play(position, Code::new(None, take(&mut moves, odd)));
            let value = if empty.len() == 4 {
                let mut rest = self.kernel.empty(&child);
                let odd = self.quadrants.odd(rest);
                let squares = [take(&mut rest, odd), take(&mut rest, odd), take(&mut rest, odd)];
                self.three(child, -alpha - 1, squares)
            } else {
                self.few(child, -alpha - 1)
            };
            best = best.max(-value);
        }
        best
    }

    listed_squares!(three, two, [a, b, c], a => [b, c], b => [a, c], c => [a, b]);
    listed_squares!(two, one, [a, b], a => [b], b => [a]);

    #[inline(always)]
    fn one(&mut self, position: K::Position, _alpha: i32, [square]: [usize; 1]) -> i32 {
        self.nodes += 1;
        if let Some(last) = self.kernel.try_place(&position, square) {
            return -self.kernel.margin(&last);
        }
        let passed = self.kernel.pass(&position);
        self.kernel.margin(&self.kernel.try_place(&passed, square).unwrap_or(position))
    }
}
