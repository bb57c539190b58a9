//! `flipwright new`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::exit::Status;
use super::options::{DEFAULT_VARIANT, SetArgs};
use crate::support::files;
use crate::support::text::{self, printable};
use crate::variant;

/// Write a commented variant file to start from
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  flipwright new mine.toml --from othello\n  flipwright play mine.toml"
)]
pub(super) struct Args {
    /// The file to write, which must not exist; .toml is added to a name with no extension
    file: PathBuf,
    /// The variant whose rules it starts with
    #[arg(long, value_name = "VARIANT", default_value = DEFAULT_VARIANT)]
    from: String,
    #[command(flatten)]
    changes: SetArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let model = args.changes.load(&args.from)?;
    let path = args.file.with_extension(args.file.extension().unwrap_or("toml".as_ref()));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let shown = text::shown(&path);
    match create(&path, &variant::scaffold(&model, &name)) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{shown} already exists, and `new` never overwrites: choose another name")
        }
        written => written.with_context(|| format!("cannot write {shown}"))?,
    }
    let word = shlex::try_quote(&shown).unwrap_or_default();
    let mut out = io::stdout().lock();
    writeln!(out, "Wrote {shown}, with the rules of {}. Edit it, then:", printable(model.name()))?;
    writeln!(out, "  flipwright check {word}\n  flipwright play {word}")?;
    Ok(Status::Fine)
}

/// Claims the name first, so that no file which appears meanwhile is replaced.
fn create(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?;
    files::write(path, text).inspect_err(|_| _ = fs::remove_file(path))
}
