//! Formulas as an author and a player meet them. What they mean is held to the referee elsewhere.

use flipwright::{IllegalMove, Move, Rules};
use serde_json::json;

use crate::common::{Sandbox, trials};
use crate::referee::Chance;

fn othello(text: &str) -> Rules {
    Rules::from_toml(&format!("extends = 'othello'\n{text}"))
        .unwrap_or_else(|error| panic!("{error}"))
}

/// The formula of the first mistake with that in `« »`, then its message and its help.
fn blamed(before: &str, formula: &str, after: &str) -> String {
    let text =
        format!("extends = 'othello'\n{before}\n'{formula}'\n{after}").replace("=\n'", "= '");
    let problem = Rules::from_toml(&text).expect_err(formula).problems().next().unwrap();
    let span = problem.span.unwrap();
    let line: Vec<char> = text.lines().nth(span.start.line - 1).unwrap().chars().collect();
    let part = |from: usize, to: usize| String::from_iter(&line[from..to]);
    let (start, end) = (span.start.column - 1, span.end.column - 1);
    let marked = format!("{}«{}»{}", part(0, start), part(start, end), part(end, line.len()));
    format!("{marked} {} {}", problem.message, problem.help.unwrap())
}

#[test]
fn a_mistake_is_underlined_within_its_formula() {
    for (marked, said) in [
        ("«mien» & corners", "did you mean `mine`?"),
        ("beside(«enemy»)", "did you mean `theirs`?"),
        ("«black» & top", "did you mean `B`?"),
        ("«mine-corners»", "`mine - corners`"),
        ("mine & «n»", "a direction stands last"),
        ("mine & «3»", "`&` takes squares, and this is a number"),
        ("«mine» > 3", "takes a number, and this is squares count them"),
        ("«mine» == 3", "takes a number, and this is squares"),
        ("«count(mine)»", "takes a condition, and this is a number"),
        ("mine and «turns»", "`and` takes a condition"),
        ("«(turns > 3)» & mine", "this is a condition"),
        ("1 < turns «<» 9", "do not chain"),
        ("turns % «0» == 1", "a written number from 1"),
        ("turns % «turns» == 1", "a written number from 1"),
        ("touching(mine, «9»)", "from 1 to 8"),
        ("rows(mine, «1»)", "from 2 to 26"),
        ("group(mine«)»", "an argument is missing"),
        ("beside(mine, «up»)", "did you mean `n`?"),
        ("count(mine«,» n) > 1", "nothing more can follow"),
        ("beside«(»mine", "never closed"),
        ("mine«)»", "never opened"),
        ("mine «corners»", "an operator is missing"),
        ("mine &«»", "ends too soon"),
        ("mine «&&» top", "write `and`"),
        ("turns «=» 3", "write `==`"),
        ("mine & «é»", "unknown name"),
        ("mine «€» top", "a formula has no `€`"),
        ("«i9» & mine", "from a1 to h8"),
        ("a1:«top»", "two squares"),
        ("turns > «10001»", "too large"),
        ("«-»turns > 1", "only a written number takes a sign"),
        ("«mine»(a1)", "not a function"),
        ("if(mine, a1, «3»)", "takes squares"),
        ("if(mine, «turns > 1», a1)", "this is a condition"),
    ] {
        let found = blamed("[[rules]]\nthen = 'again'\nif =", &marked.replace(['«', '»'], ""), "");
        assert!(found.starts_with(&format!("if = '{marked}'")) && found.contains(said), "{found}");
    }
}

