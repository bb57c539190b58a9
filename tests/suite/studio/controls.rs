//! Every part of a variant has a control, and using one never leaves a broken text.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::editing::{STYLES, assert_keeps_comments};
use super::{Studio, each, items, string};
use crate::common::{Sandbox, assert_snapshot, project_path};

fn controls(studio: &Studio, text: &str, scope: Value) -> Vec<Value> {
    let groups = studio.ask(json!({"op": "controls", "text": text, "scope": scope}));
    items(&groups).iter().flat_map(|group| items(&group["controls"])).cloned().collect()
}

fn game_control(studio: &Studio, text: &str, key: &str) -> Value {
    controls(studio, text, json!({"kind": "game"})).into_iter().find(|it| it["key"] == key).unwrap()
}

/// The edit by which a page gives a key a value, or with null takes it out.
fn set(key: &str, value: Value) -> Value {
    json!({"kind": "control", "key": key, "value": (!value.is_null()).then(|| value.to_string())})
}

/// An edit that gives a control another value than it has.
fn change(control: &Value) -> Value {
    let (key, field) = (string(&control["key"]), &control["field"]);
    let value = match &*string(&field["kind"]) {
        "switch" => json!(field["on"] == false),
        "choice" => items(&field["choices"])
            .iter()
            .rfind(|it| it["value"] != field["value"])
            .unwrap()["value"]
            .clone(),
        "number" => {
            json!(field["value"].as_f64().map_or(field["first"].as_f64().unwrap(), |it| it + 1.0)
                as i64)
        }
        "text" => json!("other"),
        "colour" => json!("#123456"),
        "compass" if items(&field["chosen"]).len() == 2 => json!("all"),
        "compass" => json!(["n", "s"]),
        "distances" => json!([1, 3]),
        "lines" if field["isSplit"] == true => json!([["a1", "b3", "c2"]]),
        "lines" => json!("f5"),
        "order" => json!([items(&field["turns"]), &items(&field["turns"])[..1]].concat()),
        "formula" if key.ends_with("count") => json!("count(mine & edges)"),
        "formula" => json!("board - corners"),
        _ => {
            let worth = (field["hasWorth"] == true).then_some(7);
            return json!({"kind": "squares", "key": key, "squares": ["b2"], "first": "b2", "worth": worth});
        }
    };
    set(&key, value)
}

fn edited(studio: &Studio, text: &str, edits: impl IntoIterator<Item = Value>) -> String {
    edits.into_iter().fold(text.to_owned(), |text, edit| studio.edit(&text, edit))
}

#[track_caller]
fn assert_same_rules(one: &str, other: &str) {
    let sandbox = Sandbox::new();
    let run =
        sandbox.write("one.toml", one).write("other.toml", other).run("diff one.toml other.toml");
    assert_eq!(run.status, 0, "{one}\n{run:?}");
}

#[test]
fn each_control_has_a_label_and_shows_what_it_was_given_in_any_style_of_text() {
    let studio = Studio::start(&Sandbox::new(), "");
    let scopes = [
        json!({"kind": "game"}),
        json!({"kind": "seats"}),
        json!({"kind": "ownRules", "seat": "W"}),
        json!({"kind": "start", "index": 0}),
    ];
    STYLES.par_iter().for_each(|old| {
        for scope in &scopes {
            let all = controls(&studio, old, scope.clone());
            for (index, control) in all.iter().enumerate().filter(|it| it.1["isIdle"] == false) {
                assert!(!string(&control["label"]).contains('.'), "{control}");
                let new = studio.edit(old, change(control));
                assert_keeps_comments(old, &new);
                let now = controls(&studio, &new, scope.clone()).swap_remove(index);
                assert_ne!(now["field"], control["field"], "{new}");
                if now["isSet"] == true {
                    let unset = studio.edit(&new, set(&string(&now["key"]), Value::Null));
                    assert_eq!(
                        controls(&studio, &unset, scope.clone())[index]["isSet"],
                        false,
                        "{unset}"
                    );
                    assert_keeps_comments(old, &unset);
                }
            }
        }
    });
}

