//! A folder as a name for all the variants in it.

use std::path::Path;

use anyhow::{Context, ensure};

use super::catalogue;
use crate::support::files;

pub(crate) fn is_folder(name: &str) -> bool {
    Path::new(name).is_dir() && catalogue::find(name).is_none()
}

/// The names, with its variant files in the place of each folder.
pub(crate) fn expand_folders(names: &[String]) -> anyhow::Result<Vec<String>> {
    let mut variants: Vec<String> = Vec::new();
    for name in names {
        if !is_folder(name) {
            variants.push(name.clone());
            continue;
        }
        let files = files::in_folder(Path::new(name), "toml");
        let files = files.with_context(|| format!("cannot read the folder {name}"))?;
        ensure!(!files.is_empty(), "the folder {name} holds no variant: their names end in .toml");
        variants.extend(files.iter().map(|path| path.to_string_lossy().into_owned()));
    }
    Ok(variants)
}
