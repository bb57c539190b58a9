//! A study as text for people, with colour codes for `anstream` to keep or drop.

use std::collections::BTreeSet;
use std::fmt;

use textwrap::core::display_width;

use super::maps::MAPS;
use super::tables::{Comparison, MOST_SHOWN};
use super::{Dossier, Study};
use crate::engine::{FlipBy, Piece};
use crate::render::{Diagram, Paint, side_by_side, wrapped};
use crate::search::Bot;
use crate::support::text::{BOLD, counted, grouped, listed, printable};

const WIDTH: usize = 80;
const GAP: usize = 2;

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{BOLD}{}{BOLD:#}\n", wrapped("", &self.title()))?;
        for verdict in self.verdicts(&self.dossiers) {
            for (index, sentence) in verdict.sentences.iter().enumerate() {
                let topic = if index == 0 { verdict.topic } else { "" };
                writeln!(f, "{}", wrapped(&format!("{BOLD}{topic:10}{BOLD:#}"), sentence))?;
            }
        }
        self.tables().iter().try_for_each(|table| write!(f, "{table}"))?;
        if let Some((mut table, swap)) = self.featured().by_first_move() {
            table.title.extend(
                (self.dossiers.len() > 1).then(|| format!(" ({})", self.featured().name())),
            );
            write!(f, "{table}")?;
            swap.iter().try_for_each(|sentence| writeln!(f, "{}", wrapped("", sentence)))?;
        }
        write_maps(f, self.featured())?;
        writeln!(f, "\n{}", wrapped("", &self.notes().join(" ")))
    }
}

impl Study {
    /// The variants' names.
    pub(super) fn title(&self) -> String {
        let mut names: Vec<&str> = self.dossiers.iter().map(|it| it.subject.rules.name()).collect();
        names.dedup();
        let title = match &names[..] {
            [.., _, _, _, _, _] => counted(names.len() as u64, "variant"),
            few => listed(few, "and"),
        };
        format!("A study of {}", printable(&title))
    }

    /// What it takes to read the figures, and to get them again.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes: Vec<String> = Vec::new();
        if self.is_interrupted {
            notes.push("The study was interrupted: these are the games that had ended.".to_owned());
        }
        if self.dossiers.len() > MOST_SHOWN {
            let all = grouped(self.dossiers.len() as u64);
            notes.push(format!("The tables show {MOST_SHOWN} of {all}; --json has them all."));
        }
        let is_short = |dossier: &Dossier| dossier.samples.len() < 3 || dossier.ladder.len() < 3;
        if self.is_sweep && !self.is_narrow {
            notes.push("Of a range, only the fairest value climbs the ladder.".to_owned());
        } else if !self.is_narrow && self.dossiers.iter().any(is_short) {
            notes.push(
                "Computer games that would take too long were left out: ask for them with \
                 --player computer:LEVEL --games N."
                    .to_owned(),
            );
        }
        notes.push("± is a 95% interval. A seat's share counts its part of a draw.".to_owned());
        if self.dossiers.iter().any(|dossier| dossier.subject.rules.settings().turn.swap) {
            notes.push("Player 1 begins, and Player 2 may swap.".to_owned());
        }
        notes.push(format!("Seed {}.", self.seed));
        notes.extend(self.weights_note());
        notes
    }

    fn weights_note(&self) -> Option<String> {
        let computer = self.players.iter().copied().find(|&bot| bot != Bot::Random)?;
        let weights = |dossier: &Dossier| dossier.subject.searcher.description();
        let kinds: BTreeSet<String> = self.shown().iter().map(weights).collect();
        let users = |kind: &String| {
            let names = self.shown().iter().filter(|it| weights(it) == *kind).map(Dossier::name);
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

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_table(f, self)
    }
}

/// As many columns at a time as fit.
fn write_table(f: &mut fmt::Formatter<'_>, table: &Comparison) -> fmt::Result {
    let height = table.headings.iter().map(Vec::len).max().unwrap_or(0);
    let labels = table.rows.iter().map(|row| row.0.clone());
    let labels: Vec<String> = vec![String::new(); height].into_iter().chain(labels).collect();
    let column = |(index, heading): (usize, &Vec<String>)| {
        let blanks = vec![String::new(); height - heading.len()].into_iter();
        let cells = table.rows.iter().map(|row| row.1[index].clone());
        aligned(blanks.chain(heading.iter().cloned()).chain(cells).collect())
    };
    let mut columns = table.headings.iter().enumerate().map(column).peekable();
    let label_width = widest(&labels);
    writeln!(f, "\n{BOLD}{}{BOLD:#}", table.title)?;
    while columns.peek().is_some() {
        let padded =
            |label: &String| format!("{label}{}", " ".repeat(label_width - display_width(label)));
        let mut lines: Vec<String> = labels.iter().map(padded).collect();
        while let Some(column) = columns
            .next_if(|next| widest(&lines) == label_width || widest(&lines) + widest(next) <= WIDTH)
        {
            lines.iter_mut().zip(column).for_each(|(line, cell)| line.push_str(&cell));
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))?;
        if columns.peek().is_some() {
            writeln!(f)?;
        }
    }
    Ok(())
}

fn widest(lines: &[String]) -> usize {
    lines.iter().map(|line| display_width(line)).max().unwrap_or(0)
}

fn aligned(cells: Vec<String>) -> Vec<String> {
    let width = widest(&cells) + GAP;
    cells.iter().map(|cell| format!("{}{cell}", " ".repeat(width - display_width(cell)))).collect()
}

/// The two most telling maps. The page has all.
fn write_maps(f: &mut fmt::Formatter<'_>, dossier: &Dossier) -> fmt::Result {
    let Some(sample) = dossier.best_detailed() else { return Ok(()) };
    let (rules, details) = (&dossier.subject.rules, &sample.sums.details);
    let games = counted(details.games, &format!("{} game", sample.player));
    writeln!(f, "\n{BOLD}Each square{BOLD:#} ({}, {games})", dossier.name())?;
    let piece = |square| match rules.settings().board.unplayable.contains(&square) {
        true => Piece::Unplayable,
        false => Piece::Empty,
    };
    let flips = rules.seats().iter().any(|&seat| rules.settings().of(seat).flip.by != FlipBy::None);
    let second = if flips { "flips" } else { "played" };
    let blocks = MAPS.iter().filter(|map| ["holder_wins", second].contains(&map.key)).map(|map| {
        let heat = map.heat(rules, details);
        let known = || heat.iter().filter_map(|(square, heat)| Some((square, heat.as_ref()?)));
        let diagram = Diagram::new(rules, piece)
            .labels(known().map(|(square, heat)| (square, heat.label.clone())))
            .painted(known().map(|(square, heat)| (square, Paint::of_heat(heat.level))));
        [vec![map.title.to_owned()], diagram.coloured().lines()].concat()
    });
    let blocks: Vec<Vec<String>> = blocks.collect();
    let abreast = side_by_side(&blocks);
    let lines = if widest(&abreast) <= WIDTH { abreast } else { blocks.join(&String::new()) };
    lines.iter().try_for_each(|line| writeln!(f, "{line}"))
}
