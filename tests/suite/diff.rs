//! The `diff` command.

use serde_json::{Value, json};

use crate::common::{Sandbox, assert_snapshot};

/// Checks the promise that `--json` makes of a witness, and returns its moves.
fn witness(old: &str, new: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", old).write("new.toml", new);
    let run = sandbox.run("diff old.toml new.toml --json");
    assert_eq!(run.status, 1, "{new}: {run:?}");
    let witness = &serde_json::from_str::<Value>(&run.stdout).unwrap()["witness"];
    let moves: Vec<String> = serde_json::from_value(witness["moves"].clone()).expect(new);
    let show = |file: &str| {
        let (start, seed, moves) = (&witness["start"], &witness["seed"], moves.join(" "));
        let options = format!("--start {start} --seed {seed} --moves '{moves}' --json");
        let shown = sandbox.run(&format!("show {file} {options}")).json();
        ["board", "to_move", "legal", "score", "winners"].map(|field| shown[field].clone())
    };
    assert_ne!(show("old.toml"), show("new.toml"), "{new}");
    moves
}

fn changed(parent: &str, change: &str) -> Vec<String> {
    witness(&format!("extends = '{parent}'"), &format!("extends = '{parent}'\n{change}"))
}

fn report(arguments: &str) -> String {
    let run = Sandbox::new().run(arguments);
    assert_eq!(run.status, 1, "{run:?}");
    run.stdout
}

#[test]
fn an_early_change_gets_the_shortest_witness() {
    assert_eq!(changed("othello", "board.size = 10").len(), 0);
    assert_eq!(changed("othello", "flip.min_run = 2").len(), 0);
    assert_eq!(changed("othello", "flip.directions = 'orthogonal'").len(), 1);
    assert_eq!(changed("othello", "flip.effect = 'fade'").len(), 1);
}

#[test]
fn a_late_change_is_found_and_shortened() {
    for (change, most_moves) in [
        ("flip.max_run = 5", 16),
        ("flip.locked = ['a1:h1']", 16),
        ("score.values = { a1 = 3 }", 12),
        ("score.winner = 'fewest'", 16),
        ("score.empties = 'nobody'", 16),
        ("turn.stuck = 'end'", 16),
        ("place.supply = 31", 66),
    ] {
        let moves = changed("othello", change);
        assert!((1..=most_moves).contains(&moves.len()), "{change}: {moves:?}");
    }
}

#[test]
fn komi_and_unplayable_squares_are_shown_deciding_something() {
    assert!(report("diff 6x6 6x6 --set score.komi.W=2.5").contains("about the result"));
    assert!(report("diff othello default").contains("about the legal moves"));
}

#[test]
fn seats_grids_and_random_starts_have_witnesses() {
    witness("extends = 'rolit'", "extends = 'rolit-3'");
    witness("extends = 'othello'", "extends = 'rolit'");
    changed("6x6", "seats = [{name='Black', disc='B'}, {name='White', disc='O'}]");
    changed("6x6", "seats = [{name='White', disc='W'}, {name='Black', disc='B'}]");
    changed("6x6", "board.grid = 'hex'");
    changed("16x16", "flip.max_run = 6");
    changed("blackhole", "flip.across_unplayable = true");
    assert!(!changed("shuffle", "flip.max_run = 2").is_empty());
}

#[test]
fn the_report_reads_well() {
    assert_snapshot("diff-flips", &report("diff 6x6 6x6 --set flip.chain=true"));
    let starts = "--set 'starts=[{id=\"standard\",to_move=\"W\"},{id=\"high\",shift=[0,-1]}]'";
    assert_snapshot("diff-starts", &report(&format!("diff 6x6 6x6 {starts}")));
}

#[test]
fn a_change_that_decides_nothing_says_how_far_the_search_looked() {
    let arguments = "diff 6x6 6x6 --set flip.max_run=4";
    assert!(report(arguments).replace('\n', " ").contains("4,096 random ones"));
    let json: Value = serde_json::from_str(&report(&format!("{arguments} --json"))).unwrap();
    let change = json!({"key": "flip.max_run", "old": null, "new": 4});
    assert_eq!(json, json!({"changes": [change], "witness": null}));
    assert!(report("diff 4x4 4x4 --set 'starts=[{id=\"b\"}]'").contains("no start in common"));
}

#[test]
fn on_a_tiny_board_every_game_is_tried() {
    let sandbox = Sandbox::new();
    sandbox.write("tiny.toml", "board = { width = 4, height = 3 }");
    let report = sandbox.run("diff tiny.toml tiny.toml --set flip.max_run=2").stdout;
    assert!(report.contains("No game plays differently"), "{report}");
}

#[test]
fn a_name_is_no_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "name = 'Mine'\nabout = 'The same.'\nextends = 'othello'");
    let expected = json!({"changes": [], "witness": null});
    assert_eq!(sandbox.run("diff othello mine.toml --json").json(), expected);
}

#[test]
fn a_file_is_compared_with_its_snapshot_and_a_parents_change_shows() {
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", "board.size = 4").write("mine.toml", "extends = 'base'");
    assert!(sandbox.run("diff mine.toml").failure(2).contains("snapshot mine.toml --accept"));
    sandbox.run("snapshot mine.toml --accept").success();
    sandbox.run("diff mine.toml").success();
    sandbox.write("old.snap", sandbox.read("snapshots/mine.snap"));
    sandbox.write("base.toml", "board.size = 4\nflip.max_run = 1");
    let against_snapshot = sandbox.run("diff mine.toml");
    assert!(against_snapshot.status == 1 && against_snapshot.stdout.contains("flip.max_run"));
    sandbox.run("snapshot mine.toml --accept").success();
    assert_eq!(sandbox.run("diff old.snap snapshots/mine.snap").stdout, against_snapshot.stdout);
    if cfg!(unix) {
        for piped in [sandbox.read("snapshots/mine.snap"), sandbox.read("mine.toml")] {
            sandbox.run_with_input("diff /dev/stdin mine.toml", piped).success();
        }
    }
}

#[test]
fn any_trouble_has_status_2() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "board.size = 0").write("odd.snap", "---\nsource: x\n---\nhello");
    for arguments in ["othello bad.toml", "gone.snap othello", "odd.snap othello", "4x4 4x4 4x4"] {
        assert!(!sandbox.run(&format!("diff {arguments}")).failure(2).is_empty());
    }
}
