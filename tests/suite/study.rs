//! The `study` command, its page, and `show --svg`.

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
    for sample in ["rolit --player random --games 9000", "4x4 --games 300"] {
        let on_one = study(&format!("{sample} --threads 1"));
        assert_eq!(on_one, study(&format!("{sample} --threads 5")));
        assert_ne!(on_one[0]["wins"], study(&format!("{sample} --seed 1"))[0]["wins"]);
    }
}

#[test]
fn a_whole_study_climbs_the_ladder_and_solves_a_small_board() {
    let entry = &study("4x4 --games 500")[0];
    assert_eq!(entry["perfect"], json!({"winner": "W", "margin": 10.0}));
    assert_eq!(entry["computer"]["games"], 500);
    assert!(entry["ladder"][0]["share"]["low"].as_f64().unwrap() > 0.5);
    assert!(entry["verdict"]["fairness"].as_str().unwrap().contains("favours White"));
}

#[test]
fn computer_games_differ() {
    let entry = &study("6x6 --player computer:4:untrained --games 100")[0];
    assert_eq!(entry["distinct_of"], 100);
    assert!(entry["distinct"].as_u64().unwrap() > 90);
    let forced = "--set board.size=1 --set place.rule=anywhere --set starts=[{id='a',pattern=''}]";
    let forced = study(&format!("4x4 {} --games 20", forced.replace('\'', "\\'")));
    assert_eq!(forced[0]["computer"]["distinct"], 1);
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
    assert!(Sandbox::new().run("study --report gone/x.html").failure(1).contains("no folder"));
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
