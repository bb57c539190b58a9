//! An author's requests: writing a variant, keeping its file, reviewing and judging it.

mod file;
mod gallery;
mod judge;
mod review;
mod text;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use super::SharedFile;
use super::play::Handler;
use super::request::{Request, object};
use crate::support::stop::Stop;
use crate::support::text::shown;
use file::OpenFile;

/// The studio's handler.
pub(crate) struct Desk {
    play: Handler,
    /// Whoever holds it may write the file and its recovery copy.
    file: Mutex<Option<OpenFile>>,
    snapshots: PathBuf,
    /// Held for work that cannot be stopped, so that a stale request is dropped before it begins.
    slow_work: Mutex<()>,
}

/// The page that waits for an answer.
#[derive(Clone, Copy)]
pub(super) struct Caller<'a> {
    /// Requested once it no longer does.
    pub(super) stop: &'a Stop,
    /// Takes a line of the answer.
    pub(super) send: &'a (dyn Fn(Value) + Sync),
}

impl Caller<'_> {
    fn tell(self, part: Value) {
        (self.send)(object([("part", part)]));
    }
}

impl Desk {
    /// `snapshots` is their folder. The file need not exist yet.
    pub(crate) fn new(file: Option<PathBuf>, snapshots: PathBuf) -> Desk {
        let file = Mutex::new(file.map(OpenFile));
        Desk { play: Handler::new(), file, snapshots, slow_work: Mutex::new(()) }
    }

    pub(super) fn respond(&self, request: &[u8], caller: Caller<'_>) {
        let path = locked(&self.file).as_ref().map(|file| file.0.clone());
        (caller.send)(Request::answer(request, path, |request| self.answer(request, caller)));
    }

    fn answer(&self, request: &Request, caller: Caller<'_>) -> anyhow::Result<Value> {
        let base_and_text = || anyhow::Ok((request.text("base")?, request.text("text")?));
        match request.get("op")? {
            "inspect" => Ok(text::inspect(request.draft()?)),
            "check" => self.in_turn(caller, || Ok(text::check(request.draft()?))),
            "edit" => Ok(json!({"text": request.draft()?.edited(&request.get("edit")?)?})),
            "gallery" => gallery::exhibits(),
            "file" => file::describe(locked(&self.file).as_ref()),
            "create" => file::create(&mut locked(&self.file), request),
            "watch" => {
                file::watch(|| locked(&self.file).clone(), request.get("stamp")?, caller.stop)
            }
            "merge" => {
                let (base, text) = base_and_text()?;
                let merged = file::merge(base, text, request.text("disk")?);
                Ok(
                    json!({"clashes": merged.is_err(), "text": merged.unwrap_or_else(|marked| marked)}),
                )
            }
            "draft" => self.with_file(request, |file| file.keep_draft(base_and_text()?)),
            "save" => self.with_file(request, |file| file.save(base_and_text()?)),
            "review" => self.in_turn(caller, || review::review(request, &self.snapshots)),
            "accept" => self.with_file(request, |_| review::accept(request, &self.snapshots)),
            "study" => judge::study(request, self.play.searcher(&request.rules()?)?, caller),
            "balance" => judge::balance(request, caller),
            "share" => self.share(request),
            _ => self.play.answer(request, caller.stop),
        }
    }

    /// Another tab may have opened another file, so a request may say which it means.
    fn with_file(
        &self,
        request: &Request,
        work: impl FnOnce(&OpenFile) -> anyhow::Result<Value>,
    ) -> anyhow::Result<Value> {
        let open = locked(&self.file);
        let (file, meant) = (open.as_ref().context(NO_FILE)?, request.get::<Option<&str>>("path")?);
        let name = shown(&file.0);
        ensure!(
            meant.is_none_or(|it| it == name),
            "the studio has opened {name} since: reload the page"
        );
        work(file)
    }

    fn in_turn(
        &self,
        caller: Caller<'_>,
        work: impl FnOnce() -> anyhow::Result<Value>,
    ) -> anyhow::Result<Value> {
        let _turn = locked(&self.slow_work);
        ensure!(!caller.stop.is_requested(), "the request was cancelled");
        work()
    }

    fn share(&self, request: &Request) -> anyhow::Result<Value> {
        let searcher = self.play.searcher(&request.rules()?)?;
        let own_stem = || Some(request.path.as_ref()?.file_stem()?.to_string_lossy());
        let stem = request.shipped().map(Into::into).or_else(own_stem);
        let SharedFile { html, note } = SharedFile::new(&searcher)?;
        let name = format!("{}.html", stem.as_deref().unwrap_or("variant"));
        Ok(object([("name", name.into()), ("html", html.into()), ("note", note.into())]))
    }
}

const NO_FILE: &str = "the studio has no file yet: start one from the gallery";

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
