//! Four in a row, Ataxx and gomoku, as their own programs write them.

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::replay::{games, replay};

const DROPS: &str = "--variant four-in-a-row --json";

/// Each game's moves with spaces between, or `!` for one that has a fault.
fn lines(name: &str, text: &str, flags: &str) -> Vec<String> {
    let line = |game: &Value| match game["moves"].as_array().unwrap() {
        _ if game["legal"] == false => "!".to_owned(),
        moves => moves.iter().map(|it| it.as_str().unwrap()).collect::<Vec<_>>().join(" "),
    };
    games(&replay(name, text, flags)).iter().map(line).collect()
}

#[test]
fn with_gravity_a_column_is_a_move_wherever_moves_are_read() {
    let sandbox = Sandbox::new();
    let shown = |moves: &str| sandbox.run(&format!("show four-in-a-row --json --moves '{moves}'"));
    let (squares, expected) = ("d6 d5 e6 c6", shown("d6 d5 e6 c6").json());
    let forms = ["4453", "4 4 5 3", "4,4,5,3", "44 53", "4-4-5-3", "d d e c", "DDEC", "d6 d e c6"];
    let numbered =
        ["1. 4 4 2. 5 3", "1.d d 2.e c", "1) 4 4 2) 5 3", "1 d d 2 e c", "1 d6 d5 2 e6 c6"];
    for moves in forms.into_iter().chain(numbered) {
        assert_eq!(shown(moves).json(), expected, "{moves}");
        assert_eq!(lines("a.txt", moves, DROPS), [squares], "{moves}");
        let pgn = format!("[Variant \"four-in-a-row\"]\n\n{moves} *");
        assert_eq!(lines("a.pgn", &pgn, "--json"), [squares], "{moves}");
    }
    assert_eq!(shown("d6 4 e 3").json(), expected);
    assert_eq!(lines("a.csv", "id,moves\n1,4453\n2,4", DROPS), [squares, "d6"]);
    assert_eq!(sandbox.run(&format!("replay 4453 {DROPS}")).json()["board"], expected["board"]);
    let said = sandbox.run_with_input("play four-in-a-row --player A --player B", "4\nd\n");
    assert!(said.success().contains("B (W) played d5"));
    let replies =
        sandbox.run_with_input("gtp four-in-a-row", "play b 4\nplay w D\nplay b 8\nshowboard");
    assert_eq!(replies.success().matches("? illegal move").count(), 1);
    let wide = sandbox.run("show four-in-a-row --set board.width=12 --moves '12 1 12' --json");
    assert_eq!(wide.json()["board"][5], "W..........B");
}

#[test]
fn a_column_that_is_no_move_is_refused() {
    for (moves, cause) in [("4458", "Column h"), ("4444444", "move 7"), ("4053", "1 to 7")] {
        let run = Sandbox::new().run(&format!("show four-in-a-row --moves {moves}"));
        assert!(run.failure(1).contains(cause), "{moves}");
        assert_eq!(lines("a.txt", &format!("{moves}\n445"), DROPS), ["!", "d6 d5 e6"], "{moves}");
    }
    Sandbox::new().run("show othello --moves 4453").failure(1);
}

#[test]
fn the_number_after_a_run_of_columns_is_a_label() {
    let sandbox = Sandbox::with_inputs(&["columns.txt"]);
    let run = sandbox.run("solve four-in-a-row --positions columns.txt --outcome --json");
    let results: Vec<Value> = games(&run).iter().map(|it| it["margin"].clone()).collect();
    assert_eq!((results, &*run.stderr), ([-1, 1, 0].map(Value::from).into(), ""));
    let read = lines("a.txt", "445 3\n12 -1\n44,0\n11 Ada", DROPS);
    assert_eq!(read, ["d6 d5 e6", "a6 b6", "d6 d5", "a6 a5"]);
}

