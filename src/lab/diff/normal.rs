//! One spelling for rules that can be written in several ways.
//!
//! It serves only to compare. Snapshots keep the author's spelling.

use std::collections::BTreeSet;

use crate::engine::{Direction, Move, OwnRules, Rules, Seat, SeatView, Settings, Square};

/// Settings that are equal wherever these say the same in other words.
pub(super) fn form(settings: &Settings) -> Settings {
    let mut normal = settings.clone();
    normal.board.extra_lines = extra_lines(settings);
    normal.turn.order = order(settings);
    let is_playable = |square: &Square| !settings.board.unplayable.contains(square);
    normal.score.values.retain(|square, _| is_playable(square));
    let draws_holes = settings.starts.iter().any(|start| start.random_unplayable > 0);
    let Settings { flip, place, win, own, .. } = &mut normal;
    let own = own.values_mut().map(|own| (&mut own.flip, &mut own.place, &mut own.win));
    for (flip, place, win) in own.chain([(flip, place, win)]) {
        for squares in [&mut flip.locked, &mut place.opening_zone, &mut win.hold] {
            squares.retain(is_playable);
        }
        win.hold_count.take_if(|count| *count == win.hold.len() && !draws_holes);
    }
    normal
}

/// A [`form`] that has the first seat's rules as the common ones, so that it no longer matters
/// which seats were written as the exception.
pub(super) fn by_seat(form: &Settings) -> Settings {
    let own = |seat: Seat| {
        let SeatView { flip, place, movement, win } = form.of(seat);
        OwnRules {
            flip: flip.clone(),
            place: place.clone(),
            movement: movement.clone(),
            win: win.clone(),
        }
    };
    let common = own(form.playing_seats().next().expect("two seats play"));
    let others = form.playing_seats().map(|seat| (seat, own(seat)));
    let own = others.filter(|(_, rules)| *rules != common).collect();
    let OwnRules { flip, place, movement, win } = common;
    Settings { flip, place, movement, win, own, ..form.clone() }
}

/// The settings without what no position hangs on: the swap, and seats' and teams' names and colours.
pub(super) fn bare(rules: &Rules) -> Settings {
    let mut bare = rules.settings().clone();
    bare.turn.swap = false;
    for (index, seat) in bare.seats.iter_mut().enumerate() {
        let side = rules.sides().iter().position(|&side| rules.are_allies(side, Seat::new(index)));
        (seat.name, seat.colour, seat.team) = (String::new(), None, side.map(|it| it.to_string()));
    }
    bare
}

/// A start's moves without the passes that may be left out.
pub(super) fn opening(moves: &[Move]) -> Vec<Move> {
    let last_disc = moves.iter().rposition(|&played| played != Move::Pass).unwrap_or(0);
    let needed = moves.iter().enumerate().filter(|&(at, &it)| it != Move::Pass || at >= last_disc);
    needed.map(|(_, &played)| played).collect()
}

/// The shortest cycle that repeats into the order, begun at a place that leaves every start the
/// same turns: with the first start's mover if it can be, and then the least.
fn order(settings: &Settings) -> Vec<Seat> {
    let order = &settings.turn.order[..];
    let repeats = |length: &usize| order.chunks(*length).all(|part| *part == order[..*length]);
    let cycle = &order[..(1..order.len()).find(repeats).unwrap_or(order.len())];
    let first_movers: BTreeSet<Seat> = settings.starts.iter().map(|start| start.to_move).collect();
    let turns = |cycle: &[Seat], seat: Seat| {
        rotated(cycle, cycle.iter().position(|&other| other == seat).unwrap_or(0))
    };
    let rotations = (0..cycle.len()).map(|by| rotated(cycle, by));
    let alike = rotations
        .filter(|it| first_movers.iter().all(|&seat| turns(it, seat) == turns(cycle, seat)));
    let opener = settings.starts[0].to_move;
    alike.min_by_key(|it| (it[0] != opener, it.clone())).unwrap_or_default()
}

fn rotated<T: Copy>(cycle: &[T], by: usize) -> Vec<T> {
    [&cycle[by..], &cycle[..by]].concat()
}

/// In order, each once and in one direction, and none that another line takes in.
fn extra_lines(settings: &Settings) -> Vec<Vec<Square>> {
    let adds = |line: &&Vec<Square>| {
        !settings.playing_seats().all(|seat| is_straight(settings, seat, line))
    };
    let written = settings.board.extra_lines.iter().filter(adds);
    let lines: BTreeSet<Vec<Square>> = written.map(|line| least_spelling(line)).collect();
    let is_needed = |line: &&Vec<Square>| !lines.iter().any(|other| is_part_of(line, other));
    lines.iter().filter(is_needed).cloned().collect()
}

fn is_loop(line: &[Square]) -> bool {
    line.len() > 1 && line.first() == line.last()
}

/// A loop may begin anywhere, and any line may be read from either end.
fn least_spelling(line: &[Square]) -> Vec<Square> {
    let mut forward = line.to_vec();
    if is_loop(line) {
        let least = (1..line.len()).min_by_key(|&at| line[at]).unwrap_or(1);
        forward = rotated(&line[1..], least - 1);
        forward.push(line[least]);
    }
    let backward = forward.iter().rev().copied().collect();
    forward.min(backward)
}

/// Whether it follows a line of the board along which a seat flips both ways anyway.
fn is_straight(settings: &Settings, seat: Seat, line: &[Square]) -> bool {
    let (board, flip) = (&settings.board, settings.of(seat).flip);
    let follows = |way: Direction| line.windows(2).all(|it| board.step(it[0], way) == Some(it[1]));
    flip.directions.iter().any(|&way| flip.directions.contains(&way.opposite()) && follows(way))
}

fn is_part_of(part: &[Square], whole: &[Square]) -> bool {
    if is_loop(part) || part.len() >= whole.len() {
        return false;
    }
    let squares = &whole[usize::from(is_loop(whole))..];
    let leads_on = |first: Option<&Square>, rest: &mut dyn Iterator<Item = &Square>| {
        let Some(at) = squares.iter().position(|square| Some(square) == first) else {
            return false;
        };
        let again = if is_loop(whole) { &squares[..at] } else { &[] };
        squares[at..].iter().chain(again).take(part.len()).eq(rest)
    };
    leads_on(part.first(), &mut part.iter()) || leads_on(part.last(), &mut part.iter().rev())
}
