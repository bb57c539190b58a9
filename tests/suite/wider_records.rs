//! Saves and records of games with goals, teams, the swap rule, and discs that move or leave.

use std::fs;
use std::io;

use flipwright::{Action, Board, Event, Interface, Player, Rules, State};
use serde_json::{Value, json};

use crate::common::{Sandbox, project_path};

/// Over after two moves, when the second team has 5 points and the first 3.
pub(crate) const TEAMS: &str = r#"
board.map = """
. . B W
G G G *
"""
flip.by = "none"
place.rule = "anywhere"
turn.order = ["B", "W", "R", "G"]
seats = [
  { name = "Black", disc = "B", team = "dark" },
  { name = "White", disc = "W", team = "light" },
  { name = "Red", disc = "R", team = "dark" },
  { name = "Green", disc = "G", team = "light" },
]
score.komi = { R = 1 }
"#;

/// Does these things in turn, and then quits.
struct Actions(std::vec::IntoIter<Action>);

impl Interface for Actions {
    fn ask(&mut self, _: &Board) -> io::Result<Action> {
        Ok(self.0.next().unwrap_or(Action::Quit))
    }

    fn tell(&mut self, _: &Board, event: &Event) -> io::Result<()> {
        assert!(!matches!(event, Event::NotSaved(_) | Event::SwapRefused), "{event:?}");
        Ok(())
    }
}

fn act(board: &mut Board, action: Action) {
    board.play(&mut Actions(vec![action].into_iter())).unwrap();
}

fn seated(start: State) -> Board {
    let players = ["Ada", "Ben", "Cy", "Di"].map(|name| Player::new(name).unwrap());
    Board::new(&players[..start.rules().seats().len()], start).unwrap()
}

/// Every position of a game whose turns are drawn by `seed`.
fn random_game(start: State, mut seed: usize) -> Vec<(State, Option<flipwright::Turn>)> {
    let (mut state, mut game) = (start, Vec::new());
    loop {
        seed = (seed * 1_103_515_245 + 12_345) % (1 << 31);
        let legal = state.legal_turns();
        let drawn = legal.get((seed >> 8) % legal.len().max(1)).copied();
        game.push((state.clone(), drawn));
        let Some(turn) = drawn else { return game };
        state.play_turn(turn).unwrap();
    }
}

fn case_variants() -> Vec<String> {
    let read = |name: &str| fs::read_to_string(project_path("tests/data").join(name)).unwrap();
    let variant = |line: &str| {
        serde_json::from_str::<Value>(line).unwrap()["variant"].as_str().unwrap().to_owned()
    };
    (read("goals.jsonl") + &read("moves.jsonl")).lines().map(variant).collect()
}

