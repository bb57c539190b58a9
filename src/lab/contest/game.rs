//! One game of a contest.

use super::{Contestant, Failure};
use crate::engine::{Dice, Outcome, Rules, Seat, State, Turn};
use crate::gtp::{Client, EngineError};
use crate::record::Opening;
use crate::support::stop::Stop;

/// Places so many more discs at random, but leaves the end to the contestants.
pub(super) fn with_random_moves(mut opening: Opening, discs: usize, dice: &mut Dice) -> Opening {
    let (mut state, mut placed) = (opening.state(), 0);
    while placed < discs
        && let Some(drawn) = dice.pick(&state.legal_turns())
    {
        state.play_legal(drawn);
        opening.moves.extend((!state.is_over()).then_some(drawn));
        placed += usize::from(drawn != Turn::Pass);
    }
    opening
}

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

    /// `seating` has a contestant for each seat that plays. Gives the one in each winning seat.
    pub(super) fn play(
        &mut self,
        game: u64,
        opening: &Opening,
        seating: &[usize],
        dice: Dice,
    ) -> Result<Vec<usize>, Failure> {
        let sitter = |seat: Seat| seating[opening.start.rules().place_of(seat)];
        let mut moves: Vec<Turn> = Vec::new();
        let outcome = self.play_out(opening, &sitter, dice, &mut moves);
        let outcome =
            outcome.map_err(|(contestant, error)| Failure { contestant, game, moves, error })?;
        Ok(outcome.winners().map(sitter).collect())
    }

    fn play_out(
        &mut self,
        opening: &Opening,
        sitter: &dyn Fn(Seat) -> usize,
        mut dice: Dice,
        moves: &mut Vec<Turn>,
    ) -> Result<Outcome, Blame> {
        let mut state = State::clone(&opening.start);
        self.prepare_engines(&state)?;
        while let Some(seat) = state.to_move() {
            // Engines differ in how they answer for a seat that is stuck, so none is asked.
            let settled =
                opening.moves.get(moves.len()).copied().or(state.must_pass().then_some(Turn::Pass));
            let chosen = match settled {
                Some(settled) => Some(settled),
                None => self.choose(sitter(seat), &state, seat, dice.seed())?,
            };
            let Some(played) = chosen else { return Ok(state.outcome_if_conceded(seat)) };
            state.play_legal(played);
            moves.push(played);

            self.tell_engines(
                state.rules(),
                seat,
                played,
                settled.is_none().then(|| sitter(seat)),
            )?;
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
    fn choose(
        &mut self,
        index: usize,
        state: &State,
        seat: Seat,
        seed: u64,
    ) -> Result<Option<Turn>, Blame> {
        let chosen = match (&self.contestants[index], &mut self.engines[index]) {
            (Contestant::Bot(bot, searcher), _) => {
                Ok(Some(searcher.choose(state, *bot, seed, self.stop)))
            }
            (_, engine) => {
                engine.as_mut().expect("it was prepared").choose(state, seat, self.is_unwanted)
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
        played: Turn,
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
