//! A page's request, the rules that it names, and the lines of its answer.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::Rules;
use crate::variant::{self, Draft, Reusable};

#[derive(Default)]
pub(super) struct Request {
    fields: Value,
    /// The file that a variant's text stands for.
    pub(super) path: Option<PathBuf>,
}

/// An answer is any number of parts, and then `ok` or `error`.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(super) enum Line<T> {
    Part(T),
    Ok(T),
    Error(String),
}

impl<T: Serialize> From<Line<T>> for Value {
    fn from(line: Line<T>) -> Value {
        serde_json::to_value(line).expect("an answer's maps have strings for keys")
    }
}

/// A variant. A text stands for the studio's file, and may extend those beside it.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(super) enum Source {
    Text(String),
    Shipped(String),
}

impl Source {
    /// `path` is the studio's file, and `sets` are settings as `--set` takes them.
    pub(super) fn load(&self, path: Option<&Path>, sets: &[String]) -> anyhow::Result<Rules> {
        Ok(match self {
            Source::Text(text) => Draft { path, text: within_limit(text)? }.load(sets)?,
            Source::Shipped(id) => variant::load(shipped(id)?, sets)?,
        })
    }
}

impl Request {
    /// Reads a request, and gives what `answer` makes of it as `ok` or `error`.
    pub(super) fn answer(
        bytes: &[u8],
        path: Option<PathBuf>,
        answer: impl FnOnce(&Request) -> anyhow::Result<Value>,
    ) -> Value {
        let fields = serde_json::from_slice(bytes).context("the request is not JSON");
        let answer = fields.and_then(|fields| answer(&Request { fields, path }));
        answer.map_or_else(|error| Line::Error(format!("{error:#}")), Line::Ok).into()
    }

    /// All of the fields.
    pub(super) fn read<'a, T: Deserialize<'a>>(&'a self) -> anyhow::Result<T> {
        T::deserialize(&self.fields).context("the request is wrong")
    }

    /// A field that is left out is `null`.
    pub(super) fn get<'a, T: Deserialize<'a>>(&'a self, name: &str) -> anyhow::Result<T> {
        T::deserialize(&self.fields[name])
            .with_context(|| format!("the request's `{name}` is wrong"))
    }

    /// The rules of a source that this request holds.
    pub(super) fn rules_of(&self, source: &Source) -> anyhow::Result<Rules> {
        source.load(self.path.as_deref(), &[])
    }

    /// A text that this request holds, as it stands for the studio's file.
    #[cfg(feature = "cli")]
    pub(super) fn draft<'a>(&'a self, text: &'a str) -> anyhow::Result<Draft<'a>> {
        Ok(Draft { path: self.path.as_deref(), text: within_limit(text)? })
    }
}

/// Refuses any other name, which the loader would take for a path.
pub(super) fn shipped(id: &str) -> anyhow::Result<&str> {
    if variant::shipped_text(id).is_none() {
        bail!("there is no shipped variant named `{id}`");
    }
    Ok(id)
}

/// Refuses a variant's text that is larger than a file may be.
pub(super) fn within_limit(text: &str) -> anyhow::Result<&str> {
    let limit = Reusable::MOST_BYTES;
    ensure!(text.len() as u64 <= limit, "the text is larger than the limit of {} MiB", limit >> 20);
    Ok(text)
}

/// Squares or moves by their names.
pub(super) fn names(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
