//! The board's map, redrawn a square at a time.

use std::collections::BTreeMap;

use super::Document;
use crate::engine::Square;
use crate::variant::picture::Picture;

const MAP: [&str; 2] = ["board", "map"];

/// A map's text, with the author's spacing.
#[derive(Clone, PartialEq)]
pub(super) struct Map(String);

impl Map {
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

    /// Lines come and go near the middle, so that the outline stays, and what stands in the corners.
    pub(super) fn resized(&self, width: usize, height: usize, is_slanted: bool) -> Map {
        let picture = Picture::new(&self.0);
        let mut columns: Grid = vec![vec!['.'; picture.height()]; picture.width()];
        for (column, row, glyph) in picture.cells() {
            columns[column][row] = glyph.character;
        }
        let rows = with_lines(transposed(&with_lines(columns, width)), height);
        let line = |(row, cells): (usize, &Vec<char>)| {
            let cells: Vec<String> = cells.iter().map(char::to_string).collect();
            format!("{}{}\n", " ".repeat(if is_slanted { row } else { 0 }), cells.join(" "))
        };
        Map(rows.iter().enumerate().map(line).collect())
    }
}

type Grid = Vec<Vec<char>>;

fn transposed(lines: &Grid) -> Grid {
    let across = |at: usize| lines.iter().map(|line| line[at]).collect();
    (0..lines.first().map_or(0, Vec::len)).map(across).collect()
}

/// Repeats or drops the lines with the least on them, on either side of the middle in turn.
fn with_lines(mut lines: Grid, count: usize) -> Grid {
    let is_drawn = |glyph: char| !matches!(glyph, '.' | '*' | '_');
    while lines.len() != count {
        let len = lines.len();
        // In half lines, and a little to one side.
        let middle =
            if len.is_multiple_of(2) == (count > len) { len } else { len.saturating_sub(2) };
        let cost = |&at: &usize| {
            let has = |test: fn(&char) -> bool| lines[at].iter().any(test);
            // A region loses nothing by a line that is repeated.
            let loses_region = count < len && has(char::is_ascii_lowercase);
            let has_discs = lines[at].iter().any(|&it| is_drawn(it) && !it.is_ascii_lowercase());
            (has_discs, loses_region, has(|&it| it == '*'), (2 * at).abs_diff(middle))
        };
        let Some(at) = (0..len).min_by_key(cost) else { break };
        if count < len {
            lines.remove(at);
        } else {
            let bare = lines[at].iter().map(|&it| if is_drawn(it) { '.' } else { it }).collect();
            lines.insert(at, bare);
        }
    }
    lines
}

impl Document {
    /// The map that the board goes by, unless a size has replaced it.
    pub(super) fn map(&self) -> Option<Map> {
        let (age, map) = self.inherited(&MAP)?;
        let is_later = |key: &str| self.inherited(&["board", key]).is_some_and(|it| it.0 < age);
        let is_replaced = ["size", "width", "height"].into_iter().any(is_later);
        map.as_str().filter(|_| !is_replaced).map(|text| Map(text.to_owned()))
    }

    /// A key of the board, unless a later map has dropped it.
    pub(super) fn beside_map(&self, key: &str) -> Option<&toml_edit::Item> {
        let (age, item) = self.inherited(&["board", key])?;
        self.inherited(&MAP).is_none_or(|(map_age, _)| age <= map_age).then_some(item)
    }

    /// Redraws the map, if there is one.
    pub(super) fn change_map(&mut self, change: impl FnOnce(&Map) -> Map) -> anyhow::Result<()> {
        let changed = self.map().and_then(|old| Some(change(&old)).filter(|new| *new != old));
        let Some(Map(text)) = changed else { return Ok(()) };
        // A map of the text's own drops the keys that came with its parent's.
        for key in ["unplayable", "shape"] {
            if self.get(&["board", key]).is_none()
                && let Some(value) = self.beside_map(key).and_then(|it| it.as_value()).cloned()
            {
                self.put(&["board", key], value)?;
            }
        }
        self.write(&MAP, &format!("\"\"\"\n{text}\"\"\""))
    }
}
