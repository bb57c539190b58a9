//! A board as large as the window allows, which scrolls when even the smallest is too large.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use super::frame::Pen;
use super::input::{Input, Target};
use crate::engine::{BoardRules, GridKind, Piece, Square};
use crate::render::{Diagram, Layout, Paint};

/// From one square to the next, in columns and lines. Each but the last has room for grid lines.
const PITCHES: [(u16, u16); 6] = [(12, 6), (10, 5), (8, 4), (6, 3), (4, 2), (3, 1)];

const GRID: Paint = Paint { ink: 28, ..Paint::FELT };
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

#[derive(Default)]
pub(super) struct BoardView {
    scroll: Position,
    /// The board is scrolled to its focus only when that or the window changes.
    followed: Option<(Square, Size)>,
}

/// The places of a board's parts at one size.
struct Plan {
    tiles: Vec<(Square, Rect)>,
    labels: Vec<(String, Position)>,
    size: Size,
    is_hex: bool,
    has_lines: bool,
    /// The columns and lines of coordinates that stay in place while the rest scrolls.
    pinned: Position,
}

impl Plan {
    fn fitting(board: &BoardRules, room: Size) -> Plan {
        let fits = |plan: &Plan| plan.size.width <= room.width && plan.size.height <= room.height;
        let mut plans = PITCHES.into_iter().map(|pitch| Plan::new(board, pitch));
        plans.find(fits).unwrap_or_else(|| Plan::new(board, PITCHES[PITCHES.len() - 1]))
    }

    fn new(board: &BoardRules, (across, down): (u16, u16)) -> Plan {
        let is_hex = board.grid == GridKind::Hex;
        let across = if is_hex { across.next_multiple_of(2) } else { across };
        let has_lines = !is_hex && down > 1;
        let layout = Layout::new(board, across.into(), down.into());
        let tile = Size::new(across - u16::from(is_hex || has_lines), (down - 1).max(1));
        let at = |(x, y): (usize, usize), shift: bool| {
            Position::new(x as u16, y as u16 + u16::from(shift))
        };
        let tiles: Vec<(Square, Rect)> = layout
            .squares
            .iter()
            .map(|&(square, spot)| (square, (at(spot, has_lines), tile).into()))
            .collect();
        let letters = layout.letters.into_iter().filter(|(_, spot)| is_hex || spot.1 == 0);
        let numbers = layout.numbers.into_iter().map(|(text, spot)| (text, at(spot, has_lines)));
        let labels: Vec<(String, Position)> =
            letters.map(|(text, spot)| (text, at(spot, false))).chain(numbers).collect();
        let written = labels.iter().map(|(text, at)| Rect::new(at.x, at.y, text.len() as u16, 1));
        let ruled = tiles.iter().map(|&(_, it)| if has_lines { ruled(it) } else { it });
        let size = written.chain(ruled).fold(Rect::ZERO, Rect::union).as_size();
        let margin = board.height.to_string().len() as u16;
        let pinned = if is_hex { Position::ORIGIN } else { Position::new(margin, 1) };
        Plan { tiles, labels, size, is_hex, has_lines, pinned }
    }
}

/// A tile with the lines around it.
fn ruled(tile: Rect) -> Rect {
    Rect::new(tile.x - 1, tile.y - 1, tile.width + 2, tile.height + 2)
}

impl BoardView {
    /// The size that [`BoardView::draw`] would take of `room`.
    pub(super) fn size(board: &BoardRules, room: Size) -> Size {
        let size = Plan::fitting(board, room).size;
        Size::new(size.width.min(room.width), size.height.min(room.height))
    }

    pub(super) fn scroll_by(&mut self, right: isize, down: isize) {
        self.scroll.x = self.scroll.x.saturating_add_signed(3 * right as i16);
        self.scroll.y = self.scroll.y.saturating_add_signed(down as i16);
    }

