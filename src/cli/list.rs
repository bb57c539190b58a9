//! `flipwright list`.

use std::io::Write;

use serde_json::json;

use super::exit::Status;
use super::output::print_json;
use crate::engine::Rules;
use crate::support::text::BOLD;
use crate::variant;

/// List the shipped variants
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright list\n  flipwright play torus")]
pub(super) struct Args {
    /// Print an array of {"id", "name", "about"}
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let load = |id: &'static str| Ok((id, variant::load(id, &[])?));
    let variants: Vec<(&str, Rules)> =
        variant::shipped().map(load).collect::<anyhow::Result<_>>()?;
    let about = |rules: &Rules| rules.settings().about.clone().unwrap_or_default();
    let mut out = anstream::stdout().lock();
    if args.json {
        let entry = |(id, rules): &(&str, Rules)| json!({ "id": id, "name": rules.name(), "about": about(rules) });
        print_json(&variants.iter().map(entry).collect())?;
    } else {
        let width = variant::shipped().map(str::len).max().unwrap_or(0);
        for (id, rules) in &variants {
            writeln!(out, "{BOLD}{id:width$}{BOLD:#}  {}", about(rules))?;
        }
    }
    Ok(Status::Fine)
}
