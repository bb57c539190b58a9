//! The words for a key or a value that the schema does not allow.

use std::ops::RangeInclusive;

use serde_json::Value as Schema;
use toml::Spanned;
use toml::de::DeValue;

use super::{forms, integer, words};
use crate::support::text::{grouped, listed, shortened};
use crate::variant::report::Diagnostic;
use crate::variant::schema;
use crate::variant::suggest::{choice_hint, closest, recipe_for, ticked};

/// The mistake, and the keys that were probably meant.
pub(super) fn unknown_key(
    key: &str,
    value: &Spanned<DeValue<'_>>,
    path: &[String],
    table: &Schema,
) -> (Diagnostic, Option<String>) {
    let is_own = path.first().is_some_and(|top| top == "for");
    let place = match path.first() {
        Some(_) if is_own => format!("in [{}]", shortened(&path.join(".")).0),
        Some(top) => format!("in {}", header(top)),
        None => "at the top level".into(),
    };
    let mistake = Diagnostic::error(format!("unknown key {} {place}", ticked(key)));
    let elsewhere: Vec<&str> = tables().flat_map(|(_, table)| keys(table)).collect();
    let (help, meant) = if let Some(recipe) = recipe_for(key).filter(|_| home_of(key).is_none()) {
        (
            format!(
                "no key does that, but a rule of your own can: see \"{recipe}\" in the manual's formulas.md"
            ),
            None,
        )
    } else if is_own && path.len() == 2 {
        (among_own_tables(key, table), Some(key))
    } else if !path.is_empty() && keys(schema()).contains(&key) {
        (under_wrong_header(key, value.get_ref()), Some(key))
    } else if let Some(home) = home_of(key) {
        (format!("`{key}` belongs under a {home} header"), Some(key))
    } else if let Some(near) = closest(key, &keys(table)) {
        (choice_hint(key, &[near]), Some(near))
    } else if let Some(near) = closest(key, &elsewhere) {
        (format!("did you mean `{near}`, under {}?", home_of(near).unwrap_or_default()), Some(near))
    } else {
        (choice_hint(key, &keys(table)), None)
    };
    (mistake.help(help), meant.map(str::to_owned))
}

/// The help for a key that stands right under `[for.LETTER]`.
fn among_own_tables(key: &str, own: &Schema) -> String {
    let names = keys(own);
    if let Some(home) = names.iter().find(|&&name| keys(&own["properties"][name]).contains(&key)) {
        return format!("write it as `{home}.{key}`");
    }
    match closest(key, &names) {
        Some(near) => choice_hint(key, &[near]),
        None => format!("a seat has only its own {}", listed(names.into_iter().map(ticked), "and")),
    }
}

fn under_wrong_header(key: &str, value: &DeValue<'_>) -> String {
    let cause = "every line after a header belongs to that header";
    match value.as_table().and_then(|table| table.keys().next()) {
        Some(inner) => format!(
            "{cause}: move `{key}.{inner}` above the first one, or write `{inner}` under {}",
            header(key)
        ),
        None => format!("{cause}: move `{key}` above the first one"),
    }
}

/// Each table of the format, by its key.
fn tables() -> impl Iterator<Item = (&'static str, &'static Schema)> {
    keys(schema()).into_iter().map(|key| {
        let inner = &schema()["properties"][key];
        (key, inner.get("items").unwrap_or(inner))
    })
}

