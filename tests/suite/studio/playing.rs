//! Games, held against what the command line makes of them.

use serde_json::{Value, json};

use super::{Studio, each, items, string};
use crate::common::Sandbox;

fn play(studio: &Studio, source: &Value, game: &Value) -> Value {
    studio.ask(json!({"op": "play", "source": source, "game": game}))
}

fn moves(line: &str) -> Value {
    json!({"moves": line.split_whitespace().collect::<Vec<_>>()})
}

/// The rows after a turn, going by nothing but what the answer says of it.
fn foreseen(rows: &Value, turn: &Value) -> Value {
    let mut rows: Vec<String> = items(rows).iter().map(string).collect();
    let mut put = |square: &Value, piece: &str| {
        let square: flipwright::Square = square.as_str()?.parse().unwrap();
        rows[square.row()].replace_range(square.column()..=square.column(), piece);
        Some(())
    };
    put(&turn["from"], ".");
    put(&turn["to"], &string(&turn["seat"]));
    for change in items(&turn["waves"]).iter().chain([&turn["ruled"]]).flat_map(items) {
        put(&change["square"], &string(&change["becomes"]));
    }
    rows.into()
}

#[test]
fn every_shipped_variant_plays_as_previewed_and_goes_to_the_command_line_and_back() {
    let sandbox = Sandbox::new();
    let studio = Studio::start(&sandbox, "");
    let gallery = studio.ask(json!({"op": "gallery"}));
    assert_eq!(items(&gallery).len(), items(&sandbox.run("list --json").json()).len());
    for id in items(&each(&gallery, "id")).iter().map(string) {
        let (source, mut game) = (json!({"shipped": id}), json!({"seed": "7", "moves": []}));
        let mut position = play(&studio, &source, &game)["position"].take();
        for number in 0..12 {
            let legal = items(&position["legal"]);
            let Some(turn) = legal.iter().rev().cycle().nth(5 * number).cloned() else { break };
            game["moves"].as_array_mut().unwrap().push(turn["move"].clone());
            let rows = foreseen(&position["rows"], &turn);
            position = play(&studio, &source, &game)["position"].take();
            assert_eq!((&position["rows"], &position["last"]), (&rows, &turn), "{id}");
        }
        let exported = studio.ask(json!({"op": "export", "source": source, "game": game}));
        sandbox.write("game.txt", string(&exported["save"]));
        for call in ["--load game.txt".to_owned(), format!("{id} {}", string(&exported["command"]))]
        {
            let shown = sandbox.run(&format!("show {call} --json")).json();
            assert_eq!(shown["board"], position["rows"], "{call}");
            assert_eq!(shown["legal"], each(&position["legal"], "move"), "{call}");
        }
        for form in ["save", "sent", "command"] {
            let asked = json!({"op": "import", "source": source, "game": {"seed": "7"}, "text": exported[form]});
            let imported = studio.ask(asked);
            assert_eq!(imported["source"], Value::Null, "{form} of {id}");
            assert_eq!(
                play(&studio, &source, &imported["game"])["position"]["rows"],
                position["rows"]
            );
        }
    }
}

#[test]
fn a_chain_flips_wave_by_wave() {
    let studio = Studio::start(&Sandbox::new(), "");
    let text = "flip.chain = true\nboard.map = '''\n. W B .\n. W . .\n. B . .\n'''";
    let position = &play(&studio, &json!({"text": text}), &moves("a1"))["position"];
    let waves: Value =
        items(&position["last"]["waves"]).iter().map(|it| each(it, "square")).collect();
    assert_eq!(waves, json!([["b1"], ["b2"]]));
}

#[test]
fn a_replay_says_where_it_stops_being_legal() {
    let studio = Studio::start(&Sandbox::new(), "");
    let (holed, game) =
        (json!({"text": "extends = 'othello'\nboard.unplayable = ['c3']"}), moves("f5 d6 c3 d3"));
    assert_eq!(play(&studio, &json!({"shipped": "othello"}), &game)["stopped"], Value::Null);
    let replay = play(&studio, &holed, &game);
    let reason = "c3 is unplayable: no disc can ever go there.";
    assert_eq!(replay["stopped"], json!({"index": 2, "move": "c3", "reason": reason}));
    assert_eq!(each(&replay["steps"], "move"), json!(["f5", "d6"]));
    assert_eq!(replay["position"]["status"], "Black to move.");
    let pasted = json!({"op": "import", "source": holed, "text": "F5d6 c3"});
    assert_eq!(studio.error(pasted), format!("move 3, c3, is illegal. {reason}"));
}

