//! The keys as a form: each row of the table, with what the schema says that it takes.

use serde::Serialize;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::{KEYS, Key};
use crate::engine::Settings;
use crate::variant::schema;

/// These are painted on the board instead.
const PAINTED: [&str; 3] = ["board.width", "board.height", "board.unplayable"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Control {
    key: &'static str,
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
    keys.map(|key| control(key, settings, own.get_ref(), text)).collect()
}

fn control(key: &Key, settings: &Settings, own: &DeTable<'_>, text: &str) -> Control {
    let (table, name) = key.name.split_once('.').unwrap_or(("", key.name));
    let rule = key.name.split('.').fold(schema(), |outer, part| &outer["properties"][part]);
    let forms = forms(rule);
    let of_type = |name: &str| forms.iter().find(|form| form["type"] == name);
    let words = forms.iter().filter_map(|form| form["enum"].as_array()).flatten();
    let given = if table.is_empty() {
        Some(own)
    } else {
        own.get(table).and_then(|it| it.get_ref().as_table())
    };
    let given = given.and_then(|table| table.get(name));
    // As it is written, a list may still name its regions.
    let written = given.and_then(|value| text.get(value.span()));
    let written = written.filter(|it| {
        it.starts_with(['[', '{']) && !it.contains('\n') && DeValue::parse(it).is_ok()
    });
    Control {
        key: key.name,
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
