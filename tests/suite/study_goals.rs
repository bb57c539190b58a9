//! `study` and `check` with goals, teams, the swap rule, and discs that move or leave the board.

use std::collections::BTreeMap;

use flipwright::{Move, Rules, Square, State};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::common::Sandbox;

const TEAMS: &str = "board.size = 3\nplace.rule = 'adjacent'
    seats = [{name='A', disc='A', team='us'}, {name='B', disc='B'}, {name='C', disc='C', team='us'}]
    starts = [{id='row', pattern='ABC'}]";

/// Two discs a side slide about, and only the quiet limit stops them.
const ENDLESS: &str = "board.size = 6\nflip.by = 'none'\nplace = { rule = 'anywhere', supply = 0 }
    move.slide = 'all'\nturn.quiet_limit = 10000";

fn study(variant: &str, arguments: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("v.toml", variant).run(&format!("study v.toml {arguments} --json")).json()[0]
        .take()
}

fn assert_near(entry: &Value, pointer: &str, exact: f64) {
    let figure = entry.pointer(pointer).unwrap_or_else(|| panic!("no {pointer}"));
    let [value, low, high] = ["value", "low", "high"].map(|key| figure[key].as_f64().unwrap());
    assert!((value - exact).abs() <= high - low + 1e-3, "{pointer}: {figure}, not {exact}");
    assert!(high - low < 0.2, "{pointer}: {figure} is too vague to prove anything");
}

/// Adds what every game from here on gives for each figure, weighed by its probability.
fn weigh(state: &State, line: &mut Vec<Move>, chance: f64, sums: &mut BTreeMap<&str, f64>) {
    let legal = state.legal_moves();
    for &played in &legal {
        let mut next = state.clone();
        next.play(played).unwrap();
        line.push(played);
        weigh(&next, line, chance / legal.len() as f64, sums);
        line.pop();
    }
    if !state.is_over() {
        return;
    }
    let corner = Square::new(0, 0).unwrap();
    let lands =
        |played: &Move| matches!(*played, Move::Place(to) | Move::Shift { to, .. } if to == corner);
    let first_won = f64::from(state.winners().contains(&state.rules().seats()[0]));
    let draw = f64::from(state.is_draw());
    for (pointer, value) in [
        ("/estimates/share/A", first_won * (1.0 - draw / 2.0)),
        ("/estimates/wins/A", first_won * (1.0 - draw)),
        ("/estimates/draws", draw),
        ("/estimates/length", line.iter().filter(|&&it| it != Move::Pass).count() as f64),
        ("/squares/a1/played", line.iter().any(lands).into()),
    ] {
        *sums.entry(pointer).or_default() += chance * value;
    }
}

#[test]
fn random_figures_are_those_of_all_games_weighed() {
    let two = "board.size = 3\nseats = [{name='A', disc='A'}, {name='B', disc='B'}]
        starts = [{id='row', pattern='ABA'}]\nplace.rule = 'adjacent'";
    for variant in [
        TEAMS.to_owned(),
        format!("{two}\nflip.effect = 'remove'\nwin.captures = 2"),
        format!("{two}\nplace.supply = 1\nmove.jump = 1\nturn.quiet_limit = 2"),
    ] {
        let (start, mut sums) =
            (Rules::from_toml(&variant).unwrap().start(None, 0).unwrap(), BTreeMap::new());
        weigh(&start, &mut Vec::new(), 1.0, &mut sums);
        let entry = study(&variant, "--player random --games 20000");
        sums.into_iter().for_each(|(pointer, exact)| assert_near(&entry, pointer, exact));
    }
}

#[test]
fn a_team_wins_as_one_and_is_solved_as_one() {
    let entry = study(TEAMS, "--games 300");
    let count = |field: &Value| field.as_u64().unwrap();
    assert_eq!(entry["wins"]["A"], entry["wins"]["C"]);
    assert_eq!(
        count(&entry["wins"]["A"]) + count(&entry["wins"]["B"]) + count(&entry["draws"]),
        300
    );
    assert_eq!(entry["estimates"]["share"]["A"], entry["estimates"]["share"]["C"]);
    let solved = Sandbox::new().write("v.toml", TEAMS).run("solve v.toml --json").json();
    let margin = solved["margin"].as_f64().unwrap();
    let winner = if margin > 0.0 { "A" } else { "B" };
    assert_eq!(entry["perfect"], json!({"winner": winner, "margin": margin.abs()}));
    assert!(entry["verdict"]["fairness"].as_str().unwrap().contains("Team us"), "{entry}");
    assert!(entry["verdict"]["skill"].as_str().unwrap().contains("50% is even"));
}

