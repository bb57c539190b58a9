//! What is said of one subject, in a form that lets several subjects share a claim.

use crate::search::{Bot, Effort};

/// A claim that several subjects may share, and this one's figures for it.
pub(super) struct Finding {
    pub(super) claim: String,
    pub(super) evidence: String,
}

impl Finding {
    pub(super) fn new(claim: impl Into<String>, evidence: impl Into<String>) -> Finding {
        Finding { claim: claim.into(), evidence: evidence.into() }
    }

    pub(super) fn in_words(&self, lead: &str) -> String {
        format!("{lead}: {}. {}", self.claim, self.evidence).trim_end().to_owned()
    }
}

/// What stands before "players" or "games": `random`, `level 4` or `250ms`.
pub(in crate::lab) fn player_name(player: Bot) -> String {
    match player {
        Bot::Random => "random".to_owned(),
        Bot::Computer { effort: Effort::Level(level), .. } => format!("level {level}"),
        Bot::Computer { effort, .. } => effort.to_string(),
    }
}