#[test]
fn a_random_game_comes_back_from_a_save_and_from_pgn() {
    let sandbox = Sandbox::new();
    let (mut dialogue, mut expected) = (String::new(), Vec::new());
    for (index, text) in case_variants().iter().enumerate() {
        let rules = Rules::from_toml(text).unwrap();
        let game = random_game(rules.start(None, 1).unwrap(), index);
        // A game that is over takes no `save`, so these stop one turn short.
        let [.., (before, Some(last)), (end, None)] = &game[..] else { continue };
        for first in [0, (game.len() - 1) / 2] {
            let (mut board, name) = (seated(game[first].0.clone()), format!("{index}-{first}"));
            for (_, turn) in &game[first..game.len() - 2] {
                if board.can_swap() {
                    act(&mut board, Action::Swap);
                }
                board.play_turn(turn.unwrap()).unwrap();
            }
            act(&mut board, Action::Save(sandbox.path(&name)));
            let mut loaded = Board::load(sandbox.path(&name)).unwrap();
            assert_eq!((loaded.state(), loaded.players()), (before, board.players()), "{text}");
            assert_eq!(loaded.can_swap(), board.can_swap(), "{text}");
            loaded.play_turn(*last).unwrap();
            assert_eq!(loaded.state(), end, "{text}");
            dialogue += &format!("3\n{name}\nexport {name}.pgn\nconcede\ny\n");
            expected.push((name, *last, loaded));
        }
    }
    assert!(expected.len() > 400, "{}", expected.len());
    sandbox.run_with_input("play", dialogue + "2\n").success();
    let finished = |(name, last, _): &(String, _, Board)| {
        let text = sandbox.read(&format!("{name}.pgn"));
        format!("{} {last} *\n\n", text.trim_end().strip_suffix('*').unwrap())
    };
    sandbox.write("all.pgn", expected.iter().map(finished).collect::<String>());
    let replayed = sandbox.run("replay all.pgn --json").success();
    assert_eq!(replayed.lines().count(), expected.len());
    for (line, (name, _, board)) in replayed.lines().zip(&expected) {
        let (found, end): (Value, _) = (serde_json::from_str(line).unwrap(), board.state());
        let names: Vec<&str> = board.players().iter().map(Player::name).collect();
        assert_eq!(found["players"], json!(names), "{name}");
        assert_eq!([&found["over"], &found["draw"]], [true, end.is_draw()], "{name}");
        assert_eq!(found["winners"].as_array().unwrap().len(), end.winners().len(), "{name}");
        let numbers = |field: &str| -> Vec<f64> {
            let seats = found[field].as_object().into_iter().flat_map(|it| it.values());
            seats.map(|number| number.as_f64().unwrap()).collect()
        };
        let seats = || end.rules().seats().iter().copied();
        let captures = seats().filter_map(|seat| end.captures(seat)).map(|count| count as f64);
        assert_eq!(numbers("captures"), captures.collect::<Vec<f64>>(), "{name}");
        let scores: Vec<f64> = seats().map(|seat| end.score(seat).into()).collect();
        assert_eq!(numbers("score"), scores, "{name}");
    }
}

fn replayed(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("replay {arguments} --json")).json()
}

#[test]
fn a_start_that_its_own_opening_has_won_stays_won() {
    let sandbox = Sandbox::new();
    let text = "extends = 'othello'\nwin.captures = 1\n[[starts]]\nid = 'won'\n\
                discs = { B = ['d5', 'e4'], W = ['d4', 'e5'] }\nmoves = 'f5'";
    sandbox.write("won.toml", text).write("none.pgn", "[Event \"x\"]\n*");
    sandbox.run("convert none.pgn out.pgn --variant won.toml").success();
    assert!(sandbox.read("out.pgn").contains(" captures=1,0 ended=captures,B\n"));
    assert_eq!(replayed(&sandbox, "out.pgn")["winners"], json!(["B"]));
}

#[test]
fn the_samples_with_counts_and_a_swap_still_open() {
    let sandbox = Sandbox::new();
    for (flag, name) in [("load", "save-1-counts.txt"), ("record", "variant-1-counts.pgn")] {
        sandbox.write(name, fs::read(project_path("tests/samples").join(name)).unwrap());
        let show =
            |moves: &str| sandbox.run(&format!("show --{flag} {name} {moves} --json")).json();
        let shown = show("");
        assert_eq!(shown["players"], json!(["Ben", "Ada"]), "{name}");
        assert_eq!((&shown["captures"], &shown["over"]), (&json!({"B": 1, "W": 0}), &json!(false)));
        // The fifth quiet turn, of which the start made the first.
        assert_eq!(show("--moves a1-b1")["over"], true, "{name}");
    }
}