#[test]
fn a_control_that_is_folded_away_would_be_refused_or_warned_of() {
    let studio = Studio::start(&Sandbox::new(), "");
    ["othello", "tic-tac-toe", "ataxx", "trio", "glide", "pente"].par_iter().for_each(|id| {
        let text = format!("extends = '{id}'\n");
        let mut idle = controls(&studio, &text, json!({"kind": "game"}));
        idle.retain(|it| it["isIdle"] == true);
        assert!(!idle.is_empty());
        for control in idle {
            let request = json!({"op": "edit", "text": text, "edit": change(&control)});
            let Some(new) =
                studio.lines(request).last().unwrap()["ok"]["text"].as_str().map(str::to_owned)
            else {
                continue;
            };
            let problems = studio.ask(json!({"op": "inspect", "text": new}))["problems"].take();
            assert!(each(&problems, "message").to_string().contains("does nothing"), "{new}");
        }
    });
    for (id, key) in
        [("torus", "flip.ring_closes"), ("gomoku", "win.exact"), ("crown", "win.hold_count")]
    {
        assert_eq!(game_control(&studio, "extends = 'othello'", key)["isIdle"], true);
        assert_eq!(game_control(&studio, &format!("extends = '{id}'"), key)["isIdle"], false);
    }
}

#[test]
fn a_value_that_needs_another_brings_it_and_an_impossible_one_is_refused() {
    let studio = Studio::start(&Sandbox::new(), "");
    let old = "board.size = 8\nflip.max_run = 2\n";
    let removing = studio.edit(old, set("for.W.flip.effect", json!("remove")));
    assert_same_rules(
        &removing,
        &format!("{old}for.W = {{ flip.effect = 'remove', win.captures = 10 }}"),
    );
    let longer = studio.edit(old, set("flip.min_run", json!(3)));
    assert_same_rules(&longer, "board.size = 8\nflip = { min_run = 3, max_run = 3 }");
    let edit = set("starts.standard.moves", json!("a1"));
    assert!(studio.error(json!({"op": "edit", "text": old, "edit": edit})).contains("illegal"));
}

#[test]
fn every_shipped_game_can_gain_and_lose_a_seat_and_a_start_and_change_its_shape() {
    let studio = Studio::start(&Sandbox::new(), "");
    let gallery = studio.ask(json!({"op": "gallery"}));
    items(&gallery).par_iter().for_each(|exhibit| {
        let (id, old) = (string(&exhibit["id"]), string(&exhibit["toml"]));
        let variant = |text: &str| studio.ask(json!({"op": "inspect", "text": text}));
        let before = variant(&old);
        let starts = &before["variant"]["starts"];
        let copied = studio.edit(&old, json!({"kind": "addStart", "copy": 0}));
        let (layouts, copy) =
            (variant(&copied)["layouts"].take(), format!("{}-2", string(&starts[0]["id"])));
        assert_eq!(layouts[&copy], layouts[string(&starts[0]["id"])], "{copied}");
        assert_same_rules(&studio.edit(&copied, set(&format!("starts.{copy}"), Value::Null)), &old);
        let added = studio.edit(&old, json!({"kind": "addStart"}));
        assert_eq!(items(&variant(&added)["variant"]["starts"]).len(), items(starts).len() + 1);

        let seats = items(&exhibit["seats"]).len();
        if seats < 4 {
            let seated = studio.edit(&old, json!({"kind": "addSeat"}));
            let letter = string(&variant(&seated)["variant"]["seats"][seats]["letter"]);
            let unseated =
                variant(&studio.edit(&seated, set(&format!("seats.{letter}"), Value::Null)));
            assert_eq!(unseated["variant"]["seats"], exhibit["seats"], "{id}");
            assert_eq!(unseated["layouts"], before["layouts"], "{id}");
        }
        // An opening's moves and a formula's directions are not valid on another grid.
        if !old.contains("\nmoves") && !old.contains("orthogonal)") {
            let mut text = old;
            for shape in ["hexagon", "hex", "square"] {
                text = studio.edit(&text, set("board.grid", json!(shape)));
                assert_eq!(
                    game_control(&studio, &text, "board.grid")["field"]["value"],
                    shape,
                    "{text}"
                );
            }
        }
    });
}

#[test]
fn a_seat_that_leaves_takes_its_discs_turns_komi_and_rules_with_it() {
    let studio = Studio::start(&Sandbox::new(), "");
    let old = "\
board.size = 4
seats = [{ name = 'Black', disc = 'B' }, { name = 'White', disc = 'W' }, { name = 'Red', disc = 'R' }]
starts = [{ id = 'a', discs.R = ['a1'], to_move = 'B' }]
turn.order = ['B', 'W', 'B', 'R']
score.komi = { B = 1, R = 2 }
for.B.flip.chain = true
";
    let new = "\
board.size = 4
seats = [{ name = 'White', disc = 'W' }, { name = 'Red', disc = 'R' }]
starts = [{ id = 'a', pattern = '', discs = { R = ['a1'], W = ['b2', 'c3'] } }]
score.komi.R = 2
";
    assert_same_rules(&studio.edit(old, set("seats.B", Value::Null)), new);
}

