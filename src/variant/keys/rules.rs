//! The keys `marks` and `rules`, as TOML and in words.

use super::written::Written;
use super::{Key, squares_in_words};
use crate::engine::{
    Formula, IllegalMove, LineError, Piece, Rule, RuleEffect, Settings, Source, Target, Then,
};
use crate::support::text::{listed, printable};
use crate::variant::write::{inline_table, list, square_list, string_text};

pub(super) fn keys() -> Vec<Key> {
    let marks = Key {
        name: "marks",
        topic: "Board",
        // Formulas know a mark by its place, so its name is no rule.
        differs: |one, other| !one.marks.values().eq(other.marks.values()),
        copy: |to, from| to.marks.clone_from(&from.marks),
        say: |settings, said| {
            for (name, squares) in &settings.marks {
                said.squares(squares, &format!("The mark \"{name}\" begins on "), ".");
            }
        },
        value: |it| inline_table(it.marks.iter().map(|(name, at)| (name.clone(), square_list(at)))),
        example: r#"{ hard = ["b2", "c3"] }"#,
        needs: &["marks.hard=[]", r#"flip.locked=["hard"]"#],
    };
    let rules = Key {
        name: "rules",
        topic: "Turns",
        differs: |one, other| !differing_rules(one, other).is_empty(),
        copy: |to, from| to.rules.clone_from(&from.rules),
        say: |it, said| (0..it.rules.len()).for_each(|index| said.say(rule_in_words(it, index))),
        value: |it| {
            list(it.rules.iter().map(|rule| inline_table(rule_entries(it, rule).into_iter())))
        },
        example: r#"[{ say = "A corner earns another turn.", if = "placed & corners", then = "again" }]"#,
        needs: &[],
    };
    vec![marks, rules]
}

/// The places of the rules that differ, between those that two lists begin and end with.
pub(super) fn differing_rules(one: &Settings, other: &Settings) -> std::ops::Range<usize> {
    let (one, other) = (&one.rules, &other.rules);
    let is_same = |(one, other): &(&Rule, &Rule)| one.acts_like(other);
    let first = one.iter().zip(other).take_while(is_same).count();
    let last =
        one[first..].iter().rev().zip(other[first..].iter().rev()).take_while(is_same).count();
    first..one.len().max(other.len()) - last
}

/// A rule's keys with their values.
pub(in crate::variant) fn rule_entries(settings: &Settings, rule: &Rule) -> Vec<(String, String)> {
    let letter = |piece: Piece| settings.letter(piece).to_string();
    let formula = rule.effect.formula().map(|formula| formula.written(settings));
    let (squares, key, value) = match rule.effect {
        RuleEffect::Become(target, _) => {
            let word = match target {
                Target::Mine => "mine".to_owned(),
                Target::Piece(Piece::Empty) => "empty".to_owned(),
                Target::Piece(Piece::Unplayable) => "unplayable".to_owned(),
                Target::Piece(disc) => letter(disc),
            };
            (formula, "become", Some(string_text(&word)))
        }
        RuleEffect::Mark(mark, _) => (formula, "mark", Some(string_text(settings.mark_name(mark)))),
        RuleEffect::Points(_) => (None, "points", formula),
        RuleEffect::Then(then) => (None, "then", Some(then.written(settings))),
    };
    let entries = [
        ("say", rule.say.as_deref().map(string_text)),
        ("seat", rule.seat.map(|seat| string_text(&letter(Piece::Disc(seat))))),
        ("if", rule.condition.as_ref().map(|condition| condition.written(settings))),
        ("squares", squares),
        (key, value),
    ];
    entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

/// So many definitions are explained beside a formula.
const MOST_EXPLAINED: usize = 4;

/// A formula for a player to read, with what the author's definitions in it mean.
pub(crate) fn formula_in_words(settings: &Settings, formula: &Formula) -> String {
    let (mut sources, mut explained) = (vec![&formula.source], Vec::<&str>::new());
    while let Some(source) = sources.pop().filter(|_| explained.len() < MOST_EXPLAINED) {
        for (name, meaning) in source.words().filter_map(|word| settings.define.get_key_value(word))
        {
            if !explained.contains(&&**name) {
                explained.push(name);
                sources.push(meaning);
            }
        }
    }
    let meanings = explained
        .iter()
        .map(|&name| format!("{name} is {}", source_in_words(&settings.define[name])));
    match listed(meanings.take(MOST_EXPLAINED), "and") {
        meanings if meanings.is_empty() => source_in_words(&formula.source),
        meanings => format!("{} (where {meanings})", source_in_words(&formula.source)),
    }
}

fn source_in_words(source: &Source) -> String {
    match source {
        Source::List(squares) if !squares.is_empty() => squares_in_words(squares.iter().copied()),
        Source::List(_) => "`nothing`".to_owned(),
        Source::Text(text) if text.parse::<i32>().is_ok() => text.clone(),
        Source::Text(text) => format!("`{text}`"),
    }
}

/// One of `[[rules]]` for a player: what it says, or else its formulas. It is printable, and a sentence.
pub(crate) fn rule_in_words(settings: &Settings, index: usize) -> String {
    let Some(say) = &settings.rules[index].say else { return rule_in_formulas(settings, index) };
    let say = printable(&say.split_whitespace().collect::<Vec<&str>>().join(" "));
    if say.ends_with(['.', '!', '?']) { say } else { say + "." }
}

/// Where a line of play stops being legal, with the words of a rule that forbids the move.
pub(crate) fn line_error_in_words(settings: &Settings, error: LineError) -> String {
    match error.reason {
        IllegalMove::Forbidden { rule } => format!("{error}: {}", rule_in_words(settings, rule)),
        _ => error.to_string(),
    }
}

/// [`rule_in_words`], whatever the rule says of itself.
pub(crate) fn rule_in_formulas(settings: &Settings, index: usize) -> String {
    let rule = &settings.rules[index];
    let whose =
        rule.seat.map_or("your".to_owned(), |it| format!("{}'s", settings.seats[it.index()].name));
    let condition =
        rule.condition.as_ref().map(|it| format!("if {}, ", formula_in_words(settings, it)));
    printable(&format!(
        "After {whose} turn, {}{}.",
        condition.unwrap_or_default(),
        effect_in_words(settings, rule)
    ))
}

fn effect_in_words(settings: &Settings, rule: &Rule) -> String {
    let name = rule.seat.map(|seat| &*settings.seats[seat.index()].name);
    let does =
        |you: &str, it: &str| name.map_or(format!("you {you}"), |name| format!("{name} {it}"));
    let formula =
        rule.effect.formula().map(|it| formula_in_words(settings, it)).unwrap_or_default();
    match rule.effect {
        RuleEffect::Become(target, _) => {
            let result = match (target, name) {
                (Target::Mine, None) => "yours".to_owned(),
                (Target::Mine, Some(name)) => format!("{name}'s"),
                (Target::Piece(Piece::Disc(seat)), _) => {
                    format!("{}'s", settings.seats[seat.index()].name)
                }
                (Target::Piece(Piece::Neutral), _) => "neutral".to_owned(),
                (Target::Piece(Piece::Empty), _) => "empty".to_owned(),
                (Target::Piece(Piece::Unplayable), _) => "unplayable".to_owned(),
            };
            format!("the squares {formula} become {result}")
        }
        RuleEffect::Mark(mark, _) => {
            format!("the mark \"{}\" goes to {formula}", settings.mark_name(mark))
        }
        RuleEffect::Points(_) => format!("{} {formula}", does("score", "scores")),
        RuleEffect::Then(Then::Again) => does("move again", "moves again"),
        RuleEffect::Then(Then::Win) => does("win", "wins"),
        RuleEffect::Then(Then::Lose) => does("lose", "loses"),
        RuleEffect::Then(Then::End) => "the game ends".to_owned(),
        RuleEffect::Then(Then::Forbid) => "that turn is not allowed".to_owned(),
    }
}
