//! Two edits of one text are joined, or else they clash. They never make a third board.

use serde_json::{Value, json};

use super::{Studio, each, items, string};
use crate::common::Sandbox;

/// The text with my version of any clash, the one with theirs, and the clashes.
fn merge(studio: &Studio, base: &str, mine: &str, theirs: &str) -> (String, String, Value) {
    let merged = studio.ask(json!({"op": "merge", "base": base, "mine": mine, "theirs": theirs}));
    (string(&merged["mine"]), string(&merged["theirs"]), merged["clashes"].clone())
}

#[track_caller]
fn joined(studio: &Studio, base: &str, mine: &str, theirs: &str) -> String {
    let (one, other, clashes) = merge(studio, base, mine, theirs);
    assert_eq!((&one, clashes), (&other, json!([])));
    one
}

/// A picture of 8 by 8 with characters at some columns and rows.
fn picture(marks: &[(usize, usize, char)]) -> String {
    let mut rows = [['.'; 8]; 8];
    marks.iter().for_each(|&(column, row, mark)| rows[row][column] = mark);
    let rows = rows.map(|row| row.map(String::from).join(" ") + "\n");
    format!("\"\"\"\n{}\"\"\"", rows.concat())
}

#[test]
fn pictures_of_one_size_are_joined_square_by_square_for_every_pair_of_rows() {
    let studio = Studio::start(&Sandbox::new(), "");
    let kinds = [
        ("[board]\nmap = PICTURE # drawn\n", ['*', '_']),
        (
            "board.size = 8\n[[starts]]\nid = 'a'\n[[starts]]\nid = 'b'\npattern = PICTURE\n",
            ['B', 'W'],
        ),
        (
            "board.map = PICTURE\nregions = { dock = 'd', cave = 'c' }\nscore.values.dock = 3\n",
            ['d', 'c'],
        ),
    ];
    for (form, [my_mark, their_mark]) in kinds {
        let text = |marks: &[_]| form.replace("PICTURE", &picture(marks));
        for (my_row, their_row) in (0..64).map(|pair| (pair / 8, pair % 8)) {
            let (mine, theirs) = ((0, my_row, my_mark), (7, their_row, their_mark));
            let merged = joined(&studio, &text(&[]), &text(&[mine]), &text(&[theirs]));
            assert_eq!(merged, text(&[mine, theirs]));
        }
        let [mine, theirs] = [my_mark, their_mark].map(|mark| text(&[(0, 0, mark)]));
        let (one, other, clashes) = merge(&studio, &text(&[]), &mine, &theirs);
        assert_eq!((one, other, items(&clashes).len()), (mine, theirs, 1));
    }
}

#[test]
fn keys_tables_and_lists_are_joined_wherever_they_stand() {
    let studio = Studio::start(&Sandbox::new(), "");
    let start =
        |id: &str, rows: &str| format!("\n[[starts]]\nid = '{id}'\npattern = '''\n{rows}\n'''\n");
    let (a, b, new_b) = (start("a", "WB\nBW"), start("b", "WB\nBW"), start("b", "WW\nBB"));
    let cases: [[&str; 4]; 7] = [
        // Neighbouring lines.
        [
            "[flip]\nmin_run = 1\nmax_run = 3\n",
            "[flip]\nmin_run = 2\nmax_run = 3\n",
            "[flip]\nmin_run = 1\nmax_run = 4\n",
            "[flip]\nmin_run = 2\nmax_run = 4\n",
        ],
        // Both add the same table.
        [
            "",
            "\n[flip]\nchain = true\n",
            "\n[flip]\nmin_run = 2\n",
            "\n[flip]\nmin_run = 2\nchain = true\n",
        ],
        // One text is not finished.
        ["# old\n", "# old\n\n[flip]\nchain = \n", "# new\n", "# new\n\n[flip]\nchain = \n"],
        [
            "board.unplayable = ['c1:f1'] # top\n",
            "board.unplayable = ['c1:f1', 'a2'] # top\n",
            "board.unplayable = ['d1:f1'] # top\n",
            "board.unplayable = [\"d1:f1\", \"a2\"] # top\n",
        ],
        [
            "[regions]\ndock = ['a1']\n",
            "[regions]\ndock = ['a1:b1']\n",
            "[regions]\ndock = ['a1', 'h8']\n",
            "[regions]\ndock = [\"a1:b1\", \"h8\"]\n",
        ],
        [
            "[score.values]\na1 = 2\nh8 = 2\n",
            "[score.values]\na1 = 3\nh8 = 2\n",
            "[score.values]\na1 = 2\n",
            "[score.values]\na1 = 3\n",
        ],
        // Starts that look alike.
        [&format!("{a}{b}"), &b, &format!("{a}{new_b}"), &new_b],
    ];
    for texts in cases {
        let [base, mine, theirs, both] = texts.map(|text| format!("board.size = 8\n{text}"));
        assert_eq!(joined(&studio, &base, &mine, &theirs), both);
    }
}

