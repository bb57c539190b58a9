//! A board's squares, discs and marks as cells of the screen.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::frame::Pen;
use super::plan::{BoardPlan, ruled};
use crate::engine::{Piece, Square};
use crate::render::{Diagram, Paint};

const GRID: Paint = Paint { ink: 28, ..Paint::FELT };
const GROUT: Paint = Paint { ink: 28, ground: 28 };
const POINTED: Paint = Paint { ink: 231, ground: 34 };
const BEST: Paint = Paint { ink: 16, ground: 123 };
const MISTAKE: Paint = Paint { ink: 231, ground: 124 };
const OUTLINE: Paint = Paint { ink: 226, ground: 226 };
const AT_STAKE: Paint = Paint { ink: 16, ground: 214 };

/// A board and what is pointed at: `<+>` the square, `>W<` the discs that a move there would flip.
pub(super) struct BoardScene<'a> {
    pub(super) diagram: &'a Diagram,
    pub(super) cursor: Option<Square>,
    pub(super) at_stake: &'a [Square],
    pub(super) values: &'a [ValueLabel],
    /// The square to bring into sight.
    pub(super) focus: Option<Square>,
}

impl<'a> BoardScene<'a> {
    pub(super) fn still(diagram: &'a Diagram, focus: Option<Square>) -> BoardScene<'a> {
        BoardScene { diagram, cursor: None, at_stake: &[], values: &[], focus }
    }
}

/// A legal move's value, to be written on its square. An exact one is bold.
pub(super) struct ValueLabel {
    pub(super) square: Square,
    pub(super) text: String,
    pub(super) is_exact: bool,
    pub(super) remark: Remark,
}

#[derive(Clone, Copy)]
pub(super) enum Remark {
    Plain,
    /// `!`
    Best,
    /// `?`
    Mistake,
}

/// The whole board, however little of it shows.
pub(super) fn paint(pen: &Pen, plan: &BoardPlan, scene: &BoardScene) -> Buffer {
    let mut picture = Buffer::empty((Position::ORIGIN, plan.size).into());
    if plan.has_lines {
        rule(&mut picture, plan, pen.style(GRID));
    }
    // Black discs on a hex grid would be lost on a black terminal.
    for &(_, tile) in plan.tiles.iter().filter(|_| plan.is_hex) {
        let (width, height) = (tile.width + 2, plan.pitch.height);
        picture.set_style(Rect { x: tile.x - 1, width, height, ..tile }, pen.style(GROUT));
    }
    for &(_, tile) in plan.tiles.iter().filter(|it| scene.diagram.stands_out(it.0)) {
        let beside = Rect { x: tile.x - 1, width: tile.width + 2, ..tile };
        if plan.has_lines || plan.is_hex {
            picture.set_style(if plan.is_hex { beside } else { ruled(tile) }, pen.style(OUTLINE));
        }
    }
    for (text, at) in &plan.labels {
        picture.set_string(at.x, at.y, text, Style::reset());
    }
    for &(square, tile) in &plan.tiles {
        if let Some(value) = scene.values.iter().find(|value| value.square == square) {
            write_value(pen, &mut picture, plan, tile, value, scene);
            continue;
        }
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
        let y = tile.y + tile.height / 2;
        picture.set_string(x, y, text, Style::new().bold());
        if let Some(sign) = scene.diagram.sign(square) {
            // Where there is no room, it takes the place of a closing bracket.
            picture[((x + text.len() as u16).min(tile.right() - 1), y)].set_char(sign);
        }
    }
    picture
}

fn write_value(
    pen: &Pen,
    picture: &mut Buffer,
    plan: &BoardPlan,
    tile: Rect,
    value: &ValueLabel,
    scene: &BoardScene,
) {
    let is_pointed_at = scene.cursor == Some(value.square);
    let (sign, paint) = match value.remark {
        Remark::Plain => ("", scene.diagram.paint(value.square)),
        Remark::Best => ("!", BEST),
        Remark::Mistake => ("?", MISTAKE),
    };
    let mut style = pen.style(if is_pointed_at { POINTED } else { paint });
    if is_pointed_at && !pen.has_colour {
        style = style.reversed();
    }
    picture.set_style(tile, style);
    // The text may run onto the line to the right of its square.
    let mut text = fitted(&value.text, sign, plan.pitch.width.into());
    let has_room = text.chars().count() < plan.pitch.width.into();
    text.extend(scene.diagram.sign(value.square).filter(|_| has_room));
    let x = tile.x + tile.width.saturating_sub(text.chars().count() as u16).div_ceil(2);
    let style = if value.is_exact { style.bold() } else { style };
    picture.set_string(x, tile.y + tile.height / 2, text, style);
}

/// The fullest way to write a value and its sign that fits.
fn fitted(value: &str, sign: &str, room: usize) -> String {
    // An estimate of a result is a fraction of 1, and its zero says nothing.
    let is_fraction = value.get(1..3) == Some("0.");
    let value = if is_fraction { value.replacen('0', "", 1) } else { value.replace(".5", "½") };
    let bare = value.trim_start_matches('+');
    let forms = [format!("{value}{sign}"), format!("{bare}{sign}"), value.clone(), bare.to_owned()];
    let fitting = forms.into_iter().find(|form| form.chars().count() <= room);
    fitting.unwrap_or_else(|| value[..1].repeat(2))
}

fn face(scene: &BoardScene, square: Square) -> (String, Paint) {
    let (text, paint) = (scene.diagram.text(square), scene.diagram.paint(square));
    let piece = scene.diagram.piece(square);
    let letter = scene.diagram.letter(square);
    if scene.cursor == Some(square) {
        (format!("<{letter}>"), if piece == Piece::Empty { POINTED } else { paint })
    } else if scene.at_stake.contains(&square) {
        (format!(">{letter}<"), AT_STAKE)
    } else {
        (text, paint)
    }
}

/// Cuts a tile's corners, in quarters of a character, until it is round.
fn round(picture: &mut Buffer, tile: Rect, style: Style) {
    // By the quarters that are filled: 1 is the top left, 2 the top right, 4 and 8 those below.
    const QUARTERS: [char; 15] =
        [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟'];
    // A little more than the tile's own, or a disc of two lines would be a plus sign.
    const RADIUS: f32 = 1.04;
    let offset = |half: u16, size: u16| (f32::from(half) + 0.5) / f32::from(size) - 1.0;
    for spot in tile.positions() {
        let (x, y) = (2 * (spot.x - tile.x), 2 * (spot.y - tile.y));
        let is_inside = |quarter: &u16| {
            offset(x + quarter % 2, tile.width).hypot(offset(y + quarter / 2, tile.height))
                <= RADIUS
        };
        let filled: usize = (0..4).filter(is_inside).map(|quarter| 1 << quarter).sum();
        if let Some(&sign) = QUARTERS.get(filled) {
            picture[spot].set_char(sign).set_style(style);
        }
    }
}

/// The lines between squares. Each crossing depends on which of its four squares are drawn.
fn rule(picture: &mut Buffer, plan: &BoardPlan, style: Style) {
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
