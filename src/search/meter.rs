//! Counting a search's nodes against its limits.

use std::time::Instant;

use super::kernel::Kernel;
use crate::support::stop::Stop;

/// When a search must give up.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub(super) nodes: u64,
    pub(super) deadline: Option<Instant>,
    pub(super) stop: &'a Stop,
}

impl<'a> Limits<'a> {
    pub(super) fn until(stop: &'a Stop) -> Limits<'a> {
        Limits { nodes: u64::MAX, deadline: None, stop }
    }

    /// Whether time is up or a stop was asked for.
    pub(super) fn have_expired(&self) -> bool {
        self.stop.is_requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// One thread's count. A search that runs out returns `None` all the way up.
pub(super) struct Meter<'a> {
    pub(super) nodes: u64,
    limits: Limits<'a>,
    next_look: u64,
    nodes_between_looks: u64,
}

impl<'a> Meter<'a> {
    /// The clock costs as much as the cheapest node, but the dearest can cost a millisecond.
    pub(super) fn new<const N: usize, K: Kernel<N>>(limits: Limits<'a>, kernel: K) -> Meter<'a> {
        let nodes_between_looks = if K::IS_PLAIN { 1024 } else { 1 + 256 / kernel.logic().cost };
        Meter { nodes: 0, limits, next_look: 0, nodes_between_looks }
    }

    pub(super) fn set_limits(&mut self, limits: Limits<'a>) {
        self.limits = limits;
        self.next_look = 0;
    }

    /// Counts a node, unless a limit is reached.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes < self.next_look { Some(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Option<()> {
        if self.nodes > self.limits.nodes || self.limits.have_expired() {
            return None;
        }
        self.next_look = (self.nodes + self.nodes_between_looks).min(self.limits.nodes);
        Some(())
    }
}
