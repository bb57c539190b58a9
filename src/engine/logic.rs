//! The rules compiled for bit sets of one width, and the turn of play.
//!
//! This file with `moves`, `flips` and `score` is the one statement of what the rules mean.
//! [`State`](super::State) runs it at the greatest width and searches at the least that fits.

use super::geometry::{Rays, Step};
use super::score::Scoring;
use super::{Bits, Effect, Frame, MOST_SEATS, Piece, PlaceRule, Seat, Settings, Square, Stuck};

/// Where neutral discs are kept in [`Node::discs`].
pub(super) const NEUTRAL: usize = MOST_SEATS;

/// One position, small enough to copy for each move.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Node<const N: usize> {
    /// Each seat's discs, then the neutral ones.
    pub(crate) discs: [Bits<N>; MOST_SEATS + 1],
    pub(crate) empty: Bits<N>,
    /// The position holds these, not the rules, because a start can draw them by chance.
    pub(crate) unplayable: Bits<N>,
    /// How many discs each seat has placed. Counted only where there is a supply.
    pub(crate) placed: [u16; MOST_SEATS],
    /// The place in the turn order.
    pub(crate) turn: u8,
}

impl<const N: usize> Node<N> {
    /// A position with `piece` saying what stands on each of `squares`.
    pub(crate) fn arrange(
        frame: Frame,
        squares: impl Iterator<Item = Square>,
        piece: impl Fn(Square) -> Piece,
    ) -> Self {
        let mut node = Node {
            discs: [Bits::EMPTY; MOST_SEATS + 1],
            empty: Bits::EMPTY,
            unplayable: Bits::EMPTY,
            placed: [0; MOST_SEATS],
            turn: 0,
        };
        for square in squares {
            let set = match piece(square) {
                Piece::Empty => &mut node.empty,
                Piece::Unplayable => &mut node.unplayable,
                Piece::Neutral => &mut node.discs[NEUTRAL],
                Piece::Disc(seat) => &mut node.discs[seat.index()],
            };
            set.insert(frame.bit(square));
        }
        node
    }

    pub(crate) fn piece(&self, bit: usize) -> Piece {
        match self.discs.iter().position(|discs| discs.contains(bit)) {
            Some(NEUTRAL) => Piece::Neutral,
            Some(index) => Piece::Disc(Seat::new(index)),
            None if self.empty.contains(bit) => Piece::Empty,
            None => Piece::Unplayable,
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, seat: Seat) -> Bits<N> {
        self.discs[seat.index()]
    }

    #[inline(always)]
    pub(crate) fn neutral(&self) -> Bits<N> {
        self.discs[NEUTRAL]
    }

    /// The discs that are of another colour in `next`.
    pub(crate) fn changed_in(&self, next: &Self) -> Bits<N> {
        let colours = self.discs.iter().zip(next.discs);
        colours.fold(Bits::EMPTY, |all, (&before, after)| all | before & !after)
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bits<N> {
        self.discs.iter().fold(Bits::EMPTY, |all, &discs| all | discs)
    }
}

/// A variant's rules, ready to play on [`Node`]s of `N` words.
#[derive(Clone, Debug)]
pub(crate) struct Logic<const N: usize> {
    pub(crate) frame: Frame,
    /// One step against each direction of flipping: from a run's far end towards the placed disc.
    pub(super) back_steps: Vec<Step<N>>,
    pub(super) neighbour_steps: Vec<Step<N>>,
    pub(super) rays: Rays,
    /// The rays whose moves stepping does not find: extra lines, and rings that close themselves.
    pub(super) odd_rays: Rays,
    pub(super) odd_origins: Bits<N>,
    pub(super) min_run: usize,
    pub(super) max_run: usize,
    pub(super) across_unplayable: bool,
    pub(super) ring_closes: bool,
    pub(super) mixed_runs: bool,
    pub(crate) locked: Bits<N>,
    pub(super) effect: Effect,
    pub(super) chain: bool,
    pub(super) place_rule: PlaceRule,
    pub(super) opening_zone: Bits<N>,
    pub(super) supply: Option<usize>,
    pub(crate) order: Vec<Seat>,
    pub(crate) playing: Vec<Seat>,
    pub(crate) stuck: Stuck,
    pub(super) scoring: Scoring<N>,
}

impl<const N: usize> Logic<N> {
    /// `frame` must put every square of the board within `N` words.
    pub(crate) fn new(settings: &Settings, frame: Frame) -> Self {
        let Settings { board, flip, place, .. } = settings;
        let step = |direction| Step::new(board, frame, direction);
        let (rays, odd_rays) = compile_rays(settings, frame);
        Logic {
            frame,
            back_steps: flip.directions.iter().map(|way| step(way.opposite())).collect(),
            neighbour_steps: board.grid.directions().map(step).collect(),
            rays,
            odd_origins: odd_rays.origins(),
            odd_rays,
            min_run: flip.min_run,
            max_run: flip.max_run.unwrap_or(usize::MAX),
            across_unplayable: flip.across_unplayable,
            ring_closes: flip.ring_closes,
            mixed_runs: flip.mixed_runs,
            locked: frame.set(flip.locked.iter().copied()),
            effect: flip.effect,
            chain: flip.chain,
            place_rule: place.rule,
            opening_zone: frame.set(place.opening_zone.iter().copied()),
            supply: place.supply,
            order: settings.turn.order.clone(),
            playing: settings.playing_seats().collect(),
            stuck: settings.turn.stuck,
            scoring: Scoring::new(&settings.score, frame),
        }
    }

    #[inline(always)]
    pub(crate) fn mover(&self, node: &Node<N>) -> Seat {
        self.order[usize::from(node.turn)]
    }

    /// The position after the mover puts a disc on `bit`, which must be a legal move.
    pub(crate) fn place(&self, node: &Node<N>, bit: usize) -> Node<N> {
        let seat = self.mover(node);
        let mut next = self.pass(node);
        next.empty &= !Bits::single(bit);
        next.discs[seat.index()].insert(bit);
        next.placed[seat.index()] += u16::from(self.supply.is_some());
        if self.open_zone(node).is_empty() {
            self.flip_from(&mut next, seat, bit);
        }
        next
    }

    /// The same discs, one place on in the turn order.
    #[inline(always)]
    pub(crate) fn pass(&self, node: &Node<N>) -> Node<N> {
        let is_last = usize::from(node.turn) + 1 == self.order.len();
        Node { turn: if is_last { 0 } else { node.turn + 1 }, ..*node }
    }

    /// Given that the mover cannot place a disc: is the game over, or must it pass?
    pub(crate) fn ends_when_stuck(&self, node: &Node<N>) -> bool {
        let mut others = self.playing.iter().filter(|&&seat| seat != self.mover(node));
        self.stuck != Stuck::Pass || others.all(|&seat| self.placements(node, seat).is_empty())
    }
}

/// All rays, and the odd ones among them.
fn compile_rays(settings: &Settings, frame: Frame) -> (Rays, Rays) {
    let mut all = Rays::new(frame.stride * settings.board.height);
    let mut odd = all.clone();
    for line in settings.flipping_lines() {
        all.add(frame, &line);
        if line.is_ring && settings.flip.ring_closes {
            odd.add(frame, &line);
        }
    }
    for line in settings.board.directed_extra_lines() {
        all.add(frame, &line);
        odd.add(frame, &line);
    }
    (all, odd)
}
