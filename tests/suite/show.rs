//! `show`: boards of every shape, and the rulebook.

use serde_json::json;

use crate::common::{Sandbox, assert_snapshot};

#[test]
fn the_json_has_its_promised_fields() {
    let sandbox = Sandbox::new();
    let board = [
        "..****..", "........", "........", "...WB...", "...BW...", "........", "........",
        "........",
    ];
    let expected = json!({"board": board, "to_move": "B", "legal": ["d3", "c4", "f5", "e6"],
        "score": {"B": 2, "W": 2}, "over": false, "winners": [], "draw": false});
    assert_eq!(sandbox.run("show --json").json(), expected);
    assert_eq!(sandbox.run("show blackhole --seed 9 --json").json()["seed"], 9);
}

#[test]
fn a_hex_board_is_a_hexagon() {
    assert_snapshot("show_hex", &Sandbox::new().run("show macbeth --moves g4").success());
}

#[test]
fn the_widest_board_fits_80_columns() {
    let shown = Sandbox::new().run("show othello --set board.size=26").success();
    assert!(shown.lines().all(|line| line.len() <= 80 && line == line.trim_end()), "{shown}");
}

#[test]
fn every_rule_has_its_words() {
    let sandbox = Sandbox::new();
    let variant = r#"
        seats = [{ name = "Red", disc = "R" }, { name = "Blue", disc = "B" }, { name = "Wall", disc = "W", plays = false }]
        starts = [{ id = "late", moves = "a1", random_unplayable = 1 }]
        board = { width = 12, height = 3, wrap = "horizontal", unplayable = ["l3"], extra_lines = [["a1", "c2", "e1"]] }
        place = { rule = "flip-else-adjacent", opening_zone = ["a1:b1"], supply = 19 }
        turn = { order = ["R", "B", "B"], stuck = "lose" }
        score = { winner = "fewest", values = { "k1:l1" = -10 }, komi = { B = 2.5 }, empties = "winner" }
        [flip]
        directions = ["e", "w", "ne"]
        min_run = 2
        max_run = 4
        across_unplayable = true
        ring_closes = true
        mixed_runs = false
        locked = ["c3"]
        effect = "fade"
        chain = true
    "#;
    assert_snapshot(
        "show_every_rule",
        &sandbox.write("all.toml", variant).run("show all.toml").success(),
    );
}

#[test]
fn a_name_that_is_both_a_shipped_variant_and_a_file_says_which_was_taken() {
    let sandbox = Sandbox::new();
    sandbox.write("4x4.toml", "board.size = 6");
    for command in
        ["show", "check", "perft --depth 1", "study --games 2 --minutes 0.001", "diff 6x6"]
    {
        let said = sandbox.run(&format!("{command} 4x4")).stderr;
        assert_eq!(said.matches("`4x4` is the shipped variant").count(), 1, "{command}: {said}");
    }
    assert_eq!(sandbox.run("show 4x4.toml").stderr, "");
}
