//! The JSON that several commands print.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::engine::{Move, Points, Rules, Seat, Square, State};

/// A number for each seat that plays, under its disc letter.
pub(super) type BySeat = Map<String, Value>;

/// What `show` and `replay` say of a position.
#[derive(Serialize)]
pub(super) struct PositionJson {
    board: Vec<String>,
    to_move: Option<char>,
    score: BySeat,
    over: bool,
    winners: Vec<char>,
    draw: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    captures: Option<BySeat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<BySeat>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<String, Vec<String>>,
}

impl PositionJson {
    pub(super) fn of(state: &State) -> PositionJson {
        let rules = state.rules();
        let captures = |seat: Seat| state.captures(seat).into();
        PositionJson {
            board: state.rows(),
            to_move: state.to_move().map(|seat| rules.letter(seat)),
            score: by_seat(rules, |seat| points(state.score(seat))),
            over: state.is_over(),
            winners: state.winners().into_iter().map(|seat| rules.letter(seat)).collect(),
            draw: state.is_draw(),
            captures: state.captures(state.due()).map(|_| by_seat(rules, captures)),
            points: state
                .points(state.due())
                .map(|_| by_seat(rules, |seat| state.points(seat).into())),
            marks: state
                .marks()
                .map(|(name, squares)| {
                    (name.to_owned(), squares.iter().map(Square::to_string).collect())
                })
                .collect(),
        }
    }
}

pub(super) fn by_seat(rules: &Rules, value: impl Fn(Seat) -> Value) -> BySeat {
    rules.seats().iter().map(|&seat| (rules.letter(seat).to_string(), value(seat))).collect()
}

/// `19` or `19.5`.
pub(super) fn number(number: f64) -> Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

pub(super) fn points(points: Points) -> Value {
    number(points.into())
}

pub(super) fn moves(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
