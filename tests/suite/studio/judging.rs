//! The review, the study and the search for balance.

use serde_json::{Value, json};

use super::{Studio, each, items, string};
use crate::common::Sandbox;

#[test]
fn accepting_writes_what_the_command_does_and_a_change_has_its_witness() {
    let (old, new) = ("board.size = 6\n", "board.size = 6\nflip.max_run = 1\n");
    let (sandbox, other) = (Sandbox::new(), Sandbox::new());
    let studio = Studio::start(sandbox.write("mine.toml", old), "mine.toml");
    let review = |text: &str| studio.ask(json!({"op": "review", "text": text}));
    assert_eq!(review(old)["state"], "missing");
    let accept = json!({"op": "accept", "text": old, "stamp": review(old)["stamp"]});
    studio.ask(accept.clone());
    assert!(studio.error(accept).contains("mine.snap has changed meanwhile"));
    other.write("mine.toml", old).run("snapshot mine.toml --accept").success();
    assert_eq!(sandbox.read("snapshots/mine.snap"), other.read("snapshots/mine.snap"));
    assert_eq!(review(old)["state"], "same");

    let changed = review(new);
    assert_eq!(changed["changes"][0]["keys"], json!(["flip.max_run"]));
    assert!(string(&changed["lines"]).contains("+ max_run = 1"));
    let printed = other.write("mine.toml", new).run("diff mine.toml --json").stdout;
    assert_eq!(
        changed["witness"]["moves"],
        serde_json::from_str::<Value>(&printed).unwrap()["witness"]["moves"]
    );
    let [before, after] = ["old", "new"].map(|side| {
        let witness = &changed["witness"];
        studio.ask(json!({"op": "play", "source": witness[side]["source"], "game": witness}))
    });
    assert!(before["stopped"].is_null() && after["stopped"].is_null());
    assert_ne!(before["position"], after["position"]);
    assert_eq!(review(&format!("name = 'Renamed'\n{old}"))["note"], "The rules are the same.");
}

#[test]
fn a_study_tells_what_it_has_so_far_and_those_are_the_commands_figures() {
    let sandbox = Sandbox::new();
    let studio = Studio::start(&sandbox, "");
    let request = json!({"op": "study", "source": {"shipped": "default"}, "start": "offset-2"});
    let part = studio.lines(request).next().unwrap()["part"].take();
    let sample = &part["samples"][0];
    let call = format!("study --start offset-2 --player random --games {} --json", sample["games"]);
    let expected = &sandbox.run(&call).json()[0];
    let count = |value: &Value| value.as_f64().unwrap();
    let share = count(&expected["wins"]["B"]) / count(&expected["games"]);
    assert!((count(&sample["shares"][0]["value"]) - share).abs() < 1e-9, "{sample}");
    assert!(each(&part["verdict"], "topic").to_string().contains("Fairness"));
    assert!(string(&part["conclusion"]["sentence"]).ends_with("more games are to come."), "{part}");
    assert!(items(&part["maps"]).len() >= 3 && items(&part["maps"][0]["cells"]).len() == 60);
}

#[cfg(target_os = "linux")]
#[test]
fn hanging_up_ends_the_work() {
    let studio = Studio::start(&Sandbox::new(), "");
    let threads =
        || std::fs::read_dir(format!("/proc/{}/task", studio.child.id())).unwrap().count();
    let wait_for = |holds: &dyn Fn() -> bool| {
        let pause = || std::thread::sleep(std::time::Duration::from_millis(20));
        assert!((0..3_000).any(|_| holds() || {
            pause();
            false
        }));
    };
    let idle = threads();
    let thinking = studio
        .lines(json!({"op": "think", "source": {"shipped": "torus"}, "player": "computer:3600s"}));
    wait_for(&|| threads() > idle + 1);
    drop(thinking);
    wait_for(&|| threads() == idle);
}

#[test]
fn a_proposal_of_balance_applies_to_the_text() {
    let studio = Studio::start(&Sandbox::new(), "");
    let text = "# lopsided\nboard.size = 4\nscore.komi.B = 30\n";
    let balance = studio.ask(json!({"op": "balance", "source": {"text": text}, "games": 2_000}));
    assert_eq!(each(&balance["before"], "value"), json!([1.0, 0.0]));
    let edited =
        studio.edit(text, json!({"kind": "set", "settings": balance["proposals"][0]["settings"]}));
    assert!(edited.starts_with("# lopsided\n") && edited != text);
    assert!(studio.ask(json!({"op": "inspect", "text": edited}))["variant"].is_object());
    assert!(balance["proposals"][0]["shares"][0]["value"].as_f64().unwrap() < 0.9);
}
