//! A difference as `diff --json` prints it.

use serde::Serialize;
use serde_json::Value;

use super::Difference;
use super::starts::StartChange;
#[cfg(feature = "cli")]
use crate::engine::Move;
use crate::engine::{Rules, Settings};
use crate::variant;

#[cfg(feature = "cli")]
#[derive(Serialize)]
struct DifferenceJson {
    changes: Vec<KeyChange>,
    witness: Option<WitnessJson>,
}

/// The values are whatever the key takes in a variant file.
#[derive(Serialize)]
pub(super) struct KeyChange {
    pub(super) key: String,
    old: Value,
    new: Value,
}

#[cfg(feature = "cli")]
#[derive(Serialize)]
struct WitnessJson {
    start: String,
    seed: u64,
    moves: Vec<String>,
}

impl Difference<'_> {
    pub(super) fn changes(&self) -> Vec<KeyChange> {
        let files = [self.old, self.new].map(as_written);
        let of_keys = self.keys.iter().map(|key| {
            let path = format!("/{}", key.name.replace('.', "/"));
            change(key.name.clone(), files.each_ref().map(|file| file.pointer(&path).cloned()))
        });
        of_keys.chain(self.starts.iter().map(of_start)).collect()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn to_json(&self) -> impl Serialize {
        let witness = self.witness().map(|it| WitnessJson {
            start: it.start.clone(),
            seed: it.seed,
            moves: it.moves.iter().map(Move::to_string).collect(),
        });
        DifferenceJson { changes: self.changes(), witness }
    }
}

fn change(key: String, values: [impl Into<Value>; 2]) -> KeyChange {
    let [old, new] = values.map(Into::into);
    KeyChange { key, old, new }
}

/// The canonical file, with the keys too that it gives by a map or leaves to the seats.
fn as_written(rules: &Rules) -> Value {
    let mut file: Value = toml::from_str(&rules.to_toml()).expect("canonical rules are TOML");
    let Settings { board, turn, .. } = rules.settings();
    file["board"]["width"] = board.width.into();
    file["board"]["height"] = board.height.into();
    file["board"]["unplayable"] = variant::fold_squares(&board.unplayable).into();
    file["turn"]["order"] = turn.order.iter().map(|&seat| rules.letter(seat).to_string()).collect();
    file
}

fn of_start(start: &StartChange<'_>) -> KeyChange {
    match start {
        StartChange::Added(it) => change(format!("starts.{}", it.id), [None, Some(&*it.id)]),
        StartChange::Removed(it) => change(format!("starts.{}", it.id), [Some(&*it.id), None]),
        StartChange::Altered { id, field, old, new } => {
            change(format!("starts.{id}.{field}"), [&**old, new])
        }
        StartChange::Reordered { old, new } => change("starts".to_owned(), [&old[..], new]),
    }
}
