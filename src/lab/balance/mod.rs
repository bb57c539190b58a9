//! What is the smallest change that makes a variant fair, and keeps it a good game?
//!
//! `editor` lists the changes, `race` drops the poor ones after few games, and `judging` plays the
//! rest again on fresh seeds and gives them the `exam` that a study would. Each part has a size in games, and the clock only cuts it short.

mod candidate;
mod edit;
mod editor;
mod exam;
mod fairness;
mod json;
mod judging;
mod komi;
mod lines;
mod proposal;
mod race;
mod runner;
mod summary;
mod text;

pub(crate) use summary::BalanceSummary;

use std::time::Duration;

pub(crate) use proposal::Proposal;

use crate::engine::{Rules, Start};
use crate::search::{Bot, Effort, Searcher, WeightsError};
use crate::support::progress::Progress;
use crate::support::stop::Stop;
use fairness::Fairness;
use judging::Finalist;
use race::Race;
use runner::{Entrant, Runner};

/// The parts of the time by which the first look, the first exam and the race are over.
const UNTIL_SEEN: f64 = 0.06;
const UNTIL_CALLED: f64 = 0.2;
const UNTIL_EXAMINED: f64 = 0.25;
const UNTIL_RACED: f64 = 0.5;
/// The first look has so many games, or up to the last number if it is a close call.
const FIRST_GAMES: u64 = 400;
const CLOSE_CALL_GAMES: u64 = 4_000;
const MOST_PROPOSALS: usize = 4;

/// Loads the variant under further values of `--set`, unless they are a mistake.
pub(crate) type Loader<'a> = &'a (dyn Fn(&[String]) -> Option<Rules> + Sync);

/// What the author asked for.
pub(crate) struct Options<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) load: Loader<'a>,
    /// The place of the start to balance, among the variant's.
    pub(crate) start: usize,
    /// Whom to make it fair for, in every seat. Otherwise it is for the strongest that time allows.
    pub(crate) player: Option<Bot>,
    pub(crate) time: Duration,
    /// About so many games in all, instead of those that the time is usually good for.
    pub(crate) games: Option<u64>,
    /// The caller's clock.
    pub(crate) elapsed: &'a (dyn Fn() -> Duration + Sync),
    pub(crate) seed: u64,
}

impl Options<'_> {
    /// The weakest level that makes no blunders on purpose, and so the quickest to search with.
    const USUAL_PLAYER: Bot = Bot::Computer { effort: Effort::Level(4), trained: true };
    /// What is usually played in a minute.
    const GAMES_A_MINUTE: f64 = 60_000.0;

    /// Who plays the games of the search.
    fn player(&self) -> Bot {
        self.player.unwrap_or(Options::USUAL_PLAYER)
    }

    fn is_for_strong_play(&self) -> bool {
        self.player.is_none()
    }

    /// The time, or what the games stand for.
    fn minutes(&self) -> f64 {
        self.games.map_or(self.time.as_secs_f64() / 60.0, |it| it as f64 / Options::GAMES_A_MINUTE)
    }

    /// Who gives a second opinion: a level nearby, or the usual one.
    fn second_player(&self) -> Bot {
        let Bot::Computer { effort, trained } = self.player() else { return Options::USUAL_PLAYER };
        let level = match effort {
            Effort::Level(4) | Effort::Level(6..) | Effort::Time(_) => 5,
            Effort::Level(_) => 4,
        };
        Bot::Computer { effort: Effort::Level(level), trained }
    }

    /// The games of a part: one in so many of all that were asked for, or else so many for each
    /// minute of the time, and no fewer in less.
    fn games(&self, Size { a_minute, one_in }: Size) -> u64 {
        let by_time = || a_minute.max(a_minute * self.time.as_secs() / 60);
        self.games.map_or_else(by_time, |all| all.div_ceil(one_in))
    }
}

/// How many games a part has: see [`Options::games`].
#[derive(Clone, Copy)]
struct Size {
    a_minute: u64,
    one_in: u64,
}

/// All that was found.
pub(crate) struct Balance {
    /// The game as it is.
    before: Proposal,
    /// Best first.
    pub(crate) proposals: Vec<Proposal>,
    start: usize,
    player: Bot,
    seed: u64,
    /// The changes that were played.
    tried: usize,
    /// The clock cut some part short, so another run may differ.
    is_timed: bool,
    pub(crate) is_interrupted: bool,
}

