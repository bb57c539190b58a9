//! When a game ends, and who has won it.

use std::collections::{BTreeMap, BTreeSet};

use super::Page;
use super::aim::{gives_points, unit};
use super::phrases::marked;
use crate::engine::{AtLimit, Empties, Settings, Square, Stuck, Then, WinRules, Winner};
use crate::render::possible::{
    any_rule, any_seat, can_be_stuck, can_fill, can_stall, is_scored, places,
};
use crate::support::text::{counted, listed};
use crate::variant::formula_in_words;

/// More worths than this are left to the board.
const MOST_LISTED: usize = 12;

pub(super) fn write(page: &mut Page<'_>) {
    let (settings, is_scored) = (page.settings, is_scored(page.rules));
    let has_goal = |win: &WinRules| {
        win.line.or(win.captures).is_some() || win.wipe_out || !win.hold.is_empty()
    };
    let wins = any_seat(settings, |own| has_goal(own.win)) || any_rule(settings, Then::Win);
    let loses =
        any_seat(settings, |own| own.win.losing_line.is_some()) || any_rule(settings, Then::Lose);
    if wins {
        let team = if page.has_teams() { " Their team wins with them." } else { "" };
        page.say(
            &[],
            format!("A player who reaches the aim with their own move wins at once.{team}"),
        );
    }
    if loses {
        page.say(&[], format!("A losing move ends the game at once, and {}.", others_win(page)));
    }
    page.say_rules(|rule| rule.says(Then::End));
    let is_last = !page.paragraphs.is_empty();
    page.say(&["turn.stuck"], no_move(page, if is_last { "Otherwise the" } else { "The" }));
    page.say(&[], limits(settings, is_scored));
    if is_scored {
        page.say(&["score.values", "score.count"], scoring(page));
    }
}

/// What becomes of the game when one side is out.
fn others_win(page: &Page<'_>) -> &'static str {
    match (page.rules.sides().len(), page.settings.score.winner) {
        (2, _) if page.has_teams() => "the other side wins",
        (2, _) => "the other player wins",
        (_, Winner::Nobody) => "the others share a draw",
        _ => "the score decides among the others",
    }
}

fn no_move(page: &Page<'_>, the: &str) -> String {
    let settings = page.settings;
    let is_draw = settings.score.winner == Winner::Nobody;
    let (draw, then) =
        if is_draw { (", in a draw", "it is a draw") } else { ("", "the score decides") };
    match settings.turn.stuck {
        _ if !settings.playing_seats().any(|seat| can_be_stuck(settings, seat)) => {
            format!("{the} game ends when the board is full{draw}.")
        }
        Stuck::Pass => format!("{the} game ends when nobody can move{draw}."),
        Stuck::End => {
            format!("{the} game ends as soon as a player cannot move on their turn{draw}.")
        }
        Stuck::Lose => {
            let full = format!(" But on a full board nobody loses that way: {then}.");
            let full = if can_fill(settings) { full.as_str() } else { "" };
            let others = others_win(page);
            format!(
                "{the} game ends when a player cannot move on their turn. That player loses, and {others}.{full}"
            )
        }
    }
}

fn limits(settings: &Settings, is_scored: bool) -> String {
    let turns = |count: usize| counted(count as u64, "turn");
    let quiet = match any_seat(settings, places) {
        true => {
            format!("after {} in a row with no new disc placed", turns(settings.turn.quiet_limit))
        }
        false => format!("after {}", turns(settings.turn.quiet_limit)),
    };
    let quiet = can_stall(settings).then_some(quiet);
    let all = settings.turn.limit.map(|limit| format!("after {} in all", turns(limit)));
    let when = listed(quiet.into_iter().chain(all), "or");
    let is_draw = settings.turn.at_limit == AtLimit::Draw || !is_scored;
    let then = if is_draw { "That is a draw" } else { "The score then decides" };
    let whose = "counting every player's turns and passes";
    if when.is_empty() { when } else { format!("It also ends {when}, {whose}. {then}.") }
}

fn scoring(page: &Page<'_>) -> String {
    let (settings, score) = (page.settings, &page.settings.score);
    let is_fewest = score.winner == Winner::Fewest;
    let mut sentences = vec![match unit(settings) {
        _ if let Some(count) = &score.count => {
            format!(
                "Your score is {}, with your discs as `mine`.",
                formula_in_words(settings, count)
            )
        }
        "discs" => "Your score is the number of your discs on the board.".to_owned(),
        _ => format!("Each of your discs on the board scores 1 point{}.", worths(settings)),
    }];
    sentences
        .extend(gives_points(settings).then(|| "The points from your turns count too.".to_owned()));
    for (&seat, &komi) in &score.komi {
        let gains = (komi.halves() > 0) != is_fewest;
        let (name, points) = (page.rules.seat_name(seat), f64::from(komi).abs());
        let unit = if points == 1.0 { "point" } else { "points" };
        sentences
            .push(format!("{name} {} {points} {unit}.", if gains { "adds" } else { "takes off" }));
    }
    sentences.extend(page.has_teams().then(|| "A team adds up its players' scores.".to_owned()));
    let has_empties = page.rules.seats().len() == 2
        && score.count.is_none()
        && (settings.playing_seats().any(|seat| can_be_stuck(settings, seat))
            || can_stall(settings)
            || any_rule(settings, Then::End)
            || settings.turn.limit.is_some());
    let empties = Some(score.empties).filter(|_| has_empties);
    if empties == Some(Empties::Leader) {
        let before = if score.komi.is_empty() { "" } else { " on the board" };
        sentences.push(format!(
            "Each empty square is a point for whoever has more{before}, or half a point each if level."
        ));
    }
    let best = if is_fewest { "lowest" } else { "highest" };
    let is_odd = score.komi.values().filter(|komi| komi.halves() % 2 != 0).count() == 1;
    let can_tie = !is_odd || page.rules.sides().len() > 2 || empties == Some(Empties::Leader);
    let tie = if can_tie { ", and a tie is a draw" } else { "" };
    sentences.push(format!("The {best} score wins{tie}."));
    if empties == Some(Empties::Winner) {
        let taker = if is_fewest { "loser" } else { "winner" };
        sentences.push(format!("The empty squares are then added to the {taker}'s score."));
    }
    sentences.join(" ")
}

/// `, but 3 on the corners`, or nothing.
fn worths(settings: &Settings) -> String {
    let mut by_worth: BTreeMap<i32, BTreeSet<Square>> = BTreeMap::new();
    for (&square, &worth) in &settings.score.values {
        if !settings.board.unplayable.contains(&square) {
            by_worth.entry(worth).or_default().insert(square);
        }
    }
    let worth = |(worth, squares)| format!("{worth} on {}", marked(settings, squares));
    match by_worth.len() {
        0 => String::new(),
        1..=MOST_LISTED => {
            format!(
                ", but {}",
                by_worth.iter().rev().map(worth).collect::<Vec<String>>().join("; ")
            )
        }
        _ => ", or what its square is marked as worth".to_owned(),
    }
}
