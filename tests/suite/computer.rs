//! Hints, and `analyse`, `annotate`, `train`, `bench` and `perft` as commands.

use std::fs;

use flipwright::{Move, Rules, Seat, State};
use serde_json::{Value, json};

use crate::common::{Run, Sandbox, assert_snapshot, project_path};

/// A game that is small enough to learn in a moment, and has no shipped weights.
const SMALL: &str = "anti --set board.width=5 --set board.height=4";

fn weights_in_use(sandbox: &Sandbox, variant: &str) -> String {
    let analysis = sandbox.run(&format!("analyse {variant} --level 1 --json")).json();
    analysis["weights"].as_str().unwrap().to_owned()
}

fn kept_path(report: &str) -> &str {
    report.split_once("Kept in ").unwrap_or_else(|| panic!("{report}")).1.trim()
}

#[test]
fn trained_weights_are_used_for_their_own_rules_alone_and_a_second_run_goes_on() {
    let sandbox = Sandbox::new();
    assert_eq!(weights_in_use(&sandbox, SMALL), "untrained");
    sandbox.run(&format!("train {SMALL} --games 3000")).success();
    assert_eq!(weights_in_use(&sandbox, SMALL), "your own weights from 3,000 games of self-play");
    assert_eq!(weights_in_use(&sandbox, &format!("{SMALL} --set flip.max_run=2")), "untrained");
    let second = sandbox.run(&format!("train {SMALL} --games 6000")).success();
    assert!(second.starts_with("Going on from your own weights from 3,000 games"), "{second}");
    assert_eq!(weights_in_use(&sandbox, SMALL), "your own weights from 9,000 games of self-play");

    let mut bytes = fs::read(kept_path(&second)).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(kept_path(&second), bytes).unwrap();
    let complaint = sandbox.run(&format!("analyse {SMALL}")).failure(1);
    assert!(
        complaint.contains(kept_path(&second)) && complaint.contains("it is damaged"),
        "{complaint}"
    );
}

#[test]
fn so_many_games_give_the_same_weights_on_any_threads_and_kernel() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("train {SMALL} --games 3000 --threads 1 --weights one")).success();
    let mut other =
        sandbox.command(&format!("train {SMALL} --games 3000 --threads 3 --weights other"));
    other.env("FLIPWRIGHT_KERNEL", "portable");
    Run::of(other, "").success();
    assert!(fs::read(sandbox.path("one")).unwrap() == fs::read(sandbox.path("other")).unwrap());
}

/// No estimate of a game's first moves is a larger lead than the board has squares.
#[track_caller]
fn assert_sane_opening(sandbox: &Sandbox, variant: &str, squares: f64) {
    let mut moves = String::new();
    for _ in 0..6 {
        let found =
            sandbox.run(&format!("analyse {variant} --moves '{moves}' --level 3 --json")).json();
        assert_ne!(found["weights"], "untrained");
        let values = found["moves"].as_array().unwrap();
        let is_sane = |it: &Value| it["value"].as_f64().unwrap().abs() < squares;
        assert!(values.iter().all(is_sane), "{variant} after {moves}: {found}");
        moves += &format!(" {}", values[0]["move"].as_str().unwrap());
    }
}

#[test]
fn no_shipped_weights_have_run_away_in_the_opening() {
    let sandbox = Sandbox::new();
    for (variant, squares) in [("default", 60.0), ("othello", 64.0), ("6x6", 36.0)] {
        assert_sane_opening(&sandbox, variant, squares);
    }
}

#[test]
fn weights_that_are_no_better_are_not_kept() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("train 6x6 --set score.empties=nobody --games 1 --fresh").success();
    assert!(report.contains("Not kept"), "{report}");
    assert_eq!(weights_in_use(&sandbox, "6x6 --set score.empties=nobody"), "untrained");
}

#[test]
fn weights_survive_a_komi_and_a_start() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("train {SMALL} --set score.komi.B=1 --games 12000")).success();
    for set in ["", "--set score.komi.W=3.5", "--set starts.standard.shift=[1,0]"] {
        let used = weights_in_use(&sandbox, &format!("{SMALL} {set}"));
        assert_eq!(used, "your own weights from 12,000 games of self-play", "{set}");
    }
    assert!(weights_in_use(&sandbox, "othello --set score.komi.W=2").starts_with("shipped"));
}

#[test]
fn after_another_edit_training_goes_on_from_the_nearest_weights_if_they_help() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("train 6x6 --set flip.max_run=3 --games 2000").success();
    let first = report.lines().next().unwrap();
    assert!(first.starts_with("Going on from shipped weights"), "{report}");
    assert!(first.ends_with("of Othello 6x6, which differs in flip.max_run."), "{report}");
    assert!(weights_in_use(&sandbox, "6x6 --set flip.max_run=3").starts_with("your own"));
    let opposite = sandbox.run("train anti --set board.size=6 --games 1 --json").json();
    assert_eq!(opposite["from"], Value::Null);
}

