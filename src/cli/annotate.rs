//! `flipwright annotate`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::exit::{self, Status, wrong_call};
use super::interrupt;
use super::json::{self, BySeat};
use super::output::{ForceArgs, Output, check_not_input, print_json};
use super::progress::with_spinner;
use super::record_args::{ReadingArgs, SelectionArgs, comment_lines, explain};
use crate::engine::{Rules, Seat};
use crate::lab::annotation::{Annotation, advice_effort, annotate, total_loss};
use crate::record::{Entry, Format, Record, Writer};
use crate::render::wrapped;
use crate::search::{Effort, Searcher};
use crate::support::stop::Stop;
use crate::support::text::{counted, printable, shown};

/// Games are read so many to a thread at a time, so that a file may be of any length.
const GAMES_A_THREAD: usize = 4;

/// Say what each move of a recorded game cost, and which move was best
#[derive(clap::Args)]
#[command(after_help = "Examples:
  flipwright annotate game.txt
  flipwright annotate games.pgn --game 7 --skip 8 --out annotated.pgn")]
pub(super) struct Args {
    /// A file of recorded games, in any format that replay reads
    file: PathBuf,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Leave out so many first moves, not counting passes, as is a dealt opening that the record marks
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
    /// How hard to think: a level from 1 to 10, or a time a move such as 250ms [default: 8, or less
    /// on a large board]
    #[arg(long, value_name = "LEVEL")]
    level: Option<Effort>,
    /// Also write the games as PGN, with a comment on each move
    #[arg(long, value_name = "FILE.pgn")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

/// Where the annotated games go, besides standard output.
type Keeper<'a> = &'a mut dyn FnMut(Record) -> anyhow::Result<()>;

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let output = args.out.as_ref().map(|path| output(args, path)).transpose()?;
    let stop = interrupt::stop()?;
    let Some(output) = output else { return annotate_file(args, &stop, &mut |_| Ok(())) };
    let (mut writer, mut status) = (Writer::for_path(&output.path)?, Status::Fine);
    let written = output.write_with(|out| {
        let mut games: u64 = 0;
        status = annotate_file(args, &stop, &mut |record| {
            games += 1;
            Ok(writer.write(out, &record)?)
        })?;
        anyhow::ensure!(games > 0, "no game was annotated");
        Ok(())
    });
    match written.with_context(|| format!("{} is not written", shown(&output.path))) {
        Err(error) if status == Status::Interrupted => exit::complain(&error),
        written => written?,
    }
    Ok(status)
}

fn output(args: &Args, path: &Path) -> anyhow::Result<Output> {
    if Format::of(path) != Some(Format::Pgn) {
        return Err(wrong_call(format!("--out {}: name a file that ends in .pgn", shown(path))));
    }
    check_not_input(path, &args.file)?;
    args.force.output(path)
}

fn annotate_file(args: &Args, stop: &Stop, keep: Keeper) -> anyhow::Result<Status> {
    let mut entries =
        args.selection.entries(&args.file, args.reading.given()?, &ProgressBar::hidden())?;
    let (mut searchers, mut status): (Vec<(Rules, Searcher)>, _) = (Vec::new(), Status::Fine);
    let batch_size = GAMES_A_THREAD * rayon::current_num_threads();
    loop {
        // The games before a part that cannot be read are still annotated.
        let mut unread = None;
        let read = entries.by_ref().map_while(|entry| entry.map_err(|it| unread = Some(it)).ok());
        let batch: Vec<Entry> = read.take(batch_size).collect();
        load_searchers(&mut searchers, &batch)?;
        for (entry, annotations) in batch.iter().zip(annotate_batch(args, &batch, &searchers, stop))
        {
            let annotations = annotations.as_deref();
            match (&entry.game, annotations) {
                (Ok(_), None) => return Ok(Status::Interrupted),
                (Ok(record), Some(annotations)) => keep(commented(record, annotations))?,
                (Err(fault), _) => {
                    exit::complain(&explain(&args.file, entry, fault));
                    status = Status::Finding;
                }
            }
            if let Err(error) = print(args, entry, annotations.unwrap_or_default()) {
                // With no reader left, only a file is worth going on for.
                exit::unless_unread(error.into(), status)?;
                if args.out.is_none() {
                    return Ok(status);
                }
            }
        }
        if unread.is_some() || batch.len() < batch_size {
            return unread.map_or(Ok(status), Err);
        }
    }
}

/// Leaves a searcher for each of the batch's variants, and no other.
fn load_searchers(searchers: &mut Vec<(Rules, Searcher)>, batch: &[Entry]) -> anyhow::Result<()> {
    let variants = || batch.iter().flat_map(|entry| &entry.game).map(|record| record.start.rules());
    searchers.retain(|(known, _)| variants().any(|rules| rules == known));
    for rules in variants() {
        if searchers.iter().all(|(known, _)| known != rules) {
            searchers.push((rules.clone(), Searcher::load(rules)?));
        }
    }
    Ok(())
}

