//! `flipwright share`.

use std::path::PathBuf;

use super::exit::Status;
use super::options::VariantArgs;
use super::output::{ForceArgs, say};
use crate::search::Searcher;
use crate::studio::SharedFile;
use crate::support::text::{grouped, shown};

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
    let SharedFile { html, note } = SharedFile::new(&searcher)?;
    let path = shown(&args.out);
    output.write_signed(&html)?;
    say(format!("Wrote {path}, {} kB. {note}", grouped(html.len() as u64 / 1000)))?;
    Ok(Status::Fine)
}
