//! Formulas, square by square, and how they are written.

use std::collections::BTreeSet;

use super::rulebook::Ways;
use super::spec::{REGIONS, opposite, spot};
use super::{Referee, Spot};

#[derive(Clone, Debug)]
pub(super) enum Formula {
    Name(String),
    Number(i32),
    /// A function, its formulas, its written number and its directions.
    Call(&'static str, Vec<Formula>, Option<usize>, Ways),
    Not(Box<Formula>),
    Operator(Box<Formula>, &'static str, Box<Formula>),
}

#[derive(Clone, PartialEq, Debug)]
enum Value {
    Squares(BTreeSet<Spot>),
    Number(i32),
    Truth(bool),
}

/// Whose turn it is, and what it has done.
#[derive(Default)]
pub(super) struct Turn {
    pub(super) seat: char,
    pub(super) placed: Option<Spot>,
    pub(super) flipped: BTreeSet<Spot>,
}

impl Formula {
    /// The tighter, the higher.
    fn binding(&self) -> u8 {
        match self {
            Formula::Operator(_, "or", _) => 1,
            Formula::Operator(_, "and", _) => 2,
            Formula::Not(_) => 3,
            Formula::Operator(_, "|" | "+" | "-", _) => 5,
            Formula::Operator(_, "&" | "*" | "%", _) => 6,
            Formula::Operator(..) => 4,
            _ => 7,
        }
    }

    /// With no more brackets than it needs.
    pub(super) fn text(&self) -> String {
        let part = |it: &Formula, least| match it.binding() < least {
            true => format!("({})", it.text()),
            false => it.text(),
        };
        match self {
            Formula::Name(name) => name.clone(),
            Formula::Number(number) => number.to_string(),
            Formula::Not(it) => format!("not {}", part(it, 3)),
            Formula::Operator(left, sign, right) => {
                format!("{} {sign} {}", part(left, self.binding()), part(right, self.binding() + 1))
            }
            Formula::Call(name, formulas, size, ways) => {
                let arguments =
                    formulas.iter().map(Formula::text).chain(size.map(|it| it.to_string()));
                let arguments: Vec<String> =
                    arguments.chain(ways.iter().map(|it| it.to_string())).collect();
                format!("{name}({})", arguments.join(","))
            }
        }
    }
}

impl Referee<'_> {
    pub(super) fn squares(&self, formula: &Formula, turn: &Turn) -> BTreeSet<Spot> {
        let Value::Squares(squares) = self.value(formula, turn) else { panic!("{formula:?}") };
        squares
    }

    pub(super) fn number(&self, formula: &Formula, turn: &Turn) -> i32 {
        let Value::Number(number) = self.value(formula, turn) else { panic!("{formula:?}") };
        number
    }

    pub(super) fn holds(&self, formula: &Formula, turn: &Turn) -> bool {
        match self.value(formula, turn) {
            Value::Truth(truth) => truth,
            Value::Squares(squares) => !squares.is_empty(),
            Value::Number(_) => panic!("{formula:?}"),
        }
    }

    fn value(&self, formula: &Formula, turn: &Turn) -> Value {
        let value = match formula {
            Formula::Name(name) => self.named(name, turn),
            Formula::Number(number) => Value::Number(*number),
            Formula::Not(it) => Value::Truth(!self.holds(it, turn)),
            Formula::Operator(left, "and", right) => {
                Value::Truth(self.holds(left, turn) && self.holds(right, turn))
            }
            Formula::Operator(left, "or", right) => {
                Value::Truth(self.holds(left, turn) || self.holds(right, turn))
            }
            Formula::Operator(left, sign, right) => {
                operate(self.value(left, turn), sign, self.value(right, turn))
            }
            Formula::Call("if", parts, ..) => {
                self.value(&parts[if self.holds(&parts[0], turn) { 1 } else { 2 }], turn)
            }
            Formula::Call(name, sets, size, ways) => {
                let sets: Vec<BTreeSet<Spot>> =
                    sets.iter().map(|it| self.squares(it, turn)).collect();
                self.call(name, &sets, size.unwrap_or(0), ways)
            }
        };
        match value {
            Value::Squares(squares) => {
                Value::Squares(squares.into_iter().filter(|it| !self.is_hole(it)).collect())
            }
            _ => value,
        }
    }

    fn named(&self, name: &str, turn: &Turn) -> Value {
        let (spec, disc) = (self.spec, |at: Spot| self.now.discs.get(&at).copied());
        let all = |belongs: &dyn Fn(Spot) -> bool| spec.spots().filter(|&at| belongs(at)).collect();
        if let Some((_, defined)) = spec.define.iter().find(|it| it.0 == name) {
            return self.value(defined, turn);
        }
        Value::Squares(match name {
            "turns" => return Value::Number(self.turns as i32),
            "points" => return Value::Number(self.points(turn.seat)),
            "board" => all(&|_| true),
            "nothing" => BTreeSet::new(),
            "empty" => all(&|at| disc(at).is_none()),
            "discs" => all(&|at| disc(at).is_some()),
            "mine" => all(&|at| disc(at) == Some(turn.seat)),
            "theirs" => all(&|at| disc(at).is_some_and(|it| it != turn.seat && it != 'N')),
            "top" => all(&|(row, _)| row == 0),
            "bottom" => all(&|(row, _)| row == spec.height - 1),
            "left" => all(&|(_, column)| column == 0),
            "right" => all(&|(_, column)| column == spec.width - 1),
            "placed" => turn.placed.into_iter().collect(),
            "flipped" => turn.flipped.clone(),
            _ if REGIONS.contains(&name) => spec.region(name),
            _ if self.now.marks.contains_key(name) => self.now.marks[name].clone(),
            _ if name.len() == 1 => all(&|at| disc(at) == name.chars().next()),
            _ => {
                let (one, other) = name.split_once(':').unwrap_or((name, name));
                let (one, other) = (spot(one), spot(other));
                all(&|(row, column)| {
                    (row - one.0) * (row - other.0) <= 0
                        && (column - one.1) * (column - other.1) <= 0
                })
            }
        })
    }

    fn call(&self, name: &str, sets: &[BTreeSet<Spot>], size: usize, named: &Ways) -> Value {
        let is_named = |way: &&str| {
            let family = if way.len() == 1 { "orthogonal" } else { "diagonal" };
            named.is_empty() || named.contains(way) || named.contains(&family)
        };
        let (spec, set) = (self.spec, &sets[0]);
        let ways: Ways = spec.grid_directions().filter(is_named).collect();
        let steps_to = |to: Spot| {
            ways.iter()
                .filter(|way| spec.step(to, opposite(way)).is_some_and(|from| set.contains(&from)))
                .count()
        };
        let groups = || self.groups(set, &ways).into_iter();
        Value::Squares(match name {
            "count" => return Value::Number(set.len() as i32),
            "groups" => return Value::Number(groups().len() as i32),
            "largest" => {
                return Value::Number(groups().map(|it| it.len() as i32).max().unwrap_or(0));
            }
            "beside" => spec.spots().filter(|&to| steps_to(to) >= 1).collect(),
            "touching" => spec.spots().filter(|&to| steps_to(to) >= size).collect(),
            "group" => groups().filter(|it| !it.is_disjoint(&sets[1])).flatten().collect(),
            "reach" => set
                .iter()
                .flat_map(|&from| ways.iter().map(move |way| (from, way)))
                .flat_map(|(from, way)| self.met(from, way, &sets[1]))
                .collect(),
            "rows" => {
                let row = |from: Spot, way: &'static str| {
                    let arms = [way, opposite(way)].map(|way| self.met(from, way, set));
                    arms.into_iter()
                        .flatten()
                        .chain([from])
                        .filter(|it| set.contains(it))
                        .collect::<BTreeSet<Spot>>()
                };
                set.iter()
                    .copied()
                    .filter(|&from| ways.iter().any(|way| row(from, way).len() >= size))
                    .collect()
            }
            _ => panic!("{name}"),
        })
    }

