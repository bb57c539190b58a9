//! Pairing variants with the snapshots of a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::Candidate;
use crate::support::files;
use crate::support::parallel;
use crate::support::progress::Progress;
use crate::variant::{self, stem};
use anyhow::bail;

/// The variants that some names, files and folders stand for.
pub(crate) struct Listing {
    /// Each variant as `variant::load` takes it.
    variants: Vec<String>,
    has_folder: bool,
}

impl Listing {
    /// Refuses two variants whose snapshots would be one file, on any file system.
    pub(crate) fn of(arguments: &[String]) -> anyhow::Result<Listing> {
        let has_folder = arguments.iter().any(|argument| variant::is_folder(argument));
        let mut listing = Listing { variants: Vec::new(), has_folder };
        let mut by_stem: BTreeMap<String, String> = BTreeMap::new();
        for name in variant::expand_folders(arguments)? {
            match by_stem.insert(stem(&name).to_lowercase(), name.clone()) {
                None => listing.variants.push(name),
                Some(earlier) if is_same_variant(&earlier, &name) => {}
                Some(earlier) => bail!(
                    "{earlier} and {name} would share the snapshot {}.snap: \
                         rename one, or give each its own --dir",
                    stem(&name)
                ),
            }
        }
        Ok(listing)
    }

    /// Each variant's fresh snapshot beside the one in `folder`, in the order listed.
    pub(crate) fn candidates(
        &self,
        folder: &Path,
        progress: &dyn Progress,
    ) -> Vec<anyhow::Result<Candidate>> {
        progress.set_length(self.variants.len() as u64);
        parallel::map(&self.variants, |name| {
            let candidate = Candidate::new(name, folder);
            progress.inc(1);
            candidate
        })
    }

    /// The snapshots in `folder` of no variant that is listed, or lies beside one that is.
    pub(crate) fn orphans(&self, folder: &Path) -> Vec<PathBuf> {
        let homes: BTreeSet<&Path> =
            self.variants.iter().filter_map(|name| Path::new(name).parent()).collect();
        let listed: BTreeSet<String> = self.variants.iter().map(|name| stem(name)).collect();
        let has_variant = |stem: String| {
            listed.contains(&stem)
                || (!self.has_folder && variant::shipped().any(|id| id == stem))
                || homes.iter().any(|home| home.join(format!("{stem}.toml")).exists())
        };
        let mut snapshots = files::in_folder(folder, "snap").unwrap_or_default();
        snapshots.retain(|path| {
            !has_variant(path.file_stem().unwrap_or_default().to_string_lossy().into())
        });
        snapshots
    }
}

fn is_same_variant(one: &str, other: &str) -> bool {
    let real = |name: &str| fs::canonicalize(name).ok();
    one == other || real(one).is_some_and(|path| Some(path) == real(other))
}
