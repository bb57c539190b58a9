//! Rules as the one text that stands for them: complete in itself, with every default left out.

mod board;
#[cfg(feature = "cli")]
mod scaffold;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use super::keys::{KEYS, defaults, governing, rule_entries, source_text};
use super::merge::{OWN_TABLES, USUAL_SEATS, USUAL_START};
use crate::engine::{Piece, Rules, Seat, SeatRules, Settings, Square};
use text::Section;

#[cfg(feature = "cli")]
pub(super) use board::disc_entries;
#[cfg(feature = "cli")]
pub(crate) use scaffold::{Extent, scaffold};
pub(crate) use text::{fold_squares, inline_table, key_text, list, square_list, string_text};

/// The tables that hold nothing but keys of [`KEYS`], in the order of a file.
const RULE_TABLES: [&str; 6] = ["flip", "place", "move", "win", "turn", "score"];

/// A variant file that loads to equal rules. Equal rules give equal text.
pub(crate) fn to_toml(rules: &Rules) -> String {
    let mut sections = sections(rules.settings(), false);
    drop_usual_entries(&mut sections, rules.settings());
    joined(&sections)
}

fn joined(sections: &[Section]) -> String {
    sections.iter().filter_map(Section::text).collect::<Vec<String>>().join("\n")
}

/// `is_drawn`: the board is a map, however simple it is.
fn sections(settings: &Settings, is_drawn: bool) -> Vec<Section> {
    let mut top = Section::new("");
    top.put("name", string_text(&settings.name));
    top.put_some("about", settings.about.as_deref().map(string_text));
    top.put_some("notes", settings.notes.as_deref().map(text::lines_text));
    let map_discs = board::map_discs(settings);
    let defaults = defaults(settings);
    let mut board = board::outline(settings, &map_discs, is_drawn);
    let is_outline = |key: &str| matches!(key, "width" | "height" | "unplayable");
    board.entries.extend(departing("board", settings, &defaults).filter(|it| !is_outline(&it.0)));
    let mut regions = Section::new("[regions]");
    for (name, squares) in &settings.board.regions {
        regions.put(name, square_list(squares));
    }
    let mut sections = vec![top, board, regions];
    let seat = |seat: &SeatRules| Section::with("[[seats]]", seat_entries(seat));
    sections.extend(settings.seats.iter().map(seat));
    sections.extend(settings.starts.iter().map(|start| board::start(settings, start, &map_discs)));
    let table = |name| Section::with(&format!("[{name}]"), departing(name, settings, &defaults));
    sections.extend(RULE_TABLES.map(table));
    for &seat in settings.own.keys() {
        let (letter, own) = (settings.letter(Piece::Disc(seat)), governing(settings, seat));
        let table = |name| {
            Section::with(&format!("[for.{letter}.{name}]"), departing(name, &own, settings))
        };
        sections.extend(OWN_TABLES.map(table));
    }
    let marks = settings.marks.iter().map(|(name, first)| (name.clone(), square_list(first)));
    let definitions = settings.define.iter().map(|(name, it)| (name.clone(), source_text(it)));
    sections.extend([Section::with("[marks]", marks), Section::with("[define]", definitions)]);
    sections.extend(
        settings.rules.iter().map(|it| Section::with("[[rules]]", rule_entries(settings, it))),
    );
    sections
}

/// The keys of a table in which `settings` differ from `base`, with their values.
fn departing(
    table: &str,
    settings: &Settings,
    base: &Settings,
) -> impl Iterator<Item = (String, String)> {
    let keys = KEYS.iter().filter(|key| (key.differs)(settings, base));
    keys.filter_map(move |key| Some((key.within(table)?.to_owned(), (key.value)(settings))))
}

/// Takes out the seats and the start that a file has without saying.
fn drop_usual_entries(sections: &mut Vec<Section>, settings: &Settings) {
    let usual_seat = |(name, disc): (&str, &str)| {
        vec![("name".to_owned(), string_text(name)), ("disc".to_owned(), string_text(disc))]
    };
    if settings.seats.iter().map(seat_entries).eq(USUAL_SEATS.map(usual_seat)) {
        sections.retain(|section| section.header != "[[seats]]");
    }
    if settings.starts.len() == 1 {
        let usual_start = [("id".to_owned(), string_text(USUAL_START))];
        sections.retain(|it| it.header != "[[starts]]" || it.entries != usual_start);
    }
}

pub(super) fn seat_entries(seat: &SeatRules) -> Vec<(String, String)> {
    let SeatRules { name, disc, plays, team, colour } = seat;
    let mut section = Section::new("");
    section.put("name", string_text(name));
    section.put("disc", format!("\"{disc}\""));
    section.put_unless("plays", *plays, true);
    section.put_some("team", team.as_deref().map(string_text));
    section.put_some("colour", colour.map(|colour| format!("\"{colour}\"")));
    section.entries
}

fn seat_text(settings: &Settings, seat: Seat) -> String {
    format!("\"{}\"", settings.letter(Piece::Disc(seat)))
}

pub(super) fn squares_by_value<T: Copy + Ord>(
    values: &BTreeMap<Square, T>,
) -> BTreeMap<T, BTreeSet<Square>> {
    let mut groups: BTreeMap<T, BTreeSet<Square>> = BTreeMap::new();
    for (&square, &value) in values {
        groups.entry(value).or_default().insert(square);
    }
    groups
}

#[cfg(test)]
mod tests {
    use crate::variant::{from_toml, load, shipped, to_toml};

    #[test]
    fn every_shipped_variant_reads_back_equal() {
        for id in shipped() {
            let rules = load(id, &[]).unwrap_or_else(|error| panic!("{error}"));
            let text = to_toml(&rules);
            assert_eq!(from_toml(&text, id).unwrap_or_else(|error| panic!("{error}")), rules);
        }
    }
}
