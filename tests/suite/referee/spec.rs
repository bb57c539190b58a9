//! The referee's own description of a variant.

use std::collections::{BTreeMap, BTreeSet};

use super::Rulebook;
use super::formulas::Formula;
use super::own_rules::{Effect, Rule};

/// A row and a column, from 0, so that spots sort in reading order.
pub(crate) type Spot = (i32, i32);

pub(super) const COMPASS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

pub(super) const REGIONS: [&str; 4] = ["dock", "corners", "edges", "centre"];

pub(crate) fn name((row, column): Spot) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

pub(super) fn spot(name: &str) -> Spot {
    (name[1..].parse::<i32>().unwrap() - 1, i32::from(name.as_bytes()[0] - b'a'))
}

#[derive(Clone, Default, Debug)]
pub(crate) struct Spec {
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// Those that a hexagon cuts off are among them.
    pub(crate) holes: BTreeSet<Spot>,
    pub(crate) is_hex: bool,
    pub(super) is_hexagon: bool,
    pub(super) wraps_sideways: bool,
    pub(super) wraps_downward: bool,
    pub(super) extra_lines: Vec<Vec<Spot>>,
    /// The one region that a file names itself.
    pub(super) dock: BTreeSet<Spot>,
    /// Each seat's letter, and whether it plays.
    pub(super) seats: Vec<(char, bool)>,
    pub(super) teams: BTreeMap<char, &'static str>,
    pub(super) discs: BTreeMap<Spot, char>,
    /// Whether the file draws the holes and discs in a map, or lists them.
    pub(super) is_drawn: bool,
    pub(super) to_move: char,
    pub(crate) opening: Vec<String>,
    /// The referee draws nothing: a test adds what was drawn to `holes`.
    pub(crate) random_holes: usize,
    pub(super) common: Rulebook,
    /// Whole rulebooks, of which a file gives the keys that differ.
    pub(super) own: BTreeMap<char, Rulebook>,
    pub(super) order: Vec<char>,
    pub(crate) stuck: &'static str,
    pub(crate) quiet_limit: usize,
    pub(crate) limit: Option<usize>,
    pub(crate) draws_at_limit: bool,
    pub(super) swap: bool,
    pub(crate) winner: &'static str,
    pub(super) values: BTreeMap<Spot, i32>,
    pub(super) komi: BTreeMap<char, f64>,
    pub(super) empties: &'static str,
    pub(super) count: Option<Formula>,
    pub(super) define: Vec<(&'static str, Formula)>,
    pub(super) marks: BTreeMap<&'static str, BTreeSet<Spot>>,
    pub(super) rules: Vec<Rule>,
}

impl Spec {
    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    pub(crate) fn playing(&self) -> impl Iterator<Item = char> {
        self.seats.iter().filter(|(_, plays)| *plays).map(|(letter, _)| *letter)
    }

    /// The rules of a seat's turns.
    pub(crate) fn of(&self, seat: char) -> &Rulebook {
        self.own.get(&seat).unwrap_or(&self.common)
    }

    pub(crate) fn any_seat(&self, has: impl Fn(&Rulebook) -> bool) -> bool {
        self.playing().any(|seat| has(self.of(seat)))
    }

    /// Whether any rule has this `then`.
    pub(crate) fn says(&self, word: &str) -> bool {
        self.rules.iter().any(|rule| matches!(rule.effect, Effect::Then(said) if said == word))
    }

    pub(super) fn rulebooks(&mut self) -> impl Iterator<Item = &mut Rulebook> {
        self.own.values_mut().chain([&mut self.common])
    }

    /// A playing seat's side, which goes by its first seat.
    pub(crate) fn side(&self, seat: char) -> char {
        let Some(team) = self.teams.get(&seat) else { return seat };
        self.playing().find(|other| self.teams.get(other) == Some(team)).unwrap()
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = char> {
        self.playing().filter(|&seat| self.side(seat) == seat)
    }

    /// The playable squares of one of [`REGIONS`].
    pub(super) fn region(&self, name: &str) -> BTreeSet<Spot> {
        let is_within = |&(row, column): &Spot| {
            let axes = [(row, self.height), (column, self.width)];
            let rims = axes.iter().filter(|&&(at, size)| at == 0 || at == size - 1).count();
            match name {
                "corners" => rims == 2,
                "edges" => rims == 1,
                "centre" => axes.iter().all(|(at, size)| (2 * at + 1 - size).abs() <= 1),
                _ => self.dock.contains(&(row, column)),
            }
        };
        self.spots().filter(is_within).filter(|spot| !self.holes.contains(spot)).collect()
    }

    /// The squares that `shape` makes unplayable.
    pub(super) fn cut_off(&self) -> BTreeSet<Spot> {
        if !self.is_hexagon {
            return BTreeSet::new();
        }
        let flat = Spec { wraps_sideways: false, wraps_downward: false, ..self.clone() };
        let radius = (self.width - 1) / 2;
        let near = flat.distances((radius, radius), radius as usize);
        self.spots().filter(|spot| !near.contains_key(spot)).collect()
    }

    pub(super) fn grid_directions(&self) -> impl Iterator<Item = &'static str> {
        COMPASS.into_iter().filter(|&way| !self.is_hex || way != "nw" && way != "se")
    }

