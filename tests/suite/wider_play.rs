//! Goals, teams, gravity, the swap and moving discs, as a player or a program meets them.

use std::io;

use flipwright::{Action, Board, Event, Game, Interface, Move, Player, Rules, Square};

use crate::common::{Sandbox, assert_snapshot, project_path};

const DUEL: &str = "--player Ada --player Ben";
const SWAPPING: &str = "play 4x4 --set turn.swap=true";

/// Black and Red against White and Green, with one empty square, where Black turns one white disc.
const TEAMS: &str = r#"
board.map = """
B W . R
G G R R
"""
seats = [
    { name = "Black", disc = "B", team = "north" },
    { name = "White", disc = "W", team = "south" },
    { name = "Red", disc = "R", team = "north" },
    { name = "Green", disc = "G", team = "south" },
]
"#;

/// Two discs that can only slide.
const SLIDERS: &str = r#"
board.map = """
B . . .
. . * .
. . . W
"""
place.supply = 0
move.slide = "orthogonal"
turn.quiet_limit = 3
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("teams.toml", TEAMS).write("sliders.toml", SLIDERS);
    sandbox
}

/// Plays with `answers`, which are set apart by `|`.
fn talk(arguments: &str, answers: &str) -> String {
    sandbox().run_with_input(arguments, answers.replace('|', "\n") + "\n").success()
}

#[track_caller]
fn assert_says(text: &str, wanted: &[&str]) {
    let words = text.split_whitespace().collect::<Vec<&str>>().join(" ");
    wanted.iter().for_each(|it| assert!(words.contains(it), "{it:?} is not in:\n{text}"));
}

#[test]
fn columns_are_moves_under_gravity_and_the_winning_row_is_marked() {
    let arguments = format!("play four-in-a-row {DUEL} --moves a6a5b6b5c6c5");
    assert_snapshot("dialogue_gravity", &talk(&arguments, "d1|z|legal|D|2"));
    let full = format!("play four-in-a-row {DUEL} --moves a6a5a4a3a2a1");
    assert_says(&talk(&full, "a|q"), &["Column a has no legal square.", "--resume"]);
    let ledge = format!("play four-in-a-row {DUEL} --set board.unplayable=[\\\"a3\\\"]");
    assert_says(&talk(&ledge, "a"), &["several legal squares: type a2 or a6."]);
}

#[test]
fn a_disc_is_shown_its_squares_moved_and_taken_back() {
    let answers = "a1|c3|a1-a4|g1-e1|b1-b3|a1c3|legal|undo|history";
    assert_snapshot("dialogue_moving", &talk(&format!("play ataxx {DUEL}"), answers));
}

#[test]
fn each_new_refusal_has_its_reason() {
    let placing =
        |rule: &str| format!("play othello {DUEL} --set place.rule=anywhere --set {rule}");
    for (arguments, answer, reason) in [
        (placing("place.touch=rival"), "a1", "a1 is not next to a rival's disc"),
        (placing("place.avoid=own"), "d6", "d6 is next to a disc of yours"),
        (placing("place.avoid=rival"), "c3", "c3 is next to a rival's disc"),
        (placing("for.W.move.jump=2"), "d5-d7", "Your discs do not move."),
        (format!("play sliders.toml {DUEL}"), "pass", "You can move a disc, so"),
        (
            format!("play sliders.toml {DUEL}"),
            "b1",
            "no discs to place. A disc can move there: a1-b1.",
        ),
        (format!("play sliders.toml {DUEL}"), "a1-b2", "it slides straight over empty squares"),
        (format!("play sliders.toml {DUEL}"), "a1-c2", "c2 is unplayable"),
        (format!("play sliders.toml {DUEL}"), "a1-a9", "a9 is off the board"),
        (format!("play ataxx {DUEL} --set 'flip.locked=[\"a1\"]'"), "a1", "a1 is locked"),
        (format!("play othello {DUEL}"), "swap", "no swap rule"),
    ] {
        assert_says(&talk(&arguments, answer), &[reason]);
    }
}

