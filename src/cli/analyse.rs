//! `flipwright analyse`

use std::io::{self, Write};

use serde_json::{Value, json};

use super::exit::Status;
use super::output::print_json;
use super::source_args::SourceArgs;
use crate::engine::{Move, State};
use crate::lab::cost::analysis_level;
use crate::render::{Diagram, status_line, wrapped};
use crate::search::{Analysis, Brain, Effort};
use crate::support::progress::with_spinner;
use crate::support::stop::Stop;
use crate::support::text::counted;

/// Show the computer's value of every legal move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright analyse othello --moves \"f5 d6 c3\"")]
pub(super) struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// How hard to think: a level from 1 to 10, or a time such as 5s or 250ms [default: 9, or less
    /// with very many extra lines]
    #[arg(long, value_name = "LEVEL")]
    level: Option<Effort>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let state = args.source.read()?.state;
    let (brain, stop) = (Brain::load(state.rules())?, Stop::on_interrupt()?);
    let effort = args.level.unwrap_or(Effort::Level(analysis_level(state.rules().settings())));
    let analysis = with_spinner("Analysing", |_| brain.analyse(&state, effort, &stop));
    if args.json {
        print_json(&to_json(&analysis, &brain))?;
    } else {
        print(&state, &analysis, &brain)?;
    }
    Ok(if stop.is_requested() { Status::Interrupted } else { Status::Fine })
}

/// A guess is good to a tenth at best. Adding zero turns -0 into 0.
fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

fn to_json(analysis: &Analysis, brain: &Brain) -> Value {
    let entry =
        |&(legal, value): &(Move, f64)| json!({"move": legal.to_string(), "value": rounded(value)});
    let moves: Vec<Value> = analysis.moves.iter().map(entry).collect();
    json!({"moves": moves, "exact": analysis.is_exact, "depth": analysis.depth, "weights": brain.description()})
}

fn print(state: &State, analysis: &Analysis, brain: &Brain) -> io::Result<()> {
    let mut out = anstream::stdout();
    let label = |value: f64| {
        if analysis.is_exact {
            format!("{:+}", rounded(value))
        } else {
            format!("{:+.1}", rounded(value))
        }
    };
    let labels =
        analysis.moves.iter().filter_map(|&(legal, value)| Some((legal.square()?, label(value))));
    writeln!(out, "{}\n\n{}", Diagram::of(state).labels(labels).coloured(), status_line(state))?;
    if analysis.moves.is_empty() {
        return Ok(());
    }
    let ranking: Vec<String> =
        analysis.moves.iter().map(|&(legal, value)| format!("{legal}:{}", label(value))).collect();
    writeln!(out, "{}", wrapped("Best first: ", &ranking.join("  ")))?;
    let meaning = match analysis.is_exact {
        true => "with perfect play".to_owned(),
        false => format!(
            "as expected from {} ahead ({})",
            counted(analysis.depth.into(), "move"),
            brain.description()
        ),
    };
    writeln!(out, "{}", wrapped("", &format!("A value is the mover's final lead, {meaning}.")))
}
