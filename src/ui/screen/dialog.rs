//! A question or a page of text, in front of whatever else is on the screen.

use std::path::PathBuf;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::widgets::{Block, Clear, Paragraph};

use super::frame::{Button, Pen};
use super::input::{Input, moved};
use super::intent::Intent;
use crate::ui::request::typed_path;

const WIDTH: u16 = 80;
const QUESTION_WIDTH: u16 = 60;

/// All text in it is printable.
pub(super) struct Dialog {
    title: &'static str,
    text: String,
    kind: Kind,
    scroll: usize,
}

enum Kind {
    Page,
    Confirm(Intent),
    File { typed: String, then: fn(PathBuf) -> Intent },
}

impl Dialog {
    pub(super) fn page(title: &'static str, text: String) -> Dialog {
        Dialog { title, text, kind: Kind::Page, scroll: 0 }
    }

    pub(super) fn confirm(title: &'static str, question: String, then: Intent) -> Dialog {
        Dialog { kind: Kind::Confirm(then), ..Dialog::page(title, question) }
    }

    pub(super) fn file(
        title: &'static str,
        text: &str,
        typed: String,
        then: fn(PathBuf) -> Intent,
    ) -> Dialog {
        Dialog { kind: Kind::File { typed, then }, ..Dialog::page(title, text.to_owned()) }
    }

    pub(super) fn title(&self) -> &str {
        self.title
    }

    /// An intent ends the dialog.
    pub(super) fn handle(&mut self, input: Input) -> Option<Intent> {
        if let Some(by) = input.stride() {
            self.scroll = moved(self.scroll, by, usize::MAX);
        }
        match (&mut self.kind, input) {
            (_, Input::Escape) | (Kind::Page, Input::Enter) => Some(Intent::Close),
            (Kind::Confirm(then), Input::Text('y' | 'Y')) => Some(then.clone()),
            (Kind::Confirm(_), Input::Text('n' | 'N')) => Some(Intent::Close),
            (Kind::File { typed, then }, Input::Enter) => {
                Some(typed_path(typed).map_or(Intent::Close, *then))
            }
            (Kind::File { typed, .. }, _) => {
                input.edits(typed);
                None
            }
            _ => None,
        }
    }

    pub(super) fn draw(&mut self, pen: &mut Pen) {
        let whole = pen.buffer.area;
        let width =
            whole.width.min(if let Kind::Page = self.kind { WIDTH + 4 } else { QUESTION_WIDTH });
        let lines = textwrap::wrap(&self.text, usize::from(width - 4));
        let typing = u16::from(matches!(self.kind, Kind::File { .. }));
        let height = lines.len().min(whole.height.into()) as u16 + typing + 4;
        let area = whole.centered(Constraint::Length(width), Constraint::Length(height));
        pen.hotspots.clear();
        pen.caret = None;
        pen.draw(Clear, area);
        pen.draw(Block::bordered().title(format!(" {} ", self.title)), area);
        let heights = [
            Constraint::Fill(1),
            Constraint::Length(typing),
            Constraint::Length(1),
            Constraint::Length(1),
        ];
        let [text, typed, _, keys]: [Rect; 4] =
            Layout::vertical(heights).areas(area.inner(Margin::new(2, 1)));
        let hidden = lines.len().saturating_sub(text.height.into());
        self.scroll = self.scroll.min(hidden);
        pen.draw(Paragraph::new(lines[self.scroll..].join("\n")), text);
        if let Kind::File { typed: name, .. } = &self.kind {
            pen.typing("> ", name, typed);
        }
        pen.buttons(&self.buttons(hidden > 0), keys);
    }

    fn buttons(&self, scrolls: bool) -> Vec<Button> {
        let mut buttons: Vec<Button> = match self.kind {
            Kind::Page => vec![("Esc", "Close", Input::Escape)],
            Kind::Confirm(_) => vec![("y", "Yes", Input::Text('y')), ("n", "No", Input::Text('n'))],
            Kind::File { .. } => {
                vec![("Enter", "OK", Input::Enter), ("Esc", "Cancel", Input::Escape)]
            }
        };
        if scrolls {
            buttons.extend([("↑", "Up", Input::Arrow(0, -1)), ("↓", "More", Input::Arrow(0, 1))]);
        }
        buttons
    }
}
