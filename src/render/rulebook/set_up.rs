//! The players, the board, and how a game begins.

use std::collections::{BTreeMap, BTreeSet};

use super::Page;
use super::phrases::{discs, if_few, spelled};
use crate::engine::{GridKind, Move, Piece, Seat, Square, Start, Wrap};
use crate::render::possible::{any_seat, flips, playable};
use crate::support::text::{counted, listed};

/// Longer lists of starts are only counted.
const MOST_LISTED: usize = 8;

pub(super) fn write(page: &mut Page<'_>) {
    page.say(&[], players(page));
    page.say(&[], board(page));
    let joined = match page.settings.board.wrap {
        Wrap::None => None,
        Wrap::Horizontal => Some("The left edge joins the right"),
        Wrap::Vertical => Some("The top edge joins the bottom"),
        Wrap::Both => Some("The left edge joins the right, and the top joins the bottom"),
    };
    if let Some(joined) = joined {
        page.say(&["board.wrap"], format!("{joined}: what goes off one comes back on the other."));
    }
    page.say_each(&[], |own, _| {
        let supply = own.place.supply.filter(|&supply| supply > 0)?;
        Some(format!("You have {} to place in the whole game.", discs(supply)))
    });
    page.say(&[], beginning(page, &page.settings.starts[0]));
    for (name, squares) in &page.settings.marks {
        let place = if squares.is_empty() { "no square".to_owned() } else { spelled(squares) };
        page.say(
            &[],
            format!("Squares can bear the mark \"{name}\", which is on {place} at first."),
        );
    }
    page.say(&[], other_starts(&page.settings.starts));
}

fn players(page: &Page<'_>) -> String {
    let (rules, seats) = (page.rules, &page.settings.seats);
    let label = |&seat: &Seat| match (rules.seat_name(seat), rules.letter(seat).to_string()) {
        (name, letter) if name == letter => letter,
        (name, letter) => format!("{name} ({letter})"),
    };
    let count = ["Two", "Three", "Four"][rules.seats().len() - 2];
    let mut text = format!("{count} play: {}.", listed(rules.seats().iter().map(label), "and"));
    for &side in rules.sides() {
        let team: Vec<Seat> =
            rules.seats().iter().copied().filter(|&seat| rules.are_allies(seat, side)).collect();
        if team.len() > 1 {
            text += &format!(" {} are a team, and win or lose together.", page.names(&team));
        }
    }
    for seat in (0..seats.len()).filter(|&index| !seats[index].plays).map(Seat::new) {
        let fate = if any_seat(page.settings, flips) { ", but its discs can be taken" } else { "" };
        text += &format!(" Nobody plays {}{fate}.", label(&seat));
    }
    text
}

fn board(page: &Page<'_>) -> String {
    let board = &page.settings.board;
    let (holes, playable) = (&board.unplayable - &board.blank, playable(page.settings).len());
    let size = match board.grid {
        GridKind::Hex => format!("The board has {}, each with six sides.", squares(playable)),
        GridKind::Square if board.blank.is_empty() => {
            format!("The board is {} squares wide and {} high.", board.width, board.height)
        }
        GridKind::Square => format!("The board has {} to play on.", squares(playable)),
    };
    match if_few(&holes) {
        _ if holes.is_empty() => size,
        Some(list) => format!("{size} Out of play, and always empty: {list}."),
        None => {
            format!("{size} The {} that are marked unplayable stay empty.", squares(holes.len()))
        }
    }
}

fn squares(count: usize) -> String {
    counted(count as u64, "square")
}

fn beginning(page: &Page<'_>, start: &Start) -> String {
    let mut sentences = vec![first_discs(page, start)];
    let has_opening = !start.openings.is_empty() || start.random_moves > 0;
    sentences.extend(match &start.openings[..] {
        [] => None,
        [only] => Some(format!("The opening {} is played for you.", Move::join(only))),
        all => Some(format!(
            "One of {} is drawn, and played for you.",
            counted(all.len() as u64, "opening")
        )),
    });
    if start.random_unplayable > 0 {
        let count = counted(start.random_unplayable as u64, "empty square");
        sentences.push(format!("Then chance puts {count} out of play."));
    }
    if start.random_moves > 0 {
        let count = counted(start.random_moves as u64, "move");
        sentences.push(format!("Then chance makes {count} for you."));
    }
    let is_drawn = start.openings.len() > 1 || start.random_moves > 0;
    sentences.push(match page.rules.begin(start, 0).due() {
        _ if is_drawn => "Play goes on from there, with whoever is next.".to_owned(),
        next if has_opening => format!("{} is next.", page.rules.seat_name(next)),
        first => format!("{} goes first.", page.rules.seat_name(first)),
    });
    sentences.join(" ")
}

fn first_discs(page: &Page<'_>, start: &Start) -> String {
    let mut by_kind: BTreeMap<Piece, BTreeSet<Square>> = BTreeMap::new();
    for (&square, &disc) in &start.discs {
        by_kind.entry(disc).or_default().insert(square);
    }
    let clause = |(&disc, squares): (&Piece, &BTreeSet<Square>)| {
        let place = if_few(squares);
        let (count, noun) = (squares.len(), if squares.len() == 1 { "disc" } else { "discs" });
        let place = place.map(|list| format!(" on {list}")).unwrap_or_default();
        match disc {
            Piece::Disc(seat) => {
                format!("{} has {count} {noun}{place}", page.rules.seat_name(seat))
            }
            _ => format!("nobody owns the neutral {noun} (N){place}"),
        }
    };
    let clauses: Vec<String> = by_kind.iter().map(clause).collect();
    match clauses.is_empty() {
        true => "The board begins empty.".to_owned(),
        false => format!("To begin with, {}.", clauses.join("; ")),
    }
}

fn other_starts(starts: &[Start]) -> String {
    let mut names: Vec<&str> = Vec::new();
    for start in starts.iter().skip(1).take(MOST_LISTED * MOST_LISTED) {
        let name = start.group.as_deref().unwrap_or(&start.name);
        names.extend((!names.contains(&name)).then_some(name));
    }
    let others = counted(starts.len() as u64 - 1, "other start");
    match names.len() {
        0 => String::new(),
        1..=MOST_LISTED if starts.len() <= MOST_LISTED * MOST_LISTED => {
            let names = listed(names.iter().map(|name| format!("\"{name}\"")), "and");
            format!("That is the usual start. There is a choice of {others}: {names}.")
        }
        _ => format!("That is the usual start. There is a choice of {others}."),
    }
}
