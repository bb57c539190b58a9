//! The referee's own description of a variant, and the file that says the same.

use std::collections::{BTreeMap, BTreeSet};

use flipwright::{Rules, State};

/// A row and a column, from 0, so that spots sort in reading order.
pub(crate) type Spot = (i32, i32);

pub(super) const COMPASS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

pub(crate) fn name((row, column): Spot) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

#[derive(Clone, Default, Debug)]
pub(crate) struct Spec {
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) holes: BTreeSet<Spot>,
    pub(crate) is_hex: bool,
    pub(crate) wraps_sideways: bool,
    pub(crate) wraps_downward: bool,
    pub(crate) extra_lines: Vec<Vec<Spot>>,
    /// Each seat's letter, and whether it plays.
    pub(crate) seats: Vec<(char, bool)>,
    pub(crate) discs: BTreeMap<Spot, char>,
    /// Whether the file draws the holes and discs in a map, or lists them.
    pub(crate) is_drawn: bool,
    pub(crate) to_move: char,
    pub(crate) opening: Vec<String>,
    /// The referee draws nothing: a test adds what was drawn to `holes`.
    pub(crate) random_holes: usize,
    pub(crate) directions: Vec<&'static str>,
    pub(crate) min_run: usize,
    pub(crate) max_run: Option<usize>,
    pub(crate) across_holes: bool,
    pub(crate) ring_closes: bool,
    pub(crate) mixed_runs: bool,
    pub(crate) locked: BTreeSet<Spot>,
    pub(crate) fades: bool,
    pub(crate) chain: bool,
    pub(crate) rule: &'static str,
    pub(crate) opening_zone: BTreeSet<Spot>,
    pub(crate) supply: Option<usize>,
    pub(crate) order: Vec<char>,
    pub(crate) stuck: &'static str,
    pub(crate) fewest_wins: bool,
    pub(crate) values: BTreeMap<Spot, i32>,
    pub(crate) komi: BTreeMap<char, f64>,
    pub(crate) empties: &'static str,
}

impl Spec {
    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.height).flat_map(|row| (0..self.width).map(move |column| (row, column)))
    }

    pub(crate) fn playing(&self) -> impl Iterator<Item = char> {
        self.seats.iter().filter(|(_, plays)| *plays).map(|(letter, _)| *letter)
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

    /// The same game turned half round.
    pub(crate) fn turned(&self) -> Spec {
        self.moved(|(row, column)| (self.height - 1 - row, self.width - 1 - column))
    }

    /// The same game with rows for columns.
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
        let way = |way: &&str| {
            let (origin, end) = (to((0, 0)), to(offset(way)));
            let step = (end.0 - origin.0, end.1 - origin.1);
            COMPASS.into_iter().find(|other| offset(other) == step).unwrap()
        };
        let turn = |text: &String| {
            self.spots().find(|&spot| name(spot) == *text).map_or(text.clone(), |at| name(to(at)))
        };
        Spec {
            holes: set(&self.holes),
            extra_lines: self
                .extra_lines
                .iter()
                .map(|it| it.iter().copied().map(to).collect())
                .collect(),
            discs: self.discs.iter().map(|(&spot, &disc)| (to(spot), disc)).collect(),
            opening: self.opening.iter().map(turn).collect(),
            directions: self.directions.iter().map(way).collect(),
            locked: set(&self.locked),
            opening_zone: set(&self.opening_zone),
            values: self.values.iter().map(|(&spot, &value)| (to(spot), value)).collect(),
            ..self.clone()
        }
    }

    /// The engine's rules for this variant.
    pub(crate) fn rules(&self) -> Rules {
        let text = self.to_toml();
        Rules::from_toml(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    /// The engine's first position.
    pub(crate) fn state(&self) -> State {
        self.rules().start(None, 0).unwrap()
    }

    pub(crate) fn to_toml(&self) -> String {
        let word = |is_second: bool, words: [&'static str; 2]| words[usize::from(is_second)];
        let limit = |limit: Option<usize>| limit.map_or("\"none\"".to_owned(), |it| it.to_string());
        let wrap = [["none", "horizontal"], ["vertical", "both"]][usize::from(self.wraps_downward)];
        let lines: Vec<Vec<String>> = self.extra_lines.iter().map(names).collect();
        let seat = |(disc, plays): &(char, bool)| {
            format!("{{ name = 'Seat {disc}', disc = '{disc}', plays = {plays} }}")
        };
        let values = self.values.iter().map(|(&spot, value)| format!("{} = {value}", name(spot)));
        [
            format!("seats = [{}]", joined(self.seats.iter().map(seat))),
            format!("[board]\n{}", self.shape()),
            format!("grid = {:?}", word(self.is_hex, ["square", "hex"])),
            format!("wrap = {:?}", word(self.wraps_sideways, wrap)),
            format!("extra_lines = {lines:?}"),
            format!("[[starts]]\nid = 'only'\npattern = ''\ndiscs = {{ {} }}", self.listed_discs()),
            format!("to_move = '{}'\nmoves = '{}'", self.to_move, self.opening.join(" ")),
            format!("random_unplayable = {}", self.random_holes),
            format!("[flip]\ndirections = {:?}", self.directions),
            format!("min_run = {}\nmax_run = {}", self.min_run, limit(self.max_run)),
            format!(
                "across_unplayable = {}\nring_closes = {}",
                self.across_holes, self.ring_closes
            ),
            format!("mixed_runs = {}\nlocked = {:?}", self.mixed_runs, names(&self.locked)),
            format!("effect = {:?}\nchain = {}", word(self.fades, ["capture", "fade"]), self.chain),
            format!("[place]\nrule = {:?}\nsupply = {}", self.rule, limit(self.supply)),
            format!("opening_zone = {:?}", names(&self.opening_zone)),
            format!("[turn]\norder = {:?}\nstuck = {:?}", self.order, self.stuck),
            format!("[score]\nwinner = {:?}", word(self.fewest_wins, ["most", "fewest"])),
            format!("values = {{ {} }}", joined(values)),
            format!("komi = {{ {} }}", joined(self.komi.iter().map(|(s, n)| format!("{s} = {n}")))),
            format!("empties = {:?}\n", self.empties),
        ]
        .join("\n")
    }

    fn shape(&self) -> String {
        let Spec { width, height, .. } = *self;
        if !self.is_drawn {
            return format!(
                "width = {width}\nheight = {height}\nunplayable = {:?}",
                names(&self.holes)
            );
        }
        let mut map = String::new();
        for spot in self.spots() {
            let ground =
                if self.holes.contains(&spot) { ['*', '_'][spot.0 as usize % 2] } else { '.' };
            map.push(*self.discs.get(&spot).unwrap_or(&ground));
            map.push(if spot.1 + 1 == width { '\n' } else { ' ' });
        }
        format!("map = '''\n{map}'''")
    }

    fn listed_discs(&self) -> String {
        let mut by_letter: BTreeMap<char, Vec<String>> = BTreeMap::new();
        for (&spot, &disc) in self.discs.iter().filter(|_| !self.is_drawn) {
            by_letter.entry(disc).or_default().push(name(spot));
        }
        joined(by_letter.iter().map(|(letter, names)| format!("{letter} = {names:?}")))
    }
}

/// One step, as rows down and columns right.
fn offset(way: &str) -> Spot {
    let has = |letter| i32::from(way.contains(letter));
    (has('s') - has('n'), has('e') - has('w'))
}

fn names<'a>(spots: impl IntoIterator<Item = &'a Spot>) -> Vec<String> {
    spots.into_iter().copied().map(name).collect()
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
