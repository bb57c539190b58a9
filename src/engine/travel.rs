//! Where a disc that is lifted can land, and a position's moves one by one.

use std::hint::cold_path;

use super::fill::Both;
use super::geometry::Grid;
use super::lanes::before_stop;
use super::shuffle::Shuffle;
use super::{Bits, BoardRules, Frame, Lanes, Logic, Move, MoveRules, Node, Seat, Square};

/// One seat's `[move]`, compiled.
#[derive(Clone, Debug)]
pub(super) struct Travel<const N: usize> {
    /// From each square to all that are a jump away, which is the same the other way round.
    jumps: Shuffle<N>,
    /// The same by the bit of one disc, which is quicker to look up.
    jumps_from: Vec<Bits<N>>,
    /// Along the ways of sliding, and against them.
    slides: Option<[Grid<N>; 2]>,
    /// In one word without seams, for each bit: each axis's falling and rising line of sliding.
    rays_from: Option<Vec<Vec<[u64; 2]>>>,
    /// No two ways lead a disc to the same square.
    are_ways_apart: bool,
}

impl<const N: usize> Travel<N> {
    /// `None` if the seat's discs stay where they are.
    pub(super) fn new(MoveRules { jump, slide }: &MoveRules, board: &BoardRules) -> Option<Self> {
        let (frame, furthest) = (Frame::of(board), jump.last().copied().unwrap_or(0));
        let jumps_from = |from: Square| {
            let rings = board.rings_around(from).take(furthest).zip(1..);
            let landings =
                rings.filter(|(_, steps)| jump.contains(steps)).flat_map(|(ring, _)| ring);
            landings.map(move |to| (frame.bit(from), frame.bit(to)))
        };
        let slides = || {
            let back = Grid::one_way(board, |way| slide.contains(&way.opposite()));
            [Grid::one_way(board, |way| slide.contains(&way)), back]
        };
        (furthest > 0 || !slide.is_empty()).then(|| {
            let jumps = Shuffle::new(board.squares().flat_map(jumps_from));
            let slides = (!slide.is_empty()).then(slides);
            let flat = slides.as_ref().map(|[grid, _]| grid).filter(|grid| !grid.has_seams);
            Travel {
                jumps_from: (0..64 * N).map(|bit| jumps.of(Bits::single(bit))).collect(),
                jumps,
                rays_from: flat
                    .filter(|_| N == 1)
                    .map(|grid| (0..64).map(|bit| rays(grid, bit)).collect()),
                are_ways_apart: slides.is_none() || flat.is_some() && furthest == 0,
                slides,
            }
        })
    }

    /// The squares from which a disc could reach an empty one.
    #[inline(always)]
    pub(super) fn origins<W: Lanes>(&self, empty: Bits<N, W>) -> Bits<N, W> {
        let jumping = self.jumps.of(empty);
        if let Some([_, back]) = &self.slides { jumping | back.around(empty) } else { jumping }
    }

    #[inline(always)]
    fn landings<W: Lanes>(&self, lifted: Bits<N, W>, empty: Bits<N, W>) -> Bits<N, W> {
        self.with_slides(self.jumps.of(lifted), lifted, empty)
    }

    #[inline(always)]
    pub(super) fn landings_from(&self, bit: usize, empty: Bits<N>) -> Bits<N> {
        let mut squares = self.jumps_from[bit];
        let Some(rays_from) = self.rays_from.as_ref().filter(|_| N == 1) else {
            return self.with_slides(squares, Bits::single(bit), empty);
        };
        for &[falling, rising] in &rays_from[bit] {
            let last_stop = (falling & !empty.0[0] | 1).leading_zeros();
            squares.0[0] |=
                before_stop(rising, empty.0[0]) | falling & u64::MAX << (63 - last_stop);
        }
        squares & empty
    }

    /// How many moves `discs` have, if [`Self::are_ways_apart`]. Along one way, only the nearest disc
    /// reaches a square.
    #[inline(always)]
    fn count<W: Lanes>(&self, discs: Bits<N, W>, empty: Bits<N, W>) -> W {
        let Some([grid, _]) = &self.slides else { return self.jumps.count_pairs(discs, empty) };
        let (mut count, discs, empty) = (W::splat(0), Both::same(discs), Both::same(empty));
        grid.union::<W, false>(inline!(|track| {
            if track.axis.direction.is_some() {
                let Both(falling, rising) = track.step(track.fill(discs, empty)) & empty;
                count = count.add(falling.count()).add(rising.count());
            }
            Bits::none()
        }));
        count
    }