#[test]
fn a_regions_worth_lock_and_goal_follow_its_paint() {
    let studio = Studio::start(&Sandbox::new(), "");
    let old = "board.size = 8\nscore.values = { corners = 5 }\n";
    let paint = |at: &str| json!({"kind": "region", "name": "dock", "squares": [at], "on": true});
    let edits = [
        set("regions.dock", json!([])),
        set("regions.dock.score.values", json!(3)),
        set("regions.dock.flip.locked", json!(true)),
        set("regions.dock.win.hold", json!(true)),
        paint("a1"),
        paint("b1"),
    ];
    let new = edited(&studio, old, edits);
    let rest = "board.size = 8\nscore.values = { h1 = 5, a8 = 5, h8 = 5";
    assert_same_rules(
        &new,
        &format!("{rest}, 'a1:b1' = 3 }}\nflip.locked = ['a1:b1']\nwin.hold = ['a1:b1']"),
    );
    let removed = studio.edit(&new, set("regions.dock", Value::Null));
    assert!(!removed.contains("dock"), "{removed}");
    assert_same_rules(&removed, &format!("{rest} }}"));
}

#[test]
fn texts_from_controls_read_as_an_author_would_write_them() {
    let studio = Studio::start(&Sandbox::new(), "");
    let lock =
        |at: &str| json!({"kind": "squares", "key": "flip.locked", "squares": [at], "first": at});
    let edits = [
        set("notes", json!("Corners are \"safe\".\n\nSo take them.")),
        set("board.grid", json!("hexagon")),
        json!({"kind": "addSeat"}),
        set("seats.R.name", json!("Flame")),
        set("score.komi.R", json!(2.5)),
        set("score.komi.W", json!(1)),
        set("for.R.flip.directions", json!(["e", "w"])),
        json!({"kind": "addStart", "copy": 0}),
        set("starts.standard-2.id", json!("late")),
        set("starts.late.to_move", json!("W")),
        json!({"kind": "reorder", "list": "starts", "from": 1, "to": 0}),
        lock("e1"),
        lock("f1"),
        lock("g1"),
        lock("e1"),
    ];
    assert_snapshot("studio_controls", &edited(&studio, "# mine\nextends = \"othello\"\n", edits));
}

#[test]
fn every_recipe_can_be_added_changed_to_each_effect_and_taken_out() {
    let studio = Studio::start(&Sandbox::new(), "");
    let recipes = studio.ask(json!({"op": "recipes"}));
    let manual = std::fs::read_to_string(project_path("docs/formulas.md")).unwrap();
    assert_eq!(
        items(&recipes).len(),
        manual.matches("\n### ").count() - manual.matches("board.map").count()
    );
    let add =
        |text: &str, title: &Value| studio.edit(text, json!({"kind": "addRecipe", "title": title}));
    items(&recipes).par_iter().for_each(|recipe| {
        for old in
            [STYLES[2], "# hot\nextends = 'afterglow'\n", "board = { size = 7, grid = 'hex' }"]
        {
            let new = add(old, &recipe["title"]);
            assert_keeps_comments(old, &new);
            assert_ne!(new.trim(), old.trim());
        }
    });
    let old = "extends = 'afterglow'\n";
    let two = add(old, &json!("A bonus turn"));
    let effect = |text: &str| {
        let mut cards = controls(&studio, text, json!({"kind": "cards"})).into_iter();
        cards.find(|it| it["key"] == "rules.2.then").unwrap()["field"].take()
    };
    let mut text = two.clone();
    for choice in items(&effect(&two)["choices"]) {
        text = studio.edit(&text, set("rules.2.then", choice["value"].clone()));
        assert_eq!(effect(&text)["value"], choice["value"], "{text}");
    }
    let raised = studio.edit(&two, json!({"kind": "reorder", "list": "rules", "from": 1, "to": 0}));
    assert_same_rules(&studio.edit(&raised, set("rules.1", Value::Null)), old);
    let bare = edited(&studio, old, ["rules.1", "marks.hot"].map(|key| set(key, Value::Null)));
    assert_same_rules(&bare, "extends = 'othello'\nscore.komi.B = 6");
}

#[test]
fn marks_and_the_squares_in_formulas_move_with_a_resize() {
    let studio = Studio::start(&Sandbox::new(), "");
    let text = |size: u8, [far, edge]: [&str; 2]| {
        format!(
            "board.size = {size}\nmarks.hot = ['{far}']\ndefine.side = 'a1:{edge}'
             rules = [{{ if = 'placed & ({far}|side|hot)', squares = ['{edge}'], become = 'mine' }}]"
        )
    };
    let edit = json!({"kind": "size", "width": 6, "height": 6});
    assert_same_rules(&studio.edit(&text(8, ["h8", "h1"]), edit), &text(6, ["f6", "f1"]));
}
