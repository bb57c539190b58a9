//! What `study` tells an author between two edits: first moves, ranges, and the change.

use serde_json::{Value, json};

use crate::common::Sandbox;

fn study(arguments: &str) -> Vec<Value> {
    Sandbox::new().run(&format!("study {arguments} --json")).json().as_array().unwrap().clone()
}

#[test]
fn first_moves_add_up_to_the_sample() {
    for arguments in [
        "6x6 --player random --games 9000",
        "4x4 --player computer:2 --games 60",
        "tic-tac-toe --set turn.swap=true --player random --games 300",
    ] {
        let entry = &study(arguments)[0];
        for figure in ["/games", "/wins/B", "/wins/W", "/draws", "/swaps", "/player_wins/0"] {
            let moves = entry["first_moves"].as_array().unwrap().iter();
            let sum: Option<u64> = moves.map(|it| it.pointer(figure)?.as_u64()).sum();
            assert_eq!(sum, entry.pointer(figure).and_then(Value::as_u64), "{arguments} {figure}");
        }
    }
}

#[test]
fn a_first_move_has_the_results_of_the_games_that_begin_with_it() {
    let entry = &study("tic-tac-toe --player random --games 45000")[0];
    let moves = entry["first_moves"].as_array().unwrap();
    assert_eq!(moves.len(), 9);
    let share = |it: &Value| it["wins"]["B"].as_f64().unwrap() / it["games"].as_f64().unwrap();
    for first in moves {
        let after = format!("tic-tac-toe --moves {} --player random --games 5000", first["move"]);
        assert!((share(first) - share(&study(&after)[0])).abs() < 0.03, "{first}");
    }
}

#[test]
fn the_swap_is_foretold_by_the_most_even_first_move() {
    // An edge is Black's worst opening, and still good for it.
    let text = Sandbox::new().run("study tic-tac-toe --player random --games 20000").success();
    let text = text.replace('\n', " ");
    let advice = text.split_once("would do best with ").unwrap().1;
    assert!(["b1", "a2", "c2", "b3"].contains(&&advice[..2]), "{advice}");
    assert!(advice.contains("keep 4") || advice.contains("keep 39"), "{advice}");
}

#[test]
fn a_range_has_both_ends_and_exact_steps() {
    let values = |range: &str| {
        let entries = study(&format!("4x4 --vary score.komi.W={range} --player random --games 1"));
        entries.iter().map(|entry| entry["varied"]["score.komi.W"].clone()).collect::<Value>()
    };
    assert_eq!(values("0..3"), json!([0, 1, 2, 3]));
    assert_eq!(values("-1..0.7:0.5,9"), json!([-1, -0.5, 0, 0.5, 9]));
    assert_eq!(values("4..0:2"), json!([4, 2, 0]));
    for (range, cause) in [("0..4:0", "above 0"), ("0..x", "FROM..TO"), ("0..1e18", "at most 256")]
    {
        let run = Sandbox::new().run(&format!("study 4x4 --vary score.komi.W={range}"));
        assert!(run.failure(2).contains(cause), "{range}");
    }
}

#[test]
fn only_the_fairest_of_a_range_climbs_the_ladder() {
    let entries = study("4x4 --vary score.komi.B=0..6:2 --games 60 --opening-moves 4");
    let bias = |it: &Value| {
        (it["computer"]["estimates"]["share"]["B"]["value"].as_f64().unwrap() - 0.5).abs()
    };
    let climbers: Vec<&Value> = entries.iter().filter(|it| it["ladder"] != json!([])).collect();
    assert!(climbers.len() == 1 && entries.iter().all(|it| bias(it) >= bias(climbers[0])));
}

#[test]
fn a_snapshot_is_a_variant_and_the_change_is_put_in_words() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "extends = '4x4'").run("snapshot mine.toml --accept").success();
    let compare = |edit: &str| {
        sandbox.write("mine.toml", format!("extends = '4x4'\n{edit}"));
        let both = "study snapshots/mine.snap mine.toml --player random --games 4000 --json";
        let entries = sandbox.run(both).json();
        assert_eq!(entries[0]["wins"], study("4x4 --player random --games 4000")[0]["wins"]);
        entries[1]["verdict"]["change"].as_str().unwrap().to_owned()
    };
    for (edit, answer) in [
        ("name = 'Other'", "the rules are the same"),
        ("score.komi.B = 2", ": better. Between random players, it is fairer"),
        ("score.komi.W = 6", ": worse. Between random players, it is less fair"),
        ("score.winner = 'nobody'", "\"often drawn\" is new"),
        ("flip.locked = ['a1']", "neither better nor worse"),
    ] {
        assert!(compare(edit).contains(answer), "{edit}: {}", compare(edit));
    }
    let varied = "study snapshots/mine.snap --vary score.komi.B=0,20 --player random --games 9";
    assert_eq!(sandbox.run(&format!("{varied} --json")).json()[1]["wins"]["B"], 9);
    assert!(sandbox.write("bad.snap", "?").run("study bad.snap").failure(1).contains("bad.snap"));
}

#[test]
fn a_change_is_not_credited_with_what_lost_weights_do_and_minds_the_last_seat() {
    let change = |from: &str, edit: &str, options: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("mine.toml", format!("extends = '{from}'\n{edit}"));
        let entries = sandbox.run(&format!("study {from} mine.toml {options} --json")).json();
        entries[1]["verdict"]["change"].as_str().unwrap().to_owned()
    };
    let idle = change("6x6", "flip.max_run = 5", "--games 100 --minutes 0.01");
    assert!(idle.contains("neither better") && idle.contains("its games are left out"), "{idle}");
    let ruined = change("rolit", "score.komi.G = -60", "--player random --games 2000");
    assert!(ruined.contains("less fair") && ruined.contains("to 0%"), "{ruined}");
}

#[test]
fn the_page_carries_a_file_that_plays_the_same() {
    let sandbox = Sandbox::new();
    sandbox.run("study harbour --player random --games 20 --report page.html").success();
    let page = sandbox.read("page.html");
    let file = page.split_once("<pre>").unwrap().1.split_once("</pre>").unwrap().0;
    sandbox.write("mine.toml", file.replace("&#34;", "\"").replace("&#39;", "'"));
    sandbox.run("diff harbour mine.toml").success();
    assert!(page.contains("a legal move") && !page.contains("only a moved disc"));
}
