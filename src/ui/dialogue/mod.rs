//! Playing by question and answer: from the menu to a game, and back.

mod console;
mod interrupt;
mod menu;
mod new_game;
mod resume;
mod turns;

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::wording::{RESUME, game_line};
use super::{Beginning, GameSetup};
use crate::game::Game;
use console::Console;

/// Talks until the players quit or the input ends. Ctrl-C at a prompt is an `Interrupted` error.
pub(crate) fn converse(setup: GameSetup, beginning: Beginning) -> io::Result<()> {
    let is_playing = interrupt::watch(setup.unfinished.clone())?;
    match (Dialogue { console: Console::open(), setup, last: None, is_playing }).run(beginning) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(()),
        ended => ended,
    }
}

struct Dialogue {
    console: Console,
    setup: GameSetup,
    /// The last game, if it is not among the unfinished ones: it ended, or it could not be kept.
    last: Option<Game>,
    is_playing: Arc<AtomicBool>,
}

impl Dialogue {
    fn run(&mut self, beginning: Beginning) -> io::Result<()> {
        let mut next = Some(beginning);
        while let Some(step) = next {
            next = match step {
                Beginning::Menu => self.menu()?,
                Beginning::NewGame => {
                    let game = new_game::ask(&mut self.console, &mut self.setup)?;
                    self.play(game)?
                }
                Beginning::Loaded(loaded) => Some(Beginning::Game(self.settle(*loaded)?.into())),
                Beginning::Review(board) => Some(Beginning::Game(self.setup.open(*board).into())),
                Beginning::Game(game) => {
                    self.console.say(format!("Going on with {}.", game_line(game.board())))?;
                    self.play(*game)?
                }
            };
        }
        Ok(())
    }

    /// Plays, and then leads to the menu or says how to resume.
    fn play(&mut self, mut game: Game) -> io::Result<Option<Beginning>> {
        self.is_playing.store(true, Ordering::Relaxed);
        let played = game.start(&mut self.console);
        self.is_playing.store(false, Ordering::Relaxed);
        if std::mem::take(&mut self.console.wants_menu) || game.board().current_player().is_none() {
            self.last = (!game.is_kept()).then_some(game);
            return played.map(|()| Some(Beginning::Menu));
        }
        let farewell = if game.is_kept() { self.console.say(RESUME) } else { Ok(()) };
        played.and(farewell).map(|()| None)
    }
}
