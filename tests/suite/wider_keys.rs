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
fn an_opening_moves_discs_and_is_faulted_at_the_very_turn() {
    let file = |moves: &str| format!("extends = 'ataxx'\n[[starts]]\nid = 'a'\nmoves = {moves}");
    let jumps = rules(&file("'A1c3 g1-e1, c3 a1'"));
    assert!(jumps.to_toml().contains("moves = \"a1-c3 g1-e1 c3-a1\""), "{}", jumps.to_toml());
    assert_eq!(Rules::from_toml(&jumps.to_toml()).unwrap(), jumps);
    let faulted = |moves: &str| {
        let problem = Rules::from_toml(&file(moves)).unwrap_err().problems().next().unwrap();
        let span = problem.span.unwrap();
        let (before, after) = (span.start.column - 9, span.end.column - 9);
        format!("{}<{}>{}", &moves[..before], &moves[before..after], &moves[after..])
    };
    assert_eq!(faulted("'a1-c3 g1-e1 c3-a1 f1 A1a4'"), "'a1-c3 g1-e1 c3-a1 f1 <A1a4>'");
    assert_eq!(faulted("['b1', 'b1 f1 b2 b2']"), "['b1', 'b1 f1 b2 <b2>']");
}

#[test]
fn the_last_of_a_hundred_thousand_openings_is_checked_too() {
    let file = |last: &str| {
        let moves = "'f5',\n".repeat(99_999);
        format!("board.size = 8\n[[starts]]\nid = 'a'\nmoves = [\n{moves}'{last}']")
    };
    assert!(Rules::from_toml(&file("d3")).is_ok());
    let error = Rules::from_toml(&file("a1")).unwrap_err();
    let lines: Vec<usize> = error.problems().map(|it| it.span.unwrap().start.line).collect();
    assert_eq!(lines, [100_004]);
}

#[test]
fn a_key_that_can_have_no_effect_is_warned_of_and_one_that_can_is_not() {
    // A key, its line, lines that make it idle, and lines in their place that do not.
    let cases = [
        (
            "line",
            "win.line = 5",
            "for.B.win.line = 4\nfor.W.win.line = 'none'",
            "for.B.win.line = 4",
        ),
        ("across_unplayable", "flip.across_unplayable = true", "", "board.unplayable = ['c3']"),
        ("mixed_runs", "flip.mixed_runs = false", "", "for.W.flip.effect = 'fade'"),
        ("max_run", "flip.max_run = 6", "", "board.width = 9"),
        ("locked", "flip.locked = ['corners']", "board.unplayable = ['corners']", ""),
        ("values", "score.values = { a1 = 3 }", "board.unplayable = ['a1']", ""),
        ("supply", "place.supply = 64", "", "flip.effect = 'remove'"),
        ("gravity", "place.gravity = true", "place.supply = 0", "for.W.place.supply = 0"),
        ("jump", "move.jump = 4", "board.size = 4", "board.size = 5"),
        ("jump", "move.jump = 3", "board = { size = 5, wrap = 'both' }", "board.wrap = 'both'"),
        ("hold_count", "for.W.win.hold_count = 1", "for.B.win.hold = ['a1']", "win.hold = ['a1']"),
        ("exact", "win.exact = true", "", "for.B.win.line = 5"),
        ("quiet_limit", "turn.quiet_limit = 9", "", "for.B.move.slide = 'all'"),
        ("at_limit", "turn.at_limit = 'draw'", "", "turn.limit = 40"),
    ];
    let sandbox = Sandbox::new();
    let warnings = |text: String| {
        sandbox.write("v.toml", format!("extends = 'othello'\n{text}"));
        let checked = sandbox.run("check v.toml");
        assert_eq!(checked.status, 0, "{checked:?}");
        checked.stderr
    };
    for (key, line, idle, busy) in cases {
        let warning = format!("`{key}` does nothing");
        assert!(warnings(format!("{line}\n{idle}")).contains(&warning), "{key}");
        assert!(!warnings(format!("{line}\n{busy}")).contains(&warning), "{key}");
    }
    let set = sandbox.run("check othello --set win.exact=true").stderr;
    assert!(set.contains("`exact` does nothing without a `line`"), "{set}");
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
    assert_snapshot("show_wider_rules", &shown[shown.find("The aim").unwrap()..]);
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
