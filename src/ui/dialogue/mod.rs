//! Playing by question and answer: the menu, and what leads from it to a game.

mod console;
mod new_game;
mod turns;

use std::io::{self, ErrorKind};

use super::command::{Command, typed_path};
use super::wording::{self, RESUME, game_line, sentence};
use super::{Opening, Setup};
use crate::game::{Game, Loaded};
use crate::render::Diagram;
use crate::support::text::printable;
use console::{Console, choice};

/// Talks until the players quit or the input ends. Ctrl-C is an `Interrupted` error.
pub(crate) fn converse(setup: Setup, opening: Opening) -> io::Result<()> {
    match (Dialogue { console: Console::open(), setup, ended: None }).run(opening) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(()),
        ended => ended,
    }
}

struct Dialogue {
    console: Console,
    setup: Setup,
    /// The last game to end, which the menu can still export.
    ended: Option<Game>,
}

impl Dialogue {
    fn run(&mut self, opening: Opening) -> io::Result<()> {
        let mut next = Some(opening);
        while let Some(step) = next {
            next = match step {
                Opening::Menu => self.menu()?,
                Opening::NewGame => {
                    let game = new_game::ask(&mut self.console, &mut self.setup)?;
                    self.play(game)?
                }
                Opening::Loaded(loaded) => Some(Opening::Game(self.settle(*loaded)?.into())),
                Opening::Review(board) => Some(Opening::Game(self.setup.open(*board).into())),
                Opening::Game(game) => {
                    self.console.say(format!("Going on with {}.", game_line(game.board())))?;
                    self.play(*game)?
                }
            };
        }
        Ok(())
    }

    fn menu(&mut self) -> io::Result<Option<Opening>> {
        let name = printable(self.setup.rules.name());
        self.console.say(format!(
            "Flipwright: {name}\n\n1. Start a New Game\n2. Quit\n3. Load a Game\n\n\
             Other variants: flipwright list. With the mouse: flipwright play --tui"
        ))?;
        if !self.setup.unfinished.waiting().is_empty() {
            self.console.say("A game is unfinished. To continue it: flipwright play --resume")?;
        }
        if self.ended.is_some() {
            self.console.say("To keep a record of the last game, type: export game.pgn")?;
        }
        match self.menu_choice()? {
            0 => Ok(Some(Opening::NewGame)),
            1 => Ok(None),
            _ => self.load().map(Some),
        }
    }

    fn menu_choice(&mut self) -> io::Result<usize> {
        let words: [&[&str]; 3] = [&["start", "new", "play"], &["quit", "q", "exit"], &["load"]];
        let named =
            |answer: &str| words.iter().position(|it| it.contains(&&*answer.to_lowercase()));
        loop {
            let answer = self.console.ask("Choose 1-3: ")?;
            let reply = match (Command::parse(&answer, &self.setup.rules), &self.ended) {
                (Ok(Command::Export(path)), Some(game)) => {
                    self.console.export(game.board(), path)?
                }
                _ => match choice(&answer, words.len(), named) {
                    Ok(place) => return Ok(place),
                    Err(reason) => reason,
                },
            };
            self.console.say(reply)?;
        }
    }

    fn load(&mut self) -> io::Result<Opening> {
        let answer = self.console.ask("File to load (nothing to go back): ")?;
        match typed_path(&answer).map(|path| self.setup.load(&path)) {
            Some(Ok(loaded)) => return Ok(Opening::Loaded(loaded.into())),
            Some(Err(error)) => self.console.say(sentence(error))?,
            None => {}
        }
        self.console.say("")?;
        Ok(Opening::Menu)
    }

    /// Says what is odd about a save, and asks what it leaves open.
    fn settle(&mut self, loaded: Loaded) -> io::Result<Game> {
        if let Some(note) = &loaded.note {
            self.console.say(note)?;
        }
        let mut turn = None;
        if loaded.is_turn_unknown {
            let board = loaded.preview();
            let seats = board.rules().seats();
            self.console.say(format!(
                "{}\n{}",
                Diagram::of(board.state()).coloured(),
                wording::WHOSE_TURN
            ))?;
            for (&seat, number) in seats.iter().zip(1..) {
                self.console.say(format!("{number}. {}", wording::who(board, seat)))?;
            }
            let is_named = |at: usize, answer: &str| {
                let name = board.rules().seat_name(seats[at]);
                [name, &name[..1]].iter().any(|it| it.eq_ignore_ascii_case(answer))
            };
            let named = |answer: &str| (0..seats.len()).find(|&at| is_named(at, answer));
            turn = Some(seats[self.console.choose(seats.len(), named)?]);
        }
        Ok(self.setup.open_loaded(loaded, turn))
    }

    /// Plays to the end and leads to the menu, or else says how to resume.
    fn play(&mut self, mut game: Game) -> io::Result<Option<Opening>> {
        let played = game.start(&mut self.console);
        if game.board().current_player().is_none() {
            self.ended = Some(game);
            return played.map(|()| Some(Opening::Menu));
        }
        let farewell = if game.is_kept() { self.console.say(RESUME) } else { Ok(()) };
        played.and(farewell).map(|()| None)
    }
}
