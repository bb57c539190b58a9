//! A fresh snapshot beside the stored one.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::text_diff::text_diff;
use super::{Listing, Stored, file};
use crate::engine::Rules;
use crate::lab::diff::Difference;
use crate::support::text::printable_lines;
use crate::variant;

/// What a variant's snapshot would be, and what it is.
pub(crate) struct Candidate {
    /// The variant as the user named it.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    rules: Rules,
    text: String,
    stored: Option<Stored>,
}

impl Candidate {
    pub(super) fn new(name: &str, folder: &Path) -> anyhow::Result<Candidate> {
        let rules = variant::load(name, &[])?;
        let path = Listing::snapshot_path(folder, name);
        let cannot_use = || format!("cannot use the snapshot {}", path.display());
        let stored = match Stored::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found.with_context(cannot_use)?),
        };
        stored.as_ref().map(Stored::check_format).transpose().with_context(cannot_use)?;
        Ok(Candidate { name: name.to_owned(), path, text: super::take(&rules), rules, stored })
    }

    pub(crate) fn is_new(&self) -> bool {
        self.stored.is_none()
    }

    pub(crate) fn matches(&self) -> bool {
        self.stored.as_ref().is_some_and(|stored| stored.text == self.text)
    }

    /// The lines that differ and then, nearest the prompt, what that does to play.
    pub(crate) fn report(&self) -> String {
        let Some(stored) = &self.stored else { return printable_lines(&self.text) };
        let meaning = match stored.rules(&self.path.to_string_lossy()) {
            Ok(old) => Difference::between(&old, &self.rules).to_string(),
            Err(error) => printable_lines(&format!("No game can show the change: {error}\n")),
        };
        format!("{}\n\n{meaning}", text_diff(&stored.text, &self.text))
    }

    pub(crate) fn accept(&self) -> io::Result<()> {
        file::write(&self.path, &self.text, self.stored.as_ref())
    }
}
