//! A run of training: self-play, then matches that decide whether the result is worth keeping.

use std::fs;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::arena::{Arena, Budget, Contestant, Tally, default_opening};
use crate::engine::Rules;
use crate::search::{Borrowed, Bot, Searcher, Trainer};
use crate::support::files;
use crate::support::progress::{Progress, Unwatched};
use crate::support::stop::Stop;
use crate::support::text::counted;

/// A long run is judged, and kept if it is better, this often, so that a crash loses little.
const LEG: Duration = Duration::from_secs(600);
/// The level of both sides of a match: low, so that the evaluation decides.
pub(crate) const MATCH_LEVEL: u8 = 4;
/// A match has this many games at most, and with fewer than the least it could prove nothing.
const MOST_MATCH_GAMES: u64 = 400;
const FEWEST_MATCH_GAMES: u64 = 8;
/// A match takes no more than the work of self-play over this, unless that is under a second.
const SELF_PLAY_A_MATCH: u64 = 3;

/// How long to train.
#[derive(Clone, Copy)]
pub(crate) enum Length {
    Time(Duration),
    /// This many games, which unlike a time gives the same weights on every machine.
    Games(u64),
}

pub(crate) struct Training<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) length: Length,
    pub(crate) seed: u64,
    /// Where better weights are written.
    pub(crate) path: &'a Path,
    pub(crate) stop: &'a Stop,
}

/// How the last weights of a run fared.
pub(crate) struct TrainingReport {
    pub(crate) games: u64,
    pub(crate) against_untrained: Tally,
    /// Played only if there were weights before, and the new ones beat the untrained player.
    pub(crate) against_former: Option<Tally>,
    pub(crate) is_kept: bool,
    /// Weights from earlier in this run were kept.
    pub(crate) kept_earlier: bool,
}

impl Training<'_> {
    /// Goes on from the weights that are `borrowed`, or else from those of `best` if it has any.
    pub(crate) fn run(
        &self,
        mut best: Searcher,
        borrowed: Option<&Borrowed>,
        bar: &dyn Progress,
    ) -> io::Result<TrainingReport> {
        fs::create_dir_all(self.path.parent().unwrap_or(Path::new("")))?;
        files::check_writable(self.path)?;
        let first = borrowed.map_or(&best, |borrowed| &borrowed.searcher);
        let trainer = Trainer::new(first, borrowed.is_some(), self.seed);
        let mut run = Run { trainer, began: Instant::now(), games: 0 };
        let mut kept_earlier = false;
        loop {
            let is_done = self.train_a_leg(&mut run, bar);
            bar.set_message("playing the closing match");
            let candidate = run.trainer.searcher();
            let report =
                TrainingReport { kept_earlier, ..self.judge(&candidate, &best, run.games) };
            if report.is_kept {
                candidate.save(self.path)?;
                (best, kept_earlier) = (candidate, true);
            }
            if is_done {
                return Ok(report);
            }
        }
    }

    /// Says whether the whole run is done.
    fn train_a_leg(&self, run: &mut Run, bar: &dyn Progress) -> bool {
        const STEPS: f32 = 1000.0;
        let leg_began = Instant::now();
        bar.set_length(STEPS as u64);
        loop {
            let (progress, games_left, deadline) = match self.length {
                Length::Time(time) => {
                    (run.began.elapsed().div_duration_f32(time), u64::MAX, Some(run.began + time))
                }
                Length::Games(games) => (run.games as f32 / games as f32, games - run.games, None),
            };
            bar.set_position((progress * STEPS) as u64);
            bar.set_message(&counted(run.games, "game"));
            let is_out_of_time = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let is_done = is_out_of_time || games_left == 0 || self.stop.is_requested();
            if is_done || deadline.is_some() && progress < 0.9 && leg_began.elapsed() > LEG {
                return is_done;
            }
            run.games += run.trainer.round(games_left, progress, deadline, self.stop);
        }
    }

    /// New weights must surely beat the untrained player, and at least hold the former ones.
    fn judge(&self, candidate: &Searcher, best: &Searcher, games: u64) -> TrainingReport {
        let against_untrained = self.play_match(candidate, &Searcher::untrained(self.rules), games);
        let has_learned = games > 0 && against_untrained.elo().is_some_and(|elo| elo.low > 0.0);
        let against_former =
            (has_learned && best.is_trained()).then(|| self.play_match(candidate, best, games));
        let holds = |tally: &Tally| tally.elo().is_some_and(|elo| elo.value >= 0.0);
        let is_kept = has_learned && against_former.as_ref().is_none_or(holds);
        TrainingReport { games, against_untrained, against_former, is_kept, kept_earlier: false }
    }

    /// As many games as the run has earned, by the nodes that each kind of game takes.
    fn match_games(&self, searcher: &Searcher, self_play_games: u64) -> u64 {
        let first = self.rules.begin(&self.rules.settings().starts[0], 0);
        // A game of self-play looks at each legal move once, and a sixth of the squares are legal.
        let (moves, choices) =
            (first.likely_length() as u64 + 1, first.likely_length() as u64 / 6 + 1);
        let earned = if self.stop.is_requested() { 0 } else { self_play_games * moves * choices };
        let nodes = (earned / SELF_PLAY_A_MATCH).max(searcher.nodes_a_second());
        let games = nodes / (moves * choices.max(searcher.nodes_at(MATCH_LEVEL)));
        if games < FEWEST_MATCH_GAMES { 0 } else { games.min(MOST_MATCH_GAMES) / 4 * 4 }
    }

    /// Ctrl-C ends a match, and its games so far decide. If it has ended the training already, a
    /// match of a second decides whether to keep that.
    fn play_match(&self, first: &Searcher, second: &Searcher, self_play_games: u64) -> Tally {
        let players = [first, second].map(|it| Contestant::Bot(Bot::level(MATCH_LEVEL), it));
        let arena = Arena {
            random_moves: default_opening(self.rules),
            ..Arena::new(self.rules, &self.rules.settings().starts[0], players.into(), self.seed)
        };
        let stop = if self.stop.is_requested() { Stop::default() } else { self.stop.clone() };
        arena.tally(self.match_games(first, self_play_games), Budget::until(&stop, &Unwatched))
    }
}

struct Run {
    trainer: Trainer,
    began: Instant,
    games: u64,
}
