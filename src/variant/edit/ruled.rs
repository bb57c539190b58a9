//! The squares that rules name, such as the locked ones: painted, or given by a region's name.

use super::document::Document;
use super::lists::{self, Squares, Stroke, VALUES, path_of, squares_of};
use crate::engine::{Settings, Square};
use crate::variant::write::{fold_squares, inline_table, list, string_text};

impl Document {
    /// What a key says, which for a seat that has no value of its own is what the common one does.
    pub(super) fn governing(&self, key: &str) -> Option<&toml_edit::Item> {
        let path = path_of(key);
        let common = path.get(2..).filter(|_| path[0] == "for");
        Some(self.inherited(&path).or_else(|| self.inherited(common?))?.1)
    }

    fn words(&self, key: &str) -> Vec<String> {
        self.governing(key).into_iter().flat_map(lists::words).map(str::to_owned).collect()
    }

    /// A stroke whose `first` square is in the list takes its squares out. Any other adds them.
    pub(super) fn paint_list(
        &mut self,
        settings: &Settings,
        key: &str,
        stroke: &Stroke,
        first: Square,
    ) -> anyhow::Result<()> {
        let (mut words, stroke) = (self.words(key), stroke.on_board(settings));
        let old: Squares = words.iter().flat_map(|word| squares_of(word, settings)).collect();
        if old.contains(&first) {
            words = words.iter().flat_map(|word| without(word, &stroke, settings)).collect();
        } else {
            words.extend(fold_squares(&(&stroke - &old)));
        }
        self.write_words(key, words)
    }

    pub(super) fn name_region(
        &mut self,
        settings: &Settings,
        key: &str,
        name: &str,
        on: bool,
    ) -> anyhow::Result<()> {
        let (squares, mut words) = (squares_of(name, settings), self.words(key));
        words.retain(|word| word != name);
        // Squares that are spelled out would not follow the region.
        let rest = |word: String| match lists::rectangle(&word) {
            Some(_) => without(&word, &squares, settings),
            None => vec![word],
        };
        let words = words.into_iter().flat_map(rest).chain(on.then(|| name.to_owned()));
        self.write_words(key, words.collect())
    }

    fn write_words(&mut self, key: &str, words: Vec<String>) -> anyhow::Result<()> {
        let squares: Squares =
            words.iter().filter_map(|word| lists::rectangle(word)).flatten().collect();
        let names = words.into_iter().filter(|word| lists::rectangle(word).is_none());
        let words: Vec<String> = names.chain(fold_squares(&squares)).collect();
        // An empty list is needed only to override another, or to make a mark.
        if words.is_empty() && !key.starts_with("marks.") {
            self.remove(&path_of(key))?;
        }
        if self.words(key) == words {
            return Ok(());
        }
        self.write(&path_of(key), &list(words.iter().map(|word| string_text(word))))
    }

    /// A stroke whose `first` square has that worth already makes its squares count 1 again.
    pub(super) fn paint_worth(
        &mut self,
        settings: &Settings,
        stroke: &Stroke,
        first: Square,
        worth: i64,
    ) -> anyhow::Result<()> {
        let (squares, old) = (stroke.on_board(settings), settings.score.values.get(&first));
        let worth = if old.is_some_and(|&old| i64::from(old) == worth) { 1 } else { worth };
        self.give_worth(settings, fold_squares(&squares), &squares, worth)
    }

    pub(super) fn give_region_worth(
        &mut self,
        settings: &Settings,
        name: &str,
        worth: i64,
    ) -> anyhow::Result<()> {
        self.give_worth(settings, vec![name.to_owned()], &squares_of(name, settings), worth)
    }

    /// `words` stand for the `squares`. No square may have two values, so others give theirs up.
    pub(super) fn give_worth(
        &mut self,
        settings: &Settings,
        words: Vec<String>,
        squares: &Squares,
        worth: i64,
    ) -> anyhow::Result<()> {
        let mut values: Vec<(String, i64)> = Vec::new();
        for (word, value) in self.values().into_iter().filter(|it| !words.contains(&it.0)) {
            values.extend(without(&word, squares, settings).into_iter().map(|it| (it, value)));
        }
        values.extend(words.into_iter().map(|word| (word, worth)).filter(|_| worth != 1));
        if values.is_empty() {
            self.remove(&VALUES)?;
        }
        let old = self.values();
        if values.len() == old.len() && values.iter().all(|it| old.contains(it)) {
            return Ok(());
        }
        self.write(&VALUES, &inline_table(values.into_iter()))
    }

    pub(super) fn values(&self) -> Vec<(String, i64)> {
        let table = self.inherited(&VALUES).and_then(|(_, values)| values.as_table_like());
        let entries = table.into_iter().flat_map(|values| values.iter());
        entries.map(|(word, value)| (word.to_owned(), value.as_integer().unwrap_or(1))).collect()
    }

    /// One that is inherited cannot go, and is left empty.
    pub(super) fn remove_region(&mut self, settings: &Settings, name: &str) -> anyhow::Result<()> {
        for key in lists::list_rule_keys(settings) {
            let mut words = self.words(&key);
            if words.extract_if(.., |word| word == name).count() > 0 {
                self.write_words(&key, words)?;
            }
        }
        self.paint_region(settings, name, &Stroke(squares_of(name, settings)), false)?;
        self.give_worth(settings, vec![name.to_owned()], &Squares::new(), 1)?;
        self.remove(&["regions", name])?;
        match self.inherited(&["regions", name]) {
            Some(_) => self.write(&["regions", name], "[]"),
            None => Ok(()),
        }
    }
}

/// A word of a list as it is, or else spelled out without the squares that are `gone`.
fn without(word: &str, gone: &Squares, settings: &Settings) -> Vec<String> {
    let squares = squares_of(word, settings);
    if squares.is_disjoint(gone) { vec![word.to_owned()] } else { fold_squares(&(&squares - gone)) }
}
