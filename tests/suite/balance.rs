//! The `balance` command. With `--games`, no clock has a say.

use serde_json::{Value, json};

use crate::common::Sandbox;

const AT_RANDOM: &str = "--player random";
const BRIEFLY: &str = "--player random --games 12000";

fn balance(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("balance {arguments} --json")).json()
}

fn flags(proposal: &Value) -> String {
    let flag = |set: &Value| format!(" --set {}", shlex::try_quote(set.as_str().unwrap()).unwrap());
    proposal["set"].as_array().unwrap().iter().map(flag).collect()
}

fn proposals(found: &Value) -> &[Value] {
    found["proposals"].as_array().unwrap()
}

/// Holds each share of each proposal against a study of other games, and gives the largest bias
/// of the first.
fn bias_of_the_best(variant: &str, found: &Value) -> f64 {
    let sandbox = Sandbox::new();
    let bias = |proposal: &Value| {
        let sample = format!("{AT_RANDOM} --games 10000 --seed 77 --json");
        let study = &sandbox.run(&format!("study {variant}{} {sample}", flags(proposal))).json()[0];
        let shown = proposal["shares"].as_object().unwrap();
        let shares = shown.iter().enumerate().map(|(seat, (letter, shown))| {
            let share = match study["estimates"].get("player_share") {
                Some(players) => &players[(seat + 1).to_string()],
                None => &study["estimates"]["share"][letter],
            };
            let [share, shown] = [share, shown].map(|it| it["value"].as_f64().unwrap());
            assert!((share - shown).abs() < 0.07, "{variant}: {share} against {proposal}");
            share
        });
        let shares: Vec<f64> = shares.collect();
        let even = shares.iter().sum::<f64>() / shares.len() as f64;
        shares.iter().map(|share| (share - even).abs()).fold(0.0, f64::max)
    };
    proposals(found).iter().map(bias).collect::<Vec<f64>>()[0]
}

#[test]
fn points_goals_and_more_seats_are_mended_as_a_study_confirms() {
    for variant in [
        "4x4",
        "4x4 --set score.winner=fewest --set score.komi.B=9",
        "tic-tac-toe --set board.width=4",
        "rolit-3 --set board.size=4 --set score.komi.R=5",
        "partners --set board.size=4 --set score.komi.R=7",
    ] {
        let found = balance(&Sandbox::new(), &format!("{variant} {BRIEFLY}"));
        assert!(proposals(&found).len() > 1, "{variant}: {found}");
        assert!(bias_of_the_best(variant, &found) < 0.05, "{variant}: {found}");
        let mut kinds: Vec<&Value> = proposals(&found).iter().map(|it| &it["kind"]).collect();
        kinds.sort_by_key(|kind| kind.as_str());
        assert!(kinds.windows(2).all(|pair| pair[0] != pair[1]), "{kinds:?}");
    }
}

#[test]
fn the_lines_the_settings_and_the_written_file_are_one_change() {
    let sandbox = Sandbox::new();
    sandbox.write("v.toml", "extends = 'tic-tac-toe'\nboard.width = 4");
    let found = balance(&sandbox, &format!("v.toml {BRIEFLY} --write fair"));
    for proposal in proposals(&found) {
        let lines = proposal["lines"].as_str().unwrap();
        // Lines for a start that has keys of its own go into its table.
        let start = "[[starts]]\nid = 'standard'\npattern = ''";
        let lines = lines.replace("# In the [[starts]] with id = \"standard\":", start);
        sandbox.write("w.toml", format!("extends = 'v'\n{lines}"));
        let [by_lines, by_sets] = ["w.toml".to_owned(), format!("v.toml{}", flags(proposal))]
            .map(|it| sandbox.run(&format!("study {it} {AT_RANDOM} --games 300 --json")).json());
        assert_eq!(by_lines[0]["estimates"], by_sets[0]["estimates"], "{proposal}");
    }
    sandbox.run(&format!("diff fair.toml v.toml{}", flags(&found["proposals"][0]))).success();
    let written = sandbox.read("fair.toml");
    let again = sandbox.run("balance v.toml --write fair.toml");
    assert!(again.stdout.is_empty() && again.failure(1).contains("--force"));
    assert_eq!(sandbox.read("fair.toml"), written);
}

