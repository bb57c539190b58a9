//! A variant's rules for its author, a sentence to a key. `rulebook` has the words for players.

use crate::engine::{Move, Rules, Start};
use crate::support::text::{counted, listed};
use crate::variant::{Sentences, sentences};

const TOPICS: [&str; 7] = ["Board", "Seats", "Starts", "Placing", "Flipping", "Turns", "Winning"];

/// What the rules say on one subject.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Topic {
    pub(crate) name: &'static str,
    /// Each states one rule, is printable, and ends in a full stop.
    pub(crate) sentences: Vec<String>,
}

/// The same topics in the same order for every variant. Starts' discs are left to diagrams.
pub(crate) fn rules_in_words(rules: &Rules) -> Vec<Topic> {
    let topic = |name: &'static str| {
        let said = if name == "Starts" { starts(rules) } else { sentences(rules.settings(), name) };
        Topic { name, sentences: said.0 }
    };
    TOPICS.map(topic).into()
}

fn starts(rules: &Rules) -> Sentences {
    let describe = |start: &Start| {
        let mut parts = vec![counted(start.discs.len() as u64, "disc")];
        parts.push(format!("{} first", rules.seat_name(start.to_move)));
        match &start.openings[..] {
            [] => {}
            [only] => parts.push(format!("then the opening {}", Move::join(only))),
            several => {
                parts.push(format!("then one of {}", counted(several.len() as u64, "opening")))
            }
        }
        let draws = [
            (start.random_unplayable, "random unplayable square"),
            (start.random_moves, "random move"),
        ];
        for (count, noun) in draws.into_iter().filter(|&(count, _)| count > 0) {
            parts.push(format!("then {}", counted(count as u64, noun)));
        }
        parts.join(", ")
    };
    let starts = rules.settings().starts.iter();
    let described: Vec<(&str, String)> = starts.map(|it| (it.id.as_str(), describe(it))).collect();
    let alike = described
        .chunk_by(|one, next| one.1 == next.1)
        .flat_map(|run| run.chunks(Sentences::MOST_LISTED));
    let sentence = |run: &[(&str, String)]| {
        format!("{}: {}.", listed(run.iter().map(|start| start.0), "and"), run[0].1)
    };
    let mut said = Sentences::default();
    alike.clone().take(Sentences::MOST_LISTED).for_each(|run| said.say(sentence(run)));
    let rest = alike.skip(Sentences::MOST_LISTED).map(<[_]>::len).sum::<usize>() as u64;
    said.say_if(rest > 0, format!("And {}.", counted(rest, "more start")));
    said
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_any_key_changes_the_words() {
        for example in crate::variant::examples() {
            assert_ne!(
                rules_in_words(&example.before),
                rules_in_words(&example.after),
                "{}",
                example.set
            );
        }
    }
}
