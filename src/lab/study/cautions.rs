//! Why the computer's share may not be the game's: its games repeat, another level gets another
//! share, or the solver knows better.

use super::Dossier;
use super::measures::Unit;
use super::party::Party;
use super::sample::Sample;
use super::stats::z_for_all;
use super::verdict::{Finding, TOLERANCE, edges};
use crate::lab::confidence::Z_95;
use crate::support::text::{grouped, listed};

/// Each looks at one subject, and is told how many the study has.
pub(super) const CAUTIONS: [fn(&Dossier, usize) -> Option<Finding>; 3] =
    [few_distinct, levels_disagree, solver_knows_better];

fn few_distinct(dossier: &Dossier, _subjects: usize) -> Option<Finding> {
    let Sample { player, sums, .. } = dossier.computer()?;
    let distinct = sums.fingerprints.len() as u64;
    (2 * distinct < sums.compared).then(|| Finding {
        claim: "few games are distinct".to_owned(),
        evidence: format!(
            "The {} games of {player} are {} different ones, so its shares rest on a few lines \
             of play. Random opening moves (--opening-moves, or a start's random_moves) vary them.",
            grouped(sums.compared),
            grouped(distinct),
        ),
    })
}

/// Someone's shares under two players are surely apart, and by more than is still fair.
fn levels_disagree(dossier: &Dossier, subjects: usize) -> Option<Finding> {
    let (rules, samples) = (&dossier.subject.rules, dossier.played().collect::<Vec<&Sample>>());
    let pairs = samples.len() * samples.len().saturating_sub(1) / 2;
    let parties = Party::judged(rules);
    let z = z_for_all(subjects * pairs * (parties.len() - 1));
    let is_disputed = |&party: &Party| {
        let shares = || samples.iter().filter_map(|it| it.sums.endings.results.share(party, z));
        shares().any(|more| shares().any(|less| more.is_surely_above(less, TOLERANCE)))
    };
    let party = parties.into_iter().find(is_disputed)?;
    let shares = samples.iter().filter_map(|it| {
        let share = Unit::Percent.figure(it.sums.endings.results.share(party, Z_95)?);
        Some(format!("{share} under {}", it.player))
    });
    Some(Finding {
        claim: "the levels disagree".to_owned(),
        evidence: format!(
            "{} takes {}, so how fair it is depends on who plays.",
            party.name(rules),
            listed(shares, "and")
        ),
    })
}

/// The side that the computer's games surely favour, or none, is not the winner of perfect play.
/// The solver plays without the swap, so it knows nothing of those games.
fn solver_knows_better(dossier: &Dossier, subjects: usize) -> Option<Finding> {
    let (perfect, sample) = (
        dossier.perfect.filter(|_| !dossier.subject.rules.settings().turn.swap)?,
        dossier.computer()?,
    );
    let favoured = edges(dossier, sample, subjects)?.into_iter().find(|(_, edge)| edge.low > 0.0);
    (favoured.map(|(party, _)| party) != perfect.winner.map(Party::Side)).then(|| Finding {
        claim: "the solver knows better".to_owned(),
        evidence: format!(
            "The games of {} do not show the result of perfect play, which is {}.",
            sample.player,
            perfect.in_words(&dossier.subject.rules)
        ),
    })
}
