//! A position or a move in one line. Names come out printable.

use crate::engine::{Outcome, Piece, Ply, Rules, Seat, Square, State, Turn, Winner};
use crate::support::text::{listed, printable};

/// `Black (B)`.
pub(crate) fn seat_label(rules: &Rules, seat: Seat) -> String {
    let letter = rules.letter(seat);
    format!("{} ({letter})", printable(rules.seat_name(seat)))
}

/// `Black (B) 4, White (W) 1`.
pub(crate) fn score_line(state: &State) -> String {
    let rules = state.rules();
    let score = |&seat: &Seat| format!("{} {}", seat_label(rules, seat), state.score(seat));
    rules.seats().iter().map(score).collect::<Vec<String>>().join(", ")
}

/// `Black wins, 40 to 24.`, once the game is over.
fn result_line(state: &State) -> Option<String> {
    let rules = state.rules();
    Some(outcome_line(rules, state.outcome()?, |seat| printable(rules.seat_name(seat))))
}

/// [`result_line`] for any outcome, with `name` giving the seats' printable names.
pub(crate) fn outcome_line(rules: &Rules, end: Outcome, name: impl Fn(Seat) -> String) -> String {
    let fewest_wins = rules.settings().score.winner == Winner::Fewest;
    let winners: Vec<String> = end.winners().map(&name).collect();
    let verdict = match &winners[..] {
        [winner] => format!("{winner} wins"),
        all if all.len() == rules.seats().len() => "It is a draw".to_owned(),
        some => format!("{} share a draw", listed(some, "and")),
    };
    let mut ranked: Vec<Seat> = rules.seats().to_vec();
    ranked.sort_by_key(|seat| {
        let score = end.scores[seat.index()].halves();
        (!end.wins[seat.index()], if fewest_wins { score } else { -score })
    });
    let score = |seat: Seat| end.scores[seat.index()];
    let note = if fewest_wins { " (fewest wins)" } else { "" };
    if let [first, second] = ranked[..] {
        return format!("{verdict}, {} to {}{note}.", score(first), score(second));
    }
    let scores = ranked.iter().map(|&seat| format!("{} {}", name(seat), score(seat)));
    format!("{verdict}: {}{note}.", scores.collect::<Vec<String>>().join(", "))
}

/// `Black (B) to move.`, `Black (B) must pass.`, or the result.
pub(crate) fn status_line(state: &State) -> String {
    let Some(seat) = state.to_move() else {
        return format!("Game over. {}", result_line(state).unwrap_or_default());
    };
    let duty = if state.must_pass() { "must pass" } else { "to move" };
    format!("{} {duty}.", seat_label(state.rules(), seat))
}

/// `d3 c4 f5 e6`, `pass`, or `none`.
pub(crate) fn legal_line(state: &State) -> String {
    if state.is_over() { "none".to_owned() } else { Turn::join(&state.legal_turns()) }
}

/// `Ada played d3 and flipped d4.`, where `who` is printable and `after` is what the ply led to.
pub(crate) fn played_line(who: &str, ply: &Ply, after: &State) -> String {
    if ply.played == Turn::Pass {
        return format!("{who} had no legal move and forfeited the turn.");
    }
    let effect =
        effect_in_words(&ply.flipped, after, ["flipped", "turned"], |it| listed(it, "and"));
    format!("{who} played {} and {effect}.", ply.played)
}

/// `flipped d4, and turned e5 neutral`, with these two verbs. `after` shows what became of the
/// `changed` discs, and `name` puts some of them in words.
pub(crate) fn effect_in_words(
    changed: &[Square],
    after: &State,
    [flip, turn]: [&str; 2],
    name: impl Fn(&[Square]) -> String,
) -> String {
    let (faded, flipped): (Vec<Square>, Vec<Square>) =
        changed.iter().partition(|&&square| after.piece(square) == Piece::Neutral);
    match (flipped.is_empty(), faded.is_empty()) {
        (true, true) => format!("{flip} nothing"),
        (false, true) => format!("{flip} {}", name(&flipped)),
        (true, false) => format!("{turn} {} neutral", name(&faded)),
        (false, false) => format!("{flip} {}, and {turn} {} neutral", name(&flipped), name(&faded)),
    }
}
