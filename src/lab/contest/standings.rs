//! A contest's results, and how far to trust them.

use std::fmt;

use super::Failure;
use crate::lab::confidence::{GAME_POINTS, Z_95, wilson};

/// Rounds of the greatest spread that are added to the evidence, so that a few alike prove little.
const DOUBTING_ROUNDS: f64 = 2.0;

#[derive(Debug)]
pub(crate) struct Standings {
    /// Games that were finished.
    pub(crate) games: u64,
    /// By contestant: games in which no other shared first place.
    pub(crate) wins: Vec<u64>,
    pub(crate) draws: u64,
    pub(crate) failure: Option<Failure>,
    points: Vec<u64>,
    sides: usize,
    rounds: RoundSums,
}

/// Sums over the rounds, of each one's games and of the first contestant's points in it.
#[derive(Debug, Default)]
struct RoundSums {
    count: u64,
    games_squared: u64,
    games_by_points: u64,
    points_squared: u64,
}

/// A difference in rating and its 95% interval. A clean sweep makes it and one end infinite.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Elo {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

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

impl Standings {
    /// `lineup` has a contestant for each side, in rising order.
    pub(super) fn new(lineup: &[usize]) -> Standings {
        let none = vec![0; lineup.last().map_or(0, |last| last + 1)];
        Standings {
            games: 0,
            wins: none.clone(),
            draws: 0,
            failure: None,
            points: none,
            sides: lineup.len(),
            rounds: RoundSums::default(),
        }
    }

    /// Adds the games of one opening, each as the contestants on its winning sides.
    pub(super) fn add_round(&mut self, games: &[Vec<usize>]) {
        let before = self.points[0];
        for winners in games {
            match winners[..] {
                [first, ..] if winners.iter().all(|&other| other == first) => self.wins[first] += 1,
                _ => self.draws += 1,
            }
            for &winner in winners {
                self.points[winner] += GAME_POINTS / winners.len() as u64;
            }
        }
        let (games, points) = (games.len() as u64, self.points[0] - before);
        self.games += games;
        self.rounds.count += u64::from(games > 0);
        self.rounds.games_squared += games * games;
        self.rounds.games_by_points += games * points;
        self.rounds.points_squared += points * points;
    }

    /// A contestant's part of all the points, from 0 to 1. Draws are shared.
    pub(crate) fn share(&self, contestant: usize) -> f64 {
        self.points[contestant] as f64 / (self.games.max(1) * GAME_POINTS) as f64
    }

    /// `12-7, 1 drawn`.
    pub(super) fn tally(&self) -> String {
        let wins: Vec<String> = self.wins.iter().map(u64::to_string).collect();
        format!("{}, {} drawn", wins.join("-"), self.draws)
    }

    /// The first contestant's lead over one side of the rest, once a game has been finished.
    pub(crate) fn elo(&self) -> Option<Elo> {
        let rivals = (self.sides - 1) as f64;
        let elo = |share: f64| 400.0 * (rivals * share / (1.0 - share)).log10();
        let (low, high) = (self.games > 0).then(|| wilson(self.share(0), self.trials(), Z_95))?;
        Some(Elo { value: elo(self.share(0)), low: elo(low), high: elo(high) })
    }

    /// How many independent wins or losses the rounds are as good as. The games of a round are
    /// not independent: a lopsided opening gives each side one, and adds no noise at all.
    pub(in crate::lab) fn trials(&self) -> f64 {
        let RoundSums { count, games_squared, games_by_points, points_squared } = self.rounds;
        let (share, unit) = (self.share(0), GAME_POINTS as f64);
        let spread = points_squared as f64 / (unit * unit)
            - 2.0 * share * games_by_points as f64 / unit
            + share * share * games_squared as f64;
        // The spread if every round had gone wholly to one side.
        let greatest = share * (1.0 - share) * games_squared as f64;
        let (part, rounds) = (if greatest > 0.0 { spread / greatest } else { 1.0 }, count as f64);
        rounds * (rounds + DOUBTING_ROUNDS) / (rounds * part + DOUBTING_ROUNDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Dice;

    fn of_pairs(pairs: impl IntoIterator<Item = [usize; 2]>) -> Standings {
        let mut standings = Standings::new(&[0, 1]);
        pairs.into_iter().for_each(|pair| standings.add_round(&pair.map(|winner| vec![winner])));
        standings
    }

    #[test]
    fn the_interval_is_the_textbook_one() {
        let (low, high) = wilson(0.75, 100.0, Z_95);
        assert_eq!(format!("{low:.4} {high:.4}"), "0.6570 0.8245");
    }

    #[test]
    fn three_wins_in_four_are_191_elo_and_a_sweep_has_only_a_lower_bound() {
        assert_eq!(of_pairs([[0, 0], [0, 1]]).elo().unwrap().value.round(), 191.0);
        let sweep = of_pairs([[0, 0]; 50]).elo().unwrap();
        assert_eq!(
            (sweep.low.round(), sweep.value, sweep.high),
            (446.0, f64::INFINITY, f64::INFINITY)
        );
    }

    #[test]
    fn split_pairs_say_more_than_swept_ones() {
        let split = of_pairs([[0, 1]; 100]).elo().unwrap();
        let swept = of_pairs([[0, 0], [1, 1]].repeat(50)).elo().unwrap();
        assert_eq!((split.value, swept.value), (0.0, 0.0));
        assert!(0.0 < split.high && split.high < swept.high / 5.0, "{split:?} {swept:?}");
    }

    #[test]
    fn a_quarter_of_four_seats_is_level_and_a_shared_first_place_is_a_draw() {
        let mut standings = Standings::new(&[0, 1, 1, 1]);
        standings.add_round(&[vec![0, 1], vec![1, 0], vec![1, 1], vec![1]]);
        assert_eq!((&standings.wins[..], standings.draws), (&[0, 2][..], 2));
        assert_eq!(standings.elo().unwrap().value, 0.0);
    }

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100() {
        // Half of the openings decide their games, and the first player wins 70% of the others.
        let truth = 400.0 * (0.6_f64 / 0.4).log10();
        let mut dice = Dice::new(1);
        let mut pair = || match dice.below(2) {
            0 => [0, 1],
            _ => [(); 2].map(|()| usize::from(dice.below(10) >= 7)),
        };
        let contests = (0..2000).map(|_| of_pairs((0..200).map(|_| pair())).elo().unwrap());
        let held = contests.filter(|elo| (elo.low..elo.high).contains(&truth)).count();
        assert!((1880..=1950).contains(&held), "{held} of 2000");
    }
}
