//! A difference as `diff --json` prints it.

use serde_json::{Value, json};

use super::Difference;
use super::starts::StartChange;
use crate::engine::{Move, Rules, Settings};
use crate::variant;

impl Difference<'_> {
    /// The `key` of each change.
    pub(crate) fn changed_keys(&self) -> Vec<String> {
        let json = self.to_json();
        let changes = json["changes"].as_array().into_iter().flatten();
        changes.filter_map(|change| Some(change["key"].as_str()?.to_owned())).collect()
    }

    pub(crate) fn to_json(&self) -> Value {
        let (old, new) = (as_written(self.old), as_written(self.new));
        let of_keys = self.keys.iter().map(|key| {
            let path = format!("/{}", key.name.replace('.', "/"));
            json!({"key": key.name, "old": old.pointer(&path), "new": new.pointer(&path)})
        });
        let changes: Vec<Value> = of_keys.chain(self.starts.iter().map(of_start)).collect();
        let witness = self.witness.as_ref().ok().map(|witness| {
            let moves: Vec<String> = witness.moves.iter().map(Move::to_string).collect();
            json!({"start": witness.start, "seed": witness.seed, "moves": moves})
        });
        json!({"changes": changes, "witness": witness})
    }
}

/// The canonical file, with the keys too that it gives by a map or leaves to the seats.
fn as_written(rules: &Rules) -> Value {
    let mut file: Value = toml::from_str(&rules.to_toml()).expect("canonical rules are TOML");
    let Settings { board, turn, .. } = rules.settings();
    file["board"]["width"] = board.width.into();
    file["board"]["height"] = board.height.into();
    file["board"]["unplayable"] = variant::fold_squares(&board.unplayable).into();
    file["turn"]["order"] = turn.order.iter().map(|&seat| json!(rules.letter(seat))).collect();
    file
}

fn of_start(change: &StartChange<'_>) -> Value {
    let whole = |id: &str, old: Option<&str>, new: Option<&str>| json!({"key": format!("starts.{id}"), "old": old, "new": new});
    match change {
        StartChange::Added(start) => whole(&start.id, None, Some(&start.id)),
        StartChange::Removed(start) => whole(&start.id, Some(&start.id), None),
        StartChange::Altered { id, field, old, new } => {
            json!({"key": format!("starts.{id}.{field}"), "old": old, "new": new})
        }
        StartChange::Reordered { old, new } => json!({"key": "starts", "old": old, "new": new}),
    }
}
