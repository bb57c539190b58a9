//! What the sample's games add up to.

use crate::engine::{MOST_SEATS, Rules, Start, State};
use crate::search::{Ending, counted_games};

/// Sums over the whole sample.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub(in crate::lab) struct Totals {
    pub(in crate::lab) games: u64,
    pub(in crate::lab) placed: u64,
    pub(in crate::lab) passes: u64,
    /// The legal placements of every turn.
    pub(in crate::lab) choices: u64,
    pub(in crate::lab) flips: u64,
    /// By seat: games won alone.
    pub(in crate::lab) wins: [u64; MOST_SEATS],
    /// By seat: games won with others.
    pub(in crate::lab) draws: [u64; MOST_SEATS],
    /// By seat: final scores, in halves.
    pub(in crate::lab) halves: [i64; MOST_SEATS],
}

impl Totals {
    pub(in crate::lab) fn of(rules: &Rules) -> Totals {
        let games = super::game_count(rules);
        let starts: Vec<&Start> = rules.settings().starts.iter().collect();
        let roots = super::beginnings(&starts).map(|(start, seed)| rules.begin(start, seed));
        let roots: Vec<State> = roots.take(games as usize).collect();
        let mut totals = Totals::default();
        let turns = counted_games(&roots, games, super::dice, &mut |_, end| totals.add(end));
        Totals { passes: turns.passes, choices: turns.choices, flips: turns.flips, ..totals }
    }

    fn add(&mut self, Ending { outcome, placed, .. }: Ending) {
        self.placed += placed as u64;
        self.games += 1;
        let tally = if outcome.winners().count() == 1 { &mut self.wins } else { &mut self.draws };
        outcome.winners().for_each(|seat| tally[seat.index()] += 1);
        for (sum, score) in self.halves.iter_mut().zip(outcome.scores) {
            *sum += i64::from(score.halves());
        }
    }
}
