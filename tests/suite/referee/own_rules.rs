//! `[[rules]]`: what happens after a turn.

use super::formulas::{Formula, Turn};
use super::{Referee, Spot};

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub(super) seat: Option<char>,
    pub(super) condition: Option<Formula>,
    pub(super) effect: Effect,
}

#[derive(Clone, Debug)]
pub(super) enum Effect {
    Become(String, Formula),
    Mark(&'static str, Formula),
    Points(Formula),
    Then(&'static str),
}

impl Rule {
    pub(super) fn to_toml(&self) -> String {
        let effect = match &self.effect {
            Effect::Become(what, squares) => {
                format!("become = '{what}'\nsquares = '{}'", squares.text())
            }
            Effect::Mark(name, squares) => {
                format!("mark = '{name}'\nsquares = '{}'", squares.text())
            }
            Effect::Points(number) => format!("points = '{}'", number.text()),
            Effect::Then(word) => format!("then = '{word}'"),
        };
        let seat = self.seat.map(|seat| format!("\nseat = '{seat}'")).unwrap_or_default();
        let condition = self.condition.iter().map(|it| format!("\nif = '{}'", it.text()));
        format!("[[rules]]\n{effect}{seat}{}", condition.collect::<String>())
    }
}

impl Referee<'_> {
    /// Runs the rules, and returns the `then` of each that said one.
    pub(super) fn run_rules(&mut self, turn: &mut Turn) -> Vec<&'static str> {
        let mut said = Vec::new();
        for rule in &self.spec.rules {
            let is_due = rule.seat.is_none_or(|seat| seat == turn.seat);
            if !is_due || rule.condition.as_ref().is_some_and(|it| !self.holds(it, turn)) {
                continue;
            }
            match &rule.effect {
                Effect::Become(what, squares) => {
                    self.squares(squares, turn)
                        .into_iter()
                        .for_each(|at| self.change(at, what, turn));
                }
                Effect::Mark(name, squares) => {
                    _ = self.now.marks.insert(name, self.squares(squares, turn))
                }
                Effect::Points(number) => {
                    let sum = self.points(turn.seat) + self.number(number, turn);
                    self.now.points.insert(turn.seat, sum.clamp(-10_000, 10_000));
                }
                Effect::Then("again") => said.push("again"),
                Effect::Then(last) => return [said, vec![last]].concat(),
            }
        }
        said
    }

    fn change(&mut self, at: Spot, what: &str, turn: &mut Turn) {
        let before = self.now.discs.get(&at).copied();
        if before.is_some() && self.is_locked(&at, turn.seat) {
            return;
        }
        match what {
            "empty" | "unplayable" => self.now.discs.remove(&at),
            "mine" => self.now.discs.insert(at, turn.seat),
            letter => self.now.discs.insert(at, letter.parse().unwrap()),
        };
        self.now.sunken.extend((what == "unplayable").then_some(at));
        if before.is_some_and(|disc| disc != turn.seat)
            && before != self.now.discs.get(&at).copied()
        {
            turn.flipped.insert(at);
        }
    }

    pub(super) fn is_forbidden(&self, text: &str, seat: char) -> bool {
        self.spec.says("forbid") && self.clone().take_turn(text, seat).contains(&"forbid")
    }

    pub(super) fn points(&self, seat: char) -> i32 {
        self.now.points.get(&seat).copied().unwrap_or(0)
    }

    pub(super) fn is_locked(&self, at: &Spot, seat: char) -> bool {
        let rules = self.spec.of(seat);
        rules.locked.contains(at)
            || rules.locked_marks.iter().any(|mark| self.now.marks[mark].contains(at))
    }
}
