//! Whole games of uniformly random moves.
//!
//! A game is fixed by a seed and its index. Each turn, a pass too, draws once and takes that legal
//! move in reading order, so every kernel plays the same games.

use std::collections::BTreeMap;
use std::ops::Range;

use super::chance::{Chance, Draws, GROUP};
use super::kernel::{Isa, LanesJob, Machine};
use super::lockstep::{Lockstep, Turns};
use crate::engine::{
    Bits, Dice, Logic, MOST_SEATS, Move, Node, Outcome, Rules, Start, State, WIDEST,
};

const TRIED: &str = "the loader has tried every start";

/// The games that a tree search plays from one position: those of the widest vector.
pub(super) const GAMES_A_LEAF: usize = 8;

/// Each seat's discs at the end of a game.
pub(super) type Held = [Bits<WIDEST>; MOST_SEATS];

/// How a random game ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    /// The turns after the start that were not passes.
    pub(crate) placed: usize,
    /// The squares left empty.
    pub(crate) empty: usize,
}

/// Plays the games of these indices on this thread, and tells `each` how each one ended.
pub(crate) fn random_games(
    rules: &Rules,
    start: &Start,
    seed: u64,
    games: Range<u64>,
    each: &mut dyn FnMut(u64, Ending),
) {
    random_games_on(&Machine::new(rules), rules, start, seed, games, each);
}

fn random_games_on(
    machine: &Machine,
    rules: &Rules,
    start: &Start,
    seed: u64,
    games: Range<u64>,
    each: &mut dyn FnMut(u64, Ending),
) {
    let roots = &[rules.open(start, 0).expect(TRIED)];
    let source = Dealer::Seed { start, seed };
    machine.run_on_lanes(roots, Playouts { roots, source, games, each, held: &mut [] });
}

/// Plays so many games from `roots` in turn, each with dice of its own, and counts their turns.
#[cfg(feature = "cli")]
pub(crate) fn counted_games(
    roots: &[State],
    games: u64,
    dice: fn(u64) -> Dice,
    each: &mut dyn FnMut(u64, Ending),
) -> Turns {
    let games =
        Playouts { roots, source: Dealer::Dice(dice), games: 0..games, each, held: &mut [] };
    Machine::new(roots[0].rules()).run_on_lanes(roots, games)
}

/// Plays [`GAMES_A_LEAF`] games from each of a group's `leaves`, with indices from `first` on.
pub(super) fn games_from_leaves(
    machine: &Machine,
    leaves: &[State; GROUP / GAMES_A_LEAF],
    seed: u64,
    first: u64,
) -> impl Iterator<Item = (Ending, Held)> {
    let (mut endings, mut held) = (Vec::with_capacity(GROUP), [[Bits::EMPTY; MOST_SEATS]; GROUP]);
    let (source, games) = (Dealer::Leaves { seed }, first..first + GROUP as u64);
    let each = &mut |_, ending| endings.push(ending);
    machine.run_on_lanes(leaves, Playouts { roots: leaves, source, games, each, held: &mut held });
    endings.into_iter().zip(held)
}

/// The first position and the moves of one of [`random_games`].
pub(crate) fn random_game(
    rules: &Rules,
    start: &Start,
    seed: u64,
    index: u64,
) -> (State, Vec<Move>) {
    let mut draws = Draws::new(seed, index);
    let first = rules.begin(start, draws.0);
    let mut state = first.clone();
    let mut moves: Vec<Move> = Vec::new();
    while !state.is_over() {
        let legal = state.board_moves();
        let choice = legal[draws.below(legal.len() as u32) as usize];
        state.play_legal(choice);
        moves.push(choice);
    }
    (first, moves)
}

/// The place among a fixed start's legal turns of the first one of a game of [`random_games`].
#[inline]
pub(crate) fn first_choice(seed: u64, index: u64, legal: usize) -> usize {
    Draws::new(seed, index).below(legal as u32) as usize
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "part of it serves only commands"))]
enum Dealer<'a> {
    /// The root is the start before its draws.
    Seed {
        start: &'a Start,
        seed: u64,
    },
    Dice(fn(u64) -> Dice),
    /// Each root has [`GAMES_A_LEAF`] games in a row.
    Leaves {
        seed: u64,
    },
}

struct Playouts<'a> {
    roots: &'a [State],
    source: Dealer<'a>,
    games: Range<u64>,
    each: &'a mut dyn FnMut(u64, Ending),
    /// Filled in for as many games of a group as it has room for.
    held: &'a mut [Held],
}

