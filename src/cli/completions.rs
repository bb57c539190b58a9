//! `flipwright completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::exit::Status;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(flipwright completions bash)    # in ~/.bashrc
  source <(flipwright completions zsh)     # in ~/.zshrc, after compinit")]
pub(super) struct Args {
    /// The shell that will run the script
    shell: Shell,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    // The generator panics if a write fails, as it does on a closed pipe.
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "flipwright", &mut script);
    // After `*::` zsh would take the first file for a command, and complete no more flags.
    let script = String::from_utf8(script)?.replace("'*::", "'*:");
    io::stdout().write_all(script.as_bytes())?;
    Ok(Status::Fine)
}
