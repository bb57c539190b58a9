//! What `balance --json` prints.

use serde_json::{Map, Value, json};

use super::tally::Tally;
use super::{Balance, Proposal};
use crate::engine::Seat;
use crate::lab::study::Estimate;

impl Balance {
    pub(crate) fn to_json(&self) -> Value {
        let proposal = |proposal: &Proposal| {
            let mut fields = json!({
                "set": proposal.set,
                "shares": self.shares(&proposal.tally),
                "kind": proposal.kind(),
                "change": proposal.in_words(),
                "lines": proposal.lines,
                "fairness": proposal.fairness_in_words(),
                "judged": proposal.is_judged,
                "cautions": self.cautions(proposal),
            });
            self.figures(proposal).into_iter().for_each(|(key, value)| fields[key] = value);
            fields
        };
        json!({
            "before": self.shares(&self.before.tally),
            "proposals": self.proposals.iter().map(proposal).collect::<Vec<Value>>(),
            "unchanged": Value::from_iter(self.figures(&self.before)),
            "verdict": self.verdict(),
            "start": self.start().id,
            "player": self.player.to_string(),
            "tried": self.tried,
            "seed": self.seed,
            "timed": self.is_timed,
            "interrupted": self.is_interrupted,
        })
    }

    fn shares(&self, tally: &Tally) -> Map<String, Value> {
        let rules = &self.before.rules;
        let share = |&seat: &Seat| (rules.letter(seat).to_string(), json!(tally.share(seat)));
        rules.seats().iter().map(share).collect()
    }

    fn figures(&self, proposal: &Proposal) -> [(&'static str, Value); 6] {
        let Proposal { tally, second, skill, perfect, weights, rules, .. } = proposal;
        let second =
            json!({"player": self.second_player.to_string(), "shares": self.shares(second)});
        [
            ("draws", json!(Estimate::share(tally.draws, tally.games))),
            ("length", json!((tally.games > 0).then(|| tally.length()))),
            ("skill", json!(skill)),
            ("second", second),
            ("perfect", json!(perfect.map(|perfect| perfect.to_json(rules)))),
            ("weights", json!(weights)),
        ]
    }
}
