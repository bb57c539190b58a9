//! A difference as a program asks for it and gets it.

use std::fmt;

use super::{Difference, Witness};
use crate::engine::Rules;
use crate::support::text::unstyled;

/// What [`diff`] finds. It prints as `flipwright diff` does.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct RuleDiff {
    /// The keys that differ, such as `flip.chain`. None if the rules are the same.
    pub keys: Vec<String>,
    /// A short game after which the two disagree, if one was found.
    pub witness: Option<Witness>,
    text: String,
}

/// Compares two variants, and searches for a game that shows the difference.
///
/// ```
/// use flipwright::{Rules, diff};
///
/// let old = Rules::load("othello")?;
/// let new = Rules::from_toml("extends = 'othello'\nflip.max_run = 1")?;
/// let found = diff(&old, &new);
/// assert_eq!(found.keys, ["flip.max_run"]);
/// assert!(found.witness.is_some_and(|witness| witness.moves.len() < 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diff(old: &Rules, new: &Rules) -> RuleDiff {
    let difference = Difference::between(old, new);
    let text = unstyled(&difference.to_string());
    let keys = difference.changes().into_iter().map(|change| change.key).collect();
    RuleDiff { keys, witness: difference.witness().cloned(), text }
}

impl fmt::Display for RuleDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
