//! The keys of a variant file, one at a time: which differ, and the rules without one.

use std::collections::BTreeSet;

use crate::engine::{
    BoardRules, Direction, Empties, FlipRules, GridKind, PlaceRules, Rules, ScoreRules, Settings,
    Stuck, TurnRules, Wrap,
};

/// One key outside the starts.
pub(super) struct Key {
    pub(super) name: &'static str,
    /// Where the rules in words speak of it.
    pub(super) topic: &'static str,
    pub(super) differs: fn(&Settings, &Settings) -> bool,
    copy: fn(&mut Settings, &Settings),
}

macro_rules! key {
    ($topic:literal, $name:literal, $($($field:ident).+),+) => {
        Key {
            name: $name,
            topic: $topic,
            differs: |one, other| $(one.$($field).+ != other.$($field).+)||+,
            copy: |to, from| { $(to.$($field).+.clone_from(&from.$($field).+);)+ },
        }
    };
}

pub(super) const KEYS: [Key; 25] = [
    key!("Board", "board.width", board.width),
    key!("Board", "board.height", board.height),
    key!("Board", "board.unplayable", board.unplayable, board.blank),
    key!("Board", "board.grid", board.grid),
    key!("Board", "board.wrap", board.wrap),
    key!("Board", "board.extra_lines", board.extra_lines),
    key!("Seats", "seats", seats),
    key!("Flipping", "flip.directions", flip.directions),
    key!("Flipping", "flip.min_run", flip.min_run),
    key!("Flipping", "flip.max_run", flip.max_run),
    key!("Flipping", "flip.across_unplayable", flip.across_unplayable),
    key!("Flipping", "flip.ring_closes", flip.ring_closes),
    key!("Flipping", "flip.mixed_runs", flip.mixed_runs),
    key!("Flipping", "flip.locked", flip.locked),
    key!("Flipping", "flip.effect", flip.effect),
    key!("Flipping", "flip.chain", flip.chain),
    key!("Placing", "place.rule", place.rule),
    key!("Placing", "place.opening_zone", place.opening_zone),
    key!("Placing", "place.supply", place.supply),
    key!("Turns", "turn.order", turn.order),
    key!("Turns", "turn.stuck", turn.stuck),
    key!("Winning", "score.winner", score.winner),
    key!("Winning", "score.values", score.values),
    key!("Winning", "score.komi", score.komi),
    key!("Winning", "score.empties", score.empties),
];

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
    Settings {
        board: BoardRules {
            width: settings.board.width,
            height: settings.board.height,
            unplayable: BTreeSet::new(),
            blank: BTreeSet::new(),
            grid: GridKind::Square,
            wrap: Wrap::None,
            extra_lines: Vec::new(),
        },
        flip: FlipRules::plain(settings.board.grid),
        place: PlaceRules::default(),
        turn: TurnRules { order: settings.playing_seats().collect(), stuck: Stuck::Pass },
        score: ScoreRules { empties, ..ScoreRules::default() },
        ..settings.clone()
    }
}
