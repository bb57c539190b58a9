//! Drawing a board: maps, regions, shapes and colours, and how special squares are shown.

use flipwright::Rules;
use serde_json::{Value, json};

use crate::common::{Sandbox, assert_snapshot};

fn rules(text: &str) -> Rules {
    Rules::from_toml(text).unwrap_or_else(|error| panic!("{error}"))
}

fn board(text: &str) -> Value {
    Sandbox::new().write("v.toml", text).run("show v.toml --json").json()["board"].clone()
}

/// What `check` warns of.
fn warnings(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(&format!("check {arguments}")).failure(0)
}

#[test]
fn a_picture_may_have_dashes_and_small_letters() {
    let clean = rules("board.map = '''\n.....\n.WBN.\n.BW..\n.....\n'''");
    assert_eq!(rules("board.map = '''\n-----\n-wbn-\n-bw--\n-----\n'''"), clean);
    let pattern =
        |pattern| format!("board.size = 4\nstarts = [{{ id = 'a', pattern = '{pattern}' }}]");
    assert_eq!(rules(&pattern("w-b")), rules(&pattern("W.B")));
}

#[test]
fn spaces_that_may_be_meant_as_squares_get_a_warning() {
    let maps = [
        ("... ...\n.WB .WB\n.BW .BW\n... ...", true),
        (". .   . .\n. W B .\n. B W .", true),
        ("....\n.WB.\n\n.BW.\n....", true),
        ("....\n .WB.\n  .BW.\n   ....", true),
        ("  . . . .\n  . W B .\n  . B W .", false),
        ("....\n\n.WB.\n\n.BW.\n\n....  ", false),
    ];
    for (map, is_doubtful) in maps {
        let sandbox = Sandbox::new();
        sandbox.write("v.toml", format!("board.map = '''\n{map}\n'''"));
        assert_eq!(warnings(&sandbox, "v.toml").contains("uneven spaces"), is_doubtful, "{map}");
    }
    let pattern = "board.size = 8\nstarts = [{ id = 'a', pattern = \"WB BW\\nBW WB\" }]";
    assert!(warnings(Sandbox::new().write("v.toml", pattern), "v.toml").contains("uneven spaces"));
}

#[test]
fn a_file_that_is_not_utf8_loads_and_every_command_says_where() {
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", b"board.size = 4\r\n# caf\xe9\r\n");
    sandbox.write("v.toml", "extends = 'base'");
    let checked = warnings(&sandbox, "v.toml");
    assert!(checked.contains("not UTF-8") && checked.contains("base.toml:2:6"), "{checked}");
    let shown = sandbox.run("show v.toml").failure(0);
    assert!(shown.contains("base.toml, line 2: the text is not UTF-8"), "{shown}");
    sandbox.write("base.toml", b"board.size = 4\nname = \x93Mine\x94\n");
    assert!(sandbox.run("show v.toml").failure(1).contains("not UTF-8"));
}

#[test]
fn a_region_stands_for_its_playable_squares() {
    let drawn = "board.map = '''\nd . . l\n. W B b\n. B W .\ns s . d\n'''\nboard.unplayable = ['lake', 'a4']
        flip.locked = ['buoy', 'Shore']\nplace.opening_zone = ['nowhere']
        score.values = { dock = 3 }\nstarts = [{ id = 'a', discs = { N = ['shore'] } }]";
    let listed = "board = { size = 4, unplayable = ['d1', 'a4'] }\nflip.locked = ['d2', 'b4']
        score.values = { a1 = 3, d4 = 3 }\nstarts = [{ id = 'a', discs = { N = ['b4'] } }]";
    let by_letter = "regions = { dock = 'd', lake = 'l', buoy = 'b', shore = 's', nowhere = 'x' }";
    let by_square = "regions = { dock = ['a1', 'd4'], lake = ['d1'], buoy = ['d2'], shore = ['a4:b4'], nowhere = [] }";
    let drawn = rules(&format!("{drawn}\n{by_letter}"));
    assert_eq!(drawn, rules(&format!("{listed}\n{by_square}")));
    assert_eq!(rules(&drawn.to_toml()), drawn);
}

