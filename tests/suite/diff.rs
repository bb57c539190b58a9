//! The `diff` command.

use std::collections::HashSet;

use flipwright::{Rules, Square, State};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::common::{Sandbox, assert_snapshot, trials};
use crate::referee::Chance;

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
fn rare_goals_and_limits_have_witnesses() {
    let teams = "seats = [{name='R',disc='R',team='a'}, {name='Y',disc='Y',team='a'}, \
                 {name='G',disc='G'}, {name='B',disc='B'}]";
    let cases = [
        ("gomoku", "win.exact = false"),
        ("gomoku", "for.W.win.directions = 'orthogonal'"),
        ("16x16", "win.line = 14"),
        ("16x16", "for.W.win.hold = ['corners', 'centre']"),
        ("othello", "win.captures = 95"),
        ("demolition", "win.captures = 16"),
        ("ataxx", "turn.quiet_limit = 300"),
        ("ataxx", "for.W.move.jump = [2, 3]"),
        ("glide", "move.slide = 'all'"),
        ("glide", "win.wipe_out = true"),
        ("rolit", teams),
    ];
    cases.par_iter().for_each(|(parent, change)| drop(changed(parent, change)));
}

#[test]
fn one_changed_opening_among_hundreds_is_drawn_and_named() {
    let list = |last: &str| {
        format!("board.size = 8\nstarts = [{{id='s', moves=[{}'{last}']}}]", "'f5', ".repeat(600))
    };
    assert_eq!(witness(&list("d3"), &list("c4")).len(), 0);
    let sandbox = Sandbox::new();
    let text = sandbox
        .write("a.toml", list("d3"))
        .write("b.toml", list("c4"))
        .run("diff a.toml b.toml")
        .stdout;
    assert!(text.contains("s draws from 601 openings; new: c4; gone: d3."), "{text}");
}

#[test]
fn the_reason_is_given_in_words() {
    for (change, words) in [
        ("othello othello --set win.line=4", "has a row of 4, so the game is over"),
        ("othello othello --set win.line=4", "( ) ends the game"),
        ("othello othello --set place.gravity=true", "(c4 has an empty square below it)"),
        ("demolition demolition --set flip.effect=capture", "removes d4"),
        ("glide glide --set move.slide=all", "is out of reach"),
        ("glide glide --set turn.quiet_limit=2", "no disc was placed for 2 turns"),
        ("rolit partners", "win as a team"),
        ("othello othello --set turn.swap=true", "a swap changes only who sits where"),
        ("othello othello --set seats.B.colour=red", "colours cannot change play"),
        ("partners partners --set seats.R.team=x --set seats.B.team=x", "cannot change play"),
    ] {
        let text =
            report(&format!("diff {change}")).split_whitespace().collect::<Vec<&str>>().join(" ");
        assert!(text.contains(words), "{change}: {text}");
    }
}

#[test]
fn goals_regions_and_own_rules_in_other_words_are_the_same_rules() {
    for [old, new] in [
        ["win.hold = ['a1', 'h8']", "win = { hold = ['a1', 'h8', 'c1'], hold_count = 2 }"],
        ["flip.max_run = 2", "for.B.flip.max_run = 2\nfor.W.flip.max_run = 2"],
        ["for.W.flip.max_run = 2", "flip.max_run = 2\nfor.B.flip.max_run = 'none'"],
        ["flip.locked = ['b2']", "regions.keep = ['b2']\nflip.locked = ['keep']"],
    ] {
        let sandbox = Sandbox::new();
        for (name, keys) in [("a.toml", old), ("b.toml", new)] {
            sandbox.write(name, format!("extends = 'default'\n{keys}"));
        }
        assert!(sandbox.run("diff a.toml b.toml").success().starts_with("The rules are the same."));
    }
}

