//! A variant's snapshot: its rules, and boards and counts that a change to them would move.
//!
//! The text is a stored format. Whatever changes it for the same rules, here or in what this
//! draws with, makes every author's snapshots differ.

mod candidate;
mod counts;
mod file;
mod listing;
mod sample;
mod text_diff;

pub(crate) use candidate::Candidate;
pub(crate) use file::{MOST_BYTES, Stored};
pub(crate) use listing::Listing;

use rayon::prelude::*;

use super::boards::{self, captioned};
use super::diff::{self, Scene};
use crate::engine::{Rules, Start};
use crate::render::{Diagram, wrapped};
use crate::variant;

const FORMAT: u32 = 1;
const FORMAT_LINE: &str = "Flipwright snapshot, format ";
const RULES_HEADING: &str = "=== Rules ===";
const STARTS_HEADING: &str = "=== Starts ===";
const LEGEND: &str = "+ legal move   [ ] the move played   ( ) decided by the rule   * unplayable";
const TRAVEL_LEGEND: &str = "~ only a moved disc can land here";

/// The snapshot's text, ending in one line break.
fn take(rules: &Rules) -> String {
    let sections: [fn(&Rules) -> Vec<String>; 4] =
        [starts, departures, sample::section, counts::section];
    let evidence: Vec<String> = sections.par_iter().flat_map(|section| section(rules)).collect();
    let toml = variant::to_toml(rules);
    let (toml, evidence) = (toml.trim_end(), evidence.join("\n"));
    file::tidied(&format!("{FORMAT_LINE}{FORMAT}\n\n{RULES_HEADING}\n{toml}\n\n{evidence}"))
}

fn starts(rules: &Rules) -> Vec<String> {
    let block = |start: &Start| {
        let state = rules.begin(start, 0);
        let title =
            format!("start {}{}", start.id, if start.is_random() { ", seed 0" } else { "" });
        captioned(&title, &boards::with_legal_moves(&state), &state)
    };
    let blocks: Vec<Vec<String>> = rules.settings().starts.par_iter().map(block).collect();
    let mut lines = vec![STARTS_HEADING.to_owned(), LEGEND.to_owned()];
    lines.extend(rules.logic().moves_discs.then(|| TRAVEL_LEGEND.to_owned()));
    lines.push(String::new());
    lines.extend(boards::in_rows(&blocks, rules.width()));
    lines
}

fn departures(rules: &Rules) -> Vec<String> {
    let section = |(key, without): (String, Rules)| {
        let mut lines = vec![format!("=== Rule {key} ===")];
        lines.extend(decided_by(rules, &without));
        lines
    };
    diff::departures(rules).into_par_iter().flat_map(section).collect()
}

/// A move before and after, where the rule that `without` lacks decides something.
fn decided_by(rules: &Rules, without: &Rules) -> Vec<String> {
    if rules.settings().turn.swap != without.settings().turn.swap {
        return vec!["It changes who sits where, and no position.".to_owned(), String::new()];
    }
    let witness = match diff::find_in_sample(rules, without) {
        Ok(witness) => witness,
        Err(reach) if reach.starts == 0 => {
            return vec!["No start can be set up by the plain rule.".to_owned(), String::new()];
        }
        Err(_) => return vec!["It decides nothing in any game tried.".to_owned(), String::new()],
    };
    let scene = Scene::of([rules, without], &witness);
    let [with, without] = &scene.sides;
    let mut blocks: Vec<Vec<String>> = Vec::new();
    let mut title = "by this rule".to_owned();
    if let Some((before, ply)) = &with.last {
        let diagram = Diagram::of(before).last_move(ply.played);
        blocks.push(captioned(&format!("before {}", ply.played), &diagram, before));
        title = format!("after {}", ply.played);
    }
    blocks.push(captioned(&title, &scene.diagram(with), &with.state));
    blocks.push(captioned("by the plain rule", &scene.diagram(without), &without.state));
    let mut lines = vec![
        wrapped("", &format!("{}, it decides {}:", witness.in_words(rules), scene.subject())),
        wrapped("  this rule:  ", &scene.claim(with)),
        wrapped("  plain rule: ", &scene.claim(without)),
        String::new(),
    ];
    lines.extend(boards::in_rows(&blocks, rules.width()));
    lines
}

#[cfg(test)]
mod tests;