#[test]
fn corners_edges_and_centre_need_no_entry_and_give_way_to_one() {
    let holes = |name: &str, more: &str| {
        board(&format!(
            "board = {{ width = 5, height = 4, unplayable = ['{name}'] }}
             starts = [{{ id = 'a', pattern = '' }}]\n{more}"
        ))
    };
    assert_eq!(holes("corners", ""), json!(["*...*", ".....", ".....", "*...*"]));
    assert_eq!(holes("edges", ""), json!([".***.", "*...*", "*...*", ".***."]));
    assert_eq!(holes("centre", ""), json!([".....", "..*..", "..*..", "....."]));
    assert_eq!(holes("centre", "regions.centre = ['a1']")[0], "*....");
}

#[test]
fn regions_merge_by_name_and_one_that_takes_inherited_discs_gets_a_warning() {
    let (sandbox, map) = (Sandbox::new(), "d.....\n......\n..wb..\n..bw..\n......\n.....b");
    sandbox.write("base.toml", format!("board.map = '''\n{map}\n'''\nregions.dock = 'd'"));
    sandbox.write("v.toml", "extends = 'base'\nregions.buoy = 'b'\nflip.locked = ['dock', 'buoy']");
    assert!(warnings(&sandbox, "v.toml").contains("`buoy` takes discs off the inherited map"));
    assert!(warnings(&sandbox, "base.toml --set regions.buoy=b").contains("takes discs off"));
    let shown = sandbox.run("show v.toml").success();
    assert!(shown.contains("u buoy: locked   d dock: locked"), "{shown}");
    assert_eq!(warnings(&sandbox, "base.toml"), "");
}

#[test]
fn a_hexagon_is_the_board_that_one_would_draw_and_a_map_drops_it() {
    let hexagon = "board = { size = 5, grid = 'hex', shape = 'hexagon' }";
    let drawn = "board.grid = 'hex'\nboard.map = '''\n__...\n_....\n.....\n...._\n...__\n'''";
    assert_eq!(rules(hexagon), rules(drawn));
    let child = "extends = 'wharf'\nboard.map = '''\n...\n.WB\n'''";
    assert_eq!(board(child), json!(["...", ".WB"]));
}

#[test]
fn a_colour_is_a_css_name_or_its_number_and_the_picture_has_it() {
    let coloured = |colour: &str| {
        rules(&format!(
            "board.size = 4
             seats = [{{ name = 'A', disc = 'A', colour = '{colour}' }}, {{ name = 'B', disc = 'B' }}]"
        ))
    };
    assert_eq!(coloured("Teal"), coloured("#008080"));
    assert_eq!(coloured("#F80"), coloured("#ff8800"));
    let sandbox = Sandbox::new();
    sandbox.run("show othello --set seats.W.colour=#c0392b --svg a.svg").success();
    assert_eq!(sandbox.read("a.svg").matches("#c0392b").count(), 2);
}

#[test]
fn special_squares_stay_in_sight_when_legal_or_filled_and_in_snapshots() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "v.toml",
        "board.map = '''\n. d . . .\nd W B . .\n. B W u .\n. . u . .\n'''
         regions = { dock = 'd', buoy = 'u' }\nflip.locked = ['buoy', 'e2']
         score.values = { dock = 3, corners = -2 }",
    );
    let boards = ["v.toml", "v.toml --moves 'b1 a1 d3' --svg v.svg", "wharf"].map(|arguments| {
        sandbox.run(&format!("show {arguments}")).success().split("\n\n").nth(1).unwrap().to_owned()
    });
    assert_snapshot("special_squares", &boards.join("\n\n"));
    let played = sandbox.run_with_input("play v.toml --player A --player B", "b1\n").success();
    assert!(played.contains("[B]d") && played.contains("d dock: worth 3"), "{played}");
    assert!(sandbox.read("v.svg").contains(">buoy: locked<"));
    sandbox.run("snapshot v.toml --accept");
    assert!(sandbox.read("snapshots/v.snap").contains("+d"));
}
