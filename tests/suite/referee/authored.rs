//! Seeded random variants that also have formulas.

use super::formulas::Formula;
use super::own_rules::{Effect, Rule};
use super::rulebook::Ways;
use super::{Chance, Spec, name, small_spec, tiny_spec, wider_spec};

/// On a board that is quick to search, or now and then of any size.
pub(crate) fn authored_spec(seed: u64) -> Spec {
    authored(if seed.is_multiple_of(5) { wider_spec(seed / 5) } else { small_spec(seed) }, seed)
}

/// The same where minimax sees every game.
pub(crate) fn tiny_authored_spec(seed: u64) -> Spec {
    let spec = authored(tiny_spec(seed), seed);
    Spec { limit: spec.limit.map(|limit| limit.min(9)), ..spec }
}

fn authored(mut spec: Spec, seed: u64) -> Spec {
    let chance = &mut Chance::new(seed ^ 0xf0f0);
    spec.opening.clear();
    for mark in ["worn", "last-move"].into_iter().take(chance.within(0..=2) as usize) {
        spec.marks.insert(mark, chance.spots(&spec, 3).into_iter().collect());
        if chance.one_in(2) {
            spec.rulebooks().for_each(|rules| rules.locked_marks.push(mark));
        }
    }
    if chance.one_in(2) {
        spec.define.push(("near", Author { spec: &spec, chance, names: &[] }.squares(2)));
    }
    let mut author = Author { spec: &spec, chance, names: &[] };
    let count = author.chance.one_in(4).then(|| author.number(2));
    author.names = &["points"];
    let only = author.chance.one_in(4).then(|| operator(author.squares(2), "|", author.squares(1)));
    author.names = &["points", "placed", "flipped", "placed"];
    let rules = (0..author.chance.within(1..=4)).map(|_| author.rule()).collect();
    (spec.count, spec.common.only, spec.rules) = (count, only, rules);
    if spec
        .rules
        .iter()
        .any(|rule| matches!(&rule.effect, Effect::Become(what, _) if what == "empty"))
    {
        spec.limit.get_or_insert(chance.within(5..=40) as usize);
        spec.rulebooks().for_each(|rules| rules.opening_zone.clear());
    }
    spec
}

struct Author<'a> {
    spec: &'a Spec,
    chance: &'a mut Chance,
    /// Those of `points`, `placed` and `flipped` that may be named.
    names: &'static [&'static str],
}

fn operator(left: Formula, sign: &'static str, right: Formula) -> Formula {
    Formula::Operator(Box::new(left), sign, Box::new(right))
}

