//! The figures of each square.

use super::details::SquareSums;
use super::sample::Sample;
use crate::engine::Square;
use crate::lab::arena::Estimate;
use crate::lab::comparison::Unit;
use crate::render::Matrix;
use crate::render::svg::Heat;
use crate::support::text::counted;

/// Figures closer together than this are alike, however many games tell them apart.
const LEAST_RANGE: f64 = 0.1;
/// A square's figure from fewer games is left blank.
const FEWEST_GAMES: u64 = 20;

/// One figure that each square has.
pub(super) struct Map {
    /// Its name in JSON.
    pub(super) key: &'static str,
    pub(super) title: &'static str,
    unit: Unit,
    /// From a square's sums, the number of games, and what each is worth as evidence.
    estimate: fn(&SquareSums, u64, f64) -> Option<Estimate>,
}

pub(super) const MAPS: [Map; 4] = [
    Map {
        key: "holder_wins",
        title: "Its last holder wins, %",
        unit: Unit::Percent,
        estimate: |sums, _, worth| Estimate::share(sums.holder_won, sums.held, worth),
    },
    Map {
        key: "flips",
        title: "Flips a game",
        unit: Unit::Number,
        estimate: |sums, _, worth| sums.flips.estimate(worth),
    },
    Map {
        key: "player_wins",
        title: "Whoever plays it wins, %",
        unit: Unit::Percent,
        estimate: |sums, _, worth| Estimate::share(sums.player_won, sums.played, worth),
    },
    Map {
        key: "played",
        title: "Played in % of games",
        unit: Unit::Percent,
        estimate: |sums, games, worth| {
            Estimate::share(sums.played, games, worth).filter(|_| sums.played > 0)
        },
    },
];

impl Map {
    pub(super) fn estimate(&self, sample: &Sample, square: Square) -> Option<Estimate> {
        let (rules, details) = (&sample.tally.rules, &sample.details);
        let sums = details.squares.get(square.row() * rules.width() + square.column())?;
        let is_playable = !rules.settings().board.unplayable.contains(&square);
        (self.estimate)(sums, details.games, sample.tally.worth()).filter(|_| is_playable)
    }

    /// Levels run from the least figure to the greatest, but over no less than a few intervals,
    /// so that mere noise stays pale. There is no map if no square surely differs from another.
    pub(super) fn heat(&self, sample: &Sample) -> Option<Matrix<Option<Heat>>> {
        let rules = &sample.tally.rules;
        let estimates = Matrix::from_fn(rules.width(), rules.height(), |at| {
            self.estimate(sample, at).filter(|it| it.games >= FEWEST_GAMES)
        });
        let known = || estimates.iter().filter_map(|(_, estimate)| *estimate);
        let least = known().map(|it| it.value).fold(f64::INFINITY, f64::min);
        let most = known().map(|it| it.value).fold(least, f64::max);
        let noise = known().map(Estimate::reach).sum::<f64>() / known().count() as f64;
        let range = (most - least).max(4.0 * noise).max(LEAST_RANGE);
        let floor = known().map(|it| it.low).fold(f64::NEG_INFINITY, f64::max);
        let is_flat = known().all(|it| it.high + LEAST_RANGE / 2.0 > floor);
        if is_flat {
            return None;
        }
        Some(Matrix::from_fn(rules.width(), rules.height(), |square| {
            let estimate = estimates[square]?;
            let label = match self.unit {
                Unit::Percent => format!("{:.0}", 100.0 * estimate.value),
                _ if estimate.value < 9.95 => format!("{:.1}", estimate.value),
                _ => format!("{:.0}", estimate.value),
            };
            let games = counted(estimate.games, "game");
            let detail = format!("{} in {games}", self.unit.figure(estimate));
            Some(Heat { level: (estimate.value - least) / range, label, detail })
        }))
    }
}
