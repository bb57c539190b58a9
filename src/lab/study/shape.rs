//! How a game goes, whoever wins it: its length, its ends and its warning signs.

use super::figures::Figures;
use super::finding::Finding;
use super::sample::Sample;
use crate::engine::Cause;
use crate::lab::arena::{Estimate, Tally, Z_95, z_for_all};
use crate::lab::causes;
use crate::lab::comparison::percent;
use crate::support::text::listed;

/// With fewer games followed, even a plain fault would go unproved.
const FEWEST_TO_CLEAR: u64 = 100;

impl Sample {
    /// Each warning sign, and whether the game has it if the sample can tell, in a study of so many
    /// subjects.
    pub(super) fn signs(&self, subjects: usize) -> [(Option<bool>, &'static str); 9] {
        let (tally, rules, z) = (&self.tally, &self.tally.rules, z_for_all(subjects));
        let Figures { draws, wipe_outs, empty, choices, passes, decided, .. } = self.figures();
        let is_above = |figure: Option<Estimate>, bar: f64| {
            figure
                .filter(|it| (it.value - bar).abs() > z / Z_95 * it.reach())
                .map(|it| it.value > bar)
        };
        let is_below = |figure, bar: f64| is_above(figure, bar).map(|is_above| !is_above);
        let ends_more = |counts: &dyn Fn(Cause) -> bool, bar: f64| {
            let games =
                Cause::ALL.into_iter().filter(|&it| counts(it)).map(|it| tally.ended_by(it));
            let Estimate { low, high, .. } = tally.rate(games.sum(), z)?;
            (low > bar || high < bar).then_some(low > bar)
        };
        // A `turn.limit` is the author's way to end a game, and the others are safety nets.
        let is_planned = |cause| cause == Cause::TurnLimit && rules.settings().turn.limit.is_some();
        let is_limit =
            |cause| matches!(cause, Cause::QuietLimit | Cause::TurnLimit) && !is_planned(cause);
        let wipes_out = causes::possible(rules).contains(&Cause::WipeOut);
        let only_if = |applies: bool, has: Option<bool>| if applies { has } else { Some(false) };
        let lacks_goals = ends_more(&causes::is_goal, 0.1).map(|more| !more);
        let length = tally.length.value();
        let is_left_empty = is_above(empty, (length + tally.empty.value()) / 4.0);
        [
            (Some(length == 0.0), "over before it begins"),
            (is_above(draws, 0.25), "often drawn"),
            (only_if(!wipes_out, is_above(wipe_outs, 0.1)), "often a wipe-out"),
            (only_if(rules.logic().has_goals, lacks_goals), "seldom ends by a goal"),
            (ends_more(&is_limit, 0.25), "often runs into a limit on turns"),
            (
                only_if(
                    rules.fills() && rules.has_margins() && !is_planned(Cause::TurnLimit),
                    is_left_empty,
                ),
                "leaves much of the board empty",
            ),
            (is_below(choices, 3.0), "offers few choices"),
            (is_above(passes, length / 10.0), "has many passes"),
            (is_below(decided, 0.5), "decided early"),
        ]
    }

    /// The warning signs that it surely shows.
    pub(super) fn faults(&self, subjects: usize) -> impl Iterator<Item = &'static str> + use<> {
        self.signs(subjects).into_iter().filter(|sign| sign.0 == Some(true)).map(|sign| sign.1)
    }

    pub(super) fn shape(&self, subjects: usize) -> Finding {
        let (Figures { choices, decided, .. }, length) =
            (self.figures(), self.tally.length.value());
        let facts = [
            Some(match self.tally.rules.logic().moves_discs {
                true => format!("A game takes {length:.0} turns"),
                false => format!("A game places {length:.0} discs"),
            }),
            choices.map(|it| format!("offers {:.1} choices a turn", it.value)),
            decided.map(|it| format!("is decided {} of the way through", percent(it.value))),
        ];
        let facts = listed(facts.into_iter().flatten(), "and");
        let is_enough = self.details.games as f64 * self.tally.worth() >= FEWEST_TO_CLEAR as f64;
        let claim = match listed(self.faults(subjects), "and") {
            faults if !faults.is_empty() => faults,
            _ if is_enough => "nothing odd in how games go".to_owned(),
            _ => "too few games to judge".to_owned(),
        };
        Finding { claim, evidence: format!("{facts}.{}", ends(&self.tally).unwrap_or_default()) }
    }
}

/// What ended the games, the commonest first, where there is more than one way.
fn ends(tally: &Tally) -> Option<String> {
    let mut causes = causes::possible(&tally.rules);
    causes.retain(|&cause| tally.ended_by(cause) > 0);
    causes.sort_by_key(|&cause| std::cmp::Reverse(tally.ended_by(cause)));
    let part = |&cause: &Cause| {
        let share = match tally.ended_by(cause) as f64 / tally.games() as f64 {
            ..0.005 => "under 1%".to_owned(),
            share => percent(share),
        };
        format!("by {} in {share}", causes::names(cause).1)
    };
    let parts = listed(causes.iter().map(part), "and");
    (!causes.is_empty()).then(|| format!(" It ends {parts} of games."))
}
