//! One position under some rules, with every move checked.

use std::fmt;

use super::{
    Logic, Move, Node, Outcome, Piece, PlaceRule, Points, Rules, Seat, Spot, Square, WIDEST,
};

/// A position: the discs, whose turn it is, and the rules. Clone it to keep it.
#[derive(Clone, PartialEq, Eq)]
pub struct State {
    rules: Rules,
    pub(super) spot: Spot<WIDEST>,
}

/// Why a move is refused.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// Nobody is to move.
    #[error("the game is over")]
    GameOver,
    /// The board has no such square.
    #[error("it is off the board")]
    OffBoard,
    /// The square is out of play.
    #[error("the square is unplayable")]
    Unplayable,
    /// The square holds a disc.
    #[error("the square is taken")]
    Taken,
    /// The seat has placed its whole supply.
    #[error("there are no discs left to place")]
    OutOfDiscs,
    /// The opening zone still has an empty square.
    #[error("the opening zone must be filled first")]
    OutsideOpeningZone,
    /// The move has to flip, and does not.
    #[error("it flips nothing")]
    FlipsNothing,
    /// The move has to be next to a disc, and is not.
    #[error("it is not next to a disc")]
    NotAdjacent,
    /// A pass, while a disc can be placed.
    #[error("a disc can be placed, so the turn cannot be passed")]
    MustPlace,
}

/// A move as it was played.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Ply {
    pub(crate) seat: Seat,
    pub(crate) played: Move,
    pub(crate) flipped: Vec<Square>,
}

/// The move at which a line of play stops being legal.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("move {number}, {attempt}, is illegal: {reason}")]
pub(crate) struct LineError {
    /// Its place among the moves as they were written, from 1.
    pub(crate) number: usize,
    pub(crate) attempt: Move,
    pub(crate) reason: IllegalMove,
}

impl State {
    /// Any position at all. `turn` is a place in the turn order, `placed` is by seat.
    pub(crate) fn arrange(
        rules: &Rules,
        piece: impl Fn(Square) -> Piece,
        turn: usize,
        placed: &[usize],
    ) -> State {
        let logic = rules.logic();
        let mut node = Node::arrange(logic.frame, rules.settings().board.squares(), piece);
        node.turn = (turn % logic.order.len()) as u8;
        for (rules, &placed) in logic.seats.iter().zip(placed) {
            node.placed.add(rules.seat, placed.min(rules.supply.unwrap_or(0)) as u64);
        }
        State::at(rules, node)
    }

    pub(super) fn at(rules: &Rules, node: Node<WIDEST>) -> State {
        State { rules: rules.clone(), spot: rules.logic().spot(node) }
    }

    /// The position that [`State::rows`] wrote, joined, if these rules can have it.
    pub(crate) fn from_letters(
        rules: &Rules,
        letters: &str,
        turn: usize,
        placed: &[usize],
    ) -> Option<State> {
        let settings = rules.settings();
        let discs = (0..settings.seats.len()).map(|index| Piece::Disc(Seat::new(index)));
        let kinds = discs.chain([Piece::Empty, Piece::Unplayable, Piece::Neutral]);
        let piece = |letter: char| kinds.clone().find(|&kind| settings.letter(kind) == letter);
        let pieces: Vec<Piece> = letters.chars().map(piece).collect::<Option<_>>()?;
        let at = |square: Square| pieces[square.row() * rules.width() + square.column()];
        let fits = pieces.len() == rules.width() * rules.height()
            && settings.board.unplayable.iter().all(|&square| at(square) == Piece::Unplayable);
        fits.then(|| State::arrange(rules, at, turn, placed))
    }

    fn logic(&self) -> &Logic<WIDEST> {
        self.rules.logic()
    }

    /// This position in `N` words, which must hold its board.
    pub(crate) fn to_node<const N: usize>(&self) -> Node<N> {
        self.spot.node.narrowed()
    }

    /// The rules that this position is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What stands on a square. Off the board, everything is unplayable.
    pub fn piece(&self, square: Square) -> Piece {
        if self.rules.settings().board.contains(square) {
            self.spot.node.piece(self.logic().frame.bit(square))
        } else {
            Piece::Unplayable
        }
    }

    /// The squares that hold `piece`, in reading order.
    pub(crate) fn squares_with(&self, piece: Piece) -> impl Iterator<Item = Square> + use<> {
        self.logic().frame.squares(match piece {
            Piece::Empty => self.spot.node.empty,
            Piece::Unplayable => self.spot.node.unplayable,
            Piece::Neutral => self.spot.node.neutral(),
            Piece::Disc(seat) => self.spot.node.of(seat),
        })
    }

    /// The board in disc letters, `.` and `*`, a string a row.
    pub(crate) fn rows(&self) -> Vec<String> {
        let settings = self.rules.settings();
        let letters: Vec<char> =
            settings.board.squares().map(|square| settings.letter(self.piece(square))).collect();
        letters.chunks(settings.board.width).map(String::from_iter).collect()
    }

    /// The seat whose turn it is, until the game is over.
    pub fn to_move(&self) -> Option<Seat> {
        (!self.spot.is_over).then(|| self.due())
    }

    /// The seat whose turn it is, or would be if the game were not over.
    pub(crate) fn due(&self) -> Seat {
        self.logic().mover(&self.spot.node)
    }

    /// The place in the turn order.
    pub(crate) fn turn(&self) -> usize {
        usize::from(self.spot.node.turn)
    }

    /// How much of its supply a seat has used; 0 where there is no supply.
    pub(crate) fn placed(&self, seat: Seat) -> usize {
        self.spot.node.placed.of(seat) as usize
    }

