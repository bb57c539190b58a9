//! The commands, a file each: read the arguments, call the library, print.

mod exit;
mod options;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use exit::Status;

/// A sandbox for Othello rule variants. With no command, it plays the default one.
#[derive(Parser)]
#[command(name = "flipwright", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {}

/// Runs the command line, program name first, as the `flipwright` binary does.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    match Cli::try_parse_from(arguments) {
        Ok(cli) => exit::finish(dispatch(cli.command)),
        Err(error) => exit::usage(&error),
    }
}

fn dispatch(command: Option<Command>) -> anyhow::Result<Status> {
    match command {
        None => Err(exit::wrong_call("name a command")),
    }
}
