//! How near two variants are, as far as weights go.

use std::collections::BTreeSet;

use crate::engine::{Rules, Settings, Start};
use crate::variant;

/// Keys that leave a learned evaluation as good as it was. It adds komi by itself, and cannot see a
/// limit of turns coming.
pub(super) const HARMLESS_KEYS: [&str; 3] = ["score.komi", "turn.swap", "turn.at_limit"];

/// How the rules that weights were trained under differ from those that want them, nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Kinship {
    /// In names and colours at most.
    SameGame,
    /// In harmless keys, or in starts that lay the same discs.
    Familiar,
    /// Also in a start that training never saw. The weights may help there, or mislead.
    NewStart,
}

impl Kinship {
    /// `None` if the rules of play differ.
    pub(super) fn of(trained: &Rules, wanted: &Rules) -> Option<Kinship> {
        let draws_holes =
            |rules: &Rules| rules.settings().starts.iter().any(|start| start.random_unplayable > 0);
        if draws_holes(trained) != draws_holes(wanted)
            || !differing_keys(trained, wanted).is_empty()
        {
            None
        } else if without_labels(trained) == without_labels(wanted) {
            Some(Kinship::SameGame)
        } else if new_starts(trained, wanted).is_empty() {
            Some(Kinship::Familiar)
        } else {
            Some(Kinship::NewStart)
        }
    }
}

/// The starts of `wanted` whose discs no start of `trained` lays.
pub(super) fn new_starts<'a>(trained: &Rules, wanted: &'a Rules) -> Vec<&'a Start> {
    let known: BTreeSet<_> = trained.settings().starts.iter().map(|start| &start.discs).collect();
    wanted.settings().starts.iter().filter(|start| !known.contains(&start.discs)).collect()
}

/// The keys that bear on weights, in which two variants differ.
pub(super) fn differing_keys(old: &Rules, new: &Rules) -> Vec<String> {
    let changes = variant::changes(&without_labels(old), &without_labels(new));
    let keys = changes.into_iter().map(|change| change.name);
    keys.filter(|key| !HARMLESS_KEYS.contains(&key.as_str())).collect()
}

/// The settings, less all that only names or draws things.
pub(super) fn without_labels(rules: &Rules) -> Settings {
    let mut settings =
        Settings { name: String::new(), about: None, notes: None, ..rules.settings().clone() };
    settings.board.blank.clear();
    settings.board.regions.clear();
    settings.define.clear();
    settings.rules.iter_mut().for_each(|rule| rule.say = None);
    for (seat, letter) in settings.seats.iter_mut().zip('A'..) {
        (seat.name, seat.disc, seat.colour) = (String::new(), letter, None);
    }
    for start in &mut settings.starts {
        (start.id, start.name, start.group) = (String::new(), String::new(), None);
    }
    settings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_makes_another_game_and_only_a_harmless_one_keeps_the_weights() {
        for example in variant::examples() {
            let expected = HARMLESS_KEYS.contains(&example.key).then_some(Kinship::Familiar);
            assert_eq!(Kinship::of(&example.before, &example.after), expected, "{}", example.set);
        }
    }

    #[test]
    fn labels_make_no_other_game_and_starts_do() {
        let othello = variant::load("othello", &[]).unwrap();
        for (set, expected) in [
            ("about=New", Some(Kinship::SameGame)),
            ("seats.W.name=Blue", Some(Kinship::SameGame)),
            ("starts.standard.random_moves=2", Some(Kinship::Familiar)),
            ("starts.standard.discs.N=['a1']", Some(Kinship::NewStart)),
            ("starts.standard.random_unplayable=2", None),
        ] {
            let edited = variant::load("othello", &[set.to_owned()]).unwrap();
            assert_eq!(Kinship::of(&othello, &edited), expected, "{set}");
        }
    }
}
