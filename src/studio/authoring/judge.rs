//! A study and a search for balance, told to the page as they go on.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::locked;
use crate::engine::Rules;
use crate::lab::balance::{self, Balance, BalanceSummary};
use crate::lab::study::{self, Study, StudySummary, Subject};
use crate::studio::play::Handler;
use crate::studio::request::{Request, Source};
use crate::support::progress;
use crate::support::stop::Stop;

const USUAL_SECONDS: u16 = 30;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct AboutStart {
    source: Source,
    /// By default the first.
    start: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct BalanceRequest {
    #[serde(flatten)]
    about: AboutStart,
    seconds: Option<u16>,
    /// In place of a time, about so many games, which gives the same proposals on any machine.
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
        judgement(&Study::run(subjects, study::Options::default(), stop, &progress, so_far))
    })
}

pub(super) fn balance(
    request: &Request,
    asked: &BalanceRequest,
    stop: &Stop,
    tell: &(dyn Fn(Progress) + Sync),
) -> anyhow::Result<BalanceSummary> {
    let ((rules, start), began) = (asked.about.load(request)?, Instant::now());
    let time = Duration::from_secs(asked.seconds.unwrap_or(USUAL_SECONDS).max(1).into());
    let options = balance::Options {
        rules: &rules,
        load: &|sets| asked.about.source.load(request.path.as_deref(), sets).ok(),
        start,
        player: balance::Options::USUAL_PLAYER,
        time: asked.games.map_or(time, |_| Duration::MAX),
        games: asked.games.map(u64::from),
        elapsed: &|| began.elapsed(),
        seed: 0,
    };
    let progress = Mutex::<Progress>::default();
    let run = || Balance::run(&options, stop, &progress, &mut |_| tell(locked(&progress).clone()));
    Ok(on_own_threads(run)??.summary())
}

/// On the common threads, a review would have to wait for all of this work.
fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
    Ok(pool.install(work))
}
