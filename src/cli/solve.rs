//! `flipwright solve`

use std::io::{Write, stdout};

use serde::Serialize;
use serde_json::Value;

use super::exit::Status;
use super::interrupt;
use super::json;
use super::output::print_json;
use super::progress::with_spinner;
use super::source_args::{PositionsArgs, Shown, SourceArgs, each_position};
use crate::engine::{Move, Points, Seat, State};
use crate::render::{side_name, wrapped};
use crate::search::{Proof, Searcher, Solution, SolveOptions};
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

/// A result as `--json` gives it, for the one who is to move.
#[derive(Serialize)]
struct ResultJson {
    margin: Option<Value>,
    best: Option<String>,
    line: Vec<String>,
    outcome: Option<&'static str>,
    turns: Option<usize>,
}

#[derive(Serialize)]
struct SolutionJson {
    #[serde(flatten)]
    without_swap: ResultJson,
    nodes: u64,
    at_least: Option<Value>,
    at_most: Option<Value>,
    seed: Option<u64>,
    swap: Option<ResultJson>,
}

/// A position, and the seed that drew its start if that is random.
#[derive(Clone, Copy)]
struct Problem<'a> {
    state: &'a State,
    seed: Option<u64>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let stop = interrupt::stop()?;
    let Some(path) = &args.list.positions else {
        let Shown { ref state, seed, .. } = args.source.read()?;
        if args.source.is_by_default() && !args.json {
            writeln!(stdout(), "{}", printable(state.rules().name()))?;
        }
        return solve(args, &Searcher::load(state.rules())?, Problem { state, seed }, &stop);
    };
    let rules = args.source.rules_of_positions()?;
    let searcher = Searcher::load(&rules)?;
    each_position(path, &rules, |line, state| {
        if !args.json {
            write!(stdout(), "Line {line}: ")?;
        }
        solve(args, &searcher, Problem { state, seed: None }, &stop)
    })
}

fn solve(
    args: &Args,
    searcher: &Searcher,
    problem: Problem<'_>,
    stop: &Stop,
) -> anyhow::Result<Status> {
    let (state, outcome_only) = (problem.state, args.outcome);
    let mut solution = with_spinner("Solving", |bar| {
        let on_progress = &|so_far: &Solution| bar.set_message(bounds_in_words(state, so_far));
        on_progress(&Solution::default());
        let memory = (args.memory as usize).saturating_mul(1_000_000);
        searcher.solve(
            state,
            SolveOptions { outcome_only, most_nodes: None, memory, stop, on_progress },
        )
    })?;
    let with_swap = solution.with_swap.as_mut().map(|proof| &mut proof.line);
    for line in with_swap.into_iter().chain([&mut solution.line]) {
        if solution.is_complete && line.is_empty() {
            // Every move loses, and the outcome alone does not tell them apart.
            line.extend(state.board_moves().first());
        }
    }
    if args.json {
        print_json(&to_json(problem, &solution, outcome_only))?;
    } else {
        writeln!(stdout(), "{}", in_words(problem, &solution, outcome_only))?;
    }
    Ok(if solution.is_complete { Status::Fine } else { Status::Interrupted })
}

fn to_json(problem: Problem<'_>, solution: &Solution, outcome_only: bool) -> SolutionJson {
    let result =
        |sign: Option<i32>, margin: Option<Points>, line: &[Move], proof: Option<&Proof>| {
            ResultJson {
                margin: if outcome_only { sign.map(Value::from) } else { margin.map(json::points) },
                best: line.first().map(Move::to_string),
                line: line.iter().map(Move::to_string).collect(),
                outcome: sign.map(|sign| ["loss", "draw", "win"][(sign + 1) as usize]),
                turns: proof.filter(|proof| proof.is_quickest && !outcome_only).map(Proof::turns),
            }
        };
    let (plain, swap) = (solution.proof(problem.state), solution.with_swap.as_ref());
    SolutionJson {
        without_swap: result(solution.outcome(), solution.margin(), &solution.line, plain.as_ref()),
        nodes: solution.nodes,
        at_least: solution.at_least.map(json::points),
        at_most: solution.at_most.map(json::points),
        seed: problem.seed,
        swap: swap.map(|it| result(Some(it.outcome), Some(it.lead()), &it.line, Some(it))),
    }
}

