//! `flipwright solve`

use std::io::{Write, stdout};

use serde_json::{Value, json};

use super::exit::Status;
use super::interrupt;
use super::json;
use super::output::print_json;
use super::progress::with_spinner;
use super::source_args::{PositionsArgs, SourceArgs, each_position};
use crate::engine::{Move, Seat, State};
use crate::render::{side_name, wrapped};
use crate::search::{Searcher, Solution, SolveOptions};
use crate::support::stop::Stop;
use crate::support::text::{counted, printable};

/// Find the result of perfect play, for two seats or teams
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright solve 6x6 --set board.height=4")]
pub(super) struct Args {
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    list: PositionsArgs,
    /// Ask only whether it is a win, a draw or a loss, which is quicker
    #[arg(long)]
    outcome: bool,
    /// The most that the search's tables may take, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory: u32,
    /// Print JSON, a line a position
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let stop = interrupt::stop()?;
    let Some(path) = &args.list.positions else {
        let state = args.source.read()?.state;
        if args.source.is_by_default() && !args.json {
            writeln!(stdout(), "{}", printable(state.rules().name()))?;
        }
        return solve(args, &Searcher::load(state.rules())?, &state, &stop);
    };
    let rules = args.source.rules_of_positions()?;
    let searcher = Searcher::load(&rules)?;
    each_position(path, &rules, |line, state| {
        if !args.json {
            write!(stdout(), "Line {line}: ")?;
        }
        solve(args, &searcher, state, &stop)
    })
}

fn solve(args: &Args, searcher: &Searcher, state: &State, stop: &Stop) -> anyhow::Result<Status> {
    let mut solution = with_spinner("Solving", |bar| {
        let on_progress = &|so_far: &Solution| bar.set_message(bounds_in_words(state, so_far));
        on_progress(&Solution::default());
        let memory = (args.memory as usize).saturating_mul(1_000_000);
        searcher
            .solve(state, SolveOptions { outcome_only: args.outcome, memory, stop, on_progress })
    })?;
    if solution.is_complete && solution.line.is_empty() {
        // Every move loses, and the outcome alone does not tell them apart.
        solution.line.extend(state.board_moves().first());
    }
    if args.json {
        print_json(&to_json(&solution, args.outcome))?;
    } else {
        writeln!(stdout(), "{}", in_words(state, &solution, args.outcome))?;
    }
    Ok(if solution.is_complete { Status::Fine } else { Status::Interrupted })
}

fn to_json(solution: &Solution, outcome_only: bool) -> Value {
    let sign = solution.outcome();
    let margin =
        if outcome_only { sign.map(Value::from) } else { solution.margin().map(json::points) };
    let line = json::moves(&solution.line);
    json!({
        "margin": margin,
        "best": line[0],
        "line": line,
        "nodes": solution.nodes,
        "outcome": sign.map(|sign| ["loss", "draw", "win"][(sign + 1) as usize]),
        "at_least": solution.at_least.map(json::points),
        "at_most": solution.at_most.map(json::points),
    })
}

fn in_words(state: &State, solution: &Solution, outcome_only: bool) -> String {
    let Some(sign) = solution.outcome().filter(|_| solution.is_complete) else {
        return format!(
            "Stopped after {}: {}.",
            counted(solution.nodes, "node"),
            bounds_in_words(state, solution)
        );
    };
    let has_margin = !outcome_only && state.rules().has_margins();
    let by = solution
        .margin()
        .filter(|_| has_margin)
        .map(|margin| format!(" by {}", f64::from(margin).abs()));
    let result = match sign {
        0 => "it is a draw".to_owned(),
        _ => format!("{} wins{}", name_of(state, sign), by.unwrap_or_default()),
    };
    let Some(best) = solution.line.first() else { return format!("The game is over: {result}.") };
    let mut lines = vec![format!("With perfect play {result}.")];
    if !outcome_only || sign >= 0 {
        lines.push(format!(
            "Best move for {}: {best}",
            printable(state.rules().seat_name(state.due()))
        ));
    }
    if !outcome_only {
        lines.push(wrapped("Line: ", &Move::join(&solution.line)));
    }
    lines.push(format!("Searched {}.", counted(solution.nodes, "node")));
    lines.join("\n")
}

fn bounds_in_words(state: &State, solution: &Solution) -> String {
    let range = match (solution.at_least, solution.at_most) {
        (None, None) => return "nothing is proved yet".to_owned(),
        (Some(least), None) => format!("at least {least:+}"),
        (None, Some(most)) => format!("at most {most:+}"),
        (Some(least), Some(most)) if least == most => format!("{least:+}"),
        (Some(least), Some(most)) => format!("from {least:+} to {most:+}"),
    };
    let best = solution.line.first().map(|best| format!(", by {best}"));
    let what = if state.rules().has_margins() { "lead" } else { "result (+1 wins)" };
    format!("{}'s {what} is {range}{}", name_of(state, 1), best.unwrap_or_default())
}

/// The side whose turn it is or would be if `sign` is positive, and else the other.
fn name_of(state: &State, sign: i32) -> String {
    let rules = state.rules();
    let mover = state.due();
    let seat = rules.seats().iter().find(|&&seat| rules.are_allies(seat, mover) == (sign > 0));
    side_name(rules, *seat.unwrap_or(&mover), |seat: Seat| printable(rules.seat_name(seat)))
}
