//! A study and a search for balance, told to the page as they go on.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Value, json};

use super::{Caller, locked};
use crate::engine::Rules;
use crate::lab::balance::{Balance, Options};
use crate::lab::study::{self, Study, Subject};
use crate::search::Searcher;
use crate::studio::request::Request;
use crate::support::progress::Progress;

const USUAL_SECONDS: u16 = 30;

/// How far the work has come.
#[derive(Default)]
struct Gauge(Mutex<Reading>);

#[derive(Default, Serialize)]
struct Reading {
    stage: String,
    done: u64,
    total: u64,
}

impl Progress for Gauge {
    fn set_length(&self, length: u64) {
        locked(&self.0).total = length;
    }

    fn set_position(&self, position: u64) {
        locked(&self.0).done = position;
    }

    fn inc(&self, steps: u64) {
        locked(&self.0).done += steps;
    }

    fn set_message(&self, message: &str) {
        locked(&self.0).stage = message.to_owned();
    }
}

impl Gauge {
    fn read(&self) -> Value {
        json!(*locked(&self.0))
    }
}

pub(super) fn study(
    request: &Request,
    searcher: Searcher,
    caller: Caller<'_>,
) -> anyhow::Result<Value> {
    let start = start_of(request, searcher.rules())?;
    let subject = Subject::of(searcher, start);
    let (options, gauge) = (study::Options::default(), Gauge::default());
    let judgement = |study: &Study| {
        let mut judgement = json!(study.summary());
        judgement["progress"] = gauge.read();
        judgement
    };
    on_own_threads(|| {
        let so_far = &mut |study: &Study| caller.tell(judgement(study));
        judgement(&Study::run(vec![subject], options, caller.stop, &gauge, so_far))
    })
}

pub(super) fn balance(request: &Request, caller: Caller<'_>) -> anyhow::Result<Value> {
    let (rules, gauge, began) = (request.rules()?, Gauge::default(), Instant::now());
    let seconds = request.get::<Option<u16>>("seconds")?.unwrap_or(USUAL_SECONDS);
    let games = request.get::<Option<u32>>("games")?.map(u64::from);
    let options = Options {
        rules: &rules,
        load: &|sets| request.load(sets).ok(),
        start: start_of(request, &rules)?,
        player: Options::USUAL_PLAYER,
        time: if games.is_some() {
            Duration::MAX
        } else {
            Duration::from_secs(seconds.max(1).into())
        },
        games,
        elapsed: &|| began.elapsed(),
        seed: 0,
    };
    let run = || Balance::run(&options, caller.stop, &gauge, &mut |_| caller.tell(gauge.read()));
    Ok(json!(on_own_threads(run)??.summary()))
}

/// The place of the request's start, or else of the first.
fn start_of(request: &Request, rules: &Rules) -> anyhow::Result<usize> {
    let id: Option<&str> = request.get("start")?;
    Ok(rules.starts().position(|known| Some(known) == id).unwrap_or(0))
}

/// On the common threads, a review would have to wait for all of this work.
fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
    Ok(pool.install(work))
}
