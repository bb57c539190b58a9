//! A new size for the board, written into every key that names squares.

use anyhow::Context;
use toml_edit::Item;

use super::discs::Discs;
use super::document::Document;
use super::lists::{self, UNPLAYABLE, VALUES, path_of, rectangle};
use super::map::Map;
use super::reshape::{Cell, NewBoard};
use crate::engine::{GridKind, Settings, Square, Start};
use crate::variant::write::{fold_squares, inline_table, list, string_text};

impl Document {
    /// Moves all but the starts, which [`Document::move_starts`] does next.
    pub(super) fn resize(&mut self, settings: &Settings, board: &NewBoard) -> anyhow::Result<()> {
        self.set_size(settings, board)?;
        let regions = settings.board.regions.keys().map(|name| format!("regions.{name}"));
        let marks = settings.marks.keys().map(|name| format!("marks.{name}"));
        for key in regions.chain(marks).chain(lists::list_rule_keys(settings)) {
            let list = self.inherited(&path_of(&key)).map(|(_, list)| list.clone());
            self.move_list(&path_of(&key), list, board)?;
        }
        self.move_list(&UNPLAYABLE, self.beside_map("unplayable").cloned(), board)?;
        self.move_values(board)?;
        self.move_formulas(settings, board)?;
        let lines = settings.board.extra_lines.iter().map(|line| moved_line(line, board));
        let lines: String = lines.map(|line| format!("  {line},\n")).collect();
        if !lines.is_empty() {
            self.write(&["board", "extra_lines"], &format!("[\n{lines}]"))?;
        }
        Ok(())
    }

    fn set_size(&mut self, settings: &Settings, board: &NewBoard) -> anyhow::Result<()> {
        let NewBoard { width, height, .. } = *board;
        let has_sides = ["width", "height"].iter().any(|key| self.get(&["board", key]).is_some());
        let Some(map) = self.map() else {
            return match width == height && !has_sides {
                true => self.set_all(&[format!("board.size={width}")]),
                false => self
                    .set_all(&[format!("board.width={width}"), format!("board.height={height}")]),
            };
        };
        let (drawn, discs) = (map.characters(), self.map_discs(settings));
        let character = |cell: &Cell| {
            let disc = cell.was.filter(|at| discs.contains_key(at));
            let mark = cell.like.filter(|at| !discs.contains_key(at));
            disc.or(mark).map_or('.', |at| drawn[&at])
        };
        let characters: Vec<char> = board.cells.values().map(character).collect();
        self.change_map(|_| Map::of(&characters, width, settings.board.grid == GridKind::Hex))
    }

    fn move_list(
        &mut self,
        path: &[&str],
        old: Option<Item>,
        board: &NewBoard,
    ) -> anyhow::Result<()> {
        let Some(old) = old.filter(Item::is_array) else { return Ok(()) };
        let squares = lists::spelled_out(&old);
        let moved = board.marked_like(&squares);
        // Squares that are inherited from a board of another size would be warned of.
        if moved == squares && (squares.is_empty() || self.get(path).is_some()) {
            return Ok(());
        }
        self.write_list(path, &old, &moved)
    }

    fn move_formulas(&mut self, settings: &Settings, board: &NewBoard) -> anyhow::Result<()> {
        let mut keys = lists::with_own_keys(settings, &["place.only"]);
        keys.push("score.count".to_owned());
        keys.extend(settings.define.keys().map(|name| format!("define.{name}")));
        for index in 0..settings.rules.len() {
            keys.extend(["if", "squares", "points"].map(|key| format!("rules.{index}.{key}")));
        }
        for path in keys.iter().map(|key| path_of(key)) {
            // A rule's key is never inherited apart from its list.
            let found = match path[..] {
                ["rules", index, key] => self
                    .inherited(&["rules"])
                    .and_then(|(_, all)| all.get(index.parse::<usize>().ok()?)?.get(key)),
                _ => self.inherited(&path).map(|(_, item)| item),
            };
            let Some(old) = found.cloned() else { continue };
            let moved = old.as_str().map(|text| moved_formula(text, board));
            if moved.as_deref() == old.as_str() && !old.is_array() {
                continue;
            }
            if path[0] == "rules" {
                self.own_list("rules")?;
            }
            match moved {
                Some(text) => self.put(&path, text.into())?,
                None => self.move_list(&path, Some(old), board)?,
            }
        }
        Ok(())
    }

    fn move_values(&mut self, board: &NewBoard) -> anyhow::Result<()> {
        let old = self.values();
        if old.iter().all(|(word, _)| rectangle(word).is_none()) {
            return Ok(());
        }
        let moved = |(word, value): (String, i64)| {
            let moved = rectangle(&word).map(|squares| fold_squares(&board.marked_like(&squares)));
            moved.unwrap_or_else(|| vec![word]).into_iter().map(move |it| (it, value))
        };
        let values = inline_table(old.into_iter().flat_map(moved));
        self.write(&VALUES, &values)
    }

