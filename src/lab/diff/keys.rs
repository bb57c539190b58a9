//! The keys of a variant file, one at a time: which differ, and the rules without one.

use std::collections::BTreeSet;

use crate::engine::{Direction, Empties, FlipRules, GridKind, Rules, Settings};
use crate::variant::defaults;
pub(super) use crate::variant::{KEYS, Key};

/// Each key in which a variant departs from plain Othello, with the rules that lack it.
pub(in crate::lab) fn departures(rules: &Rules) -> Vec<(&'static str, Rules)> {
    let settings = rules.settings();
    let plain = plain(settings);
    let without = |key: &Key| {
        let mut without = settings.clone();
        (key.copy)(&mut without, &plain);
        if without.board.grid != settings.board.grid {
            without.flip.directions.extend(directions_lost_to(settings.board.grid));
        }
        (key.name, Rules::compile(without))
    };
    KEYS.iter().filter(|key| (key.differs)(settings, &plain)).map(without).collect()
}

fn directions_lost_to(grid: GridKind) -> BTreeSet<Direction> {
    &FlipRules::plain(GridKind::Square).directions - &FlipRules::plain(grid).directions
}

/// Tournament Othello's rules with this variant's size, seats and starts, which any board shows.
fn plain(settings: &Settings) -> Settings {
    let has_two_players = settings.playing_seats().count() == 2;
    let empties = if has_two_players { Empties::Winner } else { settings.score.empties };
    let mut plain = defaults(settings);
    plain.score.empties = empties;
    plain
}
