//! What can happen under some rules, so that players are told of nothing else. In doubt, it can.

use std::collections::BTreeSet;

use crate::engine::{
    AtLimit, FlipBy, Piece, PlaceRule, RuleEffect, Rules, Seat, SeatView, Settings, Square, Start,
    Stuck, Target, Then, Whose, Winner,
};

/// Whether the score can have a say in who wins.
pub(crate) fn is_scored(rules: &Rules) -> bool {
    let (settings, has_rivals_left) = (rules.settings(), rules.sides().len() > 2);
    let has_limit = settings.turn.limit.is_some() || can_stall(settings);
    settings.score.winner != Winner::Nobody
        && (settings.turn.stuck != Stuck::Lose
            || has_rivals_left
            || any_rule(settings, Then::End)
            || has_limit && settings.turn.at_limit == AtLimit::Score
            || can_fill(settings))
}

pub(super) fn any_seat(settings: &Settings, holds: impl Fn(SeatView<'_>) -> bool) -> bool {
    settings.playing_seats().any(|seat| holds(settings.of(seat)))
}

pub(super) fn any_rule(settings: &Settings, then: Then) -> bool {
    settings.rules.iter().any(|rule| rule.says(then))
}

/// What the author's rules make squares become.
pub(super) fn targets(settings: &Settings) -> impl Iterator<Item = Target> {
    settings.rules.iter().filter_map(|rule| match rule.effect {
        RuleEffect::Become(target, _) => Some(target),
        _ => None,
    })
}

pub(super) fn rules_make(settings: &Settings, piece: Piece) -> bool {
    targets(settings).any(|target| target == Target::Piece(piece))
}

/// Whether a seat's turn can change or remove a disc, by a flip or by a rule.
pub(super) fn takes(settings: &Settings, own: SeatView<'_>) -> bool {
    flips(own) || targets(settings).next().is_some()
}

/// Whether a formula has a say in which moves a seat may make.
pub(super) fn is_restricted(settings: &Settings, seat: Seat) -> bool {
    let mut own_rules = settings.rules.iter().filter(|rule| rule.seat.is_none_or(|it| it == seat));
    settings.of(seat).place.only.is_some() || own_rules.any(|rule| rule.says(Then::Forbid))
}

pub(super) fn flips(own: SeatView<'_>) -> bool {
    own.flip.by != FlipBy::None
}

/// Whether a seat places discs, outside any opening zone.
pub(super) fn places(own: SeatView<'_>) -> bool {
    own.place.supply != Some(0) && (flips(own) || own.place.rule != PlaceRule::MustFlip)
}

/// Whether `turn.quiet_limit` can be reached, by moved discs or by passes.
pub(super) fn can_stall(settings: &Settings) -> bool {
    let can_pass = settings.turn.stuck == Stuck::Pass
        && settings.playing_seats().any(|seat| can_be_stuck(settings, seat));
    any_seat(settings, |own| own.moves_discs())
        || can_pass && settings.turn.quiet_limit < settings.turn.order.len()
}

/// Whether a seat can be left with no move while a square is still empty.
pub(super) fn can_be_stuck(settings: &Settings, seat: Seat) -> bool {
    let place = settings.of(seat).place;
    let has_discs = |start: &Start| !start.discs.is_empty() && start.random_unplayable == 0;
    let has_room = match place.rule {
        PlaceRule::MustFlip => false,
        PlaceRule::Anywhere => true,
        // Discs that only ever spread over a board of one piece always have a square beside them.
        PlaceRule::Adjacent | PlaceRule::FlipElseAdjacent => {
            !place.gravity
                && targets(settings).next().is_none()
                && !any_seat(settings, |own| own.removes_discs())
                && settings.starts.iter().all(has_discs)
                && is_one_piece(settings, seat)
        }
    };
    !has_room
        || is_restricted(settings, seat)
        || place.supply.is_some()
        || place.touch.or(place.avoid).is_some()
}

/// Whether a game can end on a full board.
pub(super) fn can_fill(settings: &Settings) -> bool {
    let playable = playable(settings).len();
    let supply = |seat: Seat| match settings.of(seat) {
        own if !places(own) => own.place.opening_zone.len(),
        own => own.place.supply.unwrap_or(playable),
    };
    let supply: usize = settings.playing_seats().map(supply).sum();
    let has_enough =
        |start: &Start| start.discs.len() + start.random_unplayable + supply >= playable;
    targets(settings).next().is_some()
        || settings.starts.iter().any(has_enough) && !keeps_rivals_apart(settings)
}

/// Whether an empty square always lies between the discs of two seats.
fn keeps_rivals_apart(settings: &Settings) -> bool {
    let keeps_away = |seat: Seat| {
        let own = settings.of(seat);
        own.place.avoid == Some(Whose::Rival)
            && own.place.opening_zone.is_empty()
            && own.place.neighbours == settings.place.neighbours
            && !(flips(own) || own.moves_discs())
            && is_one_piece(settings, seat)
    };
    let is_bare = |start: &Start| start.discs.is_empty() && start.random_unplayable == 0;
    // Otherwise one seat could fill the board alone.
    let all_place = settings.turn.stuck != Stuck::Pass
        && !any_rule(settings, Then::Again)
        && playable(settings).len() > settings.turn.order.len();
    all_place && settings.starts.iter().all(is_bare) && settings.playing_seats().all(keeps_away)
}

pub(super) fn playable(settings: &Settings) -> BTreeSet<Square> {
    settings.board.squares().filter(|square| !settings.board.unplayable.contains(square)).collect()
}

/// Whether steps to a seat's neighbours, each of which can be taken back, join all squares.
fn is_one_piece(settings: &Settings, seat: Seat) -> bool {
    let (ways, mut unseen) = (&settings.of(seat).place.neighbours, playable(settings));
    let mut found: Vec<Square> = unseen.pop_first().into_iter().collect();
    while let Some(from) = found.pop() {
        let steps = ways.iter().filter_map(|&way| settings.board.step(from, way));
        found.extend(steps.filter(|next| unseen.remove(next)));
    }
    unseen.is_empty() && ways.iter().all(|way| ways.contains(&way.opposite()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Cause, Dice, State};
    use crate::variant;

    /// The shipped variants, and the generated ones of the conformance cases.
    fn variants() -> Vec<Rules> {
        let data = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
        let files = ["rules.jsonl", "goals.jsonl", "moves.jsonl", "formulas.jsonl"];
        let cases = files.map(|name| std::fs::read_to_string(data.join(name)).unwrap()).concat();
        let generated = cases.lines().map(|line| {
            let case: serde_json::Value = serde_json::from_str(line).unwrap();
            Rules::from_toml(case["variant"].as_str().unwrap()).unwrap()
        });
        variant::shipped().map(|id| Rules::load(id).unwrap()).chain(generated).collect()
    }

    #[test]
    fn nothing_happens_in_play_that_is_said_to_be_impossible() {
        let (mut dice, mut denials) = (Dice::new(0), 0);
        let has_room = |state: &State| state.squares_with(Piece::Empty).next().is_some();
        for rules in variants() {
            let (settings, mut state) = (rules.settings(), rules.start(None, 1).unwrap());
            let text = format!("{}{}", crate::render::rulebook_text(&rules), rules.to_toml());
            while let Some(chosen) = dice.pick(&state.board_moves()) {
                assert!(!state.must_pass() || can_be_stuck(settings, state.due()), "{text}");
                state.play_legal(chosen);
            }
            let end = state.outcome().unwrap();
            let is_stuck = end.cause == Cause::Stuck && has_room(&state);
            assert!(!is_stuck || can_be_stuck(settings, state.due()), "{text}");
            assert!(has_room(&state) || can_fill(settings), "{text}");
            assert!(end.cause != Cause::QuietLimit || can_stall(settings), "{text}");
            assert!(end.is_draw || end.seat.is_some() || is_scored(&rules), "{text}");
            denials += usize::from(!can_fill(settings) || !can_be_stuck(settings, state.due()));
        }
        assert!(denials > 50, "{denials}");
    }
}
