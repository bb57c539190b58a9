//! What an editor shows beside a variant's text.

use std::ops::Range;

use serde_json::{Value, json};

use crate::engine::{Rules, Start};
use crate::lab::check::play_test_games;
use crate::studio::play::view;
use crate::studio::request::object;
use crate::variant::{Draft, Inspection, LoadProblem, Location, Report, controls};

pub(super) fn inspect(draft: Draft<'_>) -> Value {
    let Inspection { rules, report, .. } = draft.inspect();
    let layouts = |rules: &Rules| {
        let layout = |start: &Start| (start.id.clone(), rules.lay_out(start).rows());
        rules.settings().starts.iter().map(layout).collect::<Value>()
    };
    let controls = rules.as_ref().map(|rules| controls(rules.settings(), draft.text));
    object([
        ("problems", problems(&report, draft.text)),
        ("variant", rules.as_ref().map(view::variant).into()),
        ("controls", json!(controls.unwrap_or_default())),
        ("layouts", rules.as_ref().map_or(json!({}), layouts)),
    ])
}

pub(super) fn check(draft: Draft<'_>) -> Value {
    let mut inspection = draft.inspect();
    play_test_games(&mut inspection, 0);
    object([("problems", problems(&inspection.report, draft.text))])
}

fn problems(report: &Report, text: &str) -> Value {
    let span = |Range { start, end }: Range<Location>| json!({"from": offset(text, start), "to": offset(text, end), "line": start.line, "column": start.column});
    let problem = |(is_error, problem, own): (bool, LoadProblem, Option<Range<Location>>)| {
        let elsewhere = problem.file.zip(problem.span).filter(|_| own.is_none());
        json!({
            "level": if is_error { "error" } else { "warning" },
            "message": problem.message,
            "help": problem.help,
            "span": own.map(span),
            "elsewhere": elsewhere.map(|(file, span)| format!("{file}, line {}", span.start.line)),
        })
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
