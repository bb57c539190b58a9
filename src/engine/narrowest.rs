//! The rules compiled for the least width that holds their board, which is many times quicker.

use super::{Frame, Logic, Move, Settings, Spot, WIDEST};

pub(crate) enum Narrowest {
    /// With the rules as plain ones, if they are. Beyond two words that gains little.
    One(Box<Logic<1>>, Option<Box<Logic<1, true>>>),
    Two(Box<Logic<2>>, Option<Box<Logic<2, true>>>),
    Four(Box<Logic<4>>),
    /// [`Rules::logic`](super::Rules::logic) is as narrow as can be.
    Widest,
}

/// Evaluates an expression with the narrowest logic of some rules.
macro_rules! with_logic {
    ($rules:expr, |$logic:ident| $body:expr) => {{
        use $crate::engine::Narrowest;
        match ($rules.narrowest(), $rules.logic()) {
            (Narrowest::One($logic, _), _) => $body,
            (Narrowest::Two($logic, _), _) => $body,
            (Narrowest::Four($logic), _) => $body,
            (Narrowest::Widest, $logic) => $body,
        }
    }};
}
pub(crate) use with_logic;

impl Narrowest {
    pub(super) fn new(settings: &Settings) -> Narrowest {
        match Frame::words(&settings.board) {
            1 => {
                Narrowest::One(Box::new(Logic::new(settings)), Logic::plain(settings).map(Box::new))
            }
            2 => {
                Narrowest::Two(Box::new(Logic::new(settings)), Logic::plain(settings).map(Box::new))
            }
            3 | 4 => Narrowest::Four(Box::new(Logic::new(settings))),
            _ => Narrowest::Widest,
        }
    }
}

impl<const N: usize> Logic<N> {
    /// [`Logic::after`], for a position that is kept at the greatest width.
    pub(super) fn after_wide(&self, spot: &Spot<WIDEST>, legal: Move) -> Spot<WIDEST> {
        let narrow = Spot {
            node: spot.node.resized(),
            placements: spot.placements.resized(),
            is_over: spot.is_over,
        };
        let Spot { node, placements, is_over } = self.after(&narrow, legal);
        Spot { node: node.resized(), placements: placements.resized(), is_over }
    }
}
