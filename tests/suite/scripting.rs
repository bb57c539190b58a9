//! What scripts rely on in every command: statuses, shared flags, and files left unharmed.

use serde_json::{Value, json};

use crate::common::{Run, Sandbox};

#[test]
fn a_closed_pipe_is_no_error_and_hides_no_finding() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "board.size = 99").write("games.txt", "a1\nf5d6\n");
    let cases = [
        ("list", 0),
        ("show", 0),
        ("check othello bad.toml", 1),
        ("check othello bad.toml --json", 1),
        ("diff othello anti", 1),
        ("diff othello anti --json", 1),
        ("snapshot 4x4", 1),
        ("replay games.txt --json", 1),
    ];
    for (arguments, status) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(sandbox.command(arguments).stdout(writer).output().unwrap());
        assert!(!run.failure(status).contains("pipe"), "{arguments}");
    }
}

#[test]
fn threads_far_beyond_the_cores_are_not_started() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let report = Sandbox::new().run("bench 4x4 --threads 1024 --json").json();
    assert_eq!(report["threads"], (2 * cores).min(1024));
}

#[test]
fn escape_codes_in_arguments_stay_text() {
    let sandbox = Sandbox::new();
    for call in ["\u{1b}[2J", "show --\u{1b}[2J", "perft --depth \u{1b}[2J"] {
        let mut command = sandbox.command(call);
        command.env("CLICOLOR_FORCE", "1");
        let complaint = Run::of(command, "").failure(2);
        assert!(
            !complaint.contains("\u{1b}[2J") && complaint.contains("\\u{1b}[2J"),
            "{complaint}"
        );
    }
}

#[test]
fn the_bare_program_takes_the_flags_of_play() {
    let said = Sandbox::new().run("--player Ada --player Ben --start standard").success();
    assert!(said.contains("Ada (B)> "), "{said}");
    assert!(Sandbox::new().run("--no-such-flag").failure(2).contains("--no-such-flag"));
}

#[test]
fn a_file_of_the_wrong_kind_is_named_for_what_it_is() {
    let sandbox = Sandbox::new();
    sandbox
        .run_with_input("play --player Ada --player Ben --start standard", "save game")
        .success();
    sandbox.write("games.pgn", "[Black \"Ada\"]\n1. f5 *\n").write("mine.toml", "board.size = 4");
    assert!(sandbox.run("play game").failure(1).contains("use --load game"));
    assert!(sandbox.run("show games.pgn").failure(1).contains("flipwright replay games.pgn"));
    assert!(sandbox.run("play --load games.pgn").failure(1).contains("--record games.pgn"));
    assert!(sandbox.run("show --load mine.toml").failure(1).contains("without --load"));
}

#[test]
fn a_variant_has_one_snapshot_however_it_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("own/mine.v2.toml", "board.size = 4");
    sandbox.run("snapshot own/mine.v2 4X4 --accept").success();
    assert!(sandbox.path("snapshots/mine.v2.snap").exists());
    sandbox.run("snapshot own 4x4").success();
    assert!(sandbox.run("check own").success().contains("mine.v2.toml: ok"));
}

#[test]
fn moves_begin_every_game_of_a_study_or_a_match() {
    let sandbox = Sandbox::new();
    // The shortest game there is: Black has won before the players take over.
    let moves = "--moves f5d6c5f4e3f6g5e6e7";
    let study = sandbox.run(&format!("study othello {moves} --player random --games 9 --json"));
    assert_eq!(study.json()[0]["wins"], json!({"B": 9, "W": 0}));
    let players = "--player computer --player random --games 4 --json";
    let results = sandbox.run(&format!("match othello {moves} {players}")).json();
    assert_eq!(results["player_wins"], json!([2, 2]));
    assert!(results["weights"].as_str().unwrap().starts_with("shipped"));
    assert!(sandbox.run("study shuffle --moves f5").failure(2).contains("which is random"));
}

#[test]
fn diff_gives_the_values_of_keys_that_a_map_or_a_default_implies() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.run("diff othello octagon --set 'turn.order=[\"W\",\"B\"]' --json --threads 1");
    let difference: Value = serde_json::from_str(&run.stdout).unwrap();
    let change = |key: &str| {
        let mut changes = difference["changes"].as_array().unwrap().iter();
        changes.find(|change| change["key"] == key).unwrap().clone()
    };
    assert_eq!(change("board.width"), json!({"key": "board.width", "old": 8, "new": 10}));
    assert_eq!(change("turn.order")["old"], json!(["B", "W"]));
    assert_eq!(change("board.unplayable")["new"][0], "a1:b1");
}

#[test]
fn diff_can_keep_to_one_start() {
    let (sandbox, shift) =
        (Sandbox::new(), "diff default default --set starts.standard.shift=[0,1]");
    sandbox.run(&format!("{shift} --start standard")).failure(1);
    sandbox.run(&format!("{shift} --start offset-1")).success();
}

#[test]
fn training_reports_as_json() {
    let report = Sandbox::new().run("train 4x4 --games 1 --weights a.weights --json").json();
    assert_eq!((&report["games"], &report["file"]), (&json!(1), &json!("a.weights")));
    assert_eq!(report["against_untrained"]["games"], 400);
}
