//! Positions that are set up, and not played to.

use super::{Cause, Field, LARGEST_NUMBER, Ledger, Node, Piece, Rules, Seat, Square, State};

/// Why [`State::from_board`] gives no position.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The board is of another size.
    #[error("the board has {found} squares, and the variant's has {wanted}")]
    WrongSize {
        /// The squares that were given.
        found: usize,
        /// The variant's width times its height.
        wanted: usize,
    },
    /// A sign is no seat's letter, nor `N`, `.` or `*`.
    #[error("{0:?} is no disc of this variant: write a seat's letter, N, . or *")]
    UnknownLetter(char),
    /// A square that the rules make unplayable is not `*`.
    #[error("{0} is unplayable in this variant, so it must be *")]
    NotUnplayable(Square),
    /// The seat is not among [`Rules::seats`].
    #[error("that seat does not play")]
    IdleSeat,
}

impl State {
    /// Sets up a position from a board in reading order, in the letters of [`State::rows`]. White
    /// space and `/` may stand between them. No supply is used, nothing is captured yet, and marks are
    /// on their first squares.
    ///
    /// ```
    /// use flipwright::{Rules, State};
    ///
    /// let rules = Rules::load("4x4")?;
    /// let state = State::from_board(&rules, "BW../..../..../....", rules.seats()[0])?;
    /// assert_eq!(state.legal_moves(), ["c1".parse()?]);
    /// assert_eq!(State::from_board(&rules, &state.rows().concat(), rules.seats()[0])?, state);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If these rules cannot have that board, or the seat does not play.
    pub fn from_board(rules: &Rules, board: &str, to_move: Seat) -> Result<State, SetupError> {
        let turn = rules.logic().order.iter().position(|&seat| seat == to_move);
        let letters = board.replace(|sign: char| sign.is_whitespace() || sign == '/', "");
        State::from_letters(rules, &letters, turn.ok_or(SetupError::IdleSeat)?, &[])
    }

    /// [`State::arrange`] from what [`State::rows`] wrote, joined.
    pub(crate) fn from_letters(
        rules: &Rules,
        letters: &str,
        turn: usize,
        placed: &[usize],
    ) -> Result<State, SetupError> {
        let settings = rules.settings();
        let discs = (0..settings.seats.len()).map(|index| Piece::Disc(Seat::new(index)));
        let kinds = discs.chain([Piece::Empty, Piece::Unplayable, Piece::Neutral]);
        let piece = |letter: char| {
            let found = kinds.clone().find(|&kind| settings.letter(kind) == letter);
            found.ok_or(SetupError::UnknownLetter(letter))
        };
        let pieces: Vec<Piece> = letters.chars().map(piece).collect::<Result<_, _>>()?;
        let (found, wanted) = (pieces.len(), rules.width() * rules.height());
        if found != wanted {
            return Err(SetupError::WrongSize { found, wanted });
        }
        let at = |square: Square| pieces[square.row() * rules.width() + square.column()];
        match settings.board.unplayable.iter().find(|&&hole| at(hole) != Piece::Unplayable) {
            Some(&hole) => Err(SetupError::NotUnplayable(hole)),
            None => Ok(State::arrange(rules, at, turn, placed)),
        }
    }

    /// Any position at all. `turn` is a place in the turn order, `placed` is by seat.
    pub(crate) fn arrange(
        rules: &Rules,
        piece: impl Fn(Square) -> Piece,
        turn: usize,
        placed: &[usize],
    ) -> State {
        let logic = rules.logic();
        let mut node = Node::arrange(logic.frame, rules.settings().board.squares(), piece);
        for (mark, first) in node.marks.iter_mut().zip(rules.settings().marks.values()) {
            *mark = logic.frame.set(first.iter().copied()) & !node.unplayable;
        }
        node.turn = (turn % logic.order.len()) as u8;
        for (rules, &placed) in logic.seats.iter().zip(placed) {
            node.ledger
                .add(Field::placed(rules.seat), placed.min(rules.supply.unwrap_or(0)) as u64);
        }
        State::at(rules, node)
    }

    /// This position with the numbers that its discs do not show: each seat's captures, the turns in
    /// a row that placed no disc, and all turns. Those that the rules do not count are ignored.
    pub(crate) fn with_counts(&self, captures: &[usize], quiet: usize, turns: usize) -> State {
        let (logic, mut node) = (self.rules().logic(), self.spot.node);
        let mut set = |field: Field, count: usize| {
            node.ledger.clear(field, u64::MAX);
            node.ledger.add(field, count as u64);
        };
        for (rules, &count) in logic.seats.iter().zip(captures).filter(|_| logic.counts_captures) {
            set(Field::captures(rules.seat), count.min(i32::MAX as usize));
        }
        set(Field::QUIET, quiet.min(logic.quiet_limit.unwrap_or(0)));
        set(Field::TURNS, turns.min(logic.last_turn.unwrap_or(0)));
        State::at(self.rules(), node)
    }

    /// This position with each seat's points, and each mark's squares. Any that are left out stay.
    pub(crate) fn with_points_and_marks(&self, points: &[i32], marks: &[Vec<Square>]) -> State {
        let (logic, mut node) = (self.rules().logic(), self.spot.node);
        for (rules, &points) in logic.seats.iter().zip(points) {
            node.ledger
                .set_points(rules.seat, points.clamp(-LARGEST_NUMBER, LARGEST_NUMBER) as u64);
        }
        for (mark, squares) in node.marks.iter_mut().zip(marks) {
            let on_board =
                squares.iter().copied().filter(|&it| self.piece(it) != Piece::Unplayable);
            *mark = logic.frame.set(on_board);
        }
        State::at(self.rules(), node)
    }

    /// This position, ended by a turn of `seat`. `rule` is the place of the rule that said so, or else 0.
    pub(crate) fn with_verdict(&self, cause: Cause, seat: Seat, rule: usize) -> State {
        let mut node = self.spot.node;
        node.ledger.give(Ledger::code(cause, seat, rule));
        State::at(self.rules(), node)
    }
}
