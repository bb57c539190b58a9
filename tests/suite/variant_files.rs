//! What files mean: `extends`, `--set`, starts, and the forms in which people save them.

use flipwright::{Piece, Rules, Square, State};
use serde_json::{Value, json};

use crate::common::Sandbox;

fn rules(text: &str) -> Rules {
    Rules::from_toml(text).unwrap_or_else(|error| panic!("{error}"))
}

fn load(sandbox: &Sandbox, name: &str) -> Rules {
    Rules::load(sandbox.path(name).to_str().unwrap()).unwrap_or_else(|error| panic!("{error}"))
}

/// What `show --json` says of `v.toml` with this text.
fn show(text: &str, flags: &str) -> Value {
    Sandbox::new().write("v.toml", text).run(&format!("show v.toml --json {flags}")).json()
}

/// The rules that `--set` gives, without their name.
fn with_settings(variant: &str, flags: &str) -> Rules {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("new variant.toml --from {variant} {flags}")).success();
    load(&sandbox, "variant.toml")
}

#[test]
fn tables_merge_by_key_and_their_values_replace_whole() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "lib/base.toml",
        "name = 'Base'\nabout = 'Old'\nboard = { size = 6, unplayable = ['a1'] }
         flip = { max_run = 2, chain = true }\nplace.supply = 9\nscore.komi = { B = 1 }
         starts = [{ id = 'one' }, { id = 'two' }]",
    );
    sandbox.write("lib/middle.toml", "extends = 'base'\nboard.width = 7\nplace.supply = 'none'");
    sandbox.write(
        "variant.toml",
        "extends = 'lib/middle.toml'\nboard.unplayable = ['b1']\nflip.max_run = 'none'
         score.komi = { W = 2 }\nstarts = [{ id = 'three' }]",
    );
    let flat = "board = { width = 7, height = 6, unplayable = ['b1'] }\nflip.chain = true
                score.komi = { W = 2.0 }\nstarts = [{ id = 'three' }]";
    assert_eq!(load(&sandbox, "variant.toml"), rules(flat));
}

#[test]
fn a_map_drops_an_inherited_size_and_a_size_an_inherited_map() {
    let mapped = "board.map = '''\n....\n....\n'''\nstarts = []";
    assert_eq!(
        rules(&format!("extends = 'default'\n{mapped}")),
        rules("board = { width = 4, height = 2 }")
    );
    assert_eq!(rules("extends = 'octagon'\nboard.size = 8"), rules("extends = 'othello'"));
}

#[test]
fn a_name_means_the_file_beside_this_one_but_never_this_one() {
    let sandbox = Sandbox::new();
    sandbox.write("othello.toml", "extends = 'othello'\nboard.width = 5");
    sandbox.write("child.toml", "extends = 'othello'");
    let child = load(&sandbox, "child.toml");
    assert_eq!((child.name(), child.width(), child.height()), ("child", 5, 8));
    // Shipped variants extend only one another, whatever lies in the working folder.
    assert_eq!(sandbox.run("show anti --json").json()["board"][0], "........");
    assert_eq!(sandbox.run("show child --json").json()["board"][0], ".....");
}

#[test]
#[cfg(unix)]
fn a_pipe_extends_from_the_working_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", "board.size = 4");
    let shown = sandbox.run_with_input("show /dev/stdin --json", "extends = 'base.toml'").json();
    assert_eq!(shown["board"][1], ".WB.");
}

#[test]
fn a_text_opens_no_file() {
    let error = Rules::from_toml("extends = 'variants/othello.toml'").unwrap_err();
    assert!(error.to_string().starts_with("there is no shipped variant named"), "{error}");
}

#[test]
fn settings_act_as_a_file_that_extends_the_variant() {
    let flags = "--set board.width=6 --set flip.directions=orthogonal --set flip.max_run=3 \
                 --set flip.max_run=2 --set 'flip.locked=[\"a1\"]' --set score.values.b2:c2=4 \
                 --set score.komi.W=0.5 --set score.komi.B=2 --set starts.standard.shift=[1,0] \
                 --set 'seats.W.name=Dame Blanche'";
    let file = "extends = 'othello'\nboard.width = 6
        flip = { directions = 'orthogonal', max_run = 2, locked = ['a1'] }
        score = { values = { 'b2:c2' = 4 }, komi = { W = 0.5, B = 2 } }
        starts = [{ id = 'standard', shift = [1, 0] }]
        seats = [{ name = 'Black', disc = 'B' }, { name = 'Dame Blanche', disc = 'W' }]";
    assert_eq!(with_settings("othello", flags), rules(file));
    let replaced = rules("extends = 'treasure'\nscore.values = { b1 = 2 }");
    assert_eq!(with_settings("treasure", "--set score.values.b1=2"), replaced);
}

#[test]
fn a_setting_reaches_one_start_only() {
    let board = |flags: &str| show("extends = 'default'", flags)["board"].clone();
    let moved = "--set starts.offset-1.shift=[1,1]";
    assert_eq!(board(&format!("--start offset-1 {moved}")), board("--start offset-4"));
    assert_eq!(board(moved), board(""));
}

#[test]
fn a_pattern_is_centred_rounding_down() {
    let board = |text: &str| show(text, "")["board"].clone();
    assert_eq!(board("board = { width = 5, height = 3 }"), json!([".WB..", ".BW..", "....."]));
    let wider = "board = { width = 2, height = 1 }\nstarts = [{ id = 'a', pattern = '.BN' }]";
    assert_eq!(board(wider), json!(["BN"]));
}