    /// The squares met by going straight on while they are in `through`, and the first that is not.
    fn met(&self, from: Spot, way: &str, through: &BTreeSet<Spot>) -> BTreeSet<Spot> {
        let mut met = BTreeSet::new();
        for at in self.spec.ray(from, way) {
            if !met.insert(at) || !through.contains(&at) {
                break;
            }
        }
        met
    }

    fn groups(&self, set: &BTreeSet<Spot>, ways: &Ways) -> Vec<BTreeSet<Spot>> {
        let (mut rest, mut groups) = (set.clone(), Vec::new());
        while let Some(first) = rest.pop_first() {
            let (mut group, mut rim) = (BTreeSet::new(), vec![first]);
            while let Some(at) = rim.pop() {
                group.insert(at);
                let around = ways
                    .iter()
                    .flat_map(|way| [way, opposite(way)])
                    .filter_map(|way| self.spec.step(at, way));
                rim.extend(around.filter(|next| rest.remove(next)));
            }
            groups.push(group);
        }
        groups
    }
}

fn operate(left: Value, sign: &str, right: Value) -> Value {
    let held = |number: i64| Value::Number(number.clamp(-10_000, 10_000) as i32);
    match (left, sign, right) {
        (left, "==", right) => Value::Truth(left == right),
        (left, "!=", right) => Value::Truth(left != right),
        (Value::Squares(left), "&", Value::Squares(right)) => Value::Squares(&left & &right),
        (Value::Squares(left), "|", Value::Squares(right)) => Value::Squares(&left | &right),
        (Value::Squares(left), "-", Value::Squares(right)) => Value::Squares(&left - &right),
        (Value::Number(left), _, Value::Number(right)) => match sign {
            "+" => held(i64::from(left) + i64::from(right)),
            "-" => held(i64::from(left) - i64::from(right)),
            "*" => held(i64::from(left) * i64::from(right)),
            "%" => Value::Number((left % right + right) % right),
            "<" => Value::Truth(left < right),
            "<=" => Value::Truth(left <= right),
            ">" => Value::Truth(left > right),
            _ => Value::Truth(left >= right),
        },
        other => panic!("{other:?}"),
    }
}
