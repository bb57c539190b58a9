//! Why a move is refused, and what to do instead.

use super::acts::cited_rule;
use super::{landings, squares_in_words};
#[cfg(feature = "cli")]
use crate::engine::Piece;
use crate::engine::{IllegalMove, Move, MoveRules, Rules, Square, State};
use crate::support::text::{listed, sentence};
use crate::variant::formula_in_words;

/// So many other ways to a square are named.
const MOST_SUGGESTED: usize = 3;

pub(crate) fn refusal(state: &State, attempt: Move, reason: IllegalMove) -> String {
    let (Some(to), from) = (attempt.square(), attempt.origin()) else {
        return match reason {
            IllegalMove::GameOver => "The game is over.",
            _ if attempt == Move::Swap => return sentence(reason),
            IllegalMove::MustMove => "You can move a disc, so you cannot forfeit the turn.",
            _ => "You can move, so you cannot forfeit the turn.",
        }
        .to_owned();
    };
    let cause = cause(state, from.unwrap_or(to), to, reason);
    let advice = match from {
        _ if reason == IllegalMove::Unsupported => lowest_below(state, to),
        Some(from) if reason == IllegalMove::OutOfReach => Some(reach(state, from)),
        Some(_) => None,
        None => ways_to(state, to),
    };
    advice.map_or(cause.clone(), |advice| format!("{cause} {advice}"))
}

/// `from` is `to` unless a disc is moved.
fn cause(state: &State, from: Square, to: Square, reason: IllegalMove) -> String {
    let (rules, own) = (state.rules(), state.rules().settings().of(state.due()));
    match reason {
        IllegalMove::OffBoard => {
            let stray = if rules.settings().board.contains(from) { to } else { from };
            off_board(&stray.to_string(), rules)
        }
        IllegalMove::Unplayable => format!("{to} is unplayable: no disc can ever go there."),
        IllegalMove::Taken => format!("{to} is taken: there is a disc on it."),
        IllegalMove::OutOfDiscs if own.place.supply == Some(0) => {
            "You have no discs to place.".to_owned()
        }
        IllegalMove::OutOfDiscs => "You have no discs left to place.".to_owned(),
        IllegalMove::OutsideOpeningZone => {
            let zone = squares_in_words(own.place.opening_zone.iter().copied());
            format!("{to} is outside the opening zone: {zone} must be filled first.")
        }
        IllegalMove::FlipsNothing if own.removes_discs() => {
            format!("{to} removes nothing, and your move must remove a disc.")
        }
        IllegalMove::FlipsNothing => format!("{to} flips nothing, and your move must flip."),
        IllegalMove::NotAdjacent => format!("{to} is not next to a disc."),
        IllegalMove::Unsupported => format!("{to} has nothing under it: columns fill from below."),
        IllegalMove::AwayFromOwn => format!("{to} is not next to a disc of yours, as it must be."),
        IllegalMove::AwayFromRival => format!("{to} is not next to a rival's disc, as it must be."),
        IllegalMove::NextToOwn => format!("{to} is next to a disc of yours, and must not be."),
        IllegalMove::NextToRival => format!("{to} is next to a rival's disc, and must not be."),
        IllegalMove::DiscsStay => "Your discs do not move. Type one square at a time.".to_owned(),
        IllegalMove::NotOwnDisc if state.piece(from).is_disc() => {
            format!("The disc on {from} is not yours, so you cannot move it.")
        }
        IllegalMove::NotOwnDisc => format!("There is no disc on {from} to move."),
        IllegalMove::Locked => format!("{from} is locked, so the disc on it stays there."),
        IllegalMove::OutOfReach => {
            format!("The disc on {from} cannot reach {to}: {}.", gait(own.movement))
        }
        IllegalMove::OutsideOnly => {
            let only = own
                .place
                .only
                .as_ref()
                .map(|it| formula_in_words(rules.settings(), it))
                .unwrap_or_default();
            format!("{to} is not one of {only}, where a disc must go.")
        }
        IllegalMove::Forbidden { rule } => {
            let attempt = if from == to { Move::Place(to) } else { Move::Shift { from, to } };
            format!("{attempt} is forbidden. {}", cited_rule(rules.settings(), rule))
        }
        IllegalMove::GameOver
        | IllegalMove::MustPlace
        | IllegalMove::MustMove
        | IllegalMove::NoSwapRule
        | IllegalMove::SwapTooEarly
        | IllegalMove::SwapTooLate => sentence(reason),
    }
}

pub(crate) fn off_board(what: &str, rules: &Rules) -> String {
    let last = Square::all(rules.width(), rules.height()).last().expect("a board has a square");
    format!("{what} is off the board, which runs from a1 to {last}.")
}

fn gait(movement: &MoveRules) -> String {
    let unit = if movement.jump.last() == Some(&1) { "step" } else { "steps" };
    let jumps = format!("jumps exactly {} {unit}", listed(&movement.jump, "or"));
    let slides = "slides straight over empty squares".to_owned();
    let ways = [(movement.jump.is_empty(), jumps), (movement.slide.is_empty(), slides)];
    format!("it {}", listed(ways.into_iter().filter(|way| !way.0).map(|way| way.1), "or"))
}

fn lowest_below(state: &State, square: Square) -> Option<String> {
    let below = in_column(state, square.column()).into_iter().find(|it| it.row() > square.row());
    below.map(|below| format!("You can play {below}."))
}

/// The moves of discs that lead to a square where none can be placed.
fn ways_to(state: &State, square: Square) -> Option<String> {
    let mut ways = state.board_moves();
    ways.retain(|legal| legal.square() == Some(square));
    ways.truncate(MOST_SUGGESTED);
    (!ways.is_empty()).then(|| format!("A disc can move there: {}.", listed(ways, "or")))
}

/// The squares of a column where a disc can be placed, from the top.
pub(crate) fn in_column(state: &State, column: usize) -> Vec<Square> {
    let placements = state.board_moves().into_iter().filter(|legal| legal.origin().is_none());
    placements.filter_map(Move::square).filter(|square| square.column() == column).collect()
}

/// Whether naming this square means the disc on it, which the mover's rules let it move.
#[cfg(feature = "cli")]
pub(crate) fn is_own_disc(state: &State, square: Square) -> bool {
    let seat = state.due();
    state.rules().settings().of(seat).moves_discs() && state.piece(square) == Piece::Disc(seat)
}

/// Where one of the mover's discs can go, or why it cannot move.
pub(crate) fn reach(state: &State, from: Square) -> String {
    match (state.check_lifting(from), landings(state, from)) {
        (Err(reason), _) => cause(state, from, from, reason),
        (_, squares) if squares.is_empty() => format!("The disc on {from} has nowhere to go."),
        (_, squares) => format!("From {from} it can go to {}.", listed(squares, "or")),
    }
}
