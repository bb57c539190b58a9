//! Joins two edits of one text: table by table, key by key, and a picture square by square.
//!
//! Lines are the wrong unit for this, as a map's rows look alike. And since keys bear on one
//! another, the result is loaded and its board is held against the two that were drawn.

mod drawing;
mod parts;

use serde::Serialize;
use toml_edit::{DocumentMut, Item};

use super::document::Document;
use super::lists::{self, LIST_RULES, Squares};
use super::map::Map;
use crate::variant::draft::Draft;
use crate::variant::write::square_list;
use drawing::{Drawing, newer};
use parts::{Label, NAMING_KEYS, Parts, is_header};

/// Two edits of a text, joined. `mine` and `theirs` are equal unless the edits clash.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Merge {
    /// With my version of whatever clashes.
    mine: String,
    /// With their version of it.
    theirs: String,
    /// Where `mine` and `theirs` differ.
    clashes: Vec<Contrast>,
    /// Where my text as it was and `theirs` differ.
    changes: Vec<Contrast>,
}

/// The statements of one table that differ between two texts, under its header.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Contrast {
    mine: String,
    theirs: String,
}

impl Draft<'_> {
    /// This text and `theirs` both grew from `base`.
    pub(crate) fn merged(self, base: &str, theirs: &str) -> Merge {
        let mine = self.joined([base, self.text, theirs]);
        let theirs = self.joined([base, theirs, self.text]);
        let mut clashes = contrasts(&mine, &theirs);
        let is_same = clashes.is_empty() && self.agree(&mine, &theirs);
        if clashes.is_empty() && !is_same {
            clashes.push(Contrast { mine: mine.clone(), theirs: theirs.clone() });
        }
        let theirs = if is_same { mine.clone() } else { theirs };
        Merge { changes: contrasts(self.text, &theirs), mine, theirs, clashes }
    }

    /// Texts with the same statements can still differ in the order of their starts or seats.
    fn agree(self, one: &str, other: &str) -> bool {
        let load = |text: &str| Draft { text, ..self }.load(&[]).ok();
        one == other || load(one) == load(other)
    }

    /// `versions` are the base, the edit that wins a clash, and the other edit.
    fn joined(self, versions: [&str; 3]) -> String {
        let [base, preferred, other] = versions;
        if preferred == base || other == base || other == preferred {
            return newer(versions).to_owned();
        }
        let ended = versions.map(|text| format!("{}\n", text.strip_suffix('\n').unwrap_or(text)));
        let base_map = Document::of(Draft { text: base, ..self }.provenance()).ok();
        let base_map = base_map.and_then(|document| document.map());
        let join = |takes_board: bool| {
            Joiner { takes_board, base_map: base_map.as_ref() }
                .text(ended.each_ref().map(|it| &**it))
        };
        let draw = |text: &str| {
            Draft { text, ..self }.load(&[]).ok().map(|rules| Drawing::of(rules.settings()))
        };
        let both = join(false);
        let (Some(preferred_board), Some(other_board)) = (draw(preferred), draw(other)) else {
            return both;
        };
        let is_right = |board: Drawing| {
            draw(base).is_none_or(|base| board.joins([&base, &preferred_board, &other_board]))
        };
        if draw(&both).is_some_and(is_right) {
            return both;
        }
        let one_board = Some(join(true)).filter(|text| draw(text) == Some(preferred_board));
        one_board.unwrap_or_else(|| preferred.to_owned())
    }
}

struct Joiner<'a> {
    /// Whether all that names squares is taken from the preferred version, and not joined.
    takes_board: bool,
    /// Also one that the base only inherits.
    base_map: Option<&'a Map>,
}

