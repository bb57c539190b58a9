//! A game in progress as a page draws it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::replay::{Replay, Stopped};
use super::view::MarkedSquares;
use crate::engine::{IllegalMove, Move, Piece, Ply, Rules, Seat, Square, State};
use crate::game::{Board, Player};
use crate::render::{
    act_lines, ending_line, is_scored, move_line, outcome_line, status_with, tallies, why_pass,
};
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
    marks: Vec<MarkedSquares>,
    to_move: Option<char>,
    /// One for each seat that plays.
    sitting: Vec<Sitter>,
    /// Whose turn it is, or who has won.
    status: String,
    /// Why the game has ended.
    reason: Option<String>,
    /// Why the seat to move has to pass.
    why_pass: Option<String>,
    /// Teams' scores, captures and quiet turns, where they count.
    tallies: Vec<String>,
    /// Just `pass` for a seat that is stuck, and none at the end.
    legal: Vec<MoveEffect>,
    /// With gravity, where a disc lands that is let go over a square. It may still be illegal there.
    drops: BTreeMap<String, String>,
    /// Whether `swap` is legal too.
    can_swap: bool,
    last: Option<MoveEffect>,
    /// The last step in a sentence, or nothing.
    told: String,
    /// What `[[rules]]` did in the last round of turns, so that a quick reply hides none of it.
    acts: Vec<ActLine>,
    winners: Vec<char>,
    is_draw: bool,
    /// The squares of the row, or the held ones, that have ended the game.
    deciding: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ActLine {
    r#move: String,
    seat: char,
    words: String,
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
    /// None where it decides nothing.
    score: Option<f64>,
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
    /// The squares that `[[rules]]` change after that.
    ruled: Vec<DiscChange>,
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
        let seat_name = |seat: Seat| title(rules, seat, board.player(seat));
        let sitter = |&seat: &Seat| Sitter {
            seat: rules.letter(seat),
            player: state.player_of(seat),
            name: board.player(seat).name().to_owned(),
            is_computer: board.player(seat).is_computer(),
            score: is_scored(rules).then(|| state.score(seat).into()),
        };
        let last = plies.iter().zip(board.history().states()).rfind(|it| it.0.played != Move::Swap);
        let told = plies.last().map(|ply| move_line(&seat_name(ply.seat), ply, state));
        Position {
            rows: state.rows(),
            marks: MarkedSquares::all(rules, state.marks().map(|(_, squares)| names(squares))),
            to_move: state.to_move().map(|seat| rules.letter(seat)),
            sitting: rules.seats().iter().map(sitter).collect(),
            status: match state.outcome() {
                Some(outcome) => outcome_line(rules, outcome, seat_name),
                None => status_with(state, &seat_name(state.due())),
            },
            reason: ending_line(state, seat_name),
            why_pass: why_pass(state),
            tallies: tallies(state).into_iter().chain(komi(rules)).collect(),
            legal: state.board_moves().into_iter().map(|it| MoveEffect::of(state, it)).collect(),
            drops: drops(state),
            can_swap: board.can_swap(),
            last: last.map(|(ply, before)| MoveEffect::of(before, ply.played)),
            told: told.unwrap_or_default(),
            acts: last_acts(board),
            winners: state.winners().into_iter().map(|seat| rules.letter(seat)).collect(),
            is_draw: state.is_draw(),
            deciding: names(state.deciding_squares()),
        }
    }
}

fn last_acts(board: &Board) -> Vec<ActLine> {
    let (plies, rules) = (board.history().plies(), board.rules());
    let turns = plies.iter().zip(&board.history().states()[1..]);
    let lines = |(ply, after): (&Ply, &State)| {
        let (played, seat) = (ply.played.to_string(), rules.letter(ply.seat));
        let line = move |words| ActLine { r#move: played.clone(), seat, words };
        act_lines(ply, after).into_iter().map(line)
    };
    turns.skip(plies.len().saturating_sub(rules.seats().len())).flat_map(lines).collect()
}

/// `Ada (Black)`, or `Black` for the computer and for a person with no name.
pub(super) fn title(rules: &Rules, seat: Seat, player: &Player) -> String {
    let is_unnamed = rules.seats().iter().any(|&it| rules.seat_name(it) == player.name());
    let seat = printable(rules.seat_name(seat));
    if is_unnamed || player.is_computer() { seat } else { format!("{player} ({seat})") }
}

/// A disc falls from an empty square, and rises from a full one to the top of its pile.
fn drops(state: &State) -> BTreeMap<String, String> {
    let settings = state.rules().settings();
    if state.is_over() || !settings.of(state.due()).place.gravity {
        return BTreeMap::new();
    }
    let bears = |&square: &Square| {
        state.piece(square) == Piece::Empty
            && state.flips(Move::Place(square)) != Err(IllegalMove::Unsupported)
    };
    let rests: Vec<Square> = settings.board.squares().filter(bears).collect();
    let landing = |square: Square| {
        let column = || rests.iter().filter(|rest| rest.column() == square.column());
        let below = column().find(|rest| rest.row() >= square.row());
        let above = column().rfind(|rest| rest.row() < square.row());
        let is_empty = state.piece(square) == Piece::Empty;
        let rest = if is_empty { below } else { above.or(below) };
        Some((square.to_string(), rest?.to_string()))
    };
    let is_liftable = |&square: &Square| state.check_lifting(square).is_ok();
    settings.board.squares().filter(|it| !is_liftable(it)).filter_map(landing).collect()
}

/// The scores include it, so without this line they would not match the discs.
fn komi(rules: &Rules) -> Option<String> {
    let komis = rules.settings().score.komi.iter();
    let komis = komis.filter(|(_, komi)| komi.halves() != 0 && is_scored(rules));
    let komis =
        komis.map(|(&seat, komi)| format!("{komi} for {}", printable(rules.seat_name(seat))));
    Some(listed(komis, "and")).filter(|it| !it.is_empty()).map(|it| format!("With a komi of {it}"))
}

impl MoveEffect {
    fn of(before: &State, legal: Move) -> MoveEffect {
        let (mut after, settings) = (before.clone(), before.rules().settings());
        let ply = after.play_ply(legal).expect("the move is legal");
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
            ruled: ply.changed_by_rules(before.rules()).map(change).collect(),
            waves: waves.map(|wave| wave.into_iter().map(change).collect()).collect(),
        }
    }
}
