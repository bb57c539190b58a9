//! Painting the starts' discs, which are those of the map and each start's own together.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};

use super::document::Document;
use super::lists::Stroke;
use crate::engine::{Piece, Seat, Settings, Square, Start};
use crate::variant::write::disc_entries;

pub(super) type Discs = BTreeMap<Square, Piece>;

impl Document {
    pub(super) fn paint_discs(
        &mut self,
        settings: &Settings,
        id: &str,
        stroke: &Stroke,
        letter: char,
    ) -> anyhow::Result<()> {
        ensure!(settings.starts.iter().any(|start| start.id == id), "there is no start `{id}`");
        let discs = (0..settings.seats.len()).map(|index| Piece::Disc(Seat::new(index)));
        let mut pieces = discs.chain([Piece::Neutral, Piece::Empty]);
        let piece = pieces.find(|&piece| settings.letter(piece) == letter);
        let piece = piece.with_context(|| format!("no seat has the letter `{letter}`"))?;
        let squares = &stroke.on_board(settings) - &settings.board.unplayable;
        self.change_discs(settings, |start, discs| {
            discs.extend(squares.iter().filter(|_| start.id == id).map(|&square| (square, piece)));
            discs.retain(|_, piece| piece.is_disc());
        })
    }

    /// Rewrites the map and the starts as far as `change` alters their discs.
    pub(super) fn change_discs(
        &mut self,
        settings: &Settings,
        change: impl Fn(&Start, &mut Discs),
    ) -> anyhow::Result<()> {
        let changed = |start: &Start| {
            let mut discs = start.discs.clone();
            change(start, &mut discs);
            discs
        };
        let wanted: Vec<Discs> = settings.starts.iter().map(changed).collect();
        let drawn = self.map().map(|map| map.characters()).unwrap_or_default();
        let old_shared = self.map_discs(settings);
        // A lone start that is all in the map stays there. Otherwise the map keeps what all still have.
        let is_all_drawn =
            !old_shared.is_empty() && wanted.len() == 1 && settings.starts[0].discs == old_shared;
        let mut shared = if is_all_drawn { wanted[0].clone() } else { old_shared.clone() };
        shared.retain(|square, disc| {
            let has_room = old_shared.contains_key(square) || drawn.get(square) == Some(&'.');
            has_room && wanted.iter().all(|discs| discs.get(square) == Some(disc))
        });
        let draw = |square: Square, old: char| match (old_shared.get(&square), shared.get(&square))
        {
            (before, after) if before == after => old,
            (_, after) => after.map_or('.', |&disc| settings.letter(disc)),
        };
        self.change_map(|map| map.redrawn(draw))?;
        for (start, discs) in settings.starts.iter().zip(&wanted) {
            let own = without(discs, &shared);
            if own != without(&start.discs, &old_shared)
                || shared.is_empty() != old_shared.is_empty()
            {
                self.lay(settings, &start.id, &own, shared.is_empty())?;
            }
        }
        Ok(())
    }

    /// A letter in the map is a disc, unless it is a region's.
    pub(super) fn map_discs(&self, settings: &Settings) -> Discs {
        let drawn = self.map().map(|map| map.characters()).unwrap_or_default();
        let regions = settings.board.regions.keys();
        let regions: String =
            regions.filter_map(|it| self.inherited(&["regions", it])?.1.as_str()).collect();
        let mut discs = settings.starts[0].discs.clone();
        discs.retain(|at, _| {
            drawn.get(at).is_some_and(|&it| it.is_alphabetic() && !regions.contains(it))
        });
        discs
    }

    /// Writes the discs that a start has besides those of the map.
    pub(super) fn lay(
        &mut self,
        settings: &Settings,
        id: &str,
        own: &Discs,
        has_usual_pattern: bool,
    ) -> anyhow::Result<()> {
        let index = self.entry("starts", "id", id)?;
        let entries = disc_entries(settings, own, has_usual_pattern);
        for key in ["pattern", "shift", "discs"] {
            match entries.iter().find(|(name, _)| name == key) {
                Some((_, value)) => self.write(&["starts", &index, key], value)?,
                None => self.remove(&["starts", &index, key])?,
            }
        }
        Ok(())
    }
}

fn without(discs: &Discs, others: &Discs) -> Discs {
    discs.iter().filter(|(at, _)| !others.contains_key(at)).map(|(&at, &disc)| (at, disc)).collect()
}
