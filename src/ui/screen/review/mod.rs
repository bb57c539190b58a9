//! Stepping through a game and its side lines, with the computer's opinion of every move.

mod critic;
mod graph;
mod view;

use super::board_view::BoardView;
use super::input::{Clickable, Input, moved};
use super::intent::Intent;
use crate::engine::{Square, Turn};
use crate::game::{Board, Event, History, Player};
use crate::lab::annotation::Valuation;
use crate::support::text::quoted;
use crate::ui::wording;
use critic::{Critic, Place};

pub(super) struct Review {
    players: Vec<Player>,
    game: History,
    critic: Critic,
    place: Place,
    /// The game as it stands at `place`.
    shown: Board,
    /// The move that is pointed at, and what has been typed of one.
    cursor: Option<Square>,
    typed: String,
    /// Why the last input did nothing.
    notice: Option<String>,
    view: BoardView,
}

impl Review {
    pub(super) fn new(board: &Board) -> Review {
        let (players, game) = (board.players().to_vec(), board.history().clone());
        let shown = Board::after(players.clone(), game.rewound(0));
        let (critic, place) = (Critic::new(board.computer(), &game), Place::in_game(0));
        let (cursor, typed, notice, view) = Default::default();
        Review { players, game, critic, place, shown, cursor, typed, notice, view }
    }

    /// The game up to the position in hand. Outside a side line, the later moves can be redone.
    pub(super) fn board(&self) -> &Board {
        &self.shown
    }

    #[cfg(test)]
    pub(super) fn is_busy(&self) -> bool {
        self.critic.progress().is_some()
            || self.valuation().is_none() && !self.shown.state().is_over()
    }

    /// Takes in what the computer has found, and says whether there was anything.
    pub(super) fn tick(&mut self) -> bool {
        self.critic.tick(&self.place, self.shown.state())
    }

    fn valuation(&self) -> Option<Valuation> {
        self.critic.valuation(&self.place)
    }

    fn is_in_side_line(&self) -> bool {
        !self.place.side_line.is_empty()
    }

    /// The move that the game goes on with.
    fn next_in_game(&self) -> Option<Turn> {
        let next = self.game.plies().get(self.place.plies).filter(|_| !self.is_in_side_line());
        next.map(|ply| ply.played)
    }

    pub(super) fn handle(&mut self, input: Input) -> Option<Intent> {
        if !matches!(input, Input::Hover(_)) {
            self.notice = None;
        }
        let is_typing = !self.typed.is_empty();
        match input {
            Input::Escape if is_typing => (self.typed, self.cursor) = Default::default(),
            Input::Escape if self.is_in_side_line() => self.go_to(self.place.plies),
            Input::Escape => return Some(Intent::Back),
            Input::Text('q') if !is_typing => return Some(Intent::Back),
            Input::Text('p') if !is_typing => return self.play_on(),
            Input::Text(' ') if !is_typing => self.step(1),
            Input::Text('>' | '.') => self.go_to_neighbouring_mistake(1),
            Input::Text('<' | ',') => self.go_to_neighbouring_mistake(-1),
            Input::Tab(by) => self.go_to_ranked_mistake(by),
            _ if input.edits(&mut self.typed) => self.cursor = self.typed.parse().ok(),
            Input::Enter => self.enter(),
            Input::Click(Clickable::Item(plies)) => self.go_to(plies),
            Input::Click(Clickable::Square(square)) => self.try_move(Turn::Place(square)),
            Input::Hover(Some(Clickable::Square(square))) => self.cursor = Some(square),
            Input::Hover(_) => self.cursor = self.typed.parse().ok(),
            Input::Arrow(0, down) => self.cycle_cursor(down),
            Input::Arrow(right, _) => self.step(right),
            Input::Leap(by) => self.go_to(moved(self.place.plies, by, usize::MAX)),
            Input::Wheel(right, down) => self.view.scroll_by(right, down),
            _ => {}
        }
        None
    }

