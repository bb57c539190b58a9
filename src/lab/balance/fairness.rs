//! What a tally says of a game's fairness, and of harm done to it.

use crate::engine::Seat;
use crate::lab::arena::{Competitor, Estimate, Tally, Z_95, side_index};
use crate::lab::study::TOLERANCE;

/// Draws may rise by so much, and the length change by such a factor, before it is another game.
const MORE_DRAWS: f64 = 0.2;
const LENGTH_FACTOR: f64 = 1.6;
/// A game of fewer turns is over before it has begun, and can only gain by lasting.
const FEWEST_TURNS: f64 = 6.0;
/// Fewer games than this tell nothing of a share within the tolerance.
const FEWEST_TO_CALL: f64 = 50.0;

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

impl Tally {
    fn sides(&self) -> impl Iterator<Item = Seat> {
        self.rules.sides().iter().copied()
    }

    fn even(&self) -> f64 {
        1.0 / self.rules.sides().len() as f64
    }

    /// The player who begins in a seat, whatever it swaps.
    fn player(&self, seat: Seat) -> Competitor {
        Competitor::Player(side_index(&self.rules, seat))
    }

    /// That player's share.
    pub(super) fn share_from(&self, seat: Seat) -> Option<Estimate> {
        self.share(self.player(seat), Z_95)
    }

    /// The sides with the most and with the fewest points. They differ even where all are level.
    pub(super) fn leader_and_trailer(&self) -> (Seat, Seat) {
        let mut sides: Vec<Seat> = self.sides().collect();
        sides.sort_by(|&one, &other| {
            self.part(self.player(other)).total_cmp(&self.part(self.player(one)))
        });
        (sides[0], sides[sides.len() - 1])
    }

    /// Each side's share less an even one.
    pub(super) fn edges(&self) -> impl Iterator<Item = f64> {
        self.sides().map(|side| self.part(self.player(side)) - self.even())
    }

    /// How far from even the farthest share is.
    pub(super) fn bias(&self) -> f64 {
        self.edges().map(f64::abs).fold(0.0, f64::max)
    }

    /// The standard error of an even share, which says how far more games might still move it.
    pub(super) fn error(&self) -> f64 {
        (self.even() * (1.0 - self.even()) / self.games().max(1) as f64).sqrt()
    }

    /// As much of the bias as luck can hardly explain.
    pub(super) fn sure_bias(&self) -> f64 {
        if self.games() == 0 { 0.0 } else { self.bias() - self.error() }
    }

    pub(super) fn fairness(&self) -> Fairness {
        let edges =
            || self.sides().filter_map(|side| Some(self.share_from(side)?.plus(-self.even())));
        if edges().any(|edge| edge.low > TOLERANCE || edge.high < -TOLERANCE) {
            Fairness::Unfair
        } else if (self.games() as f64 * self.worth()) < FEWEST_TO_CALL || self.bias() > TOLERANCE {
            Fairness::Doubtful
        } else if edges().all(|edge| -TOLERANCE <= edge.low && edge.high <= TOLERANCE) {
            Fairness::Sure
        } else {
            Fairness::Probable
        }
    }

    /// Whether it looks fair where `before` does not, or is surely nearer to it.
    pub(super) fn improves_on(&self, before: &Tally) -> bool {
        let error = |tally: &Tally| tally.error() / tally.worth().sqrt();
        let gain = before.bias() - self.bias();
        self.fairness() >= Fairness::Probable && before.bias() > TOLERANCE
            || self.games() > 0 && gain > Z_95 * error(self).hypot(error(before))
    }

    pub(super) fn drawn(&self) -> f64 {
        self.results.draws as f64 / self.games().max(1) as f64
    }

    pub(super) fn is_more_drawn(&self, before: &Tally) -> bool {
        self.drawn() > before.drawn() + MORE_DRAWS
    }

    pub(super) fn is_all_drawn(&self) -> bool {
        self.drawn() > 0.9
    }

    /// Whether next to nothing is left to play for.
    pub(super) fn is_no_game(&self, before: &Tally) -> bool {
        self.is_all_drawn() || 3.0 * self.length.value() < before.length.value()
    }

    /// Whether one player won every game, or all were drawn.
    pub(super) fn has_one_result(&self) -> bool {
        let mut wins = self.sides().map(|side| self.wins(self.player(side)));
        self.results.draws == self.games() || wins.any(|wins| wins == self.games())
    }

    /// How the game has become worse, whatever its shares. One that was too short `may_grow`.
    pub(super) fn harms(&self, before: &Tally, may_grow: bool) -> Vec<&'static str> {
        let is_longer = self.length.value() > before.length.value() * LENGTH_FACTOR;
        let harms = [
            (self.is_more_drawn(before), "far more games are drawn"),
            (self.length.value() * LENGTH_FACTOR < before.length.value(), "games are far shorter"),
            (
                is_longer && !may_grow && before.length.value() >= FEWEST_TURNS,
                "games are far longer",
            ),
        ];
        harms.into_iter().filter_map(|(is_so, harm)| is_so.then_some(harm)).collect()
    }
}
