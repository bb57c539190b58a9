//! `[win]`, `[turn]` and `[score]`: when a game ends, and who has won.

use std::collections::BTreeSet;

use super::spec::opposite;
use super::{Referee, Spot, Turn};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) enum Ending {
    Line,
    Captures,
    Hold,
    WipeOut,
    LosingLine,
    WinningRule,
    LosingRule,
    StoppingRule,
    QuietLimit,
    Limit,
    LastTurn,
    /// The seat to move cannot, and loses by it.
    StuckAndOut,
    /// The seat to move cannot, and under `"pass"` no other can.
    Stuck,
}

impl Referee<'_> {
    pub(crate) fn ending(&self) -> Option<Ending> {
        let loses = || self.spec.stuck == "lose" && self.empties().next().is_some();
        let stuck = || if loses() { Ending::StuckAndOut } else { Ending::Stuck };
        self.sudden_ending().or_else(|| self.legal().is_empty().then(stuck))
    }

    pub(crate) fn over(&self) -> bool {
        self.ending().is_some()
    }

    pub(crate) fn has_met_goal(&self) -> bool {
        self.now.verdict.is_some_and(|(ending, _)| ending != Ending::LosingLine)
    }

    /// An ending that does not ask who can move.
    pub(super) fn sudden_ending(&self) -> Option<Ending> {
        let goal = self.now.verdict.map(|(ending, _)| ending);
        let quiet = (self.now.quiet >= self.spec.quiet_limit).then_some(Ending::QuietLimit);
        let limit =
            (self.spec.limit.is_some_and(|limit| self.turns >= limit)).then_some(Ending::Limit);
        goal.or(quiet).or(limit).or((self.turns >= 100_000).then_some(Ending::LastTurn))
    }

    /// The goal that a seat meets after its turn, or else its losing row.
    pub(super) fn judge(&self, seat: char, has_flipped: bool) -> Option<Ending> {
        let (spec, rules) = (self.spec, self.spec.of(seat));
        let is_line = |line, row| row == line || row > line && !rules.exact;
        let held = self.discs_of(seat).filter(|spot| rules.hold.contains(spot)).count();
        let wanted =
            rules.hold_count.unwrap_or(rules.hold.iter().filter(|it| !self.is_hole(it)).count());
        let mut rivals = spec.playing().filter(|&other| spec.side(other) != spec.side(seat));
        let is_alone = rivals.all(|rival| self.discs_of(rival).next().is_none());
        let goals = [
            (
                Ending::Line,
                rules.line.is_some_and(|it| self.rows_of(seat).any(|row| is_line(it, row))),
            ),
            (Ending::Captures, rules.captures.is_some_and(|it| self.now.captures[&seat] >= it)),
            (Ending::Hold, held >= wanted.max(1)),
            (Ending::WipeOut, rules.wipe_out && has_flipped && is_alone),
            (
                Ending::LosingLine,
                rules.losing_line.is_some_and(|it| self.rows_of(seat).any(|row| row >= it)),
            ),
        ];
        goals.into_iter().find(|&(_, is_met)| is_met).map(|(ending, _)| ending)
    }

    /// The length of the row through each of a seat's discs, along each direction that counts.
    fn rows_of(&self, seat: char) -> impl Iterator<Item = usize> {
        let length = move |from: Spot, way: &'static str| {
            let is_on = |at: &Spot| *at != from && self.now.discs.get(at) == Some(&seat);
            let arms = [way, opposite(way)].map(|way| self.spec.ray(from, way).take_while(is_on));
            1 + arms.into_iter().flatten().collect::<BTreeSet<Spot>>().len()
        };
        let ways = &self.spec.of(seat).row_directions;
        self.discs_of(seat).flat_map(move |from| ways.iter().map(move |way| length(from, way)))
    }

    /// The playing seats' scores, in seat order.
    pub(crate) fn scores(&self) -> Vec<f64> {
        let mut scores: Vec<f64> = self.spec.playing().map(|seat| self.count(seat)).collect();
        if self.spec.empties == "winner"
            && self.spec.count.is_none()
            && scores.len() == 2
            && self.over()
        {
            let (winners, empties) = (self.winners(), self.empties().count() as f64);
            for (score, seat) in scores.iter_mut().zip(self.spec.playing()) {
                if winners.len() == 2 {
                    *score += empties / 2.0;
                } else if winners.contains(&seat) != (self.spec.winner == "fewest") {
                    *score += empties;
                }
            }
        }
        scores
    }

    /// Every seat of the winning sides, in seat order; none before the end.
    pub(crate) fn winners(&self) -> Vec<char> {
        let sides = self.winning_sides();
        self.spec.playing().filter(|&seat| sides.contains(&self.spec.side(seat))).collect()
    }

    pub(crate) fn winning_sides(&self) -> Vec<char> {
        let spec = self.spec;
        let out = match (self.ending(), self.now.verdict) {
            (None, _) => return Vec::new(),
            (_, Some((Ending::LosingLine | Ending::LosingRule, seat))) => Some(spec.side(seat)),
            (_, Some((Ending::StoppingRule, _))) => None,
            (_, Some((_, seat))) => return vec![spec.side(seat)],
            (Some(Ending::StuckAndOut), _) => Some(spec.side(self.mover())),
            _ => None,
        };
        let is_at_limit = matches!(self.ending(), Some(Ending::QuietLimit | Ending::Limit));
        if is_at_limit && spec.draws_at_limit {
            return spec.sides().collect();
        }
        let rank = |&side: &char| {
            let seats = spec.playing().filter(|&seat| spec.side(seat) == side);
            let sum: f64 = seats.map(|seat| self.count(seat)).sum();
            match spec.winner {
                "most" => sum,
                "fewest" => -sum,
                _ => 0.0,
            }
        };
        let mut sides: Vec<char> = spec.sides().filter(|&side| Some(side) != out).collect();
        let best = sides.iter().map(rank).reduce(f64::max);
        sides.retain(|side| Some(rank(side)) == best);
        sides
    }

    /// The score by which the winner is found.
    fn count(&self, seat: char) -> f64 {
        let mut points = f64::from(self.worth(seat));
        let rivals: Vec<char> = self.spec.playing().filter(|&other| other != seat).collect();
        if self.spec.empties == "leader"
            && self.spec.count.is_none()
            && rivals.len() == 1
            && self.over()
        {
            let empties = self.empties().count() as f64;
            points += match self.worth(seat) - self.worth(rivals[0]) {
                0 => empties / 2.0,
                1.. => empties,
                _ => 0.0,
            };
        }
        let komi = self.spec.komi.get(&seat).unwrap_or(&0.0);
        if self.spec.winner == "fewest" { points - komi } else { points + komi }
    }

    fn worth(&self, seat: char) -> i32 {
        let counted = match &self.spec.count {
            Some(count) => self.number(count, &Turn { seat, ..Turn::default() }),
            None => self.discs_of(seat).map(|spot| self.spec.values.get(&spot).unwrap_or(&1)).sum(),
        };
        counted + self.points(seat)
    }
}
