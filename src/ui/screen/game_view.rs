//! A game on the screen: pointing, typing, and the computer's turns.

use std::time::{Duration, Instant};

use super::board_view::BoardView;
use super::frame::{Button, Pen, QUIT, Surround};
use super::input::{Clickable, Input, moved};
use super::intent::Intent;
use super::painting::BoardScene;
use super::panel::{self, take};
use super::worker::Worker;
use crate::engine::{Effect, GridKind, Rules, Square, Turn};
use crate::game::{Action, Board, Event, Game};
use crate::render::rules_in_words;
use crate::search::Analysis;
use crate::support::text::{counted, printable};
use crate::ui::advice;
use crate::ui::request::Request;
use crate::ui::wording::{self, who};

/// Letters are for typing squares, so every other key goes with Control.
const KEYS: [(char, &str, &str, Intent); 10] = [
    ('z', "^Z", "Undo", Intent::Request(Request::Undo)),
    ('y', "^Y", "Redo", Intent::Request(Request::Redo)),
    ('t', "^T", "Hint", Intent::Request(Request::Hint)),
    ('f', "^F", "Forfeit turn", Intent::Request(Request::Play(Turn::Pass))),
    ('x', "^X", "Concede game", Intent::Request(Request::Concede)),
    ('s', "^S", "Save", Intent::Request(Request::Save(None))),
    ('e', "^E", "Export", Intent::Request(Request::Export(None))),
    ('l', "^L", "Rules", Intent::Request(Request::Rules)),
    ('r', "^R", "Review", Intent::Review),
    ('n', "^N", "New game", Intent::NewGame),
];

pub(super) struct GameView {
    game: Game,
    /// The start's id, if the game follows the variant on the command line and so can be reloaded.
    pub(super) start: Option<String>,
    /// Said in place of the last move, until the game changes.
    pub(super) notice: Option<String>,
    warning: Option<String>,
    rules_text: String,
    typed: String,
    cursor: Option<Square>,
    view: BoardView,
    /// The computer's move, and when it was asked for.
    thinking: Option<(Worker<Action>, Instant)>,
    hint: Option<Worker<Analysis>>,
}

