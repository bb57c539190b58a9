//! The lines in which two snapshots differ.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::{DiffOp, DiffTag, TextDiff};

use crate::support::text::printable;

const CONTEXT_LINES: usize = 3;
/// After this long the diff is still right, but no longer the shortest.
const PATIENCE: Duration = Duration::from_secs(1);
const PLACE: Style = AnsiColor::Cyan.on_default();
const REMOVED: Style = AnsiColor::Red.on_default();
const ADDED: Style = AnsiColor::Green.on_default();

/// A diff whose hunks are headed by their section, with colour codes.
pub(super) fn text_diff(old: &str, new: &str) -> String {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
    let headings: Vec<(usize, &str)> =
        new.iter().enumerate().filter_map(|(at, line)| Some((at, section_name(line)?))).collect();
    let mut lines: Vec<String> = Vec::new();
    for hunk in diff.grouped_ops(CONTEXT_LINES) {
        let first_change = hunk.iter().find(|op| op.tag() != DiffTag::Equal);
        let at = first_change.map_or(0, |op| op.new_range().start);
        let section = headings.iter().rfind(|heading| heading.0 <= at);
        lines.push(format!("{PLACE}@@ {} @@{PLACE:#}", section.map_or("Top", |found| found.1)));
        hunk.iter().for_each(|op| push_lines(&mut lines, op, &old, &new));
    }
    lines.join("\n")
}

fn section_name(line: &str) -> Option<&str> {
    line.strip_prefix("=== ")?.strip_suffix(" ===")
}

fn push_lines(lines: &mut Vec<String>, op: &DiffOp, old: &[&str], new: &[&str]) {
    let (old, new) = (&old[op.old_range()], &new[op.new_range()]);
    if op.tag() == DiffTag::Equal {
        let context = new.iter().map(|line| format!("  {}", printable(line)));
        return lines.extend(context.map(|line| line.trim_end().to_owned()));
    }
    for (sign, style, own, other) in [('-', REMOVED, old, new), ('+', ADDED, new, old)] {
        for (index, line) in own.iter().enumerate() {
            let partner = if own.len() == other.len() { other[index] } else { line };
            let text = emphasised(&printable(line), &printable(partner), style);
            let gap = if line.is_empty() { "" } else { " " };
            lines.push(format!("{style}{sign}{gap}{text}{style:#}"));
        }
    }
}

/// Boards keep their columns, so in a row of one the squares that changed can stand out.
fn emphasised(line: &str, partner: &str, style: Style) -> String {
    let is_board_row = line.split_whitespace().all(|word| word.len() <= 3);
    if !is_board_row {
        return line.to_owned();
    }
    let mut others = partner.chars();
    let shown = line.chars().map(|own| match others.next() {
        Some(other) if own != other && own != ' ' => {
            format!("{}{own}{style:#}{style}", style.invert())
        }
        _ => own.to_string(),
    });
    shown.collect()
}
