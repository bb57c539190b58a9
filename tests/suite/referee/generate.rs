//! Seeded random variants in which discs are placed, sandwiched and counted, on boards for every kernel.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use flipwright::{Move, State};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{Referee, Rulebook, Spec, Spot};

pub(crate) struct Chance(Pcg32);

impl Chance {
    pub(crate) fn new(seed: u64) -> Chance {
        Chance(Pcg32::seed_from_u64(seed))
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + (self.0.next_u32() % (range.end() - range.start() + 1) as u32) as i32
    }

    pub(crate) fn one_in(&mut self, times: i32) -> bool {
        self.within(1..=times) == 1
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.within(0..=items.len() as i32 - 1) as usize].clone()
    }

    /// A legal turn. Moves of discs far outnumber placements, so those get a fair share.
    pub(crate) fn turn(&mut self, state: &State) -> Move {
        let mut legal = state.legal_moves();
        legal.retain(|&turn| turn != Move::Swap);
        let is_shift = |turn: &Move| matches!(turn, Move::Shift { .. });
        if legal.iter().any(is_shift) && !is_shift(&legal[0]) && self.one_in(2) {
            legal.retain(|turn| !is_shift(turn));
        }
        self.pick(&legal)
    }

    /// Up to `most` different spots of the board, in any order.
    pub(super) fn spots(&mut self, spec: &Spec, most: i32) -> Vec<Spot> {
        let mut seen = BTreeSet::new();
        let draws = 0..self.within(1..=most.max(1));
        let spots =
            draws.map(|_| (self.within(0..=spec.height - 1), self.within(0..=spec.width - 1)));
        spots.filter(|&spot| seen.insert(spot)).collect()
    }
}

/// The variant of this seed. Every third is plain Othello but for its board, directions and scoring,
/// because those get kernels of their own; the rest change one rule, a few, or most.
pub(crate) fn random_spec(seed: u64) -> Spec {
    let chance = &mut Chance::new(seed);
    let size = size(chance);
    let mut spec = plain(size, chance);
    match seed % 6 {
        0 | 3 => {}
        1 => chance.pick(&CHANGES)(&mut spec, chance),
        rest => {
            for change in CHANGES {
                if chance.one_in(if rest == 2 { 2 } else { 5 }) {
                    change(&mut spec, chance);
                }
            }
        }
    }
    lay_discs(&mut spec, chance);
    finished(spec, chance)
}

/// The variant with only the directions that its grid has, and now and then an opening.
pub(super) fn finished(mut spec: Spec, chance: &mut Chance) -> Spec {
    let ways: Vec<&str> = spec.grid_directions().collect();
    for list in spec.rulebooks().flat_map(Rulebook::all_ways) {
        list.retain(|way| ways.contains(way));
    }
    for _ in 0..if chance.one_in(5) { chance.within(1..=5) } else { 0 } {
        let legal = Referee::new(&spec).legal();
        spec.opening.extend((!legal.is_empty()).then(|| chance.pick(&legal)));
    }
    spec
}

pub(super) fn size(chance: &mut Chance) -> (i32, i32) {
    let (one, other) = match chance.within(0..=39) {
        0..=3 => (1, chance.within(1..=26)),
        4..=7 => (chance.within(2..=4), chance.within(2..=26)),
        8..=13 => (8, 8),
        14..=27 => (chance.within(3..=8), chance.within(3..=8)),
        28..=34 => (chance.within(7..=11), chance.within(9..=11)),
        35 | 36 => (chance.within(9..=16), chance.within(14..=16)),
        37 => chance.pick(&[(8, 16), (16, 16), (7, 9), (5, 26)]),
        38 => (chance.within(10..=26), chance.within(17..=26)),
        _ => (26, 26),
    };
    if chance.one_in(2) { (one, other) } else { (other, one) }
}

