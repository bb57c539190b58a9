//! Checks what a well-formed file means, and turns it into settings.

mod board;
mod combinations;
mod formulas;
mod names;
mod openings;
mod pictures;
mod play;
mod regions;
mod seats;
mod starts;
mod warnings;

use super::file::VariantFile;
use super::report::Report;
use super::sources::Span;
use super::values::Given;
use crate::engine::{Move, OwnRules, Rules, SeatRules, Settings};
use formulas::Formulas;
use regions::Regions;

pub(crate) use warnings::KeySpans;
pub(super) use warnings::{Ancestor, Layers, warn};

/// The report, and what later keys are checked against. What a mistake has left unknown is `None`,
/// and nothing is checked against it, so that one mistake gives one error.
struct Resolver<'a> {
    report: &'a mut Report,
    size: Option<Size>,
    seats: Option<Vec<SeatRules>>,
    regions: Regions,
    formulas: Formulas,
}

#[derive(Clone, Copy)]
struct Size {
    width: usize,
    height: usize,
    /// Where it is given.
    span: Span,
}

/// Text for people to read, which counts as left out if it is blank.
fn text(key: &Given<String>) -> Option<&str> {
    key.value().map(String::as_str).filter(|text| !text.trim().is_empty())
}

/// The file's rules, unless the report has or gains an error.
pub(super) fn rules(file: &VariantFile, stem: &str, report: &mut Report) -> Option<Rules> {
    let mut resolver = Resolver {
        report,
        size: None,
        seats: None,
        regions: Regions::default(),
        formulas: Formulas::default(),
    };
    resolver.seats = resolver.seats(&file.seats);
    let (board, map_discs) = resolver.board(file);
    let define = resolver.read_names(file, &board);
    let common = resolver.seat_rules(file.common(), &file.board.grid);
    let own = resolver.own_rules(file, &common);
    let OwnRules { flip, place, movement, win } = common;
    let turn = resolver.turn(&file.turn);
    let own_rules = resolver.rules(file);
    let is_playable = resolver.report.errors() == 0;
    let score = resolver.score(&file.score);
    let starts = resolver.starts(file, &board, &map_discs, &turn);
    let is_sound: Vec<bool> = starts.iter().map(Option::is_some).collect();
    let settings = Settings {
        name: text(&file.name).unwrap_or(stem).to_owned(),
        notes: text(&file.notes).map(str::to_owned),
        about: text(&file.about).map(str::to_owned),
        board,
        seats: resolver.seats.clone().filter(|_| is_playable)?,
        starts: starts.into_iter().flatten().collect(),
        flip,
        place,
        movement,
        win,
        own,
        turn,
        score,
        marks: resolver.formulas.marks.clone(),
        rules: own_rules,
        define,
    };
    combinations::check(file, &settings, resolver.report)?;
    let rules = Rules::compile(settings);
    let written = file.starts.items().iter().zip(is_sound).filter(|&(_, is_sound)| is_sound);
    let starts = written.zip(&rules.settings().starts);
    let openings: Vec<Vec<Vec<Move>>> =
        starts.map(|((table, _), start)| resolver.try_start(&rules, start, table)).collect();
    (resolver.report.errors() == 0).then(|| with_openings(rules, openings))
}

/// Only play tells whether two squares of an opening are one turn, so that is put right last.
fn with_openings(rules: Rules, openings: Vec<Vec<Vec<Move>>>) -> Rules {
    if rules.settings().starts.iter().map(|start| &start.openings).eq(&openings) {
        return rules;
    }
    let mut settings = rules.settings().clone();
    settings.starts.iter_mut().zip(openings).for_each(|(start, its)| start.openings = its);
    Rules::compile(settings)
}
