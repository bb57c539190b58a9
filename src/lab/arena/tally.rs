//! What games add up to, and how much they prove. All sums are whole numbers, so their order is
//! of no account.

use std::collections::{BTreeMap, HashSet};
use std::ops::AddAssign;

use super::Lineup;
use super::competitor::{Competitor, side_index};
use super::game::PlayedGame;
#[cfg(feature = "cli")]
use super::stats::Elo;
#[cfg(feature = "cli")]
use super::stats::Z_95;
use super::stats::{Estimate, Histogram, Mean};
use crate::engine::{Cause, Empties, MOST_SEATS, Move, Outcome, Rules, Seat};
use crate::search::Ending;
#[cfg(feature = "cli")]
use crate::support::text::{counted, grouped};

/// What a game is worth: the least that one to four winners can share in whole numbers.
const GAME_POINTS: u64 = 12;
/// Only the first so many games are told apart, so that memory does not grow with the rest.
const MOST_COMPARED: u64 = 100_000;
/// Rounds of the greatest spread that are added to the evidence, so that a few alike prove little.
const DOUBTING_ROUNDS: f64 = 2.0;

/// Who won some games.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Results {
    pub(crate) games: u64,
    /// Games in which sides shared first place.
    pub(crate) draws: u64,
    pub(crate) swaps: u64,
    sides: [Score; MOST_SEATS],
    players: [Score; MOST_SEATS],
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
struct Score {
    /// Games won with no other.
    wins: u64,
    /// In [`GAME_POINTS`], which the winning sides of a game share.
    points: u64,
}

impl Results {
    /// One game.
    pub(crate) fn of(rules: &Rules, outcome: Outcome, lineup: Lineup) -> Results {
        let mut results = Results { games: 1, draws: outcome.is_draw.into(), ..Results::default() };
        let winners = || rules.sides().iter().enumerate().filter(|it| outcome.wins[it.1.index()]);
        let each = GAME_POINTS / winners().count().max(1) as u64;
        for (side, _) in winners() {
            for score in [&mut results.sides[side], &mut results.players[lineup[side]]] {
                score.points += each;
                score.wins = (score.points == GAME_POINTS).into();
            }
        }
        results
    }

    fn score(&self, rules: &Rules, competitor: Competitor) -> Score {
        match competitor {
            Competitor::Side(seat) => self.sides[side_index(rules, seat)],
            Competitor::Player(index) => self.players[index],
        }
    }

    pub(crate) fn wins(&self, rules: &Rules, competitor: Competitor) -> u64 {
        self.score(rules, competitor).wins
    }

    /// A competitor's wins and its part of each draw, from 0 to 1.
    pub(crate) fn part(&self, rules: &Rules, competitor: Competitor) -> f64 {
        self.score(rules, competitor).points as f64 / (self.games.max(1) * GAME_POINTS) as f64
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Results) {
        self.games += other.games;
        self.draws += other.draws;
        self.swaps += other.swaps;
        for (sums, more) in [(&mut self.sides, other.sides), (&mut self.players, other.players)] {
            for (sum, more) in sums.iter_mut().zip(more) {
                sum.wins += more.wins;
                sum.points += more.points;
            }
        }
    }
}

/// Sums over any number of finished games under one set of rules.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub(crate) rules: Rules,
    pub(crate) results: Results,
    pub(crate) first_moves: BTreeMap<Move, Results>,
    /// The turns of a game that are no passes, and the squares that it leaves empty.
    pub(crate) length: Mean,
    pub(crate) empty: Mean,
    /// In halves: the first of two sides' lead, or with more sides the best one's over the next.
    pub(crate) margins: Histogram,
    /// In halves, by seat, with more than two sides: how far each is behind the first.
    behind: [Mean; MOST_SEATS],
    causes: [u64; Cause::ALL.len()],
    evidence: Evidence,
}

/// What it takes to say how many independent games a tally is as good as.
#[derive(Clone, Debug, Default)]
struct Evidence {
    /// The games that went into `fingerprints`.
    compared: u64,
    fingerprints: HashSet<u64>,
    /// Some player does not move by chance alone, and so may repeat itself.
    may_repeat: bool,
    /// Sums over the rounds: of 1, and of products of their games and the first player's points.
    rounds: u64,
    games_squared: u64,
    games_by_points: u64,
    points_squared: u64,
}

/// Whether it means anything to be ahead in points. A seat that loses by being stuck still plays
/// for the count on a full board.
pub(crate) fn has_leads(rules: &Rules) -> bool {
    rules.logic().ranks_by_score() && !rules.logic().has_goals
}

impl Tally {
    pub(crate) fn new(rules: &Rules) -> Tally {
        Tally {
            rules: rules.clone(),
            results: Results::default(),
            first_moves: BTreeMap::new(),
            length: Mean::default(),
            empty: Mean::default(),
            margins: Histogram::default(),
            behind: Default::default(),
            causes: Default::default(),
            evidence: Evidence::default(),
        }
    }