    /// The empty ones of `squares`, and those to which `lifted` slides.
    #[inline(always)]
    fn with_slides<W: Lanes>(
        &self,
        mut squares: Bits<N, W>,
        lifted: Bits<N, W>,
        empty: Bits<N, W>,
    ) -> Bits<N, W> {
        if let Some([grid, _]) = &self.slides {
            let (lifted, empty) = (Both::same(lifted), Both::same(empty));
            squares |= W::call(inline!(|| grid.union::<W, false>(inline!(|track| {
                if track.axis.direction.is_none() {
                    return Bits::none();
                }
                track.step(track.fill(lifted, empty)).either()
            }))));
        }
        squares & empty
    }
}

/// The squares to which a disc would slide each way on an empty board of one word.
fn rays<const N: usize>(grid: &Grid<N>, bit: usize) -> Vec<[u64; 2]> {
    let (mut rays, disc) = (Vec::new(), Both::same(Bits::single(bit)));
    grid.union::<u64, false>(|track| {
        let Both(falling, rising) = track.step(track.fill(disc, Both::same(!Bits::EMPTY)));
        rays.extend(track.axis.direction.map(|_| [falling.0[0], rising.0[0]]));
        Bits::EMPTY
    });
    rays
}

/// A turn in each lane. With no square placed it is a pass.
#[derive(Clone, Copy)]
pub(crate) struct Choice<const N: usize, W = u64> {
    /// The square that a disc leaves, unless it is a new one.
    pub(crate) lifted: Bits<N, W>,
    pub(crate) placed: Bits<N, W>,
}

/// A turn that is not a pass as one number: the bit placed on, and above it one more than the bit
/// lifted from. Codes sort as legal moves do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) struct Code(u32);

impl Code {
    /// Stands in where there is no move to name.
    pub(crate) const NONE: Code = Code(0);
    const LANDING_BITS: u32 = 10;

    #[inline(always)]
    pub(crate) fn new(lifted: Option<usize>, placed: usize) -> Code {
        Code((lifted.map_or(0, |bit| bit + 1) << Code::LANDING_BITS | placed) as u32)
    }

    #[inline(always)]
    pub(crate) fn placed(self) -> usize {
        (self.0 % (1 << Code::LANDING_BITS)) as usize
    }

    #[inline(always)]
    pub(crate) fn lifted(self) -> Option<usize> {
        ((self.0 >> Code::LANDING_BITS) as usize).checked_sub(1)
    }

    pub(crate) fn of(turn: Move, frame: Frame) -> Option<Code> {
        Some(Code::new(turn.origin().map(|from| frame.bit(from)), frame.bit(turn.square()?)))
    }

    pub(crate) fn turn(self, frame: Frame) -> Move {
        let to = frame.square(self.placed());
        self.lifted().map_or(Move::Place(to), |bit| Move::Shift { from: frame.square(bit), to })
    }
}

impl<const N: usize> Choice<N> {
    /// The turn of a code, or else a pass.
    #[inline(always)]
    pub(crate) fn of(code: Option<Code>) -> Self {
        let set = |bit: Option<usize>| bit.map_or(Bits::EMPTY, Bits::single);
        Choice { lifted: set(code.and_then(Code::lifted)), placed: set(code.map(Code::placed)) }
    }
}

/// The moves of each lane that are still to be tried.
pub(crate) struct Untried<const N: usize, W> {
    /// As [`Logic::moves`] gives them.
    squares: Bits<N, W>,
    lifted: Bits<N, W>,
    landings: Bits<N, W>,
}

impl<const N: usize, W: Lanes> Untried<N, W> {
    #[inline(always)]
    pub(crate) fn new(moves: Bits<N, W>) -> Self {
        Untried { squares: moves, lifted: Bits::none(), landings: Bits::none() }
    }

    /// The mask of the lanes that have any.
    #[inline(always)]
    pub(crate) fn any(&self) -> W {
        !(self.squares | self.landings).where_empty()
    }
}

impl<const N: usize, const PLAIN: bool> Logic<N, PLAIN> {
    #[inline(always)]
    fn travel<W>(&self, node: &Node<N, W>) -> Option<&Travel<N>> {
        if PLAIN || !self.moves_discs { None } else { self.of(self.mover(node)).travel.as_ref() }
    }

    /// Where the mover's disc on `lifted` can land.
    #[inline(always)]
    pub(crate) fn landings(&self, node: &Node<N>, lifted: usize) -> Bits<N> {
        let Some(travel) = self.travel(node) else { return Bits::EMPTY };
        let squares = travel.landings_from(lifted, node.empty);
        self.unforbidden(node, self.mover(node), Bits::single(lifted), squares)
    }

