//! A snapshot's counts, which catch the changes that none of its boards happens to show.

use crate::engine::{Cause, Rules, State};
use crate::lab::survey::Totals;
use crate::lab::{causes, cost};
use crate::search;
use crate::support::text::{counted, grouped, printable};

const MOST_PERFT_STARTS: usize = 8;
const MOST_PERFT_DEPTH: u32 = 7;
/// Perft goes one deeper while that takes no more work than this.
const PERFT_WORK: u64 = 20_000;

pub(super) fn section(rules: &Rules) -> Vec<String> {
    let mut lines = vec!["=== Counts ===".to_owned()];
    lines.push("Move sequences (perft) at depths 1, 2, 3 and so on:".to_owned());
    for start in rules.settings().starts.iter().take(MOST_PERFT_STARTS) {
        let counts = perfts(&rules.begin(start, 0));
        lines.push(format!("  {}: {}", printable(&start.id), counts.join("  ")));
    }
    lines.extend(totals(rules));
    lines
}

fn perfts(state: &State) -> Vec<String> {
    let move_cost = cost::of_move(state.rules().settings());
    let mut counts: Vec<String> = Vec::new();
    for depth in 1..=MOST_PERFT_DEPTH {
        let count = search::perft(state, depth);
        counts.push(grouped(count));
        if count * move_cost > PERFT_WORK {
            break;
        }
    }
    counts
}

fn totals(rules: &Rules) -> Vec<String> {
    let totals = Totals::of(rules);
    let cut = if totals.is_cut { " and part of another" } else { "" };
    let length = if rules.logic().moves_discs { "discs placed or moved" } else { "discs placed" };
    let mut lines = vec![
        format!("In {}{cut}:", counted(totals.games, "seeded random game")),
        format!(
            "  {length} {}; flips {}; passes {}; legal moves {}",
            grouped(totals.placed),
            grouped(totals.flips),
            grouped(totals.passes),
            grouped(totals.choices),
        ),
    ];
    lines.extend(rules.seats().iter().map(|&seat| {
        format!(
            "  {}: wins {}; draws {}; points {}",
            rules.letter(seat),
            grouped(totals.wins[seat.index()]),
            grouped(totals.draws[seat.index()]),
            totals.halves[seat.index()] as f64 / 2.0,
        )
    }));
    let ended_by = |cause: Cause| {
        let games = totals.causes[cause as usize];
        (games > 0).then(|| format!("  ended by {}: {}", causes::names(cause).1, grouped(games)))
    };
    lines.extend(causes::possible(rules).into_iter().filter_map(ended_by));
    lines
}
