//! The learned evaluation: a sum of one weight for each tuple, and a few for counts.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Sides, Style, TupleLayout};
use crate::engine::{Bits, Frame, Lanes, Settings, Square};

/// How many tuples are numbered at once: one 512-bit vector of them.
const BLOCK: usize = 32;
/// A tuple's number has 16 bits and never carries, so four are summed as one word.
const WORDS: usize = BLOCK / 4;
/// Counts of moves from here up share a weight.
const MOBILITIES: usize = 48;
/// The last bits of the number of empty squares have weights, since they say who moves last.
const PARITIES: usize = 8;
/// The weights for counts, which come first in each stage.
const COUNT_WEIGHTS: usize = 2 * MOBILITIES + (PARITIES << Sides::<1>::TURN_BITS);

/// For each value of one byte of the board, what its discs add to the numbers of a block's tuples.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Digits([u64; WORDS]);

struct Block {
    /// The bytes of the board that the tuples touch.
    bytes: Vec<(usize, Box<[Digits; 256]>)>,
    /// Where each tuple's weights begin.
    offsets: Vec<u32>,
}

/// A [`TupleLayout`] compiled for one board: from a position to the weights that it picks.
pub(in crate::search) struct Features {
    pub(in crate::search) layout: TupleLayout,
    blocks: Vec<Block>,
    /// The stage for each number of empty squares.
    stages: Vec<u8>,
    pub(in crate::search) stage_len: usize,
}

impl Features {
    pub(in crate::search) fn new(
        layout: TupleLayout,
        settings: &Settings,
        frame: Frame,
    ) -> Features {
        let mut tuples: Vec<(&Vec<Square>, usize)> = Vec::new();
        for (family, offset) in layout.families.iter().zip(Features::offsets(&layout)) {
            tuples.extend(family.iter().map(|tuple| (tuple, offset)));
        }
        // Neighbours share a block, so that on a large board each block reads only a few bytes.
        tuples.sort_by_key(|(tuple, _)| tuple.iter().min().copied());
        let blocks =
            tuples.chunks(BLOCK).map(|tuples| Block::new(tuples, layout.states, frame)).collect();
        let squares = settings.board.width * settings.board.height;
        let to_fill = (squares - settings.board.unplayable.len()).saturating_sub(4).max(1);
        let stage =
            |empties: usize| (empties * layout.stages / to_fill).min(layout.stages - 1) as u8;
        Features {
            blocks,
            stages: (0..=squares).map(stage).collect(),
            stage_len: Features::stage_len(&layout),
            layout,
        }
    }

    pub(in crate::search) fn stage_len(layout: &TupleLayout) -> usize {
        COUNT_WEIGHTS + layout.tuple_weights()
    }

    /// Where each family's weights begin within a stage.
    pub(in crate::search) fn offsets(layout: &TupleLayout) -> impl Iterator<Item = usize> + '_ {
        let sizes = layout.families.iter().map(|family| layout.weights_of(family));
        sizes.scan(COUNT_WEIGHTS, |next, size| Some(std::mem::replace(next, *next + size)))
    }

    #[inline(always)]
    pub(in crate::search) fn stage(&self, empties: usize) -> usize {
        usize::from(self.stages[empties])
    }

    /// Tells `pick` each weight that a position picks within its stage.
    #[inline(always)]
    pub(in crate::search) fn active<const N: usize, W: Lanes>(
        &self,
        sides: &Sides<N>,
        mobility: [usize; 2],
        empties: usize,
        mut pick: impl FnMut(usize),
    ) {
        pick(mobility[0].min(MOBILITIES - 1));
        pick(mobility[1].min(MOBILITIES - 1) + MOBILITIES);
        pick(2 * MOBILITIES + sides.turn * PARITIES + empties % PARITIES);
        // The digits are 1 for the judge, 2 for a rival and 3, which is both, for a neutral disc.
        let neutral = if self.layout.states == 4 { sides.neutral } else { Bits::EMPTY };
        let (ones, twos) = (sides.own | neutral, sides.rivals | sides.neutral);
        for block in &self.blocks {
            let numbers = block.numbers::<N, W>(ones, twos);
            let (fours, rest) = block.offsets.as_chunks::<4>();
            for (word, offsets) in fours.iter().enumerate() {
                pick_each(numbers[word % WORDS], offsets, &mut pick);
            }
            pick_each(numbers[fours.len() % WORDS], rest, &mut pick);
        }
    }
}