#[test]
fn a_game_with_a_goal_is_told_by_its_ends_and_not_by_points() {
    let entry = study("extends = 'tic-tac-toe'", "--games 20000 --minutes 0.05");
    // Of random games of noughts and crosses, 8 in 63 are drawn.
    assert_near(&entry, "/estimates/ended_by/line", 55.0 / 63.0);
    assert_near(&entry, "/estimates/ended_by/stuck", 8.0 / 63.0);
    assert_eq!(entry["perfect"], json!({"winner": null, "margin": null}));
    let sandbox = Sandbox::new();
    let text = sandbox.run("study crown --player random --games 300 --report r.html").success();
    assert!(text.contains("ended by held squares"), "{text}");
    let page = sandbox.read("r.html").to_lowercase();
    assert!(page.contains("how random games end"));
    for word in ["komi", "lead", "margins", "decided", "board empty"] {
        assert!(!text.contains(word) && !page.contains(word), "{word}");
    }
}

#[test]
fn under_the_swap_rule_the_games_are_those_of_play_and_count_by_who_began() {
    const GAMES: usize = 16;
    // So late in a game, either seat may be the better one.
    const LATE: &str = "--set starts.standard.random_moves=14";
    let play = |seed: usize| {
        let players = "--player computer:4 --player computer:4";
        let text = Sandbox::new().run(&format!("play pie {LATE} {players} --seed {seed}")).stdout;
        let won = ["(B) wins", "(W) wins"].map(|result| text.contains(result));
        (won, text.contains("swapped"))
    };
    let games: Vec<([bool; 2], bool)> = (0..GAMES).into_par_iter().map(play).collect();
    let count = |counts: &dyn Fn([bool; 2], bool) -> bool| {
        games.iter().filter(|it| counts(it.0, it.1)).count()
    };
    let by_seat = [0, 1].map(|seat| count(&|won, _| won[seat]));
    let by_player = [0, 1].map(|player| count(&|won, swapped| won[player ^ usize::from(swapped)]));
    let entry = study("extends = 'pie'", &format!("{LATE} --player computer:4 --games {GAMES}"));
    assert_eq!(entry["wins"], json!({"B": by_seat[0], "W": by_seat[1]}));
    assert_eq!(entry["player_wins"], json!(by_player));
    assert_eq!(entry["swaps"], count(&|_, swapped| swapped));
    assert!((1..GAMES).contains(&count(&|_, swapped| swapped)));
}

#[test]
fn under_the_swap_rule_the_verdict_is_on_the_players() {
    let lopsided = "extends = 'pie'\nscore.komi.B = 40";
    let entry = study(lopsided, "--player computer:4 --games 20");
    assert_eq!((&entry["wins"]["B"], &entry["player_wins"]), (&json!(20), &json!([0, 20])));
    let fairness = entry["verdict"]["fairness"].as_str().unwrap();
    assert!(fairness.contains("Player 2 won every game") && fairness.contains("swaps in 100%"));
    assert_eq!(
        study(lopsided, "--set turn.swap=false --player random --games 9").get("player_wins"),
        None
    );
}

#[test]
fn the_longest_games_get_small_samples_and_short_pages() {
    let sandbox = Sandbox::new();
    let entry =
        &sandbox.write("v.toml", ENDLESS).run("study v.toml --json --report r.html").json()[0];
    assert_eq!(entry["mean_length"], 10_000.0);
    assert!(entry["games"].as_u64().unwrap() < 200 && entry["computer"]["games"] == 8, "{entry}");
    assert!(entry["verdict"]["shape"].as_str().unwrap().contains("limit on turns"));
    assert!(sandbox.read("r.html").len() < 200_000);
}

#[test]
fn a_snapshot_of_the_longest_games_is_short() {
    let sandbox = Sandbox::new();
    sandbox.write("v.toml", ENDLESS).run("snapshot v.toml --accept").success();
    let text = sandbox.read("snapshots/v.snap");
    assert!(text.contains("The game goes on.") && text.contains("and part of another"), "{text}");
    assert!(text.len() < 20_000, "{}", text.len());
}

#[test]
fn check_follows_moving_discs_and_names_a_goal_that_ends_games_at_once() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("v.toml", ENDLESS).run("check v.toml");
    assert!(!run.stderr.contains("no disc ever landed"), "{run:?}");
    let run = sandbox.run("check othello --set win.line=3");
    assert!(run.stderr.contains("by a row") && run.stderr.contains("[win]"), "{run:?}");
}
