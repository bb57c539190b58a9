//! The arguments of the commands that take one position.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use super::mix_ups::not_a_save;
use super::options::{PositionArgs, VariantArgs, find_start};
use crate::engine::{Ply, State};
use crate::game::Loaded;

/// A position from a variant or from a save.
#[derive(clap::Args)]
pub(super) struct SourceArgs {
    #[command(flatten)]
    pub(super) variant: VariantArgs,
    #[command(flatten)]
    pub(super) position: PositionArgs,
    /// Take the position from a saved game, which has its own rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "sets"])]
    load: Option<PathBuf>,
}

/// A position, and what is known of how it came about.
pub(super) struct Shown {
    pub(super) state: State,
    pub(super) last: Option<Ply>,
    /// The seed of a random start.
    pub(super) seed: Option<u64>,
    /// The players of a save.
    pub(super) players: Option<Vec<String>>,
}

impl SourceArgs {
    pub(super) fn read(&self) -> anyhow::Result<Shown> {
        let Some(path) = &self.load else {
            let rules = self.variant.load()?;
            let (state, mut plies) = self.position.play(&rules)?;
            let is_random = find_start(&rules, self.position.start.as_deref())?.is_random();
            let seed = is_random.then(|| self.position.seed.unwrap_or(0));
            return Ok(Shown { state, last: plies.pop(), seed, players: None });
        };
        let mut loaded = Loaded::read(path).map_err(|error| not_a_save(path, error))?;
        let note = loaded.note.take();
        let board = loaded.certain()?;
        let mut stderr = anstream::stderr();
        note.map_or(Ok(()), |note| writeln!(stderr, "{note}"))?;
        if self.variant.variant.is_some() && self.variant.load()?.name() != board.rules().name() {
            writeln!(stderr, "A save has its own rules, so these are not the named variant's.")?;
        }
        let mut history = board.history().clone();
        history.extend(&self.position.moves()?).context("--moves")?;
        let (state, last) = (history.state().clone(), history.plies().last().cloned());
        Ok(Shown { state, last, seed: None, players: Some(board.names()) })
    }
}
