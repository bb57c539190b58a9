//! A change to each key, for the tests of whatever must notice every key.

use std::collections::BTreeSet;

use serde_json::Value as Schema;

use super::{ENTRY_KEYS, KEYS, Sentences};
use crate::engine::Rules;
use crate::variant::{from_toml, load, schema, to_toml};

/// Two variants that differ in one rule, which decides something in them.
pub(crate) struct Example {
    /// The key, as in `flip.chain`.
    pub(crate) key: &'static str,
    /// What `--set` takes to make `before` into `after`.
    pub(crate) set: String,
    /// Tournament Othello, with whatever else the key needs to have an effect.
    pub(crate) before: Rules,
    pub(crate) after: Rules,
}

/// One for each of [`KEYS`].
pub(crate) fn examples() -> impl Iterator<Item = Example> {
    KEYS.iter().map(|key| {
        let set = format!("{}={}", key.name, key.example);
        let needs: Vec<String> = key.needs.iter().map(|&need| need.to_owned()).collect();
        let after = othello(&[&needs[..], std::slice::from_ref(&set)].concat());
        Example { key: key.name, set, before: othello(&needs), after }
    })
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
        "extends",
        "regions",
        "starts",
        "starts.id",
        "seats.name",
        "seats.disc",
        "board.size",
        "board.map",
        "board.shape",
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
    let words = |rules: &Rules, topic: &str| {
        let mut said = Sentences::default();
        let keys = KEYS.iter().filter(|key| key.topic == topic);
        keys.for_each(|key| (key.say)(rules.settings(), &mut said));
        said.0
    };
    for (key, Example { key: name, set, before, after }) in KEYS.iter().zip(examples()) {
        assert!((key.differs)(before.settings(), after.settings()), "{set}");
        assert_ne!(words(&before, key.topic), words(&after, key.topic), "{set}");
        assert_eq!(from_toml(&to_toml(&after), name).unwrap(), after, "{set}");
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
