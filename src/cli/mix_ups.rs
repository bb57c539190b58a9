//! A variant, a save or a record, given where one of the others belongs.

use std::path::Path;

use anyhow::anyhow;

use crate::game::{Loaded, SaveError};
use crate::record::Format;
use crate::variant::LoadError;

/// What the file is if that explains the error, and else the error.
pub(super) fn not_a_variant(path: &Path, error: LoadError) -> anyhow::Error {
    if Loaded::is_save(path) {
        return anyhow!("{0} is a saved game, not a variant: use --load {0}", path.display());
    }
    as_record(path, "a variant").unwrap_or_else(|| error.into())
}

/// [`not_a_variant`] for a save.
pub(super) fn not_a_save(path: &Path, error: SaveError) -> anyhow::Error {
    if path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
        return anyhow!("{error}\nIf it is a variant, name it without --load");
    }
    as_record(path, "a save").unwrap_or_else(|| error.into())
}

fn as_record(path: &Path, wanted: &str) -> Option<anyhow::Error> {
    // A transcript's .txt could be anything.
    Format::of(path).filter(|&format| format != Format::Transcript && path.is_file())?;
    Some(anyhow!(
        "{0} holds recorded games, and is not {wanted}: use `flipwright replay {0}`, or \
         `flipwright play --record {0}`",
        path.display()
    ))
}
