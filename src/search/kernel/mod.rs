//! Kernels: the ways to make moves fast, each chosen from the compiled rules alone.
//!
//! Every search is written once, against [`Kernel`]. [`General`] runs the engine's own logic at the
//! narrowest width that holds the board, and plays anything. Where the rules are [`Plain`], [`Small`]
//! plays one board of up to 8x8 in a word, and [`Batch`] plays many across vector lanes.

mod batch;
mod cpu;
mod general;
mod lanes;
mod plain;
mod small;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use crate::engine::{Bits, Frame, Logic, Node, Piece, Rules, Seat, Settings, State, WIDEST};

pub(super) use batch::{Batch, Boards};
pub(crate) use cpu::Cpu;
pub(super) use cpu::{Isa, IsaJob};
use general::General;
pub(super) use lanes::Lanes;
pub(super) use plain::Plain;
use small::{Small, SmallRules};

/// The discs of a position as the side that judges it sees them.
#[derive(Clone, Copy)]
pub(super) struct Sides<const N: usize> {
    pub(super) own: Bits<N>,
    /// The discs of every other seat.
    pub(super) rivals: Bits<N>,
    pub(super) neutral: Bits<N>,
    /// The komi in the judge's favour less that in its rivals', in half points.
    pub(super) komi_lead: i32,
    /// Which of the next few turns are the judge's, a bit each; 0 where two seats alternate.
    pub(super) turn: usize,
    /// 1 if the judge's side is to move, -1 if not.
    pub(super) to_move: i32,
}

impl<const N: usize> Sides<N> {
    pub(super) const TURN_BITS: usize = 4;
}

/// What follows a position once nobody has to pass, as the side that was to move sees it.
pub(super) enum Turn<P, const N: usize> {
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
/// A search sees two sides. With more than two seats they are the seat to move at its root, and
/// all the others together.
pub(super) trait Kernel<const N: usize>: Copy + Send + Sync {
    type Position: Copy + Send + Sync;
    type Isa: Isa;

    /// Two seats alternate, every move flips, and the game ends when both are stuck.
    const IS_PLAIN: bool;

    fn logic(&self) -> &Logic<N>;

    /// The position of `node`, which must have this kernel's unplayable squares.
    fn position(&self, node: &Node<N>) -> Self::Position;

    /// Where the mover may place a disc.
    fn moves(&self, position: &Self::Position) -> Bits<N>;

    /// The position after one of [`Kernel::moves`].
    fn place(&self, position: &Self::Position, bit: usize) -> Self::Position;

    /// The position after a disc on an empty square, if that is legal.
    #[inline(always)]
    fn try_place(&self, position: &Self::Position, bit: usize) -> Option<Self::Position> {
        self.moves(position).contains(bit).then(|| self.place(position, bit))
    }

    fn pass(&self, position: &Self::Position) -> Self::Position;

    /// Given that the mover has no move: is the game over?
    fn ends_when_stuck(&self, position: &Self::Position) -> bool;

    /// 1 if the next turn belongs to the mover's side too, -1 if to the other.
    fn next_side(&self, position: &Self::Position) -> i32;

    /// Plays the passes that are forced, if any.
    #[inline(always)]
    fn next_turn(&self, position: &Self::Position) -> Turn<Self::Position, N> {
        let (mut position, mut sign) = (*position, 1);
        loop {
            let moves = self.moves(&position);
            if moves.any() {
                return Turn::Open { position, moves, sign };
            }
            if self.ends_when_stuck(&position) {
                return Turn::Over { margin: sign * self.margin(&position) };
            }
            sign *= self.next_side(&position);
            position = self.pass(&position);
        }
    }

    fn empty(&self, position: &Self::Position) -> Bits<N>;

    fn sides(&self, position: &Self::Position) -> Sides<N>;

    /// Where the judge of [`Kernel::sides`] could place a disc, and where the next of its rivals.
    fn options(&self, position: &Self::Position) -> [Bits<N>; 2];

    /// The squares next to any of `set`, as far as a cheap guess at lines goes.
    #[inline(always)]
    fn around(&self, set: Bits<N>) -> Bits<N> {
        self.logic().neighbours(set)
    }

    /// The lead of the mover's side in a game that is over, in half points.
    fn margin(&self, position: &Self::Position) -> i32;

    /// A margin of at most `alpha` that the mover provably cannot beat, if one is cheap to find.
    fn ceiling(&self, position: &Self::Position, alpha: i32) -> Option<i32>;

    /// 128 bits that tell positions apart.
    fn hash(&self, position: &Self::Position) -> [u64; 2];
}

/// Work that runs on whichever kernel suits the rules.
pub(super) trait Job {
    type Output;

    fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> Self::Output;
}

/// Work that runs on the engine's logic at whichever width suits the rules.
pub(super) trait LogicJob {
    type Output;

