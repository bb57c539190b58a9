//! The moves of a game, and the positions between them.

use crate::engine::{IllegalMove, LineError, Move, Ply, State};

/// A line of play that can be stepped back, and forward again until another move is made.
#[derive(Clone, Debug)]
pub(crate) struct History {
    /// One more than there are plies.
    states: Vec<State>,
    plies: Vec<Ply>,
    /// How many of the first plies are an opening that no player chose.
    dealt: usize,
    /// How many of the plies stand. The rest were undone.
    played: usize,
}

impl History {
    pub(crate) fn new(first: State) -> History {
        History { states: vec![first], plies: Vec::new(), dealt: 0, played: 0 }
    }

    /// Plays moves between which forced passes may be left out, as far as they are legal.
    pub(crate) fn extend(&mut self, moves: &[Move]) -> Result<(), LineError> {
        self.extend_dealt(moves, 0)
    }

    /// [`History::extend`] for a new game whose first `dealt` plies are an opening.
    pub(crate) fn extend_dealt(&mut self, moves: &[Move], dealt: usize) -> Result<(), LineError> {
        let mut state = self.state().clone();
        let followed = state.follow_dealt(moves, dealt, |ply, next| self.push(ply, next.clone()));
        self.dealt = self.dealt.max(dealt).min(self.plies.len());
        followed
    }

    /// Takes all the plies so far for an opening, unless the players have swapped in it.
    pub(crate) fn end_opening(&mut self) {
        if !self.state().is_swapped() {
            self.states[self.dealt.min(self.played)..=self.played]
                .iter_mut()
                .for_each(State::end_opening);
            self.dealt = self.played;
        }
    }

    /// How many of [`History::plies`] are an opening that no player chose.
    pub(crate) fn dealt(&self) -> usize {
        self.dealt.min(self.played)
    }

    pub(crate) fn state(&self) -> &State {
        &self.states[self.played]
    }

    /// The first position, and the one after each ply that stands.
    pub(crate) fn states(&self) -> &[State] {
        &self.states[..=self.played]
    }

    pub(crate) fn first(&self) -> &State {
        &self.states[0]
    }

    pub(crate) fn plies(&self) -> &[Ply] {
        &self.plies[..self.played]
    }

    /// The ply that a board marks as the last. A swap leaves the marks as they were.
    pub(crate) fn last_on_board(&self) -> Option<&Ply> {
        self.plies().iter().rfind(|ply| ply.played != Move::Swap)
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        self.plies().iter().map(|ply| ply.played).collect()
    }

    /// How many of [`History::plies`] are turns, which a swap is not.
    pub(crate) fn turns(&self) -> usize {
        self.played - usize::from(self.state().is_swapped())
    }

    /// A ply and the position after it, even one that was undone.
    #[cfg(feature = "cli")]
    pub(crate) fn ply(&self, index: usize) -> Option<(&Ply, &State)> {
        Some((self.plies.get(index)?, &self.states[index + 1]))
    }

    /// Who made a ply, as the place at which they began.
    pub(crate) fn player(&self, index: usize) -> usize {
        self.states[index].player_of(self.plies[index].seat)
    }

    /// This line as it stood after so many plies. The later ones can be redone.
    #[cfg(feature = "cli")]
    pub(crate) fn rewound(&self, played: usize) -> History {
        History { played: played.min(self.played), ..self.clone() }
    }

    pub(crate) fn play(&mut self, attempt: Move) -> Result<&Ply, IllegalMove> {
        let mut next = self.state().clone();
        let ply = next.play_ply(attempt)?;
        self.push(ply, next);
        Ok(&self.plies[self.played - 1])
    }

    fn push(&mut self, ply: Ply, next: State) {
        self.dealt = self.dealt();
        self.plies.truncate(self.played);
        self.states.truncate(self.played + 1);
        self.plies.push(ply);
        self.states.push(next);
        self.played += 1;
    }

    /// Goes back to before the last ply of a [`History::player`] that `stops_at`, and says by how many.
    pub(super) fn undo(&mut self, stops_at: impl Fn(usize) -> bool) -> usize {
        let index = (0..self.played).rfind(|&index| stops_at(self.player(index)));
        self.jump(index.unwrap_or(self.played))
    }

    /// The reverse of [`History::undo`].
    pub(super) fn redo(&mut self, stops_at: impl Fn(usize) -> bool) -> usize {
        let all = self.plies.len();
        let index = (self.played + 1..all).find(|&index| stops_at(self.player(index)));
        self.jump(index.unwrap_or(all))
    }

    /// Goes to the position after so many plies, and says how far that was.
    pub(crate) fn jump(&mut self, to: usize) -> usize {
        std::mem::replace(&mut self.played, to).abs_diff(to)
    }
}
