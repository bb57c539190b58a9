//! Adding and changing `[[rules]]`. A new one begins as a recipe of the manual.

use anyhow::Context;
use serde::Serialize;
use toml_edit::{DocumentMut, Item};

use super::document::{Document, entries, under_header};
use super::form::label;
use super::lists::{self, LIST_RULES};
use crate::engine::{GridKind, Settings};
use crate::support::text::listed;

const MANUAL: &str = include_str!("../../../docs/formulas.md");
/// What a recipe says only to have a game to show itself in.
const SETTING: [&str; 3] = ["extends", "board", "starts"];
/// The tables whose keys are the author's names.
const NAMED: [&str; 3] = ["regions", "marks", "define"];

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Recipe {
    title: &'static str,
    /// What its first rule says, or else the manual does.
    about: String,
    #[serde(skip)]
    keys: DocumentMut,
}

/// All but those that need a board of their own.
pub(crate) fn recipes() -> Vec<Recipe> {
    let recipe = |section: &'static str| {
        let (title, rest) = section.split_once('\n')?;
        let (lead, rest) = rest.split_once("```toml")?;
        let keys: DocumentMut = rest.split_once('\n')?.1.split_once("```")?.0.parse().ok()?;
        let said = keys.get("rules").and_then(|rules| rules.get(0)?.get("say")?.as_str());
        let about = said.unwrap_or(lead).trim().to_owned();
        let has_map = keys.get("board").is_some_and(|board| board.get("map").is_some());
        (!has_map).then(|| Recipe { title: title.trim(), about, keys })
    };
    MANUAL.split("\n### ").skip(1).filter_map(recipe).collect()
}

impl Document {
    /// Gives a note on the keys that it has set besides its rules.
    pub(super) fn add_recipe(
        &mut self,
        settings: &Settings,
        title: &str,
    ) -> anyhow::Result<Option<String>> {
        let recipe = recipes().into_iter().find(|it| it.title == title);
        let keys = recipe.with_context(|| format!("there is no recipe `{title}`"))?.keys;
        let is_hex = settings.board.grid == GridKind::Hex;
        let keys =
            if is_hex { keys.to_string().replace(", orthogonal", "").parse()? } else { keys };
        let mut others: Vec<String> = Vec::new();
        for (table, item) in keys.iter().filter(|(table, _)| !SETTING.contains(table)) {
            entries(item).try_for_each(|rule| self.push_entry(table, &under_header(rule)))?;
            for (name, value) in item.as_table_like().into_iter().flat_map(|it| it.iter()) {
                let key = format!("{table}.{name}");
                if LIST_RULES.contains(&&*key) {
                    let mut marks = lists::words(value).into_iter();
                    marks.try_for_each(|mark| self.name_region(settings, &key, mark, true))?;
                } else if !NAMED.contains(&table) {
                    self.copy(&[table, name], value)?;
                    others.push(format!("“{}”", label(&key)));
                } else if self
                    .inherited(&[table, name])
                    .is_none_or(|it| it.1.as_str() == Some("none"))
                {
                    self.copy(&[table, name], value)?;
                }
            }
        }
        let note = format!("Under Rules, it has set {}.", listed(&others, "and"));
        Ok((!others.is_empty()).then_some(note))
    }

    /// `effect` is a key and its value, such as `become.mine`. The squares stay if it has a use for them.
    pub(super) fn change_effect(&mut self, number: &str, effect: &str) -> anyhow::Result<()> {
        let (key, word) = effect.split_once('.').context("that is no effect")?;
        let index = self.rule_index(number)?;
        let path = |key| ["rules", &index, key];
        let has_squares = matches!(key, "become" | "mark");
        let stale = ["become", "mark", "points", "then"].into_iter().filter(|it| *it != key);
        stale
            .chain((!has_squares).then_some("squares"))
            .try_for_each(|it| self.remove(&path(it)))?;
        if has_squares && self.get(&path("squares")).is_none() {
            self.put(&path("squares"), "beside(placed) & theirs".into())?;
        }
        self.put(&path(key), if key == "points" { 1.into() } else { word.into() })
    }

    /// The place in the text of the rule with this number, from 1.
    pub(super) fn rule_index(&mut self, number: &str) -> anyhow::Result<String> {
        if self.get(&["rules", "0"]).is_none() {
            self.own_list("rules")?;
        }
        let index = number.parse::<usize>().ok().and_then(|it| it.checked_sub(1));
        let index = index.map(|it| it.to_string()).filter(|it| self.get(&["rules", it]).is_some());
        index.with_context(|| format!("there is no rule {number}"))
    }

    /// Takes out a rule, a mark or a definition, also one that is inherited.
    pub(super) fn drop_card(
        &mut self,
        settings: &Settings,
        table: &str,
        name: &str,
    ) -> anyhow::Result<()> {
        let is_locked = |it: &Item| lists::words(it).contains(&name);
        if table == "marks" && self.governing("flip.locked").is_some_and(is_locked) {
            self.name_region(settings, "flip.locked", name, false)?;
        }
        let has_others = table == "rules" && settings.rules.len() > 1;
        self.unset(&[table, name])?;
        match table {
            "rules" if !has_others && self.inherited(&[table]).is_some() => {
                self.write(&[table], "[]")
            }
            "rules" => Ok(()),
            _ if self.inherited(&[table, name]).is_some() => self.write(&[table, name], "\"none\""),
            _ => Ok(()),
        }
    }
}
