//! The language's own names.

use std::ops::RangeInclusive;

use crate::engine::{BoardRules, Direction, Kind, LONGEST_SIDE, Op, Square, Walk, Ways};

pub(super) const VALUES: [(&str, Op, Kind); 9] = [
    ("empty", Op::Empty, Kind::Squares),
    ("discs", Op::Discs, Kind::Squares),
    ("mine", Op::Mine, Kind::Squares),
    ("theirs", Op::Theirs, Kind::Squares),
    ("N", Op::Neutral, Kind::Squares),
    ("placed", Op::Placed, Kind::Squares),
    ("flipped", Op::Flipped, Kind::Squares),
    ("turns", Op::Turns, Kind::Number),
    ("points", Op::Points, Kind::Number),
];

type Belongs = fn(&BoardRules, Square) -> bool;

pub(super) const AREAS: [(&str, Belongs); 6] = [
    ("board", |_, _| true),
    ("nothing", |_, _| false),
    ("top", |_, square| square.row() == 0),
    ("bottom", |board, square| square.row() + 1 == board.height),
    ("left", |_, square| square.column() == 0),
    ("right", |board, square| square.column() + 1 == board.width),
];

/// A function of squares. `if` is none.
pub(super) struct Function {
    pub(super) name: &'static str,
    /// How many of its first arguments are squares.
    pub(super) sets: usize,
    /// What the written number after them can be, if it takes one.
    pub(super) size: Option<RangeInclusive<i32>>,
    pub(super) takes_directions: bool,
    pub(super) gives: Kind,
    pub(super) op: fn(usize, Ways) -> Op,
    pub(super) example: &'static str,
}

const OF_ONE_SET: Function = Function {
    name: "beside",
    sets: 1,
    size: None,
    takes_directions: true,
    gives: Kind::Squares,
    op: |_, ways| Op::Walk(Walk::Beside, ways),
    example: "beside(mine)",
};

pub(super) static FUNCTIONS: [Function; 8] = [
    OF_ONE_SET,
    Function {
        name: "touching",
        size: Some(1..=8),
        op: |least, ways| Op::Walk(Walk::Touching(least), ways),
        example: "touching(mine, 2)",
        ..OF_ONE_SET
    },
    Function {
        name: "reach",
        sets: 2,
        op: |_, ways| Op::Walk(Walk::Reach, ways),
        example: "reach(mine, empty)",
        ..OF_ONE_SET
    },
    Function {
        name: "group",
        sets: 2,
        op: |_, ways| Op::Walk(Walk::Group, ways.with_opposites()),
        example: "group(mine, top)",
        ..OF_ONE_SET
    },
    Function {
        name: "rows",
        size: Some(2..=LONGEST_SIDE as i32),
        op: |length, ways| Op::Rows(length, ways.with_opposites()),
        example: "rows(mine, 4)",
        ..OF_ONE_SET
    },
    Function {
        name: "count",
        takes_directions: false,
        gives: Kind::Number,
        op: |_, _| Op::Count,
        example: "count(mine)",
        ..OF_ONE_SET
    },
    Function {
        name: "groups",
        gives: Kind::Number,
        op: |_, ways| Op::Walk(Walk::Groups, ways.with_opposites()),
        example: "groups(mine)",
        ..OF_ONE_SET
    },
    Function {
        name: "largest",
        gives: Kind::Number,
        op: |_, ways| Op::Walk(Walk::Largest, ways.with_opposites()),
        example: "largest(mine)",
        ..OF_ONE_SET
    },
];

pub(super) fn direction_names() -> impl Iterator<Item = &'static str> {
    Direction::ALL.map(Direction::abbreviation).into_iter().chain(["orthogonal", "diagonal"])
}

/// The directions that a name stands for; none if it is no such name.
pub(super) fn directions(name: &str) -> impl Iterator<Item = Direction> {
    Direction::ALL.into_iter().filter(move |way| {
        name == way.abbreviation()
            || name == if way.is_orthogonal() { "orthogonal" } else { "diagonal" }
    })
}

/// The names of values and functions.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    let values = VALUES.into_iter().map(|it| it.0).chain(AREAS.map(|it| it.0));
    values.chain(FUNCTIONS.iter().map(|it| it.name)).chain(["if"])
}

/// Whether the language has this word for itself.
pub(in crate::variant) fn is_reserved(word: &str) -> bool {
    names().chain(direction_names()).chain(["and", "or", "not"]).any(|name| name == word)
}
