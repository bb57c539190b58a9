//! One position under some rules, with every move checked.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::swap::Offer;
use super::{
    Act, Bits, Cause, Choice, Code, Field, IllegalMove, Logic, Move, Node, Outcome, Piece, Points,
    Rules, Seat, Spot, Square, WIDEST, with_logic,
};

/// A position: the discs, whose turn it is, and the rules. Clone it to keep it.
///
/// Two are equal when the same can happen from both, whatever moves led to them.
#[derive(Clone, PartialEq, Eq)]
pub struct State {
    rules: Rules,
    pub(super) spot: Spot<WIDEST>,
    pub(super) offer: Offer,
}

/// A move as it was played.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Ply {
    pub(crate) seat: Seat,
    pub(crate) played: Move,
    /// The discs that changed, or were removed.
    pub(crate) flipped: Vec<Square>,
    /// What `[[rules]]` did, in their order.
    pub(crate) acts: Vec<Act>,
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
    pub(super) fn at(rules: &Rules, node: Node<WIDEST>) -> State {
        State {
            rules: rules.clone(),
            spot: rules.logic().spot(node),
            offer: Offer::at_start(rules),
        }
    }

    /// The same position under rules that differ only in their komi.
    pub(crate) fn under(&self, rules: &Rules) -> State {
        State { rules: rules.clone(), ..self.clone() }
    }

    fn logic(&self) -> &Logic<WIDEST> {
        self.rules.logic()
    }

    /// This position in `N` words, which must hold its board.
    pub(crate) fn to_node<const N: usize>(&self) -> Node<N> {
        self.spot.node.resized()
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
    pub fn rows(&self) -> Vec<String> {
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
        self.spot.node.ledger.get(Field::placed(seat)) as usize
    }

    /// The discs that a seat's turns have changed or removed, if any seat has `win.captures`.
    pub fn captures(&self, seat: Seat) -> Option<usize> {
        let count = self.spot.node.ledger.get(Field::captures(seat)) as usize;
        self.logic().counts_captures.then_some(count)
    }

    /// Where the rules count them: the turns in a row that placed no disc, and all turns so far.
    pub(crate) fn clock(&self) -> Option<(usize, usize)> {
        let count = |field: Field| self.spot.node.ledger.get(field) as usize;
        self.logic().last_turn.map(|_| (count(Field::QUIET), count(Field::TURNS)))
    }

    /// The most turns, passes aside, that are still to come.
    pub(crate) fn moves_left(&self) -> usize {
        self.logic().turns_left(&self.spot.node)
    }

    /// [`State::moves_left`] for sizing work, which games that empty squares seldom come near.
    pub(crate) fn likely_length(&self) -> usize {
        self.moves_left().min(3 * self.rules.width() * self.rules.height())
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.spot.is_over
    }

    /// Whether the seat to move can only pass.
    pub(crate) fn must_pass(&self) -> bool {
        !self.spot.is_over && self.spot.placements.is_empty()
    }

    /// The placements, then the moves of discs, each in reading order, or just a pass for a seat that
    /// is stuck. The swap comes last, where it is offered. There are none at the end.
    pub fn legal_moves(&self) -> Vec<Move> {
        let swap = self.can_swap().then_some(Move::Swap);
        self.logic().board_moves(&self.spot).chain(swap).collect()
    }

    /// [`State::legal_moves`] without the swap.
    pub(crate) fn board_moves(&self) -> Vec<Move> {
        self.logic().board_moves(&self.spot).collect()
    }

    /// The discs that a move would change or remove, in reading order.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn flips(&self, attempt: Move) -> Result<Vec<Square>, IllegalMove> {
        self.clone().play(attempt)
    }

    /// The discs that one of [`State::board_moves`] would change, wave after wave.
    pub(crate) fn waves(&self, legal: Move) -> Vec<Vec<Square>> {
        let (logic, mut node, mut waves) = (self.logic(), self.spot.node, Vec::new());
        let see = |wave: &Bits<WIDEST>| {
            waves.extend(wave.any().then(|| logic.frame.squares(*wave).collect()));
        };
        logic.take_turn(&mut node, Choice::of(Code::of(legal, logic.frame)), None, see, None);
        waves
    }

    /// Plays a move, and returns the discs that it changed or removed.
    ///
    /// # Errors
    /// If the move is illegal, which changes nothing.
    pub fn play(&mut self, attempt: Move) -> Result<Vec<Square>, IllegalMove> {
        self.check(attempt)?;
        let before = std::mem::replace(self, self.then(attempt));
        let changed = self.logic().frame.squares(before.spot.node.changed_in(&self.spot.node));
        Ok(changed.filter(|&square| Some(square) != attempt.origin()).collect())
    }

    /// Plays one of [`State::legal_moves`].
    pub(crate) fn play_legal(&mut self, legal: Move) {
        debug_assert_eq!(self.check(legal), Ok(()), "{legal} in {self:?}");
        if legal == Move::Swap {
            self.offer = Offer::Taken;
            return;
        }
        let mover = self.due();
        self.spot = with_logic!(self.rules, |logic| logic.after_wide(&self.spot, legal));
        self.offer = self.offer.after(mover, self.to_move());
    }

    /// The position after one of [`State::legal_moves`].
    pub(crate) fn then(&self, legal: Move) -> State {
        let mut next = self.clone();
        next.play_legal(legal);
        next
    }

    /// The first turn of a line as it was written, and the rest. Two squares are one move exactly
    /// when the mover may move discs, and has a disc on the first.
    pub(crate) fn first_of<'a>(&self, line: &'a [Move]) -> Option<(Move, &'a [Move])> {
        let may_move = self.logic().of(self.due()).travel.is_some();
        match *line {
            [Move::Place(from), Move::Place(to), ref rest @ ..]
                if may_move && self.piece(from) == Piece::Disc(self.due()) =>
            {
                Some((Move::Shift { from, to }, rest))
            }
            _ => line.split_first().map(|(&first, rest)| (first, rest)),
        }
    }

    /// Plays turns between which forced passes may be left out, and returns all that was played.
    /// On an error the position is the one in which the turn was refused.
    pub(crate) fn play_line(&mut self, line: &[Move]) -> Result<Vec<Ply>, LineError> {
        let mut plies: Vec<Ply> = Vec::new();
        self.follow(line, |ply, _| plies.push(ply))?;
        Ok(plies)
    }

    /// [`State::play_line`], which shows `visit` each ply and the position after it.
    pub(crate) fn follow(
        &mut self,
        line: &[Move],
        visit: impl FnMut(Ply, &State),
    ) -> Result<(), LineError> {
        self.follow_dealt(line, 0, visit)
    }

    /// [`State::follow`] where the first `dealt` plies are an opening that no player chose.
    pub(crate) fn follow_dealt(
        &mut self,
        mut line: &[Move],
        mut dealt: usize,
        mut visit: impl FnMut(Ply, &State),
    ) -> Result<(), LineError> {
        let mut number: usize = 1;
        while let Some((attempt, rest)) = self.first_of(line) {
            let is_implied = self.implies_pass(attempt);
            let ply = self.play_ply(if is_implied { Move::Pass } else { attempt });
            let ply = ply.map_err(|reason| LineError { number, attempt, reason })?;
            if dealt > 0 {
                dealt -= 1;
                self.end_opening();
            }
            visit(ply, self);
            if !is_implied {
                (line, number) = (rest, number + 1);
            }
        }
        Ok(())
    }

    /// Whether a forced pass has been left out before `next`.
    fn implies_pass(&self, next: Move) -> bool {
        self.must_pass() && next != Move::Pass && (next != Move::Swap || self.awaits_swap())
    }

    /// A line as it was written, with the two squares of each moved disc joined into one move. An
    /// illegal move stays, for whoever plays the line to refuse.
    pub(crate) fn joined(&self, mut line: &[Move]) -> Vec<Move> {
        let (mut state, mut moves) = (self.clone(), Vec::new());
        while let Some((next, rest)) = state.first_of(line) {
            if state.implies_pass(next) {
                state.play_legal(Move::Pass);
            } else {
                let _ = state.play(next);
                moves.push(next);
                line = rest;
            }
        }
        moves
    }

    /// [`State::play`], for those who keep a history.
    pub(crate) fn play_ply(&mut self, played: Move) -> Result<Ply, IllegalMove> {
        self.check(played)?;
        Ok(Ply { seat: self.due(), played, acts: self.acts(played), flipped: self.play(played)? })
    }

    /// A seat's score: its discs and komi, and once the game is over its share of empty squares.
    pub fn score(&self, seat: Seat) -> Points {
        let scores =
            self.outcome().map_or_else(|| self.logic().scores(&self.spot.node), |end| end.scores);
        scores[seat.index()]
    }

    /// Who won, in seat order: every seat of a winning team, those of several sides in a draw, and
    /// none before the end.
    pub fn winners(&self) -> Vec<Seat> {
        self.outcome().into_iter().flat_map(Outcome::winners).collect()
    }

    /// Whether the game is over, and more than one side has won.
    pub fn is_draw(&self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.is_draw)
    }

    /// The row or the held squares that have ended the game, if any have.
    pub(crate) fn deciding_squares(&self) -> Vec<Square> {
        self.logic().frame.squares(self.logic().deciding_squares(&self.spot.node)).collect()
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.logic().result(&self.spot)
    }

    /// The result if `seat` gave up here: the best of the other sides win, as the discs lie.
    pub(crate) fn outcome_if_conceded(&self, seat: Seat) -> Outcome {
        self.logic().rank(self.logic().scores(&self.spot.node), Cause::Conceded, Some(seat))
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.spot.node, self.offer).hash(hasher);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("State");
        fields.field("board", &self.rows()).field("turn", &self.turn()).finish()
    }
}
