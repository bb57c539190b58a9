//! Painting holes and regions: in the map if there is one, else in lists.

use toml_edit::Item;

use super::document::Document;
use super::lists::{self, Squares, Stroke, UNPLAYABLE};
use crate::engine::{Piece, Settings, Square};
use crate::variant::write::{fold_squares, list, square_list, string_text};

impl Document {
    pub(super) fn paint_holes(
        &mut self,
        settings: &Settings,
        stroke: &Stroke,
        on: bool,
    ) -> anyhow::Result<()> {
        let (board, old) = (&settings.board, self.listed_holes(settings));
        let stroke = stroke.on_board(settings);
        let stroke = if on { &stroke - &board.unplayable } else { &stroke & &board.unplayable };
        let mut listed = &old - &stroke;
        if on {
            self.change_discs(settings, |_, discs| discs.retain(|at, _| !stroke.contains(at)))?;
            // A region's letter stays in the map, to be there when the hole is rubbed out.
            let drawn = self.map().map(|map| map.characters()).unwrap_or_default();
            listed.extend(stroke.iter().filter(|at| !matches!(drawn.get(at), Some('.' | '-'))));
        } else if self.has_hexagon_shape() && !stroke.is_disjoint(&board.blank) {
            // What a shape has cut off can only come back without the shape.
            self.write(&["board", "shape"], "\"rectangle\"")?;
            listed.extend(&board.blank - &stroke);
        }
        let draw = |square: Square, old: char| match old {
            '.' | '-' if on && stroke.contains(&square) => Piece::UNPLAYABLE,
            Piece::UNPLAYABLE | '_' if !on && stroke.contains(&square) => '.',
            _ => old,
        };
        self.change_map(|map| map.redrawn(draw))?;
        match self.beside_map("unplayable").cloned() {
            _ if listed == old => Ok(()),
            // The list can go on naming its regions, unless one of their holes is rubbed out.
            Some(written) if (&old - &listed).is_subset(&lists::spelled_out(&written)) => {
                let spelled_out = &(&lists::spelled_out(&written) - &stroke) | &(&listed - &old);
                self.write_list(&UNPLAYABLE, &written, &spelled_out)
            }
            _ => self.write(&UNPLAYABLE, &square_list(&listed)),
        }
    }

    fn has_hexagon_shape(&self) -> bool {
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

    /// Writes a list of these squares, and of the regions that the `old` list names.
    pub(super) fn write_list(
        &mut self,
        path: &[&str],
        old: &Item,
        squares: &Squares,
    ) -> anyhow::Result<()> {
        let names = lists::region_names(old).into_iter().map(str::to_owned);
        self.write(path, &list(names.chain(fold_squares(squares)).map(|it| string_text(&it))))
    }

    /// A region outlasts its last square, since rules may name it.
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
        if let Some((word, worth)) = self.values().into_iter().find(|(word, _)| word == name) {
            self.give_worth(settings, vec![word], &new, worth)?;
        }
        let is_written = new == old || letter.is_some() && has_room;
        if is_written { Ok(()) } else { self.write(&path, &square_list(&new)) }
    }
}
