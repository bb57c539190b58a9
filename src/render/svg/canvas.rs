//! The shapes of a board, square or hex, in whole units.

use super::{colour_of, escaped, ink_of};
use crate::engine::{BoardRules, GridKind, Piece, Rules, Square, Wrap};
use crate::render::special::Special;

pub(crate) const FELT: &str = "#2f8f5b";
const FRAME: &str = "#1d3a2c";
pub(crate) const UNPLAYABLE: &str = "#4b5651";
const CHALK: &str = "#d9eadf";
pub(crate) const ACCENT: &str = "#ffb300";
pub(crate) const HALO: &str = "#ff4fd8";

/// The grounds of special squares, one kind after another. Chalk reads on each.
const TINTS: [&str; 6] = ["#8a6d3b", "#2f6f9f", "#8e4a7e", "#a5502f", "#5b5fa8", "#6b7a22"];

const PITCH: i32 = 40;
const HALF: i32 = PITCH / 2;
/// From one row of hexagons to the next.
const HEX_ROW: i32 = 35;
/// From the middle of an outer square to the picture's edge.
const MARGIN: i32 = 48;
/// From one line of the legend to the next, and about the width of a letter there.
const LEGEND_ROW: i32 = 24;
const LETTER_WIDTH: i32 = 8;

/// A picture in the making.
pub(super) struct Canvas<'a> {
    rules: &'a Rules,
    shapes: String,
    /// What is drawn last, so that no disc hides it.
    badges: String,
    specials: Vec<Special>,
}

impl<'a> Canvas<'a> {
    /// The board's coordinates, and all its squares as if they were unplayable.
    pub(super) fn new(rules: &'a Rules) -> Canvas<'a> {
        let mut canvas =
            Canvas { rules, shapes: String::new(), badges: String::new(), specials: Vec::new() };
        canvas.drawn().for_each(|square| canvas.tile(square, UNPLAYABLE));
        canvas.coordinates();
        canvas
    }

    fn board(&self) -> &'a BoardRules {
        &self.rules.settings().board
    }

    fn is_hex(&self) -> bool {
        self.board().grid == GridKind::Hex
    }

