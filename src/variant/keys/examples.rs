//! A change to each key, for the tests of whatever must notice every key.

use std::collections::BTreeSet;

use serde_json::Value as Schema;

use super::{ENTRY_KEYS, KEYS, changes, sentences};
use crate::engine::Rules;
use crate::variant::merge::OWN_TABLES;
use crate::variant::{from_toml, load, schema, to_toml};

/// Two variants that differ in one rule, which decides something in them.
pub(crate) struct Example {
    /// The key, as in `flip.chain`, for whichever seats it is set.
    pub(crate) key: &'static str,
    /// What `--set` takes to make `before` into `after`.
    pub(crate) set: String,
    /// Tournament Othello, with whatever else the key needs to have an effect.
    pub(crate) before: Rules,
    pub(crate) after: Rules,
    /// What `--set` takes to make tournament Othello into `before`.
    pub(crate) needs: Vec<String>,
}

/// Values that mean more than another number would, beside those of the table.
const MORE: &[(&str, &str, &[&str])] = &[
    ("flip.by", "none", &["place.rule=adjacent"]),
    ("flip.effect", "remove", &["win.captures=20"]),
    ("place.touch", "rival", &["place.rule=anywhere"]),
    ("place.avoid", "rival", &["place.rule=anywhere"]),
    ("score.winner", "nobody", &[]),
    ("seats.W.team", "a", &[THREE_SEATS, "seats.R.team=a", "starts.standard.discs.R=['c3']"]),
];
const THREE_SEATS: &str = "seats=[{name='B',disc='B'},{name='W',disc='W'},{name='R',disc='R'}]";

/// One for each of [`KEYS`], in their order; then other values, and each key for White alone.
pub(crate) fn examples() -> impl Iterator<Item = Example> {
    let rows = || KEYS.iter().map(|key| (key.name, key.example, key.needs));
    let is_own =
        |row: &(&str, _, _)| OWN_TABLES.iter().any(|it| row.0.starts_with(&format!("{it}.")));
    let common = rows().chain(MORE.iter().copied()).map(|row| ("", row));
    common.chain(rows().filter(is_own).map(|row| ("for.W.", row))).map(
        |(prefix, (key, value, needs))| {
            let set = format!("{prefix}{key}={value}");
            let needs: Vec<String> = needs.iter().map(|&need| need.to_owned()).collect();
            let after = othello(&[&needs[..], std::slice::from_ref(&set)].concat());
            Example { key, set, before: othello(&needs), after, needs }
        },
    )
}

fn othello(sets: &[String]) -> Rules {
    load("othello", sets).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn every_key_of_the_schema_is_declared() {
    // These say nothing about play, or are other ways to write a key of the table.
    let others = [
        "format",
        "name",
        "about",
        "notes",
        "extends",
        "regions",
        "for",
        "starts",
        "starts.id",
        "seats.name",
        "seats.disc",
        "board.size",
        "board.map",
        "board.shape",
        "define",
        "rules.say",
        "rules.seat",
        "rules.if",
        "rules.squares",
        "rules.become",
        "rules.mark",
        "rules.points",
        "rules.then",
    ];
    let keys = |table: &'static Schema| table["properties"].as_object().into_iter().flatten();
    let mut found: BTreeSet<String> = BTreeSet::new();
    for (name, table) in keys(schema()) {
        found.extend(table["properties"].is_null().then(|| name.clone()));
        let inner = keys(table.get("items").unwrap_or(table));
        found.extend(inner.map(|(key, _)| format!("{name}.{key}")));
    }
    let rules = KEYS.iter().map(|key| key.name);
    let declared = rules.chain(ENTRY_KEYS.iter().map(|&(name, _)| name)).chain(others);
    assert_eq!(found, declared.map(str::to_owned).collect());
}

#[test]
fn each_example_changes_its_key_its_text_and_its_words() {
    for Example { key, set, before, after, .. } in examples() {
        let changes = changes(after.settings(), before.settings());
        let change =
            changes.iter().find(|it| set.starts_with(it.name.trim_end_matches(".1"))).expect(&set);
        let words = |rules: &Rules| sentences(rules.settings(), change.topic).0;
        assert_ne!(words(&before), words(&after), "{set}");
        assert_eq!(from_toml(&to_toml(&after), key).unwrap(), after, "{set}");
        let undone = change.undone(after.settings(), before.settings());
        assert!(super::changes(&undone, before.settings()).iter().all(|it| it.name != change.name));
    }
}

#[test]
fn each_value_as_written_reads_back() {
    for (key, example) in KEYS.iter().zip(examples()) {
        for rules in [&example.before, &example.after] {
            let value = format!("{}={}", key.name, (key.value)(rules.settings()));
            let sets: Vec<String> = key.needs.iter().map(|&need| need.to_owned()).collect();
            assert_eq!(&othello(&[sets, vec![value]].concat()), rules, "{}", key.name);
        }
    }
}
