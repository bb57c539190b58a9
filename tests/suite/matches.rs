//! Matches between computer players and engines.

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::wider_records::TEAMS;

fn results(arguments: &str) -> Value {
    Sandbox::new().run(&format!("match {arguments} --json")).json()
}

/// The command that runs this program as an engine.
fn own_engine(arguments: &str) -> String {
    format!("{} gtp {arguments}", shlex::try_quote(env!("CARGO_BIN_EXE_flipwright")).unwrap())
}

fn player(command: &str) -> String {
    format!("--player {}", shlex::try_quote(&format!("gtp:{command}")).unwrap())
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads() {
    let run =
        |flags| results(&format!("6x6 --player computer:2 --player random --games 101 {flags}"));
    let once = run("--threads 1");
    assert_eq!(once, run("--threads 5"));
    assert_ne!(once, run("--seed 1"));
    let counts = [&once["player_wins"][0], &once["player_wins"][1], &once["draws"]];
    assert_eq!(counts.map(|count| count.as_u64().unwrap()).iter().sum::<u64>(), 101);
    let [low, elo, high] = [&once["elo_interval"][0], &once["elo"], &once["elo_interval"][1]];
    assert!(
        [0.0, low.as_f64().unwrap(), elo.as_f64().unwrap(), high.as_f64().unwrap()].is_sorted()
    );
}

#[test]
fn each_player_takes_each_seat_of_each_opening() {
    // One seat wins whatever is played.
    let fixed = "4x4 --set score.komi.W=100 --player computer:3 --player random --games 10";
    assert_eq!(results(fixed)["player_wins"], json!([5, 5]));
    let fixed = "rolit --set score.komi.G=100 --games 8 --player random --player random";
    assert_eq!(results(fixed)["player_wins"], json!([2, 6]));
    let all = results(&format!("{fixed} --player random --player computer:1"));
    assert_eq!((&all["player_wins"], &all["elo"]), (&json!([2, 2, 2, 2]), &json!(0.0)));
    // The opening leaves one move, so both games of a pair end alike.
    let paired = results("6x6 --player random --player random --games 200 --opening-moves 99");
    assert_eq!(paired["player_wins"][0], paired["player_wins"][1]);
}

#[test]
fn a_player_has_a_whole_team_and_its_win_is_no_draw() {
    let sandbox = Sandbox::new();
    let players = "match teams.toml --player random --player random";
    let found =
        sandbox.write("teams.toml", TEAMS).run(&format!("{players} --games 6 --json")).json();
    assert_eq!([&found["player_wins"], &found["draws"]], [&json!([3, 3]), &json!(0)]);
    assert_eq!(found["elo"], 0.0);
    let refusal = sandbox.run(&format!("{players} --player random --player random")).failure(2);
    assert!(refusal.contains("all the seats of a team"), "{refusal}");
}

#[test]
fn whoever_may_swap_takes_the_seat_that_wins() {
    // The computer always ends as Black if it is offered the swap, and half the time if it is not.
    let rules = "4x4 --set score.komi.B=100 --set turn.swap=true";
    let engine = player(&own_engine(&format!("{rules} --player computer:2")));
    for computer in ["--player computer:2", &engine] {
        for opening in [0, 1, 2] {
            let flags = format!("--player random --games 40 --opening-moves {opening}");
            let found = results(&format!("{rules} {computer} {flags}"));
            let wins = found["player_wins"][0].as_u64().unwrap();
            assert!((24..=36).contains(&wins), "{computer} {flags}: {found}");
        }
    }
}

#[test]
fn games_that_are_repeated_are_no_new_evidence() {
    // One opening leaves one move, so every round is the same two games.
    let opening = "tic-tac-toe --moves 'a1 b1 c1 a2 b2 c2 b3 a3' --opening-moves 0";
    let players = "--player computer:2 --player computer:3";
    let [once, often] =
        [2, 400].map(|games| results(&format!("{opening} {players} --games {games}")));
    assert_eq!((&often["distinct"], &often["distinct_of"]), (&json!(2), &json!(400)));
    assert_eq!(often["elo_interval"], once["elo_interval"]);
    assert!(often["elo_interval"][1].as_f64().unwrap() > 200.0, "{often}");
    let text = Sandbox::new().run(&format!("match {opening} {players} --games 400")).success();
    assert!(text.contains("The 400 games are only 2 different games."), "{text}");
}

#[test]
fn a_wrong_call_says_what_a_match_needs() {
    for (arguments, help) in [
        ("--player random", "--player twice"),
        ("rolit --player random --player random --player random", "each of the 4 seats"),
        ("--player Ada --player random", "flipwright play"),
        ("--player gtp: --player random", "name a command"),
        ("--player random --player random --games 0", "1..=1000000000"),
        ("shuffle --player gtp:x --player random", "is random"),
    ] {
        let message = Sandbox::new().run(&format!("match {arguments}")).failure(2);
        assert!(message.contains(help), "{message}");
    }
}

#[test]
fn our_engine_plays_any_variant_through_gtp() {
    for variant in ["4x4", "double-move", "rolit", "ataxx --set turn.quiet_limit=3"] {
        let engine = player(&own_engine(&format!("{variant} --player computer:1")));
        let run = |threads| {
            results(&format!("{variant} --player random {engine} --games 12 --threads {threads}"))
        };
        assert_eq!(run(1)["games"], 12);
        assert_eq!(run(2), run(3), "{variant}");
    }
}

#[test]
fn an_engine_that_is_missing_or_plays_other_rules_ends_the_match() {
    let sandbox = Sandbox::new();
    let run = |engine: &str| sandbox.run(&format!("match 4x4 --player random {}", player(engine)));
    assert!(run("./no-such-engine").failure(1).contains("cannot be started"));
    assert!(run(&own_engine("6x6")).failure(1).contains("refused \"boardsize 4\""));
}

#[cfg(unix)]
mod with_a_shell {
    use super::*;
    use crate::common::Run;

    /// Plays a match against a script that is given each command as `$line`.
    fn against(each_line: &str, then: &str, flags: &str) -> Run {
        let sandbox = Sandbox::new();
        sandbox.write("engine.sh", format!("while read line; do {each_line}; done {then}"));
        sandbox.run(&format!(
            "match 4x4 --player 'gtp:sh engine.sh' --player random --json --threads 1 {flags}"
        ))
    }

    fn on_genmove(action: &str) -> String {
        let script = format!("case $line in genmove*) {action};; *) printf '=\\n\\n';; esac");
        against(&script, "", "--timeout 1").failure(1)
    }

    #[test]
    fn an_engine_may_refuse_to_be_told_of_passes() {
        let script = "case $line in *pass) echo dance; echo >> passes;; *) echo $line;; esac";
        let sandbox = Sandbox::new();
        let engine = own_engine("4x4 --player random");
        sandbox.write("engine.sh", format!("while read line; do {script}; done | {engine}"));
        sandbox.run("match 4x4 --player 'gtp:sh engine.sh' --player random --games 20").success();
        assert!(sandbox.path("passes").exists());
    }

    #[test]
    fn an_engine_that_dies_leaves_the_results_so_far() {
        let script = "[ \"$line\" = clear_board ] && games=$((games + 1)) && [ $games = 4 ] && break; echo $line";
        let run = against(script, &format!("| {}", own_engine("4x4 --player random")), "");
        assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()["games"], 3);
        let message = run.failure(1);
        assert!(message.contains("in game 4, gtp:sh engine.sh ended"), "{message}");
        assert!(message.contains("after 3 of 100 games"), "{message}");
    }

    #[test]
    fn each_kind_of_misbehaviour_is_named() {
        for (action, named) in [
            ("exec sleep 60", "within 1s"),
            ("printf '= b2\\n\\n'", "played b2, which is illegal: the square is taken"),
            ("printf '= pass\\n\\n'", "played pass, which is illegal"),
            (
                "printf '= swap\\n\\n'",
                "played swap, which is illegal: this variant has no swap rule",
            ),
            ("printf '? busy\\n\\n'", "with \"busy\""),
            ("exec yes '= a'", "endless text"),
            ("printf 'hi\\033[2J\\n'", "\"hi\\u{1b}[2J\", which is not a GTP reply"),
            ("printf '= \\033[2J\\n\\n'", "\"\\u{1b}[2J\", which is not a move"),
            (
                "printf 'oh\\033[2J\\n' >&2; exit 3",
                "status: 3) without answering \"genmove black\"; it last said \"oh\\u{1b}[2J\"",
            ),
        ] {
            let message = on_genmove(action);
            assert!(message.contains(named), "{action}: {message}");
        }
    }

    #[test]
    fn a_resignation_loses_the_game() {
        let run = against("printf '= resign\\n\\n'", "", "--games 4").json();
        assert_eq!((&run["player_wins"], &run["elo"]), (&json!([0, 4]), &Value::Null));
    }

    #[test]
    fn ctrl_c_keeps_the_results_so_far() {
        let sandbox = Sandbox::new();
        // The engine presses it, so that it comes at a known point: in the third game.
        let script = "case $line in clear_board) games=$((games + 1));; esac; \
                      [ \"$games\" = 3 ] && kill -INT $PPID && exec sleep 60; printf '= resign\\n\\n'";
        sandbox.write("engine.sh", format!("while read line; do {script}; done"));
        let run = sandbox.run("match 4x4 --player random --player 'gtp:sh engine.sh' --threads 1");
        assert!(run.stdout.contains("2  100.0%  random"), "{run:?}");
        assert!(run.failure(130).contains("interrupted after 2 of 100 games"));
    }
}
