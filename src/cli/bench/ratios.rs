//! `flipwright bench --ratios`

use std::io::{Write, stdout};

use serde::Serialize;

use super::measure;
use crate::cli::exit::Status;
use crate::cli::options::SetArgs;
use crate::cli::output::print_json;
use crate::engine::{Rules, State};
use crate::search::Work;
use crate::support::text::printable;
use crate::variant;

/// Rounds are interleaved and the best of each counts, since noise only ever slows.
const ROUNDS: usize = 3;
const PLAIN: &str = "othello";

#[derive(Serialize)]
struct Report<'a> {
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    variant: &'a str,
    #[serde(flatten)]
    against_plain: Ratios,
    same_size: Ratios,
}

#[derive(Serialize)]
struct Ratios {
    perft: f64,
    games: f64,
}

pub(super) fn run(variants: &[String], changes: &SetArgs, json: bool) -> anyhow::Result<Status> {
    let shipped = || variant::shipped().map(str::to_owned).collect();
    let names: Vec<String> = if variants.is_empty() { shipped() } else { variants.to_vec() };
    if !json {
        writeln!(
            stdout(),
            "Times slower than {PLAIN}, and than its rules on a board of that size:\n"
        )?;
        writeln!(
            stdout(),
            "| variant | perft | random games | perft, same size | games, same size |"
        )?;
        writeln!(stdout(), "|---|---|---|---|---|")?;
    }
    let mut rows: Vec<Row<'_>> = Vec::new();
    for name in &names {
        let [perft, games, sized_perft, sized_games] = ratios(&changes.load(name)?)?;
        if !json {
            let figures = format!("{perft:.1} | {games:.1} | {sized_perft:.1} | {sized_games:.1}");
            writeln!(stdout(), "| `{}` | {figures} |", printable(name))?;
        }
        let same_size = Ratios { perft: sized_perft, games: sized_games };
        rows.push(Row { variant: name, against_plain: Ratios { perft, games }, same_size });
    }
    if json {
        print_json(&Report { rows })?;
    }
    Ok(Status::Fine)
}

fn ratios(rules: &Rules) -> anyhow::Result<[f64; 4]> {
    let side = |key: &str, length: usize| format!("board.{key}={}", length.max(4));
    let size = [side("width", rules.width()), side("height", rules.height())];
    let mut firsts: Vec<State> = vec![rules.start(None, 0)?, Rules::load(PLAIN)?.start(None, 0)?];
    if (rules.width(), rules.height()) != (firsts[1].rules().width(), firsts[1].rules().height()) {
        firsts.push(variant::load(PLAIN, &size)?.start(None, 0)?);
    }
    let mut rates: Vec<[f64; 2]> = vec![[0.0; 2]; firsts.len()];
    for _ in 0..ROUNDS {
        for (first, best) in firsts.iter().zip(&mut rates) {
            for (work, best) in Work::sized_for(first, 2).into_iter().zip(best) {
                *best = best.max(measure(first.rules().name(), first, work).rate);
            }
        }
    }
    let (own, plain, sized) = (rates[0], rates[1], rates[rates.len() - 1]);
    Ok([plain[0] / own[0], plain[1] / own[1], sized[0] / own[0], sized[1] / own[1]])
}
