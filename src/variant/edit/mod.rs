//! Changes to a variant's text that keep its comments, its order and its spacing.

mod discs;
mod document;
mod map;
mod settings;
mod squares;

use anyhow::{anyhow, ensure};
use serde::Deserialize;

use super::Draft;
use crate::engine::{LONGEST_SIDE, Settings};
use document::Document;
use squares::Stroke;

/// One use of a control, or one stroke of paint.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Edit {
    /// Does to the text what `--set` does to the rules.
    Set {
        settings: Vec<String>,
    },
    Unset {
        key: String,
    },
    Size {
        width: usize,
        height: usize,
    },
    Holes {
        squares: Stroke,
        on: bool,
    },
    Discs {
        start: String,
        squares: Stroke,
        piece: char,
    },
    Region {
        name: String,
        squares: Stroke,
        on: bool,
    },
}

impl Draft<'_> {
    /// The text after an edit. Like a typed one, it may have mistakes.
    pub(crate) fn edited(self, edit: &Edit) -> anyhow::Result<String> {
        let mut document = Document::of(self)?;
        match edit {
            Edit::Set { settings } => document.set_all(settings)?,
            Edit::Unset { key } => document.remove(&key.split('.').collect::<Vec<&str>>())?,
            &Edit::Size { width, height } => return self.resized(document, width, height),
            Edit::Holes { squares, on } => document.paint_holes(&self.settings()?, squares, *on)?,
            Edit::Discs { start, squares, piece } => {
                document.paint_discs(&self.settings()?, start, squares, *piece)?;
            }
            Edit::Region { name, squares, on } => {
                document.paint_region(&self.settings()?, name, squares, *on)?;
            }
        }
        Ok(document.to_string())
    }

    fn settings(self) -> anyhow::Result<Settings> {
        let rules = self.load(&[]).map_err(|_| anyhow!("mend the errors in the text first"))?;
        Ok(rules.settings().clone())
    }

    /// The starts stay as they are written, unless they no longer fit.
    fn resized(
        self,
        mut document: Document,
        width: usize,
        height: usize,
    ) -> anyhow::Result<String> {
        let is_side = |side: usize| (1..=LONGEST_SIDE).contains(&side);
        ensure!(
            is_side(width) && is_side(height),
            "a board has 1 to {LONGEST_SIDE} columns and rows"
        );
        let mut settings = self.settings()?;
        let (width, height) = match document.is_hexagon() {
            true => hexagon_size(settings.board.width, width, height),
            false => (width, height),
        };
        document.resize(&settings, width, height)?;
        let loads = |text: &String| Draft { text, ..self }.load(&[]).is_ok();
        let plain = document.to_string();
        if loads(&plain) {
            return Ok(plain);
        }
        document.refit_starts(&mut settings, width, height)?;
        Ok(Some(document.to_string()).filter(loads).unwrap_or(plain))
    }
}

/// A hexagon's sides are equal and odd, so both follow the one that was changed, to the next that is.
fn hexagon_size(old: usize, width: usize, height: usize) -> (usize, usize) {
    let side = if width == old { height } else { width };
    let side = if side < old || side == LONGEST_SIDE { side - 1 } else { side } | 1;
    (side, side)
}
