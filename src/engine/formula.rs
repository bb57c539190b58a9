//! Formulas and `[[rules]]` as plain data: parsed, typed, and with every name resolved.

use std::collections::BTreeSet;

use super::{Bits, Direction, Frame, LONGEST_SIDE, Piece, Seat, Square, WIDEST};

pub(crate) const MOST_MARKS: usize = 4;
pub(crate) const MOST_RULES: usize = 64;
/// Arithmetic, and a seat's points, stay within this either way.
pub(crate) const LARGEST_NUMBER: i32 = 10_000;

/// Two are equal when they compute alike, however they are spaced or named.
#[derive(Clone, Eq, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(crate) struct Formula {
    pub(crate) source: Source,
    pub(crate) kind: Kind,
    /// Each comes after its operands, with definitions written out.
    pub(crate) ops: Vec<Op>,
}

/// A formula as a file has it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Source {
    Text(String),
    List(BTreeSet<Square>),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Kind {
    Squares,
    Number,
    Condition,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Op {
    Squares(Area),
    Empty,
    Discs,
    Mine,
    Theirs,
    Neutral,
    DiscsOf(Seat),
    /// By its place among the variant's marks.
    Mark(usize),
    Placed,
    Flipped,
    Number(i32),
    Turns,
    Points,
    /// A function that steps over the board.
    Walk(Walk, Ways),
    Rows(usize, Ways),
    Count,
    /// Whether there is any square.
    Any,
    Not,
    Remainder(i32),
    /// On squares and on conditions alike, as is `Either`.
    Both,
    Either,
    Without,
    Equal,
    Less,
    More,
    Add,
    Subtract,
    Multiply,
    If,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Walk {
    Beside,
    Touching(usize),
    Reach,
    Group,
    Groups,
    Largest,
}

/// Some squares that are the same in every position.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Area(Bits<WIDEST>);

/// A set of directions.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Ways(u8);

/// One of `[[rules]]`. `F` is a formula, or what it is compiled to.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Rule<F = Formula> {
    pub(crate) say: Option<String>,
    pub(crate) seat: Option<Seat>,
    pub(crate) condition: Option<F>,
    pub(crate) effect: RuleEffect<F>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum RuleEffect<F = Formula> {
    Become(Target, F),
    Mark(usize, F),
    Points(F),
    Then(Then),
}

/// What squares become.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Target {
    Mine,
    Piece(Piece),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Then {
    Again,
    Win,
    Lose,
    End,
    Forbid,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Formula) -> bool {
        self.ops == other.ops
    }
}

impl Source {
    /// The names, numbers and operators of a text that has the usual spacing.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        let text = if let Source::Text(text) = self { text } else { "" };
        text.split([' ', ',', '(', ')'])
    }
}

impl Op {
    pub(crate) fn operands(self) -> usize {
        use Op::*;
        match self {
            Squares(_) | Empty | Discs | Mine | Theirs | Neutral | DiscsOf(_) | Mark(_) => 0,
            Placed | Flipped | Number(_) | Turns | Points => 0,
            Walk(self::Walk::Reach | self::Walk::Group, _) => 2,
            Walk(..) | Rows(..) | Count | Any | Not | Remainder(_) => 1,
            Both | Either | Without | Equal | Less | More | Add | Subtract | Multiply => 2,
            If => 3,
        }
    }
}

impl Area {
    const FRAME: Frame = Frame { stride: LONGEST_SIDE };

    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        Area::FRAME.squares(self.0)
    }

    /// The result of an operator on two areas, if it is another.
    pub(crate) fn combined(self, op: Op, other: Area) -> Option<Area> {
        Some(Area(match op {
            Op::Both => self.0 & other.0,
            Op::Either => self.0 | other.0,
            Op::Without => self.0 & !other.0,
            _ => return None,
        }))
    }
}

impl FromIterator<Square> for Area {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Area {
        Area(Area::FRAME.set(squares))
    }
}

impl Ways {
    pub(super) fn has(self, way: Direction) -> bool {
        self.0 >> way as u8 & 1 != 0
    }

    pub(crate) fn directions(self) -> BTreeSet<Direction> {
        Direction::ALL.into_iter().filter(|&way| self.has(way)).collect()
    }

    pub(crate) fn with_opposites(self) -> Ways {
        Ways(self.0 | self.0.rotate_left(4))
    }
}

impl FromIterator<Direction> for Ways {
    fn from_iter<I: IntoIterator<Item = Direction>>(ways: I) -> Ways {
        Ways(ways.into_iter().fold(0, |bits, way| bits | 1 << way as u8))
    }
}

impl<F> RuleEffect<F> {
    #[inline(always)]
    pub(crate) fn formula(&self) -> Option<&F> {
        match self {
            RuleEffect::Become(_, it) | RuleEffect::Mark(_, it) | RuleEffect::Points(it) => {
                Some(it)
            }
            RuleEffect::Then(_) => None,
        }
    }
}

impl<F> Rule<F> {
    /// Its condition, then the formula of its effect.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &F> {
        self.condition.iter().chain(self.effect.formula())
    }

    pub(crate) fn says(&self, then: Then) -> bool {
        matches!(self.effect, RuleEffect::Then(own) if own == then)
    }

    pub(crate) fn makes(&self, piece: Piece) -> bool {
        matches!(self.effect, RuleEffect::Become(target, _) if target == Target::Piece(piece))
    }

    pub(super) fn map<G>(&self, mut compile: impl FnMut(&F) -> G) -> Rule<G> {
        let effect = match &self.effect {
            RuleEffect::Become(target, it) => RuleEffect::Become(*target, compile(it)),
            RuleEffect::Mark(mark, it) => RuleEffect::Mark(*mark, compile(it)),
            RuleEffect::Points(it) => RuleEffect::Points(compile(it)),
            RuleEffect::Then(then) => RuleEffect::Then(*then),
        };
        let condition = self.condition.as_ref().map(compile);
        Rule { say: None, seat: self.seat, condition, effect }
    }
}

impl Rule {
    /// Whether two rules do the same, whatever they `say`.
    pub(crate) fn acts_like(&self, other: &Rule) -> bool {
        (self.seat, &self.condition, &self.effect) == (other.seat, &other.condition, &other.effect)
    }
}
