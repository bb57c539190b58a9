//! Trying to break a game, as a good playtester does, for `study`, `balance` and `check` alike.
//!
//! `perfect` tries to prove it, `tricks` plays it cheaply, `chance` asks whether a random start picks
//! the winner, and `strength` reads the computer's games. `answer` draws one conclusion from them all.
//!
//! Work is given in seconds of one core, as [`Pace`] reckons them from the rules. No clock is read.

mod answer;
mod chance;
mod perfect;
mod strength;
mod tricks;

use serde::{Serialize, Serializer};

#[cfg(feature = "cli")]
pub(in crate::lab) use answer::ConclusionJson;
pub(in crate::lab) use answer::{Answer, Sequel};
pub use answer::{Conclusion, ConclusionKind};
#[cfg(feature = "cli")]
pub(in crate::lab) use perfect::Perfect;
#[cfg(feature = "cli")]
pub(in crate::lab) use perfect::PerfectJson;
pub(in crate::lab) use perfect::Proved;
pub(super) use strength::{Lean, level_of, trend};
pub(in crate::lab) use strength::{Played, STRONG_LEVEL, results_in_words, strongest_affordable};

use super::finding::Finding;
use super::subject::Subject;
use crate::engine::Move;
#[cfg(feature = "cli")]
use crate::engine::State;
use crate::lab::arena::Competitor;
use crate::lab::cost::Pace;
use crate::support::stop::Stop;
use chance::Chance;
use tricks::Tricks;

pub(super) const PROOF_LEAD: &str = "With perfect play";
pub(super) const TRICKS_LEAD: &str = "Cheap tricks";

/// What the attempts to break a game found. The default is that none was made.
#[derive(Clone, Default)]
pub(in crate::lab) struct Playtest {
    pub(in crate::lab) proved: Proved,
    tricks: Tricks,
    chance: Option<Chance>,
}

/// What makes a game not worth playing.
#[derive(Clone)]
pub(in crate::lab) struct Flaw {
    /// Such as `White can force a win in 8 turns`.
    pub(in crate::lab) words: String,
    /// What to try, as the rest of a sentence.
    pub(in crate::lab) cure: &'static str,
    pub(super) winner: Option<Competitor>,
    pub(in crate::lab) example: Option<Example>,
}

/// A game that shows something.
#[derive(Clone, Serialize)]
pub(in crate::lab) struct Example {
    /// That of the draw, if the start is random.
    seed: Option<u64>,
    #[serde(serialize_with = "as_text")]
    moves: Vec<Move>,
}

fn as_text<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(moves.iter().map(Move::to_string))
}

impl Playtest {
    /// All but the proof, each part of which takes at most so many seconds, and mostly far fewer.
    pub(in crate::lab) fn by_play(
        subject: &Subject,
        pace: Pace,
        seconds: f64,
        seed: u64,
        stop: &Stop,
    ) -> Playtest {
        let (tricks, chance) = rayon::join(
            || Tricks::of(subject, pace, seconds, seed, stop),
            || Chance::of(subject, pace, seconds, seed, stop),
        );
        Playtest { proved: Proved::Untried, tricks, chance }
    }

    /// With a proof of at most so many seconds too.
    #[cfg(feature = "cli")]
    pub(in crate::lab) fn run(
        subject: &Subject,
        pace: Pace,
        seconds: f64,
        seed: u64,
        stop: &Stop,
    ) -> Playtest {
        let (proved, rest) = rayon::join(
            || Proved::of(subject, pace, seconds, seed, stop),
            || Playtest::by_play(subject, pace, seconds, seed, stop),
        );
        rest.with(proved)
    }

    pub(in crate::lab) fn with(self, proved: Proved) -> Playtest {
        Playtest { proved, ..self }
    }

    /// The surest first.
    pub(in crate::lab) fn flaw(&self, subject: &Subject) -> Option<Flaw> {
        let proved = self.proved.perfect().and_then(|perfect| perfect.flaw(subject));
        let trick = || self.tricks.flaw(subject).filter(|_| self.do_tricks_stand());
        proved.or_else(trick).or_else(|| self.chance.map(Chance::flaw))
    }

    /// A trick that a proof refutes has only beaten the computer.
    fn do_tricks_stand(&self) -> bool {
        let winners = self.tricks.winner().zip(self.proved.perfect());
        winners.is_none_or(|(trickster, perfect)| perfect.winner == Some(trickster))
    }

    pub(super) fn tricks_finding(&self, subject: &Subject) -> Option<Finding> {
        self.tricks.finding(subject).filter(|_| self.do_tricks_stand())
    }

    pub(super) fn chance_in_words(&self) -> Option<String> {
        self.chance.map(Chance::in_words)
    }

    /// The game that shows its flaw, or else perfect play.
    pub(super) fn example(&self, subject: &Subject) -> Option<Example> {
        let perfect = || Some(self.proved.perfect()?.example.clone());
        self.flaw(subject).and_then(|flaw| flaw.example).or_else(perfect)
    }
}

impl Example {
    /// Of a longer game, people are shown only so many moves.
    const MOST_SHOWN: usize = 70;

    fn of(subject: &Subject, seed: u64, moves: &[Move]) -> Example {
        Example { seed: subject.start().is_random().then_some(seed), moves: moves.to_vec() }
    }

    /// Its first position and its moves.
    #[cfg(feature = "cli")]
    pub(super) fn game(self, subject: &Subject) -> (State, Vec<Move>) {
        let mut first = subject.rules.begin(subject.start(), self.seed.unwrap_or(0));
        first.end_opening();
        (first, self.moves)
    }

    /// Such as `c4 c3 d3`.
    pub(in crate::lab) fn in_words(&self) -> String {
        let moves = Move::join(&self.moves[..self.moves.len().min(Example::MOST_SHOWN)]);
        let cut = if self.moves.len() > Example::MOST_SHOWN { " and so on" } else { "" };
        let seed = self.seed.map(|seed| format!(" (with --seed {seed})"));
        format!("{moves}{cut}{}", seed.unwrap_or_default())
    }
}
