//! Where each key is written, for the warnings that only play brings to light.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `check` points at keys"))]

use std::collections::{BTreeMap, BTreeSet};

use toml::de::DeTable;

use crate::variant::sources::{Sources, Span};

/// A value of more bytes is pointed at by its first.
const LONGEST_UNDERLINED: usize = 60;

/// By a key's whole name, such as `for.W.flip.max_run`.
#[derive(Default)]
pub(crate) struct KeySpans {
    spans: BTreeMap<String, Span>,
    /// Those that are not inherited.
    own: BTreeSet<String>,
    /// Where those begin that have been said to do nothing.
    idle: BTreeSet<usize>,
}

impl KeySpans {
    pub(in crate::variant) fn of_table(table: &DeTable<'_>, sources: &Sources) -> KeySpans {
        let mut keys = KeySpans::default();
        keys.add("", table, sources);
        keys
    }

    fn add(&mut self, prefix: &str, table: &DeTable<'_>, sources: &Sources) {
        for (key, value) in table {
            let (name, span) = (format!("{prefix}{}", key.get_ref()), Span::from(value.span()));
            if let Some(inner) = value.get_ref().as_table() {
                self.add(&format!("{name}."), inner, sources);
            }
            let rules = value.get_ref().as_array().filter(|_| name == "rules");
            for (rule, number) in rules.into_iter().flatten().zip(1..) {
                self.note(format!("rules.{number}"), rule.span().into(), sources);
            }
            self.note(name, span, sources);
        }
    }

    fn note(&mut self, name: String, span: Span, sources: &Sources) {
        self.own.extend(sources.is_own(span).then(|| name.clone()));
        let is_long = span.range().len() > LONGEST_UNDERLINED;
        self.spans.insert(name, if is_long { span.opening() } else { span });
    }

    pub(super) fn note_idle(&mut self, span: Span) {
        self.idle.insert(span.start);
    }

    /// Nowhere, if nobody wrote it.
    pub(crate) fn of(&self, key: &str) -> Span {
        self.spans.get(key).copied().unwrap_or(Span::NOWHERE)
    }

    /// Nowhere, if it is inherited too.
    pub(crate) fn own(&self, key: &str) -> Span {
        if self.is_own(key) { self.of(key) } else { Span::NOWHERE }
    }

    pub(crate) fn is_own(&self, key: &str) -> bool {
        self.own.contains(key)
    }

    /// Whether a warning already says that it does nothing.
    pub(crate) fn is_idle(&self, key: &str) -> bool {
        self.spans.get(key).is_some_and(|span| self.idle.contains(&span.start))
    }
}
