//! The sentences that are too long for a row of the table.

use std::collections::BTreeSet;

use crate::engine::{
    Direction, Empties, FlipBy, GridKind, Rule, RuleEffect, Seat, Settings, Square, Stuck, Then,
    WinRules, Winner,
};
use crate::support::text::{counted, listed, printable};
use crate::variant::write::{fold_squares, squares_by_value};

/// What is said of some rules. Each sentence is printable, and ends in a full stop.
#[derive(Default)]
pub(crate) struct Sentences(pub(crate) Vec<String>);

impl Sentences {
    /// Longer lists of starts and extra lines are cut short.
    pub(crate) const MOST_LISTED: usize = 8;

    pub(crate) fn say(&mut self, sentence: impl AsRef<str>) {
        self.0.push(printable(sentence.as_ref()));
    }

    pub(crate) fn say_if(&mut self, applies: bool, sentence: impl AsRef<str>) {
        if applies {
            self.say(sentence);
        }
    }

    /// A sentence round some squares, if there are any.
    pub(super) fn squares(&mut self, squares: &BTreeSet<Square>, before: &str, after: &str) {
        let names = squares_in_words(squares.iter().copied());
        self.say_if(!squares.is_empty(), format!("{before}{names}{after}"));
    }
}

/// `a1, c1:f1 and h8`: the squares, with rectangles written as in a variant file.
pub(crate) fn squares_in_words(squares: impl IntoIterator<Item = Square>) -> String {
    listed(fold_squares(&squares.into_iter().collect()), "and")
}

/// For a key that has a part in another's sentence.
pub(super) fn said_elsewhere(_: &Settings, _: &mut Sentences) {}

pub(super) fn size(settings: &Settings, said: &mut Sentences) {
    let board = &settings.board;
    let playable = (board.width * board.height - board.unplayable.len()) as u64;
    let grid = if board.grid == GridKind::Hex { " on a hex grid" } else { "" };
    let playable = counted(playable, "playable square");
    said.say(format!("{}x{}{grid}, with {playable}.", board.width, board.height));
}

pub(super) fn extra_lines(settings: &Settings, said: &mut Sentences) {
    let lines = &settings.board.extra_lines;
    for squares in lines.iter().take(Sentences::MOST_LISTED) {
        let kind = if squares.first() == squares.last() { "loop" } else { "line" };
        let names: Vec<String> = squares.iter().map(Square::to_string).collect();
        said.say(format!("An extra {kind} runs {}.", names.join(" ")));
    }
    let rest = lines.len().saturating_sub(Sentences::MOST_LISTED) as u64;
    said.say_if(rest > 0, format!("And {}.", counted(rest, "more extra line")));
}

pub(super) fn seats(settings: &Settings, said: &mut Sentences) {
    let labels = settings.seats.iter().map(|seat| (seat, format!("{} ({})", seat.name, seat.disc)));
    let playing = labels.clone().filter(|(seat, _)| seat.plays).map(|(_, label)| label);
    said.say(format!("{} play.", listed(playing, "and")));
    for (seat, label) in labels {
        said.say_if(!seat.plays, format!("{label} never moves, but its discs can be flipped."));
        if let Some(colour) = seat.colour {
            said.say(format!("{} is drawn in {colour}.", seat.name));
        }
    }
    let playing = || settings.seats.iter().filter(|seat| seat.plays);
    for team in playing().filter_map(|seat| seat.team.as_ref()).collect::<BTreeSet<_>>() {
        let mates = playing().filter(|seat| seat.team.as_ref() == Some(team));
        let names = listed(mates.map(|seat| &seat.name), "and");
        said.say(format!(
            "Team {team} is {names}: it wins or loses as one, by the sum of its scores."
        ));
    }
}

pub(super) fn flip_directions(settings: &Settings, said: &mut Sentences) {
    if settings.flip.by == FlipBy::None {
        return;
    }
    let ways = &settings.flip.directions;
    let are = |kind: fn(Direction) -> bool| {
        ways.iter().copied().eq(Direction::ALL.into_iter().filter(|&way| kind(way)))
    };
    said.say(if ways.iter().copied().eq(settings.board.grid.directions()) {
        format!("Lines run in all {} directions.", ways.len())
    } else if are(Direction::is_orthogonal) {
        "Lines run along rows and columns, but not diagonals.".to_owned()
    } else if are(|way| !way.is_orthogonal()) {
        "Lines run along diagonals only.".to_owned()
    } else if ways.is_empty() {
        "No straight line flips.".to_owned()
    } else {
        let names = listed(ways.iter().map(|way| way.abbreviation()), "and");
        format!("Lines leave the new disc only towards {names} (n is up).")
    });
}

