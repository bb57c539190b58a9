//! The computer player: choosing a move, valuing them all, and solving.

mod analysis;
mod bot;
mod budget;
mod choice;
mod memory;
mod method;
mod swindle;
mod tactics;

use std::fmt;

use super::searcher::Searcher;
use super::solver::{Proof, SolveError, SolveOptions};
use crate::engine::{Move, Points, Rules, State};
use crate::support::stop::Stop;

pub(crate) use analysis::Analysis;
pub(crate) use bot::{Bot, Effort};
pub(crate) use memory::Memory;

/// The most that a solve's tables take.
const SOLVER_BYTES: usize = 256 << 20;

/// The computer player, with the shipped weights where its variant has any. It reads no file and no
/// clock, so the same level and seed give the same answers anywhere.
///
/// ```
/// use flipwright::{Computer, Rules};
///
/// let rules = Rules::load("6x6")?;
/// let computer = Computer::new(&rules).with_level(3).with_seed(7);
/// let mut state = rules.start(None, 0)?;
/// while let Some(chosen) = computer.choose(&state) {
///     state.play(chosen)?;
/// }
/// assert!(state.is_over());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Computer {
    searcher: Searcher,
    level: u8,
    seed: u64,
    stop: Stop,
}

/// A legal move, and what [`Computer::analyse`] makes of it.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct ValuedMove {
    /// The move.
    pub played: Move,
    /// The final lead that the mover can expect after it, in the unit of [`PerfectPlay::margin`].
    pub value: f64,
    /// Whether that is the value of perfect play.
    pub is_exact: bool,
}

/// What [`Computer::solve`] proves.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct PerfectPlay {
    /// The final lead of the side to move, positive when it wins. Where the score does not say who
    /// wins, it is 1, 0 or -1.
    pub margin: Points,
    /// The best moves of both sides to the end of the game, passes included.
    pub line: Vec<Move>,
    /// Where only the winner counts, the turns of the quickest win against the longest defence,
    /// which is then the line. Passes count, and a swap does not.
    pub turns: Option<usize>,
    /// The other fields are as if there were no swap rule. Where a swap is open or still to come, this
    /// is the result with it: for the player to move, whichever seat that player ends in.
    pub with_swap: Option<Box<PerfectPlay>>,
}

impl PerfectPlay {
    fn of(proof: Proof) -> PerfectPlay {
        let turns = proof.is_quickest.then(|| proof.turns());
        PerfectPlay { margin: proof.lead(), turns, line: proof.line, with_swap: None }
    }
}

impl Computer {
    /// At level 5, with seed 0. Positions under other rules work too, but each is then set up anew.
    pub fn new(rules: &Rules) -> Computer {
        Computer { searcher: Searcher::shipped(rules), level: 5, seed: 0, stop: Stop::default() }
    }

    /// From 1, which a beginner can beat, to 10. Any other level counts as the nearer of those.
    #[must_use]
    pub fn with_level(self, level: u8) -> Computer {
        Computer { level, ..self }
    }

    /// Sets the seed from which its choices vary.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Computer {
        Computer { seed, ..self }
    }

    /// Lets another thread end its work. A solve then fails, and a choice is the best move so far.
    ///
    /// ```
    /// # use flipwright::{Computer, Rules, SolveError, Stop};
    /// let (rules, stop) = (Rules::load("othello")?, Stop::default());
    /// let computer = Computer::new(&rules).with_stop(stop.clone());
    /// std::thread::spawn(move || stop.request());
    /// assert_eq!(computer.solve(&rules.start(None, 0)?, None), Err(SolveError::Stopped));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Computer {
        Computer { stop, ..self }
    }

    /// A legal move, unless the game is over.
    pub fn choose(&self, state: &State) -> Option<Move> {
        let bot = Bot::level(self.level);
        (!state.is_over())
            .then(|| self.searcher_for(state).choose(state, bot, self.seed, &self.stop))
    }

    /// Every legal move but a swap, the best first. Values are exact where about a second of work proves them.
    ///
    /// ```
    /// # use flipwright::{Computer, Rules};
    /// let rules = Rules::load("4x4")?;
    /// let moves = Computer::new(&rules).analyse(&rules.start(None, 0)?);
    /// assert_eq!((moves.len(), moves[0].value, moves[0].is_exact), (4, -10.0, true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(&self, state: &State) -> Vec<ValuedMove> {
        let analysis =
            self.searcher_for(state).analyse(state, Effort::Level(self.level), &self.stop);
        let valued = |&(played, value): &(Move, f64)| ValuedMove {
            played,
            value,
            is_exact: analysis.exact.contains(&played),
        };
        analysis.moves.iter().map(valued).collect()
    }

    /// Perfect play from a position. With no limit it runs on rayon's threads, and can take for
    /// ever. With one it runs on this thread; plain Othello does some 30 million nodes a second.
    ///
    /// It solves this one position. Of a random start that is the draw of one seed, and another seed's
    /// may end otherwise. Under the swap rule, see [`PerfectPlay::with_swap`].
    ///
    /// ```
    /// # use flipwright::{Computer, Rules, SolveError};
    /// let rules = Rules::load("4x4")?;
    /// let (computer, first) = (Computer::new(&rules), rules.start(None, 0)?);
    /// assert_eq!(f64::from(computer.solve(&first, None)?.margin), -10.0);
    /// assert_eq!(computer.solve(&first, Some(10)), Err(SolveError::OutOfNodes));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If more than two sides play, the game's end is too far off, `most_nodes` are not enough, or it is stopped.
    pub fn solve(&self, state: &State, most_nodes: Option<u64>) -> Result<PerfectPlay, SolveError> {
        let (memory, stop) = (SOLVER_BYTES, &self.stop);
        let options =
            SolveOptions { outcome_only: false, most_nodes, memory, stop, on_progress: &|_| {} };
        let solution = self.searcher_for(state).solve(state, options)?;
        let plain = solution.proof(state).ok_or(SolveError::unfinished(stop))?;
        let with_swap = solution.with_swap.map(|proof| Box::new(PerfectPlay::of(proof)));
        Ok(PerfectPlay { with_swap, ..PerfectPlay::of(plain) })
    }

    fn searcher_for(&self, state: &State) -> Searcher {
        if self.searcher.rules() == state.rules() {
            self.searcher.clone()
        } else {
            Searcher::shipped(state.rules())
        }
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Computer");
        fields
            .field("rules", self.searcher.rules())
            .field("level", &self.level)
            .field("seed", &self.seed)
            .finish()
    }
}
