//! Records as other programs write them, and as people list them.

use serde_json::{Value, json};

use crate::common::{Run, Sandbox};
use crate::convert::converted;
use crate::replay::{DRAW, USUAL_BOARD, WIPE_OUT, WITH_PASS, games, moves, replay};

/// `replay --json` of a file of `tests/data/inputs`.
fn input(name: &str) -> Run {
    Sandbox::with_inputs(&[name]).run(&format!("replay {name} --json"))
}

fn score(game: &Value) -> [f64; 2] {
    ["B", "W"].map(|seat| game["score"][seat].as_f64().unwrap())
}

#[test]
fn each_sample_gives_its_scores() {
    for (name, scores) in [
        ("komi-and-empty.ggf", &[[33.0, 32.5]][..]),
        ("semicolon.pgn", &[[3.0, 3.0]]),
        ("list.txt", &[[5.0, 2.0]]),
        ("sgf.sgf", &[[4.0, 4.0]]),
        ("board-moves.txt", &[[6.0, 3.0]]),
        ("labelled.txt", &[[4.0, 4.0], [5.0, 2.0]]),
        ("fen.pgn", &[[3.0, 3.0]]),
    ] {
        let run = input(name);
        assert_eq!((run.status, &*run.stderr), (0, ""), "{name}");
        assert_eq!(games(&run).iter().map(score).collect::<Vec<_>>(), scores, "{name}");
    }
}

#[test]
fn writing_ggf_warns_where_the_winner_would_change() {
    let sandbox = Sandbox::with_inputs(&["komi-and-empty.ggf"]);
    sandbox.run("convert komi-and-empty.ggf moves.txt --variant othello").success();
    let convert = |komi: &str, to: &str| {
        let flags = format!("--variant othello --set score.komi.W={komi} --force");
        let run = sandbox.run(&format!("convert moves.txt {to} {flags}"));
        assert_eq!((run.status, &*sandbox.run(&format!("replay {to}")).stderr), (0, ""));
        run.stderr.contains("changes who wins")
    };
    assert!(convert("1.5", "a.ggf") && convert("1.5", "a.sgf"));
    assert!(!convert("0.5", "a.ggf") && !convert("9.5", "a.ggf") && !convert("1.5", "a.pgn"));
    assert_eq!(sandbox.run("convert komi-and-empty.ggf a.pgn --force").stderr, "");
    assert_eq!(sandbox.run("replay a.pgn --json").json()["winners"], json!(["B"]));
}

#[test]
fn an_unfinished_game_of_edax_has_no_result_and_no_names() {
    let game = input("unfinished-minus-127.ggf").json();
    assert_eq!((&game["result"], &game["players"]), (&Value::Null, &json!([null, null])));
}

#[test]
fn the_event_and_the_date_are_written_in_each_formats_way() {
    let ggf = converted("a.pgn", "[Event \"Winter cup\"]\nf5", "a.ggf");
    assert!(ggf.contains("CO[Winter cup]") && !ggf.contains("EV["), "{ggf}");
    assert!(converted("a.ggf", &ggf, "a.pgn").contains("[Event \"Winter cup\"]"));
    for (stated, pgn, sgf) in [
        ("2003.12.15_13:24:03.MST", "2003.12.15", "2003-12-15"),
        ("2014-2-1 20:52:27 GMT", "2014.02.01", "2014-02-01"),
        ("1000000000", "2001.09.09", "2001-09-09"),
        ("2025.03.??", "2025.03.??", "2025-03"),
        ("2025.??.??", "2025.??.??", "2025"),
        ("Thu Nov 25 14:36:23 MST 1999", "1999.11.25", "1999-11-25"),
        ("6 May, 1996", "1996.05.06", "1996-05-06"),
        ("2023-02-30", "2023.02.??", "2023-02"),
        ("1996-05-06,07", "1996.05.06", "1996-05-06,07"),
        ("1996-05,06", "1996.05.??", "1996-05,06"),
        ("1996-12-27,28,1997-01-03", "1996.12.27", "1996-12-27,28,1997-01-03"),
    ] {
        let ggf = format!("(;GM[Othello]DT[{stated}];)");
        assert!(
            converted("a.ggf", &ggf, "a.pgn").contains(&format!("[Date \"{pgn}\"]")),
            "{stated}"
        );
        assert!(converted("a.ggf", &ggf, "a.sgf").contains(&format!("DT[{sgf}]")), "{stated}");
    }
    assert_eq!(converted("a.txt", "f5", "a.obf --after 0"), format!("{USUAL_BOARD} X\n"));
}