#[test]
fn a_swap_changes_who_sits_where() {
    let studio = Studio::start(&Sandbox::new(), "");
    let source = json!({"text": "extends = 'othello'\nturn.swap = true"});
    assert_eq!(play(&studio, &source, &moves("f5"))["position"]["canSwap"], true);
    assert_eq!(play(&studio, &source, &moves("f5 d6 swap"))["stopped"]["index"], 2);
    let game = json!({"moves": ["f5", "swap", "d6"], "players": ["Ada", "computer:2"]});
    let replay = play(&studio, &source, &game);
    assert_eq!(each(&replay["steps"], "player"), json!([0, 1, 0]));
    assert_eq!(each(&replay["position"]["sitting"], "name"), json!(["computer:2", "Ada"]));
    let exported = studio.ask(json!({"op": "export", "source": source, "game": game}));
    // Whoever loads a sent game takes the seat that is to move.
    for (form, second) in [("save", "computer:2"), ("sent", "")] {
        let imported = studio
            .ask(json!({"op": "import", "source": source, "game": game, "text": exported[form]}));
        assert_eq!(
            [&imported["game"]["moves"], &imported["game"]["players"]],
            [&game["moves"], &json!(["Ada", second])]
        );
    }
}

#[test]
fn a_save_of_other_rules_brings_them_and_its_position() {
    let studio = Studio::start(&Sandbox::new(), "");
    let board = "..****.............B.......BB......BW...........................";
    let (torus, save) = (json!({"shipped": "torus"}), format!("Ada\r\nBen\r\nBen\r\n{board}\r\n"));
    let imported = studio.ask(json!({"op": "import", "source": torus, "text": save}));
    let (source, game) = (&imported["source"], &imported["game"]);
    assert_eq!(play(&studio, source, game)["position"]["toMove"], "W");
    let exported = studio.ask(json!({"op": "export", "source": source, "game": game}));
    assert_eq!(exported["save"], save.replace('\r', ""));
    assert!(
        string(&play(&studio, &json!({"shipped": "6x6"}), game)["stopped"]["reason"])
            .contains("not fit")
    );
    assert!(
        studio.error(json!({"op": "import", "source": torus, "text": "\n"})).contains("nothing")
    );
    let damaged = json!({"op": "import", "source": torus, "text": save.replace("BW", "B")});
    assert!(studio.error(damaged).starts_with("cannot load the save"));
}

fn import(studio: &Studio, source: &Value, text: &str) -> Value {
    studio.ask(json!({"op": "import", "source": source, "text": text}))["game"].take()
}

#[test]
fn a_sent_game_survives_mail_and_links_and_is_refused_if_damaged_or_under_other_rules() {
    let studio = Studio::start(&Sandbox::new(), "");
    let source = json!({"text": "extends = 'othello'"});
    let game =
        json!({"start": "standard", "seed": "7", "moves": ["f5", "d6"], "players": ["Zoë", "Ben"]});
    let sent = string(&studio.ask(json!({"op": "export", "source": source, "game": game}))["sent"]);
    assert!(sent.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it)), "{sent}");
    let (head, tail) = sent.split_at(50);
    let renamed = json!({"text": "extends = 'othello'\nname = 'Mine'\nabout = 'New words'"});
    for text in [
        format!("Your move!\r\n> {head}\r\n> {tail}\r\n\r\nSee you\r\nZoë"),
        format!("https://elsewhere.test/flipwright-games/mine.html#{sent}."),
    ] {
        assert_eq!(import(&studio, &renamed, &text), game);
    }
    let refusal = |source: &Value, text: &str| {
        studio.error(json!({"op": "import", "source": source, "text": text}))
    };
    for damaged in [head, &sent[..sent.len() - 6], &format!("{head}AAAA{}", &tail[4..])] {
        assert!(refusal(&source, damaged).contains("damaged or cut short"), "{damaged}");
    }
    assert!(refusal(&source, &sent.replacen('1', "2", 1)).contains("newer"));
    for key in ["flip.max_run = 3", "score.winner = 'fewest'", "board.size = 10"] {
        let other = json!({"text": format!("extends = 'othello'\n{key}")});
        assert!(refusal(&other, &sent).contains("other rules"), "{key}");
    }
}

#[test]
fn replay_and_annotate_take_a_sent_game_and_find_its_rules() {
    let sandbox = Sandbox::new();
    let text = "extends = 'blackhole'\nname = 'Mine'\nturn.swap = true";
    sandbox.write("mine.toml", text);
    let (studio, source) = (Studio::start(&sandbox, ""), json!({"text": text}));
    let mut game = json!({"seed": "7", "players": ["Zoë", "Ben"]});
    let first = play(&studio, &source, &game)["position"]["legal"][0]["move"].take();
    game["moves"] = json!([first, "swap"]);
    let rows = play(&studio, &source, &game)["position"]["rows"].take();
    let sent = |source: &Value, game: &Value, with_rules: bool| {
        let asked = json!({"op": "export", "source": source, "game": game, "withRules": with_rules, "comment": "Fun\u{1b}!"});
        string(&studio.ask(asked)["sent"])
    };
    let (bare, whole) = (sent(&source, &game, false), sent(&source, &game, true));
    let (head, tail) = whole.split_at(60);
    sandbox.write("mail.txt", format!("\u{feff}Hello a1!\r\n> {head}\r\n> {tail}\r\nZoë"));
    let link = format!("https://elsewhere.test/flipwright2-games/mine.html#{bare}");
    for call in ["mail.txt".to_owned(), format!("'{link}' --variant mine.toml")] {
        let read = sandbox.run(&format!("replay {call} --json")).json();
        assert_eq!((&read["board"], &read["players"]), (&rows, &json!(["Ben", "Zoë"])), "{call}");
        assert_eq!(read["comment"], "Fun\u{1b}!");
    }
    for command in ["replay mail.txt", "annotate mail.txt --level 1"] {
        let said = sandbox.run(command).success();
        assert!(said.contains("Comment: Fun") && !said.contains('\u{1b}'), "{said}");
    }
    for (call, cause) in [
        (bare.as_str(), "a game of Mine: give its file"),
        ("mail.txt --variant blackhole", "other rules"),
        (head, "cut short"),
    ] {
        assert!(sandbox.run(&format!("replay {call}")).failure(1).contains(cause), "{call}");
    }
    let shipped = sent(&json!({"shipped": "6x6"}), &moves("c2"), false);
    assert_eq!(sandbox.run(&format!("replay {shipped} --json")).json()["moves"], json!(["c2"]));
}

