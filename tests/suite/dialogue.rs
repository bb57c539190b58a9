//! `play` through a pipe. Answers are echoed, so each snapshot reads as the dialogue did.

use crate::common::{Sandbox, assert_snapshot};

const DUEL: &str = "--player Ada --player Ben";
const DRAW: &str = "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1f7e2g3h4f1e1f2g1b1f8\
                    g8b3h3b2h5b7a3a4a1a2c1h2h1g2b8a8g7h8h7";

/// Plays with `answers`, which are set apart by `|`.
fn talk(arguments: &str, answers: &str) -> String {
    Sandbox::new().run_with_input(arguments, answers.replace('|', "\n") + "\n").success()
}

#[test]
fn a_new_game() {
    assert_snapshot("dialogue_new_game", &talk("", "4|1||Ada|Ada|Ben|0|2|5|3|c4|quit"));
}

#[test]
fn each_refusal_has_its_reason() {
    let answers = "i9|a99|c1|d4|a1|forfeit|undo|redo||sav|what now|d3 c3|undo 2|3D";
    assert_snapshot("dialogue_refusals", &talk(&format!("play {DUEL} --start standard"), answers));
    assert!(talk(&format!("play reversi {DUEL}"), "a1").contains("a1 is outside the opening zone"));
    let adjacent = format!("play othello {DUEL} --set place.rule=adjacent");
    assert!(talk(&adjacent, "a1").contains("a1 is not next to a disc"));
}

#[test]
fn a_stuck_player_has_to_forfeit() {
    let arguments = format!("play othello {DUEL} --moves f5f6d3g5h5h4f7h6");
    assert_snapshot("dialogue_forfeit", &talk(&arguments, "a1|legal|forfeit|history|rules|help"));
}

#[test]
fn a_concession_is_confirmed() {
    let answers = "concede|n|concede|maybe|Y|2";
    assert_snapshot("dialogue_concession", &talk(&format!("play 4x4 {DUEL}"), answers));
}

#[test]
fn four_seats_are_named_and_ranked_after_a_concession() {
    assert_snapshot("dialogue_four_seats", &talk("play rolit", "1|Ada|Ben|Cy|Di|f4|concede|y|2"));
}

#[test]
fn a_game_that_has_ended_is_exported_from_the_menu() {
    let sandbox = Sandbox::new();
    let arguments = format!("play othello {DUEL} --moves f5d6c5f4e3f6g5e6");
    sandbox.run_with_input(&arguments, "e7\nexport game.pgn\n2\n").success();
    assert_eq!(sandbox.run("replay game.pgn --json").json()["score"]["B"], 64);
}

#[test]
fn a_game_is_saved_and_loaded() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "mine");
    let answers = "save\n\nsave no/folder.txt\nsave notes.txt\nn\nsave\n'my game.txt'\nd3\n\
                   save my game.txt\nconcede\ny\n3\nnotes.txt\nmy game.txt\nundo\nquit\n";
    let run = sandbox.run_with_input(&format!("play {DUEL} --start standard"), answers);
    assert_snapshot("dialogue_save_and_load", &run.success());
    assert_eq!(sandbox.read("notes.txt"), "mine");
    assert_eq!(
        sandbox.read("my game.txt"),
        "Ada\nBen\nBen\n..****.............B.......BB......BW...........................\n"
    );
}

#[test]
fn a_win_and_a_draw() {
    let win = format!("play othello {DUEL} --moves d3c3b3d2e1d6d7e3");
    assert_snapshot("dialogue_win", &talk(&win, "f4|2"));
    assert_snapshot("dialogue_draw", &talk(&format!("play othello {DUEL} --moves {DRAW}"), "h6|2"));
}

#[test]
fn undo_goes_back_past_the_computer_and_redo_returns() {
    let said = talk("play othello --seed 3", "1|Ada|computer:2|f5|undo|redo|hint");
    assert!(
        said.contains("Took back 2 moves.") && said.contains("Played 2 moves again."),
        "{said}"
    );
    let replies: Vec<&str> =
        said.lines().filter(|it| it.starts_with("computer:2 (W) played")).collect();
    assert_eq!((replies.len(), replies[0]), (2, replies[1]));
    assert!(said.contains("Hint: "), "{said}");
}

