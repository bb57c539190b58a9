//! `--set KEY=VALUE`: a one-line file that extends the variant.

use toml::de::{DeTable, DeValue};

use super::merge::{Merged, table_mut};
use super::report::{Diagnostic, Report};
use super::schema;
use super::shape::{TomlValue, Validator};
use super::sources::SourceText;
use super::suggest::{choice_hint, ticked};
use super::write::{key_text, string_text};

/// The lists of which `--set` can reach one entry, and the key that names an entry.
pub(super) const NAMED_LISTS: [(&str, &str); 2] = [("starts", "id"), ("seats", "disc")];

/// The setting as a line of TOML. A value that is not TOML is a string.
pub(super) fn to_line(setting: &str) -> String {
    let Some((key, value)) = setting.split_once('=') else { return setting.to_owned() };
    let (key, value) = (key.trim(), value.trim());
    let parts: Vec<String> = key.split('.').map(|part| key_text(part.trim())).collect();
    let key = if key.contains(['"', '\'']) { key.to_owned() } else { parts.join(".") };
    let value = if DeValue::parse(value).is_ok() { value.to_owned() } else { string_text(value) };
    format!("{key} = {value}")
}

/// Takes from a setting's table what no file could say: `starts.ID.KEY`, `seats.LETTER.KEY` and
/// `rules.NUMBER.KEY`.
pub(super) fn apply_to_entries<'t>(
    setting: &mut DeTable<'t>,
    source: &SourceText,
    merged: &mut Merged<'t>,
    report: &mut Report,
) {
    if let Some(parent) = setting.remove("extends") {
        let mistake =
            Diagnostic::error("--set cannot change `extends`").at(source.span(parent.span()));
        report.add(mistake.help("name that variant itself, or edit the file"));
    }
    let named = NAMED_LISTS.into_iter().map(|(list, key)| (list, Some(key)));
    for (list, naming_key) in named.chain([("rules", None)]) {
        let Some(changes) = setting.get_mut(list).and_then(table_mut).map(std::mem::take) else {
            continue;
        };
        setting.remove(list);
        let Some(DeValue::Array(entries)) = merged.0.get_mut(list).map(TomlValue::get_mut) else {
            let mistake = Diagnostic::error(format!("the variant has no {list}"))
                .at(source.span(0..list.len()));
            report.add(mistake.help("give the whole list, as in rules=[{ if = \"placed & corners\", then = \"again\" }]"));
            continue;
        };
        for (name, change) in changes {
            let name_of = |(entry, number): (&TomlValue<'_>, usize)| {
                naming_key.map_or(number.to_string(), |key| name_of(entry, key).to_owned())
            };
            let names: Vec<String> = entries.iter().zip(1..).map(name_of).collect();
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            let index = names.iter().position(|other| other == name.get_ref());
            let (Some(index), Some(change)) = (index, change.get_ref().as_table()) else {
                let mistake = no_such_entry(list, name.get_ref(), &names);
                report.add(mistake.at(source.span(name.span())));
                continue;
            };
            let entry_schema = &schema()["properties"][list]["items"];
            let change = Validator::new(source, &[list], report).entries(change, entry_schema);
            if let Some(entry) = entries.get_mut(index).and_then(table_mut) {
                entry.extend(change);
            }
        }
    }
}

fn name_of<'a>(entry: &'a TomlValue<'_>, naming_key: &str) -> &'a str {
    let name = entry.get_ref().get(naming_key).and_then(|name| name.get_ref().as_str());
    name.unwrap_or_default()
}

fn no_such_entry(list: &str, name: &str, names: &[&str]) -> Diagnostic {
    let form = format!("write {list}.NAME.KEY=VALUE");
    if names.contains(&name) {
        return Diagnostic::error(format!("a key is missing after {}", ticked(name))).help(form);
    }
    Diagnostic::error(format!("none of the {list} is {}", ticked(name)))
        .help(format!("{form}; {}", choice_hint(name, names)))
}

/// Keeps what earlier settings put into the same `komi` or `values`, as if all were in one file.
pub(super) fn keep_earlier_entries<'t>(
    setting: &mut DeTable<'t>,
    merged: &Merged<'t>,
    first_setting: &SourceText,
) {
    let earlier = merged.0.get("score").and_then(|score| score.get_ref().as_table());
    let Some((earlier, score)) = earlier.zip(setting.get_mut("score").and_then(table_mut)) else {
        return;
    };
    let is_set = |value: &TomlValue<'_>| value.span().start >= first_setting.span(0..0).start;
    for (key, value) in earlier.iter().filter(|(_, value)| is_set(value)) {
        if let Some(entries) = value.get_ref().as_table()
            && let Some(table) = score.get_mut(key).and_then(table_mut)
        {
            let later = std::mem::replace(table, entries.clone());
            table.extend(later);
        }
    }
}
