//! Squares, rules, state, legal moves, flips and the result.
//!
//! [`Settings`] say what the rules are, [`Logic`] is the one statement of what they mean, and
//! [`Rules`] and [`State`] are the checked faces of the two. Nothing here reads a file.

mod acts;
mod aftermath;
mod bits;
mod dice;
mod direction;
mod duel;
mod fill;
mod flips;
mod formula;
mod geometry;
mod goals;
mod lanes;
mod ledger;
mod legality;
mod lines;
mod logic;
mod moves;
mod narrowest;
mod node;
mod notation;
mod numbers;
mod piece;
mod play;
mod program;
mod rules;
mod runs;
mod score;
mod seat_logic;
mod settings;
mod setup;
mod shuffle;
mod spot;
mod square;
mod state;
mod stepping;
mod swap;
mod travel;
mod walks;

pub use legality::IllegalMove;
pub use notation::NotationError;
pub use piece::{Piece, Seat};
pub use play::Move;
pub use rules::{Rules, StartError};
pub use score::Points;
pub use setup::SetupError;
pub use square::Square;
pub use state::State;

pub(crate) use acts::Act;
#[cfg(feature = "cli")]
pub(crate) use acts::FormulaValue;
pub(crate) use bits::Bits;
pub(crate) use dice::Dice;
pub(crate) use direction::Direction;
pub(crate) use flips::Runs;
pub(crate) use formula::{
    Formula, Kind, LARGEST_NUMBER, MOST_MARKS, MOST_RULES, Op, Rule, RuleEffect, Source, Target,
    Then, Walk, Ways,
};
pub(crate) use geometry::axis_shifts;
pub(crate) use lanes::{Lanes, MOST_LANES};
#[cfg(target_arch = "x86_64")]
pub(crate) use lanes::{before_stop, ray};
pub(crate) use ledger::{Field, Ledger};
pub(crate) use lines::{Frame, Line, WORD_STRIDE};
pub(crate) use logic::Logic;
pub(crate) use narrowest::{Narrowest, with_logic};
pub(crate) use node::Node;
pub(crate) use piece::MOST_SEATS;
pub(crate) use rules::BadStart;
pub(crate) use score::{Cause, Outcome};
pub(crate) use settings::{
    AtLimit, BoardRules, Effect, Empties, FlipBy, FlipRules, GridKind, MoveRules, OwnRules,
    PlaceRule, PlaceRules, Rgb, ScoreRules, SeatRules, SeatView, Settings, Start, Stuck, TurnRules,
    Whose, WinRules, Winner, Wrap,
};
pub(crate) use spot::Spot;
pub(crate) use square::LONGEST_SIDE;
pub(crate) use state::{LineError, Ply};
pub(crate) use swap::Offer;
pub(crate) use travel::{Choice, Code, Untried};

/// Words of a bit set that holds the largest board.
pub(crate) const WIDEST: usize = (LONGEST_SIDE * LONGEST_SIDE).div_ceil(64);
