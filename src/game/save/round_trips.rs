//! Games under every kind of key come back from a save and from PGN.

use std::fs;
use std::path::Path;

use super::{long_text, parse};
use crate::engine::{Dice, Move, Rules, State, WIDEST};
use crate::game::{Board, History, Player};
use crate::record::{Format, Reader, Writer};

/// A whole game in which the swap is taken if it is offered, after `dealt` plies of an opening.
fn random_game(first: State, dealt: usize, dice: &mut Dice) -> Board {
    let players = ["Ada", "Ben", "Cy", "Di"].map(|name| Player::new(name).unwrap());
    let players = players[..first.rules().seats().len()].to_vec();
    let mut history = History::new(first);
    while let Some(turn) = dice.pick(&history.state().board_moves()) {
        history.play(turn).unwrap();
        if history.plies().len() <= dealt {
            history.end_opening();
        }
        _ = history.play(Move::Swap);
    }
    Board::after(players, history)
}

fn assert_comes_back(board: &Board) {
    let (history, text) = (board.history(), long_text(board));
    let loaded = parse(&text).unwrap_or_else(|cause| panic!("{cause}\n{text}")).board;
    assert_eq!(loaded.history().states(), history.states(), "{text}");
    assert_eq!(loaded.history().plies(), history.plies(), "{text}");
    assert_eq!(loaded.players(), board.players(), "{text}");

    let game = board.record();
    let (path, mut pgn) = (Path::new("game.pgn"), Vec::new());
    Writer::for_path(path).unwrap().write(&mut pgn, &game).unwrap();
    let mut reader = Reader::new(Box::new(&pgn[..]), path, Some(Format::Pgn), None).unwrap();
    let read = reader.next().unwrap().unwrap().game.unwrap();
    assert_eq!(read.plies, game.plies, "{text}");
    // PGN keeps one start, so its rules need not be equal.
    assert_eq!(read.end.to_node::<WIDEST>(), game.end.to_node(), "{text}");
    assert_eq!(read.end.outcome(), game.end.outcome(), "{text}");
    assert_eq!((read.is_misreported(), read.tags.players), (false, board.names()), "{text}");
}

#[test]
fn a_game_comes_back_from_its_start_its_middle_and_its_end() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let cases = ["goals.jsonl", "moves.jsonl", "formulas.jsonl"]
        .map(|it| fs::read_to_string(data.join(it)).unwrap());
    let (mut dice, mut swaps) = (Dice::new(0), 0);
    for (index, case) in cases.concat().lines().enumerate() {
        let case: serde_json::Value = serde_json::from_str(case).unwrap();
        let mut settings =
            Rules::from_toml(case["variant"].as_str().unwrap()).unwrap().settings().clone();
        settings.turn.swap = index % 2 == 0 && settings.playing_seats().count() == 2;
        let whole = random_game(Rules::compile(settings).start(None, 1).unwrap(), 0, &mut dice);
        let states = whole.history().states();
        let middle = random_game(states[states.len() / 2].clone(), index % 3, &mut dice);
        let end = random_game(whole.state().clone(), 0, &mut dice);
        swaps += usize::from(middle.state().is_swapped());
        [whole, middle, end].iter().for_each(assert_comes_back);
    }
    assert!(swaps > 40, "{swaps}");
}
