//! Unfinished games, and a home folder that is not as it should be.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use std::time::{Duration, UNIX_EPOCH};

use crate::common::{Run, Sandbox};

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
    let complaint = sandbox.run("play --resume").failure(1);
    assert!(complaint.contains("the game is open elsewhere: "), "{complaint}");
    kill(ada);
    let resumed = sandbox.run("play --resume");
    assert!(resumed.stderr.contains("Open elsewhere: Cy against Ben"), "{resumed:?}");
    assert!(resumed.success().contains("Ada (B) played c2"));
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

#[test]
fn unfinished_games_are_listed_with_their_dates_and_discarded_after_a_question() {
    let sandbox = Sandbox::new();
    for name in ["Ada", "Cy", "Di"] {
        kill(running_game(&sandbox, name));
    }
    let folders = [".local/state/flipwright", "Library/Application Support/flipwright"];
    let folders = folders.map(|it| sandbox.home().join(it).join("unfinished"));
    let files = || folders.iter().flat_map(fs::read_dir).flatten().map(|it| it.unwrap().path());
    let old = files().find(|it| fs::read_to_string(it).unwrap().starts_with("Cy")).unwrap();
    let noon_of_1_june_2001 = UNIX_EPOCH + Duration::from_secs(991_396_800);
    fs::File::options().append(true).open(old).unwrap().set_modified(noon_of_1_june_2001).unwrap();

    let mut command = sandbox.command("");
    command.env("TZ", "UTC");
    let said = Run::of(command, "resume\ndiscard 3\nn\ndiscard 4\ndiscard 3\ny\n\n2\n").success();
    let line = "3. Cy against Ben, Othello 6x6, 5 discs on the board (1 Jun 2001)";
    assert_eq!(said.matches(line).count(), 2, "{said}");
    assert!(said.contains("Discarded 1 game.") && said.contains("You have 2 unfinished"), "{said}");
    let open = running_game(&sandbox, "Eve");
    assert!(
        sandbox
            .run_with_input("", "resume\ndiscard all\ny\n")
            .success()
            .contains("Discarded 2 games.")
    );
    kill(open);
    assert!(sandbox.run("play --resume").success().contains("Eve (B) played c2"));
    assert_eq!(files().count(), 2, "the last game's save and lock");
}

#[test]
fn a_resumed_game_replaces_its_own_save_unasked_until_another_has_replaced_it() {
    let sandbox = Sandbox::new();
    let asks =
        || sandbox.run_with_input("play --resume", "save a\n").success().contains("Replace it?");
    sandbox.run_with_input("play 4x4 --player Ada --player Ben", "save a\nb1\n").success();
    assert!(!asks() && sandbox.read("a").contains("b1") && !asks());
    sandbox.run_with_input("play --load a", "a1\n").success();
    assert!(!asks() && sandbox.read("a").contains("b1 a1"));
    sandbox.write("a", "notes");
    assert!(asks());
}

#[test]
fn a_game_that_cannot_be_kept_outlasts_a_visit_to_the_menu() {
    let sandbox = Sandbox::new();
    for name in [".local", "Library"] {
        fs::write(sandbox.home().join(name), "").unwrap();
    }
    let run =
        sandbox.run_with_input("play 4x4 --player Ada --player Ben", "b1\nmenu\nresume\na1\n");
    assert!(run.success().contains("Ben (W) played a1"));
}

#[test]
fn a_game_asks_before_it_saves_over_what_another_has_saved_since() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("play 4x4 --player Ada --player Ben");
    let mut first = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    first.stdin.as_mut().unwrap().write_all(b"save a\nsave a\nb1\n").unwrap();
    let mut lines = BufReader::new(first.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("played b1")));
    sandbox.run_with_input("play 4x4 --player Eve --player Fay", "save a\ny\n").success();
    first.stdin.take().unwrap().write_all(b"save a\nn\n").unwrap();
    assert_eq!(lines.filter(|line| line.contains("a has changed")).count(), 1);
    first.wait().unwrap();
    assert!(sandbox.read("a").starts_with("Eve"));
}

#[test]
fn loading_a_save_replaces_no_unfinished_game_but_its_own() {
    let play = "play tic-tac-toe --player Ada --player Ben";
    for other in ["--set win.line=2", "--moves c3 --seed 1", "--seed 2"] {
        let sandbox = Sandbox::new();
        sandbox.run_with_input(&format!("{play} --seed 1"), "a1\nsave old\nconcede\ny\n").success();
        sandbox.run_with_input(&format!("{play} {other}"), "a1\n").success();
        sandbox.run_with_input("play --load old", "concede\ny\n").success();
        assert!(sandbox.run("play --resume").success().contains("played a1"), "{other}");
    }
}

#[test]
fn every_move_of_a_very_long_game_survives_a_kill() {
    let sandbox = Sandbox::new();
    let there_and_back = "a1-a3 g1-g3 a3-a1 g3-g1 ".repeat(500);
    let play = "play ataxx --set turn.quiet_limit=9999 --player Ada --player Ben";
    let mut command = sandbox.command(&format!("{play} --moves '{there_and_back}'"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"b1\nf1\nundo\nf2\nb2\ng2\n").unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("played g2")));
    kill(child);
    sandbox.run_with_input("play --resume", "save a\n").success();
    assert!(sandbox.read("a").contains("g3-g1 b1 f2 b2 g2\""));
}
