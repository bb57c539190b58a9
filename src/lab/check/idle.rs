//! Keys that change no game on this board, such as a lock on a corner, which no run takes in.
//!
//! The same seeded games are played with a key and without it. One other move or flip sends a game
//! another way, so it is enough to compare how they end.

use std::ops::Range;

use super::formulas;
use crate::engine::{Rules, Start};
use crate::lab::diff;
use crate::lab::survey::Survey;
use crate::search::{Ending, random_games};
use crate::support::parallel;
use crate::support::text::counted;
use crate::variant::{Diagnostic, KeySpans};

/// The most that a key's games take, in turns of plain Othello: those of 20,000 games.
const WORK: u64 = 20_000 * 60;
const MOST_GAMES: u64 = 20_000;
/// With fewer games, or more starts or openings, a key's effect may well be missed.
const FEWEST_GAMES: u64 = 500;
const MOST_BEGINNINGS: usize = 1_000;
const FIRST_GAMES: u64 = 4;

/// The keys to try, by how they begin after any `for.LETTER.`. Goals have a warning of their own,
/// and limits and ways to score are there for endings that may be rare.
const TRIED: [&str; 11] = [
    "flip.",
    "place.",
    "move.",
    "board.wrap",
    "board.extra_lines",
    "turn.order",
    "score.values",
    "score.count",
    "rules.",
    "win.exact",
    "win.directions",
];

pub(super) fn warnings(rules: &Rules, keys: &KeySpans, seed: u64) -> Vec<Diagnostic> {
    let starts = &rules.settings().starts;
    if starts.iter().map(|start| start.openings.len().max(1)).sum::<usize>() > MOST_BEGINNINGS {
        return Vec::new();
    }
    let mut departures = diff::departures(rules);
    departures.retain(|(key, without)| {
        is_tried(key) && keys.is_own(key) && !keys.is_idle(key) && can_begin(without)
    });
    let warning = |(key, without): &(String, Rules)| {
        let games = counted(games_alike(rules, without, seed)?, "random game");
        if let Some(number) = key.strip_prefix("rules.").and_then(|number| number.parse().ok())
            && !formulas::ever_acts(rules, number, seed)
        {
            let warning = Diagnostic::warning(format!(
                "rule {number} never acts: {games} went the same without it"
            ));
            let help = "see what its formulas give with `flipwright show --formula`";
            return Some(warning.at(keys.of(key)).help(help));
        }
        let message = format!("`{key}` does nothing here: {games} went the same without it");
        let help = "remove it, or change it or the board so that it comes into play";
        Some(Diagnostic::warning(message).at(keys.of(key)).help(help))
    };
    parallel::map(&departures, warning).into_iter().flatten().collect()
}

fn is_tried(key: &str) -> bool {
    let own = key.strip_prefix("for.").and_then(|rest| rest.split_once('.'));
    TRIED.iter().any(|head| own.map_or(key, |(_, key)| key).starts_with(head))
}

/// Without a key, an opening may be illegal.
fn can_begin(rules: &Rules) -> bool {
    let opens =
        |start: &Start| (0..start.openings.len().max(1)).all(|it| rules.open(start, it).is_ok());
    rules.settings().starts.iter().all(opens)
}

/// How many games were compared, if they are enough and none differs. Most keys show in the first.
fn games_alike(rules: &Rules, without: &Rules, seed: u64) -> Option<u64> {
    let (starts, most_work) = (&rules.settings().starts, Survey::of(rules).scaled(WORK));
    let (mut each, mut work): (u64, u64) = (0, 0);
    while work < most_work / 2 && each * (starts.len() as u64) < MOST_GAMES / 2 {
        let games = each..(2 * each).max(FIRST_GAMES);
        for start in starts {
            let [with, without] =
                [rules, without].map(|it| endings(it, start, seed, games.clone()));
            if with != without {
                return None;
            }
            work += with.iter().map(|ending| ending.placed as u64).sum::<u64>();
            if work > 2 * most_work {
                return None;
            }
        }
        each = games.end;
    }
    Some(each * starts.len() as u64).filter(|&games| games >= FEWEST_GAMES)
}

fn endings(rules: &Rules, start: &Start, seed: u64, games: Range<u64>) -> Vec<Ending> {
    let mut endings: Vec<Ending> = Vec::new();
    random_games(rules, start, seed, games, &mut |_, ending| endings.push(ending));
    endings
}
