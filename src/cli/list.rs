//! `flipwright list`.

use std::io::Write;

use serde::Serialize;

use super::exit::Status;
use super::output::print_json;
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
struct Entry {
    id: &'static str,
    name: String,
    about: String,
    group: &'static str,
    #[serde(skip)]
    genre: Genre,
}

fn entry(id: &'static str) -> anyhow::Result<Entry> {
    let rules = variant::load(id, &[])?;
    let (genre, about) = (Genre::of(rules.settings()), rules.settings().about.clone());
    let (name, about) = (rules.name().to_owned(), about.unwrap_or_default());
    Ok(Entry { id, name, about, group: genre.title(), genre })
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut entries: Vec<Entry> = variant::shipped().map(entry).collect::<anyhow::Result<_>>()?;
    if args.json {
        print_json(&entries)?;
        return Ok(Status::Fine);
    }
    let mut out = anstream::stdout().lock();
    let width = variant::shipped().map(str::len).max().unwrap_or(0);
    entries.sort_by_key(|entry| (entry.genre, entry.id));
    for (index, group) in entries.chunk_by(|one, next| one.genre == next.genre).enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{BOLD}{}{BOLD:#}", group[0].group)?;
        for Entry { id, about, .. } in group {
            writeln!(out, "{}", wrapped(&format!("  {id:width$}  "), about))?;
        }
    }
    Ok(Status::Fine)
}