#[test]
fn names_are_refused_where_they_cannot_stand() {
    for (before, marked, after, said) in [
        ("place.only =", "beside(«placed»)", "", "only in [[rules]]"),
        (
            "score.count =",
            "count(«hit»)",
            "define = { hit = 'took', took = 'flipped' }",
            "only in [[rules]]",
        ),
        ("score.count =", "1 + «points»", "", "cannot use `points`"),
        ("define.unused =", "«mien»", "", "did you mean `mine`?"),
        (
            "define.aa =",
            "mine | «bb»",
            "define.bb = 'cc'\ndefine.cc = 'aa'",
            "leads back to itself",
        ),
        ("place.only =", "«top»", "regions.top = ['a1']", "both a region and a word"),
        ("place.only =", "beside(mine, «nw»)", "board.grid = 'hex'", "a hex grid has no"),
        ("place.only =", "beside(mine, «orthogonal»)", "board.grid = 'hex'", "a hex grid has no"),
    ] {
        let found = blamed(before, &marked.replace(['«', '»'], ""), after);
        assert!(found.contains(&format!("'{marked}'")) && found.contains(said), "{found}");
    }
    othello("regions.top = ['a1']\nplace.only = 'board - bottom'");
}

#[test]
fn the_limits_are_where_the_manual_puts_them() {
    let loads = |text: String| Rules::from_toml(&format!("extends = 'othello'\n{text}")).is_ok();
    let nested =
        |depth: usize| format!("place.only = '{}mine{}'", "(".repeat(depth), ")".repeat(depth));
    assert!(loads(nested(32)) && !loads(nested(33)) && !loads(nested(100_000)));
    let long =
        |names: usize| format!("place.only = '{}'\nscore.count = 1", vec!["mine"; names].join("|"));
    assert!(loads(long(2_500)) && !loads(long(2_501)));
    let rules = |count: usize| "[[rules]]\npoints = 1\n".repeat(count);
    assert!(loads(rules(64)) && !loads(rules(65)));
    // Written out, the last of these would have 2^100 names.
    let name = |index: usize| format!("x{}", "x".repeat(index + 1));
    let doubled = (0..100).map(|it| format!("define.{} = '{1} | {1}'\n", name(it + 1), name(it)));
    assert!(!loads(doubled.collect::<String>() + "define.xx = 'mine'"));
    assert!(!loads(format!("place.only = '{}mine'", "not ".repeat(100_000))));
}

#[test]
fn any_text_is_refused_or_reads_back_as_the_same_rules() {
    let pieces: Vec<&str> =
        "mine theirs placed turns a1 c3 h9 : 2 -3 ( ( ) ) , & | - + * % == < not and or n \
        diagonal if( count( beside( group( rows( touching( é ' \\ \u{1b}"
            .split(' ')
            .collect();
    let mut accepted: usize = 0;
    for seed in 0..trials(3_000) {
        let chance = &mut Chance::new(seed);
        let words = (0..chance.within(1..=6))
            .map(|_| chance.pick(&pieces).to_owned() + chance.pick(&["", " ", " "]));
        let text = format!("board.size = 4\ndefine.it = {}", json!(words.collect::<String>()));
        match Rules::from_toml(&text) {
            Ok(rules) => {
                assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules, "{text}");
                accepted += 1;
            }
            Err(error) => assert!(!error.to_string().contains('\u{1b}'), "{text}"),
        }
    }
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn rules_are_replaced_whole_and_names_key_by_key() {
    let sandbox = Sandbox::new();
    let base = "extends = 'othello'\ndefine = { aa = 'top', bb = 'left' }\nmarks = { mm = ['a1'], nn = [] }\n\
                place.only = 'aa'\nrules = [{ points = 1 }, { points = 2 }]";
    sandbox.write("base.toml", base);
    let child = "extends = 'base'\ndefine = { aa = 'board', bb = 'none' }\nmarks.mm = 'none'\n\
                 for.W.place.only = 'none'\nrules = [{ points = 5 }, { points = 7, if = ['d3'] }]";
    sandbox.write("child.toml", child);
    let shown =
        |more: &str| sandbox.run(&format!("show child.toml --moves d3 --json {more}")).json();
    assert_eq!(
        [&shown("")["marks"], &shown("")["points"]],
        [&json!({ "nn": [] }), &json!({ "B": 12, "W": 0 })]
    );
    assert_eq!(shown("--set 'rules.2.if=placed & corners'")["points"]["B"], 5);
    assert!(sandbox.run("show child.toml --formula bb").failure(1).contains("unknown name `bb`"));
    assert!(
        sandbox
            .run("show child.toml --set rules.3.if=mine")
            .failure(1)
            .contains("none of the rules is `3`")
    );
}

