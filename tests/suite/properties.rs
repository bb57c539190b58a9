//! What holds of any game in the dialogue, tried on seeded random variants.

use rayon::prelude::*;
use serde_json::Value;

use crate::common::Sandbox;
use crate::referee::{Chance, Spec, random_spec, small_spec};

/// A folder with a seed's variant, and the first moves of a random game of it.
struct Table {
    sandbox: Sandbox,
    spec: Spec,
    moves: Vec<String>,
}

impl Table {
    /// The game stops short of its end, and after at least two moves.
    fn new(seed: u64, spec: Spec) -> Option<Table> {
        let mut chance = Chance::new(seed);
        let mut state = spec.state();
        let mut moves: Vec<String> = Vec::new();
        while !state.is_over() && moves.len() < 30 {
            let choice = chance.turn(&state);
            state.play(choice).unwrap();
            moves.push(choice.to_string());
        }
        moves.pop();
        let sandbox = Sandbox::new();
        sandbox.write("v.toml", spec.to_toml());
        (moves.len() >= 2).then_some(Table { sandbox, spec, moves })
    }

    fn play(&self, lines: &[String]) {
        let players: String =
            self.spec.playing().map(|seat| format!(" --player P{seat}")).collect();
        self.sandbox
            .run_with_input(&format!("play v.toml{players}"), lines.join("\n") + "\n")
            .success();
    }

    fn position(&self, flags: &str) -> [Value; 5] {
        let shown = self.sandbox.run(&format!("show --json {flags}")).json();
        ["board", "to_move", "legal", "score", "captures"].map(|field| shown[field].clone())
    }

    fn position_after(&self, moves: &[String]) -> [Value; 5] {
        self.position(&format!("v.toml --moves '{}'", moves.join(" ")))
    }
}

fn for_tables(check: impl Fn(&Table, usize) + Sync) {
    for variant in [random_spec, small_spec] {
        let tables = (0..36).into_par_iter().filter_map(|seed| Table::new(seed, variant(seed)));
        assert!(tables.map(|table| check(&table, table.moves.len() / 2)).count() > 18);
    }
}

#[test]
fn a_game_saved_and_loaded_goes_on_as_if_it_had_never_stopped() {
    for_tables(|table, half| {
        let (before, after) = table.moves.split_at(half);
        let expected = [table.position_after(before), table.position_after(&table.moves)];
        table.play(&[before, &["save half".to_owned()]].concat());
        std::fs::remove_file(table.sandbox.path("v.toml")).unwrap();
        let rest = format!("{}\nsave whole\n", after.join("\n"));
        table.sandbox.run_with_input("play --load half", rest).success();
        let found = ["--load half", "--load whole"].map(|flags| table.position(flags));
        assert_eq!(found, expected, "{}", table.spec.to_toml());
    });
}

#[test]
fn undo_restores_the_game_as_it_was() {
    for_tables(|table, half| {
        let (before, after) = table.moves.split_at(half);
        let undo = vec!["undo".to_owned(); after.len()];
        let save = |name: &str| vec![format!("save {name}")];
        table.play(&[before, after, &undo, &save("undone"), after, &save("again")].concat());
        let found = ["--load undone", "--load again"].map(|flags| table.position(flags));
        let expected = [table.position_after(before), table.position_after(&table.moves)];
        assert_eq!(found, expected, "{}", table.spec.to_toml());
    });
}
