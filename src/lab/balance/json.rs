//! What `balance --json` prints. `docs/balancing.md` explains the fields.

use serde::Serialize;

use super::Balance;
use super::proposal::Proposal;
use crate::lab::arena::{Estimate, Tally, Z_95};
use crate::lab::keyed::Keyed;
use crate::lab::study::playtest::{ConclusionJson, PerfectJson};

type Shares = Keyed<Option<Estimate>>;

#[derive(Serialize)]
struct BalanceJson {
    before: Shares,
    proposals: Vec<ProposalJson>,
    unchanged: Figures,
    verdict: String,
    start: String,
    player: String,
    tried: usize,
    seed: u64,
    timed: bool,
    interrupted: bool,
}

#[derive(Serialize)]
struct ProposalJson {
    set: Vec<String>,
    shares: Shares,
    kind: String,
    change: String,
    lines: String,
    fairness: &'static str,
    judged: bool,
    cautions: Vec<String>,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Serialize)]
struct Figures {
    draws: Option<Estimate>,
    length: Option<f64>,
    skill: Option<Estimate>,
    second: SecondOpinion,
    perfect: Option<PerfectJson>,
    conclusion: Option<ConclusionJson>,
    weights: Option<String>,
}

#[derive(Serialize)]
struct SecondOpinion {
    player: String,
    shares: Shares,
}

impl Balance {
    pub(crate) fn to_json(&self) -> impl Serialize {
        let proposals = self.proposals.iter().map(|proposal| ProposalJson {
            set: proposal.set.clone(),
            shares: shares(&proposal.tally),
            kind: proposal.kind(),
            change: proposal.in_words(),
            lines: proposal.lines.clone(),
            fairness: proposal.fairness_in_words(),
            judged: proposal.is_judged,
            cautions: self.cautions(proposal),
            figures: figures(proposal),
        });
        BalanceJson {
            before: shares(&self.before.tally),
            proposals: proposals.collect(),
            unchanged: figures(&self.before),
            verdict: self.verdict(),
            start: self.start().id.clone(),
            player: self.player.to_string(),
            tried: self.tried,
            seed: self.seed,
            timed: self.is_timed,
            interrupted: self.is_interrupted,
        }
    }
}

fn figures(Proposal { tally, second, skill, exam, weights, .. }: &Proposal) -> Figures {
    Figures {
        draws: tally.rate(tally.results.draws, Z_95),
        length: (tally.games() > 0).then(|| tally.length.value()),
        skill: *skill,
        second: SecondOpinion { player: second.0.to_string(), shares: shares(&second.1) },
        perfect: exam.as_ref().and_then(|it| Some(it.perfect()?.to_json(&it.subject))),
        conclusion: exam
            .as_ref()
            .map(|it| it.answer().conclusion(tally.rules.name()).into_json(&tally.rules)),
        weights: weights.clone(),
    }
}

fn shares(tally: &Tally) -> Shares {
    Keyed::by_letter(&tally.rules, tally.rules.seats(), |seat| tally.share_from(seat))
}
