//! `list`, `new`, `schema` and `completions`, and what the gallery and the manual must cover.

use std::fs;

use flipwright::Rules;
use serde_json::Value;

use crate::common::{Sandbox, assert_snapshot, project_path};

fn shipped_ids() -> Vec<String> {
    let listed = Sandbox::new().run("list --json").json();
    listed.as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap().to_owned()).collect()
}

/// Every key of the format with its schema, tables included.
fn keys() -> Vec<(String, Value)> {
    let inside = |table: &Value| table["properties"].as_object().cloned().unwrap_or_default();
    let top = inside(&Sandbox::new().run("schema").json());
    let nested = top.values().flat_map(|table| inside(table.get("items").unwrap_or(table)));
    top.clone().into_iter().chain(nested).collect()
}

/// The keys that hold a value, as opposed to more keys.
fn plain_keys() -> Vec<String> {
    let is_plain = |schema: &Value| schema.get("items").unwrap_or(schema)["properties"].is_null();
    keys().into_iter().filter(|(_, schema)| is_plain(schema)).map(|(key, _)| key).collect()
}

#[test]
fn list_shows_every_file_of_the_gallery_and_each_passes_check() {
    let files = fs::read_dir(project_path("variants")).unwrap().map(|it| it.unwrap().file_name());
    let mut stems: Vec<String> =
        files.filter_map(|name| Some(name.to_str()?.strip_suffix(".toml")?.to_owned())).collect();
    stems.sort();
    assert_eq!(shipped_ids(), stems);
    let sandbox = Sandbox::new();
    let listed = sandbox.run("list").success();
    let entries = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut ids: Vec<&str> = entries.filter(|id| !id.is_empty()).collect();
    ids.sort_unstable();
    assert_eq!(ids, stems);
    // Those that say so themselves are warned of, as the tests of conclusions show.
    stems.retain(|stem| !["five-flip", "gravity-flip", "snort"].contains(&stem.as_str()));
    let checked = sandbox.run(&format!("check {}", stems.join(" ")));
    assert_eq!((checked.status, checked.stderr.as_str()), (0, ""));
}

#[test]
fn list_groups_the_variants_by_what_they_change_with_othello_first() {
    let expected = [
        ("Othello and its starts", "default handicap othello shuffle"),
        ("Other boards", "6x6 macbeth nip torus"),
        ("Special squares", "fortress harbour treasure"),
        ("Other flips", "chain fade orthogonal"),
        ("Other placing and turns", "double-move reversi"),
        ("More seats, teams and unequal sides", "rolit trio"),
        ("Other goals", "anti five-flip"),
        ("Relatives of Othello", "gomoku gravity-flip snort"),
        ("Relatives whose discs move or leave", "ataxx pente"),
    ];
    let sandbox = Sandbox::new();
    let (text, json) = (sandbox.run("list").success(), sandbox.run("list --json").json());
    let mut groups = text.split("\n\n");
    for (title, ids) in expected {
        let group = groups.find(|group| group.lines().next() == Some(title)).expect(title);
        for id in ids.split(' ') {
            assert!(group.contains(&format!("\n  {id} ")), "{id} in {group}");
            let entry = json.as_array().unwrap().iter().find(|entry| entry["id"] == id).unwrap();
            assert_eq!(entry["group"], title);
        }
    }
}

#[test]
fn the_gallery_has_an_example_of_every_key() {
    let read =
        |id: &String| fs::read_to_string(project_path(&format!("variants/{id}.toml"))).unwrap();
    let texts: String = shipped_ids().iter().map(read).collect();
    for key in plain_keys() {
        assert!(
            [format!("\n{key} = "), format!("{key}]\n"), format!("\n[{key}.")]
                .iter()
                .any(|it| texts.contains(it)),
            "{key}"
        );
    }
}

#[test]
fn the_manual_has_every_key_and_every_shipped_variant() {
    for (page, names) in [("variant-format", plain_keys()), ("gallery", shipped_ids())] {
        let text = fs::read_to_string(project_path(&format!("docs/{page}.md"))).unwrap();
        for name in names {
            assert!(text.contains(&format!("`{name}`")), "{page} lacks {name}");
        }
    }
}

