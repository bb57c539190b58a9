//! The board's map, redrawn a square at a time.

use std::collections::BTreeMap;

use super::document::Document;
use crate::engine::Square;
use crate::variant::picture::Picture;

const MAP: [&str; 2] = ["board", "map"];

/// A map's text, with the author's spacing.
#[derive(Clone, PartialEq)]
pub(super) struct Map(String);

impl Map {
    pub(super) fn new(text: &str) -> Map {
        Map(text.to_owned())
    }

    /// From its characters in reading order. On a hex grid each row is set further to the right.
    pub(super) fn of(characters: &[char], width: usize, is_hex: bool) -> Map {
        let line = |(row, cells): (usize, &[char])| {
            let cells: Vec<String> = cells.iter().map(char::to_string).collect();
            format!("{}{}\n", " ".repeat(if is_hex { row } else { 0 }), cells.join(" "))
        };
        Map(characters.chunks(width).enumerate().map(line).collect())
    }

    pub(super) fn characters(&self) -> BTreeMap<Square, char> {
        let picture = Picture::new(&self.0);
        let cells = picture.cells();
        cells.filter_map(|(x, y, glyph)| Some((Square::new(x, y)?, glyph.character))).collect()
    }

    /// `draw` gets each square with its character, and gives the new one.
    pub(super) fn redrawn(&self, draw: impl Fn(Square, char) -> char) -> Map {
        let mut squares = self.characters().into_keys();
        let mut next = |old: char| squares.next().map_or(old, |square| draw(square, old));
        Map(self.0.chars().map(|old| if old.is_whitespace() { old } else { next(old) }).collect())
    }

    pub(super) fn to_toml(&self) -> String {
        format!("\"\"\"\n{}\"\"\"", self.0)
    }
}

impl Document {
    /// The map that the board goes by, unless a size has replaced it.
    pub(super) fn map(&self) -> Option<Map> {
        let (age, map) = self.inherited(&MAP)?;
        let is_later = |key: &str| self.inherited(&["board", key]).is_some_and(|it| it.0 < age);
        let is_replaced = ["size", "width", "height"].into_iter().any(is_later);
        map.as_str().filter(|_| !is_replaced).map(Map::new)
    }

    /// A key of the board, unless a later map has dropped it.
    pub(super) fn beside_map(&self, key: &str) -> Option<&toml_edit::Item> {
        let (age, item) = self.inherited(&["board", key])?;
        self.inherited(&MAP).is_none_or(|(map_age, _)| age <= map_age).then_some(item)
    }

    /// Redraws the map, if there is one.
    pub(super) fn change_map(&mut self, change: impl FnOnce(&Map) -> Map) -> anyhow::Result<()> {
        let changed = self.map().and_then(|old| Some(change(&old)).filter(|new| *new != old));
        let Some(map) = changed else { return Ok(()) };
        // A map of the text's own drops the keys that came with its parent's.
        for key in ["unplayable", "shape"] {
            if self.get(&["board", key]).is_none()
                && let Some(value) = self.beside_map(key).and_then(|it| it.as_value()).cloned()
            {
                self.put(&["board", key], value)?;
            }
        }
        self.write(&MAP, &map.to_toml())
    }
}
