//! A second reading of the variant format: slow, literal, and sharing no code with the engine.

mod generate;
mod spec;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use generate::{Chance, random_spec};
pub(crate) use spec::{Spec, Spot, name};

/// A game by the letter of the manual. Seats are their letters, and moves are `d3` or `pass`.
#[derive(Clone)]
pub(crate) struct Referee<'a> {
    spec: &'a Spec,
    discs: BTreeMap<Spot, char>,
    turn: usize,
    placed: BTreeMap<char, usize>,
}

impl<'a> Referee<'a> {
    /// The start, with its opening played.
    pub(crate) fn new(spec: &'a Spec) -> Referee<'a> {
        let turn = spec.order.iter().position(|&seat| seat == spec.to_move).unwrap();
        let mut game = Referee { spec, discs: spec.discs.clone(), turn, placed: BTreeMap::new() };
        spec.opening.iter().for_each(|text| game.play(text));
        game
    }

    pub(crate) fn mover(&self) -> char {
        self.spec.order[self.turn]
    }

    /// In reading order; `pass` alone for a seat that must; nothing once the game is over.
    pub(crate) fn legal(&self) -> Vec<String> {
        let placements = self.placements(self.mover());
        if !placements.is_empty() {
            return placements.into_iter().map(name).collect();
        }
        let anyone_can = || self.spec.playing().any(|seat| !self.placements(seat).is_empty());
        if self.spec.stuck == "pass" && anyone_can() { vec!["pass".to_owned()] } else { Vec::new() }
    }

    pub(crate) fn over(&self) -> bool {
        self.legal().is_empty()
    }

    /// Plays one of [`Self::legal`].
    pub(crate) fn play(&mut self, text: &str) {
        let seat = self.mover();
        if text != "pass" {
            let spot =
                (text[1..].parse::<i32>().unwrap() - 1, i32::from(text.as_bytes()[0] - b'a'));
            let flips = self.open_zone().is_empty();
            self.discs.insert(spot, seat);
            *self.placed.entry(seat).or_default() += 1;
            if flips {
                self.flip(spot, seat);
            }
        }
        self.turn = (self.turn + 1) % self.spec.order.len();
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
        let letter = |spot| match self.discs.get(&spot) {
            Some(&disc) => disc,
            None if self.spec.holes.contains(&spot) => '*',
            None => '.',
        };
        let row = |row| (0..self.spec.width).map(|column| letter((row, column))).collect();
        (0..self.spec.height).map(row).collect()
    }

    /// The playing seats' scores, in seat order.
    pub(crate) fn scores(&self) -> Vec<f64> {
        let mut scores: Vec<f64> = self.spec.playing().map(|seat| self.count(seat)).collect();
        if self.spec.empties == "winner" && scores.len() == 2 && self.over() {
            let (winners, empties) = (self.winners(), self.empties().count() as f64);
            for (score, seat) in scores.iter_mut().zip(self.spec.playing()) {
                if winners.len() == 2 {
                    *score += empties / 2.0;
                } else if winners.contains(&seat) != self.spec.fewest_wins {
                    *score += empties;
                }
            }
        }
        scores
    }

    /// In seat order; none before the end.
    pub(crate) fn winners(&self) -> Vec<char> {
        if !self.over() {
            return Vec::new();
        }
        let mut seats: Vec<char> = self.spec.playing().collect();
        if self.spec.stuck == "lose" && self.empties().next().is_some() {
            seats.retain(|&seat| seat != self.mover());
        }
        let counts = seats.iter().map(|&seat| self.count(seat));
        let best = counts.reduce(if self.spec.fewest_wins { f64::min } else { f64::max });
        seats.retain(|&seat| Some(self.count(seat)) == best);
        seats
    }

    /// The score by which the winner is found.
    fn count(&self, seat: char) -> f64 {
        let mut points = f64::from(self.worth(seat));
        let rivals: Vec<char> = self.spec.playing().filter(|&other| other != seat).collect();
        if self.spec.empties == "leader" && rivals.len() == 1 && self.over() {
            let empties = self.empties().count() as f64;
            points += match self.worth(seat) - self.worth(rivals[0]) {
                0 => empties / 2.0,
                1.. => empties,
                _ => 0.0,
            };
        }
        let komi = self.spec.komi.get(&seat).unwrap_or(&0.0);
        if self.spec.fewest_wins { points - komi } else { points + komi }
    }

    fn worth(&self, seat: char) -> i32 {
        let spots = self.discs.iter().filter(|&(_, &disc)| disc == seat).map(|(spot, _)| spot);
        spots.map(|spot| self.spec.values.get(spot).unwrap_or(&1)).sum()
    }

    fn empties(&self) -> impl Iterator<Item = Spot> {
        self.spec
            .spots()
            .filter(|spot| !self.discs.contains_key(spot) && !self.spec.holes.contains(spot))
    }

    fn open_zone(&self) -> Vec<Spot> {
        let is_empty =
            |spot: &Spot| !self.discs.contains_key(spot) && !self.spec.holes.contains(spot);
        self.spec.opening_zone.iter().copied().filter(is_empty).collect()
    }

    fn placements(&self, seat: char) -> Vec<Spot> {
        if self.spec.supply.is_some_and(|supply| *self.placed.get(&seat).unwrap_or(&0) >= supply) {
            return Vec::new();
        }
        if !self.open_zone().is_empty() {
            return self.open_zone();
        }
        let flips =
            |&spot: &Spot| self.runs(spot, seat).iter().any(|it| !self.spec.locked.contains(it));
        let touches = |&spot: &Spot| {
            let mut neighbours =
                self.spec.grid_directions().filter_map(|way| self.spec.step(spot, way));
            neighbours.any(|neighbour| self.discs.contains_key(&neighbour))
        };
        match self.spec.rule {
            "must-flip" => self.empties().filter(flips).collect(),
            "flip-else-adjacent" if self.empties().any(|spot| flips(&spot)) => {
                self.empties().filter(flips).collect()
            }
            "adjacent" | "flip-else-adjacent" => self.empties().filter(touches).collect(),
            _ => self.empties().collect(),
        }
    }

    fn flip(&mut self, placed: Spot, seat: char) {
        let mut changed = BTreeSet::new();
        let mut wave = vec![placed];
        while !wave.is_empty() {
            let runs: Vec<Spot> = wave.drain(..).flat_map(|spot| self.runs(spot, seat)).collect();
            for spot in runs {
                if self.spec.locked.contains(&spot) || !changed.insert(spot) {
                    continue;
                }
                let fades = self.spec.fades && self.discs[&spot] != 'N';
                self.discs.insert(spot, if fades { 'N' } else { seat });
                if self.spec.chain && !fades {
                    wave.push(spot);
                }
            }
        }
    }

    /// The discs of every run that counts for a disc of `seat` on `from`.
    fn runs(&self, from: Spot, seat: char) -> Vec<Spot> {
        let mut found = Vec::new();
        for way in &self.spec.directions {
            let line =
                std::iter::successors(self.spec.step(from, way), |&at| self.spec.step(at, way));
            found.extend(self.run(from, seat, line));
        }
        for written in self.spec.extra_lines.iter().filter(|line| line.contains(&from)) {
            let is_loop = written.first() == written.last();
            for line in [written.clone(), written.iter().rev().copied().collect()] {
                let again = if is_loop { &line[1..] } else { &[] };
                let onward = line.iter().chain(again).copied().skip_while(|&at| at != from).skip(1);
                found.extend(self.run(from, seat, onward));
            }
        }
        found
    }

    fn run(&self, from: Spot, seat: char, line: impl Iterator<Item = Spot>) -> Vec<Spot> {
        let spec = self.spec;
        let mut run = Vec::new();
        let mut is_closed = false;
        for spot in line {
            match self.discs.get(&spot) {
                _ if spot == from => is_closed = spec.ring_closes,
                Some(&disc) if disc == seat => is_closed = true,
                Some(_) => {
                    run.push(spot);
                    continue;
                }
                None if spec.across_holes && spec.holes.contains(&spot) => continue,
                None => {}
            }
            break;
        }
        let is_alike = run.iter().all(|spot| self.discs[spot] == self.discs[&run[0]]);
        let fits = run.len() >= spec.min_run && spec.max_run.is_none_or(|most| run.len() <= most);
        if is_closed && fits && (spec.mixed_runs || is_alike) { run } else { Vec::new() }
    }
}
