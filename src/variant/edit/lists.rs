//! Lists of squares as a text writes them: squares, rectangles, and the names of regions.

use std::collections::BTreeSet;

use serde::Deserialize;
use toml_edit::Item;

use crate::engine::{NotationError, Settings, Square};
use crate::variant::regions::built_in_region;

pub(super) type Squares = BTreeSet<Square>;

/// The rules that take a list of squares.
pub(super) const LIST_RULES: [&str; 3] = ["flip.locked", "place.opening_zone", "win.hold"];
pub(super) const UNPLAYABLE: [&str; 2] = ["board", "unplayable"];
pub(super) const VALUES: [&str; 2] = ["score", "values"];

/// The squares that a brush has touched.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Stroke(#[cfg_attr(test, schemars(with = "Vec<String>"))] pub(super) Squares);

impl TryFrom<Vec<String>> for Stroke {
    type Error = NotationError;

    fn try_from(names: Vec<String>) -> Result<Stroke, NotationError> {
        names.iter().map(|name| name.parse()).collect::<Result<_, _>>().map(Stroke)
    }
}

impl Stroke {
    pub(super) fn on_board(&self, settings: &Settings) -> Squares {
        self.0.iter().copied().filter(|&square| settings.board.contains(square)).collect()
    }
}

/// Every place where a text may give one of [`LIST_RULES`], such as `for.W.flip.locked`.
pub(super) fn list_rule_keys(settings: &Settings) -> Vec<String> {
    with_own_keys(settings, &LIST_RULES)
}

/// These common keys, and then the same under `for` for each seat.
pub(super) fn with_own_keys(settings: &Settings, keys: &[&str]) -> Vec<String> {
    let own = settings.seats.iter().map(|seat| format!("for.{}.", seat.disc));
    let prefixed = |prefix: String| keys.iter().map(move |key| format!("{prefix}{key}"));
    [String::new()].into_iter().chain(own).flat_map(prefixed).collect()
}

pub(super) fn path_of(key: &str) -> Vec<&str> {
    key.split('.').collect()
}

/// The strings of a list, or the keys of a table.
pub(super) fn words(item: &Item) -> Vec<&str> {
    match item.as_table_like() {
        Some(table) => table.iter().map(|(key, _)| key).collect(),
        None => item.as_array().into_iter().flatten().filter_map(|word| word.as_str()).collect(),
    }
}

/// The squares of `a1` or `c1:f2`. A region's name gives `None`.
pub(super) fn rectangle(word: &str) -> Option<Squares> {
    let (one, other) = word.split_once(':').unwrap_or((word, word));
    let (one, other): (Square, Square) = (one.trim().parse().ok()?, other.trim().parse().ok()?);
    let between = |one: usize, other: usize| one.min(other)..=one.max(other);
    let row = |row: usize| {
        between(one.column(), other.column()).filter_map(move |column| Square::new(column, row))
    };
    Some(between(one.row(), other.row()).flat_map(row).collect())
}

/// Those of a rectangle or a region.
pub(super) fn squares_of(word: &str, settings: &Settings) -> Squares {
    let board = &settings.board;
    let named = rectangle(word).or_else(|| board.regions.get(word).cloned());
    named.or_else(|| built_in_region(word, board.width, board.height)).unwrap_or_default()
}

/// The squares that a list spells out, without those of the regions that it names.
pub(super) fn spelled_out(list: &Item) -> Squares {
    words(list).into_iter().filter_map(rectangle).flatten().collect()
}

pub(super) fn region_names(list: &Item) -> Vec<&str> {
    words(list).into_iter().filter(|word| rectangle(word).is_none()).collect()
}

/// Each set of squares that [`LIST_RULES`] give to a seat.
pub(super) fn ruled_squares(settings: &Settings) -> Vec<&Squares> {
    let views = settings.playing_seats().map(|seat| settings.of(seat));
    views.flat_map(|it| [&it.flip.locked, &it.place.opening_zone, &it.win.hold]).collect()
}
