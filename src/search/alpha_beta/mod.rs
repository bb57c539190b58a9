//! Alpha-beta to a given depth, judging the leaves by the evaluation.

mod selectivity;

use std::cmp::Reverse;
use std::ops::Range;

use super::evaluation::{Evaluator, is_decided};
use super::kernel::{Kernel, Settled};
use super::meter::{Limits, Meter};
use super::table::{HashEntry, INFINITY, TranspositionTable};
use crate::engine::{Bits, Code, Lanes};
use selectivity::{LATE_AT_THE_ROOT, Volatility, reduction};

/// So many moves are all searched, however idle they look.
const FEW_MOVES: usize = 24;

/// The values that matter to a search. It gives one within them exactly, and a bound on any other.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

impl Window {
    pub(super) const FULL: Window = Window { alpha: -INFINITY, beta: INFINITY };

    /// Asks only whether the value is above `alpha`.
    pub(super) fn null(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// The same window for the side that `sign` says: 1 for this one, -1 for the other.
    #[inline(always)]
    pub(super) fn for_side(self, sign: i32) -> Window {
        if sign > 0 { self } else { Window { alpha: -self.beta, beta: -self.alpha } }
    }
}

/// A move at the root.
#[derive(Clone, Copy, Debug)]
pub(super) struct RootMove {
    pub(super) code: Code,
    /// Added to its value, to vary the play.
    pub(super) bias: i32,
    /// At least its value, bias included, by the last search that reached it.
    value: i32,
}

pub(super) struct AlphaBeta<'a, const N: usize, K: Kernel<N>> {
    pub(super) kernel: K,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) meter: Meter<'a>,
    pub(super) volatility: Volatility,
    table: &'a TranspositionTable,
    /// The children of every node on the path.
    children: Vec<K::Position>,
    /// Their moves in order, each with its value and its child's place.
    stack: Vec<(i32, Code, usize)>,
}

impl<'a, const N: usize, K: Kernel<N>> AlphaBeta<'a, N, K> {
    /// Only a game of forced moves gets this far.
    pub(super) const DEEPEST: u32 = 64;

    pub(super) fn new(
        kernel: K,
        evaluator: Evaluator<'a>,
        table: &'a TranspositionTable,
        limits: Limits<'a>,
    ) -> Self {
        let kernel = kernel.serving(&evaluator);
        let (meter, volatility) = (Meter::new(limits, kernel), Volatility::default());
        AlphaBeta {
            kernel,
            evaluator,
            meter,
            volatility,
            table,
            children: Vec::new(),
            stack: Vec::new(),
        }
    }

    /// The most turns, passes aside, that are still to come.
    #[inline(always)]
    pub(super) fn horizon(&self, position: &K::Position) -> u32 {
        let (kernel, logic) = (&self.kernel, self.kernel.logic());
        match kernel.node(position).filter(|_| !logic.fills) {
            Some(node) => logic.turns_left(node) as u32,
            None => kernel.empty(position).len().saturating_sub(self.evaluator.unreachable) as u32,
        }
    }

    /// The moves at a root that are worth a search, each with its bias.
    pub(super) fn candidates(
        &self,
        root: &K::Position,
        bias: &mut dyn FnMut() -> i32,
    ) -> Vec<RootMove> {
        let plausible = plausible(&self.kernel, &self.evaluator, root, self.kernel.moves(root));
        let mut candidates: Vec<RootMove> = Vec::new();
        for code in self.kernel.codes(root) {
            if plausible.contains(code.lifted().unwrap_or(code.placed())) {
                candidates.push(RootMove { code, bias: bias(), value: 0 });
            }
        }
        candidates
    }

    /// Brings the best candidate to the front, and gives its value. If the search runs out, the front
    /// is still the best of those that it reached, the former best among them.
    pub(super) fn pick_best(
        &mut self,
        root: &K::Position,
        candidates: &mut [RootMove],
        depth: u32,
    ) -> Option<i32> {
        let (mut best, is_selective) = (-INFINITY / 2, depth < self.horizon(root));
        for index in 0..candidates.len() {
            let RootMove { code, bias, .. } = candidates[index];
            let window = Window { alpha: best - bias, beta: INFINITY };
            let (sign, child) = (self.kernel.next_side(root), self.child(root, code));
            let is_late = is_selective && !is_decided(best) && index >= LATE_AT_THE_ROOT;
            let cut = if is_late { reduction(index, depth) } else { 0 };
            let value = self.try_child(sign, &child, [depth, cut], window, index > 0)?;
            candidates[index].value = value + bias;
            if value > window.alpha {
                best = value + bias;
                candidates[..=index].rotate_right(1);
            }
        }
        if depth == 1 {
            sort_root_moves(&mut candidates[1..]);
        }
        Some(best - candidates[0].bias)
    }

