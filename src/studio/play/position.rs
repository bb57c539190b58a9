//! A game in progress as a page draws it.

use serde_json::{Value, json};

use super::Replay;
use crate::engine::{Piece, Rules, Seat, Square, State, Turn};
use crate::game::Board;
use crate::record::SWAP;
use crate::render::{played_line, status_with, tallies};
use crate::studio::request::{names, object};
use crate::support::text::{listed, printable};

pub(super) fn of(replay: &Replay) -> Value {
    let (history, rules) = (replay.board.history(), replay.board.rules());
    let step = |step: usize| {
        let (ply, first_seat) = (history.ply_of(step).map(|it| it.0), history.first_seat(step));
        object([
            ("move", ply.map_or(SWAP.to_owned(), |ply| ply.played.to_string()).into()),
            ("seat", json!(rules.letter(ply.map_or(first_seat, |ply| ply.seat)))),
            ("player", rules.place_of(first_seat).into()),
        ])
    };
    object([
        ("start", replay.start.id.as_str().into()),
        ("steps", (0..history.steps()).map(step).collect()),
        ("stopped", json!(replay.stopped)),
        ("position", position(&replay.board)),
    ])
}

fn position(board: &Board) -> Value {
    let (state, history, rules) = (board.state(), board.history(), board.rules());
    let sitting = |(place, &seat): (usize, &Seat)| {
        json!({
            "seat": rules.letter(seat),
            "player": if history.swapped_at().is_some() { 1 - place } else { place },
            "name": board.player(seat).name(),
            "isComputer": board.player(seat).is_computer(),
            "score": f64::from(state.score(seat)),
        })
    };
    let last = history.plies().last().zip(history.states().iter().nth_back(1));
    object([
        ("rows", state.rows().into()),
        ("toMove", json!(state.to_move().map(|seat| rules.letter(seat)))),
        ("sitting", rules.seats().iter().enumerate().map(sitting).collect()),
        ("status", status_with(state, &printable(rules.seat_name(state.due()))).into()),
        ("tallies", tallies(state).into_iter().chain(komi(rules)).collect()),
        ("legal", state.legal_turns().into_iter().map(|legal| turn(state, legal)).collect()),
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

fn turn(before: &State, legal: Turn) -> Value {
    let (after, settings) = (before.then(legal), before.rules().settings());
    let letter = |piece: Piece| Value::from(settings.letter(piece).to_string());
    let name = |square: Option<Square>| Value::from(square.map(|it| it.to_string()));
    let change = |square: Square| {
        let (was, becomes) = (letter(before.piece(square)), letter(after.piece(square)));
        object([("square", name(Some(square))), ("was", was), ("becomes", becomes)])
    };
    let waves = before.turn_waves(legal).into_iter();
    object([
        ("move", legal.to_string().into()),
        ("seat", letter(Piece::Disc(before.due()))),
        ("from", name(legal.origin())),
        ("to", name(legal.square())),
        ("waves", waves.map(|wave| wave.into_iter().map(change).collect::<Value>()).collect()),
    ])
}

fn told(board: &Board) -> Option<String> {
    let step = board.history().steps().checked_sub(1)?;
    Some(match board.history().ply_of(step) {
        Some((ply, after)) => {
            played_line(&printable(board.rules().seat_name(ply.seat)), ply, after)
        }
        None => "The players have swapped seats.".to_owned(),
    })
}
