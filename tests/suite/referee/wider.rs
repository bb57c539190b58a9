//! Seeded random variants that also have goals, placing rules, teams, single seats' rules and
//! discs that move or leave.

use std::collections::BTreeSet;

use super::generate::{CHANGES, Change, finished, lay_discs, more_seats, plain, size};
use super::rulebook::Ways;
use super::spec::{COMPASS, REGIONS};
use super::{Chance, Referee, Rulebook, Spec, Spot};

/// A variant with one of these rules, a few, or many, on a board of any size.
pub(crate) fn wider_spec(seed: u64) -> Spec {
    let chance = &mut Chance::new(!seed);
    lasting(seed, size(chance), chance)
}

/// The same on a board that is quick to search.
pub(crate) fn small_spec(seed: u64) -> Spec {
    let chance = &mut Chance::new(!seed);
    lasting(seed, (chance.within(3..=6), chance.within(3..=6)), chance)
}

fn lasting(seed: u64, size: (i32, i32), chance: &mut Chance) -> Spec {
    // Half of all mixes are over at once, and a few of those are enough.
    let mut spec = mixed(seed, size, chance);
    for _ in 0..4 {
        if seed % 7 == 6 || lasts(&spec, chance) {
            break;
        }
        spec = mixed(seed, size, chance);
    }
    spec
}

/// Whether a random game goes on for more than three turns.
fn lasts(spec: &Spec, chance: &mut Chance) -> bool {
    let mut referee = Referee::new(spec);
    (0..4).all(|_| {
        let legal = referee.legal();
        (!legal.is_empty()).then(|| referee.play(&chance.pick(&legal))).is_some()
    })
}

/// The same on at most nine squares, and with so few quiet turns that minimax sees every game.
pub(crate) fn tiny_spec(seed: u64) -> Spec {
    let chance = &mut Chance::new(!seed);
    let size = chance.pick(&[(3, 3), (3, 3), (4, 2), (2, 4), (3, 2), (7, 1), (1, 6)]);
    let spec = mixed(seed, size, chance);
    Spec { quiet_limit: spec.quiet_limit.min(3), opening: Vec::new(), ..spec }
}

/// Two discs that step about, and may do so for 10,000 turns on end.
pub(crate) fn long_walk() -> Spec {
    let common =
        Rulebook { by: "none", rule: "anywhere", jump: vec![1, 2, 3], ..Rulebook::default() };
    let discs = [((0, 0), 'B'), ((3, 3), 'W')].into();
    let spec = plain((4, 4), &mut Chance::new(0));
    Spec { common, discs, holes: BTreeSet::new(), to_move: 'B', quiet_limit: 10_000, ..spec }
}

fn mixed(seed: u64, size: (i32, i32), chance: &mut Chance) -> Spec {
    let mut spec = plain(size, chance);
    let odds = [40, 9, 5, 3][seed as usize % 4];
    if chance.one_in(8) {
        hexagon(&mut spec);
    }
    spec.dock = chance.spots(&spec, 4).into_iter().collect();
    apply(&CHANGES, odds + 2, &mut spec, chance);
    apply(&GAME_CHANGES, odds.min(5), &mut spec, chance);
    apply(&SEAT_CHANGES, odds, &mut spec, chance);
    chance.pick(&SEAT_CHANGES)(&mut spec, chance);
    for seat in spec.playing().collect::<Vec<char>>() {
        if chance.one_in(5) {
            own_rules(seat, &mut spec, chance);
        }
    }
    make_valid(&mut spec, chance);
    lay_discs(&mut spec, chance);
    if spec.any_seat(|rules| rules.rule == "anywhere" || rules.line.or(rules.losing_line).is_some())
    {
        // Else most goals would be met by the first turn.
        let share = chance.pick(&[1, 2, 6]);
        spec.discs.retain(|_, _| chance.one_in(share));
    }
    finished(spec, chance)
}

fn apply(changes: &[Change], odds: i32, spec: &mut Spec, chance: &mut Chance) {
    for change in changes {
        if chance.one_in(odds) {
            change(spec, chance);
        }
    }
}

fn hexagon(spec: &mut Spec) {
    let side = (spec.width.min(spec.height) - 1) | 1;
    (spec.width, spec.height, spec.is_hex, spec.is_hexagon) = (side, side, true, true);
    spec.holes.retain(|&(row, column)| row.max(column) < side);
    spec.values.retain(|&(row, column), _| row.max(column) < side);
    spec.holes.extend(spec.cut_off());
}

const GAME_CHANGES: [Change; 7] = [
    teams,
    |spec, _| spec.winner = "nobody",
    |spec, _| spec.swap = true,
    |spec, chance| spec.quiet_limit = chance.within(1..=6) as usize,
    |spec, chance| spec.limit = Some(chance.within(1..=spec.width * spec.height) as usize),
    |spec, _| spec.draws_at_limit = true,
    |spec, chance| spec.common.rule = chance.pick(&["anywhere", "adjacent", "flip-else-adjacent"]),
];