impl Joiner<'_> {
    fn text(&self, versions: [&str; 3]) -> String {
        self.parts("", versions.map(Parts::tables), |table, tables| {
            let statements = tables.map(|it| Parts::statements(it.unwrap_or_default()));
            Some(self.parts(table, statements, |key, lines| self.statement(key, lines)))
        })
    }

    /// `join` gets the name and the versions of each part that both edits still have, and may
    /// give what they make together.
    fn parts(
        &self,
        outer: &str,
        versions: [Parts<'_>; 3],
        join: impl Fn(&str, [Option<&str>; 3]) -> Option<String>,
    ) -> String {
        let [base, preferred, other] = &versions;
        let labels = match preferred.has_order_of(base) && !other.has_order_of(base) {
            true => other.labels_with(preferred),
            false => preferred.labels_with(other),
        };
        let part = |label: &Label| {
            let texts = versions.each_ref().map(|parts| parts.get(label));
            let name = format!("{outer}{}", label.0);
            if self.takes_board && is_about_squares(&name) {
                return texts[1].map(str::to_owned);
            }
            // A table that is new in the other edit may hold keys about squares.
            let is_sifted = self.takes_board && texts[0].is_none();
            let joined = texts[2].filter(|_| texts[1].is_some() || is_sifted);
            let joined = joined.and_then(|_| join(&name, texts));
            joined.or_else(|| newer(texts).map(str::to_owned))
        };
        labels.into_iter().filter_map(part).collect()
    }

    /// A picture or a list of squares that both edits have changed.
    fn statement(&self, name: &str, [base, preferred, other]: [Option<&str>; 3]) -> Option<String> {
        if preferred == base || other == base || other == preferred {
            return None;
        }
        let (preferred, other) = (Statement::of(preferred?)?, Statement::of(other?)?);
        let base = base.and_then(Statement::of);
        let key = name.rsplit([']', '.']).next()?;
        let is_painted = key == "unplayable" || name.contains("regions");
        let value = if key == "map" || key.ends_with("pattern") {
            let inherited = self.base_map.filter(|_| key == "map").cloned();
            let base = base.as_ref().map_or(inherited, Statement::picture)?;
            joined_picture([base, preferred.picture()?, other.picture()?])?.to_toml()
        } else if is_painted || LIST_RULES.iter().any(|rule| rule.ends_with(&format!(".{key}"))) {
            // A list that the base inherits is taken as empty, which for paint is checked later.
            let base = base.as_ref().map_or(is_painted.then(Squares::new), Statement::squares)?;
            let lists = [base, preferred.squares()?, other.squares()?];
            let all = lists[1].union(&lists[2]).copied();
            square_list(
                &all.filter(|at| newer(lists.each_ref().map(|it| it.contains(at)))).collect(),
            )
        } else {
            return None;
        };
        let rest = newer([base.as_ref().map_or("\n", |it| it.rest), preferred.rest, other.rest]);
        Some(format!("{}{value}{rest}", preferred.key))
    }
}

/// A key with its value.
struct Statement<'t> {
    /// All that comes before the value.
    key: &'t str,
    value: Item,
    /// A comment, perhaps, and the line's end.
    rest: &'t str,
}

impl<'t> Statement<'t> {
    fn of(text: &'t str) -> Option<Statement<'t>> {
        let written = text.split_once('=')?.1;
        let value = format!("value ={written}").parse::<DocumentMut>().ok()?.remove("value")?;
        let after = value.as_value()?.decor().suffix()?.as_str()?;
        let key = text.strip_suffix(written.trim_start())?;
        Some(Statement { key, rest: text.get(text.len() - after.len() - 1..)?, value })
    }

    fn picture(&self) -> Option<Map> {
        self.value.as_str().map(Map::new)
    }

    /// Unless writing them again would lose a name or a comment.
    fn squares(&self) -> Option<Squares> {
        let list = self.value.as_array()?.clone();
        let is_plain = lists::region_names(&self.value).is_empty()
            && !toml_edit::Value::from(list).decorated("", "").to_string().contains('#');
        is_plain.then(|| lists::spelled_out(&self.value))
    }
}

/// `None` unless all are of one size.
fn joined_picture(versions: [Map; 3]) -> Option<Map> {
    let squares = versions.each_ref().map(Map::characters);
    let draw =
        |at, old: char| newer(squares.each_ref().map(|it| it.get(&at))).map_or(old, |it| *it);
    squares.iter().all(|it| it.keys().eq(squares[0].keys())).then(|| versions[1].redrawn(draw))
}

/// Of a table's header, or of that and a key.
fn is_about_squares(name: &str) -> bool {
    let rules = LIST_RULES.map(|key| key.split_once('.').unwrap_or_default().1);
    let others = ["extends", "board", "regions", "marks", "starts", "values", "hold_count"];
    let mut words = name.split(['[', ']', '.']);
    !name.contains('#') && words.any(|word| rules.contains(&word) || others.contains(&word))
}

fn contrasts(mine: &str, theirs: &str) -> Vec<Contrast> {
    let tables = [mine, theirs].map(Parts::tables);
    let contrast = |label: &Label| {
        let versions = tables.each_ref().map(|it| Parts::statements(it.get(label).unwrap_or("")));
        let [mine, theirs] = [0, 1].map(|side: usize| {
            let (own, other) = (&versions[side], &versions[1 - side]);
            let shown = own.labels.iter().filter_map(|label| {
                let line = own.get(label)?.trim_end();
                let differs = other.get(label).map(str::trim_end) != Some(line);
                let names_table = is_header(line) || NAMING_KEYS.contains(&&*label.0);
                (!line.is_empty() && (differs || names_table)).then_some(line)
            });
            shown.collect::<Vec<&str>>().join("\n")
        });
        (mine != theirs).then_some(Contrast { mine, theirs })
    };
    tables[0].labels_with(&tables[1]).into_iter().filter_map(contrast).collect()
}
