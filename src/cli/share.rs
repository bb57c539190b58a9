//! `flipwright share`.

use std::path::PathBuf;

use super::exit::Status;
use super::options::VariantArgs;
use super::output::{ForceArgs, say};
use crate::search::Searcher;
use crate::studio::SharedFile;
use crate::support::files;
use crate::support::text::{grouped, shown};
use crate::variant::{self, Reusable};

/// Write one file that plays a variant in any browser
///
/// It needs no network and no Flipwright, and carries the computer's trained weights if they fit.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  flipwright share mine.toml --out mine.html")]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// The file to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let searcher = Searcher::load(&args.variant.load()?)?;
    let output = args.force.output(&args.out)?;
    let SharedFile { html, note } =
        SharedFile::of(&searcher, written(args.variant.name()).as_deref())?;
    let path = shown(&args.out);
    output.write_signed(&html)?;
    say(format!("Wrote {path}, {} kB. {note}", grouped(html.len() as u64 / 1000)))?;
    Ok(Status::Fine)
}

/// The variant's own text, unless it came through a pipe.
fn written(name: &str) -> Option<String> {
    let of_file = || files::read_text(variant::sources(name).first()?, Reusable::MOST_BYTES).ok();
    variant::shipped_text(name).map(str::to_owned).or_else(of_file)
}
