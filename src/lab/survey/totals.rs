//! What the sample's games add up to.

use super::at_width;
use crate::engine::{Logic, MOST_SEATS, Move, Outcome, Rules, Start, State};
use crate::lab::causes::ByCause;
use crate::search::{Ending, counted_games};

/// Sums over the whole sample.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub(in crate::lab) struct Totals {
    /// Those that were played to the end.
    pub(in crate::lab) games: u64,
    /// The turns that were not passes.
    pub(in crate::lab) placed: u64,
    pub(in crate::lab) passes: u64,
    /// The legal moves of every turn.
    pub(in crate::lab) choices: u64,
    pub(in crate::lab) flips: u64,
    /// By seat: games won with no other side.
    pub(in crate::lab) wins: [u64; MOST_SEATS],
    /// By seat: games won with other sides.
    pub(in crate::lab) draws: [u64; MOST_SEATS],
    pub(in crate::lab) causes: ByCause,
    /// The last game was cut off.
    pub(in crate::lab) is_cut: bool,
    /// By seat: final scores, in halves.
    pub(in crate::lab) halves: [i64; MOST_SEATS],
}

impl Totals {
    pub(in crate::lab) fn of(rules: &Rules) -> Totals {
        let games = super::game_count(rules);
        let starts: Vec<&Start> = rules.settings().starts.iter().collect();
        let roots = super::beginnings(&starts).map(|(start, seed)| rules.begin(start, seed));
        let roots: Vec<State> = roots.take(games as usize).collect();
        if !rules.fills() {
            return at_width!(rules, turn_by_turn(rules, &roots, games));
        }
        let mut totals = Totals::default();
        let turns =
            counted_games(&roots, games, super::dice, &mut |_, Ending { outcome, placed, .. }| {
                totals.placed += placed as u64;
                totals.add(outcome);
            });
        Totals { passes: turns.passes, choices: turns.choices, flips: turns.flips, ..totals }
    }

    fn add(&mut self, outcome: Outcome) {
        self.games += 1;
        self.causes[outcome.cause as usize] += 1;
        let tally = if outcome.is_draw { &mut self.draws } else { &mut self.wins };
        outcome.winners().for_each(|seat| tally[seat.index()] += 1);
        for (sum, score) in self.halves.iter_mut().zip(outcome.scores) {
            *sum += i64::from(score.halves());
        }
    }
}

/// The games one after another, until [`most_turns`](super::most_turns) are played.
fn turn_by_turn<const N: usize>(rules: &Rules, roots: &[State], games: u64) -> Totals {
    let logic = Logic::<N>::new(rules.settings());
    let (mut totals, mut turns_left) = (Totals::default(), super::most_turns(rules));
    for (game, root) in (0..games).zip(roots.iter().cycle()) {
        let (mut spot, mut dice) = (logic.spot(root.to_node()), super::dice(game));
        while !spot.is_over {
            if turns_left == 0 {
                return Totals { is_cut: true, ..totals };
            }
            let played = logic.random_move(&spot, &mut dice);
            let next = logic.after(&spot, played);
            let lifted = usize::from(played.origin().is_some());
            totals.flips += (spot.node.changed_in(&next.node).len() - lifted) as u64;
            totals.choices += logic.count(&spot.node, spot.placements);
            *if played == Move::Pass { &mut totals.passes } else { &mut totals.placed } += 1;
            (spot, turns_left) = (next, turns_left - 1);
        }
        totals.add(logic.outcome(&spot.node));
    }
    totals
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_turn_by_turn_add_up_as_those_on_the_lanes_do() {
        let sets = ["move.jump=2", "flip.effect=remove", "win.captures=9"].map(str::to_owned);
        let rules = crate::variant::load("6x6", &sets).unwrap();
        let roots = [rules.start(None, 0).unwrap()];
        let (mut expected, mut placed) = (Totals::default(), 0);
        let turns = counted_games(&roots, 50, super::super::dice, &mut |_, ending| {
            placed += ending.placed as u64;
            expected.add(ending.outcome);
        });
        let (passes, choices, flips) = (turns.passes, turns.choices, turns.flips);
        let expected = Totals { placed, passes, choices, flips, ..expected };
        assert_eq!(turn_by_turn::<1>(&rules, &roots, 50), expected);
    }
}
