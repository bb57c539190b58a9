//! The ways to give a command a position or a list of openings.

use serde_json::json;

use crate::common::Sandbox;
use crate::replay::{DRAW, USUAL_BOARD};

#[test]
fn a_recorded_position_is_that_of_its_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("games.txt", format!("f5f6\n{DRAW}"));
    for command in ["show", "analyse", "solve --threads 1"] {
        let run = |flags: &str| sandbox.run(&format!("{command} --json {flags}")).json();
        let expected = run(&format!("othello --moves {}", &DRAW[..104]));
        assert_eq!(run("--record games.txt --game 2 --after 52"), expected, "{command}");
        let last = &DRAW[102..104];
        assert_eq!(
            run(&format!("--record games.txt --game 2 --after 51 --moves {last}")),
            expected
        );
        sandbox.run(&format!("{command} --after 3")).failure(2);
    }
    assert_eq!(
        sandbox.run("show default --record games.txt --json").json()["board"][0],
        "..****.."
    );
}

#[test]
fn analyse_takes_a_file_of_positions_and_names_its_variant() {
    let sandbox = Sandbox::with_inputs(&["position.obf"]);
    let analysis = sandbox.run("analyse --positions position.obf --json").json();
    assert_eq!(analysis["moves"], json!([{"move": "a1", "value": 64.0, "exact": true}]));
    assert_eq!(analysis["variant"], "Othello");
    sandbox.write("more.obf", format!("-- X\n{USUAL_BOARD} O"));
    let run = sandbox.run("analyse --positions more.obf --level 1");
    assert!(run.stdout.contains("Line 2:") && run.stdout.contains("Othello: White"), "{run:?}");
    assert!(run.stdout.contains("All are estimates"), "{run:?}");
    assert!(run.failure(1).contains("more.obf:1"));
}

#[test]
fn moves_may_be_pasted_with_their_numbers() {
    let sandbox = Sandbox::new();
    let expected = sandbox.run("show othello --moves f5d6c3 --json").json();
    for moves in ["1. f5 d6 2. c3", "1.F5 2.D6 3.C3 {best} *", "f5-d6-c3", "[\"f5\",\"d6\",\"c3\"]"]
    {
        assert_eq!(sandbox.run(&format!("show othello --moves '{moves}' --json")).json(), expected);
        assert_eq!(
            sandbox.run(&format!("replay '{moves}' --json")).json()["board"],
            expected["board"]
        );
    }
    for moves in ["f5 d6 33", "f5 d6 cc3", "f5 (d6", "37"] {
        sandbox.run(&format!("show othello --moves '{moves}'")).failure(1);
    }
    assert!(sandbox.run("replay f5d6cc3").failure(1).contains("\"cc3\" on line 1 is not a move"));
    assert!(sandbox.run(&format!("replay {DRAW}{DRAW}{DRAW}")).failure(1).contains("game is over"));
}

#[test]
fn a_game_of_othello_on_another_board_is_recognised() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", DRAW);
    for arguments in [&format!("analyse --moves {DRAW}"), "show default --record game.txt"] {
        assert!(sandbox.run(arguments).failure(1).contains("legal in `othello`"), "{arguments}");
    }
    assert!(!sandbox.run("analyse --moves f5a1").failure(1).contains("`othello`"));
}

const MATCH: &str = "match othello --player computer:1 --player random --openings";

#[test]
fn a_match_takes_each_opening_once_before_any_comes_again() {
    // Black's only move ends the first in a win, and the second in a draw.
    let (win, draw) = (
        format!("-O{} X", "X".repeat(62)),
        format!("{}{} X", "-OXXXXXX".to_owned() + &"X".repeat(24), "O".repeat(32)),
    );
    let sandbox = Sandbox::new();
    sandbox.write("two.obf", format!("{win}\n{draw}"));
    let draws = |flags: &str| {
        let result = sandbox.run(&format!("{MATCH} two.obf --json {flags}")).json();
        assert_eq!(result["player_wins"][0], result["player_wins"][1]);
        result["draws"].as_u64().unwrap()
    };
    assert_eq!(draws("--games 12"), 6);
    let firsts: Vec<u64> = (0..8).map(|seed| draws(&format!("--games 2 --seed {seed}"))).collect();
    assert!(firsts.contains(&0) && firsts.contains(&2), "{firsts:?}");
}

#[test]
fn a_list_of_openings_is_checked_before_any_game() {
    let sandbox = Sandbox::with_inputs(&["openings.txt", "club.txt"]);
    let run = sandbox.run(&format!("{MATCH} openings.txt --games 4"));
    assert!(run.success().contains("4 games from a list of 2 openings"));
    sandbox.write("slip.txt", "f5d6c3\nf5f6a1").write("board.obf", format!("{USUAL_BOARD} O"));
    assert!(sandbox.run(&format!("{MATCH} slip.txt")).failure(1).contains("slip.txt:2: game 2"));
    assert!(sandbox.run(&format!("{MATCH} club.txt")).failure(1).contains("--after"));
    sandbox.run(&format!("{MATCH} openings.txt --moves f5")).failure(2);
    let engine = "match othello --player random --player gtp:engine --openings board.obf";
    assert!(sandbox.run(engine).failure(2).contains("GTP cannot tell"));
}
