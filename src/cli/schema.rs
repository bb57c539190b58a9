//! `flipwright schema`.

use std::io::{self, Write};

use super::exit::Status;
use crate::variant;

/// Print the JSON Schema of variant files, for editors to complete and explain keys
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  flipwright schema > flipwright.schema.json
Then begin a variant file with the line: #:schema ./flipwright.schema.json")]
pub(super) struct Args {
    /// Changes nothing: the schema is always JSON
    #[arg(long, hide = true)]
    json: bool,
}

pub(super) fn run(_: &Args) -> anyhow::Result<Status> {
    writeln!(io::stdout(), "{:#}", variant::schema())?;
    Ok(Status::Fine)
}