pub(super) fn plain((width, height): (i32, i32), chance: &mut Chance) -> Spec {
    let mut spec = Spec {
        width,
        height,
        seats: vec![('B', true), ('W', true)],
        is_drawn: chance.one_in(2),
        order: vec!['B', 'W'],
        stuck: "pass",
        quiet_limit: 100,
        winner: if chance.one_in(4) { "fewest" } else { "most" },
        empties: chance.pick(&["winner", "nobody", "leader", "nobody", "winner", "nobody"]),
        ..Spec::default()
    };
    if chance.one_in(2) {
        spec.holes.extend(chance.spots(&spec, width * height / 5));
    }
    if chance.one_in(4) {
        spec.common.directions.retain(|_| !chance.one_in(4));
    }
    if chance.one_in(5) {
        spec.values =
            chance.spots(&spec, 8).iter().map(|&at| (at, chance.within(-3..=5))).collect();
    }
    if chance.one_in(5) {
        spec.komi.insert(chance.pick(&['B', 'W']), f64::from(chance.within(-7..=7)) / 2.0);
    }
    spec
}

pub(super) type Change = fn(&mut Spec, &mut Chance);

pub(super) const CHANGES: [Change; 18] = [
    more_seats,
    longer_order,
    extra_lines,
    |spec, _| spec.is_hex = true,
    |spec, _| spec.wraps_sideways = true,
    |spec, _| spec.wraps_downward = true,
    |spec, _| spec.common.min_run = 2,
    |spec, chance| spec.common.max_run = Some(spec.common.min_run + chance.within(0..=2) as usize),
    |spec, _| spec.common.across_holes = true,
    |spec, chance| {
        spec.common.ring_closes = true;
        spec.wraps_sideways |= chance.one_in(2);
    },
    |spec, _| spec.common.mixed_runs = false,
    |spec, chance| {
        spec.common.locked = chance.spots(spec, spec.width * spec.height / 3).into_iter().collect()
    },
    |spec, _| spec.common.effect = "fade",
    |spec, _| spec.common.chain = true,
    |spec, chance| spec.common.rule = chance.pick(&["adjacent", "flip-else-adjacent", "anywhere"]),
    |spec, chance| spec.common.opening_zone = chance.spots(spec, 6).into_iter().collect(),
    |spec, chance| spec.common.supply = Some(chance.within(0..=30) as usize),
    |spec, chance| spec.stuck = chance.pick(&["end", "lose"]),
];

pub(super) fn more_seats(spec: &mut Spec, chance: &mut Chance) {
    for letter in ['R', 'G'].into_iter().take(chance.within(1..=2) as usize) {
        let place = chance.within(0..=spec.seats.len() as i32) as usize;
        spec.seats.insert(place, (letter, !chance.one_in(3)));
    }
    spec.order = spec.playing().collect();
}

fn longer_order(spec: &mut Spec, chance: &mut Chance) {
    for _ in 0..chance.within(1..=4) {
        let (place, seat) = (chance.within(0..=spec.order.len() as i32), chance.pick(&spec.order));
        spec.order.insert(place as usize, seat);
    }
}

fn extra_lines(spec: &mut Spec, chance: &mut Chance) {
    for _ in 0..chance.within(1..=5) {
        let mut line = chance.spots(spec, 9);
        if chance.one_in(2) {
            line.push(line[0]);
        }
        spec.extra_lines.push(line);
    }
}

/// A block in the middle or a scattering all over, which soon fills the edges of a large board.
pub(super) fn lay_discs(spec: &mut Spec, chance: &mut Chance) {
    let mut letters: Vec<char> = spec.seats.iter().map(|&(letter, _)| letter).collect();
    letters.extend(chance.one_in(if spec.common.mixed_runs { 12 } else { 2 }).then_some('N'));
    let is_scattered = chance.one_in(2) || spec.width * spec.height > 128;
    let is_central = |(row, column): Spot| {
        (2 * row + 1 - spec.height).abs() <= 3 && (2 * column + 1 - spec.width).abs() <= 3
    };
    let odds = chance.pick(&[3, 8]);
    let mut discs = Vec::new();
    for spot in spec.spots().filter(|spot| !spec.holes.contains(spot)) {
        if if is_scattered {
            chance.within(1..=10) <= odds
        } else {
            is_central(spot) && !chance.one_in(4)
        } {
            discs.push((spot, chance.pick(&letters)));
        }
    }
    spec.discs.extend(discs);
    spec.to_move = chance.pick(&spec.order);
}
