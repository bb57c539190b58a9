//! Counting the move sequences of a given length.

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::kernel::{Batch, Boards, Cpu, Isa, IsaJob, Job, Kernel, Lanes, Machine, Plain};
use crate::engine::{Bits, Dice, Move, State};

/// The number of move sequences `depth` moves long. A pass is a move, and a game that has ended
/// counts once at every later depth. It walks the whole tree, on rayon's threads.
///
/// ```
/// let start = flipwright::Rules::load("othello")?.start(None, 0)?;
/// assert_eq!(flipwright::perft(&start, 7), 55_092);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn perft(state: &State, depth: u32) -> u64 {
    perft_on(&Machine::new(state.rules()), state, depth, &ProgressBar::hidden())
}

/// [`perft`] for rules that are compiled already, with its progress.
pub(crate) fn perft_on(
    machine: &Machine,
    state: &State,
    depth: u32,
    progress: &ProgressBar,
) -> u64 {
    machine.run(state, Perft { cpu: machine.cpu, plain: machine.plain_for(state), depth, progress })
}

/// Roughly what [`perft`] would count, from the choices along a few random games (Knuth's method).
pub(crate) fn estimate_perft(state: &State, depth: u32) -> f64 {
    const PROBES: u64 = 16;
    let probe = |index: u64| {
        let (mut state, mut dice) = (state.clone(), Dice::for_job(0, index));
        let mut product: f64 = 1.0;
        for _ in 0..depth {
            let moves: Vec<Move> = state.legal_moves();
            let Some(choice) = dice.pick(&moves) else { break };
            product *= moves.len() as f64;
            state.play_legal(choice);
        }
        product
    };
    (0..PROBES).map(probe).sum::<f64>() / PROBES as f64
}

/// Subtrees enough to keep every thread busy and the progress bar smooth.
const SUBTREES: usize = 256;
/// A subtree shallower than this is not worth handing to a thread.
const LEAST_SUBTREE_DEPTH: u32 = 4;
/// How many positions are gathered for the vector lanes at a time.
const QUEUE_LENGTH: usize = 256;

struct Perft<'a> {
    cpu: Cpu,
    plain: Option<&'a Plain>,
    depth: u32,
    progress: &'a ProgressBar,
}

impl Job for Perft<'_> {
    type Output = u64;

    fn run<const N: usize, K: Kernel<N>>(self, kernel: K, root: K::Position) -> u64 {
        let mut roots: Vec<K::Position> = vec![root];
        let mut depth = self.depth;
        let mut ended: u64 = 0;
        while depth > LEAST_SUBTREE_DEPTH && (1..SUBTREES).contains(&roots.len()) {
            for parent in std::mem::take(&mut roots) {
                ended += u64::from(!for_each_child(&kernel, &parent, |child| roots.push(child)));
            }
            depth -= 1;
        }
        self.progress.set_length(roots.len() as u64);
        let count = |root: &K::Position| {
            let mut walk =
                Walk { kernel, cpu: self.cpu, plain: self.plain, queue: Queue::new(), leaves: 0 };
            walk.descend(root, depth);
            walk.drain(root);
            self.progress.inc(1);
            walk.leaves
        };
        ended + roots.par_iter().with_max_len(1).map(count).sum::<u64>()
    }
}

/// Visits the positions one move on, and says whether there are any.
#[inline(always)]
fn for_each_child<const N: usize, K: Kernel<N>>(
    kernel: &K,
    position: &K::Position,
    mut visit: impl FnMut(K::Position),
) -> bool {
    let moves = kernel.moves(position);
    if moves.is_empty() {
        if kernel.ends_when_stuck(position) {
            return false;
        }
        visit(kernel.pass(position));
    }
    for bit in moves.iter() {
        visit(kernel.place(position, bit));
    }
    true
}

/// One thread's walk of one subtree.
struct Walk<'a, const N: usize, K> {
    kernel: K,
    cpu: Cpu,
    plain: Option<&'a Plain>,
    queue: Queue<N>,
    leaves: u64,
}

