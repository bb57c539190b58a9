//! Perft, random games, the solver, the computer player and its training.

mod alpha_beta;
mod bench;
mod chance;
mod computer;
mod evaluation;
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

pub(crate) use bench::Work;
pub(crate) use computer::{Analysis, Bot, Effort};
pub use computer::{Computer, PerfectPlay, ValuedMove};
pub(crate) use kernel::{Cpu, Machine};
pub(crate) use learning::{Borrowed, Trainer, WeightsError, user_weights_path};
pub(crate) use lockstep::Turns;
pub use perft::perft;
pub(crate) use perft::{estimate_perft, perft_on};
pub(crate) use playout::{Ending, counted_games, first_choice, random_game, random_games};
pub(crate) use searcher::Searcher;
pub use solver::SolveError;
pub(crate) use solver::{Proof, Solution, SolveOptions};
