//! Is it better than before? Two variants, compared in words.

use super::Study;
use super::playtest::ConclusionKind;
use super::report::Report;
use super::sample::Sample;
use crate::engine::Settings;
use crate::lab::arena::{Competitor, Estimate, z_for_all};
use crate::lab::comparison::percent;
use crate::search::Bot;
use crate::support::text::listed;

/// Shares that differ by less are alike, however many games tell them apart.
const LEAST_SHIFT: f64 = 0.02;
/// The same for the part by which a length differs.
const LEAST_STRETCH: f64 = 0.05;
/// Fairness, draws and skill.
const QUESTIONS: usize = 3;

/// One way in which the games surely differ.
struct Shift {
    /// `None` if it is a matter of taste.
    is_better: Option<bool>,
    words: String,
}

impl Study {
    /// If the study is of just two variants: a sentence for each of these subjects of the second.
    pub(super) fn changes(&self, reports: &[Report]) -> impl Iterator<Item = String> {
        let variants: Vec<&[Report]> = self
            .reports
            .chunk_by(|one, other| one.subject.variant == other.subject.variant)
            .collect();
        reports.iter().filter(|it| it.subject.varied.is_empty()).filter_map(move |new| {
            let &[olds, news] = &variants[..] else { return None };
            let twin = olds.iter().find(|old| old.subject.start().id == new.subject.start().id);
            let old = twin.or(olds.first().filter(|_| std::ptr::eq(new, &news[0])));
            let old = old.filter(|old| old.subject.variant != new.subject.variant)?;
            self.change(old, new, self.main_player()?, news.len())
        })
    }

    fn change(&self, old: &Report, new: &Report, player: Bot, pairs: usize) -> Option<String> {
        let lead = format!("From {} to {}", old.label.variant, new.name());
        let [before, after] = [old, new].map(|it| it.subject.rules.settings());
        if *before == (Settings { starts: after.starts.clone(), ..after.worded_as(before) }) {
            return Some(format!("{lead}: the rules are the same."));
        }
        // Most edits lose the weights, and what that does to the computer's play is not the rules' doing.
        let is_other_player = player != Bot::Random
            && old.subject.searcher.description() != new.subject.searcher.description();
        let has_random = [old, new].iter().all(|it| it.sample_of(Bot::Random).is_some());
        let player = if is_other_player && has_random { Bot::Random } else { player };
        let (z, samples) =
            (z_for_all(QUESTIONS * pairs), [old.sample_of(player)?, new.sample_of(player)?]);
        let shifts = [
            fairness(samples, z),
            skill([old, new], z).filter(|_| !is_other_player),
            draws(samples, z),
            length(samples),
        ];
        let mut shifts: Vec<Shift> = shifts.into_iter().flatten().collect();
        shifts.extend(signs(samples, pairs));
        let conclusions = conclusions([old, new], is_other_player);
        let has = |is_better: bool| shifts.iter().any(|shift| shift.is_better == Some(is_better));
        // A conclusion rests on proofs and strong play, so it overrules the figures of weaker players.
        let overruled = conclusions.as_ref().and_then(|it| it.is_better).map(|it| (it, !it));
        let answer = match overruled.unwrap_or((has(true), has(false))) {
            (true, false) => "better",
            (false, true) => "worse",
            (true, true) => "better in some ways and worse in others",
            (false, false) => "neither better nor worse, as far as these games show",
        };
        let mut sentences = vec![format!("{lead}: {answer}.")];
        sentences.extend(conclusions.map(|shift| shift.words));
        let reasons = listed(shifts.iter().map(|shift| &shift.words), "and");
        sentences
            .extend((!shifts.is_empty()).then(|| format!("{}, {reasons}.", self.between(player))));
        // Random games are many, so they show a shift that the computer's few may miss.
        let random = old.sample_of(Bot::Random).zip(new.sample_of(Bot::Random));
        let random = random.filter(|_| player != Bot::Random && !has(true) && !has(false));
        let hint = random.and_then(|samples| fairness(samples.into(), z));
        sentences.extend(hint.map(|it| format!("{}, {}.", self.between(Bot::Random), it.words)));
        sentences.extend(is_other_player.then(|| other_weights(has_random)));
        Some(sentences.join(" "))
    }
}

/// Between lopsided and sound it is the computer that decides, so it must be the same one.
fn conclusions(reports: [&Report; 2], is_other_player: bool) -> Option<Shift> {
    use ConclusionKind::{Broken, Unsure};
    let [old, new] = reports.map(|report| report.answer().kind);
    let is_known =
        [old, new].contains(&Broken) || !is_other_player && ![old, new].contains(&Unsure);
    let words = format!("It was {}, and now {}.", old.word(), new.claim());
    let words = if old == Unsure { format!("It now {}.", new.claim()) } else { words };
    (old != new && is_known).then_some(Shift { is_better: Some(new > old), words })
}

