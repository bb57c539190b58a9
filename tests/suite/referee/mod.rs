//! A second reading of the variant format: slow, literal, and sharing no code with the engine.

mod authored;
mod ending;
mod file;
mod flips;
mod formulas;
mod generate;
mod own_rules;
mod rulebook;
mod spec;
mod turns;
mod wider;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use authored::{authored_spec, tiny_authored_spec};
pub(crate) use ending::Ending;
use formulas::Turn;
pub(crate) use generate::{Chance, random_spec};
pub(crate) use rulebook::Rulebook;
pub(crate) use spec::{Spec, Spot, name};
pub(crate) use wider::{long_walk, small_spec, tiny_spec, wider_spec};

/// A game by the letter of the manual. Seats are their letters; turns are `d3`, `a1-c3` or `pass`.
#[derive(Clone)]
pub(crate) struct Referee<'a> {
    spec: &'a Spec,
    pub(crate) now: Situation,
    turns: usize,
}

/// All that the rest of a game hangs on, but for its 100,000th turn.
#[derive(Clone, PartialEq, Eq, Hash, Default)]
pub(crate) struct Situation {
    discs: BTreeMap<Spot, char>,
    /// In the turn order.
    place: usize,
    /// Of the seats that have a supply.
    placed: BTreeMap<char, usize>,
    /// Kept if any seat has that goal.
    captures: BTreeMap<char, usize>,
    quiet: usize,
    /// Kept if the rules ask for them.
    turns: usize,
    sunken: BTreeSet<Spot>,
    marks: BTreeMap<&'static str, BTreeSet<Spot>>,
    points: BTreeMap<char, i32>,
    /// The goal, rule or losing row of the last turn, and whose it is.
    verdict: Option<(Ending, char)>,
}

impl<'a> Referee<'a> {
    /// The start, with its opening played.
    pub(crate) fn new(spec: &'a Spec) -> Referee<'a> {
        let place = spec.order.iter().position(|&seat| seat == spec.to_move).unwrap();
        let mut now = Situation { discs: spec.discs.clone(), place, ..Situation::default() };
        now.marks.clone_from(&spec.marks);
        if spec.any_seat(|rules| rules.captures.is_some()) {
            now.captures = spec.playing().map(|seat| (seat, 0)).collect();
        }
        let mut game = Referee { spec, now, turns: 0 };
        spec.opening.iter().for_each(|text| game.play(text));
        game
    }

    pub(crate) fn mover(&self) -> char {
        self.spec.order[self.now.place]
    }

    /// Placements, then moves of discs; `pass` alone for a seat that must; nothing at the end.
    pub(crate) fn legal(&self) -> Vec<String> {
        if self.sudden_ending().is_some() {
            return Vec::new();
        }
        let choices = self.choices(self.mover());
        if !choices.is_empty() {
            return choices;
        }
        let anyone_can = || self.spec.playing().any(|seat| !self.choices(seat).is_empty());
        if self.spec.stuck == "pass" && anyone_can() { vec!["pass".to_owned()] } else { Vec::new() }
    }

    /// Plays one of [`Self::legal`].
    pub(crate) fn play(&mut self, text: &str) {
        if !self.take_turn(text, self.mover()).contains(&"again") {
            self.now.place = (self.now.place + 1) % self.spec.order.len();
        }
    }

    /// It returns what the rules said.
    fn take_turn(&mut self, text: &str, seat: char) -> Vec<&'static str> {
        self.turns += 1;
        self.now.turns += usize::from(self.spec.limit.is_some() || !self.spec.rules.is_empty());
        self.now.quiet += 1;
        if let Some((from, to)) = text.split_once('-') {
            self.now.discs.remove(&spec::spot(from));
            self.land(spec::spot(to), seat)
        } else if text != "pass" {
            self.now.quiet = 0;
            if self.spec.of(seat).supply.is_some() {
                *self.now.placed.entry(seat).or_default() += 1;
            }
            self.land(spec::spot(text), seat)
        } else {
            Vec::new()
        }
    }

    fn land(&mut self, spot: Spot, seat: char) -> Vec<&'static str> {
        let flips = self.open_zone(seat).is_empty();
        self.now.discs.insert(spot, seat);
        let flipped = if flips { self.flip(spot, seat) } else { BTreeSet::new() };
        let mut turn = Turn { seat, placed: Some(spot), flipped };
        let said = self.run_rules(&mut turn);
        self.now.captures.entry(seat).and_modify(|count| *count += turn.flipped.len());
        let ending = match said.last() {
            Some(&"win") => Some(Ending::WinningRule),
            Some(&"lose") => Some(Ending::LosingRule),
            last => self
                .judge(seat, !turn.flipped.is_empty())
                .or((last == Some(&"end")).then_some(Ending::StoppingRule)),
        };
        self.now.verdict = ending.map(|ending| (ending, seat));
        said
    }

    /// The number of move sequences; a finished game counts once.
    pub(crate) fn perft(&self, depth: u32) -> u64 {
        let legal = if depth == 0 { Vec::new() } else { self.legal() };
        let below = |text: &String| {
            let mut next = self.clone();
            next.play(text);
            next.perft(depth - 1)
        };
        if depth == 1 {
            legal.len().max(1) as u64
        } else {
            legal.iter().map(below).sum::<u64>().max(1)
        }
    }

    /// The board in letters, `.` and `*`.
    pub(crate) fn rows(&self) -> Vec<String> {
        let letter = |spot| match self.now.discs.get(&spot) {
            Some(&disc) => disc,
            None if self.is_hole(&spot) => '*',
            None => '.',
        };
        let row = |row| (0..self.spec.width).map(|column| letter((row, column))).collect();
        (0..self.spec.height).map(row).collect()
    }

    pub(crate) fn captures(&self, seat: char) -> Option<usize> {
        self.now.captures.get(&seat).copied()
    }

    fn discs_of(&self, seat: char) -> impl Iterator<Item = Spot> {
        self.now.discs.iter().filter(move |&(_, &disc)| disc == seat).map(|(&spot, _)| spot)
    }

    fn is_empty(&self, spot: &Spot) -> bool {
        !self.now.discs.contains_key(spot) && !self.is_hole(spot)
    }

    fn is_hole(&self, spot: &Spot) -> bool {
        self.spec.holes.contains(spot) || self.now.sunken.contains(spot)
    }

    fn empties(&self) -> impl Iterator<Item = Spot> {
        self.spec.spots().filter(|spot| self.is_empty(spot))
    }
}