    /// The value of a move for the side that makes it, looking `depth` turns ahead in all.
    pub(super) fn value_of(
        &mut self,
        position: &K::Position,
        code: Code,
        depth: u32,
        window: Window,
    ) -> Option<i32> {
        let child = self.child(position, code);
        self.value_of_child(self.kernel.next_side(position), &child, depth, window)
    }

    fn child(&self, position: &K::Position, code: Code) -> K::Position {
        K::Isa::call(inline!(|| self.kernel.play(position, code)))
    }

    /// [`Self::value_of`] a move that is made. `sign` is its parent's [`Kernel::next_side`].
    #[inline(always)]
    fn value_of_child(
        &mut self,
        sign: i32,
        child: &K::Position,
        depth: u32,
        window: Window,
    ) -> Option<i32> {
        Some(sign * self.search(child, depth - 1, window.for_side(sign))?)
    }

    /// A move that is unlikely to be the best is first asked only whether it is, and at first `cut`
    /// turns less deep.
    #[inline(always)]
    fn try_child(
        &mut self,
        sign: i32,
        child: &K::Position,
        [depth, cut]: [u32; 2],
        window: Window,
        is_unlikely: bool,
    ) -> Option<i32> {
        if cut > 0 {
            let value =
                self.value_of_child(sign, child, depth - cut, Window::null(window.alpha))?;
            if value <= window.alpha {
                return Some(value);
            }
        }
        if is_unlikely && depth > 1 && window.alpha + 1 < window.beta {
            let value = self.value_of_child(sign, child, depth, Window::null(window.alpha))?;
            if value <= window.alpha || value >= window.beta {
                return Some(value);
            }
        }
        self.value_of_child(sign, child, depth, window)
    }

