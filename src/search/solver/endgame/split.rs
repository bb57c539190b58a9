//! Sharing a node's moves between threads, once its first move has failed to settle it.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::{Child, Endgame, Found};
use crate::search::kernel::Kernel;

/// The chain of shared nodes above a search. Once any of them is settled, the search is pointless.
pub(super) struct SplitChain<'a>(Option<(&'a AtomicBool, &'a SplitChain<'a>)>);

impl SplitChain<'_> {
    pub(super) const ROOT: SplitChain<'static> = SplitChain(None);

    #[inline(always)]
    pub(super) fn is_abandoned(&self) -> bool {
        let mut link = self.0;
        while let Some((is_settled, parent)) = link {
            if is_settled.load(Relaxed) {
                return true;
            }
            link = parent.0;
        }
        false
    }
}

/// A node whose moves any thread may take.
struct Split<'a, P> {
    children: Vec<Child<P>>,
    next: AtomicUsize,
    sign: i32,
    alpha: i32,
    best: Mutex<Found>,
    is_settled: AtomicBool,
    /// A move was given up, so a value at most `alpha` proves nothing.
    is_partial: AtomicBool,
    parent: &'a SplitChain<'a>,
}

impl<const N: usize, K: Kernel<N>> Endgame<'_, N, K> {
    #[inline(always)]
    pub(super) fn should_split(&self, horizon: u32, children_left: usize) -> bool {
        self.shared.threads > 1 && horizon >= self.shared.split_horizon && children_left > 1
    }

    /// Searches the children that are left, with whichever threads are idle.
    pub(super) fn split(
        &mut self,
        children: Range<usize>,
        sign: i32,
        alpha: i32,
        best: Found,
        parent: &SplitChain<'_>,
    ) -> Option<Found> {
        let children = children.clone().map(|at| self.take_cheapest(at..children.end)).collect();
        let split = Split {
            children,
            next: AtomicUsize::new(0),
            sign,
            alpha,
            best: Mutex::new(best),
            is_settled: AtomicBool::new(false),
            is_partial: AtomicBool::new(false),
            parent,
        };
        let shared = self.shared;
        let help = || {
            if split.next.load(Relaxed) < split.children.len() {
                let mut helper = Endgame::new(shared);
                helper.work_on(&split);
                helper.retire();
            }
        };
        let helpers = shared.threads.min(split.children.len()) - 1;
        with_helpers(helpers, &help, &mut || self.work_on(&split));
        let best = split.best.into_inner().unwrap_or_else(PoisonError::into_inner);
        (best.value > alpha || !split.is_partial.into_inner()).then_some(best)
    }

    fn work_on(&mut self, split: &Split<'_, K::Position>) {
        let branch = SplitChain(Some((&split.is_settled, split.parent)));
        while let Some(child) = split.children.get(split.next.fetch_add(1, Relaxed)) {
            let value = self.probe(&child.position, split.sign, split.alpha, &branch);
            match value {
                Some(value) => {
                    let mut best = split.best.lock().unwrap_or_else(PoisonError::into_inner);
                    *best = best.or_better(Found { value, code: child.code });
                }
                None => split.is_partial.store(true, Relaxed),
            }
            if value.is_none_or(|value| value > split.alpha) {
                split.next.store(split.children.len(), Relaxed);
                split.is_settled.store(true, Relaxed);
            }
        }
    }
}

/// Does `work` on this thread, while up to so many idle ones `help`.
fn with_helpers(helpers: usize, help: &(dyn Fn() + Sync), work: &mut dyn FnMut()) {
    rayon::in_place_scope(|scope| {
        (0..helpers).for_each(|_| scope.spawn(|_| help()));
        work();
    });
}
