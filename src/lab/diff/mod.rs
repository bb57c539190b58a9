//! What a rule change does to play: which rules changed, and a game that shows it.

mod aims;
mod json;
#[cfg(feature = "cli")]
mod keys;
mod library;
mod lopsided;
mod normal;
mod report;
mod scene;
mod shorten;
mod starts;
mod summary;
mod twins;
mod witness;

#[cfg(feature = "cli")]
pub(super) use keys::departures;
pub use library::{RuleDiff, diff};
pub(super) use scene::Scene;
#[cfg(feature = "cli")]
pub(crate) use summary::Reworded;
#[cfg(feature = "cli")]
pub(crate) use summary::Testimony;
pub use witness::Witness;
pub(super) use witness::{Reach, find};

use super::survey::Survey;
use crate::engine::{Rules, Settings};
use crate::variant::{Change, changes};
use starts::StartChange;

/// Two variants, compared. A variant's name and description are no rules, and do not count.
pub(crate) struct Difference<'a> {
    old: &'a Rules,
    new: &'a Rules,
    keys: Vec<Change>,
    starts: Vec<StartChange<'a>>,
    witness: Result<Witness, Reach>,
    /// Whatever differs has no bearing on any position.
    is_idle: bool,
    /// Boards that are alike and differ only in who has won are not drawn.
    is_brief: bool,
}

impl<'a> Difference<'a> {
    pub(crate) fn between(old: &'a Rules, new: &'a Rules) -> Difference<'a> {
        let mut difference = Difference {
            old,
            new,
            keys: changed_keys(old.settings(), new.settings()),
            starts: starts::changes(old, new),
            witness: Err(Reach::default()),
            is_idle: false,
            is_brief: false,
        };
        difference.is_idle = difference.starts.is_empty()
            && changed_keys(&normal::bare(old), &normal::bare(new)).is_empty();
        if !difference.is_idle {
            difference.witness = find(old, new, Survey::of(old).min(Survey::of(new)), true);
        }
        difference
    }

    #[cfg(feature = "cli")]
    pub(crate) fn brief(self, is_brief: bool) -> Self {
        Difference { is_brief, ..self }
    }

    pub(crate) fn witness(&self) -> Option<&Witness> {
        self.witness.as_ref().ok()
    }

    /// Whether the rules are the same.
    pub(crate) fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.starts.is_empty()
    }
}

/// Whether two variants have the same rules, however they spell them.
#[cfg(feature = "cli")]
pub(super) fn are_the_same(old: &Rules, new: &Rules) -> bool {
    changed_keys(old.settings(), new.settings()).is_empty() && starts::changes(old, new).is_empty()
}

/// A key's normal form can hang on another key, so it must differ as it is written too.
fn changed_keys(old: &Settings, new: &Settings) -> Vec<Change> {
    let (old_form, new_form) = (normal::form(old), normal::form(new));
    if changes(&normal::by_seat(&old_form), &normal::by_seat(&new_form)).is_empty() {
        return Vec::new();
    }
    let in_form = changes(&old_form, &new_form);
    let mut written = changes(old, new);
    written.retain(|change| in_form.iter().any(|other| other.name == change.name));
    written
}
