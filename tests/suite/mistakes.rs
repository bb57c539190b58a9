//! What `check` says of files with mistakes, and of files past a limit.

use std::fs;

use flipwright::Rules;

use crate::common::{Sandbox, assert_snapshot, project_path, trials};
use crate::referee::Chance;

/// Each file of `tests/data/mistakes` has a snapshot of its errors or warnings.
#[test]
fn each_mistake_is_shown_with_its_place_and_its_fix() {
    for entry in fs::read_dir(project_path("tests/data/mistakes")).unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let sandbox = Sandbox::new();
        sandbox.write("mine.toml", fs::read(&path).unwrap());
        let checked = sandbox.run("check mine.toml");
        assert_snapshot(&format!("check_{stem}"), &format!("{}{}", checked.stderr, checked.stdout));
        // `check` and the other commands share one loader, so they accept the same files.
        let status = if stem.starts_with("warning") { 0 } else { 1 };
        assert_eq!([checked.status, sandbox.run("perft mine.toml --depth 1").status], [status; 2]);
    }
}

#[test]
fn a_mistake_may_begin_with_a_character_of_several_bytes() {
    for text in ["board.map = é\"\"", "name = “\"", "name = 李''"] {
        let message = Sandbox::new().write("mine.toml", text).run("check mine.toml").failure(1);
        assert!(message.contains(text), "{message}");
    }
}

#[test]
fn a_mistake_in_a_setting_is_shown_like_one_in_a_file() {
    let flags = "--set flip.max_rn=2 --set board.wrap=yes --set starts.ofset-1.shift=[1,1] \
                 --set starts.standard.shift=[9,0] --set extends=torus";
    let sandbox = Sandbox::new();
    assert_snapshot("check_settings", &sandbox.run(&format!("check default {flags}")).failure(1));
    assert!(sandbox.run("check default --set chain").failure(2).contains("flip.max_run=2"));
}

#[test]
fn a_mistake_of_a_parent_is_shown_in_the_parent() {
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", "board.size = 8\nstarts = [{ id = 'a', discs = { B = ['a1'] } }]");
    sandbox.write("mine.toml", "extends = 'base'\nboard.unplayable = ['a1']");
    let run = sandbox.run("check base.toml mine.toml --json");
    let results: Vec<serde_json::Value> =
        run.stdout.lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!(
        (run.status, &results[0]["ok"], &results[1]["ok"]),
        (1, &true.into(), &false.into())
    );
    let place =
        ["file", "line", "column"].map(|field| results[1]["diagnostics"][0][field].to_string());
    assert_eq!(place, ["\"base.toml\"", "2", "38"]);
}

#[test]
fn a_limit_is_reached_and_not_passed() {
    let list = |entry: &dyn Fn(usize) -> String, count| {
        (0..count).map(entry).collect::<Vec<_>>().join(",")
    };
    type TextOfSize<'a> = &'a dyn Fn(usize) -> String;
    let cases: [(usize, &str, TextOfSize); 7] = [
        (10_000, "10,000", &|n| format!("starts = [{}]", list(&|i| format!("{{id='s{i}'}}"), n))),
        (1_000, "1,000", &|n| {
            format!("board.extra_lines = [{}]", list(&|_| "['a1','c2','b4']".into(), n))
        }),
        (64, "at most 64", &|n| {
            format!("turn.order = [{}]", list(&|i| ["'B'", "'W'"][i % 2].into(), n))
        }),
        (26, "1 to 26", &|n| format!("board.width = {n}")),
        (10_000, "10000", &|n| format!("score.komi.W = -{n}")),
        (10_000, "10000", &|n| format!("place.supply = {n}")),
        (1 << 20, "1 MiB", &|n| "#".repeat(n - "extends = 'othello'\n".len())),
    ];
    let sandbox = Sandbox::new();
    for (limit, named, text) in cases {
        let run = |count| {
            sandbox.write("v.toml", format!("extends = 'othello'\n{}", text(count)));
            sandbox.run("perft v.toml --depth 1")
        };
        run(limit).success();
        assert!(run(limit + 1).failure(1).contains(named), "{named}");
    }
}

#[test]
fn extends_is_never_too_deep_or_circular() {
    let sandbox = Sandbox::new();
    sandbox.write("0.toml", "board.size = 4");
    for depth in 1..=17 {
        sandbox.write(&format!("{depth}.toml"), format!("extends = '{}'", depth - 1));
    }
    sandbox.run("check 16.toml").success();
    assert!(sandbox.run("check 17.toml").failure(1).contains("more than 16 files deep"));
    sandbox.write("0.toml", "extends = '1.toml'");
    assert!(
        sandbox.run("check 2.toml").failure(1).contains("circular: 1.toml -> 0.toml -> 1.toml")
    );
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let text = format!("board.size = 8\nflip.locked = [{}]", "'z9',\n".repeat(5_000));
    let errors = Sandbox::new().write("v.toml", text).run("check v.toml").failure(1);
    assert_eq!(errors.matches("is off the board").count(), 50);
    assert!(errors.contains("and 4,950 more problems"));
}

#[test]
fn escape_codes_in_a_file_never_reach_the_terminal() {
    let text =
        "\"\\u001b[2J\" = 1 # \u{9b}2J \u{202e}\nboard.map = \"\\u001b\"\nname = '\u{1b}[31m'";
    let sandbox = Sandbox::new();
    let mut command = sandbox.write("v.toml", text).command("check v.toml");
    // Forced colour keeps the output from being stripped, as on a terminal.
    let errors =
        String::from_utf8(command.env("CLICOLOR_FORCE", "1").output().unwrap().stderr).unwrap();
    assert!(errors.contains("unknown key"));
    for code in ["\u{1b}[2J", "\u{1b}[31m", "\u{9b}", "\u{202e}"] {
        assert!(!errors.contains(code), "{errors:?}");
    }
}

#[test]
fn a_damaged_file_gives_an_error_or_rules_that_start_and_read_back() {
    let folders =
        ["variants", "tests/data/mistakes"].map(|name| fs::read_dir(project_path(name)).unwrap());
    let mut texts: Vec<String> = folders
        .into_iter()
        .flatten()
        .filter_map(|it| fs::read_to_string(it.unwrap().path()).ok())
        .collect();
    texts.sort();
    let lines: Vec<&str> = texts.iter().flat_map(|text| text.lines()).collect();
    let scraps = [
        "", "\"", "\"\"\"", "[", "]", "{", "\n", "-", "0", "9", "é", "李", "\\", ".", "B", "*",
        "\t",
    ];
    for seed in 0..trials(1_500) {
        let chance = &mut Chance::new(seed);
        let mut text: Vec<String> = chance.pick(&texts).chars().map(String::from).collect();
        text.push("\n".into());
        for _ in 0..chance.within(1..=3) {
            let at = chance.within(0..=text.len() as i32 - 1) as usize;
            let line = format!("\n{}\n", chance.pick(&lines));
            text[at] = if text[at] == "\n" { line } else { chance.pick(&scraps).to_owned() };
        }
        match Rules::from_toml(&text.concat()) {
            Ok(rules) => {
                assert!(rules.starts().all(|id| rules.start(Some(id), seed).is_ok()), "{seed}");
                assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules, "{seed}");
            }
            Err(error) => assert!(error.to_string().contains("help: "), "{seed}: {error}"),
        }
    }
}
