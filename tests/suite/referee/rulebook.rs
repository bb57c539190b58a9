//! The rules of one seat's turns: `[flip]`, `[place]`, `[move]` and `[win]`.

use std::collections::BTreeSet;
use std::fmt::Debug;

use super::Spot;
use super::formulas::Formula;
use super::spec::COMPASS;

pub(super) type Ways = Vec<&'static str>;

#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub(super) by: &'static str,
    pub(super) directions: Ways,
    pub(super) min_run: usize,
    pub(super) max_run: Option<usize>,
    pub(super) across_holes: bool,
    pub(super) ring_closes: bool,
    pub(super) mixed_runs: bool,
    pub(super) locked: BTreeSet<Spot>,
    pub(super) locked_marks: Vec<&'static str>,
    pub(super) effect: &'static str,
    pub(super) chain: bool,
    pub(super) rule: &'static str,
    pub(super) opening_zone: BTreeSet<Spot>,
    pub(super) supply: Option<usize>,
    pub(crate) gravity: bool,
    pub(super) touch: Option<&'static str>,
    pub(super) avoid: Option<&'static str>,
    pub(super) neighbours: Ways,
    pub(super) only: Option<Formula>,
    pub(super) jump: Vec<usize>,
    pub(super) slide: Ways,
    pub(super) line: Option<usize>,
    pub(super) exact: bool,
    pub(super) row_directions: Ways,
    pub(super) captures: Option<usize>,
    pub(super) hold: BTreeSet<Spot>,
    pub(super) hold_count: Option<usize>,
    pub(super) wipe_out: bool,
    pub(super) losing_line: Option<usize>,
}

impl Default for Rulebook {
    fn default() -> Rulebook {
        Rulebook {
            by: "sandwich",
            directions: COMPASS.into(),
            min_run: 1,
            max_run: None,
            across_holes: false,
            ring_closes: false,
            mixed_runs: true,
            locked: BTreeSet::new(),
            locked_marks: Vec::new(),
            effect: "capture",
            chain: false,
            rule: "must-flip",
            opening_zone: BTreeSet::new(),
            supply: None,
            gravity: false,
            touch: None,
            avoid: None,
            neighbours: COMPASS.into(),
            only: None,
            jump: Vec::new(),
            slide: Vec::new(),
            line: None,
            exact: false,
            row_directions: COMPASS.into(),
            captures: None,
            hold: BTreeSet::new(),
            hold_count: None,
            wipe_out: false,
            losing_line: None,
        }
    }
}

impl Rulebook {
    pub(crate) fn moves_discs(&self) -> bool {
        !self.jump.is_empty() || !self.slide.is_empty()
    }

    pub(crate) fn has_goal(&self) -> bool {
        self.line.or(self.losing_line).or(self.captures).is_some()
            || self.wipe_out
            || !self.hold.is_empty()
    }

    pub(super) fn all_ways(&mut self) -> [&mut Ways; 4] {
        [&mut self.directions, &mut self.neighbours, &mut self.slide, &mut self.row_directions]
    }

    pub(super) fn all_squares(&mut self) -> [&mut BTreeSet<Spot>; 3] {
        [&mut self.locked, &mut self.opening_zone, &mut self.hold]
    }

    /// A line of TOML for each key.
    pub(super) fn lines(&self, squares: impl Fn(&BTreeSet<Spot>) -> String) -> Vec<String> {
        let jump = match &self.jump[..] {
            [_, _, ..] => format!("{:?}", self.jump),
            one => or_none(one.first()),
        };
        let slide = or_none((!self.slide.is_empty()).then_some(&self.slide));
        let marks: String = self.locked_marks.iter().map(|mark| format!("{mark:?}, ")).collect();
        vec![
            format!("flip.by = {:?}", self.by),
            format!("flip.directions = {}", ways(&self.directions)),
            format!("flip.min_run = {}", self.min_run),
            format!("flip.max_run = {}", or_none(self.max_run)),
            format!("flip.across_unplayable = {}", self.across_holes),
            format!("flip.ring_closes = {}", self.ring_closes),
            format!("flip.mixed_runs = {}", self.mixed_runs),
            format!("flip.locked = [{marks}{}", &squares(&self.locked)[1..]),
            format!("flip.effect = {:?}", self.effect),
            format!("flip.chain = {}", self.chain),
            format!("place.rule = {:?}", self.rule),
            format!("place.opening_zone = {}", squares(&self.opening_zone)),
            format!("place.supply = {}", or_none(self.supply)),
            format!("place.gravity = {}", self.gravity),
            format!("place.touch = {}", or_none(self.touch)),
            format!("place.avoid = {}", or_none(self.avoid)),
            format!("place.neighbours = {}", ways(&self.neighbours)),
            format!("place.only = {}", or_none(self.only.as_ref().map(Formula::text))),
            format!("move.jump = {jump}"),
            format!("move.slide = {slide}"),
            format!("win.line = {}", or_none(self.line)),
            format!("win.exact = {}", self.exact),
            format!("win.directions = {}", ways(&self.row_directions)),
            format!("win.captures = {}", or_none(self.captures)),
            format!("win.hold = {}", squares(&self.hold)),
            format!("win.hold_count = {}", or_none(self.hold_count)),
            format!("win.wipe_out = {}", self.wipe_out),
            format!("win.losing_line = {}", or_none(self.losing_line)),
        ]
    }
}

pub(super) fn or_none(value: Option<impl Debug>) -> String {
    value.map_or("\"none\"".to_owned(), |it| format!("{it:?}"))
}

fn ways(ways: &Ways) -> String {
    match ways[..] {
        ["ne", "se", "sw", "nw"] => "'diagonal'".to_owned(),
        _ => format!("{ways:?}"),
    }
}
