//! A study of one start as the studio shows it, at any stage.

use serde_json::{Value, json};

use super::maps::{MAPS, Map};
use super::measures::{self, Unit};
use super::party::Party;
use super::sample::Sample;
use super::stats::Estimate;
use super::{Dossier, Study};
use crate::engine::Rules;
use crate::lab::confidence::Z_95;
use crate::support::text::counted;

impl Study {
    /// The fields of a `Judgement` in `studio/web/protocol.js`, but for its progress.
    pub(crate) fn at_a_glance(&self) -> Value {
        let dossier: &Dossier = &self.dossiers[0];
        let (rules, mapped) = (&dossier.subject.rules, dossier.best_detailed());
        let verdicts = self.verdicts(&self.dossiers[..1]).into_iter();
        let verdicts = verdicts.map(|it| json!({"topic": it.topic, "sentences": it.sentences}));
        let maps =
            mapped.into_iter().flat_map(|it| MAPS.iter().map(move |map| heat(map, rules, it)));
        let source = |sample: &Sample| {
            format!(
                "{}, {}.",
                self.under(sample.player),
                counted(sample.sums.details.games, "game")
            )
        };
        json!({
            "verdict": verdicts.collect::<Value>(),
            "samples": dossier.played().map(|sample| figures(rules, sample)).collect::<Value>(),
            "mapsFrom": mapped.map(source).unwrap_or_default(),
            "maps": maps.collect::<Value>(),
        })
    }
}

impl Estimate {
    /// A `Share` of the protocol, for one of so many parties.
    pub(in crate::lab) fn as_share(self, name: &str, seat: Option<char>, parties: usize) -> Value {
        json!({
            "name": name,
            "seat": seat,
            "value": self.value,
            "low": self.low,
            "high": self.high,
            "even": 1.0 / parties as f64,
            "label": Unit::Percent.figure(self),
        })
    }
}

fn figures(rules: &Rules, sample: &Sample) -> Value {
    let parties = Party::judged(rules);
    let share = |&party: &Party| {
        let seat = if let Party::Side(seat) = party { Some(rules.letter(seat)) } else { None };
        Some(sample.sums.endings.results.share(party, Z_95)?.as_share(
            &party.name(rules),
            seat,
            parties.len(),
        ))
    };
    let measures = measures::all(rules, &sample.sums).into_iter();
    let figures = measures
        .filter_map(|it| Some(json!({"label": it.label, "value": it.unit.figure(it.estimate?)})));
    json!({
        "player": sample.player.to_string(),
        "games": sample.sums.endings.results.games,
        "shares": parties.iter().filter_map(share).collect::<Value>(),
        "figures": figures.collect::<Value>(),
    })
}

fn heat(map: &Map, rules: &Rules, sample: &Sample) -> Value {
    let heat = map.heat(rules, &sample.sums.details);
    let cells = heat.iter().filter_map(|(square, heat)| {
        let heat = heat.as_ref()?;
        Some(json!({"square": square.to_string(), "level": heat.level, "label": heat.label, "detail": heat.detail}))
    });
    json!({"title": map.title, "cells": cells.collect::<Value>()})
}
