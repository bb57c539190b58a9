//! The accelerator: search under plain rules on up to 8x8, where a position is two words.
//!
//! It is the only code besides the engine's that states rules, and is tested against that.

use std::iter::successors;
use std::marker::PhantomData;

use super::{HASH_SEED, Isa, Kernel, Sides, mix};
use crate::engine::{
    Bits, Code, Empties, Logic, Node, ScoreRules, Seat, Settings, WORD_STRIDE, axis_shifts,
};
use crate::search::evaluation::Evaluator;

pub(super) const SHIFTS: [u64; 4] = axis_shifts(WORD_STRIDE);

/// The squares of the lines from one square: the four rising ones, then the four falling ones.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::search) struct SquareRays(pub(super) [[u64; 4]; 2]);

/// Plain rules in one word, with every disc worth the same.
pub(in crate::search) struct SmallRules {
    pub(super) rays: [SquareRays; 64],
    /// [`Logic::inner_squares`], packed for one vector load.
    pub(super) inner: [u64; 4],
    pub(super) plain: Logic<1, true>,
    /// What each empty square adds to the winner's lead, in half points.
    empty_bonus: i32,
}

impl SmallRules {
    pub(super) fn of(settings: &Settings, plain: &Logic<1, true>) -> Option<SmallRules> {
        let ScoreRules { values, empties, winner: _, komi: _ } = &settings.score;
        let inner = plain.inner_squares();
        let rays_of = |bit: usize| {
            let ray = |axis: usize, shift: fn(u64, u64) -> u64| {
                let first = shift(1 << bit, SHIFTS[axis]) & inner[axis];
                let onward = |&square: &u64| {
                    (square & inner[axis] != 0).then(|| shift(square, SHIFTS[axis]))
                };
                successors(Some(first), onward).fold(0, |ray, square| ray | square)
            };
            let shifts: [fn(u64, u64) -> u64; 2] = [|set, by| set << by, |set, by| set >> by];
            SquareRays(shifts.map(|shift| std::array::from_fn(|axis| ray(axis, shift))))
        };
        let empty_bonus = match empties {
            Empties::Nobody => 0,
            Empties::Winner => 2,
            Empties::Leader => return None,
        };
        values.is_empty().then(|| SmallRules {
            rays: std::array::from_fn(rays_of),
            inner,
            plain: plain.clone(),
            empty_bonus,
        })
    }
}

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
        I::call(inline!(|| evaluator.value::<1, _, I>(self, pair)))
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
