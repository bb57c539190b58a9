//! The keys once more for each seat that has rules of its own.
//!
//! A row of the table only ever reads the common rules. It serves a seat too, when it is given
//! settings in which that seat's rules are the common ones.

use super::rules::differing_rules;
use super::{KEYS, Key, Sentences};
#[cfg(feature = "cli")]
use crate::engine::OwnRules;
use crate::engine::{Piece, Seat, SeatView, Settings};

/// The settings, less their starts, with one seat's rules as the common ones.
pub(in crate::variant) fn governing(settings: &Settings, seat: Seat) -> Settings {
    let SeatView { flip, place, movement, win } = settings.of(seat);
    Settings {
        name: String::new(),
        about: None,
        notes: None,
        board: settings.board.clone(),
        seats: settings.seats.clone(),
        starts: Vec::new(),
        flip: flip.clone(),
        place: place.clone(),
        movement: movement.clone(),
        win: win.clone(),
        own: settings.own.clone(),
        turn: settings.turn.clone(),
        score: settings.score.clone(),
        marks: settings.marks.clone(),
        rules: settings.rules.clone(),
        define: settings.define.clone(),
    }
}

/// What the rules say on a topic: each key's sentences, and after them those of single seats.
pub(crate) fn sentences(settings: &Settings, topic: &str) -> Sentences {
    let own: Vec<_> = settings.own.keys().map(|&seat| (seat, governing(settings, seat))).collect();
    let mut said = Sentences::default();
    for key in KEYS.iter().filter(|key| key.topic == topic) {
        let of = |settings: &Settings| {
            let mut said = Sentences::default();
            (key.say)(settings, &mut said);
            said.0
        };
        let common = of(settings);
        said.0.extend_from_slice(&common);
        let mut others: Vec<_> = own.iter().map(|(seat, rules)| (seat, of(rules))).collect();
        // "This" must come right after what it means.
        others.sort_by_key(|(_, own)| !own.is_empty());
        for (seat, own) in others {
            let name = &settings.seats[seat.index()].name;
            match (own.is_empty(), common.is_empty()) {
                _ if own == common => {}
                (true, _) => said.say(format!("This does not hold for {name}.")),
                (_, true) => said.say(format!("For {name} alone: {}", own.join(" "))),
                (_, false) => said.say(format!("For {name} instead: {}", own.join(" "))),
            }
        }
    }
    said
}

/// A key that differs between two variants, for all seats or for one.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(crate) struct Change {
    /// As `--set` takes it: `flip.chain`, `for.W.flip.chain` or `rules.2`.
    pub(crate) name: String,
    pub(crate) topic: &'static str,
    key: &'static Key,
    seat: Option<Seat>,
    /// Its place, if it is one of `[[rules]]`.
    pub(crate) rule: Option<usize>,
}

/// The common keys that differ, and then those that differ for a seat that has its own in either.
pub(crate) fn changes(one: &Settings, other: &Settings) -> Vec<Change> {
    let change =
        |key: &'static Key, name, seat| Change { name, topic: key.topic, key, seat, rule: None };
    let mut changes: Vec<Change> = Vec::new();
    for key in KEYS.iter().filter(|key| (key.differs)(one, other)) {
        let of_rule = |index: usize| Change {
            rule: Some(index),
            ..change(key, format!("rules.{}", index + 1), None)
        };
        match key.name {
            "rules" => changes.extend(differing_rules(one, other).map(of_rule)),
            name => changes.push(change(key, name.to_owned(), None)),
        }
    }
    let has_own = |seat: &Seat| one.own.contains_key(seat) || other.own.contains_key(seat);
    for seat in (0..one.seats.len().min(other.seats.len())).map(Seat::new).filter(has_own) {
        let (for_one, for_other) = (governing(one, seat), governing(other, seat));
        let letter = one.letter(Piece::Disc(seat));
        for key in KEYS.iter() {
            let is_own = [(key.differs)(&for_one, one), (key.differs)(&for_other, other)];
            // A key that a seat has for itself in just one of them is written differently anyway.
            if is_own[0] != is_own[1] || is_own[0] && (key.differs)(&for_one, &for_other) {
                changes.push(change(key, format!("for.{letter}.{}", key.name), Some(seat)));
            }
        }
    }
    changes
}

impl Change {
    /// The settings as they would be without this key's line: a seat's own key gets the common
    /// value, and a common key that of `plain`, for every seat that shares it.
    #[cfg(feature = "cli")]
    pub(crate) fn undone(&self, settings: &Settings, plain: &Settings) -> Settings {
        let mut undone = settings.clone();
        if let Some(index) = self.rule {
            let [from, to] = [index, index + 1].map(|at| at.min(undone.rules.len()));
            let is_changed = plain.rules.len() >= settings.rules.len();
            let to = if plain.rules.len() > settings.rules.len() { from } else { to };
            undone.rules.splice(from..to, plain.rules.get(index).filter(|_| is_changed).cloned());
            return undone;
        }
        if self.seat.is_none() {
            (self.key.copy)(&mut undone, plain);
        }
        for &seat in settings.own.keys() {
            let mut rules = governing(settings, seat);
            if self.seat == Some(seat) || !(self.key.differs)(&rules, settings) {
                (self.key.copy)(&mut rules, &undone);
            }
            let Settings { flip, place, movement, win, .. } = rules;
            let own = OwnRules { flip, place, movement, win };
            if own.view() == undone.common() {
                undone.own.remove(&seat);
            } else {
                undone.own.insert(seat, own);
            }
        }
        undone
    }
}
