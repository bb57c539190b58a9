//! How much work a variant is to play, so that samples can shrink by a rule and not by the clock.

use super::arena::{Arena, Contestant};
use crate::engine::{Rules, Wrap};
use crate::search::{Bot, Searcher};

/// What a variant's games really cost. The unit of work is a tenth of a node of plain Othello's search.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    one_move: u64,
    /// A node of the computer's search, of which the move is only a part.
    one_node: u64,
    /// The turns of a long random game, passes aside.
    random_moves: u64,
    /// The same for the computer, which may put off the end where squares can be emptied.
    moves: u64,
    /// The legal moves of a turn, on average.
    choices: u64,
    /// Even a random turn has to count each disc's moves.
    moves_discs: bool,
    /// The board has no edge, so the computer searches each lost ending for the likeliest slip.
    swindles: bool,
    /// Weights make a node twice as slow, or a little slower where they replace the heuristic.
    is_trained: bool,
    /// By level, from 1: the nodes of a move.
    nodes: [u64; 10],
    /// Only the final score decides, so nothing is proved without a search to the end.
    is_scored: bool,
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
        let least_nodes = if bot == Bot::Random { 1 } else { searcher.nodes_at(Pace::TRIAL_LEVEL) };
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
        one_node: 10,
        random_moves: 60,
        moves: 60,
        choices: 8,
        moves_discs: false,
        swindles: false,
        is_trained: false,
        nodes: [0, 0, 0, 250, 3_000, 12_000, 40_000, 160_000, 1_000_000, 12_000_000],
        is_scored: true,
    };
    const SIMPLEST_MOVE: u64 = 24;
    const TRIAL_GAMES: usize = 4;
    const TRIAL_LEVEL: u8 = 4;
    /// What the swindles of one game add up to.
    const SWINDLE_NODES: u64 = 750_000;
    /// The work of one core in a second.
    const A_SECOND: f64 = (Pace::PLAIN.one_move * Searcher::PLAIN_NODES_A_SECOND) as f64;
    /// No scored game of more turns is solved in minutes, short of an early wipe-out.
    const LONGEST_SOLVED: u64 = 44;
    const LONGEST_SOLVED_AT_ONCE: u64 = 26;
    /// A game's last moves are solved in far fewer nodes than a strong level may use.
    const CHEAP_MOVES: u64 = 8;

    /// From the rules, and from a few seeded games.
    pub(crate) fn of(searcher: &Searcher) -> Pace {
        let rules = searcher.rules();
        let one_move =
            Pace::PLAIN.one_move * Searcher::PLAIN_NODES_A_SECOND / searcher.nodes_a_second();
        let trial = |bot: Bot| Probe::of(searcher, bot, Pace::TRIAL_GAMES, one_move);
        let Probe { longest, choices } = trial(Bot::Random);
        let drawn_out = (!rules.fills()).then(|| trial(Bot::level(Pace::TRIAL_LEVEL)).longest);
        Pace {
            one_move,
            one_node: Pace::one_node(rules, one_move),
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
            swindles: rules.settings().board.wrap == Wrap::Both,
            is_trained: searcher.is_trained(),
            nodes: std::array::from_fn(|level| searcher.nodes_at(level as u8 + 1)),
            is_scored: rules.has_margins(),
        }
    }

    /// On a small board that fills, judging a position takes as long as the simplest move off the
    /// accelerator, however much its flips cost.
    fn one_node(rules: &Rules, one_move: u64) -> u64 {
        let is_small = rules.width().max(rules.height()) <= 8;
        let is_simple = is_small && rules.fills() && !rules.logic().has_formulas;
        if is_simple { one_move.min(one_move.midpoint(Pace::SIMPLEST_MOVE)) } else { one_move }
    }

    pub(crate) fn moves(self) -> u64 {
        self.moves
    }

    pub(crate) fn random_game(self) -> u64 {
        self.random_moves * self.one_move * if self.moves_discs { 1 + self.choices / 8 } else { 1 }
    }

    pub(crate) fn computer_game(self, level: u8) -> u64 {
        let swindled = if self.swindles && level >= 5 { Pace::SWINDLE_NODES } else { 0 };
        let moves = match level {
            6.. => self.moves.saturating_sub(Pace::CHEAP_MOVES).max(self.moves.div_ceil(2)),
            _ => self.moves,
        };
        // Even the weakest level looks at every legal move.
        let a_move = self.nodes[usize::from(level) - 1].max(self.choices).max(16);
        let quarters = match self.is_trained {
            true if self.one_move == Pace::PLAIN.one_move => 5,
            true => 8,
            false => 4,
        };
        (moves * a_move * self.one_node + swindled * self.one_move) * quarters / 4
    }

    /// The same, for games that are known to last so many turns.
    pub(crate) fn lasting(self, turns: f64) -> Pace {
        Pace { moves: (turns.ceil() as u64).max(1), ..self }
    }

    /// Of one core.
    pub(crate) fn seconds_a_game(self, level: u8) -> f64 {
        self.computer_game(level) as f64 / Pace::A_SECOND
    }

    pub(crate) fn games_in(self, seconds: f64, level: u8) -> u64 {
        (seconds / self.seconds_a_game(level)) as u64
    }

    /// Whether so little time can find an early win at best.
    pub(crate) fn is_too_long_for(self, seconds: f64) -> bool {
        self.is_scored && seconds < 1.0 && self.random_moves > Pace::LONGEST_SOLVED_AT_ONCE
    }

    /// How many of the seconds that a proof may have are worth spending on it.
    pub(crate) fn seconds_to_prove(self, seconds: f64) -> f64 {
        let is_hopeless = self.is_scored && self.random_moves > Pace::LONGEST_SOLVED;
        if is_hopeless { seconds / 6.0 } else { seconds }
    }
}
