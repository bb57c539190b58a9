//! `[flip]`: which discs change.

use std::collections::BTreeSet;

use super::{Referee, Spot};

impl Referee<'_> {
    /// Flips from a disc that has just landed, and returns the discs that changed.
    pub(super) fn flip(&mut self, landed: Spot, seat: char) -> BTreeSet<Spot> {
        let rules = self.spec.of(seat);
        let mut changed = BTreeSet::new();
        let mut wave = vec![landed];
        while !wave.is_empty() {
            let runs: Vec<Spot> = wave.drain(..).flat_map(|spot| self.runs(spot, seat)).collect();
            for spot in runs {
                if self.is_locked(&spot, seat) || !changed.insert(spot) {
                    continue;
                }
                if rules.effect == "remove" {
                    self.now.discs.remove(&spot);
                } else if rules.effect == "fade" && self.now.discs[&spot] != 'N' {
                    self.now.discs.insert(spot, 'N');
                } else {
                    self.now.discs.insert(spot, seat);
                    wave.extend(rules.chain.then_some(spot));
                }
            }
        }
        changed
    }

    /// The discs of every run that counts for a disc of `seat` on `from`.
    pub(super) fn runs(&self, from: Spot, seat: char) -> Vec<Spot> {
        let mut found = Vec::new();
        for way in &self.spec.of(seat).directions {
            found.extend(self.run(from, seat, self.spec.ray(from, way)));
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
        let (rules, discs) = (self.spec.of(seat), &self.now.discs);
        let mut run = Vec::new();
        let mut is_closed = false;
        for spot in line {
            match discs.get(&spot) {
                _ if rules.by == "none" => {}
                _ if spot == from => is_closed = rules.ring_closes,
                Some(&disc) if disc == seat => is_closed = true,
                Some(_) if rules.by == "contact" => return vec![spot],
                Some(_) => {
                    run.push(spot);
                    continue;
                }
                None if rules.across_holes && self.is_hole(&spot) => continue,
                None => {}
            }
            break;
        }
        let is_alike = run.iter().all(|spot| discs[spot] == discs[&run[0]]);
        let fits = run.len() >= rules.min_run && rules.max_run.is_none_or(|most| run.len() <= most);
        if is_closed && fits && (rules.mixed_runs || is_alike) { run } else { Vec::new() }
    }
}
