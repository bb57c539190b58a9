//! Why the computer's share may not be the game's: its games repeat, another level gets another
//! share, or the solver knows better.

use super::TOLERANCE;
use super::report::{Finding, Report};
use crate::lab::arena::{Competitor, z_for_all};
use crate::lab::comparison::Unit;
use crate::support::text::listed;

/// Each looks at one subject, and is told how many the study has.
pub(super) const CAUTIONS: [fn(&Report, usize) -> Option<Finding>; 3] =
    [few_distinct, levels_disagree, solver_knows_better];

fn few_distinct(report: &Report, _subjects: usize) -> Option<Finding> {
    let tally = &report.computer()?.tally;
    let (distinct, compared) = tally.distinct();
    let repeats = tally.repeats_in_words().filter(|_| 2 * distinct < compared)?;
    Some(Finding {
        claim: "few games are distinct".to_owned(),
        evidence: format!(
            "{repeats} Random opening moves (--opening-moves, or a start's random_moves) vary them."
        ),
    })
}

/// Someone's shares under two players are surely apart, and by more than is still fair.
fn levels_disagree(report: &Report, subjects: usize) -> Option<Finding> {
    let (rules, samples) = (&report.subject.rules, report.played().count());
    let (pairs, all) = (samples * samples.saturating_sub(1) / 2, Competitor::judged(rules));
    let z = z_for_all(subjects * pairs * (all.len() - 1));
    let disputed = all.into_iter().find(|&competitor| {
        let shares = || report.played().filter_map(|it| it.tally.share(competitor, z));
        shares().any(|more| shares().any(|less| more.is_surely_above(less, TOLERANCE)))
    })?;
    let shares = report.played().filter_map(|it| {
        Some(format!("{} under {}", Unit::Percent.figure(it.share(disputed)?), it.player))
    });
    let (name, shares) = (disputed.name(rules), listed(shares, "and"));
    Some(Finding {
        claim: "the levels disagree".to_owned(),
        evidence: format!("{name} takes {shares}, so how fair it is depends on who plays."),
    })
}

/// The side that the computer's games favour, or none, is not the winner of perfect play.
/// The solver plays without the swap, so it knows nothing of those games.
fn solver_knows_better(report: &Report, subjects: usize) -> Option<Finding> {
    let (rules, sample) = (&report.subject.rules, report.computer()?);
    let perfect = report.perfect.filter(|_| !rules.settings().turn.swap)?;
    let ahead = sample.edges(subjects)?.into_iter().find(|(_, edge)| edge.low > 0.0);
    let favoured = sample.sweeper().or(ahead.map(|it| it.0));
    (favoured != perfect.winner.map(Competitor::Side)).then(|| Finding {
        claim: "the solver knows better".to_owned(),
        evidence: format!(
            "The games of {} do not show the result of perfect play, which is {}.",
            sample.player,
            perfect.in_words(rules)
        ),
    })
}