    /// The most discs that can still be placed.
    pub(crate) fn moves_left(&self) -> usize {
        let supply =
            |seat: Seat| self.logic().of(seat).supply.unwrap_or(self.spot.node.empty.len());
        let in_hand =
            self.rules.seats().iter().map(|&seat| supply(seat).saturating_sub(self.placed(seat)));
        in_hand.sum::<usize>().min(self.spot.node.empty.len())
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.spot.is_over
    }

    /// Whether the seat to move can only pass.
    pub(crate) fn must_pass(&self) -> bool {
        !self.spot.is_over && self.spot.placements.is_empty()
    }

    /// The legal moves in reading order: just a pass for a seat that is stuck, none at the end.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.logic().legal_moves(&self.spot).collect()
    }

    /// The discs that a move would change, in reading order, or why it is illegal.
    pub fn flips(&self, attempt: Move) -> Result<Vec<Square>, IllegalMove> {
        self.check(attempt)?;
        Ok(self.changed_in(&self.after(attempt)))
    }

    /// Plays a move and returns the discs that changed. An illegal move changes nothing.
    pub fn play(&mut self, attempt: Move) -> Result<Vec<Square>, IllegalMove> {
        self.check(attempt)?;
        let next = self.after(attempt);
        let flipped = self.changed_in(&next);
        self.spot = next;
        Ok(flipped)
    }

    /// Plays one of [`State::legal_moves`].
    pub(crate) fn play_legal(&mut self, legal: Move) {
        debug_assert_eq!(self.check(legal), Ok(()), "{legal} in {self:?}");
        self.spot = self.after(legal);
    }

    /// The position after one of [`State::legal_moves`].
    pub(crate) fn then(&self, legal: Move) -> State {
        State { rules: self.rules.clone(), spot: self.after(legal) }
    }

    /// Plays moves between which forced passes may be left out, and returns all that was played.
    /// On an error the position is the one in which the move was refused.
    pub(crate) fn play_line(&mut self, moves: &[Move]) -> Result<Vec<Ply>, LineError> {
        let mut plies: Vec<Ply> = Vec::new();
        for (index, &attempt) in moves.iter().enumerate() {
            let refused = |reason| LineError { number: index + 1, attempt, reason };
            while attempt != Move::Pass && self.must_pass() {
                plies.push(self.play_ply(Move::Pass).map_err(refused)?);
            }
            plies.push(self.play_ply(attempt).map_err(refused)?);
        }
        Ok(plies)
    }

    /// [`State::play`], for those who keep a history.
    pub(crate) fn play_ply(&mut self, played: Move) -> Result<Ply, IllegalMove> {
        let seat = self.logic().mover(&self.spot.node);
        let flipped = self.play(played)?;
        Ok(Ply { seat, played, flipped })
    }

    fn after(&self, legal: Move) -> Spot<WIDEST> {
        self.logic().after(&self.spot, legal)
    }

    fn changed_in(&self, next: &Spot<WIDEST>) -> Vec<Square> {
        self.logic().frame.squares(self.spot.node.changed_in(&next.node)).collect()
    }

    fn check(&self, attempt: Move) -> Result<(), IllegalMove> {
        match attempt {
            _ if self.spot.is_over => Err(IllegalMove::GameOver),
            Move::Pass if self.spot.placements.any() => Err(IllegalMove::MustPlace),
            Move::Pass => Ok(()),
            Move::Place(square) if !self.rules.settings().board.contains(square) => {
                Err(IllegalMove::OffBoard)
            }
            Move::Place(square)
                if self.spot.placements.contains(self.logic().frame.bit(square)) =>
            {
                Ok(())
            }
            Move::Place(square) => Err(self.why_not(square)),
        }
    }

    fn why_not(&self, square: Square) -> IllegalMove {
        let (logic, seat) = (self.logic(), self.due());
        let flips = |other: Move| self.changed_in(&self.after(other)).len();
        let must_flip = || match logic.of(seat).place {
            PlaceRule::FlipElseAdjacent => {
                self.legal_moves().first().is_some_and(|&legal| flips(legal) > 0)
            }
            rule => rule == PlaceRule::MustFlip,
        };
        match self.piece(square) {
            Piece::Unplayable => IllegalMove::Unplayable,
            Piece::Neutral | Piece::Disc(_) => IllegalMove::Taken,
            _ if logic.is_out_of_discs(&self.spot.node, seat) != 0 => IllegalMove::OutOfDiscs,
            _ if logic.open_zone(&self.spot.node, seat).any() => IllegalMove::OutsideOpeningZone,
            _ if must_flip() => IllegalMove::FlipsNothing,
            _ => IllegalMove::NotAdjacent,
        }
    }

    /// A seat's score: its discs and komi, and once the game is over its share of empty squares.
    pub fn score(&self, seat: Seat) -> Points {
        let scores =
            self.outcome().map_or_else(|| self.logic().scores(&self.spot.node), |end| end.scores);
        scores[seat.index()]
    }

    /// Who won, in seat order: several seats in a draw, none before the end.
    pub fn winners(&self) -> Vec<Seat> {
        self.outcome().into_iter().flat_map(Outcome::winners).collect()
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.logic().result(&self.spot)
    }

    /// The result if `seat` gave up here: the best of the others win, as the discs lie.
    pub(crate) fn outcome_if_conceded(&self, seat: Seat) -> Outcome {
        self.logic().rank(&self.spot.node, Some(seat))
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("State");
        fields.field("board", &self.rows()).field("turn", &self.turn()).finish()
    }
}
