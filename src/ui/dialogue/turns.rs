//! The dialogue during a game.

use std::io;
use std::path::{Path, PathBuf};

use textwrap::{Options, WrapAlgorithm};

use super::console::{Console, SCREEN_WIDTH};
use crate::engine::{Move, Square};
use crate::game::{Action, Board, Event, Interface};
use crate::render::refusal::reach;
use crate::render::{landings, legal_by_kind, legal_line, rulebook_text, tallies, wrapped};
use crate::support::stop::Stop;
use crate::support::text::{BOLD, listed};
use crate::ui::advice;
use crate::ui::export::export;
use crate::ui::request::{Request, typed_path};
use crate::ui::story;
use crate::ui::warn;
use crate::ui::wording::{self, who};

impl Interface for Console {
    fn ask(&mut self, board: &Board) -> io::Result<Action> {
        let prompt = board.to_move().map(|seat| who(board, seat)).unwrap_or_default() + "> ";
        loop {
            let command = self.ask_until(&prompt, |line| Request::parse(line, board.state()))?;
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
                let reason = wrapped("", &format!("Game over. {reason}"));
                self.say(format!("{reason}\n{BOLD}{verdict}{BOLD:#}\n"))
            }
            &Event::Refused(attempt, _) if attempt != Move::Swap => {
                self.say(wrapped("", &wording::event(board, event).unwrap_or_default()))?;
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
            Request::Play(attempt) => return Ok(Some(Action::Play(attempt))),
            Request::Lift(from) => lifted(board, from),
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
                match self
                    .target(named, "File to save to", |path| wording::before_saving(board, path))?
                {
                    Some(path) => return Ok(Some(Action::Save(path))),
                    None => "Not saved.".to_owned(),
                }
            }
            Request::Export(named) => self.export(board, named)?,
            Request::Board => return self.show_turn(board).map(|()| None),
            Request::Hint => {
                let analyse = advice::analysis(board.computer(), board.state());
                advice::hint(board, &analyse(&Stop::default())).1
            }
            Request::Legal => wording::legal_lines(board).join("\n"),
            Request::History => story::history(board).join("\n"),
            Request::Rules => rulebook_text(board.rules()),
            Request::Help => Request::help(board.rules()).join("\n"),
        };
        board.computer().take_warning().into_iter().for_each(warn);
        self.say(answer).map(|()| None)
    }

    /// Says how it went.
    pub(super) fn export(&mut self, board: &Board, named: Option<PathBuf>) -> io::Result<String> {
        let target =
            self.target(named, "File to export to, such as game.pgn", wording::before_exporting)?;
        Ok(target.map_or("Not exported.".to_owned(), |path| export(board, &path)))
    }

    /// The file to write, unless the player thinks better of it when asked the `objection`.
    fn target(
        &mut self,
        named: Option<PathBuf>,
        question: &str,
        objection: impl Fn(&Path) -> Option<String>,
    ) -> io::Result<Option<PathBuf>> {
        let named = match named {
            None => typed_path(&Console::ask(self, &format!("{question} (nothing to go back): "))?),
            named => named,
        };
        let Some(path) = named else { return Ok(None) };
        let may_write = objection(&path).map_or(Ok(true), |question| self.confirm(&question))?;
        Ok(may_write.then_some(path))
    }

    fn show_position(&mut self, board: &Board) -> io::Result<()> {
        if let Some(line) = story::last_move(board) {
            self.say(format!("\n{}", wrapped("", &line)))?;
        }
        self.say(format!("\n{:#}\n", board.draw_board()))?;
        wording::score(board)
            .into_iter()
            .chain(tallies(board.state()))
            .try_for_each(|it| self.say(it))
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
            ways_to_move(board)
        } else {
            self.say(format!("{BOLD}{name} has no legal move.{BOLD:#}"))?;
            "forfeit (skip the turn)".to_owned()
        };
        let words = "save, concede (lose the game), undo, hint or help";
        let options = Options::new(SCREEN_WIDTH).wrap_algorithm(WrapAlgorithm::FirstFit);
        self.say(textwrap::fill(&format!("Type {first}, {words}."), options))?;
        wording::swap_offer(board).map_or(Ok(()), |it| self.say(format!("{BOLD}{it}{BOLD:#}")))
    }
}

/// `a square`, and the other ways that there are now to name a move.
fn ways_to_move(board: &Board) -> String {
    let (state, (placements, shifts)) = (board.state(), legal_by_kind(board.state()));
    let has_gravity = board.rules().settings().of(state.due()).place.gravity;
    let placing = if has_gravity { "a column or a square" } else { "a square" };
    let moving = shifts.first().and_then(|shift| {
        Some(format!("a move such as {shift} ({} alone shows where it can go)", shift.origin()?))
    });
    let placing = (!placements.is_empty()).then(|| placing.to_owned());
    placing.into_iter().chain(moving).collect::<Vec<String>>().join(", ")
}

/// Where one of the mover's discs can go, on the board and in words.
fn lifted(board: &Board, from: Square) -> String {
    let squares = landings(board.state(), from);
    let Some(first) = squares.first() else { return reach(board.state(), from) };
    let diagram = board.diagram().lifting(board.state(), from).coloured();
    let all = listed(&squares, "or");
    let words = format!("The disc on {from} can go to {all}. Type both squares: {from}-{first}.");
    format!("\n{diagram}\n{}\n\n{}", diagram.legend(), wrapped("", &words))
}
