//! A study of one start as the studio shows it, at any stage.

use serde::Serialize;

use super::Study;
use super::finding::player_name;
use super::maps::{MAPS, Map};
use super::playtest::ConclusionJson;
use super::playtest::Sequel;
use super::sample::Sample;
use super::verdict::Verdict;
use crate::lab::arena::{Competitor, Estimate, Z_95};
use crate::lab::comparison::Unit;
use crate::support::text::counted;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct StudySummary {
    conclusion: ConclusionJson,
    verdict: Vec<Verdict>,
    samples: Vec<SampleSummary>,
    /// Whose games the maps are of, and how many.
    maps_from: String,
    maps: Vec<HeatMap>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SampleSummary {
    player: String,
    games: u64,
    shares: Vec<Share>,
    figures: Vec<LabelledFigure>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct LabelledFigure {
    label: String,
    value: String,
}

/// A side's or a player's share of the games, between the ends of its interval.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Share {
    name: String,
    /// The disc letter, for its colour.
    seat: Option<char>,
    value: f64,
    low: f64,
    high: f64,
    /// What a fair share would be.
    even: f64,
    label: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct HeatMap {
    title: &'static str,
    cells: Vec<HeatCell>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct HeatCell {
    square: String,
    /// From 0, cold, to 1.
    level: f64,
    label: String,
    detail: String,
}

impl Study {
    /// A finished study whose advice names no flag, as the page has none.
    pub(crate) fn without_flags(mut self) -> Study {
        self.reports.iter_mut().for_each(|report| report.sequel = Sequel::MoreGames);
        self
    }

    pub(crate) fn summary(&self) -> StudySummary {
        let (report, mapped) = (&self.reports[0], self.reports[0].best_detailed());
        let source = |it: &Sample| {
            format!("{}, {}.", self.between(it.player), counted(it.details.games, "game"))
        };
        StudySummary {
            conclusion: report.conclusion().into_json(&report.subject.rules),
            verdict: self.verdicts(&self.reports[..1]),
            samples: report.shown().map(sample_summary).collect(),
            maps_from: mapped.map(source).unwrap_or_default(),
            maps: MAPS.iter().filter_map(|map| heat_map(map, mapped?)).collect(),
        }
    }
}

impl Share {
    pub(in crate::lab) fn of(
        share: Estimate,
        name: String,
        seat: Option<char>,
        sides: usize,
    ) -> Share {
        let (Estimate { value, low, high, .. }, label) = (share, Unit::Percent.figure(share));
        Share { name, seat, value, low, high, even: 1.0 / sides as f64, label }
    }
}

fn sample_summary(sample: &Sample) -> SampleSummary {
    let (tally, rules, draws) = (&sample.tally, &sample.tally.rules, sample.figures().draws);
    let even = (1.0 - draws.map_or(0.0, |it| it.value)) / rules.sides().len() as f64;
    let bar = |part: Estimate, name, seat| Share { even, ..Share::of(part, name, seat, 1) };
    let share = |it: Competitor| {
        let seat = if let Competitor::Side(seat) = it { Some(rules.letter(seat)) } else { None };
        Some(bar(tally.rate(tally.wins(it), Z_95)?, it.name(rules), seat))
    };
    let draws = draws
        .filter(|it| it.value > 0.0)
        .map(|it| Share { even: 0.0, ..bar(it, "Drawn".to_owned(), None) });
    let figures = sample.cells().0.into_iter().filter(|(label, _)| label != "games");
    SampleSummary {
        player: player_name(sample.player),
        games: sample.tally.games(),
        shares: Competitor::judged(rules).into_iter().filter_map(share).chain(draws).collect(),
        figures: figures.map(|(label, value)| LabelledFigure { label, value }).collect(),
    }
}

fn heat_map(map: &Map, sample: &Sample) -> Option<HeatMap> {
    let heat = map.heat(sample)?;
    let cells = heat.iter().filter_map(|(square, heat)| {
        let (level, label, detail) =
            heat.as_ref().map(|it| (it.level, it.label.clone(), it.detail.clone()))?;
        Some(HeatCell { square: square.to_string(), level, label, detail })
    });
    Some(HeatMap { title: map.title, cells: cells.collect() })
}
