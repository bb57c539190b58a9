//! What a search needs of the rules, and the two kernels that give it.
//!
//! [`General`] runs the engine's [`Logic`] with sibling positions across vector lanes, and plays
//! anything. [`Small`] is the one accelerator: it restates plain rules for one board of up to 8x8.

mod cpu;
mod general;
mod isa;
mod machine;
mod outlook;
mod small;
mod small_rules;
#[cfg(any(test, not(any(target_family = "wasm", target_arch = "x86_64"))))]
mod two_lanes;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use super::evaluation::{Evaluator, Sides};
use crate::engine::{Bits, Code, Lanes, Logic, Node};

pub(crate) use cpu::Cpu;
pub(super) use cpu::prefetch;
pub(super) use general::General;
pub(super) use isa::{Isa, IsaJob};
pub(crate) use machine::Machine;
pub(super) use machine::{Job, LanesJob};
pub(super) use outlook::Outlook;
use small::Small;
use small_rules::SmallRules;

/// What follows a position once nobody has to pass, as the side that was to move sees it.
pub(super) enum Settled<P, const N: usize> {
    /// `sign` is 1 if that side is to move here, -1 if the other is.
    Open {
        position: P,
        moves: Bits<N>,
        sign: i32,
    },
    Over {
        margin: i32,
    },
}

/// Unchecked play on positions whose squares fit `N` words.
///
/// A search sees two sides. With more than two they are the side to move at its root, and
/// all the others together.
pub(super) trait Kernel<const N: usize>: Copy + Send + Sync {
    type Position: Copy + Send + Sync;
    type Isa: Isa;

    /// Two seats alternate, every move flips, and the game ends when both are stuck.
    const IS_PLAIN: bool;

    fn logic(&self) -> &Logic<N>;

    /// This kernel, less any work that only other evaluations need.
    fn serving(self, _evaluator: &Evaluator<'_>) -> Self {
        self
    }

    /// Where the mover may place a disc, and which it may lift. In a duel of rows, moves that are
    /// surely no better than another are left out, except at the root.
    fn moves(&self, position: &Self::Position) -> Bits<N>;

