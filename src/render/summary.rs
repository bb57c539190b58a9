//! A position or a move in one line. Names come out printable.

#[cfg(feature = "cli")]
use super::acts::act_lines;
use super::ending::{ending_line, outcome_line, side_name, side_score};
use super::possible::is_scored;
#[cfg(feature = "cli")]
use crate::engine::Rules;
use crate::engine::{FlipBy, Move, Op, Piece, Ply, Seat, Square, State};
use crate::support::text::{grouped, listed, printable};

/// `Black (B)`.
#[cfg(feature = "cli")]
pub(crate) fn seat_label(rules: &Rules, seat: Seat) -> String {
    let letter = rules.letter(seat);
    format!("{} ({letter})", printable(rules.seat_name(seat)))
}

/// `Black (B) 4, White (W) 1`.
#[cfg(feature = "cli")]
pub(crate) fn score_line(state: &State) -> String {
    let rules = state.rules();
    let score = |&seat: &Seat| format!("{} {}", seat_label(rules, seat), state.score(seat));
    rules.seats().iter().map(score).collect::<Vec<String>>().join(", ")
}

/// A line for each count that matters beside the seats' scores: teams, captures and turns.
pub(crate) fn tallies(state: &State) -> Vec<String> {
    let (rules, settings) = (state.rules(), state.rules().settings());
    let team = |&side: &Seat| {
        let name = side_name(rules, side, |seat| rules.letter(seat).to_string());
        match is_scored(rules) {
            false => name,
            true => format!("{name} {}", side_score(rules, side, |seat| state.score(seat))),
        }
    };
    let captures = |&seat: &Seat| {
        let goal = settings.of(seat).win.captures?;
        Some(format!("{} {}/{goal}", rules.letter(seat), state.captures(seat)?))
    };
    let teams: Vec<String> = rules.sides().iter().map(team).collect();
    let captures: Vec<String> = rules.seats().iter().filter_map(captures).collect();
    let can_idle = rules.seats().iter().any(|&seat| settings.of(seat).moves_discs());
    let quiet = state.clock().filter(|&(quiet, _)| quiet > 0 || can_idle).map(|(quiet, _)| {
        let [quiet, limit] = [quiet, settings.turn.quiet_limit].map(|it| grouped(it as u64));
        format!("Turns since a disc was placed: {quiet} of {limit}")
    });
    let reads_turns = settings.formulas().any(|formula| formula.ops.contains(&Op::Turns));
    let turns = state.clock().and_then(|(_, turns)| {
        let limit = settings.turn.limit.map(|limit| format!(" of {}", grouped(limit as u64)));
        let limit = limit.or(reads_turns.then(String::new))?;
        Some(format!("Turns played: {}{limit}", grouped(turns as u64)))
    });
    let points = |&seat: &Seat| Some(format!("{} {}", rules.letter(seat), state.points(seat)?));
    let points: Vec<String> = rules.seats().iter().filter_map(points).collect();
    let points = (!points.is_empty())
        .then(|| format!("Points from rules, in the score: {}", points.join(", ")));
    let teams = (teams.len() < rules.seats().len()).then(|| format!("Sides: {}", teams.join(", ")));
    let captures = (!captures.is_empty()).then(|| format!("Captures: {}", captures.join(", ")));
    [teams, points, captures, quiet, turns].into_iter().flatten().collect()
}

/// `Black (B) to move.`, `Black (B) must pass.`, or how the game ended.
#[cfg(feature = "cli")]
pub(crate) fn status_line(state: &State) -> String {
    status_with(state, &seat_label(state.rules(), state.due()))
}

/// [`status_line`] after the score, if that can decide anything.
#[cfg(feature = "cli")]
pub(crate) fn standing_line(state: &State) -> String {
    let score = is_scored(state.rules()).then(|| score_line(state) + ". ");
    score.unwrap_or_default() + &status_line(state)
}

/// [`status_line`], with a printable name for the seat to move.
pub(crate) fn status_with(state: &State, mover: &str) -> String {
    let rules = state.rules();
    let Some(outcome) = state.outcome() else {
        let duty = if state.must_pass() { "must pass" } else { "to move" };
        return format!("{mover} {duty}.");
    };
    let name = |seat: Seat| printable(rules.seat_name(seat));
    let ending = ending_line(state, name).map(|it| it + " ").unwrap_or_default();
    format!("Game over. {ending}{}", outcome_line(rules, outcome, name))
}

/// `Ada played d3 and flipped d4.` and what any rules did, where `who` is printable and `after` is what the ply led to.
#[cfg(feature = "cli")]
pub(crate) fn played_line(who: &str, ply: &Ply, after: &State) -> String {
    let played = move_line(who, ply, after);
    act_lines(ply, after).iter().fold(played, |all, line| format!("{all} {line}"))
}

/// [`played_line`] without what rules did.
pub(crate) fn move_line(who: &str, ply: &Ply, after: &State) -> String {
    let verb = match ply.played {
        Move::Pass => return format!("{who} had no legal move and forfeited the turn."),
        Move::Swap => return "The players have swapped seats.".to_owned(),
        Move::Place(_) => "played",
        Move::Shift { .. } => "moved",
    };
    let effect =
        effect_in_words(ply, after, ["flipped", "turned", "removed"], |it| listed(it, "and"));
    let effect = effect.map(|it| format!(" and {it}")).unwrap_or_default();
    format!("{who} {verb} {}{effect}.", ply.played)
}

/// `flipped d4, and turned e5 neutral`, with these three verbs. `after` shows what became of the
/// ply's discs, and `name` puts some of them in words. That nothing flipped is said only where a
/// flip is what one expects: of a disc that is placed to sandwich others.
pub(crate) fn effect_in_words(
    ply: &Ply,
    after: &State,
    [flip, turn, remove]: [&str; 3],
    name: impl Fn(&[Square]) -> String,
) -> Option<String> {
    let named = |is_meant: fn(Piece) -> bool| {
        let changed = ply
            .flipped
            .iter()
            .copied()
            .filter(|&at| ply.changed_by_rules(after.rules()).all(|it| it != at));
        let squares: Vec<Square> = changed.filter(|&at| is_meant(after.piece(at))).collect();
        (!squares.is_empty()).then(|| name(&squares))
    };
    let parts = [
        named(|it| matches!(it, Piece::Disc(_))).map(|discs| format!("{flip} {discs}")),
        named(|it| it == Piece::Neutral).map(|discs| format!("{turn} {discs} neutral")),
        named(|it| it == Piece::Empty).map(|discs| format!("{remove} {discs}")),
    ];
    let own = after.rules().settings().of(ply.seat);
    let is_expected =
        own.flip.by == FlipBy::Sandwich && !own.removes_discs() && ply.played.origin().is_none();
    let effect = parts.into_iter().flatten().reduce(|all, part| format!("{all}, and {part}"));
    effect.or_else(|| is_expected.then(|| format!("{flip} nothing")))
}
