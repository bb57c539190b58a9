//! The files of `web`, which are built into the binary.

use std::borrow::Cow;
use std::path::{Component, Path};
use std::{env, fs};

/// Each file's path within the folder and its text, gathered by the build script.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/web.rs"));

/// A debug build reads the folder that `FLIPWRIGHT_WEB` names instead, to try a page at once.
pub(super) fn file(name: &str) -> Option<Cow<'static, str>> {
    match env::var_os("FLIPWRIGHT_WEB").filter(|_| cfg!(debug_assertions)) {
        Some(folder) => {
            let is_within =
                Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
            is_within
                .then(|| fs::read_to_string(Path::new(&folder).join(name)).ok())?
                .map(Cow::from)
        }
        None => FILES.iter().find(|(known, _)| *known == name).map(|&(_, text)| text.into()),
    }
}
