//! What a study found for one subject. Every output is a view of this.

use super::finding::{Finding, player_name};
use super::playtest::{Answer, Conclusion, ConclusionKind, Played, Playtest, Sequel, trend};
use super::sample::Sample;
use super::subject::{Label, Subject};
use crate::lab::arena::{Competitor, Estimate, Tally};
use crate::search::Bot;

/// A figure from fewer games is not shown to people, unless they asked for those very games.
pub(super) const FEWEST_SHOWN: u64 = 16;

pub(super) struct Report {
    pub(super) subject: Subject,
    pub(super) label: Label,
    /// The one asked for, or else random play and then, if affordable, up to three levels of the computer.
    pub(super) samples: Vec<Sample>,
    pub(super) ladder: Vec<Rung>,
    pub(super) playtest: Playtest,
    pub(super) sequel: Sequel,
}

/// A step of the ladder of skill: one player against weaker ones, from every side in turn.
pub(super) struct Rung {
    pub(super) stronger: Bot,
    pub(super) weaker: Bot,
    pub(super) planned: u64,
    pub(super) tally: Tally,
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

    /// Those of them that are worth a column.
    pub(super) fn shown(&self) -> impl Iterator<Item = &Sample> {
        let is_telling = |(at, it): &(usize, &Sample)| *at == 0 || it.tally.games() >= FEWEST_SHOWN;
        self.played().enumerate().filter(is_telling).map(|it| it.1)
    }

    pub(super) fn tallies(&self) -> Vec<Played<'_>> {
        self.played().map(|sample| (sample.player, &sample.tally)).collect()
    }

    pub(super) fn answer(&self) -> Answer {
        Answer::of(&self.subject, &self.playtest, &self.tallies(), self.sequel)
    }

    /// Whoever has a short forced win or a trick.
    pub(super) fn sure_winner(&self) -> Option<Competitor> {
        self.playtest.flaw(&self.subject)?.winner
    }

    /// In a broken game it is beside the point.
    pub(super) fn trend(&self) -> Option<Finding> {
        trend(&self.subject, &self.tallies())
            .filter(|_| self.answer().kind != ConclusionKind::Broken)
    }

    pub(super) fn conclusion(&self) -> Conclusion {
        self.answer().conclusion(self.subject.rules.name())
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
        format!(
            "{} v {}",
            player_name(self.stronger),
            player_name(self.weaker).replace("level ", "")
        )
    }

    /// The stronger player's, with an interval of `z` standard errors.
    pub(super) fn share(&self, z: f64) -> Option<Estimate> {
        self.tally.share(Competitor::Player(0), z)
    }

    /// The same, if the games are enough to show.
    pub(super) fn shown_share(&self, z: f64) -> Option<Estimate> {
        self.share(z).filter(|share| share.games >= FEWEST_SHOWN)
    }
}