#[test]
fn a_swap_is_kept_where_it_is_offered_and_refused_elsewhere() {
    let sandbox = Sandbox::new();
    let rule = "--set turn.swap=true";
    sandbox.write("in.pgn", "[Black \"Ada\"]\n[White \"Ben\"]\n1. f5 swap d6 2. c3 *");
    sandbox.write("in.txt", "f5\nswap\nd6\nc3");
    sandbox.run(&format!("convert in.pgn out.pgn {rule}")).success();
    assert!(sandbox.read("out.pgn").contains("1. f5 swap d6 2. c3 *"));
    for source in ["out.pgn".to_owned(), format!("in.txt {rule}"), format!("f5swapd6c3 {rule}")] {
        assert_eq!(replayed(&sandbox, &source)["moves"], json!(["f5", "swap", "d6", "c3"]));
    }
    assert_eq!(replayed(&sandbox, "out.pgn --after 1")["players"], json!(["Ben", "Ada"]));
    for moves in ["swap f5", "f5 d6 swap", "f5 swap swap d6"] {
        let refusal = sandbox.run(&format!("replay '{moves}' {rule}")).failure(1);
        assert!(refusal.contains("first change of seat"), "{moves}: {refusal}");
    }
    assert!(sandbox.run("replay in.pgn").failure(1).contains("no `turn.swap`"));
    // Without the rule it is a label, as any word is.
    sandbox.write("named.txt", "f5d6c3  Swap");
    assert_eq!(replayed(&sandbox, "named.txt")["moves"], json!(["f5", "d6", "c3"]));
}

#[test]
fn a_square_that_comes_again_begins_no_new_game_where_discs_move() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "a1-c3 g1-e1\nc3a1 e1g1\na1-c3 g1-e1\nc3-a1\n");
    let moves = json!(["a1-c3", "g1-e1", "c3-a1", "e1-g1", "a1-c3", "g1-e1", "c3-a1"]);
    assert_eq!(replayed(&sandbox, "game.txt --variant ataxx")["moves"], moves);
    assert_eq!(replayed(&sandbox, "f5-d6")["moves"], json!(["f5", "d6"]));
    let run = sandbox.run("replay 'a1-c3 g1-e1 c3-c4' --variant ataxx --json");
    assert!(run.stdout.contains(r#""moves":["a1-c3","g1-e1"]"#), "{run:?}");
    assert!(run.failure(1).contains("move 3, c3-c4, is illegal"));
}

#[test]
fn a_result_names_the_side_that_won() {
    let sandbox = Sandbox::new();
    sandbox.write("teams.toml", TEAMS).write("two.txt", "a1b1\n\nb1a1");
    sandbox.run("convert two.txt two.pgn --variant teams.toml").success();
    assert!(sandbox.read("two.pgn").contains("[Result \"0-1\"]"));
    assert!(sandbox.run("replay two.pgn").success().contains("won by White and Green"));
    let goal = r#"--set 'win.hold=["f5"]' --set score.komi.W=9"#;
    sandbox.run(&format!("convert f5 goal.pgn {goal}")).success();
    assert!(sandbox.read("goal.pgn").contains("[Result \"1-0\"]"));
    sandbox.write("wrong.pgn", sandbox.read("goal.pgn").replace("1-0", "0-1"));
    let warning = sandbox.run("replay wrong.pgn").stderr;
    assert!(warning.contains("given as 0-1") && warning.contains("won by Black"), "{warning}");
}

#[test]
fn only_pgn_takes_othello_with_another_key() {
    let sandbox = Sandbox::new();
    for (key, word) in [
        ("move.jump=2", "jump"),
        ("win.line=7", "row"),
        ("turn.swap=true", "swap"),
        ("place.touch=rival", "next to"),
        ("for.W.flip.max_run=2", "White"),
        ("score.winner=nobody", ""),
        ("turn.quiet_limit=9", ""),
    ] {
        for format in ["ggf", "sgf", "obf", "txt"] {
            let refusal = sandbox.run(&format!("convert f5d6 a.{format} --set {key}")).failure(1);
            let (_, lost) = refusal.split_once("It would lose:\n  ").expect(&refusal);
            assert!(lost.starts_with(char::is_alphabetic) && lost.contains(word), "{key}: {lost}");
        }
    }
}
