//! The `study` command, its page, and `show --svg`.

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::common::{Run, Sandbox, assert_snapshot};

const MARKUP: &str = r#"name = "<script>alert(1)</script>"
about = "</p><img src=x onerror=alert(1)> & \u001b[2J \uffff"
board.size = 4
seats = [{ name = "\"><script>", disc = "B" }, { name = "<img src='y'>", disc = "W" }]
starts = [{ id = "one", name = "<script>" }, { id = "two", to_move = "W" }]
"#;

fn study(arguments: &str) -> Value {
    Sandbox::new().run(&format!("study {arguments} --json")).json()
}

fn column(study: &Value, pointer: &str) -> Value {
    study.as_array().unwrap().iter().map(|entry| entry.pointer(pointer).cloned()).collect()
}

#[test]
fn every_start_gets_the_games_that_were_asked_for() {
    let study = study("default --player random --games 333");
    let starts = json!(["standard", "offset-1", "offset-2", "offset-3", "offset-4"]);
    assert_eq!(column(&study, "/start"), starts);
    for entry in study.as_array().unwrap() {
        let counts = [&entry["wins"]["B"], &entry["wins"]["W"], &entry["draws"]];
        assert_eq!(counts.map(|count| count.as_u64().unwrap()).iter().sum::<u64>(), 333);
        assert_eq!((&entry["games"], &entry["computer"]), (&json!(333), &Value::Null));
        assert!((54.0..=56.0).contains(&entry["mean_length"].as_f64().unwrap()));
    }
}

#[test]
fn the_seed_decides_and_the_threads_do_not() {
    for sample in ["rolit --player random --games 9000", "4x4 --games 40"] {
        let on_one = study(&format!("{sample} --threads 1"));
        assert_eq!(on_one, study(&format!("{sample} --threads 5")));
        assert_ne!(on_one[0]["wins"], study(&format!("{sample} --seed 1"))[0]["wins"]);
    }
}

#[test]
fn a_whole_study_climbs_the_ladder_and_solves_a_small_board() {
    let entry = &study("4x4 --games 50")[0];
    assert_eq!(entry["perfect"], json!({"winner": "W", "margin": 10.0}));
    assert_eq!(entry["computer"]["games"], 50);
    assert!(entry["ladder"][0]["share"]["low"].as_f64().unwrap() > 0.5);
    assert!(entry["verdict"]["fairness"].as_str().unwrap().contains("favours White"));
}

fn fairness(arguments: &str) -> String {
    study(arguments)[0]["verdict"]["fairness"].as_str().unwrap().to_owned()
}

#[test]
fn a_study_counts_the_very_games_that_play_gives() {
    const GAMES: usize = 12;
    for variant in [
        "othello --set board.size=5",
        "6x6 --set board.height=4 --set flip.chain=true",
        "6x6 --set starts.standard.random_unplayable=3 --set score.komi.W=2",
    ] {
        let play = |seed: usize| {
            let players = "--player computer:4 --player computer:4";
            let text =
                Sandbox::new().run(&format!("play {variant} {players} --seed {seed}")).stdout;
            let discs = text.matches(") played ").count();
            (["(B) wins", "(W) wins", "It is a draw"].map(|result| text.contains(result)), discs)
        };
        let games: Vec<([bool; 3], usize)> = (0..GAMES).into_par_iter().map(play).collect();
        let count = |result: usize| games.iter().filter(|game| game.0[result]).count();
        let entry = &study(&format!("{variant} --player computer:4 --games {GAMES}"))[0];
        assert_eq!(entry["wins"], json!({"B": count(0), "W": count(1)}), "{variant}");
        assert_eq!(entry["draws"], count(2), "{variant}");
        let discs: usize = games.iter().map(|game| game.1).sum();
        assert_eq!(entry["mean_length"], discs as f64 / GAMES as f64, "{variant}");
    }
}

#[test]
fn random_openings_are_a_choice_that_the_verdict_names() {
    let sample = "4x4 --set board.width=5 --player computer:4 --games 200";
    let [plain, varied] = ["", "--opening-moves 6"].map(|it| study(&format!("{sample} {it}")));
    assert_eq!((&plain[0]["opening"], &varied[0]["opening"]), (&json!(0), &json!(6)));
    let distinct = |study: &Value| study[0]["distinct"].as_u64().unwrap();
    assert!(3 * distinct(&plain) < distinct(&varied), "{} {}", distinct(&plain), distinct(&varied));
    let [plain, varied] = [plain, varied].map(|study| study[0]["verdict"].to_string());
    assert!(plain.contains("few games are distinct") && !plain.contains("random move"), "{plain}");
    assert!(varied.contains("after 6 random moves") && !varied.contains("distinct"), "{varied}");
}