#[test]
fn a_change_that_only_a_lopsided_game_shows_is_found() {
    let mut cases: Vec<(String, &str, usize)> = Vec::new();
    for size in [12, 19, 26] {
        let board = format!("board.size = {size}");
        cases.push((board.clone(), "score.empties = 'nobody'", 40));
        cases.push((board.clone(), "turn.stuck = 'end'", 40));
        cases.push((board, "place.rule = 'flip-else-adjacent'", 40));
    }
    for (rules, change, most_moves) in [
        ("", "place.supply = 33", 90),
        ("", "place.supply = 38", 90),
        ("board.size = 12", "place.supply = 76", 200),
        ("board.size = 12\nboard.wrap = 'both'", "score.empties = 'nobody'", 40),
        ("board.size = 16", "flip.max_run = 13", 140),
        ("board.size = 14\nboard.wrap = 'horizontal'", "flip.ring_closes = true", 140),
    ] {
        cases.push((rules.to_owned(), change, most_moves));
    }
    cases.par_iter().for_each(|(rules, change, most_moves)| {
        let old = format!("extends = 'othello'\n{rules}");
        let moves = witness(&old, &format!("{old}\n{change}"));
        assert!((1..=*most_moves).contains(&moves.len()), "{rules}, {change}: {moves:?}");
    });
}

#[test]
fn a_komi_that_only_a_tie_or_a_landslide_feels_is_shown_deciding_the_result() {
    for (board, komi) in [("board.size = 26", 0.0), ("board.size = 10", 90.0)] {
        let rules = |komi: f64| format!("extends = 'othello'\n{board}\nscore.komi.W = {komi}");
        assert!(!witness(&rules(komi), &rules(komi + 0.5)).is_empty(), "{board}");
    }
}

/// One line of a variant file for a board of 4x4.
fn random_key(chance: &mut Chance) -> String {
    let mut squares = vec!["a1", "b1", "c1", "d1", "a2", "d2", "a3", "d3", "a4", "b4", "c4", "d4"];
    let mut square = || squares.remove(chance.within(0..=squares.len() as i32 - 1) as usize);
    let [one, two, three, four] = [square(), square(), square(), square()];
    let keys = [
        format!("board.extra_lines = [['{one}', '{two}', '{three}', '{four}']]"),
        format!("board.wrap = '{}'", chance.pick(&["horizontal", "both"])),
        format!("flip.max_run = {}", chance.within(1..=3)),
        format!("flip.locked = ['{one}']"),
        "flip.ring_closes = true".to_owned(),
        "flip.chain = true".to_owned(),
        "flip.effect = 'fade'".to_owned(),
        "flip.mixed_runs = false".to_owned(),
        "place.rule = 'flip-else-adjacent'".to_owned(),
        format!("place.supply = {}", chance.within(6..=11)),
        format!("turn.stuck = '{}'", chance.pick(&["end", "lose"])),
        "score.winner = 'fewest'".to_owned(),
        format!("score.values = {{ {one} = 2 }}"),
        "score.empties = 'winner'".to_owned(),
    ];
    chance.pick(&keys)
}

/// Whether any game at all goes differently from these two positions.
fn ever_differ(old: &State, new: &State, seen: &mut HashSet<String>, placed: [u8; 2]) -> bool {
    let view = |state: &State| {
        let board = (0..16).map(|at| state.piece(Square::new(at % 4, at / 4).unwrap()));
        let scores: Vec<_> = state.rules().seats().iter().map(|&seat| state.score(seat)).collect();
        (board.collect::<Vec<_>>(), state.to_move(), state.legal_moves(), scores, state.winners())
    };
    let after = |state: &State, played| {
        let mut next = state.clone();
        next.play(played).map(|_| next).unwrap()
    };
    view(old) != view(new)
        || seen.insert(format!("{old:?}{placed:?}"))
            && old.legal_moves().into_iter().any(|played| {
                let mut placed = placed;
                let mover = usize::from(old.to_move() == Some(old.rules().seats()[1]));
                placed[mover] += u8::from(played != flipwright::Move::Pass);
                ever_differ(&after(old, played), &after(new, played), seen, placed)
            })
}

