//! A variant as a page draws it.

use serde::Serialize;

use super::rulebook::{self, Chapter};
use crate::engine::{self, GridKind, Piece, Rules, SeatRules, Square};
use crate::render::{self, svg};
use crate::studio::request::names;

/// From one row of hexagons to the next, in their widths.
const HEX_ROW: f64 = 0.866;

/// The name, and what it takes to draw a position.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::studio) struct Outline {
    name: String,
    about: String,
    board: Board,
    seats: Vec<Seat>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(in crate::studio) struct Variant {
    #[serde(flatten)]
    outline: Outline,
    starts: Vec<Start>,
    /// A move's value is a lead in points, and not just a win or a loss.
    has_margins: bool,
    /// It has `[[rules]]`, whose acts a page tells.
    has_rules: bool,
    /// Without its examples.
    rulebook: Vec<Chapter>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Start {
    id: String,
    name: String,
    group: Option<String>,
    is_random: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Seat {
    letter: char,
    name: String,
    /// Such as `#1c1c1c`.
    colour: String,
    /// The colour of text on that.
    ink: String,
    plays: bool,
    team: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Board {
    width: usize,
    height: usize,
    grid: Grid,
    wrap: Wrap,
    /// The whole rectangle, in reading order.
    cells: Vec<Cell>,
    /// The extra lines, each as its squares.
    lines: Vec<Vec<String>>,
    regions: Vec<Region>,
    specials: Vec<Special>,
    /// With their first squares.
    marks: Vec<MarkedSquares>,
}

/// Hexagons stand on a point.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Grid {
    Square,
    Hex,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Wrap {
    /// Left and right are joined.
    horizontal: bool,
    vertical: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Cell {
    square: String,
    /// From 0, as is the row.
    column: usize,
    row: usize,
    /// Its middle. Neighbours' middles are 1 apart, and a1's is at 0, 0.
    x: f64,
    y: f64,
    kind: CellKind,
}

/// A blank is no part of the picture.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum CellKind {
    Open,
    Hole,
    Blank,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Region {
    name: String,
    squares: Vec<String>,
}

/// Squares that have rules of their own.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Special {
    meaning: String,
    squares: Vec<String>,
    worth: Option<i32>,
    is_locked: bool,
    is_goal: bool,
}

/// One of the variant's `[marks]`, and where it is.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct MarkedSquares {
    sign: char,
    meaning: String,
    squares: Vec<String>,
}

impl MarkedSquares {
    /// `squares` has those of each mark.
    pub(super) fn all(rules: &Rules, squares: impl Iterator<Item = Vec<String>>) -> Vec<Self> {
        let unplaced = vec![Vec::new(); rules.settings().marks.len()];
        let kinds = render::Special::with_marks(rules.settings(), &unplaced);
        let marked = |(squares, kind): (Vec<String>, render::Special)| MarkedSquares {
            sign: kind.sign,
            meaning: kind.meaning,
            squares,
        };
        squares.zip(kinds).map(marked).collect()
    }
}

impl Variant {
    pub(in crate::studio) fn of(rules: &Rules) -> Variant {
        let start = |start: &engine::Start| Start {
            id: start.id.clone(),
            name: start.name.clone(),
            group: start.group.clone(),
            is_random: start.is_random(),
        };
        Variant {
            outline: Outline::of(rules),
            starts: rules.settings().starts.iter().map(start).collect(),
            has_rules: !rules.settings().rules.is_empty(),
            has_margins: rules.has_margins(),
            rulebook: rulebook::unillustrated(rules),
        }
    }
}

impl Outline {
    pub(in crate::studio) fn of(rules: &Rules) -> Outline {
        let seat = |(index, seat): (usize, &SeatRules)| {
            let disc = Piece::Disc(engine::Seat::new(index));
            Seat {
                letter: seat.disc,
                name: seat.name.clone(),
                colour: svg::colour_of(rules, disc),
                ink: svg::ink_of(rules, disc),
                plays: seat.plays,
                team: seat.team.clone(),
            }
        };
        Outline {
            name: rules.name().to_owned(),
            about: rules.settings().about.clone().unwrap_or_default(),
            board: Board::of(rules),
            seats: rules.settings().seats.iter().enumerate().map(seat).collect(),
        }
    }
}

impl Board {
    fn of(rules: &Rules) -> Board {
        let board = &rules.settings().board;
        let is_hex = board.grid == GridKind::Hex;
        let cell = |square: Square| {
            let (column, row) = (square.column(), square.row());
            let (x, y) = (column as f64, row as f64);
            let (x, y) = if is_hex { (x + y / 2.0, y * HEX_ROW) } else { (x, y) };
            let kind = match (board.blank.contains(&square), board.unplayable.contains(&square)) {
                (true, _) => CellKind::Blank,
                (_, true) => CellKind::Hole,
                _ => CellKind::Open,
            };
            Cell { square: square.to_string(), column, row, x, y, kind }
        };
        let regions = board
            .regions
            .iter()
            .map(|(name, at)| Region { name: name.clone(), squares: names(at) });
        let special = |it: render::Special| Special {
            meaning: it.meaning,
            squares: names(it.squares),
            worth: it.worth,
            is_locked: it.is_locked,
            is_goal: it.is_goal,
        };
        let joins = |edges| board.wrap == edges || board.wrap == engine::Wrap::Both;
        Board {
            width: board.width,
            height: board.height,
            grid: if is_hex { Grid::Hex } else { Grid::Square },
            wrap: Wrap {
                horizontal: joins(engine::Wrap::Horizontal),
                vertical: joins(engine::Wrap::Vertical),
            },
            cells: board.squares().map(cell).collect(),
            lines: board.extra_lines.iter().map(names).collect(),
            regions: regions.collect(),
            marks: MarkedSquares::all(rules, rules.settings().marks.values().map(names)),
            specials: render::Special::all(rules.settings()).into_iter().map(special).collect(),
        }
    }
}