    /// The value of a position for the side to move.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        position: &K::Position,
        depth: u32,
        window: Window,
    ) -> Option<i32> {
        self.meter.tick()?;
        // A move that is forced costs no depth, so a run of threats is followed to its end.
        let depth = depth + u32::from(self.is_forced(position));
        if depth == 0 { Some(self.judge(position)) } else { self.branch(position, depth, window) }
    }

    #[inline(always)]
    fn is_forced(&self, position: &K::Position) -> bool {
        let moves = || self.kernel.moves(position);
        self.kernel.threats(position).is_some() && moves().any() && moves() == moves().lowest()
    }

    #[inline(always)]
    pub(super) fn judge(&self, position: &K::Position) -> i32 {
        self.kernel.evaluate(&self.evaluator, position)
    }

    fn branch(&mut self, position: &K::Position, depth: u32, window: Window) -> Option<i32> {
        K::Isa::call(inline!(|| {
            let moves = self.kernel.moves(position);
            if moves.is_empty() {
                return self.when_stuck(position, depth, window);
            }
            let moves = plausible(&self.kernel, &self.evaluator, position, moves);
            if depth == 1 {
                self.best_leaf(position, moves, window)
            } else {
                self.expand(position, moves, depth, window)
            }
        }))
    }

    /// Apart from [`Self::branch`], which so copies no position.
    #[inline(always)]
    fn when_stuck(&mut self, position: &K::Position, depth: u32, window: Window) -> Option<i32> {
        match self.kernel.next_turn(position) {
            Settled::Over { margin } => Some(self.evaluator.scale.ending(margin)),
            Settled::Open { position, sign, .. } => {
                Some(sign * self.branch(&position, depth, window.for_side(sign))?)
            }
        }
    }

    #[inline(always)]
    fn best_leaf(&mut self, position: &K::Position, moves: Bits<N>, window: Window) -> Option<i32> {
        let (kernel, sign, mut best) =
            (self.kernel, self.kernel.next_side(position), Some(-INFINITY));
        kernel.leaves(
            &{ self.evaluator },
            position,
            moves,
            inline!(|_, child| {
                best = match (best, self.value_of_child(sign, child, 1, window)) {
                    (Some(best), Some(value)) => Some(best.max(value)),
                    _ => None,
                };
                matches!(best, Some(best) if best < window.beta)
            }),
        );
        best
    }

    #[inline(always)]
    fn expand(
        &mut self,
        position: &K::Position,
        moves: Bits<N>,
        depth: u32,
        window: Window,
    ) -> Option<i32> {
        let key = self.kernel.hash(position);
        let known = self.table.find(key);
        let deep_enough = known.filter(|entry| entry.depth >= depth);
        if let Some(value) = deep_enough.and_then(|entry| entry.settles(window.alpha, window.beta))
        {
            return Some(value);
        }
        // A search that reaches the end of the game never guesses.
        let guess = (depth < self.horizon(position)).then(|| self.judge(position));
        if let Some(guess) = guess
            && let Some(value) = self.prob_cut(position, guess, depth, window)?
        {
            return Some(value);
        }
        let hash_move = known.map(|entry| entry.best);
        let base = self.stack.len();
        let found = self.best_move(position, moves, (hash_move, guess), depth, window);
        self.stack.truncate(base);
        self.children.truncate(base);
        let (value, best) = found?;
        self.table.store(key, HashEntry::new(value, window.alpha, window.beta, best, depth));
        Some(value)
    }

    /// The best value and its move. The others are ordered only if the hash move does not settle it.
    /// Only a search that has a `guess` at the position may cut late moves short.
    #[inline(always)]
    fn best_move(
        &mut self,
        position: &K::Position,
        mut moves: Bits<N>,
        (hash_move, guess): (Option<usize>, Option<i32>),
        depth: u32,
        mut window: Window,
    ) -> Option<(i32, usize)> {
        let (sign, mut best) = (self.kernel.next_side(position), (-INFINITY, 0));
        // The table names only the square where a move lands, so a moved disc waits its turn.
        if let Some(bit) =
            hash_move.filter(|&bit| (moves & self.kernel.empty(position)).contains(bit))
        {
            best = (self.value_of(position, Code::new(None, bit), depth, window)?, bit);
            moves &= !Bits::single(bit);
        }
        if best.0 >= window.beta {
            return Some(best);
        }
        let children = self.push_in_order(position, moves, depth)?;
        if let (Some(guess), false) = (guess, children.is_empty() || best.0 > -INFINITY) {
            self.volatility.note(guess, self.stack[children.start].0);
        }
        for (index, at) in (usize::from(best.0 > -INFINITY)..).zip(children) {
            let (likely, code, child) = self.stack[at];
            window.alpha = window.alpha.max(best.0);
            let is_late = guess.is_some() && !is_decided(best.0) && likely <= window.alpha;
            let cut = if is_late { reduction(index, depth) } else { 0 };
            // One turn deep, the value is known already.
            let value = if is_late && depth - cut == 1 {
                likely
            } else {
                self.try_child(sign, &{ self.children[child] }, [depth, cut], window, index > 0)?
            };
            if value > best.0 {
                best = (value, code.placed());
            }
            if value >= window.beta {
                break;
            }
        }
        Some(best)
    }

    /// Puts the moves on the stack, the most promising first.
    #[inline(always)]
    fn push_in_order(
        &mut self,
        position: &K::Position,
        moves: Bits<N>,
        depth: u32,
    ) -> Option<Range<usize>> {
        let (kernel, base, mut is_whole) = (self.kernel, self.stack.len(), true);
        let (sign, shallow) = (kernel.next_side(position), 1 + depth.saturating_sub(5) / 2);
        kernel.leaves(
            &{ self.evaluator },
            position,
            moves,
            inline!(|code, child| {
                // Elsewhere a hash costs more than the wait that it saves.
                if K::IS_PLAIN && depth > 2 {
                    self.table.prefetch(kernel.hash(child));
                }
                if let Some(value) = self.value_of_child(sign, child, shallow, Window::FULL) {
                    self.stack.push((value, code, self.children.len()));
                    self.children.push(*child);
                } else {
                    is_whole = false;
                }
                is_whole
            }),
        );
        sort_by_value(&mut self.stack[base..]);
        is_whole.then_some(base..self.stack.len())
    }
}

// These two sorts stand apart so that they are compiled once, and not for each kernel.
fn sort_root_moves(moves: &mut [RootMove]) {
    moves.sort_by_key(|it| Reverse(it.value));
}

fn sort_by_value(moves: &mut [(i32, Code, usize)]) {
    moves.sort_by_key(|&(value, ..)| Reverse(value));
}

/// Those of `moves` that are worth a search: on an open board, those within two steps of a disc.
#[inline(always)]
pub(super) fn plausible<const N: usize, K: Kernel<N>>(
    kernel: &K,
    evaluator: &Evaluator<'_>,
    position: &K::Position,
    moves: Bits<N>,
) -> Bits<N> {
    if K::IS_PLAIN || !evaluator.heuristic.is_local || moves.len() <= FEW_MOVES {
        return moves;
    }
    let sides = kernel.sides(position);
    let near = kernel.around(kernel.around(sides.own | sides.rivals));
    (moves & (near | !kernel.empty(position))).or_else(moves)
}
