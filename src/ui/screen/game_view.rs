//! A game on the screen: pointing, typing, and the computer's turns.

use std::time::{Duration, Instant};

use super::board_view::BoardView;
use super::frame::{Button, Pen, QUIT, Surround};
use super::input::{Clickable, Input, moved};
use super::intent::Intent;
use super::painting::BoardScene;
use super::panel::{self, take};
use super::pointer::Pointer;
use super::worker::Worker;
use crate::engine::{Effect, FlipBy, GridKind, Square, State, Turn};
use crate::game::{Action, Board, Event, Game};
use crate::render::{landings, legal_by_kind, rules_in_words};
use crate::search::Analysis;
use crate::support::text::{counted, printable};
use crate::ui::request::{Request, lets_discs_move};
use crate::ui::wording::{self, who};
use crate::ui::{advice, story};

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
                return Some(Intent::Request(Request::Swap));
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

    pub(super) fn draw(&mut self, pen: &mut Pen) {
        let board = self.game.board();
        let rules = board.rules();
        let (title, message) = (printable(rules.name()), self.message());
        let (state, is_open) = (board.state(), self.is_open());
        let buttons = buttons(is_open && board.can_swap());
        let (body, typed) =
            pen.surround(&Surround { title: &title, message: &message, buttons: &buttons });
        let turn = self.pointer.turn(state).filter(|_| is_open);
        let pointed = turn.and_then(Turn::square).or(self.pointer.cursor).filter(|_| is_open);
        pen.typing(&self.prompt(turn), &self.pointer.typed, typed);
        let (area, mut column) = panel::beside_board(rules, body);
        let focus = pointed.or(self.last_square()).or(self.legal_squares().first().copied());
        let diagram =
            if is_open { self.pointer.narrow(board.diagram(), state) } else { board.diagram() };
        let at_stake = turn.and_then(|turn| state.turn_flips(turn).ok()).unwrap_or_default();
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
        let key = [marks(state), diagram.special_legend()].concat().join("\n");
        let key_lines = textwrap::wrap(&key, usize::from(column.width)).len() as u16;
        let share = column.height.saturating_sub(2 + key_lines) / 2;
        panel::moves(pen, board, take(&mut column, share));
        panel::prose(pen, "Rules", &self.rules_text, take(&mut column, share));
        pen.write(key, column);
    }

    /// What just happened, and under it what comes next.
    fn message(&self) -> String {
        let board = self.board();
        let last_move = || story::last_move(board).as_deref().map(wording::clipped);
        let past = self.notice.clone().or_else(last_move).unwrap_or_default();
        let next = match board.to_move().map(|seat| who(board, seat)) {
            None => wording::result(board).unwrap_or_default().join(" "),
            Some(name) if self.is_thinking() => format!("{name} is thinking..."),
            Some(_) if self.hint.is_some() => "Finding a hint...".to_owned(),
            Some(name) if !board.has_valid_move() => {
                format!("{name} has no legal move. ^F forfeits: it skips this turn.")
            }
            Some(_) if self.notice.is_some() => return past,
            Some(_) => self.instruction(),
        };
        format!("{past}\n{next}")
    }

    /// How to go on with a person's turn.
    fn instruction(&self) -> String {
        let (placements, shifts) = legal_by_kind(self.board().state());
        let usual = match (self.pointer.lifted, placements.is_empty(), shifts.first()) {
            (Some(from), ..) => {
                return format!("Choose where the disc on {from} goes. Esc puts it down.");
            }
            (_, _, None) => "Click a square, type it, or use the arrow keys and Enter.".to_owned(),
            (_, true, Some(shift)) => {
                format!("Click a disc and then its square, or type both: {shift}.")
            }
            (_, false, Some(shift)) => {
                format!("Click a square, or a disc and then its square. Or type a move: {shift}.")
            }
        };
        wording::swap_offer(self.board()).unwrap_or(usual)
    }

    /// Whose turn it is, and what the move or the disc that is pointed at can do.
    fn prompt(&self, turn: Option<Turn>) -> String {
        let (Some(seat), state) = (self.board().to_move(), self.board().state()) else {
            return "Game over. Enter reviews it, and ^N begins another> ".to_owned();
        };
        let count = |discs: &[Square]| counted(discs.len() as u64, "disc");
        let effect = turn.map(|turn| match wording::prospect(state, turn, count) {
            Some(effect) => format!(", {turn} {effect}"),
            None => format!(", {turn}"),
        });
        let reach = || {
            let disc = self.pointer.cursor.filter(|_| self.is_open())?;
            let moves = Some(landings(state, disc).len()).filter(|&moves| moves > 0)?;
            Some(format!(", {disc} has {}", counted(moves as u64, "move")))
        };
        let effect = effect.or_else(reach).filter(|_| self.pointer.typed.is_empty());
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
fn marks(state: &State) -> Vec<String> {
    let (rules, settings) = (state.rules(), state.rules().settings());
    let legal = if settings.board.grid == GridKind::Hex { "a1" } else { "+" };
    let flips = rules.seats().iter().map(|&seat| settings.of(seat).flip);
    let effects: Vec<Effect> =
        flips.filter(|it| it.by != FlipBy::None).map(|it| it.effect).collect();
    let are_all = |effect: Effect| effects.iter().all(|&it| it == effect);
    let changes = if are_all(Effect::Capture) {
        "( ) flipped  > < would flip"
    } else if are_all(Effect::Remove) {
        "( ) removed  > < at stake"
    } else {
        "( ) changed  > < at stake"
    };
    let first = format!("{legal} legal  [ ] last move");
    let lines = [
        (true, &*first),
        (lets_discs_move(rules), "~ a disc can move here"),
        (!effects.is_empty(), changes),
        (!state.deciding_squares().is_empty(), "{ } decided the game"),
    ];
    lines.into_iter().filter(|line| line.0).map(|line| line.1.to_owned()).collect()
}

/// The swap, while it is offered, has the place of forfeiting, so that the board keeps its size.
fn buttons(can_swap: bool) -> Vec<Button> {
    let button =
        |(letter, key, name, intent): (char, &'static str, &'static str, Intent)| match intent {
            Intent::Request(Request::Play(Turn::Pass)) if can_swap => {
                ("^W", "Swap seats", SWAP_KEY)
            }
            _ => (key, name, Input::Control(letter)),
        };
    let keys = KEYS.into_iter().map(button);
    keys.chain([("?", "Help", Input::Text('?')), ("Esc", "Menu", Input::Escape), QUIT]).collect()
}
