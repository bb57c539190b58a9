//! What a second's attempt to break a game finds: a forced win, a trick, or luck that picks the winner.

use crate::engine::Rules;
use crate::lab::cost::Pace;
use crate::lab::study::Subject;
use crate::lab::study::playtest::Playtest;
use crate::search::Searcher;
use crate::support::parallel;
use crate::support::stop::Stop;
use crate::variant::Diagnostic;

/// Of one core, for all starts together. A game that only the score decides is seldom won early.
const SECONDS: f64 = 0.8;
const SECONDS_IF_SCORED: f64 = 0.3;
/// More starts would each get too little to find anything.
const MOST_STARTS: usize = 20;

/// For the starts at these places.
pub(super) fn warnings(rules: &Rules, starts: &[usize], seed: u64) -> Vec<(usize, Diagnostic)> {
    let (searcher, starts) = (Searcher::untrained(rules), &starts[..starts.len().min(MOST_STARTS)]);
    let seconds =
        if rules.has_margins() { SECONDS_IF_SCORED } else { SECONDS } / starts.len() as f64;
    let pace = Pace::of(&searcher);
    let warning = |&start: &usize| {
        let subject = Subject::of(searcher.clone(), start);
        let flaw = Playtest::run(&subject, pace, seconds, seed, &Stop::default()).flaw(&subject)?;
        let from = (rules.starts().count() > 1)
            .then(|| format!(" from the start `{}`", subject.start().id));
        let game = flaw.example.map(|game| format!(", as in {}", game.in_words()));
        let message = format!("the game is broken{}: {}", from.unwrap_or_default(), flaw.words);
        Some((start, Diagnostic::warning(message + &game.unwrap_or_default()).help(flaw.cure)))
    };
    parallel::map(starts, warning).into_iter().flatten().collect()
}
