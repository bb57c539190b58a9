//! A study of one start as the studio shows it, at any stage.

use serde::Serialize;

use super::Study;
use super::maps::{MAPS, Map};
use super::sample::Sample;
use super::verdict::Verdict;
use crate::lab::arena::{Competitor, Estimate};
use crate::lab::comparison::Unit;
use crate::support::text::counted;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct StudySummary {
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
    pub(crate) fn summary(&self) -> StudySummary {
        let (report, mapped) = (&self.reports[0], self.reports[0].best_detailed());
        let source = |it: &Sample| {
            format!("{}, {}.", self.under(it.player), counted(it.details.games, "game"))
        };
        StudySummary {
            verdict: self.verdicts(&self.reports[..1]),
            samples: report.played().map(sample_summary).collect(),
            maps_from: mapped.map(source).unwrap_or_default(),
            maps: MAPS.iter().filter_map(|map| Some(heat_map(map, mapped?))).collect(),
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
    let rules = &sample.tally.rules;
    let share = |it: Competitor| {
        let seat = if let Competitor::Side(seat) = it { Some(rules.letter(seat)) } else { None };
        Some(Share::of(sample.share(it)?, it.name(rules), seat, rules.sides().len()))
    };
    let figures = sample.cells().0.into_iter().filter(|(label, _)| label != "games");
    SampleSummary {
        player: sample.player.to_string(),
        games: sample.tally.games(),
        shares: Competitor::judged(rules).into_iter().filter_map(share).collect(),
        figures: figures.map(|(label, value)| LabelledFigure { label, value }).collect(),
    }
}

fn heat_map(map: &Map, sample: &Sample) -> HeatMap {
    let heat = map.heat(sample);
    let cells = heat.iter().filter_map(|(square, heat)| {
        let (level, label, detail) =
            heat.as_ref().map(|it| (it.level, it.label.clone(), it.detail.clone()))?;
        Some(HeatCell { square: square.to_string(), level, label, detail })
    });
    HeatMap { title: map.title, cells: cells.collect() }
}
