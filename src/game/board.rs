//! A game in progress: the players, the positions and the moves so far.

use std::fmt;
use std::sync::OnceLock;

use super::{History, Opponent, Player, PlayerError, Position, position};
use crate::engine::{IllegalMove, Move, Outcome, Piece, Rules, Seat, Square, State};
#[cfg(feature = "cli")]
use crate::record::Record;
use crate::render::{Diagram, Matrix};
use crate::support::replacing::KnownFile;

/// A game in progress. [`Board::play`] runs it; [`Board::make_move`] lets you run it yourself.
///
/// ```
/// use flipwright::{Board, Player, Rules};
///
/// let start = Rules::load("default")?.start(None, 0)?;
/// let mut board = Board::new([Player::new("Ada")?, Player::new("Ben")?], start)?;
/// assert_eq!(board.make_move("d3".parse()?)?, ["d4".parse()?]);
/// assert_eq!(board.current_player().map(Player::name), Some("Ben"));
/// println!("{}", board.draw_board());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Board {
    /// One for each seat that plays, in seat order, as they sit now.
    pub(super) players: Vec<Player>,
    pub(super) history: History,
    pub(super) origin: Origin,
    pub(super) conceded_by: Option<Seat>,
    pub(super) seed: u64,
    positions: Matrix<Box<dyn Position>>,
    computer: Opponent,
}

/// What a board remembers for the sake of its saves.
#[derive(Default, Debug)]
pub(super) struct Origin {
    /// It came from four lines, so four lines can hold it, whichever squares are unplayable.
    pub(super) is_four_lines: bool,
    /// The rules as a save writes them, made once since a game is kept after every move.
    pub(super) rules_text: OnceLock<String>,
    /// The file that the game was last loaded from or saved to, as it was then.
    pub(super) own_save: Option<KnownFile>,
}

impl Board {
    /// Seats the players, in the order of [`Rules::seats`], at a starting position.
    ///
    /// # Errors
    /// If there is not one player for each seat, or two people have the same name.
    pub fn new(players: impl Into<Vec<Player>>, start: State) -> Result<Board, PlayerError> {
        let (players, seats) = (players.into(), start.rules().seats().len());
        if players.len() < seats {
            return Err(PlayerError::WrongNumber { seats, players: players.len() });
        }
        Player::check_seating(&players, start.rules())?;
        Ok(Board::after(players, History::new(start)))
    }

    /// A board at the end of `history`, with players that are known to fit its seats, in the order
    /// in which they sat before any swap.
    pub(crate) fn after(mut players: Vec<Player>, history: History) -> Board {
        if history.state().is_swapped() {
            players.reverse();
        }
        Board {
            players,
            positions: positions(history.state()),
            computer: Opponent::new(history.state().rules()),
            history,
            origin: Origin::default(),
            conceded_by: None,
            seed: 0,
        }
    }

