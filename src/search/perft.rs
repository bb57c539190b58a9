//! Counting the move sequences of a given length.

use std::hint::select_unpredictable;

use super::kernel::{Isa, LanesJob, Machine};
#[cfg(feature = "cli")]
use crate::engine::{Dice, Move};
use crate::engine::{Lanes, Logic, Node, Runs, Spot, State, Untried, with_logic};
use crate::support::parallel;
use crate::support::progress::{Progress, Unwatched};

/// The number of move sequences `depth` moves long. A pass is a move, and a game that has ended
/// counts once at every later depth. It walks the whole tree, on rayon's threads.
///
/// ```
/// let start = flipwright::Rules::load("othello")?.start(None, 0)?;
/// assert_eq!(flipwright::perft(&start, 7), 55_092);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn perft(state: &State, depth: u32) -> u64 {
    perft_on(&Machine::new(state.rules()), state, depth, &Unwatched)
}

/// [`perft`] for rules that are compiled already, with its progress.
pub(crate) fn perft_on(
    machine: &Machine,
    state: &State,
    depth: u32,
    progress: &dyn Progress,
) -> u64 {
    let (mut roots, mut depth, mut ended) = (vec![state.clone()], depth, 0);
    while depth > LEAST_SUBTREE_DEPTH && (1..SUBTREES).contains(&roots.len()) {
        ended += roots.iter().filter(|root| root.is_over()).count() as u64;
        let after =
            |root: &State| root.board_moves().into_iter().map(|legal| root.then(legal)).collect();
        roots = roots.iter().flat_map::<Vec<State>, _>(after).collect();
        depth -= 1;
    }
    progress.set_length(roots.len() as u64);
    let count = |root: &State| {
        let leaves = match depth {
            0 => 1,
            1 => root.board_moves().len().max(1) as u64,
            _ if root.rules().logic().repeats => {
                with_logic!(root.rules(), |logic| one_by_one(
                    logic,
                    &logic.spot(root.to_node()),
                    depth
                ))
            }
            _ => machine.run_on_lanes(std::slice::from_ref(root), Subtree { root, depth }),
        };
        progress.inc(1);
        leaves
    };
    ended + parallel::map(&roots, count).iter().sum::<u64>()
}

/// Where a seat can move again, siblings differ in whose turn it is, and so cannot share a vector.
fn one_by_one<const N: usize>(logic: &Logic<N>, spot: &Spot<N>, depth: u32) -> u64 {
    if depth == 1 || spot.is_over {
        return logic.count(&spot.node, spot.placements).max(1);
    }
    logic
        .board_moves(spot)
        .map(|legal| one_by_one(logic, &logic.after(spot, legal), depth - 1))
        .sum()
}

/// Roughly what [`perft`] would count, from the choices along a few random games (Knuth's method).
#[cfg(feature = "cli")]
pub(crate) fn estimate_perft(state: &State, depth: u32) -> f64 {
    const PROBES: u64 = 16;
    let probe = |index: u64| {
        let (mut state, mut dice) = (state.clone(), Dice::for_job(0, index));
        let mut product: f64 = 1.0;
        for _ in 0..depth {
            let moves: Vec<Move> = state.board_moves();
            let Some(choice) = dice.pick(&moves) else { break };
            product *= moves.len() as f64;
            state.play_legal(choice);
        }
        product
    };
    (0..PROBES).map(probe).sum::<f64>() / PROBES as f64
}

/// Subtrees enough to keep every thread busy and the progress bar smooth.
const SUBTREES: usize = 48;
/// A subtree shallower than this is not worth handing to a thread.
const LEAST_SUBTREE_DEPTH: u32 = 4;
/// Positions two and three plies from the leaves are sorted into so many bins by their number of
/// moves, so that no lane waits for another where nearly all the time goes.
const BINS: usize = 32;
/// The most children of one word that are played before their replies are counted. Either job is one
/// long chain of instructions, and a processor overlaps more of them when they are taken apart.
const BROOD: usize = 16;

struct Subtree<'a> {
    root: &'a State,
    /// At least 2.
    depth: u32,
}

impl LanesJob for Subtree<'_> {
    type Output = u64;

    fn run<const N: usize, const PLAIN: bool, W: Isa>(
        self,
        _: &Logic<N>,
        logic: &Logic<N, PLAIN>,
    ) -> u64 {
        W::call(inline!(|| {
            let bins = 2 * BINS + self.depth as usize;
            let mut tree = Tree::<N, W> {
                batches: vec![Batch::blank(); bins],
                bins: (0..bins).collect(),
                others: Vec::new(),
                full: 0,
            };
            tree.make_room();
            tree.push(logic, &logic.orient(self.root.to_node()), self.depth, 0);
            tree.count(logic)
        }))
    }
}

/// Positions that are equally far from the leaves, in the first `len` lanes.
#[derive(Clone, Copy)]
struct Batch<const N: usize, W> {
    nodes: Node<N, W>,
    len: usize,
    depth: u32,
}

/// What expanding a batch needs room for.
struct Scratch<const N: usize, W> {
    runs: Runs<N, W>,
    /// Children, each with the mask of the lanes that have one.
    brood: Vec<(Node<N, W>, W)>,
}

