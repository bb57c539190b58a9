//! Results by a game's first move, and what the swap rule makes of them.

use super::finding::player_name;
use super::report::Report;
use crate::engine::{Move, Seat};
use crate::lab::arena::{Competitor, Estimate, Results, Tally, Z_95, side_name};
use crate::lab::comparison::{Cells, Comparison, Unit};
use crate::support::text::{counted, grouped};

/// The table has the moves that were played most.
const MOST_SHOWN: usize = 8;
/// A move with fewer games is left out.
const FEWEST_GAMES: u64 = 30;

impl Report {
    /// The table, and a sentence on the swap. It takes one first position, and a choice in it.
    pub(super) fn by_first_move(&self) -> Option<(Comparison, Option<String>)> {
        let (first, sample) =
            (self.subject.fixed_position()?, self.computer().or(self.played().next())?);
        let (tally, legal) = (&sample.tally, first.board_moves().len());
        let mover = first.to_move().filter(|_| legal > 1)?;
        let mut moves: Vec<(&Move, &Results)> = tally.first_moves.iter().collect();
        moves.sort_by_key(|(_, results)| std::cmp::Reverse(results.games));
        moves.retain(|(_, results)| results.games >= FEWEST_GAMES);
        moves.truncate(MOST_SHOWN);
        if moves.len() < 2 {
            return None;
        }
        let some = if legal > moves.len() {
            format!(", {} of {legal}", moves.len())
        } else {
            String::new()
        };
        let rows = moves.iter().map(|(played, it)| (played.to_string(), cells(tally, mover, it)));
        let title = format!("First moves in {} games{some}", player_name(sample.player));
        Some((
            Comparison::of_rows(title, rows.collect()),
            swap_effect(tally, mover).filter(|_| self.sure_winner().is_none()),
        ))
    }
}

fn share(tally: &Tally, results: &Results, competitor: Competitor) -> Option<Estimate> {
    Estimate::wilson(results.part(&tally.rules, competitor), results.games, tally.worth(), Z_95)
}

fn cells(tally: &Tally, mover: Seat, results: &Results) -> Cells {
    let (mut cells, rate) =
        (Cells::default(), |it| Estimate::share(it, results.games, tally.worth()));
    let wins = |it: Competitor| rate(results.wins(&tally.rules, it));
    let label = format!("{} wins", side_name(&tally.rules, mover));
    cells.text("games", grouped(results.games));
    cells.figure(label, Unit::Percent, wins(Competitor::Side(mover)));
    cells.figure("draws", Unit::Percent, rate(results.draws).filter(|_| tally.results.draws > 0));
    if tally.rules.settings().turn.swap {
        cells.figure("swaps", Unit::Percent, rate(results.swaps));
        cells.figure("Player 1 wins", Unit::Percent, wins(Competitor::Player(0)));
    }
    cells
}

/// Under the swap the rival takes the better seat, so whoever begins gets the lesser share.
fn swap_effect(tally: &Tally, mover: Seat) -> Option<String> {
    let (rules, turn) = (&tally.rules, &tally.rules.settings().turn);
    if rules.seats().len() != 2 || turn.order.len() != 2 || turn.swap {
        return None;
    }
    let known = tally.first_moves.iter().filter(|(_, it)| it.games >= FEWEST_GAMES);
    let lesser = |(played, results): (&Move, &Results)| {
        let shares =
            Competitor::sides(rules).into_iter().filter_map(|it| share(tally, results, it));
        Some((*played, shares.min_by(|one, other| one.value.total_cmp(&other.value))?))
    };
    let (best, share) = known.filter_map(lesser).max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    Some(format!(
        "With turn.swap, whoever begins as {} would do best with {best}, and keep {} of the points, by its {}.",
        side_name(rules, mover),
        Unit::Percent.figure(share),
        counted(share.games, "game"),
    ))
}
