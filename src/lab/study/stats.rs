//! Estimates with 95% intervals, from integer sums that no order of adding can change.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use crate::lab::confidence::{Z_95, wilson};

/// A figure, its interval, and the number of games behind it.
#[derive(Clone, Copy, PartialEq, Debug, serde::Serialize)]
pub(in crate::lab) struct Estimate {
    pub(in crate::lab) value: f64,
    pub(in crate::lab) low: f64,
    pub(in crate::lab) high: f64,
    pub(super) games: u64,
}

impl Estimate {
    /// A proportion with Wilson's interval, which stays right near 0 and 1.
    pub(in crate::lab) fn share(hits: u64, games: u64) -> Option<Estimate> {
        (games > 0).then(|| Estimate::wilson(hits as f64 / games as f64, games, games as f64, Z_95))
    }

    /// Games that are worth `trials` independent ones. For the mean of any results between 0 and 1
    /// this errs on the wide side.
    pub(in crate::lab) fn wilson(value: f64, games: u64, trials: f64, z: f64) -> Estimate {
        let (low, high) = wilson(value, trials, z);
        Estimate { value, low, high, games }
    }

    /// The same figure in other units.
    pub(super) fn times(self, factor: f64) -> Estimate {
        let Estimate { value, low, high, games } = self;
        Estimate { value: value * factor, low: low * factor, high: high * factor, games }
    }

    pub(in crate::lab) fn plus(self, offset: f64) -> Estimate {
        let Estimate { value, low, high, games } = self;
        Estimate { value: value + offset, low: low + offset, high: high + offset, games }
    }

    /// Without its sign.
    pub(super) fn size(self) -> Estimate {
        let Estimate { value, low, high, games } = self;
        if value < 0.0 { Estimate { value: -value, low: -high, high: -low, games } } else { self }
    }

    /// By Newcombe's interval for a difference, and by more than `least`.
    pub(in crate::lab) fn is_surely_above(self, other: Estimate, least: f64) -> bool {
        self.value - other.value
            > (self.value - self.low).hypot(other.high - other.value).max(least)
    }

    /// The longer side of the interval.
    pub(super) fn reach(self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }
}

/// What [`Z_95`] becomes so that `claims` intervals all hold together 95 times in 100 (Bonferroni).
pub(super) fn z_for_all(claims: usize) -> f64 {
    // The normal tail beyond z falls at least as fast as exp(-z * z / 2).
    (Z_95 * Z_95 + 2.0 * (claims.max(1) as f64).ln()).sqrt()
}

/// One whole number from each of some games.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(super) struct Mean {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Mean {
    pub(super) fn add(&mut self, value: i64) {
        self.add_times(value, 1);
    }

    fn add_times(&mut self, value: i64, times: u64) {
        self.count += times;
        self.sum += i128::from(value) * i128::from(times);
        self.squares += i128::from(value * value) * i128::from(times);
    }

    /// The standard deviation, which takes two games.
    fn spread(&self) -> Option<f64> {
        let count = self.count as f64;
        let scatter = self.squares as f64 - self.sum as f64 * (self.sum as f64 / count);
        (self.count > 1).then(|| (scatter.max(0.0) / (count - 1.0)).sqrt())
    }

    /// The mean with Student's interval. That of a single game is endless.
    pub(super) fn estimate(&self) -> Option<Estimate> {
        let (games, value) = (self.count, self.sum as f64 / self.count as f64);
        let reach = self.spread().map(|spread| student(games - 1) * spread / (games as f64).sqrt());
        let reach = reach.unwrap_or(f64::INFINITY);
        (games > 0).then_some(Estimate { value, low: value - reach, high: value + reach, games })
    }
}

impl AddAssign for Mean {
    fn add_assign(&mut self, other: Mean) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

/// What takes [`Z_95`]'s place when the spread too is estimated: a table, then Fisher's series.
fn student(freedom: u64) -> f64 {
    const FEW: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    let inverse = 1.0 / freedom as f64;
    let series = Z_95 + inverse * (2.3723 + inverse * (2.8225 + inverse * 2.5558));
    FEW.get(freedom as usize - 1).copied().unwrap_or(series)
}

/// How many games gave each whole number.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(super) struct Histogram(BTreeMap<i32, u64>);

impl Histogram {
    pub(super) fn add(&mut self, value: i32, times: u64) {
        *self.0.entry(value).or_default() += times;
    }

