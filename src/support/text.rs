//! Users' text, and numbers, made fit to show.

use std::path::Path;

use anstyle::Style;

pub(crate) const BOLD: Style = Style::new().bold();

/// Whether a terminal would obey a character, or reorder a line by it, rather than show it.
fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of someone's text with its control characters written out, so that it stays text.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_command(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// [`printable`], but with a space for each tab or line break.
pub(crate) fn one_line(text: &str) -> String {
    printable(&text.replace(|it: char| it.is_whitespace() && it.is_control(), " "))
}

/// [`printable`] for each line of a longer text.
pub(crate) fn printable_lines(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    lines.join("\n")
}

/// An error as a sentence.
pub(crate) fn sentence(error: impl ToString) -> String {
    let mut text = printable_lines(&error.to_string());
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with(['.', '?']) || text.contains('\n') { text } else { text + "." }
}

/// A path, printable.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// JSON on one line. JSON itself asks for only some of the escapes that a terminal needs.
#[cfg(feature = "cli")]
pub(crate) fn json_line(value: &impl serde::Serialize) -> String {
    let escaped = |character: char| match is_command(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.into(),
    };
    let line = serde_json::to_string(value).expect("our types have text for keys");
    if line.contains(is_command) { line.chars().map(escaped).collect() } else { line }
}

/// The text with a line feed for each line end.
pub(crate) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The beginning of someone's text, printable and in quotes.
pub(crate) fn quoted(text: &str) -> String {
    let (beginning, ellipsis) = shortened(text.trim());
    format!("{beginning:?}{ellipsis}")
}

/// As much of someone's text as is worth quoting, and `...` if that is not all.
pub(crate) fn shortened(text: &str) -> (&str, &'static str) {
    const CHARACTERS: usize = 60;
    text.char_indices().nth(CHARACTERS).map_or((text, ""), |(cut, _)| (&text[..cut], "..."))
}

/// The text without the codes of its styles.
pub(crate) fn unstyled(text: &str) -> String {
    let mut parts = text.split('\u{1b}');
    let first = parts.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest)))
        .collect()
}

/// What the file is, if it is plainly not the plain text that it should be.
pub(crate) fn other_kind_of_file(text: &str) -> Option<&'static str> {
    if text.starts_with("{\\rtf") {
        Some("it was saved as rich text (RTF), not plain text. Save it again as plain text")
    } else if text.contains('\0') {
        Some("it is not plain text. Save it again as plain text, in UTF-8")
    } else {
        None
    }
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 disc`, `2 discs`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`, with `conjunction` for the "and".
pub(crate) fn listed<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_are_written_out_and_other_scripts_kept() {
        assert_eq!(printable("\u{1b}[2Jé李\u{9b}\r"), "\\u{1b}[2Jé李\\u{9b}\\r");
    }

    #[test]
    fn json_keeps_its_meaning_and_holds_no_escape_code() {
        let name = "é\u{1b}\u{9b}\u{202e}";
        assert_eq!(json_line(&name), r#""é\u001b\u009b\u202e""#);
        assert_eq!(serde_json::from_str::<String>(&json_line(&name)).unwrap(), name);
    }
}
