//! Playing a group of random games to their ends, a game in each lane.

use super::chance::{Chance, GROUP};
use crate::engine::{Bits, Choice, Lanes, Logic, Node, Runs, Stuck};

/// Sums over all turns of some games.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) struct Turns {
    pub(crate) passes: u64,
    /// The legal moves of every turn, passes aside.
    pub(crate) choices: u64,
    pub(crate) flips: u64,
}

pub(super) struct Lockstep<'a, const N: usize, const PLAIN: bool, W> {
    logic: &'a Logic<N, PLAIN>,
    vectors: Vec<Vector<N, W>>,
    pub(super) turns: Option<Turns>,
}

/// One vector's games.
#[derive(Clone)]
struct Vector<const N: usize, W> {
    nodes: Node<N, W>,
    /// Each game's legal moves, and then the one that it chose.
    moves: Bits<N, W>,
    lifted: Bits<N, W>,
    runs: Runs<N, W>,
    /// The mask of the games that go on.
    live: W,
    placed: W,
}

impl<'a, const N: usize, const PLAIN: bool, W: Lanes> Lockstep<'a, N, PLAIN, W> {
    #[inline(always)]
    pub(super) fn new(logic: &'a Logic<N, PLAIN>, counts_turns: bool) -> Self {
        let (nodes, none) = (Node::BLANK.splat(), W::splat(0));
        let vector = Vector {
            nodes,
            moves: Bits::none(),
            lifted: Bits::none(),
            runs: Runs::new(logic),
            live: none,
            placed: none,
        };
        let turns = counts_turns.then(Turns::default);
        Lockstep { logic, vectors: vec![vector; GROUP / W::COUNT], turns }
    }

    /// Replaces each position by its game's last, and says how many turns of each were not passes.
    #[inline(always)]
    pub(super) fn play_out(&mut self, nodes: &mut [Node<N>], chance: &Chance) -> [u64; GROUP] {
        let mut placed = [0; GROUP];
        // Lanes share the turn, so games that begin at different ones are played one lot at a time.
        let mut waiting: u64 = (1 << nodes.len()) - 1;
        while waiting != 0 {
            let turn = nodes[waiting.trailing_zeros() as usize].turn;
            for game in Bits([waiting]).iter() {
                if nodes[game].turn != turn {
                    continue;
                }
                let (vector, lane) = (&mut self.vectors[game / W::COUNT], game % W::COUNT);
                self.logic.set_lane(&mut vector.nodes, lane, &self.logic.orient(nodes[game]));
                (vector.live.words_mut()[lane], vector.placed.words_mut()[lane]) = (u64::MAX, 0);
                waiting ^= 1 << game;
            }
            let mut chance = chance.clone();
            while self.find_moves(nodes, &mut placed) {
                self.choose(&mut chance);
                self.play();
            }
        }
        placed
    }

    /// Finds each game's moves, hands back the games that are over, and says whether any goes on.
    #[inline(always)]
    fn find_moves(&mut self, last: &mut [Node<N>], placed: &mut [u64; GROUP]) -> bool {
        let (logic, mut any_live) = (self.logic, false);
        // Where a stuck seat passes, a game that is over can pass on until its neighbours end.
        let is_patient =
            logic.stuck == Stuck::Pass && !logic.has_verdicts() && self.turns.is_none();
        for (index, vector) in self.vectors[..GROUP / W::COUNT].iter_mut().enumerate() {
            if !vector.live.any() {
                continue;
            }
            let Vector { nodes, runs, live, .. } = vector;
            let moves = logic.moves(nodes, logic.mover(nodes), Some(runs)).only(*live);
            (vector.moves, any_live) = (moves, true);
            if moves.is_empty() || !is_patient && (moves.where_empty() & *live).any() {
                let is_over = logic.is_over(nodes, moves) & *live;
                *live = *live & !is_over;
                for lane in is_over.picked().iter() {
                    logic.take_lane(nodes, lane, &mut last[index * W::COUNT + lane]);
                    placed[index * W::COUNT + lane] = vector.placed.words()[lane];
                }
            }
        }
        any_live
    }

    /// Leaves each game the one move that it draws.
    #[inline(always)]
    fn choose(&mut self, chance: &mut Chance) {
        let (vectors, mut choices) = (&mut self.vectors[..GROUP / W::COUNT], [0; GROUP]);
        let mut waiting: u64 = 0;
        for index in 0..GROUP / W::COUNT {
            let Vector { nodes, moves, live, .. } = &vectors[index];
            let is_waiting = self.logic.is_waiting(nodes);
            waiting |= is_waiting.picked().0[0] << (index * W::COUNT);
            let (counts, live) = (self.logic.count(nodes, *moves), *live);
            for lane in 0..W::COUNT {
                choices[index * W::COUNT + lane] = counts.words()[lane];
            }
            if let Some(turns) = &mut self.turns {
                turns.choices += sum(counts & live);
                turns.passes += sum(counts.where_zero() & live & !is_waiting & W::splat(1));
            }
        }
        chance.choose(&mut choices, waiting);
        for index in 0..GROUP / W::COUNT {
            let Vector { nodes, moves, lifted, .. } = &mut vectors[index];
            for lane in 0..W::COUNT {
                let choice = choices[index * W::COUNT + lane];
                if PLAIN || !self.logic.moves_discs {
                    moves.set_lane(lane, moves.lane(lane).nth::<W>(choice as u32));
                } else {
                    let choice =
                        self.logic.nth::<W, W>((nodes, lane), moves.lane(lane), choice as usize);
                    lifted.set_lane(lane, choice.lifted);
                    moves.set_lane(lane, choice.placed);
                }
            }
        }
    }

    #[inline(always)]
    fn play(&mut self) {
        for Vector { nodes, moves, lifted, runs, live, placed } in
            &mut self.vectors[..GROUP / W::COUNT]
        {
            if live.any() {
                let flipped =
                    self.logic.play(nodes, Choice { lifted: *lifted, placed: *moves }, Some(runs));
                *placed = placed.sub(!moves.where_empty());
                if let Some(turns) = &mut self.turns {
                    turns.flips += sum(flipped.count());
                }
            }
        }
    }
}

#[inline(always)]
fn sum<W: Lanes>(lanes: W) -> u64 {
    lanes.words().iter().sum()
}
