//! JSON objects whose keys are data, such as disc letters.

use serde::{Serialize, Serializer};

use crate::engine::{Rules, Seat};

/// Values by key, in the order given.
pub(super) struct Keyed<T>(pub(super) Vec<(String, T)>);

impl<T> Keyed<T> {
    /// A value for each of some seats, under its disc letter.
    pub(super) fn by_letter(rules: &Rules, seats: &[Seat], value: impl Fn(Seat) -> T) -> Keyed<T> {
        seats.iter().map(|&seat| (rules.letter(seat), value(seat))).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<K: ToString, T> FromIterator<(K, T)> for Keyed<T> {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(pairs: I) -> Keyed<T> {
        Keyed(pairs.into_iter().map(|(key, value)| (key.to_string(), value)).collect())
    }
}

impl<T: Serialize> Serialize for Keyed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
