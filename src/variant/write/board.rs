//! Writes the board and the starts, each as a picture or as squares, whichever reads better.

use std::collections::BTreeMap;

use super::text::{Section, inline_table, picture, square_list, string_text};
use super::{fold_squares, seat_text, squares_by_value};
use crate::engine::{Move, Piece, Seat, Settings, Square, Start};
use crate::variant::picture::centred;

type Discs = BTreeMap<Square, Piece>;

/// A board with more unplayable rectangles than this is easier to read as a map.
const MOST_RECTANGLES: usize = 4;
/// Starts that share more discs than this have them written once, in the map.
const MOST_SHARED_DISCS: usize = 16;
/// A pattern of up to so many squares is always a picture.
const SMALL_PATTERN: usize = 16;

/// The discs to write in the map.
pub(super) fn map_discs(settings: &Settings) -> Discs {
    let [first, rest @ ..] = &settings.starts[..] else { return Discs::new() };
    let mut shared = first.discs.clone();
    for start in rest {
        shared.retain(|square, disc| start.discs.get(square) == Some(disc));
    }
    if shared.len() > MOST_SHARED_DISCS { shared } else { Discs::new() }
}

/// The keys that say which squares there are.
pub(super) fn outline(settings: &Settings, map_discs: &Discs, is_drawn: bool) -> Section {
    let board = &settings.board;
    let mut section = Section::new("[board]");
    let is_intricate = fold_squares(&board.unplayable).len() > MOST_RECTANGLES;
    if is_drawn || is_intricate || !board.blank.is_empty() || !map_discs.is_empty() {
        let character = |square: Square| match map_discs.get(&square) {
            Some(&disc) => settings.letter(disc),
            None if board.blank.contains(&square) => '_',
            None if board.unplayable.contains(&square) => Piece::UNPLAYABLE,
            None => '.',
        };
        let characters: Vec<char> = board.squares().map(character).collect();
        section.put("map", picture(&characters, board.width));
    } else {
        section.put("width", board.width);
        section.put("height", board.height);
        section.put_unless("unplayable", square_list(&board.unplayable).as_str(), "[]");
    }
    section
}

pub(super) fn start(settings: &Settings, start: &Start, map_discs: &Discs) -> Section {
    let Start { id, name, group, discs, to_move, openings, random_unplayable, random_moves } =
        start;
    let mut section = Section::new("[[starts]]");
    section.put("id", string_text(id));
    section.put_unless("name", string_text(name), string_text(id));
    section.put_some("group", group.as_deref().map(string_text));
    let mut discs = discs.clone();
    discs.retain(|square, _| !map_discs.contains_key(square));
    put_discs(&mut section, settings, &discs, map_discs.is_empty());
    let first = settings.turn.order[0];
    section.put_unless("to_move", seat_text(settings, *to_move), seat_text(settings, first));
    let moves: Vec<String> = openings.iter().map(|it| string_text(&Move::join(it))).collect();
    match &moves[..] {
        [] => {}
        [only] => section.put("moves", only),
        several => section.put("moves", format!("[\n  {},\n]", several.join(",\n  "))),
    }
    section.put_unless("random_unplayable", *random_unplayable, 0);
    section.put_unless("random_moves", *random_moves, 0);
    section
}

/// The keys by which a start lays these discs, besides any of the map.
#[cfg(feature = "cli")]
pub(in crate::variant) fn disc_entries(
    settings: &Settings,
    discs: &Discs,
    has_usual_pattern: bool,
) -> Vec<(String, String)> {
    let mut section = Section::new("");
    put_discs(&mut section, settings, discs, has_usual_pattern);
    section.entries
}

/// `has_usual_pattern`: a start that gives no pattern gets the four discs of Othello.
fn put_discs(section: &mut Section, settings: &Settings, discs: &Discs, has_usual_pattern: bool) {
    let Some(whole) = Pattern::around(settings, discs) else {
        return section.put_some("pattern", has_usual_pattern.then_some("\"\""));
    };
    let usual = usual_discs(settings);
    let is_usual = |(square, disc): &(Square, Piece)| discs.get(square) == Some(disc);
    let adds_to_usual = has_usual_pattern && usual.len() == 4 && usual.iter().all(is_usual);
    let mut others = discs.clone();
    others.retain(|&square, &mut disc| !adds_to_usual || !usual.contains(&(square, disc)));
    let by_letter = squares_by_value(&others).into_iter();
    let by_letter =
        by_letter.map(|(disc, at)| (settings.letter(disc).to_string(), square_list(&at)));
    let listing = (!others.is_empty()).then(|| inline_table(by_letter));
    let drawing = picture(&whole.characters, whole.width);
    let is_shorter = listing.as_ref().is_none_or(|listing| listing.len() < drawing.len());
    if others.is_empty() || whole.characters.len() > SMALL_PATTERN && is_shorter {
        section.put_some("pattern", (has_usual_pattern && !adds_to_usual).then_some("\"\""));
        section.put_some("discs", listing);
    } else {
        section.put("pattern", drawing);
        section.put_unless("shift", format!("{:?}", whole.shift), "[0, 0]".to_owned());
    }
}

/// Those of Othello's four discs that fit on the board.
fn usual_discs(settings: &Settings) -> Vec<(Square, Piece)> {
    let corner = |side: usize| usize::try_from(centred(side, 2)).ok();
    let disc = |(right, down, seat): (usize, usize, usize)| {
        let (left, top) = corner(settings.board.width).zip(corner(settings.board.height))?;
        Some((Square::new(left + right, top + down)?, Piece::Disc(Seat::new(seat))))
    };
    [(0, 0, 1), (1, 0, 0), (0, 1, 0), (1, 1, 1)].into_iter().filter_map(disc).collect()
}

/// The smallest picture that holds some discs.
struct Pattern {
    characters: Vec<char>,
    width: usize,
    shift: [i64; 2],
}

impl Pattern {
    fn around(settings: &Settings, discs: &Discs) -> Option<Pattern> {
        let extent = |axis: fn(Square) -> usize| {
            let places = discs.keys().copied().map(axis);
            let (least, most) = places.clone().min().zip(places.max())?;
            Some((least, most - least + 1))
        };
        let ((left, width), (top, height)) = extent(Square::column).zip(extent(Square::row))?;
        let character = |offset: Square| {
            let square = Square::new(left + offset.column(), top + offset.row());
            square.and_then(|square| discs.get(&square)).map_or('.', |&disc| settings.letter(disc))
        };
        Some(Pattern {
            characters: Square::all(width, height).map(character).collect(),
            width,
            shift: [
                left as i64 - centred(settings.board.width, width),
                top as i64 - centred(settings.board.height, height),
            ],
        })
    }
}
