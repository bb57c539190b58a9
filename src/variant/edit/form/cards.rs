//! The author's own rules as cards, with the marks and the definitions that they use.

use toml_edit::Value;

use super::field::{Choice, Field, playing_seats};
use super::{Control, Form, Group};
use crate::engine::{Rule, Source};
use crate::variant::keys::rule_entries;
use crate::variant::write::fold_squares;

/// Each is a key of a rule and its value.
const EFFECTS: [(&str, &str); 10] = [
    ("then.again", "Move again"),
    ("then.win", "You win"),
    ("then.lose", "You lose"),
    ("then.end", "The game ends"),
    ("then.forbid", "The move is illegal"),
    ("points.", "Score points"),
    ("become.mine", "Squares become yours"),
    ("become.empty", "Squares are emptied"),
    ("become.unplayable", "Squares become holes"),
    ("become.N", "Squares turn neutral"),
];

impl Form<'_> {
    pub(super) fn cards(&self) -> Vec<Group> {
        let rules = self.settings.rules.iter().enumerate().map(|(index, it)| self.rule(index, it));
        let marks = self.settings.marks.keys().map(|name| self.mark(name));
        let definition = |(name, source): (&String, &Source)| {
            let (key, field) = (format!("define.{name}"), Field::formula(Some(source)));
            let control = Control { is_set: false, ..self.control("define", key.clone(), field) };
            Group { key, title: name.clone(), controls: vec![control] }
        };
        rules.chain(marks).chain(self.settings.define.iter().map(definition)).collect()
    }

    fn rule(&self, index: usize, rule: &Rule) -> Group {
        let (key, entries) = (format!("rules.{}", index + 1), rule_entries(self.settings, rule));
        let (effect, written) = entries.last().cloned().unwrap_or_default();
        let word = written.parse::<Value>().ok().filter(|_| effect != "points");
        let word = word.as_ref().and_then(Value::as_str).unwrap_or_default();
        let anyone = Choice { value: String::new(), label: "Anyone".to_owned() };
        let seat = Field::Choice {
            value: rule.seat.map(|seat| self.rules.letter(seat).into()).unwrap_or_default(),
            choices: [anyone].into_iter().chain(playing_seats(self.settings)).collect(),
        };
        let operand = if effect == "points" { "rules.points" } else { "rules.squares" };
        let fields = [
            (
                "rules.say",
                Field::Text { value: rule.say.clone().unwrap_or_default(), is_long: true },
            ),
            ("rules.seat", seat),
            ("rules.if", Field::formula(rule.condition.as_ref().map(|it| &it.source))),
            (
                "rules.then",
                Field::Choice { value: format!("{effect}.{word}"), choices: self.effects() },
            ),
        ];
        let operand = rule.effect.formula().map(|it| (operand, Field::formula(Some(&it.source))));
        let control =
            |(name, field)| Control { is_set: false, ..self.in_entry(name, (index, &key), field) };
        let controls = fields.into_iter().chain(operand).map(control).collect();
        Group { title: format!("Rule {}", index + 1), key, controls }
    }

    fn effects(&self) -> Vec<Choice> {
        let fixed = EFFECTS.map(|(value, label)| (value.to_owned(), label.to_owned()));
        let seats = self.settings.seats.iter();
        let seats = seats
            .map(|it| (format!("become.{}", it.disc), format!("Squares become {}'s", it.name)));
        let marks = self
            .settings
            .marks
            .keys()
            .map(|it| (format!("mark.{it}"), format!("Squares are marked {it}")));
        let all = fixed.into_iter().chain(seats).chain(marks);
        all.map(|(value, label)| Choice { value, label }).collect()
    }

    fn mark(&self, name: &str) -> Group {
        let (key, settings) = (format!("marks.{name}"), self.settings);
        let is_locked = settings.flip.locked_marks.iter().any(|&it| settings.mark_name(it) == name);
        let first = self.control("marks", key.clone(), self.squares(&key, &settings.marks[name]));
        let lock = Field::Switch { on: is_locked };
        let lock = self.control("flip.locked", format!("{key}.flip.locked"), lock);
        let controls =
            vec![Control { is_set: false, ..first }, Control { label: "Locks its discs", ..lock }];
        Group { key, title: format!("Mark: {name}"), controls }
    }
}

impl Field {
    pub(super) fn formula(source: Option<&Source>) -> Field {
        let value = match source {
            None => String::new(),
            Some(Source::Text(text)) => text.clone(),
            Some(Source::List(squares)) if squares.is_empty() => "nothing".to_owned(),
            Some(Source::List(squares)) => fold_squares(squares).join(" | "),
        };
        Field::Formula { value }
    }
}