    /// Sets the seed from which the computer's choices vary. It is 0 until set.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Board {
        Board { seed, ..self }
    }

    /// Puts other players in the first seats.
    #[cfg(feature = "cli")]
    pub(crate) fn seat(&mut self, newcomers: &[Player]) -> Result<(), PlayerError> {
        if !newcomers.is_empty() {
            let staying = self.players.iter().skip(newcomers.len());
            let players: Vec<Player> = newcomers.iter().chain(staying).cloned().collect();
            Player::check_seating(&players, self.rules())?;
            self.players = players;
        }
        Ok(())
    }

    /// The position as the engine sees it: its legal moves, its score and its rules.
    pub fn state(&self) -> &State {
        self.history.state()
    }

    /// The players, in the order of [`Rules::seats`], as they sit now.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The players as they sat before any swap.
    pub(crate) fn first_players(&self) -> Vec<Player> {
        let mut players = self.players.clone();
        if self.state().is_swapped() {
            players.reverse();
        }
        players
    }

    /// Whether the swap rule lets the current player exchange seats, by [`Move::Swap`].
    pub fn can_swap(&self) -> bool {
        self.to_move().is_some() && self.state().can_swap()
    }

    /// The player whose turn it is, until the game is over or conceded.
    pub fn current_player(&self) -> Option<&Player> {
        self.to_move().map(|seat| self.player(seat))
    }

    /// Who won: all of a team, the players of several sides in a draw, none before the end.
    pub fn winners(&self) -> Vec<&Player> {
        self.outcome().into_iter().flat_map(Outcome::winners).map(|it| self.player(it)).collect()
    }

    /// A square, unless it is off the board.
    pub fn position(&self, square: Square) -> Option<&dyn Position> {
        self.positions.get(square).map(Box::as_ref)
    }

    /// Whether the current player may play on this square, and would flip a disc by it.
    pub fn converts_any(&self, square: Square) -> bool {
        self.state().flips(Move::Place(square)).is_ok_and(|flipped| !flipped.is_empty())
    }

    /// Whether the current player can place or move a disc, and so need not forfeit the turn.
    pub fn has_valid_move(&self) -> bool {
        self.to_move().is_some() && !self.state().must_pass()
    }

    /// Plays for the current player, and returns the discs that it changed or removed.
    ///
    /// # Errors
    /// If the move is illegal, which changes nothing.
    pub fn make_move(&mut self, attempt: Move) -> Result<Vec<Square>, IllegalMove> {
        self.to_move().ok_or(IllegalMove::GameOver)?;
        if let Move::Place(square) = attempt {
            let position = self.position(square).ok_or(IllegalMove::OffBoard)?;
            if !position.can_play() {
                let is_taken = position.piece().is_disc();
                return Err(if is_taken { IllegalMove::Taken } else { IllegalMove::Unplayable });
            }
        }
        self.change(|history| Ok(history.play(attempt)?.flipped.clone()))
    }

    /// The board in ASCII, with the legal moves and the last move marked, and a key to the marks.
    /// Formatting it with `{:#}` adds colours, if standard output is a terminal that shows them.
    pub fn draw_board(&self) -> impl fmt::Display + use<> {
        Drawing(self.diagram())
    }

    pub(crate) fn diagram(&self) -> Diagram {
        let piece = |square: Square| -> Piece { self.positions[square].piece() };
        let legal = self.to_move().map(|_| self.state().board_moves()).unwrap_or_default();
        let diagram = Diagram::new(self.rules(), piece).after(self.history.last_on_board());
        diagram.with_marks_of(self.state()).decided(self.state()).offering(&legal)
    }

    /// Every change of position goes through here, which keeps the positions and the seating in step.
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut History) -> T) -> T {
        let was_swapped = self.state().is_swapped();
        let result = change(&mut self.history);
        if was_swapped != self.state().is_swapped() {
            self.players.reverse();
        }
        self.positions = positions(self.state());
        result
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.state().rules()
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// The game so far, for a record format.
    #[cfg(feature = "cli")]
    pub(crate) fn record(&self) -> Record {
        let (first, plies) = (self.history.first().clone(), self.history.plies().to_vec());
        Record::new(first, plies, self.history.dealt(), self.names())
    }

    pub(crate) fn computer(&self) -> &Opponent {
        &self.computer
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.players.iter().map(|player| player.name().to_owned()).collect()
    }

    pub(crate) fn to_move(&self) -> Option<Seat> {
        self.state().to_move().filter(|_| self.conceded_by.is_none())
    }

    /// Who sits in a seat that plays.
    pub(crate) fn player(&self, seat: Seat) -> &Player {
        &self.players[self.rules().place_of(seat)]
    }

    #[cfg(feature = "cli")]
    pub(crate) fn conceded_by(&self) -> Option<Seat> {
        self.conceded_by
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let conceded = self.conceded_by.map(|seat| self.state().outcome_if_conceded(seat));
        conceded.or_else(|| self.state().outcome())
    }
}

fn positions(state: &State) -> Matrix<Box<dyn Position>> {
    let rules = state.rules();
    Matrix::from_fn(rules.width(), rules.height(), |square| position::holding(state.piece(square)))
}

struct Drawing(Diagram);

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let diagram = if f.alternate() { self.0.clone().coloured() } else { self.0.clone() };
        write!(f, "{}", format!("{diagram}\n{}", diagram.legend()).trim_end())
    }
}
