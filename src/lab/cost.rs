//! How much work a variant is to play, so that samples can shrink by a rule and not by the clock.

use super::arena::{Arena, Contestant};
use crate::engine::{Rules, Wrap};
use crate::search::{Bot, Searcher};

/// What a variant's games really cost. The unit of work is a tenth of a node of plain Othello's search.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    one_move: u64,
    /// The turns of a long random game, passes aside.
    random_moves: u64,
    /// The same for the computer, which may put off the end where squares can be emptied.
    moves: u64,
    /// The legal moves of a turn, on average.
    choices: u64,
    /// Even a random turn has to count each disc's moves.
    moves_discs: bool,
    /// The board has no edge, so the computer searches each lost ending for the likeliest slip.
    gambles: bool,
    /// Weights are read from memory that no cache holds, which makes a node twice as slow.
    is_trained: bool,
}

/// What some seeded games were like.
struct Probe {
    longest: u64,
    choices: u64,
}

impl Probe {
    /// A game that has taken so much work is given up, and taken to last as long as it can.
    const WORK: u64 = 10_000_000;

    fn of(searcher: &Searcher, bot: Bot, games: usize, one_move: u64) -> Probe {
        let rules = searcher.rules();
        let least_nodes = if bot == Bot::Random { 1 } else { Pace::nodes(Pace::TRIAL_LEVEL) };
        let (mut longest, mut turns, mut choices): (usize, u64, u64) = (1, 1, 0);
        for (start, game) in rules.settings().starts.iter().cycle().take(games).zip(0..) {
            let (arena, mut work) =
                (Arena::new(rules, start, vec![Contestant::Bot(bot, searcher)], 0), 0);
            let game = arena.game_while(game, &mut |state| {
                let legal = state.board_moves().len() as u64;
                (turns, choices) = (turns + 1, choices + legal);
                work += legal.max(least_nodes) * one_move;
                work <= Probe::WORK
            });
            let left = if game.last.is_over() { 0 } else { game.last.moves_left() };
            longest = longest.max(game.length() + left);
        }
        Probe { longest: longest as u64, choices: choices / turns }
    }
}

impl Pace {
    pub(crate) const PLAIN: Pace = Pace {
        one_move: 10,
        random_moves: 60,
        moves: 60,
        choices: 8,
        moves_discs: false,
        gambles: false,
        is_trained: false,
    };
    const TRIAL_GAMES: usize = 4;
    const TRIAL_LEVEL: u8 = 4;
    /// What the gambles of one game add up to.
    const GAMBLED_NODES: u64 = 750_000;

    /// From the rules, and from a few seeded games.
    pub(crate) fn of(rules: &Rules) -> Pace {
        let searcher = Searcher::untrained(rules);
        let one_move =
            Pace::PLAIN.one_move * Searcher::PLAIN_NODES_A_SECOND / searcher.nodes_a_second();
        let trial = |bot: Bot| Probe::of(&searcher, bot, Pace::TRIAL_GAMES, one_move);
        let Probe { longest, choices } = trial(Bot::Random);
        let drawn_out = (!rules.fills()).then(|| trial(Bot::level(Pace::TRIAL_LEVEL)).longest);
        Pace {
            one_move,
            random_moves: longest,
            moves: match drawn_out {
                Some(length) => length.max(longest),
                // Good players block each other's goals, which random ones soon stumble on.
                None if rules.logic().has_goals => {
                    let most = rules.begin(&rules.settings().starts[0], 0).moves_left();
                    longest.max(most as u64 / 2)
                }
                None => longest,
            },
            choices,
            moves_discs: rules.logic().moves_discs,
            gambles: rules.settings().board.wrap == Wrap::Both,
            is_trained: false,
        }
    }

    /// The same for a computer that may have weights.
    pub(crate) fn with(self, searcher: &Searcher) -> Pace {
        Pace { is_trained: searcher.is_trained(), ..self }
    }

    pub(crate) fn one_move(self) -> u64 {
        self.one_move
    }

    pub(crate) fn moves(self) -> u64 {
        self.moves
    }

    pub(crate) fn random_game(self) -> u64 {
        self.random_moves * self.one_move * if self.moves_discs { 1 + self.choices / 8 } else { 1 }
    }

    /// About the nodes of one move at a level.
    fn nodes(level: u8) -> u64 {
        match level {
            ..4 => 16,
            4 => 250,
            _ => 3_000 << (2 * (level - 5)),
        }
    }

    pub(crate) fn computer_game(self, level: u8) -> u64 {
        let gambled = if self.gambles && level >= 5 { Pace::GAMBLED_NODES } else { 0 };
        // Even the weakest level looks at every legal move.
        let nodes = self.moves * self.choices.max(Pace::nodes(level)) + gambled;
        nodes * self.one_move * (1 + u64::from(self.is_trained))
    }
}
