//! Every integration test, as one program so that it links once.

mod common;
mod convert;
mod diff;
mod docs;
mod gtp;
mod matches;
mod replay;
mod snapshots;
mod tournament_games;
