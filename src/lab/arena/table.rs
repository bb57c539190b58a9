//! The loop that plays one game.

use super::game::PlayedGame;
use super::{Arena, Budget, Contestant, side_index};
use crate::engine::{Dice, Move, State};
use crate::gtp::{Client, EngineError};
use crate::search::Memory;

/// Where one game at a time is played, with a running program for each contestant that needs one.
pub(super) struct Table<'a> {
    arena: &'a Arena<'a>,
    budget: Budget<'a>,
    /// By contestant.
    engines: Vec<Option<Client>>,
    /// All moves of the present game from its start, for a [`Failure`].
    told: Vec<Move>,
}

/// Why a game was given up.
#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
pub(crate) struct Failure {
    pub(crate) contestant: usize,
    /// The game's number, from 0.
    pub(crate) game: u64,
    pub(crate) moves: Vec<Move>,
    pub(crate) error: Box<EngineError>,
}

impl Failure {
    /// Otherwise the budget was spent.
    pub(super) fn is_the_engines(&self) -> bool {
        !matches!(*self.error, EngineError::Interrupted)
    }
}

/// An error, and the contestant whose it is.
type Blame = (usize, EngineError);

impl<'a> Table<'a> {
    pub(super) fn new(arena: &'a Arena<'a>, budget: Budget<'a>) -> Table<'a> {
        let engines = arena.contestants.iter().map(|_| None).collect();
        Table { arena, budget, engines, told: Vec::new() }
    }

    /// The game is left unfinished at the first position of which `goes_on` says no.
    pub(super) fn play(
        &mut self,
        number: u64,
        goes_on: &mut dyn FnMut(&State) -> bool,
    ) -> Result<PlayedGame, Failure> {
        let game = self.deal(number).and_then(|game| self.play_out(game, goes_on));
        game.map_err(|(contestant, error)| {
            let moves = std::mem::take(&mut self.told);
            Failure { contestant, game: number, moves, error: Box::new(error) }
        })
    }

    /// Brings a game, and the engines, to where the players take over.
    fn deal(&mut self, number: u64) -> Result<PlayedGame, Blame> {
        let (arena, is_spent) = (self.arena, &self.budget.watch());
        let (given, random) = arena.opening(number);
        self.told.clear();
        for (index, (contestant, slot)) in
            arena.contestants.iter().zip(&mut self.engines).enumerate()
        {
            if let (Contestant::Engine(command, timeout), None) = (contestant, &slot) {
                *slot = Some(Client::start(command, *timeout).map_err(|error| (index, error))?);
            }
        }
        self.each_engine(None, |engine| engine.new_game(arena.rules, is_spent))?;
        let mut last = State::clone(&given.start);
        for &dealt in given.moves.iter().chain(&random) {
            self.make(&mut last, dealt, None)?;
        }
        last.end_opening();
        if last.awaits_swap() && !self.told.is_empty() {
            self.each_engine(None, |engine| engine.end_opening(is_spent))?;
        }
        let (lineup, is_random) = (arena.lineup(number, &last), arena.is_all_random());
        let first = given.state();
        Ok(PlayedGame { number, first, moves: random, last, outcome: None, lineup, is_random })
    }

    fn play_out(
        &mut self,
        mut game: PlayedGame,
        goes_on: &mut dyn FnMut(&State) -> bool,
    ) -> Result<PlayedGame, Blame> {
        let mut memory = Memory::default();
        while let Some(seat) = game.last.to_move().filter(|_| goes_on(&game.last)) {
            let player = game.lineup[side_index(self.arena.rules, seat)];
            // Engines differ in how they answer for a seat that is stuck, so none is asked.
            let has_choice = !game.last.must_pass() || game.last.can_swap();
            let chooser = has_choice.then_some(player.min(self.engines.len() - 1));
            let chosen =
                chooser.map_or(Ok(Some(Move::Pass)), |it| self.choose(it, &game, &memory))?;
            let Some(played) = chosen else {
                return Ok(PlayedGame {
                    outcome: Some(game.last.outcome_if_conceded(seat)),
                    ..game
                });
            };
            self.make(&mut game.last, played, chooser)?;
            match played {
                Move::Swap => {
                    game.lineup.swap(0, 1);
                    memory = Memory::default();
                }
                _ => game.moves.push(played),
            }
        }
        Ok(PlayedGame { outcome: game.last.outcome(), ..game })
    }

    /// None for a resignation.
    fn choose(
        &mut self,
        contestant: usize,
        game: &PlayedGame,
        memory: &Memory,
    ) -> Result<Option<Move>, Blame> {
        let (state, is_spent) = (&game.last, &self.budget.watch());
        let chosen = match (self.arena.contestants[contestant], &mut self.engines[contestant]) {
            (Contestant::Bot(bot, searcher), _) => {
                let mut dice =
                    Dice::for_job(self.arena.seed_of(game.number), game.moves.len() as u64);
                Ok(Some(searcher.choose_with(
                    Some(memory),
                    state,
                    bot,
                    dice.seed(),
                    self.budget.stop,
                )))
            }
            (Contestant::Script(script), _) => Ok(Some(script(state, &game.moves))),
            (_, engine) => engine.as_mut().expect("it was started").choose(state, is_spent),
        };
        // A search that was cut short is not the contestant's real choice.
        let chosen = if is_spent() { Err(EngineError::Interrupted) } else { chosen };
        chosen.map_err(|error| (contestant, error))
    }

    /// Plays a move, and tells it to every engine but the one that chose it.
    fn make(
        &mut self,
        state: &mut State,
        played: Move,
        chooser: Option<usize>,
    ) -> Result<(), Blame> {
        let (rules, seat, is_spent) = (self.arena.rules, state.due(), &self.budget.watch());
        state.play_legal(played);
        self.told.push(played);
        self.each_engine(chooser, |engine| engine.tell(rules, seat, played, is_spent))
    }

    fn each_engine(
        &mut self,
        except: Option<usize>,
        order: impl Fn(&mut Client) -> Result<(), EngineError>,
    ) -> Result<(), Blame> {
        for (index, engine) in self.engines.iter_mut().enumerate() {
            if let Some(engine) = engine.as_mut().filter(|_| Some(index) != except) {
                order(engine).map_err(|error| (index, error))?;
            }
        }
        Ok(())
    }
}
