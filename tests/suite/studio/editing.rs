//! Errors in the text, settings and painting.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Studio, each, items, string};
use crate::common::{Sandbox, assert_snapshot, trials};
use crate::referee::Chance;

/// The ways in which a file can say the same thing.
pub(super) const STYLES: [&str; 5] = [
    "# mine\nextends = 'default' # the parent\n",
    "# dotted\nboard.size = 8 # even\nflip.min_run = 1 # short\n# the end",
    "board = { size = 8 } # inline\nflip = { min_run = 1 }\nstarts = [{ id = 'standard' }] # one\nfor = { B.flip.chain = false }\n",
    "[board] # drawn\nmap = '''\n........\n........\n........\n........\n........\n........\n........\n........\n''' # plain\n\n# goals\n[score.komi] # a table\nB = 1 # one\n\n[flip]\nlocked = [\n  # the corner\n  'a1', # top left\n]\n",
    "board.size = 8\nflip = {\n  # why\n  max_run = 3,\n  locked = [\n    'a1', # a corner\n  ],\n}\n",
];

fn inspect(studio: &Studio, text: &str) -> Value {
    studio.ask(json!({"op": "inspect", "text": text}))
}

#[track_caller]
pub(super) fn assert_keeps_comments(old: &str, new: &str) {
    let comments = old.lines().filter_map(|line| Some(&line[line.find("# ")?..]));
    comments.for_each(|comment| assert!(new.contains(comment), "{comment} is lost from\n{new}"));
}

#[test]
fn a_problem_points_at_its_place_as_javascript_counts() {
    let sandbox = Sandbox::new();
    sandbox.write("games/base.toml", "board.size = 8\n\nflip.min_run = 0\n");
    let studio = Studio::start(&sandbox, "games/mine.toml");
    let text = "extends = 'base' # 🎲\nflip = { locked = ['é🎲'], chian = true }\n";
    let found = inspect(&studio, text);
    assert_eq!(found["variant"], Value::Null);
    let units: Vec<u16> = text.encode_utf16().collect();
    let place = |problem: &Value| match ["from", "to"].map(|end| problem["span"][end].as_u64()) {
        [Some(from), Some(to)] => String::from_utf16(&units[from as usize..to as usize]).unwrap(),
        _ => string(&problem["elsewhere"]).replace('\\', "/"),
    };
    let places: Vec<String> = items(&found["problems"]).iter().map(place).collect();
    assert_eq!(places, ["'é🎲'", "chian", "games/base.toml, line 3"]);
}

#[test]
fn check_adds_the_warnings_of_test_games() {
    let studio = Studio::start(&Sandbox::new(), "");
    let text = "board.size = 8\nflip.min_run = 3\n";
    assert_eq!(inspect(&studio, text)["problems"], json!([]));
    let problem = &studio.ask(json!({"op": "check", "text": text}))[0];
    assert!(problem["level"] == "warning" && string(&problem["message"]).contains("no legal move"));
}

#[test]
fn a_setting_does_to_the_text_what_set_does_to_the_rules() {
    let studio = Studio::start(&Sandbox::new(), "");
    let all: [&[&str]; 12] = [
        &["flip.min_run=2"],
        &["flip.locked=['b2', 'corners']"],
        &["place.rule=adjacent"],
        &["win.hold=['corners']", "win.hold_count=2"],
        &["score.values={ corners = 3 }"],
        &["score.komi.W=4"],
        &["score.komi.W=4", "score.komi.B=0.5"],
        &["starts.standard.to_move=W", "starts.standard.discs.B=['a2']"],
        &["seats.W.colour=teal"],
        &["for.W.flip.max_run=2"],
        &["board.size=10"],
        &["board.width=10", "board.height=9"],
    ];
    all.par_iter().for_each(|settings| {
        let sandbox = Sandbox::new();
        for old in STYLES {
            let new = studio.edit(old, json!({"kind": "set", "settings": settings}));
            assert_keeps_comments(old, &new);
            let flag = |it: &&str| format!(" --set {}", shlex::try_quote(it).unwrap());
            let flags: String = settings.iter().map(flag).collect();
            sandbox.write("new.toml", &new).write("old.toml", old);
            let run = sandbox.run(&format!("diff new.toml old.toml{flags}"));
            assert_eq!(run.status, 0, "{settings:?} gave\n{new}\n{run:?}");
        }
    });
}

/// What painting can change: each start's squares, and the region `painted`.
fn canvas(studio: &Studio, text: &str) -> Option<(Value, BTreeSet<String>)> {
    let found = inspect(studio, text);
    let regions = found["variant"]["board"]["regions"].as_array()?;
    let painted = regions.iter().filter(|it| it["name"] == "painted");
    Some((
        found["layouts"].clone(),
        painted.flat_map(|it| items(&it["squares"])).map(string).collect(),
    ))
}