    pub(super) fn draw(&mut self, pen: &mut Pen, scene: &Scene, area: Rect) {
        let plan = Plan::fitting(&scene.diagram.rules().settings().board, area.as_size());
        self.follow(&plan, scene.focus, area.as_size());
        let picture = paint(pen, &plan, scene);
        let source = |at: u16, pinned: u16, scroll: u16| if at < pinned { at } else { at + scroll };
        for spot in Rect::from((Position::ORIGIN, area.as_size())).positions() {
            let x = source(spot.x, plan.pinned.x, self.scroll.x);
            if let Some(cell) = picture.cell((x, source(spot.y, plan.pinned.y, self.scroll.y))) {
                pen.buffer[(area.x + spot.x, area.y + spot.y)] = cell.clone();
            }
        }
        let sight = self.sight(&plan, area.as_size());
        for &(square, tile) in &plan.tiles {
            // The lines to the right and below belong to the square, so that no click is lost.
            let gap = u16::from(plan.has_lines);
            let seen = Rect { width: tile.width + gap, height: tile.height + gap, ..tile }
                .intersection(sight);
            if !seen.is_empty() {
                let (x, y) = (area.x + seen.x - self.scroll.x, area.y + seen.y - self.scroll.y);
                pen.hotspots.add(Rect { x, y, ..seen }, Input::Click(Target::Square(square)));
            }
        }
        self.point_at_the_rest(pen, &plan, area);
    }

    /// The part of the plan that shows, less the pinned coordinates.
    fn sight(&self, plan: &Plan, room: Size) -> Rect {
        let Position { x, y } = plan.pinned;
        let (width, height) = (room.width.saturating_sub(x), room.height.saturating_sub(y));
        Rect::new(x + self.scroll.x, y + self.scroll.y, width, height)
    }

    fn follow(&mut self, plan: &Plan, focus: Option<Square>, room: Size) {
        let middle = plan.tiles.get(plan.tiles.len() / 2).map(|tile| tile.0);
        let focus = focus.or(self.followed.map(|it| it.0)).or(middle);
        let tile = plan.tiles.iter().find(|tile| Some(tile.0) == focus);
        if let Some(&(square, tile)) = tile
            && self.followed.replace((square, room)) != Some((square, room))
        {
            let sight = self.sight(plan, room);
            if tile.x < sight.x || tile.right() > sight.right() {
                self.scroll.x = tile.x.saturating_sub(room.width / 2);
            }
            if tile.y < sight.y || tile.bottom() > sight.bottom() {
                self.scroll.y = tile.y.saturating_sub(room.height / 2);
            }
        }
        self.scroll.x = self.scroll.x.min(plan.size.width.saturating_sub(room.width));
        self.scroll.y = self.scroll.y.min(plan.size.height.saturating_sub(room.height));
    }

    /// An arrow in the gutter to the right for each side on which there is more, to click on.
    fn point_at_the_rest(&self, pen: &mut Pen, plan: &Plan, area: Rect) {
        let arrows = [
            (self.scroll.y > 0, "▲", (0, -4)),
            (self.scroll.x > 0, "◀", (-4, 0)),
            (self.scroll.x + area.width < plan.size.width, "▶", (4, 0)),
            (self.scroll.y + area.height < plan.size.height, "▼", (0, 4)),
        ];
        let lines = [1, area.height / 2, area.height / 2 + 1, area.height.saturating_sub(1)];
        for ((_, arrow, (right, down)), line) in arrows.into_iter().zip(lines).filter(|it| it.0.0) {
            let place = Rect::new(area.right(), area.y + line, 2, 1);
            pen.draw(arrow, place);
            pen.hotspots.add(place, Input::Wheel(right, down));
        }
    }
}

/// The whole board, however little of it shows.
fn paint(pen: &Pen, plan: &Plan, scene: &Scene) -> Buffer {
    let mut picture = Buffer::empty((Position::ORIGIN, plan.size).into());
    if plan.has_lines {
        rule(&mut picture, plan, pen.style(GRID));
    }
    for (text, at) in &plan.labels {
        picture.set_string(at.x, at.y, text, Style::new());
    }
    for &(square, tile) in &plan.tiles {
        let (text, paint) = face(scene, square);
        let is_disc = scene.diagram.piece(square).is_disc();
        picture.set_style(tile, pen.style(paint));
        if pen.has_colour && tile.height > 1 && (plan.is_hex || is_disc) {
            let backdrop =
                if plan.is_hex { Color::Reset } else { Color::Indexed(Paint::FELT.ground) };
            round(&mut picture, tile, pen.ink(paint.ground).bg(backdrop));
        }
        let text = if text.len() > tile.width.into() { "$" } else { &text };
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
        offset(x, tile.width).hypot(offset(half_line, 2 * tile.height)) <= 1.0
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
