//! `solve`, held against plain minimax over the referee and against published values.

use std::collections::HashMap;

use flipwright::{Computer, Rules, SolveError};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::common::{Run, Sandbox, kernels, project_path, trials};
use crate::referee::{
    Chance, Referee, Rulebook, Situation, Spec, random_spec, small_spec, tiny_authored_spec,
    tiny_spec,
};

/// Where only the winner counts, a win is worth this less its turns.
const WON: f64 = 1000.0;

/// Plain minimax over the referee, which remembers what it has valued.
struct Minimax<'a> {
    spec: &'a Spec,
    known: HashMap<Situation, f64>,
    /// How many more positions it may value.
    budget: usize,
}

impl Minimax<'_> {
    /// The final lead of the first side, or `None` once the budget is spent.
    fn value(&mut self, referee: &Referee) -> Option<f64> {
        if let Some(&value) = self.known.get(&referee.now) {
            return Some(value);
        }
        self.budget = self.budget.checked_sub(1)?;
        let sign = sign(self.spec, referee.mover());
        let mut best: Option<f64> = None;
        for choice in referee.legal() {
            let mut next = referee.clone();
            next.play(&choice);
            let mut value = sign * self.value(&next)?;
            if !has_margins(self.spec) && value != 0.0 {
                value -= value.signum();
            }
            best = Some(best.map_or(value, |best| best.max(value)));
        }
        let value = best.map_or_else(|| lead(self.spec, referee), |best| sign * best);
        self.known.insert(referee.now.clone(), value);
        Some(value)
    }
}

/// 1 for a seat of the first side, and -1 for one of the other.
fn sign(spec: &Spec, seat: char) -> f64 {
    if spec.sides().next() == Some(spec.side(seat)) { 1.0 } else { -1.0 }
}

fn has_goal(spec: &Spec) -> bool {
    spec.any_seat(Rulebook::has_goal) || spec.says("win") || spec.says("lose")
}

fn has_margins(spec: &Spec) -> bool {
    spec.stuck != "lose" && spec.winner != "nobody" && !has_goal(spec) && !spec.draws_at_limit
}

/// The first side's lead at the end.
fn lead(spec: &Spec, end: &Referee) -> f64 {
    if !has_margins(spec) {
        return end.winning_sides().iter().map(|&side| WON * sign(spec, side)).sum();
    }
    let scores = spec.playing().zip(end.scores()).map(|(seat, score)| sign(spec, seat) * score);
    scores.sum::<f64>() * if spec.winner == "fewest" { -1.0 } else { 1.0 }
}

fn after<'a>(spec: &'a Spec, moves: &[String]) -> Referee<'a> {
    let mut referee = Referee::new(spec);
    moves.iter().for_each(|choice| referee.play(choice));
    referee
}

fn random_game(spec: &Spec, seed: u64) -> Vec<String> {
    let (mut state, mut chance, mut moves) = (spec.state(), Chance::new(seed), Vec::new());
    while !state.is_over() {
        let choice = chance.turn(&state);
        state.play(choice).unwrap();
        moves.push(choice.to_string());
    }
    moves
}

fn strings(list: &Value) -> Vec<String> {
    serde_json::from_value(list.clone()).unwrap()
}

