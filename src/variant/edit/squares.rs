//! Painting the board's size, its holes and its regions: in the map if there is one, else in lists.

use std::collections::BTreeSet;

use serde::Deserialize;
use toml_edit::Item;

use super::Document;
use crate::engine::{GridKind, NotationError, Piece, Settings, Square};
use crate::variant::write::square_list;

type Squares = BTreeSet<Square>;

/// The squares that a brush has touched.
#[derive(Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Stroke(Squares);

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

impl Document {
    pub(super) fn paint_holes(
        &mut self,
        settings: &Settings,
        stroke: &Stroke,
        on: bool,
    ) -> anyhow::Result<()> {
        let (board, mut listed) = (&settings.board, self.listed_holes(settings));
        let stroke = stroke.on_board(settings);
        let stroke = if on { &stroke - &board.unplayable } else { &stroke & &board.unplayable };
        let old = listed.clone();
        if on {
            self.change_discs(settings, |_, discs| discs.retain(|at, _| !stroke.contains(at)))?;
            listed.extend(stroke.iter().filter(|_| self.map().is_none()));
        } else {
            listed = &listed - &stroke;
            // What a shape has cut off can only come back without the shape.
            if self.is_hexagon() && !stroke.is_disjoint(&board.blank) {
                self.write(&["board", "shape"], "\"rectangle\"")?;
                listed.extend(&board.blank - &stroke);
            }
        }
        let mark = if on { Piece::UNPLAYABLE } else { '.' };
        let draw = |square: Square, old: char| match stroke.contains(&square) {
            true if on || matches!(old, Piece::UNPLAYABLE | '_') => mark,
            _ => old,
        };
        self.change_map(|map| map.redrawn(draw))?;
        self.change_list(&["board", "unplayable"], &old, &listed)
    }

    pub(super) fn is_hexagon(&self) -> bool {
        let shape = self.beside_map("shape").and_then(Item::as_str);
        shape.is_some_and(|shape| shape.eq_ignore_ascii_case("hexagon"))
    }

    /// The holes that are neither drawn nor cut off by a shape.
    fn listed_holes(&self, settings: &Settings) -> Squares {
        let drawn = self.map().map(|map| map.characters()).unwrap_or_default();
        let mut holes = &settings.board.unplayable - &settings.board.blank;
        holes.retain(|square| drawn.get(square) != Some(&Piece::UNPLAYABLE));
        holes
    }

    fn change_list(&mut self, path: &[&str], old: &Squares, new: &Squares) -> anyhow::Result<()> {
        if old == new { Ok(()) } else { self.write(path, &square_list(new)) }
    }

    pub(super) fn paint_region(
        &mut self,
        settings: &Settings,
        name: &str,
        stroke: &Stroke,
        on: bool,
    ) -> anyhow::Result<()> {
        let (path, stroke) = (["regions", name], stroke.on_board(settings));
        let old = settings.board.regions.get(name).cloned().unwrap_or_default();
        let new = if on { &old | &stroke } else { &old - &stroke };
        let letter = self.inherited(&path).and_then(|(_, it)| it.as_str()?.parse::<char>().ok());
        let drawn = self.map().map(|map| map.characters()).unwrap_or_default();
        // A square of the map has room for one thing.
        let has_room = (&new - &old).iter().all(|square| drawn.get(square) == Some(&'.'));
        if let Some(letter) = letter {
            let draw = |square: Square, old: char| match has_room && new.contains(&square) {
                true => letter,
                false if old == letter => '.',
                false => old,
            };
            self.change_map(|map| map.redrawn(draw))?;
        }
        if new.is_empty() {
            self.remove(&path)?;
        }
        match (new.is_empty(), letter) {
            (true, _) if self.inherited(&path).is_none() => Ok(()),
            (false, Some(_)) if has_room => Ok(()),
            _ => self.change_list(&path, &old, &new),
        }
    }

    /// Holes and regions lose the squares that are cut off.
    pub(super) fn resize(
        &mut self,
        settings: &Settings,
        width: usize,
        height: usize,
    ) -> anyhow::Result<()> {
        let board = &settings.board;
        let kept = |squares: &Squares| squares & &Square::all(width, height).collect();
        let holes = self.listed_holes(settings);
        if self.map().is_some() {
            self.change_map(|map| map.resized(width, height, board.grid == GridKind::Hex))?;
        } else if width == height
            && ["width", "height"].iter().all(|key| self.get(&["board", key]).is_none())
        {
            self.set_all(&[format!("board.size={width}")])?;
        } else {
            self.set_all(&[format!("board.width={width}"), format!("board.height={height}")])?;
        }
        self.change_list(&["board", "unplayable"], &holes, &kept(&holes))?;
        for (name, squares) in &board.regions {
            if self.inherited(&["regions", name]).is_some_and(|(_, it)| it.is_array()) {
                self.change_list(&["regions", name], squares, &kept(squares))?;
            }
        }
        Ok(())
    }
}