    fn play_on(&mut self) -> Option<Intent> {
        let is_over = self.shown.state().is_over();
        self.notice = is_over.then(|| "The game is over here. Go back to play on.".to_owned());
        (!is_over).then_some(Intent::PlayOn)
    }

    fn go_to(&mut self, plies: usize) {
        self.show(Place::in_game(plies.min(self.game.plies().len())));
    }

    fn show(&mut self, place: Place) {
        let mut history = self.game.rewound(place.plies);
        history.extend(&place.side_line).expect("a side line holds legal moves");
        (self.shown, self.place) = (Board::after(self.players.clone(), history), place);
        (self.cursor, self.typed) = Default::default();
    }

    /// One move back or on. A side line goes on with the best move.
    fn step(&mut self, by: isize) {
        if !self.is_in_side_line() {
            self.go_to(moved(self.place.plies, by, usize::MAX));
        } else if by < 0 {
            let mut place = self.place.clone();
            place.side_line.pop();
            self.show(place);
        } else if let Some(best) = self.valuation().and_then(|it| it.best()) {
            self.try_move(best.legal);
        }
    }

    fn enter(&mut self) {
        let typed = std::mem::take(&mut self.typed);
        match (typed.parse::<Turn>(), self.cursor) {
            (Ok(attempt), _) => self.try_move(attempt),
            _ if !typed.is_empty() => {
                self.notice = Some(format!("{} is not a square, such as d3.", quoted(&typed)))
            }
            (_, Some(square)) if self.shown.state().turn_flips(Turn::Place(square)).is_ok() => {
                self.try_move(Turn::Place(square))
            }
            _ => self.step(1),
        }
    }

    /// Follows the game if this is its move, and else a side line.
    fn try_move(&mut self, attempt: Turn) {
        if let Err(reason) = self.shown.state().turn_flips(attempt) {
            self.notice = match self.shown.state().must_pass() {
                true => Some("There is no legal move here: → passes.".to_owned()),
                false => wording::event(&self.shown, &Event::of_turn(attempt, Some(reason))),
            };
        } else if self.next_in_game() == Some(attempt) {
            self.step(1);
        } else {
            let mut place = self.place.clone();
            place.side_line.push(attempt);
            self.show(place);
        }
    }

    /// Points at the next legal move, from the best to the worst.
    fn cycle_cursor(&mut self, by: isize) {
        let ranked = self.valuation().map(|it| it.0.iter().map(|value| value.legal).collect());
        let legal: Vec<Turn> = ranked.unwrap_or_else(|| self.shown.state().legal_turns());
        let at = legal.iter().position(|it| it.square() == self.cursor);
        self.cursor = cycled(at, by, legal.len()).and_then(|next| legal[next].square());
        self.typed.clear();
    }

    /// Stops before the next mistake, from the worst to the least.
    fn go_to_ranked_mistake(&mut self, by: isize) {
        let mistakes = self.critic.mistakes();
        let at = mistakes.iter().position(|it| it.ply == self.place.plies);
        self.go_to_mistake(cycled(at, by, mistakes.len()).map(|next| mistakes[next].ply));
    }

    /// Stops before the next mistake in the order of the game.
    fn go_to_neighbouring_mistake(&mut self, by: isize) {
        let (plies, here) = (self.critic.mistakes().into_iter().map(|it| it.ply), self.place.plies);
        self.go_to_mistake(match by {
            1.. => plies.filter(|&ply| ply > here).min(),
            _ => plies.filter(|&ply| ply < here).max(),
        });
    }

    fn go_to_mistake(&mut self, ply: Option<usize>) {
        match ply {
            Some(ply) => self.go_to(ply),
            None => self.notice = Some("No further mistake has been found.".to_owned()),
        }
    }
}

/// The place `by` from `at` in a ring of `count`. From nowhere, the first or the last.
fn cycled(at: Option<usize>, by: isize, count: usize) -> Option<usize> {
    let next = at.map_or(by.min(0), |at| at as isize + by);
    next.checked_rem_euclid(count as isize).map(|next| next as usize)
}
