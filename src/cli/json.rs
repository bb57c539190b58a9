//! The JSON that several commands print.

use serde_json::{Map, Value, json};

use crate::engine::{Move, Points, Seat, State};

/// `19` or `19.5`.
pub(super) fn points(points: Points) -> Value {
    if points.halves() % 2 == 0 { (points.halves() / 2).into() } else { f64::from(points).into() }
}

pub(super) fn moves(moves: &[Move]) -> Value {
    moves.iter().map(Move::to_string).collect()
}

/// The fields of `show --json`.
pub(super) fn position(state: &State) -> Value {
    let rules = state.rules();
    let letter = |seat: Seat| rules.letter(seat).to_string();
    let score = |&seat: &Seat| (letter(seat), points(state.score(seat)));
    let mut fields = json!({
        "board": state.rows(),
        "to_move": state.to_move().map(letter),
        "legal": moves(&state.board_moves()),
        "score": rules.seats().iter().map(score).collect::<Map<String, Value>>(),
        "over": state.is_over(),
        "winners": state.winners().into_iter().map(letter).collect::<Value>(),
        "draw": state.is_draw(),
    });
    let captures = |&seat: &Seat| Some((letter(seat), state.captures(seat)?.into()));
    if let Some(captures) = rules.seats().iter().map(captures).collect::<Option<Map<_, _>>>() {
        fields["captures"] = captures.into();
    }
    fields
}
