//! The games that one player plays against itself from one start.

use std::sync::Mutex;

use super::details::{self, Course, Details};
use crate::lab::arena::{
    Arena, Budget, Competitor, Estimate, PlayedGame, Tally, locked, z_for_all,
};
use crate::search::Bot;

/// With fewer games, to win them all is no sign of an edge.
const FEWEST_TO_SWEEP: u64 = 8;

/// The games to play, and the sums of those that have been.
pub(super) struct Sample {
    pub(super) player: Bot,
    pub(super) planned: u64,
    /// So many of the first games are followed move by move, for the details.
    pub(super) followed: u64,
    /// So many random games are played between two looks at Ctrl-C.
    pub(super) chunk: u64,
    pub(super) tally: Tally,
    pub(super) details: Details,
}

impl Sample {
    pub(super) fn games_left(&self) -> u64 {
        self.planned - self.tally.games()
    }

    /// Plays up to so many more of the games that are planned.
    pub(super) fn play(&mut self, arena: &Arena<'_>, games: u64, budget: Budget<'_>) {
        let games = self.tally.games()..self.tally.games() + games;
        let (end, followed) = (games.end.min(self.planned), self.followed);
        let (details, without_komi) =
            (Mutex::new(&mut self.details), details::without_komi(arena.rules));
        let follow = |game: &PlayedGame| {
            if game.number < followed {
                let course = Course::of(game, &without_komi);
                locked(&details).add(game, &course);
            }
        };
        if arena.can_play_in_bulk() {
            arena.follow_bulk(games.start..end.min(followed), budget, &mut self.tally, &follow);
            arena.play_in_bulk(games.start.max(followed)..end, self.chunk, budget, &mut self.tally);
        } else {
            arena.play(games.start..end, budget, &mut self.tally, &follow);
        }
    }

    /// Each judged competitor's share less an even one. The intervals are wide enough to hold for
    /// so many subjects together.
    pub(super) fn edges(&self, subjects: usize) -> Option<Vec<(Competitor, Estimate)>> {
        let all = Competitor::judged(&self.tally.rules);
        // One of two shares settles the other.
        let z = z_for_all(subjects * if all.len() == 2 { 1 } else { all.len() });
        let edge =
            |&it: &Competitor| Some((it, self.tally.share(it, z)?.plus(-1.0 / all.len() as f64)));
        all.iter().map(edge).collect()
    }

    /// How far the best competitor is ahead.
    pub(super) fn bias(&self, subjects: usize) -> Option<Estimate> {
        let edges = self.edges(subjects)?;
        let most =
            |end: fn(&Estimate) -> f64| edges.iter().map(|it| end(&it.1)).fold(0.0, f64::max);
        let (low, high) = (most(|it| it.low), most(|it| it.high));
        Some(Estimate { value: most(|it| it.value), low, high, games: self.tally.games() })
    }

    /// Whoever has won every game.
    pub(super) fn sweeper(&self) -> Option<Competitor> {
        let games = self.tally.games().max(FEWEST_TO_SWEEP);
        Competitor::judged(&self.tally.rules).into_iter().find(|&it| self.tally.wins(it) == games)
    }
}
