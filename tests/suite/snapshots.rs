//! The shipped variants' snapshots, through insta, and the `snapshot` command.

use std::collections::BTreeSet;
use std::{fs, panic};

use crate::common::{Run, Sandbox, assert_snapshot, project_path};

const SMALL: &str = "extends = 'othello'\n[board]\nsize = 4\n";

fn stems(folder: &str, extension: &str) -> BTreeSet<String> {
    let names = fs::read_dir(project_path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter_map(|name| Some(name.to_str()?.strip_suffix(extension)?.to_owned())).collect()
}

fn body(snapshot: &str) -> &str {
    snapshot.split_once("\n---\n").unwrap().1
}

/// A folder with `mine.toml` and its snapshot.
fn accepted(variant: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", variant).run("snapshot mine.toml --accept").success();
    sandbox
}

fn printed(run: Run, status: i32) -> String {
    assert_eq!(run.status, status, "{run:?}");
    run.stdout
}

#[test]
fn every_variant_matches_its_snapshot() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("snapshot --accept");
    command.arg(project_path("variants"));
    Run::of(command, "").success();
    // Going on after a failure leaves every candidate for `cargo insta review`, not just the first.
    let differs = |stem: &String| {
        let fresh = sandbox.read(&format!("snapshots/{stem}.snap"));
        let settings = || {
            insta::with_settings!({
                snapshot_path => project_path("snapshots"),
                prepend_module_to_snapshot => false,
                omit_expression => true,
            }, { insta::assert_snapshot!(stem.as_str(), body(&fresh)) });
        };
        panic::catch_unwind(settings).is_err()
    };
    let differing: Vec<String> = stems("variants", ".toml").into_iter().filter(differs).collect();
    assert!(
        differing.is_empty(),
        "{differing:?} differ: run `cargo insta review` or `cargo run snapshot variants --review`"
    );
}

#[test]
fn what_cannot_change_play_still_changes_a_snapshot() {
    let sandbox = accepted(SMALL);
    for key in ["regions.keep = ['a1']", "turn.swap = true"] {
        let run = sandbox.write("mine.toml", format!("{key}\n{SMALL}")).run("snapshot mine.toml");
        assert!(printed(run, 1).contains("1 changed"), "{key}");
    }
}

#[test]
fn variants_and_snapshots_pair_one_to_one() {
    assert_eq!(stems("variants", ".toml"), stems("snapshots", ".snap"));
}

/// A folder with a released snapshot, and the rules in it as `mine.toml`.
fn with_sample(format: u32) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    let path = project_path(&format!("tests/samples/snapshot-{format}.snap"));
    let sample = fs::read_to_string(path).unwrap();
    let (_, rest) = sample.split_once("=== Rules ===").unwrap();
    sandbox.write("mine.toml", rest.split_once("=== Starts ===").unwrap().0);
    sandbox.write("snapshots/mine.snap", &sample);
    (sandbox, sample)
}

#[test]
fn the_frozen_samples_still_give_their_rules_and_still_match() {
    for format in [1, 2] {
        let (sandbox, sample) = with_sample(format);
        assert_eq!(sandbox.run("diff mine.toml").success(), "The rules are the same.\n");
        sandbox.run("snapshot mine.toml").success();
        assert_eq!(sandbox.read("snapshots/mine.snap"), sample);
    }
}

#[test]
fn an_older_format_is_renewed_when_accepted_and_still_tells_of_a_change() {
    let (sandbox, _) = with_sample(1);
    let rules = sandbox.read("mine.toml");
    sandbox.write("mine.toml", rules.replace("W = 1.5", "W = 2.5"));
    let report = printed(sandbox.run("snapshot mine.toml --full"), 1);
    assert!(report.contains("(score.komi)") && !report.contains("format"), "{report}");
    sandbox.write("mine.toml", &rules).run("snapshot mine.toml --accept").success();
    assert_eq!(sandbox.read("snapshots/mine.snap"), accepted(&rules).read("snapshots/mine.snap"));
}

#[test]
fn a_start_is_drawn_as_show_draws_it() {
    for variant in ["treasure", "wharf", "gomoku", "yavalath"] {
        let stored =
            fs::read_to_string(project_path(&format!("snapshots/{variant}.snap"))).unwrap();
        let shown = Sandbox::new().run(&format!("show {variant}")).success();
        let is_row = |line: &&str| line.contains("  ") && !line.contains(": ");
        let rows: Vec<&str> =
            shown.lines().skip_while(|it| !is_row(it)).take_while(is_row).collect();
        assert!(rows.len() > 4 && stored.contains(&rows.join("\n")), "{shown}");
    }
}

