//! A study as `study --json` prints it.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::endings::letters;
use super::maps::MAPS;
use super::sample::Sample;
use super::stats::Mean;
use super::{Dossier, Study, Subject, measures};
use crate::lab::confidence::Z_95;
use crate::record::Openings;
use crate::search::Bot;
use crate::support::text::json_line;

impl Study {
    /// An array with an entry a line, so that thousands of them need little memory.
    pub(crate) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        for (index, entry) in self.to_json().enumerate() {
            let line = json_line(&entry);
            write!(out, "{}\n{line}", if index == 0 { "[" } else { "," })?;
        }
        writeln!(out, "\n]")
    }

    /// An entry for each subject.
    pub(crate) fn to_json(&self) -> impl Iterator<Item = Value> {
        self.dossiers.iter().map(|dossier| self.dossier_json(dossier))
    }

    fn dossier_json(&self, dossier: &Dossier) -> Value {
        let subject = &dossier.subject;
        let varied = subject.varied.iter().filter_map(|set| set.split_once('='));
        let varied: Map<String, Value> = varied.map(|(key, it)| (key.into(), typed(it))).collect();
        let rungs = dossier.ladder.iter().map(|rung| {
            let (stronger, weaker) = (rung.stronger.to_string(), rung.weaker.to_string());
            json!({"stronger": stronger, "weaker": weaker, "share": rung.share(Z_95)})
        });
        let perfect = dossier.perfect.map(|perfect| perfect.to_json(&subject.rules));
        let verdicts = self.verdicts(std::slice::from_ref(dossier));
        let verdict: Map<String, Value> = verdicts
            .iter()
            .map(|it| (it.topic.to_lowercase(), it.sentences.join(" ").into()))
            .collect();
        let sample_json = |sample: &Sample| sample_json(subject, sample, self.opening_moves);
        joined([
            json!({"variant": subject.variant, "varied": varied, "start": subject.start().id}),
            sample_json(&dossier.samples[0]),
            json!({
                "computer": dossier.samples.get(1).map(sample_json),
                "stronger_computer": dossier.samples.get(2).map(sample_json),
                "ladder": rungs.collect::<Vec<Value>>(),
                "perfect": perfect,
                "verdict": verdict,
                "seed": self.seed,
                "weights": subject.searcher.description(),
                "interrupted": self.is_interrupted,
            }),
        ])
    }
}

fn joined<const N: usize>(objects: [Value; N]) -> Value {
    let fields = objects.into_iter().filter_map(|object| match object {
        Value::Object(fields) => Some(fields),
        _ => None,
    });
    Value::Object(fields.flatten().collect())
}

/// A varied value as `--set` reads it: TOML, or else a string.
fn typed(value: &str) -> Value {
    let parsed = value.parse::<toml::Value>().ok().and_then(|it| serde_json::to_value(it).ok());
    parsed.unwrap_or_else(|| value.into())
}

fn sample_json(subject: &Subject, sample: &Sample, opening_moves: usize) -> Value {
    let (rules, sums) = (&subject.rules, &sample.sums);
    let mut estimates = json!({});
    for measure in measures::by_seat(rules, sums).into_iter().chain(measures::all(rules, sums)) {
        let place = &mut estimates[measure.key];
        match measure.part {
            Some(part) => place[part] = json!(measure.estimate),
            None => *place = json!(measure.estimate),
        }
    }
    let mut squares = json!({});
    for map in &MAPS {
        for (square, estimate) in map.estimates(rules, &sums.details).iter() {
            if let Some(estimate) = estimate {
                squares[square.to_string()][map.key] = json!(estimate);
            }
        }
    }
    let margins =
        sums.endings.margins.iter().map(|(halves, games)| (f64::from(halves) / 2.0, games));
    let mut fields = json!({
        "player": sample.player.to_string(),
        "games": sums.endings.results.games,
        "wins": letters(rules, sums.endings.results.wins),
        "draws": sums.endings.results.draws,
        "mean_length": sums.endings.length.estimate().map(|length| length.value),
        "opening": if sample.player == Bot::Random { 0 } else { opening_moves },
        "openings": subject.openings.as_ref().map(Openings::count),
        "distinct": sums.fingerprints.len(),
        "distinct_of": sums.compared,
        "estimates": estimates,
        "margins": margins.collect::<Vec<(f64, u64)>>(),
        "choices_by_disc": sums.details.choices_by_disc.iter().map(Mean::estimate).collect::<Vec<_>>(),
        "squares": squares,
        "first_moves": sums.first_moves.to_json(rules),
    });
    sums.endings.results.add_swaps_to(&mut fields, rules);
    fields
}
