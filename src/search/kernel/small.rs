//! The accelerator: search under plain rules on up to 8x8, where a position is two words.
//!
//! It is the only code besides the engine's that states rules, and is tested against that.

use std::marker::PhantomData;

use super::small_rules::{SHIFTS, SmallRules};
use super::{HASH_SEED, Isa, Kernel, mix};
use crate::engine::{Bits, Code, Logic, Node, Seat};
use crate::search::evaluation::{Evaluator, Sides};

#[derive(Clone, Copy)]
pub(super) struct Duo {
    own: u64,
    rival: u64,
    /// The mover's komi less the rival's, in half points. Nothing else tells the seats apart.
    komi_lead: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Small<'a, I> {
    logic: &'a Logic<1>,
    rules: &'a SmallRules,
    playable: u64,
    /// For each axis, the squares that have a playable one on both sides.
    through: [u64; 4],
    /// What a disc adds to its owner's lead, in half points.
    disc_worth: i32,
    isa: PhantomData<I>,
}

impl<'a, I: Isa> Small<'a, I> {
    /// The kernel for the games that go on from `node`, and that position.
    pub(super) fn new(logic: &'a Logic<1>, rules: &'a SmallRules, node: &Node<1>) -> (Self, Duo) {
        let (mover, rival) = (logic.mover(node), logic.order[usize::from(1 - node.turn)]);
        let pair = Duo {
            own: node.of(mover).0[0],
            rival: node.of(rival).0[0],
            komi_lead: logic.komi(mover).halves() - logic.komi(rival).halves(),
        };
        let playable = (node.empty | node.occupied()).0[0];
        let through = std::array::from_fn(|axis| {
            rules.inner[axis] & playable & playable << SHIFTS[axis] & playable >> SHIFTS[axis]
        });
        let disc_worth = 2 * logic.sign();
        (Small { logic, rules, playable, through, disc_worth, isa: PhantomData }, pair)
    }

    #[inline(always)]
    fn after(pair: &Duo, bit: usize, flips: u64) -> Duo {
        Duo {
            own: pair.rival ^ flips,
            rival: pair.own | flips | 1 << (bit % 64),
            komi_lead: -pair.komi_lead,
        }
    }
}

impl<I: Isa> Kernel<1> for Small<'_, I> {
    type Position = Duo;
    type Isa = I;

    const IS_PLAIN: bool = true;

    #[inline(always)]
    fn logic(&self) -> &Logic<1> {
        self.logic
    }

    #[inline(always)]
    fn moves(&self, pair: &Duo) -> Bits<1> {
        Bits([I::run_ends(self.rules, pair.own, pair.rival)]) & self.empty(pair)
    }

    #[inline(always)]
    fn play(&self, pair: &Duo, code: Code) -> Duo {
        let bit = code.placed();
        Self::after(pair, bit, I::flips(self.rules, pair.own, pair.rival, bit))
    }

    #[inline(always)]
    fn try_place(&self, pair: &Duo, bit: usize) -> Option<Duo> {
        let flips = I::flips(self.rules, pair.own, pair.rival, bit);
        if flips == 0 { None } else { Some(Self::after(pair, bit, flips)) }
    }

    #[inline(always)]
    fn pass(&self, pair: &Duo) -> Duo {
        Duo { own: pair.rival, rival: pair.own, komi_lead: -pair.komi_lead }
    }

    #[inline(always)]
    fn ends_when_stuck(&self, pair: &Duo) -> bool {
        self.moves(&self.pass(pair)).is_empty()
    }

    #[inline(always)]
    fn next_side(&self, _: &Duo) -> i32 {
        -1
    }

    #[inline(always)]
    fn empty(&self, pair: &Duo) -> Bits<1> {
        Bits([self.playable ^ pair.own ^ pair.rival])
    }

    #[inline(always)]
    fn sides(&self, pair: &Duo) -> Sides<1> {
        Sides {
            own: Bits([pair.own]),
            rivals: Bits([pair.rival]),
            neutral: Bits::EMPTY,
            empty: self.empty(pair),
            // Only goals ask, and there are none here.
            judge: Seat::new(0),
            komi_lead: pair.komi_lead,
            turn: 0,
            to_move: 1,
        }
    }

    #[inline(always)]
    fn options(&self, pair: &Duo) -> [Bits<1>; 2] {
        [self.moves(pair), self.moves(&self.pass(pair))]
    }

    #[inline(always)]
    fn around(&self, set: Bits<1>) -> Bits<1> {
        let mut around: u64 = 0;
        for (shift, inner) in SHIFTS.into_iter().zip(self.rules.inner) {
            around |= (set.0[0] << shift | set.0[0] >> shift) & inner;
        }
        Bits([around])
    }

    #[inline(always)]
    fn evaluate(&self, evaluator: &Evaluator<'_>, pair: &Duo) -> i32 {
        I::call(inline!(|| self.value::<I>(evaluator, pair)))
    }

    #[inline(always)]
    fn margin(&self, pair: &Duo) -> i32 {
        let discs = pair.own.count_ones() as i32 - pair.rival.count_ones() as i32;
        let lead = self.disc_worth * discs + pair.komi_lead;
        let empty = self.empty(pair);
        if empty.is_empty() {
            lead
        } else {
            lead + lead.signum() * self.rules.empty_bonus * empty.len() as i32
        }
    }

    #[inline(always)]
    fn stability_bound(&self, pair: &Duo, alpha: i32) -> Option<i32> {
        let harmful = if self.disc_worth > 0 { pair.rival } else { pair.own };
        let perfect = 2 * self.playable.count_ones() as i32 + pair.komi_lead;
        let empty = self.empty(pair);
        // Many of them will flip yet, so it is worth a look only with some to spare.
        if perfect - 4 * (harmful.count_ones() as i32 - empty.len() as i32) > alpha {
            return None;
        }
        let stability_bound =
            perfect - 4 * I::stable(self.through, harmful, empty.0[0]).count_ones() as i32;
        (stability_bound <= alpha).then_some(stability_bound)
    }

    #[inline(always)]
    fn hash(&self, pair: &Duo) -> [u64; 2] {
        let ([one, other], seat) = (HASH_SEED, pair.komi_lead as u64);
        mix(mix([one ^ seat, other ^ seat], pair.own), pair.rival)
    }
}
