//! `flipwright balance`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::exit::Status;
use super::interrupt;
use super::mix_ups::not_a_variant;
use super::options::{SetArgs, find_start};
use super::output::{ForceArgs, Output, say};
use super::progress::with_progress;
use super::train::minutes;
use crate::lab::balance::{Balance, Options, Proposal};
use crate::search::Bot;
use crate::support::text::{json_line, shown};
use crate::variant::Reusable;

/// Search for the smallest changes that make a variant fair
///
/// Tries komi, the swap rule, who moves first, the turn order, the start, openings, a square more
/// or less, the goal, the board and a seat's own supply. Each proposal takes the test that `study`
/// makes. Ctrl-C prints the best so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  flipwright balance mine.toml                      a few proposals, within a minute
  flipwright balance mine.toml --write fair.toml    and the best one as a file
  flipwright balance mine.toml --player computer    for the level that `play` seats")]
pub(super) struct Args {
    /// A shipped variant (see `flipwright list`) or a variant file
    variant: String,
    #[command(flatten)]
    changes: SetArgs,
    /// Balance the start with this id [default: the variant's first]
    #[arg(long, value_name = "ID")]
    start: Option<String>,
    /// Take no longer than this; it ends sooner if it has enough
    #[arg(long, value_name = "N", default_value = "1", value_parser = minutes)]
    minutes: Duration,
    /// Play about so many games instead, which gives the same result on every machine
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = clap::value_parser!(u64).range(1_000..=1_000_000_000))]
    games: Option<u64>,
    /// Make it fair for this player in every seat: random, computer, computer:LEVEL or computer:250ms
    /// [default: the strongest level that the time allows]
    #[arg(long)]
    player: Option<Bot>,
    /// Write the variant with the first proposal to a file
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
    /// The seed for all that is left to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let name = &args.variant;
    let target = args.write.as_deref().map(|name| args.force.variant_file(name)).transpose()?;
    let source = Reusable::open(name, Reusable::MOST_BYTES);
    let source = source.with_context(|| format!("cannot read {name}"))?;
    source.notes().iter().for_each(crate::ui::warn);
    let load = |more: &[String]| source.load(&[&args.changes.sets[..], more].concat());
    let rules = load(&[]).map_err(|error| not_a_variant(name.as_ref(), error))?;
    let chosen = &find_start(&rules, args.start.as_deref())?.id;
    let (stop, began) = (interrupt::stop()?, Instant::now());
    let options = Options {
        rules: &rules,
        load: &|more| load(more).ok(),
        start: rules.starts().take_while(|id| id != chosen).count(),
        player: args.player,
        time: if args.games.is_some() { Duration::MAX } else { args.minutes },
        games: args.games,
        elapsed: &|| began.elapsed(),
        seed: args.seed,
    };
    let balance =
        with_progress("Balancing", |bar| Balance::run(&options, &stop, bar, &mut |_| {}))?;
    // Neither a closed pipe nor a full disk may cost the other result.
    let printed = match args.json {
        true => say(json_line(&balance.to_json())),
        false => say(balance.to_string().trim_end()),
    };
    target.map(|output| write(&output, balance.proposals.first())).transpose()?;
    printed?;
    Ok(if balance.is_interrupted { Status::Interrupted } else { Status::Fine })
}

fn write(output: &Output, best: Option<&Proposal>) -> anyhow::Result<()> {
    let name = shown(&output.path);
    let Some(best) = best else {
        let _ = writeln!(io::stderr(), "There is no proposal, so {name} was not written.");
        return Ok(());
    };
    let text = format!("# Balanced by: {}.\n{}", best.in_words(), best.rules.to_toml());
    output.write(text)?;
    let _ = writeln!(io::stderr(), "Wrote {name}, with the first proposal.");
    Ok(())
}
