//! The commands, a file each: read the arguments, call the library, print.

mod analyse;
mod annotate;
mod balance;
mod bench;
mod check;
mod completions;
mod convert;
mod diff;
mod exit;
mod formula;
mod gtp;
mod interrupt;
mod json;
mod list;
mod r#match;
mod mix_ups;
mod new;
mod options;
mod output;
mod perft;
mod play;
mod progress;
mod record_args;
mod replay;
mod schema;
mod share;
mod show;
mod snapshot;
mod solve;
mod source_args;
mod studio;
mod study;
mod train;

use std::ffi::OsString;
use std::process::ExitCode;
use std::thread;

use anyhow::anyhow;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::search::Cpu;
use exit::Status;

/// More would add no speed, and each one reserves memory.
const MOST_THREADS_A_CORE: usize = 2;

/// A sandbox for Othello rule variants. With no command, it plays the default one.
#[derive(Parser)]
#[command(name = "flipwright", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Work on up to so many threads, 1 to 1024 [default: all cores]
    #[arg(long, global = true, display_order = 100, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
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
    Studio(studio::Args),
    Share(share::Args),
    Balance(balance::Args),
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    Annotate(annotate::Args),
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
    match parse(arguments.into_iter().collect()) {
        Ok(cli) => exit::finish(prepare(cli.threads).and_then(|()| dispatch(cli.command))),
        Err(error) => exit::usage(error),
    }
}

/// With no command the program is `play`, so `flipwright --tui` takes that command's flags.
fn parse(mut arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    Cli::try_parse_from(&arguments).or_else(|error| {
        let has_flag_first =
            arguments.get(1).is_some_and(|it| it.as_encoded_bytes().starts_with(b"--"));
        if error.kind() != ErrorKind::UnknownArgument
            || !has_flag_first
            || names_command(&arguments)
        {
            return Err(error);
        }
        arguments.insert(1, "play".into());
        Cli::try_parse_from(arguments)
    })
}

/// Whether the flags that every command takes are followed by a command's name.
fn names_command(arguments: &[OsString]) -> bool {
    let lenient = Cli::command().ignore_errors(true).try_get_matches_from(arguments);
    lenient.is_ok_and(|matches| matches.subcommand().is_some())
}

fn prepare(threads: Option<u16>) -> anyhow::Result<()> {
    Cpu::requested().map_err(exit::wrong_call)?;
    let Some(threads) = threads else { return Ok(()) };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = usize::from(threads).min(MOST_THREADS_A_CORE * cores);
    let started = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
    started.map_err(|error| anyhow!("cannot start {threads} threads: {error}; lower --threads"))
}

fn dispatch(command: Option<Command>) -> anyhow::Result<Status> {
    match command {
        None => play::run(&play::Args::default()),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Show(args)) => show::run(&args),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::New(args)) => new::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Analyse(args)) => analyse::run(&args),
        Some(Command::Annotate(args)) => annotate::run(&args),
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
        Some(Command::Studio(args)) => studio::run(&args),
        Some(Command::Share(args)) => share::run(&args),
        Some(Command::Balance(args)) => balance::run(&args),
        Some(Command::Diff(args)) => diff::run(&args),
    }
}
