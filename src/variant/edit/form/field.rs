//! The kind of control that each key gets, which follows from what the schema says that it takes.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value as Schema;
use toml_edit::Value;

use super::labels::word_label;
use crate::engine::{Direction, Settings};

/// A control's kind, with its present value.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Field {
    Switch {
        on: bool,
    },
    Choice {
        value: String,
        choices: Vec<Choice>,
    },
    /// `none` is what having no number is called, if that is allowed. A step from there is to `first`.
    Number {
        value: Option<f64>,
        min: f64,
        max: f64,
        step: f64,
        none: Option<String>,
        first: f64,
    },
    Text {
        value: String,
        is_long: bool,
    },
    Formula {
        value: String,
    },
    Colour {
        value: String,
    },
    /// `ways` are all that the grid has. If `is_paired`, each comes with its opposite.
    Compass {
        chosen: Vec<&'static str>,
        ways: Vec<&'static str>,
        is_paired: bool,
    },
    /// Any of the numbers from 1 to `max`.
    Distances {
        chosen: Vec<usize>,
        max: usize,
    },
    /// They are painted on the board, with a worth if they have one.
    Squares {
        summary: String,
        has_worth: bool,
    },
    /// Lists of squares or of moves, one on each line. A line is a list in TOML if `is_split`.
    Lines {
        lines: Vec<String>,
        is_split: bool,
        example: &'static str,
    },
    /// The seats' letters in turn, and the seats.
    Order {
        turns: Vec<String>,
        choices: Vec<Choice>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Choice {
    pub(super) value: String,
    pub(super) label: String,
}

impl Field {
    /// For a key that takes a switch, a number or a word. `value` and `example` are TOML.
    pub(super) fn plain(key: &str, schema: &'static Schema, value: &str, example: &str) -> Field {
        let (forms, value) = (forms(schema), value.parse::<Value>().unwrap_or("".into()));
        let mut words = forms.iter().filter_map(|it| it["enum"].as_array()).flatten();
        if let Some(on) = value.as_bool() {
            Field::Switch { on }
        } else if let Some(form) = forms.iter().find(|form| form["type"] == "integer") {
            let bound = |name: &str, usual: f64| form[name].as_f64().unwrap_or(usual);
            Field::Number {
                value: value.as_integer().map(|it| it as f64),
                min: bound("minimum", 0.0),
                max: bound("maximum", i32::MAX.into()),
                step: 1.0,
                none: words.next().map(|_| word_label(key, "none")),
                first: example.parse().unwrap_or(1.0),
            }
        } else {
            Field::choice(key, value.as_str().unwrap_or_default(), words.filter_map(Schema::as_str))
        }
    }

    pub(super) fn choice<'a>(
        key: &str,
        value: &str,
        words: impl Iterator<Item = &'a str>,
    ) -> Field {
        let choice = |word: &str| Choice { value: word.to_owned(), label: word_label(key, word) };
        Field::Choice { value: value.to_owned(), choices: words.map(choice).collect() }
    }

    /// A number that may be negative, such as a worth or a komi.
    pub(super) fn amount(value: f64, step: f64) -> Field {
        let max = crate::variant::values::LARGEST_AMOUNT as f64;
        Field::Number { value: Some(value), min: -max, max, step, none: None, first: 0.0 }
    }

    pub(super) fn text(value: Option<&str>) -> Field {
        Field::Text { value: value.unwrap_or_default().to_owned(), is_long: false }
    }

    pub(super) fn compass(
        settings: &Settings,
        chosen: &BTreeSet<Direction>,
        is_paired: bool,
    ) -> Field {
        Field::Compass {
            chosen: chosen.iter().map(|way| way.abbreviation()).collect(),
            ways: settings.board.grid.directions().map(Direction::abbreviation).collect(),
            is_paired,
        }
    }
}

/// The seats that take turns, by their letters.
pub(super) fn playing_seats(settings: &Settings) -> Vec<Choice> {
    let playing = settings.seats.iter().filter(|seat| seat.plays);
    playing.map(|seat| Choice { value: seat.disc.into(), label: seat.name.clone() }).collect()
}

/// Each form that a value may have.
fn forms(schema: &'static Schema) -> Vec<&'static Schema> {
    schema["anyOf"].as_array().map_or(vec![schema], |all| all.iter().flat_map(forms).collect())
}
