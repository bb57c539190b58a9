//! A game on the screen: pointing, typing, and the computer's turns.

mod view;

use std::time::{Duration, Instant};

use super::board_view::BoardView;
use super::input::{Clickable, Input, moved};
use super::intent::Intent;
use super::pointer::Pointer;
use super::worker::Worker;
use crate::engine::{Move, Square};
use crate::game::{Action, Board, Event, Game};
use crate::render::{SET_UP, rulebook};
use crate::search::Analysis;
use crate::ui::request::Request;
use crate::ui::{advice, wording};

/// Letters are for typing squares, so every other key goes with Control.
const KEYS: [(char, &str, &str, Intent); 10] = [
    ('z', "^Z", "Undo", Intent::Request(Request::Undo)),
    ('y', "^Y", "Redo", Intent::Request(Request::Redo)),
    ('t', "^T", "Hint", Intent::Request(Request::Hint)),
    ('f', "^F", "Forfeit turn", Intent::Request(Request::Play(Move::Pass))),
    ('x', "^X", "Concede game", Intent::Request(Request::Concede)),
    ('s', "^S", "Save", Intent::Request(Request::Save(None))),
    ('e', "^E", "Export", Intent::Request(Request::Export(None))),
    ('l', "^L", "Rules", Intent::Request(Request::Rules)),
    ('r', "^R", "Review", Intent::Review),
    ('n', "^N", "New game", Intent::NewGame),
];

const SWAP_KEY: Input = Input::Control('w');

pub(super) struct GameView {
    game: Game,
    /// The start's id, if the game follows the variant on the command line and so can be reloaded.
    pub(super) start: Option<String>,
    /// Said in place of the last move, until the game changes.
    pub(super) notice: Option<String>,
    warning: Option<String>,
    rules_text: String,
    pointer: Pointer,
    view: BoardView,
    /// The computer's move, and when it was asked for.
    thinking: Option<(Worker<Action>, Instant)>,
    hint: Option<Worker<Analysis>>,
}

impl GameView {
    pub(super) fn new(game: Game, start: Option<String>) -> GameView {
        let (notice, warning, pointer, view, thinking, hint) = Default::default();
        let rules_text = rules_of_play(game.board());
        let mut view =
            GameView { game, start, notice, warning, rules_text, pointer, view, thinking, hint };
        view.begin_turn();
        view
    }

    pub(super) fn board(&self) -> &Board {
        self.game.board()
    }

