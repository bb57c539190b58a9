//! One change, all that is known of it, and how good it is.

use super::candidate::Candidate;
use super::edit::{self, Edit, Kind};
use super::exam::Exam;
use super::fairness::Fairness;
use super::{Options, lines};
use crate::engine::Rules;
use crate::lab::arena::{Estimate, Tally};
use crate::lab::study::{ConclusionKind, TOLERANCE};
use crate::search::Bot;

/// Skill is worth less if the stronger level's share falls by more than this.
const LESS_SKILL: f64 = 0.1;

/// What the parts of a proposal's cost weigh. A share that may be a point past the tolerance is
/// as bad as three steps of size, and a harm as three such points.
const UNFAIR_WEIGHT: f64 = 10.0;
const SIZE_WEIGHT: f64 = 0.03;
const HARM_WEIGHT: f64 = 0.3;
/// Drawing every game makes any shares even, and is worse than any other fair change.
const ALL_DRAWN_WEIGHT: f64 = 1.0;
const BIAS_WEIGHT: f64 = 0.5;
const SOLVED_WIN_WEIGHT: f64 = 0.02;
/// Between strong players: a bias counts for more, as it is known less well, and it has to fall by so
/// much for a change to be called fairer.
const STRONG_BIAS_WEIGHT: f64 = 1.0;
const LEAST_STRONG_GAIN: f64 = 0.15;

/// A change to a variant, or none for the game as it is.
#[derive(Clone)]
pub(crate) struct Proposal {
    /// Values for `--set`.
    pub(crate) set: Vec<String>,
    /// The same as lines of a variant file.
    pub(crate) lines: String,
    /// With the change.
    pub(crate) rules: Rules,
    pub(super) edits: Vec<Edit>,
    pub(super) tally: Tally,
    /// Whether that is of other games than those that chose the change.
    pub(super) is_judged: bool,
    /// The second player, who is the exam's if that has one, and its games.
    pub(super) second: (Bot, Tally),
    /// The stronger level's share against a weaker.
    pub(super) skill: Option<Estimate>,
    pub(super) exam: Option<Exam>,
    /// The exam says whether it is fair. Otherwise it can only object to what the tally says.
    pub(super) is_for_strong_play: bool,
    pub(super) weights: Option<String>,
}

impl Proposal {
    pub(super) fn of(candidate: &Candidate, options: &Options<'_>) -> Proposal {
        let Candidate { edits, rules, tally, .. } = candidate;
        Proposal {
            set: edit::sets(edits),
            lines: lines::of(&edit::settings(edits), rules, options),
            rules: rules.clone(),
            edits: edits.clone(),
            tally: tally.clone(),
            is_judged: false,
            second: (options.second_player(), Tally::new(rules)),
            skill: None,
            exam: None,
            is_for_strong_play: options.is_for_strong_play(),
            weights: None,
        }
    }

    /// Such as `komi`, or `opening+komi`.
    pub(super) fn kind(&self) -> String {
        self.edits.iter().map(|edit| edit.kind.name_and_size().0).collect::<Vec<&str>>().join("+")
    }

    /// Such as `a komi of 4 for White`.
    pub(crate) fn in_words(&self) -> String {
        self.edits.iter().map(|edit| edit.words.as_str()).collect::<Vec<&str>>().join("; ")
    }

    /// How it makes the game worse.
    pub(super) fn harms(&self, before: &Proposal) -> Vec<&'static str> {
        let skills = before.skill.zip(self.skill);
        let is_duller = skills.is_some_and(|(then, now)| then.is_surely_above(now, LESS_SKILL));
        let mut harms = self.tally.harms(&before.tally, before.may_grow());
        harms.extend(is_duller.then_some("skill counts for less"));
        harms
    }

    /// Whether it is so small a game that a longer one can only be better.
    pub(super) fn may_grow(&self) -> bool {
        self.is_for_strong_play && self.exam.as_ref().is_some_and(Exam::is_settled)
    }

    /// For those whom it is to be fair for.
    pub(super) fn is_fair(&self) -> bool {
        match self.is_for_strong_play {
            true => self.exam.as_ref().is_some_and(|exam| exam.is_complete && exam.is_passing()),
            false => self.tally.fairness() >= Fairness::Probable,
        }
    }

    /// The games of those players.
    pub(super) fn deciding_tally(&self) -> &Tally {
        self.exam.as_ref().and_then(Exam::tally).unwrap_or(&self.tally)
    }

    pub(super) fn cures(&self, before: &Proposal) -> bool {
        self.is_fair() && self.harms(before).is_empty()
    }

    /// One that only helps, or that does harm, is of no interest beside a cure. But a komi that
    /// draws every game says what the game is worth.
    pub(super) fn is_worth_showing(&self, before: &Proposal, has_cure: bool) -> bool {
        let is_komi = matches!(self.edits[..], [Edit { kind: Kind::Komi, .. }]);
        let is_wanted = match has_cure {
            true => self.cures(before) || is_komi && self.deciding_tally().bias() <= TOLERANCE,
            false => is_komi || !self.tally.is_no_game(&before.tally),
        };
        is_wanted && self.improves_on(before, is_komi)
    }

    fn improves_on(&self, before: &Proposal, is_komi: bool) -> bool {
        let Some(exam) = self.exam.as_ref().filter(|_| self.is_for_strong_play) else {
            return self.tally.improves_on(&before.tally);
        };
        let Some(strong) = exam.tally() else { return false };
        let is_fairer = strong.bias() + LEAST_STRONG_GAIN < before.deciding_tally().bias();
        let was_broken = before.exam.as_ref().is_some_and(|it| it.kind() == ConclusionKind::Broken);
        match exam.kind() {
            ConclusionKind::Broken => is_komi && is_fairer && strong.is_all_drawn(),
            ConclusionKind::Lopsided => is_fairer,
            _ => self.is_fair() || is_fairer || was_broken && !exam.is_settled(),
        }
    }

    /// The best proposal has the least. Fairness comes first, and then whether it lasts.
    pub(super) fn cost(&self, before: &Proposal) -> f64 {
        let harms = self.harms(before).len();
        let is_settled = self.exam.as_ref().is_some_and(Exam::is_settled);
        match self.exam.as_ref().and_then(Exam::tally) {
            Some(strong) => {
                STRONG_BIAS_WEIGHT * (strong.bias() + strong.error())
                    + SIZE_WEIGHT * f64::from(edit::size(&self.edits))
                    + HARM_WEIGHT * (harms as f64 + f64::from(is_settled))
                    + UNFAIR_WEIGHT * f64::from(!self.is_fair())
            }
            None => {
                cost([&self.tally, &self.second.1], &self.edits, harms)
                    + SOLVED_WIN_WEIGHT * f64::from(is_settled)
                    + 2.0 * UNFAIR_WEIGHT * f64::from(self.is_for_strong_play)
            }
        }
    }
}

/// What of [`Proposal::cost`] is known from the games of the two players.
pub(super) fn cost([tally, second]: [&Tally; 2], edits: &[Edit], harms: usize) -> f64 {
    UNFAIR_WEIGHT * (tally.bias() + 1.5 * tally.error() - TOLERANCE).max(0.0)
        + BIAS_WEIGHT * (tally.bias() + (second.sure_bias() - TOLERANCE).max(0.0))
        + SIZE_WEIGHT * f64::from(edit::size(edits))
        + HARM_WEIGHT * harms as f64
        + ALL_DRAWN_WEIGHT * f64::from(tally.is_all_drawn())
}
