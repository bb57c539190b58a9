//! One position under some rules, with every move checked.

use std::fmt;

use super::{
    Cause, Choice, Code, Field, IllegalMove, Logic, Node, Outcome, Piece, Points, Rules, Seat,
    Spot, Square, Turn, WIDEST, with_logic,
};

/// A position: the discs, whose turn it is, and the rules. Clone it to keep it.
#[derive(Clone, PartialEq, Eq)]
pub struct State {
    rules: Rules,
    pub(super) spot: Spot<WIDEST>,
    /// The disc that [`State::play`] has lifted, and is yet to land.
    pub(super) lifted: Option<Square>,
}

/// A move as it was played.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Ply {
    pub(crate) seat: Seat,
    pub(crate) played: Turn,
    /// The discs that changed, or were removed.
    pub(crate) flipped: Vec<Square>,
}

/// The move at which a line of play stops being legal.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("move {number}, {attempt}, is illegal: {reason}")]
pub(crate) struct LineError {
    /// Its place among the moves as they were written, from 1.
    pub(crate) number: usize,
    pub(crate) attempt: Turn,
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
            node.ledger
                .add(Field::placed(rules.seat), placed.min(rules.supply.unwrap_or(0)) as u64);
        }
        State::at(rules, node)
    }

    pub(super) fn at(rules: &Rules, node: Node<WIDEST>) -> State {
        State { rules: rules.clone(), spot: rules.logic().spot(node), lifted: None }
    }

    /// This position with the numbers that its discs do not show: each seat's captures, the turns in
    /// a row that placed no disc, and all turns. Those that the rules do not count are ignored.
    pub(crate) fn with_counts(&self, captures: &[usize], quiet: usize, turns: usize) -> State {
        let (logic, mut node) = (self.logic(), self.spot.node);
        let mut set = |field: Field, count: usize| {
            node.ledger.clear(field, u64::MAX);
            node.ledger.add(field, count as u64);
        };
        for (rules, &count) in logic.seats.iter().zip(captures).filter(|_| logic.counts_captures) {
            set(Field::captures(rules.seat), count.min(i32::MAX as usize));
        }
        if let Some(limit) = logic.quiet_limit {
            set(Field::QUIET, quiet.min(limit));
            set(Field::TURNS, turns.min(super::MOST_TURNS));
        }
        State::at(&self.rules, node)
    }

    /// This position, ended by a turn of `seat`.
    pub(crate) fn with_verdict(&self, cause: Cause, seat: Seat) -> State {
        let mut node = self.spot.node;
        node.ledger.decide(u64::MAX, cause, seat);
        State::at(&self.rules, node)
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
        self.logic().quiet_limit.map(|_| (count(Field::QUIET), count(Field::TURNS)))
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

    /// The placements, then the moves of discs, each in reading order: just a pass for a seat that
    /// is stuck, and none at the end.
    pub fn legal_turns(&self) -> Vec<Turn> {
        self.logic().legal_turns(&self.spot).collect()
    }

    /// The discs that a turn would change or remove, in reading order, or why it is illegal.
    pub(crate) fn turn_flips(&self, attempt: Turn) -> Result<Vec<Square>, IllegalMove> {
        self.clone().play_turn(attempt)
    }

    /// The discs that one of [`State::legal_turns`] would change, wave after wave.
    pub(crate) fn turn_waves(&self, legal: Turn) -> Vec<Vec<Square>> {
        let (logic, mut node, mut waves) = (self.logic(), self.spot.node, Vec::new());
        logic.take_turn(&mut node, Choice::of(Code::of(legal, logic.frame)), None, |&wave| {
            waves.extend(wave.any().then(|| logic.frame.squares(wave).collect()));
        });
        waves
    }

    /// Plays a turn, and returns the discs that it changed or removed.
    ///
    /// # Errors
    /// If the turn is illegal, which changes nothing.
    pub fn play_turn(&mut self, attempt: Turn) -> Result<Vec<Square>, IllegalMove> {
        self.check(attempt)?;
        let before = std::mem::replace(self, self.then(attempt));
        let changed = self.logic().frame.squares(before.spot.node.changed_in(&self.spot.node));
        Ok(changed.filter(|&square| Some(square) != attempt.origin()).collect())
    }

    /// Plays one of [`State::legal_turns`].
    pub(crate) fn play_legal(&mut self, legal: Turn) {
        debug_assert_eq!(self.check(legal), Ok(()), "{legal} in {self:?}");
        (self.spot, self.lifted) = (self.after(legal), None);
    }

    /// The position after one of [`State::legal_turns`].
    pub(crate) fn then(&self, legal: Turn) -> State {
        State { rules: self.rules.clone(), spot: self.after(legal), lifted: None }
    }

    fn after(&self, legal: Turn) -> Spot<WIDEST> {
        with_logic!(self.rules, |logic| logic.after_wide(&self.spot, legal))
    }

    /// The first turn of a line as it was written, and the rest. Two squares are one move exactly
    /// when the mover may move discs, and has a disc on the first.
    pub(crate) fn first_of<'a>(&self, line: &'a [Turn]) -> Option<(Turn, &'a [Turn])> {
        let may_move = self.logic().of(self.due()).travel.is_some();
        match *line {
            [Turn::Place(from), Turn::Place(to), ref rest @ ..]
                if may_move && self.piece(from) == Piece::Disc(self.due()) =>
            {
                Some((Turn::Shift { from, to }, rest))
            }
            _ => line.split_first().map(|(&first, rest)| (first, rest)),
        }
    }

    /// Plays turns between which forced passes may be left out, and returns all that was played.
    /// On an error the position is the one in which the turn was refused.
    pub(crate) fn play_line(&mut self, line: &[Turn]) -> Result<Vec<Ply>, LineError> {
        let mut plies: Vec<Ply> = Vec::new();
        self.follow(line, |ply, _| plies.push(ply))?;
        Ok(plies)
    }

    /// [`State::play_line`], which shows `visit` each ply and the position after it.
    pub(crate) fn follow(
        &mut self,
        mut line: &[Turn],
        mut visit: impl FnMut(Ply, &State),
    ) -> Result<(), LineError> {
        let mut number: usize = 1;
        while let Some((attempt, rest)) = self.first_of(line) {
            let is_implied = attempt != Turn::Pass && self.must_pass();
            let ply = self.play_ply(if is_implied { Turn::Pass } else { attempt });
            visit(ply.map_err(|reason| LineError { number, attempt, reason })?, self);
            if !is_implied {
                (line, number) = (rest, number + 1);
            }
        }
        Ok(())
    }

    /// [`State::play_turn`], for those who keep a history.
    pub(crate) fn play_ply(&mut self, played: Turn) -> Result<Ply, IllegalMove> {
        Ok(Ply { seat: self.due(), played, flipped: self.play_turn(played)? })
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

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("State");
        fields.field("board", &self.rows()).field("turn", &self.turn()).finish()
    }
}
