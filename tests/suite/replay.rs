//! Reading each record format.

use serde_json::{Value, json};

use crate::common::{Run, Sandbox, assert_snapshot, project_path};

/// Black wipes White out in nine moves.
pub(crate) const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";
/// Black has to pass between c1 and e3.
pub(crate) const WITH_PASS: &str = "d3c3b3b2f5a3a1c1e3";
pub(crate) const DRAW: &str = "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1f7e2\
                               g3h4f1e1f2g1b1f8g8b3h3b2h5b7a3a4a1a2c1h2h1g2b8a8g7h8h7h6";
pub(crate) const USUAL_BOARD: &str =
    "---------------------------OX------XO---------------------------";

pub(crate) fn games(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub(crate) fn replay(name: &str, contents: impl AsRef<[u8]>, flags: &str) -> Run {
    Sandbox::new().write(name, contents).run(&format!("replay {name} {flags}"))
}

/// Each game's moves, run together, with `!` after those of a game that has a fault.
pub(crate) fn moves(name: &str, contents: impl AsRef<[u8]>) -> Vec<String> {
    let line = |game: &Value| {
        let moves = game["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        moves.chain((game["legal"] == false).then_some("!")).collect()
    };
    games(&replay(name, contents, "--json")).iter().map(line).collect()
}

/// The moves as GGF properties, for a game with no pass.
pub(crate) fn ggf_moves(moves: &str) -> String {
    let moves = flipwright::Move::parse_list(moves).unwrap();
    moves.iter().zip("BW".chars().cycle()).map(|(played, by)| format!("{by}[{played}]")).collect()
}

#[test]
fn one_game_is_shown_with_its_board() {
    let pgn = format!("[Event \"Club night\"]\n[Black \"Ada\"]\n[White \"Ben\"]\n{WIPE_OUT} 64-0");
    assert_snapshot("replay_one_game", &replay("game.pgn", pgn, "").success());
}

#[test]
fn passes_may_be_written_in_any_way_or_not_at_all() {
    for pass in ["", "pass", " PA ", "--", "\nPass\n"] {
        let text = WITH_PASS.replace("c1", &format!("c1{pass}"));
        for name in ["game.txt", "game.pgn"] {
            assert_eq!(moves(name, &text), ["d3c3b3b2f5a3a1c1passe3"], "{name}: {text}");
        }
    }
    assert_eq!(moves("game.txt", format!("{WIPE_OUT} pass pass")), [WIPE_OUT]);
    assert_eq!(moves("game.txt", "f5 pass d6"), ["f5!"]);
}

#[test]
fn a_transcript_over_many_lines_is_one_game() {
    let pieces = |size: usize| DRAW.as_bytes().chunks(size).map(|it| str::from_utf8(it).unwrap());
    let numbered: Vec<String> = pieces(4).zip(1..).map(|(it, n)| format!("{n}. {it}")).collect();
    let mut texts = vec![numbered.join("\r\n").to_uppercase(), numbered.join(" {why?}\n\n")];
    for (size, gap) in [(2, "\n"), (2, "\n\n"), (4, "\r"), (20, " # and then\n")] {
        texts.push(format!("My best game\n{}", pieces(size).collect::<Vec<_>>().join(gap)));
    }
    for text in texts {
        assert_eq!(moves("game.txt", &text), [DRAW], "{text}");
    }
}

#[test]
fn a_transcript_of_a_game_a_line_keeps_its_games_apart() {
    for lines in [
        &[DRAW, WIPE_OUT, DRAW][..],
        &["f5d6", "f5f6", "f5f4"],
        &["f5d6c3", "e6f4e3"],
        &[WIPE_OUT, "d3"],
    ] {
        assert_eq!(moves("games.txt", lines.join("\n")), lines);
    }
    assert_eq!(moves("games.txt", format!("{DRAW}\nf5a1")), [DRAW, "f5!"]);
    assert_eq!(moves("games.txt", "f5d6c3\nd3c5f6"), ["f5d6c3d3c5f6"]);
    assert_eq!(moves("games.txt", "Game 1\nf5d6\nGame 2\nc4\nWhite resigns"), ["f5d6", "c4"]);
    assert_eq!(moves("games.txt", "f5d6\n\nc4"), ["f5d6", "c4"]);
    assert_eq!(moves("games.txt", "1. f5 d6\n2. f5\n1. d3"), ["f5d6!", "d3"]);
    assert_eq!(
        moves("games.txt", format!("f5d6a1c3\n{WIPE_OUT}\nf5zz\nd3c3")),
        ["f5d6!", WIPE_OUT, "!", "d3c3"]
    );
}

#[test]
fn an_illegal_move_is_shown_on_its_board_and_the_other_games_are_read() {
    let run = replay("games.txt", format!("{WIPE_OUT}\nf5d6a1c3\n{DRAW}\n"), "");
    assert_eq!(run.status, 1);
    assert_snapshot("replay_illegal_move", &(run.stdout + &run.stderr));
}

#[test]
fn a_game_from_the_mirrored_start_is_recognised() {
    assert!(replay("game.txt", "c5e6f3", "").failure(1).contains("--variant mirrored"));
    replay("game.txt", "c5e6f3", "--variant mirrored").success();
    assert!(!replay("game.txt", "c5e6a1", "").failure(1).contains("mirror"));
}

#[test]
fn flags_choose_a_game_a_move_and_a_variant() {
    let text = format!("{DRAW}\n{WITH_PASS}a8\n");
    let game = replay("games.txt", &text, "--game 2 --after 8 --json").json();
    assert_eq!((&game["game"], game["moves"].as_array().unwrap().len()), (&json!(2), 8));
    assert!(replay("games.txt", &text, "--game 3").failure(1).contains("it holds 2 games"));
    let game = replay("game.txt", "c2", "--variant default --start offset-1 --json").json();
    assert_eq!(game["board"][0], "..****..");
}

#[test]
fn pgn_takes_comments_side_lines_and_positions() {
    let text = "A title\n[Event \"a\"][Black \"A \\\"B\\\" \\\\\"]\n\n1. f5 {a\n[%clk 1]} d6 (1... f6) 1-0\n\
                [Event \"no moves\"]\n\n[Event \"b\"]\n[FEN \"8/8/8/3Pp3/3pP3/8/8/8 w - - 0 1\"]\n% x\n1. f5 *\n\
                [Event \"c\"]\n1. f5 {left open\n[Event \"d\"]\n[Variant \"6x6\"]\n1. c2\n";
    assert_eq!(moves("games.pgn", text), ["f5d6", "", "f5", "!", "c2"]);
    let run = replay("games.pgn", text, "--json");
    assert_eq!(games(&run)[0]["players"], json!(["A \"B\" \\", null]));
    assert!(
        run.stderr.contains("games.pgn:12: game 4: the { on line 13 is never closed"),
        "{run:?}"
    );
}

#[test]
fn a_record_cannot_name_a_file_to_open() {
    let sandbox = Sandbox::new();
    sandbox.write("my.toml", "board.size = 8").write("game.pgn", "[Variant \"my.toml\"]\nf5");
    assert!(sandbox.run("replay game.pgn").failure(1).contains("give its file with --variant"));
    sandbox.run("replay game.pgn --variant my.toml").success();
}

#[test]
fn a_wrong_result_gets_a_warning() {
    for (result, is_wrong) in
        [("64-0", false), ("13-0", false), ("1-0", false), ("0-1", true), ("60-4", true)]
    {
        let run = replay("game.pgn", format!("[Result \"{result}\"]\n{WIPE_OUT}"), "");
        assert_eq!((run.status, run.stderr.contains("its moves give")), (0, is_wrong), "{result}");
    }
}

#[test]
fn ggf_states_its_board_its_goal_and_its_komi() {
    let wipe_out = ggf_moves(WIPE_OUT);
    let octagon = format!("{0}O*--------*O{0}", "-".repeat(38));
    let text = format!(
        "2 (;GM[Othello]TY[8a]RE[-64.000]{wipe_out};)(;TY[8k]KM[-0.37]RE[+64.370]\n{wipe_out};)\n\
         (;TY[10]RE[+98]{};)\n(;TY[88]BO[88 {octagon} O]W[g5/1.5/0.2];)\n(;BO[4 ---- -*O- ---- ---- O]W[a2];)",
        ggf_moves("e4f4g7d5c4e3e2d3f3f1d1b5a6"),
    );
    let run = replay("games.ggf", text, "--json");
    assert_eq!(run.stderr, "");
    let games = games(&run);
    assert_eq!(games[0]["winners"], json!(["W"]));
    assert_eq!(games[1]["score"], json!({"B": 64.5, "W": 0}));
    assert_eq!(games[2]["score"], json!({"B": 99, "W": 1}));
    assert_eq!(games[3]["board"][0], "**......**");
    assert_eq!(games[4]["board"][1], "WWW.");
}

#[test]
fn a_bad_ggf_game_costs_only_itself() {
    let text = "(;GM[Go];)(;B[f5]B[d6];)(;B[f5](;BO[8 -- *];)(;B[f5]C[;)]W[d6];)(;B[f5";
    assert_eq!(moves("games.ggf", text), ["!", "!", "!", "!", "f5d6", "!"]);
}

/// A WTHOR file of one game, which is Black's by `black` discs.
fn wthor(side: u8, black: u8, moves: &str) -> Vec<u8> {
    let mut bytes =
        vec![20, 25, 1, 1, 1, 0, 0, 0, 0, 0, 0xe9, 7, side, 0, 22, 0, 0, 0, 1, 0, 0, 0, black, 0];
    bytes.extend(flipwright::Move::parse_list(moves).unwrap().iter().map(|played| match played {
        flipwright::Move::Place(at) => (at.row() as u8 + 1) * (side + 2) + at.column() as u8 + 1,
        _ => unreachable!(),
    }));
    bytes.resize(16 + 8 + usize::from(side * side) - 4, 0);
    bytes
}

#[test]
fn wthor_takes_its_names_from_the_tables_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("base/2025.WTB", wthor(8, 64, WIPE_OUT));
    assert_eq!(sandbox.run("replay base/2025.WTB --json").json()["players"], json!([null, null]));
    let names = [&[0; 16][..], b"Ben", &[0; 17], b"Ren\xe9e", &[0; 15]].concat();
    let game = sandbox.write("base/Wthor.jou", names).run("replay base/2025.WTB --json").json();
    assert_eq!((&game["players"], &game["date"]), (&json!(["Renée", "Ben"]), &json!("2025")));
    assert_eq!((&game["score"], &game["result"]), (&json!({"B": 64, "W": 0}), &json!("64-0")));
}

#[test]
fn wthor_has_a_larger_board_and_notices_damage() {
    let large = wthor(10, 99, "e4f4g7d5c4e3e2d3f3f1d1b5a6");
    assert_eq!(replay("a.wtb", &large, "--json").json()["score"], json!({"B": 99, "W": 1}));
    assert!(replay("a.wtb", &large[..100], "").failure(1).contains("cut short"));
    assert!(replay("a.wtb", large.repeat(2), "").failure(1).contains("goes on past"));
    assert!(replay("a.wtb", DRAW, "").failure(1).contains("header"));
}

#[test]
fn obf_positions_are_games_of_no_moves() {
    let text =
        format!("% two\n{USUAL_BOARD} X; F5:+0;\n{} O;\n{USUAL_BOARD} O\n", &USUAL_BOARD[1..]);
    let run = replay("positions.obf", &text, "--json");
    assert_eq!(moves("positions.obf", &text), ["", "!", ""]);
    assert!(run.stderr.contains("positions.obf:3: game 2: the position has 63 squares"), "{run:?}");
}

#[test]
fn a_text_of_any_name_is_told_by_its_contents() {
    for text in ["f5".to_owned(), "[Black \"Ada\"]\n1. f5".to_owned(), "1 (;B[f5];)".to_owned()] {
        let utf16: Vec<u8> =
            format!("\u{feff}\n{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(moves("game", utf16), ["f5"]);
    }
    assert!(replay("game.txt", "{\\rtf1 f5}", "").failure(1).contains("rich text"));
    assert_eq!(moves("position.txt", format!("{USUAL_BOARD} X;")), [""]);
}

#[test]
fn a_file_with_no_games_in_it_is_refused_before_it_is_all_read() {
    for name in ["a.txt", "a.pgn", "a.ggf", "a.sgf", "a.obf"] {
        assert!(replay(name, "\n", "").failure(1).contains("no game"), "{name}");
        assert!(replay(name, vec![0; 3 << 20], "").failure(1).contains("limit of 2 MiB"), "{name}");
    }
    for junk in ["junk\n", "-- X\n"] {
        assert!(replay("a.obf", junk.repeat(500), "").failure(1).contains("100 games in a row"));
    }
}

#[test]
fn escape_codes_in_a_record_are_written_out() {
    let text = "[Event \"\x1b[2J\"]\n[Black \"\x1b]0;x\x07\u{9b}\"]\nf5\n[Variant \"\x1b[2J\"]\nf5\n[Event \"\"]\n\x1b[2J";
    for flags in ["", "--game 1"] {
        let run = replay("a.pgn", text, flags);
        let all = run.stdout + &run.stderr;
        assert!(all.contains("\\u{1b}]0;x\\u{7}\\u{9b}") && all.contains("\\u{1b}[2J"), "{all}");
        assert!(!all.contains(|c: char| c.is_control() && c != '\n'), "{all:?}");
    }
}

#[test]
fn the_first_form_of_a_variant_in_pgn_still_opens() {
    let sample = std::fs::read(project_path("tests/samples/variant-1.pgn")).unwrap();
    let game = replay("game.pgn", sample, "--json").json();
    assert_eq!(game["board"], json!(["WB..", "BBB.", ".BW.", "...*"]));
    assert_eq!(game["score"], json!({"B": 5, "W": 2.5}));
}
