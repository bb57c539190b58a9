//! The arguments of the commands that take one position.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use indicatif::ProgressBar;

use super::exit::{Status, complain, unless_unread, warn};
use super::mix_ups::not_a_save;
use super::options::{PositionArgs, USUAL_VARIANT, VariantArgs, find_start};
use super::record_args::{SelectionArgs, explain};
use crate::engine::{Move, Ply, Rules, State};
use crate::game::Loaded;
use crate::record::{Reader, Record};
use crate::variant::line_error_in_words;

/// A position from a variant, a save or a record.
#[derive(clap::Args)]
#[command(mut_arg("game", |arg| arg.requires("record")))]
#[command(mut_arg("after", |arg| arg.requires("record")))]
pub(super) struct SourceArgs {
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// Take the position from a saved game, which has its own rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "sets"])]
    load: Option<PathBuf>,
    /// Take the position from a recorded game (see --game and --after), by its own rules unless a
    /// variant is named
    #[arg(long, value_name = "FILE", conflicts_with = "load")]
    record: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
}

/// A position, and what is known of how it came about.
pub(super) struct Shown {
    pub(super) state: State,
    pub(super) last: Option<Ply>,
    /// The turns that are known to have led to it.
    pub(super) turns: usize,
    /// The seed of a random start.
    pub(super) seed: Option<u64>,
    /// The players of a save, or of a record that names them all.
    pub(super) players: Option<Vec<String>>,
}

impl SourceArgs {
    pub(super) fn read(&self) -> anyhow::Result<Shown> {
        match (&self.load, &self.record) {
            (Some(path), _) => self.play_on(self.saved(path)?),
            (_, Some(path)) => self.play_on(self.recorded(path)?),
            _ => {
                let rules = self.variant.load()?;
                let (state, plies) = self.position.play(&rules)?;
                let start = find_start(&rules, self.position.start.as_deref())?;
                let seed = start.is_random().then(|| self.position.seed.unwrap_or(0));
                let turns = rules.turns_of(start, seed.unwrap_or(0)) + turns_among(&plies);
                Ok(Shown { state, last: last_on_board(plies), turns, seed, players: None })
            }
        }
    }

    /// Whether the rules are the default variant's only because nothing names others.
    pub(super) fn is_by_default(&self) -> bool {
        self.variant.variant.is_none() && self.load.is_none() && self.record.is_none()
    }

    fn saved(&self, path: &Path) -> anyhow::Result<Record> {
        let mut loaded = Loaded::read(path).map_err(|error| not_a_save(path, error))?;
        let mut stderr = anstream::stderr();
        loaded.note.take().map_or(Ok(()), |note| writeln!(stderr, "{note}"))?;
        let board = loaded.certain()?;
        if self.variant.variant.is_some() && self.variant.load()?.name() != board.rules().name() {
            writeln!(stderr, "A save has its own rules, so these are not the named variant's.")?;
        }
        Ok(board.record())
    }

    fn recorded(&self, path: &Path) -> anyhow::Result<Record> {
        let (variant, position) = (&self.variant, &self.position);
        let given = || -> anyhow::Result<State> {
            let rules = variant.load()?;
            let start = find_start(&rules, position.start.as_deref())?;
            Ok(rules.begin(start, position.seed.unwrap_or(0)))
        };
        let is_given = variant.variant.is_some()
            || position.start.is_some()
            || !variant.changes.sets.is_empty();
        self.selection.load(path, is_given.then(given).transpose()?)
    }

    /// The position after a game and then `--moves`.
    fn play_on(&self, mut game: Record) -> anyhow::Result<Shown> {
        let was_swapped = game.end.is_swapped();
        let moves = self.position.move_list(&game.end)?;
        let plies = game.end.play_line(&moves).map_err(|error| {
            anyhow!("--moves: {}", line_error_in_words(game.end.rules().settings(), error))
        })?;
        let seats = 0..game.end.rules().seats().len();
        let mut players: Option<Vec<String>> =
            seats.map(|index| game.player(index).map(str::to_owned)).collect();
        if let Some(players) = players.as_mut().filter(|_| was_swapped != game.end.is_swapped()) {
            players.reverse();
        }
        Ok(Shown {
            turns: turns_among(&game.plies) + turns_among(&plies),
            last: last_on_board([game.plies, plies].concat()),
            state: game.end,
            seed: None,
            players,
        })
    }

    /// The rules of `--positions`.
    pub(super) fn rules_of_positions(&self) -> anyhow::Result<Rules> {
        self.variant.changes.load(self.variant.variant.as_deref().unwrap_or(USUAL_VARIANT))
    }
}

fn turns_among(plies: &[Ply]) -> usize {
    plies.iter().filter(|ply| ply.played != Move::Swap).count()
}

fn last_on_board(plies: Vec<Ply>) -> Option<Ply> {
    plies.into_iter().rfind(|ply| ply.played != Move::Swap)
}

/// `--positions`, for a command that has [`SourceArgs`].
#[derive(clap::Args)]
pub(super) struct PositionsArgs {
    /// Take each position of a file of boards, FENs or moves, one a line [default variant: othello]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "moves", "load", "record"])]
    pub(super) positions: Option<PathBuf>,
}

/// Does `work` for each position of a file, with the number of its line. A bad line is
/// reported, and those after it still come.
pub(super) fn each_position(
    path: &Path,
    rules: &Rules,
    mut work: impl FnMut(usize, &State) -> anyhow::Result<Status>,
) -> anyhow::Result<Status> {
    let given = rules.start(None, 0)?;
    let mut status = Status::Fine;
    for entry in Reader::open(path, Some(given), &ProgressBar::hidden())?.one_a_line() {
        let entry = entry?;
        entry.warnings.iter().for_each(warn);
        match entry.game.as_ref().map(|record| work(entry.line.unwrap_or_default(), &record.end)) {
            Ok(Ok(Status::Interrupted)) => return Ok(Status::Interrupted),
            Ok(Ok(_)) => {}
            Ok(Err(error)) => return unless_unread(error, status),
            Err(fault) => {
                complain(&explain(path, &entry, fault));
                status = Status::Finding;
            }
        }
    }
    Ok(status)
}
