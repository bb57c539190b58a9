//! The commands, a file each: read the arguments, call the library, print.

mod convert;
mod exit;
mod json;
mod options;
mod record_args;
mod replay;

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
enum Command {
    /// Check and show recorded games: transcripts, PGN, GGF, WTHOR and OBF
    Replay(replay::ReplayArgs),
    /// Convert recorded games from one format to another
    Convert(convert::ConvertArgs),
}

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
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
    }
}
