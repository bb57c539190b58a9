//! Unsaved work, in hidden files beside the variant's: `.mine.toml.recovery`, `.mine.toml.2.recovery`.
//!
//! Each page has a copy of its own, so two browsers or two studios never overwrite each other's.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::support::files;
use crate::support::text::shown;
use crate::variant::Reusable;

/// Two texts, at six bytes for the longest escape.
const MOST_BYTES: u64 = 13 * Reusable::MOST_BYTES;

/// A page's text. As JSON this is a recovery copy, which is a stored format.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Work {
    /// Tells one page's copy from another's. The first format had none.
    #[serde(default)]
    page: String,
    /// The file's text before the unsaved changes.
    pub(super) base: String,
    pub(super) text: String,
}

/// The copies of a file, newest first. One that cannot be read, such as another user's, is left alone.
pub(super) fn copies(file: &Path) -> Vec<(PathBuf, Work)> {
    let is_copy = |path: &PathBuf| {
        let number = path.with_extension("").extension().and_then(|it| it.to_str()?.parse().ok());
        let names = [1, number.unwrap_or(1)].map(|number| copy_path(file, number));
        names.iter().any(|it| it.file_name() == path.file_name()) && !path.is_symlink()
    };
    let read = |path: PathBuf| {
        let work = serde_json::from_slice(&files::read_bytes(&path, MOST_BYTES).ok()?).ok()?;
        Some((path, work))
    };
    let entries = fs::read_dir(files::folder_of(file)).into_iter().flatten().flatten();
    let mut copies: Vec<_> = entries.map(|it| it.path()).filter(is_copy).filter_map(read).collect();
    copies
        .sort_by_cached_key(|(path, _)| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
    copies
}

/// Replaces the page's copy, and those whose texts it has `seen`, with `work`; or with nothing,
/// if the work is all in the file.
pub(super) fn keep(
    file: &Path,
    work: &Work,
    seen: &[String],
    is_saved: bool,
) -> anyhow::Result<()> {
    // Two studios take turns, where the system can lock a folder.
    let _turn = File::open(files::folder_of(file)).inspect(|folder| _ = folder.lock());
    let is_replaced = |copy: &Work| copy.page == work.page || seen.contains(&copy.text);
    let mut replaced = copies(file).into_iter().filter(|it| is_replaced(&it.1)).map(|it| it.0);
    let remove = |path: PathBuf| {
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", shown(&path)))
    };
    if !is_saved {
        let is_free = |path: &PathBuf| path.is_symlink() || !path.exists();
        let free = || (1..).map(|number| copy_path(file, number)).find(is_free);
        let path = replaced.next().or_else(free).context("there is no name for a copy")?;
        // A link that came with the folder must not lead the copy out of it.
        if path.is_symlink() {
            remove(path.clone())?;
        }
        files::write_private(&path, serde_json::to_string(work)?)
            .with_context(|| format!("cannot write {}", shown(&path)))?;
    }
    replaced.try_for_each(remove)
}

fn copy_path(file: &Path, number: u32) -> PathBuf {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let number = if number == 1 { String::new() } else { format!(".{number}") };
    file.with_file_name(format!(".{name}{number}.recovery"))
}
