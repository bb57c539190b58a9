//! The swap rule. It changes who sits where and not the position, so a [`State`] knows nothing of it.

use super::{Rules, Seat, State};

/// Where a game stands with the swap rule.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum SwapOffer {
    /// It will be made at the first change of seat.
    Coming,
    /// The player to move may exchange seats instead. The other one then takes that turn.
    Open,
    /// The rules have none, or it is past.
    None,
}

impl SwapOffer {
    /// At the start, after any dealt opening.
    pub(crate) fn at_start(rules: &Rules) -> SwapOffer {
        if rules.settings().turn.swap { SwapOffer::Coming } else { SwapOffer::None }
    }

    /// After a turn of `mover`, which led to `next`.
    pub(crate) fn after(self, mover: Seat, next: &State) -> SwapOffer {
        match (self, next.to_move()) {
            (SwapOffer::Coming, Some(seat)) if seat == mover => SwapOffer::Coming,
            (SwapOffer::Coming, Some(_)) => SwapOffer::Open,
            _ => SwapOffer::None,
        }
    }
}
