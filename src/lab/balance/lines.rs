//! Settings as the lines of a variant file.

use super::Options;
use super::edit::Setting;
use crate::engine::{Rules, Start};
use crate::variant::string_text;

/// Each table with its keys. `rules` are those that the settings give.
pub(super) fn of(settings: &[Setting], rules: &Rules, options: &Options<'_>) -> String {
    let mut settings = settings.to_vec();
    settings.sort_by(|one, other| one.table.cmp(&other.table));
    let table = |keys: &[Setting]| {
        let header = match is_of_start(&keys[0]) {
            true => start_header(&settings, rules, options),
            false => format!("[{}]", keys[0].table),
        };
        let lines: String = keys.iter().map(|it| format!("{} = {}\n", it.key, it.value)).collect();
        format!("{header}\n{lines}")
    };
    let tables = settings.chunk_by(|one, other| one.table == other.table);
    tables.map(table).collect::<Vec<String>>().join("\n")
}

fn is_of_start(setting: &Setting) -> bool {
    setting.table.starts_with("starts.")
}

/// A table of starts replaces all inherited ones, so one is offered only if it loses nothing.
fn start_header(settings: &[Setting], rules: &Rules, options: &Options<'_>) -> String {
    let starts = &rules.settings().starts;
    let id = format!("id = {}", string_text(&starts[options.start].id));
    let (own, others): (Vec<&Setting>, Vec<&Setting>) =
        settings.iter().partition(|it| is_of_start(it));
    let keys: String = own.iter().map(|it| format!(", {} = {}", it.key, it.value)).collect();
    let alone = others.iter().map(|it| it.to_set()).chain([format!("starts=[{{ {id}{keys} }}]")]);
    let unnamed = |start: &Start| Start { name: String::new(), group: None, ..start.clone() };
    let is_whole = (options.load)(&alone.collect::<Vec<String>>())
        .is_some_and(|it| it.settings().starts.iter().map(unnamed).eq(starts.iter().map(unnamed)));
    if is_whole { format!("[[starts]]\n{id}") } else { format!("# In the [[starts]] with {id}:") }
}
