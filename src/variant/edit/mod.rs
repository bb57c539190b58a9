//! Changes to a variant's text that keep its comments, its order and its spacing.

mod controls;
mod discs;
mod document;
mod entries;
mod form;
mod lists;
mod map;
mod merge;
mod names;
mod recipes;
mod reshape;
mod resize;
mod ruled;
mod settings;
mod squares;

use anyhow::{anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::engine::{LONGEST_SIDE, Seat, Settings};
use document::Document;
use lists::{Stroke, path_of};
use reshape::NewBoard;

pub(crate) use form::Scope;
pub(crate) use merge::Merge;
pub(crate) use names::with_region_names;
pub(crate) use recipes::recipes;

/// One use of a control, or one stroke of paint.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Edit {
    /// Does to the text what `--set` does to the rules, as in `flip.chain=true`.
    Set {
        settings: Vec<String>,
    },
    /// Gives the key of a control a value in TOML, or else takes that key or entry out. Whatever
    /// must change with it does, and what would still be an error is refused.
    Control {
        key: String,
        value: Option<String>,
    },
    AddSeat,
    /// A copy of the start that has this index, or else the usual start.
    AddStart {
        copy: Option<usize>,
    },
    /// Adds the rules of the recipe with this title.
    AddRecipe {
        title: String,
    },
    /// Gives an entry of a list such as `starts` another index.
    Reorder {
        list: String,
        from: usize,
        to: usize,
    },
    /// Paints the squares of a key such as `flip.locked`, or rubs them out if `first` is one of them.
    /// For `score.values` they get the `worth`.
    Squares {
        key: String,
        squares: Stroke,
        first: String,
        worth: Option<i64>,
    },
    /// A smaller board loses squares. So a run of resizes gives the text that it began with as
    /// `origin`, which is resized in place of the present one, and stepping back loses nothing.
    Size {
        width: usize,
        height: usize,
        origin: Option<String>,
    },
    /// Paints holes, or rubs them out.
    Holes {
        squares: Stroke,
        on: bool,
    },
    /// `piece` is a seat's letter, `N`, or `.` to rub out.
    Discs {
        start: String,
        squares: Stroke,
        piece: char,
    },
    /// A region is made by its first square.
    Region {
        name: String,
        squares: Stroke,
        on: bool,
    },
}

/// The text after an edit. Like a typed one, it may have mistakes.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Edited {
    text: String,
    /// What else had to change.
    note: Option<String>,
}

