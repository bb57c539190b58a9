//! Studies as the rows of one Markdown table, such as the gallery's.

use super::Study;
use super::cautions::CAUTIONS;
use super::report::Report;
use super::sample::Sample;
use crate::lab::arena::{Competitor, Estimate, Z_95};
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
        self.reports.iter().map(|report| row(report, self.reports.len())).collect()
    }
}

fn row(report: &Report, subjects: usize) -> String {
    let computer = report.computer();
    let label = if subjects > 1 { report.name() } else { String::new() };
    let name = format!("`{}` {}", stem(&report.subject.variant).replace('`', "'"), escaped(&label));
    let skill = report.ladder.iter().filter_map(|rung| Some(percent(rung.share(Z_95)?.value)));
    let faults = computer.map(|sample| sample.faults(subjects));
    let mut signs: Vec<String> = faults.into_iter().flatten().map(str::to_owned).collect();
    signs.extend(CAUTIONS.iter().filter_map(|find| Some(find(report, subjects)?.claim)));
    let cells = [
        Some(printable(name.trim_end()).replace('|', "\\|")),
        report.played().next().and_then(shares),
        computer.and_then(shares),
        computer.and_then(Sample::distinct_in_words),
        Some(skill.collect::<Vec<String>>().join(", ")),
        computer.map(|sample| format!("{:.0}", sample.tally.length.value())),
        computer.and_then(|sample| Some(format!("{:.1}", sample.figures().choices?.value))),
        Some(signs.join("; ")),
    ];
    format!("| {} |", cells.map(Option::unwrap_or_default).join(" | ")).replace("|  |", "| |")
}

/// Such as `48 / 52 ±3`.
fn shares(sample: &Sample) -> Option<String> {
    let shares = Competitor::judged(&sample.tally.rules).into_iter().map(|it| sample.share(it));
    let shares: Vec<Estimate> = shares.collect::<Option<_>>()?;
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
