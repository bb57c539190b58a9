//! What is studied: each start of each variant, under each combination of varied values.

use std::collections::HashSet;
use std::str::FromStr;

use crate::engine::{Rules, Start};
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

/// `KEY=V1,V2`: one key, and the values to compare.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Variation {
    pub(crate) key: String,
    pub(crate) values: Vec<String>,
}

impl Variation {
    /// Every combination, as settings. The last key changes fastest.
    pub(crate) fn grid(variations: &[Variation]) -> Vec<Vec<String>> {
        variations.iter().fold(vec![Vec::new()], |grid, Variation { key, values }| {
            let longer = grid.iter().flat_map(|sets| {
                values.iter().map(move |value| [&sets[..], &[format!("{key}={value}")]].concat())
            });
            longer.collect()
        })
    }
}

/// Splits at the commas outside brackets, braces and quotes.
impl FromStr for Variation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Variation, &'static str> {
        const FORM: &str =
            "write a key, = and values with commas between, as in score.komi.W=0,1,2";
        let (key, list) = text.split_once('=').ok_or(FORM)?;
        let (mut depth, mut quote): (usize, Option<char>) = (0, None);
        let is_separator = |character: char| {
            match (quote, character) {
                (Some(open), _) if open == character => quote = None,
                (None, '"' | '\'') => quote = Some(character),
                (None, '[' | '{') => depth += 1,
                (None, ']' | '}') => depth = depth.saturating_sub(1),
                _ => {}
            }
            character == ',' && depth == 0 && quote.is_none()
        };
        let values: Vec<String> = list.split(is_separator).map(|it| it.trim().to_owned()).collect();
        if key.trim().is_empty() || values.iter().any(String::is_empty) {
            return Err(FORM);
        }
        Ok(Variation { key: key.trim().to_owned(), values })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_split_only_at_the_outermost_commas() {
        let variation: Variation = "k = [[1,2],[3]], {a=1,b=2},'x,]',none".parse().unwrap();
        assert_eq!(variation.values, ["[[1,2],[3]]", "{a=1,b=2}", "'x,]'", "none"]);
        assert!(["k", "k=", "=1", "k=1,,2"].iter().all(|bad| bad.parse::<Variation>().is_err()));
    }
}