#[test]
fn a_new_file_has_the_rules_of_its_model() {
    let sandbox = Sandbox::new();
    let rules_only = |rules: Rules| rules.to_toml().split_once("[board]").unwrap().1.to_owned();
    for id in shipped_ids() {
        sandbox.run(&format!("new {id} --from {id}")).success();
        let written = Rules::load(sandbox.path(&format!("{id}.toml")).to_str().unwrap()).unwrap();
        assert_eq!(rules_only(written), rules_only(Rules::load(&id).unwrap()));
    }
}

/// The `#key = value` lines of a new file, by their numbers.
fn offers(text: &str) -> Vec<usize> {
    let is_offer = |line: &str| line.starts_with('#') && !line.starts_with("# ");
    text.lines().enumerate().filter(|(_, line)| is_offer(line)).map(|(number, _)| number).collect()
}

fn uncommented(text: &str, numbers: &[usize]) -> String {
    let line = |(number, line): (usize, &str)| {
        format!("{}\n", &line[usize::from(numbers.contains(&number))..])
    };
    text.lines().enumerate().map(line).collect()
}

#[test]
fn a_new_file_is_short_and_each_of_its_offers_makes_a_sound_game() {
    let sandbox = Sandbox::new();
    sandbox.run("new mine").success();
    let text = sandbox.read("mine.toml");
    assert_snapshot("new_file", &text);
    let shown = |variant: &str| sandbox.run(&format!("show {variant} --json")).json();
    assert_eq!(shown("mine.toml"), shown("default"));
    let all = offers(&text);
    for numbers in all.chunks(1).chain([&all[..]]) {
        let edited = uncommented(&text, numbers);
        assert_ne!(Rules::from_toml(&edited).unwrap(), Rules::from_toml(&text).unwrap());
        let checked = sandbox.write("edited.toml", &edited).run("check edited.toml");
        assert_eq!((checked.status, checked.stderr.as_str()), (0, ""), "{edited}");
    }
}

#[test]
fn a_full_new_file_shows_every_key() {
    let sandbox = Sandbox::new();
    sandbox.run("new mine.toml --from othello --full").success();
    let text = sandbox.read("mine.toml");
    assert_snapshot("new_full_file", &text);
    for key in plain_keys() {
        assert!(text.contains(&format!("{key} = ")) || text.contains(&format!("`{key}`")), "{key}");
    }
}

#[test]
fn every_offer_of_a_new_file_loads_whatever_its_model() {
    for flags in
        ["4x4", "macbeth", "rolit-3", "wharf", "4x4 --full", "macbeth --full", "trio --full"]
    {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("new mine.toml --from {flags}")).success();
        let text = sandbox.read("mine.toml");
        assert!(offers(&text).len() >= 5, "{text}");
        for number in offers(&text) {
            Rules::from_toml(&uncommented(&text, &[number])).unwrap_or_else(|it| panic!("{it}"));
        }
    }
}

#[test]
fn new_never_overwrites_and_leaves_nothing_when_it_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "precious");
    assert!(sandbox.run("new mine").failure(1).contains("mine.toml already exists"));
    assert_eq!(sandbox.read("mine.toml"), "precious");
    assert!(sandbox.run("new other.toml --from torsu").failure(1).contains("did you mean `torus`"));
    assert!(!sandbox.path("other.toml").exists());
}

#[test]
fn the_schema_describes_every_key_and_allows_no_null() {
    for (key, schema) in keys() {
        assert!(schema["description"].as_str().is_some_and(|text| text.ends_with('.')), "{key}");
    }
    let schema = Sandbox::new().run("schema").success();
    assert!(schema.contains("draft-07") && !schema.contains("null"));
}

#[test]
fn completions_name_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Sandbox::new().run(&format!("completions {shell}")).success();
        assert!(script.contains("perft") && script.contains("depth"), "{shell}");
    }
}

#[test]
fn zsh_completes_a_list_of_variants_as_files() {
    let script = Sandbox::new().run("completions zsh").success();
    assert!(script.contains("'*:variants") && !script.contains("'*::variants"));
}

#[test]
fn the_help_of_every_command_has_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help").success();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let lines = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let commands: Vec<&str> = lines.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"check"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = sandbox.run(&format!("{command} --help")).success();
        assert!(
            help.split_once("Example").is_some_and(|(_, it)| it.contains("flipwright")),
            "{command}"
        );
    }
}
