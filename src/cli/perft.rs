//! `flipwright perft`

use std::io::{Write, stdout};

use serde::Serialize;
use serde_json::{Map, Value};

use super::exit::{Status, wrong_call};
use super::options::{PositionArgs, VariantArgs};
use super::output::print_json;
use super::progress::with_progress;
use crate::engine::{Move, State};
use crate::search::{Machine, estimate_perft, perft_on};

/// Weeks of work for a core at its best, and far from overflowing the count.
const MOST_SEQUENCES: f64 = 1e16;

/// Count the move sequences of a given length
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright perft othello --depth 9")]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// How many moves, passes included, 0 to 1000
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1000))]
    depth: u32,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    position: PositionArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let state = args.position.state(&args.variant.load()?)?;
    let depth = args.depth;
    if estimate_perft(&state, depth) > MOST_SEQUENCES {
        let cause =
            format!("depth {depth} has more than {MOST_SEQUENCES:e} sequences, too many to count");
        return Err(wrong_call(format!("{cause}: give a smaller --depth")));
    }
    let machine = Machine::new(state.rules());
    let count = |state: &State, depth: u32| {
        with_progress("Perft", |bar| perft_on(&machine, state, depth, bar))
    };
    let count_after = |first: Move| {
        let mut next = state.clone();
        next.play_legal(first);
        (first, count(&next, depth - 1))
    };
    let firsts = if args.divide && depth > 0 { state.board_moves() } else { Vec::new() };
    let parts: Vec<(Move, u64)> = firsts.into_iter().map(count_after).collect();
    let total = if parts.is_empty() {
        count(&state, depth)
    } else {
        parts.iter().map(|(_, count)| count).sum()
    };
    print(args, &parts, total)?;
    Ok(Status::Fine)
}

#[derive(Serialize)]
struct PerftJson {
    depth: u32,
    count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    divide: Option<Map<String, Value>>,
}

fn print(args: &Args, parts: &[(Move, u64)], total: u64) -> std::io::Result<()> {
    if args.json {
        let parts = parts.iter().map(|&(first, count)| (first.to_string(), count.into()));
        let divide = args.divide.then(|| parts.collect());
        return print_json(&PerftJson { depth: args.depth, count: total, divide });
    }
    for (first, count) in parts {
        writeln!(stdout(), "{first} {count}")?;
    }
    writeln!(stdout(), "{total}")
}