const NEUTRAL_CORNERS: &str =
    "extends = '6x6'\nstarts = [{ id = 'corners', discs = { N = ['a1', 'f1', 'a6', 'f6'] } }]";

#[test]
fn training_one_variant_changes_no_other() {
    let sandbox = Sandbox::new();
    let small = "extends = 'anti'\nboard = { width = 5, height = 4 }\n";
    sandbox.write("plain.toml", small).write("komi.toml", format!("{small}score.komi.W = 1"));
    sandbox.write("start.toml", format!("{small}starts = [{{ id = 'a', discs.B = ['a1'] }}]"));
    sandbox.write("copy.toml", "extends = '6x6'").write("corners.toml", NEUTRAL_CORNERS);
    let all = ["plain.toml", "komi.toml", "start.toml", "copy.toml", "corners.toml", "6x6"];
    let analyses = || all.map(|it| sandbox.run(&format!("analyse {it} --level 4 --json")).json());
    let mut before = analyses();
    for (at, (variant, games)) in all.iter().zip([6000, 6000, 6000, 20_000]).enumerate() {
        sandbox.run(&format!("train {variant} --fresh --games {games}")).success();
        let after = analyses();
        let changed: Vec<usize> = (0..all.len()).filter(|&it| after[it] != before[it]).collect();
        assert_eq!(changed, [at], "{variant}");
        before = after;
    }
    sandbox.write("renamed.toml", small);
    assert!(weights_in_use(&sandbox, "renamed.toml").starts_with("your own"));
}

#[test]
fn weights_serve_a_new_start_only_where_they_help() {
    let sandbox = Sandbox::new();
    assert_eq!(weights_in_use(sandbox.write("v.toml", NEUTRAL_CORNERS), "v.toml"), "untrained");
    for variant in ["parallel", "handicap", "mirrored", "shuffle"] {
        assert!(weights_in_use(&sandbox, variant).starts_with("shipped"), "{variant}");
    }
}

#[test]
fn weights_of_every_version_are_found_in_the_users_store() {
    let sandbox = Sandbox::new();
    let kept = sandbox.run("train 4x4 --games 1 --json").json()["file"].clone();
    let folder = std::path::Path::new(kept.as_str().unwrap()).parent().unwrap();
    for (sample, name, variant) in [
        ("weights-1-komi", "39a1b35f9c4101d1", "anti --set board.size=4 --set score.komi.W=2"),
        ("weights-2", "82c64a90e4109b25", "chain --set board.size=4 --set score.winner=fewest"),
        ("weights-3", "any", "fade --set board.width=5 --set board.height=4"),
    ] {
        assert_eq!(weights_in_use(&sandbox, variant), "untrained");
        let sample = project_path(&format!("tests/samples/{sample}.weights"));
        fs::copy(sample, folder.join(format!("{name}.weights"))).unwrap();
        assert!(weights_in_use(&sandbox, variant).starts_with("your own weights"), "{variant}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_training_with_its_closing_match() {
    let run = Sandbox::new().interrupt("train --minutes 60", "4x4");
    assert_eq!(run.status, 130);
    assert!(run.stdout.contains("Against the untrained player"), "{run:?}");
}

#[test]
fn version_1_weights_still_open_and_only_for_their_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("old", fs::read(project_path("tests/samples/weights-1.weights")).unwrap());
    let complaint = sandbox.run("train 6x6 --games 1 --weights old").failure(1);
    assert!(complaint.contains("it was trained for other rules"), "{complaint}");
    let report = sandbox.run("train anti --set board.size=4 --games 1 --weights old").success();
    assert!(report.starts_with("Going on from your own weights from 20,000 games"), "{report}");
    assert!(
        report.contains("Against the former weights"),
        "they beat the untrained player: {report}"
    );
}

#[test]
fn the_shipped_weights_are_used_and_under_5_mb() {
    let sandbox = Sandbox::new();
    for variant in ["default", "othello", "6x6", "four-in-a-row", "ataxx"] {
        assert!(weights_in_use(&sandbox, variant).starts_with("shipped weights"), "{variant}");
    }
    let files = fs::read_dir(project_path("variants/weights")).unwrap();
    assert!(files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() < 5_000_000);
}

#[test]
fn analyse_shows_exact_values_on_the_board_where_it_can() {
    let shown = Sandbox::new().run("analyze 4x4 --moves b1").success();
    assert_snapshot("analyse", &shown);
}

#[test]
fn perft_divides_and_refuses_what_would_never_end() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("perft othello --depth 3 --divide").success(),
        "d3 14\nc4 14\nf5 14\ne6 14\n56\n"
    );
    assert_eq!(sandbox.run("perft othello --depth 0").success(), "1\n");
    assert_eq!(sandbox.run("perft 4x4 --depth 1000").success(), "60060\n");
    assert!(sandbox.run("perft othello --depth 40").failure(2).contains("too many to count"));
}

