//! Squares, directions and discs, as a player would say them.

use std::collections::BTreeSet;

use crate::engine::{Direction, Effect, GridKind, Piece, SeatView, Settings, Square};
use crate::render::possible::{any_seat, flips, rules_make};
use crate::support::text::{counted, listed};
use crate::variant::{built_in_region, fold_squares};

/// Squares that take more rectangles than this are left to the board, if it marks them.
const MOST_NAMED: usize = 8;

pub(super) fn discs(count: usize) -> String {
    counted(count as u64, "disc")
}

/// `a1, c1 to f1 and the block from c3 to e5`.
pub(super) fn spelled(squares: &BTreeSet<Square>) -> String {
    let rectangle = |name: String| {
        let ends =
            name.split_once(':').and_then(|(from, to)| from.parse().ok().zip(to.parse().ok()));
        let Some((from, to)): Option<(Square, Square)> = ends else { return vec![name] };
        match (to.column() - from.column(), to.row() - from.row()) {
            (0, 1) | (1, 0) => vec![from.to_string(), to.to_string()],
            (0, _) | (_, 0) => vec![format!("{from} to {to}")],
            _ => vec![format!("the block from {from} to {to}")],
        }
    };
    listed(fold_squares(squares).into_iter().flat_map(rectangle), "and")
}

/// [`spelled`], unless that is too long to read.
pub(super) fn if_few(squares: &BTreeSet<Square>) -> Option<String> {
    (fold_squares(squares).len() <= MOST_NAMED).then(|| spelled(squares))
}

/// The playable ones of some squares that the board marks, with their name if they have one.
pub(super) fn marked(settings: &Settings, squares: &BTreeSet<Square>) -> String {
    let board = &settings.board;
    let squares = squares - &board.unplayable;
    let is_it = |region: &BTreeSet<Square>| region - &board.unplayable == squares;
    let own = board.regions.iter().find(|(_, region)| is_it(region)).map(|it| it.0.as_str());
    let is_built_in =
        |name: &&str| built_in_region(name, board.width, board.height).is_some_and(|it| is_it(&it));
    let noun = if squares.len() == 1 { "square" } else { "squares" };
    let built_in =
        [("corners", "corner"), ("edges", "edge")].into_iter().find(|it| is_built_in(&it.0));
    let name = own.or(built_in.map(|it| it.1)).map(|name| name.replace('-', " "));
    match (name, if_few(&squares)) {
        (Some(name), Some(list)) => format!("the {name} {noun} ({list})"),
        (Some(name), None) => format!("the {} {name} squares", squares.len()),
        (None, Some(list)) => list,
        (None, None) => format!("the {} squares that the board marks so", squares.len()),
    }
}

/// `across or down`, for lines that run in these directions.
pub(super) fn ways(grid: GridKind, ways: &BTreeSet<Direction>) -> String {
    let straight = ways.iter().filter(|way| way.is_orthogonal()).count();
    let names = match (grid, straight, ways.len()) {
        (_, _, 0) => return "in no direction".to_owned(),
        (GridKind::Hex, _, 6) => return "in any of the six directions".to_owned(),
        (GridKind::Square, 4, 8) => return "across, down or diagonally".to_owned(),
        (GridKind::Square, 4, 4) => return "across or down, but not diagonally".to_owned(),
        (GridKind::Square, 0, 4) => return "diagonally only".to_owned(),
        (GridKind::Square, ..) => {
            ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"]
        }
        (GridKind::Hex, ..) => {
            ["up-left", "up-right", "right", "", "down-right", "down-left", "left", ""]
        }
    };
    format!("going {} only", listed(ways.iter().map(|&way| names[way as usize]), "or"))
}

/// `flip`, or `capture` where discs leave the board.
pub(super) fn verb(own: SeatView<'_>) -> &'static str {
    if own.flip.effect == Effect::Remove { "capture" } else { "flip" }
}

pub(super) fn has_neutral_discs(settings: &Settings) -> bool {
    let mut discs = settings.starts.iter().flat_map(|start| start.discs.values());
    discs.any(|&disc| disc == Piece::Neutral)
        || rules_make(settings, Piece::Neutral)
        || any_seat(settings, |own| flips(own) && own.flip.effect == Effect::Fade)
}

pub(super) fn has_holes(settings: &Settings) -> bool {
    !settings.board.unplayable.is_empty()
        || settings.starts.iter().any(|start| start.random_unplayable > 0)
        || rules_make(settings, Piece::Unplayable)
}

/// Whether a disc that is not the mover's can only be the one rival's.
pub(super) fn has_two_colours(settings: &Settings) -> bool {
    settings.seats.len() == 2 && !has_neutral_discs(settings)
}
