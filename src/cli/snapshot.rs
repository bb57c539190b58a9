//! `flipwright snapshot`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::exit::{self, Status};
use super::output::say;
use super::progress::with_progress;
use crate::lab::snapshot::{Candidate, Listing};
use crate::support::lines::Lines;
use crate::support::text::{BOLD, counted, printable, shown};

const LONGEST_ANSWER: usize = 1 << 20;

/// Compare variants with their snapshots, and accept the changes that you meant
///
/// A snapshot is a text file of a variant's rules, boards and counts. Keep it in version control.
/// The status is 0 if all match, 1 if one differs or is missing, and 2 for any trouble.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  flipwright snapshot mine.toml --accept   take the first snapshot
  flipwright snapshot mine.toml --review   after an edit: see what changed, and decide
  flipwright snapshot variants             check a whole folder, as in CI")]
pub(super) struct Args {
    /// Variant files, folders of them, or shipped names
    #[arg(value_name = "VARIANT", required = true)]
    variants: Vec<String>,
    /// The folder of the snapshots
    #[arg(long, default_value = "snapshots")]
    dir: PathBuf,
    /// Store every snapshot that differs, is missing or is in an older format
    #[arg(long, conflicts_with = "review")]
    accept: bool,
    /// Show each difference, and ask whether to accept it
    #[arg(long)]
    review: bool,
    /// Show every line that differs, and not only those of the rules
    #[arg(long)]
    full: bool,
}

/// What became of one variant.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Matches,
    Accepted,
    Rejected,
    Differs,
    Missing,
    Failed,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    compare_all(args).map_err(exit::trouble)
}

fn compare_all(args: &Args) -> anyhow::Result<Status> {
    let listing = Listing::of(&args.variants)?;
    let candidates = with_progress("Snapshots", |bar| listing.candidates(&args.dir, bar));
    let mut answers = args.review.then(|| Lines::of_dialogue(io::stdin(), LONGEST_ANSWER));
    let mut fates: Vec<Fate> = Vec::new();
    for candidate in candidates {
        fates.push(match candidate {
            Ok(candidate) => settle(&candidate, args, &mut answers)?,
            Err(error) => {
                exit::complain(&error);
                Fate::Failed
            }
        });
    }
    for orphan in listing.orphans(&args.dir) {
        say(format!("{} has no variant: delete it if the variant is gone.", shown(&orphan)))?;
    }
    say(summary(&fates))?;
    let is_open = |fate: &Fate| matches!(fate, Fate::Differs | Fate::Missing);
    if !args.review && fates.iter().any(is_open) {
        say("Add --review to decide one by one, or --accept to take all.")?;
    }
    Ok(if fates.contains(&Fate::Failed) {
        Status::Trouble
    } else if fates.iter().any(is_open) || fates.contains(&Fate::Rejected) {
        Status::Finding
    } else {
        Status::Fine
    })
}

fn settle(
    candidate: &Candidate,
    &Args { accept: accepts_all, full, .. }: &Args,
    answers: &mut Option<Lines<'_>>,
) -> anyhow::Result<Fate> {
    candidate.notes.iter().for_each(crate::ui::warn);
    if candidate.matches() && !(accepts_all && candidate.is_outdated) {
        return Ok(Fate::Matches);
    }
    let (name, path) = (printable(&candidate.name), shown(&candidate.path));
    let open = if candidate.is_new() { Fate::Missing } else { Fate::Differs };
    if candidate.matches() {
        say(format!("{path} is in an older format, and its rules are unchanged."))?;
    } else if !candidate.is_new() {
        say(format!("{BOLD}{name} differs from {path}{BOLD:#}\n{}", candidate.report(full)))?;
    } else if !accepts_all {
        say(format!("{BOLD}{name} has no snapshot at {path}{BOLD:#}"))?;
        if answers.is_some() {
            say(candidate.report(full))?;
        }
    }
    let fate = if accepts_all { Fate::Accepted } else { ask(&name, answers)?.unwrap_or(open) };
    if fate == Fate::Accepted {
        candidate.accept().with_context(|| format!("cannot write {path}"))?;
        say(format!("Wrote {path}."))?;
    }
    if fate != open {
        // insta's candidate, if a test left one, has now had its answer too.
        let _ = fs::remove_file(candidate.path.with_extension("snap.new"));
    }
    Ok(fate)
}

/// `None` skips. Quitting, or the end of the input, skips all the rest.
fn ask(name: &str, answers: &mut Option<Lines<'_>>) -> anyhow::Result<Option<Fate>> {
    while let Some(lines) = answers {
        let question = format!("{BOLD}{name}:{BOLD:#} [a]ccept, [r]eject, [s]kip or [q]uit? ");
        let mut out = anstream::stdout();
        write!(out, "{question}").and_then(|()| out.flush())?;
        let answer = lines.next_line().context("cannot read the answer")?;
        match answer.as_deref().unwrap_or("q").trim().to_lowercase().as_str() {
            "a" | "accept" | "y" | "yes" => return Ok(Some(Fate::Accepted)),
            "r" | "reject" | "n" | "no" => {
                say(format!(
                    "Kept the snapshot as it was. Undo the change to {name} to match it."
                ))?;
                return Ok(Some(Fate::Rejected));
            }
            "s" | "skip" => break,
            "q" | "quit" => *answers = None,
            _ => say("Type a to store the new snapshot, r to keep the old, or s to decide later.")?,
        }
    }
    Ok(None)
}

fn summary(fates: &[Fate]) -> String {
    let kinds = [
        (Fate::Matches, "unchanged"),
        (Fate::Accepted, "accepted"),
        (Fate::Rejected, "rejected"),
        (Fate::Differs, "changed"),
        (Fate::Missing, "missing"),
        (Fate::Failed, "failed"),
    ];
    let parts = kinds.into_iter().filter_map(|(kind, word)| {
        let count = fates.iter().filter(|&&fate| fate == kind).count();
        (count > 0).then(|| format!("{count} {word}"))
    });
    let parts: Vec<String> = parts.collect();
    format!("{}: {}.", counted(fates.len() as u64, "snapshot"), parts.join(", "))
}