    /// Each value and its count, lowest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (i32, u64)> + '_ {
        self.0.iter().map(|(&value, &count)| (value, count))
    }

    pub(super) fn mean(&self) -> Mean {
        let mut mean = Mean::default();
        self.iter().for_each(|(value, count)| mean.add_times(value.into(), count));
        mean
    }

    /// The standard deviation. Its interval comes from the fourth moment, so it assumes no bell.
    pub(super) fn spread(&self) -> Option<Estimate> {
        let mean = self.mean();
        let (value, Estimate { value: middle, games, .. }) = mean.spread().zip(mean.estimate())?;
        let square = |at: i32| (f64::from(at) - middle) * (f64::from(at) - middle);
        let variance = value * value;
        let scatter = |(at, count): (i32, u64)| {
            count as f64 * (square(at) - variance) * (square(at) - variance)
        };
        let reach =
            student(games - 1) * self.iter().map(scatter).sum::<f64>().sqrt() / games as f64;
        Some(Estimate {
            value,
            low: (variance - reach).max(0.0).sqrt(),
            high: (variance + reach).sqrt(),
            games,
        })
    }

    /// The value that splits the games most evenly into those above and those below, and of such
    /// the nearest to 0. Its interval is the median's, from order statistics.
    pub(super) fn balance_point(&self) -> Option<Estimate> {
        let games: u64 = self.0.values().sum();
        let mut below: u64 = 0;
        let mut candidates: Vec<(u64, i32)> = Vec::new();
        for (value, count) in self.iter() {
            let above = games - below - count;
            candidates.push((below.abs_diff(above), value));
            if let Some((&next, _)) =
                self.0.range(value + 1..).next().filter(|it| *it.0 > value + 1)
            {
                candidates.push(((below + count).abs_diff(above), 0.clamp(value + 1, next - 1)));
            }
            below += count;
        }
        let (_, best) = candidates.into_iter().min_by_key(|&(gap, value)| (gap, value.abs()))?;
        let rank = ((games as f64 - Z_95 * (games as f64).sqrt()) / 2.0).floor().max(0.0) as u64;
        let low = self.nth(rank).map_or(f64::NEG_INFINITY, |low| low.min(best).into());
        let high = self.nth(games + 1 - rank).map_or(f64::INFINITY, |high| high.max(best).into());
        Some(Estimate { value: best.into(), low, high, games })
    }

    /// The value of this rank, from 1.
    fn nth(&self, rank: u64) -> Option<i32> {
        let mut seen: u64 = 0;
        let reaches = |&(_, count): &(i32, u64)| {
            seen += count;
            seen >= rank
        };
        self.iter().find(reaches).filter(|_| rank > 0).map(|(value, _)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(estimate: Estimate, expected: [f64; 3]) {
        let found = [estimate.value, estimate.low, estimate.high];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 2e-3), "{found:?}");
    }

    #[test]
    fn wilson_intervals_match_worked_values() {
        assert_near(Estimate::share(50, 100).unwrap(), [0.5, 0.4038, 0.5962]);
        assert_near(Estimate::share(0, 10).unwrap(), [0.0, 0.0, 0.2775]);
        assert_eq!(Estimate::share(0, 0), None);
    }

    #[test]
    fn a_mean_of_few_games_gets_students_wider_interval() {
        let mut mean = Mean::default();
        (1..=11).for_each(|value| mean.add(value));
        // The spread is sqrt(11), so the interval reaches t(10) = 2.228 each way.
        assert_near(mean.estimate().unwrap(), [6.0, 3.772, 8.228]);
    }

    #[test]
    fn the_balance_point_may_lie_between_two_values() {
        let mut histogram = Histogram::default();
        [(-8, 20), (4, 30), (8, 45), (40, 5)].iter().for_each(|&(at, n)| histogram.add(at, n));
        assert_near(histogram.balance_point().unwrap(), [5.0, 4.0, 8.0]);
    }
}
