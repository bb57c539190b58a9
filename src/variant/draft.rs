//! A variant's text as an editor holds it, whether or not it has been saved.

use std::path::Path;

#[cfg(feature = "cli")]
use super::Inspection;
use super::LoadError;
use super::lineage::Provenance;
use super::load::read;
use crate::engine::Rules;

/// A text that stands in for a file, and so may extend the files beside it.
#[derive(Clone, Copy)]
pub(crate) struct Draft<'a> {
    /// Without one, it extends shipped variants alone.
    pub(crate) path: Option<&'a Path>,
    pub(crate) text: &'a str,
}

impl<'a> Draft<'a> {
    pub(super) fn provenance(self) -> Provenance<'a> {
        match self {
            Draft { path: Some(path), text } => Provenance::Unsaved { path, text },
            Draft { path: None, text } => Provenance::Text { name: "variant", text },
        }
    }

    pub(crate) fn load(self, sets: &[String]) -> Result<Rules, LoadError> {
        read(self.provenance(), sets, false).into_rules()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn inspect(self) -> Inspection {
        read(self.provenance(), &[], true)
    }
}
