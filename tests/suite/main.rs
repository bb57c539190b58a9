//! Every integration test, as one program so that it links once.

mod authoring;
mod common;
mod conformance;
mod convert;
mod diff;
mod docs;
mod gtp;
mod known_values;
mod matches;
mod mistakes;
mod properties;
mod referee;
mod replay;
mod snapshots;
mod study;
mod study_exact;
mod tournament_games;
mod variant_files;
