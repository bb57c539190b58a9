//! What formulas and `[[rules]]` make of one position, for those who show it.

use super::aftermath::Trace;
#[cfg(feature = "cli")]
use super::program::{Compiler, Scene};
use super::{
    Cause, Choice, Code, Field, Move, Node, Ply, Rule, RuleEffect, Rules, Seat, Square, State,
    WIDEST,
};
#[cfg(feature = "cli")]
use super::{Formula, Kind};

/// What one of `[[rules]]` did in a turn.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Act {
    /// Its place in the list, from 0.
    pub(crate) rule: usize,
    /// Those that became something else, or that gained or lost a mark.
    pub(crate) squares: Vec<Square>,
    pub(crate) points: i32,
}

/// What a formula comes to.
#[cfg(feature = "cli")]
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum FormulaValue {
    Squares(Vec<Square>),
    Number(i32),
    Condition(bool),
}

impl Ply {
    /// The squares, empty ones too, that rules have made something else.
    pub(crate) fn changed_by_rules(&self, rules: &Rules) -> impl Iterator<Item = Square> {
        let changes =
            |act: &&Act| matches!(rules.settings().rules[act.rule].effect, RuleEffect::Become(..));
        self.acts.iter().filter(changes).flat_map(|act| act.squares.iter().copied())
    }
}

impl State {
    /// Each mark's name and squares.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (&str, Vec<Square>)> {
        let (node, frame) = (&self.spot.node, self.rules().logic().frame);
        let marks = self.rules().settings().marks.keys().zip(node.marks);
        marks.map(move |(name, mark)| (&**name, frame.squares(mark & !node.unplayable).collect()))
    }

    /// What rules have given a seat, if any gives points.
    pub(crate) fn points(&self, seat: Seat) -> Option<i32> {
        let gives = |rule: &Rule| matches!(rule.effect, RuleEffect::Points(_));
        let has_points = self.rules().settings().rules.iter().any(gives);
        has_points.then(|| self.spot.node.ledger.points(seat) as i32)
    }

    /// The place in `[[rules]]` of the one that has ended the game, if any has.
    pub(crate) fn ending_rule(&self) -> Option<usize> {
        let (ledger, causes) =
            (&self.spot.node.ledger, [Cause::RuleWin, Cause::RuleLose, Cause::RuleEnd]);
        let is_by_rule = ledger.verdict().is_some_and(|(cause, _)| causes.contains(&cause));
        is_by_rule.then(|| ledger.get(Field::RULE) as usize)
    }

    /// The place in `[[rules]]` of the one that forbids a move which the other keys allow.
    pub(super) fn forbidding_rule(&self, attempt: Move) -> usize {
        self.traced(attempt).0.ledger.get(Field::RULE) as usize
    }

    /// What the rules would do after a legal move, less those that would change nothing.
    pub(crate) fn acts(&self, legal: Move) -> Vec<Act> {
        let (rules, frame) = (&self.rules().settings().rules, self.rules().logic().frame);
        if rules.is_empty() {
            return Vec::new();
        }
        let act = |Trace { rule, squares, points }: Trace<WIDEST, u64>| {
            let has_acted = squares.any() || points != 0 || rules[rule].effect.formula().is_none();
            has_acted.then(|| Act {
                rule,
                squares: frame.squares(squares).collect(),
                points: points as i32,
            })
        };
        self.traced(legal).1.into_iter().filter_map(act).collect()
    }

    fn traced(&self, attempt: Move) -> (Node<WIDEST>, Vec<Trace<WIDEST, u64>>) {
        let (logic, mut node, mut traces) = (self.rules().logic(), self.spot.node, Vec::new());
        let choice = Choice::of(Code::of(attempt, logic.frame));
        logic.take_turn(&mut node, choice, None, |_| (), Some(&mut traces));
        (node, traces)
    }

    /// A formula's value with `mover` as `mine`. `placed` and `flipped` are those of the `last`
    /// ply, and `turns` serves if the rules count none.
    #[cfg(feature = "cli")]
    pub(crate) fn value_of(
        &self,
        formula: &Formula,
        mover: Seat,
        last: Option<&Ply>,
        turns: usize,
    ) -> FormulaValue {
        let frame = self.rules().logic().frame;
        let scene = Scene {
            placed: frame.set(last.and_then(|ply| ply.played.square())),
            flipped: frame.set(last.into_iter().flat_map(|ply| &ply.flipped).copied()),
            turns: self.clock().map_or(turns, |(_, counted)| counted) as u64,
            ..Scene::of(&self.spot.node, mover)
        };
        let value = Compiler::new(&self.rules().settings().board).compile(formula).squares(&scene);
        match formula.kind {
            Kind::Squares => FormulaValue::Squares(frame.squares(value).collect()),
            Kind::Number => FormulaValue::Number(value.0[0] as i32),
            Kind::Condition => FormulaValue::Condition(value.any()),
        }
    }
}