/// They change the common rules, from which [`own_rules`] takes a seat's.
const SEAT_CHANGES: [Change; 16] = [
    |spec, _| spec.common.by = "contact",
    |spec, chance| {
        spec.common.by = "none";
        spec.common.rule = chance.pick(&["anywhere", "adjacent", "flip-else-adjacent"]);
    },
    |spec, _| spec.common.effect = "remove",
    |spec, chance| {
        spec.common.gravity = true;
        spec.common.rule = chance.pick(&["anywhere", "anywhere", spec.common.rule]);
    },
    |spec, chance| spec.common.touch = Some(chance.pick(&["own", "rival"])),
    |spec, chance| {
        spec.common.avoid = Some(chance.pick(&["own", "rival"]));
        spec.common.rule = chance.pick(&["anywhere", spec.common.rule]);
    },
    |spec, chance| {
        spec.common.neighbours = ways(chance);
        spec.common.rule = chance.pick(&["adjacent", spec.common.rule]);
    },
    |spec, chance| {
        spec.common.jump =
            chance.pick(&[&[1][..], &[2], &[2], &[3], &[4], &[1, 2], &[4, 1]]).into();
        spec.common.supply = spec.common.supply.or(chance.one_in(5).then_some(0));
    },
    |spec, chance| spec.common.slide = ways(chance),
    |spec, chance| {
        spec.common.line = Some(row_length(spec, chance));
        spec.common.exact = chance.one_in(2);
    },
    |spec, chance| {
        spec.common.row_directions = ways(chance);
        spec.common.line = spec.common.line.or(Some(row_length(spec, chance)));
    },
    |spec, chance| spec.common.losing_line = Some(row_length(spec, chance)),
    |spec, chance| {
        spec.common.captures = Some(chance.within(1..=spec.width + spec.height) as usize)
    },
    |spec, chance| {
        spec.common.hold = squares(spec, chance);
        let count = chance.within(0..=spec.common.hold.len().min(4) as i32) as usize;
        spec.common.hold_count = (count > 0).then_some(count);
    },
    |spec, chance| {
        spec.common.wipe_out = true;
        spec.common.by = chance.pick(&["contact", spec.common.by]);
    },
    |spec, chance| spec.common.locked = squares(spec, chance),
];

fn ways(chance: &mut Chance) -> Ways {
    match chance.within(0..=3) {
        0 => vec!["n", "e", "s", "w"],
        1 => vec!["ne", "se", "sw", "nw"],
        _ => COMPASS.into_iter().filter(|_| chance.one_in(2)).collect(),
    }
}

/// A region, or some squares of which one may be unplayable.
fn squares(spec: &Spec, chance: &mut Chance) -> BTreeSet<Spot> {
    match chance.one_in(2) {
        true => spec.region(chance.pick(&REGIONS)),
        false => chance.spots(spec, 5).into_iter().collect(),
    }
}

fn row_length(spec: &Spec, chance: &mut Chance) -> usize {
    let longest = spec.width.max(spec.height).max(2);
    let usual = chance.within(longest.min(3)..=longest.min(6));
    chance.pick(&[usual, usual, usual, usual, 2, longest]) as usize
}

/// Teams are named by colours, so that a file can give those too.
fn teams(spec: &mut Spec, chance: &mut Chance) {
    if spec.seats.len() == 2 {
        more_seats(spec, chance);
    }
    for (seat, _) in spec.seats.clone() {
        spec.teams.extend((!chance.one_in(5)).then(|| (seat, chance.pick(&["teal", "#c0392b"]))));
    }
    if spec.sides().count() < 2 {
        spec.teams.remove(&'W');
    }
}

/// Gives a seat the common rules or Othello's, with changes that leave the board as it is.
fn own_rules(seat: char, spec: &mut Spec, chance: &mut Chance) {
    let mut scratch = spec.clone();
    if chance.one_in(3) {
        scratch.common = Rulebook::default();
    }
    apply(&CHANGES, 9, &mut scratch, chance);
    apply(&SEAT_CHANGES, 7, &mut scratch, chance);
    spec.own.insert(seat, scratch.common);
}

/// Mends what the format refuses, and keeps games of moving discs short.
fn make_valid(spec: &mut Spec, chance: &mut Chance) {
    spec.swap &= spec.playing().count() == 2;
    let removes = spec.any_seat(|rules| rules.effect == "remove");
    let moves = spec.any_seat(|rules| rules.moves_discs());
    if moves && spec.quiet_limit == 100 && !chance.one_in(8) {
        spec.quiet_limit = chance.within(2..=12) as usize;
    }
    let (by_supply, most) = (chance.one_in(3), spec.width + spec.height);
    let has_limit = spec.limit.is_some();
    spec.draws_at_limit &= has_limit || moves;
    for rules in spec.rulebooks() {
        if removes || moves {
            rules.opening_zone.clear();
        }
        if removes && by_supply {
            rules.supply.get_or_insert(chance.within(1..=most) as usize);
        } else if rules.effect == "remove" && !has_limit {
            rules.captures.get_or_insert(chance.within(1..=most) as usize);
        }
        rules.max_run = rules.max_run.map(|most| most.max(rules.min_run));
    }
}