#[test]
fn games_that_the_computer_repeats_narrow_no_interval_and_random_ones_do() {
    let width = |player: &str, games: u64| {
        let one_move = "tic-tac-toe --moves 'a1 b1 c1 a2 b2 c2 b3 a3'";
        let entry = &study(&format!("{one_move} --player {player} --games {games}"))[0];
        let share = &entry["estimates"]["share"]["B"];
        assert_eq!(entry["distinct"], 1);
        (1e6 * (share["high"].as_f64().unwrap() - share["low"].as_f64().unwrap())).round()
    };
    assert_eq!(width("computer:4", 400), width("computer:4", 1));
    assert!(width("random", 400) < width("random", 1) / 10.0);
}

#[test]
fn what_people_pass_on_names_files_and_no_folders() {
    let sandbox = Sandbox::new();
    sandbox.write("private/x.toml", "extends = '4x4'").write("private/2/x.toml", "board.size = 5");
    for (arguments, names) in
        [("private/2/x.toml 4x4", "From x.toml to 4x4"), ("private/x.toml private/2", "x.toml #2")]
    {
        let text = sandbox
            .run(&format!("study {arguments} --games 20 --player random --report r.html"))
            .success();
        for output in [text, sandbox.read("r.html")] {
            assert!(output.contains(names) && !output.contains("private"), "{output}");
        }
    }
    sandbox.run("study private/x.toml --games 20 --table t.md").success();
    assert!(!sandbox.read("t.md").contains("private"));
}

#[test]
fn a_program_can_stop_a_study() {
    let mut options = flipwright::StudyOptions::default();
    options.games = Some(1_000_000_000_000);
    let stop = options.stop.clone();
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(50));
        stop.request();
    });
    let found = &flipwright::study(&flipwright::Rules::load("4x4").unwrap(), &options)[0];
    assert!(found.games < 1_000_000_000_000);
    assert_eq!(found.wins.iter().sum::<u64>() + found.draws, found.games);
}

#[test]
fn each_game_begins_with_one_of_the_given_openings() {
    // Whoever has played c3 wins.
    let rules =
        "othello --set place.supply=3 --set score.values.c3=50 --set flip.locked=[\\'c3\\']";
    let sandbox = Sandbox::new();
    sandbox.write("book.txt", "f5d6c3d3\nd3c3c4e3\nd3c3c4c5\n");
    for player in ["random", "computer:4"] {
        let arguments = format!("study {rules} --openings book.txt --player {player} --games 30");
        let entry = &sandbox.run(&format!("{arguments} --json")).json()[0];
        assert_eq!(entry["wins"], json!({"B": 10, "W": 20}));
        assert_eq!((&entry["openings"], &entry["mean_length"]), (&json!(3), &json!(2.0)));
        assert!(entry["verdict"]["fairness"].to_string().contains("from 3 given openings"));
    }
    assert!(sandbox.run("study 4x4 --openings book.txt").failure(1).contains("book.txt"));
}

#[test]
fn the_trend_is_told_where_there_is_one_and_a_proof_beside_a_weak_players_games() {
    // Black is well ahead at random with this komi, but perfect play wins by 4 for White.
    let close = "4x4 --set score.komi.B=6 --games 60";
    assert!(fairness(close).contains("the better the players, the more White wins"));
    let misled = &study(&format!("{close} --player computer:1"))[0]["conclusion"];
    assert!(misled["kind"] == "unsure" && misled["sentence"].to_string().contains("White wins by"));
    let lost = fairness("4x4 --set score.komi.B=20 --games 60");
    assert!(lost.contains("Black wins every game") && !lost.contains("Trend"), "{lost}");
}

