//! What a rule change does to play: which rules changed, and a game that shows it.

mod duel;
mod json;
mod keys;
mod report;
mod scene;
mod shorten;
mod starts;
mod witness;

pub(super) use keys::departures;
pub(super) use scene::Scene;
pub(super) use witness::{Reach, Witness, find};

use crate::engine::Rules;
use keys::{KEYS, Key};
use starts::StartChange;

/// Two variants, compared. A variant's name and description are no rules, and do not count.
pub(crate) struct Difference<'a> {
    old: &'a Rules,
    new: &'a Rules,
    keys: Vec<&'static Key>,
    starts: Vec<StartChange<'a>>,
    witness: Result<Witness, Reach>,
}

impl<'a> Difference<'a> {
    pub(crate) fn between(old: &'a Rules, new: &'a Rules) -> Difference<'a> {
        let keys = KEYS.iter().filter(|key| (key.differs)(old.settings(), new.settings()));
        let mut difference = Difference {
            old,
            new,
            keys: keys.collect(),
            starts: starts::changes(old, new),
            witness: Err(Reach::default()),
        };
        if !difference.is_empty() {
            difference.witness = find(old, new);
        }
        difference
    }

    /// Whether the rules are the same.
    pub(crate) fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.starts.is_empty()
    }
}
