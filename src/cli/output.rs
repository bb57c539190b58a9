//! Where results go: standard output, and the files that a command is asked to write.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde::Serialize;

use super::exit::trouble;
use crate::support::files;
use crate::support::replacing::{needs_consent, signed, stamp};
use crate::support::text::{json_line, shown};

/// Prints a line for a command whose status is its result, which a closed pipe must not change.
pub(super) fn say(text: impl Display) -> io::Result<()> {
    match writeln!(anstream::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Prints a line of JSON.
pub(super) fn print_json(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", json_line(value))
}

// The flag of every command that writes a file, and the only way to an `Output`.
#[derive(clap::Args)]
pub(super) struct ForceArgs {
    /// Replace an existing file without asking
    #[arg(long)]
    force: bool,
}

impl ForceArgs {
    /// Settles that `path` may be written. Call it before the work, and before Ctrl-C is caught.
    pub(super) fn output(&self, path: &Path) -> anyhow::Result<Output> {
        let output = self.renewal(path)?;
        output.ask().map_err(trouble)?;
        Ok(output)
    }

    /// [`ForceArgs::output`] for a new variant file. A name with no extension gets `.toml`.
    pub(super) fn variant_file(&self, name: &Path) -> anyhow::Result<Output> {
        let output =
            self.renewal(&name.with_extension(name.extension().unwrap_or("toml".as_ref())))?;
        output.ask()?;
        Ok(output)
    }

    /// [`ForceArgs::output`] with no question, for a command that builds on what the file holds.
    pub(super) fn renewal(&self, path: &Path) -> anyhow::Result<Output> {
        files::check_writable(path).with_context(|| format!("cannot write {}", shown(path)))?;
        Ok(Output { path: path.to_owned(), stamp: stamp(path), is_forced: self.force })
    }
}

/// A file that a command may write.
pub(super) struct Output {
    pub(super) path: PathBuf,
    /// The file as it was when that was settled.
    stamp: Option<String>,
    is_forced: bool,
}

impl Output {
    pub(super) fn write(&self, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let written = self.write_with(|file| Ok(file.write_all(contents.as_ref())?));
        written.with_context(|| format!("cannot write {}", shown(&self.path)))
    }

    /// Writes a page or a picture, which a later command may then replace unasked.
    pub(super) fn write_signed(&self, markup: &str) -> anyhow::Result<()> {
        self.write(signed(markup))
    }

    /// Writes contents that are made piece by piece. The caller names the file in any error.
    pub(super) fn write_with(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        files::write_with(&self.path, |file| {
            fill(file)?;
            // Someone else may have written the file during the work.
            if stamp(&self.path) == self.stamp { Ok(()) } else { self.ask() }
        })
    }

    fn ask(&self) -> anyhow::Result<()> {
        if self.is_forced || !needs_consent(&self.path) {
            return Ok(());
        }
        let name = shown(&self.path);
        if io::stdin().is_terminal() && io::stderr().is_terminal() {
            write!(io::stderr(), "{name} already exists. Replace it? (y/n) ")?;
            let mut answer = String::new();
            io::stdin().read_line(&mut answer)?;
            if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
                return Ok(());
            }
        }
        bail!("{name} already exists, and is kept: name another file, or add --force to replace it")
    }
}

/// Refuses to write over a command's own input, which no `--force` can have meant.
pub(super) fn check_not_input(output: &Path, input: &Path) -> anyhow::Result<()> {
    if output.canonicalize().is_ok_and(|output| Some(output) == input.canonicalize().ok()) {
        let cause = anyhow::anyhow!("{} is the file being read: write to another", shown(output));
        return Err(trouble(cause));
    }
    Ok(())
}
