//! `flipwright replay`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use serde::Serialize;

use super::exit::{self, Status};
use super::json::{self, BySeat, PositionJson};
use super::output::print_json;
use super::play;
use super::progress::with_progress;
use super::record_args::{ReadingArgs, SelectionArgs, comment_lines, explain, place};
use crate::engine::{Move, Seat, State};
use crate::record::{Entry, Fault, Record};
use crate::render::{
    Diagram, ending_line, is_scored, outcome_line, score_line, standing_line, tallies, wrapped,
};
use crate::support::text::{counted, grouped, listed, printable};

/// Check and show recorded games: transcripts, PGN, GGF, SGF, WTHOR and OBF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  flipwright replay games.pgn
  flipwright replay WTH_2025.wtb --game 7 --after 20
  flipwright replay moves.txt --variant torus
  flipwright replay f5d6c3d3c4")]
pub(super) struct Args {
    /// A .txt, .pgn, .ggf, .sgf, .wtb or .obf file; any other is told by its contents. Or the
    /// moves themselves, or a game that a page has sent
    file: PathBuf,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Step through one game on a full screen, with the computer's evaluation
    #[arg(long, conflicts_with = "json")]
    tui: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let given = args.reading.given()?;
    if args.tui {
        return play::review(&args.selection.load(&args.file, given)?);
    }
    let mut faulty: u64 = 0;
    // On a terminal the games themselves show the progress, and would tear a bar.
    let replayed = if io::stdout().is_terminal() && args.selection.game.is_none() {
        replay(args, given, &ProgressBar::hidden(), &mut faulty)
    } else {
        with_progress("Replaying", |bar| replay(args, given, bar, &mut faulty))
    };
    let status = if faulty == 0 { Status::Fine } else { Status::Finding };
    replayed.map_or_else(|error| exit::unless_unread(error, status), |()| Ok(status))
}

fn replay(
    args: &Args,
    given: Option<State>,
    bar: &ProgressBar,
    faulty: &mut u64,
) -> anyhow::Result<()> {
    let mut entries = args.selection.entries(&args.file, given, bar)?.peekable();
    let mut out = anstream::stdout().lock();
    let mut games: u64 = 0;
    while let Some(entry) = entries.next().transpose()? {
        games += 1;
        *faulty += u64::from(entry.game.is_err());
        let is_alone = games == 1 && entries.peek().is_none();
        if is_alone {
            bar.finish_and_clear();
        }
        match &entry.game {
            _ if args.json => print_json(&to_json(&entry))?,
            Ok(record) if is_alone => show(&mut out, record)?,
            Ok(record) => {
                write!(out, "{:>5}  {}\n{}", entry.number, summary(record), comment_lines(record))?;
            }
            Err(_) => {}
        }
        if entry.game.as_ref().map_or(true, Record::is_misreported) {
            bar.suspend(|| object_to(&args.file, &entry));
        }
    }
    if games > 1 && !args.json {
        let legal = if *faulty == 0 { "all".to_owned() } else { grouped(games - *faulty) };
        writeln!(out, "{}, {legal} legal.", counted(games, "game"))?;
    }
    Ok(())
}

fn object_to(path: &Path, entry: &Entry) {
    match &entry.game {
        Ok(record) => exit::warn(format!(
            "{}: its result is given as {}, but its moves give {}{}",
            place(path, entry),
            record.stated_result().unwrap_or_default(),
            score_line(&record.end),
            who_won(record)
        )),
        Err(fault) => exit::complain(&explain(path, entry, fault)),
    }
}

/// The player's name, or else the seat's.
fn name(record: &Record, seat: Seat) -> String {
    let rules = record.start.rules();
    printable(record.player(rules.place_of(seat)).unwrap_or(rules.seat_name(seat)))
}

fn pairing(record: &Record, label: impl Fn(Seat) -> String) -> String {
    let names: Vec<String> = record.start.rules().seats().iter().map(|&seat| label(seat)).collect();
    names.join(" - ")
}