impl Draft<'_> {
    pub(crate) fn edited(self, edit: &Edit) -> anyhow::Result<Edited> {
        let mut document = Document::of(self.provenance())?;
        match edit {
            Edit::Set { settings } => document.set_all(settings)?,
            Edit::Control { key, value } => return self.with_control(key, value.as_deref()),
            Edit::AddSeat => {
                let name = document.add_seat(&self.settings()?)?;
                let note = format!("{name} has no discs yet: its brush puts them on the start.");
                return self.sound(document.to_string(), Some(note));
            }
            Edit::AddRecipe { title } => {
                let note = document.add_recipe(&self.settings()?, title)?;
                return self.sound(document.to_string(), note);
            }
            Edit::AddStart { copy } => return self.with_start(document, *copy),
            Edit::Reorder { list, from, to } => document.move_entry(list, *from, *to)?,
            Edit::Squares { key, squares, first, worth } => {
                let (settings, first) = (self.settings()?, first.parse()?);
                match worth {
                    Some(worth) => document.paint_worth(&settings, squares, first, *worth)?,
                    None => document.paint_list(&settings, key, squares, first)?,
                }
                let Edited { text, note } = self.with_fitting_hold_counts(document)?;
                return self.sound(text, note);
            }
            Edit::Size { width, height, origin } => {
                let origin = Draft { text: origin.as_deref().unwrap_or(self.text), ..self };
                return origin.resized(self.nearest_size(*width, *height)?);
            }
            Edit::Discs { start, squares, piece } => {
                document.paint_discs(&self.settings()?, start, squares, *piece)?;
            }
            Edit::Holes { squares, on } => {
                document.paint_holes(&self.settings()?, squares, *on)?;
                return self.with_fitting_hold_counts(document);
            }
            Edit::Region { name, squares, on } => {
                document.paint_region(&self.settings()?, name, squares, *on)?;
                return self.with_fitting_hold_counts(document);
            }
        }
        Ok(Edited { text: document.to_string(), note: None })
    }

    fn settings(self) -> anyhow::Result<Settings> {
        let rules = self.load(&[]).map_err(|_| anyhow!("mend the errors in the text first"))?;
        Ok(rules.settings().clone())
    }

    /// Where the usual four discs do not fit, a new start is empty.
    fn with_start(self, mut document: Document, copy: Option<usize>) -> anyhow::Result<Edited> {
        let settings = self.settings()?;
        document.add_start(&settings, copy)?;
        self.sound(document.to_string(), None).or_else(|_| {
            document.write(&["starts", &settings.starts.len().to_string(), "pattern"], "\"\"")?;
            self.sound(document.to_string(), None)
        })
    }

    /// A hexagon's sides are equal and odd, so both follow the one that was changed, to the next
    /// length that is.
    fn nearest_size(self, width: usize, height: usize) -> anyhow::Result<(usize, usize)> {
        let is_side = |side: usize| (1..=LONGEST_SIDE).contains(&side);
        ensure!(
            is_side(width) && is_side(height),
            "a board has 1 to {LONGEST_SIDE} columns and rows"
        );
        let settings = self.settings()?;
        if !reshape::is_hexagon(&settings) {
            return Ok((width, height));
        }
        let old = settings.board.width;
        let side = if width == old { height } else { width };
        let side = if side < old || side == LONGEST_SIDE { side - 1 } else { side } | 1;
        Ok((side, side))
    }

    /// Refused if the text would have an error.
    fn resized(self, (width, height): (usize, usize)) -> anyhow::Result<Edited> {
        let (mut document, old) = (Document::of(self.provenance())?, self.settings()?);
        if (width, height) == (old.board.width, old.board.height) {
            return Ok(Edited { text: self.text.to_owned(), note: None });
        }
        let is_odd_square = width == height && !width.is_multiple_of(2);
        ensure!(is_odd_square || !reshape::is_hexagon(&old), "a hexagon's sides are equal and odd");
        let (board, map_discs) = (NewBoard::of(&old, width, height), document.map_discs(&old));
        document.resize(&old, &board)?;
        document.move_starts(&old, &map_discs, &board, |it| self.without_hold_counts(it, &old))?;
        let edited = self.with_fitting_hold_counts(document)?;
        let error = Draft { text: &edited.text, ..self }.load(&[]).err();
        match error.and_then(|error| error.problems().next()) {
            Some(problem) => {
                Err(anyhow!("the board cannot be {width}x{height}: {}", problem.message))
            }
            None => Ok(edited),
        }
    }

    /// What a changed text would give if no `hold_count` stood in the way.
    fn without_hold_counts(self, changed: &Document, old: &Settings) -> Option<Settings> {
        let sets: Vec<String> = hold_counts(changed, old).map(|it| it.key + "=none").collect();
        let rules = Draft { text: &changed.to_string(), ..self }.load(&sets).ok()?;
        Some(rules.settings().clone())
    }

    /// A `hold_count` above the number of squares to hold is an error, which would end the painting.
    fn with_fitting_hold_counts(self, mut document: Document) -> anyhow::Result<Edited> {
        let (old, mut note) = (self.settings()?, None);
        let counts: Vec<HoldCount> = hold_counts(&document, &old).collect();
        let new = counts.first().and_then(|_| self.without_hold_counts(&document, &old));
        for (HoldCount { key, seat, count }, new) in counts.into_iter().zip(new.iter().cycle()) {
            let seats = new.playing_seats().filter(|&it| seat.is_none_or(|seat| seat == it));
            let fewest = seats.map(|it| new.of(it).win.hold.len()).filter(|&it| it > 0).min();
            if fewest.unwrap_or(0) < count {
                let value = fewest.map_or("\"none\"".to_owned(), |fewest| fewest.to_string());
                document.write(&path_of(&key), &value)?;
                note = Some(format!("With fewer squares to hold, `{key}` is now {value}."));
            }
        }
        Ok(Edited { text: document.to_string(), note })
    }
}

/// A `hold_count` that a text gives or inherits, for one seat or for all.
struct HoldCount {
    key: String,
    seat: Option<Seat>,
    count: usize,
}

fn hold_counts(document: &Document, settings: &Settings) -> impl Iterator<Item = HoldCount> {
    [None].into_iter().chain(settings.playing_seats().map(Some)).filter_map(|seat| {
        let own = seat.map(|seat| format!("for.{}.", settings.seats[seat.index()].disc));
        let key = own.unwrap_or_default() + "win.hold_count";
        let count = document.inherited(&path_of(&key))?.1.as_integer()?.try_into().ok()?;
        Some(HoldCount { key, seat, count })
    })
}
