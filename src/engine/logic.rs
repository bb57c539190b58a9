//! The rules compiled for bit sets of one width, and the turn of play.
//!
//! This file with `moves`, `runs`, `flips` and `score` is the one statement of what the rules mean. It is
//! written for any [`Lanes`]: a [`State`](super::State) is one lane at the greatest width, perft and
//! random games put a position in each lane, and a search puts siblings there.

use super::flips::Runs;
use super::geometry::Grid;
use super::score::Scoring;
use super::{
    Bits, Direction, Effect, FlipRules, Frame, Lanes, Node, PlaceRule, PlaceRules, Seat, Settings,
    Stuck, TurnRules, Wrap,
};

/// A variant's rules, ready to play on [`Node`]s of `N` words.
///
/// `PLAIN` compiles the same statement with every key at its default, for [`Logic::plain`] rules.
/// The mover's discs then come first in a node, so that they too are known when compiling.
#[derive(Clone, Debug)]
pub(crate) struct Logic<const N: usize, const PLAIN: bool = false> {
    pub(crate) frame: Frame,
    /// All the directions that the board has.
    pub(super) board: Grid<N>,
    pub(super) extra_grids: Vec<Grid<N>>,
    pub(super) seats: Vec<SeatLogic<N>>,
    pub(crate) order: Vec<Seat>,
    pub(crate) playing: Vec<Seat>,
    pub(crate) stuck: Stuck,
    pub(super) scoring: Scoring<N>,
    /// About how many times as long a move takes as under plain rules in one word.
    pub(crate) cost: u64,
}

/// The rules that govern one seat's turn.
#[derive(Clone, Debug)]
pub(super) struct SeatLogic<const N: usize> {
    pub(super) seat: Seat,
    /// The axes of the board along which it flips.
    pub(super) grid: Grid<N>,
    /// The ways of `grid` against which it does not, a bit each.
    pub(super) idle_ways: u64,
    /// No key narrows the runs that count, so one fill finds them.
    pub(super) every_run_counts: bool,
    pub(super) min_run: usize,
    pub(super) max_run: Option<usize>,
    pub(super) across_unplayable: bool,
    pub(super) ring_closes: bool,
    pub(super) mixed_runs: bool,
    pub(super) locked: Bits<N>,
    pub(super) effect: Effect,
    pub(super) chain: bool,
    pub(super) place: PlaceRule,
    pub(super) opening_zone: Bits<N>,
    pub(super) supply: Option<usize>,
}

impl<const N: usize> SeatLogic<N> {
    fn new(settings: &Settings, seat: Seat, frame: Frame, is_plain: bool) -> Self {
        let FlipRules {
            ref directions,
            min_run,
            max_run,
            across_unplayable,
            ring_closes,
            mixed_runs,
            ref locked,
            effect,
            chain,
        } = settings.flip;
        let PlaceRules { rule, ref opening_zone, supply } = settings.place;
        let flips = |direction: Direction| directions.contains(&direction);
        let mut grid = Grid::of_board(&settings.board, is_plain, flips);
        for axis in grid.axes.iter_mut().filter(|_| is_plain) {
            axis.onto = [axis.onto[0] & axis.onto[1]; 2];
        }
        let idle: Bits<1> =
            (0..2 * grid.axes.len()).filter(|way| !grid.goes(way ^ 1, flips)).collect();
        SeatLogic {
            seat,
            grid,
            idle_ways: idle.0[0],
            every_run_counts: (min_run, max_run, across_unplayable, mixed_runs)
                == (1, None, false, true)
                && locked.is_empty()
                && idle.is_empty(),
            min_run,
            max_run,
            across_unplayable,
            ring_closes,
            mixed_runs,
            locked: frame.set(locked.iter().copied()),
            effect,
            chain,
            place: rule,
            opening_zone: frame.set(opening_zone.iter().copied()),
            supply,
        }
    }

    /// Counts the fills of a word in a move, of which plain rules make 16. The larger the board,
    /// the more waves a chain has.
    fn cost(&self, extra_grids: &[Grid<N>]) -> u64 {
        let wave = |grid: &Grid<N>| {
            let fills = if self.every_run_counts && grid.seams.is_empty() { 4 } else { 8 };
            N * (fills + 4 * usize::from(self.ring_closes)) * grid.axes.len() + grid.hops()
        };
        let wave: usize = extra_grids.iter().chain([&self.grid]).map(wave).sum();
        (wave * if self.chain { 2 + N / 2 } else { 1 } / 16).max(N) as u64
    }
}

impl<const N: usize> Logic<N> {
    /// `N` words must hold the board's [`Frame`].
    pub(crate) fn new(settings: &Settings) -> Self {
        Logic::compile(settings)
    }
}