#[test]
fn sgf_is_written_as_its_fourth_version_says() {
    for (stated, written) in [("W+R", "W+R"), ("B+Time", "B+T"), ("w+forfeit", "W+F"), ("B+", "B+")]
    {
        let sgf = converted("a.sgf", &format!("(;GM[2]RE[{stated}]PB[A\tB];B[f5])"), "b.sgf");
        assert!(sgf.contains(&format!("PB[A B]RE[{written}]")), "{sgf}");
    }
    let resigned = "(;GM[2]RE[W+R];B[f5])";
    assert!(converted("a.sgf", resigned, "a.ggf").contains("RE[-64.000:r]"));
    assert!(replay("a.sgf", resigned, "").success().contains("0-1 by resignation"));
    assert_eq!(replay("a.sgf", resigned, "--json").json()["reason"], "resignation");
    let sgf = converted("a.pgn", "[Date \"01/02/2024\"]\n[Black \"A\tB\"]\nf5", "a.sgf");
    assert!(sgf.contains("PB[A B]") && !sgf.contains("DT["), "{sgf}");
    assert!(converted("a.sgf", &sgf, "a.pgn").contains("[Date \"01/02/2024\"]"));
}

#[test]
fn sgf_is_decoded_by_its_label() {
    // In Shift JIS, the second byte of the last sign is a backslash.
    let latin = &b"(;GM[2]PB[Ren\xe9e]\nCA[ISO-8859-1];B[f5])\n"[..];
    let japanese = b"(;GM[2]CA[Shift_JIS]\nPB[\x95\x5c];B[f5])\n";
    for name in ["a.sgf", "a.txt"] {
        let run = replay(name, [latin, japanese].concat(), "--json");
        let read = |game: &Value| json!([game["players"][0], game["moves"]]);
        let read: Vec<Value> = games(&run).iter().map(read).collect();
        assert_eq!(read, [json!(["Renée", ["f5"]]), json!(["表", ["f5"]])]);
        assert_eq!(run.stderr, "");
    }
    let marked = replay("a.sgf", "\u{feff}(;GM[2]CA[ISO-8859-1]PB[é])", "--json");
    assert_eq!(marked.json()["players"][0], "é");
}

#[test]
fn a_comment_left_open_is_named_and_costs_one_game() {
    let run = input("open-brace.pgn");
    let legal: Vec<Value> = games(&run).iter().map(|game| game["legal"].clone()).collect();
    assert_eq!(legal, [false, true, true]);
    assert!(run.failure(1).contains("the { on line 2 is never closed"));
    for name in ["a.pgn", "a.txt"] {
        let run = replay(name, "f5 {good\nd6 *\n\nf5 f4 {x} *", "");
        assert!(run.stderr.contains("the comment that opens on line 1"), "{run:?}");
    }
    assert_eq!(moves("a.pgn", "[Black \"A\"] f5 {a\nc3} d6 *\nf5 {b\n} f6 *"), ["f5d6", "f5f6"]);
}

#[test]
fn text_that_was_not_understood_is_no_empty_game() {
    for (name, text) in [
        ("a.txt", "31-33"),
        ("a.txt", "37 43 18"),
        ("a.txt", "{\"moves\": [\"f5\"]}"),
        ("a.pgn", "[\"Ada\", \"Ben\"]"),
        ("a.pgn", "[Black \"Ada\"]\n1. 56 64 *"),
        ("a.pgn", "[Moves \"f5d6c3\"]"),
        ("a.ggf", "(;GM[Othello] f5 d6;)"),
        ("a.ggf", "(;XY[f5];)"),
        ("a.ggf", "(;FF[4]AB[a1])"),
        ("a.sgf", "(;GM[2] f5 d6)"),
        ("a.sgf", "(;XY[f5])"),
    ] {
        assert_eq!(replay(name, text, "").status, 1, "{text}");
    }
    for text in ["['f5', 'd6']", "[f5, d6]", "[\n  \"f5\",\n  \"d6\"\n]"] {
        assert_eq!([moves("a.txt", text), moves("a.pgn", text)], [["f5d6"]; 2], "{text}");
    }
}