#[test]
fn one_changed_key_has_a_witness_exactly_when_some_game_differs() {
    let has_witness = |seed: u64| {
        let mut chance = Chance::new(seed);
        let old = format!("board.size = 4\n{}", random_key(&mut chance));
        let new = format!("{old}\n{}", random_key(&mut chance));
        let start = |toml: &str| Rules::from_toml(toml).ok()?.start(None, 0).ok();
        let differs = ever_differ(&start(&old)?, &start(&new)?, &mut HashSet::new(), [0; 2]);
        if differs {
            witness(&old, &new);
        } else {
            let sandbox = Sandbox::new();
            let run = sandbox
                .write("a.toml", &old)
                .write("b.toml", &new)
                .run("diff a.toml b.toml --json");
            assert!(run.stdout.contains("\"witness\":null"), "{new}: {run:?}");
        }
        Some(differs)
    };
    let found: Vec<bool> = (0..trials(40)).into_par_iter().filter_map(has_witness).collect();
    assert!(found.contains(&true) && found.contains(&false), "{found:?}");
}

#[test]
fn the_same_rules_in_other_words_are_no_difference() {
    let lines = |lines: &[&str]| {
        let lines: Vec<Vec<&str>> = lines.iter().map(|line| line.split(' ').collect()).collect();
        format!("board.extra_lines = {lines:?}")
    };
    let (bend, ring) = ("a1 b2 c1 d2", "a4 b6 c5 d6 a4");
    let order = |order: &str| {
        let seats: Vec<String> = order.chars().map(String::from).collect();
        format!("turn.order = {seats:?}\nstarts = [{{ id = 'standard', to_move = 'B' }}]")
    };
    let wipe_out = |pass: &str| {
        format!("starts = [{{ id = 'a', moves = 'd3 c3 b3 b2 f5 a3 a1 c1 {pass} e3' }}]")
    };
    let status = |old: &str, new: &str| {
        let [old, new] = [old, new].map(|rules| format!("extends = 'othello'\n{rules}"));
        Sandbox::new().write("a.toml", old).write("b.toml", new).run("diff a.toml b.toml").status
    };
    for (old, new) in [
        (lines(&[bend, ring]), lines(&[ring, bend])),
        (lines(&[bend]), lines(&["d2 c1 b2 a1"])),
        (lines(&[ring]), lines(&["c5 b6 a4 d6 c5"])),
        (lines(&[ring]), lines(&[ring, "b6 c5 d6 a4 b6", ring])),
        (lines(&[bend, ring]), lines(&[bend, ring, "d2 c1 b2", "d6 a4 b6 c5"])),
        (String::new(), lines(&["c3 b2 a1"])),
        (order("BW"), order("BWBW")),
        (order("BW"), order("WB")),
        (order("BWW"), order("WBWWBW")),
        (wipe_out(""), wipe_out("pass")),
    ] {
        assert_eq!([status(&old, &new), status(&new, &old)], [0, 0], "{old}\n{new}");
    }
    let one_way = "flip.directions = ['n', 'e', 'se']\n";
    for (old, new) in [
        (lines(&[bend]), lines(&["a1 c1 b2 d2"])),
        (lines(&[bend]), lines(&["a1 b2 c1"])),
        (lines(&[ring]), lines(&["a4 b6 c5 d6"])),
        (lines(&[bend]), lines(&[bend, "c1 d2 a1"])),
        (one_way.to_owned(), one_way.to_owned() + &lines(&["c3 b2 a1"])),
        (order("BW"), order("BWB")),
        (order("BWWB"), order("BBWW")),
    ] {
        assert_eq!(status(&old, &new), 1, "{old}\n{new}");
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
    for (arguments, causes) in [
        ("othello bad.toml", ["bad.toml:1:", "1 to 26"]),
        ("gone.snap othello", ["cannot read", "gone.snap"]),
        ("odd.snap othello", ["odd.snap", "not a variant's snapshot"]),
        ("4x4 4x4 4x4", ["unexpected value", "[OLD] <NEW>"]),
    ] {
        let run = sandbox.run(&format!("diff {arguments}"));
        assert_eq!(run.stdout, "", "{arguments}");
        let error = run.failure(2);
        assert!(causes.iter().all(|cause| error.contains(cause)), "{arguments}: {error}");
    }
}
