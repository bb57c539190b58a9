//! `flipwright new`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::exit::Status;
use super::options::{DEFAULT_VARIANT, SetArgs};
use super::output::ForceArgs;
use crate::engine::{Rules, Start};
use crate::support::text::{self, printable};
use crate::variant::{self, Extent};

/// Write a short variant file to start from
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  flipwright new mine.toml --from othello\n  flipwright play mine.toml"
)]
pub(super) struct Args {
    /// The file to write; .toml is added to a name with no extension
    file: PathBuf,
    /// The variant whose rules it starts with [default: `default`, with its first start only]
    #[arg(long, value_name = "VARIANT")]
    from: Option<String>,
    /// Show every key with its help, and not just a few to try
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    changes: SetArgs,
    #[command(flatten)]
    force: ForceArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let model = model(args)?;
    let extent = if args.full { Extent::Full } else { Extent::Short };
    let output = args.force.variant_file(&args.file)?;
    let name = output.path.file_stem().unwrap_or_default().to_string_lossy();
    let (text, from) = (variant::scaffold(&model, &name, extent), args.from.as_deref());
    let from = from.unwrap_or(DEFAULT_VARIANT);
    output.write(variant::with_region_names(text, from, &args.changes.sets))?;
    let shown = text::shown(&output.path);
    let word = shlex::try_quote(&shown).unwrap_or_default();
    let mut out = io::stdout().lock();
    writeln!(out, "Wrote {shown}, with the rules of {}. Edit it, then:", printable(model.name()))?;
    writeln!(out, "  flipwright check {word}\n  flipwright play {word}")?;
    Ok(Status::Fine)
}

fn model(args: &Args) -> anyhow::Result<Rules> {
    let model = args.changes.load(args.from.as_deref().unwrap_or(DEFAULT_VARIANT))?;
    let starts = &model.settings().starts;
    // The assignment's other starts would only be something to delete.
    if args.from.is_none() && *starts == variant::load(DEFAULT_VARIANT, &[])?.settings().starts {
        let first = Start { name: starts[0].id.clone(), ..starts[0].clone() };
        return Ok(model.with_only(first));
    }
    Ok(model)
}