/// The positions of a subtree that are still to expand.
struct Tree<const N: usize, W> {
    batches: Vec<Batch<N, W>>,
    /// Which of them are filling up, those nearest to the leaves first.
    bins: Vec<usize>,
    /// The rest: first so many `full` ones, then empty ones.
    others: Vec<usize>,
    full: usize,
}

impl<const N: usize, W: Lanes> Tree<N, W> {
    #[inline(always)]
    fn count<const PLAIN: bool>(&mut self, logic: &Logic<N, PLAIN>) -> u64 {
        let brood = vec![(Node::BLANK.splat(), W::splat(0)); BROOD.div_ceil(N)];
        let (mut scratch, mut leaves) = (Scratch { runs: Runs::new(logic), brood }, W::splat(0));
        while let Some(at) = self.next() {
            let ended = if self.batches[at].depth == 2 {
                // With no reply there is a pass or an end, and either is one sequence.
                let ended = self.batches[at].each_child(
                    logic,
                    &mut scratch,
                    inline!(|_, replies, live| {
                        leaves = leaves.add(replies.sub(replies.where_zero()) & live)
                    }),
                );
                self.batches[at].len = 0;
                ended
            } else {
                W::call(inline!(|| self.expand(logic, at, &mut scratch)))
            };
            leaves = leaves.add(ended);
        }
        leaves.words().iter().sum()
    }

    /// The last batch to fill, and else the one that is furthest from the leaves.
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.full == 0 {
            return self.bins.iter().copied().rfind(|&at| self.batches[at].len > 0);
        }
        self.full -= 1;
        Some(self.others[self.full])
    }

    /// Empties a batch into the bins of the next ply. It returns what [`Batch::each_child`] does.
    #[inline(always)]
    fn expand<const PLAIN: bool>(
        &mut self,
        logic: &Logic<N, PLAIN>,
        at: usize,
        scratch: &mut Scratch<N, W>,
    ) -> W {
        let batch = Batch { nodes: self.batches[at].nodes.copied(), ..self.batches[at] };
        self.batches[at].len = 0;
        batch.each_child(
            logic,
            scratch,
            inline!(|children, replies, live| {
                self.make_room();
                for lane in live.picked().iter() {
                    self.push(logic, &children.lane(lane), batch.depth - 1, replies.words()[lane]);
                }
            }),
        )
    }

    /// For a position from each lane.
    #[inline(always)]
    fn make_room(&mut self) {
        while self.others.len() < self.full + W::COUNT {
            self.others.push(self.batches.len());
            self.batches.push(Batch::blank());
        }
    }

    #[inline(always)]
    fn push<const PLAIN: bool>(
        &mut self,
        logic: &Logic<N, PLAIN>,
        node: &Node<N>,
        depth: u32,
        moves: u64,
    ) {
        let level = depth as usize - 2;
        let bin = if level < 2 { level * BINS + moves as usize % BINS } else { 2 * BINS + level };
        let (bin, empty) = (&mut self.bins[bin], &mut self.others[self.full]);
        let batch = &mut self.batches[*bin];
        logic.set_lane(&mut batch.nodes, batch.len, node);
        (batch.len, batch.depth) = (batch.len + 1, depth);
        // No processor could foresee a branch here.
        let is_full = batch.len == W::COUNT;
        (*bin, *empty) = select_unpredictable(is_full, (*empty, *bin), (*bin, *empty));
        self.full += usize::from(is_full);
    }
}

impl<const N: usize, W: Lanes> Batch<N, W> {
    #[inline(always)]
    fn blank() -> Self {
        Batch { nodes: Node::BLANK.splat(), len: 0, depth: 0 }
    }

    /// Plays every move of each lane, and shows `visit` the children, their numbers of moves and the
    /// mask of the lanes that have a child. It returns 1 in each lane whose game is over.
    #[inline(always)]
    fn each_child<const PLAIN: bool>(
        &self,
        logic: &Logic<N, PLAIN>,
        Scratch { runs, brood }: &mut Scratch<N, W>,
        mut visit: impl FnMut(&Node<N, W>, W, W),
    ) -> W {
        let (nodes, mut used) = (&self.nodes, W::splat(u64::MAX));
        if self.len < W::COUNT {
            used.words_mut()[self.len..].fill(0);
        }
        let moves = logic.moves(nodes, logic.mover(nodes), Some(runs)).only(used);
        let is_over = if moves.where_empty().any() { logic.is_over(nodes, moves) } else { !used };
        let (mut live, mut untried) = (used & !is_over, Untried::new(moves));
        while live.any() {
            let mut played = 0;
            while live.any()
                && let Some((children, has_child)) = brood.get_mut(played)
            {
                logic.copy(nodes, children);
                logic.play(children, logic.take_next(nodes, &mut untried), Some(runs));
                (*has_child, live, played) = (live, untried.any(), played + 1);
            }
            for (children, has_child) in &brood[..played] {
                let replies = logic.moves(children, logic.mover(children), None);
                visit(children, logic.count(children, replies), *has_child);
            }
        }
        used & is_over & W::splat(1)
    }
}