/// `Ada 31 - Ben 33, 60 moves`.
fn summary(record: &Record) -> String {
    let scores = pairing(record, |seat| match is_scored(record.end.rules()) {
        true => format!("{} {}", name(record, seat), record.end.score(seat)),
        false => name(record, seat),
    });
    let moves = counted(record.placements().count() as u64, "move");
    match record.overruling_result() {
        _ if record.end.is_over() => format!("{scores}, {moves}{}", who_won(record)),
        Some(result) => format!("{scores}, {moves}, unfinished, given as {result}"),
        None => format!("{scores}, {moves}, unfinished"),
    }
}

/// `, won by Ada and Cy` or `, drawn`, where the seats' scores do not say it.
fn who_won(record: &Record) -> String {
    let (end, rules) = (&record.end, record.end.rules());
    if rules.has_margins() && rules.sides() == rules.seats() {
        return String::new();
    }
    let winners: Vec<String> = end.winners().into_iter().map(|seat| name(record, seat)).collect();
    if end.is_draw() {
        ", drawn".to_owned()
    } else {
        format!(", won by {}", listed(&winners, "and"))
    }
}

fn show(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let (end, tags, rules) = (&record.end, &record.tags, record.end.rules());
    let letter = |seat: Seat| rules.letter(seat);
    writeln!(
        out,
        "{}",
        pairing(record, |seat| format!("{} ({})", name(record, seat), letter(seat)))
    )?;
    let about = [rules.name(), &tags.event, &tags.site, &tags.date];
    let about: Vec<String> = about.into_iter().filter(|it| !it.is_empty()).map(printable).collect();
    let board = Diagram::in_play(end, record.placements().last()).coloured();
    let picture = format!("{board}\n{}", board.legend());
    writeln!(out, "{}\n\n{}\n", about.join(", "), picture.trim_end())?;
    if !record.plies.is_empty() {
        writeln!(out, "{}", wrapped("Moves: ", &Move::join(&record.moves())))?;
    }
    for line in tallies(end).into_iter().chain(ending_line(end, |it| name(record, it))) {
        writeln!(out, "{}", wrapped("", &line))?;
    }
    match end.outcome() {
        Some(outcome) => writeln!(out, "{}", outcome_line(rules, outcome, |it| name(record, it)))?,
        None => writeln!(out, "{}", standing_line(end))?,
    }
    if let Some(result) = record.overruling_result() {
        writeln!(out, "The record gives the result as {result}.")?;
    }
    write!(out, "{}", comment_lines(record))
}

#[derive(Serialize)]
struct GameJson<'a> {
    game: u64,
    legal: bool,
    moves: Vec<String>,
    #[serde(flatten)]
    reached: ReachedJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ReachedJson<'a> {
    Unreadable {
        score: BySeat,
    },
    Played {
        #[serde(flatten)]
        position: Box<PositionJson>,
        players: Vec<Option<&'a str>>,
        event: Option<&'a String>,
        date: Option<&'a String>,
        result: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<&'static str>,
        #[serde(skip_serializing_if = "str::is_empty")]
        comment: &'a str,
    },
}

fn to_json(entry: &Entry) -> GameJson<'_> {
    let played = match &entry.game {
        Ok(record) => Some(record),
        Err(Fault::Illegal { before, .. }) => Some(&**before),
        Err(Fault::Unreadable(_)) => None,
    };
    let reached = played.map(|record| ReachedJson::Played {
        position: PositionJson::of(&record.end).into(),
        players: (0..record.end.rules().seats().len()).map(|at| record.player(at)).collect(),
        event: Some(&record.tags.event).filter(|text| !text.is_empty()),
        date: Some(&record.tags.date).filter(|text| !text.is_empty()),
        result: record.stated_result(),
        reason: record.stated_reason(),
        comment: &record.tags.comment,
    });
    GameJson {
        game: entry.number,
        legal: entry.game.is_ok(),
        moves: json::moves(&played.map(Record::moves).unwrap_or_default()),
        reached: reached.unwrap_or(ReachedJson::Unreadable { score: BySeat::new() }),
        error: entry.game.as_ref().err().map(Fault::to_string),
    }
}
