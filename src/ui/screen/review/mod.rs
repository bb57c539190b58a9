//! Stepping through a game and its side lines, with the computer's opinion of every move.

mod critic;
mod graph;
mod view;

use super::board_view::BoardView;
use super::input::{Clickable, Input, moved};
use super::intent::Intent;
use super::pointer::Pointer;
use crate::engine::{Move, Square};
use crate::game::{Board, Event, History, Player};
use crate::lab::annotation::Valuation;
use crate::support::text::quoted;
use crate::ui::request::Request;
use crate::ui::wording;
use critic::{Critic, Place};

pub(super) struct Review {
    /// As they first sat.
    players: Vec<Player>,
    game: History,
    critic: Critic,
    place: Place,
    /// The game as it stands at `place`.
    shown: Board,
    pointer: Pointer,
    /// Why the last input did nothing.
    notice: Option<String>,
    view: BoardView,
}

impl Review {
    pub(super) fn new(board: &Board) -> Review {
        let (players, game) = (board.first_players(), board.history().clone());
        let shown = Board::after(players.clone(), game.rewound(0));
        let (critic, place) = (Critic::new(board.computer(), &game), Place::in_game(0));
        let (pointer, notice, view) = Default::default();
        Review { players, game, critic, place, shown, pointer, notice, view }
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
    fn next_in_game(&self) -> Option<Move> {
        let next = self.game.plies().get(self.place.plies).filter(|_| !self.is_in_side_line());
        next.map(|ply| ply.played)
    }

    pub(super) fn handle(&mut self, input: Input) -> Option<Intent> {
        if !matches!(input, Input::Hover(_)) {
            self.notice = None;
        }
        let is_typing = !self.pointer.typed.is_empty();
        match input {
            Input::Escape if self.pointer.is_busy() => self.pointer = Pointer::default(),
            Input::Escape if self.is_in_side_line() => self.go_to(self.place.plies),
            Input::Escape => return Some(Intent::Back),
            Input::Text('q') if !is_typing => return Some(Intent::Back),
            Input::Text('p') if !is_typing => return self.play_on(),
            Input::Text(' ') if !is_typing => self.step(1),
            Input::Text('>' | '.') => self.go_to_neighbouring_mistake(1),
            Input::Text('<' | ',') => self.go_to_neighbouring_mistake(-1),
            Input::Tab(by) => self.go_to_ranked_mistake(by),
            _ if input.edits(&mut self.pointer.typed) => self.pointer.follow_typing(),
            Input::Enter => self.enter(),
            Input::Click(Clickable::Item(plies)) => self.go_to(plies),
            Input::Click(Clickable::Square(square)) => self.choose(square),
            Input::Hover(Some(Clickable::Square(square))) => self.pointer.cursor = Some(square),
            Input::Hover(_) => self.pointer.follow_typing(),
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
        self.pointer = Pointer::default();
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
        let typed = std::mem::take(&mut self.pointer.typed);
        match (Request::parse(&typed, self.shown.state()), self.pointer.turn(self.shown.state())) {
            (Ok(Request::Play(attempt)), _) => self.try_move(self.pointer.complete(attempt)),
            (Ok(Request::Lift(square)), _) => self.choose(square),
            _ if !typed.is_empty() => {
                self.notice = Some(format!("{} is not a square, such as d3.", quoted(&typed)))
            }
            (_, Some(pointed)) => self.try_move(pointed),
            (_, None) => self.step(1),
        }
    }

    /// Lifts the disc on a square, or tries the move to it.
    fn choose(&mut self, square: Square) {
        match self.pointer.choose(self.shown.state(), square) {
            Ok(attempt) => attempt.into_iter().for_each(|attempt| self.try_move(attempt)),
            Err(reason) => self.notice = Some(reason),
        }
    }

    /// Follows the game if this is its move, and else a side line.
    fn try_move(&mut self, attempt: Move) {
        if let Err(reason) = self.shown.state().flips(attempt) {
            self.notice = match self.shown.state().must_pass() {
                true => Some("There is no legal move here: → passes.".to_owned()),
                false => wording::event(&self.shown, &Event::Refused(attempt, reason)),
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
        let legal: Vec<Move> = ranked.unwrap_or_else(|| self.shown.state().board_moves());
        let pointed = self.pointer.turn(self.shown.state());
        let at = legal.iter().position(|&it| Some(it) == pointed);
        let next = cycled(at, by, legal.len()).map(|next| Pointer::at(legal[next]));
        self.pointer = next.unwrap_or_default();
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
