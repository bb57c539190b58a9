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
            Some(&"starts" | &"seats") => 3,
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

    fn set(&mut self, path: &[&str], value: Value) -> anyhow::Result<()> {
        let naming_key = NAMED_LISTS.iter().find(|(list, _)| path[0] == *list).map(|it| it.1);
        let rivals: &[&str] = match (path, naming_key) {
            (&[list, name, key], Some(naming_key)) => {
                let index = self.entry(list, naming_key, name)?;
                return self.put(&[list, &index, key], value);
            }
            (["board", "map"], _) => &["size", "width", "height", "unplayable", "shape"],
            (["board", "size"], _) => &["map", "width", "height"],
            (["board", "width" | "height"], _) => {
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
}