impl Playouts<'_> {
    /// The first positions and the chance of the group of games from this index on. `opened` keeps the
    /// position after each opening that has been drawn.
    fn begin<const N: usize>(
        &self,
        logic: &Logic<N>,
        first: u64,
        nodes: &mut [Node<N>],
        opened: &mut BTreeMap<usize, Node<N>>,
    ) -> Chance {
        let index = |game: usize| first.wrapping_add(game as u64);
        match self.source {
            Dealer::Seed { start, seed } => {
                let mut draws = [Draws(0); GROUP];
                for (game, draws) in draws.iter_mut().enumerate() {
                    *draws = Draws::new(seed, index(game));
                }
                nodes.fill(self.roots[0].to_node());
                for (node, draws) in
                    nodes.iter_mut().zip(if start.is_random() { &draws[..] } else { &[] })
                {
                    let mut dice = Dice::new(draws.0);
                    let drawn = start.draw_opening(&mut dice);
                    let open = || self.roots[0].rules().open(start, drawn).expect(TRIED).to_node();
                    *node = logic.deal(*opened.entry(drawn).or_insert_with(open), start, dice);
                }
                Chance::Draws(draws)
            }
            Dealer::Dice(dice) => {
                for (game, node) in nodes.iter_mut().enumerate() {
                    *node = self.roots[index(game) as usize % self.roots.len()].to_node();
                }
                Chance::Dice((0..GROUP).map(index).map(dice).collect())
            }
            Dealer::Leaves { seed } => {
                for (nodes, leaf) in nodes.chunks_mut(GAMES_A_LEAF).zip(self.roots) {
                    nodes.fill(leaf.to_node());
                }
                Chance::Draws(std::array::from_fn(|game| Draws::new(seed, index(game))))
            }
        }
    }
}

impl LanesJob for Playouts<'_> {
    type Output = Turns;

    fn run<const N: usize, const PLAIN: bool, W: Isa>(
        self,
        logic: &Logic<N>,
        fast: &Logic<N, PLAIN>,
    ) -> Turns {
        W::call(inline!(|| {
            let counts_turns = matches!(self.source, Dealer::Dice(_));
            let mut lockstep = Lockstep::<N, PLAIN, W>::new(fast, counts_turns);
            let (mut nodes, mut opened) = ([Node::BLANK; GROUP], BTreeMap::new());
            for first in self.games.clone().step_by(GROUP) {
                let nodes = &mut nodes[..(self.games.end - first).min(GROUP as u64) as usize];
                let chance = self.begin(logic, first, nodes, &mut opened);
                let placed = lockstep.play_out(nodes, &chance);
                for (game, last) in nodes.iter().enumerate() {
                    let (outcome, empty) = (logic.outcome(last), last.empty.len());
                    let ending = Ending { outcome, placed: placed[game] as usize, empty };
                    (self.each)(first + game as u64, ending);
                }
                note_held(nodes, self.held);
            }
            lockstep.turns.unwrap_or_default()
        }))
    }
}

#[inline(never)]
fn note_held<const N: usize>(nodes: &[Node<N>], held: &mut [Held]) {
    for (node, held) in nodes.iter().zip(held) {
        *held = std::array::from_fn(|seat| node.discs[seat].resized());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Piece;
    use crate::search::Cpu;
    use crate::variant;

    #[test]
    fn every_kernel_plays_the_games_that_the_checked_state_does() {
        let narrow = ["board.width=3".to_owned(), "board.height=26".to_owned()];
        let shipped = variant::shipped().map(|id| variant::load(id, &[]));
        for rules in shipped.chain([variant::load("othello", &narrow)]).map(Result::unwrap) {
            let start = rules.settings().starts.last().unwrap();
            let slowly = |index| {
                let (mut state, moves) = random_game(&rules, start, 7, index);
                let placed = moves.iter().filter(|&&played| played != Move::Pass).count();
                moves.into_iter().for_each(|played| state.play_legal(played));
                let empty = state.squares_with(Piece::Empty).count();
                (index, Ending { outcome: state.outcome().unwrap(), placed, empty })
            };
            let expected: Vec<_> = (5..45).map(slowly).collect();
            for cpu in Cpu::all() {
                let (machine, mut found) = (&Machine::on(&rules, cpu), Vec::new());
                let each = &mut |index, ending| found.push((index, ending));
                random_games_on(machine, &rules, start, 7, 5..45, each);
                assert_eq!(found, expected, "{rules:?} on {cpu:?}");
            }
        }
    }
}