impl<const N: usize> Logic<N, true> {
    /// The rules, if two seats alternate on a flat board, and place and flip as in
    /// Othello, both ways along any of the axes. Mask, starts and scoring may be anything.
    pub(crate) fn plain(settings: &Settings) -> Option<Self> {
        let Settings { board, seats, flip, place, turn, name: _, about: _, starts: _, score: _ } =
            settings;
        let TurnRules { order, stuck } = turn;
        let directions = flip.directions.clone();
        let is_plain = board.wrap == Wrap::None
            && board.extra_lines.is_empty()
            && directions.iter().all(|way| directions.contains(&way.opposite()))
            && *flip == FlipRules { directions, ..FlipRules::plain(board.grid) }
            && *place == PlaceRules::default()
            && (seats.len(), order.len(), *stuck) == (2, 2, Stuck::Pass);
        is_plain.then(|| Self::compile(settings))
    }
}

impl Logic<1, true> {
    /// For each axis, the squares that a run along it can cross.
    pub(crate) fn inner_squares(&self) -> [u64; 4] {
        std::array::from_fn(|axis| self.seats[0].grid.axes[axis].onto[0].0[0])
    }
}

impl<const N: usize, const PLAIN: bool> Logic<N, PLAIN> {
    fn compile(settings: &Settings) -> Self {
        let (board, frame) = (&settings.board, Frame::of(&settings.board));
        let extra_grids = Grid::of_extra_lines(board, frame);
        let seat = |index: usize| SeatLogic::new(settings, Seat::new(index), frame, PLAIN);
        let seats: Vec<SeatLogic<N>> = (0..settings.seats.len()).map(seat).collect();
        Logic {
            frame,
            cost: seats.iter().map(|rules| rules.cost(&extra_grids)).max().unwrap_or(1),
            board: Grid::of_board(board, false, |way| {
                board.grid.directions().any(|other| other == way)
            }),
            seats,
            extra_grids,
            order: settings.turn.order.clone(),
            playing: settings.playing_seats().collect(),
            stuck: settings.turn.stuck,
            scoring: Scoring::new(&settings.score, frame),
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, seat: Seat) -> &SeatLogic<N> {
        &self.seats[seat.index()]
    }

    /// A node as these rules keep it, or the other way round.
    #[inline(always)]
    pub(crate) fn orient(&self, mut node: Node<N>) -> Node<N> {
        if PLAIN && self.order[usize::from(node.turn)].index() == 1 {
            node.discs.swap(0, 1);
        }
        node
    }

    /// Brings `node` up to the position in a lane, which came of it.
    #[inline(always)]
    pub(crate) fn take_lane<W: Lanes>(&self, nodes: &Node<N, W>, lane: usize, node: &mut Node<N>) {
        let Node { discs, empty, turn, .. } = nodes.lane(lane);
        *node = self.orient(if PLAIN {
            Node { discs, empty, turn, ..*node }
        } else {
            nodes.lane(lane)
        });
    }

    #[inline(always)]
    pub(crate) fn mover<W>(&self, node: &Node<N, W>) -> Seat {
        if PLAIN { Seat::new(0) } else { self.order[usize::from(node.turn)] }
    }

    /// The mover puts a disc on `placed`, which must be legal. A lane with no square passes.
    /// `known` are the runs that [`Logic::moves`] kept for this node. It returns the discs that change.
    #[inline(always)]
    pub(crate) fn play<W: Lanes>(
        &self,
        node: &mut Node<N, W>,
        placed: Bits<N, W>,
        known: Option<&Runs<N, W>>,
    ) -> Bits<N, W> {
        if !PLAIN {
            return W::call(inline!(|| self.take_turn(node, placed, known)));
        }
        let flipped = self.take_turn(node, placed, known);
        let [own, rival, ..] = node.discs;
        (node.discs[0], node.discs[1]) = (rival, own);
        flipped
    }

    #[inline(always)]
    fn take_turn<W: Lanes>(
        &self,
        node: &mut Node<N, W>,
        placed: Bits<N, W>,
        known: Option<&Runs<N, W>>,
    ) -> Bits<N, W> {
        let (seat, mut seeds) = (self.mover(node), placed);
        if !PLAIN && self.of(seat).opening_zone.any() {
            seeds = placed.only(self.open_zone(node, seat).where_empty());
        }
        if !PLAIN && self.of(seat).supply.is_some() {
            node.placed.add(seat, W::splat(1) & !placed.where_empty());
        }
        node.empty &= !placed;
        node.turn = self.turn_after(node.turn);
        self.flip(node, seat, [placed, seeds], known)
    }

    #[inline(always)]
    pub(crate) fn turn_after(&self, turn: u8) -> u8 {
        let turns = if PLAIN { 2 } else { self.order.len() };
        if usize::from(turn) + 1 == turns { 0 } else { turn + 1 }
    }

    /// The mask of the lanes whose game is over, given the mover's moves.
    #[inline(always)]
    pub(crate) fn is_over<W: Lanes>(&self, node: &Node<N, W>, moves: Bits<N, W>) -> W {
        let mut is_stuck = moves.where_empty();
        if self.stuck == Stuck::Pass {
            for &seat in &self.playing {
                if seat != self.mover(node) && node.empty.only(is_stuck).any() {
                    let seat = if PLAIN { Seat::new(1) } else { seat };
                    is_stuck = is_stuck & self.moves(node, seat, None).where_empty();
                }
            }
        }
        is_stuck
    }
}
