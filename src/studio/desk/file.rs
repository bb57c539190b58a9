//! The variant's file, which another editor may save at any time, and its recovery copy.
//!
//! A page says which text its own grew from. That `base` is what lets two edits be merged, and what
//! keeps a save from replacing an edit that the page has not seen.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, bail, ensure};
use diffy::{ConflictStyle, MergeOptions};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::studio::request::{Request, shipped};
use crate::support::files::{self, NOT_UTF8};
use crate::support::stop::Stop;
use crate::support::text::{shown, with_line_feeds};
use crate::variant::{self, Extent, Reusable};

/// Between two looks at the files. An editor's save, which may take several steps, is over by the next.
const PAUSE: Duration = Duration::from_millis(40);
/// Two texts, at six bytes for the longest escape.
const MOST_RECOVERY_BYTES: u64 = 13 * Reusable::MOST_BYTES;

#[derive(Clone)]
pub(super) struct OpenFile(pub(super) PathBuf);

/// Work that was not saved.
#[derive(Serialize, Deserialize)]
struct Recovery {
    base: String,
    text: String,
}

/// The file as it was found.
#[derive(Default, Serialize)]
struct Disk {
    text: Option<String>,
    stamp: String,
    #[serde(skip)]
    has_crlf: bool,
    #[serde(skip)]
    has_lost_letters: bool,
}

impl OpenFile {
    /// The file and those that it extends.
    fn sources(&self) -> Vec<PathBuf> {
        // With a folder before it, no name is taken for a shipped variant's.
        let sources = variant::sources(&Path::new(".").join(&self.0).to_string_lossy());
        [self.0.clone()].into_iter().chain(sources.into_iter().skip(1)).collect()
    }

    fn read(&self) -> anyhow::Result<Disk> {
        // Taken first, so that a save in between is one still to be noticed.
        let stamp = stamp(&self.sources());
        match files::read_checked_text(&self.0, Reusable::MOST_BYTES) {
            Ok((text, bad_line)) => Ok(Disk {
                text: Some(with_line_feeds(&text)),
                stamp,
                has_crlf: text.contains("\r\n"),
                has_lost_letters: bad_line.is_some(),
            }),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Ok(Disk { stamp, ..Disk::default() })
            }
            Err(error) => Err(error).with_context(|| format!("cannot read {}", shown(&self.0))),
        }
    }

    pub(super) fn save(&self, (base, text): (&str, &str)) -> anyhow::Result<Value> {
        let (disk, cannot) = (self.read()?, || format!("cannot save {}", shown(&self.0)));
        if disk.text.as_ref().is_some_and(|found| found != base && found != text) {
            return Ok(json!({"saved": false, "disk": disk}));
        }
        if disk.has_lost_letters && text.contains(char::REPLACEMENT_CHARACTER) {
            bail!("{}: {NOT_UTF8}, or type those letters again here", cannot());
        }
        let contents = if disk.has_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        files::write(&self.0, contents).with_context(cannot)?;
        self.keep_draft((text, text))?;
        // If another editor has saved since, that is for the watch to bring, and the page to merge.
        let written = Some(text.to_owned());
        let found = Some(self.read()?).filter(|disk| disk.text == written);
        Ok(
            json!({"saved": true, "disk": found.unwrap_or(Disk { text: written, ..Disk::default() })}),
        )
    }

    /// Hidden, and beside the file: `.mine.toml.recovery`.
    fn recovery_path(&self) -> PathBuf {
        let name = self.0.file_name().unwrap_or_default().to_string_lossy();
        self.0.with_file_name(format!(".{name}.recovery"))
    }

    pub(super) fn keep_draft(&self, (base, text): (&str, &str)) -> anyhow::Result<Value> {
        let path = self.recovery_path();
        // A link that came with the folder must not lead the copy out of it.
        let (is_link, is_needed) = (path.is_symlink(), base != text || !self.0.exists());
        if is_link || !is_needed && path.exists() {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", shown(&path)))?;
        }
        if is_needed {
            let recovery =
                serde_json::to_string(&Recovery { base: base.into(), text: text.into() })?;
            files::write(&path, recovery)
                .with_context(|| format!("cannot write {}", shown(&path)))?;
        }
        Ok(json!({}))
    }

    fn recovered(&self, disk: &Disk) -> anyhow::Result<Option<String>> {
        let path = self.recovery_path();
        let cannot =
            || format!("cannot read the recovery copy {}; move or delete it", shown(&path));
        let Recovery { base, text } = match files::read_bytes(&path, MOST_RECOVERY_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => serde_json::from_slice(&bytes.with_context(cannot)?).with_context(cannot)?,
        };
        let merged = merge(&base, &text, disk.text.as_deref().unwrap_or(&base));
        Ok(Some(merged.unwrap_or_else(|marked| marked)).filter(|it| Some(it) != disk.text.as_ref()))
    }
}

