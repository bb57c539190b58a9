//! What only play shows of an author's own rules.

use crate::engine::{Cause, Move, Rules, State};
use crate::lab::diff;
use crate::search::random_game;
use crate::variant::{Diagnostic, KeySpans};

/// Few, as these are played move by move.
const GAMES: u64 = 20;

fn games(rules: &Rules, seed: u64) -> impl Iterator<Item = (State, Vec<Move>)> {
    let starts = rules.settings().starts.iter().cycle();
    starts.zip(0..GAMES).map(move |(start, index)| random_game(rules, start, seed, index))
}

/// Whether the rule of this number, from 1, does anything in a few random games.
pub(super) fn ever_acts(rules: &Rules, number: usize, seed: u64) -> bool {
    games(rules, seed).any(|(mut state, moves)| {
        let plies = state.play_line(&moves).unwrap_or_default();
        plies.iter().flat_map(|ply| &ply.acts).any(|act| act.rule + 1 == number)
    })
}

/// For each `place.only` without which most games that end for lack of moves would go on.
pub(super) fn cut_short(rules: &Rules, keys: &KeySpans, seed: u64) -> Vec<Diagnostic> {
    if !rules.settings().has_formulas() || !rules.fills() {
        return Vec::new();
    }
    let mut departures = diff::departures(rules);
    departures.retain(|(key, _)| key.ends_with("place.only") && keys.is_own(key));
    let warning = |(key, without): &(String, Rules)| {
        let is_cut_short = |(mut state, moves): (State, Vec<Move>)| {
            moves.into_iter().for_each(|legal| state.play_legal(legal));
            let is_stuck =
                state.outcome().is_some_and(|end| end.cause == Cause::Stuck && end.seat.is_none());
            is_stuck && !without.logic().spot(state.to_node()).is_over
        };
        let ended = games(rules, seed).map(is_cut_short).filter(|&it| it).count() as u64;
        let message = format!(
            "`only` leaves no square to any seat, which ended {ended} of {GAMES} test games"
        );
        let help =
            "if play is to go on then, fall back on more squares, as in `if(S & empty, S, board)`";
        (2 * ended > GAMES).then(|| Diagnostic::warning(message).at(keys.of(key)).help(help))
    };
    departures.iter().filter_map(warning).collect()
}