#[test]
fn the_verdict_the_table_and_the_page_show_the_same_wins_and_draws() {
    let (sandbox, sample) = (Sandbox::new(), "4x4 --player random --games 1000");
    let entry = &study(sample)[0];
    let [wins, draws] = [&entry["wins"]["W"], &entry["draws"]].map(|it| it.as_f64().unwrap());
    assert!(
        draws > 50.0 && entry["estimates"]["share"]["W"]["value"] == (wins + draws / 2.0) / 1000.0
    );
    let text = sandbox.run(&format!("study {sample} --report page.html")).success();
    let [said, drawn] = [wins, draws].map(|games| format!("{:.0}%", 100.0 * (games / 1000.0)));
    let prose = text.split_whitespace().collect::<Vec<&str>>().join(" ");
    assert!(
        prose.contains(&format!("White wins {said}"))
            && prose.contains(&format!("{drawn} are drawn")),
        "{text}"
    );
    let figure = format!("{:.1}%", wins / 10.0);
    assert!(text.lines().any(|line| line.starts_with("White wins") && line.contains(&figure)));
    let page = sandbox.read("page.html");
    assert!(
        page.contains(&format!(">White {figure}<"))
            && page.contains(&format!("Drawn: {:.1}%", draws / 10.0))
    );
}

#[test]
fn komi_does_not_move_when_a_game_is_decided() {
    for rules in ["6x6", "6x6 --set turn.stuck=lose", "anti"] {
        let study =
            study(&format!("{rules} --vary score.komi.W=0,6.5,-40 --player random --games 200"));
        assert_ne!(study[0]["wins"], study[1]["wins"]);
        for figure in ["/estimates/decided", "/estimates/lead_changes"] {
            let first = study[0].pointer(figure).unwrap();
            assert!(first["value"].as_f64().unwrap() > 0.5);
            assert_eq!(column(&study, figure), json!([first, first, first]), "{rules}");
        }
    }
}

#[test]
fn a_table_of_studies_is_written_into_a_page_and_renewed() {
    let sandbox = Sandbox::new();
    sandbox.write("v/a.toml", "extends = '4x4'").write("v/b.toml", MARKUP).write("v.md", "# Mine");
    sandbox.run("study v --games 30 --table v.md").success();
    let first = sandbox.read("v.md");
    assert!(first.starts_with("# Mine\n\n| variant |") && first.contains("| `b` two |"), "{first}");
    sandbox.write("v.md", format!("{first}\nThe end.\n"));
    sandbox.run("study 4x4 --games 30 --table v.md").success();
    let (second, alone) = (sandbox.read("v.md"), study("4x4 --games 30"));
    assert!(second.ends_with("|\n\nThe end.\n") && second.lines().count() == 7, "{second}");
    let wins = alone[0]["estimates"]["wins"]["B"]["value"].as_f64().unwrap();
    let row = format!("| `4x4` | lopsided | 7 | 0 / 100, 0 (30 games) | {:.0} / ", 100.0 * wins);
    assert!(second.contains(&row), "{second}");
    let older = "| variant | shares, random | shares, computer |\n|---|---|---|\n| `x` | 1 | 2 |\n";
    sandbox.write("v.md", older).run("study 4x4 --games 2 --table v.md").success();
    assert_eq!(sandbox.read("v.md").lines().count(), 3);
}

#[test]
fn varied_values_make_a_grid_of_each_variant() {
    let vary = "--vary score.komi.W=0,1.5 --vary 'flip.directions=all,[\"n\",\"e\"]'";
    let study = study(&format!("4x4 cylinder {vary} --player random --games 50"));
    assert_eq!(column(&study, "/variant")[3], "4x4");
    assert_eq!(column(&study, "/variant")[4], "cylinder");
    assert_eq!(study[3]["varied"], json!({"score.komi.W": 1.5, "flip.directions": ["n", "e"]}));
    assert_eq!(study.as_array().unwrap().len(), 8);
}

#[test]
fn the_even_komi_evens_the_game() {
    let sample = "torus --player random --games 3000";
    let komi = &study(sample)[0]["estimates"]["even_komi"]["W"]["value"];
    let evened = &study(&format!("{sample} --set score.komi.W={komi}"))[0];
    assert!(komi.as_f64().unwrap() < -5.0, "{komi}");
    assert_eq!(&evened["estimates"]["even_komi"]["W"]["value"], komi);
    let [black, white] = ["B", "W"].map(|seat| evened["wins"][seat].as_u64().unwrap());
    assert!(black.abs_diff(white) < 250, "{black} to {white}");
}

#[test]
fn the_verdict_claims_no_more_than_the_games_show() {
    let verdict = |arguments: &str| {
        study(&format!("{arguments} --player random"))[0]["verdict"]["fairness"].to_string()
    };
    assert!(verdict("torus --games 2").contains("too few games"));
    let shape = &study("torus --games 2 --player random")[0]["verdict"]["shape"];
    assert!(shape.to_string().contains("too few games"), "{shape}");
    assert!(verdict("torus --games 500").contains("strongly favours White"));
    assert!(verdict("othello --games 20000").contains("slight edge for White"));
}

