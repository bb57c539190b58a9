//! Rules as the one text that stands for them: complete in itself, with every default left out.

mod board;
mod scaffold;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use super::merge::{USUAL_SEATS, USUAL_START};
use super::values::{Family, Word};
use crate::engine::{FlipRules, GridKind, Piece, Rules, Seat, SeatRules, Settings, Square};
use text::{Section, inline_table, list, square_list};

pub(crate) use scaffold::scaffold;
pub(crate) use text::fold_squares;
pub(super) use text::{key_text, string_text};

/// A variant file that loads to equal rules. Equal rules give equal text.
pub(crate) fn to_toml(rules: &Rules) -> String {
    let mut sections = sections(rules.settings());
    if has_usual_seats(rules.settings()) {
        sections.retain(|section| section.header != "[[seats]]");
    }
    let is_implied = |section: &Section| section.entries == [("id", string_text(USUAL_START))];
    if rules.settings().starts.len() == 1 {
        sections.retain(|section| !is_implied(section));
    }
    let texts: Vec<String> = sections.iter().filter_map(Section::text).collect();
    texts.join("\n")
}

fn sections(settings: &Settings) -> Vec<Section> {
    let mut top = Section::new("");
    top.put("name", string_text(&settings.name));
    top.put_some("about", settings.about.as_deref().map(string_text));
    let map_discs = board::map_discs(settings);
    let mut sections = vec![top, board::board(settings, &map_discs)];
    sections.extend(settings.seats.iter().map(seat));
    sections.extend(settings.starts.iter().map(|start| board::start(settings, start, &map_discs)));
    sections.extend([flip(settings), place(settings), turn(settings), score(settings)]);
    sections
}

fn has_usual_seats(settings: &Settings) -> bool {
    let seats = settings.seats.iter().map(|seat| (seat.name.as_str(), seat.disc));
    seats.eq(USUAL_SEATS.map(|(name, disc)| (name, disc.parse().unwrap_or_default())))
}

fn seat(seat: &SeatRules) -> Section {
    let mut section = Section::new("[[seats]]");
    section.put("name", string_text(&seat.name));
    section.put("disc", format!("\"{}\"", seat.disc));
    section.put_unless("plays", seat.plays, true);
    section
}

fn flip(settings: &Settings) -> Section {
    let Settings { flip, board, .. } = settings;
    let plain = FlipRules::plain(board.grid);
    let mut section = Section::new("[flip]");
    if flip.directions != plain.directions {
        let is_meant = |family: &Family| flip.directions.iter().copied().eq(family.on(board.grid));
        let family = [Family::Orthogonal, Family::Diagonal].into_iter().find(is_meant);
        section.put(
            "directions",
            match family.filter(|_| board.grid == GridKind::Square) {
                Some(family) => string_text(family.word()),
                None => list(flip.directions.iter().map(|way| string_text(way.word()))),
            },
        );
    }
    section.put_unless("min_run", flip.min_run, plain.min_run);
    section.put_some("max_run", flip.max_run);
    section.put_unless("across_unplayable", flip.across_unplayable, plain.across_unplayable);
    section.put_unless("ring_closes", flip.ring_closes, plain.ring_closes);
    section.put_unless("mixed_runs", flip.mixed_runs, plain.mixed_runs);
    section.put_some("locked", square_list(&flip.locked));
    section.put_word("effect", flip.effect);
    section.put_unless("chain", flip.chain, plain.chain);
    section
}

fn place(settings: &Settings) -> Section {
    let mut section = Section::new("[place]");
    section.put_word("rule", settings.place.rule);
    section.put_some("opening_zone", square_list(&settings.place.opening_zone));
    section.put_some("supply", settings.place.supply);
    section
}

fn turn(settings: &Settings) -> Section {
    let order = settings.turn.order.iter().copied();
    let mut section = Section::new("[turn]");
    if !order.clone().eq(settings.playing_seats()) {
        section.put("order", list(order.map(|seat| seat_text(settings, seat))));
    }
    section.put_word("stuck", settings.turn.stuck);
    section
}

fn score(settings: &Settings) -> Section {
    let score = &settings.score;
    let mut section = Section::new("[score]");
    section.put_word("winner", score.winner);
    let values = squares_by_value(&score.values).into_iter().rev().flat_map(|(value, squares)| {
        fold_squares(&squares).into_iter().map(move |rectangle| (rectangle, value))
    });
    section.put_some("values", inline_table(values));
    let letter = |seat: Seat| settings.letter(Piece::Disc(seat)).to_string();
    let komi = score.komi.iter().map(|(&seat, points)| (letter(seat), points));
    section.put_some("komi", inline_table(komi));
    section.put_word("empties", score.empties);
    section
}

fn seat_text(settings: &Settings, seat: Seat) -> String {
    format!("\"{}\"", settings.letter(Piece::Disc(seat)))
}

fn squares_by_value<T: Copy + Ord>(values: &BTreeMap<Square, T>) -> BTreeMap<T, BTreeSet<Square>> {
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
