//! Whole games of uniformly random moves.
//!
//! A game is fixed by a seed and its index. Each turn, a pass too, draws once and takes that legal
//! move in reading order, so every kernel plays the same games.

use std::array;
use std::ops::Range;

use super::kernel::{Batch, Boards, Isa, IsaJob, Lanes, LogicJob, Machine, Plain};
use crate::engine::{Bits, Logic, Move, Node, Outcome, Rules, Start, State};

/// How a random game ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    /// The discs placed after the start.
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
    let machine = Machine::new(rules);
    machine.run_logic(Games { machine: &machine, rules, start, seed, games, each });
}

/// The first position and the moves of one of [`random_games`].
pub(crate) fn random_game(
    rules: &Rules,
    start: &Start,
    seed: u64,
    index: u64,
) -> (State, Vec<Move>) {
    let mut draws = Draws::new(seed, index);
    let first = first_position(rules, start, draws);
    let mut state = first.clone();
    let mut moves: Vec<Move> = Vec::new();
    while !state.is_over() {
        let legal = state.legal_moves();
        let choice = legal[draws.below(legal.len() as u32) as usize];
        state.play_legal(choice);
        moves.push(choice);
    }
    (first, moves)
}

fn first_position(rules: &Rules, start: &Start, draws: Draws) -> State {
    rules.begin(start, draws.0)
}

/// One game's chance: SplitMix64, whose one word of state and lack of branches let the compiler
/// draw for a whole vector of games at once.
#[derive(Clone, Copy)]
struct Draws(u64);

impl Draws {
    #[inline(always)]
    fn new(seed: u64, index: u64) -> Draws {
        Draws(Draws(Draws(seed).next() ^ index).next())
    }

    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// One of `0..count`, each within 2^-32 of its due; 0 if `count` is.
    #[inline(always)]
    fn below(&mut self, count: u32) -> u32 {
        (((self.next() >> 32) * u64::from(count)) >> 32) as u32
    }
}

struct Games<'a> {
    machine: &'a Machine,
    rules: &'a Rules,
    start: &'a Start,
    seed: u64,
    games: Range<u64>,
    each: &'a mut dyn FnMut(u64, Ending),
}

impl LogicJob for Games<'_> {
    type Output = ();

    fn run<const N: usize>(self, logic: &Logic<N>) {
        let Games { machine, rules, start, seed, games, each } = self;
        let draw_start =
            |draws: Draws| first_position(rules, start, draws).to_node::<N>(logic.frame);
        let fixed = (!start.is_random()).then(|| draw_start(Draws(0)));
        let first = |draws: Draws| fixed.unwrap_or_else(|| draw_start(draws));
        if const { N <= Plain::MOST_WORDS }
            && let Some(plain) = machine.plain_for(&rules.lay_out(start))
        {
            return machine.cpu.run(Lockstep { logic, plain, first: &first, seed, games, each });
        }
        for index in games {
            let draws = Draws::new(seed, index);
            let node = first(draws);
            each(index, ending(logic, node.empty, &play_out(logic, node, draws)));
        }
    }
}

fn play_out<const N: usize>(logic: &Logic<N>, mut node: Node<N>, mut draws: Draws) -> Node<N> {
    loop {
        let moves = logic.placements(&node, logic.mover(&node));
        node = match moves.iter().nth(draws.below(moves.len() as u32) as usize) {
            Some(bit) => logic.place(&node, bit),
            None if logic.ends_when_stuck(&node) => return node,
            None => logic.pass(&node),
        };
    }
}

#[inline(always)]
fn ending<const N: usize>(logic: &Logic<N>, empty_at_first: Bits<N>, last: &Node<N>) -> Ending {
    let empty = last.empty.len();
    Ending { outcome: logic.outcome(last), placed: empty_at_first.len() - empty, empty }
}

/// How many plain games are played side by side.
const GROUP: usize = 32;

/// Plain games across vector lanes. A game that ends passes until all of its group have.
struct Lockstep<'a, const N: usize> {
    logic: &'a Logic<N>,
    plain: &'a Plain,
    first: &'a dyn Fn(Draws) -> Node<N>,
    seed: u64,
    games: Range<u64>,
    each: &'a mut dyn FnMut(u64, Ending),
}

impl<const N: usize> IsaJob for Lockstep<'_, N> {
    type Output = ();

    fn run<I: Isa>(mut self) {
        for first_index in self.games.clone().step_by(GROUP) {
            I::enter(
                #[inline(always)]
                || self.play_group::<I>(first_index),
            );
        }
    }
}

