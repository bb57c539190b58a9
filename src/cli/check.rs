//! `flipwright check`.

use std::io::Write;

use serde::Serialize;

use super::exit::Status;
use super::options::SetArgs;
use super::output::say;
use crate::lab::check::play_test_games;
use crate::support::text::{counted, json_line, printable};
use crate::variant::{self, Report};

/// Find every mistake in variant files, and play test games
///
/// Errors give status 1. Warnings alone give 0, and the variant still plays.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright check mine.toml")]
pub(super) struct Args {
    /// Variant files, folders of them, or shipped names
    #[arg(value_name = "VARIANT", required = true)]
    variants: Vec<String>,
    #[command(flatten)]
    changes: SetArgs,
    /// The seed of the test games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print a line a variant: {"variant", "ok", "errors", "warnings", "games", "diagnostics"}
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct CheckJson<'a, D> {
    variant: &'a str,
    ok: bool,
    errors: usize,
    warnings: usize,
    games: u64,
    diagnostics: D,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut status = Status::Fine;
    for name in &variant::expand_folders(&args.variants)? {
        variant::shadowing(name).iter().for_each(crate::ui::warn);
        let mut inspection = variant::inspect(name, &args.changes.sets);
        let games = play_test_games(&mut inspection, args.seed);
        let report = &inspection.report;
        if report.errors() > 0 {
            status = Status::Finding;
        }
        if args.json {
            let (errors, warnings, diagnostics) =
                (report.errors(), report.warnings(), report.to_json());
            let result =
                CheckJson { variant: name, ok: errors == 0, errors, warnings, games, diagnostics };
            say(json_line(&result))?;
        } else {
            if report.errors() + report.warnings() > 0 {
                // The status still tells of the mistakes if nobody is reading.
                let _ = writeln!(anstream::stderr(), "{}\n", report.render(true));
            }
            say(format!("{}: {}", printable(name), verdict(report, games)))?;
        }
    }
    Ok(status)
}

fn verdict(report: &Report, games: u64) -> String {
    let games = counted(games, "test game");
    match (report.errors() as u64, report.warnings() as u64) {
        (0, 0) => format!("ok ({games})"),
        (0, warnings) => format!("plays, with {} ({games})", counted(warnings, "warning")),
        (errors, _) => counted(errors, "error"),
    }
}