impl GameView {
    pub(super) fn new(game: Game, start: Option<String>) -> GameView {
        let (notice, warning, typed, cursor, view, thinking, hint) = Default::default();
        let rules_text = rules_of_play(game.board());
        let mut view = GameView {
            game,
            start,
            notice,
            warning,
            rules_text,
            typed,
            cursor,
            view,
            thinking,
            hint,
        };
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
        (self.cursor, self.hint) = (None, None);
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
            self.cursor = analysis.moves.first().and_then(|best| best.0.square());
            (self.notice, self.hint) = (Some(advice::hint(self.board().rules(), &analysis)), None);
        } else {
            return false;
        }
        true
    }

    pub(super) fn handle(&mut self, input: Input) -> Option<Intent> {
        let play = |square: Square| Intent::Request(Request::Play(Turn::Place(square)));
        match input {
            Input::Text('?') if self.typed.is_empty() => {
                return Some(Intent::Request(Request::Help));
            }
            _ if input.edits(&mut self.typed) => self.cursor = self.typed.parse().ok(),
            Input::Control(letter) => {
                return KEYS.into_iter().find(|key| key.0 == letter).map(|key| key.3);
            }
            Input::Escape if self.typed.is_empty() => return Some(Intent::Menu),
            Input::Escape => (self.typed, self.cursor) = Default::default(),
            Input::Enter => return self.enter(),
            Input::Click(Clickable::Square(square)) => {
                self.typed.clear();
                return Some(play(square));
            }
            Input::Hover(Some(Clickable::Square(square))) => self.cursor = Some(square),
            Input::Hover(_) => self.cursor = self.typed.parse().ok(),
            Input::Arrow(right, down) => self.step_cursor(right, down),
            Input::Tab(by) => self.cycle_cursor(by),
            Input::Wheel(right, down) => self.view.scroll_by(right, down),
            Input::Leap(down) => self.view.scroll_by(0, down.clamp(-100, 100)),
            _ => {}
        }
        None
    }

    fn enter(&mut self) -> Option<Intent> {
        let typed = std::mem::take(&mut self.typed);
        let command = match self.cursor {
            _ if !typed.trim().is_empty() => Request::parse(&typed, self.board().rules()),
            _ if self.board().to_move().is_none() => return Some(Intent::Review),
            Some(square) => Ok(Request::Play(Turn::Place(square))),
            None => Err("Click a square, type it, or go to it with the arrow keys.".to_owned()),
        };
        command.map_err(|reason| self.notice = Some(reason)).ok().map(Intent::Request)
    }

    fn legal_squares(&self) -> Vec<Square> {
        self.board().state().legal_turns().into_iter().filter_map(Turn::square).collect()
    }

    /// The first press only shows the cursor, on a legal move. Blank squares are stepped over.
    fn step_cursor(&mut self, right: isize, down: isize) {
        self.typed.clear();
        let shape = &self.board().rules().settings().board;
        let Some(from) = self.cursor.filter(|&square| shape.contains(square)) else {
            self.cursor = self.legal_squares().first().copied().or(self.last_square());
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
        self.cursor = ahead.find(|square| !shape.blank.contains(square)).or(self.cursor);
    }

    fn cycle_cursor(&mut self, by: isize) {
        self.typed.clear();
        let legal = self.legal_squares();
        let next = match by {
            1.. => legal.iter().find(|&&square| Some(square) > self.cursor).or(legal.first()),
            _ => legal.iter().rfind(|&&square| Some(square) < self.cursor).or(legal.last()),
        };
        self.cursor = next.copied();
    }

    fn last_square(&self) -> Option<Square> {
        self.board().history().plies().iter().rev().find_map(|ply| ply.played.square())
    }

    pub(super) fn draw(&mut self, pen: &mut Pen) {
        let board = self.game.board();
        let rules = board.rules();
        let (title, message) = (printable(rules.name()), self.message());
        let (body, typed) =
            pen.surround(&Surround { title: &title, message: &message, buttons: &buttons() });
        let is_open = board.to_move().is_some() && !self.is_thinking();
        let pointed = self.cursor.filter(|_| is_open);
        let flips = pointed.and_then(|square| board.state().turn_flips(Turn::Place(square)).ok());
        pen.typing(&self.prompt(pointed), &self.typed, typed);
        let (area, mut column) = panel::beside_board(rules, body);
        let focus = pointed.or(self.last_square()).or(self.legal_squares().first().copied());
        let (diagram, at_stake) = (board.diagram(), flips.unwrap_or_default());
        self.view.draw(
            pen,
            &BoardScene {
                diagram: &diagram,
                cursor: pointed,
                at_stake: &at_stake,
                values: &[],
                focus,
            },
            area,
        );
        panel::players(pen, board, &mut column);
        let key = [vec![marks(rules)], diagram.special_legend()].concat().join("\n");
        let key_lines = textwrap::wrap(&key, usize::from(column.width)).len() as u16;
        let share = column.height.saturating_sub(2 + key_lines) / 2;
        panel::moves(pen, board, take(&mut column, share));
        panel::prose(pen, "Rules", &self.rules_text, take(&mut column, share));
        pen.write(key, column);
    }

    /// What just happened, and under it what comes next.
    fn message(&self) -> String {
        let board = self.board();
        let last_move = || wording::last_move(board).as_deref().map(wording::clipped);
        let past = self.notice.clone().or_else(last_move).unwrap_or_default();
        let next = match board.to_move().map(|seat| who(board, seat)) {
            None => wording::result(board).unwrap_or_default().join(" "),
            Some(name) if self.is_thinking() => format!("{name} is thinking..."),
            Some(_) if self.hint.is_some() => "Finding a hint...".to_owned(),
            Some(name) if !board.has_valid_move() => {
                format!("{name} has no legal move. ^F forfeits: it skips this turn.")
            }
            Some(_) if self.notice.is_some() => return past,
            Some(_) => "Click a square, type it, or use the arrow keys and Enter.".to_owned(),
        };
        format!("{past}\n{next}")
    }

    fn prompt(&self, pointed: Option<Square>) -> String {
        let Some(seat) = self.board().to_move() else {
            return "Game over. Enter reviews it, and ^N begins another> ".to_owned();
        };
        let pointed = pointed.filter(|_| self.typed.is_empty());
        let count = |discs: &[Square]| counted(discs.len() as u64, "disc");
        let effect = pointed.and_then(|square| {
            Some(format!(
                ", {square} {}",
                wording::prospect(self.board().state(), Turn::Place(square), count)?
            ))
        });
        format!("{}{}> ", who(self.board(), seat), effect.unwrap_or_default())
    }
}

/// The rules, less the first topics, which the board itself shows.
fn rules_of_play(board: &Board) -> String {
    let topics =
        rules_in_words(board.rules()).into_iter().skip_while(|topic| topic.name != "Placing");
    let words: Vec<String> = topics.flat_map(|topic| topic.sentences).collect();
    words.join(" ")
}

/// The key to the marks on the board.
fn marks(rules: &Rules) -> String {
    let legal = if rules.settings().board.grid == GridKind::Hex { "a1" } else { "+" };
    let changes = match rules.settings().flip.effect {
        Effect::Capture => "( ) flipped  > < would flip",
        _ => "( ) changed  > < at stake",
    };
    format!("{legal} legal  [ ] last move\n{changes}")
}

fn buttons() -> Vec<Button> {
    let keys = KEYS.into_iter().map(|(letter, key, name, _)| (key, name, Input::Control(letter)));
    keys.chain([("?", "Help", Input::Text('?')), ("Esc", "Menu", Input::Escape), QUIT]).collect()
}
