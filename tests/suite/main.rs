//! Every integration test, as one program so that it links once.

mod authoring;
mod balance;
mod common;
mod computer;
mod conclusions;
mod conformance;
mod convert;
mod dialogue;
mod diff;
mod docs;
mod drawing;
mod files;
mod foreign_records;
mod formulas;
mod gtp;
mod known_values;
mod layout;
mod matches;
mod mistakes;
mod other_games;
mod positions;
mod properties;
mod referee;
mod replay;
#[cfg(unix)]
mod resume;
mod rulebook;
mod saves;
mod scripting;
mod show;
mod snapshots;
mod solving;
mod studio;
mod study;
mod study_edits;
mod study_exact;
mod study_goals;
#[cfg(unix)]
mod terminal;
mod tournament_games;
mod variant_files;
mod warnings;
mod wider_computer;
mod wider_keys;
mod wider_play;
mod wider_records;
