//! A game as a request gives it, played as far as it is legal.

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::engine::{Move, Rules, Seat, Start, State};
use crate::game::{Board, History, Player};
use crate::record::{counts_text, with_counts_text};
use crate::render::refusal::refusal;
use crate::studio::request::Request;
use crate::support::text::sentence;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct GameSheet {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seed: Option<String>,
    pub(super) moves: Vec<String>,
    pub(super) players: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) first: Option<FirstPosition>,
}

/// Where a saved game began, if that is none of the starts.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct FirstPosition {
    rows: Vec<String>,
    turn: usize,
    placed: Vec<usize>,
    counts: String,
    /// How many of the moves are an opening that no player chose.
    dealt: usize,
}

impl FirstPosition {
    pub(super) fn of(state: &State, dealt: usize) -> FirstPosition {
        let seats = (0..state.rules().settings().seats.len()).map(Seat::new);
        let placed = seats.map(|seat| state.placed(seat)).collect();
        FirstPosition {
            rows: state.rows(),
            turn: state.turn(),
            placed,
            counts: counts_text(state),
            dealt,
        }
    }

    fn state(&self, rules: &Rules) -> Option<State> {
        let discs =
            State::from_letters(rules, &self.rows.concat(), self.turn, &self.placed).ok()?;
        with_counts_text(&discs, &self.counts).filter(|_| self.rows.len() == rules.height())
    }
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
pub(super) struct Stopped {
    pub(super) index: usize,
    pub(super) r#move: String,
    pub(super) reason: String,
}

impl Replay {
    pub(super) fn of(request: &Request) -> anyhow::Result<Replay> {
        Replay::new(
            &request.rules()?,
            &request.get::<Option<GameSheet>>("game")?.unwrap_or_default(),
        )
    }

    pub(super) fn new(rules: &Rules, game: &GameSheet) -> anyhow::Result<Replay> {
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
