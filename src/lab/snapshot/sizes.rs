//! How much a snapshot counts. It says so itself, and is checked by what it says, so a later
//! release may choose other sizes without making it differ.

use std::fmt;

use crate::engine::Rules;
use crate::lab::survey::Survey;

const LEAD: &str = "Sizes: ";
/// A recorded size over so many times today's is damage, and would take too long.
const MOST_GROWTH: u64 = 16;

#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub(super) survey: Survey,
    /// Perft goes no deeper than this, nor on from a count above the other.
    pub(super) perft_depth: u64,
    pub(super) perft_count: u64,
}

impl Sizes {
    /// For a new snapshot.
    pub(super) fn of(rules: &Rules) -> Sizes {
        let survey = Survey::of(rules);
        Sizes { survey, perft_depth: 7, perft_count: survey.scaled(20_000) }
    }

    /// Those in the text of a snapshot of these rules, or for want of them a new one's.
    pub(super) fn recorded(text: &str, rules: &Rules) -> Sizes {
        let line = text.lines().find_map(|line| line.strip_prefix(LEAD)).unwrap_or_default();
        let mut numbers = line.split(' ').filter_map(|word| word.parse::<u64>().ok());
        let mut next = |usual: u64| {
            numbers.next().filter(|it| (1..=usual * MOST_GROWTH).contains(it)).unwrap_or(usual)
        };
        let Sizes { survey, perft_depth, perft_count } = Sizes::of(rules);
        let survey = Survey { games: next(survey.games), turns: next(survey.turns) };
        Sizes { survey, perft_depth: next(perft_depth), perft_count: next(perft_count) }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sizes { survey: Survey { games, turns }, perft_depth: depth, perft_count: count } =
            self;
        write!(
            f,
            "{LEAD}{games} games or {turns} turns; perft to depth {depth} or past {count} sequences"
        )
    }
}
