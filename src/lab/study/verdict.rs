//! What the figures allow one to say, in plain words.
//!
//! A study of many subjects makes many claims, and a few would come out wrong by chance. So each
//! rests on an interval that is widened for their number.

use serde::Serialize;

use super::cautions::CAUTIONS;
use super::report::{Finding, Report};
use super::sample::Sample;
use super::{Study, TOLERANCE};
use crate::lab::arena::{Competitor, Estimate, Tally, z_for_all};
use crate::lab::comparison::{Unit, percent};
use crate::search::Bot;
use crate::support::text::{counted, grouped, listed};

/// A share more than this above even is a strong bias.
const STRONG: f64 = 0.15;
const MOST_NAMED: usize = 6;

/// What is said on one question.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Verdict {
    pub(super) topic: &'static str,
    pub(super) sentences: Vec<String>,
}

impl Study {
    /// On all subjects together, or on some.
    pub(super) fn verdicts(&self, reports: &[Report]) -> Vec<Verdict> {
        let subjects = self.reports.len();
        let mut fairness: Vec<String> = Vec::new();
        for &player in self.main_players() {
            let under = |report: &Report| balance(report.sample_of(player)?, subjects);
            fairness.extend(said(&self.under(player), reports, under));
        }
        fairness.extend(said("Under perfect play", reports, perfect));
        let judge = self.main_players().last().copied();
        let player = judge.filter(|_| reports.len() > 1);
        fairness.extend(player.and_then(|player| fairest(reports, player)));
        let caution =
            |find: &fn(&Report, usize) -> _| said("Caution", reports, |it| find(it, subjects));
        fairness.extend(CAUTIONS.iter().filter_map(caution));
        let ladder = format!("Up the ladder{}", self.opening_in_words(Bot::level(2)));
        let skill = said(&ladder, reports, |report| skill(report, subjects));
        let shape = judge.and_then(|player| {
            let under = |report: &Report| Some(report.sample_of(player)?.shape(subjects));
            said(&self.under(player), reports, under)
        });
        let topics = [
            ("Change", self.changes(reports).take(MOST_NAMED).collect()),
            ("Fairness", fairness),
            ("Skill", skill.into_iter().collect()),
            ("Shape", shape.into_iter().collect()),
        ];
        let spoken = topics.into_iter().filter(|(_, sentences)| !sentences.is_empty());
        spoken.map(|(topic, sentences)| Verdict { topic, sentences }).collect()
    }

    /// Such as `Under computer:4 play after 6 random moves`.
    pub(super) fn under(&self, player: Bot) -> String {
        format!("Under {player} play{}", self.opening_in_words(player))
    }

    /// How a player's games begin, if not at the start.
    fn opening_in_words(&self, player: Bot) -> String {
        let given = self.reports[0].subject.openings.as_ref().map(|list| list.count() as u64);
        let random =
            Some(self.options.opening_moves as u64).filter(|&it| it > 0 && player != Bot::Random);
        let given = given.map(|count| format!(" from {}", counted(count, "given opening")));
        let random = random.map(|count| format!(" after {}", counted(count, "random move")));
        given.into_iter().chain(random).collect()
    }
}

/// A lone subject's claim with its evidence, or each claim with the subjects that it is true of.
fn said(
    lead: &str,
    reports: &[Report],
    find: impl Fn(&Report) -> Option<Finding>,
) -> Option<String> {
    if let [report] = reports {
        let Finding { claim, evidence } = find(report)?;
        return Some(format!("{lead}: {claim}. {evidence}").trim_end().to_owned());
    }
    let mut groups: Vec<(String, Vec<&Report>)> = Vec::new();
    for (report, finding) in reports.iter().filter_map(|report| Some((report, find(report)?))) {
        match groups.iter_mut().find(|group| group.0 == finding.claim) {
            Some(group) => group.1.push(report),
            None => groups.push((finding.claim, vec![report])),
        }
    }
    let clause = |(claim, group): &(String, Vec<&Report>)| match group.len() {
        2 if reports.len() == 2 => format!("{claim} (both)"),
        all if all == reports.len() => format!("{claim} (all {})", grouped(all as u64)),
        _ => format!("{claim} ({})", span(group, reports).unwrap_or_else(|| named(group))),
    };
    let clauses: Vec<String> = groups.iter().map(clause).collect();
    (!clauses.is_empty()).then(|| format!("{lead}: {}.", clauses.join("; ")))
}

/// Such as `komi.W=0 to komi.W=4`, for several values of one key that follow one another.
fn span(group: &[&Report], all: &[Report]) -> Option<String> {
    let [first, _, .., last] = group else { return None };
    let place = |report: &Report| all.iter().position(|it| std::ptr::eq(it, report));
    let is_one_key =
        group.iter().all(|it| it.label.parts.len() == 1 && it.subject.varied.len() == 1);
    let is_unbroken = place(last)? - place(first)? + 1 == group.len();
    (is_one_key && is_unbroken).then(|| format!("{} to {}", first.name(), last.name()))
}

