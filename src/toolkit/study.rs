//! Whether a game is any good.

use crate::engine::Rules;
pub use crate::lab::study::Findings;
use crate::lab::study::{Commission, Study, Subject};
use crate::search::{Bot, Searcher};
use crate::support::progress::Unwatched;
use crate::support::stop::Stop;

/// What [`study`] plays. The default is all that `flipwright study` does, which takes seconds.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub struct StudyOptions {
    /// The games of the first sample, from each start.
    pub games: Option<u64>,
    /// Play only games of the computer at this level. Otherwise the first sample is random play.
    pub level: Option<u8>,
    /// So many turns are drawn at random before the computer takes over.
    pub opening_moves: usize,
    /// For all that is left to chance.
    pub seed: u64,
}

/// Plays games from each of a variant's starts, on rayon's threads, and says what they show.
///
/// ```
/// use flipwright::{Rules, StudyOptions, study};
///
/// let mut options = StudyOptions::default();
/// (options.games, options.level) = (Some(50), Some(2));
/// let findings = &study(&Rules::load("4x4")?, &options)[0];
/// assert_eq!(findings.wins.iter().sum::<u64>() + findings.draws, 50);
/// println!("{}", findings.verdict.join("\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn study(rules: &Rules, options: &StudyOptions) -> Vec<Findings> {
    let searcher = Searcher::shipped(rules);
    let subject = |start: usize| Subject {
        variant: rules.name().to_owned(),
        varied: Vec::new(),
        rules: rules.clone(),
        searcher: searcher.clone(),
        start,
        openings: None,
    };
    let &StudyOptions { games, level, opening_moves, seed } = options;
    let player = level.map(|level| Bot::level(level.clamp(1, 10)));
    let request = Commission {
        games: games.map(|games| games.max(1)),
        player,
        opening_moves,
        seed,
        is_sweep: false,
    };
    let subjects = (0..rules.starts().count()).map(subject).collect();
    Study::run(subjects, &request, &Stop::default(), &Unwatched).findings()
}
