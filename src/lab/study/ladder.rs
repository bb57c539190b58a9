//! Does skill win? Each level plays the one below it, from every side in turn.

use rayon::prelude::*;

use super::Subject;
use super::endings::points;
use super::game::Playout;
use super::sample::Bench;
use super::stats::Estimate;
use crate::lab::confidence::GAME_POINTS;
use crate::search::Bot;

/// One stronger player against weaker ones on all other sides.
pub(in crate::lab) struct Rung {
    pub(super) stronger: Bot,
    pub(super) weaker: Bot,
    pub(super) planned: u64,
    pub(super) games: u64,
    /// The stronger player's.
    points: u64,
}

impl Rung {
    pub(in crate::lab) fn new(stronger: Bot, weaker: Bot, planned: u64) -> Rung {
        Rung { stronger, weaker, planned, games: 0, points: 0 }
    }

    /// Such as `level 4 v 2`.
    pub(super) fn name(&self) -> String {
        format!("{} v {}", self.stronger, self.weaker)
            .replacen("computer:", "level ", 1)
            .replace("computer:", "")
    }

    pub(in crate::lab) fn play(&mut self, subject: &Subject, bench: Bench<'_>) {
        let (rules, sides) = (&subject.rules, subject.rules.sides());
        let play = |index: u64| {
            let own = sides[index as usize % sides.len()];
            let player =
                |seat| if rules.are_allies(seat, own) { self.stronger } else { self.weaker };
            let game = Playout::between(player, subject, index, index / sides.len() as u64, bench)?;
            bench.progress.inc(1);
            Some(points(rules, game.ending().outcome)[game.swapped(own).index()])
        };
        let results: Vec<u64> = (0..self.planned).into_par_iter().filter_map(play).collect();
        (self.games, self.points) = (results.len() as u64, results.iter().sum());
    }

    /// The stronger player's part of the games, with an interval of `z` standard errors.
    pub(in crate::lab) fn share(&self, z: f64) -> Option<Estimate> {
        let share = self.points as f64 / (self.games * GAME_POINTS) as f64;
        (self.games > 0).then(|| Estimate::wilson(share, self.games, self.games as f64, z))
    }
}
