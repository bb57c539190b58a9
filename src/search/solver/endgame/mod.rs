//! The search to the end of the game.
//!
//! It has a null window: it asks only whether the margin is above some `alpha`, and answers with a
//! bound. `root` closes in on the margin with such questions, `ordering` guesses which move will
//! answer them, `split` shares the work, `tail` plays the last squares and `turns` finds quick wins.

mod ordering;
mod root;
mod split;
mod tail;
mod turns;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::mirrors::Mirrors;
use crate::engine::{Bits, Code, Lanes, State};
use crate::search::alpha_beta::AlphaBeta;
use crate::search::evaluation::Evaluator;
use crate::search::kernel::{Kernel, Settled};
use crate::search::meter::Limits;
use crate::search::table::{HashEntry, INFINITY, TranspositionTable};
use ordering::off_centre;
use split::SplitChain;
use tail::Quadrants;

pub(in crate::search) use root::Bounds;

/// With more discs than this to place, positions go in the shared table. The rest, which are many
/// and cheap, go in a table of the thread's own that fits its cache.
const NEAR_HORIZON: u32 = 10;
const NEAR_TABLE_BYTES: usize = 128 << 10;
/// From here up, it pays to look every child up before searching any.
const LOOK_UP_CHILDREN_HORIZON: u32 = 12;
/// The table keeps a size in one byte.
const LARGEST_SIZE: u32 = 250;
/// So few empty squares are left to `tail`, where the rules allow.
const TAIL_SQUARES: usize = 6;
/// From here up, a node takes a millisecond or so, which is worth sharing.
const PLAIN_SPLIT_HORIZON: u32 = 15;
const OTHER_SPLIT_HORIZON: u32 = 11;

/// For each pass that guesses: by how many sixteenths of the volatility a shallow search must decide.
const DOUBTS: [i32; 2] = [28, 50];
/// The confidence of the pass after those, which guesses nothing.
pub(in crate::search) const EXACT: u32 = DOUBTS.len() as u32;

/// What the threads of one solve have in common.
pub(in crate::search) struct Shared<'a, const N: usize, K> {
    kernel: K,
    quadrants: Quadrants<N>,
    /// Each bit's distance from the centre.
    off_centre: Vec<i32>,
    /// The pass that is under way.
    confidence: AtomicU32,
    /// Only a long solve is worth finding them for.
    pub(super) mirrors: Mirrors,
    /// Values say how soon a game is won, and not by how much: see `turns`.
    pub(super) counts_turns: bool,
    threads: usize,
    /// With fewer discs than this to place, a node is too small to share.
    split_horizon: u32,
    evaluator: Evaluator<'a>,
    limits: Limits<'a>,
    table: TranspositionTable,
    /// For the shallow searches that order moves.
    guide_table: TranspositionTable,
    near_table_bytes: usize,
    /// The near tables of helpers that have finished, for the next ones.
    spare_tables: Mutex<Vec<TranspositionTable>>,
    /// The nodes of the helpers that have finished.
    helpers_nodes: AtomicU64,
}

impl<'a, const N: usize, K: Kernel<N>> Shared<'a, N, K> {
    /// The tables take no more than `memory`, and no more than the position can use.
    pub(in crate::search) fn new(
        kernel: K,
        evaluator: Evaluator<'a>,
        state: &State,
        memory: usize,
        limits: Limits<'a>,
        threads: usize,
    ) -> Self {
        let useful = TranspositionTable::ENTRY_BYTES.saturating_mul(
            1 << if state.is_over() { 8 } else { state.moves_left().clamp(8, 28) }
                .saturating_sub(if K::IS_PLAIN { 2 } else { 0 }),
        );
        let bytes = useful.min(memory);
        let (settings, frame) = (state.rules().settings(), kernel.logic().frame);
        Shared {
            kernel,
            quadrants: Quadrants::new(&settings.board, frame),
            off_centre: off_centre(settings, frame),
            confidence: AtomicU32::new(EXACT),
            spare_tables: Mutex::default(),
            mirrors: Mirrors::default(),
            counts_turns: false,
            threads,
            split_horizon: (state.moves_left().saturating_sub(2) as u32).min(if K::IS_PLAIN {
                PLAIN_SPLIT_HORIZON
            } else {
                OTHER_SPLIT_HORIZON
            }),
            evaluator,
            limits,
            table: TranspositionTable::new(bytes / 4 * 3),
            guide_table: TranspositionTable::new(bytes / 8),
            near_table_bytes: NEAR_TABLE_BYTES.min(bytes / 4 / threads),
            helpers_nodes: AtomicU64::new(0),
        }
    }
}