#[test]
fn text_that_is_not_utf8_is_read_with_one_warning() {
    for mark in [&b""[..], b"\xef\xbb\xbf"] {
        let text =
            [mark, b"[Event \"a\"]\n[Black \"caf\xe9\"]\nf5 *\n[Black \"\xe9\"]\nf5"].concat();
        let run = replay("a.pgn", text, "");
        assert_eq!((run.status, run.stderr.lines().count()), (0, 1));
        assert!(run.stderr.contains("a.pgn:2: the text is not UTF-8"), "{run:?}");
    }
    assert_eq!(replay("a.pgn", "[Black \"é\u{fffd}\"]\nf5", "").stderr, "");
}

#[test]
fn wthor_tables_may_have_their_short_names() {
    let sandbox = Sandbox::with_inputs(&["wthor/WTH_2026.wtb", "wthor/WTH.JOU", "wthor/WTH.TRN"]);
    let game = sandbox.write("wthor/old.jou", "").run("replay wthor/WTH_2026.wtb --json").json();
    assert_eq!((&game["players"], &game["event"]), (&json!(["Ada", "Ben"]), &json!("Kitchen Cup")));
}

#[test]
fn sgf_is_read_along_its_first_line() {
    for text in [
        "(;FF[4]GM[2];B[fe];W[df];B[cc])",
        "(\n;GaMe[2]AB[ed][de]AW[dd]\n[ee]SZ[8]C[a \\] ;W[a1\\] (\\\n]\n;B[F5](;W[d6](;B[c3])(;B[c4]))(;W[f6]))",
        "(;FF[4]GM[2]AP[edax:4.4]PB[?]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[Void]B[f5];W[d6];B[c3];)",
        "My game\n(;FF[4]EV[ladder];B[f5];W[d6];B[c3];W[resign])",
    ] {
        assert_eq!([moves("a.sgf", text), moves("a.txt", text)], [["f5d6c3"]; 2], "{text}");
    }
    for pass in [";B[]", ";B[tt]", ";B[PA]", ""] {
        let text = format!("(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1]{pass};W[e3])");
        assert_eq!(moves("a.sgf", text), [WITH_PASS.replace("c1", "c1pass")]);
    }
    let game = replay("a.sgf", "(;GM[2]SZ[4]AB[aa:ba]PB[a\\]\\\\]RE[W+R];W[ca])", "--json").json();
    assert_eq!(game["board"], json!(["BBW.", ".WW.", ".BW.", "...."]));
    assert_eq!((&game["players"][0], &game["result"]), (&json!("a]\\"), &json!("0-1")));
    let bad = "(;GM[1];B[fe])(;GM[2];W[f5];W[f6])(;GM[2];B[f5];AB[a1])(;SZ[8:6])(;B[f5])(;B[f5]";
    assert_eq!(moves("a.sgf", bad), ["!", "!", "!", "!", "f5", "!"]);
}

#[test]
fn a_board_may_be_written_in_many_ways() {
    let rows: Vec<&str> = (0..8).map(|row| &USUAL_BOARD[row * 8..][..8]).collect();
    let ggf = rows.join(" ").replace('X', "*");
    for text in [
        format!("{USUAL_BOARD} O;E3f3"),
        format!("{USUAL_BOARD}O e3 f3"),
        format!("A problem\n{USUAL_BOARD} O;\n\n1. e3 f3"),
        format!("{USUAL_BOARD} White to move\ne3\nf3"),
        format!("8 {ggf} O\ne3f3"),
        format!("BO[8 {ggf} O] e3f3"),
        format!("{}\nO\ne3f3", rows.join("\n")),
    ] {
        let run = replay("a.txt", &text, "--json");
        assert_eq!(run.stderr, "", "{text}");
        assert_eq!(run.json()["moves"], json!(["e3", "f3"]), "{text}");
    }
    for run in [input("bare-board.txt"), replay("a.txt", format!("8 {ggf}"), "--json")] {
        assert!(run.stderr.contains("Black is taken to move"), "{run:?}");
        assert_eq!(run.json()["to_move"], "B");
    }
    let export =
        format!("{USUAL_BOARD} O;E3f3\nF5d6C3\n{USUAL_BOARD} O;\n{WIPE_OUT}\n{USUAL_BOARD} O;E3zz");
    assert_eq!(moves("a.txt", export), ["e3f3", "f5d6c3", "", WIPE_OUT, "!"]);
    assert_eq!(moves("a.txt", USUAL_BOARD.replacen('-', "Z", 1) + " X"), ["!"]);
    assert_eq!(moves("a.txt", "4 ---- -O*- -*O- ---- * b1"), ["b1"]);
}

