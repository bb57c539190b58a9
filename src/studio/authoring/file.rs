//! The variant's file, which another editor may save at any time.
//!
//! A page says which text its own grew from. That `base` is what lets two edits be merged, and what
//! keeps a save from replacing an edit that the page has not seen.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::recovery::{self, Work};
use crate::lab::snapshot::snapshot_path;
use crate::studio::request::{shipped, within_limit};
use crate::support::files::{self, NOT_UTF8};
use crate::support::stop::Stop;
use crate::support::text::{shown, with_line_feeds};
use crate::variant::{self, Extent, Reusable, Watch};

/// Between two looks at the files. An editor's save, which may take several steps, is over by the next.
const PAUSE: Duration = Duration::from_millis(40);

#[derive(Clone)]
pub(super) struct OpenFile {
    pub(super) path: PathBuf,
    snapshot: PathBuf,
}

/// The studio's file and those around it, as they are now.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(super) struct Disk {
    path: Option<String>,
    /// With line feeds alone, or null if the file is not there.
    text: Option<String>,
    /// The recovery copies, newest first.
    copies: Vec<Work>,
    /// Changes whenever anything else here does.
    stamp: String,
    /// That of the files which it extends.
    parents_stamp: String,
    snapshot_stamp: String,
}

/// A page's text, for its recovery copy or for the file.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Writing {
    /// The request is refused if this is not the open file.
    pub(super) path: Option<String>,
    #[serde(flatten)]
    work: Work,
    /// The texts of other copies that the page has taken in or discarded.
    #[serde(default)]
    seen: Vec<String>,
}

/// Asks to be answered once the files no longer have this stamp.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Known {
    stamp: String,
}

/// As `new NAME.toml --from`, but it never overwrites.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Creation {
    from: String,
    /// By default that of the studio's file, which is not there yet.
    name: Option<String>,
}

impl OpenFile {
    pub(super) fn new(path: PathBuf, snapshots: &Path) -> OpenFile {
        OpenFile { snapshot: snapshot_path(snapshots, &path.to_string_lossy()), path }
    }

    /// With a folder before it, no name is taken for a shipped variant's.
    fn explicit_path(&self) -> PathBuf {
        Path::new(".").join(&self.path)
    }

    /// The folder is watched for the sake of the recovery copies, which come and go in it.
    fn watch(&self) -> Watch {
        Watch::new(&self.explicit_path().to_string_lossy()).and(self.own_paths())
    }

    fn own_paths(&self) -> [PathBuf; 3] {
        [self.explicit_path(), self.snapshot.clone(), files::folder_of(&self.path).to_owned()]
    }

    pub(super) fn snapshot_stamp(&self) -> String {
        self.watch().stamp(|path| path == self.snapshot)
    }

    /// The text as it is written, and whether it has letters that could not be read.
    fn read(&self) -> anyhow::Result<Option<(String, bool)>> {
        match files::read_checked_text(&self.path, Reusable::MOST_BYTES) {
            Ok((text, bad_line)) => Ok(Some((text, bad_line.is_some()))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", shown(&self.path))),
        }
    }

    pub(super) fn describe(&self) -> anyhow::Result<Disk> {
        // Looked at first, so that a save during the reading is one still to be noticed.
        let (watch, own) = (self.watch(), self.own_paths());
        Ok(Disk {
            path: Some(shown(&self.path)),
            text: self.read()?.map(|(text, _)| with_line_feeds(&text)),
            copies: recovery::copies(&self.path).into_iter().map(|(_, work)| work).collect(),
            stamp: watch.stamp(|_| true),
            parents_stamp: watch.stamp(|path| own.iter().all(|it| it != path)),
            snapshot_stamp: watch.stamp(|path| path == self.snapshot),
        })
    }

    /// Brings the page's recovery copy up to date.
    pub(super) fn keep(&self, Writing { work, seen, .. }: &Writing) -> anyhow::Result<()> {
        within_limit(&work.base).and(within_limit(&work.text))?;
        recovery::keep(&self.path, work, seen, work.base == work.text && self.path.exists())
    }

    /// Writes the file, unless it has an edit that the page has not seen. Says whether it did.
    pub(super) fn save(&self, Writing { work, seen, .. }: &Writing) -> anyhow::Result<bool> {
        let text = within_limit(&work.text)?;
        let (found, has_lost_letters) = self.read()?.unwrap_or_default();
        if !["", &work.base, text].contains(&with_line_feeds(&found).as_str()) {
            return Ok(false);
        }
        let cannot = format!("cannot save {}", shown(&self.path));
        if has_lost_letters && text.contains(char::REPLACEMENT_CHARACTER) {
            bail!("{cannot}: {NOT_UTF8}, or type those letters again here");
        }
        let line_end = if found.contains("\r\n") { "\r\n" } else { "\n" };
        files::write(&self.path, text.replace('\n', line_end)).context(cannot)?;
        recovery::keep(&self.path, work, seen, true)?;
        Ok(true)
    }
}

/// Waits until the `current` file and those around it have changed, and have then come to rest.
pub(super) fn wait_for_change(
    current: impl Fn() -> Option<OpenFile>,
    known: &Known,
    stop: &Stop,
) -> anyhow::Result<()> {
    let Some(file) = current() else { bail!("there is no file to watch") };
    let mut watch = file.watch();
    while !stop.is_requested() {
        let before = watch.stamp(|_| true);
        thread::sleep(PAUSE);
        watch.has_changed();
        let is_other_file = current().is_none_or(|it| it.path != file.path);
        if is_other_file || before != known.stamp && before == watch.stamp(|_| true) {
            return Ok(());
        }
    }
    bail!("the request was cancelled")
}

impl Creation {
    /// Writes the new variant beside the `open` one, or in the current folder, and gives its path.
    pub(super) fn write(&self, open: Option<&OpenFile>) -> anyhow::Result<PathBuf> {
        let model = variant::load(shipped(&self.from)?, &[])?;
        let path = match (&self.name, open) {
            (Some(name), Some(file)) => file.path.with_file_name(file_name(name)?),
            (Some(name), None) => file_name(name)?.into(),
            (None, file) => file.context("the new variant needs a name")?.path.clone(),
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = variant::scaffold(&model, &stem, Extent::Short);
        files::create(&path, variant::with_region_names(text, &self.from, &[]))
            .with_context(|| format!("cannot write {}", shown(&path)))?;
        Ok(path)
    }
}

fn file_name(name: &str) -> anyhow::Result<String> {
    let stem = name.trim().trim_end_matches(".toml");
    let is_plain = |it: char| it.is_alphanumeric() || matches!(it, '-' | '_' | ' ');
    ensure!(
        !stem.is_empty() && stem.chars().all(is_plain),
        "a file's name takes letters, digits, spaces, - and _"
    );
    Ok(format!("{stem}.toml"))
}