/// A move and where it leads.
#[derive(Clone, Copy)]
struct Child<P> {
    position: P,
    code: Code,
    /// Lower is tried sooner.
    cost: i32,
}

/// A bound on the margin, and the move that gave it.
#[derive(Clone, Copy)]
struct Found {
    value: i32,
    code: Code,
}

impl Found {
    const NOTHING: Found = Found { value: -INFINITY, code: Code::NONE };

    #[inline(always)]
    fn or_better(self, other: Found) -> Found {
        if other.value > self.value { other } else { self }
    }
}

/// One thread's search.
pub(in crate::search) struct Endgame<'a, const N: usize, K: Kernel<N>> {
    shared: &'a Shared<'a, N, K>,
    /// It orders the moves, and its meter counts this search's nodes too.
    pub(in crate::search) guide: AlphaBeta<'a, N, K>,
    near_table: TranspositionTable,
    /// The children of every node on the path.
    stack: Vec<Child<K::Position>>,
}

impl<'a, const N: usize, K: Kernel<N>> Endgame<'a, N, K> {
    pub(in crate::search) fn new(shared: &'a Shared<'a, N, K>) -> Self {
        let spare = shared.spare_tables.lock().ok().and_then(|mut tables| tables.pop());
        Endgame {
            shared,
            guide: AlphaBeta::new(
                shared.kernel,
                shared.evaluator,
                &shared.guide_table,
                shared.limits,
            ),
            near_table: spare.unwrap_or_else(|| TranspositionTable::new(shared.near_table_bytes)),
            stack: Vec::new(),
        }
    }

