//! The keys as a form: each row of the table, with what the schema says that it takes.

use serde::Serialize;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{KEYS, Key};
use crate::engine::{Seat, SeatRules, Settings};
use crate::variant::schema;

/// These are painted on the board instead.
const PAINTED: [&str; 3] = ["board.width", "board.height", "board.unplayable"];

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Control {
    key: String,
    topic: &'static str,
    label: String,
    help: &'static str,
    kind: &'static str,
    value: String,
    choices: Vec<&'static str>,
    min: Option<i64>,
    max: Option<i64>,
    example: String,
    is_set: bool,
}

/// The controls for the settings that `text` gives.
pub(crate) fn controls(settings: &Settings, text: &str) -> Vec<Control> {
    let (own, _) = DeTable::parse_recoverable(text);
    let keys = KEYS.iter().filter(|key| !PAINTED.contains(&key.name));
    let all = keys.map(|key| control(key, settings, own.get_ref(), text));
    let parts = |it: Control| match it.key.as_str() {
        "score.komi" => komis(&it, settings, own.get_ref()),
        _ => vec![it],
    };
    all.flat_map(parts).collect()
}

/// Komi is what authors tune most, so each seat has a field of its own.
fn komis(whole: &Control, settings: &Settings, own: &DeTable<'_>) -> Vec<Control> {
    let of_seat = |seat: Seat| {
        let SeatRules { disc, name, .. } = &settings.seats[seat.index()];
        let key = format!("{}.{disc}", whole.key);
        Control {
            label: format!("{}, {name}", whole.label),
            kind: "number",
            value: settings.score.komi.get(&seat).copied().unwrap_or_default().to_string(),
            example: "2.5".to_owned(),
            is_set: given(own, &key).is_some(),
            key,
            ..whole.clone()
        }
    };
    settings.playing_seats().map(of_seat).collect()
}

fn given<'a, 'b>(own: &'a DeTable<'b>, key: &str) -> Option<&'a Spanned<DeValue<'b>>> {
    match key.split_once('.') {
        Some((table, rest)) => given(own.get(table)?.get_ref().as_table()?, rest),
        None => own.get(key),
    }
}

fn control(key: &Key, settings: &Settings, own: &DeTable<'_>, text: &str) -> Control {
    let name = key.name.split_once('.').map_or(key.name, |(_, name)| name);
    let rule = key.name.split('.').fold(schema(), |outer, part| &outer["properties"][part]);
    let forms = forms(rule);
    let of_type = |name: &str| forms.iter().find(|form| form["type"] == name);
    let words = forms.iter().filter_map(|form| form["enum"].as_array()).flatten();
    let given = given(own, key.name);
    // As it is written, a list may still name its regions.
    let written = given.and_then(|value| text.get(value.span()));
    let written = written.filter(|it| {
        it.starts_with(['[', '{']) && !it.contains('\n') && DeValue::parse(it).is_ok()
    });
    Control {
        key: key.name.to_owned(),
        topic: key.topic,
        label: name[..1].to_uppercase() + &name[1..].replace('_', " "),
        help: rule["description"].as_str().unwrap_or_default(),
        kind: match () {
            () if of_type("array").or(of_type("object")).is_some() => "text",
            () if of_type("boolean").is_some() => "switch",
            () if of_type("integer").is_some() => "number",
            () => "choice",
        },
        value: written.map_or_else(|| typed(&(key.value)(settings)), str::to_owned),
        choices: words.filter_map(Value::as_str).collect(),
        min: of_type("integer").and_then(|form| form["minimum"].as_i64()),
        max: of_type("integer").and_then(|form| form["maximum"].as_i64()),
        example: typed(key.example),
        is_set: given.is_some(),
    }
}

/// Each form that a value may have.
fn forms(rule: &'static Value) -> Vec<&'static Value> {
    rule["anyOf"].as_array().map_or(vec![rule], |all| all.iter().flat_map(forms).collect())
}

/// A value as one types it after `--set`: on one line, and a word without its quotes.
fn typed(toml: &str) -> String {
    toml.trim_matches('"').replace("[\n  ", "[").replace(",\n]", "]").replace("\n ", "")
}