/// Solves the earliest position of a random game that minimax can afford, if there is one.
fn check_against_minimax(spec: &Spec, seed: u64) -> Option<()> {
    let game = (spec.sides().count() == 2).then(|| random_game(spec, seed))?;
    let budget = 60_000 / spec.spots().count().max(15);
    let mut minimax = Minimax { spec, known: HashMap::new(), budget };
    let value = |played: usize| Some((played, minimax.value(&after(spec, &game[..played]))?));
    let (played, value) =
        (game.len().saturating_sub(30)..game.len()).rev().map_while(value).last()?;
    let moves = &game[..played];
    let margin = value * sign(spec, after(spec, moves).mover());
    let sandbox = Sandbox::new();
    sandbox.write("v.toml", spec.to_toml());
    let solve = format!("solve v.toml --json --memory 4 --moves '{}'", moves.join(" "));
    let context = format!("seed {seed}: {solve}\n{}", spec.to_toml());
    let solve = |flags: &str| sandbox.run(&format!("{solve} {flags}"));
    let outcome = solve("--outcome");
    if outcome.stderr.contains(TOO_DEEP) {
        return None;
    }
    let sign = i64::from(margin > 0.0) - i64::from(margin < 0.0);
    assert_eq!(outcome.json()["margin"], sign, "{context}");
    let turns = (!has_margins(spec) && sign != 0).then_some(WON - value.abs());
    for threads in ["--threads 1", "--threads 2"] {
        let found = solve(threads).json();
        let (line, expected) = (strings(&found["line"]), turns.map_or(margin, |_| sign as f64));
        assert_eq!(found["margin"].as_f64(), Some(expected), "{threads}, {context}");
        assert_eq!(found["turns"].as_f64(), turns, "{threads}, {context}");
        assert!(turns.is_none_or(|turns| turns == line.len() as f64), "{found}, {context}");
        let (end, last) =
            (after(spec, &[moves, &line].concat()), turns.map(|_| WON * value.signum()));
        assert!(end.over() && lead(spec, &end) == last.unwrap_or(value), "{found}, {context}");
    }
    Some(())
}

/// What `solve` says of a game that could last longer than it looks ahead.
const TOO_DEEP: &str = "more turns, and the limit";

/// The variants of so many seeds that were solved.
fn solved(variant: fn(u64) -> Spec, seeds: u64) -> Vec<Spec> {
    let specs = (0..trials(seeds)).into_par_iter().map(|seed| {
        // Without either, only the engine could say whether a game can be drawn at a limit.
        let mut spec = variant(seed);
        spec.draws_at_limit &= spec.limit.is_some() || has_goal(&spec);
        (seed, spec)
    });
    specs.filter_map(|(seed, spec)| check_against_minimax(&spec, seed).map(|()| spec)).collect()
}

#[test]
fn the_solver_equals_minimax_on_one_thread_and_on_two() {
    assert!(solved(random_spec, 150).len() > 60);
}

#[test]
fn the_solver_equals_minimax_in_the_endings_of_the_wider_rules() {
    assert!(solved(small_spec, 60).len() > 25);
}

#[test]
fn the_solver_equals_minimax_on_tiny_boards_with_every_kind_of_rule() {
    let texts: Vec<String> = solved(tiny_spec, 300).iter().map(|it| it.rules().to_toml()).collect();
    let kinds =
        ["line", "captures", "hold", "wipe_out", "team", "[for", "\"remove", "jump", "slide"];
    for kind in kinds {
        assert!(texts.iter().filter(|text| text.contains(kind)).count() >= 5, "{kind}");
    }
}

#[test]
fn the_solver_equals_minimax_on_tiny_boards_with_formulas() {
    let texts: Vec<String> =
        solved(tiny_authored_spec, 150).iter().map(|it| it.rules().to_toml()).collect();
    for kind in [
        "again", "forbid", "\"win", "\"lose", "\"end", "become", "mark =", "points =", "only",
        "count =",
    ] {
        assert!(texts.iter().filter(|text| text.contains(kind)).count() >= 3, "{kind}");
    }
}

/// Minimax cannot reach the depths at which stable discs, tables and guided ordering do most. A
/// supply that never runs out leaves a game as it is, but takes it off the plain kernel.
#[test]
fn the_plain_kernels_shortcuts_change_no_margin() {
    let small = |spec: &Spec| spec.width.max(spec.height) <= 8;
    (0..150_u64)
        .into_par_iter()
        .map(|seed| (seed, random_spec(3 * seed)))
        .filter(|(_, spec)| small(spec))
        .for_each(|(seed, spec)| {
            let game = random_game(&spec, seed);
            let empty =
                |played: usize| after(&spec, &game[..played]).rows().concat().matches('.').count();
            let played =
                (game.len().saturating_sub(13)..game.len()).find(|&played| empty(played) <= 13);
            let Some(played) = played else { return };
            let sandbox = Sandbox::new();
            sandbox.write("v.toml", spec.to_toml());
            let solve = format!("solve v.toml --json --moves '{}'", game[..played].join(" "));
            let general =
                sandbox.run(&format!("{solve} --set place.supply=1000 --threads 1")).json();
            for kernel in kernels() {
                let mut command = sandbox.command(&format!("{solve} --threads 2"));
                command.env("FLIPWRIGHT_KERNEL", kernel);
                assert_eq!(
                    Run::of(command, "").json()["margin"],
                    general["margin"],
                    "seed {seed} on {kernel}"
                );
            }
        });
}

