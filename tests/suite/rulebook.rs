//! What players are told: the rulebook, the author's notes, the score and the end.

use flipwright::Rules;

use crate::common::{Sandbox, assert_snapshot};

const DUEL: &str = "--player Ada --player Ben";
const NOTES: &str =
    "extends = '4x4'\nnotes = \"\"\"\nFirst <b>one</b>,\nwrapped.\n\nTips:\n- a\n- b\n\"\"\"";

fn rulebook(sandbox: &Sandbox, variant: &str) -> String {
    let shown = sandbox.run(&format!("show {variant}")).success();
    shown[shown.find("The aim").unwrap()..].to_owned()
}

#[test]
fn games_of_each_kind_are_told_to_a_player() {
    let sandbox = Sandbox::new();
    sandbox.write("movers.toml", "extends = 'ataxx'\nplace.supply = 0\nmove.slide = 'diagonal'");
    let games = [
        "snort",
        "four-in-a-row",
        "ataxx",
        "movers.toml",
        "partners",
        "siege",
        "wharf",
        "hex",
        "afterglow",
        "tollgate",
    ];
    let books = games.map(|game| format!("# {game}\n{}", rulebook(&sandbox, game)));
    assert_snapshot("rulebooks", &books.join("\n"));
    assert!(!books[3].contains("lace"), "no disc is placed where discs only move");
    let said = sandbox.run_with_input(&format!("play snort {DUEL}"), "rules").success();
    assert!(said.contains(&rulebook(&sandbox, "snort")));
}

#[test]
fn games_with_formulas_are_played_saved_exported_and_served() {
    for (game, moves) in
        [("afterglow", "f5 d6 c3"), ("tollgate", "f5 f6 f7 g7 h7"), ("hex", "a1 swap b2")]
    {
        let sandbox = Sandbox::new();
        let shown = |source: &str| {
            let mut shown = sandbox.run(&format!("show {source} --json")).json();
            shown.as_object_mut().unwrap().remove("players");
            shown
        };
        let answers = format!("{}\nundo\nredo\nsave s\nexport g.pgn", moves.replace(' ', "\n"));
        sandbox.run_with_input(&format!("play {game} {DUEL}"), answers).success();
        let expected = shown(&format!("{game} --moves '{moves}'"));
        assert_eq!([shown("--load s"), shown("--record g.pgn")], [expected.clone(), expected]);
        let commands = "genmove b\ngenmove w\nundo\ngenmove w\nshowboard";
        let replies = sandbox.run_with_input(&format!("gtp {game} --player random"), commands);
        assert!(!replies.success().contains("\n? "), "{game}");
    }
}

#[test]
fn notes_stay_text_and_are_no_rule_and_not_inherited() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", NOTES).write("b.toml", "extends = 'a'");
    let lines = ["Notes       First <b>one</b>, wrapped.", "Tips:", "- a", "- b\n"];
    assert!(rulebook(&sandbox, "a.toml").ends_with(&lines.join("\n            ")));
    assert!(!rulebook(&sandbox, "b.toml").contains("Notes"));
    sandbox.run("diff 4x4 a.toml").success();
    let rules = Rules::from_toml(NOTES).unwrap();
    assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules);
    sandbox.run_with_input(&format!("play a.toml {DUEL}"), "save s\nexport g.pgn").success();
    for kept in ["--load s", "--record g.pgn"] {
        assert_eq!(rulebook(&sandbox, kept), rulebook(&sandbox, "a.toml"));
    }
    assert!(!rulebook(&sandbox, r#"--set 'notes="\u001b[2J"'"#).contains('\u{1b}'));
    let weights =
        |flags: &str| sandbox.run(&format!("analyse 6x6 --level 1 --json {flags}")).json();
    assert_eq!(weights("--set notes=Hello")["weights"], weights("")["weights"]);
}

#[test]
fn no_score_is_shown_where_it_decides_nothing() {
    let sandbox = Sandbox::new();
    for (game, is_scored) in [("snort", false), ("gomoku", false), ("sudden-death", true)] {
        let played = sandbox.run(&format!("play {game} {DUEL}")).success();
        let shown = sandbox.run(&format!("show {game}")).success();
        assert_eq!([played.contains("Score:"), shown.contains("Score:")], [is_scored; 2], "{game}");
    }
    let replayed = sandbox.run("replay a1 --variant snort").success();
    assert!(replayed.ends_with("Moves: a1\nWhite (W) to move.\n"), "{replayed}");
}

#[test]
fn the_end_says_why_nobody_could_move() {
    for (game, why) in [
        (
            "othello --moves e6f4e3f6g5d6e7f5c5",
            "Nobody can move: no empty square would flip a disc.",
        ),
        ("4x4 --set place.supply=1 --moves b1a1", "Nobody can move: no disc is left to place."),
        ("tic-tac-toe --moves a1b1c1b2a2a3c2c3b3", "The board is full."),
        (
            "snort --set board.size=3 --moves b2a1c1a3c3",
            "cannot move, and so loses: no empty square is clear of rival discs.",
        ),
    ] {
        for command in [format!("show {game}"), format!("play {game} {DUEL}")] {
            let said = Sandbox::new().run(&command).success().replace('\n', " ");
            assert!(said.contains(why), "{said}");
            assert!(!game.starts_with("snort") || said.contains(" wins."), "{said}");
        }
    }
}

#[test]
fn at_the_menu_the_name_of_a_save_loads_it() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(&format!("play 4x4 {DUEL}"), "b1\nsave my game\nsave 6x6").success();
    for answer in ["my game", "'my game'", "load 6x6"] {
        let said = sandbox.run_with_input("", answer).success();
        assert!(said.contains("Going on with Ada against Ben"), "{said}");
    }
    assert!(sandbox.run_with_input("", "6x6").success().contains("Flipwright: Othello 6x6"));
}