#[test]
fn a_formula_is_shown_in_any_position() {
    let value = |formula: &str| {
        Sandbox::new().run(&format!("show othello --moves d3 --json --formula '{formula}'")).json()
            ["formula"]
            .clone()
    };
    assert_eq!(Sandbox::new().run("show shuffle --json --formula turns").json()["formula"], 8);
    assert_eq!(value("mine"), json!(["e5"]));
    assert_eq!(value("mine - flipped - placed"), json!(["e4", "d5"]));
    assert_eq!(
        [value("count(theirs) * -2"), value("turns != 1 or not mine")],
        [json!(-8), json!(false)]
    );
}

#[test]
fn a_list_of_moves_with_a_forbidden_one_gets_the_rules_own_words() {
    let sandbox = Sandbox::new();
    let rule = "{ say = 'Not there!', if = 'placed & d6', then = 'forbid' }";
    sandbox.write("v.toml", format!("extends = 'othello'\nrules = [{rule}]"));
    sandbox.write("two.txt", "f5 d6").write("one.txt", "f5");
    for command in [
        "show v.toml --moves f5d6",
        "replay two.txt --variant v.toml",
        "show v.toml --record one.txt --moves d6",
    ] {
        let said = sandbox.run(command).failure(1);
        assert!(said.contains("d6, is illegal: rule 1 forbids it: Not there!"), "{said}");
    }
}

#[test]
fn a_forbidden_move_is_refused_with_its_rule() {
    let rules = othello("rules = [{ points = 1 }, { if = 'placed & d3', then = 'forbid' }]");
    let mut state = rules.start(None, 0).unwrap();
    assert_eq!(state.play("d3".parse().unwrap()), Err(IllegalMove::Forbidden { rule: 1 }));
    assert_eq!(state.legal_moves(), Move::parse_list("c4 f5 e6").unwrap());
}

const BUSY: &str = "extends = '4x4'\nmarks.last = []\nrules = [
    { say = 'Mark it.', mark = 'last', squares = 'placed' },
    { if = 'placed & b1', points = -3 },
    { if = 'placed & b1', squares = 'd4', become = 'unplayable' },
    { say = 'Not there!', if = 'placed & a2', then = 'forbid' },
    { say = 'A corner earns a turn', if = 'placed & corners', then = 'again' },
    { say = 'The bottom wins.', if = 'placed & bottom', then = 'win' }]";

#[test]
fn a_player_is_told_what_each_rule_did() {
    let sandbox = Sandbox::new();
    sandbox.write("busy.toml", BUSY);
    let played = sandbox.run_with_input("play busy.toml --player Ada --player Ben", "a2\nb1\na1\n");
    let said = played.stdout.split_whitespace().collect::<Vec<&str>>().join(" ");
    for sentence in [
        "a2 is forbidden. Rule 4: Not there!",
        "Rule 1: Mark it. So b1 got the mark \"last\". By rule 2, Black lost 3 points. By rule 3, d4 became unplayable.",
        "Rule 5: A corner earns a turn. So White moves again.",
        "l last",
    ] {
        assert!(said.contains(sentence), "{sentence}: {}", played.stdout);
    }
    let ended = sandbox.run("show busy.toml --moves c4").success();
    assert!(ended.contains("Game over. Rule 6: The bottom wins. Black wins."), "{ended}");
}

