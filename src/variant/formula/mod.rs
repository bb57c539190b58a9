//! From the text of a formula to a [`Formula`], or to what is wrong with it.
//!
//! `tokens` cuts the text up, `parser` checks its grammar and kinds, `vocabulary` has the language's
//! own names, and a `scope` those of one variant, with its definitions.

mod parser;
mod scope;
mod tokens;
mod vocabulary;

use std::ops::Range;

pub(super) use scope::{MOST_ITEMS, Scope};
pub(super) use vocabulary::is_reserved;

#[cfg(feature = "cli")]
use super::LoadError;
#[cfg(feature = "cli")]
use super::report::{Diagnostic, Report};
use crate::engine::Kind;
#[cfg(feature = "cli")]
use crate::engine::{Formula, Rules, Source};

/// Where a formula stands, which says what it may name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// In `[[rules]]`, or in a definition, which may be meant for them.
    AfterTurn,
    Placing,
    Scoring,
}

/// What is wrong with a part of a formula's text.
#[derive(Debug)]
pub(super) struct Mistake {
    pub(super) range: Range<usize>,
    pub(super) message: String,
    pub(super) help: String,
}

/// A mistake; or nothing, if the formula only names a definition that has one.
pub(super) type Failure = Option<Box<Mistake>>;

fn mistake<T>(
    range: Range<usize>,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Result<T, Failure> {
    Err(Some(Box::new(Mistake { range, message: message.into(), help: help.into() })))
}

fn kind_in_words(kind: Kind) -> &'static str {
    match kind {
        Kind::Squares => "squares",
        Kind::Number => "a number",
        Kind::Condition => "a condition",
    }
}

/// A formula of any kind, with the names of a variant. `origin` names its text in errors.
#[cfg(feature = "cli")]
pub(crate) fn read_formula(rules: &Rules, text: &str, origin: &str) -> Result<Formula, LoadError> {
    let (settings, mut report) = (rules.settings(), Report::default());
    let source = report.sources.add(origin, text);
    let mut scope = Scope::new(&settings.board, &settings.seats, settings.marks.keys());
    scope.define(&settings.define);
    let read = scope.read(&Source::Text(source.text.clone()), None, Place::AfterTurn);
    read.map(|(formula, _)| formula).map_err(|failure| {
        if let Some(mistake) = failure {
            let Mistake { range, message, help } = *mistake;
            report.add(Diagnostic::error(message).at(source.span(range)).help(help));
        }
        LoadError::of(report)
    })
}

/// All that a formula of this variant may name, the author's own first. A function's ends in a bracket.
#[cfg(feature = "cli")]
pub(crate) fn formula_names(settings: &crate::engine::Settings) -> Vec<String> {
    let own =
        settings.define.keys().chain(settings.marks.keys()).chain(settings.board.regions.keys());
    let is_function =
        |name: &str| name == "if" || vocabulary::FUNCTIONS.iter().any(|it| it.name == name);
    let words = vocabulary::names().chain(super::BUILT_IN_REGIONS).chain(["and", "or", "not"]);
    let words = words.chain(vocabulary::direction_names());
    own.cloned()
        .chain(words.map(|it| format!("{it}{}", if is_function(it) { "(" } else { "" })))
        .collect()
}
