//! How much work a variant is to play, so that samples can shrink by a rule and not by the clock.
//!
//! [`Pace`] follows what the engine really takes, and changes with it. [`of_move`] and [`of_game`]
//! decide what a snapshot counts, so they are part of its format and never change.

use crate::engine::{Dice, Move, Rules, Settings, State, Wrap};
use crate::search::{Bot, Searcher};
use crate::support::stop::Stop;

/// Squares of extra lines that take as long to walk as the rest of a move on 8x8.
const LINE_SQUARES_A_MOVE: usize = 64;
/// Where discs move, finding the moves of those on so many squares takes as long as the rest.
const TRAVEL_SQUARES_A_MOVE: usize = 32;

/// The work of one move, where plain Othello's is 1.
pub(super) fn of_move(settings: &Settings) -> u64 {
    let board = &settings.board;
    let words = (board.width * board.height).div_ceil(64);
    let line_squares: usize = board.extra_lines.iter().map(Vec::len).sum();
    let moves_discs = settings.playing_seats().any(|seat| settings.of(seat).moves_discs());
    let travel = if moves_discs { board.width * board.height / TRAVEL_SQUARES_A_MOVE } else { 0 };
    (words * (1 + travel) + line_squares / LINE_SQUARES_A_MOVE) as u64
}

/// The work of one game that fills the board, where plain Othello's is 64.
pub(super) fn of_game(settings: &Settings) -> u64 {
    (settings.board.width * settings.board.height) as u64 * of_move(settings)
}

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
        let (rules, stop) = (searcher.rules(), Stop::default());
        let least_nodes = if bot == Bot::Random { 1 } else { Pace::nodes(Pace::TRIAL_LEVEL) };
        let (mut longest, mut turns, mut choices): (usize, u64, u64) = (1, 1, 0);
        for (start, game) in rules.settings().starts.iter().cycle().take(games).zip(0..) {
            let (mut state, mut dice): (State, Dice) = (rules.begin(start, game), Dice::new(game));
            let (mut length, mut work): (usize, u64) = (0, 0);
            while !state.is_over() && work < Probe::WORK {
                let legal = state.board_moves().len() as u64;
                let played = searcher.choose(&state, bot, dice.seed(), &stop);
                state.play_legal(played);
                length += usize::from(played != Move::Pass);
                work += legal.max(least_nodes) * one_move;
                (turns, choices) = (turns + 1, choices + legal);
            }
            longest = longest.max(length + if state.is_over() { 0 } else { state.moves_left() });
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