/// Picks a weight for each of the tuples whose numbers are in one word.
#[inline(always)]
fn pick_each(mut numbers: u64, offsets: &[u32], pick: &mut impl FnMut(usize)) {
    for &offset in offsets {
        pick(offset as usize + usize::from(numbers as u16));
        numbers >>= 16;
    }
}

impl Block {
    fn new(tuples: &[(&Vec<Square>, usize)], states: usize, frame: Frame) -> Block {
        let mut bytes: BTreeMap<usize, Box<[Digits; 256]>> = BTreeMap::new();
        for (lane, (tuple, _)) in tuples.iter().enumerate() {
            for (place, bit) in tuple.iter().map(|&square| frame.bit(square)).enumerate() {
                let digits =
                    bytes.entry(bit / 8).or_insert_with(|| Box::new([Digits([0; WORDS]); 256]));
                for byte in (0..256).filter(|byte| byte >> (bit % 8) & 1 != 0) {
                    digits[byte].0[lane / 4] +=
                        (states as u64).pow(place as u32) << (lane % 4 * 16);
                }
            }
        }
        let offsets = tuples.iter().map(|&(_, offset)| offset as u32).collect();
        Block { bytes: bytes.into_iter().collect(), offsets }
    }

    /// It names its lanes because the compiler, left to itself, puts the bytes across them and not
    /// the tuples, which halves the speed of a search.
    #[inline(always)]
    fn numbers<const N: usize, W: Lanes>(&self, ones: Bits<N>, twos: Bits<N>) -> [u64; WORDS] {
        let (mut sums, mut numbers) = ([W::splat(0); WORDS], [0; WORDS]);
        for (byte, digits) in &self.bytes {
            let of =
                |set: &Bits<N>| &digits[(set.0[byte / 8 % N] >> (byte % 8 * 8)) as usize % 256];
            let (Digits(ones), Digits(twos)) = (of(&ones), of(&twos));
            for (at, sum) in sums[..WORDS / W::COUNT].iter_mut().enumerate() {
                let twos = W::load(&twos[at * W::COUNT..]);
                *sum = sum.add(W::load(&ones[at * W::COUNT..]).add(twos).add(twos));
            }
        }
        for (at, word) in numbers.iter_mut().enumerate() {
            *word = sums[at / W::COUNT].words()[at % W::COUNT];
        }
        numbers
    }
}

/// What was learned of one variant.
#[derive(Clone)]
pub(in crate::search) struct Network {
    pub(in crate::search) features: Arc<Features>,
    /// In ticks, stage after stage.
    pub(in crate::search) weights: Vec<i16>,
    /// The heuristic that it corrects, or none if it replaces that.
    pub(in crate::search) corrects: Option<Style>,
    /// How many games of self-play it has learned from.
    pub(in crate::search) games: u64,
}

impl Network {
    pub(in crate::search) fn style(&self) -> &Style {
        self.corrects.as_ref().unwrap_or(&Style::USUAL)
    }

    /// The judge's expected lead in ticks, without komi.
    #[inline(always)]
    pub(super) fn value<const N: usize, W: Lanes>(
        &self,
        sides: &Sides<N>,
        mobility: [usize; 2],
        empties: usize,
    ) -> i32 {
        let weights = &self.weights[self.features.stage(empties) * self.features.stage_len..];
        let mut sum: i32 = 0;
        self.features
            .active::<N, W>(sides, mobility, empties, |index| sum += i32::from(weights[index]));
        sum
    }
}
