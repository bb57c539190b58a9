//! The loop of play: whose turn it is, and what their action does.

use std::io;
use std::ops::ControlFlow;

use super::{Action, Board, Event, Interface};
use crate::engine::Dice;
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
        let seed = self.turn_seed();
        Some(move |stop: &Stop| Action::Play(computer.choose(&state, bot, seed, stop)))
    }

    /// The seed of the computer's choice in this position.
    pub(crate) fn turn_seed(&self) -> u64 {
        Dice::for_job(self.seed, self.history.turns() as u64).seed()
    }

    /// Does one action at once. An interface with a loop of its own calls this in place of `play`.
    pub(super) fn act(&mut self, action: Action) -> Event {
        let players = self.first_players();
        let is_person = |player: usize| !players[player].is_computer();
        match action {
            Action::Play(attempt) => match self.make_move(attempt) {
                Ok(_) => Event::Played(attempt),
                Err(reason) => Event::Refused(attempt, reason),
            },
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
