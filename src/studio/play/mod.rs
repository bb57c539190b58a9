//! The requests of a game. Each brings its rules and its moves, so only the computer is remembered.

mod exchange;
mod position;
mod replay;
pub(super) mod view;

use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::request::Request;
use crate::engine::{Move, Rules};
use crate::lab::values;
use crate::search::{Bot, Effort, Searcher, user_weights_path};
use crate::support::stop::Stop;
use crate::variant;
use replay::Replay;

const USUAL_LEVEL: u8 = 7;

pub(super) struct Handler {
    /// The last one that was used, and when the user's weights for it were written.
    searcher: Mutex<Option<(Searcher, Option<SystemTime>)>>,
}

impl Handler {
    pub(super) const fn new() -> Handler {
        Handler { searcher: Mutex::new(None) }
    }

    pub(super) fn answer(&self, request: &Request, stop: &Stop) -> anyhow::Result<Value> {
        match request.get("op")? {
            "variant" => Ok(view::variant(&request.rules()?)),
            "play" => Ok(position::of(&Replay::of(request)?)),
            "think" => self.think(request, stop),
            "analyse" => self.analyse(request, stop),
            "export" => Ok(exchange::export(&Replay::of(request)?)),
            "import" => exchange::import(request),
            "weights" => self.take_weights(request),
            "schema" => Ok(variant::schema().clone()),
            other => bail!("there is no request `{other}`"),
        }
    }

    pub(super) fn searcher(&self, rules: &Rules) -> anyhow::Result<Searcher> {
        let written =
            user_weights_path(rules).and_then(|path| path.metadata().ok()?.modified().ok());
        let mut last = self.searcher.lock().unwrap_or_else(PoisonError::into_inner);
        match &*last {
            Some((searcher, time)) if searcher.rules() == rules && *time == written => {
                Ok(searcher.clone())
            }
            _ => Ok(last.insert((Searcher::load(rules)?, written)).0.clone()),
        }
    }

    fn take_weights(&self, request: &Request) -> anyhow::Result<Value> {
        let bytes = BASE64_STANDARD.decode(request.get::<&str>("data")?).unwrap_or_default();
        let searcher = Searcher::from_bytes(&bytes, &request.rules()?);
        let searcher = searcher.context("the weights are damaged, or for other rules")?;
        let answer = json!({"description": searcher.description()});
        *self.searcher.lock().unwrap_or_else(PoisonError::into_inner) = Some((searcher, None));
        Ok(answer)
    }

    fn think(&self, request: &Request, stop: &Stop) -> anyhow::Result<Value> {
        let board = Replay::of(request)?.board;
        let mover = board.current_player().context("the game is over")?;
        let bot = match request.get::<Option<&str>>("player")? {
            Some(name) => name.parse::<Bot>()?,
            None => mover.bot().with_context(|| format!("{mover} is no computer"))?,
        };
        let is_timed = matches!(bot, Bot::Computer { effort: Effort::Time(_), .. });
        ensure!(
            !(is_timed && cfg!(target_family = "wasm")),
            "here the computer has no clock: give it a level"
        );
        let chosen =
            self.searcher(board.rules())?.choose(board.state(), bot, board.turn_seed(), stop);
        Ok(json!({"move": chosen.to_string()}))
    }

    fn analyse(&self, request: &Request, stop: &Stop) -> anyhow::Result<Value> {
        let board = Replay::of(request)?.board;
        let level = request.get::<Option<u8>>("level")?.unwrap_or(USUAL_LEVEL);
        let effort: Effort = level.to_string().parse().ok().context("a level is 1 to 10")?;
        let searcher = self.searcher(board.rules())?;
        let analysis = searcher.analyse(board.state(), effort, stop);
        let entry = |&(turn, value): &(Move, f64)| {
            json!({
                "move": turn.to_string(),
                "to": turn.square().map(|square| square.to_string()),
                "value": values::rounded(value),
                "label": values::label(&analysis, (turn, value)),
                "exact": analysis.exact.contains(&turn),
            })
        };
        let mut meaning = values::meaning(board.state(), &analysis, &searcher);
        if let Some(&(best, value)) = analysis.moves.first().filter(|_| board.can_swap()) {
            meaning += &format!(" To swap is worth {}.", values::label(&analysis, (best, -value)));
        }
        Ok(json!({
            "moves": analysis.moves.iter().map(entry).collect::<Value>(),
            "meaning": meaning,
        }))
    }
}