    fn run<const N: usize>(self, logic: &Logic<N>) -> Self::Output;
}

/// A variant compiled for search.
pub(crate) struct Machine {
    logic: AnyLogic,
    small: Option<Box<SmallRules>>,
    plain: Option<Plain>,
    pub(super) frame: Frame,
    pub(super) cpu: Cpu,
}

enum AnyLogic {
    One(Box<Logic<1>>),
    Two(Box<Logic<2>>),
    Four(Box<Logic<4>>),
    Widest(Box<Logic<WIDEST>>),
}

impl Machine {
    pub(crate) fn new(rules: &Rules) -> Machine {
        Machine::on(rules, Cpu::chosen())
    }

    pub(super) fn on(rules: &Rules, cpu: Cpu) -> Machine {
        let settings = rules.settings();
        let frame = frame_for(settings);
        let logic = match (frame.stride * settings.board.height).div_ceil(64) {
            1 => AnyLogic::One(Box::new(Logic::new(settings, frame))),
            2 => AnyLogic::Two(Box::new(Logic::new(settings, frame))),
            3 | 4 => AnyLogic::Four(Box::new(Logic::new(settings, frame))),
            _ => AnyLogic::Widest(Box::new(Logic::new(settings, frame))),
        };
        let plain = Plain::of(settings, frame);
        let small = plain.as_ref().and_then(|plain| SmallRules::of(settings, plain)).map(Box::new);
        Machine { logic, small, plain, frame, cpu }
    }

    /// Runs `job` from `state`, on the fastest kernel that plays these rules.
    pub(super) fn run<J: Job>(&self, state: &State, job: J) -> J::Output {
        match (&self.logic, &self.small) {
            (AnyLogic::One(logic), Some(rules)) if self.plain_for(state).is_some() => {
                self.cpu.run(OnSmall { logic, rules, node: state.to_node(self.frame), job })
            }
            _ => self.run_logic(OnGeneral { state, job }),
        }
    }

    /// Whether searches run on the fastest kernel.
    pub(super) fn is_small(&self) -> bool {
        self.small.is_some()
    }

    /// The plain rules, if they are and `state` has nothing that they lack.
    pub(super) fn plain_for(&self, state: &State) -> Option<&Plain> {
        self.plain.as_ref().filter(|_| state.squares_with(Piece::Neutral).next().is_none())
    }

    pub(super) fn run_logic<J: LogicJob>(&self, job: J) -> J::Output {
        match &self.logic {
            AnyLogic::One(logic) => job.run(logic),
            AnyLogic::Two(logic) => job.run(logic),
            AnyLogic::Four(logic) => job.run(logic),
            AnyLogic::Widest(logic) => job.run(logic),
        }
    }

    /// The kernel that perft and random games use, such as `plain-64/avx2`.
    pub(crate) fn kernel_name(&self) -> String {
        let words = match self.logic {
            AnyLogic::One(_) => 1,
            AnyLogic::Two(_) => 2,
            AnyLogic::Four(_) => 4,
            AnyLogic::Widest(_) => WIDEST,
        };
        match self.plain {
            Some(_) => format!("plain-{}/{}", 64 * words, self.cpu.name()),
            None => format!("general-{}", 64 * words),
        }
    }
}

/// Boards up to 8x8 all get rows of 8 bits, so that their kernels shift by constants.
fn frame_for(settings: &Settings) -> Frame {
    let board = &settings.board;
    let fits_a_word = board.width.max(board.height) <= plain::WORD_STRIDE;
    Frame { stride: if fits_a_word { plain::WORD_STRIDE } else { board.width } }
}

struct OnSmall<'a, J> {
    logic: &'a Logic<1>,
    rules: &'a SmallRules,
    node: Node<1>,
    job: J,
}

impl<J: Job> IsaJob for OnSmall<'_, J> {
    type Output = J::Output;

    fn run<I: Isa>(self) -> J::Output {
        let kernel = Small::<I>::new(self.logic, self.rules, &self.node);
        self.job.run(kernel, kernel.position(&self.node))
    }
}

struct OnGeneral<'a, J> {
    state: &'a State,
    job: J,
}

impl<J: Job> LogicJob for OnGeneral<'_, J> {
    type Output = J::Output;

    fn run<const N: usize>(self, logic: &Logic<N>) -> J::Output {
        let node: Node<N> = self.state.to_node(logic.frame);
        let hero: Seat = logic.mover(&node);
        self.job.run(General::new(logic, hero), node)
    }
}

/// Stirs one more word into a [`Kernel::hash`].
#[inline(always)]
fn stir(hash: [u64; 2], word: u64) -> [u64; 2] {
    let fold = |value: u64, odd: u64| {
        let product = u128::from(value) * u128::from(odd);
        product as u64 ^ (product >> 64) as u64
    };
    [fold(hash[0] ^ word, 0x9e37_79b9_7f4a_7c15), fold(hash[1] ^ word, 0xd1b5_4a32_d192_ed03)]
}

/// What [`stir`] starts from: digits of pi.
const UNSTIRRED: [u64; 2] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344];
