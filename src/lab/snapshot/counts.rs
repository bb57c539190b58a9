//! A snapshot's counts, which catch the changes that none of its boards happens to show.

use super::sizes::Sizes;
use crate::engine::{Cause, Logic, MOST_SEATS, Move, Rules, Start, State};
use crate::lab::arena::{Competitor, ONE_A_SIDE, Tally};
use crate::lab::causes;
use crate::lab::survey::{self, Survey, at_width};
use crate::search::{self, Ending, Turns};
use crate::support::text::{counted, grouped, printable};

const MOST_PERFT_STARTS: usize = 8;

/// What the survey's games add up to.
struct Totals {
    tally: Tally,
    /// By seat: final scores, in halves.
    halves: [i64; MOST_SEATS],
    turns: Turns,
    /// The turns, passes aside, of a last game that was cut off.
    cut_after: Option<usize>,
}

pub(super) fn section(rules: &Rules, sizes: Sizes) -> Vec<String> {
    let mut lines = vec!["=== Counts ===".to_owned(), sizes.to_string()];
    lines.push("Move sequences (perft) at depths 1, 2, 3 and so on:".to_owned());
    for start in rules.settings().starts.iter().take(MOST_PERFT_STARTS) {
        let (state, mut line) = (rules.begin(start, 0), format!("  {}:", printable(&start.id)));
        for depth in 1..=sizes.perft_depth as u32 {
            let count = search::perft(&state, depth);
            line += &format!("{}{}", if depth == 1 { " " } else { "  " }, grouped(count));
            if count > sizes.perft_count {
                break;
            }
        }
        lines.push(line);
    }
    lines.extend(totals(rules, sizes.survey));
    lines
}

pub(super) fn totals(rules: &Rules, survey: Survey) -> Vec<String> {
    let starts: Vec<&Start> = rules.settings().starts.iter().collect();
    let roots = survey::beginnings(&starts).map(|(start, seed)| rules.begin(start, seed));
    let roots: Vec<State> = roots.take(survey.games as usize).collect();
    match rules.fills() {
        true => on_lanes(rules, &roots, survey).lines(),
        false => at_width!(rules, turn_by_turn(rules, &roots, survey)).lines(),
    }
}

fn on_lanes(rules: &Rules, roots: &[State], survey: Survey) -> Totals {
    let mut totals = Totals::new(rules);
    let turns =
        search::counted_games(roots, survey.games, survey::dice, &mut |_, it| totals.add(it));
    Totals { turns, ..totals }
}

/// The games one after another, until [`Survey::most_turns`] are played.
fn turn_by_turn<const N: usize>(rules: &Rules, roots: &[State], survey: Survey) -> Totals {
    let logic = Logic::<N>::new(rules.settings());
    let (mut totals, mut turns_left) = (Totals::new(rules), survey.most_turns(rules));
    for (game, root) in (0..survey.games).zip(roots.iter().cycle()) {
        let (mut spot, mut dice, mut placed) = (logic.spot(root.to_node()), survey::dice(game), 0);
        while !spot.is_over {
            if turns_left == 0 {
                return Totals { cut_after: Some(placed), ..totals };
            }
            let played = logic.random_move(&spot, &mut dice);
            let next = logic.after(&spot, played);
            let lifted = usize::from(played.origin().is_some());
            totals.turns.flips += (spot.node.changed_in(&next.node).len() - lifted) as u64;
            totals.turns.choices += logic.count(&spot.node, spot.placements);
            totals.turns.passes += u64::from(played == Move::Pass);
            placed += usize::from(played != Move::Pass);
            (spot, turns_left) = (next, turns_left - 1);
        }
        totals.add(Ending {
            outcome: logic.outcome(&spot.node),
            placed,
            empty: spot.node.empty.len(),
        });
    }
    totals
}

impl Totals {
    fn new(rules: &Rules) -> Totals {
        let tally = Tally::new(rules);
        Totals { tally, halves: [0; MOST_SEATS], turns: Turns::default(), cut_after: None }
    }

    fn add(&mut self, ending: Ending) {
        self.tally.add(ending, ONE_A_SIDE);
        for (sum, score) in self.halves.iter_mut().zip(ending.outcome.scores) {
            *sum += i64::from(score.halves());
        }
    }

    fn lines(&self) -> Vec<String> {
        let Totals { tally, halves, turns, cut_after } = self;
        let (rules, cut) = (&tally.rules, cut_after.map_or("", |_| " and part of another"));
        let placed = tally.length.sum() as u64 + cut_after.unwrap_or(0) as u64;
        let [placed, flips, passes, choices] =
            [placed, turns.flips, turns.passes, turns.choices].map(grouped);
        let length = causes::length_label(rules);
        let mut lines = vec![
            format!("In {}{cut}:", counted(tally.games(), "seeded random game")),
            format!("  {length} {placed}; flips {flips}; passes {passes}; legal moves {choices}"),
        ];
        lines.extend(rules.seats().iter().map(|&seat| {
            let (wins, points) =
                (tally.wins(Competitor::Side(seat)), halves[seat.index()] as f64 / 2.0);
            format!("  {}: wins {}; points {points}", rules.letter(seat), grouped(wins))
        }));
        lines.push(format!("  draws: {}", grouped(tally.results.draws)));
        let ended_by = |cause: Cause| {
            let games = tally.ended_by(cause);
            (games > 0)
                .then(|| format!("  ended by {}: {}", causes::names(cause).1, grouped(games)))
        };
        lines.extend(causes::possible(rules).into_iter().filter_map(ended_by));
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_turn_by_turn_add_up_as_those_on_the_lanes_do() {
        let sets = ["move.jump=2", "flip.effect=remove", "win.captures=9"].map(str::to_owned);
        let rules = crate::variant::load("6x6", &sets).unwrap();
        let (roots, survey) =
            ([rules.start(None, 0).unwrap()], Survey { games: 50, turns: 1 << 20 });
        let expected = on_lanes(&rules, &roots, survey).lines();
        assert_eq!(turn_by_turn::<1>(&rules, &roots, survey).lines(), expected);
    }
}