impl<const N: usize, K: Kernel<N>> Walk<'_, N, K> {
    fn descend(&mut self, position: &K::Position, depth: u32) {
        K::Isa::enter(
            #[inline(always)]
            || {
                let kernel = self.kernel;
                let goes_on = match depth {
                    0 => false,
                    1 => return self.leaves += kernel.moves(position).len().max(1) as u64,
                    3 if self.plain.is_some() => for_each_child(
                        &kernel,
                        position,
                        #[inline(always)]
                        |child| self.enqueue(&child),
                    ),
                    _ => for_each_child(&kernel, position, |child| self.descend(&child, depth - 1)),
                };
                self.leaves += u64::from(!goes_on);
            },
        );
    }

    #[inline(always)]
    fn enqueue(&mut self, position: &K::Position) {
        let sides = self.kernel.sides(position);
        for word in 0..N {
            self.queue.own[word][self.queue.len] = sides.own.0[word];
            self.queue.rival[word][self.queue.len] = sides.rivals.0[word];
        }
        self.queue.len += 1;
        if self.queue.len == QUEUE_LENGTH {
            self.drain(position);
        }
    }

    /// Counts what is in the queue. Any position of the tree tells the playable squares.
    fn drain(&mut self, any_position: &K::Position) {
        // The test of `N` keeps lanes from being compiled for boards that never use them.
        if const { N <= Plain::MOST_WORDS }
            && let Some(plain) = self.plain
        {
            let sides = self.kernel.sides(any_position);
            let playable = sides.own | sides.rivals | self.kernel.empty(any_position);
            self.leaves += self.cpu.run(TwoPlies { plain, playable, queue: &self.queue });
            self.queue.len = 0;
        }
    }
}

/// Plain positions that are two plies from the leaves, each word in a row of its own.
struct Queue<const N: usize> {
    own: [[u64; QUEUE_LENGTH]; N],
    rival: [[u64; QUEUE_LENGTH]; N],
    len: usize,
}

impl<const N: usize> Queue<N> {
    fn new() -> Self {
        Queue { own: [[0; QUEUE_LENGTH]; N], rival: [[0; QUEUE_LENGTH]; N], len: 0 }
    }
}

/// Counts the last two plies, a position in each lane.
struct TwoPlies<'a, const N: usize> {
    plain: &'a Plain,
    playable: Bits<N>,
    queue: &'a Queue<N>,
}

impl<const N: usize> IsaJob for TwoPlies<'_, N> {
    type Output = u64;

    fn run<I: Isa>(self) -> u64 {
        let mut counts = [0_u64; QUEUE_LENGTH];
        I::enter(
            #[inline(always)]
            || {
                let batch = Batch::<I::Lanes, N>::new(self.plain);
                for first in (0..self.queue.len).step_by(I::Lanes::COUNT) {
                    self.count(&batch, first).store(&mut counts[first..]);
                }
            },
        );
        counts[..self.queue.len].iter().sum()
    }
}

impl<const N: usize> TwoPlies<'_, N> {
    /// A stuck seat passes, and a game that is over passes twice: either counts as one sequence.
    #[inline(always)]
    fn count<L: Lanes>(&self, batch: &Batch<L, N>, first: usize) -> L {
        let (own, rival) =
            (Boards::load(&self.queue.own, first), Boards::load(&self.queue.rival, first));
        let empty = Boards::splat(&self.playable.0) ^ own ^ rival;
        let runs = batch.runs(own, rival);
        let mut untried = batch.moves(&runs, empty);
        let (mut total, mut is_done) = (L::splat(0), L::splat(0));
        loop {
            let placed = untried.lowest();
            let flips = batch.flips(&runs, placed);
            let replies = batch
                .moves(&batch.runs(rival ^ flips, own | flips | placed), empty ^ placed)
                .count();
            total = total.add(replies.sub(replies.where_zero()).without(is_done));
            untried = untried ^ placed;
            if !untried.merged().any() {
                return total;
            }
            is_done = untried.merged().where_zero();
        }
    }
}