    /// On a square grid blank squares keep their room, so that the coordinates line up.
    fn framed(&self) -> impl Iterator<Item = Square> + use<'a> {
        let (board, is_hex) = (self.board(), self.is_hex());
        board.squares().filter(move |square| !is_hex || !board.blank.contains(square))
    }

    fn drawn(&self) -> impl Iterator<Item = Square> + use<'a> {
        let board = self.board();
        board.squares().filter(|square| !board.blank.contains(square))
    }

    fn middle(&self, square: Square) -> (i32, i32) {
        let (column, row) = (square.column() as i32, square.row() as i32);
        if self.is_hex() {
            (column * PITCH + row * HALF, row * HEX_ROW)
        } else {
            (column * PITCH, row * PITCH)
        }
    }

    pub(super) fn add(&mut self, markup: &str) {
        self.shapes.push_str(markup);
    }

    pub(super) fn tile(&mut self, square: Square, fill: &str) {
        let (x, y) = self.middle(square);
        let outline =
            if self.is_hex() { "m0-22 19 11v22l-19 11-19-11v-22z" } else { "m-19-19h38v38h-38z" };
        self.add(&format!(r#"<path d="M{x} {y}{outline}" fill="{fill}"/>"#));
    }

    /// Where there are more than two seats a disc bears its letter, so that colour is not needed.
    pub(super) fn piece(&mut self, square: Square, piece: Piece) {
        if !piece.is_disc() {
            return;
        }
        let settings = self.rules.settings();
        let fill = colour_of(self.rules, piece);
        self.circle(square, 15, &format!(r#"fill="{fill}" stroke="{FRAME}""#));
        if settings.seats.len() > 2 {
            let ink = ink_of(self.rules, piece);
            self.write(square, &settings.letter(piece).to_string(), &ink);
        }
    }

    /// A legal move.
    pub(super) fn dot(&mut self, square: Square) {
        self.circle(square, 5, &format!(r#"fill="{ACCENT}""#));
    }

    /// The last move.
    pub(super) fn ring(&mut self, square: Square) {
        self.circle(square, 16, &format!(r#"fill="none" stroke="{ACCENT}" stroke-width="3""#));
    }

    /// A square that only a disc on the board can get to.
    pub(super) fn hollow_dot(&mut self, square: Square) {
        self.circle(square, 4, &format!(r#"fill="none" stroke="{ACCENT}" stroke-width="2""#));
    }

    /// Where the last move took a disc from, by moving or by removing it.
    pub(super) fn trace(&mut self, square: Square) {
        let look =
            format!(r#"fill="none" stroke="{ACCENT}" stroke-width="2" stroke-dasharray="4""#);
        self.circle(square, 14, &look);
    }

    /// One of the squares that have decided the game.
    pub(super) fn halo(&mut self, square: Square) {
        self.circle(square, 18, &format!(r#"fill="none" stroke="{HALO}" stroke-width="4""#));
    }

    /// Hides whatever was drawn on a square but its badge.
    pub(super) fn vacate(&mut self, square: Square) {
        let mut kinds = self.specials.iter().zip(TINTS.into_iter().cycle());
        let tint = kinds.find(|(special, _)| special.squares.contains(&square)).map(|it| it.1);
        self.tile(square, tint.unwrap_or(FELT));
    }

    fn circle(&mut self, square: Square, radius: i32, look: &str) {
        let (x, y) = self.middle(square);
        self.add(&format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {look}/>"#));
    }

    pub(super) fn write(&mut self, square: Square, text: &str, ink: &str) {
        self.text(self.middle(square), text, ink);
    }

    fn text(&mut self, (x, y): (i32, i32), text: &str, ink: &str) {
        self.add(&format!(r#"<text x="{x}" y="{}" fill="{ink}">{}</text>"#, y + 5, escaped(text)));
    }

    /// Each kind of special square has a tint and a badge, and extra lines are dashed.
    pub(super) fn special_squares(
        &mut self,
        marks: &[Vec<Square>],
        is_open: impl Fn(&Square) -> bool,
    ) {
        let settings = self.rules.settings();
        let specials = Special::with_marks(settings, marks);
        for (special, tint) in specials.iter().zip(TINTS.into_iter().cycle()) {
            for &square in special.squares.iter().filter(|at| is_open(at)) {
                self.tile(square, tint);
                let (x, y) = self.middle(square);
                let lift = if self.is_hex() { 8 } else { 12 };
                self.badges += &badge((x - 12, y - lift), special, tint);
            }
        }
        self.specials = specials;
        for line in &settings.board.extra_lines {
            let point =
                |&square: &Square| format!("{0},{1}", self.middle(square).0, self.middle(square).1);
            let points = line.iter().map(point).collect::<Vec<String>>().join(" ");
            self.add(&format!(
                r#"<polyline points="{points}" fill="none" stroke="{CHALK}" stroke-dasharray="4"/>"#
            ));
        }
    }

    /// The legend of the special squares below this corner, with its width and height.
    fn legend(&self, left: i32, top: i32) -> (String, i32, i32) {
        let (shown, rest) = Special::explained(&self.specials);
        let row = |index: usize| top + LEGEND_ROW * index as i32 + 4;
        let mut markup = String::new();
        for (index, (special, tint)) in shown.iter().zip(TINTS.into_iter().cycle()).enumerate() {
            markup += &badge((left + 34, row(index)), special, tint);
        }
        let texts: Vec<&String> = shown.iter().map(|it| &it.meaning).chain(&rest).collect();
        for (index, text) in texts.iter().enumerate() {
            let (x, y, text) = (left + 54, row(index) + 5, escaped(text));
            markup += &format!(
                r#"<text x="{x}" y="{y}" fill="{CHALK}" text-anchor="start">{text}</text>"#
            );
        }
        let width = texts.iter().map(|text| 64 + LETTER_WIDTH * text.len() as i32).max();
        (markup, width.unwrap_or(0), LEGEND_ROW * texts.len() as i32)
    }

    /// Each letter stands where its column would go on upwards, which on a hex grid is aslant.
    fn coordinates(&mut self) {
        let (up_left, up) = if self.is_hex() { (18, 31) } else { (0, 33) };
        for column in 0..self.board().width {
            if let Some((x, y)) =
                self.framed().find(|at| at.column() == column).map(|at| self.middle(at))
            {
                let letter = char::from(b'a' + column as u8);
                self.text((x - up_left, y - up), &letter.to_string(), CHALK);
            }
        }
        for row in 0..self.board().height {
            let mut squares = self.framed().filter(|at| at.row() == row);
            // A hex board's letters take its left side.
            let (end, beyond) =
                if self.is_hex() { (squares.last(), 33) } else { (squares.next(), -33) };
            if let Some((x, y)) = end.map(|at| self.middle(at)) {
                self.text((x + beyond, y), &(row + 1).to_string(), CHALK);
            }
        }
    }

    pub(super) fn finish(self, title: &str) -> String {
        let span = |along: fn((i32, i32)) -> i32| {
            let places = || self.framed().map(|square| along(self.middle(square)));
            let (least, most) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
            (least - MARGIN, most - least + 2 * MARGIN)
        };
        let ((left, width), (top, height)) = (span(|middle| middle.0), span(|middle| middle.1));
        let (title, seams) = (escaped(title), self.seams([left, top, width, height]));
        let (legend, legend_width, legend_height) = self.legend(left, top + height + 8);
        let below = if legend.is_empty() { 0 } else { legend_height + 8 };
        let (width, height) = (width.max(legend_width), height + below);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" width="{width}" height="{height}" role="img" font-family="sans-serif" font-size="14" text-anchor="middle"><title>{title}</title><rect x="{left}" y="{top}" width="{width}" height="{height}" rx="10" fill="{FRAME}"/>{seams}{}{}{legend}</svg>"#,
            self.shapes, self.badges
        )
    }

    /// Dashes along the edges that are joined.
    fn seams(&self, [left, top, width, height]: [i32; 4]) -> String {
        let (near_x, far_x, near_y, far_y) =
            (left + 4, left + width - 4, top + 4, top + height - 4);
        let sides = format!("M{near_x} {near_y}V{far_y}M{far_x} {near_y}V{far_y}");
        let ends = format!("M{near_x} {near_y}H{far_x}M{near_x} {far_y}H{far_x}");
        let path = match self.board().wrap {
            Wrap::None => return String::new(),
            Wrap::Horizontal => sides,
            Wrap::Vertical => ends,
            Wrap::Both => sides + &ends,
        };
        format!(r#"<path d="{path}" stroke="{ACCENT}" stroke-width="2" stroke-dasharray="8"/>"#)
    }
}

/// A special square's worth, or else its sign, on a small ground of its own.
fn badge((x, y): (i32, i32), special: &Special, tint: &str) -> String {
    let text = special.label();
    let half = 3 * text.len() as i32 + 3;
    format!(
        r#"<rect x="{}" y="{}" width="{}" height="13" rx="3" fill="{tint}"/><text x="{x}" y="{}" fill="{CHALK}" font-size="11">{text}</text>"#,
        x - half,
        y - 7,
        2 * half,
        y + 3
    )
}
