//! The figures of a sample, each stated once for the table, the page and the JSON.

use super::details::PARTS;
use super::party::{Party, side_name};
use super::sample::Sums;
use super::stats::Estimate;
use crate::engine::{Cause, Rules, Seat};
use crate::lab::causes;
use crate::lab::confidence::Z_95;
use crate::support::text::printable;

/// How a figure is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lab) enum Unit {
    Percent,
    Number,
    /// A number whose sign matters.
    Lead,
}

/// One figure.
pub(super) struct Measure {
    /// Its name in JSON.
    pub(super) key: &'static str,
    /// Its name within that, if each side, player or end of a game has such a figure.
    pub(super) part: Option<String>,
    pub(super) label: String,
    pub(super) unit: Unit,
    pub(super) estimate: Option<Estimate>,
}

impl Unit {
    /// Such as `48.2%`.
    pub(in crate::lab) fn value(self, value: f64) -> String {
        match self {
            Unit::Percent => format!("{:.1}%", 100.0 * value),
            Unit::Number => format!("{value:.1}"),
            Unit::Lead if value.abs() < 0.05 => "0.0".to_owned(),
            Unit::Lead => format!("{value:+.1}"),
        }
    }

    /// Such as `48.2% ±3.1`, with the longer side of the interval, rounded up.
    pub(in crate::lab) fn figure(self, estimate: Estimate) -> String {
        let reach = estimate.reach() * if self == Unit::Percent { 100.0 } else { 1.0 };
        // The small step down keeps an exact 0.5 from becoming 0.6.
        let reach = (reach * 10.0 - 1e-9).ceil().abs() / 10.0;
        let reach = if reach.is_finite() { format!("{reach:.1}") } else { "?".to_owned() };
        format!("{} ±{reach}", self.value(estimate.value))
    }
}

fn measure(key: &'static str, label: &str, unit: Unit, estimate: Option<Estimate>) -> Measure {
    Measure { key, part: None, label: label.to_owned(), unit, estimate }
}

impl Measure {
    fn of(self, part: impl ToString) -> Measure {
        Measure { part: Some(part.to_string()), ..self }
    }
}

/// Wins and a part of the draws: the one figure that people are shown of a side or a player.
fn share(rules: &Rules, Sums { endings, .. }: &Sums, party: Party) -> Measure {
    let (label, share) =
        (format!("{}'s share", party.name(rules)), endings.results.share(party, Z_95));
    match party {
        Party::Side(seat) => measure("share", &label, Unit::Percent, share).of(rules.letter(seat)),
        Party::Player(index) => measure("player_share", &label, Unit::Percent, share).of(index + 1),
    }
}

/// Each side's share, and under the swap rule how the players fare.
pub(super) fn shares(rules: &Rules, sums: &Sums) -> Vec<Measure> {
    let of = |parties: Vec<Party>| parties.into_iter().map(|party| share(rules, sums, party));
    let mut measures: Vec<Measure> = of(Party::sides(rules)).collect();
    if rules.settings().turn.swap {
        let swaps = Estimate::share(sums.endings.results.swaps, sums.endings.results.games);
        measures.extend(of(Party::judged(rules)));
        measures.push(measure("swaps", "swaps", Unit::Percent, swaps));
    }
    measures
}

/// Each seat's outright wins and its share, for the JSON. In a team they are the team's.
pub(super) fn by_seat(rules: &Rules, sums: &Sums) -> Vec<Measure> {
    let both = |&seat: &Seat| {
        let wins =
            Estimate::share(sums.endings.results.wins[seat.index()], sums.endings.results.games);
        let wins = measure("wins", "wins", Unit::Percent, wins).of(rules.letter(seat));
        [wins, share(rules, sums, Party::Side(seat))]
    };
    rules.seats().iter().flat_map(both).collect()
}

/// The figures that come from all of a sample's games.
pub(super) fn of_endings(rules: &Rules, sums: &Sums) -> Vec<Measure> {
    let endings = &sums.endings;
    let komi = rules.sides()[1..].iter().map(|&side| {
        let label = format!("even komi, {}", printable(rules.seat_name(side)));
        measure("even_komi", &label, Unit::Lead, endings.even_komi(rules, side))
            .of(rules.letter(side))
    });
    let ended_by = |cause: Cause| {
        let ((key, words), games) = (causes::names(cause), endings.causes[cause as usize]);
        // The limit on all turns is no news until a game reaches it.
        let share = Estimate::share(games, endings.results.games)
            .filter(|_| games > 0 || cause != Cause::TurnLimit);
        measure("ended_by", &format!("ended by {words}"), Unit::Percent, share).of(key)
    };
    let margins = endings.margins.mean();
    let halved = |estimate: Option<Estimate>| estimate.map(|halves| halves.times(0.5));
    let margin = match rules.sides() {
        &[first, _] => format!("{}'s lead", side_name(rules, first)),
        _ => "winner's lead".to_owned(),
    };
    let length = if rules.logic().moves_discs { "turns played" } else { "discs placed" };
    let mut measures = shares(rules, sums);
    measures.extend([
        measure(
            "draws",
            "draws",
            Unit::Percent,
            Estimate::share(endings.results.draws, endings.results.games),
        ),
        measure("margin", &margin, Unit::Lead, halved(margins.estimate())),
        measure("spread", "its spread", Unit::Number, halved(endings.margins.spread())),
    ]);
    measures.extend(komi);
    measures.extend(causes::possible(rules).into_iter().map(ended_by));
    measures.extend([
        measure("length", length, Unit::Number, endings.length.estimate()),
        measure("empty", "left empty", Unit::Number, endings.empty.estimate()),
    ]);
    measures
}

/// The figures that come from the games that were followed move by move.
pub(super) fn of_details(Sums { details, .. }: &Sums) -> Vec<Measure> {
    let whole = |estimate: Option<Estimate>| estimate.map(|parts| parts.times(1.0 / PARTS as f64));
    let wipe_outs = Estimate::share(details.wipe_outs, details.games);
    vec![
        measure("choices", "choices a turn", Unit::Number, whole(details.choices.estimate())),
        measure("passes", "passes", Unit::Number, details.passes.estimate()),
        measure("wipe_outs", "wipe-outs", Unit::Percent, wipe_outs),
        measure("lead_changes", "lead changes", Unit::Number, details.lead_changes.estimate()),
        measure("decided", "decided at", Unit::Percent, whole(details.decided.estimate())),
    ]
}

/// Both kinds.
pub(super) fn all(rules: &Rules, sums: &Sums) -> Vec<Measure> {
    of_endings(rules, sums).into_iter().chain(of_details(sums)).collect()
}