    /// `map_discs` are those of the old map. `found` is what the starts have become as they are
    /// written, if they fit the new board at all: only those that are then wrong are written again.
    pub(super) fn move_starts(
        &mut self,
        old: &Settings,
        map_discs: &Discs,
        board: &NewBoard,
        found: impl Fn(&Document) -> Option<Settings>,
    ) -> anyhow::Result<()> {
        old.starts.iter().try_for_each(|start| self.move_openings(start, board))?;
        let moved = |discs: &Discs| -> Discs {
            discs.iter().filter_map(|(&at, &disc)| Some((board.place_of(at)?, disc))).collect()
        };
        let (found, map_discs, mut resized) = (found(self), moved(map_discs), old.clone());
        (resized.board.width, resized.board.height) = (board.width, board.height);
        for (index, start) in old.starts.iter().enumerate() {
            let mut discs = moved(&start.discs);
            if found.as_ref().is_none_or(|found| found.starts[index].discs != discs) {
                discs.retain(|at, _| !map_discs.contains_key(at));
                self.lay(&resized, &start.id, &discs, map_discs.is_empty())?;
            }
        }
        Ok(())
    }

    fn move_openings(&mut self, start: &Start, board: &NewBoard) -> anyhow::Result<()> {
        let moved_word = |word: &str| match word.parse::<Square>() {
            Ok(square) => board.place_of(square).map(|it| it.to_string()),
            Err(_) => Some(word.to_owned()),
        };
        let moved = |played: &String| -> Option<String> {
            Some(played.split('-').map(moved_word).collect::<Option<Vec<String>>>()?.join("-"))
        };
        let (mut openings, mut has_moved) = (Vec::new(), false);
        for opening in &start.openings {
            let old: Vec<String> = opening.iter().map(ToString::to_string).collect();
            let new: Vec<String> =
                old.iter().map(moved).collect::<Option<_>>().with_context(|| {
                    format!(
                        "so small a board has no room for the opening of the start `{}`",
                        start.id
                    )
                })?;
            has_moved |= new != old;
            openings.push(string_text(&new.join(" ")));
        }
        if !has_moved {
            return Ok(());
        }
        let index = self.entry("starts", "id", &start.id)?;
        let moves = match &openings[..] {
            [only] => only.clone(),
            several => format!("[\n  {},\n]", several.join(",\n  ")),
        };
        self.write(&["starts", &index, "moves"], &moves)
    }
}

/// A formula's text, with each square that it names in its new place.
fn moved_formula(text: &str, board: &NewBoard) -> String {
    let is_sign = |it: char| !it.is_alphanumeric();
    let moved = |piece: &str| {
        let word = piece.trim_end_matches(is_sign);
        let square = word.parse().ok().and_then(|old| board.place_of(old));
        square.map_or(word.to_owned(), |it| it.to_string()) + &piece[word.len()..]
    };
    text.split_inclusive(is_sign).map(moved).collect()
}

/// An extra line as TOML. It takes in the new squares between two that were neighbours, and a loop
/// stays closed.
fn moved_line(line: &[Square], board: &NewBoard) -> String {
    let mut kept: Vec<(Square, Square)> =
        line.iter().filter_map(|&old| Some((old, board.place_of(old)?))).collect();
    if line.first() == line.last() && kept.first() != kept.last() {
        kept.push(kept[0]);
    }
    let mut squares: Vec<Square> = kept.first().map(|&(_, new)| new).into_iter().collect();
    for pair in kept.windows(2) {
        let ((old_from, from), (old_to, to)) = (pair[0], pair[1]);
        if distance(old_from, old_to) == 1 {
            squares.extend(straight_between(from, to));
        }
        squares.push(to);
    }
    list(squares.iter().map(|square| format!("\"{square}\"")))
}

fn distance(from: Square, to: Square) -> usize {
    from.column().abs_diff(to.column()).max(from.row().abs_diff(to.row()))
}

/// None, unless the two lie on one row, column or diagonal.
fn straight_between(from: Square, to: Square) -> Vec<Square> {
    let steps = distance(from, to);
    let along = |axis: fn(Square) -> usize, step: usize| {
        let sum = axis(from) * (steps - step) + axis(to) * step;
        sum.is_multiple_of(steps).then_some(sum / steps)
    };
    let square = |step: usize| Square::new(along(Square::column, step)?, along(Square::row, step)?);
    (1..steps).map(square).collect::<Option<_>>().unwrap_or_default()
}
