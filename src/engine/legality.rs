//! Whether a move is legal, and if not why.

use super::program::Scene;
use super::{Move, Piece, PlaceRule, Square, State, Whose};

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
    /// Under gravity, the square below is empty.
    #[error("the square below it is empty")]
    Unsupported,
    /// The square has to be next to a disc of the mover's, and is not.
    #[error("it is not next to one of the mover's own discs")]
    AwayFromOwn,
    /// The square has to be next to a rival's disc, and is not.
    #[error("it is not next to a rival's disc")]
    AwayFromRival,
    /// The square must not be next to a disc of the mover's, and is.
    #[error("it is next to one of the mover's own discs")]
    NextToOwn,
    /// The square must not be next to a rival's disc, and is.
    #[error("it is next to a rival's disc")]
    NextToRival,
    /// A pass, while a disc can be moved.
    #[error("a disc can be moved, so the turn cannot be passed")]
    MustMove,
    /// The mover's rules let no disc move.
    #[error("discs cannot be moved, only placed")]
    DiscsStay,
    /// The first square holds no disc of the mover's.
    #[error("the mover has no disc on the first square")]
    NotOwnDisc,
    /// The disc is on a locked square.
    #[error("a disc on a locked square stays there")]
    Locked,
    /// No jump or slide leads from the one square to the other.
    #[error("the disc cannot get there")]
    OutOfReach,
    /// The square is not among those of `place.only`.
    #[error("the rules allow no disc to be placed there now")]
    OutsideOnly,
    /// One of the variant's `[[rules]]` forbids the move.
    #[error("rule {} forbids it", .rule + 1)]
    Forbidden {
        /// Its place in the list, from 0.
        rule: usize,
    },
    /// A swap, without `turn.swap`.
    #[error("this variant has no swap rule")]
    NoSwapRule,
    /// A swap, before the turn has changed seats.
    #[error("it is too early to swap: that is offered when the turn first changes seats")]
    SwapTooEarly,
    /// A swap, after the offer has passed.
    #[error("it is too late to swap: that is offered only when the turn first changes seats")]
    SwapTooLate,
}

impl State {
    pub(super) fn check(&self, attempt: Move) -> Result<(), IllegalMove> {
        let (board, spot) = (&self.rules().settings().board, &self.spot);
        let is_off = |square: Option<Square>| square.is_some_and(|square| !board.contains(square));
        match attempt {
            _ if spot.is_over => Err(IllegalMove::GameOver),
            _ if is_off(attempt.square()) || is_off(attempt.origin()) => Err(IllegalMove::OffBoard),
            Move::Pass if (spot.placements & spot.node.empty).any() => Err(IllegalMove::MustPlace),
            Move::Pass if spot.placements.any() => Err(IllegalMove::MustMove),
            Move::Pass => Ok(()),
            Move::Swap => self.check_swap(),
            Move::Place(square) => {
                self.check_empty(square).and_then(|()| self.check_placing(square))
            }
            Move::Shift { from, to } => {
                self.check_lifting(from).and_then(|()| self.check_landing(from, to))
            }
        }
    }

    fn check_empty(&self, square: Square) -> Result<(), IllegalMove> {
        match self.piece(square) {
            Piece::Empty => Ok(()),
            Piece::Unplayable => Err(IllegalMove::Unplayable),
            Piece::Neutral | Piece::Disc(_) => Err(IllegalMove::Taken),
        }
    }

    fn check_placing(&self, square: Square) -> Result<(), IllegalMove> {
        let (logic, node, seat) = (self.rules().logic(), &self.spot.node, self.due());
        let (rules, bit) = (logic.of(seat), logic.frame.bit(square));
        if self.spot.placements.contains(bit) {
            return Ok(());
        }
        let placements = logic.placements(node, seat, None);
        if placements.contains(bit) {
            return Err(IllegalMove::Forbidden { rule: self.forbidding_rule(Move::Place(square)) });
        }
        let only = rules.only.as_ref().map(|only| only.squares(&Scene::of(node, seat)));
        let must_flip = || match rules.place {
            PlaceRule::FlipElseAdjacent => {
                (logic.flipping_squares(node, seat, None) & placements).any()
            }
            rule => rule == PlaceRule::MustFlip,
        };
        Err(match logic.closed_squares(node, seat).map(|closed| closed.contains(bit)) {
            _ if logic.is_out_of_discs(node, seat) != 0 => IllegalMove::OutOfDiscs,
            _ if logic.open_zone(node, seat).any() => IllegalMove::OutsideOpeningZone,
            [true, _, _] => IllegalMove::Unsupported,
            [_, true, _] if rules.touch == Some(Whose::Own) => IllegalMove::AwayFromOwn,
            [_, true, _] => IllegalMove::AwayFromRival,
            [_, _, true] if rules.avoid == Some(Whose::Own) => IllegalMove::NextToOwn,
            [_, _, true] => IllegalMove::NextToRival,
            _ if only.is_some_and(|only| !only.contains(bit)) => IllegalMove::OutsideOnly,
            _ if must_flip() => IllegalMove::FlipsNothing,
            _ => IllegalMove::NotAdjacent,
        })
    }

    /// Whether the mover may lift the disc on a square of the board, if it has anywhere to go.
    pub(crate) fn check_lifting(&self, from: Square) -> Result<(), IllegalMove> {
        let logic = self.rules().logic();
        match logic.of(self.due()) {
            rules if rules.travel.is_none() => Err(IllegalMove::DiscsStay),
            _ if self.piece(from) != Piece::Disc(self.due()) => Err(IllegalMove::NotOwnDisc),
            rules if rules.locked(&self.spot.node).contains(logic.frame.bit(from)) => {
                Err(IllegalMove::Locked)
            }
            _ => Ok(()),
        }
    }

    fn check_landing(&self, from: Square, to: Square) -> Result<(), IllegalMove> {
        self.check_empty(to)?;
        let (logic, node) = (self.rules().logic(), &self.spot.node);
        let [lifted, landing] = [from, to].map(|square| logic.frame.bit(square));
        let travel = logic.of(self.due()).travel.as_ref();
        if logic.landings(node, lifted).contains(landing) {
            Ok(())
        } else if travel.is_some_and(|it| it.landings_from(lifted, node.empty).contains(landing)) {
            Err(IllegalMove::Forbidden { rule: self.forbidding_rule(Move::Shift { from, to }) })
        } else {
            Err(IllegalMove::OutOfReach)
        }
    }
}
