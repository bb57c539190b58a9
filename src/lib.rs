//! A sandbox for Othello rule variants: the rules are a TOML file, and one engine plays them all.
//!
//! [`Rules`] are a variant, loaded and checked. A [`State`] is one position under them, and refuses
//! illegal [`Move`]s. A [`Board`] adds named [`Player`]s, history and saves, and a [`Game`] plays it
//! to the end through any [`Interface`]. A [`Computer`] chooses, values and solves; [`diff`] says what
//! a rule change does, and [`study`] whether a game is any good.
//!
//! The default feature `cli` adds the commands. Without it nothing asks for a terminal, a signal or a
//! home folder, and the library compiles for `wasm32-unknown-unknown`.
//!
//! ```
//! use flipwright::Rules;
//!
//! let rules = Rules::from_toml("board.size = 6\nflip.directions = 'orthogonal'")?;
//! let mut state = rules.start(None, 0)?;
//! let flipped = state.play("c2".parse()?)?;
//! assert_eq!(flipped, ["c3".parse()?]);
//! assert_eq!(state.to_move().map(|seat| rules.seat_name(seat)), Some("White"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// A closure that is always inlined. Otherwise it would not be compiled for the instruction set of
/// the function that calls it.
macro_rules! inline {
    ($closure:expr) => {
        #[inline(always)]
        $closure
    };
}

/// Methods that are each one expression, and always inlined.
macro_rules! inlined {
    ($(fn $name:ident($($arguments:tt)*) -> $result:ty $body:block)*) => {
        $(#[inline(always)] fn $name($($arguments)*) -> $result $body)*
    };
}

#[cfg(feature = "cli")]
mod cli;
mod engine;
#[cfg(fuzzing)]
pub mod fuzzing;
mod game;
mod gtp;
mod lab;
mod record;
mod render;
mod search;
mod studio;
mod support;
#[cfg(feature = "cli")]
mod ui;
mod variant;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
pub use engine::{
    IllegalMove, Move, NotationError, Piece, Points, Rules, Seat, SetupError, Square, StartError,
    State,
};
pub use game::{
    Action, Board, Event, Game, Interface, PlayablePosition, Player, PlayerError, Position,
    SaveError, UnplayablePosition,
};
pub use lab::diff::{RuleDiff, Witness, diff};
pub use lab::study::{Conclusion, ConclusionKind, Findings, StudyOptions, study};
pub use search::{Computer, PerfectPlay, SolveError, ValuedMove, perft};
pub use support::stop::Stop;
pub use variant::{LoadError, LoadProblem, Location};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
