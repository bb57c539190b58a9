//! An author's requests: writing a variant, keeping its file, reviewing and judging it.

mod file;
mod formula;
mod gallery;
mod judge;
mod recovery;
mod review;
mod text;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::Value;

use super::play::{AboutRules, Handler, Nothing};
use super::request::{Request, Source};
use super::router::Router;
use super::share::SharedFile;
use crate::render::svg::colour_of;
use crate::support::stop::Stop;
use crate::support::text::shown;
use crate::variant;
use file::{Creation, Disk, OpenFile, Writing};
use review::Acceptance;
use text::{AboutText, ControlsRequest, EditRequest, MergeRequest};

const NO_FILE: &str = "the studio has no file yet: start one from the gallery";

/// The studio's handler.
pub(crate) struct Authoring {
    play: Handler,
    /// Whoever holds the lock may write the file and its recovery copies.
    file: Mutex<Option<OpenFile>>,
    snapshots: PathBuf,
    /// Held during work that cannot be stopped, so that a stale request is dropped before it begins.
    slow_work: Mutex<()>,
}

/// The page that waits for an answer.
#[derive(Clone, Copy)]
pub(super) struct Caller<'a> {
    /// Requested once the page no longer waits.
    pub(super) stop: &'a Stop,
    /// Takes a line of the answer.
    pub(super) send: &'a (dyn Fn(Value) + Sync),
}

/// A shared file, for the page to offer as a download.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Download {
    name: String,
    html: String,
    /// Which weights it carries.
    note: String,
}

impl Authoring {
    /// `snapshots` is their folder. The file need not exist yet.
    pub(crate) fn new(file: Option<PathBuf>, snapshots: PathBuf) -> Authoring {
        let file = Mutex::new(file.map(|path| OpenFile::new(path, &snapshots)));
        Authoring { play: Handler::new(), file, snapshots, slow_work: Mutex::new(()) }
    }

    pub(super) fn respond(&self, request: &[u8], caller: Caller<'_>) {
        let path = locked(&self.file).as_ref().map(|file| file.path.clone());
        let answer = |request: &Request| Router::answer(request, |it| self.routes(it, caller));
        (caller.send)(Request::answer(request, path, answer));
    }

    pub(super) fn routes(&self, router: &mut Router<'_>, caller: Caller<'_>) {
        let (request, Caller { stop, send }) = (router.request, caller);
        self.play.routes(router, stop);
        self.file_routes(router, stop);
        router.on("gallery", |_: Nothing| gallery::exhibits());
        router.on("inspect", |it: AboutText| Ok(text::inspect(request.draft(&it.text)?)));
        router.on("check", |it: AboutText| {
            self.in_turn(stop, || Ok(text::check(request.draft(&it.text)?)))
        });
        router.on("controls", |it: ControlsRequest| {
            request.draft(&it.text)?.controls(&it.scope, colour_of)
        });
        router.on("recipes", |_: Nothing| Ok(variant::recipes()));
        router.on("formula", |it| formula::read(request, &it));
        router.on("edit", |it: EditRequest| request.draft(&it.text)?.edited(&it.edit));
        router.on("merge", |it: MergeRequest| it.answer(request));
        router.on("review", |it: AboutText| {
            let file = locked(&self.file).clone().context(NO_FILE)?;
            self.in_turn(stop, || review::review(&file, &it.text, &self.snapshots))
        });
        router.on("accept", |it: Acceptance| {
            self.with_file(it.path.as_deref(), |file| review::accept(file, &it, &self.snapshots))
        });
        router.on_with_parts("study", send, |it, tell| {
            judge::study(request, &it, &self.play, stop, tell)
        });
        router.on_with_parts("balance", send, |it, tell| judge::balance(request, &it, stop, tell));
        router.on_with_parts("train", send, |it, tell| judge::train(request, &it, stop, tell));
        router.on("share", |it: AboutRules| self.share(request, &it.source));
    }

    fn file_routes(&self, router: &mut Router<'_>, stop: &Stop) {
        router.on("file", |_: Nothing| {
            locked(&self.file).as_ref().map_or(Ok(Disk::default()), OpenFile::describe)
        });
        router.on("create", |it: Creation| {
            let mut open = locked(&self.file);
            let path = it.write(open.as_ref())?;
            open.insert(OpenFile::new(path, &self.snapshots)).describe()
        });
        router.on("watch", |it| file::wait_for_change(|| locked(&self.file).clone(), &it, stop));
        router.on("draft", |it: Writing| self.with_file(it.path.as_deref(), |file| file.keep(&it)));
        router.on("save", |it: Writing| self.with_file(it.path.as_deref(), |file| file.save(&it)));
    }

    /// Another tab may have opened another file, so a request may say which one is `meant`.
    fn with_file<T>(
        &self,
        meant: Option<&str>,
        work: impl FnOnce(&OpenFile) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let open = locked(&self.file);
        let file = open.as_ref().context(NO_FILE)?;
        let name = shown(&file.path);
        ensure!(
            meant.is_none_or(|it| it == name),
            "the studio has opened {name} since: reload the page"
        );
        work(file)
    }

    fn in_turn<T>(
        &self,
        stop: &Stop,
        work: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let _turn = locked(&self.slow_work);
        ensure!(!stop.is_requested(), "the request was cancelled");
        work()
    }

    fn share(&self, request: &Request, source: &Source) -> anyhow::Result<Download> {
        let searcher = self.play.searcher(&request.rules_of(source)?)?;
        let SharedFile { html, note } = SharedFile::new(&searcher)?;
        let stem = match source {
            Source::Shipped(id) => Some(id.into()),
            Source::Text(_) => {
                request.path.as_ref().and_then(|it| Some(it.file_stem()?.to_string_lossy()))
            }
        };
        Ok(Download { name: format!("{}.html", stem.as_deref().unwrap_or("variant")), html, note })
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
