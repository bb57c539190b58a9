//! What every screen has: a title above, and a message, a typed line and the keys below.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};
use textwrap::core::display_width;

use super::input::{Hotspots, Input};
use crate::render::Paint;
use crate::support::text::printable;

const MESSAGE_LINES: u16 = 2;

/// A key as it is shown, what it does, and the input that a click on it stands for.
pub(super) type Button = (&'static str, &'static str, Input);

pub(super) const QUIT: Button = ("^Q", "Quit", Input::Control('q'));

/// Draws on the screen, and notes what can be clicked there.
pub(super) struct Pen<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) hotspots: &'a mut Hotspots,
    pub(super) has_colour: bool,
    /// Where typing goes.
    pub(super) caret: Option<Position>,
    message: Option<(String, Rect)>,
}

/// The parts around a screen's body. All text in it is printable.
pub(super) struct Surround<'a> {
    pub(super) title: &'a str,
    pub(super) message: &'a str,
    pub(super) buttons: &'a [Button],
}

impl<'a> Pen<'a> {
    pub(super) fn new(
        buffer: &'a mut Buffer,
        hotspots: &'a mut Hotspots,
        has_colour: bool,
    ) -> Self {
        hotspots.clear();
        Pen { buffer, hotspots, has_colour, caret: None, message: None }
    }

    /// Writes the surround's message. A long one grows over the body, which so keeps its size.
    pub(super) fn finish_surround(&mut self) {
        let Some((text, area)) = self.message.take() else { return };
        let lines = textwrap::wrap(&text, usize::from(area.width));
        let height =
            lines.len().clamp(area.height.into(), usize::from(self.buffer.area.height / 2)) as u16;
        let area = Rect { y: area.bottom().saturating_sub(height), height, ..area };
        self.draw(Clear, area);
        self.draw(Paragraph::new(lines.join("\n")), area);
    }

    pub(super) fn draw(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    pub(super) fn write<'t>(&mut self, text: impl Into<Text<'t>>, area: Rect) {
        self.draw(Paragraph::new(text).wrap(Wrap { trim: false }), area);
    }

    pub(super) fn style(&self, paint: Paint) -> Style {
        self.ink(paint.ink).patch(match self.has_colour {
            true => Style::new().bg(Color::Indexed(paint.ground)),
            false => Style::new(),
        })
    }

    pub(super) fn ink(&self, colour: u8) -> Style {
        if self.has_colour { Style::new().fg(Color::Indexed(colour)) } else { Style::new() }
    }

    /// Draws the surround, and returns the body and the line for [`Pen::typing`].
    pub(super) fn surround(&mut self, parts: &Surround) -> (Rect, Rect) {
        let whole = self.buffer.area;
        let key_lines = button_places(parts.buttons, whole.width).last().map_or(0, |at| at.y + 1);
        let [one, messages, keys] = [1, MESSAGE_LINES, key_lines].map(Constraint::Length);
        let [title, body, message, typed, keys] =
            Layout::vertical([one, Constraint::Fill(1), messages, one, keys]).areas(whole);
        self.draw(Line::from(format!(" Flipwright: {}", parts.title)).bold().reversed(), title);
        self.message = Some((parts.message.to_owned(), message));
        self.buttons(parts.buttons, keys);
        (body, typed)
    }

    pub(super) fn buttons(&mut self, buttons: &[Button], area: Rect) {
        for (&(key, name, input), place) in buttons.iter().zip(button_places(buttons, area.width)) {
            let place = Rect { x: area.x + place.x, y: area.y + place.y, ..place };
            self.draw(Line::from(vec![key.reversed(), Span::raw(format!(" {name}"))]), place);
            self.hotspots.add(place, input);
        }
    }

    /// A prompt and the end of what was typed after it, with the caret there.
    pub(super) fn typing(&mut self, prompt: &str, typed: &str, area: Rect) {
        let line = format!("{prompt}{}", printable(typed));
        let room = usize::from(area.width.saturating_sub(1));
        let mut tails = line.char_indices().rev().map(|(at, _)| &line[at..]);
        let tail =
            tails.by_ref().take_while(|tail| display_width(tail) <= room).last().unwrap_or("");
        self.draw(Line::from(tail).bold(), area);
        self.caret = Some(Position::new(area.x + display_width(tail) as u16, area.y));
    }
}

/// Buttons flow like words.
fn button_places(buttons: &[Button], room: u16) -> Vec<Rect> {
    let mut next = Position::ORIGIN;
    let place = |(key, name, _): &Button| {
        let width = (display_width(key) + 1 + display_width(name)) as u16;
        if next.x + width > room {
            next = Position::new(0, next.y + 1);
        }
        let place = Rect::new(next.x, next.y, width, 1);
        next.x += width + 2;
        place
    };
    buttons.iter().map(place).collect()
}
