//! `flipwright bench`

mod ratios;

use std::io::{Write, stdout};
use std::time::Instant;

use serde::Serialize;

use super::exit::Status;
use super::options::SetArgs;
use super::output::print_json;
use crate::engine::State;
use crate::search::{Cpu, Machine, Work};
use crate::support::text::{grouped, printable};

/// Every kernel has a row.
const STANDARD: [(&str, Work); 10] = [
    ("othello", Work::Perft { depth: 11 }),
    ("default", Work::Perft { depth: 11 }),
    ("10x10", Work::Perft { depth: 10 }),
    ("16x16", Work::Perft { depth: 9 }),
    ("torus", Work::Perft { depth: 9 }),
    ("rolit", Work::Perft { depth: 8 }),
    ("othello", Work::RandomGames { games: 1_000_000 }),
    ("10x10", Work::RandomGames { games: 100_000 }),
    ("torus", Work::RandomGames { games: 20_000 }),
    ("othello", Work::Solve { positions: 16, moves_left: 17 }),
];

/// Measure the engine's speed on this machine
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright bench --threads 1")]
pub(super) struct Args {
    /// Time perft and random games of these variants instead of the standard work
    variants: Vec<String>,
    #[command(flatten)]
    changes: SetArgs,
    /// Say how many times slower than plain rules the variants are [default: all shipped]
    #[arg(long)]
    ratios: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    kernel: &'static str,
    threads: usize,
    nodes: u64,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    variant: String,
    work: String,
    kernel: String,
    unit: &'static str,
    count: u64,
    nodes: u64,
    seconds: f64,
    rate: f64,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    if args.ratios {
        return ratios::run(&args.variants, &args.changes, args.json);
    }
    let mut rows: Vec<Row> = Vec::new();
    for (variant, first, work) in plan(args)? {
        let row = measure(variant, &first, work);
        if !args.json {
            let rate = format!("{} {}/s", grouped(row.rate as u64), row.unit);
            let variant = printable(variant);
            writeln!(stdout(), "{variant:<13} {:<14} {rate:>24}  {}", row.work, row.kernel)?;
        }
        rows.push(row);
    }
    let nodes: u64 = rows.iter().map(|row| row.nodes).sum();
    let (kernel, threads) = (Cpu::chosen().name(), rayon::current_num_threads());
    if args.json {
        print_json(&Report { kernel, threads, nodes, rows })?;
    } else {
        writeln!(stdout(), "\nkernel: {kernel}\nthreads: {threads}\nnodes: {nodes}")?;
    }
    Ok(Status::Fine)
}

fn plan(args: &Args) -> anyhow::Result<Vec<(&str, State, Work)>> {
    let first_of = |variant: &str| anyhow::Ok(args.changes.load(variant)?.start(None, 0)?);
    if args.variants.is_empty() {
        return STANDARD.into_iter().map(|(id, work)| Ok((id, first_of(id)?, work))).collect();
    }
    let mut plan: Vec<(&str, State, Work)> = Vec::new();
    for variant in &args.variants {
        let first = first_of(variant)?;
        plan.extend(Work::sized_for(&first, 1).map(|work| (&**variant, first.clone(), work)));
    }
    Ok(plan)
}

fn measure(variant: &str, first: &State, work: Work) -> Row {
    let began = Instant::now();
    let count = work.perform(first);
    let seconds = began.elapsed().as_secs_f64();
    Row {
        variant: variant.to_owned(),
        work: work.describe(),
        kernel: Machine::new(first.rules()).kernel_name(),
        unit: work.unit(),
        count: count.units,
        nodes: count.nodes,
        seconds,
        rate: count.units as f64 / seconds,
    }
}