impl<const N: usize> Lockstep<'_, N> {
    #[inline(always)]
    fn play_group<I: Isa>(&mut self, first_index: u64) {
        let logic = self.logic;
        let draws: [Draws; GROUP] =
            array::from_fn(|game| Draws::new(self.seed, first_index.wrapping_add(game as u64)));
        let mut nodes: [Node<N>; GROUP] = draws.map(self.first);
        let mut group = Group::new(logic, &nodes, draws);
        group.play_out::<I>(&Batch::new(self.plain));
        for (game, index) in (first_index..self.games.end).take(GROUP).enumerate() {
            let node = &mut nodes[game];
            let (mover, empty_at_first) = (logic.mover(node).index(), node.empty);
            let of_game = |rows: &Rows<N>| Bits(array::from_fn(|word| rows[word][game]));
            node.discs[mover] = of_game(&group.discs[0]);
            node.discs[1 - mover] = of_game(&group.discs[1]);
            node.empty = of_game(&group.empty);
            (self.each)(index, ending(logic, empty_at_first, node));
        }
    }
}

/// A set of squares for each game of a group, each word in a row of its own.
type Rows<const N: usize> = [[u64; GROUP]; N];

#[repr(C, align(64))]
struct Group<const N: usize> {
    /// Those of the seat that moved first, then the other's.
    discs: [Rows<N>; 2],
    empty: Rows<N>,
    /// Each game's legal moves, and then the one that it chose.
    moves: Rows<N>,
    draws: [Draws; GROUP],
}

impl<const N: usize> Group<N> {
    #[inline(always)]
    fn new(logic: &Logic<N>, nodes: &[Node<N>; GROUP], draws: [Draws; GROUP]) -> Self {
        let none = [[0; GROUP]; N];
        let mut group = Group { discs: [none; 2], empty: none, moves: none, draws };
        for (game, node) in nodes.iter().enumerate() {
            let mover = logic.mover(node).index();
            for word in 0..N {
                group.discs[0][word][game] = node.discs[mover].0[word];
                group.discs[1][word][game] = node.discs[1 - mover].0[word];
                group.empty[word][game] = node.empty.0[word];
            }
        }
        group
    }

    #[inline(always)]
    fn play_out<I: Isa>(&mut self, batch: &Batch<I::Lanes, N>) {
        // Room for the narrowest lanes; wider ones use every few.
        let mut runs = [batch.runs(Boards::splat(&[]), Boards::splat(&[])); GROUP];
        let (mut side, mut was_idle): (usize, bool) = (0, false);
        loop {
            let mut anyone = I::Lanes::splat(0);
            for (vector, first) in (0..GROUP).step_by(I::Lanes::COUNT).enumerate() {
                let own = Boards::load(&self.discs[side], first);
                runs[vector] = batch.runs(own, Boards::load(&self.discs[1 - side], first));
                let moves = batch.moves(&runs[vector], Boards::load(&self.empty, first));
                moves.store(&mut self.moves, first);
                anyone = anyone.or(moves.merged());
            }
            if was_idle && !anyone.any() {
                return;
            }
            was_idle = !anyone.any();
            self.choose::<I>();
            for (vector, first) in (0..GROUP).step_by(I::Lanes::COUNT).enumerate() {
                let placed = Boards::load(&self.moves, first);
                let flips = batch.flips(&runs[vector], placed);
                toggle(&mut self.discs[side], first, flips | placed);
                toggle(&mut self.discs[1 - side], first, flips);
                toggle(&mut self.empty, first, placed);
            }
            side = 1 - side;
        }
    }

    #[inline(always)]
    fn choose<I: Isa>(&mut self) {
        let mut choices = [0_u32; GROUP];
        for (game, choice) in choices.iter_mut().enumerate() {
            let count: u32 = self.moves.iter().map(|row| row[game].count_ones()).sum();
            *choice = self.draws[game].below(count);
        }
        for (game, mut skipped) in choices.into_iter().enumerate() {
            for row in &mut self.moves {
                let moves = row[game];
                row[game] = if N == 1 || skipped < 64 { I::nth_bit(moves, skipped) } else { 0 };
                skipped = skipped.wrapping_sub(moves.count_ones());
            }
        }
    }
}

#[inline(always)]
fn toggle<L: Lanes, const N: usize>(rows: &mut Rows<N>, first: usize, squares: Boards<L, N>) {
    (Boards::load(rows, first) ^ squares).store(rows, first);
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
                machine.run_logic(Games {
                    machine,
                    rules: &rules,
                    start,
                    seed: 7,
                    games: 5..45,
                    each,
                });
                assert_eq!(found, expected, "{rules:?} on {cpu:?}");
            }
        }
    }

    #[test]
    fn draws_are_uniform_and_independent_from_turn_to_turn() {
        let mut counts = [[0.0_f64; 11]; 7];
        for index in 0..77_000 {
            let mut draws = Draws::new(0, index);
            counts[draws.below(7) as usize][draws.below(11) as usize] += 1.0;
        }
        let chi_squared: f64 =
            counts.iter().flatten().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        // Of fair samples, 99.8% land here with 76 degrees of freedom.
        assert!((43.0..120.0).contains(&chi_squared), "{chi_squared}");
    }
}