    /// Adds a game of which only the end is known, and returns its own results.
    pub(crate) fn add(&mut self, ending: Ending, lineup: Lineup) -> Results {
        let results = Results::of(&self.rules, ending.outcome, lineup);
        self.results += results;
        self.causes[ending.outcome.cause as usize] += 1;
        self.length.add(ending.placed as i64);
        self.empty.add(ending.empty as i64);
        if has_leads(&self.rules) {
            let margin = self.add_scores(ending);
            self.margins.add(margin, 1);
        }
        results
    }

    /// Adds the finished games of one opening.
    pub(crate) fn add_round(&mut self, round: &[PlayedGame]) {
        let before = self.results;
        for (game, ending) in round.iter().filter_map(|game| Some((game, game.ending()?))) {
            let swaps = u64::from(game.last.is_swapped());
            let results = Results { swaps, ..self.add(ending, game.lineup) };
            self.results.swaps += swaps;
            if let Some(&played) = game.moves.first() {
                *self.first_moves.entry(played).or_default() += results;
            }
            self.evidence.may_repeat |= !game.is_random;
            if game.number < MOST_COMPARED {
                self.evidence.compared += 1;
                self.evidence.fingerprints.insert(game.fingerprint());
            }
        }
        let points = self.results.players[0].points - before.players[0].points;
        self.evidence.add_round(self.results.games - before.games, points);
    }

    /// Returns the game's margin.
    fn add_scores(&mut self, Ending { outcome, empty, .. }: Ending) -> i32 {
        let rules = &self.rules;
        let (sides, merit) = (rules.sides(), |side| rules.logic().merit(&outcome.scores, side));
        if let &[first, second] = sides {
            // These empty squares follow the result, so no komi would have to make up for them.
            let won = |seat: Seat| i32::from(outcome.wins[seat.index()]);
            let follow =
                rules.settings().score.empties == Empties::Winner && rules.seats().len() == 2;
            let awarded = if follow { 2 * empty as i32 } else { 0 };
            return merit(first) - merit(second) - (won(first) - won(second)) * awarded;
        }
        let mut merits = [i32::MIN; MOST_SEATS];
        for &side in sides {
            merits[side.index()] = merit(side);
            self.behind[side.index()].add((merit(sides[0]) - merit(side)).into());
        }
        merits.sort_unstable();
        merits[MOST_SEATS - 1] - merits[MOST_SEATS - 2]
    }

