//! A game in progress as a page draws it.

use serde_json::{Value, json};

use super::Replay;
use crate::engine::{Move, Piece, Ply, Rules, Seat, Square, State};
use crate::game::Board;
use crate::render::{played_line, status_with, tallies};
use crate::studio::request::{names, object};
use crate::support::text::{listed, printable};

pub(super) fn of(replay: &Replay) -> Value {
    let (history, rules) = (replay.board.history(), replay.board.rules());
    let step = |(index, ply): (usize, &Ply)| {
        object([
            ("move", ply.played.to_string().into()),
            ("seat", json!(rules.letter(ply.seat))),
            ("player", history.player(index).into()),
        ])
    };
    object([
        ("start", replay.start.id.as_str().into()),
        ("steps", history.plies().iter().enumerate().map(step).collect()),
        ("stopped", json!(replay.stopped)),
        ("position", position(&replay.board)),
    ])
}

fn position(board: &Board) -> Value {
    let (state, history, rules) = (board.state(), board.history(), board.rules());
    let sitting = |&seat: &Seat| {
        json!({
            "seat": rules.letter(seat),
            "player": state.player_of(seat),
            "name": board.player(seat).name(),
            "isComputer": board.player(seat).is_computer(),
            "score": f64::from(state.score(seat)),
        })
    };
    let last = history.plies().iter().zip(history.states()).rfind(|it| it.0.played != Move::Swap);
    object([
        ("rows", state.rows().into()),
        ("toMove", json!(state.to_move().map(|seat| rules.letter(seat)))),
        ("sitting", rules.seats().iter().map(sitting).collect()),
        ("status", status_with(state, &printable(rules.seat_name(state.due()))).into()),
        ("tallies", tallies(state).into_iter().chain(komi(rules)).collect()),
        ("legal", state.board_moves().into_iter().map(|legal| turn(state, legal)).collect()),
        ("canSwap", board.can_swap().into()),
        ("last", last.map(|(ply, before)| turn(before, ply.played)).into()),
        ("told", told(board).unwrap_or_default().into()),
        ("winners", names(state.winners().into_iter().map(|seat| rules.letter(seat)))),
        ("isDraw", state.is_draw().into()),
        ("deciding", names(state.deciding_squares())),
    ])
}

/// The scores include it, so without this line they would not match the discs.
fn komi(rules: &Rules) -> Option<String> {
    let komis = rules.settings().score.komi.iter().filter(|(_, komi)| komi.halves() != 0);
    let komis =
        komis.map(|(&seat, komi)| format!("{komi} for {}", printable(rules.seat_name(seat))));
    Some(listed(komis, "and")).filter(|it| !it.is_empty()).map(|it| format!("With a komi of {it}"))
}

fn turn(before: &State, legal: Move) -> Value {
    let (after, settings) = (before.then(legal), before.rules().settings());
    let letter = |piece: Piece| Value::from(settings.letter(piece).to_string());
    let name = |square: Option<Square>| Value::from(square.map(|it| it.to_string()));
    let change = |square: Square| {
        let (was, becomes) = (letter(before.piece(square)), letter(after.piece(square)));
        object([("square", name(Some(square))), ("was", was), ("becomes", becomes)])
    };
    let waves = before.waves(legal).into_iter();
    object([
        ("move", legal.to_string().into()),
        ("seat", letter(Piece::Disc(before.due()))),
        ("from", name(legal.origin())),
        ("to", name(legal.square())),
        ("waves", waves.map(|wave| wave.into_iter().map(change).collect::<Value>()).collect()),
    ])
}

fn told(board: &Board) -> Option<String> {
    let ply = board.history().plies().last()?;
    Some(played_line(&printable(board.rules().seat_name(ply.seat)), ply, board.state()))
}
