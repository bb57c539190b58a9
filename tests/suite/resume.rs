//! Unfinished games, and a home folder that is not as it should be.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::common::Sandbox;

/// A game that has shown its first move and waits for the next.
fn running_game(sandbox: &Sandbox, first_player: &str) -> Child {
    let mut command = sandbox.command(&format!("play 6x6 --player {first_player} --player Ben"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"c2\n").unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("played c2")));
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_game_outlasts_the_end_of_input_with_its_history_until_it_is_finished() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("play --resume").failure(1).contains("no unfinished game"));
    sandbox.run_with_input("", "1\nAda\nBen\n1\nd3\nc3\n").success();
    assert!(sandbox.run("").success().contains("--resume"));
    let said = sandbox.run_with_input("play --resume", "undo\nconcede\ny\n").success();
    assert!(said.contains("Ben (W) played c3") && said.contains("Ben concedes"), "{said}");
    sandbox.run("play --resume").failure(1);
}

#[test]
fn two_games_at_once_are_kept_apart_and_survive_being_killed() {
    let sandbox = Sandbox::new();
    let (ada, cy) = (running_game(&sandbox, "Ada"), running_game(&sandbox, "Cy"));
    sandbox.run("play --resume").failure(1);
    kill(ada);
    assert!(sandbox.run("play --resume").success().contains("Ada (B) played c2"));
    kill(cy);
    let second = sandbox.run("play --resume=2");
    assert!(second.stderr.contains("(--resume=1): Ada against Ben"), "{second:?}");
    assert!(second.success().contains("Cy (B) played c2"));
}

#[test]
fn naming_a_variant_resumes_a_game_of_it() {
    let sandbox = Sandbox::new();
    kill(running_game(&sandbox, "Ada"));
    sandbox.run_with_input("play 4x4 --player Cy --player Di", "b1\n").success();
    assert!(sandbox.run("play 6x6 --resume").success().contains("Ada (B) played c2"));
    assert!(sandbox.run("play torus --resume").failure(1).contains("no unfinished game of"));
    assert!(sandbox.run("play --resume 2").failure(2).contains("--resume=2"));
}

#[test]
fn a_game_that_is_saved_left_loaded_and_finished_is_no_longer_unfinished() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input("", "1\nAda\nBen\n1\nd3\nsave game\nquit\n").success();
    sandbox.run_with_input("", "3\ngame\nconcede\ny\n2\n").success();
    sandbox.run("play --resume").failure(1);
}

#[test]
fn a_home_that_cannot_be_written_costs_one_warning() {
    let sandbox = Sandbox::new();
    // Files where folders are needed stop the administrator too, as permissions do not.
    for name in [".local", "Library"] {
        fs::write(sandbox.home().join(name), "").unwrap();
    }
    let answers = "b1\nsave a\nconcede\ny\n1\nb1\nquit\n";
    let run = sandbox.run_with_input("play 4x4 --player Ada --player Ben", answers);
    assert_eq!(run.stderr.matches("warning:").count(), 1, "{run:?}");
    assert!(!run.success().contains("The game is kept"));
    assert!(sandbox.path("a").exists());
}
