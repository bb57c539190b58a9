//! Runs the examples of the README and the manual, each page in a fresh folder, top to bottom.
//!
//! A fence marked `toml NAME` writes that file. A `console` fence holds `$ flipwright ...`
//! lines, each followed by its output and then its errors, where a line `...` stands for any lines
//! and `[..]` for any text in a line.

use std::fs;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::common::{Sandbox, project_path};

#[test]
fn every_example_prints_what_its_page_says() {
    let manual = fs::read_dir(project_path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<PathBuf> =
        manual.filter(|it| it.extension() == Some("md".as_ref())).collect();
    pages.push(project_path("README.md"));
    let results: Vec<Result<(), String>> = pages.par_iter().flat_map(run_page).collect();
    assert!(!results.is_empty(), "no example was found");
    let failures: Vec<String> = results.into_iter().filter_map(Result::err).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn run_page(page: &PathBuf) -> Vec<Result<(), String>> {
    let text = fs::read_to_string(page).unwrap();
    let sandbox = Sandbox::new();
    let mut results = Vec::new();
    let mut lines = text.lines();
    while let Some(info) = lines.find_map(|line| line.strip_prefix("```")) {
        let body: Vec<&str> = lines.by_ref().take_while(|&line| line != "```").collect();
        if let Some((_, name)) = info.split_once(' ') {
            sandbox.write(name, body.join("\n") + "\n");
        } else if info == "console" {
            let examples = body.chunk_by(|_, next| !next.starts_with("$ "));
            let located = |failure| format!("{}: {failure}", page.display());
            results.extend(examples.map(|example| run_example(&sandbox, example).map_err(located)));
        }
    }
    results
}

fn run_example(sandbox: &Sandbox, example: &[&str]) -> Result<(), String> {
    let (command, expected) = (example[0], example[1..].join("\n"));
    let arguments = command.strip_prefix("$ flipwright").ok_or(format!("cannot run {command}"))?;
    let run = sandbox.run(arguments);
    let printed = run.stdout + &run.stderr;
    if lines_match(&trimmed(&expected), &trimmed(&printed)) {
        return Ok(());
    }
    Err(format!("{command}\n--- the page says\n{expected}\n--- it prints\n{printed}"))
}

fn trimmed(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

fn lines_match(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|at| lines_match(rest, &printed[at..])),
        ([wanted, rest @ ..], [line, others @ ..]) => {
            line_matches(wanted, line) && lines_match(rest, others)
        }
        _ => expected.is_empty() && printed.is_empty(),
    }
}

fn line_matches(wanted: &str, line: &str) -> bool {
    let Some((head, tail)) = wanted.split_once("[..]") else { return wanted == line };
    let Some(rest) = line.strip_prefix(head) else { return false };
    (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|rest| line_matches(tail, rest))
}

#[test]
fn wildcards_stand_only_for_what_they_say() {
    assert!(lines_match(&["a [..] c", "...", "z"], &["a b c", "x", "y", "z"]));
    assert!(!lines_match(&["a [..] c"], &["a b d"]));
    assert!(!lines_match(&["a"], &["a", "b"]));
    assert!(!lines_match(&["...", "z"], &["z", "y"]));
}
