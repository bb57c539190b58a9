//! What a player is trying to do.

use super::Page;
use super::phrases::{discs, marked, ways};
use crate::engine::{RuleEffect, SeatView, Settings, Stuck, Then, Winner};
use crate::render::possible::{can_be_stuck, flips, is_scored, takes};

pub(super) fn write(page: &mut Page<'_>) {
    let (settings, has_teams) = (page.settings, page.has_teams());
    page.say_each(&["win.line", "win.exact", "win.directions"], |own, _| {
        let (length, ways) = (own.win.line?, ways(settings.board.grid, &own.win.directions));
        Some(match own.win.exact {
            true => format!(
                "Win by making a row of exactly {length} of your discs, {ways}. A longer row does \
                 not count."
            ),
            false => format!("Win by making a row of {length} or more of your discs, {ways}."),
        })
    });
    page.say_each(&["win.captures"], |own, _| {
        let count = discs(own.win.captures.filter(|_| takes(settings, own))?);
        let taking = if flips(own) && !own.removes_discs() { "flipping" } else { "capturing" };
        Some(format!("Win by {taking} {count} in all."))
    });
    page.say_each(&["win.hold"], |own, _| hold(settings, own));
    page.say_each(&["win.wipe_out"], |own, _| {
        let whose = if has_teams { "the other side has" } else { "your rivals have" };
        let whose = if settings.playing_seats().count() == 2 { "your rival has" } else { whose };
        (own.win.wipe_out && takes(settings, own))
            .then(|| format!("Win by taking the last disc that {whose}."))
    });
    page.say_rules(|rule| rule.says(Then::Win));
    let has_goal = !page.paragraphs.is_empty();
    page.say_each(&["win.losing_line"], |own, _| {
        let (length, ways) = (own.win.losing_line?, ways(settings.board.grid, &own.win.directions));
        let unless = if has_goal { ", unless the same move wins" } else { "" };
        Some(format!("Avoid a row of {length} or more of your discs, {ways}: it loses{unless}."))
    });
    page.say_rules(|rule| rule.says(Then::Lose));
    let mut seats = settings.playing_seats();
    if settings.turn.stuck == Stuck::Lose && seats.any(|seat| can_be_stuck(settings, seat)) {
        page.say(&[], "Leave a rival with no move: whoever cannot move loses.");
    }
    if is_scored(page.rules) {
        let is_second = !page.paragraphs.is_empty();
        let lead = if is_second { "If that does not decide the game, have" } else { "Have" };
        let most = if settings.score.winner == Winner::Fewest { "fewest" } else { "most" };
        let team = if has_teams { ", as a team," } else { "" };
        page.say(&[], format!("{lead}{team} the {most} {} at the end.", unit(settings)));
    }
    if page.paragraphs.is_empty() {
        page.say(&[], "Nobody can win this game: it always ends in a draw.");
    }
}

/// What a score is made of.
pub(super) fn unit(settings: &Settings) -> &'static str {
    let score = &settings.score;
    let is_plain = score.values.is_empty() && score.komi.is_empty() && score.count.is_none();
    if is_plain && !gives_points(settings) { "discs" } else { "points" }
}

pub(super) fn gives_points(settings: &Settings) -> bool {
    settings.rules.iter().any(|rule| matches!(rule.effect, RuleEffect::Points(_)))
}

fn hold(settings: &Settings, own: SeatView<'_>) -> Option<String> {
    let all = (&own.win.hold - &settings.board.unplayable).len();
    let count = Some(own.win.hold_count.unwrap_or(all)).filter(|it| (1..=all).contains(it))?;
    let squares = marked(settings, &own.win.hold);
    Some(match count {
        1 if all == 1 => format!("Win by having a disc on {squares}."),
        1 => format!("Win by having a disc on any one of {squares}."),
        _ if count == all => format!("Win by having discs on all of {squares} at once."),
        _ => format!("Win by having discs on {count} of {squares} at once."),
    })
}
