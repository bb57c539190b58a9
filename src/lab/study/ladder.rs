//! Does skill win? Each level plays the one below it, from every seat in turn.

use indicatif::ProgressBar;

use super::Subject;
use super::sample::Bench;
use super::stats::Estimate;
use crate::lab::contest::{self, Contest, Contestant, Standings};
use crate::search::Bot;

/// One stronger player against weaker ones in all other seats.
pub(super) struct Rung {
    pub(super) stronger: Bot,
    pub(super) weaker: Bot,
    pub(super) planned: u64,
    standings: Option<Standings>,
}

impl Rung {
    pub(super) fn new(stronger: Bot, weaker: Bot, planned: u64) -> Rung {
        Rung { stronger, weaker, planned, standings: None }
    }

    pub(super) fn games(&self) -> u64 {
        self.standings.as_ref().map_or(0, |standings| standings.games)
    }

    /// Such as `level 4 v 2`.
    pub(super) fn name(&self) -> String {
        format!("{} v {}", self.stronger, self.weaker)
            .replacen("computer:", "level ", 1)
            .replace("computer:", "")
    }

    pub(super) fn play(&mut self, subject: &Subject, bench: Bench<'_>) {
        let contest = Contest {
            rules: &subject.rules,
            start: subject.start(),
            moves: &[],
            games: self.planned,
            opening_moves: contest::default_opening(&subject.rules),
            seed: bench.seed,
        };
        let players = [self.stronger, self.weaker];
        let contestants = players.map(|bot| Contestant::Bot(bot, subject.brain.clone()));
        self.standings = Some(contest.play(&contestants, bench.stop, &ProgressBar::hidden()));
        bench.progress.inc(self.planned);
    }

    /// The stronger player's part of the games, with an interval of `z` standard errors.
    pub(super) fn share(&self, z: f64) -> Option<Estimate> {
        let standings = self.standings.as_ref().filter(|standings| standings.games > 0)?;
        Some(Estimate::wilson(standings.share(0), standings.games, standings.trials(), z))
    }
}