#[test]
fn the_traps_are_warned_of() {
    for (text, warning) in [
        ("rules = [{ if = 'turns == 30', points = 1 }]", "a pass runs no rules"),
        (
            "place.rule = 'adjacent'\nrules = [{ if = 'flipped == empty', points = 1 }]",
            "write `nothing`",
        ),
        ("rules = [{ if = 'placed & edges', points = 1 }]", "leaves out the corners"),
        ("score.count = 'count(beside(mine))'", "`beside` includes"),
        (
            "marks.mm = []\nrules = [{ mark = 'mm', squares = 'placed' }, { mark = 'mm', squares = 'flipped' }]",
            "`mark` replaces",
        ),
        ("move.jump = 1\nplace.only = 'board - top'", "does not hold for discs that move"),
        ("marks.mm = []", "never on any square"),
        ("place.only = 'b2:g7'", "leaves no square"),
        ("rules = [{ if = 'count(flipped) > 40', points = 1 }]", "rule 1 never acts"),
        ("marks.mm = []\nrules = [{ mark = 'mm', squares = 'placed' }]", "`rules.1` does nothing"),
    ] {
        let sandbox = Sandbox::new();
        let checked =
            sandbox.write("v.toml", format!("extends = 'othello'\n{text}")).run("check v.toml");
        assert!(checked.status == 0 && checked.stderr.contains(warning), "{text}: {checked:?}");
    }
}

#[test]
fn a_guessed_key_points_to_a_recipe_of_the_manual() {
    let manual = std::fs::read_to_string(crate::common::project_path("docs/formulas.md")).unwrap();
    for key in [
        "win.connect",
        "score.groups",
        "turn.bonus",
        "board.shrink",
        "flip.harden",
        "place.in_line",
        "score.majority",
        "place.forbidden",
        "flip.surround",
        "win.hill",
    ] {
        let error = Rules::from_toml(&format!("board.size = 8\n{key} = true")).unwrap_err();
        let help = error.problems().next().unwrap().help.unwrap();
        assert!(
            manual.contains(&format!("### {}\n", help.split('"').nth(1).unwrap())),
            "{key}: {help}"
        );
    }
}

#[test]
fn a_diff_names_the_rule_that_changed_and_no_spacing_or_say() {
    let sandbox = Sandbox::new();
    let file = |second: &str| {
        format!("extends = '4x4'\nrules = [{{ points = 1 }}, {{ {second}, then = 'again' }}]")
    };
    sandbox.write("old.toml", file("say = 'Corners.', if = 'placed & corners'"));
    sandbox.write("same.toml", file("say = 'Again!', if = '(placed)&corners'"));
    sandbox.write("new.toml", file("say = 'Corners.', if = 'placed & top'"));
    assert_eq!(sandbox.run("diff old.toml same.toml").status, 0);
    let changed = sandbox.run("diff old.toml new.toml").stdout;
    for line in [
        "Rules (rules.2)",
        "now: After your turn, if `placed & top`, you move again.",
        "After b1, they disagree about whose turn",
    ] {
        assert!(changed.contains(line), "{changed}");
    }
}

#[test]
fn a_snapshot_has_an_example_of_each_rule_acting() {
    let sandbox = Sandbox::new();
    sandbox.write("busy.toml", BUSY).run("snapshot busy.toml --accept").success();
    let snapshot = sandbox.read("snapshots/busy.snap");
    assert!(
        (1..=6).all(|rule| snapshot.contains(&format!("=== Rule rules.{rule} ==="))),
        "{snapshot}"
    );
    sandbox
        .write("busy.toml", BUSY.replace("placed & b1", "placed&b1").replace("Mark it", "Note it"));
    sandbox.run("snapshot busy.toml").success();
}

#[test]
fn the_slowest_rules_get_few_test_games() {
    let slow = "board.size = 26\nplace.rule = 'anywhere'\nmove.slide = 'all'\n\
                rules = [{ if = 'largest(empty) < groups(mine, n)', then = 'forbid' }]";
    let checked = Sandbox::new().write("slow.toml", slow).run("check slow.toml --json").json();
    assert_eq!([&checked["ok"], &checked["games"]], [&json!(true), &json!(1)]);
}