fn stamp(paths: &[PathBuf]) -> String {
    let of = |path: &PathBuf| path.metadata().ok().map(|it| (it.modified().ok(), it.len()));
    let mut hasher = DefaultHasher::new();
    paths.iter().for_each(|path| of(path).hash(&mut hasher));
    format!("{:x}", hasher.finish())
}

pub(super) fn describe(file: Option<&OpenFile>) -> anyhow::Result<Value> {
    let Some(file) = file else {
        return Ok(json!({"path": null, "disk": Disk::default(), "recovered": null}));
    };
    let disk = file.read()?;
    Ok(json!({"path": shown(&file.0), "recovered": file.recovered(&disk)?, "disk": disk}))
}

/// Waits until the file that is `current` no longer has this stamp.
pub(super) fn watch(
    current: impl Fn() -> Option<OpenFile>,
    known: &str,
    stop: &Stop,
) -> anyhow::Result<Value> {
    let mut watched: Vec<PathBuf> = Vec::new();
    let mut last = known.to_owned();
    while !stop.is_requested() {
        if let Some(file) = current() {
            if watched.first() != Some(&file.0) {
                watched = file.sources();
            }
            let now = stamp(&watched);
            if now != known && now == last {
                return Ok(json!(file.read()?));
            }
            last = now;
        }
        thread::sleep(PAUSE);
    }
    bail!("the request was cancelled")
}

/// Both sets of changes. An `Err` has them too, between conflict marks where they clash.
pub(super) fn merge(base: &str, text: &str, disk: &str) -> Result<String, String> {
    if disk == base || disk == text {
        return Ok(text.to_owned());
    }
    let ended =
        |text: &str| if text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") };
    let mut options = MergeOptions::new();
    let merged = options.set_conflict_style(ConflictStyle::Merge).merge(
        &ended(base),
        &ended(text),
        &ended(disk),
    );
    merged.map_err(|marked| {
        marked
            .replace("<<<<<<< ours\n", "<<<<<<< in the studio\n")
            .replace(">>>>>>> theirs\n", ">>>>>>> in the file\n")
    })
}

/// Writes a new variant beside the open one, or in the current folder, and opens it instead.
pub(super) fn create(open: &mut Option<OpenFile>, request: &Request) -> anyhow::Result<Value> {
    let model = variant::load(shipped(request.get("from")?)?, &[])?;
    let path = match (request.get::<Option<&str>>("name")?, &*open) {
        (Some(name), Some(file)) => file.0.with_file_name(file_name(name)?),
        (Some(name), None) => file_name(name)?.into(),
        (None, file) => file.as_ref().context("the new variant needs a name")?.0.clone(),
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let created = files::create(&path, variant::scaffold(&model, &stem, Extent::Short));
    created.with_context(|| format!("cannot write {}", shown(&path)))?;
    describe(Some(open.insert(OpenFile(path))))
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
