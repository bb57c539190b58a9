//! The loop of play: whose turn it is, and what their action does.

use std::io;
use std::ops::ControlFlow;

use super::{Action, Board, Event, History, Interface};
use crate::engine::{Dice, Seat, Turn};
use crate::support::stop::Stop;

impl Board {
    /// Takes turns until the game ends or a player quits.
    ///
    /// # Errors
    /// The first one that the interface returns.
    pub fn play(&mut self, interface: &mut dyn Interface) -> io::Result<()> {
        while self.to_move().is_some() {
            if self.take_turn(interface)?.is_break() {
                return Ok(());
            }
        }
        interface.tell(self, &Event::Over)
    }

    /// Hears the current player until the game changes, or they quit.
    fn take_turn(&mut self, interface: &mut dyn Interface) -> io::Result<ControlFlow<()>> {
        interface.tell(self, &Event::Turn)?;
        loop {
            let action = match self.thought() {
                Some(think) => think(&Stop::default()),
                None => interface.ask(self)?,
            };
            if let Some(warning) = self.computer().take_warning() {
                interface.tell(self, &Event::Warning(warning))?;
            }
            let event = self.act(action);
            interface.tell(self, &event)?;
            match event {
                Event::Quit => return Ok(ControlFlow::Break(())),
                event if event.changes_game() => return Ok(ControlFlow::Continue(())),
                _ => {}
            }
        }
    }

    /// On the computer's turn, the work of choosing its move, which any thread can do.
    pub(crate) fn thought(&self) -> Option<impl FnOnce(&Stop) -> Action + Send + use<>> {
        let bot = self.current_player()?.bot()?;
        let (computer, state) = (self.computer().clone(), self.state().clone());
        let (seed, offer) = (self.turn_seed(), self.history.offer());
        Some(move |stop: &Stop| computer.choose(&state, offer, bot, seed, stop))
    }

    /// The seed of the computer's choice in this position.
    pub(crate) fn turn_seed(&self) -> u64 {
        Dice::for_job(self.seed, self.history.plies().len() as u64).seed()
    }

    /// Does one action at once. An interface with a loop of its own calls this in place of `play`.
    pub(super) fn act(&mut self, action: Action) -> Event {
        let seated = self.rules().seats().iter().zip(self.first_players());
        let people: Vec<Seat> = seated.filter(|it| !it.1.is_computer()).map(|it| *it.0).collect();
        let is_person = |seat: Seat| people.contains(&seat);
        match action {
            Action::Play(attempt) => match self.make_move(attempt) {
                Ok(_) => Event::Played(attempt),
                Err(reason) => Event::Refused(attempt, reason),
            },
            Action::Shift(from, to) => {
                let turn = Turn::Shift { from, to };
                Event::of_turn(turn, self.play_turn(turn).err())
            }
            Action::Swap if self.can_swap() && self.change(History::swap).is_ok() => Event::Swapped,
            Action::Swap => Event::SwapRefused,
            Action::Undo if self.conceded_by.take().is_some() => Event::Undone(1),
            Action::Undo => Event::Undone(self.change(|history| history.undo(is_person))),
            Action::Redo if self.conceded_by.is_some() => Event::Redone(0),
            Action::Redo => Event::Redone(self.change(|history| history.redo(is_person))),
            Action::Save(path) => {
                self.save(&path).map_or_else(Event::NotSaved, |()| Event::Saved(path))
            }
            Action::Concede => {
                self.conceded_by = self.to_move().or(self.conceded_by);
                Event::Conceded
            }
            Action::Quit => Event::Quit,
        }
    }
}
