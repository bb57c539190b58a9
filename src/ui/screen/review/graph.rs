//! A game's evaluation from start to end.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::canvas::{self, Canvas, Context};

use crate::ui::screen::frame::Pen;
use crate::ui::screen::input::{Clickable, Input};

const SCALE_WIDTH: u16 = 5;
const CURVE: u8 = 39;
const AXIS: u8 = 244;
const WORST: u8 = 203;

/// One seat's expected lead in each position, where it is known.
pub(super) struct Graph<'a> {
    pub(super) leads: &'a [Option<f64>],
    /// The scale goes at least so far each way.
    pub(super) least_reach: f64,
    /// The position in hand.
    pub(super) at: usize,
    /// The positions before the mistakes.
    pub(super) marked: &'a [usize],
}

impl Graph<'_> {
    pub(super) fn draw(&self, pen: &mut Pen, area: Rect) {
        let [scale, plot] =
            Layout::horizontal([Constraint::Length(SCALE_WIDTH), Constraint::Fill(1)]).areas(area);
        let [plot, ruler] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(plot);
        if plot.width < 2 || plot.height < 2 {
            return;
        }
        let reach = self
            .leads
            .iter()
            .flatten()
            .fold(self.least_reach, |most, lead| most.max(lead.abs()))
            .ceil();
        let labels = [
            (0, format!("{reach:+}")),
            (plot.height / 2, "0".into()),
            (plot.height - 1, format!("{:+}", -reach)),
        ];
        for (line, label) in labels {
            pen.draw(
                Line::from(label + " ").right_aligned(),
                Rect { y: scale.y + line, height: 1, ..scale },
            );
        }
        let last = (self.leads.len() - 1).max(1);
        let colours = [AXIS, CURVE].map(|colour| pen.ink(colour).fg.unwrap_or(Color::Reset));
        let canvas = Canvas::default()
            .marker(Marker::Braille)
            .x_bounds([0.0, last as f64])
            .y_bounds([-reach, reach]);
        pen.draw(canvas.paint(|context| self.plot(context, last as f64, colours)), plot);
        let span = usize::from(plot.width - 1);
        let under = |at: usize| Rect {
            x: plot.x + ((at * span + last / 2) / last) as u16,
            width: 1,
            ..ruler
        };
        for &at in self.marked {
            pen.draw(Span::styled("?", pen.ink(WORST)).bold(), under(at));
        }
        let hand = Rect { y: plot.y, height: plot.height + 1, ..under(self.at) };
        for spot in hand.positions() {
            if pen.buffer[spot].symbol().trim_matches([' ', '\u{2800}']).is_empty() {
                pen.buffer[spot].set_char('│');
            }
        }
        for (index, column) in plot.union(ruler).columns().enumerate() {
            let nearest = ((index * last + span / 2) / span).min(self.leads.len() - 1);
            let marked = self.marked.iter().copied().find(|&at| under(at).x == column.x);
            pen.hotspots.add(column, Input::Click(Clickable::Item(marked.unwrap_or(nearest))));
        }
    }

    fn plot(&self, context: &mut Context, last: f64, [axis, curve]: [Color; 2]) {
        context.draw(&canvas::Line::new(0.0, 0.0, last, 0.0, axis));
        let known =
            self.leads.iter().enumerate().filter_map(|(at, lead)| Some((at as f64, (*lead)?)));
        for (from, to) in known.clone().zip(known.skip(1)) {
            context.draw(&canvas::Line::new(from.0, from.1, to.0, to.1, curve));
        }
    }
}
