//! The figures arranged in tables, for the terminal and the page alike.

use super::Study;
use super::finding::player_name;
use super::report::Report;
use crate::lab::arena::Z_95;
use crate::lab::comparison::{Cells, Comparison, percent};
use crate::search::Bot;
use crate::support::text::grouped;

/// Tables show only the first so many subjects. The JSON has all.
pub(super) const MOST_SHOWN: usize = 40;

impl Study {
    pub(super) fn shown(&self) -> &[Report] {
        &self.reports[..self.reports.len().min(MOST_SHOWN)]
    }

    /// A lone subject's samples stand side by side; several subjects have a table for each.
    pub(super) fn tables(&self) -> Vec<Comparison> {
        let mut tables: Vec<Comparison> = match self.shown() {
            [report] => {
                let columns = report.shown().map(|it| (vec![player_name(it.player)], it.cells()));
                vec![
                    Comparison::of("By the players' strength".to_owned(), columns.collect())
                        .without_idle_rows(),
                ]
            }
            _ => self.players().into_iter().map(|player| self.table_of(player)).collect(),
        };
        let climbers = if self.options.is_sweep {
            std::slice::from_ref(self.featured())
        } else {
            self.shown()
        };
        let skill = climbers.iter().map(|report| (report.label.parts.clone(), skill_cells(report)));
        tables.push(Comparison::of("The stronger player's points".to_owned(), skill.collect()));
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    /// A column for each subject, or in a sweep a short row.
    fn table_of(&self, player: Bot) -> Comparison {
        let title = format!("Between {} players", player_name(player));
        let is_main = self.main_player() == Some(player);
        let samples = self
            .shown()
            .iter()
            .filter_map(|it| Some((it, it.shown().find(|it| it.player == player)?)));
        if self.options.is_sweep {
            let rows = samples.map(|(report, sample)| (report.name(), sample.brief_cells()));
            return Comparison::of_rows(title, rows.collect());
        }
        let columns = samples.map(|(report, sample)| {
            (
                report.label.parts.clone(),
                if is_main { sample.cells() } else { sample.result_cells() },
            )
        });
        Comparison::of(title, columns.collect()).without_idle_rows()
    }
}

fn skill_cells(report: &Report) -> Cells {
    let mut cells = Cells::default();
    for (rung, share) in report.ladder.iter().filter_map(|it| Some((it, it.shown_share(Z_95)?))) {
        cells.text(
            rung.name(),
            format!("{} ±{}", percent(share.value), (100.0 * share.reach()).ceil()),
        );
        cells.text("  games", grouped(share.games));
    }
    cells
}
