//! A variant as a page draws it.

use serde_json::{Value, json};

use crate::engine::{GridKind, Piece, Rules, Seat, SeatRules, Square, Start, Wrap};
use crate::render::{Special, rules_in_words, svg};
use crate::studio::request::{names, object};

/// From one row of hexagons to the next, in their widths.
const HEX_ROW: f64 = 0.866;

pub(in crate::studio) fn variant(rules: &Rules) -> Value {
    let start = |start: &Start| json!({"id": start.id, "name": start.name, "group": start.group, "isRandom": start.is_random()});
    let words = rules_in_words(rules).into_iter().filter(|topic| !topic.sentences.is_empty());
    let mut view = outline(rules);
    view["starts"] = rules.settings().starts.iter().map(start).collect();
    view["words"] = words.map(|it| json!({"topic": it.name, "sentences": it.sentences})).collect();
    view
}

/// The name, and what it takes to draw a position.
pub(in crate::studio) fn outline(rules: &Rules) -> Value {
    let seat = |(index, seat): (usize, &SeatRules)| {
        let disc = Piece::Disc(Seat::new(index));
        json!({
            "letter": seat.disc,
            "name": seat.name,
            "colour": svg::colour_of(rules, disc),
            "ink": svg::ink_of(rules, disc),
            "plays": seat.plays,
            "team": seat.team,
        })
    };
    object([
        ("name", rules.name().into()),
        ("about", rules.settings().about.as_deref().unwrap_or_default().into()),
        ("board", board(rules)),
        ("seats", rules.settings().seats.iter().enumerate().map(seat).collect()),
    ])
}

fn board(rules: &Rules) -> Value {
    let board = &rules.settings().board;
    let is_hex = board.grid == GridKind::Hex;
    let cell = |square: Square| {
        let (column, row) = (square.column() as f64, square.row() as f64);
        let (x, y) = if is_hex { (column + row / 2.0, row * HEX_ROW) } else { (column, row) };
        let kind = match (board.blank.contains(&square), board.unplayable.contains(&square)) {
            (true, _) => "blank",
            (_, true) => "hole",
            _ => "open",
        };
        json!({"square": square.to_string(), "column": square.column(), "row": square.row(), "x": x, "y": y, "kind": kind})
    };
    let regions =
        board.regions.iter().map(|(name, at)| json!({"name": name, "squares": names(at)}));
    let special = |it: &Special| {
        json!({
            "meaning": it.meaning,
            "squares": names(&it.squares),
            "worth": it.worth,
            "isLocked": it.is_locked,
            "isGoal": it.is_goal,
        })
    };
    let joins = |edges: Wrap| board.wrap == edges || board.wrap == Wrap::Both;
    object([
        ("width", board.width.into()),
        ("height", board.height.into()),
        ("grid", if is_hex { "hex" } else { "square" }.into()),
        ("wrap", json!({"horizontal": joins(Wrap::Horizontal), "vertical": joins(Wrap::Vertical)})),
        ("cells", board.squares().map(cell).collect()),
        ("lines", board.extra_lines.iter().map(names).collect()),
        ("regions", regions.collect()),
        ("specials", Special::all(rules.settings()).iter().map(special).collect()),
    ])
}
