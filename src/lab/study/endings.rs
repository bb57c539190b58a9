//! How games ended. This is all that is kept of most games, and it is cheap.

use std::ops::AddAssign;

use serde_json::{Map, Value, json};

use super::game::Playout;
use super::party::Party;
use super::stats::{Estimate, Histogram, Mean};
use crate::engine::{Empties, MOST_SEATS, Outcome, Rules, Seat};
use crate::lab::causes::ByCause;
use crate::lab::confidence::GAME_POINTS;
use crate::search::Ending;

/// Who won some games. Arrays are by seat, and each seat of a team has the team's.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(super) struct Results {
    pub(super) games: u64,
    /// Games won with no other side.
    pub(super) wins: [u64; MOST_SEATS],
    pub(super) draws: u64,
    points: [u64; MOST_SEATS],
    /// Under the swap rule: the wins of the player who began, and of the other.
    pub(super) player_wins: [u64; 2],
    pub(super) swaps: u64,
}

/// Sums over any number of games.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(super) struct Endings {
    pub(super) results: Results,
    pub(super) causes: ByCause,
    pub(super) length: Mean,
    pub(super) empty: Mean,
    /// In halves: the first of two sides' lead, or with more sides the best one's over the next.
    pub(super) margins: Histogram,
    /// In halves, with more than two sides: how far each is behind the first.
    behind: [Mean; MOST_SEATS],
}

/// Whether it means anything to be ahead in points. A seat that loses by being stuck still plays
/// for the count on a full board.
pub(super) fn has_leads(rules: &Rules) -> bool {
    rules.logic().ranks_by_score() && !rules.logic().has_goals
}

/// By seat: its side's part of one game's [`GAME_POINTS`].
pub(in crate::lab) fn points(rules: &Rules, outcome: Outcome) -> [u64; MOST_SEATS] {
    let winners = rules.sides().iter().filter(|side| outcome.wins[side.index()]).count();
    let each = [0, GAME_POINTS, GAME_POINTS / 2, GAME_POINTS / 3, GAME_POINTS / 4][winners];
    outcome.wins.map(|won| u64::from(won) * each)
}

/// The first seat of the side that won; `None` in a draw.
pub(super) fn winning_side(outcome: Outcome) -> Option<Seat> {
    outcome.winners().next().filter(|_| !outcome.is_draw)
}

/// A count for each playing seat, by its letter.
pub(super) fn letters(rules: &Rules, counts: [u64; MOST_SEATS]) -> Map<String, Value> {
    let count = |&seat: &Seat| (rules.letter(seat).to_string(), counts[seat.index()].into());
    rules.seats().iter().map(count).collect()
}

impl Results {
    pub(super) fn add(&mut self, rules: &Rules, outcome: Outcome) {
        self.games += 1;
        self.draws += u64::from(outcome.is_draw);
        for (seat, points) in points(rules, outcome).into_iter().enumerate() {
            self.wins[seat] += u64::from(points == GAME_POINTS);
            self.points[seat] += points;
        }
    }

    pub(super) fn wins_of(&self, party: Party) -> u64 {
        match party {
            Party::Side(seat) => self.wins[seat.index()],
            Party::Player(index) => self.player_wins[index],
        }
    }

    /// A part of the games, a draw being shared, with an interval of `z` standard errors.
    pub(super) fn share(&self, party: Party, z: f64) -> Option<Estimate> {
        let points = match party {
            Party::Side(seat) => self.points[seat.index()],
            Party::Player(index) => (2 * self.player_wins[index] + self.draws) * GAME_POINTS / 2,
        };
        let share = points as f64 / (self.games * GAME_POINTS) as f64;
        (self.games > 0).then(|| Estimate::wilson(share, self.games, self.games as f64, z))
    }

    /// The fields that JSON has under the swap rule.
    pub(super) fn add_swaps_to(&self, fields: &mut Value, rules: &Rules) {
        if rules.settings().turn.swap {
            fields["player_wins"] = json!(self.player_wins);
            fields["swaps"] = self.swaps.into();
        }
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Results) {
        let add =
            |sums: &mut [u64], more: &[u64]| sums.iter_mut().zip(more).for_each(|(a, b)| *a += b);
        self.games += other.games;
        self.draws += other.draws;
        self.swaps += other.swaps;
        add(&mut self.wins, &other.wins);
        add(&mut self.points, &other.points);
        add(&mut self.player_wins, &other.player_wins);
    }
}

impl Endings {
    pub(super) fn of(rules: &Rules, all: &[Ending]) -> Endings {
        let mut sums = Endings::default();
        for &Ending { outcome, placed, empty } in all {
            sums.results.add(rules, outcome);
            sums.causes[outcome.cause as usize] += 1;
            sums.length.add(placed as i64);
            sums.empty.add(empty as i64);
        }
        if has_leads(rules) {
            let mut margins: Vec<i32> = all.iter().map(|it| sums.add_scores(rules, it)).collect();
            margins.sort_unstable();
            for alike in margins.chunk_by(i32::eq) {
                sums.margins.add(alike[0], alike.len() as u64);
            }
        }
        sums
    }

    /// One game, with how its players fared.
    pub(super) fn of_game(game: &Playout) -> Endings {
        let ending = game.ending();
        let mut sums = Endings::of(game.first.rules(), &[ending]);
        let first_won = ending.outcome.wins[game.first_players_seat().index()];
        sums.results.player_wins[usize::from(!first_won)] = u64::from(!ending.outcome.is_draw);
        sums.results.swaps = game.is_swapped.into();
        sums
    }

    /// Returns the game's margin.
    fn add_scores(&mut self, rules: &Rules, Ending { outcome, empty, .. }: &Ending) -> i32 {
        let (sides, merit) = (rules.sides(), |side| rules.logic().merit(&outcome.scores, side));
        if let &[first, second] = sides {
            // These empty squares follow the result, so no komi would have to make up for them.
            let won = |seat: Seat| i32::from(outcome.wins[seat.index()]);
            let follow =
                rules.settings().score.empties == Empties::Winner && rules.seats().len() == 2;
            let awarded = if follow { 2 * *empty as i32 } else { 0 };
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

    pub(super) fn merged(mut self, other: Endings) -> Endings {
        self.results += other.results;
        self.causes.iter_mut().zip(other.causes).for_each(|(sum, more)| *sum += more);
        self.length += other.length;
        self.empty += other.empty;
        other.margins.iter().for_each(|(margin, games)| self.margins.add(margin, games));
        self.behind.iter_mut().zip(other.behind).for_each(|(sum, more)| *sum += more);
        self
    }

    /// The komi for a side after the first at which two sides would have won equally often, or at
    /// which more would have had equal mean scores. None helps where points alone do not decide.
    pub(super) fn even_komi(&self, rules: &Rules, side: Seat) -> Option<Estimate> {
        let lacking = match rules.sides().len() {
            _ if !rules.has_margins() => None,
            2 => self.margins.balance_point(),
            _ => self.behind[side.index()].estimate(),
        };
        let present = rules.logic().komi(side);
        Some(lacking?.times(0.5).plus(present.into()))
    }
}
