//! Games that play, but that nearly always end in the same poor way.

use super::results::StartResults;
use crate::engine::{Cause, Rules, Seat, Start};
use crate::lab::arena::{Competitor, Estimate, Z_95, side_name};
use crate::lab::causes;
use crate::support::text::{counted, grouped, listed};
use crate::variant::{Diagnostic, KeySpans};

/// It takes so many standard errors to stop playing, as the question is asked after every game.
const Z_TO_CLEAR: f64 = 2.5;
const MOST_NAMED: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ruin {
    WipeOuts,
    Limit(Cause),
    Draws,
    /// Of a side that hardly ever wins.
    Losses(Seat),
}

impl Ruin {
    /// A cause comes before what follows from it.
    fn all(rules: &Rules) -> Vec<Ruin> {
        let is_goal = causes::possible(rules).contains(&Cause::WipeOut);
        let mut all: Vec<Ruin> = (!is_goal).then_some(Ruin::WipeOuts).into_iter().collect();
        all.extend([Ruin::Limit(Cause::QuietLimit), Ruin::Limit(Cause::TurnLimit), Ruin::Draws]);
        // A limit that the author has set is meant to be reached.
        all.retain(|it| {
            !matches!(it, Ruin::Limit(Cause::TurnLimit)) || rules.settings().turn.limit.is_none()
        });
        all.extend(rules.sides().iter().copied().map(Ruin::Losses));
        all
    }

    fn games(self, results: &StartResults) -> u64 {
        match self {
            Ruin::WipeOuts => results.wipe_outs,
            Ruin::Limit(cause) => results.tally.ended_by(cause),
            Ruin::Draws => results.tally.results.draws,
            Ruin::Losses(side) => {
                results.tally.games() - results.tally.wins(Competitor::Side(side))
            }
        }
    }

    /// The part of the games that it has to exceed.
    fn bar(self) -> f64 {
        if matches!(self, Ruin::Losses(_)) { 0.98 } else { 0.9 }
    }

    fn part(self, results: &StartResults, z: f64) -> Option<Estimate> {
        results.tally.rate(self.games(results), z)
    }

    /// The games are past the bar, and enough to be sure of at least nearly that.
    fn is_shown(self, results: &StartResults) -> bool {
        let is_sure = |part: Estimate| 1.0 - part.low < 2.0 * (1.0 - self.bar());
        self.part(results, Z_95).is_some_and(|part| part.value > self.bar() && is_sure(part))
    }

    fn warning(
        self,
        rules: &Rules,
        cases: &[(&Start, &StartResults)],
        keys: &KeySpans,
    ) -> Diagnostic {
        let all: u64 = cases.iter().map(|(_, results)| results.tally.games()).sum();
        let some: u64 = cases.iter().map(|(_, results)| self.games(results)).sum();
        let (from, games) = (from(rules, cases), counted(all, "test game"));
        let ends = |how: &str| {
            format!("nearly every game{from} ends {how}: {} of {games} did", grouped(some))
        };
        let (message, key, help) = match self {
            Ruin::WipeOuts => (
                ends("with a side wiped out"),
                "place.rule",
                "give each seat more discs at the start, or loosen `rule` under [place]",
            ),
            Ruin::Limit(cause) => (
                ends(&format!("at {}", causes::names(cause).1)),
                "turn.quiet_limit",
                "give it a goal under [win] that play reaches, or another `quiet_limit` under [turn]",
            ),
            Ruin::Draws => (
                ends("in a draw"),
                "score.winner",
                "make a goal under [win] easier, or let the score decide, with half a point of `komi`",
            ),
            Ruin::Losses(side) => {
                let (how, wins) = if some == all {
                    ("never", "none".to_owned())
                } else {
                    ("hardly ever", grouped(all - some))
                };
                let message =
                    format!("{} {how} wins{from}: {wins} of {games}", side_name(rules, side));
                (
                    message,
                    "score.komi",
                    "`flipwright balance` searches for a change that makes it fair",
                )
            }
        };
        Diagnostic::warning(message).at(keys.own(key)).help(help)
    }
}

/// Names the starts, unless they are all.
fn from(rules: &Rules, cases: &[(&Start, &StartResults)]) -> String {
    let mut ids: Vec<String> =
        cases.iter().take(MOST_NAMED).map(|it| format!("`{}`", it.0.id)).collect();
    ids.extend((cases.len() > MOST_NAMED).then(|| "others".to_owned()));
    match cases.len() {
        all if all == rules.starts().count() => String::new(),
        1 => format!(" from the start {}", ids[0]),
        _ => format!(" from the starts {}", listed(ids, "and")),
    }
}

/// Whether more games of a start may yet show a ruin.
pub(super) fn is_possible(rules: &Rules, results: &StartResults) -> bool {
    let is_open = |ruin: Ruin| ruin.part(results, Z_TO_CLEAR).is_none_or(|it| it.high > ruin.bar());
    !results.ends_at_once() && Ruin::all(rules).into_iter().any(is_open)
}

/// One for each ruin, whichever starts have it.
pub(super) fn warnings(
    rules: &Rules,
    by_start: &[StartResults],
    keys: &KeySpans,
) -> Vec<Diagnostic> {
    let all = Ruin::all(rules);
    let is_news = |ruin: Ruin, results: &StartResults| {
        let first = all.iter().copied().find(|it| it.is_shown(results));
        let are_losses = matches!((first, ruin), (Some(Ruin::Losses(_)), Ruin::Losses(_)));
        !results.ends_at_once() && (first == Some(ruin) || are_losses && ruin.is_shown(results))
    };
    let warning = |&ruin: &Ruin| {
        let starts = rules.settings().starts.iter().zip(by_start);
        let cases: Vec<(&Start, &StartResults)> = starts.filter(|it| is_news(ruin, it.1)).collect();
        (!cases.is_empty()).then(|| ruin.warning(rules, &cases, keys))
    };
    all.iter().filter_map(warning).collect()
}
