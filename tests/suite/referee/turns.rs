//! `[place]` and `[move]`: what a seat may do.

use std::collections::BTreeSet;

use super::{Referee, Spot, Turn, name};

impl Referee<'_> {
    /// The placements and then the moves of discs that a seat would have, were it to move.
    pub(super) fn choices(&self, seat: char) -> Vec<String> {
        let mut choices: Vec<String> = self.placements(seat).into_iter().map(name).collect();
        let rules = self.spec.of(seat);
        let may_move = |from: &Spot| rules.moves_discs() && !self.is_locked(from, seat);
        for from in self.discs_of(seat).filter(may_move) {
            let landings = self.landings(from, seat).into_iter();
            choices.extend(landings.map(|to| format!("{}-{}", name(from), name(to))));
        }
        choices.retain(|text| !self.is_forbidden(text, seat));
        choices
    }

    pub(super) fn open_zone(&self, seat: char) -> Vec<Spot> {
        self.spec.of(seat).opening_zone.iter().copied().filter(|it| self.is_empty(it)).collect()
    }

    fn placements(&self, seat: char) -> Vec<Spot> {
        let rules = self.spec.of(seat);
        if rules.supply.is_some_and(|supply| *self.now.placed.get(&seat).unwrap_or(&0) >= supply) {
            return Vec::new();
        }
        if !self.open_zone(seat).is_empty() {
            return self.open_zone(seat);
        }
        let only =
            rules.only.as_ref().map(|only| self.squares(only, &Turn { seat, ..Turn::default() }));
        let is_among = |spot: &Spot| only.as_ref().is_none_or(|only| only.contains(spot));
        let open = || self.empties().filter(is_among).filter(|&spot| self.is_allowed(spot, seat));
        let flips = |&spot: &Spot| self.runs(spot, seat).iter().any(|it| !self.is_locked(it, seat));
        let touches = |&spot: &Spot| self.discs_next_to(spot, seat).next().is_some();
        match rules.rule {
            "must-flip" => open().filter(flips).collect(),
            "flip-else-adjacent" if open().any(|spot| flips(&spot)) => {
                open().filter(flips).collect()
            }
            "adjacent" | "flip-else-adjacent" => open().filter(touches).collect(),
            _ => open().collect(),
        }
    }

    /// By `gravity`, `touch` and `avoid`.
    fn is_allowed(&self, (row, column): Spot, seat: char) -> bool {
        let rules = self.spec.of(seat);
        let is_next_to = |whose: &str| {
            self.discs_next_to((row, column), seat).any(|disc| match whose {
                "own" => disc == seat,
                _ => disc != seat && disc != 'N',
            })
        };
        let rests = || row + 1 == self.spec.height || !self.is_empty(&(row + 1, column));
        (!rules.gravity || rests())
            && rules.touch.is_none_or(is_next_to)
            && !rules.avoid.is_some_and(is_next_to)
    }

    fn discs_next_to(&self, spot: Spot, seat: char) -> impl Iterator<Item = char> {
        let ways = self.spec.of(seat).neighbours.iter();
        ways.filter_map(move |way| self.now.discs.get(&self.spec.step(spot, way)?).copied())
    }

    fn landings(&self, from: Spot, seat: char) -> BTreeSet<Spot> {
        let rules = self.spec.of(seat);
        let near = self.spec.distances(from, rules.jump.iter().copied().max().unwrap_or(0));
        let jumps = near.into_iter().filter(|(_, steps)| rules.jump.contains(steps));
        let slide =
            |way: &&'static str| self.spec.ray(from, way).take_while(|it| self.is_empty(it));
        let slides = rules.slide.iter().flat_map(slide);
        jumps.map(|(to, _)| to).filter(|to| self.is_empty(to)).chain(slides).collect()
    }
}
