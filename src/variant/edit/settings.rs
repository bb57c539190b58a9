//! `--set`, written into the text.

use std::collections::BTreeSet;

use anyhow::anyhow;
use toml_edit::{DocumentMut, Item, Value};

use super::document::Document;
use crate::variant::overrides::{NAMED_LISTS, to_line};

impl Document {
    pub(super) fn set_all(&mut self, settings: &[String]) -> anyhow::Result<()> {
        let mut earlier: BTreeSet<String> = BTreeSet::new();
        for setting in settings {
            let line = to_line(setting).parse::<DocumentMut>();
            let line = line.map_err(|_| anyhow!("`{setting}` is not a key, = and a value"))?;
            self.set_within(&[], line.as_item(), &mut earlier)?;
        }
        Ok(())
    }

    /// Tables merge down to their keys, and a key's value is replaced whole.
    fn set_within(
        &mut self,
        path: &[&str],
        item: &Item,
        earlier: &mut BTreeSet<String>,
    ) -> anyhow::Result<()> {
        let depth = match path.first() {
            Some(&"for") => 4,
            Some(&"starts" | &"seats" | &"rules") => 3,
            _ => 2,
        };
        if let Some(table) = item.as_table_like().filter(|_| path.len() < depth) {
            let mut entries = table.iter();
            return entries
                .try_for_each(|(key, it)| self.set_within(&[path, &[key]].concat(), it, earlier));
        }
        let Ok(mut value) = item.clone().into_value() else { return Ok(()) };
        let is_again = !earlier.insert(path.join("."));
        // One setting for each seat's komi makes one table.
        if let (["score", _], Value::InlineTable(later), true) = (path, &mut value, is_again)
            && let Some(mut all) = self.get(path).and_then(Item::as_inline_table).cloned()
        {
            all.extend(std::mem::take(later));
            all.fmt();
            *later = all;
        }
        self.set(path, value)
    }

    /// An entry of a list goes by its name, as in `seats.W.colour`.
    pub(super) fn set(&mut self, path: &[&str], mut value: Value) -> anyhow::Result<()> {
        // Paragraphs read better between triple quotes, which a new value of its own gets.
        if let Some(text) = value.as_str().filter(|text| text.contains('\n') && path == ["notes"]) {
            value = text.into();
        }
        let rivals: &[&str] = match path {
            &[list @ ("starts" | "seats" | "rules"), name, key] => {
                let index = self.index_of(list, name)?;
                return self.put(&[list, &index, key], value);
            }
            ["board", "map"] => &["size", "width", "height", "unplayable", "shape"],
            ["board", "size"] => &["map", "width", "height"],
            ["board", "width" | "height"] => {
                if let Some(size) = self.get(&["board", "size"]).and_then(Item::as_integer) {
                    self.put(&["board", "width"], size.into())?;
                    self.put(&["board", "height"], size.into())?;
                }
                &["map", "size"]
            }
            _ => &[],
        };
        self.put(path, value)?;
        rivals.iter().try_for_each(|key| self.remove(&["board", key]))
    }

    /// Takes out a key, or a whole entry such as `starts.standard`.
    pub(super) fn unset(&mut self, path: &[&str]) -> anyhow::Result<()> {
        let [list @ ("starts" | "seats" | "rules"), name, rest @ ..] = path else {
            return self.remove(path);
        };
        if rest.is_empty() {
            self.own_list(list)?;
        }
        let index = self.index_of(list, name)?;
        self.remove(&[&[list, index.as_str()], rest].concat())
    }

    /// A start goes by its id, a seat by its letter, and a rule by its number.
    fn index_of(&mut self, list: &str, name: &str) -> anyhow::Result<String> {
        match NAMED_LISTS.iter().find(|it| it.0 == list) {
            Some((_, naming_key)) => self.entry(list, naming_key, name),
            None => self.rule_index(name),
        }
    }
}
