//! Both forms of the save, and the saves of other programs.

use std::fs;
use std::io;

use flipwright::{Action, Board, Event, Interface, Player, Rules};
use serde_json::json;

use crate::common::{Sandbox, assert_snapshot, project_path};

const BOARD: &str = "..****.....W.....BBW......BBB......BW...........................";

/// Does these things in turn, and then quits.
struct Script(std::vec::IntoIter<Action>);

impl Interface for Script {
    fn ask(&mut self, _: &Board) -> io::Result<Action> {
        Ok(self.0.next().unwrap_or(Action::Quit))
    }

    fn tell(&mut self, _: &Board, event: &Event) -> io::Result<()> {
        assert!(!matches!(event, Event::NotSaved(_) | Event::Refused(..)), "{event:?}");
        Ok(())
    }
}

fn act(board: &mut Board, actions: Vec<Action>) {
    board.play(&mut Script(actions.into_iter())).unwrap();
}

fn new_board(variant: &str, names: &[&str]) -> Board {
    let rules = Rules::load(variant).unwrap();
    let players: Vec<Player> = names.iter().map(|name| Player::new(name).unwrap()).collect();
    Board::new(&players[..rules.seats().len()], rules.start(None, 5).unwrap()).unwrap()
}

fn load_text(text: impl AsRef<[u8]>) -> Result<Board, String> {
    let sandbox = Sandbox::new();
    Board::load(sandbox.write("save", text).path("save")).map_err(|error| error.to_string())
}

fn assert_is_clean_game(board: Result<Board, String>) {
    let (board, clean) = (board.unwrap(), load_text(format!("Ada\nBen\nBen\n{BOARD}")).unwrap());
    assert_eq!((board.state(), board.players()), (clean.state(), clean.players()));
}

#[test]
fn other_programs_saves_load_or_say_why_not() {
    let sandbox = Sandbox::new();
    let mut expected = sandbox.run("show --moves 'd3 c3 b3 d2 c4' --json").json();
    expected["players"] = json!(["Ada", "Ben"]);
    let folder = fs::read_dir(project_path("tests/data/saves")).unwrap();
    let names = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name.ends_with(".txt")).collect();
    names.sort();
    let mut messages = String::new();
    for name in &names {
        sandbox.write(name, fs::read(project_path("tests/data/saves").join(name)).unwrap());
        let run = sandbox.run(&format!("show --json --load {name}"));
        messages += &run.stderr;
        match name.as_str() {
            "other-mask.txt" => assert_eq!(run.json()["board"][3], "..BBB..*"),
            bad if bad.starts_with("bad-") => assert_eq!(run.status, 1, "{bad}"),
            _ => assert_eq!(run.json(), expected, "{name}"),
        }
    }
    assert_snapshot("save_messages", &messages);
}

#[test]
fn black_may_be_an_at_sign_and_the_names_may_come_last() {
    let sandbox = Sandbox::with_inputs(&["save-at.txt", "save-names-last.txt"]);
    for name in ["save-at.txt", "save-names-last.txt"] {
        let shown = sandbox.run(&format!("show --json --load {name}")).json();
        assert_eq!((&shown["score"], &shown["to_move"]), (&json!({"B": 4, "W": 1}), &json!("W")));
        assert_eq!(shown["players"], json!(["Ada", "Ben"]));
    }
    assert_is_clean_game(load_text(format!("{}\n\nAda\nBen\nBen\n\n", BOARD.replace('.', " "))));
    let short = load_text(format!("{}\nAda\nBen\nBen", &BOARD[1..]));
    assert!(short.unwrap_err().contains("line 1 has too few squares"));
}

