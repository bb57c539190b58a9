//! A sitting at a board, from the first turn until the players leave.

use std::io;

use super::{Action, Board, Event, Interface, Player, PlayerError, SaveSlot};
use crate::engine::State;

/// A game: a [`Board`], and in the `flipwright` program the copy of it that `--resume` finds.
///
/// ```
/// use flipwright::{Action, Board, Event, Game, Interface, Player, Rules};
///
/// /// Always plays the first legal move, and prints the board at the end.
/// struct Hasty;
///
/// impl Interface for Hasty {
///     fn ask(&mut self, board: &Board) -> std::io::Result<Action> {
///         Ok(Action::Play(board.state().legal_moves()[0]))
///     }
///
///     fn tell(&mut self, board: &Board, event: &Event) -> std::io::Result<()> {
///         if let Event::Over = event {
///             println!("{}", board.draw_board());
///         }
///         Ok(())
///     }
/// }
///
/// let start = Rules::load("6x6")?.start(None, 0)?;
/// let mut game = Game::new([Player::new("Ada")?, Player::new("random")?], start)?;
/// game.start(&mut Hasty)?;
/// assert!(!game.board().winners().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Game {
    board: Board,
    slot: Option<SaveSlot>,
}

impl Game {
    /// A game on [`Board::new`]. For a loaded or seeded board, use `Game::from`.
    ///
    /// # Errors
    /// As for [`Board::new`].
    pub fn new(players: impl Into<Vec<Player>>, start: State) -> Result<Game, PlayerError> {
        Board::new(players, start).map(Game::from)
    }

    /// A game that is written to `slot` after every change.
    #[cfg(feature = "cli")]
    pub(crate) fn kept_in(slot: SaveSlot, board: Board) -> Game {
        Game { board, slot: Some(slot) }
    }

    /// Plays until the game ends or a player quits. After a quit it can be started again.
    ///
    /// # Errors
    /// The first one that the interface returns.
    pub fn start(&mut self, interface: &mut dyn Interface) -> io::Result<()> {
        let Some(slot) = &mut self.slot else { return self.board.play(interface) };
        self.board.play(&mut Keeping { interface, slot })
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// One step of [`Game::start`], for an interface that must not wait. Call `keep` after it.
    #[cfg(feature = "cli")]
    pub(crate) fn act(&mut self, action: Action) -> Event {
        let event = self.board.act(action);
        if let (Event::Saved(_), Some(slot)) = (&event, &self.slot) {
            slot.note_own_save(&self.board);
        }
        event
    }

    /// Goes on with another board in the same slot.
    #[cfg(feature = "cli")]
    pub(crate) fn replace(&mut self, board: Board) {
        self.board = board;
        self.slot.iter_mut().for_each(|slot| slot.kept_moves = None);
    }

    /// Writes the game to its slot, and returns a warning the first time that this fails.
    #[cfg(feature = "cli")]
    pub(crate) fn keep(&mut self) -> Option<String> {
        self.slot.as_mut()?.keep(&self.board)
    }

    /// Whether `--resume` would find this game.
    #[cfg(feature = "cli")]
    pub(crate) fn is_kept(&self) -> bool {
        self.slot.as_ref().is_some_and(SaveSlot::holds_game)
    }
}

impl From<Board> for Game {
    fn from(board: Board) -> Game {
        Game { board, slot: None }
    }
}

/// Writes each position before anyone sees it, so that what was seen is never lost.
struct Keeping<'a> {
    interface: &'a mut dyn Interface,
    slot: &'a mut SaveSlot,
}

impl Interface for Keeping<'_> {
    fn ask(&mut self, board: &Board) -> io::Result<Action> {
        self.interface.ask(board)
    }

    fn tell(&mut self, board: &Board, event: &Event) -> io::Result<()> {
        match event {
            Event::Saved(_) => self.slot.note_own_save(board),
            Event::Turn | Event::Over => {
                if let Some(warning) = self.slot.keep(board) {
                    self.interface.tell(board, &Event::Warning(warning))?;
                }
            }
            _ => {}
        }
        self.interface.tell(board, event)
    }
}
