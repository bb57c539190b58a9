//! `flipwright analyse`

use std::io::{self, Write};

use serde::Serialize;

use super::exit::Status;
use super::interrupt;
use super::output::print_json;
use super::progress::with_spinner;
use super::source_args::{PositionsArgs, SourceArgs, each_position};
use crate::engine::{Move, State};
use crate::lab::values;
use crate::render::{Diagram, status_line, wrapped};
use crate::search::{Analysis, Effort, Searcher};
use crate::support::stop::Stop;
use crate::support::text::printable;

const USUAL_LEVEL: u8 = 9;
const MOST_RANKED: usize = 64;

/// Show the computer's value of every legal move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  flipwright analyse othello --moves \"f5 d6 c3\"
  flipwright analyse --record games.pgn --game 7 --after 42")]
pub(super) struct Args {
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    list: PositionsArgs,
    /// How hard to think: a level from 1 to 10, or a time such as 5s or 250ms [default: 9, or less
    /// with very many extra lines]
    #[arg(long, value_name = "LEVEL")]
    level: Option<Effort>,
    /// Print JSON, a line a position
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct AnalysisJson<'a> {
    moves: Vec<MoveJson>,
    exact: bool,
    depth: u32,
    weights: String,
    variant: &'a str,
}

#[derive(Serialize)]
struct MoveJson {
    r#move: String,
    value: f64,
    exact: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let Some(path) = &args.list.positions else {
        let state = args.source.read()?.state;
        return analyse(args, &Searcher::load(state.rules())?, &state, &interrupt::stop()?);
    };
    let rules = args.source.rules_of_positions()?;
    let (searcher, stop) = (Searcher::load(&rules)?, interrupt::stop()?);
    let mut gap = "";
    each_position(path, &rules, |line, state| {
        if !args.json {
            writeln!(io::stdout(), "{}Line {line}:", std::mem::replace(&mut gap, "\n"))?;
        }
        analyse(args, &searcher, state, &stop)
    })
}

fn analyse(args: &Args, searcher: &Searcher, state: &State, stop: &Stop) -> anyhow::Result<Status> {
    let effort = args.level.unwrap_or(Effort::Level(USUAL_LEVEL));
    let analysis = with_spinner("Analysing", |_| searcher.analyse(state, effort, stop));
    if args.json {
        print_json(&to_json(state, &analysis, searcher))?;
    } else {
        print(state, &analysis, searcher)?;
    }
    Ok(if stop.is_requested() { Status::Interrupted } else { Status::Fine })
}

fn to_json<'a>(state: &'a State, analysis: &Analysis, searcher: &Searcher) -> AnalysisJson<'a> {
    let entry = |&(legal, value): &(Move, f64)| MoveJson {
        r#move: legal.to_string(),
        value: values::rounded(value),
        exact: analysis.exact.contains(&legal),
    };
    AnalysisJson {
        moves: analysis.moves.iter().map(entry).collect(),
        exact: analysis.is_exact,
        depth: analysis.depth,
        weights: searcher.description(),
        variant: state.rules().name(),
    }
}

fn print(state: &State, analysis: &Analysis, searcher: &Searcher) -> io::Result<()> {
    let mut out = anstream::stdout();
    let label = |&valued: &(Move, f64)| values::label(analysis, valued);
    // A square keeps its last label, which is that of the best move to it.
    let labels = analysis.moves.iter().rev().filter_map(|it| Some((it.0.square()?, label(it))));
    let diagram = Diagram::of(state).decided(state).special_squares().labels(labels).coloured();
    writeln!(out, "{diagram}")?;
    diagram.special_legend().iter().try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out, "\n{}: {}", printable(state.rules().name()), status_line(state))?;
    if analysis.moves.is_empty() {
        return Ok(());
    }
    let entry = |it: &(Move, f64)| format!("{}:{}", it.0, label(it));
    let mut ranking: Vec<String> = analysis.moves.iter().take(MOST_RANKED).map(entry).collect();
    if let rest @ 1.. = analysis.moves.len() - ranking.len() {
        ranking.push(format!("and {rest} more (--json has all)"));
    }
    writeln!(out, "{}", wrapped("Best first: ", &ranking.join("  ")))?;
    writeln!(out, "{}", wrapped("", &values::meaning(state, analysis, searcher)))
}
