//! A new size moves all that is on the board together.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Studio, items, string};
use crate::common::{Sandbox, assert_snapshot};

fn resized(studio: &Studio, text: &str, width: usize, height: usize) -> String {
    studio.edit(text, json!({"kind": "size", "width": width, "height": height}))
}

/// A board as the page sees it.
struct Seen(Value);

impl Seen {
    #[track_caller]
    fn of(studio: &Studio, text: &str) -> Seen {
        let found = studio.ask(json!({"op": "inspect", "text": text}));
        assert!(found["variant"].is_object(), "{text}\n{}", found["problems"]);
        assert!(!found["problems"].to_string().contains("another size"), "{text}");
        Seen(found)
    }

    fn size(&self) -> [usize; 2] {
        ["width", "height"].map(|it| self.0["variant"]["board"][it].as_u64().unwrap() as usize)
    }

    /// What each start has on a square, and the regions and rules that name it.
    fn on(&self, column: usize, row: usize) -> String {
        let (board, name) = (&self.0["variant"]["board"], flipwright::Square::new(column, row));
        let areas = items(&board["regions"]).iter().chain(items(&board["specials"]));
        let areas =
            areas.filter(|it| items(&it["squares"]).contains(&json!(name.unwrap().to_string())));
        let layouts = self.0["layouts"].as_object().unwrap().values();
        let pieces = layouts.map(|rows| string(&rows[row])[column..=column].to_owned());
        let traits =
            |it: &Value| ["name", "worth", "isLocked", "isGoal"].map(|key| it[key].to_string());
        pieces.chain(areas.flat_map(traits)).collect()
    }

    /// All that is on any square but an empty or an unplayable one.
    fn features(&self) -> Vec<String> {
        let [width, height] = self.size();
        let all = (0..width * height).map(|at| self.on(at % width, at / width));
        let mut found: Vec<String> =
            all.filter(|it| !it.trim_matches(['.', '*']).is_empty()).collect();
        found.sort();
        found
    }

    fn is_hexagon(&self) -> bool {
        let board = &self.0["variant"]["board"];
        board["grid"] == "hex" && board["cells"][0]["kind"] != "open"
    }

    fn corners(&self) -> Vec<String> {
        let [right, bottom] = self.size().map(|side| side - 1);
        let mut corners = vec![(0, 0), (right, 0), (0, bottom), (right, bottom)];
        if self.is_hexagon() {
            let half = right / 2;
            corners.extend([(half, 0), (0, half), (right, half), (half, bottom)]);
        }
        corners.into_iter().map(|(column, row)| self.on(column, row)).collect()
    }
}

#[test]
fn a_step_either_way_keeps_every_shipped_game_whole() {
    let studio = Studio::start(&Sandbox::new(), "");
    let gallery = studio.ask(json!({"op": "gallery"}));
    items(&gallery).par_iter().for_each(|exhibit| {
        let (id, sandbox) = (string(&exhibit["id"]), Sandbox::new());
        sandbox.run(&format!("new mine --from {id}")).success();
        for text in [format!("extends = '{id}'\n"), sandbox.read("mine.toml")] {
            let old = Seen::of(&studio, &text);
            let [width, height] = old.size();
            for size in [[width - 1, height], [width, height - 1], [width + 1, height + 1]] {
                let stepped = resized(&studio, &text, size[0], size[1]);
                let new = Seen::of(&studio, &stepped);
                let side = if size[0] > width { width + 2 } else { width - 2 };
                assert_eq!(new.size(), if old.is_hexagon() { [side, side] } else { size }, "{id}");
                assert_eq!(new.corners(), old.corners(), "{stepped}");
                assert_eq!(new.features(), old.features(), "{stepped}");
                let back =
                    json!({"kind": "size", "width": width, "height": height, "origin": text});
                assert_eq!(studio.edit(&stepped, back), text);
            }
        }
    });
}

#[test]
fn every_key_that_names_squares_moves() {
    let studio = Studio::start(&Sandbox::new(), "");
    let all = "\
[board]
size = 8
unplayable = ['a8', 'rocks'] # holes
extra_lines = [['a1', 'b1', 'c1', 'd1', 'e1', 'f1', 'g1', 'h1']]

[regions]
rocks = ['h7']
shore = ['a2:h2']

[[starts]]
id = 'far'
discs = { B = ['h8'] }
moves = 'f5'

[flip]
locked = ['h1', 'shore']

[for.W]
win.hold = ['g8']
place.opening_zone = ['b8']

[score]
values = { g7 = -2, shore = 2 }
";
    let hexagon = Sandbox::new();
    hexagon.run("new mine --from hexxagon").success();
    let told = [
        resized(&studio, all, 10, 10),
        resized(&studio, all, 7, 7),
        resized(&studio, "extends = 'default'\n", 6, 6),
        resized(&studio, "extends = 'nip'\n", 7, 9),
        resized(&studio, "extends = 'wharf'\n", 10, 9),
        resized(&studio, "extends = 'hexxagon'\n", 8, 9),
    ];
    told.iter().for_each(|text| _ = Seen::of(&studio, text));
    assert_snapshot("studio_resized", &told.join("\n-----\n"));
}

#[test]
fn a_size_that_would_be_an_error_is_refused_with_the_reason() {
    let studio = Studio::start(&Sandbox::new(), "");
    let refusal = |text: &str, width: usize| {
        let edit = json!({"kind": "size", "width": width, "height": 8});
        studio.error(json!({"op": "edit", "text": text, "edit": edit}))
    };
    assert!(refusal("extends = 'ballot'", 3).contains("no room for the opening"));
    assert!(refusal("extends = 'othello'", 27).contains("1 to 26"));
    assert!(refusal("board = [", 8).contains("mend"));
}