fn in_words(
    Problem { state, seed }: Problem<'_>,
    solution: &Solution,
    outcome_only: bool,
) -> String {
    let drawn = |seed| {
        format!("The start is drawn by chance, and this is the draw of --seed {seed} alone.")
    };
    let mut lines = Vec::from_iter(seed.map(drawn));
    let nodes = counted(solution.nodes, "node");
    let Some(plain) = solution.proof(state) else {
        lines.push(format!("Stopped after {nodes}: {}.", bounds_in_words(state, solution)));
        return lines.join("\n");
    };
    let by_seat = result_in_words(&plain, &name_of(state, plain.outcome), outcome_only);
    let (proof, result, mover) = match &solution.with_swap {
        None => (&plain, by_seat.clone(), printable(state.rules().seat_name(state.due()))),
        Some(proof) => {
            (proof, swap_in_words(state, proof, outcome_only), player(state, 1).to_owned())
        }
    };
    let Some(best) = proof.line.first() else {
        lines.push(format!("The game is over: {result}."));
        return lines.join("\n");
    };
    lines.push(format!("With perfect play {result}."));
    lines.extend(
        (!outcome_only || proof.outcome >= 0).then(|| format!("Best move for {mover}: {best}")),
    );
    lines.extend((!outcome_only).then(|| wrapped("Line: ", &Move::join(&proof.line))));
    lines.extend(solution.with_swap.as_ref().map(|_| format!("Without the swap rule {by_seat}.")));
    lines.push(format!("Searched {nodes}."));
    lines.join("\n")
}

fn result_in_words(proof: &Proof, winner: &str, outcome_only: bool) -> String {
    match proof.margin.filter(|_| !outcome_only) {
        _ if proof.outcome == 0 => "it is a draw".to_owned(),
        Some(margin) => format!("{winner} wins by {}", f64::from(margin).abs()),
        None if proof.is_quickest && proof.turns() > 0 => {
            format!("{winner} wins in {}", counted(proof.turns() as u64, "turn"))
        }
        None => format!("{winner} wins"),
    }
}

fn swap_in_words(state: &State, proof: &Proof, outcome_only: bool) -> String {
    let result = result_in_words(proof, player(state, proof.outcome), outcome_only);
    let second_wins = proof.outcome != 0 && (proof.outcome > 0) == state.can_swap();
    match (second_wins, proof.line.contains(&Move::Swap)) {
        (true, true) => format!("{result}, taking the swap"),
        (true, false) => format!("{result}, with no need of the swap"),
        (false, _) if proof.outcome == 0 => format!("{result}, swap or no swap"),
        (false, _) => format!("{result}, before the swap is offered"),
    }
}

/// Before a swap is settled: the player to move if `sign` is positive, and else the other.
fn player(state: &State, sign: i32) -> &'static str {
    if (sign > 0) == state.can_swap() { "the second player" } else { "the first player" }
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
    let proviso = if state.can_swap() || state.awaits_swap() { "without the swap, " } else { "" };
    format!("{proviso}{}'s {what} is {range}{}", name_of(state, 1), best.unwrap_or_default())
}

/// The side whose turn it is or would be if `sign` is positive, and else the other.
fn name_of(state: &State, sign: i32) -> String {
    let rules = state.rules();
    let mover = state.due();
    let seat = rules.seats().iter().find(|&&seat| rules.are_allies(seat, mover) == (sign > 0));
    side_name(rules, *seat.unwrap_or(&mover), |seat: Seat| printable(rules.seat_name(seat)))
}
