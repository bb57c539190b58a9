//! `flipwright studio`.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::exit::{Status, warn, wrong_call};
use super::output::say;
use crate::studio::{Authoring, Server};
use crate::support::files;
use crate::support::text::shown;
use crate::variant::{self, Reusable};

/// Write, play, review and judge a variant in the browser
///
/// It prints its address, and serves this machine alone until Ctrl-C.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  flipwright studio             the gallery, to play a variant or start from it
  flipwright studio mine.toml")]
pub(super) struct Args {
    /// The variant's file. If it does not exist yet, the gallery offers to start it
    file: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The folder of the snapshots
    #[arg(long, default_value = "snapshots")]
    dir: PathBuf,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let authoring =
        Authoring::new(args.file.as_deref().map(variant_file).transpose()?, args.dir.clone());
    let port = args.port.unwrap_or(0);
    let server = match Server::bind(port, authoring) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {port} is in use: name another, or leave --port out")
        }
        bound => bound.with_context(|| format!("cannot listen on port {port}"))?,
    };
    say(server.url())?;
    let _ = writeln!(io::stderr(), "The studio is at that address until you press Ctrl-C.");
    if !args.no_open && server.open_browser().is_err() {
        warn("no browser could be opened: open the address in one");
    }
    server.run();
    Ok(Status::Fine)
}

/// The file that a name stands for. As in other commands, its `.toml` may be left out.
fn variant_file(name: &Path) -> anyhow::Result<PathBuf> {
    let is_short = !name.is_file() && name.extension().is_none();
    let path = if is_short { name.with_extension("toml") } else { name.to_owned() };
    let (id, file) = (shown(name), shown(&path));
    if path.is_file() {
        files::read_bytes(&path, Reusable::MOST_BYTES)
            .with_context(|| format!("cannot read {file}"))?;
    } else if variant::shipped_text(&id).is_some() {
        return Err(wrong_call(format!(
            "the studio edits a file, and {id} is shipped. Find it in the gallery with \
             `flipwright studio`, or copy it with `flipwright new mine.toml --from {id}`"
        )));
    } else if name.is_dir() {
        return Err(wrong_call(format!("{id} is a folder: name a variant's file")));
    } else {
        files::check_writable(&path).with_context(|| format!("cannot write {file}"))?;
    }
    Ok(path)
}
