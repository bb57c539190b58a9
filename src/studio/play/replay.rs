//! A game as a request gives it, played as far as it is legal.

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

use crate::engine::{Move, Rules, Start};
use crate::game::{Board, History, Player};
use crate::record::SavedPosition;
use crate::render::refusal::refusal;
use crate::support::text::sentence;

/// Every field may be left out.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(in crate::studio) struct Game {
    /// The first start is used if there is none of this id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::studio) start: Option<String>,
    /// Decimal digits, for a random start and the computer's choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::studio) seed: Option<String>,
    /// A forced pass may be left out.
    pub(in crate::studio) moves: Vec<String>,
    /// For the seats that play, as they sat before any swap: a name, `random` or `computer:LEVEL`.
    /// Where one is missing or empty, a person has the seat's name.
    pub(in crate::studio) players: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::studio) first: Option<SavedPosition>,
}

pub(super) struct Replay {
    pub(super) board: Board,
    pub(super) start: Start,
    /// The game began at a save's position, and not at the start.
    pub(super) is_loaded: bool,
    pub(super) stopped: Option<Stopped>,
}

/// The first move that is not legal.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Stopped {
    index: usize,
    r#move: String,
    reason: String,
}

impl Replay {
    /// Refuses a game that has an illegal move.
    pub(super) fn whole(rules: &Rules, game: &Game) -> anyhow::Result<Replay> {
        let replay = Replay::new(rules, game)?;
        if let Some(Stopped { index, r#move, reason }) = &replay.stopped {
            bail!("move {}, {move}, is illegal. {reason}", index + 1);
        }
        Ok(replay)
    }

    pub(super) fn new(rules: &Rules, game: &Game) -> anyhow::Result<Replay> {
        let seed = game.seed.as_deref().map_or(Ok(0), str::parse::<u64>);
        let seed = seed.ok().context("the seed is not a whole number")?;
        let starts = &rules.settings().starts;
        let start =
            starts.iter().find(|it| Some(&it.id) == game.start.as_ref()).unwrap_or(&starts[0]);
        let loaded = game.first.as_ref().and_then(|first| first.state(rules));
        let is_loaded = loaded.is_some();
        let mut history = History::new(loaded.unwrap_or_else(|| rules.begin(start, seed)));
        let played = match &game.first {
            Some(_) if !is_loaded => {
                Err((0, "The saved position does not fit these rules.".to_owned()))
            }
            first => follow(&mut history, &game.moves, first.as_ref().map_or(0, |it| it.dealt)),
        };
        let stopped = |(index, reason): (usize, String)| Stopped {
            index,
            r#move: game.moves.get(index).cloned().unwrap_or_default(),
            reason,
        };
        Ok(Replay {
            board: Board::after(Player::for_seats(rules, &game.players), history).with_seed(seed),
            start: start.clone(),
            is_loaded,
            stopped: played.err().map(stopped),
        })
    }
}

fn follow(history: &mut History, moves: &[String], dealt: usize) -> Result<(), (usize, String)> {
    moves.iter().enumerate().try_for_each(|(index, written)| {
        step(history, written).map_err(|reason| (index, reason))?;
        if index < dealt {
            history.end_opening();
        }
        Ok(())
    })
}

fn step(history: &mut History, written: &str) -> Result<(), String> {
    let turn: Move = written.parse().map_err(sentence)?;
    history.extend(&[turn]).map_err(|error| refusal(history.state(), error.attempt, error.reason))
}
