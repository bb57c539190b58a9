//! Holds TOML against the format's schema: its keys, their types and their ranges.
//!
//! Serde would stop at the first mistake. This reports them all and returns the tree without them,
//! which serde then reads with no error.

mod explain;
mod syntax;

use serde_json::Value as Schema;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::report::{Diagnostic, Report};
use super::sources::{SourceText, Span};

pub(super) use syntax::parse;

/// A value of the text `'t`. Those that a [`Validator`] returns have spans among all sources.
pub(super) type TomlValue<'t> = Spanned<DeValue<'t>>;

/// A walk down one text's values and their schemas together.
pub(super) struct Validator<'a> {
    source: &'a SourceText,
    report: &'a mut Report,
    /// The keys that lead to the value at hand.
    path: Vec<String>,
    /// What the key at hand is for.
    description: &'static str,
}

impl<'a> Validator<'a> {
    pub(super) fn new(
        source: &'a SourceText,
        path: &[&str],
        report: &'a mut Report,
    ) -> Validator<'a> {
        let path = path.iter().map(|&key| key.to_owned()).collect();
        Validator { source, report, path, description: "" }
    }

    /// The entries that the schema of a table allows.
    pub(super) fn entries<'t>(
        &mut self,
        table: &DeTable<'t>,
        schema: &'static Schema,
    ) -> DeTable<'t> {
        let mut kept = DeTable::new();
        for (key, value) in table {
            let (name, span) = (key.get_ref().as_ref(), self.span(key));
            let choices = [&schema["properties"][name], &schema["additionalProperties"]];
            let Some(inner) = choices.into_iter().find(|inner| inner.is_object()) else {
                // Looking for a likely key is slow, and wasted on an error that is only counted.
                let (mistake, meant) = if self.report.is_full() {
                    (Diagnostic::error("unknown key"), None)
                } else {
                    explain::unknown_key(name, value, &self.path, schema)
                };
                self.refuse(mistake.at(span));
                meant.iter().for_each(|key| self.report.doubt(key));
                continue;
            };
            let outer = self.description;
            if schema["properties"].is_object() {
                self.description = inner["description"].as_str().unwrap_or_default();
            }
            self.path.push(name.to_owned());
            if let Some(value) = self.value(value, inner, false) {
                kept.insert(Spanned::new(span.range(), name.to_owned().into()), value);
            }
            self.path.pop();
            self.description = outer;
        }
        kept
    }

    fn value<'t>(
        &mut self,
        value: &TomlValue<'t>,
        schema: &'static Schema,
        is_entry: bool,
    ) -> Option<TomlValue<'t>> {
        let span = self.span(value);
        let form = forms(schema).find(|form| fits(value.get_ref(), form));
        let kept = match (value.get_ref(), form) {
            (_, None) => {
                let key = self.path.join(".");
                let misfit =
                    explain::misfit(&key, is_entry, value.get_ref(), schema, self.description);
                self.refuse(misfit.at(span));
                return None;
            }
            (DeValue::Table(table), Some(form)) => DeValue::Table(self.table(table, span, form)?),
            (DeValue::Array(items), Some(form)) => DeValue::Array(self.items(items, span, form)?),
            (scalar, Some(_)) => scalar.clone(),
        };
        Some(Spanned::new(span.range(), kept))
    }

    fn table<'t>(
        &mut self,
        table: &DeTable<'t>,
        span: Span,
        schema: &'static Schema,
    ) -> Option<DeTable<'t>> {
        let kept = self.entries(table, schema);
        let missing: Vec<&str> =
            words(&schema["required"]).filter(|&key| !kept.contains_key(key)).collect();
        for key in missing.iter().filter(|&&key| !table.contains_key(key)) {
            self.refuse(explain::missing_key(key, &self.path.join("."), schema).at(span));
        }
        missing.is_empty().then_some(kept)
    }

    fn items<'t>(
        &mut self,
        items: &DeArray<'t>,
        span: Span,
        schema: &'static Schema,
    ) -> Option<DeArray<'t>> {
        let bound = |name: &str| schema[name].as_u64().map(|bound| bound as usize);
        let allowed = bound("minItems").unwrap_or(0)..=bound("maxItems").unwrap_or(usize::MAX);
        if !allowed.contains(&items.len()) {
            let key = self.path.join(".");
            self.refuse(
                explain::wrong_length(&key, items.len(), allowed, self.description).at(span),
            );
            return None;
        }
        let kept: DeArray<'t> =
            items.iter().filter_map(|item| self.value(item, &schema["items"], true)).collect();
        allowed.contains(&kept.len()).then_some(kept)
    }

    fn span<T>(&self, spanned: &Spanned<T>) -> Span {
        self.source.span(spanned.span())
    }

    fn refuse(&mut self, mistake: Diagnostic) {
        self.report.add(mistake);
        match &self.path[..] {
            [list, ..] if ["seats", "marks", "define"].contains(&&**list) => {
                self.report.doubt(list)
            }
            [own, _, _, key, ..] if own == "for" => self.report.doubt(key),
            [_, key, ..] | [key] => self.report.doubt(key),
            [] => {}
        }
    }
}

/// The forms that a schema allows: its alternatives, or just itself.
fn forms(schema: &Schema) -> std::vec::IntoIter<&Schema> {
    let alternatives = schema["anyOf"].as_array();
    alternatives
        .map_or_else(|| vec![schema], |all| all.iter().flat_map(forms).collect())
        .into_iter()
}

/// The strings of a list in a schema.
fn words(list: &Schema) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Schema::as_str)
}

/// Whether a value has a form's type and lies in its range, whatever is inside it.
fn fits(value: &DeValue<'_>, form: &Schema) -> bool {
    let is_in_range = |number: f64| {
        let holds = |name: &str, test: &dyn Fn(f64) -> bool| form[name].as_f64().is_none_or(test);
        holds("minimum", &|least| number >= least)
            && holds("maximum", &|most| number <= most)
            && holds("multipleOf", &|step| number % step == 0.0)
    };
    match (value, form["type"].as_str().unwrap_or_default()) {
        (DeValue::String(text), "string") => {
            form["enum"].is_null() || words(&form["enum"]).any(|w| w.eq_ignore_ascii_case(text))
        }
        (DeValue::Integer(_), "integer" | "number") => {
            integer(value).is_some_and(|number| is_in_range(number as f64))
        }
        (DeValue::Float(number), "number") => number.as_str().parse().is_ok_and(is_in_range),
        (DeValue::Boolean(_), "boolean")
        | (DeValue::Array(_), "array")
        | (DeValue::Table(_), "object") => true,
        _ => false,
    }
}

pub(super) fn integer(value: &DeValue<'_>) -> Option<i64> {
    value.as_integer().and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
}