#[test]
fn a_stroke_changes_its_squares_and_no_others() {
    let studio = Studio::start(&Sandbox::new(), "");
    let gallery = studio.ask(json!({"op": "gallery"}));
    let texts = items(&gallery)
        .iter()
        .flat_map(|it| [string(&it["toml"]), format!("extends = {}\n", it["id"])]);
    let texts: Vec<String> = texts.chain(STYLES.map(str::to_owned)).collect();
    texts.into_par_iter().enumerate().for_each(|(seed, mut text)| {
        let mut chance = Chance::new(seed as u64);
        let mut below = |count: usize| chance.within(0..=count as i32 - 1) as usize;
        let mut painted = canvas(&studio, &text).unwrap();
        for _ in 0..trials(3) {
            let (mut layouts, mut region) = painted.clone();
            let starts = layouts.as_object_mut().unwrap();
            let start = starts.keys().nth(below(starts.len())).unwrap().clone();
            let (width, height) = (string(&starts[&start][0]).len(), items(&starts[&start]).len());
            let spots: Vec<(usize, usize)> = (0..3).map(|_| (below(width), below(height))).collect();
            let squares: Vec<String> = spots.iter().map(|&(x, y)| flipwright::Square::new(x, y).unwrap().to_string()).collect();
            let (kind, on) = (["holes", "discs", "region"][below(3)], below(3) > 0);
            let piece = if on { "N" } else { "." };
            for (id, rows) in starts.iter_mut() {
                for &(x, y) in &spots {
                    let mut row = string(&rows[y]);
                    match (kind, on, &row[x..=x]) {
                        ("holes", true, _) => row.replace_range(x..=x, "*"),
                        ("holes", false, "*") => row.replace_range(x..=x, "."),
                        ("discs", _, old) if old != "*" && *id == start => row.replace_range(x..=x, piece),
                        _ => {}
                    }
                    rows[y] = row.into();
                }
            }
            for square in squares.iter().filter(|_| kind == "region") {
                _ = if on { region.insert(square.clone()) } else { region.remove(square) };
            }
            let edit = json!({"kind": kind, "squares": squares, "on": on, "start": start, "piece": piece, "name": "painted"});
            let new = studio.edit(&text, edit.clone());
            assert_keeps_comments(&text, &new);
            let Some(found) = canvas(&studio, &new) else {
                // Paint can get in the way of an opening's moves, and of nothing else.
                let messages = each(&inspect(&studio, &new)["problems"], "message");
                assert!(messages.to_string().contains("illegal"), "{edit} gave {messages} in\n{new}");
                continue;
            };
            assert_eq!(found, (layouts, region), "{edit} on\n{text}\ngave\n{new}");
            (text, painted) = (new, found);
        }
    });
}

#[test]
fn a_map_is_resized_in_its_middle_and_keeps_what_is_drawn_on_it() {
    let studio = Studio::start(&Sandbox::new(), "");
    let old = "board.map = '''\nB . . . W\n. . . . .\n_ . . . _\n'''\nplace.rule = 'anywhere'\n";
    for (width, height, rows) in [
        (4, 2, "B . . W\n_ . . _\n"),
        (6, 4, "B . . . . W\n. . . . . .\n. . . . . .\n_ . . . . _\n"),
    ] {
        let new = studio.edit(old, json!({"kind": "size", "width": width, "height": height}));
        assert!(new.contains(&format!("\"\"\"\n{rows}\"\"\"")), "{new}");
    }
}

#[test]
fn painted_texts_read_as_an_author_would_write_them() {
    let studio = Studio::start(&Sandbox::new(), "");
    let size =
        |width: usize, height: usize| json!({"kind": "size", "width": width, "height": height});
    let stories = [
        (
            "# mine\nextends = \"othello\"\n",
            vec![
                size(6, 6),
                json!({"kind": "holes", "squares": ["a1", "b1", "f6"], "on": true}),
                json!({"kind": "discs", "start": "standard", "squares": ["a6"], "piece": "W"}),
                json!({"kind": "region", "name": "dock", "squares": ["f1", "f2"], "on": true}),
                json!({"kind": "set", "settings": ["score.komi.W=2.5", "flip.chain=true"]}),
                size(7, 6),
            ],
        ),
        (
            "extends = \"harbour\"\n",
            vec![
                json!({"kind": "region", "name": "dock", "squares": ["b1"], "on": true}),
                json!({"kind": "discs", "start": "standard", "squares": ["c1"], "piece": "B"}),
                size(8, 7),
            ],
        ),
    ];
    let told = stories.map(|(text, edits)| {
        edits.into_iter().fold(text.to_owned(), |text, it| studio.edit(&text, it))
    });
    told.iter().for_each(|text| assert!(canvas(&studio, text).is_some(), "{text}"));
    assert_snapshot("studio_painted", &told.join("\n-----\n"));
    for (asked, side) in [(size(10, 9), 11), (size(9, 8), 7), (size(5, 5), 5), (size(26, 9), 25)] {
        let layouts = canvas(&studio, &studio.edit("extends = 'yavalath'", asked)).unwrap().0;
        assert_eq!(items(layouts.as_object().unwrap().values().next().unwrap()).len(), side);
    }
    for side in [4, 5, 12] {
        let layouts = canvas(&studio, &studio.edit(STYLES[0], size(side, side))).unwrap().0;
        assert_eq!(items(&layouts["offset-4"]).len(), side);
    }
}

