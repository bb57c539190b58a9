//! What the figures allow one to say, in plain words.
//!
//! A study of many subjects makes many claims, and a few would come out wrong by chance. So each
//! rests on an interval that is widened for their number.

use super::cautions::CAUTIONS;
use super::endings::{Endings, has_leads};
use super::measures::{self, Unit};
use super::party::Party;
use super::sample::Sample;
use super::stats::{Estimate, z_for_all};
use super::{Dossier, Study};
use crate::engine::{Cause, Rules};
use crate::lab::causes;
use crate::lab::confidence::Z_95;
use crate::search::Bot;
use crate::support::text::{counted, grouped, listed};

/// A share within this of even is fair.
pub(in crate::lab) const TOLERANCE: f64 = 0.05;
/// A share more than this above even is a strong bias.
const STRONG: f64 = 0.15;
/// With fewer games followed, even a plain fault would go unproved.
const FEWEST_TO_CLEAR: u64 = 100;
pub(super) const MOST_NAMED: usize = 6;

/// What is said on one question.
pub(super) struct Verdict {
    pub(super) topic: &'static str,
    pub(super) sentences: Vec<String>,
}

/// A claim that several subjects may share, and this one's figures for it.
pub(super) struct Finding {
    pub(super) claim: String,
    pub(super) evidence: String,
}

