//! A variant's text as tables to change, with those that it extends to copy from.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use anyhow::{Context, anyhow};
use toml_edit::{Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

use crate::variant::lineage::{self, Provenance};
use crate::variant::merge::{USUAL_SEATS, USUAL_START};
use crate::variant::report::Report;
use crate::variant::write::key_text;

/// A path names a value by its keys, and an entry of a list by its number.
#[derive(Clone)]
pub(super) struct Document {
    own: DocumentMut,
    /// The parent first.
    ancestors: Vec<DocumentMut>,
}

impl Document {
    pub(super) fn of(variant: Provenance<'_>) -> anyhow::Result<Document> {
        let lineage = lineage::trace(variant, &mut Report::default());
        let mut layers = lineage.iter().map(|(_, source)| source.text.parse::<DocumentMut>());
        let own =
            layers.next().and_then(Result::ok).context("mend the errors in the text first")?;
        Ok(Document { own, ancestors: layers.flatten().collect() })
    }

    fn layers(&self) -> impl Iterator<Item = &Item> {
        [&self.own].into_iter().chain(&self.ancestors).map(DocumentMut::as_item)
    }

    /// What the text itself gives.
    pub(super) fn get(&self, path: &[&str]) -> Option<&Item> {
        find(self.own.as_item(), path)
    }

    /// What the text gives or else inherits, and from how many files back.
    pub(super) fn inherited(&self, path: &[&str]) -> Option<(usize, &Item)> {
        self.layers().enumerate().find_map(|(age, layer)| Some((age, find(layer, path)?)))
    }

    /// Gives a key a value that is written in TOML.
    pub(super) fn write(&mut self, path: &[&str], toml: &str) -> anyhow::Result<()> {
        self.put(path, toml.trim().parse()?)
    }

    /// Comments inside the old value move above its key.
    pub(super) fn put(&mut self, path: &[&str], mut value: Value) -> anyhow::Result<()> {
        let (name, outer) = path.split_last().context("a key is missing")?;
        if self.get(path).is_some_and(|old| !old.is_value()) {
            self.remove(path)?;
        }
        let table = self.table(outer)?.as_table_like_mut();
        let table = table.ok_or_else(|| anyhow!("`{}` is not a table", outer.join(".")))?;
        value.decor_mut().clear();
        let Some(Item::Value(old)) = table.get_mut(name) else {
            table.insert(name, Item::Value(value));
            // On one line, the space before the closing brace would end up before a comma.
            if let Some(table) = self.table(outer)?.as_inline_table_mut()
                && !table.to_string().contains('\n')
            {
                table.fmt();
            }
            return Ok(());
        };
        let inner = comments_within(old);
        *value.decor_mut() = old.decor().clone();
        *old = value;
        self.comment(path, &inner)
    }

    /// Puts lines of comments above the statement that holds a path's value.
    fn comment(&mut self, path: &[&str], lines: &str) -> anyhow::Result<()> {
        let is_value = |&end: &usize| self.get(&path[..end]).is_some_and(Item::is_value);
        let Some(end) = (1..=path.len()).find(is_value).filter(|_| !lines.is_empty()) else {
            return Ok(());
        };
        let table = self.table(&path[..end - 1])?.as_table_like_mut();
        if let Some(mut key) = table.and_then(|table| table.key_mut(path[end - 1])) {
            let above = raw(key.leaf_decor().prefix()).to_owned();
            key.leaf_decor_mut().set_prefix(above + lines);
        }
        Ok(())
    }

    /// The table at a path, which is made if it is missing: under a header, wherever TOML allows one.
    fn table(&mut self, path: &[&str]) -> anyhow::Result<&mut Item> {
        if self.get(path).is_none() {
            let header: Vec<String> = path.iter().map(|part| key_text(part)).collect();
            if self.append(&format!("[{}]\n", header.join("."))).is_err() {
                self.put(path, InlineTable::new().into())?;
            }
        }
        let found = path.iter().try_fold(self.own.as_item_mut(), |outer, part| {
            match part.parse::<usize>() {
                Ok(index) => outer.get_mut(index),
                Err(_) => outer.as_table_like_mut()?.get_mut(part),
            }
        });
        found.ok_or_else(|| anyhow!("there is no table `{}`", path.join(".")))
    }

    fn append(&mut self, tables: &str) -> anyhow::Result<()> {
        self.own = format!("{}\n\n{tables}", self.to_string().trim_end()).parse()?;
        Ok(())
    }

    /// Takes out a key or a table, and leaves its comments where they stand.
    pub(super) fn remove(&mut self, path: &[&str]) -> anyhow::Result<()> {
        let Some((name, outer)) = path.split_last().filter(|_| self.get(path).is_some()) else {
            return Ok(());
        };
        // The tables themselves would take the comments with them, so the lines are cut from the text.
        if !self.table(outer)?.is_inline_table() {
            let parsed = toml_edit::Document::parse(self.to_string())?;
            let (mut text, mut cuts) = (parsed.raw().to_owned(), Vec::new());
            find(parsed.as_item(), path).into_iter().for_each(|item| statements(item, &mut cuts));
            cuts.sort_by_key(|span| Reverse(span.start));
            for span in cuts {
                let value = text[span.clone()].parse::<Value>();
                let comments = value.as_ref().map(comments_within).unwrap_or_default();
                let from = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
                let rest = text[span.end..].trim_start_matches([' ', '\t']);
                let to = text.len() - rest.strip_prefix('\n').unwrap_or(rest).len();
                text.replace_range(from..to, &comments);
            }
            self.own = text.parse()?;
        } else if let Some(table) = self.table(outer)?.as_inline_table_mut() {
            let alone = InlineTable::from_iter(table.remove_entry(name));
            self.comment(outer, &comments_within(&alone.into()))?;
        }
        Ok(())
    }

    /// The number of the start or seat that has this name. A list replaces its parent's whole, so
    /// all of it is first copied into the text.
    pub(super) fn entry(
        &mut self,
        list: &str,
        naming_key: &str,
        name: &str,
    ) -> anyhow::Result<String> {
        if self.get(&[list, "0"]).is_none() {
            self.own_list(list)?;
        }
        let index = self
            .get(&[list])
            .into_iter()
            .flat_map(entries)
            .position(|entry| entry.get(naming_key).and_then(Item::as_str) == Some(name));
        Ok(index.ok_or_else(|| anyhow!("none of the {list} is `{name}`"))?.to_string())
    }

    /// Makes the text hold all of a list, with each entry under a header.
    pub(super) fn own_list(&mut self, list: &str) -> anyhow::Result<()> {
        if self.get(&[list]).is_some_and(Item::is_array_of_tables) {
            return Ok(());
        }
        let found = self.inherited(&[list]).into_iter().flat_map(|(_, found)| entries(found));
        let copy: Vec<String> =
            found.map(|it| format!("[[{list}]]\n{}", under_header(it))).collect();
        self.remove(&[list])?;
        self.append(&if copy.is_empty() { usual_entries(list) } else { copy.join("\n") })
    }

    /// Adds an entry with these lines after the list's last.
    pub(super) fn push_entry(&mut self, list: &str, lines: &str) -> anyhow::Result<()> {
        self.own_list(list)?;
        let Some(tables) = self.own.get_mut(list).and_then(Item::as_array_of_tables_mut) else {
            return self.append(&format!("[[{list}]]\n{lines}"));
        };
        let mut table = lines.parse::<DocumentMut>()?.into_table();
        table.set_position(None);
        table.set_implicit(false);
        table.decor_mut().set_prefix("\n");
        tables.push(table);
        self.own = self.to_string().parse()?;
        Ok(())
    }

    /// Gives an entry another place in its list. Its comments go with it.
    pub(super) fn move_entry(&mut self, list: &str, from: usize, to: usize) -> anyhow::Result<()> {
        self.own_list(list)?;
        let found = self.own.get_mut(list).and_then(Item::as_array_of_tables_mut);
        let found = found.filter(|it| from.max(to) < it.len()).context("there is no such entry")?;
        let mut tables: Vec<Table> = found.iter().cloned().collect();
        let moved = tables.remove(from);
        tables.insert(to, moved);
        for (place, mut table) in found.iter_mut().zip(tables) {
            table.set_position(place.position());
            // A table within it would stay behind, under its own header.
            table.iter_mut().filter(|(_, it)| it.is_table()).for_each(|(_, it)| it.make_value());
            *place = table;
        }
        Ok(())
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.own.fmt(f)
    }
}

fn find<'a>(root: &'a Item, path: &[&str]) -> Option<&'a Item> {
    path.iter().try_fold(root, |outer, part| match part.parse::<usize>() {
        Ok(index) => outer.get(index),
        Err(_) => outer.get(part),
    })
}

