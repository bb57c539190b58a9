//! The requests of a game. Each brings its rules and its moves.

mod computer;
mod costs;
mod exchange;
mod position;
mod replay;
pub(super) mod rulebook;
mod store;
pub(super) mod view;

use serde::Deserialize;

use super::request::Source;
use super::router::Router;
use crate::engine::Rules;
use crate::search::Searcher;
use crate::support::stop::Stop;
use crate::variant;
#[cfg(feature = "cli")]
pub(super) use computer::Weights;
use computer::{Computer, analyse, think};
use position::Played;
pub(super) use replay::Game;
use replay::Replay;

/// Answers for the studio and for a shared file alike.
pub(super) struct Handler {
    computer: Computer,
}

/// A request that has no fields.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Nothing {}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct AboutRules {
    pub(super) source: Source,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct AboutGame {
    source: Source,
    #[serde(default)]
    game: Game,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ThinkRequest {
    #[serde(flatten)]
    about: AboutGame,
    /// Such as `computer:7`, for a hint. By default it is the player to move.
    player: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct AnalyseRequest {
    #[serde(flatten)]
    about: AboutGame,
    /// From 1 to 10. By default it is 7.
    level: Option<u8>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CostsRequest {
    #[serde(flatten)]
    about: AboutGame,
    /// The step to estimate. Without one, the game's ending is solved.
    index: Option<usize>,
}

/// A game as far as it is legal.
#[cfg(feature = "cli")]
pub(super) fn board_after(rules: &Rules, game: &Game) -> anyhow::Result<crate::game::Board> {
    Ok(Replay::new(rules, game)?.board)
}

impl Handler {
    pub(super) const fn new() -> Handler {
        Handler { computer: Computer::new() }
    }

    pub(super) fn routes(&self, router: &mut Router<'_>, stop: &Stop) {
        let request = router.request;
        let replay = |it: &AboutGame| Replay::new(&request.rules_of(&it.source)?, &it.game);
        router
            .on("variant", |it: AboutRules| Ok(view::Variant::of(&request.rules_of(&it.source)?)));
        #[cfg(feature = "cli")]
        router.on("rulebook", |it: AboutRules| {
            Ok(rulebook::illustrated(&request.rules_of(&it.source)?))
        });
        router.on("play", |it: AboutGame| Ok(Played::of(replay(&it)?)));
        router.on("think", |it: ThinkRequest| {
            think(&self.computer, &replay(&it.about)?.board, it.player.as_deref(), stop)
        });
        router.on("analyse", |it: AnalyseRequest| {
            analyse(&self.computer, &replay(&it.about)?.board, it.level, stop)
        });
        router.on("costs", |it: CostsRequest| {
            let board = replay(&it.about)?.board;
            Ok(costs::costs(&self.searcher(board.rules())?, &board, it.index, stop))
        });
        router.on("export", |it| exchange::export(request, it));
        router.on("import", |it| exchange::import(request, it));
        router.on("weights", |it| self.computer.receive(request, it));
        router.on("keep", store::keep);
        router.on("schema", |_: Nothing| Ok(variant::schema()));
    }

    pub(super) fn searcher(&self, rules: &Rules) -> anyhow::Result<Searcher> {
        self.computer.searcher(rules)
    }
}
