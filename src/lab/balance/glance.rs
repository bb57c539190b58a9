//! What was found, as the studio shows it.

use serde_json::{Value, json};

use super::{Balance, Proposal};
use crate::engine::Seat;
use crate::lab::study::side_name;

impl Balance {
    /// A `Balance` of `studio/web/protocol.js`.
    pub(crate) fn at_a_glance(&self) -> Value {
        let proposal = |proposal: &Proposal| {
            json!({
                "settings": proposal.set,
                "change": proposal.in_words(),
                "fairness": proposal.fairness_in_words(),
                "cautions": self.cautions(proposal),
                "shares": shares(proposal),
            })
        };
        json!({
            "summary": self.verdict(),
            "before": shares(&self.before),
            "proposals": self.proposals.iter().map(proposal).collect::<Value>(),
        })
    }
}

fn shares(Proposal { rules, tally, .. }: &Proposal) -> Value {
    let share = |&side: &Seat| {
        let name = side_name(rules, side);
        let name = if rules.settings().turn.swap { format!("Begins as {name}") } else { name };
        Some(tally.share(side)?.as_share(&name, Some(rules.letter(side)), rules.sides().len()))
    };
    rules.sides().iter().filter_map(share).collect()
}