#[test]
fn the_text_reads_well() {
    let run = |arguments: &str| Sandbox::new().run(arguments).success();
    assert_snapshot("study-one", &run("study rolit --player random --games 400"));
    let vary = "study 4x4 --vary score.komi.B=0,2,4 --player random --games 4000";
    assert_snapshot("study-varied", &run(vary));
}

#[test]
fn a_game_that_is_over_at_once_can_be_studied() {
    let sandbox = Sandbox::new();
    sandbox.write("dot.toml", "board.size = 1\nstarts = [{ id = 'a', pattern = '' }]");
    assert!(sandbox.run("study dot.toml --report dot.html").success().contains("over before it"));
    assert!(!sandbox.read("dot.html").contains("NaN"));
}

#[test]
fn wrong_calls_are_refused_before_any_game() {
    let many = "--vary a=1,2,3,4,5,6,7 --vary b=1,2,3,4,5,6,7 --vary c=1,2,3,4,5,6,7";
    for (arguments, cause) in [
        ("--games 0", "--games"),
        ("--player Ada", "no computer player"),
        ("--start nowhere", "no start"),
        ("--vary score.komi.W", "values with commas"),
        ("--vary flip.min_run=1 --vary flip.min_run=2", "twice"),
        (many, "at most 256"),
    ] {
        assert!(Sandbox::new().run(&format!("study {arguments}")).failure(2).contains(cause));
    }
    let sandbox = Sandbox::new();
    sandbox.write("taken.html/file", "");
    for (path, cause) in [("gone/x.html", "no such folder"), ("taken.html", "is a folder")] {
        let run = sandbox.run(&format!("study 4x4 --games 10 --report {path}"));
        assert!(run.stdout.is_empty() && run.failure(1).contains(cause), "{path}");
    }
}

#[test]
fn the_page_is_self_contained_and_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("v.toml", MARKUP);
    assert!(!sandbox.run("study v.toml --games 50 --report v.html").success().contains('\u{1b}'));
    sandbox.run("show v.toml --svg v.svg").success();
    for file in ["v.html", "v.svg"] {
        let text = sandbox.read(file).replace("xmlns=\"http://www.w3.org/2000/svg\"", "");
        assert!(text.contains("&#60;script&#62;alert(1)"), "{file}");
        for forbidden in ["<script", "<img", "<link", "://", "url(", "\u{1b}", "\u{ffff}", "NaN"] {
            assert!(!text.contains(forbidden), "{forbidden} in {file}");
        }
    }
    let page = sandbox.read("v.html");
    for target in page.split("<label for=").skip(1).map(|rest| rest.split(['>', ' ']).next()) {
        assert!(page.contains(&format!(" id={}", target.unwrap())), "{target:?}");
    }
}

#[test]
fn a_picture_has_every_square_and_disc() {
    let sandbox = Sandbox::new();
    let count = |arguments: &str, shape: &str| {
        sandbox.run(&format!("show {arguments} --svg board.svg")).success();
        sandbox.read("board.svg").matches(shape).count()
    };
    assert_eq!(count("default", "fill=\"#2f8f5b\""), 60);
    assert_eq!(count("macbeth", "l-19 11-19-11v-22z\" fill=\"#2f8f5b\""), 72);
    assert_eq!(count("othello --moves f5", "r=\"15\" fill=\"#000000\""), 4);
    assert_eq!(count("othello --moves f5", "r=\"5\""), 3);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_games_so_far() {
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::new();
    // Until the handler is in place the signal kills, and until games end there are none to print.
    for patience in [300, 1000, 3000, 10_000] {
        let mut command =
            sandbox.command("study default --player random --games 1000000000000 --json");
        let child = command.stdout(Stdio::piped()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(patience));
        let mut interrupt = Command::new("sh");
        interrupt.args(["-c", &format!("kill -INT {}", child.id())]);
        Run::of(interrupt, "").success();
        let output = child.wait_with_output().unwrap();
        let study: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        if study[0]["games"].as_u64().is_some_and(|games| games > 0) {
            assert_eq!((output.status.code(), &study[4]["interrupted"]), (Some(130), &json!(true)));
            return;
        }
    }
    panic!("no interrupted study printed any games");
}
