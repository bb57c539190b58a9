//! The evidence that follows a study's first sentence, in plain words.
//!
//! A study of many subjects makes many claims, and a few would come out wrong by chance. So each
//! rests on an interval that is widened for their number.

use serde::Serialize;

use super::finding::{Finding, player_name};
use super::opening::worst;
use super::playtest::{Lean, PROOF_LEAD, TRICKS_LEAD, results_in_words};
use super::report::Report;
use super::sample::Sample;
use super::{Study, TOLERANCE};
use crate::lab::arena::{Competitor, Estimate, Tally, z_for_all};
use crate::lab::comparison::percent;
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
        let proof = said(PROOF_LEAD, reports, |it| it.playtest.proved.finding(&it.subject));
        let tricks = said(TRICKS_LEAD, reports, |it| it.playtest.tricks_finding(&it.subject));
        let chance = said("Chance", reports, |it| {
            Some(Finding::new("the start picks the winner", it.playtest.chance_in_words()?))
        });
        let ladder = format!("Against weaker players{}", self.opening_in_words(Bot::level(2)));
        let skill = said(&ladder, reports, |report| skill(report, subjects));
        let shape = self.main_player().and_then(|player| {
            let under = |report: &Report| Some(report.sample_of(player)?.shape(subjects));
            said(&self.between(player), reports, under)
        });
        let topics: [(&str, Vec<String>); 8] = [
            ("Change", self.changes(reports).take(MOST_NAMED).collect()),
            ("Answer", self.answers(reports)),
            ("Proof", proof.into_iter().collect()),
            ("Tricks", tricks.into_iter().chain(chance).collect()),
            ("Example", example(reports).into_iter().collect()),
            ("Fairness", self.fairness(reports)),
            ("Skill", skill.into_iter().collect()),
            ("Shape", shape.into_iter().collect()),
        ];
        let advice =
            worst(reports).1.advice.filter(|_| reports.len() == 1 || self.is_of_one_game());
        let topics = topics.into_iter().chain([("Next", advice.into_iter().collect())]);
        let spoken = topics.filter(|(_, sentences)| !sentences.is_empty());
        spoken.map(|(topic, sentences)| Verdict { topic, sentences }).collect()
    }

    /// Where the first sentence cannot speak for every subject.
    fn answers(&self, reports: &[Report]) -> Vec<String> {
        let kind = |report: &Report| report.answer().kind;
        let is_said =
            self.is_of_one_game() && reports.iter().all(|it| kind(it) == kind(&reports[0]));
        match reports.len() {
            _ if is_said || self.options.player.is_some() => Vec::new(),
            ..2 => Vec::new(),
            2..=3 => reports.iter().map(|it| it.answer().sentence(&it.name())).collect(),
            _ => Vec::from_iter(said("The game is", reports, |it| {
                Some(Finding::new(kind(it).word(), ""))
            })),
        }
    }

    fn fairness(&self, reports: &[Report]) -> Vec<String> {
        let is_common =
            |&player: &Bot| reports.iter().all(|it| it.shown().any(|it| it.player == player));
        let strongest = || self.players().into_iter().rfind(is_common);
        let sentences = [
            match self.options.player {
                Some(player) => said(&self.between(player), reports, |report| {
                    balance(report, report.sample_of(player)?, self.reports.len())
                }),
                None => {
                    let opening = self.opening_in_words(Bot::level(4));
                    said(&format!("Between the best players tried{opening}"), reports, strong_play)
                }
            },
            said("Trend", reports, Report::trend),
            (reports.len() > 1).then(|| fairest(reports, strongest()?)).flatten(),
            said("Caution", reports, few_distinct),
        ];
        sentences.into_iter().flatten().collect()
    }

    /// Such as `Between level 4 players after 6 random moves`.
    pub(super) fn between(&self, player: Bot) -> String {
        format!("Between {} players{}", player_name(player), self.opening_in_words(player))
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

/// The game that shows the worst subject's flaw.
fn example(reports: &[Report]) -> Option<String> {
    let (Report { subject, playtest, .. }, name) = (worst(reports).0, worst(reports).0.name());
    let example = playtest.flaw(subject)?.example?.in_words();
    Some(if reports.len() > 1 { format!("{name}: {example}") } else { example })
}

/// A lone subject's claim with its evidence, or each claim with the subjects that it is true of.
fn said(
    lead: &str,
    reports: &[Report],
    find: impl Fn(&Report) -> Option<Finding>,
) -> Option<String> {
    if let [report] = reports {
        return Some(find(report)?.in_words(lead));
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

/// What one player's games alone show.
fn balance(Report { subject, .. }: &Report, sample: &Sample, subjects: usize) -> Option<Finding> {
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
        _ if 2 * tally.results.draws > tally.games() && edge.value <= STRONG => {
            "mostly drawn".to_owned()
        }
        (true, ..=0.0) => "fair".to_owned(),
        (true, _) => format!("nearly fair, with a slight edge for {}", name(best)),
        (false, STRONG..) => format!("strongly favours {}", name(best)),
        (false, low) if low > 0.0 && edge.value <= TOLERANCE => format!("leans to {}", name(best)),
        (false, low) if low > 0.0 => format!("favours {}", name(best)),
        _ if lag.high < 0.0 => format!("handicaps {}", name(worst)),
        _ => "no bias shown, but too few games to call it fair".to_owned(),
    };
    let results = results_in_words(subject, tally);
    let games = counted(tally.games(), "game");
    let swapping = swapping(tally).unwrap_or_default();
    Some(Finding { claim, evidence: format!("In {games} {results}.{swapping}") })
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

/// The strongest games, with the weaker ones weighed in.
fn strong_play(report: &Report) -> Option<Finding> {
    let played = report.tallies();
    let lean = Lean::of(&played)?;
    let Finding { claim, evidence } = lean.finding(&report.subject, report.sure_winner());
    Some(Finding { claim, evidence: evidence + &swapping(lean.tally).unwrap_or_default() })
}

pub(super) fn few_distinct(report: &Report) -> Option<Finding> {
    let tally = &report.shown().filter(|it| it.player != Bot::Random).last()?.tally;
    let (distinct, compared) = tally.distinct();
    let different = counted(distinct, "different game");
    let evidence =
        format!("The computer keeps to {different}; random opening moves would vary them.");
    (2 * distinct < compared).then(|| Finding::new("few games are distinct", evidence))
}

/// The subject whose best side is least ahead, and those that may in truth be as good.
fn fairest(reports: &[Report], player: Bot) -> Option<String> {
    let bias = |report: &Report| report.sample_of(player)?.bias(reports.len());
    let biases: Vec<(&Report, Estimate)> =
        reports.iter().filter_map(|report| Some((report, bias(report)?))).collect();
    let &(best, least) = biases.iter().min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let rivals = biases.iter().filter(|it| !std::ptr::eq(it.0, best) && it.1.low <= least.high);
    let rivals: Vec<&Report> = rivals.map(|it| it.0).collect();
    let lead = format!("Fairest between {} players", player_name(player));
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
    let shares: Vec<Estimate> =
        report.ladder.iter().filter_map(|rung| rung.shown_share(z)).collect();
    let claim = match shares.iter().filter(|share| share.low > even).count() {
        0 => "no step shows that skill wins".to_owned(),
        1 if shares.len() == 1 => "skill wins at the one step tried".to_owned(),
        all if all == shares.len() => "skill wins at every step".to_owned(),
        some => format!("skill is shown to win at {some} of {} steps", shares.len()),
    };
    let shares: Vec<String> = shares.iter().map(|it| percent(it.value)).collect();
    let evidence = format!(
        "The stronger player takes {} of the points, where {:.0}% is even.",
        listed(&shares, "and"),
        100.0 * even
    );
    (!shares.is_empty()).then_some(Finding { claim, evidence })
}
