//! How a game looks.

use super::{GameView, KEYS, SWAP_KEY};
use crate::engine::{Effect, FlipBy, GridKind, Move, Square, State};
use crate::render::{landings, legal_by_kind};
use crate::support::text::{counted, printable};
use crate::ui::request::{Request, lets_discs_move};
use crate::ui::screen::frame::{Button, Pen, QUIT, Surround};
use crate::ui::screen::input::Input;
use crate::ui::screen::intent::Intent;
use crate::ui::screen::painting::BoardScene;
use crate::ui::screen::panel::{self, take};
use crate::ui::story;
use crate::ui::wording::{self, who};

impl GameView {
    pub(in crate::ui::screen) fn draw(&mut self, pen: &mut Pen) {
        let board = self.game.board();
        let rules = board.rules();
        let (title, message) = (printable(rules.name()), self.message());
        let (state, is_open) = (board.state(), self.is_open());
        let buttons = buttons(is_open && board.can_swap());
        let (body, typed) =
            pen.surround(&Surround { title: &title, message: &message, buttons: &buttons });
        let turn = self.pointer.turn(state).filter(|_| is_open);
        let pointed = turn.and_then(Move::square).or(self.pointer.cursor).filter(|_| is_open);
        pen.typing(&self.prompt(turn), &self.pointer.typed, typed);
        let (area, mut column) = panel::beside_board(rules, body);
        let focus = pointed.or(self.last_square()).or(self.legal_squares().first().copied());
        let diagram =
            if is_open { self.pointer.narrow(board.diagram(), state) } else { board.diagram() };
        let at_stake = turn.and_then(|turn| state.flips(turn).ok()).unwrap_or_default();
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
    fn prompt(&self, turn: Option<Move>) -> String {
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
            Intent::Request(Request::Play(Move::Pass)) if can_swap => {
                ("^W", "Swap seats", SWAP_KEY)
            }
            _ => (key, name, Input::Control(letter)),
        };
    let keys = KEYS.into_iter().map(button);
    keys.chain([("?", "Help", Input::Text('?')), ("Esc", "Menu", Input::Escape), QUIT]).collect()
}