#[test]
fn discs_in_a_map_stand_in_every_start_and_replace_the_usual_four() {
    let text = "board.map = 'B W . . _ N'
                starts = [{ id = 'a' }, { id = 'b', discs = { W = ['d1'] }, to_move = 'W' }]";
    assert_eq!(show(text, "")["board"], json!(["BW..*N"]));
    assert_eq!(show(text, "--start b")["board"], json!(["BW.W*N"]));
    assert_eq!(show(text, "--start b")["legal"], json!(["pass"]));
}

#[test]
fn an_opening_uses_up_supply() {
    let text = "board.size = 8\nplace.supply = 2\nstarts = [{ id = 'a', moves = 'F5d6 c3' }]";
    assert_eq!(show(text, "")["to_move"], "W");
    assert_eq!(show(text, "--moves d3")["over"], true);
}

fn squares_with(state: &State, is_wanted: impl Fn(Piece) -> bool) -> String {
    let squares = (0..64).map(|index| Square::new(index % 8, index / 8).unwrap());
    let wanted = squares.filter(|&square| is_wanted(state.piece(square)));
    wanted.map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
}

/// These values are promised: saves, records and bug reports name a start by its seed.
#[test]
fn a_seed_draws_the_same_in_every_release() {
    let text = "board.size = 8
                starts = [{ id = 'a', moves = 'f5', random_unplayable = 3, random_moves = 5 }]";
    let variants =
        [Rules::load("blackhole").unwrap(), Rules::load("shuffle").unwrap(), rules(text)];
    let mut drawn = Vec::new();
    for (rules, seed) in variants.iter().flat_map(|it| [0, 1, u64::MAX].map(|seed| (it, seed))) {
        let state = rules.start(None, seed).unwrap();
        let [black, white] = [0, 1].map(|index| Piece::Disc(rules.seats()[index]));
        let lists =
            [Piece::Unplayable, black, white].map(|it| squares_with(&state, |piece| piece == it));
        drawn.push(lists.join(" | "));
    }
    let promised = [
        "g2 g3 h8 | e4 d5 | d4 e5",
        "e1 c2 h4 | e4 d5 | d4 e5",
        "g2 d3 d7 | e4 d5 | d4 e5",
        " | d5 e5 f5 e6 | d2 d3 b4 c4 d4 e4 f4 d6",
        " | a2 b2 c2 d3 c4 d4 | c3 e3 e4 d5 e5 c6",
        " | b3 c4 d4 d5 | e2 c3 e3 e4 c5 e5 c6 c7",
        "g2 g3 h8 | f3 d5 e5 e6 | d3 d4 e4 f4 f5 f6",
        "e1 c2 g4 | c3 d3 d4 e4 e5 | f4 d5 f5 c6 f6",
        "f2 c3 d7 | c4 d4 e4 d5 | d2 e3 f4 e5 f5 f6",
    ];
    assert_eq!(drawn, promised);
}

#[test]
fn random_moves_stop_when_the_game_ends() {
    let text = "board.size = 4\nstarts = [{ id = 'a', random_moves = 1000000000 }]";
    assert!(rules(text).start(None, 3).unwrap().is_over());
}

#[test]
fn a_file_means_the_same_however_it_was_saved_or_typed() {
    let clean = "name = 'Café'\n[board]\nmap = \"\"\"\n*...\n....\n\"\"\"\nwrap = 'both'
                 [flip]\nlocked = ['b1:c2']\ndirections = ['e', 'nw']\n[score]\nkomi = { W = 2.0 }\n";
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let forms: [Vec<u8>; 8] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        utf16(&format!("\u{feff}{}", clean.replace('\n', "\r\n"))),
        clean.replace("b1:c2", "C1 : B2").into(),
        clean.replace("*...\n", "\n\t * . . .  \n\n").into(),
        clean.replace("2.0", "2").into(),
        clean.replace("both", "Both").replace("nw", "NW").into(),
    ];
    for form in forms {
        assert_eq!(load(Sandbox::new().write("v.toml", form), "v.toml"), rules(clean));
    }
}

#[test]
fn every_command_warns_of_a_file_that_is_not_utf8() {
    let sandbox = Sandbox::new();
    sandbox.write("v.toml", b"board.size = 4\nname = 'Caf\xe9'");
    for command in ["show v.toml", "diff 4x4 v.toml", "snapshot v.toml --accept"] {
        let warned = sandbox.run(command).stderr;
        assert!(warned.contains("v.toml, line 2: the text is not UTF-8"), "{command}: {warned}");
    }
}

#[test]
fn any_name_survives_being_written_out() {
    let named = rules("board.size = 4\nname = \"\\\"\\\\\\n\\u001b[2J\\u202e'''李\"");
    assert_eq!(rules(&named.to_toml()), named);
    assert!(!named.to_toml().contains(['\u{1b}', '\u{202e}']));
}

#[test]
fn written_rules_are_short_and_plain() {
    let ids = ["default", "handicap", "nip", "rolit-3", "treasure", "trio"];
    let texts = ids.map(|id| Rules::load(id).unwrap().to_toml());
    crate::common::assert_snapshot("written_rules", &texts.join("\n-----\n"));
}

#[test]
fn a_file_of_the_first_format_still_means_the_same() {
    let text = include_str!("../samples/variant-1.toml");
    let shown = show(text, "");
    assert_eq!(shown["board"], json!(["*..R.*", "GG*NNG", "..*RNR", ".G....", "N...**"]));
    assert_eq!(shown["score"], json!({"R": 1, "G": 2.5}));
    assert_eq!(flipwright::perft(&rules(text).start(None, 0).unwrap(), 6), 1_560);
}
