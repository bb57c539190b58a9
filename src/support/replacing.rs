//! The one rule for what an output may replace without asking.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the commands replace files"))]

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::files;

/// Follows the first tag of each page and picture that a command writes.
const SIGNATURE: &str = "<!-- Made with Flipwright, which may replace it -->";
/// What a study's page and a shared game tell their readers.
const CREDITS: [&str; 2] =
    ["<footer>Made with Flipwright ", "Made with Flipwright. This file is the whole game"];
const MOST_PAGE_BYTES: u64 = 64 << 20;

/// A page or a picture that says that we made it.
pub(crate) fn signed(markup: &str) -> String {
    markup.replacen('>', &format!(">{SIGNATURE}"), 1)
}

/// Whether writing to `path` would destroy anything but a page or a picture of our own.
pub(crate) fn needs_consent(path: &Path) -> bool {
    let has_contents = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
    has_contents && !files::read_text(path, MOST_PAGE_BYTES).is_ok_and(|text| is_ours(&text))
}

/// Someone's own page is not ours for mentioning us, nor for showing one of our pictures.
fn is_ours(text: &str) -> bool {
    let is_signed = text
        .split_once('>')
        .is_some_and(|(first_tag, rest)| first_tag.starts_with('<') && rest.starts_with(SIGNATURE));
    is_signed || text.starts_with("<!doctype html>") && CREDITS.iter().any(|it| text.contains(it))
}

/// A file as it was when we last read or wrote it. It equals no later state of that file.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct KnownFile {
    path: PathBuf,
    stamp: String,
}

impl KnownFile {
    pub(crate) fn at(path: &Path) -> Option<KnownFile> {
        Some(KnownFile { path: path.canonicalize().ok()?, stamp: stamp(path)? })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// As text, for another run to read.
    pub(crate) fn note(&self) -> Option<String> {
        Some(format!("{}\n{}", self.stamp, self.path.to_str()?))
    }

    pub(crate) fn from_note(note: &str) -> Option<KnownFile> {
        note.split_once('\n')
            .map(|(stamp, path)| KnownFile { path: path.into(), stamp: stamp.into() })
    }
}

/// A line that changes whenever the file does. Nothing, if there is no such file.
pub(crate) fn stamp(path: &Path) -> Option<String> {
    let found = fs::metadata(path).ok()?;
    let time = found.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
    // Two saves within one tick of the clock have the same time, and often the same length.
    let identity = cfg_select! {
        unix => std::os::unix::fs::MetadataExt::ino(&found),
        _ => 0,
    };
    Some(format!("{} {} {identity}", time.as_nanos(), found.len()))
}