#[test]
fn no_goal_is_put_out_of_reach_and_a_komi_that_goes_is_named() {
    let found = balance(&Sandbox::new(), "siege --player random --games 3000");
    assert!(!proposals(&found).is_empty());
    for proposal in proposals(&found) {
        let (lines, words) = (proposal["lines"].to_string(), proposal["change"].to_string());
        assert!(!lines.contains("line = 9"), "{proposal}");
        let names_it = words.contains("none for White") || words.contains("no komi");
        assert_eq!(lines.contains("komi.W = 0\\n"), names_it, "{proposal}");
    }
}

#[test]
fn the_seed_decides_and_the_threads_do_not() {
    let run = |more: &str| balance(&Sandbox::new(), &format!("4x4 {BRIEFLY} {more}"));
    let on_one = run("--threads 1");
    assert_eq!(on_one["timed"], false);
    assert_eq!(on_one, run("--threads 3"));
    assert_ne!(on_one["before"], run("--seed 1")["before"]);
    assert_eq!(on_one["unchanged"]["perfect"], json!({"winner": "W", "margin": 10.0}));
}

#[test]
fn a_fair_game_and_a_hopeless_one_get_no_proposal_and_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("dot.toml", "board.size = 1\nstarts = [{ id = 'a', pattern = '' }]");
    // Black has won with its one move, and White has none to make first.
    let hopeless = "board.map = '. W B'\nscore.winner = 'nobody'\nwin.wipe_out = true\n\
                    for.B.move.jump = 2\nturn.stuck = 'lose'\n\
                    seats = [{ name = 'B', disc = 'B' }, { name = 'W', disc = 'W' }, { name = 'R', disc = 'R' }]";
    sandbox.write("lost.toml", hopeless);
    for (variant, verdict) in
        [("4x4 --set score.komi.B=2", "fair already"), ("dot.toml", "are drawn")]
    {
        let run = sandbox.run(&format!("balance {variant} {BRIEFLY} --write new.toml"));
        assert!(run.stderr.contains("not written") && !sandbox.path("new.toml").exists());
        assert!(run.success().replace('\n', " ").contains(verdict), "{variant}");
    }
    let found = balance(&sandbox, &format!("lost.toml {BRIEFLY}"));
    assert!(found["verdict"].as_str().unwrap().contains("Nothing"), "{found}");
}

#[test]
fn evening_a_game_by_drawing_it_is_no_cure() {
    // One move each, and Black always leads by the disc that it began with.
    let sandbox = Sandbox::new();
    sandbox.write("v.toml", "board.map = 'B . .'\nflip.by = 'none'\nplace.rule = 'anywhere'");
    let found = balance(&sandbox, &format!("v.toml {BRIEFLY}"));
    let komi = proposals(&found).iter().find(|it| it["kind"] == "komi");
    assert!(komi.is_none_or(|it| it["cautions"].to_string().contains("drawn")), "{found}");
    assert_eq!(found["proposals"][0]["set"], json!(["turn.swap=true"]), "{found}");
}

#[test]
fn a_game_that_is_over_at_once_is_mended_by_making_it_last() {
    // Black's two moves wipe White out.
    let variant = "4x4 --set turn.order=[\\'B\\',\\'B\\',\\'W\\']";
    let best = &balance(&Sandbox::new(), &format!("{variant} {BRIEFLY}"))["proposals"][0];
    assert!(best["length"].as_f64().unwrap() > 6.0, "{best}");
    assert!(best["draws"]["value"].as_f64().unwrap() < 0.3, "{best}");
}

#[test]
fn a_few_games_that_the_computer_repeats_do_not_show_a_game_fair() {
    // Every game is a draw, and there are only two of them.
    let sandbox = Sandbox::new();
    sandbox.write(
        "v.toml",
        "extends = 'tic-tac-toe'\nboard = { width = 2, height = 1 }\nwin.line = 2",
    );
    let verdict =
        balance(&sandbox, "v.toml --player computer:4 --games 1000")["verdict"].to_string();
    assert!(verdict.contains("no new evidence") && !verdict.contains("fair already"), "{verdict}");
}

#[test]
fn wrong_calls_are_refused_before_any_game() {
    for (arguments, status, cause) in [
        ("", 2, "VARIANT"),
        ("4x4 --minutes 0", 2, "above 0"),
        ("4x4 --player Ada", 2, "no computer player"),
        ("4x4 --start nowhere", 2, "no start"),
        ("4x4 --write gone/x.toml", 1, "no such folder"),
        ("4x5", 1, "did you mean"),
    ] {
        let message = Sandbox::new().run(&format!("balance {arguments}")).failure(status);
        assert!(message.contains(cause), "{message}");
    }
}