/// The rows of each start, the regions and the squares that have rules of their own.
fn board(studio: &Studio, text: &str) -> Value {
    let found = studio.ask(json!({"op": "inspect", "text": text}));
    let board = &found["variant"]["board"];
    assert!(board.is_object(), "{text}\n{}", found["problems"]);
    json!([found["layouts"], board["regions"], board["specials"]])
}

#[test]
fn paint_on_an_inherited_board_is_joined() {
    let studio = Studio::start(&Sandbox::new(), "");
    let hole = |text: &str, at: &str| {
        studio.edit(text, json!({"kind": "holes", "squares": [at], "on": true}))
    };
    for base in ["extends = 'default'\n", "extends = 'octagon'\n", "extends = 'othello'\n"] {
        let merged = joined(&studio, base, &hole(base, "b2"), &hole(base, "h1"));
        assert_eq!(board(&studio, &merged), board(&studio, &hole(&hole(base, "b2"), "h1")));
    }
}

#[test]
fn a_clash_of_boards_leaves_one_of_the_two_and_the_other_changes_of_both() {
    let studio = Studio::start(&Sandbox::new(), "");
    let drawn = format!("[board]\nmap = {}\n", picture(&[]));
    let size = json!({"kind": "size", "width": 8, "height": 9});
    let hole = json!({"kind": "holes", "squares": ["a8"], "on": true});
    let disc =
        |at: &str| json!({"kind": "discs", "start": "standard", "squares": [at], "piece": "B"});
    let region = json!({"kind": "region", "name": "dock", "squares": ["h8"], "on": true});
    let value = |at: &str| json!({"kind": "set", "settings": [format!("score.values={{{at}=3}}")]});
    let pairs = [
        (&size, &hole),
        (&size, &disc("a8")),
        (&size, &region),
        (&size, &value("h8")),
        (&hole, &disc("a8")),
        (&disc("c4"), &disc("f4")),
        (&value("a1"), &value("h8")),
    ];
    for base in ["[board]\nsize = 8\n", &drawn] {
        for (my_edit, their_edit) in pairs {
            let mine = format!("name = 'Mine'\n{}", studio.edit(base, my_edit.clone()));
            let theirs = studio.edit(base, their_edit.clone()) + "\n[turn]\nswap = true\n";
            let (one, other, clashes) = merge(&studio, base, &mine, &theirs);
            assert!(!items(&clashes).is_empty(), "{one}");
            for (merged, drawn) in [(one, mine), (other, theirs)] {
                assert_eq!(board(&studio, &merged), board(&studio, &drawn), "{merged}");
                assert!(merged.contains("'Mine'") && merged.contains("swap = true"), "{merged}");
            }
        }
    }
}

#[test]
fn a_rule_that_is_put_first_takes_no_edit_that_was_meant_for_another() {
    let studio = Studio::start(&Sandbox::new(), "");
    let rule = |say: &str, points: u8| format!("\n[[rules]]\nsay = '{say}'\npoints = {points}\n");
    let text = |rules: &[String]| format!("board.size = 8\n{}", rules.concat());
    let (mine, theirs) = (text(&[rule("new", 1), rule("old", 1)]), text(&[rule("old", 2)]));
    let merged = joined(&studio, &text(&[rule("old", 1)]), &mine, &theirs);
    assert_eq!(merged, text(&[rule("new", 1), rule("old", 2)]));
}

#[test]
fn a_clash_shows_only_the_statements_that_differ() {
    let studio = Studio::start(&Sandbox::new(), "");
    let text = |most: u8| format!("board.size = 8\n\n[flip]\nchain = true\nmax_run = {most}\n");
    let (one, other, clashes) = merge(&studio, &text(1), &text(2), &text(3));
    assert_eq!((one, other), (text(2), text(3)));
    assert_eq!(each(&clashes, "mine"), json!(["[flip]\nmax_run = 2"]));
    assert_eq!(each(&clashes, "theirs"), json!(["[flip]\nmax_run = 3"]));
}