#[test]
fn white_wins_4x4_by_10_or_by_8_without_the_empty_squares() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("solve 4x4 --json").json()["margin"], -10);
    assert_eq!(sandbox.run("solve 4x4 --json --set score.empties=nobody").json()["margin"], -8);
    assert!(
        sandbox.run("solve 4x4").success().starts_with("With perfect play White wins by 10.\n")
    );
}

#[test]
fn a_save_and_a_finished_game_are_solved_too() {
    let sandbox = Sandbox::new();
    // Black's one move, a1, flips a2 and leaves White with b1.
    sandbox.write("save.txt", format!("Ada\nBen\nAda\n.W****BBW{}\n", "B".repeat(55)));
    assert_eq!(sandbox.run("solve --load save.txt --json").json()["margin"], 58);
    let over = sandbox.run("solve othello --moves d3c3b3d2e1d6d7e3f4").success();
    assert_eq!(over, "The game is over: Black wins by 64.\n");
}

#[test]
fn where_only_the_winner_counts_it_gives_the_quickest_win() {
    let moves =
        std::fs::read_to_string(project_path("tests/data/inputs/quickest-win.txt")).unwrap();
    let solve =
        |flags| Sandbox::new().run(&format!("solve four-in-a-row --moves '{moves}' {flags}"));
    assert!(solve("").success().starts_with("With perfect play Black wins in 3 turns.\n"));
    let found = solve("--json").json();
    assert_eq!((&found["turns"], strings(&found["line"]).len()), (&json!(3), 3));
    assert_eq!(solve("--json --outcome").json()["turns"], Value::Null);
}

#[test]
fn a_short_win_is_found_where_the_end_is_out_of_reach() {
    let solved = Sandbox::new().run("solve gomoku --moves 'h8 a1 h9 a3 h10 a5' --json").json();
    assert_eq!((&solved["outcome"], &solved["turns"]), (&json!("win"), &json!(3)));
    let first = Rules::load("gomoku").unwrap().start(None, 0).unwrap();
    let refusal = Computer::new(first.rules()).solve(&first, Some(10_000));
    assert_eq!(refusal, Err(SolveError::TooFarFromTheEnd(225)));
}

#[test]
fn a_random_start_is_solved_for_the_draw_that_it_names() {
    let solve = |flags: &str| Sandbox::new().run(&format!("solve 4x4 {flags}"));
    let random = "--set starts.standard.random_moves=3";
    assert!(solve(&format!("{random} --seed 7")).success().contains("the draw of --seed 7 alone"));
    assert_eq!(solve(&format!("{random} --json")).json()["seed"], 0);
    assert_eq!(solve("--seed 7 --json").json()["seed"], Value::Null);
}

#[test]
fn under_the_swap_rule_it_says_which_player_wins() {
    let solve = |flags: &str| {
        Sandbox::new().run(&format!("solve 4x4 --set board.width=5 --set turn.swap=true {flags}"))
    };
    let found = solve("--json").json();
    let after = |first: &str| solve(&format!("--moves {first} --json")).json();
    let start = Rules::from_toml("extends = '4x4'\nboard.width = 5\nturn.swap = true").unwrap();
    let start = start.start(None, 0).unwrap();
    let leads = start.legal_moves().into_iter().map(|it| after(&it.to_string())["margin"].clone());
    let least = leads.map(|lead| lead.as_i64().unwrap().abs()).min().unwrap();
    assert_eq!((&found["margin"], &found["swap"]["margin"]), (&json!(16), &json!(-least)));
    let text = solve("").success();
    assert!(text.starts_with(&format!("With perfect play the second player wins by {least}, ")));
    assert!(text.contains("\nWithout the swap rule Black wins by 16.\n"), "{text}");
    let offered = after(found["best"].as_str().unwrap());
    assert_eq!(
        (&offered["swap"]["best"], &offered["swap"]["margin"]),
        (&json!("swap"), &json!(16))
    );
    let taken = after(&format!("{},swap", found["best"].as_str().unwrap()));
    assert_eq!((&taken["margin"], &taken["swap"]), (&json!(-16), &Value::Null));
    let perfect = Computer::new(start.rules()).solve(&start, None).unwrap();
    assert_eq!(f64::from(perfect.with_swap.unwrap().margin), -least as f64);
}

