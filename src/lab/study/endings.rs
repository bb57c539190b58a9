//! How games ended. This is all that is kept of most games, and it is cheap.

use super::stats::{Estimate, Histogram, Mean};
use crate::engine::{Empties, MOST_SEATS, Outcome, Rules, Seat, Stuck, Winner};
use crate::lab::confidence::GAME_POINTS;
use crate::search::Ending;

/// Sums over any number of games. Arrays are by seat.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub(super) struct Endings {
    pub(super) games: u64,
    /// Games won alone.
    pub(super) wins: [u64; MOST_SEATS],
    pub(super) draws: u64,
    points: [u64; MOST_SEATS],
    pub(super) length: Mean,
    pub(super) empty: Mean,
    /// In halves: the first of two seats' lead, or with more seats the best one's over the next.
    pub(super) margins: Histogram,
    /// In halves, with more than two seats: how far each is behind the first.
    behind: [Mean; MOST_SEATS],
}

/// By seat: its part of one game's [`GAME_POINTS`].
pub(super) fn points(outcome: Outcome) -> [u64; MOST_SEATS] {
    let winners = outcome.wins.iter().filter(|&&won| won).count();
    let each = [0, GAME_POINTS, GAME_POINTS / 2, GAME_POINTS / 3, GAME_POINTS / 4][winners];
    outcome.wins.map(|won| u64::from(won) * each)
}

/// `None` in a draw.
pub(super) fn sole_winner(outcome: Outcome) -> Option<Seat> {
    let mut winners = outcome.winners();
    winners.next().filter(|_| winners.next().is_none())
}

impl Endings {
    pub(super) fn of(rules: &Rules, all: &[Ending]) -> Endings {
        let (seats, score) = (rules.seats(), &rules.settings().score);
        let sign = if score.winner == Winner::Fewest { -1 } else { 1 };
        let mut sums = Endings { games: all.len() as u64, ..Endings::default() };
        let mut margins: Vec<i32> = Vec::with_capacity(all.len());
        for &Ending { outcome, placed, empty } in all {
            sums.add_result(outcome);
            sums.length.add(placed as i64);
            sums.empty.add(empty as i64);
            let merit = |seat: Seat| sign * outcome.scores[seat.index()].halves();
            margins.push(if let &[first, second] = seats {
                // The empty squares follow the result, so no komi would have to make up for them.
                let won = |seat: Seat| i32::from(outcome.wins[seat.index()]);
                let awarded = if score.empties == Empties::Winner { 2 * empty as i32 } else { 0 };
                merit(first) - merit(second) - (won(first) - won(second)) * awarded
            } else {
                sums.add_scores(seats, merit)
            });
        }
        margins.sort_unstable();
        for alike in margins.chunk_by(i32::eq) {
            sums.margins.add(alike[0], alike.len() as u64);
        }
        sums
    }

    fn add_result(&mut self, outcome: Outcome) {
        match sole_winner(outcome) {
            Some(winner) => self.wins[winner.index()] += 1,
            None => self.draws += 1,
        }
        self.points.iter_mut().zip(points(outcome)).for_each(|(sum, more)| *sum += more);
    }

    /// Returns the best seat's lead over the next.
    fn add_scores(&mut self, seats: &[Seat], merit: impl Fn(Seat) -> i32) -> i32 {
        let mut merits = [i32::MIN; MOST_SEATS];
        for &seat in seats {
            merits[seat.index()] = merit(seat);
            self.behind[seat.index()].add((merit(seats[0]) - merit(seat)).into());
        }
        merits.sort_unstable();
        merits[MOST_SEATS - 1] - merits[MOST_SEATS - 2]
    }

    pub(super) fn merged(mut self, other: Endings) -> Endings {
        self.games += other.games;
        self.draws += other.draws;
        self.length += other.length;
        self.empty += other.empty;
        other.margins.iter().for_each(|(margin, games)| self.margins.add(margin, games));
        for seat in 0..MOST_SEATS {
            self.wins[seat] += other.wins[seat];
            self.points[seat] += other.points[seat];
            self.behind[seat] += other.behind[seat];
        }
        self
    }

    /// A seat's part of the games, a draw being shared, with an interval of `z` standard errors.
    pub(super) fn share(&self, seat: Seat, z: f64) -> Option<Estimate> {
        let share = self.points[seat.index()] as f64 / (self.games * GAME_POINTS) as f64;
        (self.games > 0).then(|| Estimate::wilson(share, self.games, self.games as f64, z))
    }

    /// The komi for a seat after the first at which two seats would have won equally often, or at
    /// which more would have had equal mean scores. No komi helps a seat that loses by being stuck.
    pub(super) fn even_komi(&self, rules: &Rules, seat: Seat) -> Option<Estimate> {
        let settings = rules.settings();
        if settings.turn.stuck == Stuck::Lose {
            return None;
        }
        let lacking = match rules.seats().len() {
            2 => self.margins.balance_point(),
            _ => self.behind[seat.index()].estimate(),
        };
        let present = settings.score.komi.get(&seat).copied().unwrap_or_default();
        Some(lacking?.times(0.5).plus(present.into()))
    }
}
