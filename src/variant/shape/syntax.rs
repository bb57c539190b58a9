//! Reads one text as TOML, with every syntax error and whatever can be saved.

use std::ops::Range;

use toml::de::DeTable;

use super::integer;
use crate::variant::file::FORMAT;
use crate::variant::report::{Diagnostic, Report};
use crate::variant::sources::{SourceText, on_characters};

/// The text's table, unless it is in a format of the future.
pub(in crate::variant) fn parse<'a>(
    source: &'a SourceText,
    report: &mut Report,
) -> Option<DeTable<'a>> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let table = table.into_inner();
    if let Some(format) = table.get("format")
        && let Some(number) = integer(format.get_ref()).filter(|&number| number > FORMAT)
    {
        let message =
            format!("the file is in format {number}, and this program reads format {FORMAT}");
        let mistake = Diagnostic::error(message).at(source.span(format.span()));
        report.add(mistake.help("it needs a newer release of flipwright"));
        return None;
    }
    let mut garbled: Option<Range<usize>> = None;
    for error in errors {
        let range = on_characters(&source.text, error.span().unwrap_or_default());
        if garbled.as_ref().is_some_and(|line| (line.start..=line.end).contains(&range.start)) {
            continue;
        }
        let line = line_around(&source.text, range.start);
        if is_in_open_list(error.message(), &source.text[line.clone()], range.start - line.start) {
            // The parser takes all the rest for entries of that list.
            let end = source.text[..line.start].trim_end().len();
            let mistake = Diagnostic::error("a list or table is not closed before the next key");
            let mistake = mistake.label(source.span(range), "this is read as part of it");
            report
                .add(mistake.at(source.span(end..end)).help("add the `]` or `}` that is missing"));
            return None;
        }
        let mistake = Diagnostic::error(format!("this is not valid TOML: {}", error.message()));
        let help = syntax_help(error.message(), &source.text[line.clone()]);
        report.add_garbled(mistake.at(source.span(range)).help(help), source.span(line.clone()));
        garbled = Some(line);
        if report.is_full() {
            return None;
        }
    }
    Some(table)
}

/// Whether the parser wants a comma at `column`, where the line begins a new key or header.
fn is_in_open_list(message: &str, line: &str, column: usize) -> bool {
    let is_header = line.trim_start_matches([' ', '[']).starts_with(char::is_alphabetic);
    message.contains("missing comma") && line[..column].trim().is_empty() && is_header
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[at..].find('\n').map_or(text.len(), |length| at + length)
}

fn syntax_help(message: &str, line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\"): a word processor has curled these"
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "type this line's spaces again: one is a no-break space, as copied from a web page"
    } else if line.starts_with("```") {
        "remove this line: it is a Markdown fence"
    } else if line.contains("\\rtf") {
        "the file was saved as rich text: save it as plain text"
    } else if line.contains('\0') {
        "save the file as plain text, in UTF-8"
    } else if message.contains("duplicate") {
        "give each key and each header once; `board.size = 8` also counts as a [board] header"
    } else if message.contains("must be quoted") || message.contains("boolean") {
        "put words and squares in quotes, as in \"both\" and [\"a1\"]; true and false are in lower case"
    } else if message.contains("unquoted key") && line.contains('=') {
        "put a key in quotes if it holds more than letters and digits, as in { \"b2:c3\" = 2 }"
    } else if !line.contains(['=', '[']) {
        "write `key = value`, or begin a comment with #"
    } else {
        "close every quote and bracket, and put commas between the entries of a list"
    }
}
