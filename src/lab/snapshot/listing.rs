//! Pairing variants with the snapshots of a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::Candidate;
use crate::variant;

/// The variants that some names, files and folders stand for.
pub(crate) struct Listing {
    /// Each variant as `variant::load` takes it.
    variants: Vec<String>,
    has_folder: bool,
}

impl Listing {
    /// Refuses two variants whose snapshots would be one file, on any file system.
    pub(crate) fn of(arguments: &[String]) -> anyhow::Result<Listing> {
        let mut listing = Listing { variants: Vec::new(), has_folder: false };
        let mut by_stem: BTreeMap<String, String> = BTreeMap::new();
        for argument in arguments {
            let is_folder = Path::new(argument).is_dir() && !is_shipped(argument);
            listing.has_folder |= is_folder;
            for name in if is_folder { variants_in(argument)? } else { vec![argument.clone()] } {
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
        }
        Ok(listing)
    }

    /// Each variant's fresh snapshot beside the one in `folder`, in the order listed.
    pub(crate) fn candidates(
        &self,
        folder: &Path,
        progress: &ProgressBar,
    ) -> Vec<anyhow::Result<Candidate>> {
        progress.set_length(self.variants.len() as u64);
        let candidates = self.variants.par_iter().map(|name| Candidate::new(name, folder));
        candidates.inspect(|_| progress.inc(1)).collect()
    }

    /// Where in `folder` a variant's snapshot belongs.
    pub(crate) fn snapshot_path(folder: &Path, variant: &str) -> PathBuf {
        folder.join(format!("{}.snap", stem(variant)))
    }

    /// The snapshots in `folder` of no variant that is listed, or lies beside one that is.
    pub(crate) fn orphans(&self, folder: &Path) -> Vec<PathBuf> {
        let homes: BTreeSet<&Path> =
            self.variants.iter().filter_map(|name| Path::new(name).parent()).collect();
        let listed: BTreeSet<String> = self.variants.iter().map(|name| stem(name)).collect();
        let has_variant = |stem: String| {
            listed.contains(&stem)
                || (!self.has_folder && is_shipped(&stem))
                || homes.iter().any(|home| home.join(format!("{stem}.toml")).exists())
        };
        let mut snapshots = files_in(folder, "snap").unwrap_or_default();
        snapshots.retain(|path| !has_variant(stem(&path.to_string_lossy())));
        snapshots
    }
}

fn is_shipped(name: &str) -> bool {
    variant::shipped().any(|id| id == name)
}

fn stem(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_same_variant(one: &str, other: &str) -> bool {
    let real = |name: &str| fs::canonicalize(name).ok();
    one == other || real(one).is_some_and(|path| Some(path) == real(other))
}

fn variants_in(folder: &str) -> anyhow::Result<Vec<String>> {
    let files = files_in(Path::new(folder), "toml");
    let files = files.with_context(|| format!("cannot read the folder {folder}"))?;
    if files.is_empty() {
        bail!("the folder {folder} holds no variant: their names end in .toml");
    }
    Ok(files.iter().map(|path| path.to_string_lossy().into_owned()).collect())
}

/// Sorted, and without the hidden files that editors and macOS leave about.
fn files_in(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, is_hidden) =
            (entry.path(), entry.file_name().to_string_lossy().starts_with('.'));
        let fits = path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        if fits && !is_hidden && !path.is_dir() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}