#[test]
fn computers_play_to_the_end_and_a_seed_repeats_the_game() {
    let game =
        |seed| talk(&format!("play 6x6 --player computer:1 --player random --seed {seed}"), "2");
    assert!(game(1).contains("Game over."));
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn ten_thousand_starts_make_a_short_menu() {
    let sandbox = Sandbox::new();
    let starts: String = (0..10_000).map(|at| format!("[[starts]]\nid = \"s{at}\"\n")).collect();
    sandbox.write("many.toml", format!("board.size = 4\n{starts}"));
    let said =
        sandbox.run_with_input(&format!("play many.toml {DUEL}"), "s9999\nb1\nsave a\n").success();
    assert!(said.lines().count() < 80 && said.contains("Ada (B) played b1"), "{said}");
    assert!(sandbox.read("a").len() < 1000);
}

#[test]
fn a_game_is_exported_and_played_on_from_its_record() {
    let sandbox = Sandbox::new();
    sandbox
        .run_with_input(&format!("play torus {DUEL} --moves f5d6c3"), "export a.pgn\n")
        .success();
    let said =
        sandbox.run_with_input("play --record a.pgn --after 1 --player Cy", "rules\n").success();
    assert!(said.contains("Cy (B) played f5") && said.contains("Ben (W)>"), "{said}");
    assert!(said.contains("left edge joins the right"), "{said}");
}

#[test]
fn odd_answers_neither_end_the_game_nor_reach_the_terminal() {
    let mut answers = b"1\n\x1b[31mAda\nBen\n\xff\xfe\0\n\x1b[2J\n".to_vec();
    answers.extend("x".repeat(500_000).bytes().chain(*b"\r\nb1\r\n"));
    let said = Sandbox::new().run_with_input("play 4x4", answers).success();
    assert!(said.contains("\\u{1b}[31mAda (B) played b1") && said.len() < 3000, "{said}");
    assert!(!said.contains(['\x1b', '\0']));
}

#[test]
fn an_endless_line_is_refused_and_the_game_kept() {
    let run = Sandbox::new().run_with_input(&format!("play 4x4 {DUEL}"), vec![b'x'; 2 << 20]);
    assert!(run.stdout.contains("--resume"));
    assert!(run.failure(1).contains("limit of 1 MiB"));
}

#[test]
fn wrong_players_and_a_full_screen_in_a_pipe_are_refused() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("play --player A --player A").failure(2).contains("A is taken"));
    assert!(sandbox.run(&format!("play {DUEL} --player Cy")).failure(2).contains("for 2 players"));
    assert!(sandbox.run("play --tui").failure(1).contains("needs a terminal"));
}

#[test]
fn the_menu_takes_a_variant_by_name_or_file_and_a_game_leads_back_to_it() {
    let sandbox = Sandbox::new();
    sandbox
        .write("mine.toml", "name = 'Mine'\nboard.size = 4")
        .write("bad.toml", "board.size = 99");
    let answers = "tours\nlist\nbad.toml\n6X6\n1\nAda\nBen\nc2\nmenu\nmine.toml\n1\nCy\nDi\nmenu\nresume\n2\n";
    let said = sandbox.run_with_input("", answers).success();
    let mut rest = said.as_str();
    for expected in [
        "Did you mean torus?",
        "Variants: 10x10, 16x16, ",
        "bad.toml:1",
        "Flipwright: Othello 6x6\n\n1. Start a New Game\n2. Quit\n3. Load a Game\n",
        "Ada (B) played c2",
        "You have 1 unfinished game: type resume",
        "Flipwright: Mine",
        "1. Cy against Di, Mine",
        "Going on with Ada against Ben, Othello 6x6, 5 discs",
    ] {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("{expected}\n{said}")).1;
    }
}

#[test]
fn a_mistyped_file_name_is_asked_for_again() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(&format!("play 4x4 {DUEL}"), "save game.txt\n").success();
    let said = sandbox.run_with_input("", "3\ngaem.txt\ngame\ngame.txt\n").success();
    assert_eq!(said.matches("Did you mean game.txt?\nFile to load").count(), 2, "{said}");
    assert!(said.contains("Going on with Ada") && !said.contains("os error"), "{said}");
    let script = sandbox.run_with_input("", "3\nnone\n1\nCy\nDi\n1\n").success();
    assert!(script.contains("Cy (B)>"), "{script}");
}

#[test]
fn endless_answers_that_lead_to_no_move_are_refused_wherever_they_begin() {
    let in_game = format!("play 4x4 {DUEL}");
    for (arguments, line) in
        [("", "\n"), ("", "1\n"), ("", "3\n"), (&in_game, "\n"), (&in_game, "undo\n")]
    {
        let run = Sandbox::new().run_with_input(arguments, line.repeat(10_010));
        assert!(run.failure(1).contains("limit of 10,000 lines"), "{arguments} {line:?}");
    }
    let waits = "\n".repeat(9_000);
    let said = Sandbox::new().run_with_input(&in_game, format!("{waits}b1\n{waits}a1\n")).success();
    assert!(said.contains("Ben (W) played a1"));
}

#[test]
fn a_disc_that_fades_is_not_called_flipped() {
    let said = talk(&format!("play fade {DUEL}"), "legal|d3|history");
    assert!(said.contains("  d3 turns d4 neutral\n"), "{said}");
    assert_eq!(said.matches("Ada (B) played d3 and turned d4 neutral.").count(), 2, "{said}");
}

#[test]
fn each_game_begins_with_another_of_the_openings() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "e6f4c3c4\nc4e3f6e6\n");
    let arguments = format!("play othello {DUEL} --openings openings.txt --seed 1");
    let said = sandbox.run_with_input(&arguments, "concede\ny\n1\n").success();
    for (opening, last) in [("e6 f4 c3 c4", "c4"), ("c4 e3 f6 e6", "e6")] {
        assert!(
            said.contains(&format!("The opening is {opening}.\n\nBen (W) played {last}")),
            "{said}"
        );
    }
    sandbox.run("play --openings openings.txt --resume").failure(2);
}

#[test]
fn a_wrong_flag_after_a_leading_one_is_blamed_on_its_own_command() {
    let complaint = Sandbox::new().run("--threads 1 solve --tui").failure(2);
    assert!(
        complaint.contains("unexpected argument '--tui'") && complaint.contains("flipwright solve"),
        "{complaint}"
    );
    assert!(
        talk("--threads 1 --player solve --player Ben --start standard", "").contains("solve (B)>")
    );
}

#[test]
fn every_shell_completes_the_names_of_variants() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = Sandbox::new().run(&format!("completions {shell}")).success();
        assert!(script.contains("macbeth"), "{shell}");
    }
}
