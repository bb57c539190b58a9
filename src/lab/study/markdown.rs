//! Studies as the rows of one Markdown table, such as the gallery's.

use super::Study;
use super::playtest::{ConclusionKind, level_of};
use super::report::Report;
use super::sample::Sample;
use super::verdict::few_distinct;
use crate::lab::arena::{Competitor, Z_95};
use crate::support::text::printable;
use crate::variant::stem;

const HEADING: &str = "| variant | conclusion | level | wins, draws | at random | perfect play | skill \
                       | length | choices a turn | warning signs |";
const RULE: &str = "|---|---|---|---|---|---|---|---|---|---|";
/// How the heading begins, now and in pages that earlier releases wrote.
const BEGINNINGS: [&str; 2] = ["| variant | conclusion | level |", "| variant | shares, random |"];

/// `page` with these rows in its table of studies, which goes at the end if it has none yet.
/// Every byte outside the table stays as it is.
pub(crate) fn with_rows(page: &str, rows: &[String]) -> String {
    let (mark, text) = page.split_at(page.len() - page.trim_start_matches('\u{feff}').len());
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    let is_heading = |line: &&str| BEGINNINGS.iter().any(|it| line.starts_with(it));
    let first = lines.iter().position(is_heading).unwrap_or_else(|| {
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
    let name = format!(
        "`{}` {}",
        stem(&report.subject.variant).replace('`', "'").replace('|', "\\|"),
        escaped(&label)
    );
    let skill =
        report.ladder.iter().filter_map(|rung| Some(percent(rung.shown_share(Z_95)?.value)));
    let faults = computer.map(|sample| sample.faults(subjects));
    let mut signs: Vec<String> = faults.into_iter().flatten().map(str::to_owned).collect();
    let (subject, answer) = (&report.subject, report.answer());
    signs.extend(
        report.trend().into_iter().chain(few_distinct(report)).map(|it| escaped(&it.claim)),
    );
    let strongest = report.shown().skip(1).last();
    let why =
        (answer.kind == ConclusionKind::Broken).then(|| format!(": {}", escaped(&answer.why)));
    let cells = [
        Some(printable(name.trim_end())),
        Some(answer.kind.word() + &why.unwrap_or_default()),
        strongest.map(|sample| level_of(sample.player).to_string()),
        strongest.map(|it| format!("{} ({} games)", results(it), it.tally.games())),
        report.played().next().map(results),
        report.playtest.proved.perfect().map(|it| escaped(&it.in_words(subject))),
        Some(skill.collect::<Vec<String>>().join(", ")),
        computer.map(|sample| format!("{:.0}", sample.tally.length.value())),
        computer.and_then(|sample| Some(format!("{:.1}", sample.figures().choices?.value))),
        Some(signs.join("; ")),
    ];
    format!("| {} |", cells.map(Option::unwrap_or_default).join(" | ")).replace("|  |", "| |")
}

/// Such as `46 / 50, 4`.
fn results(Sample { tally, .. }: &Sample) -> String {
    let part = |games: u64| percent(games as f64 / tally.games() as f64);
    let wins = Competitor::judged(&tally.rules).into_iter().map(|it| part(tally.wins(it)));
    format!("{}, {}", wins.collect::<Vec<String>>().join(" / "), part(tally.results.draws))
}

fn percent(share: f64) -> String {
    format!("{:.0}", 100.0 * share)
}

/// An author's words, with no mark left that Markdown would act on.
fn escaped(text: &str) -> String {
    let backslash = |mark: char| "\\`*_[]<>&~|".contains(mark).then_some('\\');
    text.chars().flat_map(|mark| backslash(mark).into_iter().chain([mark])).collect()
}
