//! A study, a search for balance and a training, told to the page as they go on.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::locked;
use crate::engine::Rules;
use crate::lab::arena::{Competitor, Tally};
use crate::lab::balance::{self, Balance, BalanceSummary};
use crate::lab::study::{self, Study, StudySummary, Subject};
use crate::lab::training::{Length, Training, TrainingReport};
use crate::search::{Searcher, user_weights_path};
use crate::studio::play::Handler;
use crate::studio::request::{Request, Source};
use crate::support::progress;
use crate::support::stop::Stop;
use crate::support::text::{counted, shown};

const USUAL_SECONDS: u16 = 30;
/// Between two reports of a training.
const PAUSE: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct AboutStart {
    source: Source,
    /// By default the first.
    start: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct TimedRequest {
    #[serde(flatten)]
    about: AboutStart,
    seconds: Option<u16>,
    /// In place of a time, about so many games, which gives the same result on any machine.
    games: Option<u32>,
}

/// A study so far. Each replaces the last.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Judgement {
    progress: Progress,
    #[serde(flatten)]
    summary: StudySummary,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Progress {
    stage: String,
    done: u64,
    total: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(super) struct Trained {
    /// The computer has new weights.
    is_kept: bool,
    summary: String,
}

impl progress::Progress for Mutex<Progress> {
    fn set_length(&self, length: u64) {
        locked(self).total = length;
    }

    fn set_position(&self, position: u64) {
        locked(self).done = position;
    }

    fn inc(&self, steps: u64) {
        locked(self).done += steps;
    }

    fn set_message(&self, message: &str) {
        locked(self).stage = message.to_owned();
    }
}

impl AboutStart {
    /// The rules, and the start's place among theirs.
    fn load(&self, request: &Request) -> anyhow::Result<(Rules, usize)> {
        let rules = request.rules_of(&self.source)?;
        let start = rules.starts().position(|id| Some(id) == self.start.as_deref());
        Ok((rules, start.unwrap_or(0)))
    }
}

impl TimedRequest {
    fn time(&self) -> Duration {
        Duration::from_secs(self.seconds.unwrap_or(USUAL_SECONDS).max(1).into())
    }
}

pub(super) fn study(
    request: &Request,
    asked: &AboutStart,
    play: &Handler,
    stop: &Stop,
    tell: &(dyn Fn(Judgement) + Sync),
) -> anyhow::Result<Judgement> {
    let ((rules, start), progress) = (asked.load(request)?, Mutex::<Progress>::default());
    let subjects = vec![Subject::of(play.searcher(&rules)?, start)];
    let judgement =
        |study: &Study| Judgement { summary: study.summary(), progress: locked(&progress).clone() };
    on_own_threads(|| {
        let so_far = &mut |study: &Study| tell(judgement(study));
        let study = Study::run(subjects, study::Options::default(), stop, &progress, so_far);
        judgement(&study.without_flags())
    })
}

pub(super) fn balance(
    request: &Request,
    asked: &TimedRequest,
    stop: &Stop,
    tell: &(dyn Fn(Progress) + Sync),
) -> anyhow::Result<BalanceSummary> {
    let ((rules, start), began) = (asked.about.load(request)?, Instant::now());
    let options = balance::Options {
        rules: &rules,
        load: &|sets| asked.about.source.load(request.path.as_deref(), sets).ok(),
        start,
        player: None,
        time: asked.games.map_or(asked.time(), |_| Duration::MAX),
        games: asked.games.map(u64::from),
        elapsed: &|| began.elapsed(),
        seed: 0,
    };
    let progress = Mutex::<Progress>::default();
    let run = || Balance::run(&options, stop, &progress, &mut |_| tell(locked(&progress).clone()));
    Ok(on_own_threads(run)??.summary())
}

/// As `flipwright train` does, and into the same file.
pub(super) fn train(
    request: &Request,
    asked: &TimedRequest,
    stop: &Stop,
    tell: &(dyn Fn(Progress) + Sync),
) -> anyhow::Result<Trained> {
    let rules = request.rules_of(&asked.about.source)?;
    let path = user_weights_path(&rules).context("there is no home folder to keep weights in")?;
    let former = Searcher::load(&rules)?;
    let borrowed = (!former.is_trained()).then(|| Searcher::nearest(&rules)).flatten();
    let length = asked.games.map_or(Length::Time(asked.time()), |it| Length::Games(it.into()));
    let training = Training { rules: &rules, length, seed: 0, path: &path, stop };
    let progress = Mutex::<Progress>::default();
    let report = thread::scope(|scope| {
        let run = || training.run(former, borrowed.as_ref(), &progress);
        let work = scope.spawn(|| on_own_threads(run));
        while !work.is_finished() {
            thread::sleep(PAUSE);
            tell(locked(&progress).clone());
        }
        work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    Ok(Trained::of(&report.with_context(|| format!("cannot write {}", shown(&path)))?))
}

impl Trained {
    fn of(report: &TrainingReport) -> Trained {
        let games = counted(report.games, "game");
        let score = |tally: &Tally, rival: &str| {
            let (share, games) =
                (tally.part(Competitor::Player(0)), counted(tally.games(), "game"));
            format!("It scored {:.0}% in {games} against {rival}.", 100.0 * share)
        };
        let former = report.against_former.as_ref().map(|it| score(it, "its former self"));
        let is_kept = report.is_kept || report.kept_earlier;
        let summary = match (report.is_kept, is_kept) {
            (true, _) => {
                let score =
                    former.unwrap_or_else(|| score(&report.against_untrained, "the untrained one"));
                format!("The computer has learned from {games}, and now plays by that. {score}")
            }
            (_, true) => "The computer has learned from the first part of the training.".to_owned(),
            _ => format!(
                "After {games} it is not clearly stronger, so nothing has changed. Train it for longer."
            ),
        };
        Trained { is_kept, summary }
    }
}

/// On the common threads, a review would have to wait for all of this work.
fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
    Ok(pool.install(work))
}
