//! A fresh snapshot beside the stored one.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::file::{self, Stored};
use super::sizes::Sizes;
use super::text_diff::{abridged, text_diff};
use super::{FORMAT, evidence, take};
use crate::engine::{Rules, Settings};
use crate::lab::diff::{self, Difference};
use crate::support::text::printable_lines;
use crate::variant;

/// What a variant's snapshot would be, and what it is.
pub(crate) struct Candidate {
    /// The variant as the user named it.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// What there is to warn of in its files.
    pub(crate) notes: Vec<String>,
    rules: Rules,
    text: String,
    /// One of an older format is as if it had been taken in the present one.
    stored: Option<Stored>,
    /// The file is in an older format, which accepting it renews.
    pub(crate) is_outdated: bool,
}

impl Candidate {
    pub(super) fn new(name: &str, folder: &Path) -> anyhow::Result<Candidate> {
        let (rules, notes) = variant::load_noting(name, &[])?;
        Ok(Candidate { notes, ..Candidate::of(rules, name, folder)? })
    }

    /// For rules that stand in for the variant of this name.
    pub(crate) fn of(rules: Rules, name: &str, folder: &Path) -> anyhow::Result<Candidate> {
        let path = snapshot_path(folder, name);
        let cannot_use = || format!("cannot use the snapshot {}", path.display());
        let mut stored = match Stored::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found.with_context(cannot_use)?),
        };
        stored.as_ref().map(Stored::check_format).transpose().with_context(cannot_use)?;
        let is_outdated = stored.as_mut().is_some_and(migrate);
        let kept = stored.as_ref().filter(|stored| is_of(stored, &rules, is_outdated));
        let text = kept.map_or_else(|| take(&rules, Sizes::of(&rules)), |it| it.text.clone());
        let (name, notes) = (name.to_owned(), Vec::new());
        Ok(Candidate { name, path, notes, text, rules, stored, is_outdated })
    }

    pub(crate) fn is_new(&self) -> bool {
        self.stored.is_none()
    }

    pub(crate) fn matches(&self) -> bool {
        self.stored.as_ref().is_some_and(|stored| stored.text == self.text)
    }

    /// The rules that changed and what that does to play, and then the lines that differ: all, or
    /// just those of the rules.
    pub(crate) fn report(&self, has_all_lines: bool) -> String {
        let (Some(stored), Some(old)) = (&self.stored, self.old_rules()) else {
            return self.lines();
        };
        let (meaning, is_explained) = match old {
            Ok(old) => {
                let difference = Difference::between(&old, &self.rules).brief(!has_all_lines);
                (difference.to_string(), !difference.is_empty())
            }
            Err(why_not) => (why_not, false),
        };
        let lines = if is_explained && !has_all_lines { abridged } else { text_diff };
        format!("{}\n\n{}\n", meaning.trim_end(), lines(&stored.text, &self.text))
    }

    /// If there is a stored snapshot: its rules, or else why no game can show the change.
    pub(crate) fn old_rules(&self) -> Option<Result<Rules, String>> {
        let rules = self.stored.as_ref()?.rules(&self.path.to_string_lossy());
        Some(
            rules
                .map_err(|error| printable_lines(&format!("No game can show the change: {error}"))),
        )
    }

    /// Every line that differs, with colour codes, or all of a first snapshot.
    pub(crate) fn lines(&self) -> String {
        match &self.stored {
            Some(stored) => text_diff(&stored.text, &self.text),
            None => printable_lines(&self.text),
        }
    }

    pub(crate) fn accept(&self) -> io::Result<()> {
        file::write(&self.path, &self.text, self.stored.as_ref())
    }
}

/// Where in `folder` a variant's snapshot belongs.
pub(crate) fn snapshot_path(folder: &Path, variant: &str) -> PathBuf {
    folder.join(format!("{}.snap", variant::stem(variant)))
}

/// Takes a snapshot of an older format again, of the rules in it, and says whether it was one.
/// Nothing else of an older format is ever read.
fn migrate(stored: &mut Stored) -> bool {
    let is_older = stored.format().is_some_and(|format| format < FORMAT);
    let Some(rules) = is_older.then(|| stored.rules("").ok()).flatten() else { return false };
    stored.text = take(&rules, Sizes::of(&rules));
    true
}

/// Whether this is a true snapshot of the same variant, however either spells its rules. One that
/// was just taken needs no proof that its rules give its boards and counts.
fn is_of(stored: &Stored, rules: &Rules, is_just_taken: bool) -> bool {
    let words = |rules: &Rules| {
        let Settings { name, about, notes, board, .. } = rules.settings();
        (name.clone(), about.clone(), notes.clone(), board.regions.clone())
    };
    let is_true = |old: &Rules| {
        evidence(&take(old, Sizes::recorded(evidence(&stored.text), old))) == evidence(&stored.text)
    };
    let old = stored.rules("").ok().filter(|_| stored.format() == Some(FORMAT));
    old.filter(|old| words(old) == words(rules) && diff::are_the_same(old, rules))
        .is_some_and(|old| is_just_taken || is_true(&old))
}
