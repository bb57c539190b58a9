//! Region names in a new file. Loaded rules hold only squares, so a file that is written from them
//! gets its names back from its model's text.

use toml_edit::Item;

use super::document::Document;
use super::lists::{self, UNPLAYABLE, VALUES, path_of};
use crate::engine::{Piece, Settings};
use crate::variant::lineage::{Provenance, is_stream};
use crate::variant::load::from_toml;

/// `text` has the rules of the variant `model` under the settings `sets`. Wherever those name a
/// region, so does the result, and painting the region then changes the rule.
pub(crate) fn with_region_names(text: String, model: &str, sets: &[String]) -> String {
    named(&text, model, sets).unwrap_or(text)
}

fn named(text: &str, model: &str, sets: &[String]) -> Option<String> {
    // A pipe has been read already.
    let model = Some(Provenance::of(model))
        .filter(|it| !matches!(it, Provenance::File(path) if is_stream(path)));
    let mut model = Document::of(model?).ok()?;
    model.set_all(sets).ok()?;
    let rules = from_toml(text, "").ok()?;
    let mut document = Document::of(Provenance::Text { name: "", text }).ok()?;
    let mut keep_if_same = |change: &dyn Fn(&mut Document) -> anyhow::Result<()>| {
        let mut changed = document.clone();
        if change(&mut changed).is_ok()
            && from_toml(&changed.to_string(), "").is_ok_and(|it| it == rules)
        {
            document = changed;
        }
    };
    let settings = rules.settings();
    for key in lists::list_rule_keys(settings).into_iter().chain([VALUES.join(".")]) {
        let path = path_of(&key);
        if let Some((_, list)) = model.inherited(&path).filter(|(_, list)| has_names(list)) {
            keep_if_same(&|it| it.copy(&path, list));
        }
    }
    if let Some(list) = model.beside_map("unplayable").filter(|list| has_names(list)) {
        keep_if_same(&|it| it.name_holes(list, settings));
    }
    let starts = model.inherited(&["starts"]).map(|(_, starts)| starts);
    for (index, start) in settings.starts.iter().enumerate() {
        let Some(written) = starts.and_then(|starts| starts.get(index)) else { break };
        let discs = written.get("discs").and_then(Item::as_table_like);
        if discs.is_some_and(|discs| discs.iter().any(|(_, list)| has_names(list))) {
            keep_if_same(&|it| it.copy_discs(&start.id, written));
        }
    }
    Some(document.to_string())
}

fn has_names(list: &Item) -> bool {
    !lists::region_names(list).is_empty()
}

impl Document {
    pub(super) fn copy(&mut self, path: &[&str], item: &Item) -> anyhow::Result<()> {
        item.clone().into_value().map_or(Ok(()), |value| self.put(path, value))
    }

    /// The holes that a region makes leave the map, or rubbing it out would not open them.
    fn name_holes(&mut self, list: &Item, settings: &Settings) -> anyhow::Result<()> {
        let names = lists::region_names(list).into_iter();
        let regions: Vec<_> = names.filter_map(|name| settings.board.regions.get(name)).collect();
        let draw = |square, old: char| {
            let is_named = regions.iter().any(|region| region.contains(&square));
            if is_named && old == Piece::UNPLAYABLE { '.' } else { old }
        };
        self.change_map(|map| map.redrawn(draw))?;
        self.copy(&UNPLAYABLE, list)
    }

    fn copy_discs(&mut self, id: &str, start: &Item) -> anyhow::Result<()> {
        let index = self.entry("starts", "id", id)?;
        ["pattern", "shift", "discs"].into_iter().try_for_each(|key| match start.get(key) {
            Some(item) => self.copy(&["starts", &index, key], item),
            None => self.remove(&["starts", &index, key]),
        })
    }
}