fn other_weights(is_left_out: bool) -> String {
    let so = if is_left_out { "its games are left out of this" } else { "it may be the cause" };
    format!("The computer does not play both with the same weights, so {so}.")
}

/// Whether a figure has surely risen, or surely fallen.
fn has_risen([old, new]: [Estimate; 2], least: f64) -> Option<bool> {
    let is_above = |more: Estimate, less: Estimate| more.is_surely_above(less, least);
    (is_above(new, old) || is_above(old, new)).then_some(new.value > old.value)
}

fn from_to([old, new]: [Estimate; 2]) -> String {
    format!("from {} to {}", percent(old.value), percent(new.value))
}

fn fairness(samples: [&Sample; 2], z: f64) -> Option<Shift> {
    let farthest = |Sample { tally, .. }: &Sample| {
        let all = Competitor::judged(&tally.rules);
        let (shares, even) =
            (all.iter().filter_map(|&it| tally.share(it, z)), 1.0 / all.len() as f64);
        // Of two sides, each is as far from even as the other.
        let shares = shares.filter(|share| all.len() > 2 || share.value >= even);
        shares
            .map(|share| (share, share.plus(-even).size()))
            .max_by(|a, b| a.1.value.total_cmp(&b.1.value))
    };
    let (old, new) = farthest(samples[0]).zip(farthest(samples[1]))?;
    let is_worse = has_risen([old.1, new.1], LEAST_SHIFT)?;
    let how = if is_worse { "less fair" } else { "fairer" };
    let are_two = samples.iter().all(|it| it.tally.rules.sides().len() == 2);
    let which = if are_two { "best side's share" } else { "share that is farthest from even" };
    let words = format!("it is {how} (the {which} goes {})", from_to([old.0, new.0]));
    Some(Shift { is_better: Some(!is_worse), words })
}

/// By the steps of the ladder that both have, each weighed by the lesser of its two amounts of evidence.
fn skill(reports: [&Report; 2], z: f64) -> Option<Shift> {
    let [old, new] = reports.map(|report| &report.ladder);
    let (mut sums, mut worth): ([f64; 2], f64) = ([0.0; 2], 0.0);
    for (old, new) in old.iter().zip(new).filter(|(old, new)| old.stronger == new.stronger) {
        let [one, other] = [&old.tally, &new.tally].map(|it| it.games() as f64 * it.worth());
        let [old, new] = [old, new].map(|it| it.tally.part(Competitor::Player(0)) * one.min(other));
        (sums, worth) = ([sums[0] + old, sums[1] + new], worth + one.min(other));
    }
    let [one, other] = reports.map(|report| report.subject.rules.sides().len());
    let [old, new] = sums.map(|sum| Estimate::wilson(sum / worth, 1, worth, z));
    let shares: [Estimate; 2] = old.zip(new).filter(|_| worth > 0.0 && one == other)?.into();
    let is_better = has_risen(shares, LEAST_SHIFT)?;
    let how = if is_better { "more" } else { "less" };
    let words =
        format!("skill counts for {how} (the stronger level's share goes {})", from_to(shares));
    Some(Shift { is_better: Some(is_better), words })
}

fn draws(samples: [&Sample; 2], z: f64) -> Option<Shift> {
    let [old, new] = samples.map(|Sample { tally, .. }| tally.rate(tally.results.draws, z));
    let shares = [old?, new?];
    let has_more = has_risen(shares, LEAST_SHIFT)?;
    // A few draws are no fault, and many are a warning sign.
    let words = format!("draws {} {}", if has_more { "rise" } else { "fall" }, from_to(shares));
    Some(Shift { is_better: None, words })
}

fn length(samples: [&Sample; 2]) -> Option<Shift> {
    let [old, new] = samples.map(|sample| sample.figures().length);
    let (old, new) = old.zip(new)?;
    let how = if has_risen([old, new], LEAST_STRETCH * old.value)? { "longer" } else { "shorter" };
    let words = format!("games are {how} (from {:.0} turns to {:.0})", old.value, new.value);
    Some(Shift { is_better: None, words })
}

/// The warning signs that one surely has and the other surely has not.
fn signs(samples: [&Sample; 2], pairs: usize) -> Vec<Shift> {
    let [old, new] = samples.map(|sample| sample.signs(2 * pairs));
    let shifts = old.into_iter().zip(new).filter_map(|((had, sign), (has, _))| {
        let is_gone = had.filter(|&had| has == Some(!had))?;
        let words =
            format!("the warning sign \"{sign}\" is {}", if is_gone { "gone" } else { "new" });
        Some(Shift { is_better: Some(is_gone), words })
    });
    shifts.collect()
}
