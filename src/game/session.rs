//! A sitting at a board, from the first turn until the players leave.

use std::io;
use std::time::{Duration, SystemTime};

use super::{Action, Board, Event, Interface, Player, PlayerError, SaveSlot};
use crate::engine::State;

/// Writing a game takes time in step with its length, so one of more turns than this is written at
/// most once in a [`PAUSE`].
const LONG_GAME: usize = 2000;
const PAUSE: Duration = Duration::from_secs(1);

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
    pub(crate) fn kept_in(slot: SaveSlot, board: Board) -> Game {
        Game { board, slot: Some(slot) }
    }

    /// Plays until the game ends or a player quits. After a quit it can be started again.
    ///
    /// # Errors
    /// The first one that the interface returns.
    pub fn start(&mut self, interface: &mut dyn Interface) -> io::Result<()> {
        let Some(slot) = &mut self.slot else { return self.board.play(interface) };
        let mut keeping = Keeping { interface, slot, written: None, is_behind: false };
        let played = self.board.play(&mut keeping);
        let kept = if keeping.is_behind { keeping.keep(&self.board) } else { Ok(()) };
        played.and(kept)
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// One step of [`Game::start`], for an interface that must not wait. Call `keep` after it.
    pub(crate) fn act(&mut self, action: Action) -> Event {
        let event = self.board.act(action);
        if let (Event::Saved(_), Some(slot)) = (&event, &self.slot) {
            slot.note_own_save(&self.board);
        }
        event
    }

    /// Goes on with another board in the same slot.
    pub(crate) fn replace(&mut self, board: Board) {
        self.board = board;
    }

    /// Writes the game to its slot, and returns a warning the first time that this fails.
    pub(crate) fn keep(&mut self) -> Option<String> {
        self.slot.as_mut()?.keep(&self.board)
    }

    /// Whether `--resume` would find this game.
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
    written: Option<SystemTime>,
    /// A turn of a long game has gone unwritten.
    is_behind: bool,
}

impl Keeping<'_> {
    fn keep(&mut self, board: &Board) -> io::Result<()> {
        let warning = self.slot.keep(board);
        (self.written, self.is_behind) = (Some(SystemTime::now()), false);
        warning.map_or(Ok(()), |warning| self.interface.tell(board, &Event::Warning(warning)))
    }

    fn may_wait(&self, board: &Board) -> bool {
        let is_recent = |time: SystemTime| time.elapsed().is_ok_and(|since| since < PAUSE);
        board.history().plies().len() > LONG_GAME && self.written.is_some_and(is_recent)
    }
}

impl Interface for Keeping<'_> {
    fn ask(&mut self, board: &Board) -> io::Result<Action> {
        self.interface.ask(board)
    }

    fn tell(&mut self, board: &Board, event: &Event) -> io::Result<()> {
        if let Event::Saved(_) = event {
            self.slot.note_own_save(board);
        }
        match event {
            Event::Turn if self.may_wait(board) => self.is_behind = true,
            Event::Turn | Event::Over => self.keep(board)?,
            _ => {}
        }
        self.interface.tell(board, event)
    }
}
