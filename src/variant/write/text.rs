//! The pieces of TOML that a written variant is made of.

use std::collections::BTreeSet;
use std::fmt::Display;

use crate::engine::Square;
use crate::support::text::printable;

/// A header and its keys.
pub(super) struct Section {
    pub(super) header: String,
    pub(super) entries: Vec<(String, String)>,
}

impl Section {
    pub(super) fn new(header: &str) -> Section {
        Section::with(header, [])
    }

    pub(super) fn with(
        header: &str,
        entries: impl IntoIterator<Item = (String, String)>,
    ) -> Section {
        Section { header: header.to_owned(), entries: entries.into_iter().collect() }
    }

    pub(super) fn put(&mut self, key: &str, value: impl Display) {
        self.entries.push((key.to_owned(), value.to_string()));
    }

    pub(super) fn put_some(&mut self, key: &str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.put(key, value));
    }

    pub(super) fn put_unless<T: Display + PartialEq>(&mut self, key: &str, value: T, default: T) {
        self.put_some(key, (value != default).then_some(value));
    }

    /// The text, unless there are no keys.
    pub(super) fn text(&self) -> Option<String> {
        let lines = self.entries.iter().map(|(key, value)| format!("{key} = {value}\n"));
        let text = format!("{}\n{}", self.header, lines.collect::<String>());
        (!self.entries.is_empty()).then(|| text.trim_start().to_owned())
    }
}

/// Any text as a TOML string on one line, with nothing in it that a terminal would act on.
pub(crate) fn string_text(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if printable(&character.to_string()).starts_with('\\') => {
            format!("\\u{:04X}", u32::from(character))
        }
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// [`string_text`] with `\n` for each line break. Saves and PGN would drop a real empty line.
pub(super) fn lines_text(text: &str) -> String {
    let inner = |line: String| line[1..line.len() - 1].to_owned();
    let lines: Vec<String> = text.split('\n').map(string_text).map(inner).collect();
    format!("\"{}\"", lines.join("\\n"))
}

/// A key, in quotes if it needs them.
pub(crate) fn key_text(key: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if !key.is_empty() && key.chars().all(is_bare) { key.to_owned() } else { string_text(key) }
}

pub(crate) fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<String>>().join(", "))
}

pub(crate) fn inline_table(entries: impl Iterator<Item = (String, impl Display)>) -> String {
    let entries: Vec<String> =
        entries.map(|(key, value)| format!("{} = {value}", key_text(&key))).collect();
    if entries.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", entries.join(", ")) }
}

pub(crate) fn square_list(squares: &BTreeSet<Square>) -> String {
    list(fold_squares(squares).iter().map(|name| format!("\"{name}\"")))
}

/// The characters of a grid's squares, spaced out between `"""` marks.
pub(super) fn picture(characters: &[char], width: usize) -> String {
    let row = |row: &[char]| row.iter().map(char::to_string).collect::<Vec<String>>().join(" ");
    let rows: Vec<String> = characters.chunks(width).map(row).collect();
    format!("\"\"\"\n{}\n\"\"\"", rows.join("\n"))
}

/// Squares as few names, such as `a1` and `c1:f2`: each rectangle as wide, then as tall, as can be.
pub(crate) fn fold_squares(squares: &BTreeSet<Square>) -> Vec<String> {
    let mut rest = squares.clone();
    let mut names: Vec<String> = Vec::new();
    while let Some(&first) = rest.first() {
        let left =
            |column: usize, row: usize| Square::new(column, row).filter(|s| rest.contains(s));
        let width = (first.column()..).map_while(|column| left(column, first.row())).count();
        let whole_row = |row: usize| -> Option<Vec<Square>> {
            (first.column()..).take(width).map(|column| left(column, row)).collect()
        };
        let rectangle: Vec<Square> = (first.row()..).map_while(whole_row).flatten().collect();
        names.push(match rectangle[..] {
            [_, .., last] => format!("{first}:{last}"),
            _ => first.to_string(),
        });
        for square in &rectangle {
            rest.remove(square);
        }
    }
    names
}