/// Some of the grid's directions, to follow "one step" or "runs"; nothing if they are all.
pub(super) fn ways(settings: &Settings, ways: &BTreeSet<Direction>) -> Option<String> {
    let straight = ways.iter().filter(|way| way.is_orthogonal()).count();
    let names = listed(ways.iter().map(|way| way.abbreviation()), "or");
    Some(match (straight, ways.len()) {
        (_, all) if all == settings.board.grid.directions().count() => return None,
        (0, 0) => "in no direction at all".to_owned(),
        (4, 4) => "along a row or a column".to_owned(),
        (0, 4) => "along a diagonal".to_owned(),
        _ => format!("towards {names} (n is up)"),
    })
}

pub(super) fn order(settings: &Settings, said: &mut Sentences) {
    let order: Vec<&str> = settings.turn.order.iter().map(|&seat| name(settings, seat)).collect();
    said.say(format!("The order is {}, and round again.", order.join(", ")));
}

pub(super) fn winner(settings: &Settings, said: &mut Sentences) {
    let score = &settings.score;
    let any_rule = |has: fn(&Rule) -> bool| settings.rules.iter().any(has);
    let has_points =
        score.count.is_some() || any_rule(|it| matches!(it.effect, RuleEffect::Points(_)));
    let unit = if score.values.is_empty() && score.komi.is_empty() && !has_points {
        "discs"
    } else {
        "points"
    };
    let none = WinRules::plain(settings.board.grid);
    let has_goal = settings.playing_seats().any(|seat| *settings.of(seat).win != none)
        || any_rule(|rule| rule.says(Then::Win) || rule.says(Then::Lose));
    let the = if has_goal { "Otherwise the" } else { "The" };
    let has_losing_line =
        settings.playing_seats().any(|it| settings.of(it).win.losing_line.is_some());
    // A losing row leaves one winner of two, and so no sides to rank.
    let can_be_out = settings.turn.stuck == Stuck::Lose
        || has_losing_line && settings.playing_seats().count() > 2;
    said.say(match score.winner {
        Winner::Most => format!("{the} most {unit} win."),
        Winner::Fewest => format!("{the} fewest {unit} win."),
        Winner::Nobody if can_be_out => {
            format!("{the} sides that have not lost rank level, whatever the score.")
        }
        Winner::Nobody => format!("{the} game is a draw, whatever the score."),
    });
}

pub(super) fn values(settings: &Settings, said: &mut Sentences) {
    for (worth, squares) in squares_by_value(&settings.score.values)
        .iter()
        .rev()
        .filter(|_| settings.score.count.is_none())
    {
        said.squares(squares, "A disc on ", &format!(" counts {worth}."));
    }
}

pub(super) fn komi(settings: &Settings, said: &mut Sentences) {
    let way = if settings.score.winner == Winner::Fewest { "taken off" } else { "added to" };
    for (&seat, komi) in &settings.score.komi {
        said.say(format!("{} has a komi of {komi}, {way} its score.", name(settings, seat)));
    }
}

pub(super) fn empties(settings: &Settings, said: &mut Sentences) {
    let taker = match (settings.score.empties, settings.score.winner) {
        (Empties::Nobody, Winner::Nobody) => return,
        _ if settings.score.count.is_some() => return,
        _ if settings.playing_seats().count() > 2 => "nobody",
        (Empties::Nobody, _) => "nobody",
        (Empties::Winner, Winner::Fewest) => "the loser, half each in a draw",
        (Empties::Winner, _) => "the winner, half each in a draw",
        (Empties::Leader, _) => "the seat with more before komi, half each if level",
    };
    said.say(format!("Squares left empty count for {taker}."));
}

fn name(settings: &Settings, seat: Seat) -> &str {
    &settings.seats[seat.index()].name
}