#[test]
fn an_unknown_kernel_is_refused() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("perft --depth 1");
    command.env("FLIPWRIGHT_KERNEL", "mmx");
    assert!(Run::of(command, "").failure(2).contains("portable"));
}

#[test]
#[ignore = "slow"]
fn the_benchmarks_node_count_is_the_one_in_the_manual() {
    let nodes = Sandbox::new().run("bench --json").json()["nodes"].clone();
    let page = fs::read_to_string(project_path("docs/performance.md")).unwrap();
    assert!(page.contains(&format!("`nodes: {nodes}`")), "{nodes}");
}

/// A club player's game of Othello, and one whose first eight moves were dealt.
const CLUB: &str = "c4c5d6c7f6c3b4d3c6b6b5a6e3a3c2e6b3f5f4a2e7d1d7e8d8c8b7d2a4a5e2f1a7a8b8f2e1f3g3g4\
                    b2g6f7g5h4h5f8a1g2g8h6g7h3h1h7g1h2h8c1b1";
const DEALT: &str = "e6f6g6g7c4c3c2b2f5b4c5b6d3d6e7e3b5f4d7c7c6a5a6b7a4g5a8a7a1d2d1d8b8b3f8b1e2f3c1f2\
                     e1f1g4c8e8f7g1g2h1h4g3h2h3h5a2a3h8g8h7h6";

/// The move of this number in a line of `annotate --json`: what it was, the best, and the exact loss.
#[track_caller]
fn exact_judgement(game: &Value, number: u64) -> Value {
    let judged =
        game["moves"].as_array().unwrap().iter().find(|it| it["number"] == number).unwrap();
    assert_eq!(judged["exact"], true, "{judged}");
    json!([judged["move"], judged["best"], judged["loss"]])
}

#[test]
fn a_hint_with_eighteen_squares_empty_is_exact_and_an_early_one_says_that_it_is_not() {
    let sandbox = Sandbox::new();
    let hint = |after: u32| {
        let arguments = format!("play --record club.txt --after {after}");
        sandbox.write("club.txt", CLUB).run_with_input(&arguments, "hint\n").success()
    };
    assert!(hint(42).contains("Hint: h6. With perfect play you finish 14 behind (exact)."));
    assert!(hint(4).contains("(an estimate)."));
}

#[test]
fn a_hint_names_no_margin_where_only_the_winner_counts() {
    let arguments = "play 4x4 --set turn.stuck=lose --moves b1 --player Ada --player Ben";
    let said = Sandbox::new().run_with_input(arguments, "hint\n").success();
    assert!(said.contains("Hint: a1. With perfect play you win (exact)."), "{said}");
}

#[test]
fn annotate_finds_the_worst_move_of_a_club_game_and_writes_it_to_pgn() {
    let sandbox = Sandbox::new();
    let game = sandbox
        .write("club.txt", CLUB)
        .run("annotate club.txt --skip 42 --json --out a.pgn")
        .json();
    assert_eq!(exact_judgement(&game, 43), json!(["f7", "h6", 10]));
    let words = sandbox.read("a.pgn").split_whitespace().collect::<Vec<&str>>().join(" ");
    assert!(words.contains("f7 {-24, loses 10, best h6, exact}"), "{words}");
    let moves = |file: &str| sandbox.run(&format!("replay {file} --json")).json()["moves"].clone();
    assert_eq!(moves("a.pgn"), moves("club.txt"));
}

#[test]
#[ignore = "slow"]
fn annotate_is_exact_with_twenty_four_squares_empty() {
    let game =
        Sandbox::new().write("club.txt", CLUB).run("annotate club.txt --skip 36 --json").json();
    assert_eq!(exact_judgement(&game, 37), json!(["e1", "b1", 4]));
    assert_eq!(exact_judgement(&game, 39), json!(["g3", "b2", 8]));
}