#[test]
fn an_ending_names_its_goal_or_limit() {
    for (arguments, ending) in [
        ("tic-tac-toe --moves a1a2b1b2c1", "has 3 in a row: a1, b1 and c1."),
        ("othello --set win.losing_line=3 --moves d3", "which loses: d3, d4 and d5. White wins."),
        ("othello --set win.captures=1 --moves d3", "captured 1 disc, which meets the goal of 1."),
        ("othello --set 'win.hold=[\"d3\"]' --moves d3", "Black holds 1 goal square: d3."),
        ("othello --set win.wipe_out=true --moves f5d6c5f4e3f6g5e6e7", "wiped out all rival discs"),
        (
            "sliders.toml --moves a1b1d3c3b1a1",
            "placed for 3 turns, which is the limit. It is a draw",
        ),
    ] {
        assert_says(&sandbox().run(&format!("show {arguments}")).success(), &[ending]);
    }
}

#[test]
fn a_team_wins_together_by_the_sum_of_its_scores() {
    let text = talk(&format!("play teams.toml {DUEL} --player Cy --player Di"), "c1|2");
    let sides = "Sides: Team north (B and R) 4, Team south (W and G) 3";
    assert_says(&text, &[sides, "Team north (Ada and Cy) wins, 6 to 2."]);
    let end = sandbox().run("show teams.toml --moves c1 --json").json();
    assert_eq!((&end["winners"], &end["draw"]), (&serde_json::json!(["B", "R"]), &false.into()));
    let solved = sandbox().run("solve teams.toml").success();
    assert_says(&solved, &["Team north (Black and Red) wins by 4."]);
}

#[test]
fn removed_discs_are_marked_counted_and_told() {
    let arguments = format!("play othello {DUEL} --set flip.effect=remove --set win.captures=9");
    let told = "Took back 1 move: Ada (B) played d3 and removed d4.";
    assert_says(&talk(&arguments, "d3|undo"), &["(.)", "( ) removed", "B 1/9, W 0/9", told]);
}

#[test]
fn hundreds_of_legal_moves_take_a_few_lines() {
    assert_says(&talk(&format!("play gomoku {DUEL}"), ""), &["Legal moves: any empty square"]);
    let many = "show 16x16 --set move.jump=[2,3,4] --moves h7";
    let count = sandbox().run(&format!("{many} --json")).json()["legal"].as_array().unwrap().len();
    let text = talk(&format!("play {} {DUEL}", &many[5..]), "");
    assert_says(&text, &[&format!(", and {} moves of the disc on i9", count - 3)]);
}

#[test]
fn the_swap_is_offered_once_and_is_undone_like_a_move() {
    let answers = "swap|b1|swap|swap|a1|history|undo|undo|redo|quit";
    assert_snapshot("dialogue_swap", &talk(&format!("{SWAPPING} {DUEL}"), answers));
}

#[test]
fn the_swap_comes_after_a_dealt_opening_unless_the_moves_have_it() {
    let text = talk(&format!("{SWAPPING} {DUEL} --moves b1"), "swap|a1|swap");
    assert_says(&text, &["too early", "Ada swapped seats to play White (W)"]);
    let text = talk(&format!("{SWAPPING} {DUEL} --moves 'b1 swap'"), "swap");
    assert_says(&text, &["Ada (W)>", "too late"]);
    let sandbox = sandbox();
    sandbox.write("list.txt", "b1a1\n");
    let arguments = format!("{SWAPPING} {DUEL} --openings list.txt");
    let text = sandbox.run_with_input(&arguments, "a2\nswap\nexport game.pgn\n").success();
    assert_says(&text, &["Ben swapped seats to play Black (B)"]);
    let judged = sandbox.run("annotate game.pgn --json").json();
    assert_eq!(judged["moves"].as_array().unwrap().len(), 1);
}

/// White wins 4x4 whatever Black's first move.
#[test]
fn the_computer_swaps_into_the_better_seat_and_hints_at_that() {
    let arguments = format!("{SWAPPING} --set score.komi.B=20 --player Ada");
    let text = talk(&format!("{arguments} --player computer:8"), "b1|undo");
    assert_says(&text, &["computer:8 swapped seats", "Ada (W)>", "Took back 2 moves", "Ada (B)>"]);
    assert_says(&talk(&format!("{arguments} --player Ben"), "b1|hint"), &["Hint: swap."]);
    assert!(
        !talk(&format!("{SWAPPING} --player Ada --player computer:8"), "b1").contains("swapped")
    );
}

#[test]
fn values_are_results_where_a_goal_decides() {
    let arguments = "tic-tac-toe --moves a1a2b1b2";
    let text = sandbox().run(&format!("analyse {arguments}")).success();
    assert_says(&text, &["Best first: c1:+1", "1 for a win and -1 for a loss"]);
    assert_says(
        &talk(&format!("play {arguments} {DUEL}"), "hint"),
        &["c1. With perfect play you win"],
    );
}