#[test]
fn a_list_of_openings_has_one_a_line_and_replay_says_how_it_read() {
    let sandbox = Sandbox::with_inputs(&["opening-lines.txt"]);
    let study = "study gomoku --player random --games 6 --json --openings";
    for (name, text) in [("a.txt", "h8\nc3\nm12"), ("b.txt", "1. h8 h9\n2. c3 d4\n1. a1\n1. b2")] {
        sandbox.write(name, text);
    }
    for name in ["opening-lines.txt", "a.txt", "b.txt"] {
        let run = sandbox.run(&format!("{study} {name}"));
        assert!(run.stdout.contains("\"openings\":3") && run.stderr.is_empty(), "{run:?}");
    }
    let run = sandbox.run("replay opening-lines.txt --variant gomoku --json");
    assert!(
        run.stderr.contains("line 2 could also begin a game, but is read as going on"),
        "{run:?}"
    );
    assert_eq!(games(&run).len(), 1);
    let run = replay("a.txt", "4453\n1122", DROPS);
    assert!(
        run.stderr.contains("is read as a game of its own") && games(&run).len() == 2,
        "{run:?}"
    );
    for plain in ["h8h9\n\nc3d4", "1. h8 h9\n2. c3 d4"] {
        assert_eq!(replay("a.txt", plain, "--variant gomoku").stderr, "");
    }
}

#[test]
fn ataxx_is_read_as_its_programs_write_it() {
    let sandbox = Sandbox::with_inputs(&["ataxx-fens.txt", "ataxx-game.pgn"]);
    for (game, count) in [(1, 14), (2, 16)] {
        let shown =
            sandbox.run(&format!("show ataxx --record ataxx-fens.txt --game {game} --json"));
        assert_eq!(shown.json()["legal"].as_array().unwrap().len(), count);
    }
    for flags in ["--variant ataxx", ""] {
        let run = sandbox.run(&format!("replay ataxx-game.pgn {flags} --json"));
        assert_eq!(run.stderr, "");
        let game = run.json();
        assert_eq!((&game["score"], &game["winners"]), (&json!({"B": 4, "W": 0}), &json!(["B"])));
    }
    let stuck = "position fen 7/7/7/7/---4/---4/x--3o x 0 9 moves 0000 g2";
    assert_eq!(lines("a.txt", stuck, "--json"), ["pass g2"]);
    let is_over = |text: &str| replay("a.txt", text, "--json").json()["over"] == true;
    let fen = |quiet: u8| format!("x5o/7/7/7/7/7/o5x x {quiet} 60");
    assert!(is_over(&(fen(99) + " a7a5")) && is_over(&fen(100)));
    assert!(!is_over(&(fen(99) + " b7")) && !is_over(&(fen(98) + " a7a5 ; D1 16")));
    assert_eq!(lines("a.txt", "x5o/7/7/7/7/6/o5x x 0 1", "--json"), ["!"]);
    assert!(replay("a.txt", fen(0), "--variant othello").failure(1).contains("the FEN is 7x7"));
    sandbox.run("convert ataxx-fens.txt out.pgn").success();
    assert_eq!(games(&sandbox.run("replay out.pgn --json"))[0]["board"][2], ".*...*.");
}

#[test]
fn with_a_variant_named_sgf_may_hold_any_game_of_stones() {
    let sandbox = Sandbox::with_inputs(&["gomoku.sgf"]);
    let run = sandbox.run("replay gomoku.sgf --variant gomoku --json");
    assert_eq!((&*run.stderr, &games(&run)[0]["winners"]), ("", &json!(["B"])));
    assert!(sandbox.run("replay gomoku.sgf").failure(1).contains("--variant"));
    assert!(sandbox.run("replay gomoku.sgf --variant pente").failure(1).contains("is 15x15"));
    let text = "(;GM[1]SZ[3]AB[aa];W[bb];B[ca])";
    let game = replay("a.sgf", text, "--variant tic-tac-toe --json").json();
    assert_eq!(game["board"], json!(["B.B", ".W.", "..."]));
}
