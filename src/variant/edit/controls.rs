//! What the use of a control does to the text: the key's new value, and whatever must change with it.

use anyhow::{Context, anyhow};
use toml_edit::Value;

use super::document::Document;
use super::form::label;
use super::lists::{self, Squares, Stroke, path_of};
use super::{Edited, reshape};
use crate::engine::{LONGEST_SIDE, Settings};
use crate::variant::draft::Draft;

/// The keys that take directions, of which a hex grid has others.
const COMPASSES: [&str; 4] =
    ["flip.directions", "place.neighbours", "win.directions", "move.slide"];

impl Draft<'_> {
    /// `value` is TOML. Without one, the key or the entry is taken out.
    pub(super) fn with_control(self, key: &str, value: Option<&str>) -> anyhow::Result<Edited> {
        let parts =
            toml_edit::Key::parse(key).ok().with_context(|| format!("`{key}` is no key"))?;
        let path: Vec<&str> = parts.iter().map(|part| part.get()).collect();
        let value = value.map(str::parse::<Value>).transpose().ok().context("that is no value")?;
        let (mut document, old) = (Document::of(self.provenance())?, self.settings());
        match (&path[..], value.clone()) {
            (["board", "grid"], Some(shape)) => {
                return self.with_shape(shape.as_str().unwrap_or(""));
            }
            (["board", "grid"], None) => {
                document.remove(&["board", "shape"]).and(document.remove(&path))?
            }
            (["seats", letter], None) => document.remove_seat(&old?, letter)?,
            (["seats", letter, "plays"], plays) => {
                document.let_play(
                    &old?,
                    letter,
                    plays.and_then(|it| it.as_bool()) != Some(false),
                )?;
            }
            (["score", "komi", letter], komi) => document.give_komi(letter, komi)?,
            (["regions", name], None) => document.remove_region(&old?, name)?,
            (["regions", name, "score", "values"], worth) => {
                let worth = worth.and_then(|it| it.as_integer()).unwrap_or(1);
                document.give_region_worth(&old?, name, worth)?;
            }
            (["regions" | "marks", name, table, rule], on) => {
                let on = on.and_then(|it| it.as_bool()) == Some(true);
                document.name_region(&old?, &format!("{table}.{rule}"), name, on)?;
            }
            ([table @ ("rules" | "marks" | "define"), name], None) => {
                document.drop_card(&old?, table, name)?
            }
            (["rules", number, "then"], Some(effect)) => {
                document.change_effect(number, effect.as_str().unwrap_or(""))?
            }
            (_, Some(value)) => document.set(&path, spaced(value))?,
            (_, None) => document.unset(&path)?,
        }
        match self.settings() {
            // A control may be what mends a broken text.
            Err(_) => Ok(Edited { text: document.to_string(), note: None }),
            Ok(_) if key.ends_with("hold_count") => self.sound(document.to_string(), None),
            Ok(_) => {
                let Edited { text, note } = self.with_fitting_hold_counts(document.clone())?;
                let refusal = |error| self.with_companion(document, key, value).ok_or(error);
                self.sound(text, note).or_else(refusal)
            }
        }
    }

    /// Refuses a text that has an error, with the reason.
    pub(super) fn sound(self, text: String, note: Option<String>) -> anyhow::Result<Edited> {
        let error = Draft { text: &text, ..self }.load(&[]).err();
        let Some(problem) = error.and_then(|error| error.problems().next()) else {
            return Ok(Edited { text, note });
        };
        let help = problem.help.map(|help| format!("\n{help}")).unwrap_or_default();
        Err(anyhow!("That cannot be: {}{help}", problem.message))
    }

    /// Some values need another key to go with them.
    fn with_companion(
        self,
        mut document: Document,
        key: &str,
        value: Option<Value>,
    ) -> Option<Edited> {
        let (prefix, name) = key.split_once("flip.").unwrap_or(("", key));
        let (other, value) = match name {
            "min_run" => ("flip.max_run", value?),
            "max_run" => ("flip.min_run", value?),
            "effect" | "by" => ("win.captures", 10.into()),
            _ if value?.as_str() == Some("become.empty") => ("turn.limit", 200.into()),
            _ => return None,
        };
        let note = format!("To go with that, “{}” is now {value}.", label(other));
        document.put(&path_of(&format!("{prefix}{other}")), value).ok()?;
        self.sound(document.to_string(), Some(note)).ok()
    }

    /// `square`, `hex` for a rhombus of hexagons, or `hexagon`.
    fn with_shape(self, shape: &str) -> anyhow::Result<Edited> {
        let (old, mut text) = (self.settings()?, self.text.to_owned());
        let (was_hexagon, is_hexagon) = (reshape::is_hexagon(&old), shape == "hexagon");
        let side = (old.board.width.max(old.board.height).min(LONGEST_SIDE - 1)) | 1;
        if is_hexagon && !was_hexagon {
            text = self.resized((side, side))?.text;
        }
        let draft = Draft { text: &text, ..self };
        let (mut document, old) = (Document::of(draft.provenance())?, draft.settings()?);
        let corners: Squares =
            old.board.squares().filter(|&at| reshape::is_cut_off(at, side)).collect();
        document
            .write(&["board", "grid"], if shape == "square" { "\"square\"" } else { "\"hex\"" })?;
        if is_hexagon && !was_hexagon {
            document.change_discs(&old, |_, discs| discs.retain(|at, _| !corners.contains(at)))?;
            document.write(&["board", "shape"], "\"hexagon\"")?;
        } else if was_hexagon && !is_hexagon {
            document.paint_holes(&old, &Stroke(corners), false)?;
        }
        let is_reset = shape != "square" && document.reset_directions(&old)?;
        let note =
            is_reset.then(|| "Hexagons have other directions, so all six now count.".to_owned());
        let fitted = draft.with_fitting_hold_counts(document)?;
        self.sound(fitted.text, note.or(fitted.note))
    }
}

/// A page sends lists without a space after each comma.
fn spaced(mut value: Value) -> Value {
    if let Some(list) = value.as_array_mut() {
        list.iter_mut().for_each(|item| *item = spaced(item.clone()));
        list.fmt();
    }
    value
}

impl Document {
    /// Makes every key of directions that a hex grid would refuse `all`. Says whether there was one.
    fn reset_directions(&mut self, settings: &Settings) -> anyhow::Result<bool> {
        let mut keys = lists::with_own_keys(settings, &COMPASSES);
        keys.retain(|key| {
            let Some((_, ways)) = self.inherited(&path_of(key)) else { return false };
            let mut words = lists::words(ways).into_iter().chain(ways.as_str());
            words
                .any(|word| ["nw", "se", "orthogonal", "diagonal"].contains(&&*word.to_lowercase()))
        });
        keys.iter().try_for_each(|key| self.write(&path_of(key), "\"all\""))?;
        Ok(!keys.is_empty())
    }
}
