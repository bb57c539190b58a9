//! The arguments that several commands share.

use std::sync::LazyLock;

use anyhow::anyhow;
use clap::Args;

use super::exit::wrong_call;
use super::mix_ups::not_a_variant;
use crate::engine::{IllegalMove, Move, Ply, Rules, Start, State};
use crate::record::read_moves_from;
use crate::render::legal_line;
use crate::variant;

/// The variant that a command uses when none is named.
pub(super) const DEFAULT_VARIANT: &str = "default";

/// The variant of a record that names none, and of the games that people paste.
pub(super) const USUAL_VARIANT: &str = "othello";

/// `[VARIANT]` and `--set`.
#[derive(Args, Default)]
pub(super) struct VariantArgs {
    /// A shipped variant (see `flipwright list`) or a variant file [default: default]
    pub(super) variant: Option<String>,
    #[command(flatten)]
    pub(super) changes: SetArgs,
}

impl VariantArgs {
    /// The name or path as it was given, or the default.
    pub(super) fn name(&self) -> &str {
        self.variant.as_deref().unwrap_or(DEFAULT_VARIANT)
    }

    pub(super) fn load(&self) -> anyhow::Result<Rules> {
        self.changes.load(self.name())
    }
}

/// `--set`, for commands that take their variants in another way.
#[derive(Args, Default)]
pub(super) struct SetArgs {
    /// Change a key of the variant for this run, as in flip.max_run=2; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = setting)]
    pub(super) sets: Vec<String>,
}

impl SetArgs {
    pub(super) fn load(&self, name_or_path: &str) -> anyhow::Result<Rules> {
        let loaded = variant::load_noting(name_or_path, &self.sets);
        let (rules, notes) = loaded.map_err(|error| not_a_variant(name_or_path.as_ref(), error))?;
        notes.iter().for_each(crate::ui::warn);
        Ok(rules)
    }
}

fn setting(text: &str) -> Result<String, &'static str> {
    match text.split_once('=') {
        Some((key, _)) if !key.trim().is_empty() => Ok(text.to_owned()),
        _ => Err("write a key, = and a value, as in flip.max_run=2"),
    }
}

/// `--start`, `--moves` and `--seed`.
#[derive(Args, Default)]
pub(super) struct PositionArgs {
    /// Begin at the start with this id [default: the variant's first]
    #[arg(long, value_name = "ID")]
    pub(super) start: Option<String>,
    /// Play these moves first, as in "f5 d6 c3", f5d6c3 or "1. f5 d6 2. c3"; forced passes may be left out
    #[arg(long, value_name = "MOVES")]
    pub(super) moves: Option<String>,
    /// The seed for all that is left to chance
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

impl PositionArgs {
    /// The position after the moves. The seed is 0 unless one is given.
    pub(super) fn state(&self, rules: &Rules) -> anyhow::Result<State> {
        Ok(self.play(rules)?.0)
    }

    /// [`Self::state`], and the moves that led to it from the start.
    pub(super) fn play(&self, rules: &Rules) -> anyhow::Result<(State, Vec<Ply>)> {
        let start = find_start(rules, self.start.as_deref())?;
        let mut state = rules.begin(start, self.seed.unwrap_or(0));
        let moves = self.move_list(&state)?;
        let plies = state.play_line(&moves).map_err(|error| {
            let legal = legal_line(&state);
            let reason = variant::line_error_in_words(rules.settings(), error);
            if let IllegalMove::Forbidden { .. } = error.reason {
                return anyhow!("--moves: {reason}\nLegal there: {legal}");
            }
            let help =
                if state.is_over() { String::new() } else { format!(" (legal there: {legal})") };
            let elsewhere = match is_legal_in_othello(rules, &moves) {
                true => format!(
                    "\nThat is in {}. The moves are legal in `othello`: name that variant.",
                    rules.name()
                ),
                false => String::new(),
            };
            anyhow!("--moves: {reason}{help}{elsewhere}")
        })?;
        Ok((state, plies))
    }

    /// `--moves`, as played from a position.
    pub(super) fn move_list(&self, from: &State) -> anyhow::Result<Vec<Move>> {
        let moves = read_moves_from(self.moves.as_deref().unwrap_or_default(), from);
        moves.map_err(|cause| anyhow::anyhow!("--moves: {cause}"))
    }
}

/// `--start` and `--moves`, for commands that play many games.
#[derive(Args)]
pub(super) struct OpeningArgs {
    /// Play from the start with this id alone
    #[arg(long, value_name = "ID")]
    pub(super) start: Option<String>,
    /// Begin every game with these moves, as in "f5 d6 c3"
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
}

impl OpeningArgs {
    /// The start, or else the first, and the moves from it with their passes written out.
    pub(super) fn read<'a>(&self, rules: &'a Rules) -> anyhow::Result<(&'a Start, Vec<Move>)> {
        let start = find_start(rules, self.start.as_deref())?;
        if start.is_random() && self.moves.is_some() {
            let cause = format!("--moves cannot follow the start `{}`, which is random", start.id);
            return Err(wrong_call(format!("{cause}: choose another with --start")));
        }
        let position =
            PositionArgs { start: self.start.clone(), moves: self.moves.clone(), seed: None };
        let moves = position.play(rules)?.1.into_iter().map(|ply| ply.played);
        // The moves are dealt, and the players still get to choose whether to swap.
        Ok((start, moves.filter(|&played| played != Move::Swap).collect()))
    }

    /// The rules with only that start, after the moves. With neither flag they keep all starts.
    pub(super) fn narrow(&self, rules: Rules) -> anyhow::Result<Rules> {
        if self.start.is_none() && self.moves.is_none() {
            return Ok(rules);
        }
        let (start, moves) = self.read(&rules)?;
        Ok(rules.with_only(start.followed_by(&moves)))
    }
}

/// Whether moves that `rules` refused look like a game of Othello that was given without its name.
pub(super) fn is_legal_in_othello(rules: &Rules, moves: &[Move]) -> bool {
    static OTHELLO: LazyLock<Option<State>> =
        LazyLock::new(|| variant::load(USUAL_VARIANT, &[]).ok()?.start(None, 0).ok());
    OTHELLO.clone().is_some_and(|mut start| {
        start.rules().name() != rules.name() && start.play_line(moves).is_ok()
    })
}

/// The start that `--start` names, or the first.
pub(super) fn find_start<'a>(rules: &'a Rules, id: Option<&str>) -> anyhow::Result<&'a Start> {
    let mut starts = rules.settings().starts.iter();
    starts.find(|start| id.is_none_or(|id| id == start.id)).ok_or_else(|| {
        let (id, ids): (&str, Vec<&str>) = (id.unwrap_or_default(), rules.starts().collect());
        let hint = variant::choice_hint(id, &ids);
        wrong_call(format!("{} has no start `{id}`: {hint}", rules.name()))
    })
}
