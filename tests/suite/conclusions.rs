//! The one answer of a plain `study`, and the same test in `check` and `balance`.

use flipwright::{ConclusionKind, Move, Rules, State, StudyOptions};
use serde_json::{Value, json};

use crate::common::Sandbox;

const FOUR_BY_THREE: &str = "tic-tac-toe --set board.width=4";
const ONE_RANDOM_MOVE: &str = "4x4 --set starts.standard.random_moves=3 --set score.komi.B=2.5";

fn study(arguments: &str) -> Value {
    Sandbox::new().run(&format!("study {arguments} --json")).json()[0].take()
}

fn answer(entry: &Value) -> (&str, Option<&str>) {
    (entry["conclusion"]["kind"].as_str().unwrap(), entry["conclusion"]["favours"].as_str())
}

fn sentence(entry: &Value) -> &str {
    entry["conclusion"]["sentence"].as_str().unwrap()
}

/// The moves of the game that shows it, and its end.
fn example(variant: &str, entry: &Value) -> (Vec<Move>, State) {
    let moves = entry["example"]["moves"].as_array().unwrap().iter();
    let moves: Vec<Move> = moves.map(|it| it.as_str().unwrap().parse().unwrap()).collect();
    let mut state = Rules::load(variant).unwrap().start(None, 0).unwrap();
    moves.iter().for_each(|&played| _ = state.play(played).unwrap());
    (moves, state)
}

fn check(arguments: &str) -> String {
    Sandbox::new().run(&format!("check {arguments} --json")).json()["diagnostics"].to_string()
}

#[test]
fn a_short_forced_win_is_proved_and_shown_whatever_the_computer_makes_of_it() {
    for (variant, winner, place) in [("five-flip", "W", 1), ("gravity-flip", "B", 0)] {
        let entry = study(&format!("{variant} --games 30"));
        assert_eq!(answer(&entry), ("broken", Some(winner)));
        let (moves, end) = example(variant, &entry);
        assert_eq!(
            entry["perfect"],
            json!({"winner": winner, "margin": null, "turns": moves.len()})
        );
        assert_eq!(end.winners(), [end.rules().seats()[place]]);
        assert!(entry["strongest_computer"].is_null(), "a proof ends it early");
        assert!(check(variant).contains("can force a win"), "{variant}");
    }
}

#[test]
fn the_turns_are_those_that_solve_gives_and_the_swap_turns_the_win_round() {
    let solved = Sandbox::new().run(&format!("solve {FOUR_BY_THREE} --json")).json();
    let plain = study(&format!("{FOUR_BY_THREE} --games 30"));
    assert_eq!(
        (answer(&plain), &plain["perfect"]["turns"]),
        (("broken", Some("B")), &solved["turns"])
    );
    let swapped = study("tic-tac-toe --set win.line=2 --set turn.swap=true --games 30");
    assert_eq!(answer(&swapped), ("broken", Some("W")));
    assert!(swapped["conclusion"]["reasons"].to_string().contains("Player 2 wins in 3 turns"));
    assert_eq!(swapped["example"]["moves"][1], "swap");
}

#[test]
fn copying_wins_snort_from_the_second_seat_or_after_the_centre() {
    let entry = study("snort --games 16 --minutes 0.05");
    assert_eq!(answer(&entry), ("broken", Some("W")));
    assert!(sentence(&entry).contains("copying each move through the centre"), "{entry}");
    let (moves, end) = example("snort", &entry);
    assert_eq!(end.winners(), [end.rules().seats()[1]]);
    for pair in moves.chunks(2) {
        let &[Move::Place(one), Move::Place(other)] = pair else { panic!("{pair:?}") };
        assert_eq!([one.column() + other.column(), one.row() + other.row()], [7, 7]);
    }
    assert!(check("snort").contains("White wins by copying"));
    assert!(check("snort --set board.size=9").contains("Black wins by taking the centre"));
}

#[test]
fn a_head_start_that_needs_no_thought_is_a_trick() {
    let entry = study("othello --set score.komi.W=70 --games 16 --minutes 0.05");
    assert_eq!(answer(&entry), ("broken", Some("W")));
    assert!(sentence(&entry).contains("moving at random"), "{entry}");
}

#[test]
fn a_leader_who_need_only_wait_for_the_limit_wins_by_stalling() {
    let text = "extends = 'ataxx'\nflip.by = 'none'\nfor.B.place.supply = 0
                turn = { at_limit = 'score', quiet_limit = 20 }
                score = { winner = 'fewest', komi.W = 0.5 }";
    let sandbox = Sandbox::new();
    let entry =
        sandbox.write("v.toml", text).run("study v.toml --games 16 --json").json()[0].take();
    assert_eq!(answer(&entry), ("broken", Some("W")));
    assert!(sentence(&entry).contains("stalling to the limit"), "{entry}");
    let (moves, end) = example(sandbox.path("v.toml").to_str().unwrap(), &entry);
    assert!(moves.iter().all(|it| matches!(it, Move::Shift { .. })), "{moves:?}");
    assert_eq!((moves.len(), end.winners()), (20, vec![end.rules().seats()[1]]));
}

