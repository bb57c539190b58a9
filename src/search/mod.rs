//! Perft, random games, the solver, the computer player and its training.

mod alpha_beta;
#[cfg(feature = "cli")]
mod bench;
mod chance;
mod computer;
mod evaluation;
mod fitting;
mod kernel;
mod learning;
mod lockstep;
mod meter;
mod monte_carlo;
mod perft;
mod playout;
mod playout_tree;
mod searcher;
mod solver;
mod style_selection;
mod symmetry;
mod table;

#[cfg(feature = "cli")]
pub(crate) use bench::Work;
pub(crate) use computer::{Analysis, Bot, Effort, Memory};
pub use computer::{Computer, PerfectPlay, ValuedMove};
#[cfg(feature = "cli")]
pub(crate) use kernel::{Cpu, Machine};
#[cfg(feature = "cli")]
pub(crate) use learning::{Borrowed, Trainer};
pub(crate) use learning::{WeightsError, user_weights_path};
#[cfg(feature = "cli")]
pub(crate) use lockstep::Turns;
#[cfg(feature = "cli")]
pub(crate) use perft::estimate_perft;
pub use perft::perft;
#[cfg(feature = "cli")]
pub(crate) use perft::perft_on;
#[cfg(feature = "cli")]
pub(crate) use playout::counted_games;
pub(crate) use playout::{Ending, first_choice, random_game, random_games};
pub(crate) use searcher::Searcher;
pub use solver::SolveError;
#[cfg(feature = "cli")]
pub(crate) use solver::SolveOptions;
pub(crate) use solver::{Proof, Solution};
