//! Lays a file over those that it extends.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::picture::Picture;
use super::report::{Diagnostic, Report};
use super::shape::{TomlValue, integer};
use super::sources::Span;

/// The names and discs of a variant that lists no seats.
pub(super) const USUAL_SEATS: [(&str, &str); 2] = [("Black", "B"), ("White", "W")];
/// The id of the one start of a variant that lists none.
pub(super) const USUAL_START: &str = "standard";

/// The tables of which a seat can have its own.
pub(super) const OWN_TABLES: [&str; 4] = ["flip", "place", "move", "win"];

/// A common key that some seats do not go by.
pub(super) struct Overridden {
    pub(super) key: String,
    pub(super) span: Span,
    /// Each such seat's own value.
    pub(super) by: Vec<Span>,
}

/// The keys of several files as one.
pub(super) struct Merged<'t>(pub(super) DeTable<'t>);

/// What every variant extends in the end: the default seats and start, which `--set` can reach.
impl Default for Merged<'_> {
    fn default() -> Self {
        let seats = USUAL_SEATS.map(|(name, disc)| [("name", name), ("disc", disc)]);
        let lists = [("seats", unwritten_list(&seats)), ("starts", default_starts())];
        Merged(lists.into_iter().map(|(key, list)| (unwritten(key.into()), list)).collect())
    }
}

fn default_starts<'t>() -> TomlValue<'t> {
    unwritten_list(&[[("id", USUAL_START)]])
}

fn unwritten_list<'t, const KEYS: usize>(tables: &[[(&'t str, &'t str); KEYS]]) -> TomlValue<'t> {
    let entry = |(key, text): (&'t str, &'t str)| {
        (unwritten(key.into()), unwritten(DeValue::String(text.into())))
    };
    let table =
        |entries: &[_; KEYS]| unwritten(DeValue::Table(entries.map(entry).into_iter().collect()));
    unwritten(DeValue::Array(tables.iter().map(table).collect()))
}

fn unwritten<T>(value: T) -> Spanned<T> {
    Spanned::new(Span::NOWHERE.range(), value)
}

impl<'t> Merged<'t> {
    /// Tables merge key by key; all else replaces whole.
    pub(super) fn lay(&mut self, layer: DeTable<'t>, report: &mut Report) {
        for (key, mut value) in layer {
            if key.get_ref() == "starts" && value.get_ref().get(0).is_none() {
                value = default_starts();
            }
            let is_board = key.get_ref() == "board";
            let is_own = key.get_ref() == "for";
            let inherited = self.0.get_mut(&key).and_then(table_mut);
            if is_board && let Some(board) = table_mut(&mut value) {
                spell_out_size(board, report);
            }
            match (inherited, table_mut(&mut value)) {
                (Some(inherited), Some(table)) => {
                    if is_board {
                        drop_other_shape(inherited, table);
                    }
                    // Under `for` come the seats, then their tables, and only then keys.
                    merge_tables(inherited, std::mem::take(table), if is_own { 2 } else { 0 });
                }
                _ => {
                    self.0.insert(key, value);
                }
            }
        }
    }

    /// The common keys that some seats give for themselves too. The tables must not be complete yet.
    pub(super) fn overridden(&self) -> Vec<Overridden> {
        let table = |name: &str| self.0.get(name).and_then(|it| it.get_ref().as_table());
        let mut found: Vec<Overridden> = Vec::new();
        for name in OWN_TABLES {
            for (key, value) in table(name).into_iter().flatten() {
                let key: &str = key.get_ref();
                let own = table("for").into_iter().flatten().filter_map(|(_, tables)| {
                    Some(Span::from(tables.get_ref().get(name)?.get_ref().get(key)?.span()))
                });
                let by: Vec<Span> = own.collect();
                if !by.is_empty() {
                    found.push(Overridden { key: key.to_owned(), span: value.span().into(), by });
                }
            }
        }
        found
    }

    /// Gives each seat's own tables the common keys that they leave out, and takes out those that
    /// they lift. This comes last, so that a common key reaches a seat whichever file gives it.
    pub(super) fn complete_own_tables(&mut self) {
        let common = OWN_TABLES.map(|name| (name, self.0.get(name).cloned()));
        let seats = self.0.get_mut("for").and_then(table_mut).into_iter().flatten();
        for tables in seats.filter_map(|(_, tables)| table_mut(tables)) {
            for (name, common) in &common {
                let own = tables.remove(*name);
                let mut keys = DeTable::new();
                for table in common.iter().chain(&own).filter_map(|it| it.get_ref().as_table()) {
                    keys.extend(table.clone());
                }
                // For `flip.by` the word is a choice like any other.
                let kept =
                    keys.into_iter().filter(|(key, it)| key.get_ref() == "by" || !is_none(it));
                tables.insert(unwritten((*name).into()), unwritten(DeValue::Table(kept.collect())));
            }
        }
    }

    /// The board's columns and rows so far.
    pub(super) fn size(&self) -> Option<(usize, usize)> {
        let board = self.0.get("board")?.get_ref();
        if let Some(map) = board.get("map") {
            let picture = Picture::new(map.get_ref().as_str()?);
            return Some((picture.width(), picture.height()));
        }
        let side = |key: &str| usize::try_from(integer(board.get(key)?.get_ref())?).ok();
        side("width").zip(side("height"))
    }
}

pub(super) fn table_mut<'a, 't>(node: &'a mut TomlValue<'t>) -> Option<&'a mut DeTable<'t>> {
    if let DeValue::Table(table) = node.get_mut() { Some(table) } else { None }
}

fn is_none(value: &TomlValue<'_>) -> bool {
    value.get_ref().as_str().is_some_and(|text| text.eq_ignore_ascii_case("none"))
}

/// Lays one table over another, and likewise the tables within them, `depth` levels down.
fn merge_tables<'t>(inherited: &mut DeTable<'t>, layer: DeTable<'t>, depth: usize) {
    for (key, mut value) in layer {
        match (inherited.get_mut(&key).and_then(table_mut), table_mut(&mut value)) {
            (Some(inner), Some(table)) if depth > 0 => {
                merge_tables(inner, std::mem::take(table), depth - 1);
            }
            _ => _ = inherited.insert(key, value),
        }
    }
}

/// Turns `size` into a width and a height, so that a child can change just one of them.
fn spell_out_size(board: &mut DeTable<'_>, report: &mut Report) {
    let span = |key: &str| board.get_key_value(key).map(|(key, _)| Span::from(key.span()));
    let clashes = [
        ("map", "size"),
        ("map", "width"),
        ("map", "height"),
        ("size", "width"),
        ("size", "height"),
    ];
    let clash =
        clashes.into_iter().find_map(|(one, other)| Some((one, other, span(one)?, span(other)?)));
    if let Some((one, other, one_span, other_span)) = clash {
        let mistake = Diagnostic::error(format!("the board has both `{one}` and `{other}`"));
        let mistake = mistake.at(other_span).label(one_span, "this already gives the size");
        report.add(mistake.help("give just one of: `size`, `width` and `height`, or `map`"));
        report.doubt("size");
    }
    if let Some(size) = board.remove("size") {
        for side in ["width", "height"] {
            board.insert(Spanned::new(size.span(), side.into()), size.clone());
        }
    }
}

fn drop_other_shape(inherited: &mut DeTable<'_>, board: &DeTable<'_>) {
    if board.contains_key("map") {
        for key in ["width", "height", "unplayable", "shape"] {
            inherited.remove(key);
        }
    } else if board.contains_key("width") || board.contains_key("height") {
        inherited.remove("map");
    }
}