    pub(super) fn is_kept(&self) -> bool {
        self.game.is_kept()
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    #[cfg(test)]
    pub(super) fn is_busy(&self) -> bool {
        self.is_thinking() || self.hint.is_some()
    }

    pub(super) fn replace(&mut self, board: Board) {
        self.rules_text = rules_of_play(&board);
        self.game.replace(board);
        self.begin_turn();
    }

    pub(super) fn act(&mut self, action: Action) {
        let was_conceded = self.board().conceded_by().is_some();
        let event: Event = self.game.act(action);
        self.notice = match event {
            Event::Undone(_) if was_conceded => Some("Took back the concession.".to_owned()),
            _ => wording::event(self.board(), &event),
        };
        if event.changes_game() {
            self.begin_turn();
        }
    }

    pub(super) fn ask_for_hint(&mut self) {
        self.hint =
            Some(Worker::of(advice::analysis(self.board().computer(), self.board().state())));
    }

    fn begin_turn(&mut self) {
        (self.pointer.cursor, self.pointer.lifted, self.hint) = (None, None, None);
        self.thinking = self.board().thought().map(|think| (Worker::of(think), Instant::now()));
        self.warning = self.game.keep().or(self.warning.take());
    }

    pub(super) fn take_warning(&mut self) -> Option<String> {
        self.warning.take().or_else(|| self.board().computer().take_warning())
    }

    /// Takes in what the computer has found, and says whether there was anything.
    pub(super) fn tick(&mut self, pace: Duration) -> bool {
        let due = self.thinking.as_ref().filter(|(_, since)| since.elapsed() >= pace);
        if let Some(choice) = due.and_then(|(worker, _)| worker.take()) {
            self.act(choice);
        } else if let Some(analysis) = self.hint.as_ref().and_then(Worker::take) {
            let (best, words) = advice::hint(self.board(), &analysis);
            let typed = std::mem::take(&mut self.pointer.typed);
            self.pointer = Pointer { typed, ..best.map(Pointer::at).unwrap_or_default() };
            (self.notice, self.hint) = (Some(words), None);
        } else {
            return false;
        }
        true
    }

    pub(super) fn handle(&mut self, input: Input) -> Option<Intent> {
        match input {
            Input::Text('?') if self.pointer.typed.is_empty() => {
                return Some(Intent::Request(Request::Help));
            }
            SWAP_KEY if self.board().can_swap() && self.pointer.typed.is_empty() => {
                return Some(Intent::Request(Request::Play(Move::Swap)));
            }
            _ if input.edits(&mut self.pointer.typed) => self.pointer.follow_typing(),
            Input::Control(letter) => {
                return KEYS.into_iter().find(|key| key.0 == letter).map(|key| key.3);
            }
            Input::Escape if self.pointer.is_busy() => {
                (self.pointer, self.notice) = Default::default()
            }
            Input::Escape => return Some(Intent::Menu),
            Input::Enter => return self.enter(),
            Input::Click(Clickable::Square(square)) => return self.choose(square),
            Input::Hover(Some(Clickable::Square(square))) => self.pointer.cursor = Some(square),
            Input::Hover(_) => self.pointer.follow_typing(),
            Input::Arrow(right, down) => self.step_cursor(right, down),
            Input::Tab(by) => self.cycle_cursor(by),
            Input::Wheel(right, down) => self.view.scroll_by(right, down),
            Input::Leap(down) => self.view.scroll_by(0, down.clamp(-100, 100)),
            _ => {}
        }
        None
    }

    /// Whether a person is to move.
    fn is_open(&self) -> bool {
        self.board().to_move().is_some() && !self.is_thinking()
    }

    /// Lifts the disc on a square, or asks for the move to it.
    pub(super) fn choose(&mut self, square: Square) -> Option<Intent> {
        if !self.is_open() {
            return None;
        }
        let chosen = self.pointer.choose(self.game.board().state(), square);
        self.notice = chosen.clone().err();
        chosen.ok()?.map(|turn| Intent::Request(Request::Play(turn)))
    }

    fn enter(&mut self) -> Option<Intent> {
        let typed = std::mem::take(&mut self.pointer.typed);
        let command = match self.pointer.cursor {
            _ if !typed.trim().is_empty() => Request::parse(&typed, self.board().state()),
            _ if self.board().to_move().is_none() => return Some(Intent::Review),
            Some(square) => return self.choose(square),
            None => Err("Click a square, type it, or go to it with the arrow keys.".to_owned()),
        };
        Some(Intent::Request(match command.map_err(|reason| self.notice = Some(reason)).ok()? {
            Request::Play(turn) => Request::Play(self.pointer.complete(turn)),
            request => request,
        }))
    }

    fn legal_squares(&self) -> Vec<Square> {
        self.pointer.choices(self.board().state())
    }

    /// The first press only shows the cursor, on a legal move. Blank squares are stepped over.
    fn step_cursor(&mut self, right: isize, down: isize) {
        self.pointer.typed.clear();
        let shape = &self.board().rules().settings().board;
        let Some(from) = self.pointer.cursor.filter(|&square| shape.contains(square)) else {
            self.pointer.cursor = self.legal_squares().first().copied().or(self.last_square());
            return;
        };
        let step = |at: &Square| {
            let next = Square::new(
                moved(at.column(), right, shape.width),
                moved(at.row(), down, shape.height),
            );
            next.filter(|next| next != at)
        };
        let mut ahead = std::iter::successors(step(&from), step);
        self.pointer.cursor =
            ahead.find(|square| !shape.blank.contains(square)).or(self.pointer.cursor);
    }

    fn cycle_cursor(&mut self, by: isize) {
        self.pointer.typed.clear();
        let legal = self.legal_squares();
        let next = match by {
            1.. => {
                legal.iter().find(|&&square| Some(square) > self.pointer.cursor).or(legal.first())
            }
            _ => legal.iter().rfind(|&&square| Some(square) < self.pointer.cursor).or(legal.last()),
        };
        self.pointer.cursor = next.copied();
    }

    fn last_square(&self) -> Option<Square> {
        self.board().history().plies().iter().rev().find_map(|ply| ply.played.square())
    }
}

/// The rulebook, less the set-up, which the board itself shows.
fn rules_of_play(board: &Board) -> String {
    let sections = rulebook(board.rules()).into_iter().filter(|section| section.title != SET_UP);
    let words: Vec<String> = sections.flat_map(|it| it.paragraphs).map(|it| it.text).collect();
    words.join(" ")
}
