//! Saves and records of games with goals, teams, the swap rule, and discs that move or leave.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Sandbox, project_path};

/// Over after two moves, when the second team has 5 points and the first 3.
pub(crate) const TEAMS: &str = r#"
board.map = """
. . B W
G G G *
"""
flip.by = "none"
place.rule = "anywhere"
turn.order = ["B", "W", "R", "G"]
seats = [
  { name = "Black", disc = "B", team = "dark" },
  { name = "White", disc = "W", team = "light" },
  { name = "Red", disc = "R", team = "dark" },
  { name = "Green", disc = "G", team = "light" },
]
score.komi = { R = 1 }
"#;

fn replayed(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("replay {arguments} --json")).json()
}

#[test]
fn a_start_that_its_own_opening_has_won_stays_won() {
    let sandbox = Sandbox::new();
    let text = "extends = 'othello'\nwin.captures = 1\n[[starts]]\nid = 'won'\nmoves = 'f5'";
    sandbox.write("won.toml", text).write("none.pgn", "[Event \"x\"]\n*");
    sandbox.run("convert none.pgn out.pgn --variant won.toml").success();
    assert!(sandbox.read("out.pgn").contains(" captures=1,0 ended=captures,B\n"));
    assert_eq!(replayed(&sandbox, "out.pgn")["winners"], json!(["B"]));
}

#[test]
fn the_samples_with_counts_and_a_swap_still_open() {
    let sandbox = Sandbox::new();
    for (flag, name) in [("load", "save-1-counts.txt"), ("record", "variant-1-counts.pgn")] {
        sandbox.write(name, fs::read(project_path("tests/samples").join(name)).unwrap());
        let show =
            |moves: &str| sandbox.run(&format!("show --{flag} {name} {moves} --json")).json();
        let shown = show("");
        assert_eq!(shown["players"], json!(["Ben", "Ada"]), "{name}");
        assert_eq!((&shown["captures"], &shown["over"]), (&json!({"B": 1, "W": 0}), &json!(false)));
        // The fourth quiet turn, of which the start made the first.
        assert_eq!(show("--moves a1-b1")["over"], true, "{name}");
    }
}

#[test]
fn a_swap_is_kept_where_it_is_offered_and_refused_elsewhere() {
    let sandbox = Sandbox::new();
    let rule = "--set turn.swap=true";
    sandbox.write("in.pgn", "[Black \"Ada\"]\n[White \"Ben\"]\n1. f5 swap d6 2. c3 *");
    sandbox.write("in.txt", "f5\nswap\nd6\nc3");
    sandbox.run(&format!("convert in.pgn out.pgn {rule}")).success();
    assert!(sandbox.read("out.pgn").contains("1. f5 swap d6 2. c3 *"));
    for source in ["out.pgn".to_owned(), format!("in.txt {rule}"), format!("f5swapd6c3 {rule}")] {
        assert_eq!(replayed(&sandbox, &source)["moves"], json!(["f5", "swap", "d6", "c3"]));
    }
    assert_eq!(replayed(&sandbox, "out.pgn --after 1")["players"], json!(["Ben", "Ada"]));
    for moves in ["swap f5", "f5 d6 swap", "f5 swap swap d6"] {
        let refusal = sandbox.run(&format!("replay '{moves}' {rule}")).failure(1);
        assert!(refusal.contains("first changes seats"), "{moves}: {refusal}");
    }
    assert!(sandbox.run("replay in.pgn").failure(1).contains("no swap rule"));
    // Without the rule it is a label, as any word is.
    sandbox.write("named.txt", "f5d6c3  Swap");
    assert_eq!(replayed(&sandbox, "named.txt")["moves"], json!(["f5", "d6", "c3"]));
}

#[test]
fn a_save_keeps_the_offer_of_a_swap_after_a_dealt_opening() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "f5d6");
    let game =
        "play othello --set turn.swap=true --openings openings.txt --player Ada --player Ben";
    sandbox.run_with_input(game, "c3\nsave open\nswap\nexport taken.pgn\nquit\n").success();
    let players = |arguments: &str| {
        sandbox.run(&format!("show {arguments} --json")).json()["players"].clone()
    };
    assert_eq!(players("--load open"), json!(["Ada", "Ben"]));
    assert_eq!(players("--load open --moves 'swap d3'"), json!(["Ben", "Ada"]));
    assert_eq!(players("--record taken.pgn"), json!(["Ben", "Ada"]));
    assert!(
        sandbox.run("show --record taken.pgn --moves swap").failure(1).contains("too late to swap")
    );
    sandbox.run_with_input("play --record taken.pgn", "save again\nquit\n").success();
    assert_eq!(players("--load again"), json!(["Ben", "Ada"]));
}

#[test]
fn a_square_that_comes_again_begins_no_new_game_where_discs_move() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "a1-c3 g1-e1\nc3a1 e1g1\na1-c3 g1-e1\nc3-a1\n");
    let moves = json!(["a1-c3", "g1-e1", "c3-a1", "e1-g1", "a1-c3", "g1-e1", "c3-a1"]);
    assert_eq!(replayed(&sandbox, "game.txt --variant ataxx")["moves"], moves);
    assert_eq!(replayed(&sandbox, "f5-d6")["moves"], json!(["f5", "d6"]));
    let run = sandbox.run("replay 'a1-c3 g1-e1 c3-c4' --variant ataxx --json");
    assert!(run.stdout.contains(r#""moves":["a1-c3","g1-e1"]"#), "{run:?}");
    assert!(run.failure(1).contains("move 3, c3-c4, is illegal"));
}

#[test]
fn a_result_names_the_side_that_won() {
    let sandbox = Sandbox::new();
    sandbox.write("teams.toml", TEAMS).write("two.txt", "a1b1\n\nb1a1");
    sandbox.run("convert two.txt two.pgn --variant teams.toml").success();
    assert!(sandbox.read("two.pgn").contains("[Result \"0-1\"]"));
    assert!(sandbox.run("replay two.pgn").success().contains("won by White and Green"));
    let goal = r#"--set 'win.hold=["f5"]' --set score.komi.W=9"#;
    sandbox.run(&format!("convert f5 goal.pgn {goal}")).success();
    assert!(sandbox.read("goal.pgn").contains("[Result \"1-0\"]"));
    sandbox.write("wrong.pgn", sandbox.read("goal.pgn").replace("1-0", "0-1"));
    let warning = sandbox.run("replay wrong.pgn").stderr;
    assert!(warning.contains("given as 0-1") && warning.contains("won by Black"), "{warning}");
}

#[test]
fn only_pgn_takes_othello_with_another_key() {
    let sandbox = Sandbox::new();
    for (key, word) in [
        ("move.jump=2", "jump"),
        ("win.line=7", "row"),
        ("turn.swap=true", "swap"),
        ("place.touch=rival", "next to"),
        ("for.W.flip.max_run=2", "White"),
        ("score.winner=nobody", ""),
        ("turn.quiet_limit=9", ""),
    ] {
        for format in ["ggf", "sgf", "obf", "txt"] {
            let refusal = sandbox.run(&format!("convert f5d6 a.{format} --set {key}")).failure(1);
            let (_, lost) = refusal.split_once("It would lose:\n  ").expect(&refusal);
            assert!(lost.starts_with(char::is_alphabetic) && lost.contains(word), "{key}: {lost}");
        }
    }
}
