//! A board's squares, discs and marks as cells of the screen.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::frame::Pen;
use super::plan::{Plan, ruled};
use crate::engine::{Piece, Square};
use crate::render::{Diagram, Paint};

const GRID: Paint = Paint { ink: 28, ..Paint::FELT };
const GROUT: Paint = Paint { ink: 28, ground: 28 };
const POINTED: Paint = Paint { ink: 231, ground: 34 };
const AT_STAKE: Paint = Paint { ink: 16, ground: 214 };

/// A board and what is pointed at: `<+>` the square, `>W<` the discs that a move there would flip.
pub(super) struct Scene<'a> {
    pub(super) diagram: &'a Diagram,
    pub(super) cursor: Option<Square>,
    pub(super) at_stake: &'a [Square],
    /// The square to bring into sight.
    pub(super) focus: Option<Square>,
}

impl<'a> Scene<'a> {
    pub(super) fn still(diagram: &'a Diagram, focus: Option<Square>) -> Scene<'a> {
        Scene { diagram, cursor: None, at_stake: &[], focus }
    }
}

/// The whole board, however little of it shows.
pub(super) fn paint(pen: &Pen, plan: &Plan, scene: &Scene) -> Buffer {
    let mut picture = Buffer::empty((Position::ORIGIN, plan.size).into());
    if plan.has_lines {
        rule(&mut picture, plan, pen.style(GRID));
    }
    // Black discs on a hex grid would be lost on a black terminal.
    for &(_, tile) in plan.tiles.iter().filter(|_| plan.is_hex) {
        let (width, height) = (tile.width + 2, plan.pitch.height);
        picture.set_style(Rect { x: tile.x - 1, width, height, ..tile }, pen.style(GROUT));
    }
    for (text, at) in &plan.labels {
        picture.set_string(at.x, at.y, text, Style::reset());
    }
    for &(square, tile) in &plan.tiles {
        let (text, paint) = face(scene, square);
        let is_disc = scene.diagram.piece(square).is_disc();
        picture.set_style(tile, pen.style(paint));
        if pen.has_colour && tile.height > 1 && (plan.is_hex || is_disc) {
            let backdrop = Color::Indexed(if plan.is_hex { GROUT } else { Paint::FELT }.ground);
            round(&mut picture, tile, pen.ink(paint.ground).bg(backdrop));
        }
        let text = match &*text {
            "." if plan.has_lines => "",
            // Only a square's worth can be too long.
            text if text.len() > tile.width.into() => "$",
            text => text,
        };
        let x = tile.x + (tile.width - text.len() as u16) / 2;
        picture.set_string(x, tile.y + tile.height / 2, text, Style::new().bold());
    }
    picture
}

fn face(scene: &Scene, square: Square) -> (String, Paint) {
    let (text, paint) = (scene.diagram.text(square), scene.diagram.paint(square));
    let piece = scene.diagram.piece(square);
    let letter = scene.diagram.rules().settings().letter(piece);
    if scene.cursor == Some(square) {
        let sign = if paint == Paint::LEGAL { '+' } else { letter };
        (format!("<{sign}>"), if piece == Piece::Empty { POINTED } else { paint })
    } else if scene.at_stake.contains(&square) {
        (format!(">{letter}<"), AT_STAKE)
    } else {
        (text, paint)
    }
}

/// Cuts a tile's corners, in steps of half a line, until it is round.
fn round(picture: &mut Buffer, tile: Rect, style: Style) {
    let is_inside = |x: u16, half_line: u16| {
        let offset = |at: u16, size: u16| (2.0 * f32::from(at) + 1.0) / f32::from(size) - 1.0;
        offset(x, tile.width).hypot(offset(half_line, 2 * tile.height)) <= 1.02
    };
    for spot in tile.positions() {
        let (x, half_line) = (spot.x - tile.x, 2 * (spot.y - tile.y));
        let sign = match (is_inside(x, half_line), is_inside(x, half_line + 1)) {
            (true, true) => continue,
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        picture[spot].set_char(sign).set_style(style);
    }
}

/// The lines between squares. Each crossing depends on which of its four squares are drawn.
fn rule(picture: &mut Buffer, plan: &Plan, style: Style) {
    const CROSSINGS: [char; 16] =
        [' ', '┌', '┐', '┬', '└', '├', '┼', '┼', '┘', '┼', '┤', '┼', '┴', '┼', '┼', '┼'];
    let mut crossings: BTreeMap<(u16, u16), usize> = BTreeMap::new();
    for &(_, tile) in &plan.tiles {
        let (left, top, right, bottom) = (tile.x - 1, tile.y - 1, tile.right(), tile.bottom());
        for spot in ruled(tile).positions().filter(|&spot| !tile.contains(spot)) {
            let sign = if spot.y == top || spot.y == bottom { '─' } else { '│' };
            picture[spot].set_char(sign).set_style(style);
        }
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        for (bit, corner) in corners.into_iter().enumerate() {
            *crossings.entry(corner).or_default() |= 1 << bit;
        }
    }
    for (spot, squares) in crossings {
        picture[spot].set_char(CROSSINGS[squares]);
    }
}
