//! Notices when a variant's file, or one that it extends, is saved.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::lineage::sources;
use crate::support::replacing::stamp;

pub(crate) struct Watch {
    variant: String,
    /// Each file's stamp at the last look, if it was there.
    seen: BTreeMap<PathBuf, Option<String>>,
}

impl Watch {
    pub(crate) fn new(variant: &str) -> Watch {
        let mut watch = Watch { variant: variant.to_owned(), seen: BTreeMap::new() };
        watch.add(sources(variant));
        watch
    }

    /// Watches these files too.
    pub(crate) fn and(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Watch {
        self.add(paths);
        self
    }

    fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            self.seen.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }

    /// Looks again, and says whether a file has been written. One that is gone does not count, since
    /// editors take a file away for a moment to save it.
    pub(crate) fn has_changed(&mut self) -> bool {
        let mut has_changed = false;
        for (path, seen) in &mut self.seen {
            let before = std::mem::replace(seen, stamp(path));
            has_changed |= seen.is_some() && *seen != before;
        }
        // The old paths stay, since a broken file hides its parents.
        if has_changed {
            self.add(sources(&self.variant));
        }
        has_changed
    }

    /// A word that changes whenever one of the chosen files is seen to have changed, come or gone.
    pub(crate) fn stamp(&self, is_chosen: impl Fn(&Path) -> bool) -> String {
        let mut hasher = DefaultHasher::new();
        self.seen.iter().filter(|(path, _)| is_chosen(path)).for_each(|it| it.hash(&mut hasher));
        format!("{:x}", hasher.finish())
    }
}