    pub(super) fn step(&self, (row, column): Spot, way: &str) -> Option<Spot> {
        let (down, right) = offset(way);
        let along = |to: i32, size: i32, wraps| match wraps {
            true => Some(to.rem_euclid(size)),
            false => (0..size).contains(&to).then_some(to),
        };
        along(row + down, self.height, self.wraps_downward).zip(along(
            column + right,
            self.width,
            self.wraps_sideways,
        ))
    }

    /// The squares met by stepping on and on, which may be for ever.
    pub(super) fn ray(&self, from: Spot, way: &str) -> impl Iterator<Item = Spot> {
        std::iter::successors(self.step(from, way), move |&at| self.step(at, way))
    }

    /// The fewest steps to each square that is at most so many away, with nothing on the board.
    pub(super) fn distances(&self, from: Spot, most: usize) -> BTreeMap<Spot, usize> {
        let (mut found, mut rim) = (BTreeMap::from([(from, 0)]), vec![from]);
        for distance in 1..=most {
            for at in std::mem::take(&mut rim) {
                for next in self.grid_directions().filter_map(|way| self.step(at, way)) {
                    found.entry(next).or_insert_with(|| {
                        rim.push(next);
                        distance
                    });
                }
            }
        }
        found
    }

    /// The same game turned half round, if it has no gravity.
    pub(crate) fn turned(&self) -> Spec {
        self.moved(|(row, column)| (self.height - 1 - row, self.width - 1 - column))
    }

    /// The same game with left for right, if its grid is square.
    pub(crate) fn mirrored(&self) -> Spec {
        self.moved(|(row, column)| (row, self.width - 1 - column))
    }

    /// The same game with rows for columns, if it has no gravity.
    pub(crate) fn transposed(&self) -> Spec {
        Spec {
            width: self.height,
            height: self.width,
            wraps_sideways: self.wraps_downward,
            wraps_downward: self.wraps_sideways,
            ..self.moved(|(row, column)| (column, row))
        }
    }

    fn moved(&self, to: impl Fn(Spot) -> Spot + Copy) -> Spec {
        let set = |spots: &BTreeSet<Spot>| spots.iter().copied().map(to).collect();
        let way = |way: &str| {
            let (origin, end) = (to((0, 0)), to(offset(way)));
            way_of((end.0 - origin.0, end.1 - origin.1))
        };
        let turn = |text: &String| match text.as_str() {
            "pass" => text.clone(),
            _ => text.split('-').map(|it| name(to(spot(it)))).collect::<Vec<_>>().join("-"),
        };
        let line = |line: &Vec<Spot>| line.iter().copied().map(to).collect();
        let mut moved = Spec {
            holes: set(&self.holes),
            extra_lines: self.extra_lines.iter().map(line).collect(),
            dock: set(&self.dock),
            discs: self.discs.iter().map(|(&spot, &disc)| (to(spot), disc)).collect(),
            opening: self.opening.iter().map(turn).collect(),
            values: self.values.iter().map(|(&spot, &value)| (to(spot), value)).collect(),
            ..self.clone()
        };
        for rules in moved.rulebooks() {
            rules.all_ways().into_iter().flatten().for_each(|it| *it = way(it));
            rules.all_squares().into_iter().for_each(|it| *it = set(it));
        }
        moved
    }
}

/// One step, as rows down and columns right.
fn offset(way: &str) -> Spot {
    let has = |letter| i32::from(way.as_bytes().contains(&letter));
    (has(b's') - has(b'n'), has(b'e') - has(b'w'))
}

fn way_of(step: Spot) -> &'static str {
    COMPASS.into_iter().find(|way| offset(way) == step).unwrap()
}

pub(super) fn opposite(way: &str) -> &'static str {
    let (down, right) = offset(way);
    way_of((-down, -right))
}
