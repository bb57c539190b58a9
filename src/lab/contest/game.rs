//! One game of a contest.

use super::{Contestant, Failure};
use crate::engine::{Dice, Move, Outcome, Rules, Seat, State};
use crate::gtp::{Client, EngineError};
use crate::record::Opening;
use crate::support::stop::Stop;

/// Where one game at a time is played, with a running program for each contestant that needs one.
pub(super) struct Sitting<'a> {
    contestants: &'a [Contestant],
    engines: Vec<Option<Client>>,
    stop: &'a Stop,
    is_unwanted: &'a (dyn Fn() -> bool + Sync),
}

/// An error, and the contestant whose it is.
type Blame = (usize, EngineError);

impl<'a> Sitting<'a> {
    pub(super) fn new(
        contestants: &'a [Contestant],
        stop: &'a Stop,
        is_unwanted: &'a (dyn Fn() -> bool + Sync),
    ) -> Sitting<'a> {
        Sitting {
            contestants,
            engines: contestants.iter().map(|_| None).collect(),
            stop,
            is_unwanted,
        }
    }

    /// `seating` has a contestant for each side. Gives the one that ended on each winning side.
    pub(super) fn play(
        &mut self,
        game: u64,
        opening: &Opening,
        seating: &[usize],
        dice: Dice,
    ) -> Result<Vec<usize>, Failure> {
        let (mut seating, mut moves) = (seating.to_vec(), Vec::new());
        let outcome = self
            .deal(opening, &mut moves)
            .and_then(|state| self.play_out(state, &mut seating, dice, &mut moves))
            .map_err(|(contestant, error)| Failure {
                contestant,
                game,
                moves,
                error: Box::new(error),
            })?;
        let sides = opening.start.rules().sides().iter().zip(seating);
        Ok(sides.filter(|(side, _)| outcome.wins[side.index()]).map(|(_, it)| it).collect())
    }

    /// Brings the engines to the position after the opening, and gives it.
    fn deal(&mut self, opening: &Opening, moves: &mut Vec<Move>) -> Result<State, Blame> {
        let mut state = State::clone(&opening.start);
        self.prepare_engines(&state)?;
        for &dealt in &opening.moves {
            moves.push(dealt);
            self.tell_engines(state.rules(), state.due(), dealt, None)?;
            state.play_legal(dealt);
        }
        state.end_opening();
        if state.awaits_swap() && !opening.moves.is_empty() {
            for (index, engine) in self.engines.iter_mut().enumerate() {
                let told = engine.as_mut().map(|engine| engine.end_opening(self.is_unwanted));
                told.transpose().map_err(|error| (index, error))?;
            }
        }
        Ok(state)
    }

    fn play_out(
        &mut self,
        mut state: State,
        seating: &mut [usize],
        mut dice: Dice,
        moves: &mut Vec<Move>,
    ) -> Result<Outcome, Blame> {
        let rules = state.rules().clone();
        while let Some(seat) = state.to_move() {
            let side = rules.sides().iter().position(|&side| rules.are_allies(side, seat));
            let sitter = seating[side.expect("a seat that moves is on a side")];
            // Engines differ in how they answer for a seat that is stuck, so none is asked.
            let chooser = (!state.must_pass() || state.can_swap()).then_some(sitter);
            let chosen = match chooser {
                Some(index) => self.choose(index, &state, dice.seed())?,
                None => Some(Move::Pass),
            };
            let Some(played) = chosen else { return Ok(state.outcome_if_conceded(seat)) };
            state.play_legal(played);
            moves.push(played);
            if played == Move::Swap {
                seating.reverse();
            }
            self.tell_engines(&rules, seat, played, chooser)?;
        }
        Ok(state.outcome().expect("with nobody to move, the game is over"))
    }

    fn prepare_engines(&mut self, start: &State) -> Result<(), Blame> {
        for (index, (contestant, running)) in
            self.contestants.iter().zip(&mut self.engines).enumerate()
        {
            let Contestant::Engine(command, timeout) = contestant else { continue };
            let engine = running.take().map_or_else(|| Client::start(command, *timeout), Ok);
            let engine = running.insert(engine.map_err(|error| (index, error))?);
            engine.new_game(start.rules(), self.is_unwanted).map_err(|error| (index, error))?;
        }
        Ok(())
    }

    /// None for a resignation.
    fn choose(&mut self, index: usize, state: &State, seed: u64) -> Result<Option<Move>, Blame> {
        let chosen = match (&self.contestants[index], &mut self.engines[index]) {
            (Contestant::Bot(bot, searcher), _) => {
                Ok(Some(searcher.choose(state, *bot, seed, self.stop)))
            }
            (_, engine) => {
                engine.as_mut().expect("it was prepared").choose(state, self.is_unwanted)
            }
        };
        // A search that was cut short is not the contestant's real choice.
        let chosen = if (self.is_unwanted)() { Err(EngineError::Interrupted) } else { chosen };
        chosen.map_err(|error| (index, error))
    }

    fn tell_engines(
        &mut self,
        rules: &Rules,
        seat: Seat,
        played: Move,
        chooser: Option<usize>,
    ) -> Result<(), Blame> {
        for (index, engine) in self.engines.iter_mut().enumerate() {
            if let Some(engine) = engine.as_mut().filter(|_| Some(index) != chooser) {
                engine
                    .tell(rules, seat, played, self.is_unwanted)
                    .map_err(|error| (index, error))?;
            }
        }
        Ok(())
    }
}
