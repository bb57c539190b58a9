//! Perft, random games, the solver, the computer player and its training.
