//! A game in progress as a page draws it.

use serde::Serialize;

use super::replay::{Replay, Stopped};
use crate::engine::{Move, Ply, Rules, Seat, Square, State};
use crate::game::Board;
use crate::render::{played_line, status_with, tallies};
use crate::studio::request::names;
use crate::support::text::{listed, printable};

/// A game, played as far as it is legal.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Played {
    /// The id of the start that was used.
    start: String,
    /// The legal moves, with every pass but one that is now due.
    steps: Vec<Step>,
    stopped: Option<Stopped>,
    /// After the steps.
    position: Position,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Step {
    r#move: String,
    seat: char,
    /// Who made it: an index of the game's `players`.
    player: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Position {
    /// `rows[cell.row][cell.column]` is a piece.
    rows: Vec<String>,
    to_move: Option<char>,
    /// One for each seat that plays.
    sitting: Vec<Sitter>,
    /// Whose turn it is, or how the game has ended.
    status: String,
    /// Teams' scores, captures and quiet turns, where they count.
    tallies: Vec<String>,
    /// Just `pass` for a seat that is stuck, and none at the end.
    legal: Vec<MoveEffect>,
    /// Whether `swap` is legal too.
    can_swap: bool,
    last: Option<MoveEffect>,
    /// The last step in a sentence, or nothing.
    told: String,
    winners: Vec<char>,
    is_draw: bool,
    /// The squares of the row, or the held ones, that have ended the game.
    deciding: Vec<String>,
}

/// Who sits in a seat now.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Sitter {
    seat: char,
    /// An index of the game's `players`.
    player: usize,
    name: String,
    is_computer: bool,
    score: f64,
}

/// A move, and what it does to the board.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct MoveEffect {
    r#move: String,
    seat: char,
    /// The square that a moved disc leaves.
    from: Option<String>,
    to: Option<String>,
    /// The discs that change, wave by wave.
    waves: Vec<Vec<DiscChange>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DiscChange {
    square: String,
    was: char,
    becomes: char,
}

impl Played {
    pub(super) fn of(Replay { board, start, stopped, .. }: Replay) -> Played {
        let step = |(index, ply): (usize, &Ply)| Step {
            r#move: ply.played.to_string(),
            seat: board.rules().letter(ply.seat),
            player: board.history().player(index),
        };
        let steps = board.history().plies().iter().enumerate().map(step).collect();
        Played { start: start.id, steps, stopped, position: Position::of(&board) }
    }
}

impl Position {
    fn of(board: &Board) -> Position {
        let (state, plies, rules) = (board.state(), board.history().plies(), board.rules());
        let seat_name = |seat: Seat| printable(rules.seat_name(seat));
        let sitter = |&seat: &Seat| Sitter {
            seat: rules.letter(seat),
            player: state.player_of(seat),
            name: board.player(seat).name().to_owned(),
            is_computer: board.player(seat).is_computer(),
            score: state.score(seat).into(),
        };
        let last = plies.iter().zip(board.history().states()).rfind(|it| it.0.played != Move::Swap);
        let told = plies.last().map(|ply| played_line(&seat_name(ply.seat), ply, state));
        Position {
            rows: state.rows(),
            to_move: state.to_move().map(|seat| rules.letter(seat)),
            sitting: rules.seats().iter().map(sitter).collect(),
            status: status_with(state, &seat_name(state.due())),
            tallies: tallies(state).into_iter().chain(komi(rules)).collect(),
            legal: state.board_moves().into_iter().map(|it| MoveEffect::of(state, it)).collect(),
            can_swap: board.can_swap(),
            last: last.map(|(ply, before)| MoveEffect::of(before, ply.played)),
            told: told.unwrap_or_default(),
            winners: state.winners().into_iter().map(|seat| rules.letter(seat)).collect(),
            is_draw: state.is_draw(),
            deciding: names(state.deciding_squares()),
        }
    }
}

/// The scores include it, so without this line they would not match the discs.
fn komi(rules: &Rules) -> Option<String> {
    let komis = rules.settings().score.komi.iter().filter(|(_, komi)| komi.halves() != 0);
    let komis =
        komis.map(|(&seat, komi)| format!("{komi} for {}", printable(rules.seat_name(seat))));
    Some(listed(komis, "and")).filter(|it| !it.is_empty()).map(|it| format!("With a komi of {it}"))
}

impl MoveEffect {
    fn of(before: &State, legal: Move) -> MoveEffect {
        let (after, settings) = (before.then(legal), before.rules().settings());
        let change = |square: Square| DiscChange {
            square: square.to_string(),
            was: settings.letter(before.piece(square)),
            becomes: settings.letter(after.piece(square)),
        };
        let waves = before.waves(legal).into_iter();
        MoveEffect {
            r#move: legal.to_string(),
            seat: before.rules().letter(before.due()),
            from: legal.origin().map(|square| square.to_string()),
            to: legal.square().map(|square| square.to_string()),
            waves: waves.map(|wave| wave.into_iter().map(change).collect()).collect(),
        }
    }
}
