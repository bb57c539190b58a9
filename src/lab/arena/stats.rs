//! Estimates with 95% intervals, from integer sums that no order of adding can change.
//!
//! `worth` is what one game counts for as evidence: see [`Tally::worth`](super::Tally::worth).

use std::collections::BTreeMap;
#[cfg(feature = "cli")]
use std::fmt;
use std::ops::AddAssign;

/// Standard deviations that hold 95% of a normal distribution.
pub(crate) const Z_95: f64 = 1.959_964;

/// A figure, its interval, and the number of games behind it.
#[derive(Clone, Copy, PartialEq, Debug, serde::Serialize)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) games: u64,
}

impl Estimate {
    /// The part of some games that `hits` are.
    pub(crate) fn share(hits: u64, games: u64, worth: f64) -> Option<Estimate> {
        Estimate::wilson(hits as f64 / games as f64, games, worth, Z_95)
    }

    /// A part with Wilson's interval of `z` standard errors, which stays right near 0 and 1. For the
    /// mean of any results between 0 and 1 it errs on the wide side.
    pub(crate) fn wilson(value: f64, games: u64, worth: f64, z: f64) -> Option<Estimate> {
        let pull = z * z / (games as f64 * worth);
        let lower_end = |share: f64| {
            let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
            // The usual form, rearranged to give exactly 0 for a share of 0.
            share * share / (share + pull / 2.0 + reach)
        };
        let (low, high) = (lower_end(value), 1.0 - lower_end(1.0 - value));
        (games > 0).then_some(Estimate { value, low, high, games })
    }

    /// The same figure in other units.
    pub(crate) fn times(self, factor: f64) -> Estimate {
        let Estimate { value, low, high, games } = self;
        Estimate { value: value * factor, low: low * factor, high: high * factor, games }
    }

    pub(crate) fn plus(self, offset: f64) -> Estimate {
        let Estimate { value, low, high, games } = self;
        Estimate { value: value + offset, low: low + offset, high: high + offset, games }
    }

    /// Without its sign.
    pub(crate) fn size(self) -> Estimate {
        let Estimate { value, low, high, games } = self;
        if value < 0.0 { Estimate { value: -value, low: -high, high: -low, games } } else { self }
    }

    /// By Newcombe's interval for a difference, and by more than `least`.
    pub(crate) fn is_surely_above(self, other: Estimate, least: f64) -> bool {
        self.value - other.value
            > (self.value - self.low).hypot(other.high - other.value).max(least)
    }

    /// The longer side of the interval.
    pub(crate) fn reach(self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }
}

/// A difference in rating and its 95% interval. A clean sweep makes it and one end infinite.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Elo {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

#[cfg(feature = "cli")]
impl Elo {
    /// The lead of a player with this share over one of the other sides.
    pub(super) fn of(Estimate { value, low, high, .. }: Estimate, sides: usize) -> Elo {
        let elo = |share: f64| 400.0 * ((sides - 1) as f64 * share / (1.0 - share)).log10();
        Elo { value: elo(value), low: elo(low), high: elo(high) }
    }
}

#[cfg(feature = "cli")]
impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, low, high] = [self.value, self.low, self.high].map(|elo| elo.round() as i64);
        match self.value {
            f64::INFINITY => write!(f, "at least {low:+} Elo (95% interval, with no point lost)"),
            f64::NEG_INFINITY => {
                write!(f, "at most {high:+} Elo (95% interval, with no point won)")
            }
            _ => write!(f, "{value:+} Elo (95% interval {low:+} to {high:+})"),
        }
    }
}

/// What [`Z_95`] becomes so that `claims` intervals all hold together 95 times in 100 (Bonferroni).
pub(crate) fn z_for_all(claims: usize) -> f64 {
    // The normal tail beyond z falls at least as fast as exp(-z * z / 2).
    (Z_95 * Z_95 + 2.0 * (claims.max(1) as f64).ln()).sqrt()
}