impl Author<'_> {
    fn rule(&mut self) -> Rule {
        let (playing, marks): (Vec<char>, Ways) =
            (self.spec.playing().collect(), self.spec.marks.keys().copied().collect());
        let letter = self.chance.pick(&self.spec.seats).0.to_string();
        // The referee tries each move of each turn against `forbid`, which is slow on a large board.
        let is_small = self.spec.spots().count() <= 72;
        let effect = match self.chance.within(0..=9) {
            0..=2 => {
                let what =
                    self.chance.pick(&["mine", "empty", "unplayable", "N", &letter]).to_owned();
                Effect::Become(what, operator(self.squares(1), "&", self.squares(2)))
            }
            3 | 4 if !marks.is_empty() => Effect::Mark(self.chance.pick(&marks), self.squares(2)),
            3..=5 => Effect::Points(self.number(2)),
            6 if is_small => Effect::Then("forbid"),
            6 | 7 => Effect::Then("again"),
            _ => Effect::Then(self.chance.pick(&["win", "lose", "end"])),
        };
        let late = operator(
            Formula::Name("turns".to_owned()),
            ">",
            Formula::Number(self.chance.within(1..=9)),
        );
        let condition = match effect {
            Effect::Then("win" | "lose" | "end") => Some(operator(late, "and", self.condition(2))),
            Effect::Then("forbid") => {
                Some(operator(Formula::Name("placed".to_owned()), "&", self.squares(2)))
            }
            _ => (!self.chance.one_in(3)).then(|| self.condition(2)),
        };
        Rule { seat: self.chance.one_in(4).then(|| self.chance.pick(&playing)), condition, effect }
    }

    fn squares(&mut self, depth: u8) -> Formula {
        let Some(less) = depth.checked_sub(1) else { return Formula::Name(self.name()) };
        let (function, sets, size) = match self.chance.within(0..=9) {
            0..=2 => {
                return operator(
                    self.squares(less),
                    self.chance.pick(&["&", "|", "-"]),
                    self.squares(less),
                );
            }
            3 => return self.choice(less, Author::squares),
            4 => ("beside", 1, None),
            5 => ("touching", 1, Some(self.chance.pick(&[1, 2, 2, 3, 4, 5, 8]))),
            6 => ("reach", 2, None),
            7 => ("group", 2, None),
            8 => ("rows", 1, Some(self.chance.within(2..=5) as usize)),
            _ => return self.squares(0),
        };
        Formula::Call(function, (0..sets).map(|_| self.squares(less)).collect(), size, self.ways())
    }

    fn name(&mut self) -> String {
        let mut names =
            vec!["board", "nothing", "empty", "discs", "mine", "mine", "theirs", "theirs", "N"];
        names.extend(["top", "bottom", "left", "right", "corners", "edges", "centre"]);
        names.extend(self.names.iter().skip(1).chain(self.spec.marks.keys()));
        names.extend(
            self.spec
                .define
                .iter()
                .map(|it| it.0)
                .chain((!self.spec.dock.is_empty()).then_some("dock")),
        );
        match self.chance.within(0..=9) {
            0 => {
                self.chance.spots(self.spec, 2).into_iter().map(name).collect::<Vec<_>>().join(":")
            }
            1 => self.chance.pick(&self.spec.seats).0.to_string(),
            _ => self.chance.pick(&names).to_owned(),
        }
    }

    fn ways(&mut self) -> Ways {
        let mut all: Ways = self.spec.grid_directions().collect();
        all.extend(
            ["orthogonal", "diagonal", "orthogonal"].into_iter().filter(|_| !self.spec.is_hex),
        );
        (0..self.chance.pick(&[0, 0, 1, 1, 2, 3])).map(|_| self.chance.pick(&all)).collect()
    }

    fn choice(&mut self, depth: u8, part: fn(&mut Self, u8) -> Formula) -> Formula {
        Formula::Call(
            "if",
            vec![self.condition(depth), part(self, depth), part(self, depth)],
            None,
            Vec::new(),
        )
    }

    fn number(&mut self, depth: u8) -> Formula {
        let less = depth.saturating_sub(1);
        match self.chance.within(0..=if depth == 0 { 3 } else { 8 }) {
            0 => Formula::Number(self.chance.pick(&[-9000, -3, 0, 1, 2, 5, 4000])),
            1 => Formula::Name(
                self.chance.pick(&["turns", self.names.first().unwrap_or(&"turns")]).to_owned(),
            ),
            2 => Formula::Call("count", vec![self.squares(less)], None, Vec::new()),
            3 | 4 => Formula::Call(
                self.chance.pick(&["groups", "largest"]),
                vec![self.squares(less)],
                None,
                self.ways(),
            ),
            5 => operator(self.number(less), "%", Formula::Number(self.chance.within(1..=7))),
            6 => self.choice(less, Author::number),
            _ => operator(self.number(less), self.chance.pick(&["+", "-", "*"]), self.number(less)),
        }
    }

    fn condition(&mut self, depth: u8) -> Formula {
        let less = depth.saturating_sub(1);
        match self.chance.within(0..=if depth == 0 { 0 } else { 5 }) {
            0 => operator(self.squares(less), "&", self.squares(less)),
            1 => operator(self.squares(less), self.chance.pick(&["==", "!="]), self.squares(less)),
            2 => Formula::Not(Box::new(self.condition(less))),
            3 => operator(
                self.condition(less),
                self.chance.pick(&["and", "or"]),
                self.condition(less),
            ),
            _ => operator(
                self.number(less),
                self.chance.pick(&["==", "!=", "<", "<=", ">", ">="]),
                self.number(less),
            ),
        }
    }
}
