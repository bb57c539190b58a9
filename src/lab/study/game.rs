//! One game of a study. A computer's game is the very one that `play` gives for its seed.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Subject;
use super::sample::Bench;
use crate::engine::{Dice, Piece, Seat, State, Turn};
use crate::search::{Bot, Ending};

/// A whole game.
pub(super) struct Playout {
    pub(super) first: State,
    pub(super) moves: Vec<Turn>,
}

impl Playout {
    /// The game of this index between these players, unless a stop cuts it short. Games of one
    /// `round` have the same of the subject's openings.
    pub(super) fn between(
        player: impl Fn(Seat) -> Bot,
        subject: &Subject,
        index: u64,
        round: u64,
        bench: Bench<'_>,
    ) -> Option<Playout> {
        // Under seed 0, this is the game of `play --seed INDEX`. Other seeds share no game with it.
        let seed = bench.seed.rotate_left(32).wrapping_add(index);
        let first = match &subject.openings {
            Some(openings) => openings.get(round).state(),
            None => subject.rules.begin(subject.start(), seed),
        };
        let (mut state, mut moves) = (first.clone(), Vec::new());
        let mut random_moves = bench.opening_moves;
        while let Some(seat) = state.to_move() {
            let bot = if random_moves > 0 { Bot::Random } else { player(seat) };
            let draw = Dice::for_job(seed, moves.len() as u64).seed();
            let played = subject.searcher.choose(&state, bot, draw, bench.stop);
            if bench.stop.is_requested() {
                return None;
            }
            random_moves = random_moves.saturating_sub(usize::from(played != Turn::Pass));
            state.play_legal(played);
            moves.push(played);
        }
        Some(Playout { first, moves })
    }

    pub(super) fn ending(&self) -> Ending {
        let mut last = self.first.clone();
        self.moves.iter().for_each(|&played| last.play_legal(played));
        Ending {
            outcome: last.outcome().expect("the game was played to its end"),
            placed: self.moves.iter().filter(|&&played| played != Turn::Pass).count(),
            empty: last.squares_with(Piece::Empty).count(),
        }
    }

    /// The same for the same game, and all but surely not for another.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.first.rows(), &self.moves).hash(&mut hasher);
        hasher.finish()
    }
}
