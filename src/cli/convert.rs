//! `flipwright convert`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::exit::{self, Status, wrong_call};
use super::interrupt;
use super::output::{ForceArgs, Output, check_not_input};
use super::progress::with_progress;
use super::record_args::{ReadingArgs, SelectionArgs, explain, place};
use crate::record::{Format, Writer};
use crate::support::stop::Stop;
use crate::support::text::{counted, shown};

/// Convert recorded games from one format to another
#[derive(clap::Args)]
#[command(after_help = "Examples:
  flipwright convert WTH_2025.wtb games.pgn
  flipwright convert games.pgn endgames.obf --after 40")]
pub(super) struct Args {
    /// A .txt, .pgn, .ggf, .sgf, .wtb or .obf file; any other is told by its contents
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .pgn, .ggf, .sgf, .txt (moves alone) or .obf (each game's last position)
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    force: ForceArgs,
}

#[derive(Default)]
struct Converted {
    written: u64,
    left_out: u64,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let name = shown(&args.output);
    let writer =
        Writer::for_path(&args.output).map_err(|cause| wrong_call(format!("{name}: {cause}")))?;
    check_not_input(&args.output, &args.input)?;
    let output = args.force.output(&args.output)?;
    let stop = interrupt::stop()?;
    let converted =
        convert(args, &output, writer, &stop).with_context(|| format!("{name} is not written"));
    if let (Err(error), true) = (&converted, stop.is_requested()) {
        exit::complain(error);
        return Ok(Status::Interrupted);
    }
    let Converted { written, left_out } = converted?;
    let noun = if Format::of(&args.output) == Some(Format::Obf) { "position" } else { "game" };
    let rest = if left_out == 0 {
        String::new()
    } else {
        format!(", and left out {}", counted(left_out, "bad game"))
    };
    writeln!(anstream::stdout(), "Wrote {} to {name}{rest}.", counted(written, noun))?;
    Ok(if left_out == 0 { Status::Fine } else { Status::Finding })
}

fn convert(
    args: &Args,
    output: &Output,
    mut writer: Writer,
    stop: &Stop,
) -> anyhow::Result<Converted> {
    let given = args.reading.given()?;
    let mut counts = Converted::default();
    with_progress("Converting", |bar| {
        let entries = args.selection.entries(&args.input, given, bar)?;
        output.write_with(|out| {
            for entry in entries.take_while(|_| !stop.is_requested()) {
                let entry = entry?;
                match &entry.game {
                    Ok(record) => {
                        writer.write(out, record).with_context(|| place(&args.input, &entry))?;
                        if let Some(cause) = writer.warning(record) {
                            bar.suspend(|| {
                                exit::warn(format!("{}: {cause}", place(&args.input, &entry)))
                            });
                        }
                        counts.written += 1;
                    }
                    Err(fault) => {
                        bar.suspend(|| exit::complain(&explain(&args.input, &entry, fault)));
                        counts.left_out += 1;
                    }
                }
            }
            ensure!(!stop.is_requested(), "interrupted");
            ensure!(counts.written > 0, "there is no legal game to put in it");
            Ok(())
        })
    })?;
    Ok(counts)
}
