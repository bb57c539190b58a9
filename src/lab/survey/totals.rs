//! What the sample's games add up to.

use super::{Spot, Table, at_width};
use crate::engine::{Dice, MOST_SEATS, Move, Rules, Start};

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
        at_width!(rules, add_up(rules))
    }

    fn add_game<const N: usize>(&mut self, table: &Table<N>, mut spot: Spot<N>, mut dice: Dice) {
        let outcome = loop {
            if let Some(outcome) = table.outcome(&spot) {
                break outcome;
            }
            let played = table.random_move(&spot, &mut dice);
            let next = table.after(&spot, played);
            self.placed += u64::from(played != Move::Pass);
            self.passes += u64::from(played == Move::Pass);
            self.choices += spot.placements.len() as u64;
            self.flips += spot.node.changed_in(&next.node).len() as u64;
            spot = next;
        };
        self.games += 1;
        let tally = if outcome.winners().count() == 1 { &mut self.wins } else { &mut self.draws };
        outcome.winners().for_each(|seat| tally[seat.index()] += 1);
        for (sum, score) in self.halves.iter_mut().zip(outcome.scores) {
            *sum += i64::from(score.halves());
        }
    }
}

fn add_up<const N: usize>(rules: &Rules) -> Totals {
    let table = Table::<N>::new(rules);
    let games = super::game_count(rules);
    let starts: Vec<&Start> = rules.settings().starts.iter().collect();
    let states = super::beginnings(&starts).map(|(start, seed)| rules.begin(start, seed));
    let roots: Vec<Spot<N>> =
        states.take(games as usize).map(|state| table.enter(&state)).collect();
    let mut totals = Totals::default();
    for (game, &root) in (0..games).zip(roots.iter().cycle()) {
        totals.add_game(&table, root, super::dice(game));
    }
    totals
}
