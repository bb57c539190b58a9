//! A list to choose from, beside a preview of the entry in hand.

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::board_view::BoardView;
use super::frame::{Button, Pen, QUIT, Surround};
use super::input::{Input, Target, moved};
use super::painting::Scene;
use super::panel::take;
use super::step::Step;
use crate::render::Diagram;

const LIST_WIDTH: u16 = 29;

const BUTTONS: [Button; 4] = [
    ("↑↓", "Move", Input::Arrow(0, 1)),
    ("Enter", "Choose", Input::Enter),
    ("Esc", "Back", Input::Escape),
    QUIT,
];

/// All text in it is printable.
pub(super) struct Picker {
    title: String,
    heading: String,
    entries: Vec<(String, Step)>,
    selected: usize,
    first_shown: usize,
    /// Where the first entry is a name to type: what has been typed.
    name: Option<String>,
    /// The start of an entry, typed to find it.
    sought: String,
    preview: Option<(usize, Preview)>,
    pub(super) complaint: Option<String>,
}

/// A board and a line or two about it.
#[derive(Default)]
pub(super) struct Preview {
    pub(super) diagram: Option<Diagram>,
    pub(super) text: String,
}

impl Picker {
    /// There must be at least one entry.
    pub(super) fn new(
        title: String,
        heading: impl Into<String>,
        entries: Vec<(String, Step)>,
    ) -> Picker {
        let (name, sought, preview, complaint) = Default::default();
        let heading = heading.into();
        Picker {
            title,
            heading,
            entries,
            selected: 0,
            first_shown: 0,
            name,
            sought,
            preview,
            complaint,
        }
    }

    /// Lets a name be typed in place of the first entry's.
    pub(super) fn with_name(self) -> Picker {
        Picker { name: Some(String::new()), ..self }
    }

    /// Has `make` preview the selected entry, unless that is done.
    pub(super) fn refresh(&mut self, make: impl FnOnce(&Step) -> Preview) {
        if self.preview.as_ref().is_none_or(|shown| shown.0 != self.selected) {
            self.preview = Some((self.selected, make(&self.entries[self.selected].1)));
        }
    }

    pub(super) fn forget_preview(&mut self) {
        self.preview = None;
    }

    pub(super) fn handle(&mut self, input: Input) -> Option<Step> {
        if !matches!(input, Input::Hover(_)) {
            self.complaint = None;
        }
        match input {
            Input::Escape => return Some(Step::Back),
            Input::Enter => return Some(self.chosen()),
            Input::Click(Target::Item(at)) => {
                self.selected = at;
                return Some(self.chosen());
            }
            Input::Hover(Some(Target::Item(at))) if self.typed_name().is_none() => {
                self.selected = at
            }
            _ if self.name.as_mut().is_some_and(|name| input.edits(name)) => self.selected = 0,
            _ if input.edits(&mut self.sought) => self.seek(),
            _ => {
                self.selected = moved(self.selected, input.stride()?, self.entries.len());
                self.sought.clear();
            }
        }
        None
    }

    fn typed_name(&self) -> Option<&String> {
        self.name.as_ref().filter(|name| self.selected == 0 && !name.trim().is_empty())
    }

    fn chosen(&self) -> Step {
        self.typed_name().cloned().map_or_else(|| self.entries[self.selected].1.clone(), Step::Seat)
    }

    /// Selects the first entry that holds what was typed, or else its last character alone.
    fn seek(&mut self) {
        while !self.sought.is_empty() {
            let sought = self.sought.to_lowercase();
            let labels = || self.entries.iter().map(|entry| entry.0.to_lowercase());
            let found = labels().position(|label| label.starts_with(&sought));
            if let Some(at) = found.or_else(|| labels().position(|label| label.contains(&sought))) {
                self.selected = at;
                return;
            }
            self.sought.remove(0);
        }
    }

    pub(super) fn draw(&mut self, pen: &mut Pen) {
        let preview = self.preview.as_ref().map(|shown| &shown.1);
        let message = self.complaint.as_deref().or(preview.map(|it| &*it.text)).unwrap_or_default();
        let (body, typed) =
            pen.surround(&Surround { title: &self.title, message, buttons: &BUTTONS });
        let widths = [Constraint::Length(LIST_WIDTH), Constraint::Fill(1), Constraint::Length(0)];
        let [mut list, beside, _] = Layout::horizontal(widths).spacing(2).areas(body);
        if let Some(diagram) = preview.and_then(|preview| preview.diagram.as_ref()) {
            let size: Size = BoardView::size(&diagram.rules().settings().board, beside.as_size());
            let area = (beside.as_position(), size).into();
            BoardView::default().draw(pen, &Scene::still(diagram, None), area);
        }
        match &self.name {
            Some(name) => pen.typing("Name: ", name, typed),
            None if self.sought.is_empty() => {}
            None => pen.typing("Find: ", &self.sought, typed),
        }
        take(&mut list, 0);
        pen.draw(Line::from(self.heading.as_str()).bold(), take(&mut list, 1));
        self.draw_list(pen, list);
    }

    fn draw_list(&mut self, pen: &mut Pen, area: Rect) {
        let room = usize::from(area.height.saturating_sub(1)).max(1);
        self.first_shown =
            self.first_shown.clamp((self.selected + 1).saturating_sub(room), self.selected);
        let mut places = area.rows();
        let shown = self.entries.iter().enumerate().skip(self.first_shown).take(room);
        for ((at, (label, _)), place) in shown.zip(&mut places) {
            let line = match at == self.selected {
                true => Line::from(format!("> {label}")).reversed(),
                false => Line::from(format!("  {label}")),
            };
            pen.draw(line, place);
            pen.hotspots.add(place, Input::Click(Target::Item(at)));
        }
        let more = self.entries.len().saturating_sub(self.first_shown + room);
        if let Some(place) = places.next().filter(|_| more > 0) {
            pen.draw(format!("  ▼ {more} more"), place);
            pen.hotspots.add(place, Input::Leap(room as isize));
        }
    }
}
