//! `flipwright show`: one position, and the rules in plain words.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use serde_json::{Value, json};

use super::exit::Status;
use super::json;
use super::options::{PositionArgs, VariantArgs, find_start};
use crate::engine::{Ply, Rules, Seat, State};
use crate::game::Loaded;
use crate::render::{self, Diagram};
use crate::support::files;
use crate::support::text::printable;

/// Show one position, and the rules in plain words
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright show othello --moves \"f5 d6 c3\"")]
pub(super) struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// Print the position as JSON
    #[arg(long)]
    json: bool,
    /// Also draw the position as a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// A position from a variant or from a save.
#[derive(clap::Args)]
pub(super) struct SourceArgs {
    #[command(flatten)]
    pub(super) variant: VariantArgs,
    #[command(flatten)]
    pub(super) position: PositionArgs,
    /// Take the position from a saved game, which has its own rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "sets"])]
    load: Option<PathBuf>,
}

/// A position, and what is known of how it came about.
pub(super) struct Shown {
    pub(super) state: State,
    last: Option<Ply>,
    /// The seed of a random start.
    seed: Option<u64>,
    /// The players of a save.
    players: Option<Vec<String>>,
}

impl SourceArgs {
    pub(super) fn read(&self) -> anyhow::Result<Shown> {
        let Some(path) = &self.load else {
            let rules = self.variant.load()?;
            let (state, mut plies) = self.position.play(&rules)?;
            let is_random = find_start(&rules, self.position.start.as_deref())?.is_random();
            let seed = is_random.then(|| self.position.seed.unwrap_or(0));
            return Ok(Shown { state, last: plies.pop(), seed, players: None });
        };
        let mut loaded = Loaded::read(path)?;
        let note = loaded.note.take();
        let board = loaded.certain()?;
        let mut stderr = anstream::stderr();
        note.map_or(Ok(()), |note| writeln!(stderr, "{note}"))?;
        if self.variant.variant.is_some() && self.variant.load()?.name() != board.rules().name() {
            writeln!(stderr, "A save has its own rules, so these are not the named variant's.")?;
        }
        let mut history = board.history().clone();
        history.extend(&self.position.moves()?).context("--moves")?;
        let (state, last) = (history.state().clone(), history.plies().last().cloned());
        Ok(Shown { state, last, seed: None, players: Some(board.names()) })
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let shown = args.source.read()?;
    if let Some(path) = &args.svg {
        let picture = render::svg::position(&shown.state, shown.last.as_ref()) + "\n";
        files::write(path, picture).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let text = if args.json { as_json(&shown).to_string() } else { as_text(&shown) };
    writeln!(anstream::stdout(), "{text}")?;
    Ok(Status::Fine)
}

fn as_json(shown: &Shown) -> Value {
    let mut fields = json::position(&shown.state);
    if let Some(seed) = shown.seed {
        fields["seed"] = json!(seed);
    }
    if let Some(players) = &shown.players {
        fields["players"] = json!(players);
    }
    fields
}

fn as_text(shown: &Shown) -> String {
    let (state, rules) = (&shown.state, shown.state.rules());
    let diagram = Diagram::of(state).after(shown.last.as_ref()).legal(&state.legal_moves());
    let diagram = diagram.special_squares().coloured();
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
    facts.push(format!("Score: {}", render::score_line(state)));
    facts.push(render::status_line(state));
    if !state.is_over() {
        facts.push(render::wrapped("Legal moves: ", &render::legal_line(state)));
    }
    [&title(rules), picture.trim_end(), &facts.join("\n"), &render::rules_table(rules)].join("\n\n")
}

fn title(rules: &Rules) -> String {
    let about = rules.settings().about.iter().map(|about| format!(": {about}"));
    render::wrapped("", &printable(&format!("{}{}", rules.name(), about.collect::<String>())))
}
