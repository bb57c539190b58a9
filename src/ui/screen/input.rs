//! Keys and the mouse, as what they mean on the screen that was last drawn.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use crate::engine::Square;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Input {
    Text(char),
    Control(char),
    Enter,
    Escape,
    Backspace,
    Delete,
    /// Forwards or backwards: 1 or -1.
    Tab(isize),
    /// Steps to the right and down.
    Arrow(isize, isize),
    Wheel(isize, isize),
    /// A long step up or down: a page, or all the way.
    Leap(isize),
    Click(Clickable),
    /// The pointer has moved, onto a target or off them all.
    Hover(Option<Clickable>),
}

/// Something to point at.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Clickable {
    Square(Square),
    /// An entry of a list, or a position of a game.
    Item(usize),
}

const PAGE: isize = 10;
const ALL_THE_WAY: isize = 1 << 20;

/// What a click does in each part of the screen. Later parts lie on top.
#[derive(Default)]
pub(super) struct Hotspots(Vec<(Rect, Input)>);

impl Hotspots {
    pub(super) fn add(&mut self, area: Rect, input: Input) {
        self.0.push((area, input));
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn translate(&self, event: &Event) -> Option<Input> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => of_key(key),
            Event::Mouse(mouse) => self.of_mouse(mouse),
            _ => None,
        }
    }

    fn of_mouse(&self, mouse: &MouseEvent) -> Option<Input> {
        let at = Position::new(mouse.column, mouse.row);
        let under = self.0.iter().rev().find(|spot| spot.0.contains(at)).map(|spot| spot.1);
        let turn = |by: isize| match mouse.modifiers.contains(KeyModifiers::SHIFT) {
            true => Input::Wheel(by, 0),
            false => Input::Wheel(0, by),
        };
        match (mouse.kind, under) {
            (MouseEventKind::Down(MouseButton::Left), _) => under,
            (MouseEventKind::Moved, Some(Input::Click(target))) => Some(Input::Hover(Some(target))),
            (MouseEventKind::Moved, _) => Some(Input::Hover(None)),
            (MouseEventKind::ScrollUp, _) => Some(turn(-1)),
            (MouseEventKind::ScrollDown, _) => Some(turn(1)),
            (MouseEventKind::ScrollLeft, _) => Some(Input::Wheel(-1, 0)),
            (MouseEventKind::ScrollRight, _) => Some(Input::Wheel(1, 0)),
            _ => None,
        }
    }
}

fn of_key(key: &KeyEvent) -> Option<Input> {
    Some(match key.code {
        // Some terminals send these for Backspace and Enter.
        KeyCode::Char('h') if key.modifiers == KeyModifiers::CONTROL => Input::Backspace,
        KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => Input::Enter,
        KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => Input::Control(letter),
        KeyCode::Char(character) if !character.is_control() => Input::Text(character),
        KeyCode::Enter => Input::Enter,
        KeyCode::Esc => Input::Escape,
        KeyCode::Backspace => Input::Backspace,
        KeyCode::Delete => Input::Delete,
        KeyCode::Tab => Input::Tab(1),
        KeyCode::BackTab => Input::Tab(-1),
        KeyCode::Left => Input::Arrow(-1, 0),
        KeyCode::Right => Input::Arrow(1, 0),
        KeyCode::Up => Input::Arrow(0, -1),
        KeyCode::Down => Input::Arrow(0, 1),
        KeyCode::PageUp => Input::Leap(-PAGE),
        KeyCode::PageDown => Input::Leap(PAGE),
        KeyCode::Home => Input::Leap(-ALL_THE_WAY),
        KeyCode::End => Input::Leap(ALL_THE_WAY),
        _ => return None,
    })
}

impl Input {
    /// Applies typing to a line of text, and says whether this input was typing.
    pub(super) fn edits(self, text: &mut String) -> bool {
        const LONGEST: usize = 4096;
        match self {
            Input::Text(character) if text.len() < LONGEST => text.push(character),
            Input::Backspace => drop(text.pop()),
            Input::Control('u' | 'w') if !text.is_empty() => text.clear(),
            _ => return false,
        }
        true
    }

    /// How far this input moves in a list, if it does.
    pub(super) fn stride(self) -> Option<isize> {
        match self {
            Input::Arrow(right, down) | Input::Wheel(right, down) => Some(right + down),
            Input::Tab(by) | Input::Leap(by) => Some(by),
            _ => None,
        }
    }
}

/// `at` moved `by` places, and kept below `count`.
pub(super) fn moved(at: usize, by: isize, count: usize) -> usize {
    at.saturating_add_signed(by).min(count.saturating_sub(1))
}