#[cfg(target_os = "linux")]
#[test]
fn easy_positions_take_little_memory() {
    let sandbox = Sandbox::with_inputs(&["easy-wins.obf"]);
    let mut command =
        sandbox.command("solve four-in-a-row --positions easy-wins.obf --outcome --json");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let (status, mut most_kb) = (format!("/proc/{}/status", child.id()), 0);
    while child.try_wait().unwrap().is_none() {
        let text = std::fs::read_to_string(&status).unwrap_or_default();
        let peak = text.split_once("VmHWM:").and_then(|it| it.1.split_whitespace().next());
        most_kb = peak.map_or(most_kb, |it| it.parse().unwrap());
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert_eq!(
        Run::from(child.wait_with_output().unwrap()).success().matches("\"win\"").count(),
        12
    );
    assert!((1..100_000).contains(&most_kb), "{most_kb}");
}

#[test]
fn what_cannot_be_solved_is_refused() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.run("solve rolit").failure(1).contains("only for two seats or teams, and 4 play")
    );
    assert!(sandbox.run("solve 16x16").failure(1).contains("252 discs are still to place"));
    sandbox.run("solve 4x4 --memory 0").failure(2);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_proved() {
    let run = Sandbox::new().interrupt("solve --memory 8", "othello");
    assert_eq!(run.status, 130);
    assert!(run.stdout.starts_with("Stopped after"), "{run:?}");
}

#[test]
#[ignore = "reads ../shared"]
fn every_move_of_the_first_19_problems_has_its_published_value() {
    let path = project_path("../shared/data/fforum-1-19.obf");
    let problems = std::fs::read_to_string(&path).unwrap();
    let sandbox = Sandbox::new();
    let solutions =
        sandbox.run(&format!("solve --json --positions '{}'", path.display())).success();
    assert_eq!(solutions.lines().count(), 19);
    for (problem, solution) in problems.lines().zip(solutions.lines()) {
        let (position, values) = problem.split_once(';').unwrap();
        let values = values.split(';').filter_map(|entry| entry.trim().split_once(':'));
        let values: Vec<(String, i64)> =
            values.map(|(square, value)| (square.to_lowercase(), value.parse().unwrap())).collect();
        let solution: Value = serde_json::from_str(solution).unwrap();
        assert_eq!(solution["margin"], values[0].1, "{problem}");
        assert!(
            values.contains(&(solution["best"].as_str().unwrap().to_owned(), values[0].1)),
            "{problem}"
        );
        sandbox.write("problem.toml", as_variant(position));
        let analysis = sandbox.run("analyse problem.toml --level 10 --json").json();
        assert_eq!(analysis["exact"], true);
        for (square, value) in values {
            let entry = json!({"move": square, "value": value as f64, "exact": true});
            assert!(analysis["moves"].as_array().unwrap().contains(&entry), "{entry} in {problem}");
        }
    }
}

fn as_variant(position: &str) -> String {
    let letters = position.replace('X', "B").replace('O', "W").replace('-', ".");
    let rows: Vec<&str> = (0..8).map(|row| &letters[8 * row..8 * row + 8]).collect();
    let (pattern, mover) = (rows.join("\\n"), letters[64..].trim());
    format!(
        "extends = 'othello'\n[[starts]]\nid = 'one'\npattern = \"{pattern}\"\nto_move = '{mover}'\n"
    )
}

#[test]
fn the_manuals_small_boards_are_as_it_says() {
    let page = std::fs::read_to_string(project_path("docs/solving.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| 4x4 |"));
    let quick: Vec<&str> = rows.take_while(|row| !row.starts_with("| 6x6")).collect();
    assert!(quick.len() > 10);
    for row in quick {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let solved = Sandbox::new().run(&format!("solve {}", cells[3].trim_matches('`'))).success();
        assert!(solved.contains(&format!(" {}.\n", cells[2])), "{row}\n{solved}");
    }
}