#[test]
fn another_spelling_of_the_same_rules_is_no_difference() {
    let sandbox = accepted("extends = '6x6'\n[board]\nunplayable = ['b1:e1']\n");
    for spelling in [
        "# Why not.\nextends = '6x6'\nboard.unplayable = ['E1', 'c1', 'd1', 'b1']\n",
        "[score]\nempties = 'winner'\n[board]\nunplayable = ['e1:b1']\nheight = 6\nwidth = 6\n",
        "extends = '6x6'\n[flip]\nmin_run = 1\ndirections = 'all'\n[board]\nunplayable = ['b1:e1']",
    ] {
        sandbox.write("mine.toml", spelling).run("snapshot mine.toml").success();
    }
}

#[test]
fn lines_and_turns_in_another_order_still_match_unless_the_snapshot_was_touched() {
    let sandbox =
        accepted(&format!("{SMALL}extra_lines = [['a1', 'b2', 'c1'], ['a4', 'b3', 'c4']]"));
    let lines = "extra_lines = [['c4', 'b3', 'a4'], ['a1', 'b2', 'c1']]";
    sandbox.write("mine.toml", format!("{SMALL}{lines}\n[turn]\norder = ['B', 'W', 'B', 'W']"));
    sandbox.run("snapshot mine.toml").success();
    let touched = sandbox.read("snapshots/mine.snap").replace("discs placed ", "discs placed 1");
    sandbox.write("snapshots/mine.snap", touched);
    assert!(printed(sandbox.run("snapshot mine.toml"), 1).contains("-   discs placed 1"));
}

#[test]
fn a_difference_leads_with_the_rule_and_is_short() {
    let sandbox = accepted("extends = 'othello'");
    sandbox.write("mine.toml", "extends = 'othello'\nscore.komi.W = 2.5");
    let report = printed(sandbox.run("snapshot mine.toml"), 1).replace('\\', "/");
    assert_eq!(report.lines().nth(1), Some("Winning (score.komi)"));
    assert_snapshot("snapshot-komi", &report);
    assert!(printed(sandbox.run("snapshot mine.toml --full"), 1).contains("+   W: wins"));
}

#[test]
fn a_key_has_a_section_if_some_game_uses_it() {
    let stored = |text: &str| accepted(text).read("snapshots/mine.snap");
    // Only a lopsided game uses up such a supply.
    assert!(stored("extends = 'othello'\nplace.supply = 33").contains("=== Rule place.supply"));
    assert!(!stored(&format!("flip.locked = ['a1']\n{SMALL}")).contains("=== Rule "));
    assert!(!stored("extends = 'tic-tac-toe'").contains("score.empties"));
}

#[test]
fn a_small_change_leaves_the_sample_game_alone() {
    let game = |rules: &str| {
        let snapshot = accepted(&format!("extends = '6x6'\n{rules}")).read("snapshots/mine.snap");
        let (_, rest) = snapshot.split_once("=== Sample game ===\n").unwrap();
        let moves = rest.split_once("\n\n").unwrap().0;
        moves.split_whitespace().map(str::to_owned).collect::<Vec<_>>()
    };
    let plain = game("");
    let last = plain.last().unwrap();
    // That square is a legal move for much of the game, so drawing by index would reshuffle it.
    assert_eq!(game(&format!("board.unplayable = ['{last}']")), plain[..plain.len() - 1]);
    assert_eq!(game("score.komi.W = 3"), plain);
}

#[test]
fn a_change_is_shown_and_stored_only_when_accepted() {
    let sandbox = accepted(SMALL);
    let before = sandbox.read("snapshots/mine.snap");
    sandbox.write("mine.toml", format!("{SMALL}[flip]\nmax_run = 1\n"));
    let report = printed(sandbox.run("snapshot mine.toml"), 1);
    for expected in ["+ max_run = 1", "A run of more than 1 disc", "they disagree about"] {
        assert!(report.contains(expected), "{report}");
    }
    for answers in ["r\n", "s\n", "q\n", "", "what\n"] {
        printed(sandbox.run_with_input("snapshot mine.toml --review", answers), 1);
        assert_eq!(sandbox.read("snapshots/mine.snap"), before);
    }
    sandbox.run_with_input("snapshot mine.toml --review", "what\r\n Accept \r\n").success();
    assert_ne!(sandbox.read("snapshots/mine.snap"), before);
    sandbox.run("snapshot mine.toml").success();
}