/// Friends keep their links, so this one must open in every later release.
#[test]
fn a_sent_game_of_version_1_opens() {
    let sent = "flipwright1-eNoVjD0KhTAQhK_ymDrFw__Y6QU8gFgs7IpFjJJEQcS7u1YzfHwzNzytghZDWsS5DQbh\
                cBLR2uzfFHlurUFMFJI6mp4psEpRhJXUWndHlwRdjOiYFPTiMRms2_n9YC5_XOF5AcPGH7gA";
    let read = Sandbox::new().run(&format!("replay {sent} --json")).json();
    assert_eq!((&read["moves"], &read["players"]), (&json!(["f5", "d6"]), &json!(["Ada", "Ben"])));
}

#[test]
fn a_disc_let_go_over_any_square_lands_on_its_own_shelf() {
    let studio = Studio::start(&Sandbox::new(), "");
    let text = "flip.by = 'none'\nplace = { rule = 'anywhere', gravity = true }\n\
                board.map = \"\"\"\n. B\n. W\n* B\n. W\nB B\n\"\"\"";
    let drops = play(&studio, &json!({"text": text}), &moves(""))["position"]["drops"].take();
    assert_eq!(drops, json!({"a1": "a2", "a2": "a2", "a3": "a2", "a4": "a4", "a5": "a4"}));
}

#[test]
fn flags_are_read_whole_or_refused() {
    let (studio, source) = (Studio::start(&Sandbox::new(), ""), json!({"shipped": "othello"}));
    for text in [
        "--moves f5 d6 c3",
        "--moves=f5 d6 c3 --seed=3",
        "--moves \u{201c}f5 d6\u{201d} c3",
        "flipwright play othello --start standard --moves \"f5 d6 c3\"",
    ] {
        assert_eq!(import(&studio, &source, text)["moves"], json!(["f5", "d6", "c3"]), "{text}");
    }
    assert_eq!(import(&studio, &source, "--moves \"\"")["moves"], json!([]));
    for (text, cause) in [
        ("--moves", "nothing after --moves"),
        ("--start --moves f5", "nothing after --start"),
        ("--seed 3", "no moves"),
        ("--moves f5 --moves d6", "twice"),
        ("f5 --moves f5", "before the flags"),
        ("--set flip.chain=true --moves f5", "not --set"),
        ("--moves \"f5 d6", "not closed"),
    ] {
        let error = studio.error(json!({"op": "import", "source": source, "text": text}));
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn values_are_those_of_analyse_and_a_hint_is_legal() {
    let sandbox = Sandbox::new();
    let (studio, source, game) =
        (Studio::start(&sandbox, ""), json!({"shipped": "6x6"}), moves("e4 e5"));
    let found = studio.ask(json!({"op": "analyse", "source": source, "game": game, "level": 5}));
    let expected = sandbox.run("analyse 6x6 --moves e4e5 --level 5 --json").json();
    for field in ["move", "value", "exact"] {
        assert_eq!(each(&found["moves"], field), each(&expected["moves"], field));
    }
    let hint =
        studio.ask(json!({"op": "think", "source": source, "game": game, "player": "computer:5"}));
    assert!(items(&each(&found["moves"], "move")).contains(&hint["move"]));
    assert!(
        studio
            .error(json!({"op": "think", "source": source, "game": game}))
            .contains("no computer")
    );
}

#[test]
fn neighbours_on_a_hex_board_are_one_apart() {
    let studio = Studio::start(&Sandbox::new(), "");
    let variant = studio.ask(json!({"op": "variant", "source": {"shipped": "hexxagon"}}));
    let cells = items(&variant["board"]["cells"]);
    let from = cells.iter().find(|cell| cell["square"] == "e5").unwrap();
    let along =
        |cell: &Value, axis: &str| cell[axis].as_f64().unwrap() - from[axis].as_f64().unwrap();
    let near =
        cells.iter().filter(|cell| (along(cell, "x").hypot(along(cell, "y")) - 1.0).abs() < 0.01);
    assert_eq!(
        each(&near.cloned().collect(), "square"),
        json!(["e4", "f4", "d5", "f5", "d6", "e6"])
    );
}
