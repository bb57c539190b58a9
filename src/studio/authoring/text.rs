//! What an editor shows beside a variant's text.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::lab::check::play_test_games;
use crate::studio::play::view::Variant;
use crate::studio::request::{Request, within_limit};
use crate::variant::{Draft, Edit, LoadProblem, Location, Merge, Report, Scope};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct AboutText {
    pub(super) text: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct EditRequest {
    pub(super) text: String,
    pub(super) edit: Edit,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ControlsRequest {
    pub(super) text: String,
    pub(super) scope: Scope,
}

/// Two texts that both grew from `base`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct MergeRequest {
    base: String,
    mine: String,
    theirs: String,
}

/// If the text has an error, there are only problems.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Inspection {
    problems: Vec<Problem>,
    variant: Option<Variant>,
    /// By start, the rows of its discs before any opening or draw.
    layouts: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Problem {
    level: Level,
    message: String,
    help: Option<String>,
    span: Option<Span>,
    /// Its file and line, if it is in a file that the text extends.
    elsewhere: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Level {
    Error,
    Warning,
}

/// `from` and `to` index the text as JavaScript does. Lines count from 1.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Span {
    from: usize,
    to: usize,
    line: usize,
}

impl MergeRequest {
    pub(super) fn answer(&self, request: &Request) -> anyhow::Result<Merge> {
        let (base, theirs) = (within_limit(&self.base)?, within_limit(&self.theirs)?);
        Ok(request.draft(&self.mine)?.merged(base, theirs))
    }
}

/// Quick enough for each keystroke.
pub(super) fn inspect(draft: Draft<'_>) -> Inspection {
    let found = draft.inspect();
    let problems = problems(&found.report, draft.text);
    let Some(rules) = found.rules else {
        return Inspection { problems, ..Inspection::default() };
    };
    let starts = rules.settings().starts.iter();
    Inspection {
        problems,
        variant: Some(Variant::of(&rules)),
        layouts: starts.map(|start| (start.id.clone(), rules.lay_out(start).rows())).collect(),
    }
}

/// The problems of [`inspect`], and those that a second of test games finds.
pub(super) fn check(draft: Draft<'_>) -> Vec<Problem> {
    let mut inspection = draft.inspect();
    play_test_games(&mut inspection, 0);
    problems(&inspection.report, draft.text)
}

fn problems(report: &Report, text: &str) -> Vec<Problem> {
    let span = |Range { start, end }: Range<Location>| Span {
        from: offset(text, start),
        to: offset(text, end),
        line: start.line,
    };
    let problem = |(is_error, problem, own): (bool, LoadProblem, Option<Range<Location>>)| {
        let elsewhere = problem.file.zip(problem.span).filter(|_| own.is_none());
        Problem {
            level: if is_error { Level::Error } else { Level::Warning },
            message: problem.message,
            help: problem.help,
            span: own.map(span),
            elsewhere: elsewhere.map(|(file, span)| format!("{file}, line {}", span.start.line)),
        }
    };
    report.marks().map(problem).collect()
}

/// In UTF-16 units, as JavaScript counts.
fn offset(text: &str, Location { line, column }: Location) -> usize {
    let mut lines = text.split_inclusive('\n');
    let before: usize = lines.by_ref().take(line - 1).map(|it| it.encode_utf16().count()).sum();
    let characters = lines.next().unwrap_or_default().chars().take(column - 1);
    before + characters.map(char::len_utf16).sum::<usize>()
}
