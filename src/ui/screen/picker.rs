//! A list to choose from, beside a preview of the entry in hand.

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;

use textwrap::core::display_width;

use super::board_view::BoardView;
use super::frame::{Button, Pen, QUIT, Surround};
use super::input::{Clickable, Input, moved};
use super::intent::Intent;
use super::painting::BoardScene;
use super::panel::take;
use crate::render::Diagram;

/// The narrowest list leaves room for 16x16 in 80 columns, and the widest for 8x8 with its lines.
const LIST_WIDTHS: (u16, u16) = (27, 42);
const GUTTER: u16 = 2;

const BUTTONS: [Button; 4] = [
    ("↑↓", "Move", Input::Arrow(0, 1)),
    ("Enter", "Choose", Input::Enter),
    ("Esc", "Back", Input::Escape),
    QUIT,
];

const DISCARD: Button = ("Del", "Discard", Input::Delete);

/// All text in it is printable.
pub(super) struct Picker {
    title: String,
    heading: String,
    entries: Vec<(String, Intent)>,
    selected: usize,
    first_shown: usize,
    /// Where the first entry is a name to type: what has been typed.
    name: Option<String>,
    /// The start of an entry, typed to find it.
    sought: String,
    preview: Option<(usize, Preview)>,
    pub(super) complaint: Option<String>,
    /// What Escape does.
    back: Intent,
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
        entries: Vec<(String, Intent)>,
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
            back: Intent::Back,
        }
    }

    /// Lets a name be typed in place of the first entry's.
    pub(super) fn with_name(self) -> Picker {
        Picker { name: Some(String::new()), ..self }
    }

    pub(super) fn with_back(self, back: Intent) -> Picker {
        Picker { back, ..self }
    }

    /// What Delete does to the selected entry, if anything.
    fn discard(&self) -> Option<Intent> {
        let Intent::Resume(path) = &self.entries[self.selected].1 else { return None };
        Some(Intent::AskDiscard(path.clone()))
    }

    /// Has `make` preview the selected entry, unless that is done.
    pub(super) fn refresh(&mut self, make: impl FnOnce(&Intent) -> Preview) {
        if self.preview.as_ref().is_none_or(|shown| shown.0 != self.selected) {
            self.preview = Some((self.selected, make(&self.entries[self.selected].1)));
        }
    }

    pub(super) fn forget_preview(&mut self) {
        self.preview = None;
    }

    pub(super) fn handle(&mut self, input: Input) -> Option<Intent> {
        if !matches!(input, Input::Hover(_)) {
            self.complaint = None;
        }
        match input {
            Input::Escape => return Some(self.back.clone()),
            Input::Delete => return self.discard(),
            // A Mac's key of that name sends this.
            Input::Backspace if self.sought.is_empty() && self.name.is_none() => {
                return self.discard();
            }
            Input::Enter => return Some(self.chosen()),
            Input::Click(Clickable::Item(at)) => {
                self.selected = at;
                return Some(self.chosen());
            }
            Input::Hover(Some(Clickable::Item(at))) if self.typed_name().is_none() => {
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

    fn chosen(&self) -> Intent {
        self.typed_name()
            .cloned()
            .map_or_else(|| self.entries[self.selected].1.clone(), Intent::Seat)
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
        let buttons: Vec<Button> =
            self.discard().map(|_| DISCARD).into_iter().chain(BUTTONS).collect();
        let (body, typed) =
            pen.surround(&Surround { title: &self.title, message, buttons: &buttons });
        let widths = [Constraint::Length(self.list_width(body.width)), Constraint::Fill(1)];
        let [mut list, beside] = Layout::horizontal(widths).spacing(GUTTER).areas(body);
        if let Some(diagram) = preview.and_then(|preview| preview.diagram.as_ref()) {
            let size = |width| {
                BoardView::size(&diagram.rules().settings().board, Size::new(width, beside.height))
            };
            // A board that does not fit leaves room for its arrows.
            let fits = size(beside.width + 1) == size(beside.width)
                && size(beside.width).height < beside.height;
            let size = size(if fits { beside.width } else { beside.width.saturating_sub(GUTTER) });
            BoardView::default().draw(
                pen,
                &BoardScene::still(diagram, None),
                (beside.as_position(), size).into(),
            );
            let below = Rect { y: beside.y + size.height, ..beside }.intersection(beside);
            pen.write(diagram.special_legend().join("   "), below);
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

    fn list_width(&self, room: u16) -> u16 {
        let (least, most) = LIST_WIDTHS;
        let longest = self.entries.iter().map(|(label, _)| display_width(label) + 2).max();
        let wanted = longest.unwrap_or(0).min(most.into()) as u16;
        wanted.min(room.saturating_sub(80 - most)).max(least)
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
            pen.hotspots.add(place, Input::Click(Clickable::Item(at)));
        }
        let more = self.entries.len().saturating_sub(self.first_shown + room);
        if let Some(place) = places.next().filter(|_| more > 0) {
            pen.draw(format!("  ▼ {more} more"), place);
            pen.hotspots.add(place, Input::Leap(room as isize));
        }
    }
}