fn named(reports: &[&Report]) -> String {
    let mut names: Vec<String> = reports.iter().take(MOST_NAMED).map(|it| it.name()).collect();
    let rest = (reports.len() - names.len()) as u64;
    names.extend((rest > 0).then(|| counted(rest, "other")));
    listed(names, "and")
}

fn balance(sample: &Sample, subjects: usize) -> Option<Finding> {
    let (tally, edges) = (&sample.tally, sample.edges(subjects)?);
    let name = |competitor: Competitor| competitor.name(&tally.rules);
    let by_value = |one: &&(Competitor, Estimate), other: &&(Competitor, Estimate)| {
        one.1.value.total_cmp(&other.1.value)
    };
    let (&(best, edge), &(worst, lag)) =
        edges.iter().max_by(by_value).zip(edges.iter().min_by(by_value))?;
    let is_within = edges.iter().all(|(_, edge)| -TOLERANCE <= edge.low && edge.high <= TOLERANCE);

    let claim = match (is_within, edge.low) {
        _ if sample.sweeper().is_some() => format!("{} won every game", name(best)),
        (true, ..=0.0) => "fair".to_owned(),
        (true, _) => format!("nearly fair, with a slight edge for {}", name(best)),
        (false, STRONG..) => format!("strongly favours {}", name(best)),
        (false, low) if low > 0.0 && edge.value <= TOLERANCE => format!("leans to {}", name(best)),
        (false, low) if low > 0.0 => format!("favours {}", name(best)),
        _ if lag.high < 0.0 => format!("handicaps {}", name(worst)),
        _ => "no bias shown, but too few games to call it fair".to_owned(),
    };
    let share = Unit::Percent.figure(sample.share(best)?);
    let games = counted(tally.games(), "game");
    let swapping = swapping(tally).unwrap_or_default();
    Some(Finding { claim, evidence: format!("{} takes {share} of {games}.{swapping}", name(best)) })
}

/// How often the swap is taken, and how unequal the seats are that it has to make up for.
fn swapping(tally: &Tally) -> Option<String> {
    let sides =
        Competitor::sides(&tally.rules).into_iter().filter(|_| tally.rules.settings().turn.swap);
    let shares = sides.map(|side| (side, tally.part(side)));
    let (side, share) = shares.max_by(|one, other| one.1.total_cmp(&other.1))?;
    Some(format!(
        " Player 2 swaps in {}, and whoever ends up as {} takes {}.",
        percent(tally.results.swaps as f64 / tally.games() as f64),
        side.name(&tally.rules),
        percent(share),
    ))
}

fn perfect(report: &Report) -> Option<Finding> {
    let rules = &report.subject.rules;
    let result = report.perfect?.in_words(rules);
    Some(if rules.settings().turn.swap {
        let evidence = "With it, Player 2 can take the better seat.".to_owned();
        Finding { claim: format!("{result} without the swap"), evidence }
    } else {
        Finding { claim: result, evidence: String::new() }
    })
}

/// The subject whose best side is least ahead, and those that may in truth be as good.
fn fairest(reports: &[Report], player: Bot) -> Option<String> {
    let bias = |report: &Report| report.sample_of(player)?.bias(reports.len());
    let biases: Vec<(&Report, Estimate)> =
        reports.iter().filter_map(|report| Some((report, bias(report)?))).collect();
    let &(best, least) = biases.iter().min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let rivals = biases.iter().filter(|it| !std::ptr::eq(it.0, best) && it.1.low <= least.high);
    let rivals: Vec<&Report> = rivals.map(|it| it.0).collect();
    let lead = format!("Fairest under {player} play");
    Some(match rivals.len() {
        others if others + 1 == biases.len() && others > 1 => {
            format!("{lead}: {}, but the games do not tell them apart.", best.name())
        }
        others if others + 1 == biases.len() => {
            format!("{lead}: the games do not tell them apart.")
        }
        0 => format!("{lead}: {}, clearly.", best.name()),
        _ => format!("{lead}: {}, but not clearly ahead of {}.", best.name(), named(&rivals)),
    })
}

fn skill(report: &Report, subjects: usize) -> Option<Finding> {
    let even = 1.0 / report.subject.rules.sides().len() as f64;
    let z = z_for_all(subjects * report.ladder.len());
    let shares: Vec<Estimate> = report.ladder.iter().filter_map(|rung| rung.share(z)).collect();
    let claim = match shares.iter().filter(|share| share.low > even).count() {
        0 => "no step shows that skill wins".to_owned(),
        1 if shares.len() == 1 => "skill wins at the one step tried".to_owned(),
        all if all == shares.len() => "skill wins at every step".to_owned(),
        some => format!("skill is shown to win at {some} of {} steps", shares.len()),
    };
    let shares: Vec<String> = shares.iter().map(|it| percent(it.value)).collect();
    let evidence = format!(
        "The stronger level takes {} of the games, where {:.0}% is even.",
        listed(&shares, "and"),
        100.0 * even
    );
    (!shares.is_empty()).then_some(Finding { claim, evidence })
}
