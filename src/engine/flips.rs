//! Which discs a placed disc changes, and into what.

use std::hint::cold_path;

use super::fill::Both;
use super::node::NEUTRAL;
use super::runs::{GridRuns, View};
use super::{Bits, Effect, FlipBy, Lanes, Logic, Node, PlaceRule, Seat};

/// The runs that [`Logic::moves`] found, kept so that [`Logic::play`] need not find them again.
#[derive(Clone)]
pub(crate) struct Runs<const N: usize, W>(Vec<GridRuns<N, W>>);

impl<const N: usize, W: Lanes> Runs<N, W> {
    #[inline(always)]
    pub(crate) fn new<const PLAIN: bool>(logic: &Logic<N, PLAIN>) -> Self {
        Runs(vec![[Both::same(Bits::none()); _]; 1 + logic.extra_grids.len()])
    }
}

impl<const N: usize, const PLAIN: bool> Logic<N, PLAIN> {
    /// Whether a seat's turn is played by the [`Runs`] of the position before it.
    #[inline(always)]
    pub(super) fn reuses_runs(&self, seat: Seat) -> bool {
        PLAIN || {
            let rules = self.of(seat);
            let steps = N > 2 && rules.steps_along_runs && rules.place != PlaceRule::MustFlip;
            !self.moves_discs && rules.by == FlipBy::Sandwich && !steps
        }
    }

    #[inline(always)]
    fn view<'a, W: Lanes>(&self, node: &'a Node<N, W>, seat: Seat) -> View<'a, N, W> {
        let own = node.of(seat);
        let victims = if PLAIN { node.discs[1 - seat.index()] } else { node.occupied() ^ own };
        View { node, own, victims, seeds_are_own: false }
    }

    /// The squares, empty or not, from which a disc of `seat` would change another.
    #[inline(always)]
    pub(super) fn flipping_squares<W: Lanes>(
        &self,
        node: &Node<N, W>,
        seat: Seat,
        mut keep: Option<&mut Runs<N, W>>,
    ) -> Bits<N, W> {
        let (rules, view) = (self.of(seat), self.view(node, seat));
        if !PLAIN && rules.by == FlipBy::None {
            return Bits::none();
        }
        if PLAIN || self.extra_grids.is_empty() {
            return rules.find_runs::<W, PLAIN>(&rules.grid, view, keep.map(|runs| &mut runs.0[0]));
        }
        cold_path();
        let mut squares = Bits::none();
        for index in 0..1 + self.extra_grids.len() {
            let grid = if index == 0 { &rules.grid } else { &self.extra_grids[index - 1] };
            let keep = keep.as_mut().map(|runs| &mut runs.0[index]);
            squares |= grid.shuffled::<W, PLAIN>(1, rules.find_runs_apart(grid, view, keep));
        }
        squares
    }

    /// Puts `placed` on the board for `seat`, and flips from `seeds`: one wave, or as many as a
    /// chain sets off. It shows each wave to `see`, and returns the discs that change.
    #[inline(always)]
    pub(super) fn flip<W: Lanes>(
        &self,
        node: &mut Node<N, W>,
        seat: Seat,
        [placed, mut seeds]: [Bits<N, W>; 2],
        mut known: Option<&Runs<N, W>>,
        mut see: impl FnMut(&Bits<N, W>),
    ) -> Bits<N, W> {
        let rules = self.of(seat);
        let locked = if PLAIN { Bits::none() } else { rules.locked(node) };
        let (mut changed, mut seeds_are_own) = (Bits::none(), false);
        loop {
            let view = View { seeds_are_own, ..self.view(node, seat) };
            let changing = self.wave(view, seat, seeds, known) & !(locked | changed);
            let [a, b, c, d, neutral] = &mut node.discs;
            (*a, *b, seeds) = (*a & !changing, *b & !changing, changing);
            if !PLAIN {
                (*c, *d) = (*c & !changing, *d & !changing);
                (seeds, *neutral) = match rules.effect {
                    Effect::Capture => (changing, *neutral & !changing),
                    Effect::Fade => (changing & *neutral, *neutral ^ changing),
                    Effect::Remove => {
                        node.empty |= changing;
                        (Bits::none(), *neutral & !changing)
                    }
                };
            }
            node.discs[seat.index() % NEUTRAL] |= seeds | placed;
            changed |= changing;
            see(&changing);
            if PLAIN || !rules.chain || seeds.is_empty() {
                return changed;
            }
            (known, seeds_are_own) = (None, true);
        }
    }

    /// The discs of the runs that leave any of `seeds`.
    #[inline(always)]
    fn wave<W: Lanes>(
        &self,
        view: View<'_, N, W>,
        seat: Seat,
        seeds: Bits<N, W>,
        known: Option<&Runs<N, W>>,
    ) -> Bits<N, W> {
        let (rules, mut squares) = (self.of(seat), Bits::none());
        if const { N > 2 } && rules.steps_along_runs && known.is_none() {
            return rules.runs_by_steps(&view, &seeds);
        }
        let grids = if PLAIN {
            1
        } else if rules.by == FlipBy::None {
            0
        } else {
            1 + self.extra_grids.len()
        };
        for index in 0..grids {
            let grid = if index == 0 { &rules.grid } else { &self.extra_grids[index - 1] };
            let seeds = grid.shuffled::<W, PLAIN>(0, seeds);
            if !PLAIN && seeds.is_empty() {
                continue;
            }
            if !PLAIN && rules.by == FlipBy::Contact {
                squares |= grid.shuffled::<W, PLAIN>(1, rules.touched(grid, view.node, seeds));
                continue;
            }
            let mut found: GridRuns<N, W>;
            let runs = if let Some(runs) = known {
                &runs.0[index]
            } else {
                cold_path();
                found = [Both::same(Bits::none()); _];
                rules.find_runs_apart(grid, view, Some(&mut found));
                &found
            };
            squares |= grid.shuffled::<W, PLAIN>(1, rules.runs_from::<W, PLAIN>(grid, seeds, runs));
        }
        if PLAIN { squares } else { squares & view.victims }
    }
}
