//! A variant's snapshot: its rules, and boards and counts that a change to them would move.
//!
//! The text is a stored format. Whatever changes it for the same rules, here or in what this
//! draws with, takes a new [`FORMAT`]. `candidate` then carries every older snapshot over.

mod candidate;
mod counts;
mod file;
mod listing;
mod sample;
mod sizes;
mod text_diff;

pub(crate) use candidate::{Candidate, snapshot_path};
pub(crate) use file::{MOST_BYTES, Stored};
pub(crate) use listing::Listing;

use super::boards::{self, captioned};
use super::diff::{self, Scene};
use crate::engine::{Rules, Start};
use crate::render::{Diagram, wrapped};
use crate::support::parallel;
use crate::variant;
use sizes::Sizes;

const FORMAT: u32 = 2;
const FORMAT_LINE: &str = "Flipwright snapshot, format ";
const RULES_HEADING: &str = "=== Rules ===";
const STARTS_HEADING: &str = "=== Starts ===";
const MARKS: &str = "[ ] the move played   ( ) flipped, or decided by the rule   { } ends the game";

/// The snapshot's text, ending in one line break.
fn take(rules: &Rules, sizes: Sizes) -> String {
    let sections: [fn(&Rules, Sizes) -> Vec<String>; 4] =
        [|rules, _| starts(rules), departures, |rules, _| sample::section(rules), counts::section];
    let evidence: Vec<String> = parallel::map(sections, |section| section(rules, sizes)).concat();
    let toml = variant::to_toml(rules);
    let (toml, evidence) = (toml.trim_end(), evidence.join("\n"));
    file::tidied(&format!("{FORMAT_LINE}{FORMAT}\n\n{RULES_HEADING}\n{toml}\n\n{evidence}"))
}

/// All that follows the rules in a snapshot's text.
fn evidence(text: &str) -> &str {
    // The last, since the rules hold the author's own words.
    &text[text.rfind(&format!("\n{STARTS_HEADING}\n")).unwrap_or(0)..]
}

/// Each start as `show` draws it, under the legend of the first.
fn starts(rules: &Rules) -> Vec<String> {
    let block = |start: &Start| {
        let (state, seed) =
            (rules.begin(start, 0), if start.is_random() { ", seed 0" } else { "" });
        captioned(&format!("start {}{seed}", start.id), &Diagram::in_play(&state, None), &state)
    };
    let starts = &rules.settings().starts;
    let legend = Diagram::in_play(&rules.begin(&starts[0], 0), None).legend();
    let mut lines = vec![STARTS_HEADING.to_owned(), MARKS.to_owned()];
    lines.extend(legend.lines().chain([""]).map(str::to_owned));
    lines.extend(boards::in_rows(&parallel::map(starts, block)));
    lines
}

/// A section for each key that is not plain and that some game uses. They go by name, so that the
/// order of the table of keys is no part of the format.
fn departures(rules: &Rules, sizes: Sizes) -> Vec<String> {
    let mut departures = diff::departures(rules);
    departures.sort_by(|one, other| one.0.cmp(&other.0));
    let section = |(key, without): &(String, Rules)| {
        Some([vec![format!("=== Rule {key} ===")], decided_by(rules, without, sizes)?].concat())
    };
    parallel::map(&departures, section).into_iter().flatten().flatten().collect()
}

/// A move before and after, where the rule that `without` lacks decides something.
fn decided_by(rules: &Rules, without: &Rules, sizes: Sizes) -> Option<Vec<String>> {
    let just = |sentence: &str| vec![sentence.to_owned(), String::new()];
    if rules.settings().turn.swap != without.settings().turn.swap {
        return Some(just("It changes who sits where, and no position."));
    }
    let witness = match diff::find(rules, without, sizes.survey, true) {
        Ok(witness) => witness,
        Err(reach) => {
            return (reach.starts == 0).then(|| just("No start can be set up by the plain rule."));
        }
    };
    let scene = Scene::of([rules, without], &witness);
    let [with, without] = &scene.sides;
    let mut lines = vec![
        wrapped("", &format!("{}, it decides {}:", witness.in_words(rules), scene.subject())),
        wrapped("  this rule:  ", &scene.claim(with)),
        wrapped("  plain rule: ", &scene.claim(without)),
        String::new(),
    ];
    if let Some((before, ply)) = &with.last {
        let diagram = Diagram::of(before).last_move(ply.played).special_squares();
        lines.extend(boards::in_rows(&[captioned(
            &format!("before {}", ply.played),
            &diagram,
            before,
        )]));
    }
    let after = [("by this rule", with), ("by the plain rule", without)]
        .map(|(title, side)| captioned(title, &scene.diagram(side).special_squares(), &side.state));
    lines.extend(boards::in_rows(&after));
    Some(lines)
}

#[cfg(test)]
mod tests;
