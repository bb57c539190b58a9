//! Squares, rules, state, legal moves, flips and the result.
//!
//! [`Settings`] say what the rules are, [`Logic`] is the one statement of what they mean, and
//! [`Rules`] and [`State`] are the checked faces of the two. Nothing here reads a file.

mod bits;
mod dice;
mod direction;
mod flips;
mod geometry;
mod logic;
mod moves;
mod notation;
mod piece;
mod rules;
mod score;
mod settings;
mod square;
mod state;

pub use notation::{Move, NotationError};
pub use piece::{Piece, Seat};
pub use rules::{Rules, StartError};
pub use score::Points;
pub use square::Square;
pub use state::{IllegalMove, State};

pub(crate) use bits::Bits;
pub(crate) use dice::Dice;
pub(crate) use direction::Direction;
pub(crate) use geometry::{Frame, Line};
pub(crate) use logic::{Logic, Node};
pub(crate) use piece::MOST_SEATS;
pub(crate) use rules::BadStart;
pub(crate) use score::Outcome;
pub(crate) use settings::{
    BoardRules, Effect, Empties, FlipRules, GridKind, PlaceRule, PlaceRules, Rgb, ScoreRules,
    SeatRules, Settings, Start, Stuck, TurnRules, Winner, Wrap,
};
pub(crate) use square::LONGEST_SIDE;
pub(crate) use state::{LineError, Ply};

/// Words of a bit set that holds the largest board.
pub(crate) const WIDEST: usize = (LONGEST_SIDE * LONGEST_SIDE).div_ceil(64);
