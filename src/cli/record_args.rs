//! What the commands that read records share: which games, under which rules, and their faults.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};
use clap::Args;
use indicatif::ProgressBar;

use super::exit::{warn, wrong_call};
use super::options::{SetArgs, USUAL_VARIANT, find_start, is_legal_in_othello};
use crate::engine::{Rules, Start, State};
use crate::record::{Entry, Fault, Openings, ReadError, Reader, Record, source_name};
use crate::render::{Diagram, legal_line, status_line, wrapped};
use crate::support::text::{counted, grouped, printable, shown};

const MOST_OPENINGS: u64 = 500_000;

/// `--variant`, `--set`, `--start` and `--seed`.
#[derive(Args)]
pub(super) struct ReadingArgs {
    /// Read the games under this variant [default: what each record says, else othello]
    #[arg(long)]
    variant: Option<String>,
    #[command(flatten)]
    changes: SetArgs,
    /// The start of the games that give no position of their own [default: the variant's first]
    #[arg(long, value_name = "ID")]
    start: Option<String>,
    /// The seed that a random start was drawn with [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl ReadingArgs {
    /// The start that the flags put in the place of the records' own rules, if they do.
    pub(super) fn given(&self) -> anyhow::Result<Option<State>> {
        if self.variant.is_none() && self.start.is_none() && self.changes.sets.is_empty() {
            return Ok(None);
        }
        let rules = self.changes.load(self.variant.as_deref().unwrap_or(USUAL_VARIANT))?;
        let start = find_start(&rules, self.start.as_deref())?;
        Ok(Some(rules.begin(start, self.seed.unwrap_or(0))))
    }
}

/// `--game` and `--after`.
#[derive(Args, Default)]
pub(super) struct SelectionArgs {
    /// Take only this game of the record file, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) game: Option<u64>,
    /// Stop the recorded game after so many moves, not counting passes
    #[arg(long, value_name = "N")]
    pub(super) after: Option<usize>,
}

impl SelectionArgs {
    /// The chosen game, or the first. `given` is as for [`Reader::open`].
    pub(super) fn load(&self, path: &Path, given: Option<State>) -> anyhow::Result<Record> {
        let mut entries = self.entries(path, given, &ProgressBar::hidden())?;
        let entry = entries.next().expect("a file with no game is an error")?;
        entry.game.as_ref().map_err(|fault| explain(path, &entry, fault)).cloned()
    }

    /// The chosen game, or all of them.
    pub(super) fn entries(
        &self,
        path: &Path,
        given: Option<State>,
        bar: &ProgressBar,
    ) -> anyhow::Result<Box<dyn Iterator<Item = anyhow::Result<Entry>>>> {
        let mut reader = open(path, given, bar)?;
        let (after, bar) = (self.after, bar.clone());
        let cut = move |entry: Entry| {
            entry.warnings.iter().for_each(|warning| bar.suspend(|| warn(warning)));
            Entry { game: cut_short(entry.game, after), ..entry }
        };
        let Some(number) = self.game else {
            return Ok(Box::new(reader.map(move |entry| Ok(cut(entry?)))));
        };
        let passed = reader.pass_over(number - 1)?;
        let Some(entry) = reader.next().transpose()? else {
            bail!(
                "{} has no game {number}: it holds {}",
                source_name(path),
                counted(passed, "game")
            );
        };
        Ok(Box::new(iter::once(Ok(cut(entry)))))
    }
}

/// `--openings`, for a command that also has `--moves`.
#[derive(Args, Default)]
pub(super) struct OpeningsArgs {
    /// Begin each game with one of this record file's games, drawn by the seed
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    pub(super) openings: Option<PathBuf>,
}

impl OpeningsArgs {
    /// The file's games under `rules`, each from `start` unless it gives a position of its own.
    pub(super) fn read(
        &self,
        rules: &Rules,
        start: &Start,
        seed: u64,
    ) -> anyhow::Result<Option<Openings>> {
        let Some(path) = &self.openings else { return Ok(None) };
        let first = rules.begin(start, seed);
        let checked = |entry: Entry| {
            entry.warnings.iter().for_each(warn);
            let most = || grouped(MOST_OPENINGS);
            ensure!(entry.number <= MOST_OPENINGS, "{} has over {} openings", shown(path), most());
            let record = entry.game.as_ref().map_err(|fault| explain(path, &entry, fault))?;
            if start.is_random() && record.start == first {
                let cause = format!("--openings cannot follow the random start `{}`", start.id);
                return Err(wrong_call(format!("{cause}: choose another with --start")));
            }
            ensure!(
                !record.end.is_over(),
                "{} is over, so it is no opening. To keep each game's first moves: \
                 flipwright convert {} openings.pgn --after 8",
                place(path, &entry),
                shown(path)
            );
            Ok(entry.game?)
        };
        let mut fault: Option<anyhow::Error> = None;
        let entries = open(path, Some(first.clone()), &ProgressBar::hidden())?.one_a_line();
        let records = entries.map(|entry| checked(entry?));
        let openings =
            Openings::new(records.map_while(|it| it.map_err(|e| fault = Some(e)).ok()), seed);
        fault.map_or(Ok(openings), Err)
    }
}

/// A file, or else the moves that were pasted where its name belongs.
fn open(
    path: &Path,
    given: Option<State>,
    bar: &ProgressBar,
) -> Result<Reader<'static>, ReadError> {
    let text = path.to_str().filter(|_| !path.exists());
    let pasted = text.and_then(|text| Reader::of_pasted(text, given.clone()));
    pasted.unwrap_or_else(|| Reader::open(path, given, bar))
}

/// An illegal move is no fault of the part of a game before it.
fn cut_short(game: Result<Record, Fault>, after: Option<usize>) -> Result<Record, Fault> {
    match (game, after) {
        (Ok(record), Some(moves)) => Ok(record.after(moves)),
        (Err(Fault::Illegal { before, .. }), Some(moves))
            if moves <= before.placements().count() =>
        {
            Ok(before.after(moves))
        }
        (game, _) => game,
    }
}

/// What a player sent with a game, as whole lines, or nothing.
pub(super) fn comment_lines(record: &Record) -> String {
    let headings = iter::once("Comment: ").chain(iter::repeat("         "));
    let line = |(heading, line)| wrapped(heading, &printable(line)).trim_end().to_owned() + "\n";
    headings.zip(record.tags.comment.lines()).map(line).collect()
}

/// `games.pgn:40: game 2`.
pub(super) fn place(path: &Path, entry: &Entry) -> String {
    let line = entry.line.map(|line| format!(":{line}")).unwrap_or_default();
    format!("{}{line}: game {}", source_name(path), entry.number)
}

/// A fault with its place, and for an illegal move the board that refused it.
pub(super) fn explain(path: &Path, entry: &Entry, fault: &Fault) -> anyhow::Error {
    let mut message = format!("{}: {fault}", place(path, entry));
    if let Fault::Illegal { before, moves, is_legal_mirrored, .. } = fault {
        let state = &before.end;
        let board = Diagram::in_play(state, before.placements().last());
        message += &format!("\n{board}\n{} Legal moves: {}", status_line(state), legal_line(state));
        if is_legal_in_othello(before.start.rules(), moves) {
            message += "\nThe whole game is legal in `othello`: name that variant.";
        } else if *is_legal_mirrored {
            message += "\nThe whole game is legal from the mirrored start, with the colours of the \
                        first discs swapped. For Othello, add --variant mirrored.";
        }
    }
    anyhow!(message)
}
