//! `flipwright train`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use serde::Serialize;

use super::exit::Status;
use super::interrupt;
use super::options::VariantArgs;
use super::output::{ForceArgs, print_json};
use super::progress::with_progress;
use crate::engine::Rules;
use crate::lab::arena::{Competitor, Tally};
use crate::lab::training::{Length, MATCH_LEVEL, Training, TrainingReport};
use crate::search::{Borrowed, Searcher, user_weights_path};
use crate::support::text::{counted, listed, printable, shown};

const MOST_MINUTES: f64 = 10_080.0;

/// Learn a variant by self-play; the computer then uses what it learned
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright train octagon --minutes 5")]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// How long to train, up to a week; Ctrl-C ends it sooner and keeps the best so far
    #[arg(long, value_name = "N", default_value = "2", value_parser = minutes)]
    minutes: Duration,
    /// Train for so many games instead, which gives the same weights on every machine
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: Option<u64>,
    /// Begin from nothing, and replace any weights that there are
    #[arg(long)]
    fresh: bool,
    /// Go on from this file and write to it, instead of the weights that the computer uses
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
    /// The seed for all that is left to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ReportJson {
    from: Option<String>,
    games: u64,
    against_untrained: MatchJson,
    against_former: Option<MatchJson>,
    kept: bool,
    file: String,
}

#[derive(Serialize)]
struct MatchJson {
    games: u64,
    score: f64,
}

pub(super) fn minutes(text: &str) -> Result<Duration, String> {
    let minutes =
        text.parse().ok().filter(|&minutes: &f64| minutes > 0.0 && minutes <= MOST_MINUTES);
    let wrong = || format!("give a number above 0 and up to {MOST_MINUTES}");
    minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes)).ok_or_else(wrong)
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let stop = interrupt::stop()?;
    let rules = args.variant.load()?;
    let path = args.weights.clone().or_else(|| user_weights_path(&rules));
    let path = path.context("there is no home folder to keep weights in: give --weights FILE")?;
    let former = former_searcher(args, &rules)?;
    let length = args.games.map_or(Length::Time(args.minutes), Length::Games);
    let training = Training { rules: &rules, length, seed: args.seed, path: &path, stop: &stop };
    let borrowed =
        (!former.is_trained() && !args.fresh).then(|| Searcher::nearest(&rules)).flatten();
    let origin = origin(&former, borrowed.as_ref());
    if let (Some(origin), false) = (&origin, args.json) {
        writeln!(io::stdout(), "Going on from {}.", printable(origin))?;
    }
    let report = with_progress("Training", |bar| training.run(former, borrowed.as_ref(), bar));
    let report = report.with_context(|| format!("cannot write {}", path.display()))?;
    if args.json { print_json(&to_json(&report, origin, &path)) } else { print(&report, &path) }?;
    Ok(if stop.is_requested() { Status::Interrupted } else { Status::Fine })
}

fn former_searcher(args: &Args, rules: &Rules) -> anyhow::Result<Searcher> {
    Ok(match &args.weights {
        None if !args.fresh => Searcher::load(rules)?,
        Some(path) if !args.fresh && path.exists() => Searcher::load_from(path, rules)?,
        Some(path) => {
            // --fresh is leave to replace this variant's weights, and nothing else.
            if Searcher::load_from(path, rules).is_err() && path.exists() {
                args.force.output(path)?;
            }
            Searcher::untrained(rules)
        }
        None => Searcher::untrained(rules),
    })
}

/// The weights that a run goes on from.
fn origin(former: &Searcher, borrowed: Option<&Borrowed>) -> Option<String> {
    let Some(Borrowed { searcher, name, keys }) = borrowed else {
        return former.is_trained().then(|| former.description());
    };
    let differences =
        if keys.is_empty() { "its komi, seats or starts".to_owned() } else { listed(keys, "and") };
    Some(format!("{} of {name}, which differs in {differences}", searcher.description()))
}

fn to_json(report: &TrainingReport, from: Option<String>, path: &Path) -> ReportJson {
    let result = |tally: &Tally| MatchJson {
        games: tally.games(),
        score: tally.part(Competitor::Player(0)),
    };
    ReportJson {
        from,
        games: report.games,
        against_untrained: result(&report.against_untrained),
        against_former: report.against_former.as_ref().map(result),
        kept: report.is_kept || report.kept_earlier,
        file: path.to_string_lossy().into_owned(),
    }
}

fn print(report: &TrainingReport, path: &Path) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "Learned from {} of self-play.", counted(report.games, "game"))?;
    writeln!(out, "Against the untrained player: {}", score(&report.against_untrained))?;
    if let Some(tally) = &report.against_former {
        writeln!(out, "Against the former weights: {}", score(tally))?;
    }
    let path = shown(path);
    match (report.is_kept, report.kept_earlier) {
        (true, _) => writeln!(out, "Kept in {path}"),
        (false, true) => {
            writeln!(out, "Weights from earlier in this run were better, and are kept in {path}")
        }
        (false, false) => writeln!(
            out,
            "Not kept, since it is not clearly better. Nothing has changed; train for longer."
        ),
    }
}

fn score(tally: &Tally) -> String {
    let Some(elo) = tally.elo() else {
        return "too little was learned to judge by a match.".to_owned();
    };
    let games = counted(tally.games(), "game");
    let percent = 100.0 * tally.part(Competitor::Player(0));
    let repeats = tally.repeats_in_words().map(|it| format!(" {it}")).unwrap_or_default();
    format!("{percent:.0}% of {games} at level {MATCH_LEVEL}, {elo}.{repeats}")
}