pub(super) fn entries(list: &Item) -> impl Iterator<Item = &dyn TableLike> {
    (0_usize..).map_while(|index| list.get(index)?.as_table_like())
}

/// An entry's keys, a line each.
pub(super) fn under_header(entry: &dyn TableLike) -> String {
    let line = |(key, item): (&str, &Item)| {
        let mut value = item.clone().into_value().ok()?;
        value.decor_mut().clear();
        Some(format!("{} = {value}\n", key_text(key)))
    };
    entry.iter().filter_map(line).collect()
}

fn usual_entries(list: &str) -> String {
    let seat =
        |(name, disc): (&str, &str)| format!("[[seats]]\nname = \"{name}\"\ndisc = \"{disc}\"\n");
    match list {
        "seats" => USUAL_SEATS.map(seat).join("\n"),
        "starts" => format!("[[starts]]\nid = \"{USUAL_START}\"\n"),
        _ => String::new(),
    }
}

/// The span of each value and header in an item.
fn statements(item: &Item, found: &mut Vec<Range<usize>>) {
    match item {
        Item::Value(value) => found.extend(value.span()),
        Item::Table(table) => of_table(table, found),
        Item::ArrayOfTables(tables) => tables.iter().for_each(|table| of_table(table, found)),
        Item::None => {}
    }
}

fn of_table(table: &Table, found: &mut Vec<Range<usize>>) {
    let header = table.span().filter(|_| !table.is_implicit() && !table.is_dotted());
    found.extend(header);
    table.iter().for_each(|(_, item)| statements(item, found));
}

/// The comments between a value's brackets, a line each.
fn comments_within(value: &Value) -> String {
    let lines = |space: &str| -> String {
        let comments = space.lines().map(str::trim).filter(|line| line.starts_with('#'));
        comments.flat_map(|comment| [comment, "\n"]).collect()
    };
    let around = |decor: &Decor| lines(raw(decor.prefix())) + &lines(raw(decor.suffix()));
    let of_inner = |inner: &Value| comments_within(inner) + &around(inner.decor());
    let (parts, trailing): (String, &RawString) = match value {
        Value::Array(list) => (list.iter().map(of_inner).collect(), list.trailing()),
        Value::InlineTable(table) => {
            let above = |key: &str| table.key(key).map(|key| around(key.leaf_decor()));
            let parts =
                table.iter().map(|(key, it)| above(key).unwrap_or_default() + &of_inner(it));
            (parts.collect(), table.trailing())
        }
        _ => return String::new(),
    };
    parts + &lines(raw(Some(trailing)))
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}
