//! The swap rule. It changes who sits where, and not the board, so no search knows of it.

use super::{IllegalMove, Rules, Seat, State};

/// Where a game stands with the swap rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Offer {
    /// It will be made at the first change of seat.
    Coming,
    Open,
    /// It was turned down, or the rules have none.
    Past,
    Taken,
}

impl Offer {
    pub(super) fn at_start(rules: &Rules) -> Offer {
        if rules.settings().turn.swap { Offer::Coming } else { Offer::Past }
    }

    /// After a turn of `mover`, which leaves `next` to move.
    pub(super) fn after(self, mover: Seat, next: Option<Seat>) -> Offer {
        match (self, next) {
            (Offer::Coming, Some(seat)) if seat == mover => Offer::Coming,
            (Offer::Coming, Some(_)) => Offer::Open,
            (Offer::Taken, _) => Offer::Taken,
            _ => Offer::Past,
        }
    }
}

impl State {
    /// Whether the player to move may exchange seats, by [`Move::Swap`](super::Move::Swap).
    pub fn can_swap(&self) -> bool {
        self.offer == Offer::Open
    }

    /// Whether the two players have exchanged seats.
    pub fn is_swapped(&self) -> bool {
        self.offer == Offer::Taken
    }

    /// Whether the swap will be offered at the next change of seat.
    pub(crate) fn awaits_swap(&self) -> bool {
        self.offer == Offer::Coming
    }

    /// Who sits in a playing seat now, as the place among [`Rules::seats`] at which they began.
    pub(crate) fn player_of(&self, seat: Seat) -> usize {
        let place = self.rules().place_of(seat);
        if self.is_swapped() { 1 - place } else { place }
    }

    /// Takes the moves so far for an opening that no player chose, so that a swap that was not
    /// taken is still to be offered.
    pub(crate) fn end_opening(&mut self) {
        if !self.is_swapped() {
            self.offer = Offer::at_start(self.rules());
        }
    }

    /// Where the game stands with the swap rule, unless that is as at a start.
    pub(crate) fn offer(&self) -> Option<Offer> {
        Some(self.offer).filter(|&offer| offer != Offer::at_start(self.rules()))
    }

    /// This position at another point of the swap rule, if it has that rule.
    pub(crate) fn with_offer(mut self, offer: Offer) -> Option<State> {
        self.offer = offer;
        self.rules().settings().turn.swap.then_some(self)
    }

    pub(super) fn check_swap(&self) -> Result<(), IllegalMove> {
        match self.offer {
            Offer::Open => Ok(()),
            _ if !self.rules().settings().turn.swap => Err(IllegalMove::NoSwapRule),
            Offer::Coming => Err(IllegalMove::SwapTooEarly),
            Offer::Past | Offer::Taken => Err(IllegalMove::SwapTooLate),
        }
    }
}
