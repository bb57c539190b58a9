//! How the players fared in some games.

use crate::engine::{MOST_SEATS, Rules, Seat};
use crate::lab::confidence::{GAME_POINTS, Z_95};
use crate::lab::study::{Estimate, TOLERANCE};

/// Draws may rise by so much, and the length change by such a factor, before it is another game.
const MORE_DRAWS: f64 = 0.2;
const LENGTH_FACTOR: f64 = 1.6;
/// A game of fewer turns is over before it has begun, and can only gain by lasting.
const FEWEST_TURNS: f64 = 6.0;
/// Fewer games than this tell nothing of a share within the tolerance.
const FEWEST_TO_CALL: u64 = 50;

/// What the games allow one to say, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Fairness {
    /// Someone's whole interval is outside the tolerance.
    Unfair,
    Doubtful,
    /// Every share is within the tolerance.
    Probable,
    /// So is every interval.
    Sure,
}

/// Sums over some games. A player's points go to the seat in which it began, whatever it swapped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub(super) games: u64,
    pub(super) points: [u64; MOST_SEATS],
    pub(super) draws: u64,
    /// The turns that were no passes.
    pub(super) turns: u64,
    /// By seat: whether it is the first of a side.
    is_side: [bool; MOST_SEATS],
}

impl Tally {
    pub(super) fn new(rules: &Rules) -> Tally {
        let is_side = std::array::from_fn(|seat| rules.sides().contains(&Seat::new(seat)));
        Tally { games: 0, points: [0; MOST_SEATS], draws: 0, turns: 0, is_side }
    }

    pub(super) fn add(&mut self, points: [u64; MOST_SEATS], is_draw: bool, turns: usize) {
        self.games += 1;
        self.points.iter_mut().zip(points).for_each(|(sum, more)| *sum += more);
        self.draws += u64::from(is_draw);
        self.turns += turns as u64;
    }

    fn sides(&self) -> impl Iterator<Item = Seat> {
        (0..MOST_SEATS).filter(|&seat| self.is_side[seat]).map(Seat::new)
    }

    fn even(&self) -> f64 {
        1.0 / self.sides().count() as f64
    }

    fn part(&self, seat: Seat) -> f64 {
        self.points[seat.index()] as f64 / (self.games.max(1) * GAME_POINTS) as f64
    }

    pub(super) fn share(&self, seat: Seat) -> Option<Estimate> {
        let games = self.games;
        (games > 0).then(|| Estimate::wilson(self.part(seat), games, games as f64, Z_95))
    }

    /// The sides with the most and with the fewest points. They differ even where all are level.
    pub(super) fn leader_and_trailer(&self) -> (Seat, Seat) {
        let mut sides: Vec<Seat> = self.sides().collect();
        sides.sort_by_key(|side| std::cmp::Reverse(self.points[side.index()]));
        (sides[0], sides[sides.len() - 1])
    }

    /// Each side's share less an even one.
    pub(super) fn edges(&self) -> impl Iterator<Item = f64> {
        self.sides().map(|side| self.part(side) - self.even())
    }

    /// How far from even the farthest share is.
    pub(super) fn bias(&self) -> f64 {
        self.edges().map(f64::abs).fold(0.0, f64::max)
    }

    /// The standard error of an even share.
    pub(super) fn error(&self) -> f64 {
        (self.even() * (1.0 - self.even()) / self.games.max(1) as f64).sqrt()
    }

    /// As much of the bias as luck can hardly explain.
    pub(super) fn sure_bias(&self) -> f64 {
        if self.games == 0 { 0.0 } else { self.bias() - self.error() }
    }

    pub(super) fn fairness(&self) -> Fairness {
        let edges = || self.sides().filter_map(|side| Some(self.share(side)?.plus(-self.even())));
        if edges().any(|edge| edge.low > TOLERANCE || edge.high < -TOLERANCE) {
            Fairness::Unfair
        } else if self.games < FEWEST_TO_CALL || self.bias() > TOLERANCE {
            Fairness::Doubtful
        } else if edges().all(|edge| -TOLERANCE <= edge.low && edge.high <= TOLERANCE) {
            Fairness::Sure
        } else {
            Fairness::Probable
        }
    }

    /// Whether it looks fair where `before` does not, or is surely nearer to it.
    pub(super) fn improves_on(&self, before: &Tally) -> bool {
        let gain = before.bias() - self.bias();
        self.fairness() >= Fairness::Probable && before.bias() > TOLERANCE
            || self.games > 0 && gain > Z_95 * self.error().hypot(before.error())
    }

    pub(super) fn drawn(&self) -> f64 {
        self.draws as f64 / self.games.max(1) as f64
    }

    pub(super) fn length(&self) -> f64 {
        self.turns as f64 / self.games.max(1) as f64
    }

    pub(super) fn is_more_drawn(&self, before: &Tally) -> bool {
        self.drawn() > before.drawn() + MORE_DRAWS
    }

    pub(super) fn is_all_drawn(&self) -> bool {
        self.drawn() > 0.9
    }

    /// Whether next to nothing is left to play for.
    pub(super) fn is_no_game(&self, before: &Tally) -> bool {
        self.is_all_drawn() || 3.0 * self.length() < before.length()
    }

    /// How the game has become worse, whatever its shares.
    pub(super) fn harms(&self, before: &Tally) -> Vec<&'static str> {
        let is_longer = self.length() > before.length() * LENGTH_FACTOR;
        let harms = [
            (self.is_more_drawn(before), "far more games are drawn"),
            (self.length() * LENGTH_FACTOR < before.length(), "games are far shorter"),
            (is_longer && before.length() >= FEWEST_TURNS, "games are far longer"),
        ];
        harms.into_iter().filter_map(|(is_so, harm)| is_so.then_some(harm)).collect()
    }
}