/// Nothing for a game with a fault, or one that a stop cut short.
fn annotate_batch(
    args: &Args,
    batch: &[Entry],
    searchers: &[(Rules, Searcher)],
    stop: &Stop,
) -> Vec<Option<Vec<Annotation>>> {
    with_spinner("Annotating", |bar| {
        let of_game = |entry: &Entry| {
            let record = entry.game.as_ref().ok()?;
            let (rules, searcher) =
                searchers.iter().find(|(rules, _)| rules == record.start.rules())?;
            let effort = args.level.unwrap_or_else(|| advice_effort(rules));
            let on_move = |number| bar.set_message(format!("game {}, move {number}", entry.number));
            annotate(searcher, record, args.skip, effort, stop, &on_move)
        };
        batch.par_iter().with_max_len(1).map(of_game).collect()
    })
}

fn print(args: &Args, entry: &Entry, annotations: &[Annotation]) -> io::Result<()> {
    match &entry.game {
        _ if args.json => print_json(&to_json(entry, annotations)),
        Ok(record) => print_table(entry.number, record, annotations),
        Err(_) => Ok(()),
    }
}

/// `10`, or `~2.4` for an estimate.
fn figure(points: f64, is_exact: bool) -> String {
    if is_exact { points.to_string() } else { format!("~{points:.1}") }
}

fn print_table(number: u64, record: &Record, annotations: &[Annotation]) -> io::Result<()> {
    let (mut out, rules) = (anstream::stdout().lock(), record.start.rules());
    let who = |seat: Seat| {
        let name = record.player(rules.place_of(seat)).unwrap_or(rules.seat_name(seat));
        format!("{} ({})", printable(name), rules.letter(seat))
    };
    let players: Vec<String> = rules.seats().iter().map(|&seat| who(seat)).collect();
    writeln!(out, "Game {number}: {}, {}", players.join(" - "), printable(rules.name()))?;
    writeln!(out, "{}", comment_lines(record))?;
    if annotations.is_empty() {
        let moves = counted(record.placements().count() as u64, "move");
        return writeln!(out, "There is nothing to judge: the game has {moves}.\n");
    }
    let length = |it: &Annotation| {
        [it.judgement.played, it.judgement.best].map(|it| it.legal.to_string().len())
    };
    let width = annotations.iter().flat_map(length).fold(4, usize::max);
    let pad = " ".repeat(width - 4);
    writeln!(out, "move  played{pad}  value  best{pad}    loss")?;
    for &Annotation { number, seat, judgement, .. } in annotations {
        let (played, best) = (judgement.played, judgement.best);
        let value = figure(played.lead, played.is_exact);
        let mut line =
            format!("{number:>4}  {} {:<width$}{value:>7}", rules.letter(seat), played.legal);
        if played != best {
            let mark = if judgement.is_mistake(rules) { " ?" } else { "" };
            let loss = figure(judgement.loss(), judgement.is_exact());
            line += &format!("  {:<width$}{loss:>8}{mark}", best.legal);
        }
        writeln!(out, "{line}")?;
    }
    let total = |&seat: &Seat| {
        let is_exact = annotations.iter().all(|it| it.seat != seat || it.judgement.is_exact());
        format!("{} {}", who(seat), figure(total_loss(annotations, seat), is_exact))
    };
    let totals: Vec<String> = rules.seats().iter().map(total).collect();
    let meaning = if rules.has_margins() {
        "the mover's final lead"
    } else {
        "1 for a win and -1 for a loss"
    };
    let key =
        format!("A value is {meaning}: estimated after ~, and else exact. ? marks a mistake.");
    if record.end.is_swapped() {
        writeln!(out, "\nThe seats were swapped: each is named after the player who ended in it.")?;
    }
    writeln!(out, "\n{}\n{}\n", wrapped("Lost in all: ", &totals.join(", ")), wrapped("", &key))
}

fn commented(record: &Record, annotations: &[Annotation]) -> Record {
    let mut record = record.clone();
    record.comments = vec![String::new(); record.placements().count()];
    for Annotation { number, judgement, .. } in annotations {
        let (played, best) = (judgement.played, judgement.best);
        let basis = if judgement.is_exact() { "exact" } else { "estimate" };
        record.comments[number - 1] = match played == best {
            true => format!("{:+}, {basis}", played.lead),
            false => format!(
                "{:+}, loses {}, best {}, {basis}",
                played.lead,
                judgement.loss(),
                best.legal
            ),
        };
    }
    record
}

#[derive(Serialize)]
struct GameJson {
    game: u64,
    moves: Vec<MoveJson>,
    loss: BySeat,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct MoveJson {
    number: usize,
    seat: char,
    r#move: String,
    best: String,
    loss: Value,
    exact: bool,
    value: Value,
}

fn to_json(entry: &Entry, annotations: &[Annotation]) -> GameJson {
    let (moves, loss, error) = Default::default();
    let game = GameJson { game: entry.number, moves, loss, error };
    let rules = match &entry.game {
        Ok(record) => record.start.rules(),
        Err(fault) => return GameJson { error: Some(fault.to_string()), ..game },
    };
    let judged = |&Annotation { number, seat, judgement, .. }: &Annotation| MoveJson {
        number,
        seat: rules.letter(seat),
        r#move: judgement.played.legal.to_string(),
        best: judgement.best.legal.to_string(),
        loss: json::number(judgement.loss()),
        exact: judgement.is_exact(),
        value: json::number(judgement.played.lead),
    };
    let loss = json::by_seat(rules, |seat| json::number(total_loss(annotations, seat)));
    GameJson { moves: annotations.iter().map(judged).collect(), loss, ..game }
}
