//! A change to a variant, as values of `--set`.

use std::fmt::Display;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Kind {
    Komi,
    Swap,
    FirstMover,
    Goal,
    Shift,
    Opening,
    RandomOpening,
    Discs,
    Square,
    Order,
    Supply,
    Board,
}

impl Kind {
    pub(super) const ALL: [Kind; 12] = {
        use Kind::{
            Board, Discs, FirstMover, Goal, Komi, Opening, Order, RandomOpening, Shift, Square,
            Supply, Swap,
        };
        [
            Komi,
            Swap,
            FirstMover,
            Goal,
            Shift,
            Opening,
            RandomOpening,
            Discs,
            Square,
            Order,
            Supply,
            Board,
        ]
    };

    /// Its name in JSON, and how much of a change it is to those who play. A list of fixed moves
    /// is the last thing that anyone would print in a rulebook.
    pub(super) fn name_and_size(self) -> (&'static str, u32) {
        match self {
            Kind::Komi => ("komi", 1),
            Kind::Swap => ("swap", 1),
            Kind::FirstMover => ("first_mover", 1),
            Kind::Goal => ("goal", 2),
            Kind::Shift => ("shift", 2),
            Kind::Opening => ("opening", 7),
            Kind::RandomOpening => ("random_opening", 3),
            Kind::Discs => ("discs", 3),
            Kind::Square => ("square", 3),
            Kind::Order => ("order", 4),
            Kind::Supply => ("supply", 4),
            Kind::Board => ("board", 5),
        }
    }
}

/// One key and its value, in TOML.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) struct Setting {
    /// Such as `for.W.win`, or `starts.ID`.
    pub(super) table: String,
    pub(super) key: String,
    pub(super) value: String,
}

impl Setting {
    pub(super) fn new(table: &str, key: &str, value: impl Display) -> Setting {
        Setting { table: table.to_owned(), key: key.to_owned(), value: value.to_string() }
    }

    pub(super) fn to_set(&self) -> String {
        format!("{}.{}={}", self.table, self.key, self.value)
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) struct Edit {
    pub(super) kind: Kind,
    pub(super) settings: Vec<Setting>,
    /// Such as `a komi of 4 for White`. They are printable.
    pub(super) words: String,
}

impl Edit {
    /// The edits that this one makes of earlier ones. Only discs and squares add up.
    pub(super) fn after(self, earlier: &[Edit]) -> Vec<Edit> {
        let adds_up = matches!(self.kind, Kind::Discs | Kind::Square);
        let mut edits = earlier.to_vec();
        edits.retain(|edit| adds_up || edit.kind != self.kind);
        edits.push(self);
        edits
    }
}

/// The last value that the edits give each key.
pub(super) fn settings(edits: &[Edit]) -> Vec<Setting> {
    let mut last: Vec<Setting> = Vec::new();
    for setting in edits.iter().flat_map(|edit| &edit.settings) {
        last.retain(|it| (&it.table, &it.key) != (&setting.table, &setting.key));
        last.push(setting.clone());
    }
    last
}

pub(super) fn sets(edits: &[Edit]) -> Vec<String> {
    settings(edits).iter().map(Setting::to_set).collect()
}

pub(super) fn size(edits: &[Edit]) -> u32 {
    edits.iter().map(|edit| edit.kind.name_and_size().1).sum()
}