    /// Hands a helper's count and table back.
    fn retire(self) {
        self.shared.helpers_nodes.fetch_add(self.guide.meter.nodes, Relaxed);
        if let Ok(mut tables) = self.shared.spare_tables.lock() {
            tables.push(self.near_table);
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.guide.meter.nodes + self.shared.helpers_nodes.load(Relaxed)
    }

    /// [`Self::bound`] for the side whose turn led to `position`. `sign` is 1 if it moves again there,
    /// and -1 if the other side does.
    #[inline(always)]
    fn probe(
        &mut self,
        position: &K::Position,
        sign: i32,
        alpha: i32,
        branch: &SplitChain<'_>,
    ) -> Option<i32> {
        let alpha = if sign > 0 { alpha } else { -alpha - 1 };
        let value = self.bound(position, self.alpha_a_turn_later(alpha), branch)?;
        Some(sign * self.a_turn_earlier(value))
    }

    /// For the side to move: a lower bound above `alpha`, or an upper bound at most `alpha`.
    #[inline(always)]
    fn bound(
        &mut self,
        position: &K::Position,
        alpha: i32,
        branch: &SplitChain<'_>,
    ) -> Option<i32> {
        if K::IS_PLAIN && self.guide.kernel.empty(position).len() <= TAIL_SQUARES {
            Some(self.tail(position, alpha))
        } else {
            self.probe_deep(position, alpha, branch)
        }
    }

    fn probe_deep(
        &mut self,
        position: &K::Position,
        alpha: i32,
        branch: &SplitChain<'_>,
    ) -> Option<i32> {
        K::Isa::call(inline!(|| {
            self.guide.meter.tick()?;
            let known = if !K::IS_PLAIN && self.counts_turns() {
                self.bound_by_turns(position, alpha, branch)?
            } else {
                self.guide.kernel.stability_bound(position, alpha)
            };
            if known.is_some() {
                return known;
            }
            match self.guide.kernel.next_turn(position) {
                Settled::Over { margin } => Some(margin),
                Settled::Open { position, moves, sign } => {
                    let alpha = if sign > 0 { alpha } else { -alpha - 1 };
                    Some(sign * self.expand(&position, moves, alpha, branch)?.value)
                }
            }
        }))
    }

    /// [`Self::probe`] of some of a position's moves, which also names the one behind the bound.
    fn probe_moves(
        &mut self,
        position: &K::Position,
        codes: &[Code],
        likely: Option<Code>,
        alpha: i32,
    ) -> Option<Found> {
        // The table's bounds may come with a move of another question, so they cannot answer this one.
        let known = self.table(self.size(position)).find(self.guide.kernel.hash(position));
        K::Isa::call(inline!(|| {
            self.stack.clear();
            for &code in codes {
                self.stack.push(Child {
                    position: self.guide.kernel.play(position, code),
                    code,
                    cost: 0,
                });
            }
            let hash_move = likely.map(Code::placed).or(known.map(|entry| entry.best));
            self.search_children(position, 0..codes.len(), hash_move, alpha, &SplitChain::ROOT)
        }))
    }

    /// How large a tree a position has, as a number of discs to place. Where discs move, the turns
    /// that are left say little of that.
    #[inline(always)]
    fn size(&self, position: &K::Position) -> u32 {
        let horizon = self.guide.horizon(position);
        if K::IS_PLAIN {
            horizon
        } else {
            let empties = self.guide.kernel.empty(position).len() as u32;
            horizon.min(NEAR_HORIZON + 1 + empties).min(LARGEST_SIZE)
        }
    }

    #[inline(always)]
    fn table(&self, horizon: u32) -> &TranspositionTable {
        if horizon > NEAR_HORIZON { &self.shared.table } else { &self.near_table }
    }

    /// The depth that this pass gives an entry, and asks of one. Near the end no pass guesses.
    #[inline(always)]
    fn depth(&self, horizon: u32) -> u32 {
        horizon + if horizon > NEAR_HORIZON { self.shared.confidence.load(Relaxed) } else { EXACT }
    }

    /// Short of the exact pass: a bound, if a shallow search leaves little doubt of it.
    fn likely_bound(
        &mut self,
        position: &K::Position,
        horizon: u32,
        alpha: i32,
    ) -> Option<Option<i32>> {
        let doubt =
            self.guide.volatility.times(DOUBTS[self.shared.confidence.load(Relaxed) as usize]);
        let (guess, needed) =
            (self.guide.judge(position), self.guide.evaluator.scale.guess_of(alpha));
        let depth = 2 * (horizon.saturating_sub(4) / 6) + horizon % 2;
        let is_above = self.guide.foretell(position, guess, depth, needed, doubt)?;
        Some(is_above.map(|is_above| alpha + i32::from(is_above)))
    }

    #[inline(always)]
    fn expand(
        &mut self,
        position: &K::Position,
        moves: Bits<N>,
        alpha: i32,
        branch: &SplitChain<'_>,
    ) -> Option<Found> {
        let (key, horizon) = (self.guide.kernel.hash(position), self.size(position));
        if horizon > NEAR_HORIZON && branch.is_abandoned() {
            return None;
        }
        let (known, depth) = (self.table(horizon).find(key), self.depth(horizon));
        let sure_enough = known.filter(|entry| entry.depth >= depth);
        if let Some(value) = sure_enough.and_then(|entry| entry.settles(alpha, alpha + 1)) {
            return Some(Found { value, ..Found::NOTHING });
        }
        if depth < horizon + EXACT
            && let Some(value) = self.likely_bound(position, horizon, alpha)?
        {
            return Some(Found { value, ..Found::NOTHING });
        }
        let hash_move = known.filter(|entry| entry.lower > -INFINITY).map(|entry| entry.best);
        let found = self.best_child(position, moves, hash_move, alpha, branch)?;
        let entry = HashEntry::new(found.value, alpha, alpha + 1, found.code.placed(), depth);
        self.table(horizon).store(key, entry);
        Some(found)
    }

    #[inline(always)]
    fn best_child(
        &mut self,
        position: &K::Position,
        mut moves: Bits<N>,
        hash_move: Option<usize>,
        alpha: i32,
        branch: &SplitChain<'_>,
    ) -> Option<Found> {
        let (kernel, mirrors, base) = (&self.guide.kernel, &self.shared.mirrors, self.stack.len());
        if !K::IS_PLAIN && mirrors.may_hold(kernel.empty(position).len()) {
            moves = mirrors.distinct(&kernel.sides(position), moves);
        }
        self.guide.kernel.children(
            position,
            moves,
            inline!(|code, &position| {
                self.stack.push(Child { position, code, cost: 0 });
                true
            }),
        );
        let found =
            self.search_children(position, base..self.stack.len(), hash_move, alpha, branch);
        self.stack.truncate(base);
        found
    }

    #[inline(always)]
    fn search_children(
        &mut self,
        parent: &K::Position,
        children: Range<usize>,
        hash_move: Option<usize>,
        alpha: i32,
        branch: &SplitChain<'_>,
    ) -> Option<Found> {
        let sign = self.guide.kernel.next_side(parent);
        let horizon = self.size(parent).min(self.turns_in_question(alpha));
        if let Some(found) = self.ending_at_once(children.clone(), sign, alpha) {
            return Some(found);
        }
        if horizon >= LOOK_UP_CHILDREN_HORIZON
            && let Some(found) = self.transposition_cutoff(children.clone(), sign, alpha)
        {
            return Some(found);
        }
        let (mut best, mut rest) = (Found::NOTHING, children.clone());
        // The hash move mostly settles it, and then the others need no order.
        if let Some(at) =
            children.clone().find(|&at| Some(self.stack[at].code.placed()) == hash_move)
        {
            self.stack.swap(rest.start, at);
            let Child { position, code, .. } = self.stack[rest.start];
            best = Found { value: self.probe(&position, sign, alpha, branch)?, code };
            rest.start += 1;
            if best.value > alpha {
                return Some(best);
            }
        }
        self.rate(parent, rest.clone(), horizon, alpha)?;
        for at in rest {
            if at > children.start && self.should_split(horizon, children.end - at) {
                return self.split(at..children.end, sign, alpha, best, branch);
            }
            let child = self.take_cheapest(at..children.end);
            best = best.or_better(Found {
                value: self.probe(&child.position, sign, alpha, branch)?,
                code: child.code,
            });
            if best.value > alpha {
                break;
            }
        }
        Some(best)
    }

    /// Where there are goals, a move that ends the game above `alpha`.
    #[inline(always)]
    fn ending_at_once(&self, children: Range<usize>, sign: i32, alpha: i32) -> Option<Found> {
        let kernel = &self.guide.kernel;
        (!K::IS_PLAIN && kernel.logic().has_goals).then_some(())?;
        let is_over = |child: &&Child<K::Position>| {
            kernel.moves(&child.position).is_empty() && kernel.ends_when_stuck(&child.position)
        };
        let found = |child: &Child<K::Position>| Found {
            value: sign * self.a_turn_earlier(self.final_value(&child.position)),
            code: child.code,
        };
        self.stack[children].iter().filter(is_over).map(found).find(|found| found.value > alpha)
    }

    /// A child of which the table already knows enough to beat `alpha`.
    #[inline(always)]
    fn transposition_cutoff(&self, children: Range<usize>, sign: i32, alpha: i32) -> Option<Found> {
        let (kernel, table) = (&self.guide.kernel, &self.shared.table);
        for child in &self.stack[children.clone()] {
            table.prefetch(kernel.hash(&child.position));
        }
        for child in &self.stack[children] {
            if let Some(entry) = table.find(kernel.hash(&child.position))
                && entry.depth >= self.depth(self.size(&child.position))
            {
                let value = self.a_turn_earlier(if sign > 0 { entry.lower } else { -entry.upper });
                if value > alpha {
                    return Some(Found { value, code: child.code });
                }
            }
        }
        None
    }
}
