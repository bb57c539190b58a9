//! The menu, and what leads from it to a saved game.

use std::io;
use std::path::PathBuf;

use super::console::choice;
use super::{Dialogue, resume};
use crate::game::{Game, Loaded};
use crate::render::{Diagram, wrapped};
use crate::support::text::{counted, printable, quoted};
use crate::ui::Beginning;
use crate::ui::request::{Request, typed_path};
use crate::ui::wording::{self, load_failure, sentence};
use crate::variant;

/// The words that do for the menu's numbers.
const WORDS: [&[&str]; 3] = [&["start", "new", "play"], &["quit", "q", "exit"], &["load"]];

/// The save that an answer names, alone or after `load`. Alone, a shipped variant's name comes first.
fn named_save(answer: &str) -> Option<PathBuf> {
    let is_shipped = variant::shipped().any(|id| id.eq_ignore_ascii_case(answer));
    let alone = typed_path(answer).filter(|path| !is_shipped && Loaded::is_save(path));
    let words = answer.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("load"));
    alone.or_else(|| typed_path(words?.1))
}

impl Dialogue {
    /// What comes after the menu, unless the players quit.
    pub(super) fn menu(&mut self) -> io::Result<Option<Beginning>> {
        self.show_menu()?;
        loop {
            let answer = self.console.ask("Choose 1-3: ")?;
            let named =
                |word: &str| WORDS.iter().position(|it| it.contains(&&*word.to_lowercase()));
            let reply = match (choice(&answer, WORDS.len(), named), &*answer.to_lowercase()) {
                (Ok(place), _) => return self.follow(place),
                (_, "resume" | "discard") => return self.resume().map(Some),
                (_, "list" | "flipwright list") => {
                    wrapped("Variants: ", &variant::shipped().collect::<Vec<&str>>().join(", "))
                }
                (Err(reason), _) => {
                    let last = self.last.as_ref().map(Game::board);
                    match last.map(|board| (Request::parse(&answer, board.state()), board)) {
                        Some((Ok(Request::Export(path)), board)) => {
                            self.console.export(board, path)?
                        }
                        _ if let Some(path) = named_save(&answer) => match self.setup.load(&path) {
                            Ok(loaded) => return Ok(Some(Beginning::Loaded(loaded.into()))),
                            Err(error) => load_failure(&path, &error),
                        },
                        _ => match self.change_variant(&answer) {
                            Ok(()) => return self.console.say("").map(|()| Some(Beginning::Menu)),
                            Err(better_reason) => better_reason.unwrap_or(reason),
                        },
                    }
                }
            };
            self.console.say(reply)?;
        }
    }

    fn show_menu(&mut self) -> io::Result<()> {
        let name = printable(self.setup.rules.name());
        self.console.say(format!(
            "Flipwright: {name}\n\n1. Start a New Game\n2. Quit\n3. Load a Game\n\n\
             For another variant, type its name or file (flipwright list shows them).\n\
             With the mouse: flipwright play --tui"
        ))?;
        let waiting = self.setup.unfinished.waiting().len() as u64;
        if self.has_unkept_game() {
            self.console.say("To go back to the game, type: resume")?;
        } else if waiting > 0 {
            let games = counted(waiting, "unfinished game");
            self.console
                .say(format!("You have {games}: type resume, or run flipwright --resume"))?;
        }
        if self.last.is_some() {
            self.console.say("To keep a record of the last game, type: export game.pgn")?;
        }
        Ok(())
    }

    fn follow(&mut self, place: usize) -> io::Result<Option<Beginning>> {
        match place {
            0 => Ok(Some(Beginning::NewGame)),
            1 => Ok(None),
            _ => self.load(),
        }
    }

    /// The error has a reason, unless the answer is nothing like a variant.
    fn change_variant(&mut self, answer: &str) -> Result<(), Option<String>> {
        let path = typed_path(answer).ok_or(None)?;
        let shipped = variant::shipped().find(|id| id.eq_ignore_ascii_case(answer));
        if shipped.is_none() && !path.is_file() && path.extension() != Some("toml".as_ref()) {
            let is_near = |id: &&str| strsim::jaro(id, &answer.to_lowercase()) > 0.85;
            let near = (answer.len() < 40).then(|| variant::shipped().find(is_near)).flatten();
            return Err(
                near.map(|id| format!("{} is no variant. Did you mean {id}?", quoted(answer)))
            );
        }
        let changed = self.setup.for_variant(shipped.unwrap_or(&path.to_string_lossy()));
        self.setup = changed.map_err(sentence)?;
        Ok(())
    }

    fn has_unkept_game(&self) -> bool {
        self.last.as_ref().is_some_and(|game| game.board().current_player().is_some())
    }

    fn resume(&mut self) -> io::Result<Beginning> {
        let game = match self.has_unkept_game() {
            true => self.last.take(),
            false => resume::ask(&mut self.console, &self.setup)?,
        };
        self.console.say("")?;
        Ok(game.map_or(Beginning::Menu, |game| Beginning::Game(game.into())))
    }

    /// Asks until a file loads, or the players go back.
    fn load(&mut self) -> io::Result<Option<Beginning>> {
        let mut has_failed = false;
        while let Some(path) = typed_path(&self.console.ask("File to load (nothing to go back): ")?)
        {
            // A script may expect the menu after a failure.
            let number = path.to_str().filter(|_| has_failed && !path.exists());
            match number.and_then(|number| choice(number, WORDS.len(), |_| None).ok()) {
                Some(2) => continue,
                Some(place) => return self.follow(place),
                None => {}
            }
            match self.setup.load(&path) {
                Ok(loaded) => return Ok(Some(Beginning::Loaded(loaded.into()))),
                Err(error) => self.console.say(load_failure(&path, &error))?,
            }
            has_failed = true;
        }
        self.console.say("").map(|()| Some(Beginning::Menu))
    }

    /// Says what is odd about a save, and asks what it leaves open.
    pub(super) fn settle(&mut self, loaded: Loaded) -> io::Result<Game> {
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
}
