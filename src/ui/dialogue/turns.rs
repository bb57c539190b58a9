//! The dialogue during a game.

use std::io;
use std::path::{Path, PathBuf};

use super::console::Console;
use crate::game::{Action, Board, Event, Interface};
use crate::render::{legal_line, rules_table, wrapped};
use crate::support::stop::Stop;
use crate::support::text::{BOLD, shown};
use crate::ui::advice;
use crate::ui::export::export;
use crate::ui::request::{Request, typed_path};
use crate::ui::warn;
use crate::ui::wording::{self, who};

impl Interface for Console {
    fn ask(&mut self, board: &Board) -> io::Result<Action> {
        let prompt = board.to_move().map(|seat| who(board, seat)).unwrap_or_default() + "> ";
        loop {
            let command = self.ask_until(&prompt, |line| Request::parse(line, board.rules()))?;
            if let Some(action) = self.obey(board, command)? {
                return Ok(action);
            }
        }
    }

    fn tell(&mut self, board: &Board, event: &Event) -> io::Result<()> {
        if event.changes_game() {
            self.idle_answers = 0;
        }
        match event {
            Event::Turn => self.show_turn(board),
            Event::Over => {
                self.show_position(board)?;
                let [reason, verdict] = wording::result(board).unwrap_or_default();
                self.say(format!("Game over. {reason}\n{BOLD}{verdict}{BOLD:#}\n"))
            }
            Event::Refused(..) => {
                self.say(wording::event(board, event).unwrap_or_default())?;
                self.say(match board.has_valid_move() {
                    true => wrapped("Legal moves: ", &legal_line(board.state())),
                    false => "You have no legal move: type forfeit.".to_owned(),
                })
            }
            Event::Warning(warning) => {
                warn(warning);
                Ok(())
            }
            _ => wording::event(board, event).map_or(Ok(()), |text| self.say(text)),
        }
    }
}

impl Console {
    /// Answers a command that leaves the game alone, or turns it into an action.
    fn obey(&mut self, board: &Board, command: Request) -> io::Result<Option<Action>> {
        let answer = match command {
            Request::Play(attempt) => return Ok(Some(Action::from(attempt))),
            Request::Undo => return Ok(Some(Action::Undo)),
            Request::Redo => return Ok(Some(Action::Redo)),
            Request::Quit => return Ok(Some(Action::Quit)),
            Request::Menu => {
                self.wants_menu = true;
                return self.say("").map(|()| Some(Action::Quit));
            }
            Request::Concede => match self.confirm("Concede, and lose the game?")? {
                true => return Ok(Some(Action::Concede)),
                false => "The game goes on.".to_owned(),
            },
            Request::Save(named) => {
                match self.target(named, "File to save to", |path| board.would_overwrite(path))? {
                    Some(path) => return Ok(Some(Action::Save(path))),
                    None => "Not saved.".to_owned(),
                }
            }
            Request::Export(named) => self.export(board, named)?,
            Request::Board => return self.show_turn(board).map(|()| None),
            Request::Hint => {
                let analyse = advice::analysis(board.computer(), board.state());
                advice::hint(board.rules(), &analyse(&Stop::default()))
            }
            Request::Legal => wording::legal_turns(board).join("\n"),
            Request::History => wording::history(board).join("\n"),
            Request::Rules => rules_table(board.rules()),
            Request::Help => Request::help().join("\n"),
        };
        board.computer().take_warning().into_iter().for_each(warn);
        self.say(answer).map(|()| None)
    }

    /// Says how it went.
    pub(super) fn export(&mut self, board: &Board, named: Option<PathBuf>) -> io::Result<String> {
        let target = self.target(named, "File to export to, such as game.pgn", Path::is_file)?;
        Ok(target.map_or("Not exported.".to_owned(), |path| export(board, &path)))
    }

    /// The file to write, unless the player thinks better of it.
    fn target(
        &mut self,
        named: Option<PathBuf>,
        question: &str,
        is_in_the_way: impl Fn(&Path) -> bool,
    ) -> io::Result<Option<PathBuf>> {
        let named = match named {
            None => typed_path(&Console::ask(self, &format!("{question} (nothing to go back): "))?),
            named => named,
        };
        let Some(path) = named else { return Ok(None) };
        let may_write = !is_in_the_way(&path)
            || self.confirm(&format!("{} exists. Replace it?", shown(&path)))?;
        Ok(may_write.then_some(path))
    }

    fn show_position(&mut self, board: &Board) -> io::Result<()> {
        if let Some(line) = wording::last_move(board) {
            self.say(format!("\n{}", wrapped("", &line)))?;
        }
        self.say(format!("\n{:#}\n", board.draw_board()))?;
        self.say(wrapped("Score: ", &wording::score(board)))
    }

    fn show_turn(&mut self, board: &Board) -> io::Result<()> {
        self.show_position(board)?;
        let Some(seat) = board.to_move() else { return Ok(()) };
        let (name, legal) = (who(board, seat), legal_line(board.state()));
        if board.player(seat).is_computer() {
            return self.say(format!("{name} is thinking."));
        }
        let first = if board.has_valid_move() {
            self.say(wrapped("Legal moves: ", &legal))?;
            "a square"
        } else {
            self.say(format!("{BOLD}{name} has no legal move.{BOLD:#}"))?;
            "forfeit (skip the turn)"
        };
        self.say(format!("Type {first}, save, concede (lose the game), undo, hint or help."))
    }
}
