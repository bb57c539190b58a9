//! How the keys for goals, placing, sides and single seats are read, merged and refused.

use flipwright::Rules;

use crate::common::{Sandbox, assert_snapshot};

fn rules(text: &str) -> Rules {
    Rules::from_toml(&format!("name = 'v'\n{text}")).unwrap_or_else(|error| panic!("{error}"))
}

fn othello(text: &str) -> Rules {
    rules(&format!("extends = 'othello'\n{text}"))
}

fn refusal(text: &str) -> String {
    Rules::from_toml(text).unwrap_err().to_string()
}

#[test]
fn a_seats_keys_lie_over_the_common_ones_whichever_file_gives_them() {
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", "board.size = 8\nfor.W = { flip.max_run = 2, win.line = 4 }");
    sandbox.write("mine.toml", "extends = 'base'\nflip.chain = true\nfor.W.flip.min_run = 2");
    sandbox
        .run("new v --from mine.toml --set for.W.win.line=6 --set for.B.place.supply=9")
        .success();
    let flat = "board.size = 8\nflip.chain = true\nfor.B.place.supply = 9
                for.W = { flip = { min_run = 2, max_run = 2, chain = true }, win.line = 6 }";
    assert_eq!(Rules::from_toml(&sandbox.read("v.toml")).unwrap(), rules(flat));
}

#[test]
fn none_lifts_any_key_for_one_seat() {
    let common =
        "flip = { max_run = 2, locked = ['a1'] }\nplace = { gravity = true, touch = 'own' }";
    let lifted = "flip = { max_run = 'none', locked = 'none' }, place = { gravity = 'none', touch = 'None' }";
    let lifted = othello(&format!("{common}\nfor.W = {{ {lifted} }}"));
    let own = "[for.W.flip]\nmax_run = \"none\"\nlocked = []\n\n[for.W.place]\ngravity = false\ntouch = \"none\"\n";
    assert!(lifted.to_toml().ends_with(own), "{}", lifted.to_toml());
    assert!(othello("for.W.flip.by = 'none'").to_toml().ends_with("by = \"none\"\n"));
}

#[test]
fn files_that_say_the_same_give_equal_rules() {
    let pairs = [
        ("win.directions = ['n', 'e']", "win.directions = 'orthogonal'"),
        ("flip.chain = true\nfor.W.flip.chain = true", "flip.chain = true"),
        ("starts = [{ id = 'a', moves = ['f5 d6'] }]", "starts = [{ id = 'a', moves = 'f5d6' }]"),
        ("starts = [{ id = 'a', moves = [''] }]", "starts = [{ id = 'a', moves = [] }]"),
        ("win = { line = 'none', hold_count = 'none' }\nplace.avoid = 'none'", ""),
    ];
    for (one, other) in pairs {
        assert_eq!(othello(one), othello(other), "{one}");
    }
}

#[test]
fn every_opening_of_a_list_must_be_legal() {
    let start =
        |moves: &str| format!("board.size = 8\nstarts = [{{ id = 'a', moves = [{moves}] }}]");
    let listed = rules(&start("'f5 d6', '', 'c4'"));
    assert_eq!(Rules::from_toml(&listed.to_toml()).unwrap(), listed);
    let error = Rules::from_toml(&start("'f5 d6', 'c4 a1'")).unwrap_err();
    assert_eq!(error.problems().next().unwrap().span.unwrap().start.column, 45);
    assert!(refusal(&start(&"'',".repeat(100_001))).contains("at most 100,000 openings"));
}

#[test]
fn a_game_has_two_sides_and_a_hex_grid_six_directions() {
    let seats =
        "seats = [{ name = 'B', disc = 'B', team = 'a' }, { name = 'W', disc = 'W', team = 'a' },
                          { name = 'R', disc = 'R', plays = false }]";
    assert!(refusal(&format!("board.size = 8\n{seats}")).contains("needs two sides"));
    for key in ["place.neighbours", "win.directions", "for.W.flip.directions"] {
        let text = format!("board = {{ size = 7, grid = 'hex' }}\n{key} = ['nw']");
        assert!(refusal(&text).contains("a hex grid has no direction nw"), "{key}");
    }
}

#[test]
fn the_wider_rules_are_put_in_words_and_compared_key_by_key() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "v.toml",
        "extends = 'rolit'\nflip.by = 'contact'\nscore.winner = 'nobody'
         place = { gravity = true, avoid = 'own', neighbours = 'diagonal', supply = 9 }
         win = { line = 5, exact = true, directions = ['e'], losing_line = 3, wipe_out = true }
         for.R = { flip.by = 'none', place.gravity = false, win = { hold = ['corners'], hold_count = 3 } }
         for.Y = { flip.locked = ['b2'], win.captures = 12 }",
    );
    let teams = "--set seats.R.team=warm --set seats.Y.team=warm";
    let shown = sandbox.run(&format!("show v.toml {teams}")).success();
    assert!(shown.contains("# b2: locked for Yellow   ! corners: goal for Red"), "{shown}");
    assert_snapshot("show_wider_rules", shown.rsplit("\n\n").next().unwrap());
    sandbox.write("w.toml", "extends = 'v'\nfor.Y.win.captures = 10");
    let compared: serde_json::Value =
        sandbox.run("diff v.toml w.toml --json").stdout.parse().unwrap();
    let change = serde_json::json!([{ "key": "for.Y.win.captures", "old": 12, "new": 10 }]);
    assert_eq!(compared["changes"], change);
}

#[test]
fn discs_may_leave_their_squares_only_in_a_game_that_must_end() {
    let removal = "extends = 'othello'\nfor.W.flip.effect = 'remove'\n";
    for enough in ["win.captures = 9", "for.W.win.captures = 9", "place.supply = 30"] {
        rules(&format!("{removal}{enough}"));
    }
    for too_little in ["", "for.B.win.captures = 9", "for.W.place.supply = 30"] {
        assert!(refusal(&format!("{removal}{too_little}")).contains("for ever"), "{too_little}");
    }
    assert!(refusal("extends = 'reversi'\nfor.B.move.jump = 1").contains("`opening_zone` cannot"));
    assert_eq!(othello("move = { jump = [2, 2], slide = 'none' }"), othello("move.jump = 2"));
    assert!(refusal("board.size = 8\nmove.jump = [2, 5]").contains("from 1 to 4"));
}
