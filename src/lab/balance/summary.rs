//! What was found, as the studio shows it.

use serde::Serialize;

use super::Balance;
use super::proposal::Proposal;
use crate::engine::Seat;
use crate::lab::arena::side_name;
use crate::lab::study::Share;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct BalanceSummary {
    summary: String,
    before: Vec<Share>,
    /// Best first.
    proposals: Vec<ProposalSummary>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ProposalSummary {
    /// For the edit `set`.
    settings: Vec<String>,
    /// In words.
    change: String,
    /// Such as `fair`, `probably fair` or `fairer`.
    fairness: &'static str,
    cautions: Vec<String>,
    shares: Vec<Share>,
}

impl Balance {
    pub(crate) fn summary(&self) -> BalanceSummary {
        let proposals = self.proposals.iter().map(|proposal| ProposalSummary {
            settings: proposal.set.clone(),
            change: proposal.in_words(),
            fairness: proposal.fairness_in_words(),
            cautions: self.cautions(proposal),
            shares: shares(proposal),
        });
        let (summary, before) = (self.verdict(), shares(&self.before));
        BalanceSummary { summary, before, proposals: proposals.collect() }
    }
}

fn shares(proposal: &Proposal) -> Vec<Share> {
    let (rules, tally) = (&proposal.rules, proposal.deciding_tally());
    let share = |&side: &Seat| {
        let name = side_name(rules, side);
        let name = if rules.settings().turn.swap { format!("Begins as {name}") } else { name };
        Some(Share::of(
            tally.share_from(side)?,
            name,
            Some(rules.letter(side)),
            rules.sides().len(),
        ))
    };
    rules.sides().iter().filter_map(share).collect()
}
