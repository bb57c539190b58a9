//! Every integration test, as one program so that it links once.

mod common;
mod convert;
mod docs;
mod gtp;
mod matches;
mod replay;
mod tournament_games;