fn keys(table: &Schema) -> Vec<&str> {
    table["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str()).collect()
}

/// The header of the table that has this key.
fn home_of(key: &str) -> Option<String> {
    tables().find(|(_, table)| keys(table).contains(&key)).map(|(name, _)| header(name))
}

fn header(table: &str) -> String {
    let is_list = schema()["properties"][table]["type"] == "array";
    if is_list { format!("[[{table}]]") } else { format!("[{table}]") }
}

pub(super) fn missing_key(key: &str, table: &str, schema: &Schema) -> Diagnostic {
    let description = schema["properties"][key]["description"].as_str().unwrap_or_default();
    Diagnostic::error(format!("this {} has no `{key}`", header(table)))
        .help(format!("add `{key}`. {description}"))
}

pub(super) fn wrong_length(
    key: &str,
    length: usize,
    allowed: RangeInclusive<usize>,
    description: &str,
) -> Diagnostic {
    let wanted = match allowed.into_inner() {
        (least, most) if least == most => least.to_string(),
        (0, most) => format!("at most {}", grouped(most as u64)),
        (least, most) => format!("{least} to {most}"),
    };
    let found = grouped(length as u64);
    Diagnostic::error(format!("`{key}` takes {wanted} entries, not {found}")).help(description)
}

/// A value, or an entry of a list, that is of the wrong type, out of range or not among the choices.
pub(super) fn misfit(
    key: &str,
    is_entry: bool,
    value: &DeValue<'_>,
    schema: &Schema,
    description: &str,
) -> Diagnostic {
    let expected = listed(forms(schema).flat_map(|form| expectations(form, value)), "or");
    let part = if is_entry { "an entry of " } else { "" };
    let message = format!("{part}{} takes {expected}, not {}", ticked(key), found(value));
    Diagnostic::error(message).help(fix(key, value, schema).unwrap_or(description.to_owned()))
}

fn expectations(form: &Schema, value: &DeValue<'_>) -> Vec<String> {
    if form["enum"].is_array() {
        return words(&form["enum"]).map(|word| format!("\"{word}\"")).collect();
    }
    let (least, most) = (&form["minimum"], &form["maximum"]);
    // A bound that only keeps out absurd numbers is worth naming only to those.
    let is_huge = value.is_integer() && integer(value).is_none_or(|number| number > 1);
    vec![match form["type"].as_str().unwrap_or_default() {
        "integer" if least == most => least.to_string(),
        "integer" if *most == u32::MAX && !is_huge => format!("a whole number from {least} up"),
        "integer" => format!("a whole number from {least} to {most}"),
        "number" => format!("a whole or half number from {least} to {most}"),
        "boolean" => "true or false".into(),
        "array" => "a list".into(),
        "object" => "a table".into(),
        _ => "text in quotes".into(),
    }]
}

fn found(value: &DeValue<'_>) -> String {
    match value {
        DeValue::String(text) => format!("the text {}", ticked(text)),
        DeValue::Integer(number) => ticked(&number.to_string()),
        DeValue::Float(number) => ticked(number.as_str()),
        DeValue::Boolean(truth) => format!("`{truth}`"),
        DeValue::Datetime(_) => "a date".into(),
        DeValue::Array(_) => "a list".into(),
        DeValue::Table(_) => "a table".into(),
    }
}

/// The fix for the slips that have an obvious one.
fn fix(key: &str, value: &DeValue<'_>, schema: &Schema) -> Option<String> {
    let takes = |kind: &str| forms(schema).any(|form| form["type"] == kind);
    match value {
        DeValue::Table(_) if schema["items"]["type"] == "object" => {
            Some(format!("begin each one with [[{key}]], in double brackets"))
        }
        DeValue::Array(_)
            if takes("object") && !key.contains('.') && header(key) == format!("[{key}]") =>
        {
            Some(format!("write the header as [{key}], in single brackets"))
        }
        DeValue::String(text) => {
            let choices: Vec<&str> = forms(schema).flat_map(|form| words(&form["enum"])).collect();
            let is_bare = takes("boolean") && text.parse::<bool>().is_ok()
                || (takes("integer") || takes("number")) && text.parse::<f64>().is_ok();
            let near = closest(text, &choices).map(|near| format!("did you mean \"{near}\"?"));
            near.or(is_bare.then(|| "leave out the quotes".into()))
        }
        _ => None,
    }
}