#[test]
fn a_game_that_nobody_wins_is_called_drawn_and_not_fair() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("study tic-tac-toe --games 60 --report r.html").success();
    let entry = study("tic-tac-toe --games 60");
    assert_eq!(answer(&entry), ("broken", None));
    assert!(sentence(&entry).ends_with("every game is drawn."), "{entry}");
    assert!(text.replace('\n', " ").starts_with(sentence(&entry)), "{text}");
    assert!(sandbox.read("r.html").contains(sentence(&entry)));
    for word in ["fair.", "spread", "followed", "computer:"] {
        assert!(!text.contains(word), "{word} in {text}");
    }
    assert!(text.lines().take_while(|line| !line.starts_with("By the")).count() <= 24, "{text}");
}

#[test]
fn luck_that_picks_the_winner_breaks_a_game_and_luck_that_only_varies_it_does_not() {
    let entry = study(&format!("{ONE_RANDOM_MOVE} --games 30"));
    assert_eq!(answer(&entry).0, "broken");
    assert!(sentence(&entry).contains("luck") && entry["perfect"].is_null(), "{entry}");
    assert!(check(ONE_RANDOM_MOVE).contains("luck"));
    assert_eq!(check("othello --set starts.standard.random_moves=2"), "[]");
}

#[test]
fn a_game_of_a_few_turns_is_over_at_once() {
    let entry = study("rolit-3 --set place.supply=2 --games 30 --minutes 0.05");
    assert!(answer(&entry).0 == "broken" && sentence(&entry).contains("is over after"), "{entry}");
}

#[test]
fn a_deep_solution_is_reported_and_the_answer_rests_on_strong_play() {
    let entry = study("4x4 --games 40");
    assert_eq!(answer(&entry), ("lopsided", Some("W")));
    assert!(sentence(&entry).contains("with perfect play White wins by 10"), "{entry}");
    assert_eq!(entry["strongest_computer"]["player"], "computer:7");
    assert!(entry["conclusion"]["reasons"].to_string().contains("the more White wins"), "{entry}");
}

#[test]
fn othello_is_sound_and_too_little_time_says_how_much_would_do() {
    assert_eq!(answer(&study("othello --minutes 0.03")), ("sound", None));
    let hurried = study("othello --minutes 0.002");
    assert!(answer(&hurried).0 == "unsure" && sentence(&hurried).contains("--minutes 1"));
    let weak = study("torus --player random --games 500");
    assert_eq!(answer(&weak), ("unsure", None));
}

#[test]
fn a_program_gets_the_same_conclusion() {
    let (rules, mut options) = (Rules::load("4x4").unwrap(), StudyOptions::default());
    options.games = Some(40);
    let conclusion = flipwright::study(&rules, &options).remove(0).conclusion;
    assert_eq!(
        (conclusion.kind, conclusion.favours),
        (ConclusionKind::Lopsided, Some(rules.seats()[1]))
    );
    assert_eq!(conclusion.sentence, sentence(&study("4x4 --games 40")));
}

fn balance(arguments: &str) -> Value {
    Sandbox::new().run(&format!("balance {arguments} --json")).json()
}

fn called_fair(found: &Value) -> Vec<&Value> {
    found["proposals"].as_array().unwrap().iter().filter(|it| it["fairness"] != "fairer").collect()
}

#[test]
fn balance_calls_nothing_fair_where_strong_play_has_one_result() {
    let found = balance("4x4 --games 4000");
    assert!(
        called_fair(&found).iter().all(|it| it["kind"].to_string().contains("board")),
        "{found}"
    );
    let verdict = found["verdict"].as_str().unwrap();
    assert!(verdict.contains("always gives one result"), "{found}");
    let komi =
        found["proposals"].as_array().unwrap().iter().find(|it| it["kind"] == "komi").unwrap();
    assert_eq!(komi["set"], json!(["score.komi.B=8"]), "{found}");
    assert!(komi["cautions"].to_string().contains("every game is drawn"), "{found}");
}

#[test]
fn balance_calls_no_forced_win_fair_for_any_player() {
    for arguments in [
        format!("{FOUR_BY_THREE} --games 4000"),
        format!("{FOUR_BY_THREE} --player random --games 4000"),
    ] {
        for proposal in called_fair(&balance(&arguments)) {
            let sets = proposal["set"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
            let sets: String =
                sets.map(|it| format!(" --set {}", shlex::try_quote(it).unwrap())).collect();
            assert!(
                study(&format!("{FOUR_BY_THREE}{sets} --games 16"))["perfect"]["winner"].is_null(),
                "{proposal}"
            );
        }
    }
    let even = balance("4x4 --set score.komi.B=2 --player random --games 12000");
    assert!(
        even["verdict"].to_string().contains("but with perfect play White wins by 8"),
        "{even}"
    );
}
