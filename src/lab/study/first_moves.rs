//! Results by a game's first move, and what the swap rule makes of them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Dossier;
use super::endings::{Results, letters};
use super::measures::Unit;
use super::party::{Party, side_name};
use super::sample::Sample;
use super::stats::Estimate;
use super::tables::Comparison;
use crate::engine::{Move, Rules, Seat};
use crate::lab::confidence::Z_95;
use crate::support::text::{counted, grouped};

/// The table has the moves that were played most.
const MOST_SHOWN: usize = 8;
/// A move with fewer games is not named as the one to play.
const FEWEST_TO_ADVISE: u64 = 30;

#[derive(Clone, Default)]
pub(super) struct FirstMoves(BTreeMap<Move, Results>);

impl FirstMoves {
    pub(super) fn add(&mut self, played: Move, results: Results) {
        if results.games > 0 {
            *self.0.entry(played).or_default() += results;
        }
    }

    pub(super) fn merged(mut self, other: FirstMoves) -> FirstMoves {
        other.0.into_iter().for_each(|(played, results)| self.add(played, results));
        self
    }

    pub(super) fn to_json(&self, rules: &Rules) -> Value {
        let entry = |(played, results): (&Move, &Results)| {
            let mut fields = json!({
                "move": played.to_string(),
                "games": results.games,
                "wins": letters(rules, results.wins),
                "draws": results.draws,
            });
            results.add_swaps_to(&mut fields, rules);
            fields
        };
        self.0.iter().map(entry).collect()
    }
}

impl Dossier {
    /// The table, and a sentence on the swap. It takes one first position, and a choice in it.
    pub(super) fn by_first_move(&self) -> Option<(Comparison, Option<String>)> {
        let (subject, sample) = (&self.subject, self.computer().or(self.played().next())?);
        let (rules, first) = (&subject.rules, subject.fixed_position()?);
        let mover = first.to_move().filter(|_| first.board_moves().len() > 1)?;
        let mut moves: Vec<(&Move, &Results)> = sample.sums.first_moves.0.iter().collect();
        moves.sort_by_key(|(_, results)| std::cmp::Reverse(results.games));
        let row = |&(played, results): &(&Move, &Results)| {
            (played.to_string(), cells(rules, mover, results))
        };
        let some = match first.board_moves().len() {
            all if all > moves.len().min(MOST_SHOWN) => {
                format!(", {} of {all}", moves.len().min(MOST_SHOWN))
            }
            _ => String::new(),
        };
        let title = format!("First moves of {}{some}", sample.player);
        let table = Comparison::of_rows(title, moves.iter().take(MOST_SHOWN).map(row).collect());
        Some((table, swap_effect(rules, mover, sample)))
    }
}

fn cells(rules: &Rules, mover: Seat, results: &Results) -> Vec<(String, String)> {
    let (games, swap) = (results.games, rules.settings().turn.swap);
    let figures = [
        (format!("{}'s share", side_name(rules, mover)), results.share(Party::Side(mover), Z_95)),
        ("draws".to_owned(), Estimate::share(results.draws, games).filter(|_| !swap)),
        ("swaps".to_owned(), Estimate::share(results.swaps, games).filter(|_| swap)),
        ("Player 1's share".to_owned(), results.share(Party::Player(0), Z_95).filter(|_| swap)),
    ];
    let figures =
        figures.into_iter().filter_map(|(label, it)| Some((label, Unit::Percent.figure(it?))));
    [("games".to_owned(), grouped(games))].into_iter().chain(figures).collect()
}

/// Under the swap the rival takes the better seat, so whoever begins gets the lesser share.
fn swap_effect(rules: &Rules, mover: Seat, sample: &Sample) -> Option<String> {
    let order = &rules.settings().turn.order;
    if rules.seats().len() != 2 || order.len() != 2 || rules.settings().turn.swap {
        return None;
    }
    let known = sample.sums.first_moves.0.iter().filter(|(_, it)| it.games >= FEWEST_TO_ADVISE);
    let lesser = |(played, results): (&Move, &Results)| {
        let shares = rules.seats().iter().filter_map(|&it| results.share(Party::Side(it), Z_95));
        Some((*played, shares.min_by(|one, other| one.value.total_cmp(&other.value))?))
    };
    let (best, share) = known.filter_map(lesser).max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    Some(format!(
        "With turn.swap, whoever begins as {} would do best with {best}, and keep {} by its {}.",
        side_name(rules, mover),
        Unit::Percent.figure(share),
        counted(share.games, "game"),
    ))
}
