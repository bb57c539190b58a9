//! `flipwright show`: one position, and the rulebook.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use super::exit::Status;
use super::formula::Evaluated;
use super::json::{self, PositionJson};
use super::output::ForceArgs;
use super::source_args::{Shown, SourceArgs};
use crate::engine::{Cause, Rules, Seat, State};
use crate::render::{self, Diagram};
use crate::support::text::{json_line, printable};

/// Show one position, and the rules as a player is told them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright show othello --moves \"f5 d6 c3\"")]
pub(super) struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// Print the position as JSON
    #[arg(long)]
    json: bool,
    /// Mark a formula's squares, or print its value, such as "group(mine, top)"
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    formula: Option<String>,
    /// Also draw the position as a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let shown = args.source.read()?;
    let formula = args.formula.as_ref().map(|text| Evaluated::of(text, &shown)).transpose()?;
    if let Some(path) = &args.svg {
        let picture = render::svg::position(&shown.state, shown.last.as_ref()) + "\n";
        args.force.output(path)?.write_signed(&picture)?;
    }
    let text = match formula {
        _ if args.json => json_line(&as_json(&shown, formula.as_ref())),
        Some(formula) => formula.text(&shown.state),
        None => as_text(&shown),
    };
    writeln!(anstream::stdout(), "{text}")?;
    Ok(Status::Fine)
}

#[derive(Serialize)]
struct ShownJson<'a> {
    #[serde(flatten)]
    position: PositionJson,
    legal: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<Value>,
}

fn as_json<'a>(shown: &'a Shown, formula: Option<&Evaluated>) -> ShownJson<'a> {
    ShownJson {
        position: PositionJson::of(&shown.state),
        legal: json::moves(&shown.state.board_moves()),
        seed: shown.seed,
        players: shown.players.as_deref(),
        formula: formula.map(Evaluated::json),
    }
}

fn as_text(shown: &Shown) -> String {
    let (state, rules) = (&shown.state, shown.state.rules());
    let diagram = Diagram::in_play(state, shown.last.as_ref()).coloured();
    let picture = format!("{diagram}\n{}", diagram.legend());
    let mut facts: Vec<String> = Vec::new();
    if let Some(players) = &shown.players {
        let seated = |(name, &seat): (&String, &Seat)| {
            format!("{} is {}", printable(name), printable(rules.seat_name(seat)))
        };
        let seated: Vec<String> = players.iter().zip(rules.seats()).map(seated).collect();
        facts.push(format!("Players: {}", seated.join(", ")));
    }
    facts.extend(shown.seed.map(|seed| format!("This start is random, drawn by --seed {seed}.")));
    facts.extend(render::is_scored(rules).then(|| format!("Score: {}", render::score_line(state))));
    facts.extend(render::tallies(state));
    facts.extend(status(state).iter().map(|line| render::wrapped("", line)));
    if !state.is_over() {
        facts.push(render::legal_table(state));
    }
    [&title(rules), picture.trim_end(), &facts.join("\n"), &render::rulebook_text(rules)]
        .join("\n\n")
}

/// Why nobody can move is long, so it follows the result on a line of its own.
fn status(state: &State) -> Vec<String> {
    let name = |seat: Seat| printable(state.rules().seat_name(seat));
    let Some(end) = state.outcome().filter(|end| end.cause == Cause::Stuck) else {
        return vec![render::status_line(state)];
    };
    let result = format!("Game over. {}", render::outcome_line(state.rules(), end, name));
    [result].into_iter().chain(render::ending_line(state, name)).collect()
}

fn title(rules: &Rules) -> String {
    let about = rules.settings().about.iter().map(|about| format!(": {about}"));
    render::wrapped("", &printable(&format!("{}{}", rules.name(), about.collect::<String>())))
}
