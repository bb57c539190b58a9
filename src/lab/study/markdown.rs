//! Studies as the rows of one Markdown table, such as the gallery's.

use super::cautions::CAUTIONS;
use super::party::Party;
use super::sample::Sample;
use super::{Dossier, Study, measures, verdict};
use crate::lab::confidence::Z_95;
use crate::support::text::printable;
use crate::variant::stem;

const HEADING: &str = "| variant | shares, random | shares, computer | distinct games | skill \
                       | length | choices a turn | warning signs |";
const RULE: &str = "|---|---|---|---|---|---|---|---|";

/// `page` with these rows in its table of studies, which goes at the end if it has none yet.
/// Every byte outside the table stays as it is.
pub(crate) fn with_rows(page: &str, rows: &[String]) -> String {
    let (mark, text) = page.split_at(page.len() - page.trim_start_matches('\u{feff}').len());
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    let first = lines.iter().position(|line| line.trim_end() == HEADING).unwrap_or_else(|| {
        let last = lines.last().copied().unwrap_or(line_end);
        lines.extend((!last.ends_with('\n')).then_some(line_end));
        lines.extend((!last.trim().is_empty()).then_some(line_end));
        lines.len()
    });
    let length = lines[first..].iter().take_while(|line| line.starts_with('|')).count();
    let table = [HEADING, RULE].into_iter().chain(rows.iter().map(String::as_str));
    lines.splice(first..first + length, table.flat_map(|line| [line, line_end]));
    mark.to_owned() + &lines.concat()
}

impl Study {
    /// A row for each subject of a study of one variant.
    pub(crate) fn markdown_rows(&self) -> Vec<String> {
        self.dossiers.iter().map(|dossier| row(dossier, self.dossiers.len())).collect()
    }
}

fn row(dossier: &Dossier, subjects: usize) -> String {
    let (rules, computer) = (&dossier.subject.rules, dossier.computer());
    let label = if subjects > 1 { dossier.name() } else { String::new() };
    let name =
        format!("`{}` {}", stem(&dossier.subject.variant).replace('`', "'"), escaped(&label));
    let figure = |key: &str, decimals: usize| {
        let all = measures::all(rules, &computer?.sums);
        Some(format!("{:.decimals$}", all.iter().find(|it| it.key == key)?.estimate?.value))
    };
    let skill = dossier.ladder.iter().filter_map(|rung| Some(percent(rung.share(Z_95)?.value)));
    let faults = computer.and_then(|sample| verdict::faults(dossier, sample, subjects));
    let mut signs: Vec<String> = faults.into_iter().flatten().map(str::to_owned).collect();
    signs.extend(CAUTIONS.iter().filter_map(|find| Some(find(dossier, subjects)?.claim)));
    let cells = [
        Some(printable(name.trim_end()).replace('|', "\\|")),
        dossier.played().next().and_then(|sample| shares(dossier, sample)),
        computer.and_then(|sample| shares(dossier, sample)),
        computer.map(|sample| sample.sums.distinct_in_words()),
        Some(skill.collect::<Vec<String>>().join(", ")),
        figure("length", 0),
        figure("choices", 1),
        Some(signs.join("; ")),
    ];
    format!("| {} |", cells.map(Option::unwrap_or_default).join(" | ")).replace("|  |", "| |")
}

/// Such as `48 / 52 ±3`.
fn shares(dossier: &Dossier, sample: &Sample) -> Option<String> {
    let parties = Party::judged(&dossier.subject.rules).into_iter();
    let shares: Vec<_> = parties
        .map(|party| sample.sums.endings.results.share(party, Z_95))
        .collect::<Option<_>>()?;
    let reach = shares.iter().map(|share| share.reach()).fold(0.0, f64::max);
    let values: Vec<String> = shares.iter().map(|share| percent(share.value)).collect();
    Some(format!("{} ±{}", values.join(" / "), (100.0 * reach).ceil()))
}

fn percent(share: f64) -> String {
    format!("{:.0}", 100.0 * share)
}

/// An author's words, with no mark left that Markdown would act on.
fn escaped(text: &str) -> String {
    let backslash = |mark: char| "\\`*_[]<>&~".contains(mark).then_some('\\');
    text.chars().flat_map(|mark| backslash(mark).into_iter().chain([mark])).collect()
}
