//! A list of starts replaces the inherited one whole, where an author may mean to add to it.

use toml::de::DeTable;

use super::Ancestor;
use crate::support::text::{counted, listed};
use crate::variant::file::VariantFile;
use crate::variant::report::{Diagnostic, Report};
use crate::variant::suggest::ticked;

const MOST_NAMED: usize = 5;

/// `ancestors` has the oldest first, and the variant's own text last.
pub(super) fn warn(file: &VariantFile, ancestors: &[Ancestor], report: &mut Report) {
    let (starts, Some((own, parents))) = (file.starts.items(), ancestors.split_last()) else {
        return;
    };
    let Some(first) = starts.first().filter(|start| own.source.holds(start.id.span)) else {
        return;
    };
    let mut lost = parents.iter().rev().find_map(written_ids).unwrap_or_default();
    lost.retain(|id| starts.iter().all(|start| start.id.value != *id));
    let gone = match lost.len() {
        0 => return,
        1 => format!("{} is", ticked(&lost[0])),
        2..=MOST_NAMED => format!("{} are", listed(lost.iter().map(|id| ticked(id)), "and")),
        many => format!("{} are", counted(many as u64, "start")),
    };
    let message = format!("these starts replace the inherited ones, so {gone} gone");
    let help = "copy in those that you want to keep: `flipwright new --from` writes them all out";
    report.add(Diagnostic::warning(message).at(first.id.span).help(help));
}

/// The ids of the starts that a file lists, if it does.
fn written_ids(ancestor: &Ancestor) -> Option<Vec<String>> {
    let (table, _) = DeTable::parse_recoverable(&ancestor.source.text);
    let starts = table.get_ref().get("starts")?.get_ref().as_array()?.iter();
    let ids = starts.filter_map(|start| start.get_ref().get("id")?.get_ref().as_str());
    Some(ids.map(str::to_owned).collect())
}
