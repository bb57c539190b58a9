//! What the command line settles before anything is asked.

use std::collections::HashMap;
use std::path::Path;

use crate::engine::{Move, Rules, Seat, Start, State};
use crate::game::{Board, Game, History, Loaded, Player, SaveError, Unfinished};
use crate::record::Openings;
use crate::variant::{self, LoadError};

/// How new games are made in one run of the program.
#[derive(Clone)]
pub(crate) struct GameSetup {
    /// The name or path that `rules` came from, and the `--set` changes on top of it.
    pub(crate) variant: String,
    pub(crate) sets: Vec<String>,
    pub(crate) rules: Rules,
    /// The players of the first seats.
    pub(crate) players: Vec<Player>,
    pub(crate) start: Option<String>,
    pub(crate) moves: Vec<Move>,
    /// The games to begin from, in the place of `start` and `moves`.
    pub(crate) openings: Option<Openings>,
    /// The next game's seed.
    pub(crate) seed: u64,
    pub(crate) unfinished: Unfinished,
}

/// What comes first.
pub(crate) enum Beginning {
    Menu,
    NewGame,
    Loaded(Box<Loaded>),
    Game(Box<Game>),
    /// A game to step through. The dialogue has no review, and plays on from its end.
    Review(Box<Board>),
}

/// One line of the menu of starts: a start, or a group of them.
pub(super) struct StartEntry<'a> {
    pub(super) label: &'a str,
    pub(super) starts: Vec<&'a Start>,
}

impl GameSetup {
    /// The same players and seed for another variant, without what was said of this one.
    pub(super) fn for_variant(&self, name: &str) -> Result<GameSetup, LoadError> {
        let rules = variant::load(name, &[])?;
        let players = self.players.iter().take(rules.seats().len()).cloned().collect();
        let (sets, start, moves, openings) = Default::default();
        Ok(GameSetup {
            variant: name.to_owned(),
            sets,
            rules,
            players,
            start,
            moves,
            openings,
            ..self.clone()
        })
    }

    /// The start, if there is no need to ask for one.
    pub(super) fn settled_start(&self) -> Option<&Start> {
        match (&self.rules.settings().starts[..], &self.start) {
            (starts, Some(id)) => starts.iter().find(|start| &start.id == id),
            ([only], None) => Some(only),
            _ => None,
        }
    }

    pub(super) fn start_entries(&self) -> Vec<StartEntry<'_>> {
        let mut entries: Vec<StartEntry> = Vec::new();
        let mut groups: HashMap<&str, usize> = HashMap::new();
        for start in &self.rules.settings().starts {
            let group = start.group.as_deref();
            let at = group.map_or(entries.len(), |it| *groups.entry(it).or_insert(entries.len()));
            if at == entries.len() {
                entries
                    .push(StartEntry { label: group.unwrap_or(&start.name), starts: Vec::new() });
            }
            entries[at].starts.push(start);
        }
        entries
    }

    /// The next game as it would begin at a start: after its opening, or as many of `--moves` as are legal.
    pub(super) fn opening(&self, start: &Start) -> History {
        let (first, moves) = match self.openings.as_ref().map(|list| list.get(self.seed)) {
            Some(drawn) => (State::clone(&drawn.start), &drawn.moves),
            None => (self.rules.begin(start, self.seed), &self.moves),
        };
        let mut history = History::new(first);
        // They were checked for the first game. A later one may draw another random start.
        let _ = history.extend(moves);
        let offers_swap = self.rules.settings().turn.swap;
        // Without a swap to wait for, `--moves` are the players' own, for a review to judge.
        if self.openings.is_some() || offers_swap {
            history.end_opening();
        }
        history
    }

    pub(super) fn new_game(&mut self, players: Vec<Player>, start: &Start) -> Game {
        let board = Board::after(players, self.opening(start)).with_seed(self.seed);
        self.seed = self.seed.wrapping_add(1);
        self.open(board)
    }

    pub(crate) fn load(&self, path: &Path) -> Result<Loaded, SaveError> {
        Ok(Loaded::read(path)?.or_seed(self.seed))
    }

    pub(crate) fn resume(&self, path: &Path) -> Result<Game, SaveError> {
        let (slot, board) = self.unfinished.resume(path)?;
        Ok(Game::kept_in(slot, board))
    }

    /// [`GameSetup::open`] for a save, with `turn` to move if the file does not say who is.
    pub(super) fn open_loaded(&self, loaded: Loaded, turn: Option<Seat>) -> Game {
        let board = loaded.with_turn(turn);
        Game::kept_in(self.unfinished.slot_for(&board), board)
    }

    /// A game on this board that `--resume` will find.
    pub(crate) fn open(&self, board: Board) -> Game {
        Game::kept_in(self.unfinished.new_slot(), board)
    }
}
