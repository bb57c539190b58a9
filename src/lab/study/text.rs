//! A study as text for people, with colour codes for `anstream` to keep or drop.

use std::collections::BTreeSet;
use std::fmt;

use super::Study;
use super::finding::player_name;
use super::maps::MAPS;
use super::report::Report;
use super::tables::MOST_SHOWN;
use crate::engine::{FlipBy, Piece};
use crate::lab::comparison::{WIDTH, widest};
use crate::render::{Diagram, Paint, side_by_side, wrapped};
use crate::search::Bot;
use crate::support::text::{BOLD, counted, grouped, listed};

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{BOLD}{}{BOLD:#}\n",
            wrapped("", &self.first_sentence().unwrap_or_else(|| self.title()))
        )?;
        for verdict in self.verdicts(&self.reports) {
            for (index, sentence) in verdict.sentences.iter().enumerate() {
                let topic = if index == 0 { verdict.topic } else { "" };
                writeln!(f, "{}", wrapped(&format!("{BOLD}{topic:10}{BOLD:#}"), sentence))?;
            }
        }
        self.tables().iter().try_for_each(|table| write!(f, "{table}"))?;
        if let Some((mut table, swap)) = self.featured().by_first_move() {
            table
                .title
                .extend((self.reports.len() > 1).then(|| format!(" ({})", self.featured().name())));
            write!(f, "{table}")?;
            swap.iter().try_for_each(|sentence| writeln!(f, "{}", wrapped("", sentence)))?;
        }
        write_maps(f, self.featured())?;
        writeln!(f, "\n{}", wrapped("", &self.notes().join(" ")))
    }
}

impl Study {
    /// What it takes to read the figures, and to get them again.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes: Vec<String> = Vec::new();
        if self.is_interrupted {
            notes.push("The study was interrupted: these are the games that had ended.".to_owned());
        }
        if self.reports.len() > MOST_SHOWN {
            let all = grouped(self.reports.len() as u64);
            notes.push(format!("The tables show {MOST_SHOWN} of {all}; --json has them all."));
        }
        if self.options.player.is_none() && self.options.is_sweep {
            notes.push(
                "Of a range, skill is tried only at the value that level 4 finds fairest."
                    .to_owned(),
            );
        }
        if self.options.player != Some(Bot::Random) {
            notes.push("The computer's levels run from 1 to 10.".to_owned());
        }
        notes.push("± is how far luck may have moved a figure, 19 times in 20.".to_owned());
        if self.reports.iter().any(|report| report.subject.rules.settings().turn.swap) {
            notes.push("Player 1 begins, and Player 2 may swap.".to_owned());
        }
        notes.push(format!("Seed {}.", self.options.seed));
        notes.extend(self.weights_note());
        notes
    }

    fn weights_note(&self) -> Option<String> {
        let computer = self.players().into_iter().find(|&bot| bot != Bot::Random)?;
        let weights = |report: &Report| report.subject.searcher.description();
        let kinds: BTreeSet<String> = self.shown().iter().map(weights).collect();
        let users = |kind: &String| {
            let names = self.shown().iter().filter(|it| weights(it) == *kind).map(Report::name);
            format!("{kind} ({})", listed(names, "and"))
        };
        Some(match kinds.first() {
            _ if !computer.uses_weights() => "Computer: untrained.".to_owned(),
            Some(only) if kinds.len() == 1 => format!("Computer: {only}."),
            _ => format!(
                "Computer: {}. To compare like with like, use --player {computer}:untrained.",
                kinds.iter().map(users).collect::<Vec<String>>().join("; ")
            ),
        })
    }
}

/// The two most telling maps. The page has all.
fn write_maps(f: &mut fmt::Formatter<'_>, report: &Report) -> fmt::Result {
    let Some(sample) = report.best_detailed() else { return Ok(()) };
    let (rules, details) = (&report.subject.rules, &sample.details);
    let games = counted(details.games, &format!("{} game", player_name(sample.player)));
    let piece = |square| match rules.settings().board.unplayable.contains(&square) {
        true => Piece::Unplayable,
        false => Piece::Empty,
    };
    let flips = rules.seats().iter().any(|&seat| rules.settings().of(seat).flip.by != FlipBy::None);
    let second = if flips { "flips" } else { "played" };
    let blocks =
        MAPS.iter().filter(|map| ["holder_wins", second].contains(&map.key)).filter_map(|map| {
            let heat = map.heat(sample)?;
            let known = || heat.iter().filter_map(|(square, heat)| Some((square, heat.as_ref()?)));
            let diagram = Diagram::new(rules, piece)
                .labels(known().map(|(square, heat)| (square, heat.label.clone())))
                .painted(known().map(|(square, heat)| (square, Paint::of_heat(heat.level))));
            Some([vec![map.title.to_owned()], diagram.coloured().lines()].concat())
        });
    let blocks: Vec<Vec<String>> = blocks.collect();
    if !blocks.is_empty() {
        writeln!(f, "\n{BOLD}Each square{BOLD:#} ({}, {games})", report.name())?;
    }
    let abreast = side_by_side(&blocks);
    let lines = if widest(&abreast) <= WIDTH { abreast } else { blocks.join(&String::new()) };
    lines.iter().try_for_each(|line| writeln!(f, "{line}"))
}
