//! `flipwright list`.

use std::io::Write;

use serde::Serialize;

use super::exit::Status;
use super::output::print_json;
use crate::engine::Rules;
use crate::render::wrapped;
use crate::support::text::BOLD;
use crate::variant::{self, Genre};

/// List the shipped variants, by what they change
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright list\n  flipwright play torus")]
pub(super) struct Args {
    /// Print an array of {"id", "name", "about", "group"}, in the order of the ids
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct VariantJson {
    id: &'static str,
    name: String,
    about: String,
    group: &'static str,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let load = |id: &'static str| Ok((id, variant::load(id, &[])?));
    let variants: Vec<(&str, Rules)> =
        variant::shipped().map(load).collect::<anyhow::Result<_>>()?;
    let about = |rules: &Rules| rules.settings().about.clone().unwrap_or_default();
    let genre = |rules: &Rules| Genre::of(rules.settings());
    let mut out = anstream::stdout().lock();
    if args.json {
        let entry = |(id, rules): &(&'static str, Rules)| VariantJson {
            id,
            name: rules.name().to_owned(),
            about: about(rules),
            group: genre(rules).title(),
        };
        print_json(&variants.iter().map(entry).collect::<Vec<_>>())?;
    } else {
        let width = variant::shipped().map(str::len).max().unwrap_or(0);
        let mut sorted: Vec<_> =
            variants.iter().map(|(id, it)| (genre(it), id, about(it))).collect();
        sorted.sort();
        for (index, group) in sorted.chunk_by(|one, next| one.0 == next.0).enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            writeln!(out, "{gap}{BOLD}{}{BOLD:#}", group[0].0.title())?;
            for (_, id, about) in group {
                writeln!(out, "{}", wrapped(&format!("  {id:width$}  "), about))?;
            }
        }
    }
    Ok(Status::Fine)
}
