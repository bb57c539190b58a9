//! From TOML to [`Rules`](crate::Rules) and back.
//!
//! `lineage` finds a file and its parents, and `overrides` adds `--set`. `shape` holds each against
//! the schema of `file`, `merge` lays them over one another, and `resolve` checks what the result
//! means. No stage stops at a mistake: each adds it to the `report` and goes on with the rest.
//! `keys` declares each rule once, for `write` and for all else that goes through the rules.
//! `formula` reads the author's own rules, and `edit` changes a file's text, and keeps its comments.

mod catalogue;
mod draft;
#[cfg(feature = "cli")]
mod edit;
mod file;
#[cfg(feature = "cli")]
mod folders;
mod formula;
#[cfg(feature = "cli")]
mod genre;
mod keys;
mod lineage;
mod load;
mod merge;
mod overrides;
mod picture;
mod problem;
mod regions;
mod report;
mod resolve;
mod shape;
mod sources;
mod suggest;
mod values;
#[cfg(feature = "cli")]
mod watch;
mod write;

pub use load::LoadError;
pub use problem::{LoadProblem, Location};

#[cfg(feature = "cli")]
pub(crate) use catalogue::shipped;
pub(crate) use catalogue::shipped_text;
pub(crate) use draft::Draft;
#[cfg(feature = "cli")]
pub(crate) use edit::{Edit, Merge, Scope, recipes, with_region_names};
pub(crate) use file::schema;
#[cfg(feature = "cli")]
pub(crate) use folders::{expand_folders, is_folder};
#[cfg(feature = "cli")]
pub(crate) use formula::formula_names;
#[cfg(feature = "cli")]
pub(crate) use formula::read_formula;
#[cfg(feature = "cli")]
pub(crate) use genre::Genre;
#[cfg(test)]
pub(crate) use keys::examples;
pub(crate) use keys::{
    Change, Sentences, changes, defaults, formula_in_words, line_error_in_words, rule_in_formulas,
    rule_in_words, sentences, squares_in_words,
};
#[cfg(feature = "cli")]
pub(crate) use lineage::{shadowing, stem};
#[cfg(feature = "cli")]
pub(crate) use load::Inspection;
pub(crate) use load::{Reusable, from_toml, load};
#[cfg(feature = "cli")]
pub(crate) use load::{inspect, load_noting};
pub(crate) use regions::{BUILT_IN_REGIONS, built_in_region};
#[cfg(feature = "cli")]
pub(crate) use report::{Diagnostic, Report};
#[cfg(feature = "cli")]
pub(crate) use resolve::KeySpans;
#[cfg(feature = "cli")]
pub(crate) use suggest::choice_hint;
#[cfg(feature = "cli")]
pub(crate) use watch::Watch;
#[cfg(feature = "cli")]
pub(crate) use write::{Extent, scaffold};
pub(crate) use write::{fold_squares, to_toml};
#[cfg(feature = "cli")]
pub(crate) use write::{inline_table, key_text, list, square_list, string_text};