#[test]
fn annotate_leaves_out_dealt_moves_goes_on_after_a_bad_game_and_ignores_the_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("games.txt", format!("{DEALT}\n{}\n{CLUB}\n", CLUB.replace("c5", "a1")));
    let run = |threads: u32| {
        sandbox.run(&format!(
            "annotate games.txt --skip 8 --after 20 --level 4 --json --threads {threads}"
        ))
    };
    let (alone, together) = (run(1), run(3));
    assert_eq!((alone.status, &alone.stdout), (1, &together.stdout));
    assert!(alone.stderr.contains("games.txt:2: game 2"), "{alone:?}");
    let games: Vec<Value> =
        alone.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(games.len(), 3);
    let moves = games[0]["moves"].as_array().unwrap();
    assert_eq!(
        (moves.len(), &moves[0]["number"], &moves[0]["move"]),
        (12, &json!(9), &json!("f5"))
    );
    assert!(moves.iter().all(|it| it["exact"] == false));
    let black: f64 =
        moves.iter().filter(|it| it["seat"] == "B").map(|it| it["loss"].as_f64().unwrap()).sum();
    assert!(black > 0.0 && (games[0]["loss"]["B"].as_f64().unwrap() - black).abs() < 0.01);
}

/// `seat`'s final score less the other's, with the best play of both.
fn minimax(state: &State, seat: Seat, sign: f64) -> f64 {
    let Some(mover) = state.to_move() else {
        let signed =
            |&it: &Seat| f64::from(state.score(it)) * if it == seat { sign } else { -sign };
        return state.rules().seats().iter().map(signed).sum();
    };
    let values = state.legal_moves().into_iter().map(|it| minimax(&after(state, it), seat, sign));
    values.reduce(if mover == seat { f64::max } else { f64::min }).unwrap()
}

fn after(state: &State, played: Move) -> State {
    let mut next = state.clone();
    next.play(played).unwrap();
    next
}

#[test]
fn every_exact_loss_is_what_a_plain_minimax_finds() {
    let (sandbox, mut passes, mut losses) = (Sandbox::new(), 0, 0.0);
    for (rule, sign) in [
        ("score.empties = 'winner'", 1.0),
        ("score.winner = 'fewest'", -1.0),
        ("score.komi.W = 1.5", 1.0),
        ("turn.order = ['B', 'W', 'W', 'B']", 1.0),
    ] {
        let text = format!("board.size = 4\n{rule}");
        let mut state = Rules::from_toml(&text).unwrap().start(None, 0).unwrap();
        let (mut line, mut placements) = (String::new(), Vec::new());
        while let Some(&played) = state.legal_moves().first() {
            match played {
                Move::Pass => passes += 1,
                _ => placements.push((state.clone(), played)),
            }
            line += &format!("{played} ");
            state = after(&state, played);
        }
        sandbox.write("small.toml", text).write("game.txt", line);
        let game = sandbox.run("annotate game.txt --variant small.toml --skip 2 --json").json();
        assert_eq!(game["moves"].as_array().unwrap().len(), placements.len() - 2);
        for ((state, played), number) in placements.iter().zip(1..).skip(2) {
            let (seat, judged) = (state.to_move().unwrap(), exact_judgement(&game, number));
            let value = |it: Move| minimax(&after(state, it), seat, sign);
            let best = minimax(state, seat, sign);
            assert_eq!(
                value(judged[1].as_str().unwrap().parse().unwrap()),
                best,
                "{rule}: {judged}"
            );
            assert_eq!(judged[2].as_f64(), Some(best - value(*played)), "{rule}: {judged}");
            losses += best - value(*played);
        }
    }
    assert!(passes > 0 && losses > 0.0);
}

#[test]
fn annotate_refuses_an_output_that_it_cannot_or_must_not_write_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pgn", format!("1. {CLUB} *"));
    assert!(sandbox.run("annotate club.pgn --out club.pgn").failure(2).contains("being read"));
    assert!(sandbox.run("annotate club.pgn --out a.ggf").failure(2).contains(".pgn"));
    let run = sandbox.run("annotate club.pgn --out no/a.pgn");
    assert!(run.stdout.is_empty() && run.failure(1).contains("cannot write no/a.pgn"));
}

#[test]
fn no_estimate_is_greater_than_the_board_allows() {
    let moves = "c4 c3 d3 e3 d2 b4 b3 c2 e2 a4 b1 b2 a3 c5 a1 a2 a5 b5 f3 f2 f4 g2";
    let values =
        Sandbox::new().run(&format!("analyse default --level 3 --moves '{moves}'")).success();
    let numbers =
        values.split_whitespace().filter_map(|it| it.strip_prefix('+')?.parse::<f64>().ok());
    assert_eq!(numbers.reduce(f64::max), Some(60.0), "{values}");
}

#[test]
fn moves_that_are_images_of_each_other_get_one_value() {
    let arguments = "analyse othello --set flip.max_run=3 --level 6 --json";
    let analysis = Sandbox::new().run(arguments).json();
    let values: Vec<&Value> =
        analysis["moves"].as_array().unwrap().iter().map(|it| &it["value"]).collect();
    assert_eq!(values, [values[0]; 4]);
}
