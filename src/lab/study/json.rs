//! A study as `study --json` prints it. `docs/studying.md` explains the fields.

use std::io::{self, Write};

use serde::Serialize;

use super::Study;
use super::figures::Figures;
use super::maps::MAPS;
use super::playtest::{ConclusionJson, Example, PerfectJson};
use super::report::{Report, Rung};
use super::sample::Sample;
use crate::engine::{Rules, Square};
use crate::lab::arena::{Competitor, Estimate, Results, Z_95};
use crate::lab::keyed::Keyed;
use crate::record::Openings;
use crate::support::text::json_line;

#[derive(Serialize)]
struct ReportJson<'a> {
    variant: &'a str,
    varied: Keyed<toml::Value>,
    start: &'a str,
    #[serde(flatten)]
    first: SampleJson,
    conclusion: ConclusionJson,
    example: Option<Example>,
    computer: Option<SampleJson>,
    stronger_computer: Option<SampleJson>,
    strongest_computer: Option<SampleJson>,
    ladder: Vec<RungJson>,
    perfect: Option<PerfectJson>,
    verdict: Keyed<String>,
    seed: u64,
    weights: String,
    interrupted: bool,
}

#[derive(Serialize)]
struct SampleJson {
    player: String,
    #[serde(flatten)]
    results: ResultsJson,
    mean_length: Option<f64>,
    opening: usize,
    openings: Option<usize>,
    distinct: u64,
    distinct_of: u64,
    estimates: Figures,
    margins: Vec<(f64, u64)>,
    choices_by_disc: Vec<Option<Estimate>>,
    squares: Keyed<Keyed<Estimate>>,
    first_moves: Vec<ResultsJson>,
}

/// Of all games, or of those that began with one move.
#[derive(Serialize)]
struct ResultsJson {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    first_move: Option<String>,
    games: u64,
    wins: Keyed<u64>,
    draws: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    player_wins: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    swaps: Option<u64>,
}

#[derive(Serialize)]
struct RungJson {
    stronger: String,
    weaker: String,
    share: Option<Estimate>,
}

impl Study {
    /// An array with an entry a line, so that thousands of them need little memory.
    pub(crate) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        for (index, report) in self.reports.iter().enumerate() {
            let line = json_line(&self.report_json(report));
            write!(out, "{}\n{line}", if index == 0 { "[" } else { "," })?;
        }
        writeln!(out, "\n]")
    }

    fn report_json<'a>(&self, report: &'a Report) -> ReportJson<'a> {
        let Report { subject, samples, ladder, playtest, .. } = report;
        let varied = subject.varied.iter().filter_map(|set| set.split_once('='));
        let rung = |rung @ Rung { stronger, weaker, .. }: &Rung| RungJson {
            stronger: stronger.to_string(),
            weaker: weaker.to_string(),
            share: rung.share(Z_95),
        };
        let later = |at: usize| {
            Some(self.sample_json(report, samples.get(at).filter(|it| it.planned > 0)?))
        };
        let verdicts = self.verdicts(std::slice::from_ref(report)).into_iter();
        ReportJson {
            variant: &subject.variant,
            // As `--set` reads a value: TOML, or else a string.
            varied: varied
                .map(|(key, it)| (key, it.parse().unwrap_or_else(|_| it.into())))
                .collect(),
            start: &subject.start().id,
            first: self.sample_json(report, &samples[0]),
            computer: later(1),
            stronger_computer: later(2),
            strongest_computer: later(3),
            conclusion: report.conclusion().into_json(&subject.rules),
            example: playtest.example(subject),
            ladder: ladder.iter().map(rung).collect(),
            perfect: playtest.proved.perfect().map(|perfect| perfect.to_json(subject)),
            verdict: verdicts.map(|it| (it.topic.to_lowercase(), it.sentences.join(" "))).collect(),
            seed: self.options.seed,
            weights: subject.searcher.description(),
            interrupted: self.is_interrupted,
        }
    }

    fn sample_json(&self, Report { subject, .. }: &Report, sample: &Sample) -> SampleJson {
        let (rules, tally) = (&subject.rules, &sample.tally);
        let square = |square: Square| {
            let maps = MAPS.iter().filter_map(|map| Some((map.key, map.estimate(sample, square)?)));
            Some((square, maps.collect::<Keyed<Estimate>>())).filter(|it| !it.1.is_empty())
        };
        let first_moves = tally.first_moves.iter();
        SampleJson {
            player: sample.player.to_string(),
            results: results_json(rules, None, &tally.results),
            mean_length: (tally.games() > 0).then(|| tally.length.value()),
            opening: subject.arena(&[sample.player], self.options).random_moves,
            openings: subject.openings.as_ref().map(Openings::count),
            distinct: tally.distinct().0,
            distinct_of: tally.distinct().1,
            estimates: sample.figures(),
            margins: tally.margins.iter().map(|(halves, n)| (f64::from(halves) / 2.0, n)).collect(),
            choices_by_disc: sample.choices_by_disc().collect(),
            squares: rules.settings().board.squares().filter_map(square).collect(),
            first_moves: first_moves
                .map(|(at, it)| results_json(rules, Some(at.to_string()), it))
                .collect(),
        }
    }
}

fn results_json(rules: &Rules, first_move: Option<String>, results: &Results) -> ResultsJson {
    let (swap, wins) = (rules.settings().turn.swap, |it: Competitor| results.wins(rules, it));
    ResultsJson {
        first_move,
        games: results.games,
        wins: Keyed::by_letter(rules, rules.seats(), |seat| wins(Competitor::Side(seat))),
        draws: results.draws,
        player_wins: swap.then(|| [0, 1].map(Competitor::Player).map(wins)),
        swaps: swap.then_some(results.swaps),
    }
}
