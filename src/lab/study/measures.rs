//! The figures of a sample, each stated once for the table, the page and the JSON.

use super::details::PARTS;
use super::sample::Sums;
use super::stats::Estimate;
use crate::engine::{Rules, Seat};
use crate::lab::confidence::Z_95;
use crate::support::text::printable;

/// How a figure is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Percent,
    Number,
    /// A number whose sign matters.
    Lead,
}

/// One figure.
pub(super) struct Measure {
    /// Its name in JSON.
    pub(super) key: &'static str,
    /// The disc letter, if each seat has such a figure.
    pub(super) seat: Option<char>,
    pub(super) label: String,
    pub(super) unit: Unit,
    pub(super) estimate: Option<Estimate>,
}

impl Unit {
    /// Such as `48.2%`.
    pub(super) fn value(self, value: f64) -> String {
        match self {
            Unit::Percent => format!("{:.1}%", 100.0 * value),
            Unit::Number => format!("{value:.1}"),
            Unit::Lead if value.abs() < 0.05 => "0.0".to_owned(),
            Unit::Lead => format!("{value:+.1}"),
        }
    }

    /// Such as `48.2% ±3.1`, with the longer side of the interval, rounded up.
    pub(super) fn figure(self, estimate: Estimate) -> String {
        let reach = estimate.reach() * if self == Unit::Percent { 100.0 } else { 1.0 };
        // The small step down keeps an exact 0.5 from becoming 0.6.
        let reach = (reach * 10.0 - 1e-9).ceil().abs() / 10.0;
        let reach = if reach.is_finite() { format!("{reach:.1}") } else { "?".to_owned() };
        format!("{} ±{reach}", self.value(estimate.value))
    }
}

fn measure(key: &'static str, label: &str, unit: Unit, estimate: Option<Estimate>) -> Measure {
    Measure { key, seat: None, label: label.to_owned(), unit, estimate }
}

/// Each seat's wins and its part of the draws: the one figure that people are shown of it.
pub(super) fn shares(rules: &Rules, Sums { endings, .. }: &Sums) -> Vec<Measure> {
    let share = |&seat: &Seat| {
        let label = format!("{}'s share", printable(rules.seat_name(seat)));
        let share = measure("share", &label, Unit::Percent, endings.share(seat, Z_95));
        Measure { seat: Some(rules.letter(seat)), ..share }
    };
    rules.seats().iter().map(share).collect()
}

/// The games that each seat won alone, for the JSON.
pub(super) fn wins(rules: &Rules, Sums { endings, .. }: &Sums) -> Vec<Measure> {
    let wins = |&seat: &Seat| {
        let wins = Estimate::share(endings.wins[seat.index()], endings.games);
        Measure { seat: Some(rules.letter(seat)), ..measure("wins", "wins", Unit::Percent, wins) }
    };
    rules.seats().iter().map(wins).collect()
}

/// The figures that come from all of a sample's games.
pub(super) fn of_endings(rules: &Rules, sums: &Sums) -> Vec<Measure> {
    let endings = &sums.endings;
    let name = |seat: Seat| printable(rules.seat_name(seat));
    let letter = |seat: Seat| Some(rules.letter(seat));
    let komi = rules.seats()[1..].iter().map(|&seat| {
        let (label, komi) = (format!("even komi, {}", name(seat)), endings.even_komi(rules, seat));
        Measure { seat: letter(seat), ..measure("even_komi", &label, Unit::Lead, komi) }
    });
    let margins = endings.margins.mean();
    let halved = |estimate: Option<Estimate>| estimate.map(|halves| halves.times(0.5));
    let margin = match rules.seats() {
        &[first, _] => format!("{}'s lead", name(first)),
        _ => "winner's lead".to_owned(),
    };
    let mut measures = shares(rules, sums);
    measures.extend([
        measure("draws", "draws", Unit::Percent, Estimate::share(endings.draws, endings.games)),
        measure("margin", &margin, Unit::Lead, halved(margins.estimate())),
        measure("spread", "its spread", Unit::Number, halved(endings.margins.spread())),
    ]);
    measures.extend(komi);
    measures.extend([
        measure("length", "discs placed", Unit::Number, endings.length.estimate()),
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