#[test]
fn a_missing_snapshot_is_a_difference_and_is_not_written() {
    let sandbox = Sandbox::new();
    assert!(printed(sandbox.run("snapshot 4x4 --dir kept"), 1).contains("4x4 has no snapshot"));
    assert!(!sandbox.path("kept").exists());
}

#[test]
fn a_windows_checkout_with_instas_header_is_no_difference_and_keeps_the_header() {
    let sandbox = accepted(SMALL);
    let header = "---\nsource: tests/suite/snapshots.rs\nexpression: text\n---\n";
    let text = format!("\u{feff}{header}{}", body(&sandbox.read("snapshots/mine.snap")));
    for line_end in ["\r", "\r\n"] {
        sandbox.write("snapshots/mine.snap", text.replace('\n', line_end));
        sandbox.run("snapshot mine.toml").success();
    }
    sandbox.write("snapshots/mine.snap.new", "").write("mine.toml", "board.size = 4");
    sandbox.run("snapshot mine.toml --accept").success();
    assert!(sandbox.read("snapshots/mine.snap").starts_with(header));
    assert!(!sandbox.path("snapshots/mine.snap.new").exists());
}

#[test]
fn only_a_snapshot_without_any_variant_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("v/a.toml", SMALL).write("v/b.toml", SMALL).write("v/c.toml", SMALL);
    sandbox.run("snapshot v v/a.toml --accept").success();
    fs::remove_file(sandbox.path("v/c.toml")).unwrap();
    for arguments in ["snapshot v", "snapshot v/a.toml"] {
        let report = sandbox.run(arguments).success();
        assert!(report.contains("c.snap has no variant") && !report.contains("b.snap"), "{report}");
    }
}

#[test]
fn two_variants_with_one_stem_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("one/mine.toml", SMALL).write("two/Mine.toml", SMALL);
    assert!(sandbox.run("snapshot one two --accept").failure(2).contains("would share"));
    assert!(!sandbox.path("snapshots").exists());
}

#[test]
fn a_bad_variant_is_trouble_but_the_others_are_still_done() {
    let sandbox = Sandbox::new();
    sandbox.write("v/a.toml", "board.size = 99").write("v/b.toml", SMALL);
    assert!(sandbox.run("snapshot v --accept").failure(2).contains("a.toml"));
    sandbox.run("snapshot v/b.toml").success();
}

#[test]
fn a_damaged_snapshot_can_be_replaced_but_a_newer_one_is_left_alone() {
    let sandbox = accepted(SMALL);
    let good = sandbox.read("snapshots/mine.snap");
    sandbox.write("snapshots/mine.snap", good.replace("[board]", "<<<<<<< HEAD\n[board]"));
    let line = good.lines().position(|line| line == "[board]").unwrap() + 1;
    assert!(sandbox.run("diff mine.toml").failure(2).contains(&format!("mine.snap:{line}:")));
    assert!(printed(sandbox.run("snapshot mine.toml"), 1).contains("- <<<<<<< HEAD"));
    sandbox.run("snapshot mine.toml --accept").success();
    assert_eq!(sandbox.read("snapshots/mine.snap"), good);
    sandbox.write("snapshots/mine.snap", good.replace("format 2", "format 3"));
    assert!(sandbox.run("snapshot mine.toml --accept").failure(2).contains("install a newer one"));
}

#[test]
fn an_authors_words_stay_text_and_load_again() {
    let words = "\"x\\n=== Starts ===\\n---\\n\\u001b[2J\"";
    let sandbox =
        accepted(&format!("about = {words}\n{SMALL}[[starts]]\nid = 'a'\nname = {words}"));
    assert!(!sandbox.read("snapshots/mine.snap").contains('\u{1b}'));
    sandbox.run("diff mine.toml").success();
}

#[test]
fn the_smallest_board_has_a_snapshot() {
    let sandbox =
        accepted("board.size = 1\nplace.rule = 'anywhere'\nstarts = [{id='a', pattern=''}]");
    assert!(sandbox.read("snapshots/mine.snap").contains("B 1, W 0; B wins"));
}
