//! The computer as an engine.

use crate::common::Sandbox;
use crate::replay::{WIPE_OUT, WITH_PASS};
use crate::wider_records::TEAMS;

fn replies(arguments: &str, commands: &str) -> Vec<String> {
    let output = Sandbox::new().run_with_input(&format!("gtp {arguments}"), commands).success();
    output.split_terminator("\n\n").map(|reply| reply.trim_end().to_owned()).collect()
}

/// The replies to `commands` after some moves that have no pass among them.
fn after(moves: &str, commands: &str) -> Vec<String> {
    let moves = flipwright::Move::parse_list(moves).unwrap();
    let plays = moves.iter().zip("bW".chars().cycle()).map(|(at, by)| format!("play {by} {at}\n"));
    let mut replies =
        replies("othello --player computer:1", &(plays.collect::<String>() + commands));
    assert!(replies.drain(..moves.len()).all(|reply| reply == "="));
    replies
}

#[test]
fn it_keeps_to_the_protocol() {
    let dialogue = [
        ("# hello\n\n7 protocol_version # which?\r", "=7 2"),
        ("known_command\tgenmove", "= true"),
        ("known_command dance", "= false"),
        ("8 dance", "?8 unknown command"),
        ("set_game Othello", "="),
        ("boardsize 8", "="),
        ("boardsize 19", "? unacceptable size"),
        ("komi 0.0", "="),
        ("time_settings 300 0 0", "="),
        ("time_left black 299.5 0", "="),
        ("time_left black 1e999 0", "? syntax error"),
        ("time_left black nan 0", "? syntax error"),
        ("time_left black -1 0", "? syntax error"),
        ("time_left green 1 0", "? syntax error"),
        ("time_settings soon 0 0", "? syntax error"),
        ("undo", "? cannot undo"),
        ("play black", "? syntax error"),
        ("play black a1", "? illegal move"),
        ("play black pass", "? illegal move"),
        ("play white f4", "? illegal move"),
        ("genmove white", "? it is black's turn"),
        ("play BLACK F5", "="),
        ("final_score", "? cannot score"),
        ("undo", "="),
        ("play b f5", "="),
        ("clear_board", "="),
        ("play b f5", "="),
        ("quit\nname", "="),
    ];
    let (commands, expected): (Vec<&str>, Vec<&str>) = dialogue.into_iter().unzip();
    assert_eq!(replies("othello --player random", &commands.join("\n")), expected);
}

#[test]
fn a_forced_pass_may_be_sent_asked_for_or_left_out() {
    let stuck = WITH_PASS.strip_suffix("e3").unwrap();
    assert_eq!(after(stuck, "play b pass\nplay w e3"), ["=", "="]);
    assert_eq!(after(stuck, "genmove b\nplay w e3"), ["= pass", "="]);
    assert_eq!(after(stuck, "play w e3\nundo\ngenmove b"), ["=", "=", "= pass"]);
    assert!(["= e3", "= f6"].contains(&&*after(stuck, "genmove w")[0]));
}

#[test]
fn a_finished_game_has_a_score_and_only_passes() {
    assert_eq!(after(WIPE_OUT, "genmove w\nplay b pass\nfinal_score"), ["= pass", "=", "= B+64"]);
}

#[test]
fn a_move_is_played_unless_it_is_only_asked_about() {
    let replies = after("f5", "showboard\nreg_genmove w\nshowboard\ngenmove w\nshowboard");
    assert_eq!((&replies[0], &replies[1]), (&replies[2], &replies[3]));
    assert!(replies[0].starts_with("= White") && replies[4].starts_with("= Black"), "{replies:?}");
}

#[track_caller]
fn assert_dialogue(arguments: &str, dialogue: &[(&str, &str)]) {
    let (commands, expected): (Vec<&str>, Vec<&str>) = dialogue.iter().copied().unzip();
    assert_eq!(replies(arguments, &commands.join("\n")), expected);
}

#[test]
fn a_disc_is_moved_where_the_rules_allow_it() {
    let dialogue =
        [("play b a1-c3", "="), ("play w G1E1", "="), ("play b a1-a3", "? illegal move")];
    assert_dialogue("ataxx", &dialogue);
    assert_dialogue("othello", &[("play b f5-d6", "? illegal move")]);
    let reply = &replies("ataxx --set place.supply=0 --player random", "genmove b")[0];
    assert!(reply.starts_with("= a1-") || reply.starts_with("= g7-"), "{reply}");
}

#[test]
fn the_swap_is_offered_once_and_leaves_the_same_colour_to_move() {
    let illegal = "? illegal move";
    let dialogue = [
        ("play b swap", illegal),
        ("play b b1", "="),
        ("play b swap", illegal),
        ("genmove w", "= swap"),
        ("play w swap", illegal),
        ("undo", "="),
        ("play w SWAP", "="),
        ("play w a1", "="),
        ("play b swap", illegal),
        ("clear_board", "="),
        ("play b b1", "="),
        ("flipwright-end_opening", "="),
        ("play w swap", illegal),
        ("play w a1", "="),
        ("play b swap", "="),
    ];
    assert_dialogue("4x4 --set turn.swap=true --set score.komi.B=100", &dialogue);
    assert_dialogue("4x4", &[("play b b1", "="), ("play w swap", illegal)]);
}

#[test]
fn a_goal_wins_by_one_point_and_a_team_by_its_sum() {
    let hold = r#"othello --set 'win.hold=["f5"]' --set score.komi.W=9"#;
    assert_dialogue(hold, &[("play b f5", "="), ("final_score", "= B+1")]);
    let sandbox = Sandbox::new();
    sandbox.write("teams.toml", TEAMS);
    let output = sandbox.run_with_input("gtp teams.toml", "play b a1\nplay w b1\nfinal_score");
    assert!(output.success().ends_with("= W+2\n\n"));
}

#[test]
fn an_endless_command_is_refused() {
    let run = Sandbox::new().run_with_input("gtp 4x4", vec![b'a'; 70_000]);
    assert!(run.failure(1).contains("limit of 64 KiB"));
}
