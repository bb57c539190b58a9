//! The keys of a variant file, one at a time: which differ, and the rules without one.

use std::collections::BTreeSet;

use crate::engine::{Direction, Empties, FlipRules, GridKind, Rules, Settings};
use crate::variant::{Change, changes, defaults};

/// Each key in which a variant departs from plain Othello, with the rules that lack it.
pub(in crate::lab) fn departures(rules: &Rules) -> Vec<(String, Rules)> {
    let settings = rules.settings();
    let plain = plain(settings);
    let without = |change: Change| {
        let mut without = change.undone(settings, &plain);
        if without.board.grid != settings.board.grid {
            let Settings { flip, place, win, own, .. } = &mut without;
            let own = own.values_mut().map(|own| (&mut own.flip, &mut own.place, &mut own.win));
            for (flip, place, win) in own.chain([(flip, place, win)]) {
                for ways in [&mut flip.directions, &mut place.neighbours, &mut win.directions] {
                    ways.extend(directions_lost_to(settings.board.grid));
                }
            }
        }
        (change.name, Rules::compile(without))
    };
    changes(settings, &plain).into_iter().map(without).chain(without_teams(rules)).collect()
}

/// Teams are the one thing about seats that a board does not show.
fn without_teams(rules: &Rules) -> Option<(String, Rules)> {
    (rules.sides().len() < rules.seats().len()).then(|| {
        let mut settings = rules.settings().clone();
        settings.seats.iter_mut().for_each(|seat| seat.team = None);
        ("seats.team".to_owned(), Rules::compile(settings))
    })
}

fn directions_lost_to(grid: GridKind) -> BTreeSet<Direction> {
    &FlipRules::plain(GridKind::Square).directions - &FlipRules::plain(grid).directions
}

/// Every key at its default, with this variant's size, seats and starts, which any board shows.
/// Giving the empty squares to the winner is as plain as giving them to nobody: tournaments do it.
fn plain(settings: &Settings) -> Settings {
    let mut plain = defaults(settings);
    if settings.score.empties == Empties::Winner || settings.playing_seats().count() > 2 {
        plain.score.empties = settings.score.empties;
    }
    plain
}
