//! A text cut into tables, and a table into statements. The text need not be valid TOML.

use std::collections::BTreeMap;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// What tells a start, a seat or a rule from the others.
pub(super) const NAMING_KEYS: [&str; 3] = ["id", "disc", "say"];

/// The parts of a text, in order.
pub(super) struct Parts<'t> {
    pub(super) labels: Vec<Label>,
    texts: BTreeMap<Label, &'t str>,
}

/// What a part goes by in every version of a text: a table's header, a key, or else its whole
/// line. The number tells apart those that have the same name.
pub(super) type Label = (String, usize);

impl<'t> Parts<'t> {
    fn new(named: impl Iterator<Item = (String, &'t str)>) -> Parts<'t> {
        let mut parts = Parts { labels: Vec::new(), texts: BTreeMap::new() };
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for (name, text) in named {
            let count = *counts.entry(name.clone()).and_modify(|it| *it += 1).or_default();
            parts.labels.push((name.clone(), count));
            parts.texts.insert((name, count), text);
        }
        parts
    }

    /// The first has no header. Each of the others begins with the space and comments above its own.
    pub(super) fn tables(text: &'t str) -> Parts<'t> {
        let lines = statements(text);
        let mut starts = vec![0];
        let mut offset = 0;
        for (index, line) in lines.iter().enumerate() {
            if is_header(line) {
                let mut above = lines[..index].iter().rev().peekable();
                let mut start = offset;
                while let Some(comment) = above.next_if(|it| it.trim_start().starts_with('#')) {
                    start -= comment.len();
                }
                start -=
                    above.take_while(|it| it.trim().is_empty()).map(|it| it.len()).sum::<usize>();
                starts.push(start);
            }
            offset += line.len();
        }
        starts.push(text.len());
        Parts::new(starts.windows(2).map(|it| &text[it[0]..it[1]]).map(|it| (table_name(it), it)))
    }

    pub(super) fn statements(table: &'t str) -> Parts<'t> {
        let lines = statements(table);
        let header = lines.iter().position(|line| is_header(line));
        let name = |index: usize, line: &str| match header {
            Some(header) if index < header => format!("above {line}"),
            Some(header) if index == header => "[]".to_owned(),
            _ => key_of(line).unwrap_or_else(|| line.to_owned()),
        };
        Parts::new(lines.iter().enumerate().map(|(index, &line)| (name(index, line), line)))
    }

    pub(super) fn get(&self, label: &Label) -> Option<&'t str> {
        self.texts.get(label).copied()
    }

    /// These labels, with each that only `other` has after the one that it follows there.
    pub(super) fn labels_with<'a>(&'a self, other: &'a Parts<'_>) -> Vec<&'a Label> {
        let mut after: BTreeMap<Option<&Label>, Vec<&Label>> = BTreeMap::new();
        let mut last_common = None;
        for label in &other.labels {
            match self.get(label) {
                Some(_) => last_common = Some(label),
                None => after.entry(last_common).or_default().push(label),
            }
        }
        let mut labels = after.remove(&None).unwrap_or_default();
        for label in &self.labels {
            labels.push(label);
            labels.extend(after.remove(&Some(label)).unwrap_or_default());
        }
        labels
    }

    /// Whether the parts that both have stand in the same order.
    pub(super) fn has_order_of(&self, other: &Parts<'_>) -> bool {
        let own = self.labels.iter().filter(|label| other.get(label).is_some());
        own.eq(other.labels.iter().filter(|label| self.get(label).is_some()))
    }
}

/// The lines, but a value that spans several is in one piece.
fn statements(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for token in Source::new(text).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            TokenKind::Newline if depth == 0 => {
                found.push(&text[start..token.span().end()]);
                start = token.span().end();
            }
            _ => {}
        }
    }
    found.extend(Some(&text[start..]).filter(|rest| !rest.is_empty()));
    found
}

pub(super) fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

fn key_of(line: &str) -> Option<String> {
    line.split_once('=').map(|(key, _)| bare(key)).filter(|key| !key.starts_with('#'))
}

/// Its header, and its line with one of [`NAMING_KEYS`].
fn table_name(table: &str) -> String {
    let lines = statements(table);
    let Some(header) = lines.iter().find(|line| is_header(line)) else { return String::new() };
    let is_id = |line: &&&str| key_of(line).is_some_and(|key| NAMING_KEYS.contains(&&*key));
    let names = [header].into_iter().chain(lines.iter().find(is_id));
    names.map(|line| bare(line.split('#').next().unwrap_or_default())).collect()
}

/// Without the spaces and quotes, which one may write in several ways.
fn bare(text: &str) -> String {
    text.replace(|it: char| it.is_whitespace() || it == '"' || it == '\'', "")
}