#[test]
fn more_forms_of_the_same_save() {
    let clean = format!("Ada\nBen\nBen\n{BOARD}\n");
    let rows: Vec<String> =
        BOARD.as_bytes().chunks(8).map(|it| String::from_utf8_lossy(it).into()).collect();
    let spaced = |row: &String| row.chars().map(|sign| format!("{sign} ")).collect::<String>();
    let spaced: Vec<String> = rows.iter().map(spaced).collect();
    for text in [
        clean.replace('\n', "\r"),
        format!("\n{}", clean.replace('\n', "\n\n")),
        clean.replace('.', "\u{a0}"),
        clean.replace('.', "□"),
        clean.replace('.', "◻\u{fe0f}"),
        format!(
            "Ada\nBen\nBen\n{}",
            spaced.join("\n").replace('.', "·").replace('B', "●").replace('W', "○")
        ),
        format!("Ada\nBen\nBEN\n{}\nBlack: 6\nWhite: 3\n", spaced.join("\n")),
        format!("Ada\nBen\nBen\n{}\n\n6 3", rows.join("\n").replace('.', " ")),
    ] {
        assert_is_clean_game(load_text(text));
    }
    let utf16 =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    assert_is_clean_game(load_text(utf16));
}

#[test]
fn a_save_that_is_not_utf8_loads_and_says_so() {
    let sandbox = Sandbox::with_inputs(&["cp1252-save.txt", "save.txt"]);
    let run = sandbox.run("show --load cp1252-save.txt --json");
    assert!(run.stderr.contains("cp1252-save.txt:1: the text is not UTF-8"), "{run:?}");
    assert_eq!(run.json()["score"], json!({"B": 6, "W": 3}));
    let run = sandbox.run("show --load save.txt --json");
    assert!(!run.stderr.contains("UTF-8"));
    assert_eq!(run.json()["score"], json!({"B": 5, "W": 2}));
    let dots = BOARD.bytes().map(|sign| if sign == b'.' { 0xb7 } else { sign });
    let message =
        load_text(b"Ada\r\nBen\r\nBen\r\n".iter().copied().chain(dots).collect::<Vec<u8>>());
    assert!(message.unwrap_err().contains(":4: the text is not UTF-8"));
}

