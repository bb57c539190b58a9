//! `flipwright play`: the game.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::exit::{Status, wrong_call};
use super::mix_ups::not_a_save;
use super::options::{PositionArgs, VariantArgs, find_start};
use super::record_args::{OpeningsArgs, SelectionArgs};
use crate::game::{Board, Game, History, KeptGame, Player, Unfinished};
use crate::record::Record;
use crate::support::text::counted;
use crate::ui::warn;
use crate::ui::{self, Beginning, GameSetup};

const EXAMPLES: &str = "Examples:
  flipwright play
  flipwright play othello --player Ada --player computer:3
  flipwright play my.toml --tui
  flipwright play --resume
  flipwright play --record games.pgn --game 7 --after 30";

/// How many of the other unfinished games `--resume` names.
const MOST_LISTED: usize = 3;

/// Play a game, by question and answer or on a full screen
#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("game", |arg| arg.requires("record")))]
#[command(mut_arg("after", |arg| arg.requires("record")))]
#[command(mut_arg("openings", |arg| arg.conflicts_with_all(["load", "resume", "record"])))]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// Fill the next seat: a name, random, computer, computer:LEVEL (1 to 10) or computer:250ms
    #[arg(long = "player", value_name = "PLAYER", value_parser = Player::new)]
    players: Vec<Player>,
    #[command(flatten)]
    position: PositionArgs,
    /// Go on with a saved game, by its own rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "moves", "sets", "resume"])]
    load: Option<PathBuf>,
    /// Go on with the last unfinished game (of VARIANT, if one is named), or the Nth last
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1", conflicts_with_all = ["start", "moves", "sets", "players"])]
    resume: Option<NonZeroUsize>,
    /// Play on from a recorded game (see --game and --after)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "load", "resume"])]
    record: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    list: OpeningsArgs,
    /// Play on a full screen, with the mouse or the keys
    #[arg(long)]
    tui: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    if args.resume.is_some() && args.variant.name().parse::<usize>().is_ok() {
        return Err(wrong_call(format!("write the number as --resume={}", args.variant.name())));
    }
    let mut setup = setup(args)?;
    let beginning = if let Some(path) = &args.load {
        let mut loaded = setup.load(path).map_err(|error| not_a_save(path, error))?;
        loaded.seat(&std::mem::take(&mut setup.players)).map_err(wrong_players)?;
        Beginning::Loaded(loaded.into())
    } else if let Some(number) = args.resume {
        Beginning::Game(resume(&setup, number.get(), args.variant.variant.is_some())?.into())
    } else if let Some(path) = &args.record {
        let is_given =
            args.variant.variant.is_some() || setup.start.is_some() || !setup.sets.is_empty();
        let given = is_given.then(|| setup.rules.start(setup.start.as_deref(), setup.seed));
        let mut board =
            recorded(&args.selection.load(path, given.transpose()?)?)?.with_seed(setup.seed);
        board.seat(&std::mem::take(&mut setup.players)).map_err(wrong_players)?;
        if board.current_player().is_none() {
            warn("that game is over. To play on from before its end, add --after N");
        }
        Beginning::Game(setup.open(board).into())
    } else if setup.players.is_empty() {
        Beginning::Menu
    } else {
        Player::check_seating(&setup.players, &setup.rules).map_err(wrong_players)?;
        Beginning::NewGame
    };
    status(if args.tui {
        ui::full_screen(setup, beginning)
    } else {
        ui::converse(setup, beginning)
    })
}

/// `replay --tui`.
pub(super) fn review(record: &Record) -> anyhow::Result<Status> {
    let beginning = Beginning::Review(recorded(record)?.into());
    status(ui::full_screen(setup(&Args::default())?, beginning))
}

fn recorded(record: &Record) -> anyhow::Result<Board> {
    let mut history = History::new(record.start.clone());
    history.extend_dealt(&record.moves(), record.dealt)?;
    Ok(Board::after(Player::for_seats(record.start.rules(), &record.first_players()), history))
}

fn status(ended: io::Result<()>) -> anyhow::Result<Status> {
    match ended {
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(Status::Interrupted),
        ended => Ok(ended.map(|()| Status::Fine)?),
    }
}

fn wrong_players(error: impl std::fmt::Display) -> anyhow::Error {
    wrong_call(format!("--player: {error}"))
}

fn setup(args: &Args) -> anyhow::Result<GameSetup> {
    let rules = args.variant.load()?;
    // Short enough to be typed again.
    let seed =
        args.position.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let (start, moves) = (args.position.start.clone(), args.position.moves.clone());
    let position = PositionArgs { start, moves, seed: Some(seed) };
    position.state(&rules)?;
    let start = find_start(&rules, position.start.as_deref())?;
    let moves = position.move_list(&rules.begin(start, seed))?;
    let openings = args.list.read(&rules, start, seed)?;
    let is_start_settled =
        position.start.is_some() || position.moves.is_some() || openings.is_some();
    Ok(GameSetup {
        variant: args.variant.name().to_owned(),
        sets: args.variant.changes.sets.clone(),
        players: args.players.clone(),
        start: is_start_settled.then(|| start.id.clone()),
        openings,
        moves,
        unfinished: Unfinished::of_user(),
        rules,
        seed,
    })
}

/// The unfinished game of this number, counted from the last played. Names a few of the others.
fn resume(setup: &GameSetup, number: usize, is_variant_named: bool) -> anyhow::Result<Game> {
    let (mut games, name) = (setup.unfinished.all(), setup.rules.name());
    if is_variant_named {
        games.retain(|game| game.board().is_ok_and(|it| it.rules().name() == name));
        ensure!(!games.is_empty(), "there is no unfinished game of {name} to resume");
    }
    let (open, waiting): (Vec<KeptGame>, Vec<KeptGame>) =
        games.into_iter().partition(|it| it.is_open);
    let chosen = waiting.get(number - 1).with_context(|| match (waiting.len(), open.first()) {
        (0, None) => {
            "there is no unfinished game to resume. To begin one: flipwright play".to_owned()
        }
        (0, Some(game)) => format!(
            "the game is open elsewhere: {}. Quit it there, and it can be resumed here",
            ui::kept_line(game)
        ),
        (count, _) => {
            let elsewhere = if open.is_empty() { "" } else { " and not open elsewhere" };
            let games = counted(count as u64, "game");
            format!("there is no game {number}, with {games} unfinished{elsewhere}")
        }
    })?;
    let mut stderr = anstream::stderr();
    for game in open.iter().take(MOST_LISTED) {
        writeln!(stderr, "Open elsewhere: {}", ui::kept_line(game))?;
    }
    let others = waiting.iter().zip(1..).filter(|&(_, other)| other != number);
    for (game, other) in others.take(MOST_LISTED) {
        writeln!(stderr, "Also unfinished (--resume={other}): {}", ui::kept_line(game))?;
    }
    if waiting.len() > 1 {
        writeln!(stderr, "To list them all, or to discard some, type menu and then resume.")?;
    }
    Ok(setup.resume(&chosen.path)?)
}
