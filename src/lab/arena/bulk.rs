//! Random games on the vector kernels, which play many at a time and report only how they end.

use std::ops::Range;
use std::sync::Mutex;

use super::game::PlayedGame;
use super::tally::{Results, Tally};
use super::{Arena, Budget, ONE_A_SIDE, locked};
use crate::search::{self, Ending};

impl Arena<'_> {
    /// The kernels know nothing of players, of the swap or of given openings.
    pub(crate) fn can_play_in_bulk(&self) -> bool {
        let has_opening =
            self.openings.is_some() || !self.moves.is_empty() || self.random_moves > 0;
        self.is_all_random() && !has_opening && !self.rules.settings().turn.swap
    }

    /// [`Arena::play`] for games of which only the ends are wanted. A thread plays `chunk` of them
    /// between two looks at the budget.
    pub(crate) fn play_in_bulk(
        &self,
        games: Range<u64>,
        chunk: u64,
        budget: Budget<'_>,
        tally: &mut Tally,
    ) {
        let tally = Mutex::new(tally);
        budget.for_each(games.clone(), chunk, &|first| {
            let more = self.endings(first..games.end.min(first + chunk));
            budget.progress.inc(more.games());
            locked(&tally).merge(more);
        });
    }

    /// [`Arena::play`] for the very games that [`Arena::play_in_bulk`] would count.
    pub(crate) fn follow_bulk(
        &self,
        games: Range<u64>,
        budget: Budget<'_>,
        tally: &mut Tally,
        each: &(dyn Fn(&PlayedGame) + Sync),
    ) {
        let tally = Mutex::new(tally);
        budget.for_each(games, 1, &|number| {
            let game = self.bulk_game(number);
            each(&game);
            locked(&tally).add_round(&[game]);
            budget.progress.inc(1);
        });
    }

    /// One of those games, move by move.
    pub(crate) fn bulk_game(&self, number: u64) -> PlayedGame {
        let (first, moves) = search::random_game(self.rules, self.start, self.seed, number);
        let mut last = first.clone();
        moves.iter().for_each(|&played| last.play_legal(played));
        let (outcome, lineup) = (last.outcome(), ONE_A_SIDE);
        PlayedGame { number, first, moves, last, outcome, lineup, is_random: true }
    }

    fn endings(&self, games: Range<u64>) -> Tally {
        // Only from a fixed start does a game's number tell its first move.
        let first = (!self.start.is_random()).then(|| self.rules.begin(self.start, 0));
        let legal = first.map(|it| it.board_moves()).unwrap_or_default();
        let (mut tally, mut by_move) =
            (Tally::new(self.rules), vec![Results::default(); legal.len()]);
        let mut add = |number: u64, ending: Ending| {
            let results = tally.add(ending, ONE_A_SIDE);
            let choice = search::first_choice(self.seed, number, legal.len());
            by_move.get_mut(choice).into_iter().for_each(|sums| *sums += results);
        };
        search::random_games(self.rules, self.start, self.seed, games, &mut add);
        tally.first_moves.extend(legal.into_iter().zip(by_move).filter(|it| it.1.games > 0));
        tally
    }
}