    /// Takes in a tally of random games' ends, each of which is full evidence.
    pub(super) fn merge(&mut self, other: Tally) {
        self.results += other.results;
        self.length += other.length;
        self.empty += other.empty;
        self.causes.iter_mut().zip(other.causes).for_each(|(sum, more)| *sum += more);
        self.behind.iter_mut().zip(other.behind).for_each(|(sum, more)| *sum += more);
        other.margins.iter().for_each(|(margin, games)| self.margins.add(margin, games));
        for (played, results) in other.first_moves {
            *self.first_moves.entry(played).or_default() += results;
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.results.games
    }

    pub(crate) fn wins(&self, competitor: Competitor) -> u64 {
        self.results.wins(&self.rules, competitor)
    }

    /// See [`Results::part`].
    pub(crate) fn part(&self, competitor: Competitor) -> f64 {
        self.results.part(&self.rules, competitor)
    }

    pub(crate) fn ended_by(&self, cause: Cause) -> u64 {
        self.causes[cause as usize]
    }

    /// How many different games there are, and among how many that were compared.
    pub(crate) fn distinct(&self) -> (u64, u64) {
        (self.evidence.fingerprints.len() as u64, self.evidence.compared)
    }

    /// The part of the games that is news. A game that players repeat proves nothing that it did
    /// not prove the first time, whereas chance draws each game afresh.
    fn novelty(&self) -> f64 {
        let (distinct, compared) = self.distinct();
        // Where most of the games that were compared are repeats, all later ones are taken to be.
        let among = if 2 * distinct < compared { self.games() } else { compared };
        if self.evidence.may_repeat && compared > 0 { distinct as f64 / among as f64 } else { 1.0 }
    }

    /// A sentence, if some games do not count because they are repeats.
    #[cfg(feature = "cli")]
    pub(crate) fn repeats_in_words(&self) -> Option<String> {
        let (distinct, compared) = self.distinct();
        let first = if compared < self.games() { "first " } else { "" };
        (self.novelty() < 1.0).then(|| {
            format!(
                "The {first}{} games are only {}. A repeat is no new evidence, so it does not \
                 narrow the interval.",
                grouped(compared),
                counted(distinct, "different game"),
            )
        })
    }

    /// What one game is worth as evidence, where an independent one is worth 1. Every interval of
    /// these games rests on it.
    ///
    /// The games of a round are not independent either: a lopsided opening gives each player one,
    /// and adds no noise at all. So there the spread is measured between whole rounds.
    pub(crate) fn worth(&self) -> f64 {
        let Evidence { rounds, games_squared, games_by_points, points_squared, .. } = self.evidence;
        if games_squared == rounds {
            return self.novelty();
        }
        let (share, unit) = (self.part(Competitor::Player(0)), GAME_POINTS as f64);
        let spread = points_squared as f64 / (unit * unit)
            - 2.0 * share * games_by_points as f64 / unit
            + share * share * games_squared as f64;
        // The spread if every round had gone wholly to one player.
        let greatest = share * (1.0 - share) * games_squared as f64;
        let part = if greatest > 0.0 { spread / greatest } else { 1.0 };
        let rounds = rounds as f64 * self.novelty();
        rounds * (rounds + DOUBTING_ROUNDS)
            / (rounds * part + DOUBTING_ROUNDS)
            / self.games() as f64
    }

    /// A competitor's [`Tally::part`], with an interval of `z` standard errors.
    pub(crate) fn share(&self, competitor: Competitor, z: f64) -> Option<Estimate> {
        Estimate::wilson(self.part(competitor), self.games(), self.worth(), z)
    }

    /// The part of all games that so many are, with an interval of `z` standard errors.
    pub(crate) fn rate(&self, games: u64, z: f64) -> Option<Estimate> {
        Estimate::wilson(games as f64 / self.games() as f64, self.games(), self.worth(), z)
    }

    /// The first player's lead over one side of the rest.
    #[cfg(feature = "cli")]
    pub(crate) fn elo(&self) -> Option<Elo> {
        Some(Elo::of(self.share(Competitor::Player(0), Z_95)?, self.rules.sides().len()))
    }

    /// The komi for a side after the first at which two sides would have won equally often, or at
    /// which more would have had equal mean scores. None helps where points alone do not decide.
    pub(crate) fn even_komi(&self, side: Seat) -> Option<Estimate> {
        let lacking = match self.rules.sides().len() {
            _ if !self.rules.has_margins() => None,
            2 => self.margins.balance_point(self.worth()),
            _ => self.behind[side.index()].estimate(self.worth()),
        };
        Some(lacking?.times(0.5).plus(self.rules.logic().komi(side).into()))
    }
}

impl Evidence {
    fn add_round(&mut self, games: u64, points: u64) {
        self.rounds += u64::from(games > 0);
        self.games_squared += games * games;
        self.games_by_points += games * points;
        self.points_squared += points * points;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Dice;

    /// A game of a seat a side that these sides won.
    fn won_by(rules: &Rules, sides: &[usize], lineup: Lineup) -> Results {
        let mut outcome = rules.start(None, 0).unwrap().outcome_if_conceded(rules.seats()[0]);
        outcome.wins = std::array::from_fn(|side| sides.contains(&side));
        Results::of(rules, Outcome { is_draw: sides.len() > 1, ..outcome }, lineup)
    }

    /// Gives the rating from rounds of two different games, each told by who won it.
    fn rater() -> impl Fn(&[[usize; 2]]) -> Elo {
        let rules = Rules::load("4x4").unwrap();
        let wins = [0, 1].map(|player| won_by(&rules, &[player], [0, 1, 1, 1]));
        move |pairs| {
            let mut tally = Tally::new(&rules);
            for pair in pairs {
                pair.iter().for_each(|&winner| tally.results += wins[winner]);
                tally
                    .evidence
                    .add_round(2, pair.iter().map(|&it| wins[it].players[0].points).sum());
            }
            tally.elo().unwrap()
        }
    }

    #[test]
    fn three_wins_in_four_are_191_elo_and_a_sweep_has_only_a_lower_bound() {
        assert_eq!(rater()(&[[0, 0], [0, 1]]).value.round(), 191.0);
        let Elo { low, value, high } = rater()(&[[0, 0]; 50]);
        assert_eq!((low.round(), value, high), (446.0, f64::INFINITY, f64::INFINITY));
    }

    #[test]
    fn split_pairs_say_more_than_swept_ones() {
        let (split, swept) = (rater()(&[[0, 1]; 100]), rater()(&[[0, 0], [1, 1]].repeat(50)));
        assert_eq!((split.value, swept.value), (0.0, 0.0));
        assert!(0.0 < split.high && split.high < swept.high / 5.0, "{split:?} {swept:?}");
    }

    #[test]
    fn a_quarter_of_four_seats_is_level_and_a_shared_first_place_is_no_win() {
        let mut tally = Tally::new(&Rules::load("rolit").unwrap());
        for sides in [&[0, 1][..], &[0, 2], &[1, 3], &[2]] {
            tally.results += won_by(&tally.rules, sides, [0, 1, 1, 1]);
        }
        assert_eq!([0, 1].map(|it| tally.wins(Competitor::Player(it))), [0, 2]);
        assert_eq!(tally.elo().unwrap().value, 0.0);
    }

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100() {
        // Half of the openings decide their games, and the first player wins 70% of the others.
        let (truth, rate, mut dice) = (400.0 * (0.6_f64 / 0.4).log10(), rater(), Dice::new(1));
        let mut pair = || match dice.below(2) {
            0 => [0, 1],
            _ => [(); 2].map(|()| usize::from(dice.below(10) >= 7)),
        };
        let matches = (0..2000).map(|_| rate(&[(); 200].map(|()| pair())));
        let held = matches.filter(|elo| (elo.low..elo.high).contains(&truth)).count();
        assert!((1880..=1950).contains(&held), "{held} of 2000");
    }
}
