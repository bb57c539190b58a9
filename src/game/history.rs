//! The moves of a game, and the positions between them.

use crate::engine::{IllegalMove, LineError, Move, Ply, Seat, State, SwapOffer, Turn};

/// A line of play that can be stepped back, and forward again until another move is made.
///
/// Its steps are its plies and, if the seats were swapped, that swap.
#[derive(Clone, Debug)]
pub(crate) struct History {
    /// One more than there are plies.
    states: Vec<State>,
    plies: Vec<Ply>,
    /// How many of the first plies are an opening that no player chose.
    dealt: usize,
    /// How many plies came before the swap, even one that was undone.
    swap: Option<usize>,
    /// How many of the steps stand. The rest were undone.
    steps: usize,
    /// The last position with a disc lifted, which is half a step.
    lifted: Option<State>,
}

/// Why the seats cannot be swapped.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
pub(crate) enum NoSwap {
    #[error("this variant has no swap rule")]
    NoRule,
    #[error("it is too early to swap: that is offered when the turn first changes seats")]
    TooEarly,
    #[error("it is too late to swap: that is offered only when the turn first changes seats")]
    TooLate,
}

impl History {
    pub(crate) fn new(first: State) -> History {
        History {
            states: vec![first],
            plies: Vec::new(),
            dealt: 0,
            swap: None,
            steps: 0,
            lifted: None,
        }
    }

    /// Plays moves between which forced passes may be left out, as far as they are legal.
    pub(crate) fn extend(&mut self, moves: &[Turn]) -> Result<(), LineError> {
        self.state().clone().follow(moves, |ply, next| self.push(ply, next.clone()))
    }

    /// Says of a line without a swap that its first `dealt` plies were an opening, and after how
    /// many plies the seats were swapped, if they were.
    pub(crate) fn mark(&mut self, dealt: usize, swap: Option<usize>) -> Result<(), NoSwap> {
        self.dealt = dealt.min(self.played());
        if let Some(plies) = swap {
            self.check_swap(plies.min(self.played()))?;
            (self.swap, self.steps) = (Some(plies.min(self.played())), self.steps + 1);
        }
        Ok(())
    }

    /// Takes all the plies so far for an opening, after which the swap is yet to be offered.
    pub(crate) fn end_opening(&mut self) {
        self.dealt = self.played();
    }

    /// How many of [`History::plies`] are an opening that no player chose.
    pub(crate) fn dealt(&self) -> usize {
        self.dealt.min(self.played())
    }

    /// How many plies came before the swap, if one stands.
    pub(crate) fn swapped_at(&self) -> Option<usize> {
        self.swap.filter(|&plies| plies < self.steps)
    }

    pub(crate) fn offer(&self) -> SwapOffer {
        if self.swapped_at().is_some() { SwapOffer::None } else { self.offer_after(self.played()) }
    }

    fn offer_after(&self, plies: usize) -> SwapOffer {
        let mut offer = SwapOffer::at_start(self.first().rules());
        for at in self.dealt..plies {
            if offer == SwapOffer::None {
                break;
            }
            offer = offer.after(self.plies[at].seat, &self.states[at + 1]);
        }
        offer
    }

    fn check_swap(&self, plies: usize) -> Result<(), NoSwap> {
        match self.offer_after(plies) {
            _ if !self.first().rules().settings().turn.swap => Err(NoSwap::NoRule),
            SwapOffer::Open if self.swapped_at().is_none() => Ok(()),
            SwapOffer::Coming => Err(NoSwap::TooEarly),
            _ => Err(NoSwap::TooLate),
        }
    }

    /// Why the seats cannot be swapped now, unless they can.
    pub(crate) fn may_swap(&self) -> Result<(), NoSwap> {
        self.check_swap(self.played())
    }

    /// Takes up the offer.
    pub(crate) fn swap(&mut self) -> Result<(), NoSwap> {
        self.may_swap()?;
        self.forget_undone();
        (self.swap, self.steps) = (Some(self.steps), self.steps + 1);
        Ok(())
    }

