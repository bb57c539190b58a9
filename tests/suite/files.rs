//! Writing files without harm, and saying plainly why one cannot be had.

use crate::common::Sandbox;

#[test]
fn convert_replaces_a_saved_game_only_when_told_to() {
    let sandbox = Sandbox::with_inputs(&["save.txt", "event.pgn"]);
    sandbox.write("later.txt", "Ada\nBen\nBen\nflipwright_save = 99\n....");
    for name in ["save.txt", "later.txt"] {
        let saved = sandbox.read(name);
        assert!(
            sandbox.run(&format!("convert event.pgn {name}")).failure(2).contains("saved game")
        );
        assert_eq!(sandbox.read(name), saved);
        sandbox.run(&format!("convert event.pgn {name} --force")).success();
        sandbox.run(&format!("convert event.pgn {name} --after 1")).success();
        assert_eq!(sandbox.read(name).trim(), "e6");
    }
}

#[test]
fn no_error_about_a_file_has_the_systems_number() {
    let sandbox = Sandbox::with_inputs(&["event.pgn", "wthor/WTH.JOU"]);
    for (arguments, cause) in [
        ("replay lost.pgn", "no such file"),
        ("replay f5d6.txt", "no such file"),
        ("replay wthor", "a folder"),
        ("replay event.pgn/x", "not a folder"),
        ("show --load lost", "no such file"),
        ("solve --positions lost.obf", "no such file"),
        ("show --svg lost/a.svg", "no such folder"),
        ("convert event.pgn lost/a.ggf", "no such folder"),
        ("new lost/a.toml", "no such f"),
    ] {
        let message = sandbox.run(arguments).failure(1);
        assert!(message.contains(cause) && !message.contains("os error"), "{arguments}: {message}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_no_file_yet_stays_a_link() {
    use std::os::unix::fs::symlink;

    let sandbox = Sandbox::with_inputs(&["event.pgn"]);
    sandbox.write("folder/plain", "");
    symlink("target.ggf", sandbox.path("folder/link.ggf")).unwrap();
    sandbox.run("convert event.pgn folder/link.ggf").success();
    assert!(sandbox.path("folder/link.ggf").is_symlink());
    let mode = |name: &str| sandbox.path(name).metadata().unwrap().permissions();
    assert_eq!(mode("folder/target.ggf"), mode("folder/plain"));
    symlink("circle.ggf", sandbox.path("circle.ggf")).unwrap();
    assert!(sandbox.run("convert event.pgn circle.ggf").failure(1).contains("in a circle"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_leaves_no_file_behind() {
    use std::io::Write;
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    let mut child =
        sandbox.command("convert /dev/stdin out.pgn").stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so that this returns only once games are being written.
    let games = format!("{}\n", crate::replay::DRAW).repeat(1000);
    child.stdin.as_mut().unwrap().write_all(games.as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}
