//! What `[[rules]]` did in a turn, in words.

use super::squares_in_words;
use crate::engine::{Act, Piece, Ply, RuleEffect, Settings, Square, State, Target, Then};
use crate::support::text::{counted, printable};
use crate::variant::rule_in_words;

/// `Rule 2: A corner earns another turn.`
pub(crate) fn cited_rule(settings: &Settings, index: usize) -> String {
    format!("Rule {}: {}", index + 1, rule_in_words(settings, index))
}

/// For each rule that acted, what it says and what it did. One that ended the game is left to the result.
pub(crate) fn act_lines(ply: &Ply, after: &State) -> Vec<String> {
    let settings = after.rules().settings();
    let line = |act: &Act| {
        let (done, rule) = (deed(act, ply, after)?, &settings.rules[act.rule]);
        Some(match rule.say {
            Some(_) => format!("{} So {done}.", cited_rule(settings, act.rule)),
            None => format!("By rule {}, {done}.", act.rule + 1),
        })
    };
    ply.acts.iter().filter_map(line).collect()
}

fn deed(act: &Act, ply: &Ply, after: &State) -> Option<String> {
    let (rules, settings) = (after.rules(), after.rules().settings());
    let (mover, squares) =
        (printable(rules.seat_name(ply.seat)), squares_in_words(act.squares.iter().copied()));
    Some(match settings.rules[act.rule].effect {
        RuleEffect::Become(target, _) => {
            let result = match target {
                Target::Mine => format!("{mover}'s"),
                Target::Piece(Piece::Disc(seat)) => {
                    format!("{}'s", printable(rules.seat_name(seat)))
                }
                Target::Piece(Piece::Neutral) => "neutral".to_owned(),
                Target::Piece(Piece::Empty) => "empty".to_owned(),
                Target::Piece(Piece::Unplayable) => "unplayable".to_owned(),
            };
            format!("{squares} became {result}")
        }
        RuleEffect::Mark(mark, _) => {
            let (name, marked) = after.marks().nth(mark)?;
            let (gained, lost): (Vec<Square>, Vec<Square>) =
                act.squares.iter().partition(|it| marked.contains(it));
            match (gained.is_empty(), lost.is_empty()) {
                (true, _) => format!("the mark \"{name}\" left {}", squares_in_words(lost)),
                (_, true) => format!("{} got the mark \"{name}\"", squares_in_words(gained)),
                _ => format!("the mark \"{name}\" moved to {}", squares_in_words(gained)),
            }
        }
        RuleEffect::Points(_) => {
            let verb = if act.points < 0 { "lost" } else { "got" };
            format!("{mover} {verb} {}", counted(act.points.unsigned_abs().into(), "point"))
        }
        RuleEffect::Then(Then::Again) if !after.is_over() => format!("{mover} moves again"),
        RuleEffect::Then(_) => return None,
    })
}
