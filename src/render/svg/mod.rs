//! Boards as SVG: a position, a heat map, and a game whose moves a style sheet reveals.

#[cfg(feature = "cli")]
mod canvas;

#[cfg(feature = "cli")]
use std::collections::BTreeSet;

#[cfg(feature = "cli")]
use super::Matrix;
use super::Paint;
#[cfg(feature = "cli")]
use super::{legal_by_kind, standing_line};
#[cfg(feature = "cli")]
use crate::engine::{Move, Ply, Square, State};
use crate::engine::{Piece, Rgb, Rules};
#[cfg(feature = "cli")]
use crate::support::text::printable;
#[cfg(feature = "cli")]
use canvas::Canvas;
#[cfg(feature = "cli")]
pub(crate) use canvas::{ACCENT, FELT, HALO, UNPLAYABLE};

/// One square of a heat map.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(crate) struct Heat {
    /// From 0, cold, to 1.
    pub(crate) level: f64,
    pub(crate) label: String,
    /// What pointing at the square says.
    pub(crate) detail: String,
}

/// Someone's text, made safe between tags and in quoted attributes.
#[cfg(feature = "cli")]
pub(crate) fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in printable(text).chars() {
        match character {
            '&' | '<' | '>' | '"' | '\'' => safe.push_str(&format!("&#{};", u32::from(character))),
            // XML has no way at all to write these two.
            '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(character),
        }
    }
    safe
}

/// The colour of a piece, as CSS writes it.
pub(crate) fn colour_of(rules: &Rules, piece: Piece) -> String {
    let usual = || Rgb::of_terminal(Paint::of(rules, piece).ground);
    chosen_colour(rules, piece).unwrap_or_else(usual).to_string()
}

/// The colour of text on a piece.
pub(crate) fn ink_of(rules: &Rules, piece: Piece) -> String {
    let paint = chosen_colour(rules, piece).map_or_else(|| Paint::of(rules, piece), Paint::on);
    Rgb::of_terminal(paint.ink).to_string()
}

/// The colour that the variant gives a seat's discs.
fn chosen_colour(rules: &Rules, piece: Piece) -> Option<Rgb> {
    let Piece::Disc(seat) = piece else { return None };
    rules.settings().seats[seat.index()].colour
}

/// A position with its legal moves, and the move that led to it if there was one.
#[cfg(feature = "cli")]
pub(crate) fn position(state: &State, last: Option<&Ply>) -> String {
    let marks: Vec<Vec<Square>> = state.marks().map(|(_, squares)| squares).collect();
    let mut canvas = with_discs(state, &marks);
    let (placements, shifts) = legal_by_kind(state);
    let [placements, landings]: [BTreeSet<Square>; 2] =
        [placements, shifts].map(|turns| turns.into_iter().filter_map(Move::square).collect());
    placements.iter().for_each(|&at| canvas.dot(at));
    landings.difference(&placements).for_each(|&at| canvas.hollow_dot(at));
    mark_move(&mut canvas, last, state);
    let name = state.rules().name();
    canvas.finish(&format!("{name}: {}", standing_line(state)))
}

/// The board, with each square that `heat` knows of coloured and labelled.
#[cfg(feature = "cli")]
pub(crate) fn heat_map(rules: &Rules, title: &str, heat: &Matrix<Option<Heat>>) -> String {
    let mut canvas = Canvas::new(rules);
    for (square, heat) in heat.iter() {
        match heat {
            Some(Heat { level, label, detail }) => {
                canvas.add(&format!("<g><title>{square}: {}</title>", escaped(detail)));
                canvas.tile(square, &heat_colour(*level).to_string());
                canvas.write(square, label, if *level > 0.6 { "#fff" } else { "#222" });
                canvas.add("</g>");
            }
            None if rules.settings().board.unplayable.contains(&square) => {}
            None => canvas.tile(square, "#d5d8d6"),
        }
    }
    canvas.finish(title)
}

/// A whole game in one picture. What move `n` changes lies on top of the earlier moves in a group
/// of class `ply` with `--ply:n`, and its marker in one of class `now`, for a style sheet to show.
#[cfg(feature = "cli")]
pub(crate) fn game(first: &State, plies: &[Ply]) -> String {
    let mut canvas = with_discs(first, &[]);
    let mut state = first.clone();
    for (number, ply) in (1..).zip(plies) {
        state.play_legal(ply.played);
        let Some(placed) = ply.played.square() else { continue };
        canvas.add(&format!(r#"<g class="ply" style="--ply:{number}">"#));
        emptied(ply, &state).for_each(|at| canvas.vacate(at));
        for at in
            ply.flipped.iter().copied().chain([placed]).chain(ply.changed_by_rules(first.rules()))
        {
            if state.piece(at) == Piece::Unplayable {
                canvas.tile(at, UNPLAYABLE);
            }
            canvas.piece(at, state.piece(at));
        }
        canvas.add(r#"<g class="now">"#);
        mark_move(&mut canvas, Some(ply), &state);
        canvas.add("</g></g>");
    }
    canvas.finish("A sample game")
}

/// The squares from which a ply has taken discs.
#[cfg(feature = "cli")]
fn emptied<'a>(ply: &'a Ply, after: &'a State) -> impl Iterator<Item = Square> + 'a {
    let removed = ply.flipped.iter().copied().filter(|&at| after.piece(at) == Piece::Empty);
    removed.chain(ply.played.origin())
}

/// Marks the move that led to a position, and the squares that have decided its game.
#[cfg(feature = "cli")]
fn mark_move(canvas: &mut Canvas, last: Option<&Ply>, after: &State) {
    after.deciding_squares().into_iter().for_each(|at| canvas.halo(at));
    if let Some(ply) = last {
        emptied(ply, after).for_each(|at| canvas.trace(at));
        ply.played.square().into_iter().for_each(|at| canvas.ring(at));
    }
}

#[cfg(feature = "cli")]
fn with_discs<'a>(state: &'a State, marks: &[Vec<Square>]) -> Canvas<'a> {
    let settings = state.rules().settings();
    let mut canvas = Canvas::new(state.rules());
    let is_open = |square: &Square| state.piece(*square) != Piece::Unplayable;
    settings.board.squares().filter(is_open).for_each(|at| canvas.tile(at, FELT));
    canvas.special_squares(marks, is_open);
    settings.board.squares().for_each(|at| canvas.piece(at, state.piece(at)));
    canvas
}

/// Pale yellow through orange to dark red, which also reads in grey and to the colour-blind.
#[cfg(feature = "cli")]
pub(crate) fn heat_colour(level: f64) -> Rgb {
    const STOPS: [[f64; 3]; 3] = [[255.0, 247.0, 212.0], [250.0, 160.0, 75.0], [140.0, 20.0, 45.0]];
    let place = level.clamp(0.0, 1.0) * 2.0;
    let (from, to, part) =
        if place < 1.0 { (STOPS[0], STOPS[1], place) } else { (STOPS[1], STOPS[2], place - 1.0) };
    let channel = |index: usize| (from[index] + (to[index] - from[index]) * part) as u8;
    Rgb([0, 1, 2].map(channel))
}
