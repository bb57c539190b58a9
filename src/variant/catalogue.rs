//! The variants that are built into the binary.

/// Each file's stem and text, gathered by the build script.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/variants.rs"));

/// The ids of the shipped variants, in alphabetical order.
pub(crate) fn shipped() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(id, _)| id)
}

/// The file of the shipped variant of this name.
pub(crate) fn shipped_text(name: &str) -> Option<&'static str> {
    find(name).map(|(_, text)| text)
}

/// The id and text of the shipped variant of this name, in any letter case.
pub(super) fn find(name: &str) -> Option<(&'static str, &'static str)> {
    FILES.iter().copied().find(|(id, _)| id.eq_ignore_ascii_case(name))
}
