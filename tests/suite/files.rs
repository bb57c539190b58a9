//! Writing files without harm, and saying plainly why one cannot be had.

use crate::common::Sandbox;

/// Each command that writes a file, the file, and its status when it may not.
const OUTPUTS: [(&str, &str, i32); 8] = [
    ("convert event.pgn", "notes.txt", 2),
    ("annotate short.txt --level 1 --out", "club.pgn", 2),
    ("share 4x4 --out", "index.html", 2),
    ("study 4x4 --games 2 --player random --report", "index.html", 2),
    ("show --svg", "logo.svg", 2),
    ("train 4x4 --games 1 --fresh --weights", "other.weights", 2),
    ("new", "mine.toml", 1),
    ("balance 4x4 --games 1000 --write", "mine.toml", 1),
];

fn sandbox_with_games() -> Sandbox {
    let sandbox = Sandbox::with_inputs(&["event.pgn"]);
    sandbox.write("short.txt", "f5 d6");
    sandbox
}

#[test]
fn no_command_replaces_a_file_unless_told_to() {
    let sandbox = sandbox_with_games();
    for (command, name, status) in OUTPUTS {
        sandbox.write(name, "mine");
        let run = sandbox.run(&format!("{command} {name}"));
        assert_eq!(run.stdout, "", "{command} refuses before its work");
        let complaint = run.failure(status);
        assert!(complaint.contains(name) && complaint.contains("--force"), "{complaint}");
        assert_eq!(sandbox.read(name), "mine");
    }
    for (command, name, _) in &OUTPUTS[..5] {
        sandbox.write(name, "mine").run(&format!("{command} {name} --force")).success();
        assert_ne!(sandbox.read(name), "mine");
    }
}

#[test]
fn our_own_pages_and_pictures_are_replaced_but_not_a_page_that_shows_one() {
    let sandbox = Sandbox::new();
    for (command, name, _) in &OUTPUTS[2..5] {
        sandbox.run(&format!("{command} {name}")).success();
        sandbox.run(&format!("{command} {name}")).success();
    }
    let page = format!("<!doctype html><p>Made with Flipwright</p>{}", sandbox.read("logo.svg"));
    sandbox.write("index.html", page).run("share 4x4 --out index.html").failure(2);
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let sandbox = sandbox_with_games();
    let protect = |name: &str| {
        let _ = std::fs::remove_file(sandbox.path(name));
        let path = sandbox.write(name, "mine").path(name);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions).unwrap();
    };
    for (command, name, _) in OUTPUTS.into_iter().chain([("study 4x4 --table", "notes.md", 1)]) {
        protect(name);
        let complaint = sandbox.run(&format!("{command} {name} --force")).failure(1);
        assert!(complaint.contains(name) && complaint.contains("read-only"), "{complaint}");
        assert_eq!(sandbox.read(name), "mine");
    }
}

#[test]
fn a_table_changes_no_byte_around_it() {
    let sandbox = Sandbox::new();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for bytes in [b"caf\xe9\n".to_vec(), utf16("\u{feff}caf\u{e9}\n"), utf16("cafe\n")] {
        let run = sandbox.write("notes.md", &bytes).run("study 4x4 --games 2 --table notes.md");
        assert!(run.failure(1).contains("UTF-8"));
        assert_eq!(std::fs::read(sandbox.path("notes.md")).unwrap(), bytes);
    }
    let (before, after) = ("\u{feff}café\n\r\n", "\nno line end");
    sandbox.write("notes.md", before).run("study 4x4 --games 2 --table notes.md").success();
    let page = sandbox.read("notes.md") + after;
    assert!(page.starts_with(&format!("{before}| variant")));
    sandbox.write("notes.md", &page).run("study 4x4 --games 2 --table notes.md").success();
    assert_eq!(sandbox.read("notes.md"), page);
}

#[test]
fn a_draft_that_a_killed_run_left_goes_with_the_next_write() {
    let sandbox = Sandbox::new();
    sandbox.write(".flipwright-draft-0123", "half").write(".flipwright-draft-4567", "half");
    let live = std::fs::File::open(sandbox.path(".flipwright-draft-4567")).unwrap();
    live.lock().unwrap();
    sandbox.run("show --svg board.svg").success();
    assert!(!sandbox.path(".flipwright-draft-0123").exists());
    assert!(sandbox.path(".flipwright-draft-4567").exists());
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