impl Study {
    /// On all subjects together, or on some.
    pub(super) fn verdicts(&self, dossiers: &[Dossier]) -> Vec<Verdict> {
        let subjects = self.dossiers.len();
        let mut fairness: Vec<String> = Vec::new();
        for &player in self.main_players() {
            let under = |dossier: &Dossier| balance(dossier, sample_of(dossier, player)?, subjects);
            fairness.extend(said(&self.under(player), dossiers, under));
        }
        fairness.extend(said("Under perfect play", dossiers, perfect));
        let judge = self.main_players().last().copied();
        let player = judge.filter(|_| dossiers.len() > 1);
        fairness.extend(player.and_then(|player| fairest(dossiers, player)));
        let caution =
            |find: &fn(&Dossier, usize) -> _| said("Caution", dossiers, |it| find(it, subjects));
        fairness.extend(CAUTIONS.iter().filter_map(caution));
        let ladder = format!("Up the ladder{}", self.opening_in_words(Bot::level(2)));
        let skill = said(&ladder, dossiers, |dossier| skill(dossier, subjects));
        let shape = judge.and_then(|player| {
            let under = |dossier: &Dossier| shape(dossier, sample_of(dossier, player)?, subjects);
            said(&self.under(player), dossiers, under)
        });
        let topics = [
            ("Change", self.changes(dossiers)),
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
        let given = self.dossiers[0].subject.openings.as_ref().map(|list| list.count() as u64);
        let random = Some(self.opening_moves as u64).filter(|&it| it > 0 && player != Bot::Random);
        let given = given.map(|count| format!(" from {}", counted(count, "given opening")));
        let random = random.map(|count| format!(" after {}", counted(count, "random move")));
        given.into_iter().chain(random).collect()
    }
}

pub(super) fn sample_of(dossier: &Dossier, player: Bot) -> Option<&Sample> {
    dossier.played().find(|sample| sample.player == player)
}

/// A lone subject's claim with its evidence, or each claim with the subjects that it is true of.
fn said(
    lead: &str,
    dossiers: &[Dossier],
    find: impl Fn(&Dossier) -> Option<Finding>,
) -> Option<String> {
    if let [dossier] = dossiers {
        let Finding { claim, evidence } = find(dossier)?;
        return Some(format!("{lead}: {claim}. {evidence}").trim_end().to_owned());
    }
    let mut groups: Vec<(String, Vec<&Dossier>)> = Vec::new();
    for (dossier, finding) in dossiers.iter().filter_map(|dossier| Some((dossier, find(dossier)?)))
    {
        match groups.iter_mut().find(|group| group.0 == finding.claim) {
            Some(group) => group.1.push(dossier),
            None => groups.push((finding.claim, vec![dossier])),
        }
    }
    let clause = |(claim, group): &(String, Vec<&Dossier>)| match group.len() {
        2 if dossiers.len() == 2 => format!("{claim} (both)"),
        all if all == dossiers.len() => format!("{claim} (all {})", grouped(all as u64)),
        _ => format!("{claim} ({})", span(group, dossiers).unwrap_or_else(|| named(group))),
    };
    let clauses: Vec<String> = groups.iter().map(clause).collect();
    (!clauses.is_empty()).then(|| format!("{lead}: {}.", clauses.join("; ")))
}

/// Such as `komi.W=0 to komi.W=4`, for several values of one key that follow one another.
fn span(group: &[&Dossier], all: &[Dossier]) -> Option<String> {
    let [first, _, .., last] = group else { return None };
    let place = |dossier: &Dossier| all.iter().position(|it| std::ptr::eq(it, dossier));
    let is_one_key = group.iter().all(|it| it.label.len() == 1 && it.subject.varied.len() == 1);
    let is_unbroken = place(last)? - place(first)? + 1 == group.len();
    (is_one_key && is_unbroken).then(|| format!("{} to {}", first.name(), last.name()))
}

fn named(dossiers: &[&Dossier]) -> String {
    let mut names: Vec<String> = dossiers.iter().take(MOST_NAMED).map(|it| it.name()).collect();
    let rest = (dossiers.len() - names.len()) as u64;
    names.extend((rest > 0).then(|| counted(rest, "other")));
    listed(names, "and")
}

/// Each side's or player's share less an even one.
pub(super) fn edges(
    dossier: &Dossier,
    sample: &Sample,
    subjects: usize,
) -> Option<Vec<(Party, Estimate)>> {
    let parties = Party::judged(&dossier.subject.rules);
    // One of two shares settles the other.
    let z = z_for_all(subjects * if parties.len() == 2 { 1 } else { parties.len() });
    let even = 1.0 / parties.len() as f64;
    let edge =
        |party: Party| Some((party, sample.sums.endings.results.share(party, z)?.plus(-even)));
    parties.into_iter().map(edge).collect()
}

fn balance(dossier: &Dossier, sample: &Sample, subjects: usize) -> Option<Finding> {
    let (rules, edges) = (&dossier.subject.rules, edges(dossier, sample, subjects)?);
    let name = |party: Party| party.name(rules);
    let by_value = |one: &&(Party, Estimate), other: &&(Party, Estimate)| {
        one.1.value.total_cmp(&other.1.value)
    };
    let (&(best, edge), &(worst, lag)) =
        edges.iter().max_by(by_value).zip(edges.iter().min_by(by_value))?;
    let is_within = edges.iter().all(|(_, edge)| -TOLERANCE <= edge.low && edge.high <= TOLERANCE);
    let endings = &sample.sums.endings;
    let claim = match (is_within, edge.low) {
        (false, STRONG..) if endings.results.wins_of(best) == endings.results.games => {
            format!("{} won every game", name(best))
        }
        (true, ..=0.0) => "fair".to_owned(),
        (true, _) => format!("nearly fair, with a slight edge for {}", name(best)),
        (false, STRONG..) => format!("strongly favours {}", name(best)),
        (false, low) if low > 0.0 && edge.value <= TOLERANCE => format!("leans to {}", name(best)),
        (false, low) if low > 0.0 => format!("favours {}", name(best)),
        _ if lag.high < 0.0 => format!("handicaps {}", name(worst)),
        _ => "no bias shown, but too few games to call it fair".to_owned(),
    };
    let share = Unit::Percent.figure(endings.results.share(best, Z_95)?);
    let games = counted(endings.results.games, "game");
    let swapping = swapping(rules, endings).unwrap_or_default();
    Some(Finding { claim, evidence: format!("{} takes {share} of {games}.{swapping}", name(best)) })
}

/// How often the swap is taken, and how unequal the seats are that it has to make up for.
fn swapping(rules: &Rules, endings: &Endings) -> Option<String> {
    let sides = Party::sides(rules).into_iter().filter(|_| rules.settings().turn.swap);
    let shares = sides.filter_map(|side| Some((side, endings.results.share(side, Z_95)?.value)));
    let (side, share) = shares.max_by(|one, other| one.1.total_cmp(&other.1))?;
    Some(format!(
        " Player 2 swaps in {}, and whoever ends up as {} takes {}.",
        percent(endings.results.swaps as f64 / endings.results.games as f64),
        side.name(rules),
        percent(share),
    ))
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn perfect(dossier: &Dossier) -> Option<Finding> {
    let rules = &dossier.subject.rules;
    let result = dossier.perfect?.in_words(rules);
    Some(if rules.settings().turn.swap {
        let evidence = "With it, Player 2 can take the better seat.".to_owned();
        Finding { claim: format!("{result} without the swap"), evidence }
    } else {
        Finding { claim: result, evidence: String::new() }
    })
}

/// How far the best side is ahead, between the ends of an interval.
pub(super) fn bias(dossier: &Dossier, player: Bot, subjects: usize) -> Option<[f64; 3]> {
    let edges = edges(dossier, sample_of(dossier, player)?, subjects)?;
    let most = |end: fn(&Estimate) -> f64| edges.iter().map(|it| end(&it.1)).fold(0.0, f64::max);
    Some([most(|it| it.low), most(|it| it.value), most(|it| it.high)])
}

/// The subject whose best side is least ahead, and those that may in truth be as good.
fn fairest(dossiers: &[Dossier], player: Bot) -> Option<String> {
    let bias = |dossier: &Dossier| bias(dossier, player, dossiers.len());
    let biases: Vec<(&Dossier, [f64; 3])> =
        dossiers.iter().filter_map(|dossier| Some((dossier, bias(dossier)?))).collect();
    let &(best, [_, _, ceiling]) = biases.iter().min_by(|a, b| a.1[1].total_cmp(&b.1[1]))?;
    let rivals = biases.iter().filter(|it| !std::ptr::eq(it.0, best) && it.1[0] <= ceiling);
    let rivals: Vec<&Dossier> = rivals.map(|it| it.0).collect();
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

fn skill(dossier: &Dossier, subjects: usize) -> Option<Finding> {
    let even = 1.0 / dossier.subject.rules.sides().len() as f64;
    let z = z_for_all(subjects * dossier.ladder.len());
    let shares: Vec<Estimate> = dossier.ladder.iter().filter_map(|rung| rung.share(z)).collect();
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

/// The warning signs that a sample surely shows.
pub(super) fn faults(
    dossier: &Dossier,
    sample: &Sample,
    subjects: usize,
) -> Option<Vec<&'static str>> {
    let signs = signs(dossier, sample, subjects)?.into_iter();
    Some(signs.filter(|sign| sign.0 == Some(true)).map(|sign| sign.1).collect())
}

/// Each warning sign, and whether the game has it if the sample can tell.
pub(super) fn signs(
    dossier: &Dossier,
    sample: &Sample,
    subjects: usize,
) -> Option<[(Option<bool>, &'static str); 9]> {
    let measures = measures::all(&dossier.subject.rules, &sample.sums);
    let widening = z_for_all(subjects) / Z_95;
    let get = |key: &str| measures.iter().find(|measure| measure.key == key)?.estimate;
    let is_above = |key, bar: f64| {
        get(key)
            .filter(|it| (it.value - bar).abs() > widening * it.reach())
            .map(|it| it.value > bar)
    };
    let is_below = |key, bar: f64| is_above(key, bar).map(|is_above| !is_above);
    let (length, empty) = (get("length")?.value, get("empty")?.value);
    let (rules, endings) = (&dossier.subject.rules, &sample.sums.endings);
    let ends_more = |counts: fn(Cause) -> bool, bar: f64| {
        let games =
            Cause::ALL.into_iter().filter(|&it| counts(it)).map(|it| endings.causes[it as usize]);
        let share = games.sum::<u64>() as f64 / endings.results.games as f64;
        let all = endings.results.games;
        let Estimate { low, high, .. } =
            Estimate::wilson(share, all, all as f64, z_for_all(subjects));
        (low > bar || high < bar).then_some(low > bar)
    };
    let is_limit = |cause| matches!(cause, Cause::QuietLimit | Cause::TurnLimit);
    let wipes_out = causes::possible(rules).contains(&Cause::WipeOut);
    let should_fill = rules.fills() && has_leads(rules);
    let only_if = |applies: bool, has: Option<bool>| if applies { has } else { Some(false) };
    let lacks_goals = ends_more(causes::is_goal, 0.1).map(|more| !more);
    Some([
        (Some(length == 0.0), "over before it begins"),
        (is_above("draws", 0.25), "often drawn"),
        (only_if(!wipes_out, is_above("wipe_outs", 0.1)), "often a wipe-out"),
        (only_if(rules.logic().has_goals, lacks_goals), "seldom ends by a goal"),
        (ends_more(is_limit, 0.25), "often runs into a limit on turns"),
        (
            only_if(should_fill, is_above("empty", (length + empty) / 4.0)),
            "leaves much of the board empty",
        ),
        (is_below("choices", 3.0), "offers few choices"),
        (is_above("passes", length / 10.0), "has many passes"),
        (is_below("decided", 0.5), "decided early"),
    ])
}

fn shape(dossier: &Dossier, sample: &Sample, subjects: usize) -> Option<Finding> {
    let measures = measures::all(&dossier.subject.rules, &sample.sums);
    let get = |key: &str| measures.iter().find(|measure| measure.key == key)?.estimate;
    let (faults, length) =
        (listed(faults(dossier, sample, subjects)?, "and"), get("length")?.value);
    let facts = [
        Some(if dossier.subject.rules.logic().moves_discs {
            format!("A game takes {length:.0} turns")
        } else {
            format!("A game places {length:.0} discs")
        }),
        get("choices").map(|it| format!("offers {:.1} choices a turn", it.value)),
        get("decided").map(|it| format!("is decided {:.0}% of the way through", 100.0 * it.value)),
    ];
    Some(Finding {
        claim: match (faults.is_empty(), sample.sums.details.games) {
            (false, _) => faults,
            (true, FEWEST_TO_CLEAR..) => "no warning signs".to_owned(),
            (true, _) => "too few games to judge".to_owned(),
        },
        evidence: format!(
            "{}.{}",
            listed(facts.into_iter().flatten(), "and"),
            ends(&dossier.subject.rules, &sample.sums.endings).unwrap_or_default()
        ),
    })
}

/// What ended the games, the commonest first, where there is more than one way.
fn ends(rules: &Rules, endings: &Endings) -> Option<String> {
    let games = |cause: Cause| endings.causes[cause as usize];
    let mut causes = causes::possible(rules);
    causes.retain(|&cause| games(cause) > 0);
    causes.sort_by_key(|&cause| std::cmp::Reverse(games(cause)));
    let part = |&cause: &Cause| {
        let share = match games(cause) as f64 / endings.results.games as f64 {
            ..0.005 => "under 1%".to_owned(),
            share => percent(share),
        };
        format!("by {} in {share}", causes::names(cause).1)
    };
    let parts = listed(causes.iter().map(part), "and");
    (!causes.is_empty()).then(|| format!(" It ends {parts} of games."))
}
