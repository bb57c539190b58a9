//! Figures as people read them, and tables that set them side by side.

use std::fmt;

use textwrap::core::display_width;

use super::arena::Estimate;
use crate::support::text::BOLD;

/// The columns of a terminal.
pub(super) const WIDTH: usize = 80;
const GAP: usize = 2;

/// How a figure is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Percent,
    Number,
    /// A number whose sign matters.
    Lead,
}

impl Unit {
    /// Such as `48.2%`.
    pub(super) fn value(self, value: f64) -> String {
        match self {
            Unit::Percent => format!("{:.1}%", 100.0 * value),
            Unit::Number => format!("{value:.1}"),
            Unit::Lead if value.abs() < 0.05 => "0.0".to_owned(),
            Unit::Lead => format!("{value:+.1}"),
        }
    }

    /// Such as `48.2% ±3.1`, with the longer side of the interval, rounded up.
    pub(super) fn figure(self, estimate: Estimate) -> String {
        let reach = estimate.reach() * if self == Unit::Percent { 100.0 } else { 1.0 };
        // The small step down keeps an exact 0.5 from becoming 0.6.
        let reach = (reach * 10.0 - 1e-9).ceil().abs() / 10.0;
        let reach = if reach.is_finite() { format!("{reach:.1}") } else { "?".to_owned() };
        format!("{} ±{reach}", self.value(estimate.value))
    }
}

/// Such as `48%`.
pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Labels and their texts, in order.
#[derive(Default)]
pub(super) struct Cells(pub(super) Vec<(String, String)>);

impl Cells {
    /// Adds a text, if there is one.
    pub(super) fn text(&mut self, label: impl ToString, text: impl Into<Option<String>>) {
        self.0.extend(text.into().map(|text| (label.to_string(), text)));
    }

    /// Adds a figure, if there is one.
    pub(super) fn figure(&mut self, label: impl ToString, unit: Unit, figure: Option<Estimate>) {
        self.text(label, figure.map(|it| unit.figure(it)));
    }
}

/// A column for each thing compared, and a row for each figure.
pub(super) struct Comparison {
    pub(super) title: String,
    /// Each column's heading, in parts.
    pub(super) headings: Vec<Vec<String>>,
    /// A label, and a cell for each column.
    pub(super) rows: Vec<(String, Vec<String>)>,
}

impl Comparison {
    /// Columns need not have the same labels, as when seats differ; each keeps its order.
    pub(super) fn of(title: String, columns: Vec<(Vec<String>, Cells)>) -> Comparison {
        let mut rows: Vec<(String, Vec<String>)> = Vec::new();
        for (column, (_, cells)) in columns.iter().enumerate() {
            let mut next: usize = 0;
            for (label, cell) in &cells.0 {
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

    /// Leaves out what never happens: the rows whose every figure is 0.
    pub(super) fn without_idle_rows(mut self) -> Comparison {
        let is_nil = |cell: &String| cell == "-" || cell.starts_with("0.0");
        self.rows.retain(|(label, cells)| label.ends_with(" wins") || !cells.iter().all(is_nil));
        self
    }

    /// The same on its side, for many things with few figures each.
    pub(super) fn of_rows(title: String, rows: Vec<(String, Cells)>) -> Comparison {
        let columns = rows.into_iter().map(|(label, cells)| (vec![label], cells)).collect();
        let Comparison { title, headings, rows: figures } = Comparison::of(title, columns);
        let row = |(at, label): (usize, Vec<String>)| {
            (label.concat(), figures.iter().map(|figure| figure.1[at].clone()).collect())
        };
        let rows = headings.into_iter().enumerate().map(row).collect();
        Comparison { title, headings: figures.into_iter().map(|it| vec![it.0]).collect(), rows }
    }
}

/// For a terminal, with as many columns at a time as fit.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let height = self.headings.iter().map(Vec::len).max().unwrap_or(0);
        let labels = self.rows.iter().map(|row| row.0.clone());
        let labels: Vec<String> = vec![String::new(); height].into_iter().chain(labels).collect();
        let pad = |text: &str, width: usize| " ".repeat(width - display_width(text));
        let column = |(index, heading): (usize, &Vec<String>)| {
            let mut cells = [&vec![String::new(); height - heading.len()], &heading[..]].concat();
            cells.extend(self.rows.iter().map(|row| row.1[index].clone()));
            let width = widest(&cells) + GAP;
            cells.iter().map(|cell| pad(cell, width) + cell).collect::<Vec<String>>()
        };
        let mut columns = self.headings.iter().enumerate().map(column).peekable();
        let margin = widest(&labels);
        write!(f, "\n{BOLD}{}{BOLD:#}", self.title)?;
        while columns.peek().is_some() {
            let mut lines: Vec<String> =
                labels.iter().map(|it| it.clone() + &pad(it, margin)).collect();
            while let Some(column) = columns
                .next_if(|next| widest(&lines) == margin || widest(&lines) + widest(next) <= WIDTH)
            {
                lines.iter_mut().zip(column).for_each(|(line, cell)| line.push_str(&cell));
            }
            writeln!(f)?;
            lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))?;
        }
        Ok(())
    }
}

pub(super) fn widest(lines: &[String]) -> usize {
    lines.iter().map(|line| display_width(line)).max().unwrap_or(0)
}