/// One whole number from each of some games.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Mean {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Mean {
    pub(crate) fn add(&mut self, value: i64) {
        self.add_times(value, 1);
    }

    fn add_times(&mut self, value: i64, times: u64) {
        self.count += times;
        self.sum += i128::from(value) * i128::from(times);
        self.squares += i128::from(value * value) * i128::from(times);
    }

    #[cfg(feature = "cli")]
    pub(crate) fn sum(&self) -> i128 {
        self.sum
    }

    /// The mean, or 0 before the first game.
    pub(crate) fn value(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The standard deviation, which takes two games.
    fn spread(&self) -> Option<f64> {
        let count = self.count as f64;
        let scatter = self.squares as f64 - self.sum as f64 * (self.sum as f64 / count);
        (self.count > 1).then(|| (scatter.max(0.0) / (count - 1.0)).sqrt())
    }

    /// The mean with Student's interval. That of a single game is endless.
    pub(crate) fn estimate(&self, worth: f64) -> Option<Estimate> {
        let (games, value) = (self.count, self.value());
        let reach = reach(self.spread().unwrap_or(0.0), games as f64 * worth);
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

/// How far Student's interval reaches from the mean of so many independent games. His factor comes
/// from a table, and then from Fisher's series.
fn reach(spread: f64, games: f64) -> f64 {
    const FEW: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    let Some(place) = (games.round() as usize).checked_sub(2) else { return f64::INFINITY };
    let inverse = 1.0 / (place + 1) as f64;
    let series = Z_95 + inverse * (2.3723 + inverse * (2.8225 + inverse * 2.5558));
    FEW.get(place).unwrap_or(&series) * spread / games.sqrt()
}

/// How many games gave each whole number.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(crate) struct Histogram(BTreeMap<i32, u64>);

impl Histogram {
    pub(crate) fn add(&mut self, value: i32, times: u64) {
        *self.0.entry(value).or_default() += times;
    }

    /// Each value and its count, lowest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (i32, u64)> + '_ {
        self.0.iter().map(|(&value, &count)| (value, count))
    }

    pub(crate) fn mean(&self) -> Mean {
        let mut mean = Mean::default();
        self.iter().for_each(|(value, count)| mean.add_times(value.into(), count));
        mean
    }

    /// The standard deviation. Its interval comes from the fourth moment, so it assumes no bell.
    pub(crate) fn spread(&self, worth: f64) -> Option<Estimate> {
        let mean = self.mean();
        let (value, middle, games) = (mean.spread()?, mean.value(), mean.count);
        let square = |at: i32| (f64::from(at) - middle) * (f64::from(at) - middle);
        let variance = value * value;
        let scatter = |(at, count): (i32, u64)| {
            count as f64 * (square(at) - variance) * (square(at) - variance)
        };
        let scatter = (self.iter().map(scatter).sum::<f64>() / games as f64).sqrt();
        let reach = reach(scatter, games as f64 * worth);
        Some(Estimate {
            value,
            low: (variance - reach).max(0.0).sqrt(),
            high: (variance + reach).sqrt(),
            games,
        })
    }

    /// The value that splits the games most evenly into those above and those below, and of such
    /// the nearest to 0. Its interval is the median's, from order statistics.
    pub(crate) fn balance_point(&self, worth: f64) -> Option<Estimate> {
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
        let rank =
            ((games as f64 - Z_95 * (games as f64 / worth).sqrt()) / 2.0).floor().max(0.0) as u64;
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
        assert_near(Estimate::share(50, 100, 1.0).unwrap(), [0.5, 0.4038, 0.5962]);
        assert_near(Estimate::share(0, 10, 1.0).unwrap(), [0.0, 0.0, 0.2775]);
        assert_near(Estimate::share(750, 1000, 0.1).unwrap(), [0.75, 0.6570, 0.8245]);
        assert_eq!(Estimate::share(0, 0, 1.0), None);
    }

    #[test]
    fn a_mean_of_few_games_gets_students_wider_interval() {
        let mut mean = Mean::default();
        (1..=11).for_each(|value| mean.add(value));
        // The spread is sqrt(11), so the interval reaches t(10) = 2.228 each way.
        assert_near(mean.estimate(1.0).unwrap(), [6.0, 3.772, 8.228]);
    }

    #[test]
    fn the_balance_point_may_lie_between_two_values() {
        let mut histogram = Histogram::default();
        [(-8, 20), (4, 30), (8, 45), (40, 5)].iter().for_each(|&(at, n)| histogram.add(at, n));
        assert_near(histogram.balance_point(1.0).unwrap(), [5.0, 4.0, 8.0]);
    }
}
