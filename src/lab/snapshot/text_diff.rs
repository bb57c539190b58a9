//! The lines in which two snapshots differ.

use anstyle::{AnsiColor, Style};
use similar::algorithms::{Capture, Replace, myers};
use similar::{DiffOp, DiffTag};

use super::{RULES_HEADING, STARTS_HEADING};
use crate::render::wrapped;
use crate::support::text::{listed, printable};

const CONTEXT_LINES: usize = 3;
/// An abridged diff shows no more of the rules than this.
const MOST_RULE_LINES: usize = 20;
const PLACE: Style = AnsiColor::Cyan.on_default();
const REMOVED: Style = AnsiColor::Red.on_default();
const ADDED: Style = AnsiColor::Green.on_default();

/// A diff whose hunks are headed by their section, with colour codes.
pub(super) fn text_diff(old: &str, new: &str) -> String {
    hunks(old, new, CONTEXT_LINES).join("\n")
}

/// The diff of the rules, and the names of the other sections that differ.
pub(super) fn abridged(old: &str, new: &str) -> String {
    let [(old_rules, old), (new_rules, new)] = [old, new].map(|text| {
        let rules = text.find(RULES_HEADING).unwrap_or(0);
        text[rules..].split_at(text[rules..].rfind(STARTS_HEADING).unwrap_or(0))
    });
    let mut lines = hunks(old_rules.trim_end(), new_rules.trim_end(), 1);
    let mut unseen: Vec<&str> = Vec::new();
    unseen.extend((lines.len() > MOST_RULE_LINES).then_some("more of the Rules"));
    lines.truncate(MOST_RULE_LINES);
    let (old, new) = (sections(old), sections(new));
    for section @ (name, _) in new.iter().chain(&old) {
        if !(old.contains(section) && new.contains(section) || unseen.contains(name)) {
            unseen.push(name);
        }
    }
    if !unseen.is_empty() {
        let rest = format!("Also changed: {}. --full shows every line.", listed(unseen, "and"));
        lines.push(wrapped("", &printable(&rest)));
    }
    lines.join("\n")
}

/// Each section's name and lines.
fn sections(text: &str) -> Vec<(&str, Vec<&str>)> {
    let lines: Vec<&str> = text.lines().collect();
    let parts = lines.chunk_by(|_, next| section_name(next).is_none());
    parts.filter_map(|part| Some((section_name(part[0])?, part.to_vec()))).collect()
}

fn hunks(old: &str, new: &str, context_lines: usize) -> Vec<String> {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    // `TextDiff` would compile every algorithm into the program.
    let mut ops = Replace::new(Capture::new());
    let Ok(()) = myers::diff(&mut ops, &old, 0..old.len(), &new, 0..new.len());
    let headings: Vec<(usize, &str)> =
        new.iter().enumerate().filter_map(|(at, line)| Some((at, section_name(line)?))).collect();
    let mut lines: Vec<String> = Vec::new();
    for hunk in ops.into_inner().into_grouped_ops(context_lines) {
        let first_change = hunk.iter().find(|op| op.tag() != DiffTag::Equal);
        let at = first_change.map_or(0, |op| op.new_range().start);
        let section = headings.iter().rfind(|heading| heading.0 <= at);
        lines.push(format!("{PLACE}@@ {} @@{PLACE:#}", section.map_or("Top", |found| found.1)));
        hunk.iter().for_each(|op| push_lines(&mut lines, op, &old, &new));
    }
    lines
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
