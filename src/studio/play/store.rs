//! Where the studio keeps a page's games: in the user's state folder.
//!
//! A browser's own storage would not do, as it belongs to a port, and each studio has another.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use anyhow::Context;
use flate2::Crc;
use serde::{Deserialize, Serialize};

use crate::support::text::shown;
use crate::support::{files, host};

/// As much as a request can bring.
const MOST_BYTES: u64 = 8 << 20;

/// Stores `text`, unless another page has replaced the `known` one meanwhile.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct KeepRequest {
    /// Whose games they are. A variant file's key is `file:` and its path.
    key: String,
    known: Option<String>,
    /// Without one, the request only reads.
    text: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Stored {
    /// What is stored now.
    text: Option<String>,
}

pub(super) fn keep(asked: KeepRequest) -> anyhow::Result<Stored> {
    let path = path_of(&asked.key).context("there is no home folder to keep the game in")?;
    let kept = match asked.text {
        Some(text) => replace(&path, asked.known, text),
        None => read(&path),
    };
    Ok(Stored { text: kept.with_context(|| format!("cannot keep the game in {}", shown(&path)))? })
}

fn path_of(key: &str) -> Option<PathBuf> {
    // One file has many relative paths, and one relative path many files.
    let file = key.strip_prefix("file:").and_then(|name| {
        let path = path::absolute(name).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    });
    let mut checksum = Crc::new();
    checksum.update(file.as_ref().map_or(key.as_bytes(), |it| it.as_os_str().as_encoded_bytes()));
    Some(host::state_folder()?.join("studio").join(format!("{:08x}.json", checksum.sum())))
}

fn read(path: &Path) -> io::Result<Option<String>> {
    match files::read_text(path, MOST_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        text => text.map(Some),
    }
}

fn replace(path: &Path, known: Option<String>, text: String) -> io::Result<Option<String>> {
    let folder = files::folder_of(path);
    fs::create_dir_all(folder).map_err(files::in_words)?;
    // Tabs and studios take turns, where the system can lock a file.
    let _turn = File::create(folder.join("lock")).inspect(|lock| _ = lock.lock());
    match read(path)? {
        Some(found) if Some(&found) != known.as_ref() => Ok(Some(found)),
        _ => files::write(path, &text).map(|()| Some(text)),
    }
}
