//! What a study found for one subject. Every output is a view of this.

use super::perfect::Perfect;
use super::sample::Sample;
use super::subject::{Label, Subject};
use crate::lab::arena::{Competitor, Estimate, Tally};
use crate::search::Bot;

pub(super) struct Report {
    pub(super) subject: Subject,
    pub(super) label: Label,
    /// The one asked for, or else random play and then, if affordable, two levels of the computer.
    pub(super) samples: Vec<Sample>,
    pub(super) ladder: Vec<Rung>,
    pub(super) perfect: Option<Perfect>,
}

/// A step of the ladder of skill: one player against weaker ones, from every side in turn.
pub(super) struct Rung {
    pub(super) stronger: Bot,
    pub(super) weaker: Bot,
    pub(super) planned: u64,
    pub(super) tally: Tally,
}

/// A claim that several subjects may share, and this one's figures for it.
pub(super) struct Finding {
    pub(super) claim: String,
    pub(super) evidence: String,
}

impl Report {
    /// What tells it from the study's other reports.
    pub(super) fn name(&self) -> String {
        self.label.parts.join(" ")
    }

    /// The samples that have any games.
    pub(super) fn played(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| sample.tally.games() > 0)
    }

    pub(super) fn sample_of(&self, player: Bot) -> Option<&Sample> {
        self.played().find(|sample| sample.player == player)
    }

    /// The computer's main sample.
    pub(super) fn computer(&self) -> Option<&Sample> {
        self.played().find(|sample| sample.player != Bot::Random)
    }

    /// The sample that the maps are drawn from.
    pub(super) fn best_detailed(&self) -> Option<&Sample> {
        self.computer().into_iter().chain(self.played()).find(|it| it.details.games > 0)
    }
}

impl Rung {
    /// Such as `level 4 v 2`.
    pub(super) fn name(&self) -> String {
        let name = format!("{} v {}", self.stronger, self.weaker);
        name.replacen("computer:", "level ", 1).replace("computer:", "")
    }

    /// The stronger player's, with an interval of `z` standard errors.
    pub(super) fn share(&self, z: f64) -> Option<Estimate> {
        self.tally.share(Competitor::Player(0), z)
    }
}
