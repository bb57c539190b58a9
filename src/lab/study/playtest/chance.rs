//! Whether the draw of a random start picks the winner.
//!
//! Unequal players play each draw from every seat. Where the same seat wins whoever has it, the
//! players had no say. A player against itself would prove nothing, as it may just repeat its game.

use super::Flaw;
use crate::lab::arena::{Arena, Budget, Competitor, Contestant, Tally};
use crate::lab::cost::Pace;
use crate::lab::study::subject::Subject;
use crate::search::Bot;
use crate::support::progress::Unwatched;
use crate::support::stop::Stop;

const DRAWS: u64 = 24;
/// The players may decide no more draws than this. So a sound game is cleared after a few.
const MOST_CONTESTED: u64 = 2;
/// With fewer draws that end otherwise than the rest, it is one seat that wins, and not luck.
const FEWEST_OTHERWISE: u64 = 3;
/// The stronger player's, of which the first that is affordable meets the level below it.
const LEVELS: [u8; 2] = [6, 5];

#[derive(Clone, Copy)]
pub(super) struct Chance {
    /// The draws that ended alike whoever had which seat.
    decided: u64,
}

impl Chance {
    pub(super) fn of(
        subject: &Subject,
        pace: Pace,
        seconds: f64,
        seed: u64,
        stop: &Stop,
    ) -> Option<Chance> {
        let (rules, sides) = (&subject.rules, Competitor::sides(&subject.rules));
        // Under the swap it is the second player who picks the winning seat.
        if !subject.start().is_random() || subject.openings.is_some() || rules.settings().turn.swap
        {
            return None;
        }
        let round = sides.len() as u64;
        let level =
            LEVELS.into_iter().find(|&it| pace.games_in(seconds, it) >= DRAWS * round / 2)?;
        let players =
            [level, level - 1].map(|it| Contestant::Bot(Bot::level(it), &subject.searcher));
        let arena = Arena::new(rules, subject.start(), players.into(), seed);
        // By side, and then for drawn games.
        let (mut decided, mut contested) = (vec![0; sides.len() + 1], 0);
        for first in (0..DRAWS).map(|draw| draw * round) {
            let mut tally = Tally::new(rules);
            arena.play(first..first + round, Budget::until(stop, &Unwatched), &mut tally, &|_| {});
            let mut results = sides.iter().map(|&it| tally.wins(it)).chain([tally.results.draws]);
            match results.position(|games| games == round) {
                Some(result) => decided[result] += 1,
                None if contested == MOST_CONTESTED => return None,
                None => contested += 1,
            }
        }
        let otherwise = DRAWS - contested - decided.into_iter().max()?;
        (otherwise >= FEWEST_OTHERWISE).then_some(Chance { decided: DRAWS - contested })
    }

    pub(super) fn flaw(self) -> Flaw {
        Flaw {
            words: "the luck of the start settles the result, and not the players".to_owned(),
            cure: "leave less of the start to chance, or make the board larger",
            winner: None,
            example: None,
        }
    }

    pub(super) fn in_words(self) -> String {
        format!(
            "Of {DRAWS} draws of the start, {} ended the same way whichever seat the stronger of \
             two players had.",
            self.decided
        )
    }
}