#[test]
fn words_beside_the_moves_are_labels() {
    // The second could also go on from the first.
    for line in [
        "@ Long Way Round",
        "@\tX-square Opening (t3)",
        "Leader's Tiger: @",
        "\"Rose-v-Toth\" = @",
        "Game #12 - @",
        "7,\"Ada, A\",player1,2025-03-01,52%,@,B",
        "\"Ada\";\"@\"",
        "@ 虎",
        "@  Long Pass",
    ] {
        let text = ["f5d6", "c4e3", DRAW].map(|moves| line.replace('@', moves)).join("\n");
        assert_eq!(moves("a.csv", &text), ["f5d6", "c4e3", DRAW], "{text}");
    }
    assert_eq!(moves("a.txt", "Tiger,f5,d6,c3\nDiagonal,f5,f6"), ["f5d6c3", "f5f6"]);
    assert_eq!(moves("a.txt", "1. f5 d6 usual\n2. c3 d3 sharp"), ["f5d6c3d3"]);
    assert_eq!(
        moves("a.txt", "Openings\n--------\n1. f5d6 Perpendicular\n2. f5f6 Diagonal"),
        ["f5d6", "f5f6"]
    );
}

#[test]
fn a_mistyped_move_is_never_a_label() {
    for line in [
        "f5d6cc3 Tiger",
        "f5 d6 cc3  Tiger",
        "f5 d6 c",
        "f5 d6 3c",
        "f5,d6,cx",
        "ff5 d6 c3",
        "f5 d6 oops c3",
        "f5d6\tc3d3x",
        "f5 d6 с3",
        "We opened with f5",
        "I liked f5 d6 there",
    ] {
        assert_eq!(moves("a.txt", format!("c4e3 First\n{line}")).last().unwrap(), "!", "{line}");
    }
}

#[test]
fn a_header_says_which_column_has_the_moves() {
    let text = format!(
        "Club games\nid;Black;White;Result;game_moves\n1;R2D2;\"b52; \"\"Ben\"\"\";64-0;{WIPE_OUT}\n\n2;a;b;;f5 d6\n3;a;b;;c4e3\n4;a;b;;\n5;a;b;;f5dd"
    );
    assert_eq!(moves("a.csv", &text), [WIPE_OUT, "f5d6", "c4e3", "!", "!"]);
    let game = replay("a.csv", &text, "--game 1 --json").json();
    assert_eq!(
        (&game["players"], &game["result"]),
        (&json!(["R2D2", "b52; \"Ben\""]), &json!("64-0"))
    );
}

#[test]
fn fairy_stockfish_has_white_first_in_the_game_and_in_the_result() {
    // Othello's wipe-out and its game with a pass, with the ranks turned over.
    let turned = |moves: &str| -> Vec<String> {
        let squares = moves.as_bytes().chunks(2);
        squares.map(|it| format!("P@{}{}", it[0] as char, b'9' - it[1])).collect()
    };
    let fen = |pocket: &str| format!("[FEN \"8/8/8/3pP3/3Pp3/8/8/8{pocket} w - - 0 1\"]");
    for tag in ["[Variant \"Flipello\"]".to_owned(), fen("[PPpp]"), fen("[]"), fen("/PPpp")] {
        let run = replay("a.pgn", format!("{tag}\n{} 1-0", turned(WIPE_OUT).join(" ")), "--json");
        assert_eq!(run.stderr, "", "{tag}");
        assert_eq!(run.json()["winners"], json!(["W"]));
    }
    for pass in ["d5d5", "@@@@", "0000", "--"] {
        let text = turned(WITH_PASS).join(" ").replace("c8", &format!("c8 {pass}"));
        let game = replay("a.pgn", format!("{}\n{text}", fen("[Pp]")), "--json").json();
        assert_eq!(game["moves"][8], "pass");
    }
    let large = replay("a.pgn", "[Variant \"flipello10\"]\n1. @f4", "--json").json();
    assert_eq!(large["board"][3], ".....W....");
}