#[test]
fn an_export_says_that_it_would_replace_a_save() {
    let text = talk(&format!("play othello {DUEL}"), "save game.txt|export game.txt|n");
    assert_says(&text, &["game.txt is a saved game.", "Not exported."]);
}

/// Plays the last of the legal ones.
struct LastMove;

impl Interface for LastMove {
    fn ask(&mut self, board: &Board) -> io::Result<Action> {
        Ok(Action::Play(*board.state().legal_moves().last().unwrap()))
    }

    fn tell(&mut self, _: &Board, event: &Event) -> io::Result<()> {
        assert!(!matches!(event, Event::Refused(..)), "{event:?}");
        Ok(())
    }
}

/// Does these actions, and then quits.
struct Script<I>(I);

impl<I: Iterator<Item = Action>> Interface for Script<I> {
    fn ask(&mut self, _: &Board) -> io::Result<Action> {
        Ok(self.0.next().unwrap_or(Action::Quit))
    }

    fn tell(&mut self, _: &Board, _: &Event) -> io::Result<()> {
        Ok(())
    }
}

fn ataxx(second: &str) -> Board {
    let players = ["Ada", second].map(|name| Player::new(name).unwrap());
    Board::new(players, Rules::load("ataxx").unwrap().start(None, 0).unwrap()).unwrap()
}

#[test]
fn a_program_moves_a_disc_in_one_move() {
    let mut board = ataxx("Ben");
    let (first, [from, to]) =
        (board.state().clone(), ["a1", "c3"].map(|it| it.parse::<Square>().unwrap()));
    assert_eq!(board.make_move(Move::Place(from)), Err(flipwright::IllegalMove::Taken));
    assert_eq!(board.make_move(Move::Shift { from, to }), Ok(vec![]));
    assert_eq!(board.current_player().unwrap().name(), "Ben");
    assert_eq!([from, to].map(|at| board.position(at).unwrap().can_play()), [true, false]);
    board.play(&mut Script([Action::Undo].into_iter())).unwrap();
    assert_eq!(board.state(), &first);

    let mut game = Game::from(ataxx("random"));
    game.start(&mut LastMove).unwrap();
    assert!(!game.board().winners().is_empty());
}

#[test]
fn a_game_of_the_most_turns_ends_there_and_is_undone() {
    let sandbox = Sandbox::new();
    let roomy = "board.map = '''\nB.........\n..........\n..........\nW.........'''\n\
                 flip.by = 'none'\nplace.rule = 'anywhere'\nmove.jump = 1\nturn.quiet_limit = 10000";
    let rules = Rules::load(sandbox.write("long.toml", roomy).path("long.toml").to_str().unwrap());
    let players = ["Ada", "Ben"].map(|name| Player::new(name).unwrap());
    let mut board = Board::new(players, rules.unwrap().start(None, 0).unwrap()).unwrap();
    // A disc each is placed now and then, to stay within the quiet limit.
    let idle = ["a1-b1", "a4-b4", "b1-a1", "b4-a4"].map(|it| it.parse::<Move>().unwrap());
    let placed = |column| [1, 2].map(|row| Move::Place(Square::new(column, row).unwrap()));
    let turns = (0..10).flat_map(|column| [idle.repeat(2499), placed(column).into()].concat());
    for turn in turns.chain(idle.repeat(5)).take(99_999) {
        board.make_move(turn).unwrap();
    }
    let last = board.state().clone();
    let there_and_back = [vec![Action::Undo; 50_000], vec![Action::Redo; 50_000]].concat();
    board.play(&mut Script(there_and_back.into_iter())).unwrap();
    assert_eq!(board.state(), &last);
    board.make_move(idle[3]).unwrap();
    assert!(board.state().is_draw());
}

#[test]
fn a_leader_who_stalls_in_ataxx_gets_a_draw() {
    let game = project_path("tests/data/inputs/ataxx-fifty.txt");
    let replay = |more: &str| {
        Sandbox::new().run(&format!("replay {} --variant ataxx {more}", game.display())).success()
    };
    assert!(replay("").contains("It is a draw"), "{}", replay(""));
    assert!(replay("--set turn.at_limit=score").contains("Black wins"));
}
