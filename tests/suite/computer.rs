//! `analyse`, `train`, `bench` and `perft` as commands.

use std::fs;

use crate::common::{Run, Sandbox, assert_snapshot, project_path};

/// A game that is small enough to learn in a moment, and has no shipped weights.
const SMALL: &str = "anti --set board.size=6";

fn weights_in_use(sandbox: &Sandbox, variant: &str) -> String {
    let analysis = sandbox.run(&format!("analyse {variant} --level 1 --json")).json();
    analysis["weights"].as_str().unwrap().to_owned()
}

fn kept_path(report: &str) -> &str {
    report.split_once("Kept in ").unwrap_or_else(|| panic!("{report}")).1.trim()
}

#[test]
fn trained_weights_are_used_for_their_own_rules_alone_and_a_second_run_goes_on() {
    let sandbox = Sandbox::new();
    assert_eq!(weights_in_use(&sandbox, SMALL), "untrained");
    sandbox.run(&format!("train {SMALL} --games 8000")).success();
    assert_eq!(weights_in_use(&sandbox, SMALL), "your own weights from 8,000 games of self-play");
    assert_eq!(weights_in_use(&sandbox, &format!("{SMALL} --set flip.max_run=3")), "untrained");
    let second = sandbox.run(&format!("train {SMALL} --games 16000")).success();
    assert!(second.starts_with("Going on from your own weights from 8,000 games"), "{second}");
    assert_eq!(weights_in_use(&sandbox, SMALL), "your own weights from 24,000 games of self-play");

    let mut bytes = fs::read(kept_path(&second)).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(kept_path(&second), bytes).unwrap();
    let complaint = sandbox.run(&format!("analyse {SMALL}")).failure(1);
    assert!(
        complaint.contains(kept_path(&second)) && complaint.contains("it is damaged"),
        "{complaint}"
    );
}

#[test]
fn so_many_games_give_the_same_weights_on_any_threads_and_kernel() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("train {SMALL} --games 8000 --threads 1 --weights one")).success();
    let mut other =
        sandbox.command(&format!("train {SMALL} --games 8000 --threads 3 --weights other"));
    other.env("FLIPWRIGHT_KERNEL", "portable");
    Run::of(other, "").success();
    assert!(fs::read(sandbox.path("one")).unwrap() == fs::read(sandbox.path("other")).unwrap());
}

#[test]
fn weights_that_are_no_better_are_not_kept() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("train 6x6 --set score.empties=nobody --games 1").success();
    assert!(report.contains("Not kept"), "{report}");
    assert_eq!(weights_in_use(&sandbox, "6x6 --set score.empties=nobody"), "untrained");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_training_with_its_closing_match() {
    let run = Sandbox::new().interrupt("train --minutes 60", "4x4");
    assert_eq!(run.status, 130);
    assert!(run.stdout.contains("Against the untrained player"), "{run:?}");
}

#[test]
fn version_1_weights_still_open_and_only_for_their_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("old", fs::read(project_path("tests/samples/weights-1.weights")).unwrap());
    let complaint = sandbox.run("train 6x6 --games 1 --weights old").failure(1);
    assert!(complaint.contains("it was trained for other rules"), "{complaint}");
    let report = sandbox.run("train anti --set board.size=4 --games 1 --weights old").success();
    assert!(report.starts_with("Going on from your own weights from 20,000 games"), "{report}");
    assert!(
        report.contains("Against the former weights"),
        "they beat the untrained player: {report}"
    );
}

#[test]
fn three_variants_ship_with_weights_of_at_most_6_mb() {
    let sandbox = Sandbox::new();
    for variant in ["default", "othello", "6x6"] {
        assert!(weights_in_use(&sandbox, variant).starts_with("shipped weights"), "{variant}");
    }
    let files = fs::read_dir(project_path("variants/weights")).unwrap();
    assert!(files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() <= 6_000_000);
}

#[test]
fn analyse_shows_exact_values_on_the_board_where_it_can() {
    let shown = Sandbox::new().run("analyze 4x4 --moves b1").success();
    assert_snapshot("analyse", &shown);
}

#[test]
fn perft_divides_and_refuses_what_would_never_end() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("perft othello --depth 3 --divide").success(),
        "d3 14\nc4 14\nf5 14\ne6 14\n56\n"
    );
    assert_eq!(sandbox.run("perft othello --depth 0").success(), "1\n");
    assert_eq!(sandbox.run("perft 4x4 --depth 1000").success(), "60060\n");
    assert!(sandbox.run("perft othello --depth 40").failure(2).contains("too many to count"));
}

#[test]
fn an_unknown_kernel_is_refused() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("perft --depth 1");
    command.env("FLIPWRIGHT_KERNEL", "mmx");
    assert!(Run::of(command, "").failure(2).contains("portable"));
}

#[test]
#[ignore = "slow"]
fn the_benchmarks_node_count_is_the_one_in_the_manual() {
    let nodes = Sandbox::new().run("bench --json").json()["nodes"].clone();
    let page = fs::read_to_string(project_path("docs/performance.md")).unwrap();
    assert!(page.contains(&format!("`nodes: {nodes}`")), "{nodes}");
}
