//! A mistake in a variant, as a program reads it.

use std::ops::Range;

/// One mistake of a [`LoadError`](super::LoadError).
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct LoadProblem {
    /// What is wrong. It may quote the file, control characters and all.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// The text that it is in, which may be one that the variant extends: a file's path, or
    /// `variant` for the text given to [`Rules::from_toml`](crate::Rules::from_toml).
    pub file: Option<String>,
    /// Its first character, up to the one after its last. What is missing has no span.
    pub span: Option<Range<Location>>,
}

/// A place in a text, as an editor counts it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub struct Location {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}
