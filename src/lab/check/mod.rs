//! Test games: what is wrong with a valid variant only shows when it is played.
//!
//! A sound variant needs few. More follow only while a warning may be due.

mod breaks;
mod formulas;
mod idle;
mod results;
mod ruin;
mod trial;

use crate::variant::Inspection;
use results::StartResults;
use trial::Trial;

/// Each start gets so many games if the budget allows, and up to the other number while in doubt.
const GAMES_A_START: u64 = 20;
const MOST_GAMES_A_START: u64 = 1_000;
/// While some square has had no disc or some goal is not met, games follow up to so many in all.
const MOST_GAMES: u64 = 2_000;
/// The same for doubts about starts.
const MOST_GAMES_OF_STARTS: u64 = 10_000;

/// Plays random games of a variant that loaded, adds warnings to its report, and counts the games.
pub(crate) fn play_test_games(inspection: &mut Inspection, seed: u64) -> u64 {
    let Inspection { rules: Some(rules), report, start_spans, key_spans } = inspection else {
        return 0;
    };
    let starts = &rules.settings().starts;
    let mut trial = Trial::new(rules, key_spans, seed);
    let mut by_start: Vec<StartResults> = vec![StartResults::new(rules); starts.len()];
    for round in 0.. {
        let before = trial.games;
        for (start, results) in starts.iter().zip(&mut by_start) {
            let is_wanted = round < GAMES_A_START
                || trial.games < MOST_GAMES && trial.has_doubts()
                || round < MOST_GAMES_A_START
                    && trial.games < MOST_GAMES_OF_STARTS
                    && ruin::is_possible(rules, results);
            if is_wanted && trial.has_budget() {
                trial.play(start, results);
            }
        }
        if trial.games == before {
            break;
        }
    }
    for ((start, results), &span) in starts.iter().zip(&mut by_start).zip(start_spans.iter()) {
        if results.games == 0 && !start.is_random() {
            results.note_beginning(&rules.begin(start, 0));
        }
        results.warning(start).into_iter().for_each(|warning| report.add(warning.at(span)));
    }
    let mut warnings = ruin::warnings(rules, &by_start, key_spans);
    let is_ruined = !warnings.is_empty();
    // Where games end at once, all else follows from that.
    if trial.games >= GAMES_A_START && trial.got_going {
        warnings.extend(trial.untouched_warning());
        warnings.extend(trial.goal_warnings(key_spans));
        warnings.extend(formulas::cut_short(rules, key_spans, seed));
        warnings.extend(idle::warnings(rules, key_spans, seed));
    }
    if !is_ruined {
        let going: Vec<usize> =
            (0..starts.len()).filter(|&it| !by_start[it].ends_at_once()).collect();
        let found = breaks::warnings(rules, &going, seed).into_iter();
        warnings.extend(found.map(|(start, warning)| {
            start_spans
                .get(start)
                .filter(|_| starts.len() > 1)
                .into_iter()
                .fold(warning, |it, &span| it.at(span))
        }));
    }
    warnings.into_iter().for_each(|warning| report.add(warning));
    trial.games
}
