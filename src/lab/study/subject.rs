//! What is studied: each start of each variant, under each combination of varied values.

use std::collections::HashSet;

use crate::engine::{Rules, Start, State};
use crate::record::Openings;
use crate::search::Searcher;
use crate::support::text::printable;

/// One start of one set of rules.
#[derive(Clone)]
pub(crate) struct Subject {
    /// The variant as the user named it.
    pub(crate) variant: String,
    /// The varied keys and their values here, each as `KEY=VALUE`.
    pub(crate) varied: Vec<String>,
    pub(crate) rules: Rules,
    pub(crate) searcher: Searcher,
    /// The start's place among the variant's.
    pub(crate) start: usize,
    /// If given, each game begins with one of these.
    pub(crate) openings: Option<Openings>,
}

impl Subject {
    pub(super) fn start(&self) -> &Start {
        &self.rules.settings().starts[self.start]
    }

    /// The position with which every game begins, if there is just one.
    pub(super) fn fixed_position(&self) -> Option<State> {
        let is_fixed = !self.start().is_random() && self.openings.is_none();
        is_fixed.then(|| self.rules.begin(self.start(), 0))
    }

    /// Whether its random games are the engine's, which it plays many at a time. Those know
    /// nothing of players or of given openings.
    pub(super) fn plays_in_bulk(&self) -> bool {
        self.openings.is_none() && !self.rules.settings().turn.swap
    }
}

/// For each subject, the printable parts that tell it from the others; a lone one has its start.
pub(super) fn labels(subjects: &[Subject]) -> Vec<Vec<String>> {
    let varies =
        |part: fn(&Subject) -> &str| subjects.iter().map(part).collect::<HashSet<&str>>().len() > 1;
    let has_variants = varies(|subject| &subject.variant);
    let label = |(at, subject): (usize, &Subject)| {
        let has_sibling = subjects[at.saturating_sub(1)..subjects.len().min(at + 2)]
            .iter()
            .any(|other| other.start != subject.start && other.rules == subject.rules);
        let mut parts: Vec<&str> = Vec::new();
        parts.extend(has_variants.then_some(subject.variant.as_str()));
        parts.extend(subject.varied.iter().map(|set| without_table(set)));
        parts.extend((has_sibling || parts.is_empty()).then_some(subject.start().id.as_str()));
        parts.into_iter().map(printable).collect()
    };
    subjects.iter().enumerate().map(label).collect()
}

/// `komi.W=1` for `score.komi.W=1`.
fn without_table(set: &str) -> &str {
    set.split_once('.').filter(|(table, _)| !table.contains('=')).map_or(set, |(_, rest)| rest)
}