#[test]
fn a_new_file_keeps_the_names_of_regions_so_that_painting_one_changes_the_rules() {
    let sandbox = Sandbox::new();
    let studio = Studio::start(&sandbox, "");
    sandbox.write(
        "camps.toml",
        "board = { size = 8, unplayable = ['zone', 'b1'] }\nregions = { zone = ['a1'], camp = ['h8'] }
         starts = [{ id = 'one', discs.B = ['camp'] }]\nfor.W.flip.locked = ['camp', 'c3']",
    );
    let cases = [
        ("wharf", "dock"),
        ("wharf", "buoy"),
        ("harbour", "dock"),
        ("harbour --full", "buoy"),
        ("crown", "jewel"),
        ("crown --set flip.locked=[\\'jewel\\']", "jewel"),
        ("camps.toml", "zone"),
        ("camps.toml", "camp"),
    ];
    for (index, (from, region)) in cases.into_iter().enumerate() {
        sandbox.run(&format!("new {index}.toml --from {from}")).success();
        let (model, sets) = from.split_once(' ').unwrap_or((from, ""));
        let paint = json!({"kind": "region", "name": region, "squares": ["g3"], "on": true});
        let original = match model {
            "camps.toml" => sandbox.read(model),
            _ => format!("extends = '{model}'"),
        };
        sandbox.write("model.toml", studio.edit(&original, paint.clone()));
        sandbox.write("copy.toml", studio.edit(&sandbox.read(&format!("{index}.toml")), paint));
        let sets = sets.replace("--full", "");
        let same = sandbox.run(&format!("diff copy.toml model.toml {sets}"));
        assert_eq!(same.status, 0, "{from}: {same:?}");
    }
}

#[test]
fn a_region_outlasts_its_last_square_and_a_hole_on_it() {
    let studio = Studio::start(&Sandbox::new(), "");
    let paint = |text: &str, kind: &str, name: &str, square: &Value, on: bool| {
        studio.edit(text, json!({"kind": kind, "name": name, "squares": [square], "on": on}))
    };
    let regions = |text: &str| inspect(&studio, text)["variant"]["board"]["regions"].take();
    for model in ["crown", "harbour", "wharf"] {
        let old = format!("extends = '{model}'\n");
        let region = regions(&old)[0].take();
        let (name, squares) = (string(&region["name"]), items(&region["squares"]));
        let holed = paint(&old, "holes", "", &squares[0], true);
        assert_eq!(regions(&paint(&holed, "holes", "", &squares[0], false))[0], region);
        let empty = squares.iter().fold(old, |text, it| paint(&text, "region", &name, it, false));
        assert_eq!(regions(&empty)[0], json!({"name": name, "squares": []}), "{empty}");
        let again = paint(&empty, "region", &name, &squares[0], true);
        assert_eq!(regions(&again)[0]["squares"], json!([squares[0]]));
    }
}

#[test]
fn starts_that_replace_inherited_ones_are_warned_of() {
    let studio = Studio::start(&Sandbox::new(), "");
    let warnings = |text: &str| each(&inspect(&studio, text)["problems"], "message");
    assert_eq!(
        warnings("extends = 'default'\n[[starts]]\nid = 'sixth'\n"),
        json!([
            "these starts replace the inherited ones, so `standard`, `offset-1`, `offset-2`, `offset-3` and `offset-4` are gone"
        ])
    );
    assert_eq!(items(&warnings("extends = 'rolit'\n[[starts]]\nid = 'second'\n")).len(), 1);
    assert_eq!(
        warnings("extends = 'rolit'\nstarts = [{ id = 'standard' }, { id = 'b' }]"),
        json!([])
    );
    assert_eq!(warnings("extends = 'othello'\n[[starts]]\nid = 'own'\n"), json!([]));
}