#[test]
fn what_could_be_misread_is_refused() {
    let clean = format!("Ada\nBen\nBen\n{BOARD}\n");
    for (text, cause) in [
        (format!("My game\n{clean}"), "with no title"),
        (format!("{clean}{BOARD}"), "too many squares"),
        (clean.replace("BBB", "BXB"), "'X' on d4"),
        (clean.replace("Ada", "computer:99"), "line 1"),
        ("Ada\nBen\n".to_owned(), "too short"),
    ] {
        let message = load_text(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn play_asks_whose_turn_it_is_and_the_next_save_remembers() {
    let sandbox = Sandbox::new();
    sandbox.write("sam", format!("Sam\nSam\nSam\n{BOARD}\n"));
    sandbox.run_with_input("play --load sam", "2\nsave sam\n").success();
    assert_eq!(sandbox.run("show --json --load sam").json()["to_move"], "W");
}

#[test]
fn four_lines_are_written_only_for_the_rules_that_they_mean() {
    let sandbox = Sandbox::new();
    let lines = |arguments: &str| {
        let _ = fs::remove_file(sandbox.path("out"));
        sandbox.run_with_input(&format!("play {arguments}"), "save out\n").success();
        sandbox.read("out").lines().count()
    };
    let duel = "--player Ada --player computer:3 --start standard";
    assert_eq!(lines(&format!("{duel} --set name=Renamed")), 4);
    assert!(
        sandbox
            .run_with_input("play --load out", "d3\n")
            .success()
            .contains("computer:3 (W) played")
    );
    for change in ["flip.max_run=2", "board.unplayable=[]", "starts.standard.random_unplayable=1"] {
        assert!(lines(&format!("{duel} --set {change}")) > 4, "{change}");
    }
    sandbox.write("mask", fs::read(project_path("tests/data/saves/other-mask.txt")).unwrap());
    lines("--load mask");
    assert_eq!(sandbox.read("out"), sandbox.read("mask"));
}

#[test]
fn any_name_survives_both_forms() {
    let sandbox = Sandbox::new();
    let odd = [
        "Zoé Ünal",
        "李小龍",
        "42",
        BOARD,
        "........",
        "{\\rtf1",
        "flipwright_save = 1",
        "'''\"",
        "\u{1b}[2J",
        "ben",
    ];
    for (name, variant) in odd.iter().flat_map(|name| [(name, "default"), (name, "rolit")]) {
        for names in
            [[*name, "Ben", "Cy", "Di"], ["Ben", name, "Cy", "Di"], ["Ada", "Ben", "Cy", name]]
        {
            let mut board = new_board(variant, &names);
            act(&mut board, vec![Action::Save(sandbox.path("save"))]);
            let loaded = Board::load(sandbox.path("save")).unwrap();
            assert_eq!(
                (loaded.players(), loaded.current_player()),
                (board.players(), board.current_player())
            );
        }
    }
}

#[test]
fn every_shipped_variant_is_the_same_game_after_a_save_and_after_undo() {
    let sandbox = Sandbox::new();
    for entry in sandbox.run("list --json").json().as_array().unwrap() {
        let id = entry["id"].as_str().unwrap();
        let mut board = new_board(id, &["Ada", "Ben", "Cy", "Di"]);
        let first = board.state().clone();
        for turn in 0..6 {
            let legal = board.state().legal_moves();
            board.make_move(legal[turn * 5 % legal.len()]).unwrap();
        }
        act(&mut board, vec![Action::Save(sandbox.path(id))]);
        let mut loaded = Board::load(sandbox.path(id)).unwrap();
        let facts = |board: &Board| (format!("{:?}", board.state()), board.state().legal_moves());
        assert_eq!(facts(&loaded), facts(&board), "{id}");
        if sandbox.read(id).lines().count() > 4 {
            assert_eq!(loaded.state(), board.state(), "{id}");
            act(&mut loaded, vec![Action::Undo; 6]);
            assert_eq!(loaded.state(), &first, "{id}");
            act(&mut loaded, vec![Action::Redo; 6]);
            assert_eq!(loaded.state(), board.state(), "{id}");
        }
    }
}

#[test]
fn a_save_outlives_its_variant_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "extends = \"double-move\"\nplace.supply = 3\nboard.size = 6");
    let expected = sandbox.run("show mine.toml --moves c2b2 --json").json();
    sandbox
        .run_with_input("play mine.toml --player A --player B --moves c2b2", "save s\n")
        .success();
    fs::remove_file(sandbox.path("mine.toml")).unwrap();
    let mut loaded = sandbox.run("show --load s --json").json();
    loaded.as_object_mut().unwrap().remove("players");
    assert_eq!(loaded, expected);
}

#[test]
fn the_first_version_of_the_longer_save_opens_and_damage_is_named() {
    let sample = fs::read_to_string(project_path("tests/samples/save-1.txt")).unwrap();
    let board = load_text(&sample).unwrap();
    assert_eq!(
        board.players().iter().map(Player::name).collect::<Vec<_>>(),
        ["Zoé", "Ben", "Cy", "Di"]
    );
    assert_eq!(board.current_player().unwrap().name(), "Cy");
    for (from, to, cause) in [
        ("flipwright_save = 1", "flipwright_save = 2", "version 2"),
        ("f4 c3", "f4 a1", "move 2, a1, is illegal"),
        ("f4 c3", "f4", "is not the board that its moves lead to"),
        ("Ben\nCy", "Ben\nDi", "line 3 should name Cy"),
        ("first_turn = 0", "first_turn = zero", "at line 8"),
        (", \"Di\"", "", "3 players for 4 seats"),
    ] {
        let message = load_text(sample.replace("\r\n", "\n").replace(from, to)).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    let lines: Vec<&str> = sample.lines().collect();
    assert!((0..lines.len()).all(|kept| load_text(lines[..kept].join("\n")).is_err()));
}
