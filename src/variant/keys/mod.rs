//! Every rule's key, declared once in `table`.
//!
//! The writer, `new`, `diff`, snapshots and the rules in words all walk [`KEYS`]. What a key takes
//! and its help come from the schema, so a form for editing a variant needs nothing more.

#[cfg(test)]
mod examples;
mod own;
mod rules;
mod table;
mod words;
mod written;

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{
    AtLimit, BoardRules, FlipRules, GridKind, MoveRules, PlaceRules, ScoreRules, Settings, Stuck,
    TurnRules, WinRules, Wrap,
};

#[cfg(test)]
pub(crate) use examples::examples;
pub(crate) use own::{Change, changes, sentences};
pub(crate) use rules::{formula_in_words, line_error_in_words, rule_in_formulas, rule_in_words};
pub(crate) use table::KEYS;
pub(crate) use words::{Sentences, squares_in_words};

pub(super) use own::governing;
pub(super) use rules::rule_entries;
#[cfg(feature = "cli")]
pub(super) use table::ENTRY_KEYS;
pub(super) use written::source_text;

/// One rule of a variant file, outside its starts.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(crate) struct Key {
    /// As `--set` takes it: `flip.chain`.
    pub(crate) name: &'static str,
    /// Where the rules in words speak of it.
    pub(crate) topic: &'static str,
    pub(super) differs: fn(&Settings, &Settings) -> bool,
    /// Gives the first settings the second's value.
    pub(super) copy: fn(&mut Settings, &Settings),
    /// Adds what the key's value means, unless that goes without saying.
    pub(super) say: fn(&Settings, &mut Sentences),
    /// The value as TOML.
    pub(super) value: fn(&Settings) -> String,
    /// A value, as TOML, that changes tournament Othello.
    pub(super) example: &'static str,
    /// The settings without which the example has no effect there.
    pub(super) needs: &'static [&'static str],
}

impl Key {
    /// The name within a table, if that is where the key belongs.
    pub(super) fn within(&self, table: &str) -> Option<&'static str> {
        self.name.strip_prefix(table)?.strip_prefix('.')
    }
}

/// The same size, seats and starts, with every other key as a file has it that leaves it out.
pub(crate) fn defaults(settings: &Settings) -> Settings {
    Settings {
        name: settings.name.clone(),
        about: settings.about.clone(),
        notes: settings.notes.clone(),
        board: BoardRules {
            width: settings.board.width,
            height: settings.board.height,
            unplayable: BTreeSet::new(),
            blank: BTreeSet::new(),
            grid: GridKind::Square,
            wrap: Wrap::None,
            extra_lines: Vec::new(),
            regions: settings.board.regions.clone(),
        },
        seats: settings.seats.clone(),
        starts: settings.starts.clone(),
        flip: FlipRules::plain(settings.board.grid),
        place: PlaceRules::plain(settings.board.grid),
        movement: MoveRules::default(),
        win: WinRules::plain(settings.board.grid),
        own: BTreeMap::new(),
        turn: TurnRules {
            order: settings.playing_seats().collect(),
            stuck: Stuck::Pass,
            swap: false,
            quiet_limit: TurnRules::USUAL_QUIET_LIMIT,
            limit: None,
            at_limit: AtLimit::Score,
        },
        score: ScoreRules::default(),
        marks: settings.marks.keys().map(|name| (name.clone(), BTreeSet::new())).collect(),
        rules: Vec::new(),
        define: settings.define.clone(),
    }
}
