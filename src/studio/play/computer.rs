//! The computer of a page: its weights, its moves and its values.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::engine::{Move, Rules};
use crate::game::Board;
use crate::lab::values;
use crate::search::{Bot, Effort, Searcher, user_weights_path};
use crate::studio::request::{Request, Source};
use crate::support::stop::Stop;

const USUAL_LEVEL: u8 = 7;

pub(super) struct Computer {
    /// The last searcher that was used, and when the user's weights for it were written.
    last: Mutex<Option<(Searcher, Option<SystemTime>)>>,
    /// In a shared file, the searcher with the weights that the file carries.
    received: OnceLock<Searcher>,
}

/// Trained weights as a shared file carries them.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(in crate::studio) struct Weights {
    /// Their file, in base64.
    data: String,
    /// They came with Flipwright, and the author did not train them.
    are_shipped: bool,
}

impl Weights {
    #[cfg(feature = "cli")]
    pub(in crate::studio) fn of(searcher: &Searcher) -> Option<Weights> {
        let data = BASE64_STANDARD.encode(searcher.weights_file()?);
        Some(Weights { data, are_shipped: searcher.has_shipped_weights() })
    }
}

/// What a shared file first tells each worker that thinks.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct WeightsRequest {
    source: Source,
    weights: Weights,
}

impl Computer {
    pub(super) const fn new() -> Computer {
        Computer { last: Mutex::new(None), received: OnceLock::new() }
    }

    pub(super) fn searcher(&self, rules: &Rules) -> anyhow::Result<Searcher> {
        if let Some(received) = self.received.get().filter(|it| it.rules() == rules) {
            return Ok(received.clone());
        }
        let written =
            user_weights_path(rules).and_then(|path| path.metadata().ok()?.modified().ok());
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        match &*last {
            Some((searcher, time)) if searcher.rules() == rules && *time == written => {
                Ok(searcher.clone())
            }
            _ => Ok(last.insert((Searcher::load(rules)?, written)).0.clone()),
        }
    }

    pub(super) fn receive(&self, request: &Request, asked: WeightsRequest) -> anyhow::Result<()> {
        let bytes = BASE64_STANDARD.decode(asked.weights.data).unwrap_or_default();
        let searcher = Searcher::from_bytes(&bytes, &request.rules_of(&asked.source)?);
        let searcher = searcher.context("the weights are damaged, or for other rules")?;
        let kept = self.received.set(searcher.received(asked.weights.are_shipped));
        kept.ok().context("the computer has its weights already")
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Chosen {
    r#move: String,
}

pub(super) fn think(
    computer: &Computer,
    board: &Board,
    player: Option<&str>,
    stop: &Stop,
) -> anyhow::Result<Chosen> {
    let mover = board.current_player().context("the game is over")?;
    let bot = match player {
        Some(name) => name.parse::<Bot>()?,
        None => mover.bot().with_context(|| format!("{mover} is no computer"))?,
    };
    let is_timed = matches!(bot, Bot::Computer { effort: Effort::Time(_), .. });
    ensure!(
        !(is_timed && cfg!(target_family = "wasm")),
        "here the computer has no clock: give it a level"
    );
    let searcher = computer.searcher(board.rules())?;
    Ok(Chosen { r#move: searcher.choose(board.state(), bot, board.turn_seed(), stop).to_string() })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Analysis {
    /// Best first.
    moves: Vec<ValuedMove>,
    /// What the values are, and how far they can be trusted.
    meaning: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ValuedMove {
    r#move: String,
    value: f64,
    label: String,
    exact: bool,
}

pub(super) fn analyse(
    computer: &Computer,
    board: &Board,
    level: Option<u8>,
    stop: &Stop,
) -> anyhow::Result<Analysis> {
    let level = level.unwrap_or(USUAL_LEVEL).to_string();
    let effort: Effort = level.parse().ok().context("a level is 1 to 10")?;
    let searcher = computer.searcher(board.rules())?;
    let analysis = searcher.analyse(board.state(), effort, stop);
    let valued = |&(legal, value): &(Move, f64)| ValuedMove {
        r#move: legal.to_string(),
        value: values::rounded(value),
        label: values::label(&analysis, (legal, value)),
        exact: analysis.exact.contains(&legal),
    };
    let mut meaning = values::meaning(board.state(), &analysis, &searcher);
    if let Some(&(best, value)) = analysis.moves.first().filter(|_| board.can_swap()) {
        meaning += &format!(" To swap is worth {}.", values::label(&analysis, (best, -value)));
    }
    Ok(Analysis { moves: analysis.moves.iter().map(valued).collect(), meaning })
}