    /// Each move that [`Kernel::moves`] stand for.
    fn codes(&self, position: &Self::Position) -> Vec<Code> {
        self.moves(position).iter().map(|bit| Code::new(None, bit)).collect()
    }

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, code: Code) -> Self::Position;

    /// Shows `visit` each of `moves` with the position after it, for as long as it says true.
    #[inline(always)]
    fn children(
        &self,
        position: &Self::Position,
        moves: Bits<N>,
        mut visit: impl FnMut(Code, &Self::Position) -> bool,
    ) {
        for bit in moves.iter() {
            let code = Code::new(None, bit);
            if !visit(code, &self.play(position, code)) {
                return;
            }
        }
    }

    /// [`Kernel::children`] that are each about to be evaluated, which may be quicker all at once.
    #[inline(always)]
    fn leaves(
        &self,
        _evaluator: &Evaluator<'_>,
        position: &Self::Position,
        moves: Bits<N>,
        visit: impl FnMut(Code, &Self::Position) -> bool,
    ) {
        self.children(position, moves, visit);
    }

    /// The position after a disc on an empty square, if that is legal.
    #[inline(always)]
    fn try_place(&self, position: &Self::Position, bit: usize) -> Option<Self::Position> {
        (self.moves(position) & self.empty(position))
            .contains(bit)
            .then(|| self.play(position, Code::new(None, bit)))
    }

    fn pass(&self, position: &Self::Position) -> Self::Position;

    /// Given that the mover has no move: is the game over?
    fn ends_when_stuck(&self, position: &Self::Position) -> bool;

    /// 1 if the next turn belongs to the mover's side too, -1 if to the other.
    fn next_side(&self, position: &Self::Position) -> i32;

    /// Plays the passes that are forced, if any.
    #[inline(always)]
    fn next_turn(&self, position: &Self::Position) -> Settled<Self::Position, N> {
        let (mut position, mut sign) = (*position, 1);
        loop {
            let moves = self.moves(&position);
            if moves.any() {
                return Settled::Open { position, moves, sign };
            }
            if self.ends_when_stuck(&position) {
                return Settled::Over { margin: sign * self.margin(&position) };
            }
            sign *= self.next_side(&position);
            position = self.pass(&position);
        }
    }

    fn empty(&self, position: &Self::Position) -> Bits<N>;

    /// The whole position, under rules that have goals or formulas, or whose squares can be emptied.
    #[inline(always)]
    fn node<'a>(&self, _position: &'a Self::Position) -> Option<&'a Node<N>> {
        None
    }

    /// Whether the mover's pass is no turn, but only a wait for a seat that moves again.
    #[inline(always)]
    fn is_waiting(&self, position: &Self::Position) -> bool {
        self.node(position).is_some_and(|node| self.logic().is_waiting(node) != 0)
    }

    /// In a duel of rows, the squares on which the seat that is not to move would win.
    #[inline(always)]
    fn threats(&self, _position: &Self::Position) -> Option<Bits<N>> {
        None
    }

    /// In a duel of rows, whether the rival wins with its next move whatever is played.
    #[inline(always)]
    fn loses_in_two(&self, _position: &Self::Position) -> bool {
        false
    }

    fn sides(&self, position: &Self::Position) -> Sides<N>;

    /// Where the judge of [`Kernel::sides`] could place a disc, and where the next of its rivals.
    fn options(&self, position: &Self::Position) -> [Bits<N>; 2];

    /// The squares next to any of `set`, as far as a cheap guess at lines goes.
    fn around(&self, set: Bits<N>) -> Bits<N>;

    /// [`Evaluator::given`] of a position.
    #[inline(always)]
    fn given(
        &self,
        evaluator: &Evaluator<'_>,
        position: &Self::Position,
        sides: &Sides<N>,
        options: [Bits<N>; 2],
    ) -> i32 {
        let whole = match self.node(position) {
            Some(node) if self.logic().has_goals || self.logic().scores_by_formula => {
                Some((node, self.moves(position)))
            }
            _ => None,
        };
        evaluator.given(self.logic(), sides, options, inline!(|set| self.around(set)), whole)
    }

    /// The value of a position for the side to move.
    #[inline(always)]
    fn value<W: Lanes>(&self, evaluator: &Evaluator<'_>, position: &Self::Position) -> i32 {
        let (sides, options) = (self.sides(position), self.options(position));
        if options[usize::from(sides.to_move < 0)].is_empty() && self.ends_when_stuck(position) {
            return evaluator.scale.ending(self.margin(position));
        }
        let mobility = [options[0].len(), options[1].len()];
        evaluator.value::<N, W>(&sides, mobility, self.given(evaluator, position, &sides, options))
    }

    /// [`Kernel::value`], compiled for the processor.
    fn evaluate(&self, evaluator: &Evaluator<'_>, position: &Self::Position) -> i32;

    /// The lead of the mover's side in a game that is over, in half points.
    fn margin(&self, position: &Self::Position) -> i32;

    /// A margin that the mover provably cannot beat, if one is cheap to find: at most `alpha`, or exact.
    fn stability_bound(&self, position: &Self::Position, alpha: i32) -> Option<i32>;

    /// 128 bits that tell positions apart.
    fn hash(&self, position: &Self::Position) -> [u64; 2];
}

/// Mixes one more word into a [`Kernel::hash`].
#[inline(always)]
fn mix(hash: [u64; 2], word: u64) -> [u64; 2] {
    let fold = |value: u64, odd: u64| {
        let product = u128::from(value) * u128::from(odd);
        product as u64 ^ (product >> 64) as u64
    };
    [fold(hash[0] ^ word, 0x9e37_79b9_7f4a_7c15), fold(hash[1] ^ word, 0xd1b5_4a32_d192_ed03)]
}

/// What [`mix`] starts from: digits of pi.
const HASH_SEED: [u64; 2] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344];