    /// The same for a disc of any seat, in each lane.
    #[inline(always)]
    pub(super) fn landings_of<W: Lanes>(
        &self,
        node: &Node<N, W>,
        seat: Seat,
        lifted: Bits<N, W>,
    ) -> Bits<N, W> {
        let Some(travel) = &self.of(seat).travel else { return Bits::none() };
        self.unforbidden(node, seat, lifted, travel.landings(lifted, node.empty))
    }

    /// How many moves the mover's [`Logic::moves`] stand for.
    #[inline(always)]
    pub(crate) fn count<W: Lanes>(&self, node: &Node<N, W>, moves: Bits<N, W>) -> W {
        let Some(travel) = self.travel(node) else { return moves.count() };
        W::call(inline!(|| {
            let (mut count, mut discs) = ((moves & node.empty).count(), moves & !node.empty);
            if travel.are_ways_apart && !self.forbids {
                return count.add(travel.count(discs, node.empty));
            }
            while discs.any() {
                let lifted = discs.lowest();
                (count, discs) = (
                    count.add(self.landings_of(node, self.mover(node), lifted).count()),
                    discs ^ lifted,
                );
            }
            count
        }))
    }

    /// Takes one more move of each lane, or a pass where none is left.
    #[inline(always)]
    pub(crate) fn take_next<W: Lanes>(
        &self,
        node: &Node<N, W>,
        untried: &mut Untried<N, W>,
    ) -> Choice<N, W> {
        let Untried { squares, lifted, landings } = untried;
        if self.travel(node).is_none() {
            let placed = squares.lowest();
            *squares = *squares ^ placed;
            return Choice { lifted: Bits::none(), placed };
        }
        let is_done = landings.where_empty();
        let first = squares.lowest().only(is_done);
        *lifted = first & !node.empty | lifted.only(!is_done);
        *landings |=
            first & node.empty | self.landings_of(node, self.mover(node), first & !node.empty);
        let placed = landings.lowest();
        (*squares, *landings) = (*squares ^ first, *landings ^ placed);
        Choice { lifted: *lifted, placed }
    }

    /// The moves that the mover's [`Logic::moves`] stand for: the placements, then each disc's.
    #[inline(always)]
    pub(crate) fn codes<'a>(
        &'a self,
        node: &'a Node<N>,
        moves: Bits<N>,
    ) -> impl Iterator<Item = Code> + 'a {
        let (mut lifts, mut lifted) = ((moves & !node.empty).iter(), None);
        let mut landings = (moves & node.empty).iter();
        std::iter::from_fn(inline!(move || loop {
            if let Some(placed) = landings.next() {
                return Some(Code::new(lifted, placed));
            }
            lifted = Some(lifts.next()?);
            landings = self.landings(node, lifted?).iter();
        }))
    }

    /// The move of one lane that has `skipped` others before it, or a pass if there are too few.
    #[inline(always)]
    pub(crate) fn nth<W: Lanes, V: Lanes>(
        &self,
        (nodes, lane): (&Node<N, V>, usize),
        moves: Bits<N>,
        skipped: usize,
    ) -> Choice<N> {
        let empty = nodes.empty.lane(lane);
        match self.travel(nodes) {
            None => Choice { lifted: Bits::EMPTY, placed: moves.nth::<W>(skipped as u32) },
            Some(_) if self.forbids => {
                cold_path();
                u64::call(|| {
                    let node = nodes.lane(lane);
                    nth_of::<N, u64>(moves, empty, skipped, |bit| self.landings(&node, bit))
                })
            }
            // Jumps alone are the usual case, and so get a loop that asks nothing else.
            Some(travel) if travel.slides.is_none() => {
                nth_of::<N, W>(moves, empty, skipped, inline!(|bit| travel.jumps_from[bit] & empty))
            }
            Some(travel) => nth_of::<N, W>(
                moves,
                empty,
                skipped,
                inline!(|bit| travel.landings_from(bit, empty)),
            ),
        }
    }
}

/// [`Logic::nth`], given where each disc can land.
#[inline(always)]
fn nth_of<const N: usize, W: Lanes>(
    moves: Bits<N>,
    empty: Bits<N>,
    mut skipped: usize,
    landings_from: impl Fn(usize) -> Bits<N>,
) -> Choice<N> {
    let (mut lifted, mut landings, mut lifts) = (None, moves & empty, (moves & !empty).iter());
    while skipped >= landings.len()
        && let Some(bit) = lifts.next()
    {
        skipped -= landings.len();
        (lifted, landings) = (Some(bit), landings_from(bit));
    }
    Choice {
        lifted: lifted.map_or(Bits::EMPTY, Bits::single),
        placed: landings.nth::<W>(skipped as u32),
    }
}
