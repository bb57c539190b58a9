//! The figures arranged in tables, for the terminal and the page alike.

use super::measures::{self, Measure};
use super::sample::Sample;
use super::verdict::sample_of;
use super::{Dossier, Study};
use crate::lab::confidence::Z_95;
use crate::search::Bot;
use crate::support::text::grouped;

/// Tables show only the first so many subjects. The JSON has all.
pub(super) const MOST_SHOWN: usize = 40;

/// A column for each thing compared, and a row for each figure.
pub(in crate::lab) struct Comparison {
    pub(super) title: String,
    /// Each column's heading, in parts.
    pub(super) headings: Vec<Vec<String>>,
    /// A label, and a cell for each column.
    pub(super) rows: Vec<(String, Vec<String>)>,
}

/// A heading, and labelled cells.
type Column = (Vec<String>, Vec<(String, String)>);

impl Comparison {
    /// Columns need not have the same labels, as when seats differ; each keeps its order.
    pub(in crate::lab) fn of(title: String, columns: Vec<Column>) -> Comparison {
        let mut rows: Vec<(String, Vec<String>)> = Vec::new();
        for (column, (_, cells)) in columns.iter().enumerate() {
            let mut next: usize = 0;
            for (label, cell) in cells {
                let at = rows[next..].iter().position(|row| row.0 == *label).map(|at| next + at);
                if at.is_none() {
                    rows.insert(next, (label.clone(), vec!["-".to_owned(); columns.len()]));
                }
                next = at.unwrap_or(next) + 1;
                rows[next - 1].1[column].clone_from(cell);
            }
        }
        Comparison { title, headings: columns.into_iter().map(|column| column.0).collect(), rows }
    }

    /// The same on its side, for many things with few figures each.
    pub(super) fn of_rows(title: String, rows: Vec<(String, Vec<(String, String)>)>) -> Comparison {
        let columns = rows.into_iter().map(|(label, cells)| (vec![label], cells)).collect();
        let Comparison { title, headings, rows: figures } = Comparison::of(title, columns);
        let row = |(at, label): (usize, Vec<String>)| {
            (label.concat(), figures.iter().map(|figure| figure.1[at].clone()).collect())
        };
        let rows = headings.into_iter().enumerate().map(row).collect();
        Comparison { title, headings: figures.into_iter().map(|it| vec![it.0]).collect(), rows }
    }
}

impl Study {
    pub(super) fn shown(&self) -> &[Dossier] {
        &self.dossiers[..self.dossiers.len().min(MOST_SHOWN)]
    }

    /// A lone subject's samples stand side by side; several subjects have a table for each.
    pub(super) fn tables(&self) -> Vec<Comparison> {
        let mut tables: Vec<Comparison> = Vec::new();
        if let [dossier] = self.shown() {
            let column = |it: &Sample| (vec![it.player.to_string()], sample_cells(dossier, it));
            tables.push(Comparison::of(
                "Played by".to_owned(),
                dossier.played().map(column).collect(),
            ));
        } else if self.is_sweep {
            tables.extend(self.players.iter().map(|&player| self.sweep_table(player)));
        } else {
            for &player in &self.players {
                let column = |dossier: &Dossier| {
                    let sample = dossier.played().find(|sample| sample.player == player)?;
                    let is_main = self.main_players().contains(&player);
                    let cells = if is_main { sample_cells } else { share_cells };
                    Some((dossier.label.clone(), cells(dossier, sample)))
                };
                let columns = self.shown().iter().filter_map(column).collect();
                tables.push(Comparison::of(format!("Played by {player}"), columns));
            }
        }
        let compared =
            if self.is_sweep { std::slice::from_ref(self.featured()) } else { self.shown() };
        let skill = compared.iter().map(|dossier| (dossier.label.clone(), skill_cells(dossier)));
        tables.push(Comparison::of("Skill".to_owned(), skill.collect()));
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    /// A row for each value.
    fn sweep_table(&self, player: Bot) -> Comparison {
        let row = |dossier: &Dossier| {
            let (rules, sample) = (&dossier.subject.rules, sample_of(dossier, player)?);
            let others = measures::of_endings(rules, &sample.sums).into_iter();
            let others = others.filter(|it| ["draws", "length"].contains(&it.key)).filter_map(cell);
            Some((dossier.name(), share_cells(dossier, sample).into_iter().chain(others).collect()))
        };
        Comparison::of_rows(
            format!("Played by {player}"),
            self.shown().iter().filter_map(row).collect(),
        )
    }
}

fn cell(measure: Measure) -> Option<(String, String)> {
    Some((measure.label, measure.unit.figure(measure.estimate?)))
}

fn share_cells(dossier: &Dossier, Sample { sums, .. }: &Sample) -> Vec<(String, String)> {
    let shares = measures::shares(&dossier.subject.rules, sums).into_iter().filter_map(cell);
    [("games".to_owned(), grouped(sums.endings.results.games))].into_iter().chain(shares).collect()
}

fn sample_cells(dossier: &Dossier, Sample { sums, .. }: &Sample) -> Vec<(String, String)> {
    let mut cells = vec![("games".to_owned(), grouped(sums.endings.results.games))];
    cells.extend(measures::of_endings(&dossier.subject.rules, sums).into_iter().filter_map(cell));
    if sums.details.games > 0 {
        cells.push(("games followed".to_owned(), grouped(sums.details.games)));
        cells.extend(measures::of_details(sums).into_iter().filter_map(cell));
    }
    if sums.compared > 0 {
        cells.push(("distinct games".to_owned(), sums.distinct_in_words()));
    }
    cells
}

fn skill_cells(dossier: &Dossier) -> Vec<(String, String)> {
    let mut cells: Vec<(String, String)> = Vec::new();
    for rung in &dossier.ladder {
        let Some(share) = rung.share(Z_95) else { continue };
        let (value, reach) = (100.0 * share.value, (100.0 * share.reach()).ceil());
        cells.push((rung.name(), format!("{value:.0}% ±{reach}")));
        cells.push(("  games".to_owned(), grouped(share.games)));
    }
    let perfect = dossier.perfect.map(|perfect| perfect.in_words(&dossier.subject.rules));
    cells.extend(perfect.map(|result| ("perfect play".to_owned(), result)));
    cells
}
