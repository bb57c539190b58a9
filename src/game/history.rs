//! The moves of a game, and the positions between them.

use crate::engine::{IllegalMove, LineError, Move, Ply, Seat, State, Turn};

/// A line of play that can be stepped back, and forward again until another move is made.
#[derive(Clone, Debug)]
pub(crate) struct History {
    /// One more than there are plies.
    states: Vec<State>,
    plies: Vec<Ply>,
    /// How many of the plies stand. The rest were undone.
    played: usize,
}

impl History {
    pub(crate) fn new(first: State) -> History {
        History { states: vec![first], plies: Vec::new(), played: 0 }
    }

    /// Plays moves between which forced passes may be left out, as far as they are legal.
    pub(crate) fn extend(&mut self, moves: &[Turn]) -> Result<(), LineError> {
        self.state().clone().follow(moves, |ply, next| self.push(ply, next.clone()))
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

    pub(crate) fn moves(&self) -> Vec<Turn> {
        self.plies().iter().map(|ply| ply.played).collect()
    }

    /// This line as it stood after so many plies. The later ones can be redone.
    pub(crate) fn rewound(&self, played: usize) -> History {
        History { played: played.min(self.played), ..self.clone() }
    }

    pub(super) fn play(&mut self, attempt: Turn) -> Result<&Ply, IllegalMove> {
        let mut next = self.state().clone();
        let ply = next.play_ply(attempt)?;
        self.push(ply, next);
        Ok(&self.plies[self.played - 1])
    }

    fn push(&mut self, ply: Ply, next: State) {
        self.plies.truncate(self.played);
        self.states.truncate(self.played + 1);
        self.plies.push(ply);
        self.states.push(next);
        self.played += 1;
    }

    /// [`State::lift_or_turn`] in the last position.
    pub(super) fn lift_or_turn(&mut self, attempt: Move) -> Option<Turn> {
        self.states[self.played].lift_or_turn(attempt)
    }

    /// Goes back to the last turn of a seat that `stops_at`, and says by how many plies.
    pub(super) fn undo(&mut self, stops_at: impl Fn(Seat) -> bool) -> usize {
        let turn = self.plies().iter().rposition(|ply| stops_at(ply.seat));
        self.jump(turn.unwrap_or(self.played))
    }

    /// The reverse of [`History::undo`].
    pub(super) fn redo(&mut self, stops_at: impl Fn(Seat) -> bool) -> usize {
        let turn = (self.played + 1..self.plies.len()).find(|&at| stops_at(self.plies[at].seat));
        self.jump(turn.unwrap_or(self.plies.len()))
    }

    fn jump(&mut self, to: usize) -> usize {
        std::mem::replace(&mut self.played, to).abs_diff(to)
    }
}
