//! One game of a study. A computer's game is the very one that `play` gives for its seed.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Subject;
use super::sample::Bench;
use crate::engine::{Dice, Move, Piece, Seat, State};
use crate::search::{Bot, Ending};

/// A whole game.
pub(in crate::lab) struct Playout {
    pub(super) first: State,
    pub(in crate::lab) moves: Vec<Move>,
    /// The seat that was to move once any opening had been dealt.
    opener: Seat,
    pub(super) is_swapped: bool,
}

impl Playout {
    /// A game in which nobody swapped.
    pub(super) fn of(first: State, moves: Vec<Move>) -> Playout {
        Playout { opener: first.due(), first, moves, is_swapped: false }
    }

    /// The game of this index between the players who begin in these seats, unless a stop cuts it short. Games of one
    /// `round` have the same of the subject's openings.
    pub(in crate::lab) fn between(
        player: impl Fn(Seat) -> Bot,
        subject: &Subject,
        index: u64,
        round: u64,
        bench: Bench<'_>,
    ) -> Option<Playout> {
        if (bench.is_late)() {
            return None;
        }
        // Under seed 0, this is the game of `play --seed INDEX`. Other seeds share no game with it.
        let seed = bench.seed.rotate_left(32).wrapping_add(index);
        let first = match &subject.openings {
            Some(openings) => openings.get(round).state(),
            None => subject.rules.begin(subject.start(), seed),
        };
        let (mut state, mut game) = (first.clone(), Playout::of(first, Vec::new()));
        let mut random_moves = bench.opening_moves;
        while let Some(seat) = state.to_move() {
            let bot = if random_moves == 0 { player(game.swapped(seat)) } else { Bot::Random };
            let draw = Dice::for_job(seed, game.moves.len() as u64).seed();
            let played = subject.searcher.choose(&state, bot, draw, bench.stop);
            if bench.stop.is_requested() || (bench.is_late)() {
                return None;
            }
            state.play_legal(played);
            if played == Move::Swap {
                game.is_swapped = true;
                continue;
            }
            game.moves.push(played);
            if random_moves > 0 {
                random_moves -= usize::from(played != Move::Pass);
                game.opener = state.due();
                // Random moves are a dealt opening, which the swap waits for.
                state.end_opening();
            }
        }
        Some(game)
    }

    /// Where the player who began in a seat sits now, and the other way round.
    pub(in crate::lab) fn swapped(&self, seat: Seat) -> Seat {
        let mut seats = self.first.rules().seats().iter().copied();
        seats.find(|&other| self.is_swapped && other != seat).unwrap_or(seat)
    }

    /// Where the player who began sits at the end.
    pub(super) fn first_players_seat(&self) -> Seat {
        self.swapped(self.opener)
    }

    pub(in crate::lab) fn last(&self) -> State {
        let mut last = self.first.clone();
        self.moves.iter().for_each(|&played| last.play_legal(played));
        last
    }

    pub(super) fn ending(&self) -> Ending {
        let last = self.last();
        Ending {
            outcome: last.outcome().expect("the game was played to its end"),
            placed: self.moves.iter().filter(|&&played| played != Move::Pass).count(),
            empty: last.squares_with(Piece::Empty).count(),
        }
    }

    /// The same for the same game, and all but surely not for another.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.first.rows(), &self.moves, self.is_swapped).hash(&mut hasher);
        hasher.finish()
    }
}
