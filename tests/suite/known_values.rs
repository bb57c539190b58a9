//! Counts, games and positions that were worked out elsewhere, from the files in `tests/data`.

use std::fs;

use flipwright::{Move, Rules, State, perft};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::common::{Sandbox, project_path};

/// The words of each line of a data file that is no comment.
fn records(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(project_path("tests/data").join(name)).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let records: Vec<_> = lines.map(|line| line.split(' ').map(str::to_owned).collect()).collect();
    assert!(!records.is_empty());
    records
}

fn first_position(variant: &str) -> State {
    Rules::load(variant).unwrap().start(None, 0).unwrap()
}

fn check_perft(is_wanted: impl Fn(u64) -> bool) {
    for record in records("perft.txt") {
        let [variant, start, depth, count] = &record[..] else { panic!("{record:?}") };
        let state =
            Rules::load(variant).unwrap().start((start != "-").then_some(start), 0).unwrap();
        if is_wanted(count.parse().unwrap()) {
            assert_eq!(perft(&state, depth.parse().unwrap()).to_string(), *count, "{record:?}");
        }
    }
}

const QUICK_COUNT: u64 = 30_000_000;

#[test]
fn perft_has_its_known_values() {
    check_perft(|count| count <= QUICK_COUNT);
}

#[test]
#[ignore = "counts billions of games"]
fn deep_perft_has_its_known_values() {
    check_perft(|count| count > QUICK_COUNT);
}

/// Adds every game from here to the wins of Black, the wins of White, or the draws.
fn tally(state: &State, counts: &mut [u64; 3]) {
    match state.winners()[..] {
        [] => {}
        [winner] => counts[winner.index()] += 1,
        _ => counts[2] += 1,
    }
    for choice in state.legal_moves() {
        let mut next = state.clone();
        next.play(choice).unwrap();
        tally(&next, counts);
    }
}

#[test]
fn all_games_of_a_small_board_end_as_known() {
    for record in records("all-games.txt") {
        let mut counts = [0; 3];
        tally(&first_position(&record[0]), &mut counts);
        assert_eq!(counts.map(|count| count.to_string()), record[1..]);
    }
}

#[test]
fn recorded_games_end_with_their_scores() {
    for record in records("games.txt") {
        let mut state = first_position(&record[0]);
        for choice in Move::parse_list(&record[3]).unwrap() {
            if state.legal_moves() == [Move::Pass] {
                state.play(Move::Pass).unwrap();
            }
            state.play(choice).unwrap();
        }
        let scores = state.rules().seats().iter().map(|&seat| state.score(seat).to_string());
        assert_eq!(scores.collect::<Vec<_>>(), record[1..3]);
        assert!(state.is_over());
    }
}

/// A value with 19 and 19.0 made the same.
fn comparable(value: &Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Object(fields) => fields.iter().map(|(key, it)| (key, comparable(it))).collect(),
        _ => value.clone(),
    }
}

/// Holds `show --json` and `perft` against a file of cases from a separate implementation.
fn check_cases(name: &str, cases: usize) {
    let text = fs::read_to_string(project_path("tests/data").join(name)).unwrap();
    assert_eq!(text.lines().count(), cases);
    text.lines().enumerate().par_bridge().for_each(|(index, line)| {
        let case: Value = serde_json::from_str(line).unwrap();
        let moves: Vec<String> = serde_json::from_value(case["moves"].clone()).unwrap();
        let sandbox = Sandbox::new();
        sandbox.write("case.toml", case["variant"].as_str().unwrap());
        for check in case["checks"].as_array().unwrap() {
            let played = moves[..check["after"].as_u64().unwrap() as usize].join(" ");
            let position = format!("case.toml --moves '{played}'");
            let place = format!("{name}:{}, after {}", index + 1, check["after"]);
            let shown = sandbox.run(&format!("show {position} --json")).json();
            for (field, value) in check["show"].as_object().unwrap() {
                assert_eq!(comparable(&shown[field]), comparable(value), "{field} of {place}");
            }
            for field in ["captures", "marks"] {
                assert_eq!(shown.get(field).is_some(), check["show"].get(field).is_some());
            }
            let count = sandbox.run(&format!("perft {position} --depth 2")).json();
            assert_eq!(count, check["perft_2"], "{place}");
        }
    });
}

#[test]
fn flipping_games_agree_with_a_separate_implementation() {
    check_cases("rules.jsonl", 120);
}

#[test]
fn games_with_goals_agree_with_a_separate_implementation() {
    check_cases("goals.jsonl", 120);
}

#[test]
fn games_with_moving_discs_agree_with_a_separate_implementation() {
    check_cases("moves.jsonl", 120);
}

#[test]
fn games_with_formulas_agree_with_two_separate_implementations() {
    check_cases("formulas.jsonl", 160);
}

#[test]
fn well_known_games_in_formulas_have_their_known_counts() {
    for (game, counts) in [
        ("hex", &[121, 14_520][..]),
        ("y", &[36, 1_260, 42_840]),
        ("capture-go", &[49, 2_352, 110_544]),
        ("flume", &[49, 2_352, 110_544]),
        ("landslide", &[4, 12, 56, 244, 1_396]),
        ("temper", &[4, 12, 52, 236, 1_144, 6_188, 31_580]),
        ("crossfire", &[16, 128, 1_024, 8_032]),
    ] {
        let path = project_path(&format!("tests/data/formulas/{game}.toml"));
        let state = Rules::load(path.to_str().unwrap()).unwrap().start(None, 0).unwrap();
        let found: Vec<u64> = (1..=counts.len() as u32).map(|depth| perft(&state, depth)).collect();
        assert_eq!(found, counts, "{game}");
    }
}

#[test]
fn ataxx_with_four_holes_has_its_known_counts() {
    let text = "extends = 'ataxx'\nboard.unplayable = ['c3', 'e3', 'c5', 'e5']";
    let state = Rules::from_toml(text).unwrap().start(None, 0).unwrap();
    assert_eq!([1, 2, 3, 4].map(|depth| perft(&state, depth)), [14, 196, 4_184, 86_528]);
}

fn margin(variant: &str) -> Value {
    Sandbox::new().run(&format!("solve {variant} --json")).json()["margin"].clone()
}

fn four_in_a_row(width: u8, height: u8) -> Value {
    margin(&format!("four-in-a-row --set board.width={width} --set board.height={height}"))
}

#[test]
fn the_smallest_games_of_rows_are_draws() {
    assert_eq!([margin("tic-tac-toe"), four_in_a_row(4, 4), four_in_a_row(5, 4)], [0; 3]);
}

#[test]
#[ignore = "searches for some seconds"]
fn larger_boards_of_four_in_a_row_have_their_published_values() {
    assert_eq!([four_in_a_row(5, 5), four_in_a_row(6, 4)], [0, -1]);
}
