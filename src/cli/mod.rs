//! The commands, a file each: read the arguments, call the library, print.

mod analyse;
mod bench;
mod check;
mod completions;
mod convert;
mod diff;
mod exit;
mod gtp;
mod json;
mod list;
mod r#match;
mod new;
mod options;
mod perft;
mod play;
mod record_args;
mod replay;
mod schema;
mod show;
mod snapshot;
mod solve;
mod study;
mod train;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::search::Cpu;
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
    Play(play::Args),
    List(list::Args),
    Show(show::Args),
    New(new::Args),
    Check(check::Args),
    Diff(diff::Args),
    Snapshot(snapshot::Args),
    Study(study::Args),
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    Solve(solve::Args),
    Train(train::Args),
    Match(r#match::Args),
    Gtp(gtp::Args),
    Replay(replay::Args),
    Convert(convert::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

/// Runs the command line, program name first, as the `flipwright` binary does.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    match Cli::try_parse_from(arguments) {
        Ok(cli) => exit::finish(dispatch(cli.command)),
        Err(error) => exit::usage(&error),
    }
}

fn dispatch(command: Option<Command>) -> anyhow::Result<Status> {
    Cpu::requested().map_err(exit::wrong_call)?;
    match command {
        None => play::run(&play::Args::default()),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Show(args)) => show::run(&args),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::New(args)) => new::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Analyse(args)) => analyse::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Train(args)) => train::run(&args),
        Some(Command::Match(args)) => r#match::run(&args),
        Some(Command::Gtp(args)) => gtp::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Perft(args)) => perft::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Schema(args)) => schema::run(&args),
        Some(Command::Completions(args)) => completions::run(&args),
        Some(Command::Snapshot(args)) => snapshot::run(&args),
        Some(Command::Study(args)) => study::run(&args),
        Some(Command::Diff(args)) => diff::run(&args),
    }
}