impl Balance {
    /// Runs on rayon's pool, and shows `so_far` what it has between rounds of games. After a stop
    /// it holds the same.
    pub(crate) fn run(
        options: &Options<'_>,
        stop: &Stop,
        progress: &dyn Progress,
        so_far: &mut dyn FnMut(&Balance),
    ) -> Result<Balance, WeightsError> {
        let searcher =
            Searcher::for_players(options.rules, [options.player(), options.second_player()])?;
        let runner = Runner::new(options, stop, progress);
        let mut unchanged = runner.enter(Vec::new(), searcher);
        first_look(&mut unchanged, &runner);
        let mut before = Finalist::unchanged(unchanged, &runner, UNTIL_EXAMINED);
        let mut race = Race::new(&before, &runner);
        let tally = &before.proposal.tally;
        // A close call that the clock cut short is no reason not to search.
        let is_even = tally.fairness() == Fairness::Sure && tally.games() >= FIRST_GAMES
            || tally.fairness() == Fairness::Probable && tally.games() >= CLOSE_CALL_GAMES;
        let is_fair =
            if options.is_for_strong_play() { before.proposal.is_fair() } else { is_even };
        let mut shown: f64 = 0.0;
        while !is_fair && race.run_round(UNTIL_RACED) {
            // Rounds of quick games take less time than writing their leaders up.
            if runner.shown() < shown + 0.01 {
                continue;
            }
            shown = runner.shown();
            let leaders = race.leaders().into_iter().map(|it| Proposal::of(it, options));
            let balance = Balance::of(&before, leaders.collect(), race.tried(), &runner);
            progress.set_message(&balance.status());
            so_far(&balance);
        }
        let (tried, mut finalists) = (race.tried(), race.finalists());
        let sum_up = |before: &Finalist, finalists: &[Finalist]| {
            let proposals = finalists.iter().map(|it| it.proposal.clone()).collect();
            Balance::of(before, proposals, tried, &runner)
        };
        judging::judge(&mut before, &mut finalists, is_fair, &runner, &mut |before, finalists| {
            so_far(&sum_up(before, finalists));
        });
        Ok(sum_up(&before, &finalists))
    }

    fn of(before: &Finalist, mut found: Vec<Proposal>, tried: usize, runner: &Runner<'_>) -> Self {
        let (before, options) = (before.proposal.clone(), runner.options);
        let has_cure = found.iter().any(|proposal| proposal.cures(&before));
        found.retain(|proposal| proposal.is_worth_showing(&before, has_cure));
        found.sort_by(|one, other| one.cost(&before).total_cmp(&other.cost(&before)));
        let mut proposals: Vec<Proposal> = Vec::new();
        for proposal in found {
            if proposals.iter().all(|better| better.kind() != proposal.kind()) {
                proposals.push(proposal);
            }
        }
        proposals.truncate(MOST_PROPOSALS);
        Balance {
            before,
            proposals,
            start: options.start,
            player: options.player(),
            seed: options.seed,
            tried,
            is_timed: runner.has_cut_short(),
            is_interrupted: runner.stop.is_requested(),
        }
    }

    fn start(&self) -> &Start {
        &self.before.rules.settings().starts[self.start]
    }
}

/// Plays the game as it is, until it is plain whether it needs mending.
fn first_look(unchanged: &mut Entrant, runner: &Runner<'_>) {
    runner.progress.set_message("the game as it is");
    loop {
        let tally = &unchanged.candidate.tally;
        let is_plain = runner.options.is_for_strong_play()
            || matches!(tally.fairness(), Fairness::Sure | Fairness::Unfair);
        let (games, until) =
            if is_plain { (FIRST_GAMES, UNTIL_SEEN) } else { (CLOSE_CALL_GAMES, UNTIL_CALLED) };
        // With no game at all there is nothing to go by.
        let until = if tally.games() == 0 { 1.0 } else { until };
        if tally.games() >= games || runner.is_past(until) {
            return;
        }
        let games = tally.games().clamp(4, FIRST_GAMES / 2);
        runner.play(unchanged, games, until);
    }
}