    fn played(&self) -> usize {
        self.steps - usize::from(self.swapped_at().is_some())
    }

    pub(crate) fn state(&self) -> &State {
        self.lifted.as_ref().unwrap_or(&self.states[self.played()])
    }

    pub(crate) fn steps(&self) -> usize {
        self.steps
    }

    /// [`History::steps`], and those that were undone.
    pub(crate) fn all_steps(&self) -> usize {
        self.plies.len() + usize::from(self.swap.is_some())
    }

    /// One of [`History::all_steps`] as a ply and the position after it, unless it is the swap.
    pub(crate) fn ply_of(&self, step: usize) -> Option<(&Ply, &State)> {
        let at = step - usize::from(self.swap.is_some_and(|plies| plies < step));
        (self.swap != Some(step)).then(|| (&self.plies[at], &self.states[at + 1]))
    }

    /// The first position, and the one after each ply that stands.
    pub(crate) fn states(&self) -> &[State] {
        &self.states[..=self.played()]
    }

    pub(crate) fn first(&self) -> &State {
        &self.states[0]
    }

    pub(crate) fn plies(&self) -> &[Ply] {
        &self.plies[..self.played()]
    }

    pub(crate) fn moves(&self) -> Vec<Turn> {
        self.plies().iter().map(|ply| ply.played).collect()
    }

    /// This line as it stood after so many plies. The later ones can be redone.
    pub(crate) fn rewound(&self, played: usize) -> History {
        let steps = played + usize::from(self.swap.is_some_and(|plies| plies <= played));
        History { steps: steps.min(self.steps), lifted: None, ..self.clone() }
    }

    pub(super) fn play(&mut self, attempt: Turn) -> Result<&Ply, IllegalMove> {
        let mut next = self.state().clone();
        let ply = next.play_ply(attempt)?;
        self.push(ply, next);
        Ok(&self.plies[self.played() - 1])
    }

    fn push(&mut self, ply: Ply, next: State) {
        self.forget_undone();
        self.plies.push(ply);
        self.states.push(next);
        self.steps += 1;
    }

    fn forget_undone(&mut self) {
        (self.dealt, self.swap, self.lifted) = (self.dealt(), self.swapped_at(), None);
        self.plies.truncate(self.played());
        self.states.truncate(self.played() + 1);
    }

    /// [`State::lift_or_turn`] in the last position.
    pub(super) fn lift_or_turn(&mut self, attempt: Move) -> Option<Turn> {
        let mut state = self.state().clone();
        let turn = state.lift_or_turn(attempt);
        if turn.is_none() {
            self.lifted = Some(state);
        }
        turn
    }

    /// The seat that the player of a step had at first.
    pub(crate) fn first_seat(&self, step: usize) -> Seat {
        if self.swap.is_none_or(|plies| step <= plies) {
            return self.states[step].due();
        }
        let (seats, mover) = (self.first().rules().seats(), self.plies[step - 1].seat);
        if mover == seats[0] { seats[1] } else { seats[0] }
    }

    /// Goes back to the last step of a player whose first seat `stops_at`, and says by how many.
    pub(super) fn undo(&mut self, stops_at: impl Fn(Seat) -> bool) -> usize {
        let step = (0..self.steps).rfind(|&step| stops_at(self.first_seat(step)));
        self.jump(step.unwrap_or(self.steps))
    }

    /// The reverse of [`History::undo`].
    pub(super) fn redo(&mut self, stops_at: impl Fn(Seat) -> bool) -> usize {
        let all = self.all_steps();
        let step = (self.steps + 1..all).find(|&step| stops_at(self.first_seat(step)));
        self.jump(step.unwrap_or(all))
    }

    fn jump(&mut self, to: usize) -> usize {
        self.lifted = None;
        std::mem::replace(&mut self.steps, to).abs_diff(to)
    }
}
