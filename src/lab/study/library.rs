//! A study as a program asks for it and gets it.

use std::time::Duration;

use super::report::Report;
use super::{Conclusion, Options, Study, Subject};
use crate::engine::Rules;
use crate::lab::arena::Competitor;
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
    /// Do as much work as takes two cores about so long, in place of a quarter of a minute. No clock
    /// is read, so the findings are the same on any machine.
    pub time: Option<Duration>,
    /// For all that is left to chance.
    pub seed: u64,
    /// Keep a clone to end the study from another thread. It then reports the games that had ended.
    pub stop: Stop,
}

/// What [`study`] found for one start. The figures are those of the first sample.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The start's id.
    pub start: String,
    /// Whether it is a good game, and why.
    pub conclusion: Conclusion,
    /// The games played.
    pub games: u64,
    /// The games that each of [`Rules::seats`] won outright, alone or with its team.
    pub wins: Vec<u64>,
    /// The games that were drawn.
    pub draws: u64,
    /// The turns of a game, passes aside.
    pub mean_length: f64,
    /// What all samples show, in sentences.
    pub verdict: Vec<String>,
}

/// Tries to break a variant, plays games from each of its starts, on rayon's threads, and says what they show.
///
/// ```
/// use flipwright::{Rules, StudyOptions, study};
///
/// let mut options = StudyOptions::default();
/// (options.games, options.level) = (Some(50), Some(2));
/// let findings = &study(&Rules::load("4x4")?, &options)[0];
/// assert_eq!(findings.wins.iter().sum::<u64>() + findings.draws, 50);
/// println!("{}", findings.conclusion.sentence);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn study(rules: &Rules, options: &StudyOptions) -> Vec<Findings> {
    let &StudyOptions { games, level, opening_moves, time, seed, ref stop } = options;
    let player = level.map(|level| Bot::level(level.clamp(1, 10)));
    let options = Options {
        games: games.map(|it| it.max(1)),
        player,
        opening_moves,
        time,
        seed,
        is_sweep: false,
    };
    let searcher = Searcher::shipped(rules);
    let subjects = (0..rules.starts().count()).map(|start| Subject::of(searcher.clone(), start));
    let study = Study::run(subjects.collect(), options, stop, &Unwatched, &mut |_| {});
    let findings = |report: &Report| {
        let (tally, verdicts) =
            (&report.samples[0].tally, study.verdicts(std::slice::from_ref(report)));
        Findings {
            start: report.subject.start().id.clone(),
            conclusion: report.conclusion(),
            games: tally.games(),
            wins: rules.seats().iter().map(|&seat| tally.wins(Competitor::Side(seat))).collect(),
            draws: tally.results.draws,
            mean_length: tally.length.value(),
            verdict: verdicts.into_iter().flat_map(|verdict| verdict.sentences).collect(),
        }
    };
    study.reports.iter().map(findings).collect()
}
